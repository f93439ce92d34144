"""From a person, an item and a value for each entry to the matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp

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
    repeated pick dates from its first time, and its counts are added up.
    """
    rated, shape = details["rated"], (len(people.names), len(items.names))
    entries = np.flatnonzero((people.index >= 0) & (items.index >= 0) & ~np.isnan(values))
    pairs = people.index[entries].astype(np.int64) * len(items.names) + items.index[entries]
    order = np.argsort(pairs, kind="stable")
    entries, pairs = entries[order], pairs[order]
    again = np.append(pairs[1:] == pairs[:-1], False)[: len(pairs)]
    if again.any():
        repeated = np.flatnonzero(again | np.roll(again, 1))
        if times is not None and not np.isnan(when := times[entries[repeated]]).any():
            entries[repeated] = entries[repeated][np.lexsort((when, pairs[repeated]))]
        notes.append(_repeats_note(people, items, np.unique(pairs[again]), rated))
    # Each pair's entries are now a run. These are the runs' starts, and their last entries.
    starts, last = np.flatnonzero(np.diff(pairs, prepend=-1)), entries[~again]

    rows, columns = np.divmod(pairs[starts], max(len(items.names), 1))

    def grid(cells: np.ndarray) -> sp.csr_matrix:
        known = np.isfinite(cells)
        row_starts = np.searchsorted(rows[known], np.arange(shape[0] + 1))
        return sp.csr_matrix((cells[known], columns[known], row_starts), shape)

    if times is not None and np.isfinite(times[entries]).any():
        details["times"] = grid(times[last] if rated else np.fmin.reduceat(times[entries], starts))
    if not rated and (again.any() or (values[entries] != 1).any()):
        details["counts"] = grid(np.add.reduceat(values[entries], starts))
    matrix = grid(values[last] if rated else np.ones(len(last)))
    return Preferences.from_matrix(matrix, people.names, items.names, **details)


def _repeats_note(people: Keys, items: Keys, pairs: np.ndarray, rated: bool) -> str:
    named = [
        f"{people.names[person]}: {items.names[item]}"
        for person, item in zip(*np.divmod(pairs[:3], len(items.names)))
    ]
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
    return note.format(count=len(pairs), examples=listing(named + ["…"] * (len(pairs) > 3)))
