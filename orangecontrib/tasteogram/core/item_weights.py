"""Ways of scoring in which each of a person's picks adds something to each item.

EASE is after Harald Steck, "Embarrassingly Shallow Autoencoders" (2019).

Each item's column of picks is predicted from all the other columns by ridge regression. With X the
picks and P = (XᵀX + penalty * I)⁻¹, the weight of item i for item j is -P[i, j] / P[j, j].

Where people are fewer than items, the smaller matrix K = (XXᵀ + penalty * I)⁻¹ gives exactly the
same weights: with H = XᵀKX, they are H[i, j] / (1 - H[j, j]).
"""

from abc import ABC, abstractmethod
from functools import cached_property, partial

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import (
    blocks_of_work,
    filled_shape,
    rows_of,
    usual_counts,
)
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, still, unwatched
from orangecontrib.tasteogram.core.threads import for_each

MOST_IN_DOUBLE = 5_000
"""A larger matrix is kept in single precision: 20,000 squared then takes 1.6 GB."""
SWEEP_GAIN = 6
"""For each entry, sweeping a whole matrix is so many times quicker than fetching its rows."""
ENTRIES_AT_ONCE = 1_000_000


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

    def write_table(self, table: np.ndarray, progress: Progress) -> None:
        """Work out all the weights. Each row is the scores of someone with that one pick."""
        single_picks = sp.identity(len(table), table.dtype, "csr")

        def write(block: slice) -> None:
            table[block] = self.scores(single_picks[block])

        for_each(write, blocks(len(table), 256, progress))


class Steps(ItemWeights):
    """The product of one or two sparse matrices, which is items x items."""

    def __init__(self, steps: list[sp.csr_matrix]) -> None:
        self.steps = steps

    @cached_property
    def arrivals(self) -> sp.csr_matrix:
        """The last step, turned: for each item, what leads to it."""
        return self.steps[-1].T.tocsr()

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        """Take each row of picks through the steps, by whichever of two ways is quicker."""
        first = rows.astype(self.steps[-1].dtype, copy=False) @ self.steps[0]
        if len(self.steps) == 1:
            return first.toarray()
        # Two steps reach a good part of all the items, so their rows are dense.
        entries_reached = first.astype(bool) @ np.diff(self.steps[1].indptr).astype(float)
        if self.steps[1].nnz * rows.shape[0] < SWEEP_GAIN * entries_reached.sum():
            return np.ascontiguousarray((self.arrivals @ first.T.toarray(order="C")).T)
        result = np.empty(rows.shape, first.dtype)
        for block in blocks_of_work(entries_reached + 1, ENTRIES_AT_ONCE, unwatched):
            result[block] = _fetched_and_added(first[block], self.steps[1])
        return result

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        # From each of the picks, to the last step's columns for the asked items.
        ends = self.arrivals[items].T.tocsr()
        if len(self.steps) == 1:
            return row.data[:, None] * ends[row.indices].toarray()
        return row.data[:, None] * (self.steps[0][row.indices] @ ends).toarray()


def _fetched_and_added(left: sp.csr_matrix, right: sp.csr_matrix) -> np.ndarray:
    """`(left @ right).toarray()`. scipy would first work out which cells stay empty, and few do."""
    # A row of `right` for each entry of `left`, multiplied by that entry.
    fetched = right[left.indices]
    fetched.data *= np.repeat(left.data, np.diff(fetched.indptr))
    # Those of one row of `left` lie one after another. As one row, their entries are added up.
    joined = (fetched.data, fetched.indices, fetched.indptr[left.indptr])
    return sp.csr_matrix(joined, (left.shape[0], right.shape[1])).toarray()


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

    @cached_property
    def _places(self) -> np.ndarray:
        """Each picked item's row and column in the matrix."""
        return np.cumsum(self.picked) - 1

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
        places = np.where(self.picked, self._places, own.shape[1])
        return np.pad(own, ((0, 0), (0, 1))).take(places, axis=1)

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        """What each of one person's picks adds to each of `items`, as picks x items."""
        places = self._places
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
    in_common = Steps([rows, columns])  # from a row to its columns, and on to all their rows
    in_common.write_table(matrix, part(progress, 0, 0.4))
    # A heavier diagonal makes the matrix invertible, and the weights smaller.
    matrix[np.diag_indices(count)] += penalty
    _invert(matrix, part(progress, 0.4, 1))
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
        step = still(part(progress, done * size / count, 1))
        for_each(partial(_take_out, matrix, swept, panel), blocks(count, size, step))
        # Write the divided columns back, with minus the inverse as their square.
        swept[pivot] = -inverse
        matrix[pivot, : pivot.start] = swept[: pivot.start].T
        matrix[pivot.start :, pivot] = swept[pivot.start :]
    for rows in blocks(count, size):
        # Sweeping leaves minus the inverse. Turn the sign, and mirror it into the upper half.
        matrix[rows, : rows.stop] *= -1
        matrix[: rows.start, rows] = matrix[rows, : rows.start].T


def _take_out(matrix: np.ndarray, swept: np.ndarray, panel: np.ndarray, rows: slice) -> None:
    """Take out of these rows' lower half what the pivot's columns account for."""
    matrix[rows, : rows.stop] -= swept[rows] @ panel[: rows.stop].T
