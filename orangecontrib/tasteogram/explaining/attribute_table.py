"""The table that "by what they are" measures: attributes as numbers, and the sums over them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.attributes import Distance, Features, Weights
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

    A cell is a 0 or a 1, or a number from 0 to 1, and then what it counts after the weight.
    """
    points = features.points[items]
    weight_of = dict(weights)
    shown = np.flatnonzero(points.any(axis=0) | features.numeric)
    titles = features.data.items.at(items)
    header = [""]
    columns = [[_("Weight"), *titles]]
    for place in shown:
        attribute, value = features.features[place]
        weight = weight_of.get(attribute, 1.0)
        header.append("\n".join([attribute, value or _("0 to 1")]))
        plain = points[:, place] / weight if value is None else np.sign(points[:, place])
        columns.append([f"{weight:g}", *map(_cell, plain, points[:, place])])
    sums = [
        f"{other}: {_working(points[0], point, distance)}"
        for other, point in zip(titles[1:], points[1:])
    ]
    return AttributeTable(header, [list(row) for row in zip(*columns)], sums)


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
