"""Results that leave a widget as a plain table. Column names are the same in every language."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, StringVariable, Table

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.experiments import bubble_measures
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, lead
from orangecontrib.tasteogram.experiments.filter_bubble import Simulation
from orangecontrib.tasteogram.experiments.measures import PERSONAL, Measures
from orangecontrib.tasteogram.i18n import _


def _table(name: str, labels: Sequence[str], columns: Sequence[str], rows: Any) -> Table:
    """Each row is a position in `labels`, and then numbers."""
    variables = [DiscreteVariable("recommender", labels), *map(ContinuousVariable, columns)]
    cells = np.array(rows, dtype=float).reshape(-1, len(variables))
    table = Table.from_numpy(Domain(variables), cells)
    table.name = name
    return table


def scores_table(found: Evaluation) -> Table:
    """A lead is over the baseline, and its margin is half of its paired 95% interval."""
    rows, swept = [], [found.trial.sweep] if found.trial.sweep not in ("", "k") else []
    for i, result in enumerate(found.results):
        k = getattr(result.method, "k", None)
        settings = [k if isinstance(k, int) else None, *[result.value] * len(swept)]
        leads = (lead(result, found.baseline(name) or result, name) for name in PERSONAL)
        rows.append([i, *settings, *result.mean, *result.spread, *chain.from_iterable(leads)])
        rows[-1].append(found.extent.people)
    columns = [
        *("k", *swept, *Measures._fields),
        *(f"{name} spread" for name in Measures._fields),
        *(f"{name} {part}" for name in PERSONAL for part in ("lead", "margin")),
        "people",
    ]
    return _table(_("Scores"), [result.label for result in found.results], columns, rows)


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
