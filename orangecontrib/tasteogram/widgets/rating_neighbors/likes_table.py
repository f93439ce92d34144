"""Each person's predicted likes and dislikes."""

from functools import partial

import numpy as np
from AnyQt.QtWidgets import QHeaderView, QTableView

from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.rating_neighbors.rating_grid import cell_text
from orangecontrib.tasteogram.widgets.views.rating_colours import shade
from orangecontrib.tasteogram.widgets.views.tables import TextRows
from orangecontrib.tasteogram.widgets.views.text import scaled


def likes_header(filled: FilledGrid) -> list[str]:
    data = filled.model.data
    if not data.rated:
        return [_("Person"), _("Would like (picks tell nothing of dislikes)")]
    return [
        _("Person"),
        _("Would like (above {threshold:g})").format(threshold=data.threshold),
        _("Would not like ({threshold:g} or less)").format(threshold=data.threshold),
    ]


def likes_row(filled: FilledGrid, person: int) -> list[str]:
    data = filled.model.data

    def listed(lists: Lists) -> str:
        items = lists.items[person][lists.items[person] >= 0]
        return ", ".join(f"{data.items[i]} ({cell_text(filled, person, i)})" for i in items)

    if np.isnan(filled.values[person][~filled.given[person]]).all():
        cells = [filled.model.why_nothing(person), ""]
    else:
        cells = [listed(filled.likes) or "–", listed(filled.dislikes) or "–"]
    return [data.people[person], *cells[: 1 + data.rated]]


def _likes(filled: FilledGrid, view: QTableView) -> TextRows:
    tints = [shade(view.palette(), warmth) for warmth in (0, 0.2, -0.2)]
    return TextRows(likes_header(filled), len(filled.values), partial(likes_row, filled), tints)


class LikesTable(QTableView):
    def __init__(self) -> None:
        super().__init__(selectionMode=QTableView.NoSelection)
        self._likes: TextRows | None = None
        self.setFont(scaled(self.font(), 1.2))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(3 * self.fontMetrics().height() + 4)

    def show_likes(self, filled: FilledGrid | None) -> None:
        likes = None if filled is None else _likes(filled, self)
        self.setModel(likes)
        self._likes = likes
        if likes is not None:
            self.horizontalHeader().setSectionResizeMode(QHeaderView.Stretch)
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.Interactive)
            self.setColumnWidth(0, 130)
