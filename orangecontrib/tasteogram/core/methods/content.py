"""Recommending by what items are (see `attributes`), without looking at other people.

With picks, a person's taste is the mean of their picks' points, and

    score(person, item) = the similarity of the item to that point

With ratings, each person gets a ridge regression of their own, which minimises

    sum over their ratings of (rating - base - worth · point)² + PENALTY * |worth|²

so `worth` says how many stars each attribute adds for them.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import get_args

import numpy as np

from orangecontrib.tasteogram.core.attributes import Distance, Features, Weights, check_size
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model, Part, Reason
from orangecontrib.tasteogram.core.methods.rating_scale import on_scale
from orangecontrib.tasteogram.core.preferences import Preferences, row_of
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.settings import OneOf, setting
from orangecontrib.tasteogram.i18n import _, listing

PENALTY = 1.5
"""As if there were three more ratings that say an attribute is worth nothing."""


@dataclass(frozen=True)
class Content(Method):
    weights: Weights = ()
    distance: Distance = setting("euclidean", OneOf(get_args(Distance)))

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
            return ContentRatingsModel(data, features, progress)
        return ContentPicksModel(data, features, self.distance)


class ContentPicksModel(Model):
    def __init__(self, data: Preferences, features: Features, distance: Distance) -> None:
        super().__init__(data)
        self.features, self.distance = features, distance
        self.counts = data.picks @ features.described.astype(float)
        sums = data.picks @ (features.points * features.described[:, None])
        self.tastes = sums / np.maximum(self.counts, 1)[:, None]

    def scores(self, people: np.ndarray) -> np.ndarray:
        similarity = self.features.similarity(self.tastes[people], self.distance)
        return np.where(self.counts[people, None] > 0, similarity, np.nan)

    def score_text(self, score: float) -> str:
        return _("similarity {score:.2f}").format(score=score)

    def explain(self, person: int, item: int) -> Reason:
        if not self.data.pick_counts[person]:
            return Reason(_("No picks yet, so there is nothing to go by."))
        if not self.features.described[item] or not self.counts[person]:
            return Reason(_("There are no attributes to compare it by."))
        parts = tuple(Part(*each) for each in self.features.in_common(self.tastes[person], item))
        if not parts:
            return Reason(_("It shares no attribute with the picks."))
        names = listing([name for name, _share in parts[:3]])
        return Reason(_("Like the picks in: {attributes}").format(attributes=names), parts)


def regression(features: Features, person: int) -> tuple[float, np.ndarray, np.ndarray]:
    """A person's mean rating, the mean point of what they rated, and each feature's worth."""
    items, ratings = row_of(features.data.values, person)
    if not len(items):
        return np.nan, np.zeros(len(features.features)), np.zeros(len(features.features))
    middle = features.points[items].mean(axis=0)
    x, y = features.points[items] - middle, ratings - ratings.mean()
    if len(x) < x.shape[1]:  # the same result from the smaller system of equations
        worth = x.T @ np.linalg.solve(x @ x.T + PENALTY * np.eye(len(x)), y)
    else:
        worth = np.linalg.solve(x.T @ x + PENALTY * np.eye(x.shape[1]), x.T @ y)
    return float(ratings.mean()), middle, worth


class ContentRatingsModel(Model):
    def __init__(self, data: Preferences, features: Features, progress: Progress) -> None:
        super().__init__(data)
        self.features, self.bases = features, np.empty(len(data.people))
        self.middles, self.worth = np.empty((2, len(data.people), len(features.features)))
        for row in blocks(len(data.people), 1, progress):
            mean, self.middles[row], self.worth[row] = regression(features, row.start)
            self.bases[row] = mean - self.worth[row.start] @ self.middles[row.start]

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        ratings = self.bases[people, None] + self.worth[people] @ self.features.points.T
        return np.where(self.features.described, on_scale(ratings, self.data.scale), np.nan)

    def explain(self, person: int, item: int) -> Reason:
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
