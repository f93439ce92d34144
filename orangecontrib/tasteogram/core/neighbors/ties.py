"""The rule for ties among neighbors, be they people or items.

Among equal similarities, those who come next after the person in name order win, wrapping from Z
to A. Plain A-first order would give the first names in the register over three times the arrows of
the last. All positions here are places in name order, among `count` names.
"""

from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import places_in_runs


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


class Chosen(NamedTuple):
    """Each person's k nearest, out of some candidates."""

    order: np.ndarray
    """The candidates person by person, the best first. The other two are in this order."""
    wins: np.ndarray
    """Whether the candidate is among the k."""
    is_tied: np.ndarray
    """Whether the candidate is as similar as the k-th, and lost only by the rule."""


def choose(
    own: np.ndarray, others: np.ndarray, similarities: np.ndarray, count: int, k: int
) -> Chosen:
    """Choose among the candidates of several people. Each is a pair of `own` and `others`."""
    order = best_first(own, others, similarities, count)
    similarities = similarities[order]
    places = places_in_runs(own[order])
    wins = places < k
    kth = np.arange(len(order)) - places + k - 1
    is_tied = ~wins & (similarities == similarities.take(kth, mode="clip"))
    return Chosen(order, wins, is_tied)
