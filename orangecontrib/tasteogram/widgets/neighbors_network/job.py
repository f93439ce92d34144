"""From data or distances to the network of neighbors."""

from dataclasses import replace
from typing import NamedTuple

from Orange.data import Table
from Orange.misc import DistMatrix
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.grouping.taste_groups import NO_GROUP, taste_groups
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import Neighbors, linked, nearest
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.explaining.sentences import similarity_notes
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.distances import JaccardMatrix, people_of, picks_behind
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.nodes import node_table
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.framework.threshold import OwnThreshold

MOST_GROUPED = 400
"""As many as Tasteogram draws. Finding the groups of more would stall the window."""


class Result(NamedTuple):
    neighbors: Neighbors
    network: Network
    nodes: Table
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
        data = threshold.applied_to(given)
    elif (picks := picks_behind(source, part(progress, 0, 0.3))) is not None:
        given = data = picks
    else:
        found = nearest(people_of(source), source, method, progress)
        note = _("These are not Jaccard distances of picks, so neighbors are simply the nearest.")
        withheld = _("No Recommender is sent, because it could not work out these distances again.")
        notes = [note]
        return Result(found, to_network(found), _nodes(found, source), notes, None, withheld)
    links_items = isinstance(source, JaccardMatrix) and source.between == "items"
    if links_items or not data.is_class:
        method = replace(method, always=False)  # it spares a child, and would only add noise here
    found = linked(data.in_name_order(), method, part(progress, 0.3, 1))
    network, nodes = to_network(found), _nodes(found, source)
    notes = similarity_notes(data)
    if links_items:
        withheld = _("No Recommender is sent, because this network links items and not people.")
        return Result(found, network, nodes, notes, None, withheld)
    return Result(
        found, network, nodes, notes, SimilarPeople.making(found), given_threshold=given.threshold
    )


def _nodes(found: Neighbors, source: Table | DistMatrix) -> Table:
    """With the taste groups, so that a class with no attributes has something to colour by."""
    ids, known = found.data.row_ids.people if found.data else {}, {}
    if len(found.people) <= MOST_GROUPED:
        groups = taste_groups(found).tolist()
        known["Taste group"] = tuple("" if each == NO_GROUP else str(each + 1) for each in groups)
    if isinstance(source, Table):
        return node_table(found.people, ids, known, source)
    rows = getattr(source, "nodes", None) or source.row_items
    if not isinstance(rows, Table) or not source.axis:
        return node_table(found.people, ids, known, None)
    return node_table(found.people, dict(zip(people_of(source), rows.ids.tolist())), known, rows)
