"""A few rows of cards, large enough for the back of the room."""

import math

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPainter, QPaintEvent, QPalette, QPen
from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import ngettext
from orangecontrib.tasteogram.leading.pictures import Card, Row, Rows, Tone
from orangecontrib.tasteogram.widgets.views.cards import (
    ACCENT,
    SHARED,
    SLATE,
    paint_badge,
    paint_cover,
)
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.series import BASELINE
from orangecontrib.tasteogram.widgets.views.text import (
    blend,
    face_the_reader,
    legible,
    paint_whole,
    sized,
)

MOST_CARDS = 30
"""In one row. Past that, its label says how many more there are."""
LABEL_SHARE, FADED = 0.19, 0.25
TALL = 1.2
"""A card's place is at least so many times as high as the card is wide."""
UNDER_WHITE = 135
"""Per cent: so much darker a badge is than its frame, for its white letters to stand out."""


COLORS = {Tone.COUNTS: ACCENT, Tone.SHARED: SHARED, Tone.LOST: BASELINE, Tone.FILLS: SLATE}


def _in_words(data: Preferences, row: Row) -> str:
    """For a screen reader."""
    cards = ", ".join(f"{data.items[card.item]} {card.badge}".strip() for card in row.cards)
    return ", ".join(filter(None, [row.name, row.note, cards]))


def _shortened(row: Row) -> Row:
    """With at most MOST_CARDS. Those with a coloured badge are what a slide is about, and stay."""
    more = len(row.cards) - MOST_CARDS
    if more <= 0:
        return row
    by_importance = sorted(row.cards, key=lambda card: not card.badge or card.tone is Tone.LOST)
    kept = [card for card in row.cards if card in by_importance[:MOST_CARDS]]
    rest = ngettext("and {count} more card", "and {count} more cards", more).format(count=more)
    return row._replace(cards=kept, note=f"{row.note} ({rest})" if row.note else rest)


def _cells(box: QRectF, count: int) -> list[QRectF]:
    """Places for so many cards, on as many lines as makes them largest."""

    def card_width(lines: int) -> float:
        return min(box.width() / math.ceil(count / lines), box.height() / lines / TALL)

    lines = max(range(1, count + 1), key=card_width)
    across = math.ceil(count / lines)
    width, height = box.width() / across, box.height() / lines
    first = QRectF(box.left(), box.top() + 8, width - 6, height - 10)
    places = (divmod(place, across) for place in range(count))
    return [first.translated(column * width, line * height) for line, column in places]


class CardRows(QWidget):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.pictures = pictures
        self.shown: Rows | None = None
        pictures.changed.connect(self.update)

    def show_rows(self, rows: Rows) -> None:
        self.shown = rows._replace(rows=[_shortened(row) for row in rows.rows])
        self.setAccessibleName(". ".join(_in_words(rows.data, row) for row in rows.rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown is None:
            return
        rows = self.shown.rows
        longest = max(1, *(len(row.cards) for row in rows))
        label = LABEL_SHARE * self.width() if any(row.name for row in rows) else 0
        height = self.height() / len(rows)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.Antialiasing)
            face_the_reader(painter, self)
            for place, row in enumerate(rows):
                box = QRectF(0, place * height, self.width(), height - 6)
                painter.setOpacity(FADED if row.is_faded else 1)
                self._paint_label(painter, box, label, row)
                for card, cell in zip(row.cards, _cells(box.adjusted(label, 0, 0, 0), longest)):
                    painter.setOpacity(FADED if row.is_faded or card.is_faded else 1)
                    self._paint_card(painter, cell, self.shown.data, card)

    def _paint_label(self, painter: QPainter, box: QRectF, width: float, row: Row) -> None:
        ink, base = self.palette().color(QPalette.Text), self.palette().color(QPalette.Base)
        painter.setPen(Qt.NoPen)
        painter.setBrush(blend(base, ACCENT, 0.15) if row.is_own else blend(base, ink, 0.05))
        painter.drawRoundedRect(box, 12, 12)
        size = max(round(min(width / 7, box.height() / 3)), 1)
        name = QRectF(14, box.top(), width - 20, box.height() * (0.6 if row.note else 1))
        paint_whole(painter, name, row.name, sized(self.font(), size, True), ink, Qt.AlignVCenter)
        note = QRectF(14, name.bottom(), width - 20, box.height() - name.height())
        font = sized(self.font(), max(round(0.75 * size), 1), bold=True)
        color = legible(ACCENT if row.is_own else SHARED, self.palette())
        paint_whole(painter, note, row.note, font, color)

    def _paint_picture(
        self, painter: QPainter, cell: QRectF, title: str, picture: str, size: int
    ) -> QRectF:
        """With the title under it. Returns where the picture is."""
        room = (2.5 if cell.height() > cell.width() else 2) * size  # for two lines, a bit smaller
        words = QRectF(cell.left(), cell.bottom() - room, cell.width(), room)
        ink = self.palette().color(QPalette.Text)
        paint_whole(painter, words, title, sized(self.font(), size), ink, Qt.AlignHCenter)
        place = cell.adjusted(0, 0, 0, -words.height())
        spare = max(place.width() - 1.3 * place.height(), 0) / 2
        place.adjust(spare, 0, -spare, 0)
        return paint_cover(painter, place, title, self.pictures.pixmap(picture))

    def _paint_card(self, painter: QPainter, cell: QRectF, data: Preferences, card: Card) -> None:
        title, size = data.items[card.item], max(round(min(cell.height(), cell.width()) / 8), 1)
        if data.picture(card.item):
            cover = self._paint_picture(painter, cell, title, data.picture(card.item), size)
        else:  # the card itself has the title
            cover = paint_cover(painter, cell, title, None)
        if card.badge:
            painter.setPen(QPen(COLORS[card.tone], 5))
            painter.setBrush(Qt.NoBrush)
            painter.drawRoundedRect(cover, 8, 8)
            corner, font = cover.topRight(), sized(self.font(), round(1.25 * size), bold=True)
            corner.setX(min(corner.x() + len(card.badge) * size / 2, cell.right()))
            paint_badge(painter, corner, card.badge, font, COLORS[card.tone].darker(UNDER_WHITE))
