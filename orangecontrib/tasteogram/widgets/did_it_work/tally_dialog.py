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
"""How many cards were liked and, perhaps, out of how many: "2" or "1/2"."""


def read_tallies(text: str, sources: int, each: int) -> tuple[Tally, ...]:
    """Read a tally from each line: for each source, how many of its `each` cards were liked.

    No figure has two digits, so "310" is as good as "3, 1, 0".
    """
    tallies = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        tally = tuple((int(liked), int(shown or each)) for liked, shown in _FIGURE.findall(line))
        has_other_signs = bool(_FIGURE.sub("", line).strip(" \t,;"))
        is_possible = all(liked <= shown <= CARDS_EACH.most for liked, shown in tally)
        if len(tally) != sources or has_other_signs or not is_possible:
            message = _("Line {line} needs {count} numbers from 0 to {most}. Correct it.")
            raise Refusal(message.format(line=number, count=sources, most=each))
        tallies.append(tally)
    return tuple(tallies)


def _lines(tallies: Sequence[Tally], each: int) -> str:
    """Write tallies as `read_tallies` reads them."""
    text = ""
    for tally in tallies:
        figures = [str(liked) if shown == each else f"{liked}/{shown}" for liked, shown in tally]
        text += " ".join(figures) + "\n"
    return text


class TallyEditor(QWidget):
    """A text field with a line for each slip, which says at once if a line is wrong."""

    counted = Signal(tuple)
    """The tallies, whenever the teacher has typed and all lines are right."""

    def __init__(self) -> None:
        super().__init__()
        self.round = Round(sources=(), each=0)
        self.intro = Note()
        self.text = QPlainTextEdit()
        self.problem = Note()
        self.text.textChanged.connect(self._on_typing)
        self.setFocusProxy(self.text)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for view in (self.intro, self.text, self.problem):
            layout.addWidget(view)

    def show_round(self, last: Round) -> None:
        """Show the round's stored tallies, with the cursor after the last."""
        self.round = last
        how = _(
            "Mix the slips' feet, and type a line for each: its numbers for {letters}. If a number "
            "is out of fewer than {each} cards, type both, as in 1/2."
        )
        letters = ", ".join(ascii_uppercase[: len(last.sources)])
        self.intro.say([how.format(letters=letters, each=last.each)])
        self.text.setAccessibleName(self.intro.text())
        example_figures = "201102"[: len(last.sources)]
        self.text.setPlaceholderText(" ".join(example_figures))
        with QSignalBlocker(self):
            self.text.setPlainText(_lines(last.tallies, last.each))
        self.text.moveCursor(QTextCursor.End)

    def _on_typing(self) -> None:
        if (tallies := self.typed()) is not None:
            self.counted.emit(tallies)

    def typed(self) -> tuple[Tally, ...] | None:
        """The typed tallies; or None if a line is wrong, and then the editor says which."""
        self.problem.say([])
        try:
            return read_tallies(self.text.toPlainText(), len(self.round.sources), self.round.each)
        except Refusal as refusal:
            self.problem.say([str(refusal)])
            return None

    def is_all_right(self) -> bool:
        """Whether every line can be read. If not, the cursor goes to the first that cannot."""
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
    """Edits a round's tallies. Once it is accepted, they are in `tallies`."""

    def __init__(self, parent: QWidget, last: Round) -> None:
        super().__init__(parent, windowTitle=_("Tallies from paper"))
        self.editor = TallyEditor()
        self.tallies = last.tallies
        layout = QVBoxLayout(self)
        self.editor.text.setFont(scaled(self.font(), 1.4))
        self.editor.show_round(last)
        layout.addWidget(self.editor)
        layout.addWidget(dialog_buttons(self, _("Save")))
        self.resize(400, 560)

    def accept(self) -> None:
        if (tallies := self.editor.typed()) is not None:
            self.tallies = tallies
            super().accept()
