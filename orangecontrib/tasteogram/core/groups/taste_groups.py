"""Taste groups: people with more arrows among themselves than chance would give them."""

import networkx as nx
import numpy as np

from orangecontrib.tasteogram.core.data.sparse import totals
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences

NO_GROUP = -1
MOST_GROUPS = 8
"""More colours cannot be told apart on a projector."""


def taste_groups(network: Neighbors) -> np.ndarray:
    """Each person's group, from 0 for the largest; or NO_GROUP.

    Louvain's method on the arrows, taken both ways: the best of a few seeded tries.
    """
    order = network.people.order
    groups = np.full(len(order), NO_GROUP)
    weights = network.public_weights[order][:, order].maximum(0)
    weights = (weights + weights.T).tocsr()
    weights.eliminate_zeros()
    if not weights.nnz:
        return groups
    graph = nx.from_scipy_sparse_array(weights.sorted_indices())
    seeds = range(5 if weights.nnz < 1000 else 1)
    tries = [nx.community.louvain_communities(graph, seed=seed) for seed in seeds]
    best = max(tries, key=lambda split: round(nx.community.modularity(graph, split), 9))
    found = [sorted(group) for group in best if len(group) > 1]
    found.sort(key=lambda members: (-len(members), members))
    for number, members in enumerate(found[:MOST_GROUPS]):
        groups[order[members]] = number
    return groups


def renumbered(groups: np.ndarray, before: np.ndarray) -> np.ndarray:
    """The same groups, each with the number that most of its members had `before`, if free."""
    overlap = np.zeros((MOST_GROUPS, MOST_GROUPS))
    both = (groups != NO_GROUP) & (before != NO_GROUP)
    np.add.at(overlap, (groups[both], before[both]), 1)
    numbers = np.full(MOST_GROUPS + 1, NO_GROUP)  # the last is looked up by NO_GROUP, which is -1
    # Match the two groups that overlap the most, take both out, and so on.
    for _turn in range(MOST_GROUPS):
        new, old = np.unravel_index(overlap.argmax(), overlap.shape)
        numbers[new] = old
        overlap[new] = -1
        overlap[:, old] = -1
    return numbers[groups]


def typical_picks(data: Preferences, members: np.ndarray, most: int = 3) -> list[int]:
    """Items that several of the members picked, by how much more often than the others did."""
    inside = totals(data.picks[members], 0)
    outside = (data.popularity - inside) / max(len(data.people) - len(members), 1)
    lead = np.round(inside / max(len(members), 1) - outside, 9)
    is_typical = (inside > 1) & (lead > 0)
    best_first = np.lexsort((data.items.rank, -inside, -lead))
    return best_first[is_typical[best_first]][:most].tolist()
