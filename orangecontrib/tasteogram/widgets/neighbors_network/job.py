"""From data or distances to the network of neighbors."""

from dataclasses import replace
from typing import NamedTuple

from Orange.data import Table
from Orange.misc import DistMatrix
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.core.groups.taste_groups import NO_GROUP, taste_groups
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.neighbors import (
    Neighbors,
    neighbors_by_distance,
    neighbors_by_picks,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.explaining.sentences import similarity_notes
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.distances import JaccardMatrix, people_of, picks_behind
from orangecontrib.tasteogram.signals.networks import to_network
from orangecontrib.tasteogram.signals.nodes import node_table
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.framework.threshold import OwnThreshold

MOST_GROUPED = 400
"""Taste groups are found for as many people as Tasteogram draws. More would stall the window."""


class FoundNeighbors(NamedTuple):
    neighbors: Neighbors
    network: Network
    nodes: Table
    notes: list[str]
    method: SimilarPeople | None = None
    """The method that gives the same lists as the network does, if there is one."""
    why_no_method: str = ""
    given_threshold: float = 0


def find_neighbors(
    source: Table | DistMatrix, method: SimilarPeople, threshold: OwnThreshold, progress: Progress
) -> FoundNeighbors:
    """Link each person to their neighbors, by their picks wherever those can be had.

    Our own Jaccard distances carry the picks that they were counted from. With those, ties are
    found exactly, and people who share nothing are known.
    """
    if isinstance(source, Table):
        given = to_preferences(source, progress=still(progress))
        found = _link_by_picks(threshold.applied_to(given), source, method, progress)
        return found._replace(given_threshold=given.threshold)
    picks = picks_behind(source, part(progress, 0, 0.3))
    if picks is None:
        return _link_by_distances(source, method, progress)
    return _link_by_picks(picks, source, method, progress)


def _link_by_picks(
    data: Preferences, source: Table | DistMatrix, method: SimilarPeople, progress: Progress
) -> FoundNeighbors:
    """Find the neighbors from these picks, which are the `source` or lie behind it."""
    links_items = isinstance(source, JaccardMatrix) and source.between == "items"
    if links_items or not looks_like_a_class(data):
        # Always having k neighbors spares a child from standing alone. Elsewhere it is noise.
        method = replace(method, always=False)
    neighbors = neighbors_by_picks(data.in_name_order(), method, part(progress, 0.3, 1))
    found = FoundNeighbors(
        neighbors, to_network(neighbors), _node_data(neighbors, source), similarity_notes(data)
    )
    if links_items:
        why = _("No Recommender is sent, because this network links items and not people.")
        return found._replace(why_no_method=why)
    return found._replace(method=SimilarPeople.making(neighbors))


def _link_by_distances(
    matrix: DistMatrix, method: SimilarPeople, progress: Progress
) -> FoundNeighbors:
    """Find the neighbors by distances that came from another widget, such as Distances."""
    neighbors = neighbors_by_distance(people_of(matrix), matrix, method, progress)
    note = _("These are not Jaccard distances of picks, so neighbors are simply the nearest.")
    why = _("No Recommender is sent, because it could not work out these distances again.")
    nodes = _node_data(neighbors, matrix)
    return FoundNeighbors(neighbors, to_network(neighbors), nodes, [note], why_no_method=why)


def _node_data(neighbors: Neighbors, source: Table | DistMatrix) -> Table:
    """Make the table of the network's nodes, with whatever the source knows of each.

    It also has their taste groups, so that a class with no attributes has something to colour by.
    """
    people = neighbors.people
    row_ids = neighbors.data.row_ids.people if neighbors.data else {}
    columns = {}
    if len(people) <= MOST_GROUPED:
        groups = taste_groups(neighbors).tolist()
        columns["Taste group"] = tuple("" if each == NO_GROUP else str(each + 1) for each in groups)
    if isinstance(source, Table):
        return node_table(people, row_ids, columns, source)

    described = getattr(source, "nodes", None) or source.row_items
    has_row_for_each = isinstance(described, Table) and source.axis  # with axis 0, they are columns
    if not has_row_for_each:
        return node_table(people, row_ids, columns, None)
    row_ids = dict(zip(people_of(source), described.ids.tolist()))
    return node_table(people, row_ids, columns, described)
