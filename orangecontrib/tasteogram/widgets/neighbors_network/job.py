"""From data or distances to the network of neighbors."""

from typing import NamedTuple

from Orange.data import Table
from Orange.misc import DistMatrix
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import Neighbors, linked, nearest
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.explaining.sentences import similarity_notes
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.distances import JaccardMatrix, people_of, picks_behind
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.common.threshold import OwnThreshold


class Result(NamedTuple):
    neighbors: Neighbors
    network: Network
    notes: list[str]
    method: SimilarPeople | None
    """What gives the same lists as the network does, if anything can."""
    withheld: str = ""
    given_threshold: float = 0


def link(
    source: Table | DistMatrix, method: SimilarPeople, threshold: OwnThreshold, progress: Progress
) -> Result:
    if isinstance(source, Table):
        given = to_preferences(source, progress=still(progress))
        data = threshold.applied(given)
    elif (picks := picks_behind(source, part(progress, 0, 0.3))) is not None:
        given = data = picks
    else:
        found = nearest(people_of(source), source, method, progress)
        note = _("These are not Jaccard distances of picks, so neighbors are simply the nearest.")
        withheld = _("No Recommender is sent, because it could not work out these distances again.")
        notes = [note]
        return Result(found, to_network(found), notes, None, withheld)
    found = linked(data.in_name_order(), method, part(progress, 0.3, 1))
    network = to_network(found)
    notes = [*similarity_notes(data), *data.notes]
    if isinstance(source, JaccardMatrix) and source.between == "items":
        withheld = _("No Recommender is sent, because this network links items and not people.")
        return Result(found, network, notes, None, withheld)
    return Result(
        found, network, notes, SimilarPeople.making(found), given_threshold=given.threshold
    )
