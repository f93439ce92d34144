"""The ends of a rating scale, and the line between a pick and the rest."""

import math

import numpy as np

Scale = tuple[float, float]
"""The lowest and the highest rating that could be given."""

SCALE_TOPS = (1, 5, 10, 100)
HALF_A_STAR = 0.5
LONG_TAIL = 5
"""The largest count is at least so many times the usual one. The largest rating seldom is."""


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
