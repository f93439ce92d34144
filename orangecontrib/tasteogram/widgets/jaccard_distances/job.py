"""From a table to the Jaccard distances between its people, or its items."""

from typing import NamedTuple

import numpy as np
from Orange.data import Table
from Orange.misc import DistMatrix

from orangecontrib.tasteogram.core.comparing.similarity import jaccard_distances
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.signals.distances import JaccardMatrix, to_distances
from orangecontrib.tasteogram.signals.nodes import node_table
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.framework.threshold import OwnThreshold

PEOPLE, ITEMS = range(2)


class Result(NamedTuple):
    data: Preferences
    compared: Preferences
    matrix: DistMatrix
    highest: float
    given_threshold: float
    between: int


def compare(table: Table, between: int, threshold: OwnThreshold, progress: Progress) -> Result:
    given = to_preferences(table, progress=still(progress))
    data = threshold.applied_to(given)
    compared = (data.transposed() if between == ITEMS else data).in_name_order()
    distances = jaccard_distances(compared, progress)
    nearest = distances.min(initial=1, where=~np.eye(len(distances), dtype=bool))
    matrix = to_distances(compared, distances, "items" if between == ITEMS else "people")
    if isinstance(matrix, JaccardMatrix):
        known = data.in_name_order().attributes if between == ITEMS else {}
        matrix.nodes = node_table(compared.people, compared.row_ids.people, known, table)
    return Result(data, compared, matrix, 1 - nearest, given.threshold, between)
