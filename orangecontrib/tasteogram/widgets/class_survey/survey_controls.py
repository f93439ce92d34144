"""Class Survey's controls: which survey, its cards, and its rules."""

from pathlib import Path

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QGroupBox, QSpinBox

from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.i18n import _, languages

_BROWSE = "browse:"


def _list() -> QComboBox:
    combo = QComboBox(minimumContentsLength=14)
    combo.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
    return combo


class SurveyChooser(QGroupBox):
    survey_chosen = Signal(str)
    """A key, or "" for a new survey."""
    cards_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(_("Survey"))
        self.surveys, self.cards, self._source = _list(), _list(), ""
        self.surveys.activated.connect(lambda: self.survey_chosen.emit(self.surveys.currentData()))
        self.cards.activated.connect(self._on_cards)
        layout = QFormLayout(self)
        layout.addRow(self.surveys)
        layout.addRow(_("Cards:"), self.cards)

    def show_choices(self, keys: list[str], key: str, source: str, from_input: bool) -> None:
        self._source = source
        resumed = {each: _("Resume {key}").format(key=each) for each in keys}
        _fill(self.surveys, {"": _("New survey"), **resumed}, key)
        reused = {each: _("The cards of {key}").format(key=each) for each in keys}
        sets = {each.source: each.label for each in SAMPLES.values() if each.kind == "items"}
        choices = {**sets, _BROWSE: _("My own list…"), **reused}
        choices.setdefault(source, Path(source).name)
        if key or from_input:
            choices = {source: reused.get(key, _("From the Item List input"))}
        _fill(self.cards, choices, source)
        self.cards.setEnabled(len(choices) > 1)

    def _on_cards(self) -> None:
        source = self.cards.currentData()
        if source == _BROWSE:
            source = QFileDialog.getOpenFileName(self, _("Open a list of cards"))[0]
        self.cards_chosen.emit(source or self._source)


def _fill(combo: QComboBox, choices: dict[str, str], current: str) -> None:
    combo.clear()
    for key, text in choices.items():
        combo.addItem(text, key)
    combo.setCurrentIndex(combo.findData(current))


class RulesEditor(QGroupBox):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(_("Each pupil"))
        self.least, self.most = (QSpinBox(minimum=1, keyboardTracking=False) for _i in range(2))
        self.shuffled, self.language = QCheckBox(_("Sees the cards shuffled")), _list()
        _fill(self.language, languages(), "")
        self.least.valueChanged.connect(lambda n: self.most.setValue(max(self.most.value(), n)))
        self.most.valueChanged.connect(lambda n: self.least.setValue(min(self.least.value(), n)))
        signals = (self.least.valueChanged, self.most.valueChanged, self.shuffled.toggled)
        for signal in (*signals, self.language.currentIndexChanged):
            signal.connect(lambda: self.changed.emit())
        layout = QFormLayout(self)
        layout.addRow(_("Picks at least:"), self.least)
        layout.addRow(_("Picks at most:"), self.most)
        layout.addRow(_("Reads:"), self.language)
        layout.addRow(self.shuffled)

    def show_rules(self, rules: Rules, cards: int) -> None:
        with QSignalBlocker(self):
            for spin, value in ((self.least, rules.least), (self.most, rules.most)):
                spin.setMaximum(cards)
                spin.setValue(value)
            self.shuffled.setChecked(rules.shuffled)
            self.language.setCurrentIndex(max(self.language.findData(rules.language), 0))

    def rules(self, is_open: bool = True) -> Rules:
        picks = self.least.value(), self.most.value()
        return Rules(*picks, self.shuffled.isChecked(), self.language.currentData(), is_open)
