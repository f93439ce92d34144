"""A group's names in a circle, as on its worksheet and on the screen."""

import numpy as np

INWARD = 0.24
"""How far an arrow bends towards the middle, where there is room."""
ALONG = 0.06
"""How far the arrow that comes back bends. It too goes inward, but hardly."""


def ring(count: int) -> np.ndarray:
    """Places on a circle of radius 1 around (0, 0), clockwise from the top."""
    turns = 2 * np.pi * np.arange(count) / count
    return np.column_stack((np.sin(turns), -np.cos(turns)))


def ring_bends(places: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """The bend of each arrow on a `ring`, such that two between the same names stay apart."""
    starts = places[pairs[:, 0]]
    ends = places[pairs[:, 1]]
    # The sign of this cross product tells on which side of the arrow the middle is.
    inward = starts[:, 1] * ends[:, 0] - starts[:, 0] * ends[:, 1]
    return np.select([inward > 1e-6, inward < -1e-6], [INWARD, -ALONG], ALONG)
