"""Typing in the tallies of a blind test on paper: a line for each slip, with no names."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from AnyQt.QtCore import QSignalBlocker, QTimer
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QTextCursor
from AnyQt.QtWidgets import QDialog, QPlainTextEdit, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.experiments.blind_test import CARDS_EACH, Tally
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.choices import dialog_buttons
from orangecontrib.tasteogram.widgets.views.text import Note, scaled

_FIGURE = re.compile(r"([0-9])(?:\s*/\s*([0-9]))?")


def read_tallies(text: str, sources: int, each: int) -> tuple[Tally, ...]:
    """No figure has two digits, so "310" is as good as "3, 1, 0"."""
    tallies = []
    for number, line in enumerate(text.splitlines(), 1):
        tally = tuple((int(liked), int(shown or each)) for liked, shown in _FIGURE.findall(line))
        fits = len(tally) == sources and all(a <= b <= CARDS_EACH.most for a, b in tally)
        if line.strip() and (not fits or _FIGURE.sub("", line).strip(" \t,;")):
            message = _("Line {line} needs {count} numbers from 0 to {most}. Correct it.")
            raise Refusal(message.format(line=number, count=sources, most=each))
        tallies += [tally] * bool(tally)
    return tuple(tallies)


def _lines(tallies: Sequence[Tally], each: int) -> str:
    return "".join(
        " ".join(str(liked) if shown == each else f"{liked}/{shown}" for liked, shown in tally)
        + "\n"
        for tally in tallies
    )


class TallyEditor(QWidget):
    counted = Signal(tuple)
    """The tallies, whenever the teacher has typed and all lines are right."""

    def __init__(self) -> None:
        super().__init__()
        self.round = Round((), 0)
        self.intro, self.text, self.problem = Note(), QPlainTextEdit(), Note()
        self.text.textChanged.connect(self._on_typing)
        self.setFocusProxy(self.text)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for view in (self.intro, self.text, self.problem):
            layout.addWidget(view)

    def show_round(self, last: Round) -> None:
        self.round = last
        how = _(
            "Mix the slips' feet, and type a line for each: its numbers for {letters}. If a number "
            "is out of fewer than {each} cards, type both, as in 1/2."
        )
        letters = ", ".join(ascii_uppercase[: len(last.sources)])
        self.intro.say([how.format(letters=letters, each=last.each)])
        self.text.setAccessibleName(self.intro.text())
        self.text.setPlaceholderText(" ".join("201102"[: len(last.sources)]))
        with QSignalBlocker(self):
            self.text.setPlainText(_lines(last.tallies, last.each))
        self.text.moveCursor(QTextCursor.End)

    def _on_typing(self) -> None:
        if (tallies := self.typed()) is not None:
            self.counted.emit(tallies)

    def typed(self) -> tuple[Tally, ...] | None:
        """None if a line is wrong, and then it says which."""
        self.problem.say([])
        try:
            return read_tallies(self.text.toPlainText(), len(self.round.sources), self.round.each)
        except Refusal as refusal:
            self.problem.say([str(refusal)])
            return None

    def is_all_right(self) -> bool:
        """If not, the cursor goes to the first line that is wrong."""
        for number, line in enumerate(self.text.toPlainText().splitlines()):
            try:
                read_tallies(line, len(self.round.sources), self.round.each)
            except Refusal:
                cursor = QTextCursor(self.text.document().findBlockByNumber(number))
                cursor.movePosition(QTextCursor.EndOfBlock)
                self.text.setTextCursor(cursor)
                QTimer.singleShot(50, self.text.ensureCursorVisible)  # once a warning has its room
                return False
        return True


class TallyDialog(QDialog):
    def __init__(self, parent: QWidget, last: Round) -> None:
        super().__init__(parent, windowTitle=_("Tallies from paper"))
        self.editor, self.tallies, layout = TallyEditor(), last.tallies, QVBoxLayout(self)
        self.editor.text.setFont(scaled(self.font(), 1.4))
        self.editor.show_round(last)
        layout.addWidget(self.editor)
        layout.addWidget(dialog_buttons(self, _("Save")))
        self.resize(400, 560)

    def accept(self) -> None:
        if (tallies := self.editor.typed()) is not None:
            self.tallies = tallies
            super().accept()
