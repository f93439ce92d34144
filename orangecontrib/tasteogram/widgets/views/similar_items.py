"""Similar Items' main area: the list to choose from, and the most similar items."""

import math

from AnyQt.QtCore import QRectF, QStringListModel, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QLineEdit, QListView, QSizePolicy, QVBoxLayout, QWidget

from orangecontrib.tasteogram.explaining.item_comparison import LISTED, Column, ItemComparison
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.card_view import (
    Card,
    CardSheet,
    CardView,
    Text,
    cut_top,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT
from orangecontrib.tasteogram.widgets.views.pictures import Pictures

COLD = "❄"
"""The mark of a cold start: an item that too few have picked."""
LOWEST_ROW = 66
"""The height in which a title, two lines and a bar just fit."""


def marked_title(comparison: ItemComparison, item: int) -> str:
    """The item's title, with a mark if it is a cold start. With no picks at all, none is marked."""
    title = comparison.data.items[item]
    return f"{title} {COLD}" if comparison.cold[item] and comparison.data.picks.nnz else title


class Finder(QWidget):
    """A list of titles with a search field."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(maximumWidth=190)
        self.titles: list[str] = []
        self.listed: list[int] = []
        self.search = QLineEdit(placeholderText=_("Find an item…"), clearButtonEnabled=True)
        self.search.textChanged.connect(lambda: self.show_titles(self.titles))
        self.list = QListView(uniformItemSizes=True, editTriggers=QListView.NoEditTriggers)
        self.list.setLayoutMode(QListView.Batched)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.list.setModel(QStringListModel(self))
        self.list.selectionModel().selectionChanged.connect(self._on_selection)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.search)
        layout.addWidget(self.list)

    def show_titles(self, titles: list[str]) -> None:
        """List those of the titles that have the search field's text in them."""
        wanted = self.search.text().strip().casefold()
        listed = [item for item, title in enumerate(titles) if wanted in title.casefold()]
        if (titles, listed) != (self.titles, self.listed):
            self.titles = titles
            self.listed = listed
            self.list.model().setStringList([titles[item] for item in listed])

    def select(self, item: int) -> None:
        row = self.listed.index(item) if item in self.listed else -1
        self.list.setCurrentIndex(self.list.model().index(row))

    def _on_selection(self) -> None:
        for index in self.list.selectionModel().selectedIndexes():
            self.chosen.emit(self.listed[index.row()])


class SideBySide(CardView):
    """The chosen item above two columns of similar ones. A click on one of those chooses it."""

    chosen = Signal(int)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self.comparison: ItemComparison | None = None
        self.item = 0
        self.sides: list[Column] = []
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)
        self.card_clicked.connect(self.chosen)

    def show_item(self, comparison: ItemComparison, item: int) -> None:
        self.comparison = comparison
        self.item = item
        self.sides = [comparison.by_picks(item), comparison.by_content(item)]
        self.redraw()

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """Lay out the chosen item at the top, and its two lists of similar items side by side."""
        if (comparison := self.comparison) is None:
            return None
        sheet = self.new_sheet(comparison.data)
        captions = [
            Text(marked_title(comparison, self.item), 24, bold=True, most_lines=1),
            Text(_attributes_text(comparison, self.item), 15, sheet.quiet),
        ]
        sheet.list_entry(cut_top(room, 112).adjusted(10, 8, -10, -12), Card(self.item, captions))
        halves = grid_cells(room.topLeft(), room.width() / 2, room.height(), count=2, across=2)
        for half, side in zip(halves, self.sides):
            _add_side(sheet, half.adjusted(10, 0, -10, -4), comparison, side)
        return sheet


def _attributes_text(comparison: ItemComparison, item: int) -> str:
    """Say what is known of an item, as in "Genre: comedy, family · Year: 2001"."""
    known = []
    for name in comparison.features.attributes:
        cell = comparison.data.attributes[name][item]
        if isinstance(cell, str):
            if cell:
                known.append(f"{name}: {cell.replace(';', ', ')}")
        elif not math.isnan(cell):
            known.append(f"{name}: {cell:g}")
    return " · ".join(known)


def _add_side(sheet: CardSheet, column: QRectF, comparison: ItemComparison, side: Column) -> None:
    """Add a heading, and as many of the similar items as fit, each with a bar."""
    sheet.write(cut_top(column, 28), Text(side.heading, 18, ACCENT, bold=True))
    if side.note:
        sheet.write_down(column, Text(side.note, 14, most_lines=6), gap=6)
    count = max(min(int(column.height() // LOWEST_ROW), LISTED), 1)
    row_height = min(column.height() / count, 80)
    for item, similarity, why, working in side.found[:count]:
        lines = [why, f"{working} = {similarity:.2f}"] if working else [f"{similarity:.2f} · {why}"]
        title = Text(marked_title(comparison, item), 15, bold=True, most_lines=1)
        captions = [title, *(Text(line, 12, sheet.quiet) for line in lines)]
        row = cut_top(column, row_height).adjusted(0, 0, 0, -4)
        beside = sheet.list_entry(row, Card(item, captions, is_clickable=True))
        length = (row.width() - row_height) * min(similarity, 1)
        bar = QRectF(beside.left(), row.bottom() - 4, length, 4)
        sheet.panel(bar, sheet.tint(ACCENT, 0.7), radius=0)
