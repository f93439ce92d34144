"""Any two attributes as points, with a line and its length from the chosen item to the nearest."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPen
from AnyQt.QtWidgets import QSizePolicy

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.explaining.ruler import Axis, axis, length_text
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.cards import paint_cover
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, muted
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized

MOST_LINES = 6
"""So many of the nearest spots get a cover, and a line with its length."""
MOST_DOTS = 400
MARGINS = 190, 85, 90, 125
"""Left, top, right and bottom, in pixels."""


class Spot(NamedTuple):
    """A place in the drawing, with all the items that are there."""

    place: np.ndarray
    items: list[int]
    length: float
    """Its distance from the chosen item."""


def _spots(axes: list[Axis], chosen: int) -> list[Spot]:
    """The chosen item's spot, and then the others from the nearest on.

    An item with an unknown attribute has no spot. If the chosen one has none, there are none.
    """
    if not axes:
        return []
    places = np.column_stack([each.places for each in axes])
    if np.isnan(places[chosen]).any():
        return []
    lengths = np.linalg.norm(places - places[chosen], axis=1)
    # Rounded, so that what differs only by floating-point error counts as equal.
    items_at = {tuple(places[chosen].round(9)): [chosen]}
    for item in np.argsort(lengths.round(9), kind="stable").tolist():
        if item != chosen and not np.isnan(lengths[item]):
            items_at.setdefault(tuple(places[item].round(9)), []).append(item)
    return [Spot(places[items[0]], items, lengths[items[0]]) for items in items_at.values()]


class RulerView(PaintedView):
    """Both axes have one scale, so a length on the screen is the distance."""

    chosen = Signal(int)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.axes: list[Axis] = []
        self.spots: list[Spot] = []
        self.features: Features | None = None
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)
        pictures.changed.connect(self.update)

    def show_item(self, features: Features, attributes: list[str], item: int) -> None:
        """Draw the items by two attributes, and measure from this one."""
        self.features = features
        self.axes = [axis(features, name, item) for name in attributes]
        self.spots = _spots(self.axes, item)
        self.redraw()

    def point(self, x: float, y: float) -> QPointF:
        """Where a place is in the view."""
        left, top, right, bottom = MARGINS
        room = np.array([self.width() - left - right, self.height() - top - bottom])
        farthest = [np.fmax.reduce(each.places, initial=1) for each in self.axes]  # fmax skips NaN
        scale = (room / farthest).min()
        return QPointF(left + x * scale, self.height() - bottom - y * scale)

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.Antialiasing)
        painter.fillRect(self.rect(), self.paper)
        if self.spots:
            self._paint_axes(painter)
            self._paint_spots(painter)
            return
        words = _("The drawing needs two attributes that are known for this item.")
        font = sized(self.font(), 18)
        paint_text(painter, QRectF(self.rect()), words, font, muted(self.palette()), Qt.AlignCenter)

    def _paint_axes(self, painter: QPainter) -> None:
        """Paint the two axes outside the spots, with their ticks and names."""
        across, up = self.axes
        ink = muted(self.palette())
        font = sized(self.font(), 14)
        far = self.point(np.nanmax(across.places), np.nanmax(up.places))
        corner = self.point(0, 0) + QPointF(-80, 75)
        bold = sized(font, 16, bold=True)
        painter.setPen(QPen(ink, 1.5))
        painter.drawLine(corner, QPointF(far.x() + 60, corner.y()))
        painter.drawLine(corner, QPointF(corner.x(), far.y() - 45))
        for place, text in across.ticks:
            box = QRectF(self.point(place, 0).x() - 80, corner.y() + 3, 160, 20)
            paint_text(painter, box, text, font, ink, Qt.AlignCenter)
        for place, text in up.ticks:
            box = QRectF(2, self.point(0, place).y() - 30, corner.x() - 10, 60)
            paint_text(painter, box, text, font, ink, Qt.AlignRight | Qt.AlignVCenter)
        box = QRectF(corner.x(), corner.y() + 24, far.x() - corner.x() + 80, 22)
        paint_text(painter, box, across.name, bold, ink, Qt.AlignCenter)
        paint_text(painter, QRectF(8, far.y() - 72, 400, 22), up.name, bold, ink)

    def _paint_spots(self, painter: QPainter) -> None:
        """Paint a dot for each spot, and lines, covers and lengths for the nearest."""
        points = [self.point(*spot.place) for spot in self.spots[:MOST_DOTS]]
        painter.setPen(QPen(muted(self.palette()), 8, cap=Qt.RoundCap))
        for point in points:
            painter.drawPoint(point)

        near = points[: MOST_LINES + 1]
        start = near[0]
        painter.setPen(QPen(ACCENT, 3))
        for point in near[1:]:
            painter.drawLine(start, point)
        gaps = [(one - other).manhattanLength() for one, other in combinations(near, 2)]
        cover_size = min(max(0.4 * min(gaps, default=200), 26), 76)
        for spot, point in reversed(list(zip(self.spots, near))):  # so the nearest are on top
            self._paint_cover(painter, spot, point, cover_size)
        for spot, point in zip(self.spots[1:], near[1:]):
            self._paint_length(painter, spot.length, start, point, cover_size)

    def _paint_cover(self, painter: QPainter, spot: Spot, point: QPointF, size: float) -> None:
        """Paint the cover of a spot's first item, and under it the titles of all."""
        assert self.features is not None
        data = self.features.data
        first = spot.items[0]
        cover = QRectF(point.x() - size / 2, point.y() - size / 2, size, size)
        paint_cover(painter, cover, data.items[first], self.pictures.pixmap(data.picture(first)))

        titles = listing(data.items.at(spot.items), most=1)
        font = sized(self.font(), int(9 + size / 13), bold=True)
        metrics = QFontMetricsF(font)
        box = QRectF(point.x() - size * 1.2, cover.bottom() + 1, size * 2.4, 34)
        width = min(metrics.horizontalAdvance(titles), box.width())
        painter.fillRect(
            QRectF(point.x() - width / 2, box.top(), width, metrics.height()), self.paper
        )
        paint_text(painter, box, titles, font, self.ink, Qt.AlignHCenter)

    def _paint_length(
        self, painter: QPainter, length: float, start: QPointF, end: QPointF, cover_size: float
    ) -> None:
        """Write a line's length halfway or, in a crowd, just short of the cover at its end."""
        way = end - start
        share_of_way = 0.5
        if cover_size <= 60:
            pixels = max(np.hypot(way.x(), way.y()), 1)
            steepness = abs(way.y()) / pixels  # a steep line must clear the title too
            clearance = cover_size * (1.1 + 1.2 * steepness)
            share_of_way = max(0.5, 1 - clearance / pixels)
        text = length_text(length)
        font = sized(self.font(), int(10 + cover_size / 6), bold=True)
        box = QFontMetricsF(font).boundingRect(text).adjusted(-5, -1, 5, 1)
        box.moveCenter(start + way * share_of_way)
        painter.fillRect(box, self.paper)
        paint_text(painter, box, text, font, ACCENT, Qt.AlignCenter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spots = self.spots[:MOST_DOTS]
        clicked = QPointF(event.pos())
        gaps = [(self.point(*spot.place) - clicked).manhattanLength() for spot in spots]
        if gaps and min(gaps) < 50:
            self.chosen.emit(spots[gaps.index(min(gaps))].items[0])
