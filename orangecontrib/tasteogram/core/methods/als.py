"""Implicit-feedback ALS (weighted alternating least squares). `least_squares` has its mathematics.

    score(person, item) = the person's profile · the item's

It predicts no ratings: it learns what people choose, and takes ratings as `strengths`.

The setting `weight` is the alpha of Hu, Koren and Volinsky: confidence = 1 + alpha * |strength|. A
pick has strength 1 before `damping`, however often it was made, so play counts add no confidence.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import rows_of, totals
from orangecontrib.tasteogram.core.data.strengths import interests
from orangecontrib.tasteogram.core.item_weights import chance
from orangecontrib.tasteogram.core.memory import check_entries, check_profiles
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.methods.ease import POWER, REGULARIZATION
from orangecontrib.tasteogram.core.methods.least_squares import Alternation, FixedProfiles
from orangecontrib.tasteogram.core.methods.linear import SumMethod, SumModel
from orangecontrib.tasteogram.core.methods.profile_learning import (
    MOST_PASSES,
    suitable_factors,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.i18n import _, ngettext

USUAL_FACTORS = 48


@dataclass(frozen=True)
class Als(SumMethod):
    factors: int | None = setting(None, Range(1, 256, also=(None,)), lambda: _("Factors"))
    weight: float = setting(3.0, Range(0, 1_000, whole=False), lambda: _("Extra weight of a pick"))
    """Alpha: an empty cell weighs 1, and a pick 1 + alpha."""
    regularization: float = setting(2.0, REGULARIZATION, lambda: _("Regularization"))
    """Multiplies the penalty that is chosen from the data."""
    passes: int = setting(8, Range(1, MOST_PASSES), lambda: _("Passes"))
    damping: float = setting(0.0, POWER, lambda: _("Damping"))
    """While it learns, a pick is divided by (its item's fans * its person's picks) ** this."""
    seed: int = setting(0, Range(0), lambda: _("Random start"))

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        return ("factors",)

    @property
    def bare_label(self) -> str:
        return _("Alternating least squares")

    @property
    def label(self) -> str:
        if self.factors is None:
            return self.bare_label
        return ngettext(
            "Alternating least squares ({count} factor)",
            "Alternating least squares ({count} factors)",
            self.factors,
        ).format(count=self.factors)

    def _fit(self, data: Preferences, progress: Progress) -> SumModel:
        check_entries(data)
        check_profiles(data, self.factors or USUAL_FACTORS)
        weights = self.weights(data, in_precision(interests(data)), part(progress, 0, 0.9))
        return AlsModel(data, weights, part(progress, 0.9, 1))

    def weights(self, data: Preferences, picks: sp.csr_matrix, progress: Progress) -> FixedProfiles:
        """Learn the items' profiles. A person's profile is solved from those when it is needed."""
        factors = self.factors or suitable_factors(data.as_picks(), USUAL_FACTORS)
        penalty = max(self.regularization * chance(picks) ** 0.5, 0.1)
        # Items that nobody picked are left out, and get profiles of zeros at the end.
        is_picked = picks.getnnz(axis=0) > 0
        places = sp.identity(picks.shape[1], format="csr")[:, is_picked]
        picks = self._damped(picks if is_picked.all() else picks[:, is_picked])

        start = np.random.default_rng(self.seed).normal(0, 0.01, (picks.shape[1], factors))
        turns = Alternation(picks, start, self.weight, penalty)
        for done in range(self.passes):
            turns.step(part(progress, done / self.passes, (done + 1) / self.passes))
        return turns.fixed(turns.items).widened(places)

    def _damped(self, picks: sp.csr_matrix) -> sp.csr_matrix:
        """Busy people's picks of popular items count less, while the mean weight stays 1."""
        if not picks.nnz or not self.damping:
            return picks
        sizes = totals(picks, axis=1)[rows_of(picks)] * totals(picks, axis=0)[picks.indices]
        weights = sizes**-self.damping
        damped = picks.copy()
        damped.data *= weights / weights.mean()
        return damped


class AlsModel(SumModel):
    """It keeps everyone's profile, so that making their lists is one product of matrices."""

    weights: FixedProfiles

    def __init__(self, data: Preferences, weights: FixedProfiles, progress: Progress) -> None:
        super().__init__(data, weights)
        self.people = weights.fold_in(self.rows(np.arange(len(data.people))), progress)

    def sums(self, people: np.ndarray) -> np.ndarray:
        return self.people[people] @ self.weights.items.T

    def column(self, people: np.ndarray, item: int) -> np.ndarray:
        return self.people[people] @ self.weights.items[item]

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        newcomer = model.rows(np.array([len(self.people)]))
        model.people = np.vstack([self.people, self.weights.fold_in(newcomer)])
        return model
