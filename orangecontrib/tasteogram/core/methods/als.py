"""Implicit-feedback ALS (weighted alternating least squares). `least_squares` has its mathematics.

    score(person, item) = the person's profile · the item's

It predicts no ratings: it learns what people choose, and takes ratings as `strengths`.

The setting `weight` is the alpha of Hu, Koren and Volinsky: confidence = 1 + alpha * |strength|. A
pick has strength 1 before `damping`, however often it was made, so play counts add no confidence.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import RowBatches, rows_of, totals
from orangecontrib.tasteogram.core.item_weights import ItemWeights, chance
from orangecontrib.tasteogram.core.methods.ease import POWER, REGULARIZATION
from orangecontrib.tasteogram.core.methods.least_squares import FixedProfiles
from orangecontrib.tasteogram.core.methods.linear import SumMethod, SumModel
from orangecontrib.tasteogram.core.methods.profile_learning import (
    MOST_PASSES,
    check_size,
    suitable_factors,
)
from orangecontrib.tasteogram.core.methods.rating_scale import check_entries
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
        check_size(data, self.factors or USUAL_FACTORS)
        return super()._fit(data, progress)

    def weights(self, data: Preferences, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        """Learn the items' profiles. A person's profile is solved from those when it is needed."""
        factors = self.factors or suitable_factors(data.as_picks(), USUAL_FACTORS)
        penalty = max(self.regularization * chance(picks) ** 0.5, 0.1)
        # Items that nobody picked are left out, and get profiles of zeros at the end.
        places = sp.identity(picks.shape[1], format="csr")[:, picks.getnnz(axis=0) > 0]
        picks = self._damped(picks @ places.astype(picks.dtype))
        people_rows = RowBatches(picks, factors)
        item_rows = RowBatches(picks.T.tocsr(), factors)

        start = np.random.default_rng(self.seed).normal(0, 0.01, (picks.shape[1], factors))
        items = FixedProfiles(start.astype(picks.dtype), self.weight, penalty)
        for done in range(self.passes):
            # The people and the items take turns, while the other side stands still.
            this_pass = part(progress, done / self.passes, (done + 1) / self.passes)
            solved = items.profiles(people_rows, part(this_pass, 0, 0.5))
            people = FixedProfiles(solved, self.weight, penalty)
            solved = people.profiles(item_rows, part(this_pass, 0.5, 1))
            items = FixedProfiles(solved, self.weight, penalty)
        return items.widened(places)

    def _damped(self, picks: sp.csr_matrix) -> sp.csr_matrix:
        """Busy people's picks of popular items count less, while the mean weight stays 1."""
        if not picks.nnz:
            return picks
        sizes = totals(picks, axis=1)[rows_of(picks)] * totals(picks, axis=0)[picks.indices]
        weights = sizes**-self.damping
        damped = picks.copy()
        damped.data *= weights / weights.mean()
        return damped
