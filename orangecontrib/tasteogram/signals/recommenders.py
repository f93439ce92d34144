"""The Recommender wire, and recommendations as an Orange table."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import chain
from typing import Any

import numpy as np
from Orange.data import ContinuousVariable, Domain, StringVariable, Table
from orangewidget.utils.signals import PartialSummary, summarize

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.i18n import _

Recommender = Method
"""An unfitted method, so that a test can refit it without what it hides leaking in."""


@summarize.register
def _summary(method: Method) -> PartialSummary:
    return PartialSummary("★", escape(method.legend))


def recommendations_table(model: Model, lists: Lists, progress: Progress) -> Table:
    """A row for each recommendation. A class favourite that fills a list has no score."""
    rows = (
        (model.data.people[lists.people[row]], *entry)
        for block in blocks(len(lists.people), 64, progress)
        for row in range(block.start, block.stop)
        for entry in model.described(lists, row).rows()
    )
    return ranked_table(_("Recommendations"), ("person", "rank", *model.columns("item")), rows)


def ranked_table(name: str, columns: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> Table:
    """The rows of lists. The columns' names are the same in every language."""
    numbers: dict[str, dict[str, int]] = {
        "rank": {"number_of_decimals": 0},
        "score": {},
        "rating": {},
    }
    variables = [
        ContinuousVariable(column, **numbers[column])
        if column in numbers
        else StringVariable(column)
        for column in columns
    ]
    metas = np.fromiter(chain.from_iterable(rows), object).reshape(-1, len(columns))
    table = Table.from_numpy(Domain([], metas=variables), np.empty((len(metas), 0)), metas=metas)
    table.name = name
    return table
