"""Chart Recommendations' views: the two vectors, and the preview."""

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QImage, QPainter, QPaintEvent, QPalette
from AnyQt.QtWidgets import QSizePolicy, QWidget

from orangecontrib.tasteogram.charts.profile import features
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import paint_image
from orangecontrib.tasteogram.widgets.views.series import series_color
from orangecontrib.tasteogram.widgets.views.text import blend, paint_text, sized


class Vectors(QWidget):
    """A row for each feature, with a bar for the data and one for the chart."""

    def __init__(self) -> None:
        super().__init__()
        self.vectors: dict[str, dict[str, float]] = {}
        self.setFixedWidth(360)

    def show_vectors(self, own: dict[str, float], chart: str, wanted: dict[str, float]) -> None:
        self.vectors = {_("Your data"): own, chart: wanted}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, ink = QPainter(self), self.palette().color(QPalette.WindowText)
        step, font = min(self.height() / (len(features()) + 1), 38), sized(self.font(), 13)
        for row, name in enumerate(features().values(), 1):
            paint_text(painter, QRectF(0, row * step, 176, step), name, font, ink, Qt.AlignVCenter)
        for column, (title, vector) in enumerate(self.vectors.items()):
            color, left = series_color(column), 182 + 90 * column
            bold = sized(font, 13, bold=True)
            paint_text(painter, QRectF(left, 0, 88, step), title, bold, color, Qt.AlignVCenter)
            longest = max([1, *map(abs, vector.values())])
            for row, feature in enumerate(features(), 1):
                value, box = vector.get(feature, 0), QRectF(left, row * step + 4, 84, step - 8)
                painter.fillRect(box, base := self.palette().color(QPalette.Base))
                bar = box.adjusted(0, 0, (max(value, 0) / longest - 1) * box.width(), 0)
                painter.fillRect(bar, blend(color, base, 0.5))
                paint_text(painter, box, f"{value:.2f}", font, ink, Qt.AlignCenter)
        painter.end()


class Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(self.rect(), Qt.white)
        paint_image(painter, QRectF(self.rect()), self.image)
        painter.end()
