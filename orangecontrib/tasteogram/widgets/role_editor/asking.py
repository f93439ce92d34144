"""The question that settles a doubt, and the numbers for worded answers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import number_text, shortened
from orangecontrib.tasteogram.reading.options import Answer

_SHOWN = 5
"""More answers than this are scrolled to."""
_WORDS_ACROSS = 3


class AnswerButtons(QScrollArea):
    answered = Signal(dict)
    """With options of `read`."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True, frameShape=QFrame.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.answers: Sequence[Answer] = ()
        self.buttons: list[QPushButton] = []
        self.hide()

    def offer(self, answers: Sequence[Answer]) -> None:
        if answers == self.answers:
            return  # a refresh must not take a button from under the pointer
        self.answers, self.buttons, inside = answers, [], QWidget()
        layout = QVBoxLayout(inside)
        layout.setContentsMargins(0, 0, 0, 0)
        for text, options in answers:
            button = QPushButton(text.replace("&", "&&"), autoDefault=False)
            button.setStyleSheet("text-align: left; padding: 7px 12px")
            button.clicked.connect(partial(self._answer, options))
            layout.addWidget(button)
            self.buttons.append(button)
        self.setWidget(inside)
        share = min(1, (_SHOWN + 0.5) / max(len(answers), 1))
        self.setFixedHeight(int(inside.sizeHint().height() * share))
        self.setVisible(bool(answers))

    def _answer(self, options: Mapping[str, Any], _checked: bool = False) -> None:
        self.answered.emit(dict(options))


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
