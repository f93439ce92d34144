"""Distances between people as Orange's DistMatrix, and neighbors from anyone's."""

from dataclasses import replace

import numpy as np
from Orange.data import Domain, StringVariable, Table
from Orange.misc import DistMatrix

from orangecontrib.tasteogram.core.comparing.similarity import similarity_rows
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.roles import Side
from orangecontrib.tasteogram.signals.networks import names_of
from orangecontrib.tasteogram.signals.row_ids import identified
from orangecontrib.tasteogram.signals.tables import is_long, people_table, to_preferences


class JaccardMatrix(DistMatrix):
    """Distances that know the picks that they came from. A part of them, or a copy, does not."""

    picks: Preferences | None = None
    between: Side = "people"
    nodes: Table | None = None
    """What is known of each row's person or item."""


def to_distances(
    data: Preferences, distances: np.ndarray, jaccard: Side | None = None
) -> DistMatrix:
    """Distances between `data.people`. If they are its `jaccard_distances`, say who those are."""
    rows = people_table(data)
    if is_long(rows):
        names = np.array(data.people, dtype=object)[:, None]
        domain = Domain([], metas=[StringVariable("Name")])
        rows = Table.from_numpy(domain, np.empty((len(names), 0)), metas=names)
        rows = identified(rows, _("People"), data.row_ids.people, data.people)
    if jaccard is None:
        return DistMatrix(distances, rows, axis=1)
    matrix = JaccardMatrix(distances, rows, axis=1)
    matrix.picks, matrix.between = data, jaccard
    return matrix


def people_of(matrix: DistMatrix) -> Names:
    """The names of the rows. Stock Distances by columns sends the table whose columns they are."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise Refusal(_("These distances are not between the same people. Send a square matrix."))
    rows = matrix.row_items
    if isinstance(rows, Table) and matrix.axis == 0:
        names = Names(var.name for var in rows.domain.attributes)
    else:
        names = names_of(range(len(matrix)) if rows is None else rows)
    return names if len(names) == len(matrix) else Names.numbered(len(matrix))


def picks_behind(matrix: DistMatrix, progress: Progress) -> Preferences | None:
    """The picks that these are the Jaccard distances of, if they are, whoever computed them."""
    if isinstance(matrix, JaccardMatrix) and matrix.picks is not None:
        return matrix.picks
    people = people_of(matrix)
    if not isinstance(matrix.row_items, Table):
        return None
    try:
        data = to_preferences(matrix.row_items, "people" if matrix.axis else "items")
    except Refusal:
        return None
    positions = data.people.match(people)
    if (positions < 0).any():
        return None
    data = replace(data.select(positions), notes=())
    similarities, counts = similarity_rows(data), data.pick_counts
    for rows in blocks(len(people), 128, progress):
        similarity = similarities(rows)
        compared = counts[rows, None] + counts > 0  # others call two people with no picks alike
        if not np.allclose(np.asarray(matrix[rows])[compared], 1 - similarity[compared]):
            return None
    return data
