"""The settings that `auto` tries.

Each kind of candidate has its settings on *ladders*. It starts from a rung that suits most data,
and goes up or down for as long as the next one is better by more than luck.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.methods.auto.candidates import (
    MOST_INVERTED,
    Candidate,
    GraphFilter,
    LearnedWeights,
    Profiles,
    RandomWalk,
)
from orangecontrib.tasteogram.core.preferences import Preferences

STEP_LUCK = 1
"""In standard errors."""


class Kind(NamedTuple):
    """A kind of candidate, which is `made` from one rung of each of its ladders."""

    made: Callable[..., Candidate]
    ladders: Sequence[Sequence[Any]]
    start: tuple[int, ...]


PROFILES = (
    Profiles(12, 5, 1.25, passes=10),
    Profiles(48, 3, 2, passes=8),
    Profiles(64, 20, 5, passes=6, damping=0.25),
    Profiles(256, 60, 15, passes=5, damping=0.25),
)
"""The sparser the data, the more factors it takes, and the more a pick must weigh."""
POWERS = ((0.25, 0.25), (0.5, 0.25), (0.5, 0.5), (0.5, 0.75), (0.75, 1), (1, 1))
"""Of a walk's `start` and `through`: from nearly counting the paths to their true chance."""
BETAS = (0, 0.1, 0.25, 0.4, 0.55)
PATTERNS = (8, 32, 128)
EVENNESS = ((0.25, 0.2), (0.5, 0.3), (0.75, 0.4), (1, 0.5))
"""Of a graph filter's `through` and `evenness`."""


def kinds(data: Preferences) -> list[Kind]:
    """Those that data of this shape can bear."""
    found = []
    most_picked = np.sort(data.raters)[-MOST_INVERTED:].sum()
    if len(data.people) <= MOST_INVERTED or 2 * most_picked >= data.values.nnz:
        found.append(Kind(LearnedWeights, [(0.2, 0.5, 1, 3, 15)], (1,)))
    if fitting := [each for each in PROFILES if 2 * each.factors <= min(data.values.shape)]:
        found.append(Kind(lambda each: each, [fitting], (min(1, len(fitting) - 1),)))
    if counts := [count for count in PATTERNS if 4 * count <= min(data.values.shape)]:
        start = (len(counts) - 1, 2)
        found.append(Kind(lambda count, rest: GraphFilter(count, *rest), [counts, EVENNESS], start))
    return [
        *found,
        Kind(lambda powers, beta: RandomWalk(powers[0], powers[1], beta), [POWERS, BETAS], (3, 2)),
    ]


def beats(figures: np.ndarray, others: np.ndarray, luck: float) -> bool:
    """Whether lists are better than the same people's others by so many standard errors."""
    leads = figures - others
    return bool(leads.mean().round(9) > luck * leads.std(ddof=1) / len(leads) ** 0.5)


def climbed(kind: Kind, figures: Callable[[Candidate], np.ndarray]) -> Candidate:
    """The best that is found by going along one ladder after another."""

    def at(rungs: list[int]) -> Candidate:
        return kind.made(*(ladder[rung] for ladder, rung in zip(kind.ladders, rungs)))

    best = list(kind.start)
    for which, ladder in enumerate(kind.ladders):
        for step in (1, -1):
            while 0 <= (rung := best[which] + step) < len(ladder):
                other = [*best[:which], rung, *best[which + 1 :]]
                if not beats(figures(at(other)), figures(at(best)), STEP_LUCK):
                    break
                best = other
    return at(best)
