"""A slider for the weight of each attribute."""

from collections.abc import Mapping
from functools import partial

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QSlider, QWidget

STEPS = 4
"""How many steps of a slider make a weight of 1."""


class WeightSliders(QWidget):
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
