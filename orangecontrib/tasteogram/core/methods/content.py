"""Recommending by what items are (see `attributes`), without looking at other people.

With picks, a person's taste is the mean of their picks' points, and

    score(person, item) = the similarity of the item to that point

With ratings, each person gets a ridge regression of their own, which minimises

    sum over their ratings of (rating - base - worth · point)² + PENALTY * |worth|²

so `worth` holds the coefficients: how many stars each attribute adds for them. Lists go by
`AttributeFit`.

Someone with fewer than `ENOUGH` ratings borrows from the lesson's three neighbors: each item that
only those have rated joins the sum, with their mean rating. Together such *stand-ins* weigh as
much as the ratings that are lacking, but none more than half of the person's own. They teach only
the coefficients: how generous someone is goes by their own ratings.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from orangecontrib.tasteogram.core.attributes import Distance, Features, Weights, check_size
from orangecontrib.tasteogram.core.data.holdout import FEWEST_PICKS, HeldBack
from orangecontrib.tasteogram.core.data.sparse import products_at, row_of
from orangecontrib.tasteogram.core.data.strengths import interests, strengths
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.rating_scale import on_scale, parts_on_scale
from orangecontrib.tasteogram.core.methods.scorer import PEOPLE_AT_ONCE
from orangecontrib.tasteogram.core.neighbors import Neighbors, neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part
from orangecontrib.tasteogram.core.ranking.cold_start import without_new
from orangecontrib.tasteogram.core.ranking.confidence import Liking, confidence
from orangecontrib.tasteogram.core.ranking.reranking import ReasonRequest, Relevance, Reranker
from orangecontrib.tasteogram.core.results import Part, Reason, sum_text
from orangecontrib.tasteogram.core.settings import YES_OR_NO, OneOf, setting
from orangecontrib.tasteogram.i18n import _, listing

PENALTY = 1.5
"""As if there were three more ratings that say an attribute is worth nothing."""
ENOUGH = 10
"""Someone with so many ratings borrows none."""
HEAVIEST_STAND_IN = 0.5
POWERS = (1, 0.5, 0.1, 0)
"""How much a list may lean on the attributes, from fully to not at all."""


@dataclass(frozen=True)
class Content(RatingMethod):
    weights: Weights = ()
    distance: Distance = setting(
        "euclidean",
        OneOf.named(euclidean=lambda: _("Euclidean"), cosine=lambda: _("Cosine")),
        lambda: _("Distance"),
    )
    use_neighbors: bool = setting(True, YES_OR_NO, lambda: _("Neighbors stand in for few ratings"))

    def __post_init__(self) -> None:
        # The settings must be hashable, so a dict becomes sorted pairs.
        object.__setattr__(self, "weights", tuple(sorted(dict(self.weights).items())))
        super().__post_init__()
        if not all(0 <= weight < np.inf for _name, weight in self.weights):
            raise Refusal(_("An attribute's weight must be a number from 0 up."))

    @property
    def label(self) -> str:
        return _("Content")

    def unused_in(self, data: Preferences) -> list[str]:
        unknown = [name for name, _weight in self.weights if name not in data.attributes]
        if not unknown:
            return []
        text = _("The weights of {unknown} are not used. The items' attributes are: {names}.")
        return [text.format(unknown=listing(unknown), names=", ".join(data.attributes) or "–")]

    def _fit(self, data: Preferences, progress: Progress) -> Model:
        features = Features(data, self.weights)
        if features.obstacle:
            raise Refusal(features.obstacle)
        check_size(len(data.people), len(features.features))
        if data.rated:
            nearest = self.nearest(data, part(progress, 0, 0.5))
            return ContentRatingsModel(
                data, features, self.distance, nearest, part(progress, 0.5, 1)
            )
        return ContentPicksModel(data, features, self.distance)

    def nearest(self, data: Preferences, progress: Progress) -> Neighbors | None:
        """The network of those whose ratings may stand in; None if nobody's may."""
        return neighbors(data, progress=progress) if self.use_neighbors and data.rated else None

    def _add_reranker(self, model: Model, progress: Progress) -> None:
        """Order the lists of ratings by how well the attributes fit, as far as they tell."""
        data = model.data
        if not data.rated:
            return  # leaning on popularity would bury the items that nobody has picked yet
        power = _best_power(data, self.weights)
        model.reranker = Reranker(AttributeFit(model.features, power), Liking.of(data))
        if power < POWERS[1]:
            note = _(
                "The attributes say little about who picks what, so the lists lean less on them."
            )
            model.notes += (note,)


class AttributeFit(Relevance):
    """relevance = confidence * (how well the item's attributes fit the person's taste) ** power"""

    def __init__(self, features: Features, power: float) -> None:
        self.features = features
        self.power = power
        self.confidence = _confidence(features.data)

    def scores(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        return self.confidence * self.features.fit(strengths(data, people)) ** self.power

    def reasons(self, request: ReasonRequest, liking: np.ndarray) -> list[Reason]:
        """Explain each item by the attributes that it shares with the person's picks."""
        picked = request.data.picked_by(request.person)
        if not len(picked) or not self.power:
            return request.prediction_reasons()  # no picks to name, or the fit played no part
        (relevance,) = self.scores(request.data, np.array([request.person]))
        scores = relevance[request.items] * liking
        return [
            self.features.like_the_picks(picked, item).sharing(score)
            for item, score in zip(request.items.tolist(), scores.tolist())
        ]


def _confidence(data: Preferences) -> np.ndarray:
    """The confidence in each item, by its ratings that are not low.

    Other people's low ratings do not lower a prediction that goes by attributes. Counting them
    would only make an item that many hate look well known.
    """
    return confidence(interests(data).getnnz(axis=0))


def _best_power(data: Preferences, weights: Weights) -> float:
    """Of the `POWERS`, the one with the best nDCG on a held-back fifth of the favourites."""
    if data.values.nnz < FEWEST_PICKS:
        return POWERS[0]  # too few to hold any back, so the attributes are trusted in full
    known, _places = without_new(data)
    held = HeldBack(known, most_people=1_000)
    features = Features(held.kept, weights)
    item_confidence = _confidence(held.kept)
    total_ndcg = np.zeros(len(POWERS))
    for rows in blocks(len(held.people), PEOPLE_AT_ONCE):
        fit = features.fit(strengths(held.kept, held.people[rows]))
        total_ndcg += [held.found(rows, item_confidence * fit**power) for power in POWERS]
    return POWERS[int(total_ndcg.argmax())]


class ContentModel(Model):
    def __init__(self, data: Preferences, features: Features, distance: Distance) -> None:
        super().__init__(data)
        self.features = features
        self.distance = distance

    def likeness(self, items: slice) -> np.ndarray:
        return self.features.between(items, self.distance)


class ContentPicksModel(ContentModel):
    def __init__(self, data: Preferences, features: Features, distance: Distance) -> None:
        super().__init__(data, features, distance)
        self.counts = data.picks @ features.described.astype(float)
        """How many of each person's picks have any attributes."""
        sums = data.picks @ (features.points * features.described[:, None])
        self.tastes = sums / np.maximum(self.counts, 1)[:, None]
        """People x features: the mean point of those picks."""

    def scores(self, people: np.ndarray) -> np.ndarray:
        similarity = self.features.similarity(self.tastes[people], self.distance)
        return np.where(self.counts[people, None] > 0, similarity, np.nan)

    def joined(self, data: Preferences) -> Self:
        return type(self)(data, self.features, self.distance)

    def score_text(self, score: float) -> str:
        return _("similarity {score:.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        return self.reasons(person, [item])[0]

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        picked = self.data.picked_by(person)
        if not len(picked):
            return [Reason(_("No picks yet, so there is nothing to go by.")) for _item in items]
        scores = self.scores(np.array([person]))[0]
        return [self.features.like_the_picks(picked, i).sharing(float(scores[i])) for i in items]


class Regression(NamedTuple):
    """One person's ratings, explained by the items' features."""

    mean: float
    """The mean of the person's own ratings."""
    middle: np.ndarray
    """The centroid: the mean point of what they rated."""
    worth: np.ndarray
    """The coefficients: how many stars each feature adds for them."""


def lenders(data: Preferences, nearest: Neighbors | None, person: int) -> np.ndarray:
    """The neighbors whose ratings stand in for this person's."""
    if nearest is None or data.entry_counts[person] >= ENOUGH:
        return np.empty(0, int)
    neighbors, _weights = row_of(nearest.weights, person)
    return neighbors


def regression(
    data: Preferences, features: Features, person: int, others: np.ndarray
) -> Regression:
    """Fit a person's regression, with the ratings of these `others` as stand-ins."""
    items, ratings = row_of(data.values, person)
    if not len(items):
        nothing = np.zeros(len(features.features))
        return Regression(mean=np.nan, middle=nothing, worth=nothing)

    borrowed_items, borrowed_ratings = _stand_ins(data, others, without=items)
    lacking = ENOUGH - len(items)
    borrowed_weight = min(lacking / max(len(borrowed_items), 1), HEAVIEST_STAND_IN)
    coefficients = _ridge(
        points=features.points[np.append(items, borrowed_items)],
        ratings=np.append(ratings, borrowed_ratings),
        weights=np.append(np.ones(len(items)), np.full(len(borrowed_items), borrowed_weight)),
    )
    return Regression(float(ratings.mean()), features.points[items].mean(axis=0), coefficients)


def _stand_ins(
    data: Preferences, others: np.ndarray, without: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The items that only the others have rated, and their mean rating of each."""
    if not len(others):
        return np.empty(0, int), np.empty(0)
    theirs = data.values[others]
    is_blank = ~np.isin(theirs.indices, without)
    items, inverse = np.unique(theirs.indices[is_blank], return_inverse=True)
    return items, np.bincount(inverse, theirs.data[is_blank]) / np.bincount(inverse)


def _ridge(points: np.ndarray, ratings: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The coefficient of each feature, by weighted ridge regression."""
    centroid = weights @ points / weights.sum()
    mean = weights @ ratings / weights.sum()
    # A row that is multiplied by the root of its weight counts that much in a sum of squares.
    roots = np.sqrt(weights)
    x = roots[:, None] * (points - centroid)
    y = roots * (ratings - mean)
    rows, features = x.shape
    if rows < features:  # the same result from the smaller system of equations
        return x.T @ np.linalg.solve(x @ x.T + PENALTY * np.eye(rows), y)
    return np.linalg.solve(x.T @ x + PENALTY * np.eye(features), x.T @ y)


class ContentRatingsModel(ContentModel):
    nearest: Neighbors | None = None
    """This default is for models that version 0.2 pickled."""

    def __init__(
        self,
        data: Preferences,
        features: Features,
        distance: Distance,
        nearest: Neighbors | None,
        progress: Progress,
    ) -> None:
        super().__init__(data, features, distance)
        self.nearest = nearest
        # Each person's regression: rating = base + worth · point. `bases` are the intercepts,
        # `worth` the coefficients, and `middles` the centroids of what each person rated.
        shape = (len(data.people), len(features.features))
        self.bases = np.empty(len(data.people))
        self.worth = np.empty(shape)
        self.middles = np.empty(shape)
        for person in range(len(data.people)):
            progress(person / len(data.people))
            self._learn(person)

    def _learn(self, person: int) -> None:
        others = lenders(self.data, self.nearest, person)
        mean, centroid, coefficients = regression(self.data, self.features, person, others)
        self.bases[person] = mean - coefficients @ centroid
        self.middles[person] = centroid
        self.worth[person] = coefficients

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        if self.nearest is not None:
            model.nearest = self.nearest.joined(data)
        empty_row = np.zeros(len(self.features.features))
        model.bases = np.append(self.bases, 0)
        model.worth = np.vstack([self.worth, empty_row])
        model.middles = np.vstack([self.middles, empty_row])
        model._learn(person=len(self.bases))
        return model

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        ratings = self.bases[people, None] + self.worth[people] @ self.features.points.T
        return np.where(self.features.described, on_scale(ratings, self.data.scale), np.nan)

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        ratings = self.bases[people] + products_at(self.worth, people, self.features.points, items)
        return np.where(self.features.described[items], on_scale(ratings, self.data.scale), np.nan)

    def reason(self, person: int, item: int) -> Reason:
        """Split the predicted rating into the person's average and what each attribute adds.

            rating = own average + the sum over the features of
                     coefficient * (the item's value - the mean value of what the person rated)

        The coefficients are the person's row of `worth`. An attribute's part is the sum of its
        features' terms, as Genre has a feature for each genre. A rating that is clipped to the
        scale gets one more part, for what is cut off.
        """
        if np.isnan(self.bases[person]):
            return Reason(_("No ratings yet, so there is nothing to go by."))
        if not self.features.described[item]:
            return Reason(_("There are no attributes to compare it by."))
        coefficients = self.worth[person]
        centred_point = self.features.points[item] - self.middles[person]
        terms = coefficients * centred_point
        by_attribute = defaultdict[str, float](float)
        for feature, term in zip(self.features.features, terms.tolist()):
            by_attribute[feature.attribute] += term
        parts = [Part(attribute, total) for attribute, total in by_attribute.items()]
        parts.sort(key=lambda each: -abs(each.value))
        if len(lenders(self.data, self.nearest, person)):
            text = _("Own average {average:.1f}; with those of like taste, {attributes}")
        else:
            text = _("Own average {average:.1f}; {attributes}")
        average = float(self.data.values[person].data.mean())
        text = text.format(average=average, attributes=sum_text(parts[:2], terms.sum(), digits=1))
        every_part = parts_on_scale([*parts, Part(_("own average"), average)], self.data.scale)
        return Reason(text, every_part, len(parts))
