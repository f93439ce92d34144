"""A class's cards on a map of its two strongest hidden tastes, for the class to name."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.public_figures import FEWEST_SHOWN

COLUMNS, ROWS = 10, 3
"""The map is a grid, so that no card covers another."""
FEWEST_CARDS, MOST_CARDS = 6, 16


class MappedCard(NamedTuple):
    item: int
    column: int
    row: int


def taste_map(data: Preferences) -> list[MappedCard]:
    """Place the cards on which the class disagrees the most. With too few of those, give none.

    It has no people, and no card that only one or two have rated.
    """
    items = np.flatnonzero(data.raters >= FEWEST_SHOWN)
    if len(items) < FEWEST_CARDS or _all_agree(data, items):
        return []
    model = Factorization(factors=2).fit(data)
    assert isinstance(model, ProfileModel)
    points = _along_main_directions(model.items[items])
    farthest = np.argsort(-np.linalg.norm(points, axis=1), kind="stable")[:MOST_CARDS]
    cells = _nearest_free_cells(points[farthest])
    return [MappedCard(item, *cell) for item, cell in zip(items[farthest].tolist(), cells)]


def _all_agree(data: Preferences, items: np.ndarray) -> bool:
    """Whether each card got the same stars from all who rated it, which leaves nothing to find."""
    by_item = data.values.tocsc()
    return all(np.ptp(by_item[:, item].data) == 0 for item in items)


def _along_main_directions(profiles: np.ndarray) -> np.ndarray:
    """Turn the profiles so that the strongest taste runs across. A turn changes no prediction."""
    centred = profiles - profiles.mean(axis=0)
    _left, _strengths, directions = np.linalg.svd(centred, full_matrices=False)
    return centred @ directions.T


def _nearest_free_cells(points: np.ndarray) -> list[tuple[int, int]]:
    """Stretch the points over the grid, and give each a cell, so that they move the least."""
    middle = np.array([COLUMNS - 1, ROWS - 1]) / 2
    reach = np.maximum(np.abs(points).max(axis=0), 1e-12)
    wished = middle + middle * points / reach
    cells = list(product(range(COLUMNS), range(ROWS)))
    _points, taken = linear_sum_assignment(cdist(wished, np.array(cells), "sqeuclidean"))
    return [cells[cell] for cell in taken]
