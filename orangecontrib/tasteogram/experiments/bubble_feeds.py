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
"""The lines between those three, in the different cards with a recommender over those without."""
APART, HALF, TOGETHER = range(3)
OVERLAPS = (2 / 5, 3 / 5)
"""The lines between those three, in the share of a pupil's cards that another is shown too."""


class Counts(NamedTuple):
    """The different cards in a pupil's span: as averages, or as arrays for many pupils."""

    early: np.ndarray
    late: np.ndarray
    unguided: np.ndarray
    """The late count with no recommender."""
    shared: np.ndarray
    """Of the late ones, those that another pupil is shown too."""

    @property
    def width(self) -> np.ndarray:
        """BUBBLE, WEAK or NONE."""
        return np.digitize(self.late / np.maximum(self.unguided, 1), WIDTHS, right=True)

    @property
    def overlap(self) -> np.ndarray:
        """APART, HALF or TOGETHER."""
        return np.digitize(self.shared / np.maximum(self.late, 1), OVERLAPS)


class Feeds(NamedTuple):
    people: tuple[int, int]
    shown: np.ndarray
    """Spans (early, late) x feeds x rounds x places.

    There are three feeds: the two pupils', and the first one's with no recommender.
    """


def many_runs(
    start: StartingClass,
    methods: Sequence[Method],
    rules: BubbleSettings,
    progress: Progress = unwatched,
) -> list[Simulation]:
    """Several runs of the class. They always get the same dice, whatever seed the rules have."""
    count = min(RUNS, math.ceil(FEEDS / len(start.data.people)))
    simulations = []
    for seed in range(count):
        step = part(progress, seed / count, (seed + 1) / count)
        simulations.append(simulate(start, methods, replace(rules, seed=seed), step))
    return simulations


def average(simulations: Sequence[Simulation], which: int) -> Counts:
    """The mean counts of recommender number `which`, over all pairs of pupils in all the runs."""
    means = []
    for simulation in simulations:
        counts = _counts(simulation, which)
        others = ~np.eye(len(counts.shared), dtype=bool)
        means.append([np.broadcast_to(count, others.shape)[others].mean() for count in counts])
    return Counts(*np.mean(means, axis=0))


def typical_feeds(simulations: Sequence[Simulation], which: int, usual: Counts) -> Feeds:
    """The two pupils nearest to the average, from the first run in which two bear it out."""
    pairs = [_typical_pair(_counts(simulation, which), usual) for simulation in simulations]
    best = min(range(len(pairs)), key=lambda run: pairs[run].faults)
    _faults, first, second = pairs[best]
    runs = simulations[best].runs
    guided = _spans(runs[which])
    unguided = _spans(runs[-1])
    feeds = guided[:, first], guided[:, second], unguided[:, first]
    return Feeds((first, second), np.stack(feeds, axis=1))


def _spans(run: Run) -> np.ndarray:
    """Spans (early, late) x people x rounds x places."""
    lists = np.stack([each.shown for each in run.rounds[1:]], axis=1)
    return np.stack([lists[:, :SPAN], lists[:, -SPAN:]])


def _counts(simulation: Simulation, which: int) -> Counts:
    """The counts in one run, with a row for each pupil. `shared` has a column for each too."""
    run = simulation.runs[which]
    people, items = run.rounds[0].picks.shape

    def was_shown(span: np.ndarray) -> np.ndarray:
        marks = np.zeros((people, items + 1))  # the last column takes the empty places
        np.put_along_axis(marks, span.reshape(people, -1), 1, axis=1)
        return marks[:, :-1]

    early, late = map(was_shown, _spans(run))
    _early, unguided = map(was_shown, _spans(simulation.runs[-1]))
    return Counts(
        early=early.sum(axis=1, keepdims=True),
        late=late.sum(axis=1, keepdims=True),
        unguided=unguided.sum(axis=1, keepdims=True),
        shared=late @ late.T,
    )


class _Pair(NamedTuple):
    faults: int
    """In how many ways the two pupils' feeds go against the verdict."""
    first: int
    second: int


def _typical_pair(counts: Counts, usual: Counts) -> _Pair:
    """The two pupils with the fewest faults, and of those, the two nearest to the average."""
    # Rows are the first pupil and columns the second. Only the first's unguided feed is drawn.
    of_second = counts._replace(early=counts.early.T, late=counts.late.T)
    faults = np.zeros(counts.shared.shape)
    distance = np.zeros(counts.shared.shape)
    usually_widens = usual.late - usual.early >= 1
    for pupil in (counts, of_second):
        faults += np.where(pupil.width != usual.width, 1, 0)
        faults += np.where(pupil.overlap != usual.overlap, 1, 0)
        if not usually_widens:
            faults += np.where(pupil.late > pupil.early, 1, 0)
        distance += sum((own - mean) ** 2 for own, mean in zip(pupil, usual))
    np.fill_diagonal(faults, np.inf)
    best_cell = int(np.lexsort((distance.ravel(), faults.ravel()))[0])
    first, second = divmod(best_cell, len(faults))
    return _Pair(int(faults.min()), first, second)
