"""The table that pupils make on paper: what each two have in common."""

from typing import Any

import numpy as np
from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, QSize, Qt
from AnyQt.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPalette, QResizeEvent
from AnyQt.QtWidgets import QHeaderView, QTableView

from orangecontrib.tasteogram.core.comparing.similarity import shared_items
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.sentences import decimal_text
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.cards import ACCENT
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, tooltip

SHARED_COUNTS, FRACTIONS, DECIMALS = range(3)
NAME_ROOM = 150


class PairModel(QAbstractTableModel):
    """Works out a cell when it is drawn. `highest` is the similarity with the darkest shade."""

    def __init__(self, picks: Preferences, highest: float, form: int) -> None:
        super().__init__()
        self.picks, self.highest, self.form = picks, highest, form

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.picks.people)

    columnCount = rowCount

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        name = self.picks.people[section]
        return {Qt.DisplayRole: name, Qt.ToolTipRole: tooltip(name)}.get(role)

    def text(self, shared: int, union: int) -> str:
        if self.form == DECIMALS:
            return decimal_text(shared, union)
        return f"{shared}/{union}" if self.form == FRACTIONS else str(shared)

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        one, other = index.row(), index.column()
        if one == other or role not in (Qt.DisplayRole, Qt.ToolTipRole):
            return None
        items = shared_items(self.picks, one, other)
        shared = len(items)
        union = int(self.picks.pick_counts[one] + self.picks.pick_counts[other]) - shared
        if role == Qt.DisplayRole:
            return self.text(shared, union)
        sums = _("{one} and {other} share {shared} of {union}: similarity {similarity}").format(
            one=self.picks.people[one],
            other=self.picks.people[other],
            shared=shared,
            union=union,
            similarity=decimal_text(shared, union),
        )
        return tooltip(sums, listing(self.picks.items.at(items), 20, " · "))


class _Names(QHeaderView):
    """Names along one side; along the top they stand upright, so that columns can be narrow."""

    room = 40

    def __init__(self, side: Qt.Orientation) -> None:
        super().__init__(side)
        self.setSectionResizeMode(QHeaderView.Fixed)
        self.setMinimumSectionSize(10)

    def sizeHint(self) -> QSize:
        return QSize(self.room, self.room)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        name = self.model().headerData(section, self.orientation())
        painter.save()
        painter.fillRect(rect, self.palette().window())
        box, side = QRectF(rect), Qt.AlignRight
        if self.orientation() == Qt.Horizontal:
            painter.translate(box.bottomLeft())
            painter.rotate(-90)
            box, side = QRectF(0, 0, box.height(), box.width()), Qt.AlignLeft
        color = self.palette().color(QPalette.WindowText)
        font = self.parentWidget().font()
        paint_text(painter, box.adjusted(5, 0, -5, 0), name, font, color, side | Qt.AlignVCenter)
        painter.restore()


class PairTable(QTableView):
    """Makes its cells as large as the window allows, and scrolls once they would be too small."""

    def __init__(self) -> None:
        super().__init__(selectionMode=QTableView.NoSelection, cornerButtonEnabled=False)
        self._top, self._side = _Names(Qt.Horizontal), _Names(Qt.Vertical)
        self._model: PairModel | None = None
        self.setHorizontalHeader(self._top)
        self.setVerticalHeader(self._side)

    def show_pairs(self, model: PairModel | None) -> None:
        self.setModel(model)
        self._model = model
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """All the visible cells in one go: a delegate would take several times as long."""
        if (model := self._model) is None or not model.rowCount():
            return
        area, count, picks = event.rect(), model.rowCount(), model.picks
        rows = range(self.rowAt(area.top()) % count, self.rowAt(area.bottom()) % count + 1)
        columns = range(self.columnAt(area.left()) % count, self.columnAt(area.right()) % count + 1)
        counts = (picks.picks[rows] @ picks.picks[columns].T).toarray().astype(int)
        unions = picks.pick_counts[rows, None] + picks.pick_counts[columns] - counts
        shades = np.minimum(counts / np.maximum(unions, 1) / (model.highest or 1), 1)
        base, ink = self.palette().color(QPalette.Base), self.palette().color(QPalette.Text)
        fills = [blend(base, ACCENT, 0.85 * step / 50) for step in range(51)]
        grey, faint = blend(base, ink, 0.12), blend(muted(self.palette()), base, 0.3)
        lefts, width = list(map(self.columnViewportPosition, columns)), self.columnWidth(0)
        painter, middle = QPainter(self.viewport()), int(Qt.AlignCenter)
        for row, *line in zip(rows, counts.tolist(), unions.tolist(), shades.tolist()):
            top, height = self.rowViewportPosition(row), self.rowHeight(row)
            painter.fillRect(lefts[0], top, len(lefts) * width, height, grey)
            for column, left, shared, union, shade in zip(columns, lefts, *line):
                if row != column:
                    painter.fillRect(left, top, width - 1, height - 1, fills[round(50 * shade)])
                    painter.setPen(ink if shared else faint)
                    painter.drawText(left, top, width, height, middle, model.text(shared, union))
        painter.end()

    def _fit(self) -> None:
        if self._model is None:
            return
        picks, font = self._model.picks, QFont(self.font())
        most, count = int(picks.pick_counts.max(initial=0)), max(len(picks.people), 1)
        widest = (f"{most}", f"{most}/{2 * most}", "0.00")[self._model.form]
        longest = max(picks.people, key=len, default="")
        for size in range(26, 11, -1):
            font.setPixelSize(size)
            metrics = QFontMetrics(font)
            room = min(metrics.horizontalAdvance(longest) + 18, NAME_ROOM)
            least = QSize(metrics.horizontalAdvance(widest) + 5, metrics.height() + 2)
            width, height = ((side - room - 4) // count for side in (self.width(), self.height()))
            if width >= max(least.width(), least.height()) and height >= least.height():
                break
        height = min(max(height, least.height()), 56)
        self.setFont(font)
        self._top.room = self._side.room = room
        self._top.setDefaultSectionSize(min(max(width, least.width(), least.height()), 90))
        self._side.setDefaultSectionSize(height)
        self.updateGeometries()
