"""The Recommender wire, and recommendations as an Orange table."""

from html import escape

import numpy as np
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    Variable,
)
from orangewidget.utils.signals import PartialSummary, summarize

from orangecontrib.tasteogram.core.given import candidates_in
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.signals.tables import to_items

LARGEST_EXACT = 2**53
"""Of the whole numbers in Orange's numeric columns."""

Recommender = Method
"""An unfitted method, so that a test can refit it without what it hides leaking in."""


@summarize.register
def _summary(method: Method) -> PartialSummary:
    return PartialSummary("★", escape(method.legend))


def lists_columns(model: Model, lists: Lists, progress: Progress) -> Columns:
    """A row for each recommendation. A class favourite that fills a list has no score."""
    tables = list(model.tables(lists, progress))
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def ranked_table(name: str, columns: Columns) -> Table:
    """A predicted rating is the one feature, and all else is a meta."""
    features, metas = [], []
    for column, cells in columns.items():
        if column == "rating":
            features.append(_column(column, cells))
        elif not _only_repeats(column, columns):
            metas.append(_column(column, cells))
    domain = Domain([each for each, _cells in features], metas=[each for each, _cells in metas])
    count = len(columns["rank"])
    x = np.array([cells for _variable, cells in features], float).reshape(len(features), count)
    about = np.array([cells.astype(object) for _variable, cells in metas], object)
    table = Table.from_numpy(domain, x.T, metas=about.T)
    table.name = name
    return table


def _only_repeats(column: str, columns: Columns) -> bool:
    """Whether it has ids that are just the names."""
    named = column.removesuffix("_id").replace("_", " ")
    is_id = column.endswith("_id") and named in columns
    return is_id and np.array_equal(columns[column], columns[named])


def _column(name: str, cells: np.ndarray) -> tuple[Variable, np.ndarray]:
    """Ids that came as numbers are numbers, as File reads them, so that Merge Data can join."""
    if cells.dtype == bool:
        return DiscreteVariable(name, ("no", "yes")), cells.astype(float)
    if cells.dtype != object:
        return ContinuousVariable(name, 0 if cells.dtype.kind == "i" else None), cells.astype(float)
    given = [cell for cell in cells.tolist() if cell is not None]
    if given and all(isinstance(cell, int) and abs(cell) <= LARGEST_EXACT for cell in given):
        return ContinuousVariable(name, 0), cells.astype(float)
    return StringVariable(name), np.array(["" if c is None else str(c) for c in cells], object)


def candidates_of(
    table: Table | None, data: Preferences, progress: Progress
) -> tuple[Names | None, int]:
    """As `candidates_in`; with no table, there is no limit."""
    if table is None:
        return None, 0
    return candidates_in(data, to_items(table, progress)) if len(table) else (Names(()), 0)
