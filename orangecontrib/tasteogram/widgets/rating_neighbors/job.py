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


class Result(NamedTuple):
    filled: FilledGrid
    distances: DistMatrix | None
    table: Table
    notes: list[str]
    given_threshold: float


def predict(
    table: Table,
    method: RatingNeighbors,
    threshold: OwnThreshold,
    hide_names: bool,
    progress: Progress,
) -> Result:
    given = to_preferences(table, progress=still(progress))
    filled = fill(threshold.applied_to(given), method, part(progress, 0, 0.8))
    data, distances, notes = filled.model.data, None, []
    table = filled_table(data, filled.values.round(4))
    if len(data.people) <= MOST_COMPARED:
        between = filled.model.distances(part(progress, 0.8, 1))
        if strangers := int(np.isnan(between).sum()) // 2:  # clustering needs a number
            least = np.ptp(data.scale) if method.measure in DISTANCES else 1
            between[np.isnan(between)] = farthest = max(np.nanmax(between), least)
            note = ngettext(
                "{count} pair of people shares no rating, and is sent as {distance:.3g} apart.",
                "{count} pairs of people share no rating, and are sent as {distance:.3g} apart.",
                strangers,
            )
            notes.append(note.format(count=strangers, distance=farthest))
        distances = to_distances(data, between)
    if hide_names:  # filled anew, so that not even the order of the rows tells who is who
        filled = fill(disguised(data), method, still(progress))
    notes = [summary(data), *legend(filled), *notes, *filled.model.data.notes]
    return Result(filled, distances, table, notes, given.threshold)


def legend(filled: FilledGrid) -> list[str]:
    counts = predicted, averaged, empty = filled.tally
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
    notes = [text.format(count=count) for text, count in zip(sentences, counts) if count]
    if not filled.model.data.rated:
        notes.append(_("These are picks, so cells show scores rather than ratings."))
    return notes
