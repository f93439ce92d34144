"""Neighbors as Orange's Network, and back."""

import numpy as np
import orangecontrib.network.widgets  # noqa: F401  (registers the summary of a Network wire)
import scipy.sparse as sp
from Orange.data import Table, Variable
from orangecontrib.network import Network
from orangecontrib.network.network.base import DirectedEdges

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.neighbors import Neighbors


class TasteNetwork(Network):
    """A Network that knows how it was made. Its copies and subgraphs do not."""

    neighbors: Neighbors | None = None


def to_network(neighbors: Neighbors) -> TasteNetwork:
    # Network Explorer labels nodes by itself only if they are a flat array of names.
    names = np.array(neighbors.people, dtype=object)
    network = TasteNetwork(names, DirectedEdges(neighbors.weights))
    network.neighbors = neighbors
    return network


def to_neighbors(network: Network) -> Neighbors:
    """Read anyone's network as arrows. Our own still has the neighbors that it was made of."""
    if isinstance(network, TasteNetwork) and network.neighbors is not None:
        return network.neighbors
    count = network.number_of_nodes()
    starts, ends, weights = _arrows(network)

    # Of several arrows between the same two people, keep the strongest. `np.unique` finds the
    # first of each pair, so they are put in that order.
    strongest_first = np.argsort(-weights, kind="stable")
    pair_numbers = starts * count + ends
    _pairs, first_of_pair = np.unique(pair_numbers[strongest_first], return_index=True)
    kept = strongest_first[first_of_pair]
    matrix = sp.csr_matrix((weights[kept], (starts[kept], ends[kept])), shape=(count, count))
    return Neighbors(names_of(network.nodes), matrix)


def _arrows(network: Network) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give the start, the end and the weight of each arrow, over all the network's sets of edges.

    An undirected edge is an arrow each way. Loops are left out, and a missing weight is 1.
    """
    starts = [np.empty(0, dtype=np.int64)]
    ends = [np.empty(0, dtype=np.int64)]
    weights = [np.empty(0)]
    for edges in network.edges:
        stored = edges.edges.tocoo()
        is_kept = stored.row != stored.col
        rows = stored.row[is_kept]
        columns = stored.col[is_kept]
        own_weights = np.nan_to_num(stored.data[is_kept].astype(float), nan=1.0)
        starts.append(rows)
        ends.append(columns)
        weights.append(own_weights)
        if not edges.directed:
            starts.append(columns)
            ends.append(rows)
            weights.append(own_weights)
    return np.concatenate(starts), np.concatenate(ends), np.concatenate(weights)


def names_of(nodes: object) -> Names:
    """Give the names of a network's nodes or of a matrix's rows, or numbers if they have none."""
    if isinstance(nodes, Table):
        return _names_of_rows(nodes)
    if isinstance(nodes, range):
        return Names.numbered(len(nodes))
    labels = np.ravel(np.asarray(nodes, dtype=object))
    return Names(distinct(str(label) for label in labels))


def _names_of_rows(table: Table) -> Names:
    """Take the first column of text in which most cells differ, or else number the rows."""

    def unlikeliness(column: Variable) -> tuple[bool, bool]:
        """Free text is tried before categories, and the addresses of pictures last."""
        return column.attributes.get("type") == "image", not column.is_string

    columns = [*table.domain.metas, *table.domain.variables]
    with_text = [column for column in columns if not column.is_continuous]
    for column in sorted(with_text, key=unlikeliness):
        texts = [column.str_val(cell) for cell in table.get_column(column)]
        if len(set(texts)) > len(texts) / 2:
            return Names(distinct(texts))
    return Names.numbered(len(table))
