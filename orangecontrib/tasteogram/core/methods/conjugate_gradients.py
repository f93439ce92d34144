"""Conjugate gradients: solving A x = b with nothing but products A v (Hestenes and Stiefel, 1952).

The solution is the lowest point of a bowl. Each step goes to the lowest point along one direction,
and each direction is chosen so that it spoils nothing that the earlier steps have gained. The
rounder the bowl, the fewer steps it takes. scipy has this for one equation, and ALS has thousands.
"""

from collections.abc import Callable

import numpy as np

STEPS_PER_UNKNOWN = 4
"""On paper, one step for each unknown is always enough. Errors of rounding can call for more."""


def solve(
    times_matrix: Callable[[np.ndarray], np.ndarray],
    targets: np.ndarray,
    start: np.ndarray,
    within: float = 0,
) -> np.ndarray:
    """Solve an equation for each row of `targets`. Each has its own positive definite matrix.

    A row is solved when A x is `within` this share of its target, or as near as rounding allows.
    """
    within = max(within, 4 * float(np.finfo(targets.dtype).eps))
    target_sizes = _dots(targets, targets)
    enough = within**2 * target_sizes
    found = np.where(target_sizes > 0, start, 0)  # a target of 0 has that solution
    residuals = targets - times_matrix(found) if found.any() else targets
    misses = _dots(residuals, residuals)
    directions = residuals
    for _step in range(STEPS_PER_UNKNOWN * targets.shape[1]):
        is_unsolved = misses > enough
        if not is_unsolved.any():
            break
        # Go to the lowest point along each direction. A row that is solved stays where it is.
        changes = times_matrix(directions)
        lengths = _ratios(misses, _dots(directions, changes), is_unsolved)
        found = found + lengths * directions
        residuals = residuals - lengths * changes
        # The next direction is downhill, with a part of the last one.
        earlier_misses = misses
        misses = _dots(residuals, residuals)
        directions = residuals + _ratios(misses, earlier_misses, is_unsolved) * directions
    return found


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """A column with the dot product of each row."""
    return np.einsum("ij,ij->i", left, right)[:, None]


def _ratios(above: np.ndarray, below: np.ndarray, is_wanted: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros_like(above), where=is_wanted & (below > 0))
