"""Two pupils' feeds, early and late, beside a feed with no recommender."""

import math

import numpy as np
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QSizePolicy, QWidget

from orangecontrib.tasteogram.experiments.filter_bubble import SPAN
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.i18n import _, isolated, ngettext
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, SHARED, paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.series import BASELINE
from orangecontrib.tasteogram.widgets.views.text import blend, face_the_reader, paint_whole, sized

WIDTH, HEIGHT = 1366, 768
"""It is laid out for a projector, and zoomed as a whole."""
MARGIN, SIDE, LINE, FOOT = 12, 110, 44, 36
CARD = QRectF(0, 0, 75, 100)
"""Wide enough for the title of a card with no picture. It is zoomed to its place."""
TALL = CARD.height() / CARD.width()
DRAWN = 2 * SPAN
"""Rounds."""


class FeedsView(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures, self.dealt = pictures, DRAWN
        self.bubble: Bubble | None = None
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)
        pictures.changed.connect(self.update)

    def show_bubble(self, result: Bubble | None, dealt: int = DRAWN) -> None:
        """With only so many of the drawn rounds dealt, the sentence is held back."""
        self.bubble, self.dealt = result, dealt
        self.setAccessibleName(result.sentence if result and dealt == DRAWN else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.Antialiasing)
            painter.fillRect(self.rect(), self.palette().color(QPalette.Base))
            face_the_reader(painter, self)
            zoom = min(self.width() / WIDTH, self.height() / HEIGHT)
            if self.bubble is not None and zoom:
                painter.scale(zoom, zoom)
                page = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
                self._paint(painter, page.adjusted(MARGIN, 4, -MARGIN, -4), self.bubble)

    def _paint(self, painter: QPainter, page: QRectF, bubble: Bubble) -> None:
        lines = 3 if bubble.made_up else 2
        head = QRectF(page.left(), page.top(), page.width(), lines * LINE)
        left, top = page.left() + SIDE, head.bottom() + LINE
        width, height = (page.right() - left) / 3, (page.bottom() - FOOT - top) / 2
        question = _("Who will be shown more different cards?")
        self._write(painter, head, bubble.sentence if self.dealt == DRAWN else question, 33)

        first, second = map(isolated, bubble.names)
        guided, unguided = _("{name}, with the recommender"), _("{name}, with no recommender")
        names = guided.format(name=first), guided.format(name=second), unguided.format(name=first)
        for column, name in enumerate(names):
            self._write(painter, QRectF(left + column * width, top - LINE, width, LINE), name, 26)

        spans = (_("Early: rounds {first}–{last}"), _("Late: rounds {first}–{last}"))
        for row, (words, last) in enumerate(zip(spans, (SPAN, bubble.rounds))):
            side = QRectF(page.left(), top + row * height, SIDE - 6, height)
            self._write(painter, side, words.format(first=last - SPAN + 1, last=last), 24)
            feeds = bubble.feeds.shown[row, :, : max(self.dealt - row * SPAN, 0)]
            both = set(np.intersect1d(feeds[0], feeds[1]).tolist())
            for column, (feed, framed) in enumerate(zip(feeds, (both, both, set()))):
                box = QRectF(left + column * width, side.top(), width, height).adjusted(
                    4, 4, -4, -4
                )
                tint = (ACCENT, ACCENT, BASELINE)[column]
                painter.setPen(QPen(tint, 3))
                painter.setBrush(blend(self.palette().color(QPalette.Base), tint, 0.08))
                painter.drawRoundedRect(box, 14, 14)
                self._paint_feed(painter, box.adjusted(8, 2, -8, -6), bubble, feed, framed)

        key = _("A simulation. Faded: a repeat. Green frame: shown to both pupils.")
        foot = QRectF(page.left(), page.bottom() - FOOT, page.width(), FOOT)
        self._write(painter, foot, key, 22)

    def _paint_feed(
        self, painter: QPainter, box: QRectF, bubble: Bubble, feed: np.ndarray, framed: set[int]
    ) -> None:
        """The different cards, and then the repeats. Only a whole span is counted."""
        shown = feed[feed >= 0].tolist()
        different = list(dict.fromkeys(shown))
        repeats = [item for place, item in enumerate(shown) if item in shown[:place]]
        count = QRectF(box.left(), box.top(), box.width(), LINE)
        if len(feed) == SPAN:
            self._write(painter, count, count_text(len(different), len(repeats)), 30)
        cells = _cells(box.adjusted(0, LINE, 0, 0), SPAN * feed.shape[1])
        for place, (item, cell) in enumerate(zip(different + repeats, cells)):
            is_repeat = place >= len(different)
            painter.save()
            painter.setOpacity(0.27 if is_repeat else 1)
            painter.translate(cell.topLeft())
            painter.scale(cell.width() / CARD.width(), cell.width() / CARD.width())
            picture = self.pictures.pixmap(bubble.data.picture(item))
            cover = paint_cover(painter, CARD, bubble.data.items[item], picture)
            if item in framed and not is_repeat:
                painter.setPen(QPen(SHARED, 7))
                painter.setBrush(Qt.NoBrush)
                painter.drawRoundedRect(cover, 6, 6)
            painter.restore()

    def _write(self, painter: QPainter, box: QRectF, text: str, size: int) -> None:
        font, ink = sized(self.font(), size, bold=True), self.palette().color(QPalette.Text)
        paint_whole(painter, box, text, font, ink, Qt.AlignCenter)


def count_text(different: int, repeats: int) -> str:
    first = ngettext("{count} different", "{count} different", different).format(count=different)
    again = ngettext("{count} repeat", "{count} repeats", repeats).format(count=repeats)
    return f"{first} + {again}"


def _cells(box: QRectF, count: int) -> list[QRectF]:
    """Room for so many cards, as large as fit, row by row."""

    def width(columns: int) -> float:
        return min(box.width() / columns, box.height() / math.ceil(count / columns) / TALL)

    columns = max(range(1, count + 1), key=width)
    step = width(columns)
    grid = QRectF(0, 0, columns * step, math.ceil(count / columns) * step * TALL)
    grid.moveCenter(box.center())
    first = QRectF(grid.left(), grid.top(), step, step * TALL).adjusted(3, 3, -3, -3)
    places = (divmod(place, columns) for place in range(count))
    return [first.translated(column * step, row * step * TALL) for row, column in places]
