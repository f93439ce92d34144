"""The control that says which ratings count as picks."""

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QDoubleSpinBox, QHBoxLayout, QLabel, QWidget

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


class ThresholdControl(QWidget):
    """Visible only while the data is ratings."""

    changed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.spin = QDoubleSpinBox(keyboardTracking=False)
        self.spin.valueChanged.connect(self.changed)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(QLabel(_("A pick is a rating above")))
        layout.addWidget(self.spin)
        self.hide()

    def show_for(self, data: Preferences | None) -> None:
        self.setVisible(data is not None and data.rated)
        if data is not None:
            low, high = data.scale
            step = 0.5 if high > 1 else 0.05
            with QSignalBlocker(self.spin):
                self.spin.setDecimals(1 if high > 1 and data.threshold * 10 % 1 == 0 else 2)
                self.spin.setSingleStep(step)
                self.spin.setRange(low - 2 * step, high - step)
                self.spin.setValue(data.threshold)
