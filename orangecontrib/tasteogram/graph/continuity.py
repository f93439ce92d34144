"""Carrying a tasteogram over to the next one, so that nobody jumps and no colour changes."""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.groups.taste_groups import NO_GROUP
from orangecontrib.tasteogram.core.neighbors import Neighbors

SETTLED_SHARE = 0.75
"""Groups are found anew until this share of a class list has answered."""
SETTLED_COUNT = 15
"""With no class list, they are found anew until so many have."""


def earlier_positions(now: Neighbors, before: Neighbors) -> np.ndarray | None:
    """Each person's position `before`, or -1; None if this is not the same class a moment later.

    Someone whose name has just been accepted or corrected is known by their picks.
    """
    was = before.people.find(now.people)
    if now.data is not None and before.data is not None and now.data.items == before.data.items:
        gone = np.setdiff1d(np.arange(len(before.people)), was).tolist()
        by_picks = {before.data.picked_by(person).tobytes(): person for person in gone}
        for person in np.flatnonzero(was < 0).tolist():
            was[person] = by_picks.pop(now.data.picked_by(person).tobytes(), -1)
    if not are_mostly_known(was):
        return None
    # The same names may be in another survey, so at least half of the arrows must be the same too.
    stayed = np.flatnonzero(was >= 0)
    new = pairs_of(now.weights[stayed][:, stayed])
    old = pairs_of(before.weights[was[stayed]][:, was[stayed]])
    return was if len(new & old) >= min(len(new), len(old)) / 2 else None


def are_mostly_known(was: np.ndarray) -> bool:
    """Whether enough people have an earlier position for an earlier drawing to be followed."""
    return bool((was >= 0).sum() >= max(len(was) / 2, 2))


def pairs_of(weights: sp.csr_matrix) -> set[tuple[int, int]]:
    stored = weights.tocoo()
    return set(zip(stored.row.tolist(), stored.col.tolist()))


def is_settled(was: np.ndarray, absent: int) -> bool:
    """Whether those who are new are latecomers, and not a class that is still answering."""
    known = int((was >= 0).sum())
    if known == len(was):
        return True
    return known >= SETTLED_SHARE * (len(was) + absent) and (absent > 0 or known >= SETTLED_COUNT)


def joined_groups(groups: np.ndarray, weights: sp.csr_matrix) -> np.ndarray:
    """Whoever has no group joins the one that their links are strongest with."""
    groups = groups.copy()
    both_ways = (weights + weights.T).toarray()
    for person in np.flatnonzero(groups == NO_GROUP):
        # NO_GROUP is -1, so it is counted in a first bin, which is dropped.
        pull = np.bincount(groups + 1, both_ways[person], minlength=2)[1:]
        if pull.max() > 0:
            groups[person] = pull.argmax()
    return groups


def facing(centres: np.ndarray, before: np.ndarray, frame: np.ndarray) -> np.ndarray:
    """Of a layout and its mirror images, the one that is most like what was there."""
    flips = ([0, 0], [1, 0], [0, 1], [1, 1])
    images = [np.where(flip, frame - centres, centres) for flip in flips]
    return min(images, key=lambda image: float(np.nansum((image - before) ** 2)))


def shuffles(centres: np.ndarray, groups: np.ndarray, seed: int) -> list[np.ndarray]:
    """Layouts in which each group's members stand in each other's places."""
    random = np.random.default_rng(seed)
    tries = []
    for _try in range(200):
        places = centres.copy()
        for group in np.unique(groups):
            order = random.permutation(np.flatnonzero(groups == group))
            places[order] = centres[np.roll(order, 1)]
        tries.append(places)
    return tries
