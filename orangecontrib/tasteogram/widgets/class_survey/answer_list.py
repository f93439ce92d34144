"""Who has answered a survey, with buttons to rename and to remove."""

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QListWidget,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.classroom.survey import Answer
from orangecontrib.tasteogram.explaining.sentences import people_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.choices import confirmed
from orangecontrib.tasteogram.widgets.views.text import scaled


class AnswerList(QWidget):
    renamed = Signal(int, str)
    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.answers: list[Answer] = []
        self.count = QLabel(font=scaled(self.font(), 1.7, bold=True))
        self.names = QListWidget(font=scaled(self.font(), 1.4), isWrapping=True)
        self.names.setResizeMode(QListWidget.Adjust)
        self.names.setSpacing(2)
        self.names.itemDoubleClicked.connect(self.ask_for_name)
        self.names.itemSelectionChanged.connect(self._enable)
        self.rename = QPushButton(_("Rename…"), autoDefault=False, clicked=self.ask_for_name)
        self.remove = QPushButton(_("Remove…"), autoDefault=False, clicked=self.ask_to_remove)
        layout, buttons = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.count)
        layout.addWidget(self.names)
        layout.addLayout(buttons)
        buttons.addWidget(self.rename)
        buttons.addWidget(self.remove)
        self.setFixedWidth(290)

    @property
    def chosen(self) -> Answer | None:
        return self.answers[self.names.currentRow()] if self.names.selectedItems() else None

    def show_answers(self, answers: list[Answer]) -> None:
        """Whoever was selected stays selected while more answers come."""
        chosen = self.chosen
        self.names.clear()
        self.answers = answers
        self.names.addItems([answer.name for answer in answers])
        for row, answer in enumerate(answers):
            if chosen is not None and answer.id == chosen.id:
                self.names.setCurrentRow(row)
        self.count.setText(people_text(len(answers)))
        self._enable()

    def _enable(self) -> None:
        for button in (self.rename, self.remove):
            button.setEnabled(bool(self.names.selectedItems()))

    def ask_for_name(self) -> None:
        if (answer := self.chosen) is not None:
            name, agreed = QInputDialog.getText(self, _("Rename"), _("Name:"), text=answer.name)
            if agreed and name.strip():
                self.renamed.emit(answer.id, name)

    def ask_to_remove(self) -> None:
        question = _("Remove the answer of {name}? This cannot be undone.")
        if (answer := self.chosen) and confirmed(
            self, question.format(name=answer.name), _("Remove")
        ):
            self.removed.emit(answer.id)
