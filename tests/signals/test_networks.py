import scipy.sparse as sp
from orangecontrib.network import Network
from orangecontrib.network.network.base import DirectedEdges, UndirectedEdges

from orangecontrib.tasteogram.signals.networks import to_neighbors


def test_an_undirected_edge_goes_both_ways_and_the_stronger_of_two_counts():
    both_ways = UndirectedEdges(sp.csr_matrix([[0, 2.0], [0, 0]]))
    one_way = DirectedEdges(sp.csr_matrix([[0, 5.0], [0, 0]]))
    found = to_neighbors(Network(range(2), [both_ways, one_way]))
    assert found.weights.toarray().tolist() == [[0, 5], [2, 0]]
