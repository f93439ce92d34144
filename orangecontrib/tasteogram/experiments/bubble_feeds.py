"""Is there a bubble? Many runs say so, and two typical pupils show it.

One thing is counted: the different cards that a pupil is shown in a span of rounds, with the
recommender and without it. The verdict and the two pupils are graded by the same rule.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import (
    SPAN,
    BubbleSettings,
    Run,
    Simulation,
    simulate,
)

RUNS = 10
FEEDS = 1000
"""A large crowd needs fewer runs: they stop at so many feeds."""

BUBBLE, WEAK, NONE = range(3)
WIDTHS = (2 / 3, 9 / 10)
"""Between those three: the different cards with a recommender, over those without."""
APART, HALF, TOGETHER = range(3)
OVERLAPS = (2 / 5, 3 / 5)
"""Between those three: the cards that two pupils are both shown, over the number of each."""


class Counts(NamedTuple):
    """The different cards in a pupil's span: as averages, or as arrays for many pupils."""

    early: np.ndarray
    late: np.ndarray
    unguided: np.ndarray
    """Late, with no recommender."""
    shared: np.ndarray
    """Of the late ones, those that another pupil is shown too."""

    @property
    def width(self) -> np.ndarray:
        return np.digitize(self.late / np.maximum(self.unguided, 1), WIDTHS, right=True)

    @property
    def overlap(self) -> np.ndarray:
        return np.digitize(self.shared / np.maximum(self.late, 1), OVERLAPS)


class Feeds(NamedTuple):
    people: tuple[int, int]
    shown: np.ndarray
    """Spans (early, late) x feeds x rounds x places. The third is the first's, unguided."""


def many_runs(
    start: StartingClass,
    methods: Sequence[Method],
    rules: BubbleSettings,
    progress: Progress = unwatched,
) -> list[Simulation]:
    """Always with the same dice, whatever the seed in the rules."""
    count = min(RUNS, math.ceil(FEEDS / len(start.data.people)))
    shares = (part(progress, i / count, (i + 1) / count) for i in range(count))
    return [
        simulate(start, methods, replace(rules, seed=seed), share)
        for seed, share in enumerate(shares)
    ]


def average(simulations: Sequence[Simulation], which: int) -> Counts:
    """Over all the pupils in all the runs of one recommender."""
    means = []
    for simulation in simulations:
        counts = _counts(simulation, which)
        others = ~np.eye(len(counts.shared), dtype=bool)
        means.append([np.broadcast_to(count, others.shape)[others].mean() for count in counts])
    return Counts(*np.mean(means, axis=0))


def typical_feeds(simulations: Sequence[Simulation], which: int, usual: Counts) -> Feeds:
    """The two pupils nearest to the average, from the first run in which two bear it out."""
    found = [(*_typical_pair(_counts(each, which), usual), each) for each in simulations]
    _faults, (first, second), simulation = min(found, key=lambda each: each[0])
    guided, unguided = _spans(simulation.runs[which]), _spans(simulation.runs[-1])
    feeds = guided[:, first], guided[:, second], unguided[:, first]
    return Feeds((first, second), np.stack(feeds, axis=1))


def _spans(run: Run) -> np.ndarray:
    """Spans (early, late) x people x rounds x places."""
    lists = np.stack([each.shown for each in run.rounds[1:]], axis=1)
    return np.stack([lists[:, :SPAN], lists[:, -SPAN:]])


def _counts(simulation: Simulation, which: int) -> Counts:
    """A row for each pupil; `shared` has a column for each other pupil."""
    people, items = simulation.runs[which].rounds[0].picks.shape

    def seen(span: np.ndarray) -> np.ndarray:
        marks = np.zeros((people, items + 1))  # the last column takes the empty places
        np.put_along_axis(marks, span.reshape(people, -1), 1, axis=1)
        return marks[:, :-1]

    early, late = map(seen, _spans(simulation.runs[which]))
    unguided = seen(_spans(simulation.runs[-1])[1])
    early_count, late_count, unguided_count = (
        marks.sum(axis=1, keepdims=True) for marks in (early, late, unguided)
    )
    return Counts(early_count, late_count, unguided_count, late @ late.T)


def _typical_pair(counts: Counts, usual: Counts) -> tuple[int, tuple[int, int]]:
    """In how many ways the best pair goes against the average, and who they are."""
    # Rows are the first pupil and columns the second. Only the first's unguided feed is drawn.
    second = Counts(counts.early.T, counts.late.T, counts.unguided, counts.shared)
    faults, distance = np.zeros((2, *counts.shared.shape))
    for pupil in (counts, second):
        faults += pupil.width != usual.width
        faults += pupil.overlap != usual.overlap
        faults += (pupil.late > pupil.early) & (usual.late - usual.early < 1)
        distance += sum((own - mean) ** 2 for own, mean in zip(pupil, usual))
    np.fill_diagonal(faults, np.inf)
    best = int(np.lexsort((distance.ravel(), faults.ravel()))[0])
    return int(faults.min()), divmod(best, len(faults))
