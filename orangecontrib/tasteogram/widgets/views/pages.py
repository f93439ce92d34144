"""A preview of printed pages, side by side."""

from AnyQt.QtCore import QRectF, QSizeF, Qt
from AnyQt.QtGui import QColor, QImage, QPainter, QPaintEvent
from AnyQt.QtWidgets import QWidget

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
        room = QSizeF((self.width() - 3 * GAP) / 2, self.height() - 2 * GAP)
        for i, image in enumerate(self.images):
            size = QSizeF(image.size()).scaled(room, Qt.KeepAspectRatio)
            left = (self.width() - GAP) / 2 - size.width() + i * (size.width() + GAP)
            dots = (size * self.devicePixelRatioF()).toSize()
            painter.drawImage(
                QRectF(left, (self.height() - size.height()) / 2, size.width(), size.height()),
                image.scaled(dots, Qt.IgnoreAspectRatio, Qt.SmoothTransformation),
            )
        painter.end()
