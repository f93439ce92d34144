"""The table that pupils make on paper: what each two have in common."""

from typing import Any

import numpy as np
from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRect, QRectF, QSize, Qt
from AnyQt.QtGui import QFontMetrics, QPainter, QPaintEvent, QPalette, QResizeEvent
from AnyQt.QtWidgets import QHeaderView, QTableView

from orangecontrib.tasteogram.core.neighbors.similarity import shared_items
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.sentences import decimal_text
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, blend, muted
from orangecontrib.tasteogram.widgets.views.text import paint_text, sized, tooltip

SHARED_COUNTS, FRACTIONS, DECIMALS = range(3)
"""The forms of a cell: 2, 2/5 or 0.40."""
NAME_ROOM = 150
"""The most pixels that the names get, along the side and along the top."""
SHADES = 50


class PairModel(QAbstractTableModel):
    """People by people. A cell is worked out when it is asked for.

    `highest` is the similarity that gets the darkest shade, and `form` is the form of the cells.
    """

    def __init__(self, picks: Preferences, highest: float, form: int) -> None:
        super().__init__()
        self.picks = picks
        self.highest = highest
        self.form = form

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


class _NamesHeader(QHeaderView):
    """The names along one side. Along the top they stand upright, so that columns can be narrow."""

    room = 40

    def __init__(self, side: Qt.Orientation) -> None:
        super().__init__(side)
        self.setSectionResizeMode(QHeaderView.Fixed)
        self.setMinimumSectionSize(10)

    def sizeHint(self) -> QSize:
        return QSize(self.room, self.room)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        """Paint a name. Over a column it is turned upright, so that the column can be narrow."""
        name = self.model().headerData(section, self.orientation())
        painter.save()
        painter.fillRect(rect, self.palette().window())
        box = QRectF(rect)
        side = Qt.AlignRight
        if self.orientation() == Qt.Horizontal:
            painter.translate(box.bottomLeft())
            painter.rotate(-90)
            box = QRectF(0, 0, box.height(), box.width())
            side = Qt.AlignLeft
        color = self.palette().color(QPalette.WindowText)
        font = self.parentWidget().font()
        paint_text(painter, box.adjusted(5, 0, -5, 0), name, font, color, side | Qt.AlignVCenter)
        painter.restore()


class PairTable(QTableView):
    """Makes its cells as large as the window allows, and scrolls once they would be too small."""

    def __init__(self) -> None:
        super().__init__(selectionMode=QTableView.NoSelection, cornerButtonEnabled=False)
        self._top = _NamesHeader(Qt.Horizontal)
        self._side = _NamesHeader(Qt.Vertical)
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
        """Paint all the visible cells in one go: a delegate would take several times as long."""
        if (model := self._model) is None or not model.rowCount():
            return
        rows, columns = self._cells_in(event.rect(), model.rowCount())
        data = model.picks
        shared = (data.picks[rows] @ data.picks[columns].T).toarray().astype(int)
        unions = data.pick_counts[rows, None] + data.pick_counts[columns] - shared
        similarities = shared / np.maximum(unions, 1)
        shades = np.rint(SHADES * np.minimum(similarities / (model.highest or 1), 1)).astype(int)

        paper = self.palette().color(QPalette.Base)
        ink = self.palette().color(QPalette.Text)
        fills = [blend(paper, ACCENT, 0.85 * shade / SHADES) for shade in range(SHADES + 1)]
        grey = blend(paper, ink, 0.12)
        faint = blend(muted(self.palette()), paper, 0.3)
        lefts = [self.columnViewportPosition(column) for column in columns]
        width = self.columnWidth(0)
        centred = int(Qt.AlignCenter)
        with QPainter(self.viewport()) as painter:
            for line, row in enumerate(rows):
                top, height = self.rowViewportPosition(row), self.rowHeight(row)
                # The grey shows as the grid's lines, and on the diagonal.
                painter.fillRect(lefts[0], top, len(lefts) * width, height, grey)
                figures = zip(shared[line].tolist(), unions[line].tolist(), shades[line].tolist())
                for column, left, (count, union, shade) in zip(columns, lefts, figures):
                    if row != column:
                        painter.fillRect(left, top, width - 1, height - 1, fills[shade])
                        painter.setPen(ink if count else faint)
                        painter.drawText(
                            left, top, width, height, centred, model.text(count, union)
                        )

    def _cells_in(self, area: QRect, count: int) -> tuple[range, range]:
        """The rows and the columns in an area.

        Past the end Qt gives -1, which `%` makes the last.
        """
        rows = range(self.rowAt(area.top()) % count, self.rowAt(area.bottom()) % count + 1)
        columns = range(self.columnAt(area.left()) % count, self.columnAt(area.right()) % count + 1)
        return rows, columns

    def _fit(self) -> None:
        """Take the largest letters with which the whole table fits, or else the smallest."""
        if self._model is None:
            return
        data = self._model.picks
        count = max(len(data.people), 1)
        most = int(data.pick_counts.max(initial=0))
        widest_texts = {SHARED_COUNTS: f"{most}", FRACTIONS: f"{most}/{2 * most}", DECIMALS: "0.00"}
        longest_name = max(data.people, key=len, default="")
        for pixels in range(26, 11, -1):
            font = sized(self.font(), pixels)
            metrics = QFontMetrics(font)
            name_room = min(metrics.horizontalAdvance(longest_name) + 18, NAME_ROOM)
            least_height = metrics.height() + 2
            text_width = metrics.horizontalAdvance(widest_texts[self._model.form]) + 5
            least_width = max(text_width, least_height)  # an upright name must fit too
            width = (self.width() - name_room - 4) // count
            height = (self.height() - name_room - 4) // count
            if width >= least_width and height >= least_height:
                break
        self.setFont(font)
        self._top.room = self._side.room = name_room
        self._top.setDefaultSectionSize(min(max(width, least_width), 90))
        self._side.setDefaultSectionSize(min(max(height, least_height), 56))
        self.updateGeometries()
