"""Rows of cards, wherever they are shown: on a slide, in a list, or beside the tasteogram.

A view only says what goes where. It puts panels, `Text`s and `Card`s on a `CardSheet`, and the
sheet paints them and finds the card under the mouse. `CardView` is the widget that shows a sheet:

    class Favourites(CardView):
        def lay_out(self, room):
            sheet = self.new_sheet(self.data)
            sheet.write_down(room, Text("Our favourites", 20, bold=True))
            cards = [sheet.titled_card(item, pixels=12) for item in self.data.favourites[:5]]
            sheet.row(largest_cells(room, len(cards), tallness=1.5), cards, caption_height=30)
            return sheet
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from AnyQt.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPalette, QPen
from AnyQt.QtWidgets import QToolTip

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import speaking
from orangecontrib.tasteogram.widgets.views.cards import paint_badge, paint_cover
from orangecontrib.tasteogram.widgets.views.colors import SLATE, blend, muted
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import (
    PaintedView,
    face_the_reader,
    fitting,
    paint_text,
    sized,
    text_height,
    tooltip,
)

FADED = 0.25
"""The opacity of what is faded."""
COVER_WIDTH = 0.75
"""The width of a cover that stands beside its captions, as a share of its height."""
CROSSING_OUT = QPen(QColor("#C1272D"), 3)
BADGE_REACH = 20
"""A badge or a frame may stick out of its card by so many pixels."""


class Text(NamedTuple):
    """Words, and how they look. By default they wrap, and end with … if they do not fit."""

    words: str
    pixels: float
    color: QColor | None = None
    """None for the theme's colour of text."""
    bold: bool = False
    align: Qt.AlignmentFlag = Qt.AlignLeft
    most_lines: float = math.inf
    shrinks: bool = False
    """Whether the letters get smaller instead, so that nothing is cut off."""


class Badge(NamedTuple):
    """A small label on the top right corner of a cover."""

    text: str
    pixels: float
    color: QColor = SLATE
    overhang: float = 0
    """How far it may move out to the right, so that it hides less of the picture."""


@dataclass(frozen=True)
class Card:
    """One item as it is shown: its cover, and what is said or marked beside that."""

    item: int
    captions: Sequence[Text] = ()
    badge: Badge | None = None
    frame: QPen | None = None
    is_faded: bool = False
    is_crossed_out: bool = False
    tip: Sequence[str] = ()
    """The lines of its tooltip."""
    is_clickable: bool = False
    drawn_width: float | None = None
    """With this, the cover is drawn so wide and then shrunk to its place. A small card with no
    picture then has its whole title, and not only the first letter."""
    data: Preferences | None = None
    """The data that `item` is a position in, if that is not the sheet's."""


class PlacedCard(NamedTuple):
    box: QRectF
    card: Card


class _Stroke(NamedTuple):
    """One thing to paint, and where, so that it can be skipped while it is out of sight."""

    box: QRectF
    opacity: float
    paint: Callable[[QPainter, Pictures], object]


class CardSheet:
    """Panels, texts and cards at their places. They are painted in the order of their adding."""

    def __init__(self, data: Preferences | None, font: QFont, palette: QPalette) -> None:
        """Begin an empty sheet. `data` has the cards' titles and pictures, if there will be any."""
        self.data = data
        self.font = font
        self.ink = palette.color(QPalette.Text)
        self.paper = palette.color(QPalette.Base)
        self.quiet = muted(palette)
        self.opacity = 1.0
        """The opacity of whatever is added next."""
        self.height = 0.0
        """How far down the sheet goes. A view that scrolls sets this."""
        self.cards: list[PlacedCard] = []
        self._strokes: list[_Stroke] = []

    def tint(self, color: QColor, share: float) -> QColor:
        """The background, with a little of this colour in it."""
        return blend(self.paper, color, share)

    def title(self, item: int) -> str:
        assert self.data is not None
        return self.data.items[item]

    def titled_card(self, item: int, pixels: float, shrinks: bool = False, **marks: Any) -> Card:
        """Make a card whose caption is its title. `marks` are other fields of `Card`."""
        title = Text(self.title(item), pixels, align=Qt.AlignHCenter, shrinks=shrinks)
        return Card(item, [title], **marks)

    # Adding things.

    def panel(
        self, box: QRectF, fill: QColor, radius: float = 8, outline: QPen | None = None
    ) -> None:
        """Add a plain area of colour, such as the ground of a row."""

        def paint(painter: QPainter, _pictures: Pictures) -> None:
            painter.setPen(outline or QPen(Qt.NoPen))
            painter.setBrush(fill)
            painter.drawRoundedRect(box, radius, radius)

        self._add(box, paint)

    def write(self, box: QRectF, *texts: Text) -> float:
        """Add texts to a box, one under the other, and return the height that they take."""
        box = QRectF(box)  # the caller may go on to cut its own
        self._add(box, lambda painter, _pictures: self._paint_texts(painter, box, texts))
        rest = QRectF(box)
        for text in texts:
            room, font = self._room_and_font(rest, text)
            cut_top(rest, text_height(room, text.words, font))
        return rest.top() - box.top()

    def write_down(self, column: QRectF, text: Text, gap: float = 4) -> None:
        """Write at the top of a column, and cut what that takes off the column."""
        cut_top(column, self.write(column, text) + gap)

    def badge(self, corner: QPointF, badge: Badge) -> None:
        """Add a badge that is on no card."""
        font = sized(self.font, badge.pixels, bold=True)

        def paint(painter: QPainter, _pictures: Pictures) -> None:
            paint_badge(painter, corner, badge.text, font, badge.color)

        self._add(QRectF(corner, corner), paint)

    def card(
        self, box: QRectF, card: Card, caption_height: float = 0, cover_width: float = math.inf
    ) -> None:
        """Add a card whose captions are under its cover, which is at most `cover_width` wide."""
        captions = QRectF(box)
        cover = cut_top(captions, box.height() - caption_height)
        spare = max(cover.width() - cover_width, 0) / 2
        gap = 2 if card.captions else 0
        self._add_card(box, card, cover.adjusted(spare, 0, -spare, -gap), captions)

    def row(self, cells: Iterable[QRectF], cards: Iterable[Card], **shape: float) -> None:
        """Add a card to each of the cells, as far as both go. `shape` is as for `card`."""
        for cell, card in zip(cells, cards):
            self.card(cell, card, **shape)

    def list_entry(self, box: QRectF, card: Card) -> QRectF:
        """Add a card whose captions are beside its cover, and return the room beside the cover."""
        cover = QRectF(box.left(), box.top(), COVER_WIDTH * box.height(), box.height())
        captions = box.adjusted(cover.width() + 8, 0, 0, 0)
        self._add_card(box, card, cover, captions)
        return QRectF(captions)

    def _add_card(self, box: QRectF, card: Card, cover: QRectF, captions: QRectF) -> None:
        def paint(painter: QPainter, pictures: Pictures) -> None:
            if card.is_faded:
                painter.setOpacity(FADED)
            self._paint_texts(painter, captions, card.captions)
            painted = self._paint_cover(painter, pictures, cover, card)
            self._paint_marks(painter, card, painted, box)

        self._add(box, paint)
        self.cards.append(PlacedCard(box, card))

    def _add(self, box: QRectF, paint: Callable[[QPainter, Pictures], object]) -> None:
        reach = box.adjusted(-BADGE_REACH, -BADGE_REACH, BADGE_REACH, BADGE_REACH)
        self._strokes.append(_Stroke(reach, self.opacity, paint))

    # Using the finished sheet.

    def card_at(self, point: QPointF) -> Card | None:
        return next((card for box, card in self.cards if box.contains(point)), None)

    def paint(self, painter: QPainter, pictures: Pictures) -> None:
        """Paint what is in sight, so that no other card's picture is sent for."""
        in_sight = painter.clipBoundingRect() if painter.hasClipping() else None
        painter.save()
        painter.setRenderHint(QPainter.Antialiasing)
        for stroke in self._strokes:
            if in_sight is None or stroke.box.intersects(in_sight):
                painter.setOpacity(stroke.opacity)
                stroke.paint(painter, pictures)
        painter.restore()

    def _room_and_font(self, box: QRectF, text: Text) -> tuple[QRectF, QFont]:
        """The part of the box that a text may take, and the font in which it is written there."""
        font = sized(self.font, text.pixels, text.bold)
        room = QRectF(box)
        room.setHeight(min(box.height(), text.most_lines * QFontMetricsF(font).height()))
        if text.shrinks:
            font = fitting(font, text.words, room)
        return room, font

    def _paint_texts(self, painter: QPainter, box: QRectF, texts: Sequence[Text]) -> None:
        rest = QRectF(box)
        for text in texts:
            room, font = self._room_and_font(rest, text)
            color = self.ink if text.color is None else text.color
            cut_top(rest, paint_text(painter, room, text.words, font, color, text.align))

    def _paint_cover(
        self, painter: QPainter, pictures: Pictures, box: QRectF, card: Card
    ) -> QRectF:
        """Paint the picture or the title card, and return the part of the box that it fills."""
        data = self.data if card.data is None else card.data
        assert data is not None
        title = data.items[card.item]
        pixmap = pictures.pixmap(data.picture(card.item))
        if pixmap is not None or card.drawn_width is None or box.isEmpty():
            return paint_cover(painter, box, title, pixmap)
        zoom = box.width() / card.drawn_width
        painter.save()
        painter.translate(box.topLeft())
        painter.scale(zoom, zoom)
        paint_cover(painter, QRectF(QPointF(), box.size() / zoom), title, None)
        painter.restore()
        return box

    def _paint_marks(self, painter: QPainter, card: Card, cover: QRectF, box: QRectF) -> None:
        """Paint the frame, the badge and the crossing out, on the `cover` as it was painted."""
        if card.frame is not None:
            radius = 1.5 * card.frame.widthF()
            painter.setPen(card.frame)
            painter.setBrush(Qt.NoBrush)
            painter.drawRoundedRect(cover, radius, radius)
        if (badge := card.badge) is not None:
            corner = QPointF(min(cover.right() + badge.overhang, box.right()), cover.top())
            font = sized(self.font, badge.pixels, bold=True)
            paint_badge(painter, corner, badge.text, font, badge.color)
        if card.is_crossed_out:
            painter.setOpacity(1)
            painter.setPen(CROSSING_OUT)
            painter.drawLine(cover.bottomLeft(), cover.topRight())


class CardView(PaintedView):
    """Shows a `CardSheet`, with its tooltips and clicks. A subclass supplies `lay_out`.

    It is laid out as if from left to right, and mirrored if its layout direction is the other.
    """

    card_clicked = Signal(int)
    """The item of a card that `is_clickable`."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(mouseTracking=True, autoFillBackground=True)
        self.setBackgroundRole(QPalette.Base)
        self.pictures = pictures
        self._sheet: CardSheet | None = None
        self._laid_out_for: object = None
        pictures.changed.connect(self.update)

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """Make the sheet for this room, or give None if there is nothing to show."""
        raise NotImplementedError

    def scale(self) -> float:
        """How many pixels of the screen one pixel of the sheet takes."""
        return 1.0

    def new_sheet(self, data: Preferences | None) -> CardSheet:
        return CardSheet(data, self.font(), self.palette())

    def redraw(self) -> None:
        self._sheet = None
        super().redraw()

    @property
    def sheet(self) -> CardSheet:
        """The sheet as it is now. It is laid out again only after a change."""
        looks = (self.size(), self.font(), self.palette())
        if self._sheet is None or looks != self._laid_out_for:
            room = QRectF(0, 0, self.width() / self.scale(), self.height() / self.scale())
            with speaking(self.language):
                self._sheet = self.lay_out(room) or self.new_sheet(None)
            self._laid_out_for = looks
        return self._sheet

    def paint(self, painter: QPainter) -> None:
        face_the_reader(painter, self)
        painter.scale(self.scale(), self.scale())
        self.sheet.paint(painter, self.pictures)

    def on_sheet(self, point: QPoint) -> QPointF:
        """Where a point of the widget is on the sheet."""
        x = self.width() - point.x() if self.isRightToLeft() else point.x()
        return QPointF(x, point.y()) / self.scale()

    def _clickable_card_at(self, point: QPoint) -> Card | None:
        card = self.sheet.card_at(self.on_sheet(point))
        return card if card is not None and card.is_clickable else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_a_card = self._clickable_card_at(event.pos()) is not None
        self.setCursor(Qt.PointingHandCursor if is_on_a_card else Qt.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.LeftButton and (card := self._clickable_card_at(event.pos())):
            self.card_clicked.emit(card.item)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.ToolTip:
            return super().event(event)
        card = self.sheet.card_at(self.on_sheet(event.pos()))
        QToolTip.showText(event.globalPos(), tooltip(*card.tip) if card and card.tip else "", self)
        return True


# Dividing the room.


def cut_top(column: QRectF, height: float) -> QRectF:
    """Cut a band off the top of a column, and return the band. The column keeps the rest."""
    band = QRectF(column.left(), column.top(), column.width(), height)
    column.setTop(band.bottom())
    return band


def grid_cells(
    corner: QPointF, width: float, height: float, count: int, across: int, gap: float = 0
) -> list[QRectF]:
    """Make `count` cells of one size, `across` to a line. Each gives up `gap` of its width."""
    first = QRectF(corner.x(), corner.y(), width - gap, height)
    places = (divmod(place, across) for place in range(count))
    return [first.translated(column * width, line * height) for line, column in places]


def best_across(room: QRectF, count: int, tallness: float) -> int:
    """How many cards to put in a line for them to be largest. `tallness` is height over width."""

    def card_width(lines: int) -> float:
        return min(room.width() / math.ceil(count / lines), room.height() / lines / tallness)

    return math.ceil(count / max(range(1, count + 1), key=card_width))


def largest_cells(room: QRectF, count: int, tallness: float) -> list[QRectF]:
    """Divide the room among `count` cards, in as many lines as makes them largest."""
    if count == 0:
        return []
    across = best_across(room, count, tallness)
    lines = math.ceil(count / across)
    return grid_cells(room.topLeft(), room.width() / across, room.height() / lines, count, across)
