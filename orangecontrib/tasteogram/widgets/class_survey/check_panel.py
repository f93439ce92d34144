"""The names and new picks that wait for the teacher, each with its own buttons."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QGridLayout, QListWidget, QVBoxLayout, QWidget

from orangecontrib.tasteogram.classroom import checks
from orangecontrib.tasteogram.classroom.changes.undoing import Action
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.explaining.notices import about_picks
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.widgets.views.choices import OneClickButton
from orangecontrib.tasteogram.widgets.views.text import Note


class ActionButtons(QWidget):
    """A column of buttons, one for each `Action`."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[OneClickButton] = []
        self.actions_shown: Sequence[Action] = ()
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)

    def show_actions(self, actions: Sequence[Action]) -> None:
        """Show a button for each action.

        Buttons are reused, so that an arriving answer loses no click.
        """
        self.actions_shown = actions
        for place in range(len(self.buttons), len(actions)):
            self.buttons.append(OneClickButton("", partial(self._choose, place)))
            self.grid.addWidget(self.buttons[-1], place, 0)
        for button, action in zip_longest(self.buttons, actions):
            button.setText(shortened(action.text, 36).replace("&", "&&") if action else "")
            button.setVisible(action is not None)

    def _choose(self, place: int) -> None:
        self.chosen.emit(self.actions_shown[place])


class CheckPanel(QWidget):
    """Lists a survey's checks. It holds what pupils typed only while it is given a survey."""

    def __init__(self) -> None:
        super().__init__()
        self.checks: list[checks.Check] = []
        self.rows = QListWidget(wordWrap=True, alternatingRowColors=True, spacing=3)
        self.notes = Note()
        self.for_all = ActionButtons()
        self.for_one = ActionButtons()
        self.rows.itemSelectionChanged.connect(self._show_buttons)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.for_all, self.rows, self.for_one, self.notes):
            layout.addWidget(widget)

    @property
    def chosen(self) -> checks.Check | None:
        return next((self.checks[index.row()] for index in self.rows.selectedIndexes()), None)

    def show_survey(self, survey: Contents | None) -> None:
        """List the checks, or none for None.

        If the selected one has been settled, none is selected.
        """
        chosen = self.chosen
        scrolled = self.rows.verticalScrollBar().value()
        self.rows.clearSelection()
        self.rows.clear()
        self.checks = []
        if survey is not None:
            self.checks = [
                *checks.names(survey),
                *checks.corrections(survey),
                *checks.tablets(survey),
            ]
        self.rows.addItems([check.text for check in self.checks])
        for row, check in enumerate(self.checks):
            if chosen and (check.text, check.about) == (chosen.text, chosen.about):
                self.rows.setCurrentRow(row)
        self.rows.verticalScrollBar().setValue(scrolled)
        self.for_all.show_actions(checks.all_names(survey).actions if survey else ())
        self.for_all.setEnabled(bool(survey and survey.unchecked))
        self.notes.say(map(str, about_picks(survey.data())) if survey else [])
        self.setVisible(survey is not None)

    def _show_buttons(self) -> None:
        self.for_one.show_actions(self.chosen.actions if self.chosen else ())
