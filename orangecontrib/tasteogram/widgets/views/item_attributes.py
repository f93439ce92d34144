"""Views of the items' attributes: their weights, their numbers, and what each adds to a rating."""

from collections.abc import Mapping, Sequence
from functools import partial

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QPainter, QPalette
from AnyQt.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QSlider, QVBoxLayout, QWidget

from orangecontrib.tasteogram.explaining.attribute_table import AttributeTable
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.colors import SHARED
from orangecontrib.tasteogram.widgets.views.tables import TextTable
from orangecontrib.tasteogram.widgets.views.text import Note, PaintedView, paint_text, sized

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
        """Paint each part's name and figure, over a bar that goes left or right by its sign."""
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


STEPS = 4
"""How many steps of a slider make a weight of 1."""


class AttributeSliders(QWidget):
    """A slider for the weight of each attribute."""

    moved = Signal(str, float)

    def __init__(self) -> None:
        super().__init__()
        self.sliders: dict[str, QSlider] = {}
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)

    def show_attributes(self, names: list[str], weights: Mapping[str, float]) -> None:
        """Make a slider for each attribute, unless these very ones have sliders already."""
        if names == list(self.sliders):
            return
        while self.form.rowCount():
            self.form.removeRow(0)
        self.sliders = {}
        for name in names:
            weight = weights.get(name, 1.0)
            row = QHBoxLayout()
            slider = QSlider(Qt.Horizontal, maximum=3 * STEPS, pageStep=STEPS, accessibleName=name)
            slider.setValue(round(weight * STEPS))
            figure = QLabel(f"{weight:g}", minimumWidth=30)
            slider.valueChanged.connect(partial(self._on_moved, name, figure))
            row.addWidget(slider)
            row.addWidget(figure)
            label = self.fontMetrics().elidedText(name, Qt.ElideRight, 110)
            self.form.addRow(QLabel(label, textFormat=Qt.PlainText), row)
            self.sliders[name] = slider

    def _on_moved(self, name: str, figure: QLabel, steps: int) -> None:
        figure.setText(f"{steps / STEPS:g}")
        self.moved.emit(name, steps / STEPS)


class AttributeNumbers(QWidget):
    """The attributes as the numbers that are measured, with the sums under them."""

    def __init__(self) -> None:
        super().__init__()
        self.cells = TextTable()
        self.note = Note()
        self.sums = TextTable()
        self.cells.horizontalHeader().setStretchLastSection(False)
        layout = QVBoxLayout(self)
        for table in (self.cells, self.sums):
            table.set_row_height()
            table.setHorizontalScrollMode(TextTable.ScrollPerPixel)
        layout.addWidget(self.cells, 4)
        layout.addWidget(self.note)
        layout.addWidget(self.sums, 3)

    def show_table(self, table: AttributeTable, obstacle: str) -> None:
        """Show the table, with how to read it or else with the `obstacle` to measuring."""
        self.cells.show_rows(table.header, table.rows)
        heading = _("From {title} to:").format(title=table.rows[1][0])
        self.sums.show_rows([heading], [[each] for each in table.sums])
        how = _(
            "After the arrow is what a cell counts. A 1 counts weight / √(2 × the item's 1s in "
            "that attribute), so that two items with nothing in common are one weight apart."
        )
        self.note.say([obstacle or how])
