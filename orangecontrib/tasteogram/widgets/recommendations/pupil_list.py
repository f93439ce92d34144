"""Everyone's recommendations: a row for each pupil, of which only the visible are worked out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from AnyQt.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QFont, QFontMetricsF, QHelpEvent, QPainter, QPalette, QResizeEvent
from AnyQt.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.worked_example import (
    cut_off_text,
    neighbor_cards,
)
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, paint_badge, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized, tooltip

# A row at 100% zoom, in pixels.
HEIGHT, LEFT, MARGIN, CARD, THUMB = 212, 350, 12, 130, 40
THUMBS = (LEFT - 2 * MARGIN) // THUMB


class Entry(NamedTuple):
    name: str
    picks: list[int]
    picked: str
    neighbors: str
    listed: list[Recommendation]
    nothing: str
    left_out: int


def entry(model: Model, lists: Lists, person: int) -> Entry:
    """All that a row says. `lists` has everyone, in the order of the data."""
    picks = model.picks_of(person).tolist()
    listed, others = model.described(lists, person), []
    if model.network is not None and model.names_people:
        chosen = model.network.of(person)
        for other in (neighbor_cards(model, person, neighbor) for neighbor in chosen[:8]):
            count = len(other.shared)
            text = ngettext("{name} ({count} shared)", "{name} ({count} shared)", count)
            others.append(text.format(name=other.name, count=count))
        others += [model.data.people[neighbor.position] for neighbor in chosen[8:]]
    return Entry(
        model.data.people[person],
        picks,
        listing(model.data.items.at(picks), 20, " · "),
        listing(others),
        listed,
        model.why_empty(lists, person) if all(found.filler for found in listed) else "",
        int(lists.left_out[person]),
    )


class PupilModel(QAbstractListModel):
    def __init__(self, fitted: Model, lists: Lists, people: np.ndarray) -> None:
        super().__init__()
        self.fitted, self.lists, self.people = fitted, lists, people
        self._entries: dict[int, Entry] = {}

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.people)

    def entry(self, row: int) -> Entry:
        if row not in self._entries:
            self._entries[row] = entry(self.fitted, self.lists, int(self.people[row]))
        return self._entries[row]

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role == Qt.DisplayRole:
            return self.fitted.data.people[self.people[index.row()]]
        return None


def _thumbs(row: Entry) -> Iterator[tuple[QRectF, int]]:
    for i, item in enumerate(row.picks[:THUMBS]):
        yield QRectF(MARGIN + i * THUMB, 46, THUMB - 4, 48), item


class _Layout(NamedTuple):
    """Cards stand beside the pupil's name while three fit there, else under it; and they wrap."""

    panel: QRectF
    corner: QPointF
    across: int

    @classmethod
    def within(cls, width: float) -> "_Layout":
        if width >= LEFT + 3 * CARD:
            return cls(QRectF(0, 0, LEFT - 6, HEIGHT), QPointF(LEFT, 0), int(width - LEFT) // CARD)
        across = max(int(width - MARGIN) // CARD, 1)
        return cls(QRectF(0, 0, width, 172), QPointF(MARGIN, 172), across)

    def height(self, cards: int) -> float:
        return self.corner.y() + HEIGHT * max(-(-cards // self.across), 1)

    def cards(self, row: Entry) -> Iterator[tuple[QRectF, Recommendation]]:
        for i, found in enumerate(row.listed):
            down, right = divmod(i, self.across)
            box = QRectF(right * CARD, down * HEIGHT + 10, CARD - 6, HEIGHT - 14)
            yield box.translated(self.corner), found


class _Row(QStyledItemDelegate):
    def __init__(self, view: "PupilList") -> None:
        super().__init__(view)
        self.view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        palette, font, model = option.palette, option.font, index.model()
        row, data = model.entry(index.row()), model.fitted.data
        text, base = palette.color(QPalette.Text), palette.color(QPalette.Base)
        lit = option.state & (QStyle.State_MouseOver | QStyle.State_HasFocus)
        painter.fillRect(option.rect, blend(base, ACCENT, 0.08) if lit else base)
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(self.view.zoom, self.view.zoom)
        layout = self.view.row_layout
        painter.fillRect(layout.panel, blend(base, text, 0.045))

        def write(top: int, height: int, words: str, font: QFont, quiet: bool = False) -> float:
            height = min(height, int(layout.panel.height()) - top)
            box = QRectF(MARGIN, top, layout.panel.width() - 2 * MARGIN, height)
            return paint_text(painter, box, words, font, muted(palette) if quiet else text)

        write(8, 32, row.name, sized(font, 23, bold=True))
        for box, item in _thumbs(row):
            paint_cover(
                painter, box, data.items[item], self.view.pictures.pixmap(data.picture(item))
            )
        used = 0.0
        if row.picks:
            used = write(
                99, 54, _("Picked: {titles}").format(titles=row.picked), sized(font, 12), True
            )
        neighbors = row.neighbors and _("Neighbors: {names}").format(names=row.neighbors)
        said = neighbors or (row.nothing if row.listed else "")
        write(105 + int(used), HEIGHT, said, sized(font, 14))
        for box, found in layout.cards(row):
            pixmap = self.view.pictures.pixmap(data.picture(found.position))
            self._paint_card(painter, option, box, found, found.item, pixmap)
        if not row.listed:
            box = QRectF(20, 0, layout.across * CARD - 20, HEIGHT).translated(layout.corner)
            middle = Qt.AlignLeft | Qt.AlignVCenter
            paint_text(painter, box, row.nothing, sized(font, 17), muted(palette), middle)
        painter.restore()

    @staticmethod
    def _paint_card(
        painter: QPainter,
        option: QStyleOptionViewItem,
        box: QRectF,
        found: Recommendation,
        title: str,
        pixmap: Any,
    ) -> None:
        font, text = option.font, option.palette.color(QPalette.Text)
        room = QRectF(box.left(), box.top(), box.width(), 104)
        cover = paint_cover(
            painter, room if pixmap else room.adjusted(20, 0, -20, 0), title, pixmap
        )
        if found.tied:
            paint_badge(painter, cover.topRight(), _("tie"), sized(font, 11, bold=True))
        rest = box.adjusted(0, 107, 0, 0)
        title_font = sized(font, 13, bold=True)
        filler = found.filler
        for words, style, color, most in (
            (title, title_font, text, 2),
            (found.score_text, title_font, muted(option.palette) if filler else ACCENT, 1),
            (found.reason.text, sized(font, 12), muted(option.palette), 4),
        ):
            height = min(rest.height(), most * QFontMetricsF(style).height())
            part = QRectF(rest.left(), rest.top(), rest.width(), height)
            rest.setTop(
                rest.top() + paint_text(painter, part, words, style, color, Qt.AlignHCenter)
            )

    def helpEvent(
        self, event: QHelpEvent, view: QTableView, option: QStyleOptionViewItem, index: QModelIndex
    ) -> bool:
        if not index.isValid():
            return False
        row, titles = index.model().entry(index.row()), index.model().fitted.data.items
        point = (event.pos() - option.rect.topLeft()) / self.view.zoom
        tips = [(box, [titles[item]]) for box, item in _thumbs(row)]
        for box, found in self.view.row_layout.cards(row):
            tie = [cut_off_text(row.left_out)] if found.tied else []
            tips.append((box, [found.item, found.score_text, found.reason.text, *tie]))
        elsewhere = [row.name, row.picked, _("Click to see why.")]
        tip = next((tip for box, tip in tips if box.contains(point.x(), point.y())), elsewhere)
        QToolTip.showText(event.globalPos(), tooltip(*tip), view)
        return True


class PupilList(QTableView):
    chosen = Signal(int)
    """A pupil was clicked, or chosen with Enter: their position in the data."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(selectionMode=QTableView.NoSelection, tabKeyNavigation=False)
        self.pictures, self.zoom = pictures, 1.0
        self.row_layout = _Layout.within(0)
        self._model: PupilModel | None = None
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QTableView.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOn)
        self.setItemDelegate(_Row(self))
        self.viewport().setCursor(Qt.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setSectionResizeMode(QHeaderView.Fixed)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)
        pictures.changed.connect(self.viewport().update)

    def show_pupils(self, model: PupilModel | None) -> None:
        """Show them, and stay where the view was scrolled to: answers arrive during a lesson."""
        position = self.verticalScrollBar().value()
        self.setModel(model)
        self._model = model
        self.set_zoom(self.zoom)
        self.verticalScrollBar().setValue(position)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        cards = 0 if self._model is None else self._model.lists.items.shape[1]
        self.row_layout = _Layout.within(self.viewport().width() / zoom)
        self.horizontalHeader().setDefaultSectionSize(self.viewport().width())
        self.verticalHeader().setDefaultSectionSize(round(self.row_layout.height(cards) * zoom))
        self.updateGeometries()
        self.verticalScrollBar().setSingleStep(24)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.set_zoom(self.zoom)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(int(index.model().people[index.row()]))
