"""A test's figures as columns, which pandas, Orange and the command each write in their own way.

A *lead* is over the baseline, and its *margin* is half of its paired 95% interval.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Result, lead
from orangecontrib.tasteogram.experiments.measures import PERSONAL, Measures


def measure_columns(results: Sequence[Result]) -> Columns:
    means = np.reshape([result.mean for result in results], (-1, len(Measures._fields)))
    return dict(zip(Measures._fields, means.T))


def lead_columns(found: Evaluation, results: Sequence[Result], measures: Iterable[str]) -> Columns:
    """A lead and a margin for each of these measures that goes by person, and has a baseline."""
    columns = {}
    for name in measures:
        if name in PERSONAL and (baseline := found.baseline(name)) is not None:
            leads = [lead(result, baseline, name) for result in results]
            columns[f"{name} lead"] = np.array([each.difference for each in leads])
            columns[f"{name} margin"] = np.array([each.margin for each in leads])
    return columns


def without_empty(columns: Columns) -> Columns:
    """The columns in which some method has a figure."""
    return {name: cells for name, cells in columns.items() if not np.isnan(cells).all()}
