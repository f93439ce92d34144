"""Simulating the filter bubble for a class, and choosing which feeds to show of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.experiments.bubble_feeds import (
    BUBBLE,
    average,
    many_runs,
    typical_feeds,
)
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import (
    SPAN,
    BubbleSettings,
    Simulation,
    simulate,
)
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import read

LESSONS_METHOD = SimilarPeople()
USUAL_SETTINGS = BubbleSettings()
ENOUGH_CARDS = 2 * SPAN * USUAL_SETTINGS.shown
"""With so many cards that a pupil has not picked, a span cannot show more than half of them."""


class BubbleComparison(NamedTuple):
    """What several recommenders do to one class."""

    own: Simulation
    """The simulation of the class itself, even where the bubbles are of the sample class."""
    bubbles: list[Bubble | str]
    """Each recommender's bubble, or the reason why its simulation stopped."""
    notes: list[str]


def bubble_of(data: Preferences, progress: Progress) -> Bubble:
    """Simulate the lesson's recommender, with the usual settings."""
    (bubble,) = compared(StartingClass(data), [LESSONS_METHOD], USUAL_SETTINGS, progress).bubbles
    assert isinstance(bubble, Bubble)  # the lesson's recommender takes any picks
    return bubble


def compared(
    start: StartingClass, methods: Sequence[Method], rules: BubbleSettings, progress: Progress
) -> BubbleComparison:
    """Simulate each method many times, and make a bubble of its most typical run.

    A class with too few cards cannot show a bubble, so the sample class then stands in for it.
    """
    own = simulate(start, methods, rules, part(progress, 0, 0.1))
    first_run = own
    notes = start.notes
    uses_sample = _has_too_few_cards(start, part(progress, 0.1, 0.2))
    if uses_sample:
        start = StartingClass(replace(read(), class_key=start.data.class_key))  # for its language
        first_run = simulate(start, methods, rules, part(progress, 0.2, 0.3))
        notes = [*notes, _("The charts and the History are of your own class.")]
    runs = many_runs(start, methods, rules, part(progress, 0.3, 1))

    def bubble(method: int) -> Bubble | str:
        for simulation in (own, first_run, *runs):
            if refusal := simulation.runs[method].refusal:
                return refusal
        usual = average(runs, method)
        feeds = typical_feeds([first_run, *runs], method, usual)
        return Bubble(start.data, uses_sample, rules.rounds, usual, feeds)

    recommenders = len(own.runs) - 1  # the last run has none
    return BubbleComparison(own, [bubble(method) for method in range(recommenders)], notes)


def _has_too_few_cards(start: StartingClass, progress: Progress) -> bool:
    """Whether the class has few cards, and shows no bubble with them.

    It is tried with the lesson's method and the usual settings, so no control changes the answer.
    """
    unpicked = len(start.data.items) - start.data.pick_counts.mean()
    if unpicked >= ENOUGH_CARDS:
        return False
    runs = many_runs(start, [LESSONS_METHOD], USUAL_SETTINGS, progress)
    return bool(average(runs, 0).width != BUBBLE)
