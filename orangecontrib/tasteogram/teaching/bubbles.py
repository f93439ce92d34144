"""From a class and recommenders to their bubbles."""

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

LESSON, USUAL = SimilarPeople(), BubbleSettings()
ROOMY = 2 * SPAN * USUAL.shown
"""With so many cards that a pupil has not picked, a span cannot show more than half of them."""


class BubbleComparison(NamedTuple):
    own: Simulation
    """Of the class itself, also where the bubbles are of the sample class."""
    bubbles: list[Bubble | str]
    """For each recommender; or why it stopped."""
    notes: list[str]


def bubble_of(data: Preferences, progress: Progress) -> Bubble:
    """What the lesson's recommender does, with the usual settings."""
    (bubble,) = compared(StartingClass(data), [LESSON], USUAL, progress).bubbles
    assert isinstance(bubble, Bubble)  # the lesson's recommender takes any picks
    return bubble


def compared(
    start: StartingClass, methods: Sequence[Method], rules: BubbleSettings, progress: Progress
) -> BubbleComparison:
    own = seeded = simulate(start, methods, rules, part(progress, 0, 0.1))
    notes = start.notes
    if made_up := _has_too_few_cards(start, part(progress, 0.1, 0.2)):
        start = StartingClass(replace(read(), class_key=start.data.class_key))  # for its language
        seeded = simulate(start, methods, rules, part(progress, 0.2, 0.3))
        notes = [*notes, _("The charts and the History are of your own class.")]
    runs = many_runs(start, methods, rules, part(progress, 0.3, 1))

    def bubble(which: int) -> Bubble | str:
        for simulation in (own, seeded, *runs):
            if refusal := simulation.runs[which].refusal:
                return refusal
        usual = average(runs, which)
        feeds = typical_feeds([seeded, *runs], which, usual)
        return Bubble(start.data, made_up, rules.rounds, usual, feeds)

    return BubbleComparison(own, [bubble(which) for which in range(len(own.runs) - 1)], notes)


def _has_too_few_cards(start: StartingClass, progress: Progress) -> bool:
    """By the lesson's recommender and the usual settings, so that no control changes the class."""
    if len(start.data.items) - start.data.pick_counts.mean() >= ROOMY:
        return False
    return bool(average(many_runs(start, [LESSON], USUAL, progress), 0).width != BUBBLE)
