"""A short list of numbers, a *profile*, for each person and each item. Each number is a *factor*.

    score(person, item) = what the averages expect + sum(person's factor * item's factor)

The methods `factorization` and `bayesian` learn such profiles pass by pass, each in its own way.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.entries import row_of, usual_counts
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.least_squares import Folded
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    check_entries,
    counts,
    nothing_to_go_by,
    on_scale,
    parts_on_scale,
)
from orangecontrib.tasteogram.core.methods.svd import shows_tastes
from orangecontrib.tasteogram.core.methods.taste_match import Leading, TasteMatch
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.new_items import without_new
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part
from orangecontrib.tasteogram.core.ranking.confidence import Liking
from orangecontrib.tasteogram.core.ranking.reranking import Reranker, no_tastes_text
from orangecontrib.tasteogram.core.results import Part, Reason, sum_text
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.core.strengths import strengths
from orangecontrib.tasteogram.i18n import _, listing, ngettext

MOST_PASSES = 1_000
MOST_NUMBERS = 10_000_000


class ProfileModel(Model):
    """`people` and `items` have a row for each, and a column for each factor."""

    names: tuple[str, ...] = ()
    """Those that were given to the first factors."""

    def __init__(
        self, data: Preferences, people: np.ndarray, items: np.ndarray, averages: Averages | None
    ) -> None:
        super().__init__(data)
        self.people, self.items, self.averages = people, items, averages
        self.known_people, self.known_items = (count > 0 for count in counts(data))

    @property
    def predicts_ratings(self) -> bool:
        return self.data.rated

    @property
    def factors(self) -> int:
        return self.people.shape[1]

    @property
    def is_plain(self) -> bool:
        """Whether a score is just the product: nothing is added, and the scale does not end it."""
        return self.averages is None

    @property
    def own_names(self) -> list[str]:
        """For each factor its given name, or ""."""
        return [*self.names, *[""] * self.factors][: self.factors]

    @property
    def factor_names(self) -> list[str]:
        usual = _("factor {number}")
        return [name or usual.format(number=i) for i, name in enumerate(self.own_names, 1)]

    def relabelled(self, names: Names) -> Self:
        """The people under other names, and in the order of those. Titles that are names go too."""
        model, rows, averages = copy.copy(self), names.order, self.averages
        titles = Names.numbered(len(self.items)) if self.data.items_are_people else self.data.items
        model.data = replace(self.data, people=names, items=titles).select(rows)
        model.people, model.known_people = self.people[rows], self.known_people[rows]
        model.averages = averages and replace(averages, people=averages.people[rows])
        return model

    def turned(self) -> Self:
        """With the factors at right angles, the strongest first. No score changes.

        Any turn of all the profiles fits the grid equally well, so learning often ends with
        factors that say nearly the same.
        """
        model, known = copy.copy(self), self.items[self.known_items]
        # The directions in which the items' profiles spread the most.
        axes = np.linalg.eigh(known.T @ known)[1][:, ::-1]
        # Each points to its farthest item, so that its sign is no matter of chance.
        along = known @ axes
        axes = axes * np.where(along.max(axis=0, initial=0) < -along.min(axis=0, initial=0), -1, 1)
        model.people, model.items = self.people @ axes, self.items @ axes
        return model

    @property
    def stored(self) -> int:
        """How many numbers the model keeps. The mean counts as part of each item's average."""
        return (len(self.people) + len(self.items)) * (self.factors + (self.averages is not None))

    def scores(self, people: np.ndarray) -> np.ndarray:
        products = self.people[people] @ self.items.T
        return self._finished(products, people[:, None], np.arange(len(self.items)))

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        return self._finished(products(self.people, people, self.items, items), people, items)

    def likeness(self, items: slice) -> np.ndarray:
        """The cosine of the profiles, trusted less where one rests on few ratings."""
        lengths = np.maximum(np.linalg.norm(self.items, axis=1), 1e-12)
        cosines = self.items[items] @ self.items.T / (lengths * lengths[items, None])
        cosines *= self.data.raters / (self.data.raters + max(usual_counts(self.data.values)[1], 1))
        return np.where((cosines > 0) & self.known_items[items, None], cosines, np.nan)

    def joined(self, data: Preferences) -> Self:
        """The newcomer's profile is the likeliest one, if they are as the others are."""
        model, averages = super().joined(data), self.averages
        items, values = row_of(data.values, len(self.people))
        if not data.rated:  # every empty cell is a 0
            items, values = np.arange(len(self.items)), data.values[-1].toarray()[0]
        others, faced = self.people, self.items[items]
        if averages is not None:
            others = np.column_stack([others, averages.people])
            faced = np.column_stack([faced, np.ones(len(items))])
            values = values - averages.mean - averages.items[items]
        own = _likeliest(others[self.known_people], faced, values, self._noise())
        model.people = np.vstack([self.people, own[: self.factors]])
        model.known_people = np.append(self.known_people, data.values[-1].nnz > 0)
        if averages is not None:
            model.averages = replace(averages, people=np.append(averages.people, own[-1]))
        return model

    def _noise(self) -> float:
        """The variance of a cell that profiles leave unexplained, taken as half of all of it."""
        values = self.data.values
        if self.data.rated:
            return max(values.data.var() / 2 if values.nnz else 0, 1e-6)
        return max(values.nnz / max(np.prod(values.shape), 1) / 2, 1e-6)

    def score_text(self, score: float) -> str:
        if self.data.rated or self.reranker:
            return super().score_text(score)
        return _("match {score:z.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        obstacle = nothing_to_go_by(self.data, self.known_people[person], self.known_items[item])
        if obstacle:
            return Reason(obstacle)
        terms = self.people[person] * self.items[item]
        parts = list(map(Part, self.factor_names, terms.tolist()))
        if self.averages is not None:
            parts.append(Part(_("averages"), float(self.averages.expected(person, item))))
        parts.sort(key=lambda each: -each.value)
        leading = sum(each.value > 0 for each in parts[:3])
        if self.data.rated and not self.is_plain:
            parts = list(parts_on_scale(parts, self.data.scale))
        return Reason(self._sentence(person, item, float(terms.sum())), tuple(parts), leading)

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        """With only the largest parts; all of fifty factors would say nothing."""
        return [each.shortened(4) for each in super().reasons(person, items)]

    def _sentence(self, person: int, item: int, taste: float) -> str:
        if self.names or (self.data.rated and self.is_plain):
            terms = self.people[person] * self.items[item]
            largest = np.argsort(-np.abs(terms), kind="stable")[:3]
            parts = [sum_text((Part(self.factor_names[i], terms[i]) for i in largest), taste, 1)]
            if self.averages is not None:
                averages = _("averages")
                parts.insert(0, f"{averages} {self.averages.expected(person, item):z.1f}")
            return listing(parts)
        liked = self.data.picked_by(person)
        likeness = np.where(liked == item, 0, self.items[liked] @ self.items[item])
        alike = liked[np.argsort(-likeness, kind="stable")[: min(2, (likeness > 0).sum())]]
        if not self.data.rated or self.averages is None:
            if not len(alike):
                return _("Its profile is unlike those of this person's picks.")
            text = ngettext(
                "Its profile is like that of the pick {titles}",
                "Its profile is like those of the picks {titles}",
                len(alike),
            )
            return text.format(titles=listing(self.data.items.at(alike)))
        figures = {"average": float(self.averages.expected(person, item)), "taste": taste}
        if len(alike) and taste >= 0.05:
            rated, ratings = row_of(self.data.values, person)
            text = _("Averages {average:z.1f}, profiles {taste:+z.1f}: like {title} ({rating:g})")
            rating = ratings[rated == alike[0]][0]
            return text.format(title=self.data.items[alike[0]], rating=rating, **figures)
        return _("Averages {average:z.1f}, profiles {taste:+z.1f}").format(**figures)

    def _finished(self, scores: np.ndarray, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        if self.averages is not None:
            scores = scores + self.averages.expected(people, items)
        if self.data.rated and not self.is_plain:
            scores = on_scale(scores, self.data.scale)
        return np.where(self.known_people[people] & self.known_items[items], scores, np.nan)


def _likeliest(
    others: np.ndarray, faced: np.ndarray, values: np.ndarray, noise: float
) -> np.ndarray:
    """Regress `values` on `faced`, with the mean and the spread of `others` as the prior."""
    mean = others.sum(axis=0) / max(len(others), 1)
    spread = (others - mean).T @ (others - mean) / max(len(others), 1)
    matrix = spread @ faced.T @ faced + noise * np.eye(len(mean))
    return mean + np.linalg.solve(matrix, spread @ faced.T @ (values - faced @ mean))


class Learning(ABC):
    """Profiles on their way from a random start. Ask for the `model` after any pass."""

    passes: int
    """How many passes are enough."""

    @abstractmethod
    def step(self, progress: Progress) -> None:
        """Make one pass over the data."""

    @abstractmethod
    def model(self) -> ProfileModel:
        """The profiles so far. Later passes leave them as they are."""


class _WithNewItems(Learning):
    """Learns without them, and gives them profiles of zeros."""

    def __init__(self, learning: Learning, data: Preferences, places: sp.csr_matrix) -> None:
        self.learning, self.data, self.places = learning, data, places
        self.passes = learning.passes

    def step(self, progress: Progress) -> None:
        self.learning.passes = self.passes
        self.learning.step(progress)

    def model(self) -> ProfileModel:
        known = self.learning.model()
        averages = known.averages and replace(
            known.averages, items=self.places @ known.averages.items
        )
        return ProfileModel(self.data, known.people, self.places @ known.items, averages)


class PickLearning(Learning):
    """From picks or strengths, where every empty cell is a 0."""

    @abstractmethod
    def weights(self) -> Folded:
        """The items' profiles so far, from which any person's can be solved."""


def _goes_with(leading: Leading) -> str:
    return _("By its profile, it goes with {titles}").format(titles=leading.rated_titles())


@dataclass(frozen=True)
class ProfileMethod(RatingMethod):
    """`factors` and `passes` are chosen to suit the data, unless they are given."""

    factors: int | None = setting(None, Range(1, 200, also=(None,)), lambda: _("Factors"))
    passes: int | None = setting(None, Range(1, MOST_PASSES, also=(None,)), lambda: _("Passes"))
    seed: int = setting(0, Range(0), lambda: _("Random start"))
    _keywords: KW_ONLY
    names: tuple[str, ...] = ()
    """Of the factors, for reasons and tables."""
    stop_after: int | None = None
    """So many of the passes are made, if not all."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(self.names))
        super().__post_init__()

    def model_of(self, learning: Learning, done: int) -> ProfileModel:
        """After so many passes. Finished profiles are `turned`, unless they were set by hand."""
        model = learning.model()
        model.names = self.names
        return model.turned() if done >= learning.passes and not self.has_seen_data else model

    def start(self, data: Preferences) -> Learning:
        """Random profiles for data that is in name order."""
        known, places = without_new(data)
        if known is data or self.has_seen_data:  # a new item may have been given a profile
            return self._start(data)
        return _WithNewItems(self._start(known), data, places)

    @abstractmethod
    def _start(self, data: Preferences) -> Learning: ...

    def _fit(self, data: Preferences, progress: Progress) -> ProfileModel:
        learning = self.start(data)
        self._learn(learning, progress)
        return self.model_of(learning, len(range(learning.passes)[: self.stop_after]))

    def _add_reranker(self, model: Model, progress: Progress) -> None:
        data = model.data
        if not data.rated or self.has_seen_data:  # profiles that were given must be what counts
            super()._add_reranker(model, progress)
        elif shows_tastes(data.as_picks()):
            model.reranker = Reranker(self._taste_match(data, progress), Liking.of(data))
        else:
            super()._add_reranker(model, progress)
            model.notes += (no_tastes_text(),)

    def _taste_match(self, data: Preferences, progress: Progress) -> TasteMatch:
        """Learn a second set of profiles from the ratings' strengths, just as from picks."""
        known, places = without_new(data)
        as_picks = replace(known, values=strengths(known), rated=False)
        learning = replace(self, passes=None)._start(as_picks)
        self._learn(learning, progress)
        assert isinstance(learning, PickLearning)
        match = TasteMatch.through(data, learning.weights().widened(places), _goes_with)
        match.quotes_prediction = bool(self.names)  # factors that were named are worth showing
        return match

    def _learn(self, learning: Learning, progress: Progress) -> None:
        for done in range(learning.passes)[: self.stop_after]:
            learning.step(part(progress, done / learning.passes, (done + 1) / learning.passes))

    def _factors(self, data: Preferences, usual: int) -> int:
        """Refuses data that is too large."""
        check_entries(data)
        factors = self.factors or suitable_factors(data, usual)
        check_size(data, factors)
        return factors


def suitable_factors(data: Preferences, usual: int) -> int:
    """From 2 to `usual`, as many as the data can pin down; 1 for picks that show no tastes."""
    if not data.rated and not shows_tastes(data):
        return 1
    people, items = (int(np.count_nonzero(count)) for count in counts(data))
    supported = min(people, items) // 8
    if data.rated:  # among picks, the empty cells tell something too
        supported = min(supported, 2 * data.values.nnz // max(people + items, 1))
    return int(min(max(supported, 2), usual))


def check_size(data: Preferences, factors: int) -> None:
    if sum(data.values.shape) * factors > MOST_NUMBERS:
        message = _(
            "The profiles would hold more than {limit} million numbers. "
            "Choose fewer factors, or use a sample of the people."
        )
        raise Refusal(message.format(limit=MOST_NUMBERS // 1_000_000))


def standardised(data: Preferences) -> tuple[sp.csr_matrix, float, float]:
    """Ratings with mean 0 and spread 1, so that any scale learns alike; the mean; the spread."""
    values = data.values.copy()
    if not values.nnz:
        return values, 0.0, 1.0
    mean = float(values.data.mean())
    spread = max(float(values.data.std()), (data.scale[1] - data.scale[0]) / 1e4)
    values.data = (values.data - mean) / spread
    return values, mean, spread


def rescaled(
    data: Preferences, people: np.ndarray, items: np.ndarray, mean: float, spread: float
) -> ProfileModel:
    """The model from standardised profiles, whose last column is the bias."""
    averages = Averages(mean, spread * people[:, -1], spread * items[:, -1])
    return ProfileModel(data, spread**0.5 * people[:, :-1], spread**0.5 * items[:, :-1], averages)


def products(
    left: np.ndarray, rows: np.ndarray, right: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """`(left @ right.T)[rows, columns]`, without the rest of that grid."""
    result = np.empty(len(rows))
    for pairs in blocks(len(rows), 2_000):
        result[pairs] = np.einsum(
            "ij,ij->i", left.take(rows[pairs], 0), right.take(columns[pairs], 0)
        )
    return result
