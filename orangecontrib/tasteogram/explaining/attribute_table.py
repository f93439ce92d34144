"""The table that "by what they are" measures: attributes as numbers, and the sums over them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.attributes import Distance, Features, Weights
from orangecontrib.tasteogram.core.data.encoding import UNKNOWN
from orangecontrib.tasteogram.explaining.distance_sums import added
from orangecontrib.tasteogram.explaining.distance_sums import number as to_places
from orangecontrib.tasteogram.i18n import _

number = partial(to_places, places=3)


class AttributeTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    """The weights; and for each item its title and its cells."""
    sums: list[str]
    """How far each of the other items is from the first."""


def attribute_table(
    features: Features, weights: Weights, distance: Distance, items: list[int]
) -> AttributeTable:
    """The table for these items, with only the columns in which one of them has something.

    A cell is a 0 or a 1, or a number from 0 to 1, and then what it counts after the weight. A word
    of a text has only what it counts, and the first item's weightiest words come first.
    """
    shown = _columns_shown(features, items)
    points = features.points[items][:, shown].toarray()
    weight_of = dict(weights)
    titles = features.data.items.at(items)
    header = [""]
    columns = [[_("Weight"), *titles]]
    for feature, counted in zip(shown, points.T):
        attribute, value = features.features[feature]
        weight = weight_of.get(attribute, 1.0)
        if value is None:
            plain = counted / weight
        elif features.is_word(feature):
            plain = counted
        else:
            plain = np.sign(counted)
        header.append("\n".join([attribute, _heading(value)]))
        columns.append([f"{weight:g}", *map(_cell, plain, counted)])
    sums = [
        f"{other}: {_working(points[0], point, distance)}"
        for other, point in zip(titles[1:], points[1:])
    ]
    return AttributeTable(header, [list(row) for row in zip(*columns)], sums)


def _columns_shown(features: Features, items: list[int]) -> list[int]:
    """The features that any of these items has, and the numbers. Texts' words come last."""
    has_any = features.points[items].getnnz(axis=0) > 0
    shown = np.flatnonzero(has_any | features.numeric).tolist()
    words = list(filter(features.is_word, shown))
    others = sorted(set(shown) - set(words))
    first_item = features.point(items[0])
    return others + sorted(words, key=lambda word: -first_item[word])


def _heading(value: str | None) -> str:
    if value is None:
        return _("0 to 1")
    return _("not known") if value == UNKNOWN else value


def _cell(plain: float, weighted: float) -> str:
    before = number(plain)
    after = number(weighted)
    return before if before == after else f"{before} → {after}"


def _working(one: np.ndarray, other: np.ndarray, distance: Distance) -> str:
    """The similarity of two points, written out as a sum.

    Terms that are 0 are left out.
    """
    if distance == "cosine":
        products = added(f"{number(a)} × {number(b)}" for a, b in zip(one, other) if a * b) or "0"
        lengths = np.linalg.norm([one, other], axis=1)
        cosine = one @ other / max(lengths[0] * lengths[1], 1e-12)
        return f"({products}) / ({number(lengths[0])} × {number(lengths[1])}) = {cosine:.2f}"
    gaps = np.abs(one - other)
    length = np.linalg.norm(gaps)
    squares = added(f"{number(gap)}²" for gap in gaps if gap > 1e-9) or "0"
    text = _("distance {distance}, similarity {similarity}")
    return text.format(
        distance=f"√({squares}) = {length:.2f}",
        similarity=f"1 / (1 + {length:.2f}) = {1 / (1 + length):.2f}",
    )
