"""A map of the people and the items, on which those with like profiles lie close."""

from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QToolTip, QWidget

from orangecontrib.tasteogram.core.methods.rating_scale import counts
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import Edit
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.rating_colours import COLD
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized, tooltip

MOST_NAMED, MOST_TITLED, MOST_DOTS = 60, 80, 4_000
MARGIN = np.array([70, 40])
PEOPLE, ITEMS = range(2)


class Layout(NamedTuple):
    """Each dot is a side and a position there."""

    dots: np.ndarray
    points: np.ndarray
    labels: dict[int, QRectF]
    """By a dot's number."""
    pixels: int


class ProfileMap(QWidget):
    """The best known also get their whole name, on the dot or in free room near it."""

    edited = Signal(object)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.pictures, self.editable = pictures, False
        self._frame = np.zeros(2), np.ones(2)
        """Where a profile of zeros lies, and the pixels to a unit."""
        self._dragged: tuple[int, int, QPointF] | None = None
        self._layout: Layout | None = None
        pictures.changed.connect(self.update)

    def show_state(self, state: TrainingState | None) -> None:
        self.state, self._layout = state, None
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        self._layout = None

    def text_of(self, side: int, position: int) -> str:
        assert self.state is not None
        return (self.state.model.data.people, self.state.model.data.items)[side][position]

    def arrange(self, state: TrainingState) -> Layout:
        if self._layout is None:
            model = state.model
            known = model.known_people, model.known_items
            orders = [np.argsort(-count, kind="stable") for count in counts(model.data)]
            orders = [order[own[order]][:MOST_DOTS] for order, own in zip(orders, known)]
            dots = np.array([(side, i) for side, order in enumerate(orders) for i in order])
            places = np.vstack([own[order] for own, order in zip(state.places, orders)])
            if self._dragged is None:
                self._frame = self._framed(places, model.factors <= 2)
            points, people = self._frame[0] + places * self._frame[1], len(orders[PEOPLE])
            titled = range(people, people + min(len(orders[ITEMS]), MOST_TITLED))
            wanted = [*range(people * (people <= MOST_NAMED)), *titled]
            pixels = 16 if len(wanted) <= 24 else 12
            self._layout = Layout(dots, points, self._placed(dots, points, wanted, pixels), pixels)
        return self._layout

    def _framed(self, places: np.ndarray, has_axes: bool) -> tuple[np.ndarray, np.ndarray]:
        places = np.vstack([places, np.zeros((int(has_axes), 2))])
        room, reach = np.array([self.width(), self.height()]), np.ptp(places, axis=0)
        # A direction that holds next to nothing must not be stretched into a pattern.
        reach = np.maximum(reach, max(reach.max() / 4, 1e-9)) * (
            1.25 if self.editable and has_axes else 1
        )
        scale = (room - 2 * MARGIN) / reach * [1, -1]
        return room / 2 - (places.min(axis=0) + places.max(axis=0)) / 2 * scale, scale

    def _placed(
        self, dots: np.ndarray, points: np.ndarray, wanted: list[int], pixels: int
    ) -> dict[int, QRectF]:
        room, metrics = (
            np.array([self.width(), self.height()]),
            QFontMetricsF(sized(self.font(), pixels)),
        )
        shifts = np.mgrid[-9:10, -9:10].reshape(2, -1).T * [16, 12]
        shifts = shifts[np.argsort(np.hypot(*shifts.T), kind="stable")]
        labels, centres, sizes = {}, np.empty((0, 2)), np.empty((0, 2))
        for dot in wanted:
            space, flags = QRectF(0, 0, 8 * pixels, 0), Qt.TextWordWrap
            text = metrics.boundingRect(space, flags, self.text_of(*dots[dot]))
            size = np.array([text.width() + 14, text.height() + 4])
            if dots[dot][0] == ITEMS:
                size = np.array([size[0] + 2 * pixels - 6, max(size[1], 2.7 * pixels)])
            tries = points[dot] + shifts
            free = (np.abs(tries - room / 2) <= (room - size) / 2).all(axis=1)
            free &= (
                (np.abs(tries[:, None] - centres) >= (sizes + size) / 2 + 1).any(axis=2).all(axis=1)
            )
            if free.any():
                centres, sizes = (
                    np.vstack([centres, tries[free.argmax()]]),
                    np.vstack([sizes, size]),
                )
                labels[dot] = QRectF(*(centres[-1] - size / 2), *size)
        return labels

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.state is None:
            return
        palette, (dots, points, labels, pixels) = self.palette(), self.arrange(self.state)
        painter, paper = QPainter(self), palette.color(QPalette.Base)
        painter.fillRect(self.rect(), paper)
        painter.setRenderHint(QPainter.Antialiasing)
        if self.state.model.factors <= 2:
            self._paint_axes(painter, self.state.model.factor_names)
        painter.setPen(QPen(blend(muted(palette), paper, 0.5), 0.8))
        for dot, label in labels.items():
            painter.drawLine(QPointF(*points[dot]), label.center())
        side = 3 if len(dots) > 200 else 5
        colors = [blend(color, paper, 0.5 * (len(dots) > 200)) for color in (COLD, ACCENT)]
        for kind, (x, y) in zip(dots[:, 0].tolist(), points.astype(int).tolist()):
            painter.fillRect(x - side // 2, y - side // 2, side, side, colors[kind])
        for dot, label in labels.items():
            self._paint_label(painter, label, dots[dot, 0], dots[dot, 1], pixels)
        painter.end()

    def _paint_axes(self, painter: QPainter, names: list[str]) -> None:
        (x, y), ink, font = self._frame[0], muted(self.palette()), sized(self.font(), 15, True)
        painter.setPen(QPen(ink, 1))
        painter.drawLine(QPointF(0, y), QPointF(self.width(), y))
        painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))
        paint_text(
            painter,
            QRectF(0, y + 2, self.width() - 6, 20),
            f"{names[0]} →",
            font,
            ink,
            Qt.AlignRight,
        )
        for name in names[1:]:
            paint_text(painter, QRectF(x + 5, 2, 300, 20), f"↑ {name}", font, ink)

    def _paint_label(
        self, painter: QPainter, box: QRectF, side: int, position: int, pixels: int
    ) -> None:
        assert self.state is not None
        text, font = self.text_of(side, position), sized(self.font(), pixels)
        if side == PEOPLE:
            painter.setPen(Qt.NoPen)
            painter.setBrush(COLD.darker(120))
            painter.drawRoundedRect(box, 9, 9)
            paint_text(painter, box, text, font, QColor("white"), Qt.AlignCenter)
            return
        painter.fillRect(box, self.palette().color(QPalette.Base))
        cover = QRectF(box.left(), box.top(), 2 * pixels, box.height())
        paint_cover(
            painter, cover, text, self.pictures.pixmap(self.state.model.data.picture(position))
        )
        words, ink = box.adjusted(2 * pixels + 3, 0, 0, 0), self.palette().color(QPalette.Text)
        paint_text(painter, words, text, font, ink, Qt.AlignVCenter)

    def dots_at(self, point: QPointF) -> list[int]:
        """The one whose label is there, or else those that are."""
        if self.state is None:
            return []
        layout = self.arrange(self.state)
        near = np.flatnonzero(np.hypot(*(layout.points - [point.x(), point.y()]).T) < 7)[:10]
        return [dot for dot, box in layout.labels.items() if box.contains(point)] or near.tolist()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.state and self.editable and self.state.model.factors <= 2:
            layout, point = self.arrange(self.state), QPointF(event.pos())
            for dot in self.dots_at(point)[:1]:
                side, position = layout.dots[dot].tolist()
                self._dragged = side, position, QPointF(*layout.points[dot]) - point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.state and self._dragged:
            side, position, grip = self._dragged
            point = QPointF(event.pos()) + grip
            place = ([point.x(), point.y()] - self._frame[0]) / self._frame[1]
            self.edited.emit(Edit(side, position, place[: self.state.model.factors].round(1)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged = None
        self.show_state(self.state)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.ToolTip and self.state is not None:
            dots = self.arrange(self.state).dots[self.dots_at(QPointF(event.pos()))]
            texts = [self.text_of(*dot) for dot in dots]
            QToolTip.showText(event.globalPos(), tooltip(*texts) if texts else "", self)
            return True
        return super().event(event)
