"""A preview of printed pages, side by side."""

from AnyQt.QtCore import QRectF
from AnyQt.QtGui import QColor, QImage, QPainter

from orangecontrib.tasteogram.widgets.views.cards import paint_image
from orangecontrib.tasteogram.widgets.views.text import PaintedView

GAP = 14


class Pages(PaintedView):
    def __init__(self) -> None:
        super().__init__()
        self.images: list[QImage] = []

    def show_pages(self, images: list[QImage]) -> None:
        self.images = images
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor("#6B747D"))
        width, height = (self.width() - 3 * GAP) / 2, self.height() - 2 * GAP
        for place, image in enumerate(self.images):
            paint_image(painter, QRectF(GAP + place * (width + GAP), GAP, width, height), image)
