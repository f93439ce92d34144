"""Which kind of bubble a simulation has come to, if any.

A card is *in sight* of a pupil if it was in their list in one of the last rounds. There is a bubble
if much fewer are in sight than random suggestions would show. Its kind is told by the *overlap* of
two pupils: the cards in sight of both, over the mean number in sight of each.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.grouping.taste_groups import NO_GROUP

REMEMBERED = 10
"""Rounds. There is no verdict before so many are played."""
NARROW = 0.65
"""Of what random suggestions have in sight."""
SHARED = 0.5
"""Below this overlap, two pupils mostly see different cards."""
APART = 0.1
"""Groups have their own bubbles if the overlap within them is so much above that between them."""

Kind = Literal["early", "none", "same", "groups", "own"]


class Verdict(NamedTuple):
    kind: Kind
    in_sight: float
    """For an average pupil."""
    by_chance: float


def in_sight(lists: Sequence[np.ndarray], shape: tuple[int, int]) -> np.ndarray:
    """People x items, from each round's lists."""
    seen = np.zeros((shape[0], shape[1] + 1), dtype=bool)  # -1 is an empty place
    for shown in lists[-REMEMBERED:]:
        np.put_along_axis(seen, shown, True, axis=1)
    return seen[:, :-1]


def judged(seen: np.ndarray, by_chance: np.ndarray, groups: np.ndarray, rounds: int) -> Verdict:
    counts, (one, other) = seen.sum(axis=1), np.triu_indices(len(seen), 1)
    both = (seen.astype(float) @ seen.T)[one, other]
    overlaps = 2 * both / np.maximum(counts[one] + counts[other], 1)
    together = (groups[one] == groups[other]) & (groups[one] != NO_GROUP)
    within, between = (
        (overlaps[pairs] if pairs.any() else overlaps).mean() for pairs in (together, ~together)
    )
    mean, usual = float(counts.mean()), float(by_chance.sum(axis=1).mean())
    kinds: tuple[tuple[bool, Kind], ...] = (
        (rounds < REMEMBERED, "early"),
        (mean > NARROW * usual, "none"),
        (between >= SHARED, "same"),
        (within - between >= APART, "groups"),
        (True, "own"),
    )
    return Verdict(next(kind for holds, kind in kinds if holds), mean, usual)
