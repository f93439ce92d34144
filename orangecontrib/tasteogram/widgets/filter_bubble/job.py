"""From a table and recommenders to the simulated rounds, and their table."""

from Orange.data import Table

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeople
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings, Simulation
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.tables import to_preferences


def simulated(
    table: Table,
    methods: list[Recommender],
    rules: BubbleSettings,
    rounds: int,
    last: Simulation | None,
    progress: Progress,
) -> Simulation:
    """With no `methods`: the lesson's, `content` if the items have attributes, and `popular`."""
    if last is None or last.rules != rules:
        last = Simulation(
            StartingClass(to_preferences(table, progress=still(progress)), rules.seed), rules
        )
    if not methods:
        described = not Features(last.start.data).obstacle
        methods = [SimilarPeople(), *[Content()] * described, Popular()]
    return last.played(methods, rounds, progress)
