"""What `auto` chooses among, beside popularity. In each, every pick adds to an item's score.

They learn which items go together from `interests`: whoever rated two films, however low, chose to
see both. A person's list is then made of their `strengths`, in which a low rating speaks against.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.item_weights import Folded, ItemWeights, Steps, chance, ease
from orangecontrib.tasteogram.core.methods.profiles import products
from orangecontrib.tasteogram.core.preferences import Preferences, only_entries, rows_of
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.strengths import lowness, strengths
from orangecontrib.tasteogram.i18n import _, ngettext

MOST_INVERTED = 3_000
"""If both people and items are more, EASE learns only about so many of the most picked items."""
MOST_STEPS = 40_000_000
"""A table of the walks from item to item is kept if it can hold no more than this."""
PASSES = 10


def interests(data: Preferences, middling: float) -> sp.csr_matrix:
    """As the `strengths`, but a low rating has from half to all of a middling one's."""
    result = strengths(data, middling=middling)
    is_low = result.data < 0
    result.data[is_low] = middling * (1 - lowness(data, data.values.data[is_low]) / 2)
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
        return Steps([steps[0] @ steps[1]] if is_quicker else steps)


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
        # Items that nobody picked are left out, and get profiles of zeros.
        places = sp.identity(picks.shape[1], format="csr")[:, picks.getnnz(axis=0) > 0]
        random, picks = np.random.default_rng(0), (picks @ places).astype(np.float32)
        grids = picks, picks.T.tocsr()
        sides = [random.normal(0, 0.01, (n, self.factors)).astype(np.float32) for n in picks.shape]
        for done in range(2 * PASSES):
            progress(done / (2 * PASSES))
            # The people and the items take turns, while the other side stands still.
            self._improve(sides[done % 2], sides[1 - done % 2], grids[done % 2], penalty)
        return Folded(sides[1].astype(float), self.weight, penalty).widened(places)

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


def _sums(matrix: sp.csr_matrix, axis: int) -> np.ndarray:
    return np.asarray(matrix.sum(axis=axis)).ravel()


_Walk, _Folded = Steps, Folded
"""The names in models that were saved before `core/saving.py` came."""
