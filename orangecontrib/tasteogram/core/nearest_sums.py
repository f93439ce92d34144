"""For cells of a rating grid, the sums over each one's k nearest neighbors.

A cell lies in one *line* of the grid, and its *own* is who it is to be like: among items, the line
is a person's ratings and the own is an item; among people it is the other way round. Its neighbors
are the k most similar to its own, of those who have a value in its line.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.core.preferences import row_of, rows_of
from orangecontrib.tasteogram.core.progress import blocks
from orangecontrib.tasteogram.core.row_batches import RowBatches

OWNS_AT_ONCE = 64


@dataclass(frozen=True)
class NearestSums:
    """Each result has the weighted sums of the neighbors' values, and then the weights' sums."""

    alike: sp.csr_matrix
    """Owns x owns: the similarities above 0, rounded to nine places."""
    lines: sp.csr_matrix
    k: float
    plain: bool
    """Whether all neighbors weigh 1."""

    def of_grid(self, owns: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """For these owns x these lines."""
        sums = np.zeros((2, len(owns), len(lines)))
        batches = RowBatches(self.lines[lines], OWNS_AT_ONCE)
        like_any = np.flatnonzero(np.diff(self.alike.indptr)[owns])
        for block in blocks(len(like_any), OWNS_AT_ONCE):
            nearness = self._nearness(owns[like_any[block]])
            for rows, others, values in batches:
                found = self._summed(nearness.take(others, axis=1), values[None])
                sums[:, like_any[block, None], rows] = found
        return sums

    def of_cells(self, owns: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """For each own with the line in the same place."""
        sums = np.zeros((2, len(owns)))
        order = np.argsort(owns, kind="stable")
        distinct, row_of_cell = np.unique(owns[order], return_inverse=True)
        for block in blocks(len(distinct), 2_000_000 // max(self.alike.shape[1], 1)):
            nearness = self._nearness(distinct[block])
            inside = slice(*np.searchsorted(row_of_cell, (block.start, block.stop)))
            cells, own_rows = order[inside], row_of_cell[inside] - block.start
            for rows, others, values in RowBatches(self.lines[lines[cells]], 1):
                sums[:, cells[rows]] = self._summed(nearness[own_rows[rows, None], others], values)
        return sums

    def neighbors(self, own: int, line: int) -> tuple[np.ndarray, np.ndarray]:
        """One cell's, the most similar first: their places among the line's values, and weights."""
        nearness = self._nearness(np.array([own]))[0, row_of(self.lines, line)[0]]
        places = np.argsort(-nearness)[: np.count_nonzero(nearness)]
        places = places[np.arange(len(places)) < self.k]
        return places, self._weights(nearness[places])

    def _nearness(self, owns: np.ndarray) -> np.ndarray:
        """Their rows of similarities, of which no two are equal; and a last column of zeros."""
        alike, count = self.alike[owns], self.alike.shape[1]
        # Far below the rounding, so it only settles ties.
        alike.data -= ties.steps_after(owns[rows_of(alike)], alike.indices, count) * (1e-10 / count)
        alike.resize(len(owns), count + 1)
        return alike.toarray()

    def _weights(self, nearness: np.ndarray) -> np.ndarray:
        return (nearness > 0).astype(float) if self.plain else nearness.round(9)

    def _summed(self, nearness: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Along the last axis."""
        if nearness.shape[-1] > self.k:
            places = np.argpartition(nearness, -int(self.k))[..., -int(self.k) :]
            nearness, values = (np.take_along_axis(x, places, -1) for x in (nearness, values))
        weights = self._weights(nearness)
        return np.array([np.einsum("...i,...i", weights, values), weights.sum(axis=-1)])
