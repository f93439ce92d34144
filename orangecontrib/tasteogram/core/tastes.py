"""Lists that go by someone's taste, and not only by what is popular and well rated.

Predicting a rating says how much someone would like a film if they saw it. It does not say which of
thousands they would want to see; what they chose to rate does. So each method also learns, in its
own way, from the `strengths`, where a blank is a mildly low rating. That gives a *match*, and

    score = match * sqrt(liking)

The match knows of liking too, hence the root. A match below 0 stays as it is.
A match is a sum, so a reason names its largest terms.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.blending import (
    LEAST_POPULARITY,
    Parts,
    Popularity,
    blended,
    blended_terms,
)
from orangecontrib.tasteogram.core.entries import row_of
from orangecontrib.tasteogram.core.evidence import Asked, ByRatings, picked_text
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.results import FAINTEST, Part, Reason, with_rest
from orangecontrib.tasteogram.core.strengths import strengths
from orangecontrib.tasteogram.i18n import _, listing

NAMED = 3
"""At most so many terms are `because`, and none that is below a twentieth of the largest."""


class Terms(NamedTuple):
    """Sources x items: what each source adds to each item's match. The last is popularity."""

    values: np.ndarray
    names: Sequence[str]
    """Of the other sources, which are items or people."""
    speaks: np.ndarray
    """For those sources: whether it may be named as a reason. A low rating never is."""

    def weighed_by(self, liking: np.ndarray) -> "Terms":
        """The terms of the scores."""
        return self._replace(values=self.values * weighed(self.values.sum(axis=0), liking))


def weighed(matches: np.ndarray, liking: np.ndarray) -> np.ndarray:
    """What each match is multiplied by. Liking is not known of someone with no ratings."""
    return np.where((matches > 0) & ~np.isnan(liking), np.sqrt(liking), 1)


def summed_reasons(
    data: Preferences,
    items: np.ndarray,
    terms: Terms,
    most: int | None,
    sentence: Callable[[tuple[Part, ...], int, float], str],
) -> list[Reason]:
    """`sentence` words the leading parts for an item with some score. All parts add up to that."""
    names, values = [*terms.names, _("popularity")], terms.values.round(12)
    speaks = np.vstack([terms.speaks, np.ones(len(items), bool)]) & (values > FAINTEST)
    orders = np.lexsort((-values, ~speaks), axis=0)[:most]
    found = []
    for column, (item, order) in enumerate(zip(items.tolist(), orders.T.tolist())):
        own, score = values[order, column].tolist(), float(values[:, column].sum())
        parts = tuple(Part(names[i], x) for i, x in zip(order, own) if abs(x) > FAINTEST)
        leading = sum(speaks[i, column] and x > own[0] / 20 for i, x in zip(order[:NAMED], own))
        if not leading:
            text = _("This person's picks do not speak for it.")
        elif order[0] == len(terms.names):
            text = picked_text(int(data.popularity[item]))
        else:
            text = sentence(parts[:leading], item, score)
        found.append(Reason(text, with_rest(parts, score), int(leading)))
    return found


class ByTaste(ByRatings):
    @abstractmethod
    def ceilings(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        """These people's rows of matches."""

    @abstractmethod
    def terms(self, data: Preferences, person: int, items: np.ndarray) -> Terms: ...

    @abstractmethod
    def sentence(self, data: Preferences, person: int, item: int, names: list[str]) -> str:
        """For the sources with these names."""

    def under(self, ceilings: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        scores = ceilings * weighed(ceilings, self.liking(predicted))
        return np.where(np.isnan(predicted), np.nan, scores)

    def reasons_from(self, terms: Terms, asked: Asked) -> list[Reason]:
        """Those for the terms of the asked scores."""

        def sentence(parts: tuple[Part, ...], item: int, _score: float) -> str:
            return self.sentence(asked.data, asked.person, item, [part.name for part in parts])

        return summed_reasons(asked.data, asked.items, terms, asked.most, sentence)

    def reasons(self, asked: Asked) -> list[Reason]:
        data, person, items = asked.data, asked.person, asked.items
        terms = self.terms(data, person, items).weighed_by(self.liking(asked.predicted))
        found = self.reasons_from(terms, asked)
        if (unscored := np.isnan(asked.predicted)).any():
            found = [own if x else its for x, own, its in zip(unscored, asked.own(), found)]
        return self.with_predictions(found, items, asked.predicted)


class ByOwnRatings(ByTaste):
    """Each of the person's own ratings adds to the match, through item weights."""

    def __init__(self, data: Preferences, weights: ItemWeights) -> None:
        super().__init__(data)
        self.parts = [(LEAST_POPULARITY, Popularity(data)), (1.0, weights)]

    def ceilings(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        return blended(self.parts, strengths(data, people)).matches

    def terms(self, data: Preferences, person: int, items: np.ndarray) -> Terms:
        row = strengths(data, np.array([person]))
        return own_terms(data, self.parts, row, blended(self.parts, row).scales[0], items)

    @staticmethod
    def with_ratings(data: Preferences, person: int, titles: list[str]) -> str:
        """For example "Up (5), Cars (4)"."""
        given = dict(zip(*row_of(data.values, person)))
        items = data.items.find(titles)
        return listing([f"{data.items[i]} ({given[i]:g})" for i in items if i in given][:2])


def own_terms(
    data: Preferences, parts: Parts, row: sp.csr_matrix, scales: np.ndarray, items: np.ndarray
) -> Terms:
    """Those of a blend, for someone with this row of strengths."""
    speaks = np.broadcast_to(row.data[:, None] > 0, (row.nnz, len(items)))
    return Terms(blended_terms(parts, row, scales, items), data.items.at(row.indices), speaks)
