"""The rating grid, with predictions set apart. Only the cells in sight are ever worked on."""

from typing import Any

import numpy as np
from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, QSize, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QPainter, QPalette, QPen, QResizeEvent
from AnyQt.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import paint_cover
from orangecontrib.tasteogram.widgets.views.colors import SHARED, blend, muted, shade, warmth_of
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import paint_text, sized, tooltip

# In pixels.
LOWEST_ROW = 30
NARROWEST_COLUMN = 76
WIDEST_NAME = 160
COVER = 30


def cell_text(filled: FilledGrid, person: int, item: int) -> str:
    """A cell's rating or prediction. A ~ marks one that is only an average, and ? is for none."""
    value = filled.values[person, item]
    if np.isnan(value):
        return "?"
    if filled.given[person, item]:
        return f"{value:g}"
    if not filled.model.data.rated:
        return f"{value:.2f}"
    return f"~{value:z.1f}" if filled.averaged[person, item] else f"{value:z.1f}"


class _GridModel(QAbstractTableModel):
    """A row for each person and a column for each item. A cell's tooltip gives its reason."""

    def __init__(self, filled: FilledGrid) -> None:
        super().__init__()
        self.filled = filled
        self.source = filled.model.data

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.source.people)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.source.items)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        name = (self.source.items if side == Qt.Horizontal else self.source.people)[section]
        return {Qt.DisplayRole: name, Qt.ToolTipRole: tooltip(name)}.get(role)

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        person, item = index.row(), index.column()
        if role == Qt.DisplayRole:
            return cell_text(self.filled, person, item)
        if role != Qt.ToolTipRole:
            return None
        if self.filled.given[person, item]:
            reason = _("Given, not predicted.")
        else:
            reason = self.filled.model.reason(person, item).text
        return tooltip(f"{self.source.people[person]} – {self.source.items[item]}", reason)


class _CellDelegate(QStyledItemDelegate):
    """Paints a given rating in bold, and a predicted one in italics on a coloured pill."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        """Paint a given rating in bold, and a predicted one in italics on a coloured pill.

        A prediction that had only the averages to go by gets a dotted pill with no colour.
        """
        view = self.parent()
        palette = option.palette
        filled = index.model().filled
        cell = index.row(), index.column()
        value = filled.values[cell]
        is_given = bool(filled.given[cell])
        box = QRectF(option.rect)
        font = sized(option.font, box.height() / 2, bold=is_given)
        ink = palette.color(QPalette.Text)

        painter.save()
        painter.setRenderHint(QPainter.Antialiasing)
        if cell in view.marked:
            painter.fillRect(box, blend(palette.color(QPalette.Base), SHARED, 0.4))
        if np.isnan(value):
            ink = muted(palette)
        elif not is_given:
            font.setItalic(True)
            is_average = filled.averaged[cell]
            painter.setPen(QPen(muted(palette), 1, Qt.DotLine if is_average else Qt.SolidLine))
            painter.setBrush(
                shade(palette, 0 if is_average else warmth_of(filled.model.data, value))
            )
            pill = box.adjusted(7.5, 3.5, -7.5, -3.5)
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        paint_text(painter, box, index.data(), font, ink, Qt.AlignCenter)
        if index == view.currentIndex():
            painter.setPen(QPen(palette.color(QPalette.Text), 2))
            painter.setBrush(Qt.NoBrush)
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        painter.restore()


class _TitlesHeader(QHeaderView):
    """Each item's title, under its picture if items have pictures."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(Qt.Horizontal)
        self.pictures = pictures
        self.cover = 0
        """The height that is kept for the pictures."""
        pictures.changed.connect(self.viewport().update)

    def sizeHint(self) -> QSize:
        return QSize(NARROWEST_COLUMN, self.cover + 38)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        """Paint an item's title at the top of its column, under its cover if there is room."""
        data = self.model().source
        box = QRectF(rect).adjusted(2, 3, -2, 0)
        painter.save()
        painter.fillRect(rect, self.palette().window())
        if self.cover:
            place = QRectF(box.center().x() - COVER / 2, box.top(), COVER, COVER)
            pixmap = self.pictures.pixmap(data.picture(section))
            paint_cover(painter, place, data.items[section], pixmap)
        box.setTop(box.top() + self.cover)
        color = self.palette().color(QPalette.WindowText)
        paint_text(painter, box, data.items[section], sized(self.font(), 12), color, Qt.AlignCenter)
        painter.restore()


class RatingGrid(QTableView):
    """People by items, with each rating or its prediction."""

    chosen = Signal(int, int)
    """The person and the item of the cell that was clicked, or moved to."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(selectionMode=QTableView.NoSelection, cornerButtonEnabled=False)
        self.marked: set[tuple[int, int]] = set()
        self._cells: _GridModel | None = None
        self._titles = _TitlesHeader(pictures)
        self.setHorizontalHeader(self._titles)
        self.setItemDelegate(_CellDelegate(self))
        self.setTabKeyNavigation(False)
        self.verticalHeader().setFont(sized(self.font(), 15))
        self.verticalHeader().setMaximumWidth(WIDEST_NAME)
        self.verticalHeader().setTextElideMode(Qt.ElideRight)
        for header in (self._titles, self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.Fixed)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)

    def show_grid(self, filled: FilledGrid | None) -> None:
        cells = None if filled is None else _GridModel(filled)
        self.marked = set()
        self._titles.cover = COVER if cells and any(cells.source.pictures) else 0
        self.setModel(cells)
        self._cells = cells
        self._fit()

    def highlight(self, cells: set[tuple[int, int]]) -> None:
        """Tint the ratings that went into the chosen cell."""
        self.marked = cells
        self.viewport().update()

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self.chosen.emit(current.row(), current.column())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Spread the cells over the view, within limits. A larger grid scrolls."""
        if self._cells is None:
            return
        people, items = self._cells.filled.values.shape
        names_width = min(self.verticalHeader().sizeHint().width(), WIDEST_NAME)
        width = (self.width() - names_width - 20) // max(items, 1)
        height = (self.height() - self._titles.sizeHint().height() - 4) // max(people, 1)
        self._titles.setDefaultSectionSize(min(max(width, NARROWEST_COLUMN), 130))
        self.verticalHeader().setDefaultSectionSize(min(max(height, LOWEST_ROW), 48))
