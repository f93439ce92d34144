"""The question that settles a doubt, and the numbers for worded answers."""

from collections.abc import Mapping, Sequence
from functools import partial

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import number_text, shortened
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.widgets.views.text import tooltip

_SHOWN = 4
"""More choices than this are scrolled to."""
_SPACING = 4
_WORDS_ACROSS = 3


class ChoiceButtons(QScrollArea):
    """A button for each reading: what sets it apart, and under that its effect."""

    chosen = Signal(Options)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True, frameShape=QFrame.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.readings: Mapping[str, Options] = {}
        self.buttons: list[QPushButton] = []
        self.hide()

    def offer(self, readings: Mapping[str, Options]) -> None:
        if readings == self.readings:
            return  # a refresh must not take a button from under the pointer
        self.readings, self.buttons, inside = readings, [], QWidget()
        layout = QVBoxLayout(inside)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(_SPACING)
        for text, options in readings.items():
            button = QPushButton(text.replace("&", "&&"), autoDefault=False, toolTip=tooltip(text))
            button.setStyleSheet("text-align: left; padding: 6px 12px")
            button.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Fixed)
            button.clicked.connect(partial(self._choose, options))
            layout.addWidget(button)
            self.buttons.append(button)
        self.setWidget(inside)
        heights = [button.sizeHint().height() + _SPACING for button in self.buttons]
        # Half of the next button shows that there are more.
        self.setFixedHeight(sum(heights[:_SHOWN]) + sum(heights[_SHOWN : _SHOWN + 1]) // 2)
        self.setVisible(bool(readings))

    def _choose(self, options: Options, _checked: bool = False) -> None:
        self.chosen.emit(options)


class WordNumbers(QWidget):
    """A number, or "no answer", for each worded answer."""

    answered = Signal(dict, list)
    """With the words that have numbers, and those that are no answer."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QComboBox] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(2 * _WORDS_ACROSS, 1)
        self.hide()

    def offer(self, words: Sequence[str], numbers: Mapping[str, float | None]) -> None:
        """`numbers` has those that are settled; None for no answer."""
        self.setVisible(bool(words))
        if set(words) == self.boxes.keys():
            return
        while self._grid.count():
            self._grid.takeAt(0).widget().deleteLater()
        self.boxes = {}
        for at, word in enumerate(words):
            box = self.boxes[word] = QComboBox(placeholderText=_("Choose…"))
            for number in sorted({*range(11), *filter(None, numbers.values())}):
                box.addItem(number_text(number), float(number))
            box.addItem(_("no answer"), "")
            number = numbers.get(word)
            box.setCurrentIndex(
                box.findData("" if number is None else float(number)) if word in numbers else -1
            )
            box.activated.connect(self._on_chosen)
            label = QLabel(shortened(word, 30), textFormat=Qt.PlainText, indent=12)
            row, column = divmod(at, _WORDS_ACROSS)
            self._grid.addWidget(label, row, 2 * column)
            self._grid.addWidget(box, row, 2 * column + 1)

    def _on_chosen(self) -> None:
        chosen = {word: box.currentData() for word, box in self.boxes.items()}
        if None not in chosen.values():
            numbers = {word: number for word, number in chosen.items() if number != ""}
            self.answered.emit(numbers, [word for word in chosen if word not in numbers])
