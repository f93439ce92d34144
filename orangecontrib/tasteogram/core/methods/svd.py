"""The singular value decomposition (SVD): the strongest patterns in a grid of picks."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.holdout import FEWEST_PICKS, HeldBack
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import blocks
from orangecontrib.tasteogram.core.ranking.cold_start import without_new

FACTORS_TRIED = (1, 2, 4, 8)
NEARLY_AS_GOOD = 0.93


class Patterns(NamedTuple):
    """The grid is about `people * strengths @ items.T`. The strongest pattern is first."""

    people: np.ndarray
    """People x patterns: the left singular vectors."""
    strengths: np.ndarray
    """The singular values."""
    items: np.ndarray
    """Items x patterns: the right singular vectors."""


def strongest_patterns(grid: sp.csr_matrix, count: int, rounds: int, seed: int = 0) -> Patterns:
    """Find them by randomized SVD. More `rounds` make the weaker ones more exact."""
    from sklearn.utils.extmath import randomized_svd  # only now: it takes half a second to import

    people, strengths, items = randomized_svd(
        grid, count, n_oversamples=0, n_iter=rounds, transpose=False, random_state=seed % 2**32
    )
    return Patterns(people, strengths, np.ascontiguousarray(items.T))


def shows_tastes(data: Preferences) -> bool:
    """Whether people differ in what they pick by more than chance.

    Where they hardly do, as in shopping baskets, each factor after the first learns who picked one
    popular item, and then scores that item 0 for everyone else. So a fifth of the picks is held
    back, and there are no tastes if more factors find clearly less of it than one does. The SVD
    stands in for a method, as one run of it gives every number of factors.
    """
    if data.values.nnz < FEWEST_PICKS:
        return True
    known, _places = without_new(data)
    held = HeldBack(known, most_people=1_000)
    picks = held.kept.values
    # Asking for ten more than are needed makes those that are needed more exact.
    items = strongest_patterns(picks, max(FACTORS_TRIED) + 10, rounds=3).items

    found = np.zeros(len(FACTORS_TRIED))
    for rows in blocks(len(held.people), 256):
        people = picks[held.people[rows]] @ items
        for place, count in enumerate(FACTORS_TRIED):
            rebuilt_rows = people[:, :count] @ items[:, :count].T
            found[place] += held.ndcg(rows, rebuilt_rows).sum()
    by_one_factor, *by_several = found
    return bool(max(by_several) >= NEARLY_AS_GOOD * by_one_factor)
