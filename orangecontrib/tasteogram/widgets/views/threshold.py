"""The control that says which ratings count as picks."""

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QDoubleSpinBox, QHBoxLayout, QLabel, QWidget

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _


class ThresholdControl(QWidget):
    """A box for the threshold, which is visible only while the data is ratings."""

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
        """Fit the box to the data's scale and show its threshold, without emitting `changed`."""
        self.setVisible(data is not None and data.rated)
        if data is None:
            return
        lowest, highest = data.scale
        is_share = highest <= 1  # ratings from 0 to 1 need finer steps
        step = 0.05 if is_share else 0.5
        needs_hundredths = is_share or data.threshold * 10 % 1 != 0
        with QSignalBlocker(self.spin):
            self.spin.setDecimals(2 if needs_hundredths else 1)
            self.spin.setSingleStep(step)
            # At the bottom every rating is a pick, and at the top only the highest is.
            self.spin.setRange(lowest - 2 * step, highest - step)
            self.spin.setValue(data.threshold)
