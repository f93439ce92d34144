"""Who has answered a survey, as the class may see it; and the teacher's jobs on an answer."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from AnyQt.QtCore import Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtGui import QHideEvent
from AnyQt.QtWidgets import (
    QGridLayout,
    QInputDialog,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.explaining.sentences import own_taste_notes
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.widgets.class_survey.picks_dialog import PicksDialog
from orangecontrib.tasteogram.widgets.views.choices import confirmed
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class Answers(QListWidget):
    """Whoever was selected stays selected while more answers come."""

    @property
    def chosen(self) -> int | None:
        return next((item.data(Qt.UserRole) for item in self.selectedItems()), None)

    def show_lines(self, lines: Mapping[int, str]) -> None:
        chosen, scrolled = self.chosen, self.verticalScrollBar().value()
        self.clear()
        for answer, text in lines.items():
            item = QListWidgetItem(text, self)
            item.setData(Qt.UserRole, answer)
            if answer == chosen:
                self.setCurrentItem(item)
        self.verticalScrollBar().setValue(scrolled)


class AnswerList(QWidget):
    """Typed names, and those who are missing, are only in a panel, and only while it is open."""

    asked = Signal(object, tuple)
    """One of `teacher_changes`, and its details."""

    def __init__(self) -> None:
        super().__init__()
        self.survey: Contents | None = None
        self.shown_names: dict[int, str] = {}
        self.count = QLabel(font=scaled(self.font(), 1.5, bold=True), wordWrap=True)
        self.names = Answers(font=scaled(self.font(), 1.4), isWrapping=True, spacing=2)
        self.names.setResizeMode(QListWidget.Adjust)
        self.names.itemDoubleClicked.connect(self.ask_for_name)
        self.typed, self.missing = Answers(wordWrap=True), Note()
        for one, other in ((self.names, self.typed), (self.typed, self.names)):
            one.itemSelectionChanged.connect(lambda a=one, b=other: self._on_selection(a, b))
        self.rename = self._button(_("Rename…"), self.ask_for_name)
        self.remove = self._button(_("Remove…"), self.ask_to_remove)
        self.correct = self._button(_("Correct Picks…"), lambda: self.ask_for_picks(self.chosen))
        self.add = self._button(_("Add a Pupil…"), lambda: self.ask_for_picks(None))
        self.accept = self._button(_("Accept"), self.accept_chosen)
        self.accept_all = self._button(_("Accept All Names"), self.accept_names)
        self.opener = QPushButton(autoDefault=False, checkable=True, toggled=self._show_panel)
        self.opener.setToolTip(
            _("Shows what pupils typed. Freeze or turn off the projector first.")
        )
        self.panel = QWidget()
        inside, buttons, layout = QGridLayout(self.panel), QGridLayout(), QVBoxLayout(self)
        inside.addWidget(self.typed, 0, 0, 1, 2)
        inside.addWidget(self.accept, 1, 0)
        inside.addWidget(self.accept_all, 1, 1)
        inside.addWidget(self.missing, 2, 0, 1, 2)
        for place, button in enumerate((self.rename, self.remove, self.correct, self.add)):
            buttons.addWidget(button, *divmod(place, 2))
        for widget in (self.count, self.names, self.opener, self.panel):
            layout.addWidget(widget)
        layout.addLayout(buttons)
        for each in (inside, layout):
            each.setContentsMargins(0, 0, 0, 0)
        self.setFixedWidth(290)
        self._show_panel()

    def _button(self, text: str, action: Callable[[], None]) -> QPushButton:
        return QPushButton(text, autoDefault=False, clicked=lambda: action())

    def _ask(self, how: Callable[..., Contents], *details: Any) -> None:
        self.asked.emit(how, details)

    @property
    def chosen(self) -> int | None:
        return self.names.chosen or self.typed.chosen

    def show_survey(self, survey: Contents | None, hide_names: bool = False) -> None:
        if survey is None or self.survey is None or survey.token != self.survey.token:
            self.opener.setChecked(False)
        self.survey = survey
        lines = survey.names if survey else {}
        if survey and hide_names:  # nor in the order in which they came, which the class saw
            data = survey.data()
            animals = dict(zip(data.people, animals_of(data)))
            lines = dict(
                sorted(((k, animals[name]) for k, name in lines.items()), key=itemgetter(1))
            )
        self.shown_names = lines
        self.names.show_lines(lines)
        self.count.setText(survey.head_count if survey else "")
        self._show_panel()

    def hideEvent(self, event: QHideEvent) -> None:
        self.opener.setChecked(False)

    def _show_panel(self) -> None:
        survey, is_open = self.survey, self.opener.isChecked()
        count = len(survey.unchecked) + len(survey.waiting) if survey else 0
        words = _("Hide the Checks ({count})") if is_open else _("Check Names ({count})")
        self.opener.setText(words.format(count=count))
        self.opener.setFont(scaled(self.font(), 1, bold=count > 0))
        self.panel.setVisible(is_open)
        lines, notes = {}, []
        if survey and is_open:
            lines = {each.id: f"{survey.names[each.id]}: {each.name}" for each in survey.unchecked}
            lines |= {each.id: survey.about_waiting(each) for each in survey.waiting}
            missing = _("Missing: {names}").format(names=listing(survey.missing, 40))
            notes = [missing * bool(survey.missing), *own_taste_notes(survey.data())]
        self.typed.show_lines(lines)
        self.missing.say(notes)
        self._enable()

    def _on_selection(self, one: Answers, other: Answers) -> None:
        if one.chosen is not None:
            other.clearSelection()
        self._enable()

    def _enable(self) -> None:
        is_pupil = self.survey is not None and self.chosen in self.survey.names
        self.rename.setEnabled(is_pupil)
        self.correct.setEnabled(is_pupil)
        self.remove.setEnabled(self.chosen is not None)
        self.accept.setEnabled(self.typed.chosen is not None)
        self.accept_all.setEnabled(self.survey is not None and bool(self.survey.unchecked))

    def accept_chosen(self) -> None:
        if self.survey and (answer := self.survey.answer(self.typed.chosen)):
            self._ask(changes.accept, [(answer.id, answer.name)])

    def accept_names(self) -> None:
        """And shut the panel, or the next name would appear in it as it is typed."""
        if self.survey:
            self._ask(changes.accept, [(each.id, each.name) for each in self.survey.unchecked])
            self.opener.setChecked(False)

    def ask_for_name(self) -> None:
        if self.survey and (answer := self.survey.answer(self.chosen)):
            shown = self.shown_names[answer.id]
            start = shown if shown == answer.name else ""
            choices = [start, *self.survey.missing] if self.opener.isChecked() else [start]
            name, agreed = QInputDialog.getItem(self, _("Rename"), _("Name:"), choices)
            if agreed and name.strip():
                self._ask(changes.rename, answer.id, name)

    def ask_to_remove(self) -> None:
        if self.survey and (answer := self.survey.answer(self.chosen)):
            question = _("Remove the answer of {name}? This cannot be undone.")
            if answer.replaces:
                question = _("Remove the new picks of {name}, and keep the first ones?")
            name = self.shown_names[answer.replaces or answer.id]
            if confirmed(self, question.format(name=name), _("Remove")):
                self._ask(changes.remove, answer.id)

    def ask_for_picks(self, answer: int | None) -> None:
        """Of a new pupil, if `answer` is None."""
        if self.survey is None:
            return
        dialog = PicksDialog(self, self.survey, answer)
        dialog.name.setText(self.shown_names.get(answer or 0, ""))
        if dialog.exec():
            if answer is None:
                self._ask(changes.add_pupil, dialog.name.text(), dialog.picks)
            else:
                self._ask(changes.set_picks, answer, dialog.picks)
        dialog.deleteLater()
