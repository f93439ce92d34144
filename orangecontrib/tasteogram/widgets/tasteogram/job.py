"""From a network to its drawing."""

import numpy as np
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.graph.drawing import Drawing, Measure, draw
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.tables import preferences_of


def sketch(
    network: Network,
    items: Table | None,
    hide_names: bool,
    measure: Measure,
    last: Drawing | None,
    progress: Progress,
) -> tuple[Drawing, list[str]]:
    """The drawing, and those in it whom the item table lacks."""
    found = to_neighbors(network)
    data = None if items is None else preferences_of(items, found.people, still(progress))
    drawing = draw(found, data, hide_names, measure, last, progress)
    if data is None:
        return drawing, []
    return drawing, drawing.labels.at(np.flatnonzero(data.people.match(drawing.network.people) < 0))
