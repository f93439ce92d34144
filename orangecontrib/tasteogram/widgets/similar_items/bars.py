"""A short list of named amounts, as bars."""

from collections.abc import Sequence

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QColor, QPainter, QPaintEvent, QPalette
from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.widgets.views.cards import SHARED
from orangecontrib.tasteogram.widgets.views.text import paint_text, sized

AGAINST = QColor("#D9453D")


class SignedBars(QWidget):
    def __init__(self) -> None:
        super().__init__(minimumWidth=200)
        self.parts: Sequence[tuple[str, float]] = ()

    def show_parts(self, parts: Sequence[tuple[str, float]]) -> None:
        self.parts = parts
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, ink = QPainter(self), self.palette().color(QPalette.WindowText)
        width, step = self.width(), min(self.height() / max(len(self.parts), 1), 40)
        longest = max((abs(value) for _name, value in self.parts), default=1)
        for row, (name, value) in enumerate(self.parts):
            font, top = sized(self.font(), 13), row * step
            paint_text(painter, QRectF(0, top, width - 48, 18), name, font, ink)
            paint_text(
                painter, QRectF(width - 48, top, 48, 18), f"{value:+.2f}", font, ink, Qt.AlignRight
            )
            bar = QRectF(width / 2, top + 19, value / longest * width / 2, step / 4).normalized()
            painter.fillRect(bar, SHARED if value > 0 else AGAINST)
        painter.end()
