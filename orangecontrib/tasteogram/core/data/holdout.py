"""Holding back a part of the data, so that a method can try its settings on it."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.friendships import reverses, with_their_reverses
from orangecontrib.tasteogram.core.data.sparse import cells_of, only_entries, rows_of
from orangecontrib.tasteogram.core.data.time_order import ages_of, before_the_hidden
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.top_n import top_n

LENGTH = 10
"""Settings are judged by lists of this length."""
FOLDS = 5
FEWEST_PICKS = 2_000
"""With fewer, what is held back is too little to judge one setting by."""


def parted(data: Preferences, hidden: np.ndarray) -> tuple[Preferences, Preferences]:
    """What a method may see, and the stored entries that `hidden` marks."""
    hidden = with_their_reverses(data, hidden)
    seen = data.with_values(only_entries(data.values, ~hidden))
    return seen, data.with_values(only_entries(data.values, hidden))


def folds_of(data: Preferences, count: int, random: np.random.Generator) -> np.ndarray:
    """For each entry, a fold by lot. Both ways of a friendship are in the same one."""
    folds = random.permutation(data.values.nnz) % count
    if not data.mutual:
        return folds
    first_of_the_two = np.minimum(np.arange(len(folds)), reverses(data))
    return folds[first_of_the_two]


class HeldBack:
    """One fold of the data, held back from the rest.

    `kept` is what a method may learn from. `people` are at most `most_people` of those who have a
    pick in the fold, and `favourites` has a row of those picks for each of them.
    """

    def __init__(
        self, data: Preferences, fold: int = 0, most_people: int = 2_000, in_order: bool = False
    ) -> None:
        random = np.random.default_rng(0)
        if in_order:
            self.kept, held = _parted_at_age(data, age=fold)
        else:
            self.kept, held = parted(data, folds_of(data, FOLDS, random) == fold)
        with_a_favourite = np.flatnonzero(held.pick_counts)
        self.people = np.sort(random.permutation(with_a_favourite)[:most_people])
        self.favourites = held.picks[self.people]

    def unseen(self, rows: slice, scores: np.ndarray) -> np.ndarray:
        """The scores of `people[rows]`, in which what they are known to have seen is made -inf."""
        seen = self.kept.values[self.people[rows]]
        scores[rows_of(seen), seen.indices] = -np.inf
        return scores

    def ndcg(self, rows: slice, scores: np.ndarray) -> np.ndarray:
        """The nDCG of each of the lists that these scores of `people[rows]` give."""
        lists = top_n(self.unseen(rows, scores), LENGTH)
        favourites = self.favourites[rows]
        return ndcg(hits_in(lists, favourites), favourites.getnnz(axis=1))


def _parted_at_age(data: Preferences, age: int) -> tuple[Preferences, Preferences]:
    """What each person did before their step of this age, and that step. Later ones are dropped.

    Someone who has no earlier step keeps everything, as there would be nothing to go by.
    """
    ages, is_dated = ages_of(replace(data, repeats=None))  # only a first time is a hit
    people = rows_of(data.values)
    has_earlier = np.bincount(people, ages > age)[people] > 0
    is_hidden = has_earlier & (ages <= age)
    kept, _hidden = parted(before_the_hidden(data, is_hidden), is_hidden)
    _rest, held = parted(data, has_earlier & (ages == age) & is_dated)
    return kept, held


def hits_in(lists: np.ndarray, favourites: sp.csr_matrix) -> np.ndarray:
    """Whether each place of each row's list holds one of that row's favourites. -1 is empty."""
    cells = np.arange(len(lists), dtype=np.int64)[:, None] * favourites.shape[1] + lists
    return np.isin(cells, cells_of(favourites)) & (lists >= 0)


def ndcg(hits: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Each list's nDCG, given how many favourites its person has.

    A hit in place p gains 1 / log2(p + 1). The sum is divided by that of the best possible list.
    """
    gains = 1 / np.log2(np.arange(hits.shape[1]) + 2)
    most_hits = np.minimum(wanted, len(gains))
    best_possible = np.cumsum(gains)[most_hits - 1]
    return hits @ gains / best_possible
