"""Whose list can be explained on the projector, and whose shows the idea best."""

import numpy as np

from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.neighbors.similarity import own_tastes, shared_items
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.lists import Lists


def volunteers(model: Model, lists: Lists) -> list[int]:
    """The positions of those to offer, the clearest case first. `lists` has a row for everyone.

    Nobody is offered whose explanation would show that they, or a neighbor, share nothing,
    that they picked far fewer cards than the others, or that they gave every card the same stars.
    """
    odd_ones = set(own_tastes(model.data).tolist())
    counts = np.diff(model.data.values.indptr)
    fewest_picks = max(1, np.median(counts) / 2) if len(counts) else 1
    offered = []
    for person in model.data.people.order.tolist():
        has_a_list = (lists.items[person] >= 0).any()
        if counts[person] < fewest_picks or not has_a_list or _rates_all_alike(model.data, person):
            continue
        shows_a_zero = person in odd_ones or not _shares_with_each_neighbor(model, person)
        if not shows_a_zero and not _is_filled_from_one_child(model, lists, person):
            offered.append(person)
    return sorted(offered, key=lambda person: _clarity(lists.scores[person]), reverse=True)


def _rates_all_alike(data: Preferences, person: int) -> bool:
    return data.rated and len(set(data.values[person].data)) == 1


def _shares_with_each_neighbor(model: Model, person: int) -> bool:
    if model.network is None:
        return True
    others = model.network.of(person)
    shared = [len(shared_items(model.data, person, other.position)) for other in others]
    return bool(others) and min(shared) > 0


def _is_filled_from_one_child(model: Model, lists: Lists, person: int) -> bool:
    """In a small class, the only cards that are left may be those of the odd one."""
    filling = lists.items[person][lists.is_filling[person]]
    return bool((model.data.popularity[filling] == 1).any())


def _clarity(scores: np.ndarray) -> tuple[bool, int, float, float]:
    """Best is a list with one winner, then one that needs no filling, then one with many votes."""
    votes = np.nan_to_num(scores)
    first, second = np.pad(votes, (0, 2))[:2].tolist()  # a list may have fewer than two
    scored = int(np.count_nonzero(~np.isnan(scores)))
    return first > second, scored, first, float(votes.sum())
