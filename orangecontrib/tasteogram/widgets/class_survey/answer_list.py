"""Who has answered a survey, as the class may see it; and the teacher's jobs on an answer."""

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QFont, QHideEvent
from AnyQt.QtWidgets import (
    QGridLayout,
    QInputDialog,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.classroom import checks
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.changes.undoing import Action, Undoable
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.class_survey.check_panel import CheckPanel
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton, confirmed
from orangecontrib.tasteogram.widgets.views.text import Note, scaled

WIDTH = 290
LONGEST_LINE = 240
"""The widest that a name may be, in pixels, to leave room for a scroll bar and a frame."""
FRAMED_NAMES = """
    ::item { border: 1px solid palette(mid); border-radius: 6px }
    ::item:selected { background: palette(highlight); color: palette(highlighted-text) }
"""


class AnswerList(QWidget):
    """The names of those who have answered, with buttons to rename, remove or correct one.

    The window may be on the projector. So what pupils typed, and who is missing, show only while
    their own buttons are down.
    """

    asked = Signal(object, tuple)
    """A change to the survey, and its details."""
    picks_wanted = Signal(str)
    """The name of the pupil whose picks are to be corrected."""

    def __init__(self) -> None:
        super().__init__()
        self.survey: Contents | None = None
        self.shown_names: dict[int, str] = {}
        self.last: Undoable | None = None
        """What Undo would take back."""

        self.count = QLabel(font=scaled(self.font(), 1.5, bold=True), wordWrap=True)
        self.names = QListWidget(font=scaled(self.font(), 1.4), isWrapping=True, spacing=4)
        self.names.setFlow(QListWidget.LeftToRight)  # in columns, the last would be cut off
        self.names.setStyleSheet(FRAMED_NAMES)
        self.names.setResizeMode(QListWidget.Adjust)
        self.names.itemDoubleClicked.connect(self.ask_for_name)
        self.names.itemSelectionChanged.connect(self._enable)
        self.tablets = Note()

        # What is private, and the buttons that show it.
        self.panel = CheckPanel()
        self.panel.rows.itemSelectionChanged.connect(self._on_check)
        self.panel.for_one.chosen.connect(self.do)
        self.panel.for_all.chosen.connect(self.do_for_all)
        self.opener = OneClickButton("", checkable=True, toggled=self._show_private)
        self.opener.setToolTip(
            _("Shows what pupils typed. Freeze or turn off the projector first.")
        )
        self.missing = Note()
        self.who_is_missing = OneClickButton(
            _("Who Is Missing?"), checkable=True, toggled=self._show_private
        )

        self.rename = OneClickButton(_("Rename…"), self.ask_for_name)
        self.remove = OneClickButton(_("Remove…"), self.ask_to_remove)
        self.correct = OneClickButton(_("Correct Picks"), self.ask_for_picks)
        self.undo = OneClickButton(_("Undo"), self.undo_last)
        self._lay_out()
        self._show_private()

    def _lay_out(self) -> None:
        buttons = QGridLayout()
        buttons.addWidget(self.rename, 0, 0)
        buttons.addWidget(self.remove, 0, 1)
        buttons.addWidget(self.correct, 1, 0)
        buttons.addWidget(self.undo, 1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.count, self.who_is_missing, self.missing, self.opener, self.tablets):
            layout.addWidget(widget)
        layout.addWidget(self.panel, 3)
        layout.addWidget(self.names, 1)
        layout.addLayout(buttons)
        self.setFixedWidth(WIDTH)

    @property
    def chosen(self) -> Answer | None:
        ids = [item.data(Qt.UserRole) for item in self.names.selectedItems()]
        return self.survey.answer(ids[0]) if self.survey and ids else None

    @property
    def _to_rename(self) -> Answer | None:
        """The answer to rename: the one chosen in the list, or else a name in the panel."""
        if self.chosen is not None:
            return self.chosen
        check = self.panel.chosen
        if check is not None and len(check.about) == 1 and check.about[0].name:
            return check.about[0]
        return None

    def _on_check(self) -> None:
        """A row of the panel was chosen, so Rename should no longer act on the list's name."""
        if self.panel.rows.hasFocus():
            self.names.clearSelection()
        self._enable()

    def show_survey(self, survey: Contents | None, hide_names: bool = False) -> None:
        """List the names, keeping the selection and the scrolling: answers arrive all the time."""
        if survey is None or self.survey is None or survey.token != self.survey.token:
            self.last = None
            self.shut()
        chosen = self.chosen
        scrolled = self.names.verticalScrollBar().value()
        self.survey = survey
        self.shown_names = _shown_names(survey, hide_names) if survey else {}
        self.names.clear()
        for answer_id, name in self.shown_names.items():
            item = QListWidgetItem(name, self.names)
            item.setData(Qt.UserRole, answer_id)
            item.setFont(self._font_for(name))
            if chosen and chosen.id == answer_id:
                self.names.setCurrentItem(item)
        self.names.verticalScrollBar().setValue(scrolled)
        self.count.setText(survey.head_count if survey else "")
        self.who_is_missing.setVisible(bool(survey and survey.pupils))
        several = len(checks.tablets(survey)) if survey else 0
        self.tablets.say([checks.tablets_caption(several)] if several else [])
        self._show_private()

    def hideEvent(self, event: QHideEvent) -> None:
        self.shut()

    def shut(self) -> None:
        """Hide all that is private."""
        self.opener.setChecked(False)
        self.who_is_missing.setChecked(False)

    def _font_for(self, name: str) -> QFont:
        """The list's font, or a smaller one if the name would not fit on a line."""
        width = self.names.fontMetrics().horizontalAdvance(name)
        return scaled(self.names.font(), min(1, LONGEST_LINE / max(width, 1)))

    def _show_private(self) -> None:
        """Show or hide the checks and the missing pupils, as their two buttons say."""
        survey = self.survey
        is_open = self.opener.isChecked()
        to_check = len(survey.unchecked) + len(survey.waiting) if survey else 0
        words = _("Hide the Checks ({count})") if is_open else _("Check Names ({count})")
        self.opener.setText(words.format(count=to_check))
        self.opener.setFont(scaled(self.font(), 1, bold=to_check > 0))
        self.panel.show_survey(survey if is_open else None)
        if survey is not None and self.who_is_missing.isChecked():
            self.missing.say([listing(survey.missing, most=40) or _("Nobody is missing.")])
        else:
            self.missing.say([])
        self._enable()

    def _enable(self) -> None:
        for button in (self.remove, self.correct):
            button.setEnabled(self.chosen is not None)
        self.rename.setEnabled(self._to_rename is not None)
        self.undo.setEnabled(self.last is not None)

    def do(self, action: Action) -> None:
        """Ask for a change, and remember it for Undo."""
        self.last = Undoable(action)
        self.asked.emit(self.last.do, ())
        self._enable()

    def do_for_all(self, action: Action) -> None:
        """Ask for a change and shut the panel, or the next name would appear in it unchecked."""
        self.do(action)
        self.opener.setChecked(False)

    def undo_last(self) -> None:
        if self.last is not None:
            self.asked.emit(self.last.undo, ())
        self.last = None
        self._enable()

    def ask_for_name(self) -> None:
        """Ask for the selected pupil's right name. The missing are offered only in private."""
        if self.survey and (answer := self._to_rename):
            shown = self.shown_names.get(answer.id, answer.name)
            start = shown if shown == answer.name else ""  # an animal's real name stays unseen
            is_private = self.opener.isChecked() or self.who_is_missing.isChecked()
            choices = [start, *self.survey.missing] if is_private else [start]
            name, agreed = QInputDialog.getItem(self, _("Rename"), _("Name:"), choices)
            if agreed and name.strip():
                self.do(Action(_("Rename"), changes.rename, (answer.id, name)))

    def ask_to_remove(self) -> None:
        if answer := self.chosen:
            question = _("Remove the answer of {name}?").format(name=self.shown_names[answer.id])
            if confirmed(self, question, _("Remove")):
                self.do(Action(_("Remove"), changes.remove, (answer.id,)))

    def ask_for_picks(self) -> None:
        if self.survey and (answer := self.chosen):
            self.picks_wanted.emit(self.survey.names[answer.id])


def _shown_names(survey: Contents, hide_names: bool) -> dict[int, str]:
    """By an answer's id, the name to list."""
    names = {answer.id: survey.names[answer.id] for answer in survey.counted}
    if not hide_names:
        return names
    data = survey.data()
    animals = dict(zip(data.people, animals_of(data)))
    # Sorted, because the class saw in which order the answers came.
    by_animal = sorted(names, key=lambda answer_id: animals[names[answer_id]])
    return {answer_id: animals[names[answer_id]] for answer_id in by_animal}
