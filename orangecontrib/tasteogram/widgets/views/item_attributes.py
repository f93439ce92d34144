"""Views of the items' attributes: their kinds, weights and numbers, and what each adds."""

from collections.abc import Mapping, Sequence
from functools import partial

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QPainter, QPalette
from AnyQt.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.core.data.attribute_kinds import KINDS, Kind
from orangecontrib.tasteogram.explaining.attribute_table import AttributeTable
from orangecontrib.tasteogram.explaining.word_table import TextColumn
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list
from orangecontrib.tasteogram.widgets.views.colors import SHARED
from orangecontrib.tasteogram.widgets.views.setting_controls import choice_box
from orangecontrib.tasteogram.widgets.views.tables import TextTable
from orangecontrib.tasteogram.widgets.views.text import Note, PaintedView, paint_text, scaled, sized

AGAINST = QColor("#D9453D")
LONGEST_TEXT = 400
"""So many letters of a text are shown above its words."""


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
            self.form.addRow(_short_label(name), row)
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


class AttributeKinds(QWidget):
    """For each attribute that is no number, a list that shows its kind and can change it."""

    chosen = Signal(str, str)
    """Gives an attribute's name and its new kind."""

    def __init__(self) -> None:
        super().__init__()
        self.lists: dict[str, QComboBox] = {}
        self._shown: Mapping[str, Kind] = {}
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)

    def show_kinds(self, kinds: Mapping[str, Kind]) -> None:
        if kinds == self._shown:
            return
        while self.form.rowCount():
            self.form.removeRow(0)
        self._shown = kinds
        self.lists = {}
        for name, kind in kinds.items():
            choices = choice_box(KINDS.options, kind, partial(self._on_chosen, name))
            choices.setAccessibleName(name)
            self.form.addRow(_short_label(name), choices)
            self.lists[name] = choices

    def _on_chosen(self, name: str, kind: Kind) -> None:
        self._shown = {**self._shown, name: kind}
        self.chosen.emit(name, kind)


def _short_label(name: str) -> QLabel:
    label = QLabel(textFormat=Qt.PlainText)
    label.setText(label.fontMetrics().elidedText(name, Qt.ElideRight, 110))
    return label


class WordNumbers(QWidget):
    """One item's text, and under it the number that each of its words becomes."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: Mapping[str, TextColumn] = {}
        self._item = 0
        self.attribute = narrow_list()
        self.attribute.activated.connect(self._show_table)
        self.text = Note()
        self.text.setFont(scaled(self.font(), 1.3))
        self.words = TextTable()
        self.words.set_row_height()
        how = Note()
        about = _(
            "A word counts more the more often this text has it (TF), and the fewer texts have it "
            "(IDF). The last column is scaled, so that long and short texts weigh the same."
        )
        how.say([about])
        layout = QVBoxLayout(self)
        for view in (self.attribute, self.text, self.words, how):
            layout.addWidget(view)

    def show_item(self, texts: Mapping[str, TextColumn], item: int) -> None:
        self._texts = texts
        self._item = item
        before = self.attribute.currentData()
        current = before if before in texts else next(iter(texts), None)
        fill(self.attribute, {name: name for name in texts}, current)
        self.attribute.setVisible(len(texts) > 1)
        self._show_table()

    def _show_table(self) -> None:
        if not self._texts:
            self.text.say([_("No attribute is free text. Add a column such as a blurb.")])
            self.words.show_rows([], [])
            return
        table = self._texts[self.attribute.currentData()].table(self._item)
        self.text.say([shortened(table.text, LONGEST_TEXT) or _("It has no text.")])
        self.words.show_rows(table.header, table.rows)
