"""Ways of scoring in which each of a person's picks adds something to each item.

EASE is after Harald Steck, "Embarrassingly Shallow Autoencoders" (2019).

Each item's column of picks is predicted from all the other columns by ridge regression. With X the
picks and P = (XᵀX + penalty * I)⁻¹, the weight of item i for item j is -P[i, j] / P[j, j].

Where people are fewer than items, the smaller matrix K = (XXᵀ + penalty * I)⁻¹ gives exactly the
same weights: with H = XᵀKX, they are H[i, j] / (1 - H[j, j]).
"""

from abc import ABC, abstractmethod

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import filled_shape, row_of, rows_of, usual_counts
from orangecontrib.tasteogram.core.progress import Progress, blocks, part

MOST_IN_DOUBLE = 5_000
"""A larger matrix is kept in single precision: 20,000 squared then takes 1.6 GB."""
SWEEP_GAIN = 4
"""For each entry, sweeping a whole matrix is so many times quicker than fetching its rows."""
ROW_COST = 80_000
"""Fetching one person's rows has a cost of its own, as large as that of so many entries."""


class ItemWeights(ABC):
    """Items x items weights, in any form. A row of picks times the weights gives its scores."""

    @abstractmethod
    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        """For each row of picks, the score of every item, in a new array."""

    @abstractmethod
    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        """What each of the row's picks adds to each of the items: picks x items."""

    def column(self, rows: sp.csr_matrix, item: int) -> np.ndarray:
        """The `scores` of one item."""
        everything = sp.csr_matrix(np.ones((1, rows.shape[1]), rows.dtype))
        return rows @ self.terms(everything, np.array([item]))[:, 0]


class Steps(ItemWeights):
    """The product of one or two sparse matrices, which is items x items."""

    def __init__(self, steps: list[sp.csr_matrix]) -> None:
        self.steps = steps
        self.arrivals = steps[-1].T.tocsr()
        """The last step, turned: for each item, what leads to it."""

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        """Take each row of picks through the steps, by whichever of two ways is quicker."""
        first = rows.astype(self.arrivals.dtype, copy=False) @ self.steps[0]
        if len(self.steps) == 1:
            return first.toarray()
        # Two steps reach a good part of all the items, so their rows are dense.
        second_step_sizes = np.diff(self.steps[1].indptr)
        entries_per_row = second_step_sizes[first.indices].sum() / max(rows.shape[0], 1)
        is_sweeping_quicker = self.arrivals.nnz < SWEEP_GAIN * (entries_per_row + ROW_COST)
        if is_sweeping_quicker:
            return np.ascontiguousarray((self.arrivals @ first.T.toarray(order="C")).T)
        result = np.empty(rows.shape, first.dtype)
        for row in range(len(result)):
            reached, amounts = row_of(first, row)
            result[row] = self.steps[1][reached].T @ amounts
        return result

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        # From each of the picks, to the last step's columns for the asked items.
        ends = self.arrivals[items].T.tocsr()
        if len(self.steps) == 1:
            return row.data[:, None] * ends[row.indices].toarray()
        return row.data[:, None] * (self.steps[0][row.indices] @ ends).toarray()


class Corrected(ItemWeights):
    """Other weights, plus `left @ right.T`. Both of those are items x a few patterns."""

    def __init__(self, others: ItemWeights, left: np.ndarray, right: np.ndarray) -> None:
        self.others = others
        self.left = left
        self.right = right

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        result = self.others.scores(rows)
        result += (rows.astype(self.left.dtype, copy=False) @ self.left) @ self.right.T
        return result

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        own = row.data[:, None] * self.left[row.indices] @ self.right[items].T
        return self.others.terms(row, items) + own


class Table(ItemWeights):
    """A dense matrix of weights, among the items that are `picked`. The others have none."""

    def __init__(self, picked: np.ndarray, weights: np.ndarray) -> None:
        self.picked = picked
        self.weights = weights

    @staticmethod
    def sum_of(tables: "list[tuple[float, Table]]") -> "Table":
        """One table that is the sum of several, each multiplied by the number beside it."""
        picked = np.any([table.picked for _scale, table in tables], axis=0)
        _scale, first = tables[0]
        total = np.zeros((picked.sum(), picked.sum()), first.weights.dtype)
        for scale, table in tables:
            its_items = table.picked[picked]
            total[np.ix_(its_items, its_items)] += scale * table.weights
        return Table(picked, total)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        """Multiply the rows of picks by the weights. An item that nobody picked scores 0."""
        # Column by column, so that each row of weights is fetched from memory only once.
        own = rows.tocsc()[:, self.picked].astype(self.weights.dtype, copy=False) @ self.weights
        if self.picked.all():
            return own
        # Back in their places among all the items. The column that is added serves the others.
        places = np.where(self.picked, np.cumsum(self.picked) - 1, own.shape[1])
        return np.pad(own, ((0, 0), (0, 1))).take(places, axis=1)

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        """What each of one person's picks adds to each of `items`, as picks x items."""
        places = np.cumsum(self.picked) - 1
        own = self.picked[row.indices]
        asked = self.picked[items]
        result = np.zeros((row.nnz, len(items)))
        # Cut out the rows of the person's picks and the columns of the asked items.
        weights = self.weights[np.ix_(places[row.indices[own]], places[items[asked]])]
        result[np.ix_(own, asked)] = weights
        return row.data[:, None] * result


def chance(picks: sp.csr_matrix) -> float:
    """The strength of a pattern of pure chance, with so many picks to a person and to an item."""
    return sum(count**0.5 for count in usual_counts(picks)) ** 2


def ease(picks: sp.csr_matrix, penalty: float, progress: Progress) -> ItemWeights:
    """EASE's weights, by whichever of the two matrices is the smaller to invert."""
    people, items = filled_shape(picks)
    if people < items:
        return _ByPeople(picks, penalty, progress)
    return _ByItems(picks, penalty, progress)


class _ByItems(Table):
    """EASE through P, as a table of all the weights."""

    def __init__(self, picks: sp.csr_matrix, penalty: float, progress: Progress) -> None:
        picked = picks.getnnz(axis=0) > 0
        # P, which is items x items.
        weights = _inverse(picks.T.tocsr()[picked], penalty, progress)
        # Divide each column by minus its own diagonal entry.
        weights /= -np.diag(weights)
        # No item may speak for itself.
        np.fill_diagonal(weights, 0)
        super().__init__(picked, weights)


class _ByPeople(ItemWeights):
    """EASE through K. The weights are never all worked out, as there are too many items."""

    def __init__(self, picks: sp.csr_matrix, penalty: float, progress: Progress) -> None:
        picks = picks[picks.getnnz(axis=1) > 0]
        # K, which is people x people.
        self.inverse = _inverse(picks, penalty, part(progress, 0, 0.8))
        self.fans = picks.T.tocsr().astype(self.inverse.dtype)
        self.own = np.empty(picks.shape[1], self.inverse.dtype)
        """The diagonal of H."""
        for items in blocks(len(self.own), 512, part(progress, 0.8, 1)):
            fans = self.fans[items]
            # H[j, j] = xᵀKx, where x is item j's column of X. The rest of H is never formed.
            self.own[items] = fans.multiply(fans @ self.inverse).sum(axis=1).A1

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        """Multiply the rows of picks by the weights, without ever making that matrix."""
        # rows Xᵀ: how many picks each row shares with each person.
        shared = (rows.astype(self.fans.dtype) @ self.fans).toarray()
        # Times K and then X, which makes it rows H.
        sums = np.ascontiguousarray((self.fans @ (self.inverse @ shared.T)).T)
        # Take out what each item says for itself, and divide column j by 1 - H[j, j].
        sums[rows_of(rows), rows.indices] -= rows.data * self.own[rows.indices]
        return sums / (1 - self.own)

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        # The part of H with the person's picks as rows and the asked items as columns.
        weights = self.fans[row.indices] @ (self.fans[items] @ self.inverse).T
        # From H to weights: 0 for an item itself, and each column over 1 - H[j, j].
        weights = np.where(row.indices[:, None] == items, 0, weights / (1 - self.own[items]))
        return row.data[:, None] * weights


def _inverse(rows: sp.csr_matrix, penalty: float, progress: Progress) -> np.ndarray:
    """(rows rowsᵀ + penalty * I)⁻¹."""
    count = rows.shape[0]
    columns = rows.T.tocsr()
    matrix = np.empty((count, count), rows.dtype if count <= MOST_IN_DOUBLE else np.float32)
    for block in blocks(count, 256, part(progress, 0, 0.2)):
        # What each of these rows has in common with every row.
        matrix[block] = (rows[block] @ columns).toarray()
    # A heavier diagonal makes the matrix invertible, and the weights smaller.
    matrix[np.diag_indices(count)] += penalty
    _invert(matrix, part(progress, 0.2, 1))
    return matrix


def _invert(matrix: np.ndarray, progress: Progress, size: int = 512) -> None:
    """Invert a positive definite matrix by sweeping its lower half, a block of columns at a time.

    LAPACK would need a second copy of the matrix, and could not be stopped for minutes.
    """
    count = len(matrix)
    for done, pivot in enumerate(blocks(count, size)):
        # The pivot's whole columns. Their top is read from its mirror image in the lower half.
        panel = np.vstack([matrix[pivot, : pivot.start].T, matrix[pivot.start :, pivot]])
        # Invert the square on the diagonal, and divide the columns by it.
        inverse = np.linalg.inv(panel[pivot])
        swept = panel @ inverse
        for rows in blocks(count, size):
            progress(done * size / count)
            # Take out of every other entry what the pivot's columns account for.
            matrix[rows, : rows.stop] -= swept[rows] @ panel[: rows.stop].T
        # Write the divided columns back, with minus the inverse as their square.
        swept[pivot] = -inverse
        matrix[pivot, : pivot.start] = swept[: pivot.start].T
        matrix[pivot.start :, pivot] = swept[pivot.start :]
    for rows in blocks(count, size):
        # Sweeping leaves minus the inverse. Turn the sign, and mirror it into the upper half.
        matrix[rows, : rows.stop] *= -1
        matrix[: rows.start, rows] = matrix[rows, : rows.start].T
