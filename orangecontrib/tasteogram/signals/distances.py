"""Distances between people as Orange's DistMatrix, and neighbors from anyone's."""

from dataclasses import replace

import numpy as np
from Orange.data import Domain, StringVariable, Table
from Orange.misc import DistMatrix

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors.similarity import similarity_rows
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.roles import Side
from orangecontrib.tasteogram.signals.networks import names_of
from orangecontrib.tasteogram.signals.row_ids import identified
from orangecontrib.tasteogram.signals.tables import is_long, people_table, to_preferences

ROWS_AT_ONCE = 128


class JaccardMatrix(DistMatrix):
    """Distances that know the picks that they came from. A part of them, or a copy, does not."""

    picks: Preferences | None = None
    between: Side = "people"
    """What the rows are. Items are compared as if they were the people of `picks`."""
    nodes: Table | None = None
    """What else is known of each row's person or item, for Network Explorer to colour by."""


def to_distances(
    data: Preferences, distances: np.ndarray, jaccard: Side | None = None
) -> DistMatrix:
    """Wrap the distances between `data.people` for a wire.

    If they are the Jaccard distances of its picks, `jaccard` says whether its "people" really
    are people or items, and the matrix carries those picks.
    """
    rows = people_table(data)
    if is_long(rows):  # the matrix needs a row for each person, so it gets just their names
        names = np.array(data.people, dtype=object)[:, None]
        domain = Domain([], metas=[StringVariable("Name")])
        rows = Table.from_numpy(domain, np.empty((len(names), 0)), metas=names)
        rows = identified(rows, _("People"), data.row_ids.people, data.people)
    if jaccard is None:
        return DistMatrix(distances, rows, axis=1)
    matrix = JaccardMatrix(distances, rows, axis=1)
    matrix.picks = data
    matrix.between = jaccard
    return matrix


def people_of(matrix: DistMatrix) -> Names:
    """Give the names of the matrix's rows, or numbers if it has no names for them."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise Refusal(_("These distances are not between the same people. Send a square matrix."))
    rows = matrix.row_items
    if isinstance(rows, Table) and matrix.axis == 0:
        # Orange's Distances, set to columns, sends the whole table whose columns they are.
        names = Names(var.name for var in rows.domain.attributes)
    else:
        names = names_of(range(len(matrix)) if rows is None else rows)
    return names if len(names) == len(matrix) else Names.numbered(len(matrix))


def picks_behind(matrix: DistMatrix, progress: Progress) -> Preferences | None:
    """Give the picks that the matrix has the Jaccard distances of, or None if it has others.

    Our own matrix carries them. For anyone else's, they are read from its table and checked.
    """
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
    return data if _are_jaccard_distances(matrix, data, progress) else None


def _are_jaccard_distances(matrix: DistMatrix, data: Preferences, progress: Progress) -> bool:
    """Check the matrix against the data's own distances, a few rows at a time."""
    similarities_of = similarity_rows(data)
    pick_counts = data.pick_counts
    for rows in blocks(len(data.people), ROWS_AT_ONCE, progress):
        # Others call two people with no picks alike, and we do not. So such pairs are skipped.
        has_picks = pick_counts[rows, None] + pick_counts > 0
        given = np.asarray(matrix[rows])
        expected = 1 - similarities_of(rows)
        if not np.allclose(given[has_picks], expected[has_picks]):
            return False
    return True
