"""Holding back a part of the data, so that a method can try its settings on it."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.entries import cells_of, only_entries, rows_of
from orangecontrib.tasteogram.core.following import reverses, with_their_reverses
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.top_n import top_n
from orangecontrib.tasteogram.core.sequences import ages_of, before_the_hidden

LENGTH = 10
"""Of the lists that settings are judged by."""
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
    return folds[np.minimum(np.arange(len(folds)), reverses(data))] if data.mutual else folds


class HeldBack:
    """One of five folds. `people` have a favourite in it, and are at most so many.

    If `in_order`, the fold is each person's step of that age, and nothing after it is kept.
    """

    def __init__(
        self, data: Preferences, fold: int = 0, most_people: int = 2_000, in_order: bool = False
    ) -> None:
        random = np.random.default_rng(0)
        if in_order:
            ages, is_dated = ages_of(replace(data, repeats=None))  # only a first time is a hit
            rows = rows_of(data.values)
            has_earlier = np.bincount(rows, ages > fold)[rows] > 0
            is_later = has_earlier & (ages <= fold)
            self.kept = parted(before_the_hidden(data, is_later), is_later)[0]
            held = parted(data, has_earlier & (ages == fold) & is_dated)[1]
        else:
            self.kept, held = parted(data, folds_of(data, 5, random) == fold)
        self.people = np.sort(random.permutation(np.flatnonzero(held.pick_counts))[:most_people])
        self.favourites = held.picks[self.people]

    def unseen(self, rows: slice, scores: np.ndarray) -> np.ndarray:
        """The scores of `people[rows]`, in which what they are known to have seen is made -inf."""
        seen = self.kept.values[self.people[rows]]
        scores[rows_of(seen), seen.indices] = -np.inf
        return scores

    def found(self, rows: slice, scores: np.ndarray) -> float:
        """The nDCG of the lists that these scores of `people[rows]` give, added up."""
        lists, favourites = top_n(self.unseen(rows, scores), LENGTH), self.favourites[rows]
        return float(ndcg(hits_in(lists, favourites), favourites.getnnz(axis=1)).sum())


def hits_in(lists: np.ndarray, favourites: sp.csr_matrix) -> np.ndarray:
    """Whether each place of each row's list holds one of that row's favourites. -1 is empty."""
    cells = np.arange(len(lists), dtype=np.int64)[:, None] * favourites.shape[1] + lists
    return np.isin(cells, cells_of(favourites)) & (lists >= 0)


def ndcg(hits: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """A hit in place p counts 1 / log2(p + 1); over what the best possible list would get."""
    gains = 1 / np.log2(np.arange(hits.shape[1]) + 2)
    return hits @ gains / np.cumsum(gains)[np.minimum(wanted, len(gains)) - 1]
