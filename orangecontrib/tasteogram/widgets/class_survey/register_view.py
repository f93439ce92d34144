"""Where the teacher types in the pupils' sheets of paper, a line for each, with no mouse."""

from contextlib import suppress
from itertools import pairwise

from AnyQt.QtCore import QEvent, QRectF, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QPalette
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom import register
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.contents import Contents, Picks
from orangecontrib.tasteogram.classroom.pupil_names import LONGEST_NAME
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.card_view import (
    Card,
    CardSheet,
    CardView,
    Text,
    grid_cells,
)
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class CardStrip(CardView):
    """The cards of the line that is being typed, so that a wrong number is seen at once."""

    CARD_WIDTH = 84

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self.cards: Preferences | None = None
        self.picks: Picks = {}
        self.setAutoFillBackground(False)
        self.setFixedHeight(142)

    def show_picks(self, cards: Preferences, picks: Picks) -> None:
        self.cards = cards
        self.picks = picks
        self.redraw()

    def lay_out(self, room: QRectF) -> CardSheet | None:
        """Where the cards do not all fit, the last that were typed are shown."""
        if self.cards is None:
            return None
        sheet = self.new_sheet(self.cards)
        across = max(int(room.width() // self.CARD_WIDTH), 1)
        cards = []
        for number, stars in list(self.picks.items())[-across:]:
            rating = "★" * stars if self.cards.rated else ""
            words = " ".join(f"{number} {rating} {sheet.title(number - 1)}".split())
            cards.append(Card(number - 1, [Text(words, 12, align=Qt.AlignHCenter, shrinks=True)]))
        cells = grid_cells(room.topLeft(), self.CARD_WIDTH, room.height(), across, across, gap=4)
        sheet.row(cells, cards, caption_height=46)
        return sheet


STEPS = {Qt.Key_Up: -1, Qt.Key_Down: 1}
WRONG = QColor("#d0342c")
FIELD_MARGINS = 24
"""Pixels of a field that its text cannot use."""


class Field(QLineEdit):
    """A field that tells when it gets or loses the focus, and of Up (-1) and Down (1)."""

    entered = Signal()
    left = Signal()
    stepped = Signal(int)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.deselect()  # or the first digit would wipe a line that is there
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self.stepped.emit(STEPS[event.key()])
        else:
            super().keyPressEvent(event)


class Line(QWidget):
    """One pupil's line of the register. The blank line, with no `pupil`, takes a name too."""

    def __init__(self, pupil: str) -> None:
        super().__init__()
        self.pupil = pupil
        self.stored: Picks = {}
        """The pupil's picks as the survey has them."""
        self.sent: Picks | None = None
        """What is on its way to the survey."""
        self.insisted_on = ""
        """The text whose wrong count the teacher has been told of."""
        self.name = Field(pupil, maxLength=LONGEST_NAME, placeholderText=_("Another pupil"))
        self.name.setAccessibleName(_("The pupil's name"))
        self.name.setCursorPosition(0)
        self.name.setProperty("takes_letters", True)
        if pupil:
            self.name.setReadOnly(True)
            self.name.setFocusPolicy(Qt.NoFocus)
            self.name.setFrame(False)
        self.numbers = Field(accessibleName=pupil or _("Another pupil"))
        self.status = QLabel(textFormat=Qt.PlainText, wordWrap=True)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 1, 4, 1)
        for widget, stretch in ((self.name, 0), (self.numbers, 1), (self.status, 1)):
            layout.addWidget(widget, stretch)

    def say(self, text: str, is_wrong: bool = False) -> None:
        """Show the line's status, in red and bold if something is wrong."""
        self.status.setText(text)
        # A style sheet would cut the label off from the size of the slide's letters.
        colours = self.palette()
        letters = QFont()
        if is_wrong:
            colours.setColor(QPalette.WindowText, WRONG)
        letters.setBold(is_wrong)
        self.status.setPalette(colours)
        self.status.setFont(letters)


class RegisterView(QWidget):
    """The register: a line for each pupil, and a blank one for anyone else.

    A line is saved when it is left, or on Enter. One with the wrong number of cards is saved only
    if the teacher insists, with a second Enter. If the view `is_projected`, only the line that is
    being typed shows its numbers.
    """

    asked = Signal(object, tuple)
    """One of `teacher_changes`, and its details."""

    survey: Contents
    cards: Preferences

    def __init__(self, pictures: Pictures, is_projected: bool = False) -> None:
        super().__init__()
        self.is_projected = is_projected
        self.lines: dict[str, Line] = {}
        self.heading = Note()
        self.strip = CardStrip(pictures)
        self.heading.setFont(scaled(self.font(), 1.2))
        self.scroll_area = QScrollArea(widgetResizable=True)
        page = QWidget()
        self.scroll_area.setWidget(page)
        # A line that is added or grows gets its place only in a later layout.
        self.scroll_area.verticalScrollBar().rangeChanged.connect(
            self._scroll_to_focus, Qt.QueuedConnection
        )
        self.column = QVBoxLayout(page)
        self.blank = self._new_line("")
        self.column.setSpacing(0)
        self.column.addWidget(self.blank)
        self.column.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.heading, self.strip, self.scroll_area):
            layout.addWidget(widget)

    def clear(self) -> None:
        for pupil in list(self.lines):
            self._drop(pupil)
        self._empty_blank()

    def show_survey(self, survey: Contents, cards: Preferences) -> None:
        """Bring the lines up to date. What is typed and not yet in the survey stays as it is."""
        self.survey = survey
        self.cards = cards
        stored = register.lines_of(survey)
        how = _("Type each pupil's card numbers, such as 3 6 9, and press Enter.")
        if survey.rules.stars:
            how = _("Type each pupil's card numbers and stars, such as 3=5 6=2, and press Enter.")
        self.heading.say([how])
        unknown_to_survey = [pupil for pupil in self.lines if pupil not in stored]
        for pupil in [*stored, *unknown_to_survey]:
            line = self._line_of(pupil)
            picks = dict(stored.get(pupil, {}))
            if picks != line.stored:
                is_untouched = self._picks(line) == line.stored
                if is_untouched:
                    line.numbers.setText(register.as_line(picks, survey.rules))
                line.stored = picks
                line.sent = None
                self._check(line)
            if pupil not in stored and not line.numbers.text():
                self._drop(pupil)
        self._fit_names()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.FontChange:
            self._fit_names()

    def _fit_names(self) -> None:
        """Widen the names' column to show all whole, or picks could go on a namesake's line."""
        texts = [*self.lines, self.blank.name.placeholderText()]
        width = max(map(self.fontMetrics().horizontalAdvance, texts)) + FIELD_MARGINS
        for line in [*self.lines.values(), self.blank]:
            line.name.setFixedWidth(width)

    def go_to(self, pupil: str = "") -> None:
        """Give the focus to that pupil's line, or else to the first that is empty."""
        empty = (line for line in self.lines.values() if not line.numbers.text())
        self._focus(self.lines.get(pupil) or next(empty, self.blank))

    def is_all_saved(self) -> bool:
        """Save every line, and say whether that worked. The first that is wrong gets the focus."""
        for line in [*self.lines.values(), self.blank]:
            if line.numbers.text() and not self._save(line, may_insist=False):
                self._focus(line)
                return False
        return True

    def _line_of(self, pupil: str) -> Line:
        """The pupil's line. If there is none yet, it is added above the blank one."""
        if pupil not in self.lines:
            line_above = list(self.lines.values())[-1:]
            line = self.lines[pupil] = self._new_line(pupil)
            self.column.insertWidget(len(self.lines) - 1, line)
            fields = [each.numbers for each in [*line_above, line]]
            for first, second in pairwise([*fields, self.blank.name, self.blank.numbers]):
                self.setTabOrder(first, second)
        return self.lines[pupil]

    def _new_line(self, pupil: str) -> Line:
        """Make a line, and connect its keys and its focus to this view."""
        line = Line(pupil)
        line.name.returnPressed.connect(line.numbers.setFocus)
        line.numbers.returnPressed.connect(lambda: self._on_enter(line))
        if self.is_projected:
            self._conceal(line)
            line.numbers.entered.connect(lambda: line.numbers.setEchoMode(QLineEdit.Normal))
            line.numbers.left.connect(lambda: self._conceal(line))
        line.numbers.left.connect(lambda: self._save(line, may_insist=False))
        for signal in (line.numbers.textEdited, line.numbers.entered):
            signal.connect(lambda *_text: self._on_typing(line))
        for field in (line.name, line.numbers):
            field.stepped.connect(lambda step: self._step(line, step))
        return line

    def _conceal(self, line: Line) -> None:
        """Hide a line's numbers. Side by side, the lines would show whose picks nobody else has."""
        line.numbers.setEchoMode(QLineEdit.NoEcho)
        if line.numbers.text():
            self.strip.show_picks(self.cards, {})

    def _drop(self, pupil: str) -> None:
        line = self.lines.pop(pupil)
        line.numbers.blockSignals(True)
        line.setParent(None)
        line.deleteLater()

    def _empty_blank(self) -> None:
        for part in (self.blank.name, self.blank.numbers, self.blank.status):
            part.clear()

    def _picks(self, line: Line) -> Picks | None:
        """The picks that are typed in the line, or None if it cannot be read."""
        with suppress(Refusal):
            return register.typed_picks(line.numbers.text(), self.survey)
        return None

    def _on_typing(self, line: Line) -> None:
        if (picks := self._picks(line)) is not None:
            self.strip.show_picks(self.cards, picks)
        self._check(line)

    def _check(self, line: Line) -> None:
        """Say how the line stands, without alarm: the teacher may be in the middle of a number."""
        try:
            picks = register.typed_picks(line.numbers.text(), self.survey)
        except Refusal as refusal:
            line.say(str(refusal))
            return
        wrong_count = register.wrong_count(len(picks), self.survey.rules) if picks else ""
        saved = _("Saved.") if picks and picks == line.stored else ""
        line.say(saved if self.is_projected else f"{saved} {wrong_count}".strip())

    def _on_enter(self, line: Line) -> None:
        if self._save(line, may_insist=True):
            self._step(line, 1)

    def _save(self, line: Line, may_insist: bool) -> bool:
        """Send the line's picks to the survey, and return whether the line is done with.

        If it is not, the line says why. `may_insist` is for Enter, which saves a wrong number of
        cards if the teacher has already been told about this very text.
        """
        text = line.numbers.text()
        try:
            picks = register.typed_picks(text, self.survey)
            if picks == line.stored or (picks == line.sent and not may_insist):
                return True
            if not picks:
                raise Refusal(_("To take an answer away, select its name and press Remove."))
            pupil = line.pupil or self._new_pupil(picks)
            wrong_count = register.wrong_count(len(picks), self.survey.rules)
            is_insisting = may_insist and line.insisted_on == text
            if wrong_count and not is_insisting:
                line.insisted_on = text
                advice = _("Correct it, or press Enter to save it so.")
                raise Refusal(f"{wrong_count} {advice}")
        except Refusal as refusal:
            line.say(_("Not saved. {reason}").format(reason=refusal), is_wrong=True)
            return False
        if line is self.blank:
            self._line_of(pupil).numbers.setText(text)
            self._empty_blank()
        self.lines[pupil].say(_("Not saved yet."))  # until the survey is seen to have it
        self.lines[pupil].sent = picks
        self.asked.emit(changes.enter_picks, (pupil, picks))
        return True

    def _new_pupil(self, picks: Picks) -> str:
        """The name in the blank line, as the survey will spell it. Refuses one that is taken."""
        if not self.blank.name.text().strip():
            raise Refusal(_("Type the pupil's name first."))
        trial = changes.add_pupil(self.survey, self.blank.name.text(), picks)  # this stores nothing
        return trial.answers[-1].name

    def _step(self, line: Line, step: int) -> None:
        lines = [*self.lines.values(), self.blank]
        self._focus(lines[min(max(lines.index(line) + step, 0), len(lines) - 1)])

    def _focus(self, line: Line) -> None:
        (line.numbers if line.pupil else line.name).setFocus()
        self._scroll_to_focus()

    def _scroll_to_focus(self) -> None:
        if isinstance(field := self.focusWidget(), Field):
            self.scroll_area.ensureWidgetVisible(field, 0, 60)
