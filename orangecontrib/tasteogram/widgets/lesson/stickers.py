"""The small pictures that go with a slide's words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtGui import QPainter
from AnyQt.QtSvg import QSvgRenderer

from orangecontrib.tasteogram.datasets import slide_picture
from orangecontrib.tasteogram.teaching.script import Sticker
from orangecontrib.tasteogram.widgets.views.text import (
    PaintedView,
    face_the_reader,
    fitting,
    paint_text,
    sized,
    unmirrored,
)

CAPTION_SHARE = 0.36
"""The share of the height that captions take, if there are any."""


@cache
def _renderer(path: Path) -> QSvgRenderer:
    return QSvgRenderer(str(path))


def paint_on_disc(painter: QPainter, square: QRectF, path: Path) -> None:
    """Paint a bundled SVG on a white disc, so that its black lines show on any ground."""
    painter.setPen(Qt.NoPen)
    painter.setBrush(Qt.white)
    painter.drawEllipse(square)
    margin = 0.04 * square.width()
    with unmirrored(painter, square):
        _renderer(path).render(painter, square.adjusted(margin, margin, -margin, -margin))


def square_at(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


class Stickers(PaintedView):
    """Shows some stickers side by side, each over its caption."""

    def __init__(self) -> None:
        super().__init__()
        self.stickers: Sequence[Sticker] = ()

    def show_stickers(self, stickers: Sequence[Sticker]) -> None:
        self.stickers = stickers
        self.setAccessibleName(" ".join(sticker.caption for sticker in stickers).strip())
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        if not self.stickers:
            return
        painter.setRenderHint(QPainter.Antialiasing)
        face_the_reader(painter, self)
        captions = [sticker.caption for sticker in self.stickers]
        caption_height = CAPTION_SHARE * self.height() if any(captions) else 0
        width = self.width() / max(len(self.stickers), 2)
        left = (self.width() - width * len(self.stickers)) / 2
        side = 0.9 * min(width, self.height() - caption_height)
        middle = (self.height() - caption_height) / 2
        caption = QRectF(10, middle + side / 2, width - 20, caption_height)
        font = sized(self.font(), caption_height / 4.4, bold=True)
        for words in captions:  # so that all have letters of one size
            font = fitting(font, words, caption)

        for place, sticker in enumerate(self.stickers):
            start = left + place * width
            square = square_at(QPointF(start + width / 2, middle), side)
            paint_on_disc(painter, square, slide_picture(sticker.picture))
            under = caption.translated(start, 0)
            paint_text(painter, under, sticker.caption, font, self.ink, Qt.AlignHCenter)
