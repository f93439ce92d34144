"""The cards that a pupil is still shown, large, beside those that have dropped out of sight."""

import math

import numpy as np
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QSizePolicy, QWidget

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized

MOST_DRAWN = 120
"""On each side, the most picked first."""


class Sight(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures, self.cards = pictures, Preferences.from_picks({})
        self.inside = self.outside = np.empty(0, dtype=int)
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)
        pictures.changed.connect(self.update)

    def show_sight(self, cards: Preferences, seen: np.ndarray, held: np.ndarray) -> None:
        """A card that the pupil has picked is not out of sight."""
        self.cards, order = cards, cards.favourites
        self.inside, self.outside = order[seen[order]], order[~(seen | held)[order]]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        painter.setRenderHint(QPainter.Antialiasing)
        painter.fillRect(self.rect(), palette.color(QPalette.Base))
        room = QRectF(self.rect()).adjusted(10, 8, -10, -8)
        bubble = room.adjusted(0, 0, -room.width() * 0.45, 0)
        rest = room.adjusted(bubble.width() + 10, 0, 0, 0)
        painter.setPen(QPen(ACCENT, 4))
        painter.setBrush(blend(palette.color(QPalette.Base), ACCENT, 0.1))
        painter.drawRoundedRect(bubble, 50, 50)
        for box, items, words, ink, opacity in (
            (bubble, self.inside, _("Still shown: {count}"), palette.color(QPalette.Text), 1),
            (rest, self.outside, _("Out of sight: {count}"), muted(palette), 0.35),
        ):
            head, font = box.adjusted(0, 8, 0, 0), sized(self.font(), 24, bold=True)
            paint_text(painter, head, words.format(count=len(items)), font, ink, Qt.AlignHCenter)
            painter.setOpacity(opacity)
            self._paint_cards(
                painter, box.adjusted(20, 46, -20, -16), items[:MOST_DRAWN], opacity == 1
            )
            painter.setOpacity(1)
        painter.end()

    def _paint_cards(self, painter: QPainter, box: QRectF, items: np.ndarray, titled: bool) -> None:
        tall = 1.6 if titled else 1.3

        def width(columns: int) -> float:
            return min(box.width() / columns, box.height() / math.ceil(len(items) / columns) / tall)

        if not len(items):
            return
        columns = max(range(1, len(items) + 1), key=width)
        step, ink = min(width(columns), 150), self.palette().color(QPalette.Text)
        left = box.center().x() - columns * step / 2
        for place, item in enumerate(items.tolist()):
            row, column = divmod(place, columns)
            cell = QRectF(left + column * step, box.top() + row * step * tall, step, step * tall)
            cover, title = cell.adjusted(3, 0, -3, (1.2 - tall) * step), self.cards.items[item]
            paint_cover(painter, cover, title, self.pictures.pixmap(self.cards.picture(item)))
            if titled and step > 50:
                font = sized(self.font(), max(int(step / 7), 10))
                paint_text(
                    painter, cell.adjusted(1, 1.22 * step, -1, 0), title, font, ink, Qt.AlignHCenter
                )
