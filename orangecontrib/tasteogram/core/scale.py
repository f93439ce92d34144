"""The ends of a rating scale, and the line between a pick and the rest."""

import math

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

Scale = tuple[float, float]
"""The lowest and the highest rating that could be given."""

SCALE_TOPS = (1, 5, 10, 100)
HALF_A_STAR = 0.5
LONG_TAIL = 5
"""The largest count is at least so many times the usual one. The largest rating seldom is."""
ENOUGH_TO_TELL = 20
"""Among fewer ratings, most may be low by chance."""
MANY_ZEROS = 0.2
"""A share of 0s that hardly any ratings have."""


def scale_of(ratings: np.ndarray) -> Scale:
    """Up to the smallest of `SCALE_TOPS` that fits; from 1, unless a rating is lower."""
    lowest = ratings.min(initial=1)
    highest = max(ratings.max(initial=1), -lowest)
    top = float(next((top for top in SCALE_TOPS if highest <= top), highest))
    if lowest < 0:
        return -top, top
    if top == 1 or lowest < HALF_A_STAR:
        return 0.0, top
    return (HALF_A_STAR if lowest < 1 else 1.0), top


def middle_of(scale: Scale) -> float:
    """Half stars do not move it: from 0.5 to 5 it is 3, as it is from 1 to 5."""
    low, top = scale
    if low == HALF_A_STAR and top > 1:
        low = math.ceil(low)
    return (low + top) / 2


def look_like_counts(numbers: np.ndarray, repeats: np.ndarray) -> bool:
    """Whether most are small and a few are large, as plays and loans are.

    `numbers` are different and sorted, and `repeats` says how often each comes.
    """
    is_positive = numbers > 0
    if not is_positive.any() or numbers[0] < 0:
        return False
    so_far = np.cumsum(repeats[is_positive])
    usual = numbers[is_positive][np.searchsorted(so_far, so_far[-1] / 2, side="right")]
    top = numbers[-1]
    return bool(top > SCALE_TOPS[-1] or usual <= max(top / LONG_TAIL, 1) < top)


def check_are_ratings(values: sp.csr_matrix) -> None:
    """Refuses a matrix that would give empty or senseless lists if it were taken for ratings."""
    numbers, repeats = np.unique(values.data, return_counts=True)
    has_no_blanks = values.nnz == values.shape[0] * values.shape[1]
    if has_no_blanks and numbers[0] == 0 and repeats[0] > max(MANY_ZEROS * values.nnz, 2):
        raise Refusal(
            _(
                "This matrix has many 0s and no blanks, so everybody would have rated everything. "
                "If 0 means not rated, put NaN in its place; for counts, give matrix > 0. If 0 is "
                "a rating, give Preferences.from_matrix(matrix, rated=True)."
            )
        )
    is_telling = values.nnz >= ENOUGH_TO_TELL or numbers[-1] > SCALE_TOPS[-2]
    if is_telling and look_like_counts(numbers, repeats):
        message = _(
            "These numbers look like counts: most are small, and the largest is {top:g}. To make "
            "a pick of each, give matrix > 0. If they are ratings, give "
            "Preferences.from_matrix(matrix, rated=True)."
        )
        raise Refusal(message.format(top=numbers[-1]))
