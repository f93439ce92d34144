"""The baseline for predicted ratings, which any other method's error should be below.

    rating = the mean of all ratings + the person's bias + the item's bias

Picks have no averages, so there it gives the most popular items.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.popular import PopularModel
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    are_known,
    on_scale,
    parts_on_scale,
    why_unknown,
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

    def _add_reranker(self, model: Model, progress: Progress) -> None:
        if model.data.rated:  # on picks, the lists are the most popular items already
            super()._add_reranker(model, progress)


class AveragesModel(Model):
    def __init__(self, data: Preferences, averages: Averages) -> None:
        super().__init__(data)
        self.averages = averages

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        return self.pair_scores(people[:, None], np.arange(len(self.data.items)))

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        ratings = on_scale(self.averages.expected(people, items), self.data.scale)
        return np.where(are_known(self.data, people, items), ratings, np.nan)

    def reason(self, person: int, item: int) -> Reason:
        if obstacle := why_unknown(self.data, person, item):
            return Reason(obstacle)
        mean = self.averages.mean
        person_bias = float(self.averages.people[person])
        item_bias = float(self.averages.items[item])
        text = _("Mean {mean:.1f}, person {person:+z.1f}, item {item:+z.1f}")
        text = text.format(mean=mean, person=person_bias, item=item_bias)
        parts = (Part(_("mean"), mean), Part(_("item"), item_bias), Part(_("person"), person_bias))
        return Reason(text, parts_on_scale(parts, self.data.scale), leading=len(parts))

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.averages = self.averages.joined(data)
        return model
