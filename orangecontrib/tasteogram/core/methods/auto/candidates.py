"""What `auto` chooses among, beside popularity. In each, every pick adds to an item's score.

They learn from *strengths*: 1 for a pick, and for a lower rating a share of that, because someone
who bothered to rate a film chose to see it.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import reduce
from operator import matmul

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.item_weights import ItemWeights, chance, ease
from orangecontrib.tasteogram.core.methods.profiles import products
from orangecontrib.tasteogram.core.preferences import Preferences, only_entries, row_of, rows_of
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _, ngettext

MOST_INVERTED = 3_000
"""If both people and items are more, EASE learns only about so many of the most picked items."""
MOST_STEPS = 40_000_000
"""A table of the walks from item to item is kept if it can hold no more than this."""
PASSES = 10


def strengths(data: Preferences, low: float) -> sp.csr_matrix:
    """`low` is the strength of a rating at the threshold; the lowest has half of it."""
    result = data.values.copy()
    if data.rated:
        ratings, threshold, (least, most) = result.data, data.threshold, data.scale
        below = low * np.interp(ratings, (least, max(threshold, least)), (0.5, 1))
        above = np.interp(ratings, (threshold, (threshold + most) / 2), (low, 1))
        result.data = np.where(ratings > threshold, above, below)
        result.eliminate_zeros()
    return result


class Candidate(ABC):
    @property
    @abstractmethod
    def label(self) -> str: ...

    @abstractmethod
    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights: ...


@dataclass(frozen=True)
class LearnedWeights(Candidate):
    """EASE, with those who pick very much weighing a little less."""

    regularization: float

    @property
    def label(self) -> str:
        label = _("learned item weights (EASE, regularization {regularization:g})")
        return label.format(regularization=self.regularization)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        if min(picks.shape) > MOST_INVERTED:
            # Empty the columns of all but the most picked items.
            places = np.argsort(np.argsort(-_sums(picks, 0), kind="stable"))
            picks = only_entries(picks, places[picks.indices] < MOST_INVERTED)
        sizes = np.maximum(_sums(picks, 1), 1)
        # Scale each person's row down by the fourth root of its sum.
        picks = (sp.diags((sizes / sizes.mean()) ** -0.25) @ picks).tocsr()
        return ease(picks, max(self.regularization * chance(picks), 0.1), progress)


@dataclass(frozen=True)
class RandomWalk(Candidate):
    """RP3beta (Paudel and others, 2016): from a pick to one of its fans, to one of their picks.

    The chance of arriving at an item is divided by its popularity to the power `beta`.
    """

    beta: float

    @property
    def label(self) -> str:
        return _("a walk along shared picks (RP3beta, beta {beta:g})").format(beta=self.beta)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        progress(0)
        people, items = (np.maximum(_sums(picks, axis), 1e-9) for axis in (1, 0))
        steps = [
            # Items x people: the chance of stepping from an item to each of its fans.
            (sp.diags(1 / items) @ picks.T).tocsr(),
            # People x items: on to each of the fan's picks, with popular columns scaled down.
            (sp.diags(1 / people) @ picks @ sp.diags(items**-self.beta)).tocsr(),
        ]
        # Their product is items x items. It is worked out once if it is small enough to keep.
        most = min(len(items) ** 2, np.square(picks.getnnz(axis=1), dtype=float).sum())
        is_quicker = len(people) > len(items) and most <= MOST_STEPS
        return _Walk([steps[0] @ steps[1]] if is_quicker else steps)


class _Walk(ItemWeights):
    def __init__(self, steps: list[sp.csr_matrix]) -> None:
        self.steps, self.arrivals = steps, steps[-1].T.tocsr()

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        return reduce(matmul, self.steps, rows).toarray()

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        # The last step's columns for the asked items, reached from each of the picks.
        ends = self.arrivals[items].toarray().T
        first = self.steps[0][row.indices] @ ends if len(self.steps) > 1 else ends[row.indices]
        return row.data[:, None] * first


@dataclass(frozen=True)
class Profiles(Candidate):
    """Weighted alternating least squares (Hu, Koren and Volinsky, 2008).

    An empty cell weighs 1, and a pick `weight` more. Each side is moved by a few steps of conjugate
    gradients, which for many factors is several times quicker than solving for it.
    """

    factors: int
    weight: float
    regularization: float

    @property
    def label(self) -> str:
        return ngettext(
            "factorization (ALS, {count} factor)",
            "factorization (ALS, {count} factors)",
            self.factors,
        ).format(count=self.factors)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        penalty = max(self.regularization * chance(picks) ** 0.5, 0.1)
        random, picks = np.random.default_rng(0), picks.astype(np.float32)
        grids = picks, picks.T.tocsr()
        sides = [random.normal(0, 0.01, (n, self.factors)).astype(np.float32) for n in picks.shape]
        for done in range(2 * PASSES):
            progress(done / (2 * PASSES))
            # The people and the items take turns, while the other side stands still.
            self._improve(sides[done % 2], sides[1 - done % 2], grids[done % 2], penalty)
        return _Folded(sides[1].astype(float), self.weight, penalty)

    def _improve(
        self, own: np.ndarray, others: np.ndarray, grid: sp.csr_matrix, penalty: float
    ) -> None:
        # Each row solves A p = b. QᵀQ + penalty * I is the part of A that all rows share.
        common = others.T @ others + penalty * np.eye(self.factors, dtype=np.float32)
        rows, extra = rows_of(grid), grid.copy()

        def times_matrix(vectors: np.ndarray) -> np.ndarray:
            # A v for every row, without forming A: each pick adds weight * (v · q) * q.
            extra.data[:] = self.weight * grid.data * products(vectors, rows, others, grid.indices)
            return vectors @ common + extra @ others

        def dots(one: np.ndarray, other: np.ndarray) -> np.ndarray:
            return np.einsum("ij,ij->i", one, other)[:, None]

        # b - A p: what the present profiles leave unsolved.
        direction = left = (1 + self.weight) * (grid @ others) - times_matrix(own)
        for _step in range(3):
            moved, size = times_matrix(direction), dots(left, left)
            # Go along the direction as far as lowers the error.
            step = size / np.maximum(dots(direction, moved), 1e-20)
            own += step * direction
            left = left - step * moved
            # The next direction is what is left, bent so as not to undo the steps so far.
            direction = left + dots(left, left) / np.maximum(size, 1e-20) * direction


class _Folded(ItemWeights):
    """Keeps the items' profiles alone. A person's is solved from their picks when it is needed."""

    def __init__(self, items: np.ndarray, weight: float, penalty: float) -> None:
        self.items, self.weight = items, weight
        self.common = items.T @ items + penalty * np.eye(items.shape[1])

    def _equations(self, picks: np.ndarray, strength: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The matrix, and each pick's part of the right-hand side."""
        picked = self.items[picks]
        pulls = strength[:, None] * picked
        return self.common + self.weight * picked.T @ pulls, (1 + self.weight) * pulls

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


def _sums(matrix: sp.csr_matrix, axis: int) -> np.ndarray:
    return np.asarray(matrix.sum(axis=axis)).ravel()
