"""A rating grid with its blanks filled from the neighbors, and what each person would like."""

from dataclasses import dataclass, replace

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.rating_neighbors import (
    NeighborRatingsModel,
    RatingNeighbors,
    RatingNeighborsModel,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.ranking.lists import Lists, rank
from orangecontrib.tasteogram.core.ranking.scores import ROUNDING, dense
from orangecontrib.tasteogram.i18n import _

MOST_CELLS = 10_000_000
LISTED = 5


@dataclass(frozen=True, eq=False)
class FilledGrid:
    """The arrays are people x items."""

    model: RatingNeighborsModel
    values: np.ndarray
    """What was given, or else predicted, or else NaN."""
    given: np.ndarray
    averaged: np.ndarray
    """Whether the cell has no neighbors, and was filled from the averages."""
    likes: Lists
    """Predictions above the threshold, the highest first. On picks, the best scores."""
    dislikes: Lists
    """The other predictions, the lowest first; scores are negated. Picks tell of no dislikes."""

    @property
    def tally(self) -> tuple[int, int, int]:
        """How many blanks were filled from neighbors, from averages, and not at all."""
        blanks = int((~self.given).sum())
        averaged = int(self.averaged.sum())
        empty = int(np.isnan(self.values).sum())
        return blanks - averaged - empty, averaged, empty


def fill(data: Preferences, method: RatingNeighbors, progress: Progress = unwatched) -> FilledGrid:
    """Fit the method, and predict every blank of the grid."""
    if len(data.people) * len(data.items) > MOST_CELLS:
        raise Refusal(
            _(
                "The grid has more than {limit} million cells, which is too many to fill and "
                "show. Use a sample of the people."
            ).format(limit=MOST_CELLS // 1_000_000)
        )
    model = replace(method, order="rating").fit(data, part(progress, 0, 0.3))
    assert isinstance(model, RatingNeighborsModel)
    data = model.data
    values, averaged = _predicted(model, part(progress, 0.3, 0.9))

    # Nothing is predicted for what a person has rated, or for themself.
    seen = rows_of(data.seen), data.seen.indices
    values[seen] = np.nan
    averaged[seen] = False
    rated = rows_of(data.values), data.values.indices
    values[rated] = data.values.data
    given = np.zeros(values.shape, dtype=bool)
    given[rated] = True

    is_liked = values > (data.threshold + ROUNDING if data.rated else 0)

    def like_scores(people: np.ndarray) -> np.ndarray:
        return np.where(is_liked[people], values[people], np.nan)

    def dislike_scores(people: np.ndarray) -> np.ndarray:
        return np.where(is_liked[people], np.nan, -values[people])

    everyone = np.arange(len(data.people))
    likes = rank(data, like_scores, everyone, LISTED, progress=part(progress, 0.9, 0.95))
    dislikes = rank(data, dislike_scores, everyone, LISTED, progress=part(progress, 0.95, 1))
    return FilledGrid(model, values, given, averaged, likes, dislikes)


def _predicted(model: RatingNeighborsModel, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """The score of every cell, and whether it comes from the averages alone."""
    everyone = np.arange(len(model.data.people))
    if isinstance(model, NeighborRatingsModel):
        values, has_neighbors = model.estimates(everyone, progress)
        return values, ~has_neighbors & ~np.isnan(values)
    values = np.empty(model.data.values.shape)
    for rows in blocks(len(everyone), 128, progress):
        values[rows] = dense(model.scores(everyone[rows]))
    return values, np.zeros(values.shape, dtype=bool)
