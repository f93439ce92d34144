"""Simulating the filter bubble for a class, and choosing which feeds to show of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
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


def compare_bubbles(
    own_class: StartingClass, methods: Sequence[Method], rules: BubbleSettings, progress: Progress
) -> BubbleComparison:
    """Simulate the class with several seeds, and make a bubble of each method's typical feeds.

    A `Simulation` has one seed. It holds a `Run` for each method, and a last one with none.
    A class with too few cards cannot show a bubble, so the sample class then stands in for it.
    """
    own_simulation = simulate(own_class, methods, rules, part(progress, 0, 0.1))
    uses_sample = _has_too_few_cards(own_class, part(progress, 0.1, 0.2))
    if uses_sample:
        sample = replace(read(), class_key=own_class.data.class_key)  # for the class's language
        shown_class = StartingClass(sample)
        with_given_seed = simulate(shown_class, methods, rules, part(progress, 0.2, 0.3))
        notes = [*own_class.notes, _("The charts and the History are of your own class.")]
    else:
        shown_class = own_class
        with_given_seed = own_simulation
        notes = own_class.notes
    with_fixed_seeds = many_runs(shown_class, methods, rules, part(progress, 0.3, 1))

    def bubble(method_index: int) -> Bubble | str:
        for simulation in (own_simulation, with_given_seed, *with_fixed_seeds):
            if refusal := simulation.runs[method_index].refusal:
                return refusal  # a run that stopped early has no late rounds to count
        mean_counts = average(with_fixed_seeds, method_index)
        feeds = typical_feeds([with_given_seed, *with_fixed_seeds], method_index, mean_counts)
        return Bubble(shown_class.data, uses_sample, rules.rounds, mean_counts, feeds)

    method_count = len(own_simulation.runs) - 1  # equal methods share a run, and the last has none
    return BubbleComparison(own_simulation, [bubble(index) for index in range(method_count)], notes)


def _has_too_few_cards(start: StartingClass, progress: Progress) -> bool:
    """Whether the class has few cards, and shows no bubble with them.

    It is tried with the lesson's method and the usual settings, so no control changes the answer.
    """
    unpicked = len(start.data.items) - start.data.pick_counts.mean()
    if unpicked >= ENOUGH_CARDS:
        return False  # if it shows no bubble, the cards are not to blame
    simulations = many_runs(start, [LESSONS_METHOD], USUAL_SETTINGS, progress)
    return bool(average(simulations, which=0).width != BUBBLE)
