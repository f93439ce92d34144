"""The forms that a model's scores come in, and finding those of them that may get into a list."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.entries import cells_of, rows_of
from orangecontrib.tasteogram.core.highest import contenders

SORTING_COST = 100
"""Sorting one stored score takes about as long as sweeping over so many cells."""

ROUNDING = 1e-11
"""Scores closer than this are equal: 1/10 + 2/10 and 3/10 differ as floats, but not on paper."""


Scores: TypeAlias = np.ndarray | sp.csr_matrix
"""Some people x all items. "Cannot say" is NaN if dense, and an absent entry if sparse."""


class LazyScores(NamedTuple):
    """Scores that are costly to work out, under `upper_bounds` that are not.

    Only those whose ceiling could get into a list are ever worked out.
    """

    upper_bounds: np.ndarray
    """Some people x all items."""
    exact: Callable[[np.ndarray, np.ndarray], np.ndarray]
    """The scores at these rows and items."""


Scoring: TypeAlias = Callable[[np.ndarray], Scores | LazyScores]
"""Gives the scores of the people at some positions."""


def dense(scores: Scores) -> np.ndarray:
    """Scores as an array, with NaN for "cannot say"."""
    if isinstance(scores, np.ndarray):
        return scores
    stored = scores.tocoo()
    result = np.full(scores.shape, np.nan)
    result[stored.row, stored.col] = stored.data
    return result


def _only_unseen(scores: np.ndarray, seen: sp.csr_matrix, among: np.ndarray | None) -> np.ndarray:
    """A copy, with NaN for what may not be listed."""
    scores = scores.astype(np.result_type(scores.dtype, np.float32), order="C")
    if among is not None:
        scores[:, ~among] = np.nan
    scores[rows_of(seen), seen.indices] = np.nan
    return scores


def _under_upper_bounds(scores: LazyScores, n: int) -> tuple[np.ndarray, ...]:
    """Those with the highest bounds set a bar. Then all others whose bound reaches it join."""
    upper_bounds, exact = scores
    first = contenders(upper_bounds, 3 * n)[:2]
    upper_bounds[first] = np.nan
    values = exact(*first)
    # Each row's n-th highest so far. With fewer, any score would do.
    order = np.lexsort((-values, first[0]))
    last = order[np.arange(len(order)) - np.searchsorted(first[0], first[0]) == n - 1]
    bar = np.full((len(upper_bounds), 1), -np.inf)
    bar[first[0][last], 0] = np.nan_to_num(values[last], nan=-np.inf)
    more = np.divmod(np.flatnonzero(upper_bounds >= bar - ROUNDING), upper_bounds.shape[1])
    rows, items, values = map(np.concatenate, zip((*first, values), (*more, exact(*more))))
    listed = values >= bar[rows, 0] - ROUNDING
    return rows[listed], items[listed], values[listed]


def unseen(
    scores: Scores | LazyScores, seen: sp.csr_matrix, among: np.ndarray | None, n: int
) -> tuple[np.ndarray, ...]:
    """Row, item and score of each item that may get into a list of `n`."""
    if isinstance(scores, LazyScores):
        upper_bounds = _only_unseen(scores.upper_bounds, seen, among)
        return _under_upper_bounds(scores._replace(upper_bounds=upper_bounds), n)
    count, width = scores.shape
    if isinstance(scores, np.ndarray) or scores.nnz * SORTING_COST > count * width:
        return contenders(_only_unseen(dense(scores), seen, among), n, ROUNDING)
    rows = rows_of(scores)
    free = ~np.isin(rows * width + scores.indices, cells_of(seen), kind="sort")
    if among is not None:
        free &= among[scores.indices]
    return rows[free], scores.indices[free], scores.data[free]
