"""Lists that are drawn by lot: what a method finds with no skill at all."""

from dataclasses import dataclass

import numpy as np

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True)
class Chance(Method):
    seed: int = 0

    @property
    def label(self) -> str:
        return _("Random")

    def _fit(self, data: Preferences, progress: Progress) -> Model:
        return ChanceModel(data, self.seed)


class ChanceModel(Model):
    def __init__(self, data: Preferences, seed: int) -> None:
        super().__init__(data)
        self.seed = seed

    def scores(self, people: np.ndarray) -> np.ndarray:
        lots = (np.random.default_rng([self.seed, person]) for person in people.tolist())
        return np.array([lot.random(len(self.data.items)) for lot in lots])

    def reason(self, person: int, item: int) -> Reason:
        return Reason(_("It was drawn by lot."))
