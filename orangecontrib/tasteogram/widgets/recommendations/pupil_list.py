"""Everyone's recommendations: a row for each pupil, of which only the visible are worked out."""

import math
from typing import Any, NamedTuple

import numpy as np
from AnyQt.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QHelpEvent, QPainter, QResizeEvent
from AnyQt.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.worked_example import cut_off_text, neighbor_cards
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.widgets.views.card_view import (
    Badge,
    Card,
    CardSheet,
    Text,
    cut_top,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import tooltip

# In pixels, at 100% zoom.
MARGIN = 12
PANEL_WIDTH = 350
CARD_WIDTH, CARD_HEIGHT = 130, 212
THUMBNAIL_WIDTH = 40

MOST_THUMBNAILS = (PANEL_WIDTH - 2 * MARGIN) // THUMBNAIL_WIDTH
MOST_COUNTED_NEIGHBORS = 8


class PupilEntry(NamedTuple):
    """All that one pupil's row says."""

    name: str
    picks: list[int]
    picked: str
    """The titles of the picks."""
    neighbors: str
    listed: list[Recommendation]
    nothing: str
    """Why the method recommends nothing, if it does not."""
    left_out: int
    """How many items were tied with the last one, and did not fit in the list."""


def pupil_entry(model: Model, lists: Lists, person: int) -> PupilEntry:
    """Work out one pupil's row. `lists` has everyone, in the order of the data."""
    picks = model.picks_of(person).tolist()
    listed = model.described(lists, person)
    has_only_fillers = all(found.filler for found in listed)
    return PupilEntry(
        name=model.data.people[person],
        picks=picks,
        picked=listing(model.data.items.at(picks), most=20, between=" · "),
        neighbors=listing(_neighbor_names(model, person)),
        listed=listed,
        nothing=model.why_empty(lists, person) if has_only_fillers else "",
        left_out=int(lists.left_out[person]),
    )


def _neighbor_names(model: Model, person: int) -> list[str]:
    """The names of a pupil's neighbors. The first few also say how many picks they share."""
    if model.network is None or not model.names_people:
        return []
    neighbors = model.network.of(person)
    names = []
    for neighbor in neighbors[:MOST_COUNTED_NEIGHBORS]:
        other = neighbor_cards(model, person, neighbor)
        count = len(other.shared)
        text = ngettext("{name} ({count} shared)", "{name} ({count} shared)", count)
        names.append(text.format(name=other.name, count=count))
    others = neighbors[MOST_COUNTED_NEIGHBORS:]
    return names + [model.data.people[neighbor.position] for neighbor in others]


class PupilModel(QAbstractListModel):
    """A row for each of `people`, who are positions in the fitted model's data."""

    def __init__(self, fitted: Model, lists: Lists, people: np.ndarray) -> None:
        super().__init__()
        self.fitted = fitted
        self.lists = lists
        self.people = people
        self._entries: dict[int, PupilEntry] = {}

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.people)

    def entry(self, row: int) -> PupilEntry:
        if row not in self._entries:
            self._entries[row] = pupil_entry(self.fitted, self.lists, int(self.people[row]))
        return self._entries[row]

    def name(self, row: int) -> str:
        return self.fitted.data.people[self.people[row]]

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        return self.name(index.row()) if role == Qt.DisplayRole else None


class _RowLayout(NamedTuple):
    """Where a row has its panel, with the pupil's name and picks, and where its cards begin."""

    panel: QRectF
    cards_corner: QPointF
    cards_across: int

    @classmethod
    def for_width(cls, width: float) -> "_RowLayout":
        """The cards stand beside the panel while three fit there, and otherwise under it."""
        if width >= PANEL_WIDTH + 3 * CARD_WIDTH:
            panel = QRectF(0, 0, PANEL_WIDTH - 6, CARD_HEIGHT)
            return cls(panel, QPointF(PANEL_WIDTH, 0), int(width - PANEL_WIDTH) // CARD_WIDTH)
        panel = QRectF(0, 0, width, 172)
        across = max(int(width - MARGIN) // CARD_WIDTH, 1)
        return cls(panel, QPointF(MARGIN, panel.bottom()), across)

    def height(self, cards: int) -> float:
        lines = max(math.ceil(cards / self.cards_across), 1)
        return self.cards_corner.y() + lines * CARD_HEIGHT


def _add_panel(sheet: CardSheet, panel: QRectF, entry: PupilEntry) -> None:
    """Add the pupil's name, picks and neighbors."""
    sheet.panel(panel, sheet.tint(sheet.ink, 0.045), radius=0)
    column = panel.adjusted(MARGIN, 8, -MARGIN, 0)
    sheet.write(cut_top(column, 38), Text(entry.name, 23, bold=True, most_lines=1))
    corner = cut_top(column, 53).topLeft()
    cells = grid_cells(corner, THUMBNAIL_WIDTH, 48, MOST_THUMBNAILS, MOST_THUMBNAILS, gap=4)
    sheet.row(cells, (Card(item, tip=[sheet.title(item)]) for item in entry.picks))
    picked = _("Picked: {titles}").format(titles=entry.picked) if entry.picks else ""
    sheet.write_down(column, Text(picked, 12, sheet.quiet, most_lines=3), gap=6)
    if entry.neighbors:
        sheet.write(column, Text(_("Neighbors: {names}").format(names=entry.neighbors), 14))
    elif entry.listed:
        sheet.write(column, Text(entry.nothing, 14))


def _add_list(sheet: CardSheet, layout: _RowLayout, entry: PupilEntry) -> None:
    """Add the pupil's recommended cards; or, if there are none, the reason."""
    corner = layout.cards_corner
    if not entry.listed:
        box = QRectF(20, 0, layout.cards_across * CARD_WIDTH - 20, CARD_HEIGHT).translated(corner)
        sheet.write(box, Text(entry.nothing, 17, sheet.quiet, align=Qt.AlignVCenter))
    cells = grid_cells(corner, CARD_WIDTH, CARD_HEIGHT, len(entry.listed), layout.cards_across)
    for cell, found in zip(cells, entry.listed):
        has_picture = sheet.data is not None and bool(sheet.data.picture(found.position))
        sheet.card(
            cell.adjusted(0, 10, -6, -4),
            _recommended_card(sheet, found, entry.left_out),
            caption_height=92,
            cover_width=CARD_WIDTH if has_picture else 84,
        )


def _recommended_card(sheet: CardSheet, found: Recommendation, left_out: int) -> Card:
    """A card with its score and reason. `left_out` is how many lost the tie for its place."""
    score_color = sheet.quiet if found.filler else ACCENT
    captions = [
        Text(found.item, 13, bold=True, align=Qt.AlignHCenter, most_lines=2),
        Text(found.score_text, 13, score_color, bold=True, align=Qt.AlignHCenter, most_lines=1),
        Text(found.reason.text, 12, sheet.quiet, align=Qt.AlignHCenter, most_lines=4),
    ]
    tip = [found.item, found.score_text, found.reason.text]
    if not found.tied:
        return Card(found.position, captions, tip=tip)
    return Card(found.position, captions, Badge(_("tie"), 11), tip=[*tip, cut_off_text(left_out)])


class _RowDelegate(QStyledItemDelegate):
    """Paints each row as a sheet of its own, so that a list may have any number of them."""

    def __init__(self, view: "PupilList") -> None:
        super().__init__(view)
        self.view = view

    def _sheet(self, option: QStyleOptionViewItem, index: QModelIndex) -> CardSheet:
        pupils = index.model()
        entry = pupils.entry(index.row())
        sheet = CardSheet(pupils.fitted.data, option.font, option.palette)
        _add_panel(sheet, self.view.row_layout.panel, entry)
        _add_list(sheet, self.view.row_layout, entry)
        return sheet

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        sheet = self._sheet(option, index)
        is_pointed_at = option.state & (QStyle.State_MouseOver | QStyle.State_HasFocus)
        painter.fillRect(option.rect, sheet.tint(ACCENT, 0.08) if is_pointed_at else sheet.paper)
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(self.view.zoom, self.view.zoom)
        sheet.paint(painter, self.view.pictures)
        painter.restore()

    def helpEvent(
        self, event: QHelpEvent, view: QTableView, option: QStyleOptionViewItem, index: QModelIndex
    ) -> bool:
        """Show the tooltip of the card under the pointer, or else that of the pupil's row."""
        if not index.isValid():
            return False
        entry = index.model().entry(index.row())
        point = QPointF(event.pos() - option.rect.topLeft()) / self.view.zoom
        card = self._sheet(option, index).card_at(point)
        tip = card.tip if card else [entry.name, entry.picked, _("Click to see why.")]
        QToolTip.showText(event.globalPos(), tooltip(*tip), view)
        return True


class PupilList(QTableView):
    """A scrolling list with a row for each pupil."""

    chosen = Signal(int)
    """A pupil was clicked, or chosen with Enter: their position in the data."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(selectionMode=QTableView.NoSelection, tabKeyNavigation=False)
        self.pictures = pictures
        self.zoom = 1.0
        self.row_layout = _RowLayout.for_width(0)
        self._model: PupilModel | None = None
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QTableView.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarAlwaysOn)
        self.setItemDelegate(_RowDelegate(self))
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
        """Lay the rows out again, for this zoom and the present width."""
        self.zoom = zoom
        cards = 0 if self._model is None else self._model.lists.items.shape[1]
        self.row_layout = _RowLayout.for_width(self.viewport().width() / zoom)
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
