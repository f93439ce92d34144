"""From a table and recommenders to their scores."""

from Orange.data import Table

from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Trial, evaluate
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.tables import to_preferences


def tried(
    table: Table, methods: list[Recommender], trial: Trial, progress: Progress
) -> tuple[Evaluation, Trial]:
    return evaluate(
        to_preferences(table, progress=still(progress)), methods, trial, progress
    ), trial
