"""From scores to each person's list: the one ranking that every method uses.

Items rank by score, then by how many in the whole class picked them, then by title in name order.
What a person has picked or rated is never listed, nor are they themself. A short list stays short,
unless it is filled with class favourites, which are marked as such. Lists may be limited by
`rules`, and their last places may be kept for *new* items, which nobody has picked or rated.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import places_in_runs
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, rows_at_once, unwatched
from orangecontrib.tasteogram.core.ranking.rules import NO_RULES, Rules, shut_full_values
from orangecontrib.tasteogram.core.ranking.scores import ROUNDING, Scoring, listable
from orangecontrib.tasteogram.core.ranking.top_n import Cells
from orangecontrib.tasteogram.core.settings import Range, check
from orangecontrib.tasteogram.core.threads import for_each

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
    rules: Rules = NO_RULES
    """What limited these lists, with a row for each."""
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
        """The lists of some of the people."""
        return Lists(
            people=self.people[rows],
            items=self.items[rows],
            scores=self.scores[rows],
            tied=self.tied[rows],
            left_out=self.left_out[rows],
            rules=self.rules.of(rows),
            new=None if self.new is None else self.new[rows],
        )

    def shortened(self, n: int) -> tuple["Lists", np.ndarray]:
        """Just what asking for `n` places would have given; and which of these places stay."""
        is_listed = self.items >= 0
        is_new = np.zeros_like(is_listed) if self.new is None else self.new
        is_usual = is_listed & ~is_new

        # New items keep their places, and the others share the room that is left.
        room = n - is_new.sum(axis=1, keepdims=True)
        new_stays = is_new & (is_new.cumsum(axis=1) <= n)
        usual_stays = is_usual & (is_usual.cumsum(axis=1) <= room)
        stays = new_stays | usual_stays

        # Whatever scores the same as the best one that is cut off is now in a tie.
        is_cut = is_usual & ~stays
        best_cut = np.fmax.reduce(np.where(is_cut, self.scores, np.nan), axis=1, initial=-np.inf)
        equals_best_cut = ~is_new & (self.scores == best_cut[:, None])
        tied = stays & (self.tied | equals_best_cut)
        left_out_now = np.where(tied.any(axis=1), (equals_best_cut & is_cut).sum(axis=1), 0)
        left_out_before = np.where((self.tied & stays).any(axis=1), self.left_out, 0)

        staying_first = np.argsort(~stays, axis=1, kind="stable")[:, :n]

        def moved_left(grid: np.ndarray, empty: float) -> np.ndarray:
            return np.take_along_axis(np.where(stays, grid, empty), staying_first, axis=1)

        shorter = replace(
            self,
            items=moved_left(self.items, empty=-1),
            scores=moved_left(self.scores, empty=np.nan),
            tied=moved_left(tied, empty=False),
            left_out=left_out_now + left_out_before,
            new=None if self.new is None else moved_left(is_new, empty=False),
        )
        return shorter, stays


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
    rules: Rules = NO_RULES,
    new: NewPlaces | None = None,
    seen: sp.csr_matrix | None = None,
) -> Lists:
    """The best `n` items for the people at these positions.

    `rules` has a row for each of them. A place that no new item can take goes to another. Lists
    for items, and not for people, give what each must leave out as `seen`.
    """
    check("n", n, LENGTHS)
    n = min(n, len(data.items))
    ranking = _Ranking(data, people, (data.seen if seen is None else seen)[people], rules)
    if new is None:
        lists = ranking.best(scores, n, progress)
        return topped_up(data, lists) if fill else lists

    # The new items are chosen first, as their places are certain, and they count towards the caps.
    is_new = data.raters == 0
    places = min(new.places, n, int(is_new.sum()))
    newest = ranking.best(new.scores, places, part(progress, 0, 0.2), only=is_new)
    usual = ranking.best(scores, n, part(progress, 0.2, 1), only=~is_new, beside=newest.items)
    if fill:
        usual = _with_favourites(data, usual, _short_rows(usual), beside=newest.items)

    # Put the new items after a full list, and let `shortened` make room for them.
    both = Lists(
        people,
        items=np.hstack([usual.items, newest.items]),
        scores=np.hstack([usual.scores, newest.scores]),
        tied=np.hstack([usual.tied, np.zeros_like(newest.tied)]),
        left_out=usual.left_out,
        rules=rules,
        new=np.hstack([np.zeros_like(usual.tied), newest.items >= 0]),
    )
    lists, _stays = both.shortened(n)
    return lists


def best_of(scores: np.ndarray, tie_order: np.ndarray, n: int) -> list[int]:
    """The positions of the `n` highest scores that are not NaN, ranked as a list is."""
    check("n", n, LENGTHS)
    positions = np.flatnonzero(~np.isnan(scores))
    one_row = Cells(np.zeros_like(positions), positions, scores[positions])
    in_order, _levels = _in_rank_order(one_row, tie_order)
    return in_order.columns[:n].tolist()


class _Ranking(NamedTuple):
    """Whose lists are being made. `seen` and `rules` have a row for each of the `people`."""

    data: Preferences
    people: np.ndarray
    seen: sp.csr_matrix
    rules: Rules

    def best(
        self,
        scores: Scoring,
        n: int,
        progress: Progress = unwatched,
        only: np.ndarray | None = None,
        beside: np.ndarray | None = None,
    ) -> Lists:
        """Make each person's top n of what they have not seen and may get, a block at a time.

        `only` says whether each item is wanted. `beside` has the items that each list has already.
        """
        shape = (len(self.people), n)
        lists = Lists(
            self.people,
            items=np.full(shape, -1),
            scores=np.full(shape, np.nan),
            tied=np.zeros(shape, dtype=bool),
            left_out=np.zeros(len(self.people), dtype=int),
            rules=self.rules,
        )
        if n == 0:
            return lists
        if beside is None:
            beside = np.empty((len(self.people), 0), dtype=int)
        tie_order = np.argsort(self.data.favourites)  # each item's place, from the most picked down

        def make(rows: slice) -> None:
            some = lists.part(rows)
            their_scores = scores(some.people)
            allowed = _allowed(some.rules, len(tie_order), only, beside[rows])
            # What passes a cap is taken out of `allowed`, so each round gets further.
            while True:
                _write(some, listable(their_scores, self.seen[rows], allowed, n), tie_order)
                if allowed is None or _are_within_caps(some, beside[rows], allowed):
                    break

        for_each(make, blocks(len(self.people), rows_at_once(len(tie_order)), progress))
        return lists


def _allowed(
    rules: Rules, items: int, only: np.ndarray | None, beside: np.ndarray
) -> np.ndarray | None:
    """Lists x items: whether the item may be put in the list; or None if any may."""
    rows, places = np.nonzero(beside >= 0)
    if not rules.limit_anything and only is None and not len(rows):
        return None
    allowed = rules.allowed((len(beside), items))
    if only is not None:
        allowed &= only
    allowed[rows, beside[rows, places]] = False
    return allowed


def _are_within_caps(lists: Lists, beside: np.ndarray, allowed: np.ndarray) -> bool:
    """Whether every list is. For each that is not, `allowed` is narrowed."""
    caps = lists.rules.caps
    if not caps:
        return True
    whole_lists = np.hstack([beside, lists.items])
    are_within = [
        shut_full_values(caps, items[items >= 0], own) for items, own in zip(whole_lists, allowed)
    ]
    return all(are_within)


def _in_rank_order(cells: Cells, tie_order: np.ndarray) -> tuple[Cells, np.ndarray]:
    """The cells row by row, the highest score first, and equal scores by `tie_order`.

    Also gives each cell's *level*: a number that one row's equal scores share. They come out
    exactly equal, also if they went in with errors of rounding.
    """
    order = np.lexsort((-cells.scores, cells.rows))
    rows = cells.rows[order]
    columns = cells.columns[order]
    scores = cells.scores[order]

    starts_row = np.diff(rows, prepend=-1) != 0
    is_lower = np.diff(scores, prepend=np.inf) < -ROUNDING
    starts_level = starts_row | is_lower
    levels = np.cumsum(starts_level) - 1

    columns = columns[np.lexsort((tie_order[columns], levels))]
    return Cells(rows, columns, scores[starts_level][levels]), levels


def _write(lists: Lists, cells: Cells, tie_order: np.ndarray) -> None:
    """Put the best of each row's cells in its list, and note the ties at its end."""
    (rows, items, scores), levels = _in_rank_order(cells, tie_order)
    places = places_in_runs(rows)
    fits = places < lists.items.shape[1]
    left_out_by_level = np.bincount(levels[~fits], minlength=len(rows))
    equals_left_out = left_out_by_level[levels[fits]]

    lists.items.fill(-1)  # an earlier round may have written more
    lists.scores.fill(np.nan)
    lists.tied.fill(False)
    lists.left_out.fill(0)
    where = rows[fits], places[fits]
    lists.items[where] = items[fits]
    lists.scores[where] = scores[fits]
    lists.tied[where] = equals_left_out > 0
    np.maximum.at(lists.left_out, rows[fits], equals_left_out)


def with_strangers(known: Lists, people: np.ndarray, rules: Rules) -> Lists:
    """The `known` people's lists, with an empty one put in for each -1 in `people`."""
    is_known = people >= 0

    def spread(grid: np.ndarray, empty: float) -> np.ndarray:
        rows = np.full((len(people), *grid.shape[1:]), empty, grid.dtype)
        rows[is_known] = grid
        return rows

    return replace(
        known,
        people=people,
        rules=rules,
        items=spread(known.items, -1),
        scores=spread(known.scores, np.nan),
        tied=spread(known.tied, False),
        left_out=spread(known.left_out, 0),
        new=None if known.new is None else spread(known.new, False),
    )


def topped_up(data: Preferences, lists: Lists) -> Lists:
    """For a child's own list: class favourites take the places that are left."""
    return _with_favourites(data, lists, _short_rows(lists))


def never_empty(data: Preferences, lists: Lists) -> Lists:
    """For a screen: whoever has an empty list gets the class favourites."""
    is_empty = (lists.items < 0).all(axis=1)
    return _with_favourites(data, lists, np.flatnonzero(is_empty))


def _short_rows(lists: Lists) -> np.ndarray:
    return np.flatnonzero((lists.items < 0).any(axis=1))


def _with_favourites(
    data: Preferences, lists: Lists, rows: np.ndarray, beside: np.ndarray | None = None
) -> Lists:
    """The lists, with those in these rows filled up. It is a second ranking, by popularity."""
    most_picked_highest = np.where(data.popularity > 0, -np.argsort(data.favourites), np.nan)

    def scores(people: np.ndarray) -> np.ndarray:
        return np.broadcast_to(most_picked_highest, (len(people), len(data.items)))

    people = lists.people[rows]
    of_a_stranger = sp.csr_matrix((1, len(data.items)))  # who is at -1, and has seen nothing
    seen = sp.vstack([data.seen, of_a_stranger], "csr")[people]
    listed = lists.items[rows]
    taken = listed if beside is None else np.hstack([beside[rows], listed])
    ranking = _Ranking(data, people, seen, lists.rules.of(rows))
    favourites = ranking.best(scores, n=listed.shape[1], beside=taken).items

    # Put them after the listed items, and close up the empty places.
    both = np.hstack([listed, favourites])
    filled_first = np.argsort(both < 0, axis=1, kind="stable")[:, : listed.shape[1]]
    items = lists.items.copy()
    items[rows] = np.take_along_axis(both, filled_first, axis=1)
    return replace(lists, items=items)
