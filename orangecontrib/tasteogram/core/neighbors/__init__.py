"""Nearest neighbors: who is most like each person.

A person's neighbors are the k most similar other people who share at least one pick. `ties` settles
equal similarities, and those left out only by its rule are *tied*. With `always`, those who share
nothing fill the places that are left. `EVERYONE` links all pairs, also at similarity 0.

`core.lesson` says the same with sets and loops. This is the fast way, and tests hold the two equal.

    similarity          the Jaccard index of two people
    item_similarity     the cosine of two items
    nearest_neighbors   the functions that make a network
    network             the result: `Neighbors`
    search              the quick search among many people, which uses
                        `equal_picks`, `dense_search` and `sparse_search`

Saved models name `Neighbors` and `NamedTies` here.
"""

from orangecontrib.tasteogram.core.neighbors.nearest_neighbors import (
    checked_k,
    k_largest,
    k_largest_sparse,
    neighbors,
    neighbors_by_distance,
    neighbors_by_picks,
)
from orangecontrib.tasteogram.core.neighbors.network import (
    EVERYONE,
    K_RANGE,
    TIES_NAMED,
    K,
    NamedTies,
    Neighbor,
    Neighbors,
    NetworkSettings,
)

__all__ = [
    "EVERYONE",
    "K_RANGE",
    "TIES_NAMED",
    "K",
    "NamedTies",
    "Neighbor",
    "Neighbors",
    "NetworkSettings",
    "checked_k",
    "k_largest",
    "k_largest_sparse",
    "neighbors",
    "neighbors_by_distance",
    "neighbors_by_picks",
]
