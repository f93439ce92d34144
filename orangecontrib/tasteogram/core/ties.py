"""The rule for ties among neighbors, be they people or items.

Among equal similarities, those who come next after the person in name order win, wrapping from Z
to A. Plain A-first order would give the first names in the register over three times the arrows of
the last. All positions here are places in name order, among `count` names.
"""

import numpy as np


def steps_after(own: np.ndarray | int, others: np.ndarray, count: int) -> np.ndarray:
    """How far down the register each of `others` is from `own`. The fewest steps win a tie."""
    return (others - own) % max(count, 1)


def best_first(
    own: np.ndarray | int, others: np.ndarray, similarities: np.ndarray, count: int
) -> np.ndarray:
    """The order of `others`, the most similar first. Several `own` are sorted one by one."""
    owners = np.broadcast_to(own, others.shape)
    return np.lexsort((steps_after(own, others, count), -similarities, owners))


def queue(own: int, count: int) -> np.ndarray:
    """All the others, in the order in which they win a tie."""
    return (own + np.arange(1, count)) % count
