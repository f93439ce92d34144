"""The forms that a model's scores come in, and finding those of them that may get into a list."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import cells_of, places_in_runs, rows_of
from orangecontrib.tasteogram.core.ranking.top_n import Cells, contenders, true_cells

SORTING_COST = 100
"""Sorting one stored score takes about as long as sweeping over so many cells."""

ROUNDING = 1e-11
"""Scores closer than this are equal: 1/10 + 2/10 and 3/10 differ as floats, but not on paper."""


Scores: TypeAlias = np.ndarray | sp.csr_matrix
"""Some people x all items. "Cannot say" is NaN if dense, and an absent entry if sparse."""


class LazyScores(NamedTuple):
    """Scores that are costly to work out, with upper bounds that are cheap.

    A score is worked out only if its bound is high enough to get into a list.
    """

    upper_bounds: np.ndarray
    """Some people x all items."""
    exact: Callable[[np.ndarray, np.ndarray], np.ndarray]
    """Gives the scores at these rows and items."""


class Sums(NamedTuple):
    """Scores in an array that may be written over. That spares two sweeps over all of it."""

    values: np.ndarray
    """Some people x all items."""
    above: float
    """A value that is not above this means "cannot say"."""


ScoresToRank: TypeAlias = Scores | LazyScores | Sums
Scoring: TypeAlias = Callable[[np.ndarray], ScoresToRank]
"""Gives the scores of the people at some positions."""


def dense(scores: Scores) -> np.ndarray:
    """Scores as an array, with NaN for "cannot say"."""
    if isinstance(scores, np.ndarray):
        return scores
    stored = scores.tocoo()
    result = np.full(scores.shape, np.nan)
    result[stored.row, stored.col] = stored.data
    return result


def listable(
    scores: ScoresToRank, seen: sp.csr_matrix, allowed: np.ndarray | None, n: int
) -> Cells:
    """The cells that may get into a list of `n`: unseen, `allowed`, and scored high enough."""
    if isinstance(scores, Sums):
        _strike_out(scores.values, seen, allowed)
        return contenders(scores.values, n, margin=ROUNDING, above=scores.above)
    if isinstance(scores, LazyScores):
        upper_bounds = _without_unlistable(scores.upper_bounds, seen, allowed)
        return _lazy_contenders(LazyScores(upper_bounds, scores.exact), n)

    row_count, width = scores.shape
    if isinstance(scores, np.ndarray) or scores.nnz * SORTING_COST > row_count * width:
        return contenders(_without_unlistable(dense(scores), seen, allowed), n, margin=ROUNDING)

    # So few scores are stored that it is quicker to sort them all.
    is_listable = ~np.isin(cells_of(scores), cells_of(seen), kind="sort")
    if allowed is not None:
        is_listable &= allowed[rows_of(scores), scores.indices]
    return Cells(
        rows_of(scores)[is_listable], scores.indices[is_listable], scores.data[is_listable]
    )


def _without_unlistable(
    scores: np.ndarray, seen: sp.csr_matrix, allowed: np.ndarray | None
) -> np.ndarray:
    holding_nan = np.result_type(scores.dtype, np.float32)  # a method may score in whole numbers
    scores = scores.astype(holding_nan, order="C")
    _strike_out(scores, seen, allowed)
    return scores


def _strike_out(scores: np.ndarray, seen: sp.csr_matrix, allowed: np.ndarray | None) -> None:
    """Put NaN for what the person has seen, and for what is not allowed."""
    if allowed is not None:
        np.copyto(scores, np.nan, where=~allowed)
    scores[rows_of(seen), seen.indices] = np.nan


def _lazy_contenders(scores: LazyScores, n: int) -> Cells:
    """As `contenders`, in two rounds. The upper bounds are used up."""
    upper_bounds, exact = scores

    # First work out the scores of the items with the highest bounds. The n-th best sets a bar.
    rows, items, _bounds = contenders(upper_bounds, 3 * n)
    upper_bounds[rows, items] = np.nan
    values = exact(rows, items)
    bar = _nth_highest(Cells(rows, items, values), n, len(upper_bounds)) - ROUNDING

    # Then work out all the others whose bound reaches the bar. No other can get into the list.
    more_rows, more_items = true_cells(upper_bounds >= bar[:, None])
    rows = np.concatenate([rows, more_rows])
    items = np.concatenate([items, more_items])
    values = np.concatenate([values, exact(more_rows, more_items)])
    reaches_bar = values >= bar[rows]
    return Cells(rows[reaches_bar], items[reaches_bar], values[reaches_bar])


def _nth_highest(cells: Cells, n: int, row_count: int) -> np.ndarray:
    """For each row, its n-th highest score; minus infinity if it has fewer, as any would do."""
    best_first = np.lexsort((-cells.scores, cells.rows))
    nth = best_first[places_in_runs(cells.rows) == n - 1]
    result = np.full(row_count, -np.inf)
    result[cells.rows[nth]] = np.nan_to_num(cells.scores[nth], nan=-np.inf)
    return result
