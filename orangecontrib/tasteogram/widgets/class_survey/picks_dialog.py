"""Where the teacher enters a pupil's picks, or corrects them."""

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import (
    QCheckBox,
    QCompleter,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.contents import Contents, Picks
from orangecontrib.tasteogram.classroom.pupil_names import LONGEST_NAME
from orangecontrib.tasteogram.classroom.rules import MOST_STARS
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.widgets.views.choices import dialog_buttons
from orangecontrib.tasteogram.widgets.views.text import Note

COLUMNS = 3


class PicksDialog(QDialog):
    def __init__(self, parent: QWidget, survey: Contents, answer_id: int | None) -> None:
        super().__init__(parent, windowTitle=_("A pupil's picks"))
        self.survey, self.answer = survey, survey.answer(answer_id)
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setEnabled(self.answer is None)
        self.name.setCompleter(QCompleter(survey.missing, self, caseSensitivity=Qt.CaseInsensitive))
        self.status, self.controls = Note(), dict[int, QCheckBox | QSpinBox]()
        scroll, layout = QScrollArea(widgetResizable=True), QFormLayout(self)
        scroll.setWidget(self._cards(self.answer.picks if self.answer else {}))
        layout.addRow(_("Name:"), self.name)
        for row in (scroll, self.status, dialog_buttons(self, _("Save"))):
            layout.addRow(row)
        self.resize(860, 640)
        self._count()

    def _cards(self, picks: Picks) -> QWidget:
        page, cards = QWidget(), self.survey.shown_cards
        grid, rows = QGridLayout(page), -(-len(cards) // COLUMNS)
        grid.setVerticalSpacing(2)
        for card in cards:
            column, row = divmod(card.number - 1, rows)
            title = f"{card.number}  {shortened(card.title, 30)}"
            if self.survey.rules.stars:
                control = QSpinBox(maximum=MOST_STARS, specialValueText="–", suffix=" ★")
                control.setValue(picks.get(card.number, 0))
                control.setAccessibleName(title)
                control.valueChanged.connect(self._count)
                grid.addWidget(QLabel(title, textFormat=Qt.PlainText), row, 2 * column + 1)
            else:
                control = QCheckBox(title.replace("&", "&&"), checked=card.number in picks)
                control.toggled.connect(self._count)
            grid.addWidget(control, row, 2 * column)
            grid.setColumnStretch(2 * column + 1, 1)
            self.controls[card.number] = control
        grid.setRowStretch(rows, 1)
        return page

    @property
    def picks(self) -> Picks:
        given = {
            number: control.value() if isinstance(control, QSpinBox) else int(control.isChecked())
            for number, control in self.controls.items()
        }
        return {number: stars for number, stars in given.items() if stars}

    def _count(self) -> None:
        count = len(self.picks)
        so_far = _("Chosen: {count}").format(count=count)
        self.status.say([so_far, self.survey.rules.to_do(count)], " · ")

    def accept(self) -> None:
        """Tried here first, so that a refusal does not cost the ticks."""
        try:
            if self.answer is None:
                changes.add_pupil(self.survey, self.name.text(), self.picks)
            else:
                changes.set_picks(self.survey, self.answer.id, self.picks)
        except Refusal as refusal:
            self.status.say([str(refusal)])
        else:
            super().accept()
