"""The choices of the question that settles a doubt."""

from collections.abc import Mapping
from functools import partial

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

    A last one puts them away, which leaves the window to the table and its columns' heads.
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
        if readings == self.readings:
            return  # a refresh must not take a button from under the pointer
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.readings = readings
        self.buttons = [self._button(text, options) for text, options in readings.items()]
        for position, button in enumerate(self.buttons):
            self._layout.insertWidget(position, button)
        self.none_fits.setChecked(False)
        self._show_or_put_away()
        self.setVisible(bool(readings))

    def _button(self, text: str, options: Options) -> QPushButton:
        button = QPushButton(text.replace("&", "&&"), autoDefault=False, toolTip=tooltip(text))
        button.setStyleSheet("text-align: left; padding: 3px 12px")
        button.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Fixed)
        button.clicked.connect(partial(self._choose, options))
        return button

    def _choose(self, options: Options, _checked: bool = False) -> None:
        self.chosen.emit(options)

    def _show_or_put_away(self) -> None:
        are_put_away = self.none_fits.isChecked()
        for button in self.buttons:
            button.setVisible(not are_put_away)
        own_way = _("None of These: I Will Say What the Columns Are")
        self.none_fits.setText(_("Show the Answers Again") if are_put_away else own_way)
