"""A short list of numbers, a *profile*, for each person and each item. Each number is a *factor*.

    score(person, item) = what the averages expect + sum(person's factor * item's factor)

The methods `factorization` and `bayesian` learn such profiles pass by pass, each in its own way.
"""

import copy
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import products_at, row_of, usual_counts
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    nothing_to_go_by,
    on_scale,
    parts_on_scale,
)
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.results import Part, Reason, sum_text
from orangecontrib.tasteogram.i18n import _, listing, ngettext

PARTS_OF_MANY_FACTORS = 4
"""In a list, a reason keeps so many parts. All of fifty factors would say nothing."""


class ProfileModel(Model):
    """`people` and `items` hold the profiles: a row for each of them, and a column per factor."""

    names: tuple[str, ...] = ()
    """The names that the user gave to the first factors."""

    def __init__(
        self, data: Preferences, people: np.ndarray, items: np.ndarray, averages: Averages | None
    ) -> None:
        super().__init__(data)
        self.people = people
        self.items = items
        self.averages = averages
        self.known_people = data.entry_counts > 0
        self.known_items = data.raters > 0
        """With `known_people`: whose profiles were learned or given, and are not just random."""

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
        given = list(self.names[: self.factors])
        return given + [""] * (self.factors - len(given))

    @property
    def factor_names(self) -> list[str]:
        usual = _("factor {number}")
        return [name or usual.format(number=i) for i, name in enumerate(self.own_names, 1)]

    def relabelled(self, names: Names) -> Self:
        """The model with its people under other names, and in the order of those.

        Where the items are people too, their titles would give the names away, so they are
        numbered.
        """
        order = names.order
        titles = Names.numbered(len(self.items)) if self.data.items_are_people else self.data.items
        model = copy.copy(self)
        model.data = replace(self.data, people=names, items=titles).select(order)
        model.people = self.people[order]
        model.known_people = self.known_people[order]
        if self.averages is not None:
            model.averages = replace(self.averages, people=self.averages.people[order])
        return model

    def turned(self) -> Self:
        """The model with its factors at right angles, the strongest first. No score changes.

        Any turn of all the profiles fits the grid equally well, so learning often ends with
        factors that say nearly the same.
        """
        known = self.items[self.known_items]
        # The directions in which the items' profiles spread the most.
        _spreads, weakest_first = np.linalg.eigh(known.T @ known)
        axes = weakest_first[:, ::-1]
        # Each points to its farthest item, so that its sign is no matter of chance.
        along = known @ axes
        points_away = along.max(axis=0, initial=0) < -along.min(axis=0, initial=0)
        axes = np.where(points_away, -axes, axes)
        model = copy.copy(self)
        model.people = self.people @ axes
        model.items = self.items @ axes
        return model

    @property
    def stored(self) -> int:
        """How many numbers the model keeps. The mean counts as part of each item's average."""
        numbers_each = self.factors if self.is_plain else self.factors + 1
        return (len(self.people) + len(self.items)) * numbers_each

    def scores(self, people: np.ndarray) -> np.ndarray:
        products = self.people[people] @ self.items.T
        return self._scores_from(products, people[:, None], np.arange(len(self.items)))

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        products = products_at(self.people, people, self.items, items)
        return self._scores_from(products, people, items)

    def _scores_from(
        self, products: np.ndarray, people: np.ndarray, items: np.ndarray
    ) -> np.ndarray:
        """Add the averages to the products of profiles. It is NaN where a side is unknown."""
        scores = products
        if self.averages is not None:
            scores = scores + self.averages.expected(people, items)
            if self.data.rated:
                scores = on_scale(scores, self.data.scale)
        return np.where(self.known_people[people] & self.known_items[items], scores, np.nan)

    def likeness(self, items: slice) -> np.ndarray:
        """The cosine of the profiles, trusted less where one rests on few ratings."""
        lengths = np.maximum(np.linalg.norm(self.items, axis=1), 1e-12)
        cosines = self.items[items] @ self.items.T / (lengths * lengths[items, None])
        _per_person, usual_raters = usual_counts(self.data.values)
        cosines *= self.data.raters / (self.data.raters + max(usual_raters, 1))
        return np.where((cosines > 0) & self.known_items[items, None], cosines, np.nan)

    def joined(self, data: Preferences) -> Self:
        """The newcomer gets the likeliest profile for their answers, among people like these."""
        newcomer = len(self.people)
        if data.rated:
            items, answers = row_of(data.values, newcomer)
        else:  # among picks, every empty cell is an answer too
            items = np.arange(len(self.items))
            answers = data.values[newcomer].toarray()[0]
        others = self.people
        faced = self.items[items]
        if self.averages is not None:
            # The bias is solved as one more factor, which is 1 for every item.
            others = np.column_stack([others, self.averages.people])
            faced = np.column_stack([faced, np.ones(len(items))])
            answers = answers - self.averages.mean - self.averages.items[items]
        profile = _likeliest(others[self.known_people], faced, answers, self._noise())

        model = super().joined(data)
        model.people = np.vstack([self.people, profile[: self.factors]])
        model.known_people = np.append(self.known_people, data.entry_counts[newcomer] > 0)
        if self.averages is not None:
            biases = np.append(self.averages.people, profile[-1])
            model.averages = replace(self.averages, people=biases)
        return model

    def _noise(self) -> float:
        """The variance of a cell that profiles leave unexplained, taken as half of all of it."""
        values = self.data.values
        if not values.nnz:
            variance = 0.0
        elif self.data.rated:
            variance = values.data.var()
        else:  # picks are rare, so their variance is about their share of the cells
            variance = values.nnz / (values.shape[0] * values.shape[1])
        return max(variance / 2, 1e-6)

    def score_text(self, score: float) -> str:
        if self.data.rated or self.reranker:
            return super().score_text(score)
        return _("match {score:z.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        """Split the score into a part for each factor, and one for the averages."""
        obstacle = nothing_to_go_by(self.data, self.known_people[person], self.known_items[item])
        if obstacle:
            return Reason(obstacle)
        terms = self.people[person] * self.items[item]
        parts = list(map(Part, self.factor_names, terms.tolist()))
        if self.averages is not None:
            parts.append(Part(_("averages"), float(self.averages.expected(person, item))))
        parts.sort(key=lambda each: -each.value)
        leading = len([each for each in parts[:3] if each.value > 0])
        if self.data.rated and not self.is_plain:
            parts = list(parts_on_scale(parts, self.data.scale))
        return Reason(self._sentence(person, item, terms), tuple(parts), leading)

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        return [each.shortened(PARTS_OF_MANY_FACTORS) for each in super().reasons(person, items)]

    def _sentence(self, person: int, item: int, terms: np.ndarray) -> str:
        """Factors are named only where they mean something to the reader. Otherwise picks are."""
        is_worked_by_hand = self.data.rated and self.is_plain
        if self.names or is_worked_by_hand:
            return self._sentence_of_factors(person, item, terms)
        if self.data.rated:
            return self._sentence_of_ratings(person, item, float(terms.sum()))
        alike = self._most_alike_picks(person, item)
        if not len(alike):
            return _("Its profile is unlike those of this person's picks.")
        text = ngettext(
            "Its profile is like that of the pick {titles}",
            "Its profile is like those of the picks {titles}",
            len(alike),
        )
        return text.format(titles=listing(self.data.items.at(alike)))

    def _sentence_of_factors(self, person: int, item: int, terms: np.ndarray) -> str:
        """Write out the three factors that count the most, for or against."""
        largest = np.argsort(-np.abs(terms), kind="stable")[:3]
        parts = [Part(self.factor_names[factor], terms[factor]) for factor in largest]
        factors = sum_text(parts, float(terms.sum()), digits=1)
        if self.averages is None:
            return listing([factors])
        averages = _("averages")
        return listing([f"{averages} {self.averages.expected(person, item):z.1f}", factors])

    def _sentence_of_ratings(self, person: int, item: int, taste: float) -> str:
        """Say what the averages and the profiles add, and name a like item if taste matters."""
        assert self.averages is not None
        average = float(self.averages.expected(person, item))
        alike = self._most_alike_picks(person, item)
        if not len(alike) or taste < 0.05:  # less would be written as +0.0
            text = _("Averages {average:z.1f}, profiles {taste:+z.1f}")
            return text.format(average=average, taste=taste)
        text = _("Averages {average:z.1f}, profiles {taste:+z.1f}: like {title} ({rating:g})")
        rating = self.data.values[person, alike[0]]
        title = self.data.items[alike[0]]
        return text.format(average=average, taste=taste, title=title, rating=rating)

    def _most_alike_picks(self, person: int, item: int) -> np.ndarray:
        """Up to two of the person's other picks whose profiles point the same way as the item's."""
        picked = self.data.picked_by(person)
        likeness = self.items[picked] @ self.items[item]
        is_alike = (likeness > 0) & (picked != item)
        best_first = np.argsort(-likeness[is_alike], kind="stable")
        return picked[is_alike][best_first[:2]]


def _likeliest(
    others: np.ndarray, faced: np.ndarray, answers: np.ndarray, noise: float
) -> np.ndarray:
    """A profile by Bayesian regression of `answers` on the `faced` items' profiles.

    The prior is the mean and the covariance of the `others`, so few answers give a usual profile.
    """
    count = max(len(others), 1)
    mean = others.sum(axis=0) / count
    covariance = (others - mean).T @ (others - mean) / count
    surprises = answers - faced @ mean
    matrix = covariance @ faced.T @ faced + noise * np.eye(len(mean))
    return mean + np.linalg.solve(matrix, covariance @ faced.T @ surprises)
