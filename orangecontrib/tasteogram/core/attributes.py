"""What items *are*, as numbers: each item is a point, and similar items lie close together.

A number is scaled to run from 0 to 1; an unknown one is put at the mean. A category gets a column
for each value, and so does a list of keywords. Each attribute is scaled so that two items that
differ in it completely are 1 apart, and then multiplied by its weight.
"""

import re
from collections.abc import Iterator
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
"""Of one attribute; the rarest are left out."""
MOST_NUMBERS = 20_000_000


class Feature(NamedTuple):
    attribute: str
    value: str | None
    """None for a number."""


class Features:
    def __init__(self, data: Preferences, weights: Weights = ()) -> None:
        self.data = data
        self.attributes: list[str] = []
        """All that could be used, also those whose weight is 0."""
        self.features: list[Feature] = []
        columns: list[np.ndarray] = []
        for name, cells in data.attributes.items():
            encoded = dict(_numbers(cells) if _is_numeric(cells) else _words(cells))
            weight = dict(weights).get(name, 1.0)
            self.attributes += [name] * bool(encoded)
            for value, column in encoded.items() if weight else ():
                self.features.append(Feature(name, value))
                columns.append(weight * column)
            check_size(len(data.items), len(columns))
        self.points = np.column_stack([np.empty((len(data.items), 0)), *columns])
        self.spans = self.points.max(axis=0, initial=0)
        self.lengths = np.linalg.norm(self.points, axis=1)
        self.numeric = np.array([feature.value is None for feature in self.features], dtype=bool)
        known = [_known(data.attributes[name]) for name in {f.attribute for f in self.features}]
        self.described = np.any([np.zeros(len(data.items), dtype=bool), *known], axis=0)
        """Whether anything is known about the item."""

    @property
    def obstacle(self) -> str:
        """Why items cannot be compared by what they are; or ""."""
        if not self.attributes:
            return _(
                "The items have no attributes to compare. Add columns such as genre or year, "
                "or connect an Item List to Pumice File."
            )
        return (
            ""
            if self.features
            else _("All the weights are 0, so nothing is compared. Move a slider up.")
        )

    def similarity(self, points: np.ndarray, distance: Distance) -> np.ndarray:
        """Of these points to every item: 1 / (1 + the Euclidean distance), or the cosine."""
        products, lengths = points @ self.points.T, np.linalg.norm(points, axis=1, keepdims=True)
        if distance == "cosine":
            result = products / np.maximum(lengths * self.lengths, 1e-12)
        else:
            squares = np.round(lengths**2 + self.lengths**2 - 2 * products, 10)
            result = 1 / (1 + np.sqrt(np.maximum(squares, 0)))
        return np.where(self.described & (result > 0), result.round(9), np.nan)

    def between(self, items: slice, distance: Distance) -> np.ndarray:
        result = self.similarity(self.points[items], distance)
        return np.where(self.described[items, None], result, np.nan)

    def fit(self, rows: sp.csr_matrix) -> np.ndarray:
        """From 0 to 1, how well each item fits the taste that each row of strengths shows.

        It is (1 + the cosine) / 2, as seen from the usual item: what all pick says nothing of you.
        """
        weights = self.data.raters * self.described
        usual = weights @ self.points / max(weights.sum(), 1)
        points = (self.points - usual) * self.described[:, None]
        return ((1 + _unit(rows @ points) @ _unit(points).T) / 2).round(9)

    def like_the_picks(self, picked: np.ndarray, item: int) -> Reason:
        picked = picked[self.described[picked]]
        if not self.described[item] or not len(picked):
            return Reason(_("There are no attributes to compare it by."))
        parts = tuple(map(Part._make, self.in_common(self.points[picked].mean(axis=0), item)))
        if not parts:
            return Reason(_("It shares no attribute with the picks."))
        names = listing([name for name, _share in parts[:3]])
        return Reason(_("Like the picks in: {attributes}").format(attributes=names), parts)

    def name(self, feature: int, item: int) -> str:
        """For example "Musical", or "Year 2013"; "" for a number that is not known."""
        attribute, value = self.features[feature]
        number = self.data.attributes[attribute][item]
        return value or (f"{attribute} {number:g}" if number == number else "")

    def in_common(self, point: np.ndarray, item: int) -> list[tuple[str, float]]:
        """What an item shares with a point, the weightiest first. Near numbers count as shared."""
        own, spans = self.points[item], self.spans[self.numeric]
        shares = 2 * own * point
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


def _numbers(cells: Column) -> Iterator[tuple[str | None, np.ndarray]]:
    values, known = np.array(cells, dtype=float), _known(cells)
    if known.any() and np.ptp(values[known]):
        values[~known] = values[known].mean()
        yield None, (values - values.min()) / np.ptp(values)


def _words(cells: Column) -> Iterator[tuple[str | None, np.ndarray]]:
    """Nothing for a column that groups no items, such as titles in another language."""
    spelling: dict[str, str] = {}
    holders: dict[str, list[int]] = {}
    sizes = np.zeros(len(cells))
    for item, cell in enumerate(cells):
        words = {match_key(word): word.strip() for word in re.split(r"[;,|\n]", str(cell))}
        words.pop("", None)
        sizes[item] = len(words)
        for key, word in words.items():
            spelling.setdefault(key, word)
            holders.setdefault(key, []).append(item)
    grouped = {item for items in holders.values() if len(items) > 1 for item in items}
    if len(holders) > 1 and len(grouped) > np.count_nonzero(sizes) / 5:
        for key in sorted(holders, key=lambda key: (-len(holders[key]), key))[:MOST_VALUES]:
            column = np.zeros(len(cells))
            column[holders[key]] = (2 * sizes[holders[key]]) ** -0.5
            yield spelling[key], column
