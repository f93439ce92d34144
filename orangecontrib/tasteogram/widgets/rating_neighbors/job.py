"""From a table to its grid with the blanks predicted."""

from typing import NamedTuple

import numpy as np
from Orange.data import Table
from Orange.misc import DistMatrix

from orangecontrib.tasteogram.core.methods.rating_neighbors import (
    MOST_COMPARED,
    RatingNeighbors,
)
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.rating_similarity import DISTANCES
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid, fill
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.signals.distances import to_distances
from orangecontrib.tasteogram.signals.tables import filled_table, to_preferences
from orangecontrib.tasteogram.widgets.framework.threshold import OwnThreshold


class PredictedGrid(NamedTuple):
    filled: FilledGrid
    """The grid to show, which has animals while names are hidden."""
    table: Table
    distances: DistMatrix | None
    """The distances between people, or None if there are too many people."""
    notes: list[str]
    given_threshold: float


def predict_grid(
    table: Table,
    method: RatingNeighbors,
    threshold: OwnThreshold,
    hide_names: bool,
    progress: Progress,
) -> PredictedGrid:
    """Fill the blanks of the table's grid, and find the distances between its people."""
    given = to_preferences(table, progress=still(progress))
    filled = fill(threshold.applied_to(given), method, part(progress, 0, 0.8))
    data = filled.model.data
    output = filled_table(data, filled.values.round(4))

    distances = None
    distance_notes = []
    if len(data.people) <= MOST_COMPARED:
        between = filled.model.distances(part(progress, 0.8, 1))
        # Similarities give distances of about 1. Differences in stars can span the scale.
        far = np.ptp(data.scale) if method.measure in DISTANCES else 1
        distance_notes = _fill_unknown_distances(between, far)
        distances = to_distances(data, between)

    if hide_names:  # filled anew, so that not even the order of the rows tells who is who
        filled = fill(disguised(data), method, still(progress))
    notes = [summary(data), *_legend(filled), *distance_notes, *filled.model.data.notes]
    return PredictedGrid(filled, output, distances, notes, given.threshold)


def _fill_unknown_distances(distances: np.ndarray, far: float) -> list[str]:
    """Put people who share no rating far apart, in place, and give the note that says so.

    Clustering needs a number for each pair. They get `far`, or the largest distance if larger.
    """
    is_unknown = np.isnan(distances)
    pairs = int(is_unknown.sum()) // 2  # each is in the matrix twice
    if not pairs:
        return []
    farthest = max(np.nanmax(distances), far)
    distances[is_unknown] = farthest
    note = ngettext(
        "{count} pair of people shares no rating, and is sent as {distance:.3g} apart.",
        "{count} pairs of people share no rating, and are sent as {distance:.3g} apart.",
        pairs,
    )
    return [note.format(count=pairs, distance=farthest)]


def _legend(filled: FilledGrid) -> list[str]:
    """Say how each kind of filled cell looks, and how many there are of it."""
    predicted, averaged, empty = filled.tally
    sentences = (
        ngettext(
            "{count} rounded cell is predicted from neighbors.",
            "{count} rounded cells are predicted from neighbors.",
            predicted,
        ),
        ngettext(
            "{count} cell with ~ has no neighbors, and comes from the averages.",
            "{count} cells with ~ have no neighbors, and come from the averages.",
            averaged,
        ),
        ngettext(
            "{count} cell with ? cannot be predicted.",
            "{count} cells with ? cannot be predicted.",
            empty,
        ),
    )
    counts = (predicted, averaged, empty)
    notes = [text.format(count=count) for text, count in zip(sentences, counts) if count]
    if not filled.model.data.rated:
        notes.append(_("These are picks, so cells show scores rather than ratings."))
    return notes
