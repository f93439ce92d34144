"""Buttons, drop-down lists and small dialogs. Those for settings are in `setting_controls.py`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from AnyQt.QtCore import QLocale, Qt
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QPushButton,
    QToolButton,
    QWidget,
)
from Orange.widgets import gui
from platformdirs import user_documents_path

from orangecontrib.tasteogram.i18n import _


class OneClickButton(QPushButton):
    """A button on which a double click counts once.

    The second click would undo the first, or land on whatever has taken the button's place.
    """

    def __init__(
        self, text: str, action: Callable[[], None] | None = None, **properties: Any
    ) -> None:
        super().__init__(text, autoDefault=False, **properties)
        if action is not None:
            self.clicked.connect(lambda: action())  # without the `checked` that Qt would pass

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


def button(
    box: QWidget, text: str, action: Callable[[], None] | None, **properties: Any
) -> OneClickButton:
    """Add a `OneClickButton` at the end of the box."""
    added = OneClickButton(text, action, **properties)
    box.layout().addWidget(added)
    return added


def advanced(box: QWidget) -> QWidget:
    """Add a box for the controls that few need. It is shut until its heading is clicked."""
    heading = QToolButton(text=_("Advanced"), checkable=True, autoRaise=True)
    heading.setToolButtonStyle(Qt.ToolButtonTextBesideIcon)
    box.layout().addWidget(heading)
    inside = gui.vBox(box)

    def set_open(is_open: bool) -> None:
        heading.setArrowType(Qt.DownArrow if is_open else Qt.RightArrow)
        inside.setVisible(is_open)

    heading.toggled.connect(set_open)
    set_open(False)
    return inside


def narrow_list(letters: int = 14) -> QComboBox:
    """Make a drop-down list that a long entry does not widen."""
    combo = QComboBox(minimumContentsLength=letters)
    combo.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
    return combo


def fill(combo: QComboBox, choices: Mapping[Any, str], current: object) -> None:
    """Put these texts in a drop-down list, each with its key as its data, and select `current`.

    A list that has them already is not refilled, because the user may have it open.
    """
    shown = [(combo.itemData(row), combo.itemText(row)) for row in range(combo.count())]
    if shown != list(choices.items()):
        combo.clear()
        for key, text in choices.items():
            combo.addItem(text, key)
    no_row = -1
    combo.setCurrentIndex(list(choices).index(current) if current in choices else no_row)


def dialog_buttons(dialog: QDialog, verb: str) -> QDialogButtonBox:
    """Make a dialog's two buttons: one that accepts it and says `verb`, and Cancel."""
    buttons = QDialogButtonBox(accepted=dialog.accept, rejected=dialog.reject)
    accept = buttons.addButton(verb, QDialogButtonBox.AcceptRole)
    accept.setDefault(True)
    buttons.addButton(_("Cancel"), QDialogButtonBox.RejectRole)
    return buttons


def confirmed(parent: QWidget, question: str, verb: str) -> bool:
    """Ask before doing what cannot be undone. The button `verb` means yes, and Enter means no."""
    box = QMessageBox(QMessageBox.Warning, verb, question, QMessageBox.NoButton, parent)
    box.setTextFormat(Qt.PlainText)
    agree = box.addButton(verb, QMessageBox.DestructiveRole)
    cancel = box.addButton(_("Cancel"), QMessageBox.RejectRole)
    box.setDefaultButton(cancel)
    box.exec()
    return box.clickedButton() is agree


def local_paper() -> str:
    """Give the size of paper that is usual in this computer's country."""
    country = QLocale().name()[-2:]  # of a name such as en_US
    return "letter" if country in ("US", "CA", "MX") else "a4"


def ask_where_to_save(parent: QWidget, name: str, kind: str) -> Path | None:
    """Ask for a path, suggesting the file name `name`. Give None if the user cancels."""
    suffix = name.rpartition(".")[2]
    dialog = QFileDialog(parent, "", str(user_documents_path()), f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptSave)
    # With this, Qt adds a missing ending before it asks about replacing a file.
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    if not dialog.exec():
        return None
    return Path(dialog.selectedFiles()[0])
