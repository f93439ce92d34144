"""The control that says which ratings count as picks."""

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QDoubleSpinBox, QHBoxLayout, QLabel, QWidget

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


def with_threshold(data: Preferences, threshold: float | None) -> Preferences:
    """Apply a saved threshold, unless it was meant for ratings on another scale."""
    low, high = data.scale
    fits = data.rated and threshold is not None and low - 1 <= threshold < high
    return data.with_threshold(threshold) if fits else data


class ThresholdControl(QWidget):
    """Visible only while the data is ratings."""

    changed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.spin = QDoubleSpinBox(decimals=1, singleStep=0.5, keyboardTracking=False)
        self.spin.valueChanged.connect(self.changed)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(QLabel(_("A pick is a rating above")))
        layout.addWidget(self.spin)
        self.hide()

    def show_for(self, data: Preferences | None) -> None:
        self.setVisible(data is not None and data.rated)
        if data is not None:
            with QSignalBlocker(self.spin):
                self.spin.setRange(data.scale[0] - 1, data.scale[1] - 0.5)
                self.spin.setValue(data.threshold)
