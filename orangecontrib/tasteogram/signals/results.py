"""Results that leave a widget as a plain table. Column names are the same in every language."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.experiments import bubble_measures
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Result
from orangecontrib.tasteogram.experiments.filter_bubble import Simulation
from orangecontrib.tasteogram.experiments.measures import PERSONAL
from orangecontrib.tasteogram.experiments.score_table import (
    lead_columns,
    measure_columns,
    without_empty,
)
from orangecontrib.tasteogram.i18n import _


def _table(name: str, labels: Sequence[str], columns: Sequence[str], rows: Any) -> Table:
    """Each row is a position in `labels`, and then numbers."""
    variables = [DiscreteVariable("recommender", labels), *map(ContinuousVariable, columns)]
    cells = np.array(rows, dtype=float).reshape(-1, len(variables))
    table = Table.from_numpy(Domain(variables), cells)
    table.name = name
    return table


def scores_table(found: Evaluation, compared: str) -> Table:
    """Each measure that any method has. The `compared` one also has its spread, lead and margin."""
    results = found.results
    columns = {"k": np.array([_k_of(result) for result in results], float)}
    if found.trial.sweep not in ("", "k"):
        columns[found.trial.sweep] = np.array([result.value for result in results], float)
    columns |= measure_columns(results)
    columns[f"{compared} spread"] = np.array([getattr(each.spread, compared) for each in results])
    columns |= lead_columns(found, results, [compared])
    columns["people"] = np.full(len(results), found.extent.people)
    columns = without_empty(columns)
    rows = np.column_stack([np.arange(len(results)), *columns.values()])
    return _table(_("Scores"), [result.label for result in results], list(columns), rows)


def _k_of(result: Result) -> int | None:
    k = getattr(result.method, "k", None)
    return k if isinstance(k, int) else None


def people_scores_table(found: Evaluation) -> Table:
    labels, rows = Names(result.label for result in found.results), found.by_person()
    numbers = [(labels.position[label], *figures) for label, _name, *figures in rows]
    table = _table(_("Scores by Person"), labels, PERSONAL, numbers)
    return table.add_column(StringVariable("person"), [row[1] for row in rows], to_metas=True)


def long_tail_table(found: Evaluation) -> Table:
    """A row for each method and item: its picks and the lists that it is in, in an average try."""
    results = [result for result in found.results if result.listed is not None]
    count, labels = len(found.items), [result.label for result in results]
    columns = [
        np.arange(len(results)).repeat(count),
        np.tile(found.popularity, len(results)),
        np.ravel([result.listed for result in results]),
    ]
    table = _table(_("Long Tail"), labels, ("popularity", "recommended"), np.transpose(columns))
    return table.add_column(StringVariable("item"), list(found.items) * len(results), to_metas=True)


def history_table(simulation: Simulation) -> Table:
    rows = [
        [i, number, *played.measures]
        for i, run in enumerate(simulation.runs)
        for number, played in enumerate(run.rounds)
    ]
    return _table(
        _("History"), simulation.labels, ["round", *bubble_measures.Measures._fields], rows
    )
