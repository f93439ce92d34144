"""Recommendations for the back of the room: the whole class at once, and one pupil large."""

import numpy as np
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.recommendations.pupil_list import PupilEntry, PupilModel
from orangecontrib.tasteogram.widgets.views.card_view import (
    Badge,
    Card,
    CardSheet,
    CardView,
    Text,
    cut_top,
    grid_cells,
    largest_cells,
)
from orangecontrib.tasteogram.widgets.views.colors import ACCENT
from orangecontrib.tasteogram.widgets.views.pictures import Pictures

MOST_TILES = 60


class ClassBoard(CardView):
    """A tile for each pupil, with their best three cards. All fit without scrolling."""

    chosen = Signal(int)
    """The row of the pupil who was clicked."""

    pupils: PupilModel | None = None

    def show_pupils(self, pupils: PupilModel | None) -> None:
        self.pupils = pupils
        self.redraw()

    def tiles(self) -> list[QRectF]:
        count = 0 if self.pupils is None else min(self.pupils.rowCount(), MOST_TILES)
        return largest_cells(QRectF(self.rect()), count, tallness=2 / 3)

    def lay_out(self, room: QRectF) -> CardSheet | None:
        if self.pupils is None:
            return None
        sheet = self.new_sheet(self.pupils.fitted.data)
        for row, tile in enumerate(self.tiles()):
            _add_tile(sheet, tile.adjusted(3, 3, -3, -3), self.pupils.entry(row))
        return sheet

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for row, tile in enumerate(self.tiles()):
            if tile.contains(self.on_sheet(event.pos())):
                self.chosen.emit(row)


def _add_tile(sheet: CardSheet, tile: QRectF, entry: PupilEntry) -> None:
    """Add a pupil's name, three covers, and the title of the first."""
    sheet.panel(tile, sheet.tint(sheet.ink, 0.05))
    unit = min(tile.height(), tile.width() / 1.3) / 100
    column = tile.adjusted(5, 2 * unit, -5, 0)
    name = Text(entry.name, 17 * unit, bold=True, align=Qt.AlignHCenter)
    sheet.write(cut_top(column, 22 * unit), name)
    band = cut_top(column, column.height() - 17 * unit)
    cells = grid_cells(band.topLeft(), band.width() / 3, band.height(), count=3, across=3, gap=3)
    sheet.row(cells, (Card(found.position) for found in entry.listed))
    if entry.listed:
        sheet.write(column.adjusted(3, unit, 0, 0), Text(entry.listed[0].item, 11.5 * unit))


class _Portrait(CardView):
    """One pupil's name and picks, over their five best cards."""

    pupils: PupilModel | None = None
    row = 0

    def scale(self) -> float:
        return min(self.width() / 1000, self.height() / 600) or 1.0

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """Lay out one pupil for the projector: the name, small picks and five large cards."""
        if self.pupils is None or not self.pupils.rowCount():
            return None
        entry = self.pupils.entry(self.row)
        sheet = self.new_sheet(self.pupils.fitted.data)
        room.adjust(10, 6, -10, 0)
        name = Text(entry.name, 52, bold=True, align=Qt.AlignHCenter, most_lines=1)
        sheet.write_down(room, name, gap=0)
        picks = [Card(item) for item in entry.picks[:16]]
        sheet.row(_centred_cells(cut_top(room, 72), len(picks), width=58, gap=4), picks)

        heading = Text(entry.nothing or _("Recommended"), 24, sheet.quiet, align=Qt.AlignHCenter)
        sheet.write(cut_top(room, 46).adjusted(0, 6, 0, -6), heading)
        cards = [_large_card(sheet, found) for found in entry.listed[:5]]
        cells = _centred_cells(room, len(cards), width=room.width() / 5, gap=10)
        sheet.row(cells, cards, caption_height=room.height() - 230)
        return sheet


def _centred_cells(band: QRectF, count: int, width: float, gap: float) -> list[QRectF]:
    corner = QPointF(band.center().x() - (count * width - gap) / 2, band.top())
    return grid_cells(corner, width, band.height(), count, across=count, gap=gap)


def _large_card(sheet: CardSheet, found: Recommendation) -> Card:
    captions = [
        Text(found.item, 22, bold=True, align=Qt.AlignHCenter, most_lines=3),
        Text(found.score_text, 22, ACCENT, bold=True, align=Qt.AlignHCenter, most_lines=3),
        Text(found.reason.text, 16, sheet.quiet, align=Qt.AlignHCenter),
    ]
    return Card(found.position, captions, badge=Badge(_("tie"), 15) if found.tied else None)


class PupilBoard(QWidget):
    """One pupil, who stays the same one while answers arrive, and buttons to go to the others."""

    asked_why = Signal(int)
    """The pupil's position in the data."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.name = ""
        self.portrait = _Portrait(pictures)
        self.back = QPushButton(_("Previous"), autoDefault=False, clicked=lambda: self._step(-1))
        self.why = QPushButton(_("Why?"), autoDefault=False, clicked=self._ask_why)
        self.on = QPushButton(_("Next"), autoDefault=False, clicked=lambda: self._step(1))

        bar = QHBoxLayout()
        for button in (self.back, self.why, self.on):
            bar.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.portrait, 1)
        layout.addLayout(bar)

    def show_pupils(self, pupils: PupilModel | None) -> None:
        self.portrait.pupils = pupils
        self.portrait.redraw()
        if pupils is not None:
            person = pupils.fitted.data.people.position.get(self.name, -1)
            (rows,) = np.nonzero(pupils.people == person)
            self.show_row(int(rows[0]) if len(rows) else 0)

    def show_row(self, row: int) -> None:
        """Show the pupil in this row. After the last comes the first again."""
        if (pupils := self.portrait.pupils) is not None and pupils.rowCount():
            self.portrait.row = row % pupils.rowCount()
            self.name = pupils.name(self.portrait.row)
            self.portrait.redraw()

    def _step(self, rows: int) -> None:
        self.show_row(self.portrait.row + rows)

    def _ask_why(self) -> None:
        if (pupils := self.portrait.pupils) is not None and pupils.rowCount():
            self.asked_why.emit(int(pupils.people[self.portrait.row]))
