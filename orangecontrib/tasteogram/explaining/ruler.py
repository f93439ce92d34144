"""Two attributes of the items as a drawing, in which a ruler gives the distances."""

from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.i18n import _

MOST_TICKS = 6


class Axis(NamedTuple):
    name: str
    places: np.ndarray
    """Of every item, with the attribute's weight; NaN where it is not known."""
    ticks: list[tuple[float, str]]


def axis(features: Features, attribute: str, item: int) -> Axis:
    """A number runs from its lowest value. Words have no order, so they run from `item`'s own."""
    own = [i for i, feature in enumerate(features.features) if feature.attribute == attribute]
    points, cells = features.points[:, own], features.data.attributes[attribute]
    if not isinstance(cells[0], str):
        values = np.array(cells, dtype=float)
        places = np.where(np.isnan(values), np.nan, points.sum(axis=1))
        levels, first = np.unique(values, return_index=True)
        marked = first[~np.isnan(levels)]
        marked = marked if len(marked) <= MOST_TICKS else marked[[0, -1]]
        ticks = [(float(places[each]), f"{values[each]:g}") for each in marked]
    else:
        places = np.linalg.norm(points - points[item], axis=1).round(9)
        places[np.array(cells) == ""] = np.nan
        farthest = float(np.fmax.reduce(places, initial=0))
        others = {str(cells[each]) for each in np.flatnonzero(places == farthest)}
        ticks = [(0, str(cells[item])), (farthest, min(others) if len(others) == 1 else _("other"))]
    return Axis(attribute, places, ticks if own else [])


def length_text(length: float) -> str:
    """With the root of a whole number as the textbook has it."""
    square = round(length**2)
    if abs(length - round(length, 2)) > 1e-9 and abs(length**2 - square) < 1e-8:
        return f"√{square} = {length:.2f}"
    return f"{round(length, 2):g}"
