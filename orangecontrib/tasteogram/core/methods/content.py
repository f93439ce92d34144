"""Recommending by what items are (see `attributes`), without looking at other people.

With picks, a person's taste is the mean of their picks' points, and

    score(person, item) = the similarity of the item to that point

With ratings, each person gets a ridge regression of their own, which minimises

    sum over their ratings of (rating - base - worth · point)² + PENALTY * |worth|²

so `worth` says how many stars each attribute adds for them. Lists weigh the `evidence` too.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np

from orangecontrib.tasteogram.core.attributes import Distance, Features, Weights, check_size
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.profiles import products
from orangecontrib.tasteogram.core.methods.rating_scale import on_scale
from orangecontrib.tasteogram.core.methods.results import Part, Reason
from orangecontrib.tasteogram.core.preferences import Preferences, row_of
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.settings import OneOf, setting
from orangecontrib.tasteogram.i18n import _, listing

PENALTY = 1.5
"""As if there were three more ratings that say an attribute is worth nothing."""


@dataclass(frozen=True)
class Content(RatingMethod):
    weights: Weights = ()
    distance: Distance = setting(
        "euclidean",
        OneOf.named(euclidean=lambda: _("Euclidean"), cosine=lambda: _("Cosine")),
        lambda: _("Distance"),
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", tuple(sorted(dict(self.weights).items())))
        super().__post_init__()
        if not all(0 <= weight < np.inf for _name, weight in self.weights):
            raise Refusal(_("An attribute's weight must be a number from 0 up."))

    @property
    def label(self) -> str:
        return _("Content")

    def _fit(self, data: Preferences, progress: Progress) -> Model:
        features = Features(data, self.weights)
        if features.obstacle:
            raise Refusal(features.obstacle)
        check_size(len(data.people), len(features.features))
        if data.rated:
            return ContentRatingsModel(data, features, self.distance, progress)
        return ContentPicksModel(data, features, self.distance)


class ContentModel(Model):
    def __init__(self, data: Preferences, features: Features, distance: Distance) -> None:
        super().__init__(data)
        self.features, self.distance = features, distance

    def likeness(self, item: int) -> np.ndarray:
        return self.features.between(slice(item, item + 1), self.distance)[0]


class ContentPicksModel(ContentModel):
    wants_weighing = False  # it is there to find what nobody has picked yet

    def __init__(self, data: Preferences, features: Features, distance: Distance) -> None:
        super().__init__(data, features, distance)
        self.counts = data.picks @ features.described.astype(float)
        sums = data.picks @ (features.points * features.described[:, None])
        self.tastes = sums / np.maximum(self.counts, 1)[:, None]

    def scores(self, people: np.ndarray) -> np.ndarray:
        similarity = self.features.similarity(self.tastes[people], self.distance)
        return np.where(self.counts[people, None] > 0, similarity, np.nan)

    def joined(self, data: Preferences) -> Self:
        return type(self)(data, self.features, self.distance)

    def score_text(self, score: float) -> str:
        return _("similarity {score:.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        if not self.data.pick_counts[person]:
            return Reason(_("No picks yet, so there is nothing to go by."))
        if not self.features.described[item] or not self.counts[person]:
            return Reason(_("There are no attributes to compare it by."))
        parts = tuple(Part(*each) for each in self.features.in_common(self.tastes[person], item))
        if not parts:
            return Reason(_("It shares no attribute with the picks."))
        names = listing([name for name, _share in parts[:3]])
        return Reason(_("Like the picks in: {attributes}").format(attributes=names), parts)


def regression(
    features: Features, items: np.ndarray, ratings: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """A person's mean rating, the mean point of what they rated, and each feature's worth."""
    if not len(items):
        return np.nan, np.zeros(len(features.features)), np.zeros(len(features.features))
    middle = features.points[items].mean(axis=0)
    x, y = features.points[items] - middle, ratings - ratings.mean()
    if len(x) < x.shape[1]:  # the same result from the smaller system of equations
        worth = x.T @ np.linalg.solve(x @ x.T + PENALTY * np.eye(len(x)), y)
    else:
        worth = np.linalg.solve(x.T @ x + PENALTY * np.eye(x.shape[1]), x.T @ y)
    return float(ratings.mean()), middle, worth


class ContentRatingsModel(ContentModel):
    def __init__(
        self, data: Preferences, features: Features, distance: Distance, progress: Progress
    ) -> None:
        super().__init__(data, features, distance)
        self.bases = np.empty(len(data.people))
        self.middles, self.worth = np.empty((2, len(data.people), len(features.features)))
        for row in blocks(len(data.people), 1, progress):
            self._learn(row.start)

    def _learn(self, person: int) -> None:
        mean, middle, worth = regression(self.features, *row_of(self.data.values, person))
        self.bases[person] = mean - worth @ middle
        self.middles[person], self.worth[person] = middle, worth

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.bases = np.append(self.bases, 0)
        model.middles, model.worth = np.pad([self.middles, self.worth], ((0, 0), (0, 1), (0, 0)))
        model._learn(len(self.bases))
        return model

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        ratings = self.bases[people, None] + self.worth[people] @ self.features.points.T
        return np.where(self.features.described, on_scale(ratings, self.data.scale), np.nan)

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        ratings = self.bases[people] + products(self.worth, people, self.features.points, items)
        return np.where(self.features.described[items], on_scale(ratings, self.data.scale), np.nan)

    def reason(self, person: int, item: int) -> Reason:
        if np.isnan(self.bases[person]):
            return Reason(_("No ratings yet, so there is nothing to go by."))
        if not self.features.described[item]:
            return Reason(_("There are no attributes to compare it by."))
        terms = self.worth[person] * (self.features.points[item] - self.middles[person])
        sums = defaultdict[str, float](float)
        for feature, term in zip(self.features.features, terms.tolist()):
            sums[feature.attribute] += term
        parts = sorted(map(Part._make, sums.items()), key=lambda part: -abs(part.value))
        text = _("Own average {average:.1f}; {attributes}").format(
            average=row_of(self.data.values, person)[1].mean(),
            attributes=listing([f"{name} {value:+z.1f}" for name, value in parts[:2]]),
        )
        return Reason(text, tuple(parts))
