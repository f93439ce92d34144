"""A group's names in a circle, as on its worksheet and on the screen."""

import numpy as np

INWARD, ALONG = 0.24, 0.06
"""How far an arrow bends: towards the middle, where there is room, and otherwise hardly."""


def ring(count: int) -> np.ndarray:
    """Places on a circle of radius 1 around (0, 0), clockwise from the top."""
    turns = 2 * np.pi * np.arange(count) / count
    return np.column_stack((np.sin(turns), -np.cos(turns)))


def ring_bends(places: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For arrows between places on a `ring`, so that two between the same names stay apart."""
    starts, ends = places[pairs[:, 0]], places[pairs[:, 1]]
    inward = starts[:, 1] * ends[:, 0] - starts[:, 0] * ends[:, 1]
    return np.select([inward > 1e-6, inward < -1e-6], [INWARD, -ALONG], ALONG)
