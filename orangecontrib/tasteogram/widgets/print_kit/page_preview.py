"""A preview of printed pages, side by side."""

from AnyQt.QtCore import QRectF
from AnyQt.QtGui import QColor, QImage, QPainter, QPaintEvent
from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.widgets.views.cards import paint_image

GAP = 14


class Pages(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.images: list[QImage] = []

    def show_pages(self, images: list[QImage]) -> None:
        self.images = images
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(self.rect(), QColor("#6B747D"))
        width, height = (self.width() - 3 * GAP) / 2, self.height() - 2 * GAP
        for i, image in enumerate(self.images):
            paint_image(painter, QRectF(GAP + i * (width + GAP), GAP, width, height), image)
        painter.end()
