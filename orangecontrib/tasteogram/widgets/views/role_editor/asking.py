"""The answers to choose from, when a table could be read in more than one way."""

from collections.abc import Mapping

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.widgets.views.text import tooltip

_SPACING = 4


class ChoiceButtons(QWidget):
    """A button for each reading: what sets it apart, and under that its effect.

    A last button puts them away. That leaves the window to the table, in which the user can
    say what each column is.
    """

    chosen = Signal(Options)

    def __init__(self) -> None:
        super().__init__()
        self.readings: Mapping[str, Options] = {}
        self.buttons: list[QPushButton] = []
        self.none_fits = QPushButton(autoDefault=False, checkable=True)
        self.none_fits.toggled.connect(self._show_or_put_away)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(_SPACING)
        self._layout.addWidget(self.none_fits, alignment=Qt.AlignLeft)
        self._layout.addStretch()
        self._show_or_put_away()
        self.hide()

    def offer(self, readings: Mapping[str, Options]) -> None:
        """Show a button for each text, which chooses its options. With none, hide."""
        if readings == self.readings:
            return  # a refresh must not take a button from under the pointer
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.readings = readings
        self.buttons = [self._new_button(text, options) for text, options in readings.items()]
        for position, button in enumerate(self.buttons):
            self._layout.insertWidget(position, button)
        self.none_fits.setChecked(False)
        self._show_or_put_away()
        self.setVisible(bool(readings))

    def _new_button(self, text: str, options: Options) -> QPushButton:
        label = text.replace("&", "&&")  # a single & would mark a shortcut
        button = QPushButton(label, autoDefault=False, toolTip=tooltip(text))
        button.setStyleSheet("text-align: left; padding: 3px 12px")
        # A long text is cut, and does not widen the window.
        button.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Fixed)
        button.clicked.connect(lambda: self.chosen.emit(options))
        return button

    def _show_or_put_away(self) -> None:
        """Hide the offered answers while the user says what the columns are, or show them again."""
        are_put_away = self.none_fits.isChecked()
        for button in self.buttons:
            button.setVisible(not are_put_away)
        if are_put_away:
            self.none_fits.setText(_("Show the Answers Again"))
        else:
            self.none_fits.setText(_("None of These: I Will Say What the Columns Are"))
