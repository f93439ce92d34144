"""From scores to each person's list: the one ranking that every method uses.

Items rank by score, then by how many in the whole class picked them, then by title in name order.
What a person has picked or rated is never listed. A short list stays short, unless it is filled
with class favourites, which are marked as such.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import Preferences, rows_of
from orangecontrib.tasteogram.core.progress import Progress, blocks, unwatched
from orangecontrib.tasteogram.core.settings import Range, check

Scores: TypeAlias = np.ndarray | sp.csr_matrix
"""Some people x all items. "Cannot say" is NaN if dense, and an absent entry if sparse."""

LENGTHS = Range(1)

ROUNDING = 1e-11
"""Scores closer than this are equal: 1/10 + 2/10 and 3/10 differ as floats, but not on paper."""


@dataclass(frozen=True, eq=False)
class Lists:
    """A row for each of `people` and a column for each place in the list."""

    people: np.ndarray
    items: np.ndarray
    """Positions of items; -1 past the end of a short list."""
    scores: np.ndarray
    """NaN for a class favourite that fills the list, and past its end."""
    tied: np.ndarray
    """Whether the item scores the same as one that did not fit in the list."""
    left_out: np.ndarray
    """For each person, how many items that score the same as the last did not fit."""


def rank(
    data: Preferences,
    scores: Callable[[np.ndarray], Scores],
    people: np.ndarray,
    n: int,
    fill: bool = False,
    progress: Progress = unwatched,
) -> Lists:
    """The best `n` items for the people at these positions."""
    check("n", n, LENGTHS)
    n = min(n, len(data.items))
    shape = (len(people), n)
    lists = Lists(
        people,
        np.full(shape, -1),
        np.full(shape, np.nan),
        np.zeros(shape, dtype=bool),
        np.zeros(len(people), dtype=int),
    )
    standing = np.argsort(data.favourites)
    for block in blocks(len(people) if n else 0, 256, progress):
        seen = data.values[people[block]]
        rows, items, values = _unseen(scores(people[block]), seen, n)
        _place(lists, rows + block.start, items, values, standing)
        if fill:
            _fill(lists.items[block], seen, _picked_favourites(data))
    return lists


def best(scores: np.ndarray, standing: np.ndarray, n: int) -> list[int]:
    """The positions of the `n` highest scores that are not NaN. Equal ones go by `standing`."""
    check("n", n, LENGTHS)
    order = np.lexsort((standing, -scores.round(10)))[:n]
    return order[~np.isnan(scores[order])].tolist()


def never_empty(data: Preferences, lists: Lists) -> Lists:
    """For a screen or a slip: whoever has an empty list gets the class favourites."""
    items = lists.items.copy()
    empty = np.flatnonzero(items[:, :1] < 0)
    filled = items[empty]
    if len(empty):
        _fill(filled, data.values[lists.people[empty]], _picked_favourites(data))
    items[empty] = filled
    return replace(lists, items=items)


def _picked_favourites(data: Preferences) -> np.ndarray:
    return data.favourites[: np.count_nonzero(data.popularity)]


def _unseen(scores: Scores, seen: sp.csr_matrix, n: int) -> tuple[np.ndarray, ...]:
    """Row, item and score of each candidate for a list of `n`."""
    if isinstance(scores, np.ndarray):
        scores = np.where(np.isnan(scores), -np.inf, scores)
        scores[rows_of(seen), seen.indices] = -np.inf
        last = np.partition(scores, -n, axis=1)[:, [-n]]
        rows, items = np.nonzero((scores >= last - ROUNDING) & (scores > -np.inf))
        return rows, items, scores[rows, items]
    rows, width = rows_of(scores), scores.shape[1]
    new = ~np.isin(rows * width + scores.indices, rows_of(seen) * width + seen.indices, kind="sort")
    return rows[new], scores.indices[new], scores.data[new]


def _place(
    lists: Lists, rows: np.ndarray, items: np.ndarray, values: np.ndarray, standing: np.ndarray
) -> None:
    n = lists.items.shape[1]
    order = np.lexsort((-values, rows))
    rows, items, values = rows[order], items[order], values[order]
    drop = (np.diff(rows, prepend=-1) != 0) | (np.diff(values, prepend=np.inf) < -ROUNDING)
    level = np.cumsum(drop) - 1  # one person's equal scores share a level
    items = items[np.lexsort((standing[items], level))]
    place = np.arange(len(rows)) - np.searchsorted(rows, rows)
    listed = place < n
    cut = np.bincount(level[~listed], minlength=len(rows))[level[listed]]
    where = (rows[listed], place[listed])
    lists.items[where] = items[listed]
    lists.scores[where] = values[drop][level[listed]]
    lists.tied[where] = cut > 0
    np.maximum.at(lists.left_out, where[0], cut)


def _fill(items: np.ndarray, seen: sp.csr_matrix, favourites: np.ndarray) -> None:
    for row in np.flatnonzero(items[:, -1] < 0):
        listed = items[row][items[row] >= 0]
        taken = {*listed, *seen.indices[seen.indptr[row] : seen.indptr[row + 1]]}
        room = items.shape[1] - len(listed)
        more = [item for item in favourites[: room + len(taken)] if item not in taken][:room]
        items[row, len(listed) : len(listed) + len(more)] = more
