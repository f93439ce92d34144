"""A map of the people and the items, on which those with like profiles lie close."""

from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPen
from AnyQt.QtWidgets import QToolTip

from orangecontrib.tasteogram.core.methods.rating_scale import counts
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import ITEMS, PEOPLE, Edit
from orangecontrib.tasteogram.widgets.views.cards import paint_cover
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, COLD, blend, muted
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized, tooltip

MOST_NAMED = 60
"""With more people than this, none gets a label."""
MOST_TITLED = 80
"""So many items get a label: those with the most ratings."""
MOST_DOTS = 4_000
"""At most so many people get a dot, and so many items."""
MARGIN = np.array([70, 40])


class MapLayout(NamedTuple):
    """Where the map has its dots and labels."""

    dots: np.ndarray
    """A row for each dot: its side (PEOPLE or ITEMS), and its position there."""
    points: np.ndarray
    """Where each dot is in the view."""
    labels: dict[int, QRectF]
    """By a dot's number, the box of its label."""
    pixels: int
    """The size of the labels' letters."""


class Drag(NamedTuple):
    """The dot that is being dragged."""

    side: int
    position: int
    grip: QPointF
    """The way from the mouse to the dot."""


def _best_known(rating_counts: np.ndarray, has_profile: np.ndarray) -> np.ndarray:
    """The positions that get a dot, from the one with the most ratings down."""
    order = np.argsort(-rating_counts, kind="stable")
    return order[has_profile[order]][:MOST_DOTS]


def _label_shifts() -> np.ndarray:
    """The steps from a dot to the places that are tried for its label, the shortest first."""
    shifts = np.mgrid[-9:10, -9:10].reshape(2, -1).T * [16, 12]
    return shifts[np.argsort(np.hypot(*shifts.T), kind="stable")]


class ProfileMap(PaintedView):
    """A dot for each person and item. The best known also get a label, on the dot or near it."""

    edited = Signal(object)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.pictures = pictures
        self.editable = False
        self._origin = np.zeros(2)
        """Where a profile of zeros lies in the view."""
        self._scale = np.ones(2)
        """The pixels to a unit, across and down."""
        self._dragged: Drag | None = None
        self._layout: MapLayout | None = None
        pictures.changed.connect(self.update)

    def show_state(self, state: TrainingState | None) -> None:
        self.state = state
        self._layout = None
        self.redraw()

    def resizeEvent(self, event: QEvent) -> None:
        self._layout = None

    def text_of(self, side: int, position: int) -> str:
        assert self.state is not None
        data = self.state.model.data
        return data.people[position] if side == PEOPLE else data.items[position]

    def arrange(self, state: TrainingState) -> MapLayout:
        """Place the dots and their labels. That is done once for each state and size."""
        if self._layout is not None:
            return self._layout
        model = state.model
        person_counts, item_counts = counts(model.data)
        people = _best_known(person_counts, model.known_people)
        items = _best_known(item_counts, model.known_items)
        dots = np.array([(PEOPLE, person) for person in people] + [(ITEMS, item) for item in items])
        places = np.vstack([state.places[PEOPLE][people], state.places[ITEMS][items]])
        if self._dragged is None:  # or the map would move under the mouse
            self._fit_to(places, has_axes=model.factors <= 2)
        points = self._origin + places * self._scale

        labelled = list(range(len(people))) if len(people) <= MOST_NAMED else []
        labelled += range(len(people), len(people) + min(len(items), MOST_TITLED))
        pixels = 16 if len(labelled) <= 24 else 12
        self._layout = MapLayout(
            dots, points, self._place_labels(dots, points, labelled, pixels), pixels
        )
        return self._layout

    def _fit_to(self, places: np.ndarray, has_axes: bool) -> None:
        """Choose the origin and the scale, so that these places fill the view."""
        if has_axes:
            places = np.vstack([places, [0, 0]])  # so that both axes are in sight
        reach = np.ptp(places, axis=0)
        # A direction that holds next to nothing must not be stretched into a pattern.
        reach = np.maximum(reach, max(reach.max() / 4, 1e-9))
        if self.editable and has_axes:
            reach *= 1.25  # room for dragging outwards
        room = np.array([self.width(), self.height()])
        self._scale = (room - 2 * MARGIN) / reach * [1, -1]  # on a screen, y runs down
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        self._origin = room / 2 - middle * self._scale

    def _place_labels(
        self, dots: np.ndarray, points: np.ndarray, labelled: list[int], pixels: int
    ) -> dict[int, QRectF]:
        """Give each label in turn the nearest free place. One that finds none is left out."""
        room = np.array([self.width(), self.height()])
        shifts = _label_shifts()
        labels = {}
        taken_centres = np.empty((0, 2))
        taken_sizes = np.empty((0, 2))
        for dot in labelled:
            side, position = dots[dot]
            size = self._label_size(side, position, pixels)
            centres = points[dot] + shifts
            is_inside = (np.abs(centres - room / 2) <= (room - size) / 2).all(axis=1)
            # Two boxes are clear of each other if they are apart across, or apart downwards.
            is_apart = np.abs(centres[:, None] - taken_centres) >= (taken_sizes + size) / 2 + 1
            is_free = is_inside & is_apart.any(axis=2).all(axis=1)
            if is_free.any():
                centre = centres[is_free.argmax()]
                taken_centres = np.vstack([taken_centres, centre])
                taken_sizes = np.vstack([taken_sizes, size])
                labels[dot] = QRectF(*(centre - size / 2), *size)
        return labels

    def _label_size(self, side: int, position: int, pixels: int) -> np.ndarray:
        """The width and height that the label of this person or item needs."""
        metrics = QFontMetricsF(sized(self.font(), pixels))
        line = QRectF(0, 0, 8 * pixels, 0)
        text = metrics.boundingRect(line, Qt.TextWordWrap, self.text_of(side, position))
        width, height = text.width() + 14, text.height() + 4
        if side == ITEMS:  # its cover stands beside the title
            return np.array([width + 2 * pixels - 6, max(height, 2.7 * pixels)])
        return np.array([width, height])

    def paint(self, painter: QPainter) -> None:
        """Paint a dot for each profile, and each label that fits, with a line to its dot."""
        if self.state is None:
            return
        layout = self.arrange(self.state)
        painter.fillRect(self.rect(), self.paper)
        painter.setRenderHint(QPainter.Antialiasing)
        if self.state.model.factors <= 2:
            self._paint_axes(painter, self.state.model.factor_names)
        painter.setPen(QPen(blend(muted(self.palette()), self.paper, 0.5), 0.8))
        for dot, label in layout.labels.items():
            painter.drawLine(QPointF(*layout.points[dot]), label.center())
        self._paint_dots(painter, layout)
        for dot, label in layout.labels.items():
            side, position = layout.dots[dot]
            self._paint_label(painter, label, side, position, layout.pixels)

    def _paint_dots(self, painter: QPainter, layout: MapLayout) -> None:
        is_crowded = len(layout.dots) > 200
        size = 3 if is_crowded else 5
        paleness = 0.5 if is_crowded else 0
        colors = {
            PEOPLE: blend(COLD, self.paper, paleness),
            ITEMS: blend(ACCENT, self.paper, paleness),
        }
        for side, (x, y) in zip(layout.dots[:, 0].tolist(), layout.points.astype(int).tolist()):
            painter.fillRect(x - size // 2, y - size // 2, size, size, colors[side])

    def _paint_axes(self, painter: QPainter, names: list[str]) -> None:
        x, y = self._origin
        quiet = muted(self.palette())
        painter.setPen(QPen(quiet, 1))
        painter.drawLine(QPointF(0, y), QPointF(self.width(), y))
        painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))
        font = sized(self.font(), 15, bold=True)
        under_axis = QRectF(0, y + 2, self.width() - 6, 20)
        paint_text(painter, under_axis, f"{names[0]} →", font, quiet, Qt.AlignRight)
        if len(names) > 1:
            paint_text(painter, QRectF(x + 5, 2, 300, 20), f"↑ {names[1]}", font, quiet)

    def _paint_label(
        self, painter: QPainter, box: QRectF, side: int, position: int, pixels: int
    ) -> None:
        """Paint a person's name on a pill, or an item's cover and title."""
        assert self.state is not None
        text = self.text_of(side, position)
        font = sized(self.font(), pixels)
        if side == PEOPLE:
            painter.setPen(Qt.NoPen)
            painter.setBrush(COLD.darker(120))
            painter.drawRoundedRect(box, 9, 9)
            paint_text(painter, box, text, font, QColor("white"), Qt.AlignCenter)
            return
        painter.fillRect(box, self.paper)
        cover = QRectF(box.left(), box.top(), 2 * pixels, box.height())
        picture = self.state.model.data.picture(position)
        paint_cover(painter, cover, text, self.pictures.pixmap(picture))
        beside = box.adjusted(cover.width() + 3, 0, 0, 0)
        paint_text(painter, beside, text, font, self.ink, Qt.AlignVCenter)

    def dots_at(self, point: QPointF) -> list[int]:
        """The dot whose label is at this point; or else up to ten dots that lie near it."""
        if self.state is None:
            return []
        layout = self.arrange(self.state)
        if labelled := [dot for dot, box in layout.labels.items() if box.contains(point)]:
            return labelled
        distances = np.linalg.norm(layout.points - [point.x(), point.y()], axis=1)
        return np.flatnonzero(distances < 7)[:10].tolist()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Take hold of a dot. That needs one or two factors, where its place is its profile."""
        if not (self.state and self.editable and self.state.model.factors <= 2):
            return
        point = QPointF(event.pos())
        if dots := self.dots_at(point):
            layout = self.arrange(self.state)
            side, position = layout.dots[dots[0]].tolist()
            self._dragged = Drag(side, position, grip=QPointF(*layout.points[dots[0]]) - point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.state and self._dragged:
            side, position, grip = self._dragged
            point = QPointF(event.pos()) + grip
            place = ([point.x(), point.y()] - self._origin) / self._scale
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
