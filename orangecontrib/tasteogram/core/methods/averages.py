"""The baseline for predicted ratings, which any other method's error should be below.

    rating = the mean of all ratings + the person's bias + the item's bias

Picks have no averages, so there it gives the most popular items.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from orangecontrib.tasteogram.core.evidence import ByRatings, Weighing
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.popular import PopularModel
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    counts,
    nothing_to_go_by,
    on_scale,
    parts_on_scale,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True)
class MeanAndBiases(RatingMethod):
    @property
    def label(self) -> str:
        return _("Averages")

    def _fit(self, data: Preferences, progress: Progress) -> Model:
        return AveragesModel(data, Averages.of(data)) if data.rated else PopularModel(data)

    def _weighing(self, model: Model, progress: Progress) -> Weighing | None:
        return ByRatings(model.data) if model.data.rated else None


class AveragesModel(Model):
    def __init__(self, data: Preferences, averages: Averages) -> None:
        super().__init__(data)
        self.averages, self.counts = averages, counts(data)

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        return self.pair_scores(people[:, None], np.arange(len(self.data.items)))

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        ratings = on_scale(self.averages.expected(people, items), self.data.scale)
        return np.where((self.counts[0][people] > 0) & (self.counts[1][items] > 0), ratings, np.nan)

    def reason(self, person: int, item: int) -> Reason:
        if obstacle := nothing_to_go_by(self.data, self.counts[0][person], self.counts[1][item]):
            return Reason(obstacle)
        averages = self.averages
        mean, own, its = averages.mean, float(averages.people[person]), float(averages.items[item])
        text = _("Mean {mean:.1f}, person {person:+z.1f}, item {item:+z.1f}")
        parts = (Part(_("mean"), mean), Part(_("item"), its), Part(_("person"), own))
        text = text.format(mean=mean, person=own, item=its)
        return Reason(text, parts_on_scale(parts, self.data.scale), len(parts))

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.averages, model.counts = self.averages.joined(data), counts(data)
        return model
