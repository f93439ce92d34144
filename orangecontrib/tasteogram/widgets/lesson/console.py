"""What the laptop shows while the slides are on another screen: the same as the phone."""

from AnyQt.QtCore import Qt, QTimer
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QComboBox, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom.remote import Cue
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.lesson.screen import NOTE_STYLE
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton, fill
from orangecontrib.tasteogram.widgets.views.text import Note, scaled

CLOCK_MS = 5000


class Console(QWidget):
    """Shows the cue, with buttons to lead by. What names pupils waits for the teacher's word."""

    moved = Signal(int)
    """1 for Next, and -1 for Back."""
    left = Signal()
    """The teacher stops the lesson."""
    swapped = Signal()
    """The teacher wants the slides and the console on each other's screens."""
    chosen = Signal(str)
    """One of the options of the cue's choice."""

    def __init__(self) -> None:
        super().__init__(focusPolicy=Qt.StrongFocus)
        self.cue = Cue("", "", "")
        self.where = Note()
        self.heading = Note()
        self.warning = Note()
        self.script = Note()
        self.notices = Note()
        self.choice_label = Note()
        self.coming = Note()
        self.heading.setFont(scaled(self.font(), 1.9, bold=True))
        for note in (self.warning, self.script, self.notices):
            note.setFont(scaled(self.font(), 1.35, bold=note is self.warning))
        for note in (self.warning, self.notices):
            note.setStyleSheet(NOTE_STYLE)
        self.options = QComboBox(focusPolicy=Qt.NoFocus, font=scaled(self.font(), 1.35))
        self.options.activated.connect(lambda: self.chosen.emit(self.options.currentData()))

        # No program can tell which screen the class sees, so names wait for the teacher's word.
        words = _("The Class Cannot See This Screen: Show My Private Notes")
        self.private_button = OneClickButton(words, self._redraw, checkable=True)
        self.swap_button = OneClickButton(_("Swap the Screens"), self.swapped.emit)
        self.leave_button = OneClickButton(_("Stop"), self.left.emit)
        self.back_button = OneClickButton(_("Back"), lambda: self.moved.emit(-1))
        self.next_button = OneClickButton(_("Next"), lambda: self.moved.emit(1))
        self._lay_out()
        QTimer(self, interval=CLOCK_MS, timeout=self._show_time).start()

    def _lay_out(self) -> None:
        page = QWidget()
        scroll = QScrollArea(widgetResizable=True, focusPolicy=Qt.NoFocus)
        scroll.setFrameShape(QScrollArea.NoFrame)
        scroll.setWidget(page)
        notes = QVBoxLayout(page, spacing=10)
        for view in (self.where, self.heading, self.warning, self.script, self.notices):
            notes.addWidget(view)
        for view in (self.choice_label, self.options, self.coming):
            notes.addWidget(view)
        notes.addStretch()

        bar = QHBoxLayout()
        column = QVBoxLayout(self)
        for button in (self.swap_button, self.leave_button, self.back_button, self.next_button):
            button.setFont(scaled(self.font(), 1.35, bold=button is self.next_button))
            button.setFocusPolicy(Qt.NoFocus)
            bar.addWidget(button, 2 if button is self.next_button else 1)
        self.private_button.setFont(scaled(self.font(), 1.2))
        self.private_button.setFocusPolicy(Qt.NoFocus)
        column.addWidget(scroll, 1)
        column.addWidget(self.private_button)
        column.addLayout(bar)

    def show_cue(self, cue: Cue) -> None:
        self.cue = cue
        self._redraw()

    def hide_names(self) -> None:
        self.private_button.setChecked(False)
        self._redraw()

    def _show_time(self) -> None:
        self.where.say([self.cue.step, self.cue.time_text], "    ")

    def _redraw(self) -> None:
        """Show the teacher's notes for this slide. The private ones appear only on request."""
        cue = self.cue
        is_private = self.private_button.isChecked()
        self._show_time()
        self.heading.say([cue.heading])
        self.warning.say([cue.warning])
        self.script.say([cue.say, cue.answer_text, cue.status if is_private else ""])
        self.coming.say([cue.coming and _("Next: {heading}").format(heading=cue.coming)])
        self.notices.say(map(str, cue.notices) if is_private else [])

        choice = cue.choice if is_private else None
        self.choice_label.say([choice.label] if choice else [])
        self.options.setVisible(choice is not None)
        if choice is not None and not self.options.view().isVisible():
            fill(self.options, choice.options, choice.chosen)
