"""The table that pupils make on paper: what each two have in common."""

from typing import Any

from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, QSize, Qt
from AnyQt.QtGui import QFont, QFontMetrics, QPainter, QPalette, QResizeEvent
from AnyQt.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.similarity import shared_items
from orangecontrib.tasteogram.core.summary import decimal_text
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.cards import ACCENT
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, tooltip

SHARED_COUNTS, FRACTIONS, DECIMALS = range(3)
SHADE = Qt.UserRole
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

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        one, other = index.row(), index.column()
        if one == other or role not in (Qt.DisplayRole, Qt.ToolTipRole, SHADE):
            return None
        items = shared_items(self.picks, one, other)
        shared = len(items)
        union = int(self.picks.pick_counts[one] + self.picks.pick_counts[other]) - shared
        if role == SHADE:
            return shared / max(union, 1) / (self.highest or 1)
        if role == Qt.DisplayRole:
            return (str(shared), f"{shared}/{union}", decimal_text(shared, union))[self.form]
        sums = _("{one} and {other} share {shared} of {union}: similarity {similarity}").format(
            one=self.picks.people[one],
            other=self.picks.people[other],
            shared=shared,
            union=union,
            similarity=decimal_text(shared, union),
        )
        return tooltip(sums, listing(self.picks.items.at(items), 20, " · "))


class _Cell(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        palette, shade = option.palette, index.data(SHADE)
        base = palette.color(QPalette.Base)
        if shade is None:
            painter.fillRect(option.rect, blend(base, palette.color(QPalette.Text), 0.12))
            return
        painter.fillRect(option.rect, blend(base, ACCENT, 0.85 * shade))
        painter.setPen(palette.color(QPalette.Text) if shade else blend(muted(palette), base, 0.3))
        painter.setFont(option.font)
        painter.drawText(option.rect, Qt.AlignCenter, index.data())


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
        self.setItemDelegate(_Cell(self))

    def show_pairs(self, model: PairModel | None) -> None:
        self.setModel(model)
        self._model = model
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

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
