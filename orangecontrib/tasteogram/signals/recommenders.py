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

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.reading.rule_sources import RuleSources
from orangecontrib.tasteogram.signals.tables import to_items

LARGEST_EXACT = 2**53
"""Orange's numeric columns are floats, which hold whole numbers exactly only up to this."""

Recommender = Method
"""An unfitted method, so that a test can refit it without what it hides leaking in."""


@summarize.register
def _summary(method: Method) -> PartialSummary:
    """Say what a Recommender wire carries, for a widget's status bar."""
    return PartialSummary("★", escape(method.legend))


def lists_columns(model: Model, lists: Lists, progress: Progress) -> Columns:
    """Tabulate the lists, with a row for each place. A favourite that fills one has no score."""
    tables = list(model.tables(lists, progress))
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def ranked_table(name: str, columns: Columns) -> Table:
    """Make an Orange table of ranked lists. A predicted rating is its one feature."""
    count = len(columns["rank"])
    features = []
    feature_cells = np.empty((count, 0))
    metas = []
    meta_cells = []
    for header, cells in columns.items():
        if _is_id_that_repeats_names(header, columns):
            continue
        variable, values = _column(header, cells)
        if header == "rating":
            features.append(variable)
            feature_cells = values.astype(float)[:, None]
        else:
            metas.append(variable)
            meta_cells.append(values.astype(object))
    domain = Domain(features, metas=metas)
    table = Table.from_numpy(domain, feature_cells, metas=np.column_stack(meta_cells))
    table.name = name
    return table


def _is_id_that_repeats_names(header: str, columns: Columns) -> bool:
    """Say whether a column such as item_id only repeats the column item."""
    if not header.endswith("_id"):
        return False
    names_header = header.removesuffix("_id").replace("_", " ")
    return names_header in columns and np.array_equal(columns[header], columns[names_header])


def _column(header: str, cells: np.ndarray) -> tuple[Variable, np.ndarray]:
    """Choose the kind of Orange's column that suits the cells, and convert them for it."""
    if cells.dtype == bool:
        return DiscreteVariable(header, ("no", "yes")), cells.astype(float)
    if cells.dtype != object:
        decimals = 0 if cells.dtype.kind == "i" else None
        return ContinuousVariable(header, number_of_decimals=decimals), cells.astype(float)
    # Ids that came as numbers stay numbers, as File reads them, so that Merge Data can join.
    given = [cell for cell in cells.tolist() if cell is not None]
    if given and all(isinstance(cell, int) and abs(cell) <= LARGEST_EXACT for cell in given):
        return ContinuousVariable(header, number_of_decimals=0), cells.astype(float)
    texts = ["" if cell is None else str(cell) for cell in cells]
    return StringVariable(header), np.array(texts, dtype=object)


def rule_sources(
    candidates: Table | None,
    people: Table | None = None,
    without: Table | None = None,
    at_most: tuple[tuple[str, int], ...] = (),
) -> RuleSources:
    """Gather the tables that limit the lists. None is no limit."""
    earlier = () if without is None else (without,)
    return RuleSources(candidates, people, earlier, at_most, as_items=to_items)
