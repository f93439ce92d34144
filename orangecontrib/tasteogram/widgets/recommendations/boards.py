"""Recommendations for the back of the room: the whole class at once, and one pupil large."""

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette
from AnyQt.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.recommendations.pupil_list import PupilModel
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, paint_badge, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized

MOST_TILES = 60


class _Board(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.pupils: PupilModel | None = None
        pictures.changed.connect(self.update)

    def show_pupils(self, pupils: PupilModel | None) -> None:
        self.pupils = pupils
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            painter.setRenderHint(QPainter.Antialiasing)
            if self.pupils is not None and self.pupils.rowCount():
                self._paint(painter, self.pupils)

    def _paint(self, painter: QPainter, pupils: PupilModel) -> None:
        raise NotImplementedError

    def _cover(self, painter: QPainter, box: QRectF, item: int) -> QRectF:
        assert self.pupils is not None
        data = self.pupils.fitted.data
        return paint_cover(painter, box, data.items[item], self.pictures.pixmap(data.picture(item)))

    def _write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        size: float,
        color: QColor,
        bold: bool = False,
    ) -> float:
        font = sized(self.font(), max(round(size), 1), bold)
        return paint_text(painter, box, text, font, color, Qt.AlignHCenter)


class ClassBoard(_Board):
    """A tile for each pupil, with their best three cards. All fit without scrolling."""

    chosen = Signal(int)
    """The row of the pupil who was clicked."""

    def tiles(self) -> list[QRectF]:
        count = min(self.pupils.rowCount(), MOST_TILES) if self.pupils else 0

        def size(across: int) -> tuple[float, float]:
            return self.width() / across, self.height() / -(-count // across)

        across = max(
            range(1, count + 1), key=lambda n: min(size(n)[0], 1.5 * size(n)[1]), default=1
        )
        width, height = size(across) if count else (0, 0)
        return [
            QRectF(i % across * width, i // across * height, width, height) for i in range(count)
        ]

    def _paint(self, painter: QPainter, pupils: PupilModel) -> None:
        ink, base = self.palette().color(QPalette.Text), self.palette().color(QPalette.Base)
        for row, tile in enumerate(self.tiles()):
            entry, tile = pupils.entry(row), tile.adjusted(3, 3, -3, -3)
            painter.setPen(Qt.NoPen)
            painter.setBrush(blend(base, ink, 0.05))
            painter.drawRoundedRect(tile, 8, 8)
            unit = min(tile.height(), tile.width() / 1.3) / 100
            line = QRectF(tile.left() + 4, tile.top() + 2 * unit, tile.width() - 8, 21 * unit)
            self._write(painter, line, entry.name, 17 * unit, ink, bold=True)
            band = tile.adjusted(5, 24 * unit, -5, -17 * unit)
            for place, found in enumerate(entry.listed[:3]):
                box = QRectF(
                    band.left() + place * band.width() / 3,
                    band.top(),
                    band.width() / 3 - 3,
                    band.height(),
                )
                self._cover(painter, box, found.position)
            if entry.listed:
                words = entry.listed[0].item
                line.moveTop(band.bottom() + unit)
                font = sized(self.font(), max(round(11.5 * unit), 1))
                paint_text(painter, line.adjusted(4, 0, 0, -6 * unit), words, font, ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for row, tile in enumerate(self.tiles()):
            if tile.contains(QPointF(event.pos())):
                self.chosen.emit(row)


class _Portrait(_Board):
    row = 0

    def _paint(self, painter: QPainter, pupils: PupilModel) -> None:
        entry, palette = pupils.entry(self.row), self.palette()
        ink, unit = palette.color(QPalette.Text), min(self.height() / 600, self.width() / 1000)
        room = QRectF(self.rect()).adjusted(10, 6 * unit, -10, 0)
        top = self._write(
            painter,
            QRectF(room.left(), room.top(), room.width(), 66 * unit),
            entry.name,
            52 * unit,
            ink,
            True,
        )
        room.setTop(room.top() + top)
        picks, thumb = entry.picks[:16], 58 * unit
        for place, item in enumerate(picks):
            left = room.center().x() + (place - len(picks) / 2) * thumb
            self._cover(painter, QRectF(left, room.top(), thumb - 4, 72 * unit), item)
        room.setTop(room.top() + 78 * unit)
        line = QRectF(room.left(), room.top(), room.width(), 34 * unit)
        self._write(painter, line, entry.nothing or _("Recommended"), 24 * unit, muted(palette))
        room.setTop(line.bottom() + 6 * unit)
        listed = entry.listed[:5]
        width = room.width() / 5
        for place, found in enumerate(listed):
            box = QRectF(
                room.center().x() + (place - len(listed) / 2) * width + 5,
                room.top(),
                width - 10,
                230 * unit,
            )
            cover = self._cover(painter, box, found.position)
            if found.tied:
                paint_badge(painter, cover.topRight(), _("tie"), sized(self.font(), 15, bold=True))
            rest = QRectF(box.left(), box.bottom() + 4, box.width(), 84 * unit)
            for words, size, color in ((found.item, 22, ink), (found.score_text, 22, ACCENT)):
                rest.translate(0, self._write(painter, rest, words, size * unit, color, True) + 2)
            rest.setBottom(room.bottom())
            self._write(painter, rest, found.reason.text, 16 * unit, muted(palette))


class PupilBoard(QWidget):
    """One pupil, who stays the same one while answers arrive."""

    asked_why = Signal(int)
    """The pupil's position in the data."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.portrait, bar, layout = _Portrait(pictures), QHBoxLayout(), QVBoxLayout(self)
        self.name = ""
        self.back, self.why, self.on = (
            QPushButton(text, autoDefault=False, clicked=action)
            for text, action in (
                (_("Previous"), lambda: self.show_row(self.portrait.row - 1)),
                (_("Why?"), self._ask_why),
                (_("Next"), lambda: self.show_row(self.portrait.row + 1)),
            )
        )
        for button in (self.back, self.why, self.on):
            bar.addWidget(button)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.portrait, 1)
        layout.addLayout(bar)

    def show_pupils(self, pupils: PupilModel | None) -> None:
        self.portrait.show_pupils(pupils)
        if pupils is not None:
            person = pupils.fitted.data.people.position.get(self.name, -1)
            self.show_row(int((pupils.people == person).argmax()) if len(pupils.people) else 0)

    def show_row(self, row: int) -> None:
        if (pupils := self.portrait.pupils) is not None and pupils.rowCount():
            self.portrait.row = row % pupils.rowCount()
            self.name = pupils.fitted.data.people[pupils.people[self.portrait.row]]
            self.portrait.update()

    def _ask_why(self) -> None:
        if (pupils := self.portrait.pupils) is not None and pupils.rowCount():
            self.asked_why.emit(int(pupils.people[self.portrait.row]))
