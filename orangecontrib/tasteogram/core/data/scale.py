"""The ends of a rating scale, and the line between a pick and the rest."""

import math

import numpy as np

Scale = tuple[float, float]
"""The lowest and the highest rating that could be given."""

SCALE_TOPS = (1, 5, 10, 100)
HALF_A_STAR = 0.5


def scale_of(ratings: np.ndarray) -> Scale:
    """A scale up to the smallest of `SCALE_TOPS` that fits; from 1, unless a rating is lower."""
    lowest = ratings.min(initial=1)
    highest = max(ratings.max(initial=1), -lowest)
    top = float(next((top for top in SCALE_TOPS if highest <= top), highest))
    if lowest < 0:
        return -top, top
    if top == 1 or lowest < HALF_A_STAR:
        return 0.0, top
    if lowest < 1:
        return HALF_A_STAR, top
    return 1.0, top


def middle_of(scale: Scale) -> float:
    """The middle of a scale. Half stars do not move it: from 0.5 to 5 it is 3, as from 1 to 5."""
    low, top = scale
    if low == HALF_A_STAR and top > 1:
        low = math.ceil(low)
    return (low + top) / 2
