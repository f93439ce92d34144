"""A short list of named amounts, as bars."""

from collections.abc import Sequence

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QColor, QPainter, QPalette

from orangecontrib.tasteogram.widgets.views.cards import SHARED
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized

AGAINST = QColor("#D9453D")


class SignedBars(PaintedView):
    """Bars that grow from the middle: to the right for a gain, and to the left for a loss."""

    def __init__(self) -> None:
        super().__init__(minimumWidth=200)
        self.parts: Sequence[tuple[str, float]] = ()

    def show_parts(self, parts: Sequence[tuple[str, float]]) -> None:
        self.parts = parts
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        ink = self.palette().color(QPalette.WindowText)
        font = sized(self.font(), 13)
        width = self.width()
        row_height = min(self.height() / max(len(self.parts), 1), 40)
        longest = max((abs(value) for _name, value in self.parts), default=1)
        for row, (name, value) in enumerate(self.parts):
            top = row * row_height
            paint_text(painter, QRectF(0, top, width - 48, 18), name, font, ink)
            figure = QRectF(width - 48, top, 48, 18)
            paint_text(painter, figure, f"{value:+.2f}", font, ink, Qt.AlignRight)
            bar = QRectF(width / 2, top + 19, value / longest * width / 2, row_height / 4)
            painter.fillRect(bar.normalized(), SHARED if value > 0 else AGAINST)
