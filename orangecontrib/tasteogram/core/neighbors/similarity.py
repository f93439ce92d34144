"""How alike two people are: the Jaccard index, shared picks over picks of either.

A correctly rounded division gives equal fractions the same float and, for counts below 2**26,
different fractions different floats. So these similarities can be compared exactly, with `==`.
"""

from collections.abc import Callable

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, unwatched
from orangecontrib.tasteogram.i18n import _

MATRIX_LIMIT = 5_000
"""The most people in a full people x people matrix: 200 MB of distances."""


def jaccard(shared: np.ndarray | int, own: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The similarity of people with `own` and `others` picks, `shared` of them in common."""
    return shared / np.maximum(own + others - shared, 1).astype(float)


def shared_with(data: Preferences, person: int) -> np.ndarray:
    """How many picks each person shares with this one."""
    picked = np.zeros(len(data.items))
    picked[data.picked_by(person)] = 1
    return (data.picks @ picked).astype(int)


def own_tastes(data: Preferences) -> np.ndarray:
    """The positions of those who have picks, but share none with anyone."""
    picks_with_other_fans = data.picks @ (data.popularity > 1)
    return np.flatnonzero((picks_with_other_fans == 0) & (data.pick_counts > 0))


def shared_items(data: Preferences, person: int, other: int) -> np.ndarray:
    """The positions of the items that both picked."""
    return np.intersect1d(data.picked_by(person), data.picked_by(other), assume_unique=True)


def similarity_rows(data: Preferences) -> Callable[[slice], np.ndarray]:
    """A function that gives some people's similarities to everyone."""
    fans = data.picks.T.tocsr()
    counts = data.pick_counts

    def similarities(rows: slice) -> np.ndarray:
        shared = (data.picks[rows] @ fans).toarray()
        return jaccard(shared, counts[rows, None], counts)

    return similarities


def jaccard_distances(data: Preferences, progress: Progress = unwatched) -> np.ndarray:
    """One minus the similarity, for all pairs; 0 on the diagonal."""
    count = len(data.people)
    if count > MATRIX_LIMIT:
        raise Refusal(
            _(
                "A table of all pairs holds at most {limit} rows, and this one would have {count}. "
                "Connect the data straight to Neighbors Network, which needs no such table."
            ).format(limit=MATRIX_LIMIT, count=count)
        )
    distances = np.empty((count, count))
    similarities = similarity_rows(data)
    for rows in blocks(count, 128, progress):
        distances[rows] = 1 - similarities(rows)
    np.fill_diagonal(distances, 0)
    return distances
