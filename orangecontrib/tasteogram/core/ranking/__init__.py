"""From scores to each person's list: the one ranking that every method uses.

Items rank by score, then by how many in the whole class picked them, then by title in name order.
What a person has picked or rated is never listed, nor are they themself. A short list stays short,
unless it is filled with class favourites, which are marked as such. Lists may be limited to some
*candidates*, and their last places may be kept for *new* items, which nobody has picked or rated.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, rows_at_once, unwatched
from orangecontrib.tasteogram.core.scores import ROUNDING, Scoring, unseen
from orangecontrib.tasteogram.core.settings import Range, check

LENGTHS = Range(1)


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
    among: np.ndarray | None = None
    """Whether each item is a candidate; None if all are."""
    new: np.ndarray | None = None
    """Whether the place was kept for a new item; None if no places were asked for."""
    why_empty: str = ""
    """Why every list is empty, if a model made them and it is so."""

    @property
    def are_empty(self) -> bool:
        return not (self.items >= 0).any()

    @property
    def is_filling(self) -> np.ndarray:
        """Whether the place has a class favourite that only fills the list."""
        return (self.items >= 0) & np.isnan(self.scores)

    def part(self, rows: slice) -> "Lists":
        """Those of some of the people."""
        grids = self.people, self.items, self.scores, self.tied, self.left_out
        people, items, scores, tied, left_out = (grid[rows] for grid in grids)
        new = None if self.new is None else self.new[rows]
        return Lists(people, items, scores, tied, left_out, self.among, new)

    def shortened(self, n: int) -> tuple["Lists", np.ndarray]:
        """Just what asking for `n` places would have given; and which of these places stay."""
        listed = self.items >= 0
        new = np.zeros_like(listed) if self.new is None else self.new
        room = n - new.sum(axis=1, keepdims=True)
        stays = listed & np.where(new, new.cumsum(axis=1) <= n, (listed & ~new).cumsum(1) <= room)
        # Whatever scores the same as the best one that is cut off is in a tie.
        cut = listed & ~new & ~stays
        best_cut = np.fmax.reduce(np.where(cut, self.scores, np.nan), axis=1, initial=-np.inf)
        level = ~new & (self.scores == best_cut[:, None])
        tied = stays & (self.tied | level)
        left_out = (level & cut).sum(axis=1) * tied.any(axis=1)
        left_out += self.left_out * (self.tied & stays).any(axis=1)
        places = np.argsort(~stays, axis=1, kind="stable")[:, :n]

        def packed(grid: np.ndarray, empty: float) -> np.ndarray:
            return np.take_along_axis(np.where(stays, grid, empty), places, axis=1)

        grids = packed(self.items, -1), packed(self.scores, np.nan), packed(tied, False)
        kept = None if self.new is None else packed(new, False)
        return Lists(self.people, *grids, left_out, self.among, kept, self.why_empty), stays


class NewPlaces(NamedTuple):
    """How many places to keep for new items, and what those are chosen by."""

    places: int
    scores: Scoring


def rank(
    data: Preferences,
    scores: Scoring,
    people: np.ndarray,
    n: int,
    fill: bool = False,
    progress: Progress = unwatched,
    *,
    among: np.ndarray | None = None,
    new: NewPlaces | None = None,
    seen: sp.csr_matrix | None = None,
) -> Lists:
    """The best `n` items for the people at these positions.

    `among` says whether each item is a candidate. A place that no new item can take goes to
    another. Lists for items, and not for people, give what each must leave out as `seen`.
    """
    check("n", n, LENGTHS)
    n, seen = min(n, len(data.items)), data.seen if seen is None else seen
    if new is None:
        return _ranked(data, scores, people, seen, among, n, fill, progress)
    is_new = data.raters == 0
    known, fresh = (each if among is None else each & among for each in (~is_new, is_new))
    first = _ranked(data, scores, people, seen, known, n, fill, part(progress, 0, 0.8))
    count = min(new.places, n, int(fresh.sum()))
    last = _ranked(data, new.scores, people, seen, fresh, count, False, part(progress, 0.8, 1))
    both = Lists(
        people,
        np.hstack([first.items, last.items]),
        np.hstack([first.scores, last.scores]),
        np.pad(first.tied, ((0, 0), (0, count))),
        first.left_out,
        among,
        np.pad(last.items >= 0, ((0, 0), (n, 0))),
    )
    return both.shortened(n)[0]


def _ranked(
    data: Preferences,
    scores: Scoring,
    people: np.ndarray,
    seen: sp.csr_matrix,
    among: np.ndarray | None,
    n: int,
    fill: bool,
    progress: Progress,
) -> Lists:
    shape = (len(people), n)
    lists = Lists(
        people,
        np.full(shape, -1),
        np.full(shape, np.nan),
        np.zeros(shape, dtype=bool),
        np.zeros(len(people), dtype=int),
        among,
    )
    standing = np.argsort(data.favourites)
    for block in blocks(len(people) if n else 0, rows_at_once(len(data.items)), progress):
        own = seen[people[block]]
        rows, items, values = unseen(scores(people[block]), own, among, n)
        _place(lists, rows + block.start, items, values, standing)
        if fill:
            _fill(lists.items[block], own, _favourites(data, among))
    return lists


def best_of(scores: np.ndarray, standing: np.ndarray, n: int) -> list[int]:
    """The positions of the `n` highest scores that are not NaN. Equal ones go by `standing`."""
    check("n", n, LENGTHS)
    order = np.lexsort((standing, -scores.round(10)))[:n]
    return order[~np.isnan(scores[order])].tolist()


def with_strangers(data: Preferences, known: Lists, people: np.ndarray, fill: bool) -> Lists:
    """The lists of `people`, from those of the ones who are `known`. A stranger's position is -1.

    A stranger's list is empty or, with `fill`, has the favourites.
    """
    is_known = people >= 0

    def spread(grid: np.ndarray, empty: float) -> np.ndarray:
        rows = np.full((len(people), *grid.shape[1:]), empty, grid.dtype)
        rows[is_known] = grid
        return rows

    items = spread(known.items, -1)
    if fill:
        favourites = _favourites(data, known.among)[: items.shape[1]]
        items[~is_known, : len(favourites)] = favourites
    return replace(
        known,
        people=people,
        items=items,
        scores=spread(known.scores, np.nan),
        tied=spread(known.tied, False),
        left_out=spread(known.left_out, 0),
        new=None if known.new is None else spread(known.new, False),
    )


def topped_up(data: Preferences, lists: Lists) -> Lists:
    """For a child's own list: class favourites take the places that are left."""
    items = lists.items.copy()
    if items.size:
        _fill(items, data.seen[lists.people], _favourites(data, lists.among))
    return replace(lists, items=items)


def never_empty(data: Preferences, lists: Lists) -> Lists:
    """For a screen: whoever has an empty list gets the class favourites."""
    items = lists.items.copy()
    empty = np.flatnonzero(items[:, :1] < 0)
    filled = items[empty]
    if len(empty):
        _fill(filled, data.seen[lists.people[empty]], _favourites(data, lists.among))
    items[empty] = filled
    return replace(lists, items=items)


def _favourites(data: Preferences, among: np.ndarray | None) -> np.ndarray:
    picked = data.favourites[: np.count_nonzero(data.popularity)]
    return picked if among is None else picked[among[picked]]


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
