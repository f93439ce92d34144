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
    """The rows of lists. A predicted rating is the one feature, and all else is a meta."""
    cells = np.fromiter(chain.from_iterable(rows), object).reshape(-1, len(columns))
    numbers = {"rank": ContinuousVariable("rank", 0), "score": ContinuousVariable("score")}
    metas = [
        numbers.get(column) or StringVariable(column) for column in columns if column != "rating"
    ]
    domain = Domain([ContinuousVariable(column) for column in columns[len(metas) :]], metas=metas)
    table = Table.from_numpy(
        domain, cells[:, len(metas) :].astype(float), metas=cells[:, : len(metas)]
    )
    table.name = name
    return table
