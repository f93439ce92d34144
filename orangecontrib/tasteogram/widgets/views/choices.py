"""Asking the teacher to choose: from a list, yes or no, or where to save."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from AnyQt.QtCore import QLocale, Qt
from AnyQt.QtGui import QMouseEvent
from AnyQt.QtWidgets import (
    QAbstractSpinBox,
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

from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.i18n import ENGLISH, _


def choice(
    box: QWidget,
    widget: QWidget,
    setting: str,
    options: Mapping[Any, str],
    label: str = "",
    callback: Callable[[], None] = lambda: None,
) -> QComboBox:
    """A drop-down list of texts. The setting holds a key, which is the same in every language."""
    keys, row = list(options), gui.hBox(box)
    if getattr(widget, setting) not in keys:
        setattr(widget, setting, keys[0])
    combo = QComboBox(accessibleName=label)
    combo.addItems(list(options.values()))
    combo.setCurrentIndex(keys.index(getattr(widget, setting)))

    def chosen(index: int) -> None:
        setattr(widget, setting, keys[index])
        callback()

    combo.currentIndexChanged.connect(chosen)
    if label:
        gui.widgetLabel(row, label)
    row.layout().addWidget(combo, 1)
    setattr(widget.controls, setting, combo)
    return combo


def forget_default_language(settings: dict[str, Any], version: int | None) -> None:
    """Settings of version 1 held English whether or not anyone chose it."""
    if (version or 1) < 2 and settings.get("language") == ENGLISH:
        settings["language"] = ""


def number(
    box: QWidget,
    widget: QWidget,
    setting: str,
    allowed: Range,
    label: str,
    callback: Callable[[], None],
    step: float = 1,
) -> QAbstractSpinBox:
    """A box for a number in a range. Where the range takes None, a step below it is Automatic."""
    automatic = None in allowed
    least, most = allowed.least - automatic, min(allowed.most, 99_999)
    make = gui.spin if allowed.whole else gui.doubleSpin
    spin = make(box, widget, setting, least, most, step, label=label, callback=callback)
    spin.setKeyboardTracking(False)
    if automatic:
        spin.setSpecialValueText(_("Automatic"))
    return spin


class OneClickButton(QPushButton):
    """A double click counts once: the second would undo the first, or land on the next target."""

    def __init__(self, text: str, action: Callable[[], None] | None = None, **more: Any) -> None:
        super().__init__(text, autoDefault=False, **more)
        if action is not None:
            self.clicked.connect(lambda: action())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


def button(
    box: QWidget, text: str, action: Callable[[], None] | None, **more: Any
) -> OneClickButton:
    """Added at the end of the box."""
    box.layout().addWidget(added := OneClickButton(text, action, **more))
    return added


def advanced(box: QWidget) -> QWidget:
    """A box for the controls that few need. It is shut until its heading is clicked."""
    heading = QToolButton(text=_("Advanced"), checkable=True, autoRaise=True)
    heading.setToolButtonStyle(Qt.ToolButtonTextBesideIcon)
    box.layout().addWidget(heading)
    inside = gui.vBox(box)

    def switch(is_open: bool) -> None:
        heading.setArrowType(Qt.DownArrow if is_open else Qt.RightArrow)
        inside.setVisible(is_open)

    heading.toggled.connect(switch)
    switch(False)
    return inside


def narrow_list(letters: int = 14) -> QComboBox:
    """A drop-down list that a long entry does not widen."""
    combo = QComboBox(minimumContentsLength=letters)
    combo.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
    return combo


def fill(combo: QComboBox, choices: Mapping[Any, str], current: object) -> None:
    """Texts by key. It is left alone if nothing changed, as it may be open."""
    shown = [(combo.itemData(i), combo.itemText(i)) for i in range(combo.count())]
    if shown != list(choices.items()):
        combo.clear()
        for key, text in choices.items():
            combo.addItem(text, key)
    combo.setCurrentIndex(list(choices).index(current) if current in choices else -1)


def dialog_buttons(dialog: QDialog, verb: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox(accepted=dialog.accept, rejected=dialog.reject)
    buttons.addButton(verb, QDialogButtonBox.AcceptRole).setDefault(True)
    buttons.addButton(_("Cancel"), QDialogButtonBox.RejectRole)
    return buttons


def confirmed(parent: QWidget, question: str, verb: str) -> bool:
    """For what cannot be undone, so Enter means no."""
    box = QMessageBox(QMessageBox.Warning, verb, question, QMessageBox.NoButton, parent)
    box.setTextFormat(Qt.PlainText)
    agree = box.addButton(verb, QMessageBox.DestructiveRole)
    box.setDefaultButton(box.addButton(_("Cancel"), QMessageBox.RejectRole))
    box.exec()
    return box.clickedButton() is agree


def local_paper() -> str:
    return "letter" if QLocale().name()[-2:] in ("US", "CA", "MX") else "a4"


def ask_where_to_save(parent: QWidget, name: str, kind: str) -> Path | None:
    """`name` is the suggested file name. Its ending is added before asking about replacing."""
    suffix = name.rpartition(".")[2]
    dialog = QFileDialog(parent, "", str(user_documents_path()), f"{kind} (*.{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
