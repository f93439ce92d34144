"""Two attributes of the items as a drawing, in which a ruler gives the distances."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.sparse import totals
from orangecontrib.tasteogram.core.preferences import Column
from orangecontrib.tasteogram.i18n import _

MOST_TICKS = 6


class Axis(NamedTuple):
    name: str
    places: np.ndarray
    """Each item's place, with the attribute's weight; NaN where it is not known."""
    ticks: list[tuple[float, str]]


def axis(features: Features, attribute: str, item: int) -> Axis:
    """One attribute as an axis, for a drawing that is about `item`."""
    own = features.of_attribute(attribute)
    points = features.points[:, own]
    cells = features.data.attributes[attribute]
    if isinstance(cells[0], str):
        found = _axis_of_words(attribute, points, cells, item)
    else:
        found = _axis_of_numbers(attribute, points, np.array(cells, dtype=float))
    return found if len(own) else found._replace(ticks=[])  # at weight 0, all are in one place


def _axis_of_numbers(name: str, points: sp.csr_matrix, values: np.ndarray) -> Axis:
    """It runs from the lowest value. Each value has a tick or, if they are many, the two ends."""
    places = np.where(np.isnan(values), np.nan, totals(points, axis=1))
    levels, first_with_level = np.unique(values, return_index=True)
    marked = first_with_level[~np.isnan(levels)]
    if len(marked) > MOST_TICKS:
        marked = marked[[0, -1]]
    return Axis(name, places, [(float(places[item]), f"{values[item]:g}") for item in marked])


def _axis_of_words(name: str, points: sp.csr_matrix, cells: Column, item: int) -> Axis:
    """Words have no order, so it shows how far each item's words are from those of `item`."""
    gaps = points - points[np.full(len(cells), item)]
    places = np.sqrt(totals(gaps.power(2), axis=1)).round(9)
    places[np.array(cells) == ""] = np.nan
    farthest = float(np.fmax.reduce(places, initial=0))
    at_far_end = {str(cells[each]) for each in np.flatnonzero(places == farthest)}
    far_label = min(at_far_end) if len(at_far_end) == 1 else _("other")
    return Axis(name, places, [(0, str(cells[item])), (farthest, far_label)])


def length_text(length: float) -> str:
    """A length to two decimals. The root of a whole number is shown too, as in the textbook."""
    square = round(length**2)
    if abs(length - round(length, 2)) > 1e-9 and abs(length**2 - square) < 1e-8:
        return f"√{square} = {length:.2f}"
    return f"{round(length, 2):g}"
