"""A rating grid with its blanks filled from the neighbors, and what each person would like."""

from dataclasses import dataclass, replace

import numpy as np

from orangecontrib.tasteogram.core.entries import rows_of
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
        averaged, empty = int(self.averaged.sum()), int(np.isnan(self.values).sum())
        return int((~self.given).sum()) - averaged - empty, averaged, empty


def fill(data: Preferences, method: RatingNeighbors, progress: Progress = unwatched) -> FilledGrid:
    shape = data.values.shape
    if shape[0] * shape[1] > MOST_CELLS:
        raise Refusal(
            _(
                "The grid has more than {limit} million cells, which is too many to fill and "
                "show. Use a sample of the people."
            ).format(limit=MOST_CELLS // 1_000_000)
        )
    model = replace(method, order="rating").fit(data, part(progress, 0, 0.3))
    assert isinstance(model, RatingNeighborsModel)
    data, everyone = model.data, np.arange(shape[0])
    values, averaged = np.empty(shape), np.zeros(shape, dtype=bool)
    for rows in blocks(shape[0], 128, part(progress, 0.3, 0.9)):
        if isinstance(model, NeighborRatingsModel):
            values[rows], supported = model.estimates(everyone[rows])
            averaged[rows] = ~supported & ~np.isnan(values[rows])
        else:
            values[rows] = dense(model.scores(everyone[rows]))
    barred = rows_of(data.seen), data.seen.indices
    values[barred], averaged[barred] = np.nan, False
    given, where = np.zeros(shape, dtype=bool), (rows_of(data.values), data.values.indices)
    values[where], given[where] = data.values.data, True
    liked = values > (data.threshold + ROUNDING if data.rated else 0)
    likes, dislikes = (
        rank(data, scores, everyone, LISTED, progress=part(progress, start, start + 0.05))
        for scores, start in (
            (lambda people: np.where(liked[people], values[people], np.nan), 0.9),
            (lambda people: np.where(liked[people], np.nan, -values[people]), 0.95),
        )
    )
    return FilledGrid(model, values, given, averaged, likes, dislikes)
