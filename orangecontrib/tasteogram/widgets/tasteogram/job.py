"""From a network to its drawing, and to the lists that the picture can tell of."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from Orange.data import Table
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.neighbors import Neighbors, neighbors_by_picks
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.core.ranking.lists import Lists, never_empty
from orangecontrib.tasteogram.explaining.disguise import with_titles_hidden
from orangecontrib.tasteogram.graph.drawing import Drawing, Measure, draw
from orangecontrib.tasteogram.graph.placing import Redo
from orangecontrib.tasteogram.signals.networks import to_neighbors
from orangecontrib.tasteogram.signals.tables import preferences_of

LIST_LENGTH = 5


@dataclass(frozen=True, eq=False)
class SketchRequest:
    network: Network
    items: Table | None
    title_column: str
    hide_names: bool
    tried_k: int | None
    """A number of neighbors to try instead of the network's own."""
    measure: Measure
    """Measures a name in the view's font, for placing the names."""
    redo: Redo


class Sketch(NamedTuple):
    """A drawing of the network, and what the view needs to answer clicks on it."""

    drawing: Drawing
    real: Neighbors
    """The network as it came, whichever k is tried."""
    strangers: list[str]
    """The people in the drawing whom the item table lacks."""
    model: SimilarPeopleModel | None = None
    """It knows people by their labels in the drawing. Without picks, there is none."""
    lists: Lists | None = None

    @property
    def is_what_if(self) -> bool:
        return self.drawing.network.settings.k != self.real.settings.k


def sketch_network(request: SketchRequest, last: Drawing | None, progress: Progress) -> Sketch:
    """Draw the network, keeping the places of the `last` drawing, and make everyone's list."""
    real = to_neighbors(request.network)
    data = _picks_to_show(request, real, progress)
    network = real
    if real.data is not None and request.tried_k not in (None, real.settings.k):
        network = neighbors_by_picks(
            real.data, replace(real.settings, k=request.tried_k), still(progress)
        )
    drawing = draw(
        network,
        data,
        hide_names=request.hide_names,
        measure=request.measure,
        last=last,
        redo=request.redo,
        real=None if network is real else real,
        progress=progress,
    )
    if data is None or drawing.data is None:
        return Sketch(drawing, real, strangers=[])
    is_stranger = data.people.match(drawing.network.people) < 0
    strangers = drawing.labels.at(np.flatnonzero(is_stranger))
    model = SimilarPeopleModel(replace(drawing.data, people=drawing.labels), drawing.network)
    lists = never_empty(model.data, model.lists(LIST_LENGTH))
    return Sketch(drawing, real, strangers, model, lists)


def _picks_to_show(
    request: SketchRequest, network: Neighbors, progress: Progress
) -> Preferences | None:
    """Give the picks on the Items input, or else the network's own, with the titles to show."""
    data = network.data
    if request.items is not None:
        data = preferences_of(request.items, network.people, still(progress))
    if data is None:
        return None
    data = data.titled_by(request.title_column)
    return with_titles_hidden(data) if request.hide_names else data
