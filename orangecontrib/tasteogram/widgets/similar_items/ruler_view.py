"""Any two attributes as points, with a line and its length from the chosen item to the nearest."""

from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QSizePolicy, QWidget

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.explaining.ruler import Axis, axis, length_text
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import muted, paint_text, sized

MOST_LINES, MOST_DOTS = 6, 400
MARGINS = 190, 85, 90, 125


class ItemsAtPlace(NamedTuple):
    place: np.ndarray
    items: list[int]
    length: float


class RulerView(QWidget):
    """Both axes have one scale, so a length on the screen is the distance."""

    chosen = Signal(int)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures, self.axes, self.spots = pictures, list[Axis](), list[ItemsAtPlace]()
        self.features: Features | None = None
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)
        pictures.changed.connect(self.update)

    def show_item(self, features: Features, attributes: list[str], item: int) -> None:
        """Items at one place share a spot. The chosen one's comes first, and then the nearest."""
        self.features, self.spots = features, []
        self.axes = [axis(features, name, item) for name in attributes]
        places = np.column_stack([each.places for each in self.axes]) if attributes else None
        if places is not None and not np.isnan(places[item]).any():
            lengths, at = np.linalg.norm(places - places[item], axis=1), dict[tuple, list[int]]()
            for other in [item, *np.argsort(lengths.round(9), kind="stable").tolist()]:
                if not np.isnan(lengths[other]) and (other != item or not at):
                    at.setdefault(tuple(places[other].round(9)), []).append(other)
            self.spots = [ItemsAtPlace(places[own[0]], own, lengths[own[0]]) for own in at.values()]
        self.update()

    def point(self, x: float, y: float) -> QPointF:
        left, top, right, bottom = MARGINS
        room = np.array([self.width() - left - right, self.height() - top - bottom])
        scale = (room / [np.fmax.reduce(each.places, initial=1) for each in self.axes]).min()
        return QPointF(left + x * scale, self.height() - bottom - y * scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        painter.setRenderHint(QPainter.Antialiasing)
        painter.fillRect(self.rect(), palette.color(QPalette.Base))
        if self.spots:
            self._paint_axes(painter)
            self._paint_spots(painter)
        else:
            words = _("The drawing needs two attributes that are known for this item.")
            paint_text(
                painter,
                QRectF(self.rect()),
                words,
                sized(self.font(), 18),
                muted(palette),
                Qt.AlignCenter,
            )
        painter.end()

    def _paint_axes(self, painter: QPainter) -> None:
        (across, up), ink, font = self.axes, muted(self.palette()), sized(self.font(), 14)
        far = self.point(*(np.nanmax(each.places) for each in self.axes))
        corner, bold = self.point(0, 0) + QPointF(-80, 75), sized(font, 16, bold=True)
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
        assert self.features is not None
        data, ink = self.features.data, self.palette().color(QPalette.Text)
        points = [self.point(*spot.place) for spot in self.spots[:MOST_DOTS]]
        painter.setPen(QPen(muted(self.palette()), 8, cap=Qt.RoundCap))
        for point in points:
            painter.drawPoint(point)
        painter.setPen(QPen(ACCENT, 3))
        for point in points[1 : MOST_LINES + 1]:
            painter.drawLine(points[0], point)
        near = list(zip(self.spots, points))[: MOST_LINES + 1]
        gaps = ((a - b).manhattanLength() for i, (_s, a) in enumerate(near) for _t, b in near[:i])
        side = min(max(min(gaps, default=200) * 0.4, 26), 76)
        for spot, point in near[::-1]:
            cover, first = (
                QRectF(point.x() - side / 2, point.y() - side / 2, side, side),
                spot.items[0],
            )
            paint_cover(
                painter, cover, data.items[first], self.pictures.pixmap(data.picture(first))
            )
            box = QRectF(point.x() - side * 1.2, cover.bottom() + 1, side * 2.4, 34)
            titles, font = (
                listing(data.items.at(spot.items), 1),
                sized(self.font(), int(9 + side / 13), True),
            )
            width = min(QFontMetricsF(font).horizontalAdvance(titles), box.width())
            behind = QRectF(point.x() - width / 2, box.top(), width, QFontMetricsF(font).height())
            painter.fillRect(behind, self.palette().color(QPalette.Base))
            paint_text(painter, box, titles, font, ink, Qt.AlignHCenter)
        font = sized(self.font(), int(10 + side / 6), bold=True)
        for spot, point in near[1:]:
            text, way = length_text(spot.length), point - points[0]
            length = max(np.hypot(way.x(), way.y()), 1)
            short_of_it = side * (1.1 + 1.2 * abs(way.y()) / length) / length
            reach = 0.5 if side > 60 else max(0.5, 1 - short_of_it)
            box = QFontMetricsF(font).boundingRect(text).adjusted(-5, -1, 5, 1)
            box.moveCenter(points[0] + way * reach)
            painter.fillRect(box, self.palette().color(QPalette.Base))
            paint_text(painter, box, text, font, ACCENT, Qt.AlignCenter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spots, clicked = self.spots[:MOST_DOTS], QPointF(event.pos())
        gaps = [(self.point(*spot.place) - clicked).manhattanLength() for spot in spots]
        if gaps and min(gaps) < 50:
            self.chosen.emit(spots[gaps.index(min(gaps))].items[0])
