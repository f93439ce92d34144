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

from orangecontrib.tasteogram.core.entries import blocks_of_work, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _

Measure = Literal["euclidean", "manhattan", "cosine", "pearson"]
DISTANCES = ("euclidean", "manhattan")

PAIRS_AT_ONCE = 200_000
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
        self.grid, self.columns = grid, grid.T.tocsr()
        self.measure, self.plain = measure, plain
        self.rated = scale is not None
        self.step = 1 / 4 if scale is None else (scale[1] - scale[0]) / 4
        self._counts = np.diff(grid.indptr)
        usual = grid.nnz / max(np.count_nonzero(self._counts), 1)
        self.doubt = min(max(round(2 * usual), 1), 100)
        """Twice the ratings of an average row, up to 100: a class cannot give a crowd's proof."""

    def of(self, rows: slice) -> Compared:
        shape = (len(self._counts[rows]), len(self._counts))
        return Compared(*(each.reshape(shape) for each in self._compared(rows, False)[1]))

    def _compared(self, rows: slice, only_shared: bool) -> tuple[np.ndarray, Compared]:
        """Cells of the rows x all rows matrix, by their flat positions, and their figures."""
        own, count = self.grid[rows], self.grid.shape[0]
        others = self.columns[own.indices]  # for each rating, everyone who rated the same
        met = np.diff(others.indptr)
        pairs = np.repeat(rows_of(own) * count, met) + others.indices
        x, y = np.repeat(own.data, met), others.data
        shared = np.bincount(pairs, minlength=own.shape[0] * count)
        cells = np.flatnonzero(shared) if only_shared else np.arange(len(shared))
        places = np.empty(len(shared), dtype=np.intp)
        places[cells] = np.arange(len(cells))
        pairs, shared = places[pairs], shared[cells]
        n = np.maximum(shared if self.rated else self.grid.shape[1], 1)

        def mean(term: Callable[[Any, Any], Any]) -> np.ndarray:
            total = np.bincount(pairs, term(x, y), len(cells))
            if not self.rated:  # and the items that only one of the two picked
                total = total + term(1, 0) * (self._counts[rows][cells // count] - shared)
                total = total + term(0, 1) * (self._counts[cells % count] - shared)
            return total / n

        if self.measure == "euclidean":
            measured = np.sqrt(mean(lambda x, y: (x - y) ** 2))
        elif self.measure == "manhattan":
            measured = mean(lambda x, y: abs(x - y))
        else:
            xy, xx, yy = mean(np.multiply), mean(lambda x, y: x * x), mean(lambda x, y: y * y)
            if self.measure == "pearson":
                mx, my = mean(lambda x, y: x), mean(lambda x, y: y)
                xy, xx, yy = xy - mx * my, xx - mx**2, yy - my**2
            varies = np.minimum(xx, yy) > 1e-10 * self.step**2
            measured = varies * xy / np.sqrt(np.where(varies, xx * yy, 1))
        agreement = 1 / (1 + measured / self.step) if self.measure in DISTANCES else measured
        whole = {"euclidean": np.sqrt(n), "manhattan": n}.get(self.measure)
        distance = np.maximum(1 - measured if whole is None else measured * whole, 0)
        trusted = agreement * shared / (shared + self.doubt)
        # Rounded, because similarities that are equal on paper may differ in their last bits.
        similarity = ((shared > 0) / (1 + distance) if self.plain else trusted).round(9)
        return cells, Compared(shared, distance, similarity)

    def distances(self, progress: Progress = unwatched) -> np.ndarray:
        """Every row against every row; NaN for two who have no rating in common."""
        result = np.empty((self.grid.shape[0],) * 2)
        for rows in self._blocks(slice(None), progress):
            shared, distance, _similarity = self.of(rows)
            result[rows] = np.where((shared > 0) | (not self.rated), distance.round(12), np.nan)
        np.fill_diagonal(result, 0)
        return result

    def alike(self, rows: slice = slice(None), progress: Progress = unwatched) -> sp.csr_matrix:
        """These rows against every other row, with only the similarities above 0."""
        count, stored = self.grid.shape[0], 0
        found = [sp.csr_matrix((0, count))]
        for block in self._blocks(rows, progress):
            cells, (_shared, _distance, similarity) = self._compared(block, True)
            own, others = np.divmod(cells, count)
            kept = (similarity > 0) & (own + block.start != others)
            shape = (block.stop - block.start, count)
            found.append(sp.csr_matrix((similarity[kept], (own[kept], others[kept])), shape))
            if (stored := stored + found[-1].nnz) > MOST_ALIKE:
                message = _(
                    "More than {limit} million pairs are alike, which is too many to keep. "
                    "Use a part of the data, or matrix factorization."
                )
                raise Refusal(message.format(limit=MOST_ALIKE // 1_000_000))
        return sp.vstack(found, "csr")

    def _blocks(self, rows: slice, progress: Progress) -> Iterator[slice]:
        grid, (first, last, _step) = self.grid[rows], rows.indices(self.grid.shape[0])
        met = np.diff(self.columns.indptr)[grid.indices]
        work = np.bincount(rows_of(grid), met, last - first) + len(self._counts) / 4
        for block in blocks_of_work(work, PAIRS_AT_ONCE, progress):
            yield slice(first + block.start, first + block.stop)
