"""Painting an item's card."""

import zlib

from AnyQt.QtCore import QPointF, QRectF, QSizeF, Qt
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPixmap

from orangecontrib.tasteogram.widgets.views.text import paint_whole, unmirrored

ACCENT = QColor("#E07B00")
SHARED = QColor("#1B9E5A")
SLATE = QColor("#4A5A6A")
FILLED = 0.45
"""The share of a card that its title takes at most. Lines are seldom full."""


def paint_cover(painter: QPainter, rect: QRectF, title: str, pixmap: QPixmap | None) -> QRectF:
    """The picture, undistorted, or a title card if there is none. Returns where it is."""
    if pixmap is not None:
        size = QSizeF(pixmap.size()).scaled(rect.size(), Qt.KeepAspectRatio)
        spare = rect.size() - size
        rect = QRectF(
            rect.left() + spare.width() / 2,
            rect.top() + spare.height() / 2,
            size.width(),
            size.height(),
        )
    outline = QPainterPath()
    radius = min(rect.width(), rect.height()) / 14
    outline.addRoundedRect(rect, radius, radius)
    painter.save()
    painter.setRenderHints(QPainter.Antialiasing | QPainter.SmoothPixmapTransform)
    if pixmap is None:
        painter.fillPath(outline, QColor.fromHsl(zlib.crc32(title.encode()) % 360, 130, 212))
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


def paint_image(painter: QPainter, rect: QRectF, image: QImage) -> None:
    """A page or a chart, as large as fits, in the middle."""
    place = QRectF(rect.topLeft(), QSizeF(image.size()).scaled(rect.size(), Qt.KeepAspectRatio))
    place.moveCenter(rect.center())
    dots = (place.size() * painter.device().devicePixelRatioF()).toSize()
    painter.drawImage(place, image.scaled(dots, Qt.IgnoreAspectRatio, Qt.SmoothTransformation))


def _paint_title(painter: QPainter, rect: QRectF, title: str) -> None:
    margin = rect.width() / 14
    inside = rect.adjusted(margin, margin, -margin, -margin)
    font = QFont(painter.font())
    font.setBold(True)
    if rect.width() < 56:  # too small for words
        title, size = title[:1].upper(), rect.width() / 2
    else:
        font.setPixelSize(100)
        longest = max(map(QFontMetricsF(font).horizontalAdvance, title.split()), default=1)
        size = min(rect.width() / 5.5, 96 * inside.width() / max(longest, 1))
        needed = QFontMetricsF(font).horizontalAdvance(title) * QFontMetricsF(font).height()
        size = min(size, 100 * (FILLED * inside.width() * inside.height() / max(needed, 1)) ** 0.5)
        size = max(size, min(rect.width() / 9, 12))
    font.setPixelSize(max(int(size), 1))
    paint_whole(painter, inside, title, font, QColor("#26303B"), Qt.AlignCenter)


def paint_badge(
    painter: QPainter, corner: QPointF, text: str, font: QFont, color: QColor = SLATE
) -> None:
    """A small label on a card's top right corner."""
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
