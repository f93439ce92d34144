"""From a table and recommenders to the simulated rounds, and their table."""

from Orange.data import Table

from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import Rules, Simulation
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.tables import to_preferences


def simulated(
    table: Table,
    methods: list[Recommender],
    rules: Rules,
    rounds: int,
    last: Simulation | None,
    progress: Progress,
) -> Simulation:
    if last is None or last.rules != rules:
        last = Simulation(
            StartingClass(to_preferences(table, progress=still(progress)), rules.seed), rules
        )
    return last.played(methods, rounds, progress)
