"""The projector's slide."""

from AnyQt.QtCore import QEvent, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QPalette
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom.remote import Cue
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.scenes.scene import Scene
from orangecontrib.tasteogram.leading.showing import ProjectedSlide
from orangecontrib.tasteogram.widgets.class_survey.qr_code import QrCode
from orangecontrib.tasteogram.widgets.lesson.keys import FIELDS
from orangecontrib.tasteogram.widgets.lesson.picture_stack import PictureStack
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, sized

WIDTH, HEIGHT = 1366, 768
"""The screen for which all sizes are given, in pixels."""
CODE_WIDTH, CODE_HEIGHT = 190, 270
"""The size of the small QR code beside a picture."""
LETTERS_OVER_A_PICTURE = (38, 27, 6)
"""The pixels of the heading, of the text, and between the two."""
LETTERS = {View.WORDS: (62, 40, 30), View.STICKERS: (52, 34, 16)}
NOTE_STYLE = "background: #FFE9B3; color: #1C232B; padding: 6px"


class Screen(QWidget):
    """One slide: a heading, a text and a picture, over a bar with Back and Next."""

    moved = Signal(int)
    """1 for Next, and -1 for Back."""
    left = Signal()
    another_volunteer = Signal()
    blanked = Signal()
    """The screen has turned black, or shows the slide again."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(focusPolicy=Qt.StrongFocus, autoFillBackground=True)
        self.setBackgroundRole(QPalette.Base)
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)
        self.slide = ""
        """The key of the one that is shown."""
        self.heading = Note()
        self.text = Note()
        self.warning = Note()
        self.notes = Note()
        self.stack = PictureStack(pictures)
        self.code = QrCode()
        self.where = QLabel(textFormat=Qt.PlainText)
        self.hint = Note()
        self.volunteer_button = OneClickButton(_("Another Volunteer"), self.another_volunteer.emit)
        self.leave_button = OneClickButton(_("Stop"), self.left.emit)
        self.back_button = OneClickButton(_("Back"), lambda: self.moved.emit(-1))
        self.next_button = OneClickButton(_("Next"), lambda: self.moved.emit(1))
        self._lay_out()
        self.cover = QWidget(self, visible=False, styleSheet="background: black")
        self.cover.setAttribute(Qt.WA_StyledBackground)
        self.stack.question.finished.connect(self.setFocus)

    def _lay_out(self) -> None:
        self.middle = QVBoxLayout()
        self.middle.addStretch()
        for note in (self.heading, self.text):
            note.setAlignment(Qt.AlignCenter)
            self.middle.addWidget(note)
        self.heading.setContentsMargins(0, 4, 0, 0)  # a hamza may stand above the font's height
        self.middle.addWidget(self.stack, 1)
        self.middle.addStretch()

        beside = QHBoxLayout()
        beside.addLayout(self.middle, 1)
        beside.addWidget(self.code, 0, Qt.AlignBottom)

        bar = QHBoxLayout()
        bar.addWidget(self.where, 1)
        buttons = (self.volunteer_button, self.leave_button, self.back_button, self.next_button)
        for button in buttons:
            button.setFocusPolicy(Qt.NoFocus)
            bar.addWidget(button)

        column = QVBoxLayout(self)
        column.setContentsMargins(28, 10, 28, 6)
        column.addLayout(beside, 1)
        column.addWidget(self.hint)
        for note in (self.warning, self.notes):
            note.setStyleSheet(NOTE_STYLE)
            column.addWidget(note)
        column.addLayout(bar)

    def show_slide(self, now: ProjectedSlide) -> None:
        self.where.setText(now.caption)
        self.stack.set_language(now.language)
        self.show_scene(now.scene, now.slide, now.link)

    def show_notes(self, cue: Cue | None) -> None:
        """Show the teacher's notes under the slide.

        That is for a rehearsal, which no class sees.
        """
        lines = []
        if cue is not None:
            lines = [cue.say, cue.answer_text]
            lines += [_("Only on your phone: {notice}").format(notice=each) for each in cue.notices]
        self.notes.say(lines, "\n")

    def show_scene(self, scene: Scene, slide: str = "", link: str = "") -> None:
        """Show a scene. `slide` is its slide's key, and `link` is for a small QR code beside it."""
        is_another = slide != self.slide or scene.view is not self.stack.view
        self.slide = slide
        self.heading.say([scene.heading])
        self.text.say([scene.text])
        self.setAccessibleName(" ".join([scene.heading, scene.text]).strip() or self.where.text())
        self.volunteer_button.setVisible(scene.shows_volunteer)
        self.code.setVisible(bool(link))
        if link:
            with speaking(self.stack.language):
                self.code.show_link(link, is_open=True)
        hint = _(
            "While you type, Page Down goes on and Page Up goes back. "
            "In an empty line, so do → and ←."
        )
        self.hint.say([hint] if scene.view.is_typed_in else [])
        if is_another:
            self.set_blank(False)
            self.setFocus()
        self.stack.show_picture(scene.view, scene.picture)
        self._set_letters()
        if is_another:
            self.stack.start_typing()

    def set_blank(self, is_blank: bool) -> None:
        was_blank = not self.cover.isHidden()
        if is_blank != was_blank:
            self.cover.setVisible(is_blank)
            self.cover.raise_()
            self.blanked.emit()

    def _set_letters(self) -> None:
        """Size all letters for the screen. With no picture, the words are larger."""
        unit = max(min(self.width() / WIDTH, self.height() / HEIGHT), 0.3)
        heading, text, spacing = LETTERS.get(self.stack.view, LETTERS_OVER_A_PICTURE)
        self.heading.setFont(sized(self.font(), heading * unit, bold=True))
        self.text.setFont(sized(self.font(), text * unit))
        self.warning.setFont(sized(self.font(), 26 * unit, bold=True))
        for note in (self.notes, self.hint):
            note.setFont(sized(self.font(), 16 * unit))
        self.middle.setSpacing(round(spacing * unit))
        self.code.setFixedSize(round(CODE_WIDTH * unit), round(CODE_HEIGHT * unit))
        self.stack.set_letters(unit)

    def resizeEvent(self, event: QEvent) -> None:
        self.cover.setGeometry(self.rect())
        self._set_letters()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from field to field, and never takes the keys away from the slide."""
        before = self.window().focusWidget()
        super().focusNextPrevChild(forward)
        if not isinstance(self.window().focusWidget(), FIELDS):
            (before if self.stack.view.is_typed_in and before else self).setFocus()
        return True
