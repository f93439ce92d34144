"""Each person's links in a combined network, as bars coloured by where the weight comes from."""

from typing import Any

import numpy as np
from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt
from AnyQt.QtGui import QPainter, QPalette
from AnyQt.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from orangecontrib.tasteogram.core.grouping.combining import Combination, Link
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.widgets.views.series import series_color
from orangecontrib.tasteogram.widgets.views.text import muted, paint_text, scaled, tooltip

MOST_LINKS = 6


class LinkModel(QAbstractTableModel):
    """A row for each person: the name, the strongest links, and how many more there are."""

    def __init__(self) -> None:
        super().__init__()
        self.combination: Combination | None = None
        self.sources: dict[int, str] = {}
        self.counts = np.zeros(0, dtype=int)
        self.places = 0
        self.heaviest = 1.0
        self._links: dict[int, list[Link]] = {}

    def load(self, combination: Combination | None, sources: dict[int, str]) -> None:
        """`sources` has, layer by layer, the number of the input and its title."""
        self.beginResetModel()
        self.combination, self.sources, self._links = combination, sources, {}
        self.counts = np.zeros(0, dtype=int)
        if combination is not None:
            self.counts = np.diff(combination.network.weights.indptr)
            self.heaviest = combination.network.weights.data.max(initial=0)
        self.places = int(np.clip(self.counts.max(initial=0), 1, MOST_LINKS))
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.counts)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return 1 + self.places + int(self.counts.max(initial=0) > MOST_LINKS)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        if side != Qt.Horizontal or role != Qt.DisplayRole or section > self.places:
            return None
        return _("Neighbor {number}").format(number=section) if section else _("Name")

    def links(self, row: int) -> list[Link]:
        if self.combination is not None and row not in self._links:
            self._links[row] = self.combination.links(row, MOST_LINKS)
        return self._links[row]

    def link(self, index: QModelIndex) -> Link | None:
        links = self.links(index.row())
        return links[index.column() - 1] if 0 < index.column() <= len(links) else None

    def row(self, row: int) -> tuple[str, str]:
        """The name and the links, as text."""
        links = [f"{link.name} ({link.weight:.2f})" for link in self.links(row)]
        more = self._text(row, MOST_LINKS + 1)
        return self._text(row, 0), listing([*links, more] if more else links)

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role == Qt.ToolTipRole and (link := self.link(index)):
            parts = zip(self.sources.values(), link.parts)
            return tooltip(
                f"{link.name}: {link.weight:.2f}",
                *(
                    _("{weight:.2f} from {network}").format(weight=part, network=title)
                    for title, part in parts
                    if part
                ),
            )
        return self._text(index.row(), index.column()) if role == Qt.DisplayRole else None

    def _text(self, row: int, column: int) -> str:
        if column == 0 and self.combination is not None:
            return self.combination.network.people[row]
        if column > MOST_LINKS and (more := int(self.counts[row]) - MOST_LINKS) > 0:
            return ngettext("and {count} more", "and {count} more", more).format(count=more)
        return _("a taste of their own") if column == 1 and not self.counts[row] else ""


class LinkBars(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        super().initStyleOption(option, index)
        option.font = scaled(option.font, 1, bold=index.column() == 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        super().paint(painter, option, index)
        model = index.model()
        if (link := model.link(index)) is None:
            return
        box = QRectF(option.rect).adjusted(4, 3, -18, -5)
        line = box.adjusted(0, 0, 0, -9)
        painter.save()
        number = option.fontMetrics.horizontalAdvance("0.00")
        ink, small = option.palette.color(QPalette.Text), scaled(option.font, 0.85)
        paint_text(painter, line.adjusted(0, 0, -number, 0), link.name, option.font, ink)
        right = Qt.AlignRight | Qt.AlignVCenter
        paint_text(painter, line, f"{link.weight:.2f}", small, muted(option.palette), right)
        left = box.left()
        for source, part in zip(model.sources, link.parts):
            width = box.width() * part / model.heaviest
            painter.fillRect(QRectF(left, box.bottom() - 8, width, 8), series_color(source))
            left += width
        painter.restore()


class LinkList(QTableView):
    def __init__(self) -> None:
        super().__init__(
            selectionMode=QTableView.NoSelection,
            alternatingRowColors=True,
            showGrid=False,
            wordWrap=False,
        )
        self.links = LinkModel()
        self.setModel(self.links)
        self.setItemDelegate(LinkBars(self))
        self.setFont(scaled(self.font(), 1.2))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 19)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.Stretch)

    def show_links(self, combination: Combination | None, sources: dict[int, str]) -> None:
        """Stays scrolled to where it was, so that one can watch a pupil while a slider moves."""
        top = self.verticalScrollBar().value()
        self.links.load(combination, sources)
        self.verticalScrollBar().setValue(top)
