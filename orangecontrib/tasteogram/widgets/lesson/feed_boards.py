"""The feed on the projector: everyone's strips, and the feed that a class steers together."""

import time
from collections.abc import Sequence

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QPainter
from AnyQt.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from orangecontrib.tasteogram.datasets import clip_picture
from orangecontrib.tasteogram.experiments.feed import Topic
from orangecontrib.tasteogram.experiments.feed_results import Strip
from orangecontrib.tasteogram.explaining.feed_sentences import TOPIC_COLORS, topic_name
from orangecontrib.tasteogram.leading.class_feed import KEYS
from orangecontrib.tasteogram.leading.pictures import Figure, Steering, StripGroup
from orangecontrib.tasteogram.widgets.lesson.stickers import paint_on_disc, square_at
from orangecontrib.tasteogram.widgets.views.card_view import cut_top, grid_cells
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.colors import blend, muted
from orangecontrib.tasteogram.widgets.views.text import (
    PaintedView,
    face_the_reader,
    paint_whole,
    sized,
)

GAP = 28
"""Between two groups of strips."""
DOUBLE_PRESS = 0.4
"""The seconds within which a second press is a slip."""


def paint_clip(painter: QPainter, square: QRectF, topic: Topic, picture: int = 0) -> None:
    """Paint a picture on its topic's colour, as the tablets do."""
    painter.setPen(Qt.NoPen)
    painter.setBrush(QColor(TOPIC_COLORS[topic]))
    painter.drawRoundedRect(square, square.width() / 10, square.width() / 10)
    disc = square_at(square.center(), 0.78 * square.width())
    paint_on_disc(painter, disc, clip_picture(topic, picture))


class StripsBoard(PaintedView):
    """Groups of strips side by side, each under its large figures, and a key to the colours."""

    def __init__(self) -> None:
        super().__init__()
        self.groups: Sequence[StripGroup] = ()

    def show_groups(self, groups: Sequence[StripGroup]) -> None:
        self.groups = groups
        self.setAccessibleName(". ".join(map(_in_words, groups)))
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        if not self.groups:
            return
        painter.setRenderHint(QPainter.Antialiasing)
        face_the_reader(painter, self)
        key = QRectF(self.rect())
        room = cut_top(key, 0.9 * self.height())
        count = len(self.groups)
        width = (room.width() + GAP) / count
        columns = grid_cells(room.topLeft(), width, room.height() - 8, count, count, gap=GAP)
        for group, column in zip(self.groups, columns):
            self._paint_group(painter, column, group)
        self._paint_key(painter, key)

    def _paint_group(self, painter: QPainter, column: QRectF, group: StripGroup) -> None:
        painter.setPen(Qt.NoPen)
        painter.setBrush(blend(self.paper, self.ink, 0.06))
        painter.drawRoundedRect(column, 14, 14)
        room = column.adjusted(12, 4, -12, -12)
        unit = self.height() / 600
        title_font = sized(self.font(), 36 * unit, bold=True)
        title = cut_top(room, 52 * unit)
        paint_whole(painter, title, group.title, title_font, self.ink, Qt.AlignCenter)
        if not group.strips:
            font = sized(self.font(), 28 * unit)
            paint_whole(painter, room, group.note, font, muted(self.palette()), Qt.AlignCenter)
            return
        band = cut_top(room, 176 * unit)
        cells = grid_cells(band.topLeft(), band.width() / 2, band.height() - 8, 2, across=2)
        # A lone figure counts topics, and keeps the second place, which that has in every group.
        for cell, figure in zip(cells[::-1], group.figures[::-1]):
            self._paint_figure(painter, cell, figure)
        most_strips = max(len(each.strips) for each in self.groups)
        height = min(room.height() / most_strips, 110 * unit)
        for strip in group.strips:
            _paint_strip(painter, cut_top(room, height).adjusted(0, 0, 0, -height / 7), strip)

    def _paint_figure(self, painter: QPainter, cell: QRectF, figure: Figure) -> None:
        height = cell.height()
        number = cut_top(cell, 0.62 * height)
        large = sized(self.font(), 0.6 * height, bold=True)
        paint_whole(painter, number, str(figure.number), large, self.ink, Qt.AlignCenter)
        small = sized(self.font(), 0.15 * height)
        caption = cell.adjusted(6, 0, -6, 0)
        paint_whole(painter, caption, figure.caption, small, self.ink, Qt.AlignHCenter)

    def _paint_key(self, painter: QPainter, band: QRectF) -> None:
        """Paint each topic's colour and first picture, beside its name."""
        side = 0.9 * band.height()
        count = len(Topic)
        cells = grid_cells(band.topLeft(), band.width() / count, side, count, across=count)
        font = sized(self.font(), 0.4 * side)
        for topic, cell in zip(Topic, cells):
            paint_clip(painter, QRectF(cell.left(), cell.top(), side, side), topic)
            name = cell.adjusted(side + 5, 0.2 * side, -12, -0.2 * side)
            paint_whole(painter, name, topic_name(topic), font, self.ink, Qt.AlignVCenter)


def _paint_strip(painter: QPainter, box: QRectF, strip: Strip) -> None:
    cells = grid_cells(
        box.topLeft(), box.width() / len(strip), box.height(), len(strip), len(strip)
    )
    for topic, cell in zip(strip, cells):
        painter.fillRect(cell.adjusted(0, 0, -1, 0), QColor(TOPIC_COLORS[topic]))


def _in_words(group: StripGroup) -> str:
    """Say a group in words, for a screen reader."""
    figures = (f"{figure.number} {figure.caption}" for figure in group.figures)
    return ", ".join(filter(None, [group.title, *figures, group.note]))


class _ClassClip(PaintedView):
    """The class's next clip, over all its clips so far. Those have a tick if they were watched."""

    shown = Steering({})

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.Antialiasing)
        face_the_reader(painter, self)
        shown = self.shown
        if not shown.length:
            return
        side = min(self.width() / shown.length, self.height() / 6)
        if shown.clip is not None:
            large = self.height() - 1.7 * side - 12
            centre = QPointF(self.width() / 2, large / 2)
            paint_clip(painter, square_at(centre, large), *shown.clip)

        top = self.height() - 1.7 * side if shown.clip else self.height() / 2 - side
        corner = QPointF((self.width() - side * shown.length) / 2, top)
        cells = grid_cells(corner, side, side - 4, shown.length, shown.length, gap=4)
        font = sized(self.font(), 0.55 * side, bold=True)
        for tap, cell in zip(shown.taps, cells):
            paint_clip(painter, cell, tap.topic)
            mark = QRectF(cell.left(), cell.bottom(), cell.width(), 0.7 * side)
            paint_whole(painter, mark, "✓" if tap.watched else "–", font, self.ink, Qt.AlignCenter)
        for cell in cells[len(shown.taps) :]:
            painter.fillRect(cell, blend(self.paper, self.ink, 0.08))


class SteeringBoard(QWidget):
    """The feed that the class steers, over numbered buttons for what the hands say."""

    chosen = Signal(str)
    """The value of one of the options."""

    def __init__(self) -> None:
        super().__init__()
        self.clip = _ClassClip()
        self.buttons = {key: self._button(key) for key in KEYS.values()}
        self._pressed_at = -DOUBLE_PRESS
        row = QHBoxLayout()
        for button in self.buttons.values():
            row.addWidget(button)
        column = QVBoxLayout(self)
        column.addWidget(self.clip, 1)
        column.addLayout(row)

    def _button(self, key: int) -> OneClickButton:
        button = OneClickButton("", lambda: self.press(key), focusPolicy=Qt.NoFocus)
        policy = QSizePolicy(QSizePolicy.Ignored, QSizePolicy.Fixed)
        policy.setRetainSizeWhenHidden(True)  # so that no other button comes under the mouse
        button.setSizePolicy(policy)
        return button

    def press(self, key: int) -> None:
        """Press the button with this digit, if there is one. A double press counts once."""
        button = self.clip.shown.buttons.get(key)
        now = time.monotonic()
        if button is not None and now - self._pressed_at >= DOUBLE_PRESS:
            self._pressed_at = now
            self.chosen.emit(button.value)

    def show_steering(self, shown: Steering) -> None:
        self.clip.shown = shown
        self.clip.setAccessibleName(topic_name(shown.clip[0]) if shown.clip else "")
        self.clip.redraw()
        for key, button in self.buttons.items():
            if key in shown.buttons:
                button.setText(f"{key}   {shown.buttons[key].text}")
            button.setVisible(key in shown.buttons)
