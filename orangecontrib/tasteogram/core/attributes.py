"""What items *are*, as numbers: each item is a point, and similar items lie close together.

`data.encoding` turns each attribute into columns, in which two items that differ completely are 1
apart. Here those are multiplied by the attribute's weight, and put side by side. A catalogue may
have a hundred thousand words, of which an item has few, so the points are a sparse matrix.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.attribute_kinds import (
    KINDS,
    Kind,
    Kinds,
    guessed_kind,
    without_volumes,
)
from orangecontrib.tasteogram.core.data.encoding import Encoded, encoded_numbers, encoded_texts
from orangecontrib.tasteogram.core.data.sparse import ranges, row_of, totals
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.results import FAINTEST, Part, Reason
from orangecontrib.tasteogram.i18n import _, listing

Distance = Literal["euclidean", "cosine"]
Weights = tuple[tuple[str, float], ...]
"""Names of attributes and their weights. Any other attribute weighs 1."""

MOST_NAMED = 3
"""A reason names so many of the words that are shared, and so many of the other things."""
FAINTEST_WORD = 1 / 4
"""A word is not named if it counts less than this share of the weightiest. It is one like "the"."""


class Feature(NamedTuple):
    attribute: str
    value: str | None
    """The value or the word that the column is for; None if the attribute is a number."""


class InCommon(NamedTuple):
    """What two points share. In each list, the weightiest comes first."""

    values: list[Part]
    """Values, keywords and near numbers."""
    words: list[Part]
    """The words of free texts that are worth naming."""
    other_words: list[Part]

    @property
    def parts(self) -> tuple[Part, ...]:
        named = sorted([*self.values, *self.words], key=lambda part: -part.value)
        return (*named, *self.other_words)

    def text(self, most_values: int) -> str:
        """For example "Teal, John; Fantasy; dragon, egg". Each word counts little, so all stay."""
        names = [name for name, _share in self.values[:most_values]]
        if self.words:
            names.append(listing([name for name, _share in self.words]))
        return listing(names, between="; " if any("," in name for name in names) else ", ")


class Features:
    """The items' attributes as `points`: a row for each item, and a column for each feature."""

    def __init__(self, data: Preferences, weights: Weights = (), kinds: Kinds = ()) -> None:
        self.data = data
        self.kinds = kinds_of(data, kinds)
        """The kind of each attribute that is no number, whether or not it could be used."""
        self.attributes: list[str] = []
        """The attributes that could be used, also those whose weight is 0."""
        self.features: list[Feature] = []
        self.described = np.zeros(len(data.items), dtype=bool)
        """Whether anything that is used is known about the item."""

        columns = [sp.csr_matrix((len(data.items), 0))]
        for name in data.attributes:
            encoded = self._encoded(name)
            if encoded is None:
                continue
            self.attributes.append(name)
            if weight := dict(weights).get(name, 1.0):
                self.features += [Feature(name, value) for value in encoded.names]
                self.described |= encoded.is_known
                columns.append(weight * encoded.columns)

        self.points = sp.hstack(columns, "csr").sorted_indices()
        self.spans = np.zeros(len(self.features))
        """The highest number in each column. The lowest is 0."""
        np.maximum.at(self.spans, self.points.indices, self.points.data)
        self.lengths = _lengths(self.points)
        self.numeric = np.array([feature.value is None for feature in self.features], dtype=bool)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Version 0.2 pickled the points as a dense array, and took every text for keywords."""
        kinds = {name: "keywords" for name, value in state["features"] if value is not None}
        vars(self).update({"kinds": kinds, **state, "points": sp.csr_matrix(state["points"])})

    def _encoded(self, attribute: str) -> Encoded | None:
        cells: Any = self.data.attributes[attribute]
        if attribute in self.kinds:
            return encoded_texts(without_volumes(cells), self.kinds[attribute])
        return encoded_numbers(cells)

    @property
    def obstacle(self) -> str:
        """Why items cannot be compared by what they are; or ""."""
        if not self.attributes:
            return _(
                "The items have no attributes to compare. Add columns such as genre or year, "
                "or connect an Item List to Pumice File."
            )
        if not self.features:
            return _("All the weights are 0, so nothing is compared. Move a slider up.")
        return ""

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence on how the attributes that are no numbers were taken, if any were."""
        taken = [
            _("{attribute} as {kind}").format(attribute=name, kind=KINDS.options[kind])
            for name, kind in self.kinds.items()
            if name in self.attributes
        ]
        if not taken:
            return ()
        return (_("It takes {kinds}.").format(kinds=", ".join(taken)),)

    def of_attribute(self, attribute: str) -> np.ndarray:
        """The positions of an attribute's features."""
        return np.flatnonzero([feature.attribute == attribute for feature in self.features])

    def mean_point(self, items: np.ndarray) -> np.ndarray:
        """The mean of these items' points, as a dense array."""
        starts = self.points.indptr[items]
        stored = ranges(starts, self.points.indptr[items + 1] - starts)
        sums = np.bincount(self.points.indices[stored], self.points.data[stored], len(self.spans))
        return sums / len(items)

    def point(self, item: int) -> np.ndarray:
        return self.mean_point(np.array([item]))

    # Comparing points.

    @cached_property
    def _by_feature(self) -> sp.csr_matrix:
        return self.points.T.tocsr()

    def products(self, points: sp.csr_matrix) -> np.ndarray:
        """These points x the items: their dot products."""
        return (points @ self._by_feature).toarray()

    def similarity(self, points: sp.csr_matrix, distance: Distance) -> np.ndarray:
        """These points x the items: 1 / (1 + the Euclidean distance), or the cosine."""
        products = self.products(points)
        lengths = _lengths(points)[:, None]
        if distance == "cosine":
            result = products / np.maximum(lengths * self.lengths, 1e-12)
        else:
            squares = np.round(lengths**2 + self.lengths**2 - 2 * products, 10)
            result = 1 / (1 + np.sqrt(np.maximum(squares, 0)))
        return np.where(self.described & (result > 0), result.round(9), np.nan)

    def between(self, items: slice, distance: Distance) -> np.ndarray:
        """These items x all items: their `similarity`."""
        result = self.similarity(self.points[items], distance)
        return np.where(self.described[items, None], result, np.nan)

    def fit(self, rows: sp.csr_matrix) -> np.ndarray:
        """From 0 to 1, how well each item fits the taste that each row of strengths shows.

        It is (1 + the cosine) / 2, as seen from the usual item: what all pick says nothing of you.
        Taking the usual point u from every point would fill the matrix, so the products of the
        moved points are multiplied out. For a taste t that adds up strengths of s, and a point p,

            (t - s u) · (p - u) = t · p - t · u - s (u · p - u · u)
        """
        counts = np.where(self.described, self.data.raters, 0)
        usual = counts @ self.points / max(counts.sum(), 1)
        usual_square = usual @ usual
        items_by_usual = self.points @ usual

        rows = rows @ sp.diags(self.described.astype(float))
        tastes = rows @ self.points
        sums = totals(rows, axis=1)
        tastes_by_usual = tastes @ usual

        products = self.products(tastes) - tastes_by_usual[:, None]
        products -= np.outer(sums, items_by_usual - usual_square)
        item_squares = self.lengths**2 - 2 * items_by_usual + usual_square
        taste_squares = _lengths(tastes) ** 2 - 2 * sums * tastes_by_usual + sums**2 * usual_square
        products *= _over_root(taste_squares)[:, None]
        products *= _over_root(item_squares) * self.described
        return ((1 + products) / 2).round(9).clip(0, 1)

    # Saying what is shared.

    def like_the_picks(self, picked: np.ndarray, item: int) -> Reason:
        """The reason that names what an item has in common with someone's picks."""
        picked = picked[self.described[picked]]
        if not self.described[item] or not len(picked):
            return Reason(_("There are no attributes to compare it by."))
        shared = self.in_common(self.mean_point(picked), item)
        if not shared.parts:
            return Reason(_("It shares no attribute with the picks."))
        text = _("Like the picks in: {attributes}").format(attributes=shared.text(MOST_NAMED))
        return Reason(text, shared.parts, leading=len(shared.values) + len(shared.words))

    def name(self, feature: int, item: int) -> str:
        """For example "Musical", or "Year 2013"; "" for what is not known."""
        attribute, value = self.features[feature]
        if value is not None:
            return value
        number = float(self.data.attributes[attribute][item])
        return "" if np.isnan(number) else f"{attribute} {number:g}"

    def in_common(self, point: np.ndarray, item: int) -> InCommon:
        """What an item shares with a point. Near numbers count as shared."""
        stored, _values = row_of(self.points, item)
        own = np.union1d(stored, np.flatnonzero(self.numeric))  # a number may be 0, and not stored
        mine = self.point(item)[own]
        theirs = point[own]
        # Two numbers share less as they draw apart, and nothing from a fifth of their span on.
        spans = self.spans[own]
        of_numbers = spans * np.maximum(spans - 5 * np.abs(mine - theirs), 0) / 2
        shares = np.where(self.numeric[own], of_numbers, 2 * mine * theirs)
        values: list[Part] = []
        words: list[Part] = []
        for feature, share in zip(own.tolist(), shares.tolist()):
            if share > FAINTEST and (name := self.name(feature, item)):
                (words if self.is_word(feature) else values).append(Part(name, share))
        named, others = telling_words(words)
        return InCommon(sorted(values, key=lambda part: -part.value), named, others)

    def is_word(self, feature: int) -> bool:
        """Whether the feature is of a free text."""
        return self.kinds.get(self.features[feature].attribute) == "text"


def kinds_of(data: Preferences, said: Kinds = ()) -> dict[str, Kind]:
    """The kind of each attribute that is no number: as the user has said, or else as guessed."""
    texts: dict[str, Any] = {
        name: cells
        for name, cells in data.attributes.items()
        if cells and isinstance(cells[0], str)
    }
    kinds = {match_key(name): kind for name, kind in said}
    return {
        name: kinds.get(match_key(name)) or guessed_kind(without_volumes(cells))
        for name, cells in texts.items()
    }


def unused_kinds(data: Preferences, kinds: Kinds) -> list[str]:
    """A sentence about the kinds that were said of a column that has no texts, if any were."""
    texts = [name for name, cells in data.attributes.items() if cells and isinstance(cells[0], str)]
    unknown = [name for name, _kind in kinds if match_key(name) not in map(match_key, texts)]
    if not unknown:
        return []
    text = _("The kinds of {unknown} are not used. The attributes that have text are: {names}.")
    return [text.format(unknown=listing(unknown), names=", ".join(texts) or "–")]


def telling_words(words: Iterable[Part]) -> tuple[list[Part], list[Part]]:
    """The few words that a reason names, and the others; the weightiest first."""
    ordered = sorted(words, key=lambda word: -word.value)
    named = [
        word for word in ordered[:MOST_NAMED] if word.value >= FAINTEST_WORD * ordered[0].value
    ]
    return named, ordered[len(named) :]


def _lengths(points: sp.csr_matrix) -> np.ndarray:
    return np.sqrt(totals(points.power(2), axis=1))


def _over_root(squares: np.ndarray) -> np.ndarray:
    """1 / a length, from its square; or 0 for one that is no more than an error of rounding."""
    return np.where(squares > 1e-10, np.maximum(squares, 1e-10) ** -0.5, 0)
