"""From a person, an item and a value for each entry to the matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.events import only_repeats
from orangecontrib.tasteogram.core.data.sparse import only_entries
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import listing, ngettext


@dataclass(frozen=True)
class Keys:
    """The people, or the items."""

    names: Sequence[str]
    index: np.ndarray
    """For each entry a position in `names`, or -1."""


def from_entries(
    people: Keys,
    items: Keys,
    values: np.ndarray,
    notes: list[str],
    times: np.ndarray | None = None,
    **details: Any,
) -> Preferences:
    """`values` are ratings or counts.

    Of a repeated rating the last counts: the latest, if `times` knows when each was made. A
    repeated pick is one entry, which keeps all its times, and whose counts are added up.
    """
    rated = details["rated"]
    cells = _by_cell(people, items, is_entry=~np.isnan(values))
    entries = cells.data
    # The entries of one person and item are now a run.
    is_first = np.ones(len(entries), dtype=bool)
    is_first[1:] = cells.indices[1:] != cells.indices[:-1]
    is_first[cells.indptr[cells.indptr < len(entries)]] = True
    firsts = lasts = entries
    if not is_first.all():
        if times is not None:
            _put_runs_in_order(entries, is_first, times, undated_first=rated)
        is_last = np.roll(is_first, -1)
        if rated or times is None or np.isnan(times).all():
            notes.append(_repeats_note(people, items, entries[is_first & ~is_last], rated))
        else:
            details |= _repeats(cells, ~is_first, times, values)
        firsts = entries[is_first]
        lasts = entries[is_last]
        cells = only_entries(cells, is_first)

    def grid(numbers: np.ndarray) -> sp.csr_matrix:
        matrix = sp.csr_matrix((numbers, cells.indices, cells.indptr), cells.shape)
        is_known = np.isfinite(numbers)
        return matrix if is_known.all() else only_entries(matrix, is_known)

    if times is not None:
        when = grid(times[lasts if rated else firsts])
        details["times"] = when if when.nnz else None
    if not rated and (len(firsts) < len(entries) or (values[entries] != 1).any()):
        details["counts"] = grid(np.add.reduceat(values[entries], np.flatnonzero(is_first)))
    matrix = grid(values[lasts] if rated else np.ones(len(firsts)))
    return Preferences.from_matrix(matrix, people.names, items.names, **details)


def _repeats(
    cells: sp.csr_matrix, is_again: np.ndarray, times: np.ndarray, counts: np.ndarray
) -> dict[str, sp.csr_matrix]:
    """The fields of `Preferences` that say when picks were made again."""
    repeats = only_repeats(cells, is_again)

    def holding(numbers: np.ndarray) -> sp.csr_matrix:
        return sp.csr_matrix((numbers[repeats.data], repeats.indices, repeats.indptr), cells.shape)

    if (counts[repeats.data] == 1).all():
        return {"repeats": holding(times)}
    return {"repeats": holding(times), "repeat_counts": holding(counts)}


def _by_cell(people: Keys, items: Keys, is_entry: np.ndarray) -> sp.csr_matrix:
    """People x items, holding the entries' positions. Repeats stay apart, and in their order.

    Turning a sparse matrix is a sort that compares nothing, so this is quicker than numpy's.
    """
    is_entry = is_entry & (people.index >= 0) & (items.index >= 0)
    count = len(is_entry)
    starts = np.zeros(count + 1, dtype=np.int32)
    np.cumsum(is_entry, out=starts[1:])
    kept = slice(None) if is_entry.all() else is_entry  # a slice makes no copy
    each_entry = (people.index[kept], items.index[kept], starts)
    by_item = sp.csr_matrix(each_entry, shape=(count, len(items.names))).tocsc()
    # It has the people as values and the entries as rows, which now change places.
    shape = (len(people.names), len(items.names))
    return sp.csc_matrix((by_item.indices, by_item.data, by_item.indptr), shape).tocsr()


def _put_runs_in_order(
    entries: np.ndarray, is_first: np.ndarray, times: np.ndarray, undated_first: bool
) -> None:
    """By time. Those with none go to the end of the run that does not count."""
    repeated = np.flatnonzero(~(is_first & np.roll(is_first, -1)))
    run = np.cumsum(is_first[repeated])
    when = np.nan_to_num(times[entries[repeated]], nan=-np.inf if undated_first else np.inf)
    entries[repeated] = entries[repeated][np.lexsort((when, run))]


def _repeats_note(people: Keys, items: Keys, pairs: np.ndarray, rated: bool) -> str:
    """`pairs` has one entry for each person and item that has several."""
    named = [
        f"{people.names[person]}: {items.names[item]}"
        for person, item in zip(people.index[pairs[:3]], items.index[pairs[:3]])
    ]
    if len(pairs) > len(named):
        named.append("…")
    if rated:
        note = ngettext(
            "{count} rating was given more than once; the last one counts ({examples}).",
            "{count} ratings were given more than once; the last ones count ({examples}).",
            len(pairs),
        )
    else:
        note = ngettext(
            "{count} pick is listed more than once, and counts once ({examples}).",
            "{count} picks are listed more than once, and count once ({examples}).",
            len(pairs),
        )
    return note.format(count=len(pairs), examples=listing(named))
