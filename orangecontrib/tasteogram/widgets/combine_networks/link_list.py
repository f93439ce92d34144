"""Each person's links in a combined network, as bars coloured by where the weight comes from."""

from typing import Any

import numpy as np
from AnyQt.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt
from AnyQt.QtGui import QPainter, QPalette
from AnyQt.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from orangecontrib.tasteogram.core.groups.combining import Combination, Link
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.widgets.views.colors import muted, series_color
from orangecontrib.tasteogram.widgets.views.tables import RowsView
from orangecontrib.tasteogram.widgets.views.text import paint_text, scaled, tooltip

MOST_LINKS = 6


class LinkModel(QAbstractTableModel):
    """A row for each person: the name, the strongest links, and how many more there are."""

    def __init__(self) -> None:
        super().__init__()
        self.combination: Combination | None = None
        self.sources: dict[int, str] = {}
        self.counts = np.zeros(0, dtype=int)
        self.places = 0
        """The number of columns that hold links."""
        self.heaviest = 1.0
        self._links: dict[int, list[Link]] = {}

    def load(self, combination: Combination | None, sources: dict[int, str]) -> None:
        """Show another combination.

        `sources` has each layer's title, by the number of its input.
        """
        self.beginResetModel()
        self.combination = combination
        self.sources = sources
        self._links = {}
        self.counts = np.zeros(0, dtype=int)
        if combination is not None:
            self.counts = np.diff(combination.network.weights.indptr)
            self.heaviest = combination.network.weights.data.max(initial=0)
        self.places = int(np.clip(self.counts.max(initial=0), 1, MOST_LINKS))
        self.endResetModel()

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.counts)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        has_more = self.counts.max(initial=0) > MOST_LINKS
        return self.places + (2 if has_more else 1)  # with the name, and perhaps "and 3 more"

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        if side != Qt.Horizontal or role != Qt.DisplayRole or section > self.places:
            return None
        return _("Neighbor {number}").format(number=section) if section else _("Name")

    def links(self, row: int) -> list[Link]:
        """The strongest links of the person in this row."""
        if self.combination is not None and row not in self._links:
            self._links[row] = self.combination.links(row, MOST_LINKS)
        return self._links[row]

    def link(self, index: QModelIndex) -> Link | None:
        """The link that a cell shows, if it shows one."""
        links = self.links(index.row())
        return links[index.column() - 1] if 0 < index.column() <= len(links) else None

    def row(self, row: int) -> tuple[str, str]:
        """The person's name and links as text, for a report."""
        links = [f"{link.name} ({link.weight:.2f})" for link in self.links(row)]
        more = self._text(row, MOST_LINKS + 1)
        return self._text(row, 0), listing([*links, more] if more else links)

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role == Qt.DisplayRole:
            return self._text(index.row(), index.column())
        if role != Qt.ToolTipRole or (link := self.link(index)) is None:
            return None
        parts = [
            _("{weight:.2f} from {network}").format(weight=part, network=title)
            for title, part in zip(self.sources.values(), link.parts)
            if part
        ]
        return tooltip(f"{link.name}: {link.weight:.2f}", *parts)

    def _text(self, row: int, column: int) -> str:
        """A cell's text. A link's cell has none, as `LinkBars` paints it."""
        if column == 0 and self.combination is not None:
            return self.combination.network.people[row]
        if column > MOST_LINKS and (more := int(self.counts[row]) - MOST_LINKS) > 0:
            return ngettext("and {count} more", "and {count} more", more).format(count=more)
        return _("a taste of their own") if column == 1 and not self.counts[row] else ""


class LinkBars(QStyledItemDelegate):
    """Paints a link as a name and a weight, over a bar with a stretch for each source."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        super().initStyleOption(option, index)
        option.font = scaled(option.font, 1, bold=index.column() == 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        """Paint a link's name and weight, over a bar with a colour for each network's part."""
        super().paint(painter, option, index)
        model = index.model()
        if (link := model.link(index)) is None:
            return
        box = QRectF(option.rect).adjusted(4, 3, -18, -5)
        line = box.adjusted(0, 0, 0, -9)
        beside_weight = line.adjusted(0, 0, -option.fontMetrics.horizontalAdvance("0.00"), 0)
        painter.save()
        paint_text(
            painter, beside_weight, link.name, option.font, option.palette.color(QPalette.Text)
        )
        small = scaled(option.font, 0.85)
        right = Qt.AlignRight | Qt.AlignVCenter
        paint_text(painter, line, f"{link.weight:.2f}", small, muted(option.palette), right)
        left = box.left()
        for source, part in zip(model.sources, link.parts):
            width = box.width() * part / model.heaviest
            painter.fillRect(QRectF(left, box.bottom() - 8, width, 8), series_color(source))
            left += width
        painter.restore()


class LinkList(RowsView):
    """A table of everyone's links."""

    def __init__(self) -> None:
        super().__init__(selectionMode=RowsView.NoSelection)
        self.links = LinkModel()
        self.setModel(self.links)
        self.setItemDelegate(LinkBars(self))
        self.setFont(scaled(self.font(), 1.2))
        self.set_row_height(padding=19)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.Stretch)

    def show_links(self, combination: Combination | None, sources: dict[int, str]) -> None:
        """Show them and keep the scrolling, so that one can watch a pupil while a slider moves."""
        top = self.verticalScrollBar().value()
        self.links.load(combination, sources)
        self.verticalScrollBar().setValue(top)
