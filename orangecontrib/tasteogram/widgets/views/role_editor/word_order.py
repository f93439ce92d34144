"""A worded scale in any language: the teacher puts its words in order."""

from collections.abc import Mapping, Sequence

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QAbstractItemView,
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import number_text, shortened

_WIDTH = 380
_ROWS_SHOWN = 7


class WordOrder(QWidget):
    """A list of the words, with the best on top. One that is unticked means no answer."""

    answered = Signal(list, list)
    """Gives the words from the worst to the best, and those that mean no answer."""

    def __init__(self) -> None:
        super().__init__(maximumWidth=_WIDTH)
        self.list = QListWidget(dragDropMode=QAbstractItemView.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarAlwaysOff)
        self.up = QPushButton(_("Move Up"), autoDefault=False, clicked=lambda: self._move(-1))
        self.down = QPushButton(_("Move Down"), autoDefault=False, clicked=lambda: self._move(1))
        self.use = QPushButton(_("Use This Order"), autoDefault=False, clicked=self._answer)
        self.list.itemChanged.connect(self._enable_use_button)
        self._offered: object = None
        """The arguments of the last `offer`."""

        # The hint spans both columns. The list is on the left, beside the three buttons.
        hint = _("Put the best answer on top. Untick any that means no answer.")
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(QLabel(hint, wordWrap=True), 0, 0, 1, 2)
        layout.addWidget(self.list, 1, 0, 4, 1, Qt.AlignTop)
        for row, button in enumerate((self.up, self.down, self.use), start=1):
            layout.addWidget(button, row, 1)
        layout.setRowStretch(4, 1)
        self.hide()

    def offer(
        self, words: Sequence[str], numbers: Mapping[str, float], missing: Sequence[str]
    ) -> None:
        """Show these `words`, given from the worst to the best. With none, hide.

        `numbers` has the ratings that they stand for now. The `missing` ones come last, unticked.
        """
        self.setVisible(bool(words))
        if (words, numbers, missing) == self._offered:
            return  # a refresh must not undo what the teacher has moved
        self._offered = words, numbers, missing
        self.list.clear()
        for word in reversed(words):
            self._add(word, numbers.get(word), Qt.Checked)
        for word in missing:
            self._add(word, None, Qt.Unchecked)
        self.list.setCurrentRow(0)
        rows = min(self.list.count(), _ROWS_SHOWN)
        margins = 3 * self.list.frameWidth() + 4
        self.list.setFixedHeight(rows * self.list.sizeHintForRow(0) + margins)
        self._enable_use_button()

    def _add(self, word: str, number: float | None, state: Qt.CheckState) -> None:
        text = shortened(word) if number is None else f"{shortened(word)} = {number_text(number)}"
        item = QListWidgetItem(text)
        item.setData(Qt.UserRole, word)
        item.setCheckState(state)
        self.list.addItem(item)

    def _words(self, state: Qt.CheckState) -> list[str]:
        """Give the ticked words, or the unticked ones, from the bottom of the list up."""
        items = [self.list.item(row) for row in reversed(range(self.list.count()))]
        return [item.data(Qt.UserRole) for item in items if item.checkState() == state]

    def _move(self, step: int) -> None:
        """Move the current word so many rows down, or up if that is negative."""
        row = self.list.currentRow()
        if 0 <= row + step < self.list.count():
            self.list.insertItem(row + step, self.list.takeItem(row))
            self.list.setCurrentRow(row + step)

    def _enable_use_button(self) -> None:
        is_a_scale = len(self._words(Qt.Checked)) > 1
        self.use.setEnabled(is_a_scale)

    def _answer(self) -> None:
        self.answered.emit(self._words(Qt.Checked), self._words(Qt.Unchecked))
