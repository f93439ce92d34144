"""Who follows whom: data whose items are the people themselves, and the triangles in it."""

from dataclasses import replace
from math import comb, prod

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import (
    at_entries,
    cells_of,
    entries_in_cells,
    ones_at_entries,
    only_entries,
    rows_of,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, united
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.i18n import _


def as_follows(data: Preferences) -> Preferences:
    """The links as picks, in which everyone who is named is both a person and an item."""
    if not data.items_are_people:
        message = _(
            "To find whom to follow, the data must say which people follow which: a column of "
            "names, and a column of the names that they follow. If it does, say where it is read "
            "that the items are people."
        )
        raise Refusal(message)
    return _squared(data.as_picks())


def as_friendships(data: Preferences) -> Preferences:
    """The data with each link both ways. A way that is given keeps its own rating."""
    square = _squared(data)

    def mirrored(grid: sp.csr_matrix) -> sp.csr_matrix:
        turned = grid.T.tocsr()
        lacking = only_entries(turned, ~np.isin(cells_of(turned), cells_of(grid)))
        # Adding the two would drop a rating of 0.
        rows = np.append(rows_of(grid), rows_of(lacking))
        columns = np.append(grid.indices, lacking.indices)
        return sp.csr_matrix((np.append(grid.data, lacking.data), (rows, columns)), grid.shape)

    return replace(
        square,
        values=mirrored(square.values),
        times=None if square.times is None else _earlier_way(mirrored(square.times)),
        repeats=None,
        counts=None,
        repeat_counts=None,
        mutual=True,
    )


def _earlier_way(times: sp.csr_matrix) -> sp.csr_matrix:
    """A friendship dates from when either of the two first gave it."""
    earlier = np.minimum(times.data, at_entries(times, times.T.tocsr()))
    return sp.csr_matrix((earlier, times.indices, times.indptr), times.shape)


def _squared(data: Preferences) -> Preferences:
    """The data with everyone as both a person and an item. Nobody follows themself."""
    everyone, (_places_of_people, places_of_items) = united([data.people, data.items])
    # Add an empty column for each whom nobody follows, and put the columns in the rows' order.
    unfollowed = np.setdiff1d(np.arange(len(everyone)), places_of_items)
    items = Names([*data.items, *everyone.at(unfollowed)])
    in_order_of_rows = np.argsort(np.append(places_of_items, unfollowed))
    square = data.grown(everyone, items).select(items=in_order_of_rows)
    others = only_entries(square.values, rows_of(square.values) != square.values.indices)
    return replace(square, items=everyone, values=others, items_are_people=True)


def reverses(data: Preferences) -> np.ndarray:
    """For each link, the position of the one that goes back; or its own, if there is none."""
    values = data.values
    followed_as_person = data.people.match(data.items)[values.indices]
    follower_as_item = data.items.match(data.people)[rows_of(values)]
    cells_back = followed_as_person.astype(np.int64) * len(data.items) + follower_as_item
    found = entries_in_cells(values, cells_back)
    is_there = (followed_as_person >= 0) & (follower_as_item >= 0) & (found >= 0)
    return np.where(is_there, found, np.arange(values.nnz))


def with_their_reverses(data: Preferences, hidden: np.ndarray) -> np.ndarray:
    """Also hide the way back of each hidden friendship, which would give it away."""
    return hidden | hidden[reverses(data)] if data.mutual else hidden


def follows_along(network: Neighbors) -> Preferences:
    """A network as data, in which each arrow is a follow, whatever its weight."""
    arrows = ones_at_entries(network.weights)
    key = network.data.class_key if network.data else network.class_key
    people = network.people
    return Preferences.from_matrix(arrows, people, people, items_are_people=True, class_key=key)


def both_ways(follows: sp.csr_matrix) -> sp.csr_matrix:
    """1 wherever either of two people follows the other. They are then *contacts*."""
    return (follows + follows.T).sign().tocsr()


def triangles(contacts: sp.csr_matrix, progress: Progress) -> int:
    """How many sets of three people are all each other's contacts."""
    # Keep each link only from the one with fewer contacts, so a triangle is found just once.
    place = np.argsort(np.argsort(contacts.getnnz(axis=1), kind="stable"))
    upward = only_entries(contacts, place[rows_of(contacts)] < place[contacts.indices])
    parts = (upward[rows] for rows in blocks(len(place), 1_000, progress))
    # Two steps up, which end where one step does.
    return sum(int((part @ upward).multiply(part).sum()) for part in parts)


def triangles_by_chance(people: int, links: int) -> float:
    """The mean number of triangles, over all the networks that have so many people and links."""
    if links < 3:
        return 0.0
    pairs = comb(people, 2)
    return comb(people, 3) * prod((links - taken) / (pairs - taken) for taken in range(3))
