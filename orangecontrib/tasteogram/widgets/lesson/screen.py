"""The projector's slide, and the keys that move it."""

from collections.abc import Sequence

from AnyQt.QtCore import QEvent, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QKeyEvent, QKeySequence, QPalette
from AnyQt.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QShortcut,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.explaining.notices import Notice
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.teaching.script import Slide
from orangecontrib.tasteogram.widgets.lesson.picture_stack import PictureStack
from orangecontrib.tasteogram.widgets.lesson.presenting import Shown
from orangecontrib.tasteogram.widgets.lesson.scenes import Scene
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, sized

MOVES = {
    **dict.fromkeys((Qt.Key_Right, Qt.Key_Down, Qt.Key_Space, Qt.Key_Return, Qt.Key_Enter), 1),
    **dict.fromkeys((Qt.Key_Left, Qt.Key_Up, Qt.Key_Backspace), -1),
}
CLICKER = {Qt.Key_PageDown: 1, Qt.Key_PageUp: -1}
"""These work also while the teacher is typing."""
FIELDS = (QLineEdit, QPlainTextEdit)
WIDTH, HEIGHT = 1366, 768
"""Sizes of letters are in pixels on such a screen."""


class Screen(QWidget):
    moved = Signal(int)
    """1 for Next, and -1 for Back."""
    left = Signal()
    another_volunteer = Signal()

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(focusPolicy=Qt.StrongFocus, autoFillBackground=True)
        self.setBackgroundRole(QPalette.Base)
        self.heading, self.text, self.warning, self.notes = Note(), Note(), Note(), Note()
        self.stack, self.where = PictureStack(pictures), QLabel(textFormat=Qt.PlainText)
        for note in (self.warning, self.notes):
            note.setStyleSheet("background: #FFE9B3; color: #1C232B; padding: 6px")
        self.column, bar = QVBoxLayout(self), QHBoxLayout()
        self.column.setContentsMargins(28, 10, 28, 6)
        self.column.addStretch()
        for note in (self.heading, self.text):
            note.setAlignment(Qt.AlignCenter)
            self.column.addWidget(note)
        self.heading.setContentsMargins(0, 4, 0, 0)  # a hamza may stand above the font's height
        self.column.addWidget(self.stack, 1)
        self.column.addStretch()
        for note in (self.warning, self.notes):
            self.column.addWidget(note)
        self.column.addLayout(bar)
        bar.addWidget(self.where, 1)
        self.leave_button, self.back_button, self.next_button = (
            OneClickButton(_("Stop"), self.left.emit),
            OneClickButton(_("Back"), lambda: self.moved.emit(-1)),
            OneClickButton(_("Next"), lambda: self.moved.emit(1)),
        )
        self.volunteer_button = OneClickButton(_("Another Volunteer"), self.another_volunteer.emit)
        buttons = (self.volunteer_button, self.leave_button, self.back_button, self.next_button)
        for button in buttons:
            button.setFocusPolicy(Qt.NoFocus)
            bar.addWidget(button)
        self.stack.question.finished.connect(self.setFocus)
        for key, step in CLICKER.items():
            shortcut = QShortcut(QKeySequence(key), self, autoRepeat=False)
            shortcut.activated.connect(lambda step=step: self.moved.emit(step))
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)

    def show_slide(self, now: Shown, is_another_slide: bool) -> None:
        if now.scene is not None:
            self.where.setText(f"{now.page}  {now.caption}")
            self.stack.set_language(now.language)
            self.show_scene(now.scene, is_another_slide)

    def show_farewell(self) -> None:
        with speaking(self.stack.language):
            gone = Scene(_("Our answers have been deleted."), _("Thank you!"))
        self.show_scene(gone, is_another_slide=True)

    def show_notes(self, slide: Slide | None, notices: Sequence[Notice] = ()) -> None:
        """Only in a rehearsal, when there is no class to see them."""
        say, answer = (slide.say, slide.answer) if slide else ("", "")
        answer = answer and " ".join([_("Answer:"), answer])
        private = [_("Only on your phone: {notice}").format(notice=each) for each in notices]
        self.notes.say([say, answer, *private], "\n")

    def show_scene(self, scene: Scene, is_another_slide: bool) -> None:
        self.heading.say([scene.heading])
        self.setAccessibleName(" ".join([scene.heading, scene.text]).strip() or self.where.text())
        self.text.say([scene.text])
        self.volunteer_button.setVisible(scene.shows_volunteer)
        if is_another_slide:
            self.setFocus()
        had_keys = self.stack.takes_keys
        self.stack.show_picture(scene.picture)
        self._set_letters()
        if self.stack.takes_keys and (is_another_slide or not had_keys):
            is_register = self.stack.currentWidget() is self.stack.register
            self.stack.register.go_to() if is_register else self.stack.tallies.setFocus()

    def _set_letters(self) -> None:
        unit = max(min(self.width() / WIDTH, self.height() / HEIGHT), 0.3)
        heading, text = (62, 40) if self.stack.picture is None else (38, 27)
        self.heading.setFont(sized(self.font(), round(heading * unit), bold=True))
        self.text.setFont(sized(self.font(), round(text * unit)))
        self.warning.setFont(sized(self.font(), round(26 * unit), bold=True))
        self.notes.setFont(sized(self.font(), round(16 * unit)))
        self.column.setSpacing(round((30 if self.stack.picture is None else 6) * unit))
        self.stack.set_letters(unit)

    def resizeEvent(self, event: QEvent) -> None:
        self._set_letters()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from field to field, and never takes the keys away from the slide."""
        before = self.window().focusWidget()
        super().focusNextPrevChild(forward)
        if not isinstance(self.window().focusWidget(), FIELDS):
            (before if self.stack.takes_keys and before else self).setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key that is held down counts once."""
        if event.key() == Qt.Key_Escape:
            self.left.emit()
        elif isinstance(self.window().focusWidget(), FIELDS):  # the teacher is typing
            return
        elif event.text().isdigit() and (first := self.stack.question.hands[0]).isVisible():
            self.stack.question.go_to(0)
            QApplication.sendEvent(first, event)
        elif event.key() in MOVES and not event.isAutoRepeat():
            self.moved.emit(MOVES[event.key()])
