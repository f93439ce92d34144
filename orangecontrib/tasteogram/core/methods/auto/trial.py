"""Judging candidates, and blends of them, by the lists that they make for held-back data."""

import math
from functools import partial

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.holdout import (
    FOLDS,
    LENGTH,
    HeldBack,
    hits_in,
    ndcg,
)
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.data.strengths import interests, strengths
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.auto.candidates import MOST_INVERTED
from orangecontrib.tasteogram.core.methods.blending import Popularity, in_precision, scales_to_one
from orangecontrib.tasteogram.core.methods.linear import SumMethod
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, rows_at_once
from orangecontrib.tasteogram.core.ranking.top_n import top_n
from orangecontrib.tasteogram.core.threads import in_threads

MOST_TRIED_ON = 1_000_000
SHORTLIST = 50
"""So many of each candidate's scores are kept for each person, to try blends on."""
MOST_PEOPLE = 2_000
"""So many people's lists are judged in a fold."""
MOST_IN_ORDER = 6_000
"""And so many for what comes next. Each then has only one item to be found, which tells less."""
ENOUGH_PEOPLE = 4_000
"""More folds are tried until so many lists are judged."""
MOST_EFFORT = 250_000
"""But not more folds than take about as long as so many entries."""


def sample_of(data: Preferences) -> Preferences:
    """The data or, if it has more than `MOST_TRIED_ON` entries, about that many, of whole people.

    Where the items are people too, their links cannot be cut apart so.
    """
    if data.values.nnz <= MOST_TRIED_ON or data.items_are_people:
        return data
    by_lot = np.random.default_rng(0).permutation(len(data.people))
    count = np.searchsorted(np.cumsum(data.entry_counts[by_lot]), MOST_TRIED_ON) + 1
    return data.select(np.sort(by_lot[:count]))


class Trial:
    """Some folds of held-back data. Each judged person of each fold has a row in the results."""

    def __init__(self, data: Preferences, in_order: bool) -> None:
        most_people = MOST_IN_ORDER if in_order else MOST_PEOPLE
        first = HeldBack(data, 0, most_people, in_order)
        needed = math.ceil(ENOUGH_PEOPLE / max(len(first.people), 1))
        affordable = int(MOST_EFFORT // max(_effort(data), 1))
        count = min(needed, affordable, FOLDS)
        self.folds = [
            first,
            *(HeldBack(data, fold, most_people, in_order) for fold in range(1, count)),
        ]
        self.favourites = sp.vstack([fold.favourites for fold in self.folds], "csr")

    def shortlists(
        self, candidate: SumMethod | None, middling: float, fade: float, progress: Progress
    ) -> sp.csr_matrix:
        """Each person's highest scores by one candidate. A blend's are the sum of its parts'."""
        found: list[sp.csr_matrix] = []
        for number, fold in enumerate(self.folds):
            step = part(progress, number / len(self.folds), (number + 1) / len(self.folds))
            kept = fold.kept
            weights: ItemWeights = Popularity(kept)
            if candidate is not None:
                picks = in_precision(interests(kept, middling))
                weights = candidate.weights(kept, picks, part(step, 0, 0.7))
            trace = 1e-6 * kept.popularity / max(kept.popularity.max(), 1)
            own = in_precision(strengths(kept, fold.people, middling, fade))
            size = rows_at_once(len(kept.items))
            people = blocks(len(fold.people), size, part(step, 0.7, 1))
            found += in_threads(partial(_shortlists_of, fold, weights, own, trace), people)
        return sp.vstack(found, "csr")

    def ndcg(self, shortlists: sp.csr_matrix) -> np.ndarray:
        """The nDCG of the list that each row of scores gives."""
        # Pack each row's entries to the left of a narrow dense grid, where they sort quickly.
        rows = rows_of(shortlists)
        places = np.arange(shortlists.nnz) - shortlists.indptr[rows]
        shape = shortlists.shape[0], max(shortlists.getnnz(axis=1).max(), LENGTH)
        scores = np.zeros(shape)
        scores[rows, places] = shortlists.data
        items = np.full(shape, -1)
        items[rows, places] = shortlists.indices
        lists = np.take_along_axis(items, top_n(scores, LENGTH), axis=1)
        return ndcg(hits_in(lists, self.favourites), self.favourites.getnnz(axis=1))

    def mean_ndcg(self, shortlists: sp.csr_matrix) -> float:
        """Rounded, so that an error of rounding never decides between two equal candidates."""
        return round(self.ndcg(shortlists).mean(), 9)


def _shortlists_of(
    fold: HeldBack, weights: ItemWeights, own: sp.csr_matrix, trace: np.ndarray, rows: slice
) -> sp.csr_matrix:
    return _shortlist(fold.unseen(rows, weights.scores(own[rows])), trace)


def _shortlist(scores: np.ndarray, trace: np.ndarray) -> sp.csr_matrix:
    """Each row's few highest scores, on a scale on which different candidates can be added up."""
    items = top_n(scores, SHORTLIST)
    top = np.take_along_axis(scores, items, axis=1)
    known = np.isfinite(top)
    # Bring each row's top to about 1. A trace of popularity settles ties.
    top = np.where(known, top, 0) * scales_to_one(top) + trace[items]
    # Lower each row until its last score is just above the 0 of an item that is left out.
    top = top - np.where(known, top, np.inf).min(axis=1, keepdims=True) + 1e-12
    rows, _places = np.nonzero(known)
    return sp.csr_matrix((top[known], (rows, items[known])), scores.shape)


def _effort(data: Preferences) -> float:
    """About how long one fold takes, in entries' worth."""
    people, items = data.values.shape
    inverted = min(people, items, MOST_INVERTED)
    return data.values.nnz + 3 * (people + items) + inverted**3 / 50_000
