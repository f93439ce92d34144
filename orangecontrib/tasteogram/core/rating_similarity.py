"""How alike two people's ratings are, over the n items that both rated (x and y).

               distance d              agreement
    euclidean  sqrt(sum((x - y)²))     1 / (1 + d / sqrt(n) / step)
    manhattan  sum(|x - y|)            1 / (1 + d / n / step)
    cosine     1 - agreement           sum(x y) / sqrt(sum(x²) sum(y²))
    pearson    1 - agreement           the cosine of x - mean(x) and y - mean(y), 0 if one is flat

Agreement is per shared item, so that sharing more does not put two people further apart. A step is
a quarter of the scale: 1 on a scale of 1 to 5. Then

    similarity = agreement * n / (n + doubt)

so one shared rating is never perfect similarity, and none is similarity 0. A `plain` comparison
goes by the distance alone: its similarity is 1 / (1 + d), for any two who share a rating.

Picks are a full grid of ones and zeros, and n in the last line is the number of shared picks.
Two items are compared in the same way, in a transposed grid.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import blocks_of_work, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.core.threads import for_each, in_threads
from orangecontrib.tasteogram.i18n import _

Measure = Literal["euclidean", "manhattan", "cosine", "pearson"]
DISTANCES = ("euclidean", "manhattan")

PAIRS_AT_ONCE = 500_000
MOST_ALIKE = 80_000_000
"""So many similarities take 1 GB."""


class Compared(NamedTuple):
    """Some rows of a grid against all of its rows."""

    shared: np.ndarray
    distance: np.ndarray
    similarity: np.ndarray


class Comparison:
    """Compares the rows of `grid`, which holds ratings on `scale` or, if that is None, picks."""

    def __init__(
        self,
        grid: sp.csr_matrix,
        measure: Measure,
        scale: tuple[float, float] | None,
        plain: bool = False,
    ) -> None:
        self.grid = grid
        self.columns = grid.T.tocsr()
        self.measure = measure
        self.plain = plain
        self.rated = scale is not None
        self.step = 1 / 4 if scale is None else (scale[1] - scale[0]) / 4
        self._counts = np.diff(grid.indptr)
        usual = grid.nnz / max(np.count_nonzero(self._counts), 1)
        self.doubt = min(max(round(2 * usual), 1), 100)
        """Twice the ratings of an average row, up to 100: a class cannot give a crowd's proof."""

    def of(self, rows: slice) -> Compared:
        """These rows against all rows, as dense grids."""
        _cells, flat = self._compared(rows, only_shared=False)
        shape = (len(self._counts[rows]), len(self._counts))
        return Compared(*(figures.reshape(shape) for figures in flat))

    def _compared(self, rows: slice, only_shared: bool) -> tuple[np.ndarray, Compared]:
        """Some cells of these rows x all rows, by their flat positions, and their figures."""
        pairs = _SharedRatings(self, rows, only_shared)
        if self.measure == "euclidean":
            per_item = np.sqrt(pairs.mean(lambda x, y: (x - y) ** 2))
            distance = per_item * np.sqrt(pairs.n)
            agreement = 1 / (1 + per_item / self.step)
        elif self.measure == "manhattan":
            per_item = pairs.mean(lambda x, y: abs(x - y))
            distance = per_item * pairs.n
            agreement = 1 / (1 + per_item / self.step)
        else:
            agreement = self._cosine(pairs)
            distance = np.maximum(1 - agreement, 0)

        if self.plain:
            similarity = np.where(pairs.shared > 0, 1 / (1 + distance), 0)
        else:
            similarity = agreement * pairs.shared / (pairs.shared + self.doubt)
        # Rounded, because similarities that are equal on paper may differ in their last bits.
        return pairs.cells, Compared(pairs.shared, distance, similarity.round(9))

    def _cosine(self, pairs: "_SharedRatings") -> np.ndarray:
        """The cosine of the two rows; for Pearson, after each one's mean is taken off."""
        xy = pairs.mean(lambda x, y: x * y)
        xx = pairs.mean(lambda x, y: x * x)
        yy = pairs.mean(lambda x, y: y * y)
        if self.measure == "pearson":
            mean_x = pairs.mean(lambda x, y: x)
            mean_y = pairs.mean(lambda x, y: y)
            xy -= mean_x * mean_y
            xx -= mean_x**2
            yy -= mean_y**2
        both_vary = np.minimum(xx, yy) > 1e-10 * self.step**2
        return np.where(both_vary, xy, 0) / np.sqrt(np.where(both_vary, xx * yy, 1))

    def distances(self, progress: Progress = unwatched) -> np.ndarray:
        """Every row against every row; NaN for two who have no rating in common."""
        count = self.grid.shape[0]
        result = np.empty((count, count))

        def write(rows: slice) -> None:
            shared, distance, _similarity = self.of(rows)
            if self.rated:  # picks are a full grid, so any two have a distance
                distance = np.where(shared > 0, distance, np.nan)
            result[rows] = distance.round(12)

        for_each(write, self._blocks(slice(None), progress))
        np.fill_diagonal(result, 0)
        return result

    def alike(self, rows: slice = slice(None), progress: Progress = unwatched) -> sp.csr_matrix:
        """These rows against every other row, with only the similarities above 0."""
        found = [sp.csr_matrix((0, self.grid.shape[0]))]
        stored = 0
        for alike in in_threads(self._alike_in, self._blocks(rows, progress)):
            found.append(alike)
            stored += alike.nnz
            _check_alike(stored)
        return sp.vstack(found, "csr")

    def _alike_in(self, block: slice) -> sp.csr_matrix:
        count = self.grid.shape[0]
        cells, compared = self._compared(block, only_shared=True)
        is_alike = compared.similarity > 0
        own, others = np.divmod(cells[is_alike], count)
        kept = own + block.start != others
        similarities = compared.similarity[is_alike][kept]
        shape = (block.stop - block.start, count)
        return sp.csr_matrix((similarities, (own[kept], others[kept])), shape)

    def _blocks(self, rows: slice, progress: Progress) -> Iterator[slice]:
        """The rows in blocks of about equal work. A row of popular items takes the most."""
        first, end, _step = rows.indices(self.grid.shape[0])
        grid = self.grid[rows]
        raters_of_entry = np.diff(self.columns.indptr)[grid.indices]
        shared_ratings = np.bincount(rows_of(grid), raters_of_entry, end - first)
        work = shared_ratings + len(self._counts) / 4  # each cell costs a little, even if empty
        for block in blocks_of_work(work, PAIRS_AT_ONCE, progress):
            yield slice(first + block.start, first + block.stop)


class _SharedRatings:
    """The ratings that some rows share with any row: x is the row's own, and y the other's.

    A *cell* stands for a pair of rows. Any sum over a pair's shared items is then one `bincount`.
    """

    def __init__(self, comparison: Comparison, rows: slice, only_shared: bool) -> None:
        own = comparison.grid[rows]
        row_count, item_count = comparison.grid.shape
        others = comparison.columns[own.indices]  # for each rating, everyone who rated the same
        other_counts = np.diff(others.indptr)
        self.x = np.repeat(own.data, other_counts)
        self.y = others.data
        cell_of_rating = np.repeat(rows_of(own) * row_count, other_counts) + others.indices

        shared = np.bincount(cell_of_rating, minlength=own.shape[0] * row_count)
        self.cells = np.flatnonzero(shared > 0) if only_shared else np.arange(len(shared))
        self.shared = shared[self.cells]
        place_of_cell = np.empty(len(shared), dtype=np.intp)
        place_of_cell[self.cells] = np.arange(len(self.cells))
        self._places = place_of_cell[cell_of_rating]

        self._are_picks = not comparison.rated
        self.n = np.maximum(item_count if self._are_picks else self.shared, 1)
        """How many items the two are compared over. Picks are compared over all of them."""
        if self._are_picks:
            own_row, other_row = np.divmod(self.cells, row_count)
            self._only_own = np.diff(own.indptr)[own_row] - self.shared
            self._only_others = np.diff(comparison.grid.indptr)[other_row] - self.shared

    def mean(self, term: Callable[[Any, Any], Any]) -> np.ndarray:
        """For each cell, the mean of `term(x, y)` over the n items."""
        total = np.bincount(self._places, term(self.x, self.y), len(self.cells))
        if self._are_picks:  # an item that only one of the two picked is a 1 beside a 0
            total = total + term(1, 0) * self._only_own
            total = total + term(0, 1) * self._only_others
        return total / self.n


def _check_alike(count: int) -> None:
    if count > MOST_ALIKE:
        message = _(
            "More than {limit} million pairs are alike, which is too many to keep. "
            "Use a part of the data, or matrix factorization."
        )
        raise Refusal(message.format(limit=MOST_ALIKE // 1_000_000))
