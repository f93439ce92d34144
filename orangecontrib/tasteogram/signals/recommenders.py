"""The Recommender wire, and recommendations as an Orange table."""

from html import escape

import numpy as np
from Orange.data import ContinuousVariable, Domain, StringVariable, Table
from orangewidget.utils.signals import PartialSummary, summarize

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.ranking import Lists

Recommender = Method
"""An unfitted method, so that a test can refit it without what it hides leaking in."""


@summarize.register
def _summary(method: Method) -> PartialSummary:
    return PartialSummary("★", escape(method.label))


def recommendations_table(model: Model, lists: Lists, progress: Progress) -> Table:
    """A row for each recommendation. A class favourite that fills a list has no score."""
    rows, places = np.nonzero(lists.items >= 0)
    metas = np.empty((len(rows), 5), dtype=object)
    filled = 0
    for block in blocks(len(lists.people), 64, progress):
        entries = [
            (
                model.data.people[lists.people[row]],
                float(place),
                r.item,
                r.score,
                ", ".join(r.because),
            )
            for row in range(block.start, block.stop)
            for place, r in enumerate(model.described(lists, row), 1)
        ]
        if entries:
            metas[filled : filled + len(entries)] = np.array(entries, dtype=object)
            filled += len(entries)
    variables = [
        StringVariable("person"),
        ContinuousVariable("rank", number_of_decimals=0),
        StringVariable("item"),
        ContinuousVariable("score"),
        StringVariable("because"),
    ]
    return Table.from_numpy(Domain([], metas=variables), np.empty((len(places), 0)), metas=metas)
