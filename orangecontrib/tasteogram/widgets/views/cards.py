"""Painting the parts of one card: its cover and its badge. `card_view` puts cards together."""

import zlib

from AnyQt.QtCore import QPointF, QRectF, QSizeF, Qt
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPixmap

from orangecontrib.tasteogram.widgets.views.colors import SLATE
from orangecontrib.tasteogram.widgets.views.text import paint_whole, sized, unmirrored

FILLED = 0.45
"""The share of a card that its title takes at most. Lines are seldom full."""
NARROWEST_TITLED = 56
"""A card that is fewer pixels wide has room for only the first letter of its title."""


def paint_cover(painter: QPainter, rect: QRectF, title: str, pixmap: QPixmap | None) -> QRectF:
    """Paint an item's picture, undistorted, or a card with its title if there is no picture.

    Returns the part of `rect` that was painted.
    """
    if pixmap is not None:
        rect = _centred_in(rect, QSizeF(pixmap.size()))
    outline = QPainterPath()
    radius = min(rect.width(), rect.height()) / 14
    outline.addRoundedRect(rect, radius, radius)

    painter.save()
    painter.setRenderHints(QPainter.Antialiasing | QPainter.SmoothPixmapTransform)
    if pixmap is None:
        hue = zlib.crc32(title.encode()) % 360  # so a title has the same colour everywhere
        painter.fillPath(outline, QColor.fromHsl(hue, 130, 212))
        _paint_title(painter, rect, title)
    else:
        # Scaled first, because painting alone would drop most of a large picture's pixels.
        zoom = abs(painter.worldTransform().m11())
        dots = rect.size() * painter.device().devicePixelRatioF() * zoom
        small = pixmap.scaled(dots.toSize(), Qt.IgnoreAspectRatio, Qt.SmoothTransformation)
        painter.setClipPath(outline, Qt.IntersectClip)
        with unmirrored(painter, rect):
            painter.drawPixmap(rect, small, QRectF(small.rect()))
    painter.restore()
    return rect


def _centred_in(room: QRectF, shape: QSizeF) -> QRectF:
    """The largest box of this shape that fits in the middle of the room."""
    box = QRectF(room.topLeft(), shape.scaled(room.size(), Qt.KeepAspectRatio))
    box.moveCenter(room.center())
    return box


def paint_image(painter: QPainter, rect: QRectF, image: QImage) -> None:
    """Paint a page or a chart, as large as fits, in the middle of `rect`."""
    place = _centred_in(rect, QSizeF(image.size()))
    dots = (place.size() * painter.device().devicePixelRatioF()).toSize()
    painter.drawImage(place, image.scaled(dots, Qt.IgnoreAspectRatio, Qt.SmoothTransformation))


def _paint_title(painter: QPainter, card: QRectF, title: str) -> None:
    """Write the title on a card that has no picture; on a narrow one, just its first letter."""
    margin = card.width() / 14
    inside = card.adjusted(margin, margin, -margin, -margin)
    if card.width() < NARROWEST_TITLED:
        title = title[:1].upper()
        pixels = card.width() / 2
    else:
        pixels = _title_pixels(painter.font(), title, card, inside)
    font = sized(painter.font(), int(pixels), bold=True)
    paint_whole(painter, inside, title, font, QColor("#26303B"), Qt.AlignCenter)


def _title_pixels(font: QFont, title: str, card: QRectF, inside: QRectF) -> float:
    """The size of letters at which the longest word fits across, and the card is not too full."""
    metrics = QFontMetricsF(sized(font, 100, bold=True))  # measured at 100, and scaled from there
    longest_word = max(map(metrics.horizontalAdvance, title.split()), default=1)
    by_longest_word = 96 * inside.width() / max(longest_word, 1)
    text_area = metrics.horizontalAdvance(title) * metrics.height()
    by_area = 100 * (FILLED * inside.width() * inside.height() / max(text_area, 1)) ** 0.5
    largest = card.width() / 5.5
    smallest = min(card.width() / 9, 12)
    return max(min(largest, by_longest_word, by_area), smallest)


def paint_badge(
    painter: QPainter, corner: QPointF, text: str, font: QFont, color: QColor = SLATE
) -> None:
    """Paint a small label over a card's top right `corner`. A single sign gets a round one."""
    metrics = QFontMetricsF(font)
    height = metrics.height() + 2
    width = height if len(text) == 1 else metrics.horizontalAdvance(text) + max(10, height / 2)
    box = QRectF(corner.x() + 6 - width, corner.y() - 4, width, height)
    painter.save()
    painter.setRenderHint(QPainter.Antialiasing)
    painter.setPen(QColor("white"))
    painter.setBrush(color)
    painter.setFont(font)
    painter.drawRoundedRect(box, height / 2, height / 2)
    with unmirrored(painter, box):
        painter.drawText(box, Qt.AlignCenter, text)
    painter.restore()
