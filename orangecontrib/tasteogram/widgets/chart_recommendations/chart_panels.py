"""Chart Recommendations' views: the two vectors, and the preview."""

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QImage, QPainter, QPalette
from AnyQt.QtWidgets import QSizePolicy

from orangecontrib.tasteogram.charts.profile import features
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import paint_image
from orangecontrib.tasteogram.widgets.views.colors import blend, series_color
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized


class Vectors(PaintedView):
    """A row for each feature, with a bar for the data and one for the chart."""

    def __init__(self) -> None:
        super().__init__()
        self.vectors: dict[str, dict[str, float]] = {}
        self.setFixedWidth(360)

    def show_vectors(self, own: dict[str, float], chart: str, wanted: dict[str, float]) -> None:
        """Show the data's `own` features beside those that are `wanted` by the named chart."""
        self.vectors = {_("Your data"): own, chart: wanted}
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        """Paint the features' names down the left, and a column of bars for each vector."""
        ink = self.palette().color(QPalette.WindowText)
        font = sized(self.font(), 13)
        row_height = min(self.height() / (len(features()) + 1), 38)
        for row, name in enumerate(features().values(), 1):
            box = QRectF(0, row * row_height, 176, row_height)
            paint_text(painter, box, name, font, ink, Qt.AlignVCenter)

        for column, (title, vector) in enumerate(self.vectors.items()):
            color = series_color(column)
            left = 182 + 90 * column
            heading = QRectF(left, 0, 88, row_height)
            paint_text(painter, heading, title, sized(font, 13, bold=True), color, Qt.AlignVCenter)
            longest = max([1, *map(abs, vector.values())])
            for row, feature in enumerate(features(), 1):
                value = vector.get(feature, 0)
                track = QRectF(left, row * row_height + 4, 84, row_height - 8)
                bar = QRectF(track)
                bar.setWidth(track.width() * max(value, 0) / longest)
                painter.fillRect(track, self.paper)
                painter.fillRect(bar, blend(color, self.paper, 0.5))
                paint_text(painter, track, f"{value:.2f}", font, ink, Qt.AlignCenter)


class Picture(PaintedView):
    """A chart's preview, as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), Qt.white)
        paint_image(painter, QRectF(self.rect()), self.image)
