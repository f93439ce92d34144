"""Judging candidates, and blends of them, by the lists that they make for held-back data."""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.blending import Popularity, in_precision, scales_to_one
from orangecontrib.tasteogram.core.entries import rows_of
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.auto.candidates import MOST_INVERTED
from orangecontrib.tasteogram.core.methods.sums import SumMethod
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, rows_at_once
from orangecontrib.tasteogram.core.ranking.top_n import top_n
from orangecontrib.tasteogram.core.strengths import interests, strengths
from orangecontrib.tasteogram.core.tuning.holding_back import (
    LENGTH,
    HeldBack,
    hits_in,
    ndcg,
)

SHORTLIST = 50
"""So many of each candidate's scores are kept for each person, to try blends on."""
ENOUGH_PEOPLE = 4_000
"""More folds are tried until so many lists are judged."""


class Trial:
    """The lists of all folds, one under another."""

    def __init__(self, data: Preferences, in_order: bool) -> None:
        self.folds = [HeldBack(data, in_order=in_order)]
        people = max(len(self.folds[0].people), 1)
        count = min(-(-ENOUGH_PEOPLE // people), int(250_000 // max(_effort(data), 1)), 5)
        self.folds += [HeldBack(data, fold, in_order=in_order) for fold in range(1, count)]
        self.favourites = sp.vstack([fold.favourites for fold in self.folds], "csr")

    def shortlists(
        self, candidate: SumMethod | None, low: float, fade: float, progress: Progress
    ) -> sp.csr_matrix:
        """Each person's highest scores, counted from the last of them."""
        found = []
        for number, fold in enumerate(self.folds):
            step = part(progress, number / len(self.folds), (number + 1) / len(self.folds))
            weights: ItemWeights = Popularity(fold.kept)
            if candidate:
                chosen = in_precision(interests(fold.kept, low))
                weights = candidate.weights(fold.kept, chosen, part(step, 0, 0.7))
            trace = 1e-6 * fold.kept.popularity / max(fold.kept.popularity.max(), 1)
            own = in_precision(strengths(fold.kept, fold.people, low, fade))
            for rows in blocks(len(fold.people), rows_at_once(len(trace)), part(step, 0.7, 1)):
                found.append(_shortlist(fold.unseen(rows, weights.scores(own[rows])), trace))
        return sp.vstack(found, "csr")

    def ndcg(self, shortlists: sp.csr_matrix) -> np.ndarray:
        """Of each list."""
        rows = rows_of(shortlists)
        # Pack each row's entries to the left of a narrow dense grid, where they sort quickly.
        where = rows, np.arange(shortlists.nnz) - shortlists.indptr[rows]
        shape = shortlists.shape[0], max(shortlists.getnnz(axis=1).max(), LENGTH)
        scores, items = np.zeros(shape), np.full(shape, -1)
        scores[where], items[where] = shortlists.data, shortlists.indices
        lists = np.take_along_axis(items, top_n(scores, LENGTH), axis=1)
        return ndcg(hits_in(lists, self.favourites), self.favourites.getnnz(axis=1))


def _shortlist(scores: np.ndarray, trace: np.ndarray) -> sp.csr_matrix:
    items = top_n(scores, SHORTLIST)
    top = np.take_along_axis(scores, items, axis=1)
    known = np.isfinite(top)
    # Bring each row's top to about 1. A trace of popularity settles ties.
    top = np.where(known, top, 0) * scales_to_one(top) + trace[items]
    # Lower each row until its last score is just above the 0 of an item that is left out.
    top = top - np.where(known, top, np.inf).min(axis=1, keepdims=True) + 1e-12
    return sp.csr_matrix((top[known], (np.nonzero(known)[0], items[known])), scores.shape)


def _effort(data: Preferences) -> float:
    """About how long one fold takes, in entries' worth."""
    side = min(*data.values.shape, MOST_INVERTED)
    return data.values.nnz + 3 * sum(data.values.shape) + side**3 / 50_000
