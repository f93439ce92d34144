"""Each person's predicted likes and dislikes."""

from functools import partial

import numpy as np
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QHeaderView

from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.rating_neighbors.rating_grid import cell_text
from orangecontrib.tasteogram.widgets.views.colors import shade
from orangecontrib.tasteogram.widgets.views.tables import CellLook, RowsView, TextRows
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
    """The person's name, what they would like and, for ratings, what they would not."""
    data = filled.model.data

    def listed(lists: Lists) -> str:
        items = [item for item in lists.items[person] if item >= 0]
        texts = (f"{data.items[item]} ({cell_text(filled, person, item)})" for item in items)
        return ", ".join(texts) or "–"

    predictions = filled.values[person][~filled.given[person]]
    if np.isnan(predictions).all():
        likes, dislikes = filled.model.why_nothing(person), ""
    else:
        likes, dislikes = listed(filled.likes), listed(filled.dislikes)
    name = data.people[person]
    return [name, likes, dislikes] if data.rated else [name, likes]


class LikesTable(RowsView):
    def __init__(self) -> None:
        super().__init__(
            selectionMode=RowsView.NoSelection,
            showGrid=True,
            alternatingRowColors=False,
            wordWrap=True,
        )
        self.setFont(scaled(self.font(), 1.2))
        self.set_row_height(lines=3, padding=4)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignCenter)

    def show_likes(self, filled: FilledGrid | None) -> None:
        if filled is None:
            self.show_model(None)
            return
        # The names are on plain ground, the likes on a warm one and the dislikes on a cold one.
        looks = [CellLook(background=shade(self.palette(), warmth)) for warmth in (0, 0.2, -0.2)]
        rows = TextRows(
            likes_header(filled),
            count=len(filled.values),
            row=partial(likes_row, filled),
            look=lambda _row, column: looks[column],
        )
        self.show_model(rows)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.Interactive)
        self.setColumnWidth(0, 130)
