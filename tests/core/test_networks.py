"""Combining networks, and finding taste groups in one."""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram import Preferences, neighbors
from orangecontrib.tasteogram.core.groups.combining import combine, layers_of
from orangecontrib.tasteogram.core.groups.taste_groups import taste_groups, typical_picks
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors


def network(weights):
    return Neighbors(Names("ABCD"[: len(weights)]), sp.csr_matrix(weights, dtype=float))


def test_a_tie_between_combined_links_goes_to_the_next_name():
    combined = combine(layers_of([network(1 - np.eye(4))]), [1], k=1).network
    assert [combined.of(person)[0].name for person in range(4)] == list("BCDA")


def test_a_networks_unit_is_the_typical_strongest_link_so_one_outlier_shrinks_nothing():
    (layer,) = layers_of([network([[0, 2, 0], [0, 0, 2], [200, 0, 0]])])
    assert layer.weights.data.tolist() == [1, 1, 100]


def test_the_largest_group_comes_first_and_one_fan_makes_nothing_typical():
    data = Preferences.from_picks({"A": "xy", "B": "xz", "C": "ab", "D": "ab", "E": "ac"})
    assert taste_groups(neighbors(data)).tolist() == [1, 1, 0, 0, 0]
    assert data.items.at(typical_picks(data, np.array([2, 3, 4]))) == ["a", "b"]
