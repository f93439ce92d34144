"""How well each item matches a person's taste, and the reasons for that.

What someone chose to rate tells what they would want to see. So beside its predictions, a method
learns from the `strengths`, where a blank is a mildly low rating. That gives a *match*, which is
the item's relevance when the list is re-ranked:

    score = match * sqrt(liking)

The match knows of liking too, hence the root. A match is a sum, whose largest terms are the reason.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.data.strengths import MIDDLING, strengths
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.blending import (
    LEAST_POPULARITY,
    Blend,
    Popularity,
    blended,
    blended_terms,
    in_precision,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.reranking import (
    ReasonRequest,
    Relevance,
    multipliers,
    picked_text,
)
from orangecontrib.tasteogram.core.results import FAINTEST, Part, Reason, with_rest
from orangecontrib.tasteogram.i18n import _, listing

MOST_NAMED = 3
"""At most so many terms are a reason's `because`."""
FAINTEST_NAMED = 1 / 20
"""A term is not named if it is a smaller share of the largest one."""


class Terms(NamedTuple):
    """What each source adds to the match of some items. A source is an item or a person."""

    values: np.ndarray
    """Sources x items, with a last row for popularity."""
    names: Sequence[str]
    """The name of each source but popularity."""
    may_be_named: np.ndarray
    """The same shape as `values`, without the last row. A low rating is never given as a reason."""

    def weighed_by(self, liking: np.ndarray) -> "Terms":
        """Terms that add up to the items' scores, where these add up to their matches."""
        matches = self.values.sum(axis=0)
        return self._replace(values=self.values * multipliers(matches, liking))


class Leading(NamedTuple):
    """The largest terms of one score, for a sentence to word."""

    data: Preferences
    person: int
    item: int
    parts: tuple[Part, ...]
    score: float

    def rated_titles(self) -> str:
        """The first two, with the person's ratings of them: "Up (5), Cars (4)"."""
        rating_of = dict(zip(*row_of(self.data.values, self.person)))
        items = self.data.items.find(part.name for part in self.parts)
        rated = [item for item in items if item in rating_of]
        return listing([f"{self.data.items[item]} ({rating_of[item]:g})" for item in rated[:2]])


Sentence = Callable[[Leading], str]


def reasons_from_terms(
    data: Preferences,
    person: int,
    items: np.ndarray,
    terms: Terms,
    most_parts: int | None,
    sentence: Sentence,
) -> list[Reason]:
    """A reason for each item, whose parts add up to its score."""
    names = [*terms.names, _("popularity")]
    popularity_row = len(terms.names)
    values = terms.values.round(12)
    may_be_named = np.vstack([terms.may_be_named, np.ones(len(items), bool)])
    speaks_for = may_be_named & (values > FAINTEST)
    # For each item, the sources that speak for it come first, and of those the largest.
    # The others are set back below them all, as one sort is quicker than a sort by two keys.
    setback = 1 + 2 * np.fmax.reduce(np.abs(values), axis=None, initial=0)
    merits = np.where(speaks_for, values, values - setback)
    sources = np.argsort(-merits, axis=0, kind="stable")[:most_parts]
    sizes = np.take_along_axis(values, sources, axis=0)
    speaks_for = np.take_along_axis(speaks_for, sources, axis=0)
    is_worth_naming = speaks_for & (sizes > sizes[0] * FAINTEST_NAMED)
    named_counts = is_worth_naming[:MOST_NAMED].sum(axis=0)

    reasons = []
    scores = values.sum(axis=0)
    for column, item in enumerate(items.tolist()):
        score = float(scores[column])
        named = int(named_counts[column])
        own_sources = sources[:, column].tolist()
        own_sizes = sizes[:, column].tolist()
        parts = tuple(
            Part(names[source], size)
            for source, size in zip(own_sources, own_sizes)
            if abs(size) > FAINTEST
        )
        if not named:
            text = _("This person's picks do not speak for it.")
        elif own_sources[0] == popularity_row:
            text = picked_text(int(data.popularity[item]))
        else:
            text = sentence(Leading(data, person, item, parts[:named], score))
        reasons.append(Reason(text, with_rest(parts, score), leading=named))
    return reasons


class TasteMatch(Relevance):
    """Each of a person's picks or ratings adds to the match, through a blend of item weights."""

    liking_power = 0.5

    def __init__(
        self,
        data: Preferences,
        blend: Blend,
        sentence: Sentence,
        middling: float = MIDDLING,
        fade: float = 1,
    ) -> None:
        """`blend` starts with `Popularity`. For `middling` and `fade`, see `strengths`."""
        self.blend = blend
        self.sentence = sentence
        self.middling = middling
        self.fade = fade
        self.rows = strengths(data, middling=middling, fade=fade)
        self.quotes_prediction = False
        """Whether a reason ends with that of the predicted rating, in brackets."""

    @classmethod
    def through(cls, data: Preferences, weights: ItemWeights, sentence: Sentence) -> Self:
        """A match through one kind of weights, with a little popularity to settle ties."""
        return cls(data, [(LEAST_POPULARITY, Popularity(data)), (1.0, weights)], sentence)

    @cached_property
    def _scales(self) -> np.ndarray:
        """People x the blend's parts: what each part's scores were multiplied by, or NaN.

        Finding that takes a person's scores of all the items. So it is noted when their list is
        made, and their reasons need not do it again.
        """
        return np.full((self.rows.shape[0], len(self.blend)), np.nan)

    def _scales_of(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        never_scored = people[np.isnan(self._scales[people, 0])]
        if len(never_scored):
            self.scores(data, never_scored)
        return self._scales[people]

    def scores(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        matches, scales = blended(self.blend, self.rows[people])
        self._scales[people] = scales
        np.copyto(matches, np.nan, where=self.has_no_score(data.raters, matches))
        return matches

    def has_no_score(self, raters: np.ndarray, matches: np.ndarray) -> np.ndarray:
        """Which of the matches mean nothing, given how many have rated each one's item."""
        return raters == 0

    def item_scores(self, data: Preferences, people: np.ndarray, item: int) -> np.ndarray:
        rows = in_precision(self.rows[people])
        by_part = np.column_stack([weights.column(rows, item) for _share, weights in self.blend])
        matches = (by_part * self._scales_of(data, people)).sum(axis=1)
        return np.where(self.has_no_score(data.raters[item], matches), np.nan, matches)

    def terms(self, data: Preferences, person: int, items: np.ndarray) -> Terms:
        """What each of the person's entries adds to the match of each of these items."""
        row = self.rows[person]
        (scales,) = self._scales_of(data, np.array([person]))
        is_liked = np.broadcast_to(row.data[:, None] > 0, (row.nnz, len(items)))
        values = blended_terms(self.blend, row, scales, items)
        return Terms(values, names=data.items.at(row.indices), may_be_named=is_liked)

    def worded(
        self,
        data: Preferences,
        person: int,
        items: np.ndarray,
        terms: Terms,
        most_parts: int | None,
    ) -> list[Reason]:
        """A reason for each item, from its `terms`."""
        return reasons_from_terms(data, person, items, terms, most_parts, self.sentence)

    def reasons(self, request: ReasonRequest, liking: np.ndarray) -> list[Reason]:
        """Explain each item by the person's entries that add the most to its match."""
        terms = self.terms(request.data, request.person, request.items).weighed_by(liking)
        reasons = self.worded(
            request.data, request.person, request.items, terms, request.most_parts
        )
        if not self.quotes_prediction:
            return reasons
        return [
            replace(reason, text=f"{reason.text} [{quoted.text}]")
            for reason, quoted in zip(reasons, request.prediction_reasons())
        ]

    def joined(self, data: Preferences) -> Self:
        match = copy.copy(self)
        match.rows = strengths(data, middling=self.middling, fade=self.fade)
        match._scales = np.full((len(data.people), len(self.blend)), np.nan)
        return match
