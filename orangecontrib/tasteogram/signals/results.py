"""Results that leave a widget as a plain table. Column names are the same in every language."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.experiments import bubble_measures
from orangecontrib.tasteogram.experiments.evaluation import (
    Evaluation,
    MethodScores,
    lead_columns,
    measure_columns,
    without_empty,
)
from orangecontrib.tasteogram.experiments.filter_bubble import Simulation
from orangecontrib.tasteogram.experiments.measures import PERSONAL
from orangecontrib.tasteogram.i18n import _


def _table(name: str, labels: Sequence[str], columns: Sequence[str], rows: Any) -> Table:
    """Make a table whose rows each have a recommender's position in `labels`, and then numbers."""
    variables = [
        DiscreteVariable("recommender", labels),
        *(ContinuousVariable(column) for column in columns),
    ]
    cells = np.array(rows, dtype=float).reshape(-1, len(variables))  # also with no rows
    table = Table.from_numpy(Domain(variables), cells)
    table.name = name
    return table


def scores_table(evaluation: Evaluation, compared: str) -> Table:
    """Tabulate each method's scores, in the measures that any of them has.

    The measure `compared` also gets its spread, its lead over the baseline and that lead's margin.
    """
    results = evaluation.results
    columns = {"k": np.array([_k_of(result) for result in results], float)}
    if evaluation.settings.sweep not in ("", "k"):
        columns[evaluation.settings.sweep] = np.array([result.value for result in results], float)
    columns |= measure_columns(results)
    columns[f"{compared} spread"] = np.array([getattr(each.spread, compared) for each in results])
    columns |= lead_columns(evaluation, results, [compared])
    columns["people"] = np.full(len(results), evaluation.extent.people)
    columns = without_empty(columns)
    rows = np.column_stack([np.arange(len(results)), *columns.values()])
    return _table(_("Scores"), [result.label for result in results], list(columns), rows)


def _k_of(result: MethodScores) -> int | None:
    """Give the method's number of neighbors, if it has one that is a number."""
    k = getattr(result.method, "k", None)
    return k if isinstance(k, int) else None


def people_scores_table(evaluation: Evaluation) -> Table:
    """Tabulate the scores with a row for each method and person."""
    labels = Names(result.label for result in evaluation.results)
    rows = evaluation.by_person()
    names = [name for _label, name, *_figures in rows]
    numbers = [(labels.position[label], *figures) for label, _name, *figures in rows]
    table = _table(_("Scores by Person"), labels, PERSONAL, numbers)
    return table.add_column(StringVariable("person"), names, to_metas=True)


def long_tail_table(evaluation: Evaluation) -> Table:
    """Tabulate for each method how often each item is picked, and listed in an average try."""
    results = [result for result in evaluation.results if result.listed is not None]
    labels = [result.label for result in results]
    # The rows go through all the items for the first method, then for the second, and so on.
    methods = np.arange(len(results)).repeat(len(evaluation.items))
    titles = list(evaluation.items) * len(results)
    popularity = np.tile(evaluation.popularity, len(results))
    recommended = np.ravel([result.listed for result in results])
    rows = np.column_stack([methods, popularity, recommended])
    table = _table(_("Long Tail"), labels, ("popularity", "recommended"), rows)
    return table.add_column(StringVariable("item"), titles, to_metas=True)


def history_table(simulation: Simulation) -> Table:
    """Tabulate the bubble's measures, with a row for each method and round."""
    rows = [
        [method, number, *played.measures]
        for method, run in enumerate(simulation.runs)
        for number, played in enumerate(run.rounds)
    ]
    columns = ["round", *bubble_measures.Measures._fields]
    return _table(_("History"), simulation.labels, columns, rows)
