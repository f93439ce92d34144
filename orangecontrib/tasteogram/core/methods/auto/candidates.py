"""The methods that `auto` tries beside popularity, and their settings.

Each kind of candidate has its settings on *ladders*. It starts from a rung that suits most data,
and goes up or down for as long as the next one is better by more than luck.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.item_weights import Steps
from orangecontrib.tasteogram.core.methods.als import Als
from orangecontrib.tasteogram.core.methods.ease import Ease
from orangecontrib.tasteogram.core.methods.least_squares import FixedProfiles
from orangecontrib.tasteogram.core.methods.linear import SumMethod
from orangecontrib.tasteogram.core.methods.sequential import WhatNext
from orangecontrib.tasteogram.core.methods.walk import Walk
from orangecontrib.tasteogram.core.preferences import Preferences

MOST_INVERTED = 3_000
"""If both people and items are more, EASE learns only about so many of the most picked items."""
STEP_LUCK = 1
"""The next rung must be better by so many standard errors."""

quick_ease = partial(Ease, damping=0.25, most_items=MOST_INVERTED)
REGULARIZATIONS = (0.16, 0.4, 0.8, 2.4, 12)
ALS_SETTINGS = (
    Als(factors=12, weight=5, regularization=1.25, passes=10, damping=0),
    Als(factors=48, weight=3, regularization=2, passes=8, damping=0),
    Als(factors=64, weight=20, regularization=5, passes=6, damping=0.25),
    Als(factors=256, weight=60, regularization=15, passes=5, damping=0.25),
)
"""The sparser the data, the more factors it needs, and the more a pick must weigh."""
POWERS = ((0.25, 0.25), (0.5, 0.25), (0.5, 0.5), (0.5, 0.75), (0.75, 1), (1, 1))
"""A walk's `start` and `through`: from nearly counting the paths to their true chance."""
BETAS = (0, 0.1, 0.25, 0.4, 0.55)
PATTERNS = (8, 32, 128)
LEVELLED_POWERS = ((0.4, 0.25), (0.6, 0.5), (0.8, 0.75), (1, 1))
"""The same two powers, for a walk with levelled patterns."""
STEPS_AHEAD = (1, 2, 5, 10)
FAR_SIGHTED = WhatNext(steps=10, fade=0.85, start=0.5, beta=0.15)
"""For sparse logs: it looks far ahead, and trusts an item more, the more has followed it."""


class Kind(NamedTuple):
    """A kind of candidate, which is `made` from one rung of each of its ladders."""

    made: Callable[..., SumMethod]
    ladders: Sequence[Sequence[Any]]
    start: tuple[int, ...]
    """The first rung on each ladder."""


def kinds(data: Preferences, in_order: bool) -> list[Kind]:
    """The kinds that data of this size can bear. `in_order` asks for what comes next."""
    found = []
    shorter_side = min(data.values.shape)
    if _can_ease_learn_most(data):
        found.append(Kind(quick_ease, [REGULARIZATIONS], start=(1,)))
    if settings := [als for als in ALS_SETTINGS if 2 * (als.factors or 0) <= shorter_side]:
        second_if_any = min(1, len(settings) - 1)
        found.append(Kind(lambda als: als, [settings], start=(second_if_any,)))
    if counts := [count for count in PATTERNS if 4 * count <= shorter_side]:
        found.append(Kind(_levelled_walk, [counts, LEVELLED_POWERS], start=(len(counts) - 1, 2)))
    found.append(Kind(_walk, [POWERS, BETAS], start=(3, 2)))
    if in_order:
        found.append(Kind(WhatNext, [STEPS_AHEAD], start=(2,)))
    return found


def _can_ease_learn_most(data: Preferences) -> bool:
    """Whether `quick_ease` would take in all the data, or items with at least half of the picks."""
    picks_of_most_picked = np.sort(data.raters)[-MOST_INVERTED:].sum()
    return len(data.people) <= MOST_INVERTED or picks_of_most_picked >= data.values.nnz / 2


def _walk(powers: tuple[float, float], beta: float) -> Walk:
    start, through = powers
    return Walk(beta, start, through)


def _levelled_walk(patterns: int, powers: tuple[float, float]) -> Walk:
    start, through = powers
    return Walk(beta=0, start=start, through=through, patterns=patterns)


def beats(figures: np.ndarray, others: np.ndarray, luck: float) -> bool:
    """Whether lists are better than the same people's other lists, by `luck` standard errors."""
    leads = figures - others
    standard_error = leads.std(ddof=1) / len(leads) ** 0.5
    return bool(leads.mean().round(9) > luck * standard_error)


def climbed(kind: Kind, figures: Callable[[SumMethod], np.ndarray]) -> SumMethod:
    """The best candidate that is found by going up, and then down, one ladder after another."""

    def candidate_at(rungs: list[int]) -> SumMethod:
        return kind.made(*(ladder[rung] for ladder, rung in zip(kind.ladders, rungs)))

    best = list(kind.start)
    for which, ladder in enumerate(kind.ladders):
        for step in (1, -1):
            while 0 <= best[which] + step < len(ladder):
                tried = best.copy()
                tried[which] += step
                if not beats(figures(candidate_at(tried)), figures(candidate_at(best)), STEP_LUCK):
                    break
                best = tried
    return candidate_at(best)


# Models that version 0.2 pickled name these two classes so.
_Walk = Steps
_Folded = FixedProfiles
