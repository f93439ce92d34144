"""Ways of scoring in which each of a person's picks adds something to each item.

EASE is after Harald Steck, "Embarrassingly Shallow Autoencoders" (2019).

Each item's column of picks is predicted from all the other columns by ridge regression. With X the
picks and P = (XᵀX + penalty * I)⁻¹, the weight of item i for item j is -P[i, j] / P[j, j].

Where people are fewer than items, the smaller matrix K = (XXᵀ + penalty * I)⁻¹ gives exactly the
same weights: with H = XᵀKX, they are H[i, j] / (1 - H[j, j]).
"""

import copy
from abc import ABC, abstractmethod
from functools import reduce
from operator import matmul

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import row_of, usual_counts
from orangecontrib.tasteogram.core.progress import Progress, blocks, part

MOST_IN_DOUBLE = 5_000
"""A larger matrix is kept in single precision: 20,000 squared then takes 1.6 GB."""


class ItemWeights(ABC):
    """A way of scoring in which each of a person's picks adds something."""

    @abstractmethod
    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        """For each row of picks, the score of every item."""

    @abstractmethod
    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        """What each of the row's picks adds to each of the items: picks x items."""


class Steps(ItemWeights):
    """The product of one or two sparse matrices, which is items x items."""

    def __init__(self, steps: list[sp.csr_matrix]) -> None:
        self.steps, self.arrivals = steps, steps[-1].T.tocsr()

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        return reduce(matmul, self.steps, rows).toarray()

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        # The last step's columns for the asked items, reached from each of the picks.
        ends = self.arrivals[items].toarray().T
        first = self.steps[0][row.indices] @ ends if len(self.steps) > 1 else ends[row.indices]
        return row.data[:, None] * first


class Folded(ItemWeights):
    """Keeps the items' profiles alone. A person's is solved from their picks when it is needed."""

    def __init__(self, items: np.ndarray, weight: float, penalty: float) -> None:
        self.items, self.weight = items, weight
        self.common = items.T @ items + penalty * np.eye(items.shape[1])

    def widened(self, places: sp.csr_matrix) -> "Folded":
        """For more items, whose profiles are 0. `places` is all items x these."""
        wider = copy.copy(self)
        wider.items = places @ self.items
        return wider

    def _equations(self, picks: np.ndarray, strength: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The matrix, and each pick's part of the right-hand side."""
        picked = self.items[picks]
        # A pick weighs more than an empty cell, and so does a dislike, whose strength is negative.
        matrix = self.common + self.weight * picked.T @ (np.abs(strength)[:, None] * picked)
        return matrix, (1 + self.weight) * strength[:, None] * picked

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        people = np.empty((rows.shape[0], self.items.shape[1]))
        for row in range(len(people)):
            matrix, pulls = self._equations(*row_of(rows, row))
            # The profile that fits this row's picks best.
            people[row] = np.linalg.solve(matrix, pulls.sum(axis=0))
        # Rows x factors, times factors x items.
        return people @ self.items.T

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        matrix, pulls = self._equations(row.indices, row.data)
        # score = (sum of pulls) A⁻¹ q, so each pick's pull gives its own term.
        return pulls @ np.linalg.solve(matrix, self.items[items].T)


def chance(picks: sp.csr_matrix) -> float:
    """The strength of a pattern of pure chance, with so many picks to a person and to an item."""
    return sum(count**0.5 for count in usual_counts(picks)) ** 2


def ease(picks: sp.csr_matrix, penalty: float, progress: Progress) -> ItemWeights:
    people, items = (np.count_nonzero(picks.getnnz(axis=axis)) for axis in (1, 0))
    return (_ByPeople if people < items else _ByItems)(picks, penalty, progress)


class _ByItems(ItemWeights):
    """Items that nobody picked are left out of the matrix."""

    def __init__(self, picks: sp.csr_matrix, penalty: float, progress: Progress) -> None:
        self.picked = picks.getnnz(axis=0) > 0
        # P, which is items x items.
        self.weights = _inverse(picks.T.tocsr()[self.picked], penalty, progress)
        # Divide each column by minus its own diagonal entry.
        self.weights /= -np.diag(self.weights)
        # No item may speak for itself.
        np.fill_diagonal(self.weights, 0)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        result = np.zeros(rows.shape)
        result[:, self.picked] = rows[:, self.picked].astype(self.weights.dtype) @ self.weights
        return result

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        result, places = np.zeros((row.nnz, len(items))), np.cumsum(self.picked) - 1
        own, asked = self.picked[row.indices], self.picked[items]
        # Cut out the rows of the person's picks and the columns of the asked items.
        weights = self.weights[np.ix_(places[row.indices[own]], places[items[asked]])]
        result[np.ix_(own, asked)] = weights
        return row.data[:, None] * result


class _ByPeople(ItemWeights):
    def __init__(self, picks: sp.csr_matrix, penalty: float, progress: Progress) -> None:
        picks = picks[picks.getnnz(axis=1) > 0]
        # K, which is people x people.
        self.inverse = _inverse(picks, penalty, part(progress, 0, 0.8))
        self.fans = picks.T.tocsr().astype(self.inverse.dtype)
        self.own = np.empty(picks.shape[1])
        """The diagonal of H."""
        for items in blocks(len(self.own), 512, part(progress, 0.8, 1)):
            fans = self.fans[items]
            # H[j, j] = xᵀKx, where x is item j's column of X. The rest of H is never formed.
            self.own[items] = fans.multiply(fans @ self.inverse).sum(axis=1).A1

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        # rows Xᵀ: how many picks each row shares with each person.
        shared = (rows.astype(self.fans.dtype) @ self.fans).toarray()
        # Times K and then X, which makes it rows H.
        sums = (self.fans @ (self.inverse @ shared.T)).T
        # Take out what each item says for itself, and divide column j by 1 - H[j, j].
        return (sums - rows.toarray() * self.own) / (1 - self.own)

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        # The part of H with the person's picks as rows and the asked items as columns.
        weights = self.fans[row.indices] @ (self.fans[items] @ self.inverse).T
        # From H to weights: 0 for an item itself, and each column over 1 - H[j, j].
        weights = np.where(row.indices[:, None] == items, 0, weights / (1 - self.own[items]))
        return row.data[:, None] * weights


def _inverse(rows: sp.csr_matrix, penalty: float, progress: Progress) -> np.ndarray:
    """(rows rowsᵀ + penalty * I)⁻¹."""
    count, columns = rows.shape[0], rows.T.tocsr()
    matrix = np.empty((count, count), np.float64 if count <= MOST_IN_DOUBLE else np.float32)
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
