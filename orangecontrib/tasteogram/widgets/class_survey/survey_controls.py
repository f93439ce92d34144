"""Class Survey's controls: which survey, its cards and class, its rules, and its buttons."""

from pathlib import Path

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFormLayout,
    QGroupBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)
from Orange.widgets import gui

from orangecontrib.tasteogram.classroom.changes.round_changes import results_caption
from orangecontrib.tasteogram.classroom.changes.teacher_changes import LONGEST_TITLE
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.keys import is_key
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.class_lists import ClassLists
from orangecontrib.tasteogram.datasets import CARD_SETS
from orangecontrib.tasteogram.i18n import _, languages
from orangecontrib.tasteogram.widgets.class_survey.class_chooser import ClassChooser
from orangecontrib.tasteogram.widgets.class_survey.job import SurveyState
from orangecontrib.tasteogram.widgets.views.choices import button, confirmed, fill, narrow_list
from orangecontrib.tasteogram.widgets.views.text import scaled


class SurveyButtons(QWidget):
    """The buttons that start, close, save and delete a survey. The widget connects them."""

    def __init__(self) -> None:
        super().__init__()
        QVBoxLayout(self).setContentsMargins(0, 0, 0, 0)
        self.start = button(self, "", None, font=scaled(self.font(), 1.5, bold=True))
        self.register = button(self, _("Type In from Paper"), None, checkable=True)
        row = gui.hBox(self)
        self.entry = button(row, "", None)
        self.results = button(row, "", None)
        self.layout().addStretch()
        self.cards = button(self, _("Save the Cards as PDF…"), None)
        self.excel = button(self, _("Save the Answers for Excel…"), None)
        self.delete = button(self, _("Delete This Survey…"), None)

    def show_state(self, host: Host | None, is_ready: bool, is_stored: bool) -> None:
        """Name and enable the buttons.

        A survey that `is_stored` can be deleted even if it will not open.
        """
        contents = host.contents if host else None
        is_closed = contents is not None and not contents.rules.is_open
        self.start.setText(_("Stop") if host and host.server else _("Start"))
        self.entry.setText(_("Reopen Entry") if is_closed else _("Close Entry"))
        self.results.setText(results_caption(contents))
        for control in (self.start, self.register, self.cards):
            control.setEnabled(is_ready)
        for control in (self.entry, self.excel):
            control.setEnabled(host is not None)
        self.results.setEnabled(host is not None and not host.survey.is_led)
        self.delete.setEnabled(is_stored)


_BROWSE, _FOLDER = "browse:", "folder:"
"""The keys of the two choices of cards that open a dialog."""


def agrees_to_delete(parent: QWidget, key: str) -> bool:
    question = _("Delete the survey {key} and all its answers for good? This cannot be undone.")
    return confirmed(parent, question.format(key=key), _("Delete"))


class SurveyChooser(QGroupBox):
    """Chooses the survey, and its name, cards and class list."""

    survey_chosen = Signal(str)
    """A key, or "" for a new survey."""
    cards_chosen = Signal(str)
    renamed = Signal(str)

    def __init__(self, lists: ClassLists) -> None:
        super().__init__(_("Survey"))
        self.surveys = narrow_list()
        self.cards = narrow_list()
        self._source = ""
        self.surveys.activated.connect(lambda: self.survey_chosen.emit(self.surveys.currentData()))
        self.cards.activated.connect(self._on_cards)
        self.name = QLineEdit(placeholderText=_("4b, library books"), maxLength=LONGEST_TITLE)
        self.class_list = ClassChooser(lists)
        layout = QFormLayout(self)
        self.name.editingFinished.connect(self._on_name)
        layout.setVerticalSpacing(4)
        layout.addRow(self.surveys)
        layout.addRow(_("Name:"), self.name)
        layout.addRow(_("Cards:"), self.cards)
        layout.addRow(_("Class:"), self.class_list)

    def show_choices(self, names: dict[str, str], key: str, source: str, from_input: bool) -> None:
        """Fill the lists of surveys and of cards, and select the survey `key` and the `source`.

        `names` has this computer's surveys, by key. `from_input` says that cards come on a wire.
        """
        self._source = source
        labels = {each: f"{name} ({each})" if name else each for each, name in names.items()}
        to_resume = {each: _("Resume {key}").format(key=label) for each, label in labels.items()}
        fill(self.surveys, {"": _("New survey"), **to_resume}, key)

        to_reuse = {
            each: _("The cards of {key}").format(key=label) for each, label in labels.items()
        }
        if key or from_input:  # then there is nothing to choose
            choices = {source: to_reuse.get(key, _("From the Item List input"))}
        else:
            bundled = {each.source: each.label for each in CARD_SETS}
            own = {_FOLDER: _("A folder of pictures…"), _BROWSE: _("My own list…")}
            choices = bundled | own | to_reuse
            choices.setdefault(source, Path(source).stem)
        fill(self.cards, choices, source)
        self.cards.setEnabled(len(choices) > 1)

    def show_class(self, now: SurveyState, last: SurveyState | None) -> None:
        """Show the survey's name and class.

        An open survey's are set only when they change, or typing would be disturbed.
        """
        contents = now.contents
        before = last.contents if last and last.host is now.host else None
        if contents is None:
            self.class_list.show_class(now.data.absent)
        elif before is None or (before.name, before.pupils) != (contents.name, contents.pupils):
            self.name.setText(contents.name)
            self.class_list.show_class(contents.pupils)

    def _on_name(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.renamed.emit(self.name.text())

    @property
    def name_to_give(self) -> str:
        """The name for a new survey.

        If none is typed, it is named after the class and the cards.
        """
        class_name = self.class_list.classes.currentData()
        if self.name.text().strip() or not class_name:
            return self.name.text()
        cards_have_a_title = self.cards.isEnabled() and not is_key(self._source)
        return f"{class_name}, {self.cards.currentText()}" if cards_have_a_title else class_name

    def _on_cards(self) -> None:
        source = self.cards.currentData()
        if source == _BROWSE:
            source = QFileDialog.getOpenFileName(self, _("Open a list of cards"))[0]
        elif source == _FOLDER:
            source = QFileDialog.getExistingDirectory(self, _("Choose a folder of pictures"))
        self.cards_chosen.emit(source or self._source)


class RulesEditor(QGroupBox):
    """The controls for a survey's `Rules`."""

    changed = Signal(dict)
    """The rules that the teacher has just changed, by their names in `Rules`."""

    def __init__(self) -> None:
        super().__init__(_("Each pupil"))
        self.least = QSpinBox(minimum=1, keyboardTracking=False, accessibleName=_("At least"))
        self.most = QSpinBox(minimum=1, keyboardTracking=False, accessibleName=_("At most"))
        self.kind = narrow_list()
        self.language = narrow_list()
        fill(self.kind, {False: _("Picks favourites"), True: _("Gives 1 to 5 stars")}, False)
        fill(self.language, languages(), "")
        self.shuffled = QCheckBox(_("Sees the cards shuffled"))
        self.trust = QCheckBox(_("Trust names"))
        self.trust.setToolTip(_("Shows whatever a pupil types as a name at once, unchecked."))
        emit = self.changed.emit
        # Either count pushes the other along, so that the least is never above the most.
        self.least.valueChanged.connect(lambda n: self._on_count(n, max(self.most.value(), n)))
        self.most.valueChanged.connect(lambda n: self._on_count(min(self.least.value(), n), n))
        self.kind.currentIndexChanged.connect(lambda index: emit({"stars": index == 1}))
        self.language.currentIndexChanged.connect(
            lambda: emit({"language": self.language.currentData()})
        )
        self.shuffled.toggled.connect(lambda on: emit({"shuffled": on}))
        self.trust.toggled.connect(lambda on: emit({"trust_names": on}))
        counts = QHBoxLayout()
        layout = QFormLayout(self)
        for widget, stretch in ((self.least, 1), (QLabel("–"), 0), (self.most, 1)):
            counts.addWidget(widget, stretch)
        layout.setVerticalSpacing(4)
        layout.addRow(self.kind)
        layout.addRow(_("How many:"), counts)
        layout.addRow(_("Reads:"), self.language)
        layout.addRow(self.shuffled)
        layout.addRow(self.trust)

    def _on_count(self, least: int, most: int) -> None:
        self._set_counts(least, most)
        self.changed.emit({"least": least, "most": most})

    def _set_counts(self, least: int, most: int) -> None:
        for spin, value in ((self.least, least), (self.most, most)):
            if spin.value() != value:  # or a number that is being typed would be lost
                with QSignalBlocker(spin):
                    spin.setValue(value)

    def show_rules(self, rules: Rules, cards: int, answered: bool = False) -> None:
        """Show the rules for so many `cards`.

        Once anyone has `answered`, picks and stars cannot be swapped.
        """
        with QSignalBlocker(self):
            for spin in (self.least, self.most):
                if spin.maximum() != cards:
                    spin.setMaximum(cards)
            self._set_counts(rules.least, rules.most)
            self.kind.setCurrentIndex(self.kind.findData(rules.stars))
            self.kind.setEnabled(not answered)
            self.shuffled.setChecked(rules.shuffled)
            self.trust.setChecked(rules.trust_names)
            self.language.setCurrentIndex(max(self.language.findData(rules.language), 0))
