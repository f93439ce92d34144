"""What items *are*, as numbers: each item is a point, and similar items lie close together.

A number is scaled to run from 0 to 1; an unknown one is put at the mean. A category gets a column
for each value, and so does a list of keywords. Each attribute is scaled so that two items that
differ in it completely are 1 apart, and then multiplied by its weight.
"""

import re
from typing import Literal, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Column, Preferences
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.i18n import _, listing

Distance = Literal["euclidean", "cosine"]
Weights = tuple[tuple[str, float], ...]
"""Names of attributes and their weights. Any other attribute weighs 1."""

MOST_VALUES = 200
"""One attribute gets at most so many columns. Its rarest values are left out."""
MOST_NUMBERS = 20_000_000


class Feature(NamedTuple):
    attribute: str
    value: str | None
    """The word that the column is for; None if the attribute is a number."""


class Features:
    """The items' attributes as `points`: a row for each item, and a column for each feature."""

    def __init__(self, data: Preferences, weights: Weights = ()) -> None:
        self.data = data
        self.attributes: list[str] = []
        """The attributes that could be used, also those whose weight is 0."""
        self.features: list[Feature] = []
        self.described = np.zeros(len(data.items), dtype=bool)
        """Whether anything that is used is known about the item."""

        columns = [np.empty((len(data.items), 0))]
        for name, cells in data.attributes.items():
            encoded = _number_column(cells) if _is_numeric(cells) else _word_columns(cells)
            if encoded:
                self.attributes.append(name)
            weight = dict(weights).get(name, 1.0)
            if encoded and weight:
                self.features += [Feature(name, value) for value in encoded]
                self.described |= _known(cells)
                columns += [weight * column for column in encoded.values()]
            check_size(len(data.items), len(self.features))

        self.points = np.column_stack(columns)
        self.spans = self.points.max(axis=0, initial=0)
        self.lengths = np.linalg.norm(self.points, axis=1)
        self.numeric = np.array([feature.value is None for feature in self.features], dtype=bool)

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

    def similarity(self, points: np.ndarray, distance: Distance) -> np.ndarray:
        """These points x the items: 1 / (1 + the Euclidean distance), or the cosine."""
        products = points @ self.points.T
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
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
        """
        weights = np.where(self.described, self.data.raters, 0)
        usual = weights @ self.points / max(weights.sum(), 1)
        points = np.where(self.described[:, None], self.points - usual, 0)
        tastes = rows @ points
        cosines = _unit(tastes) @ _unit(points).T
        return ((1 + cosines) / 2).round(9)

    def like_the_picks(self, picked: np.ndarray, item: int) -> Reason:
        """The reason that names what an item has in common with someone's picks."""
        picked = picked[self.described[picked]]
        if not self.described[item] or not len(picked):
            return Reason(_("There are no attributes to compare it by."))
        taste = self.points[picked].mean(axis=0)
        parts = tuple(Part(name, share) for name, share in self.in_common(taste, item))
        if not parts:
            return Reason(_("It shares no attribute with the picks."))
        names = listing([name for name, _share in parts[:3]])
        return Reason(_("Like the picks in: {attributes}").format(attributes=names), parts)

    def name(self, feature: int, item: int) -> str:
        """For example "Musical", or "Year 2013"; "" for a number that is not known."""
        attribute, value = self.features[feature]
        if value is not None:
            return value
        number = float(self.data.attributes[attribute][item])
        return "" if np.isnan(number) else f"{attribute} {number:g}"

    def in_common(self, point: np.ndarray, item: int) -> list[tuple[str, float]]:
        """What an item shares with a point, the weightiest first. Near numbers count as shared."""
        own = self.points[item]
        shares = 2 * own * point
        # Two numbers share less as they draw apart, and nothing from a fifth of their span on.
        spans = self.spans[self.numeric]
        gaps = np.abs(own - point)[self.numeric]
        shares[self.numeric] = spans * np.maximum(spans - 5 * gaps, 0) / 2
        found = [f for f in np.argsort(-shares, kind="stable").tolist() if shares[f] > 1e-9]
        named = [(self.name(feature, item), float(shares[feature])) for feature in found]
        return [(name, share) for name, share in named if name]


def check_size(rows: int, features: int) -> None:
    if rows * features > MOST_NUMBERS:
        message = _(
            "The attributes would take more than {limit} million numbers. "
            "Remove some columns, or use a part of the data."
        )
        raise Refusal(message.format(limit=MOST_NUMBERS // 1_000_000))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _is_numeric(cells: Column) -> bool:
    return bool(cells) and not isinstance(cells[0], str)


def _known(cells: Column) -> np.ndarray:
    return np.isfinite(np.array(cells, float)) if _is_numeric(cells) else np.array(cells) != ""


def _number_column(cells: Column) -> dict[str | None, np.ndarray]:
    """The numbers scaled from 0 to 1, under the key None; or nothing, if they are all the same."""
    values = np.array(cells, dtype=float)
    known = _known(cells)
    if not known.any() or not np.ptp(values[known]):
        return {}
    values[~known] = values[known].mean()
    return {None: (values - values.min()) / np.ptp(values)}


def _word_columns(cells: Column) -> dict[str | None, np.ndarray]:
    """A column for each word; or none if the words group no items, as translated titles do."""
    spelling: dict[str, str] = {}
    items_with: dict[str, list[int]] = {}
    word_counts = np.zeros(len(cells))
    for item, cell in enumerate(cells):
        words = {match_key(word): word.strip() for word in re.split(r"[;,|\n]", str(cell))}
        words.pop("", None)
        word_counts[item] = len(words)
        for key, word in words.items():
            spelling.setdefault(key, word)
            items_with.setdefault(key, []).append(item)

    sharing_a_word = {item for items in items_with.values() if len(items) > 1 for item in items}
    if len(items_with) <= 1 or len(sharing_a_word) <= np.count_nonzero(word_counts) / 5:
        return {}

    columns: dict[str | None, np.ndarray] = {}
    commonest_first = sorted(items_with, key=lambda key: (-len(items_with[key]), key))
    for key in commonest_first[:MOST_VALUES]:
        items = items_with[key]
        column = np.zeros(len(cells))
        # Each item's words then have a length of √½, so two items that share none are 1 apart.
        column[items] = (2 * word_counts[items]) ** -0.5
        columns[spelling[key]] = column
    return columns
