"""Results that leave a widget as a plain table. Column names are the same in every language."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

from orangecontrib.tasteogram.experiments import bubble_measures, evaluation
from orangecontrib.tasteogram.experiments.filter_bubble import Simulation


def _table(
    name: str, labels: Sequence[str], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> Table:
    """Each row is a position in `labels`, and then numbers."""
    variables = [DiscreteVariable(name, labels), *map(ContinuousVariable, columns)]
    return Table.from_numpy(
        Domain(variables), np.array(rows, dtype=float).reshape(-1, len(variables))
    )


def scores_table(results: Sequence[evaluation.Result]) -> Table:
    rows = []
    for i, result in enumerate(results):
        k = getattr(result.method, "k", None)
        rows.append([i, k if isinstance(k, int) else np.nan, *result.mean, *result.spread])
    measures = evaluation.Measures._fields
    columns = ["k", *measures, *(f"{name} spread" for name in measures)]
    return _table("recommender", [result.label for result in results], columns, rows)


def history_table(simulation: Simulation) -> Table:
    rows = [
        [i, number, *played.measures]
        for i, run in enumerate(simulation.runs)
        for number, played in enumerate(run.rounds)
    ]
    return _table(
        "recommender", simulation.labels, ["round", *bubble_measures.Measures._fields], rows
    )
