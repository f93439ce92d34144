"""How a file was read, and the controls that overrule it."""

import re
from dataclasses import replace
from typing import Any

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading
from orangecontrib.tasteogram.reading.marks import links_mark
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, VALUE_ROLES
from orangecontrib.tasteogram.widgets.views.threshold import ThresholdControl


def _encodings() -> dict[str, str]:
    return {
        "UTF-8": _("Unicode"),
        "UTF-16": _("Unicode"),
        "Windows-1250": _("Central European"),
        "ISO-8859-2": _("Central European"),
        "IBM852": _("Central European"),
        "MacLatin2": _("Central European"),
        "Windows-1252": _("Western"),
        "ISO-8859-15": _("Western"),
        "IBM850": _("Western"),
        "MacRoman": _("Western"),
        "Windows-1251": _("Cyrillic"),
        "KOI8-R": _("Cyrillic"),
        "Windows-1253": _("Greek"),
        "Windows-1254": _("Turkish"),
        "Windows-1255": _("Hebrew"),
        "Windows-1256": _("Arabic"),
        "Windows-1257": _("Baltic"),
        "Windows-1258": _("Vietnamese"),
        "CP874": _("Thai"),
        "CP932": _("Japanese"),
        "CP949": _("Korean"),
        "GB18030": _("Chinese"),
        "Big5": _("Chinese"),
    }


def _row(*widgets: QWidget, spacing: int = 6) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return row


class _Choice(QWidget):
    def __init__(self, label: str, letters: int = 16) -> None:
        super().__init__()
        self.combo = QComboBox(minimumContentsLength=letters)
        self.combo.setSizeAdjustPolicy(QComboBox.AdjustToMinimumContentsLengthWithIcon)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(QLabel(label))
        layout.addWidget(self.combo)

    def offer(self, choices: dict[str, str], current: str, shown: bool) -> None:
        """A refresh leaves the list alone: the teacher may have it open."""
        self.setVisible(shown)
        combo = self.combo
        if [(combo.itemData(i), combo.itemText(i)) for i in range(combo.count())] != [
            *choices.items()
        ]:
            combo.clear()
            for value, text in choices.items():
                combo.addItem(text, value)
            combo.view().setMinimumWidth(combo.view().sizeHintForColumn(0) + 24)
        combo.setCurrentIndex(combo.findData(current))


class ReadingControls(QWidget):
    """Each control shows only where the table leaves that choice."""

    changed = Signal(Options)

    def __init__(self) -> None:
        super().__init__()
        self._reading, self._options = Reading(), Options()
        self.swap = QPushButton(_("Swap People and Items"), autoDefault=False, clicked=self._swap)
        self.undo = QPushButton(_("Undo Corrections"), autoDefault=False, clicked=self._undo)
        self.sheet, self.encoding = _Choice(_("Sheet:"), 10), _Choice(_("Text encoding:"), 19)
        self.question, self.kind = _Choice(_("Question:"), 34), _Choice(_("The values are"), 8)
        self.kind.combo.setPlaceholderText("?")
        self.question.combo.setPlaceholderText(_("Choose…"))
        self.sheet.combo.activated.connect(self._on_sheet)
        self.encoding.combo.activated.connect(
            lambda: self._set(encoding=self.encoding.combo.currentData() or None)
        )
        self.kind.combo.activated.connect(
            lambda: self._set(kind=self.kind.combo.currentData(), scale=None)
        )
        self.question.combo.activated.connect(self._on_question)
        self.links = _Choice(_("The items are"), 24)
        self.links.combo.activated.connect(lambda: self._set(links=self.links.combo.currentData()))
        self.low, self.high = (
            QDoubleSpinBox(
                decimals=1, minimum=-1e6, maximum=1e6, keyboardTracking=False, maximumWidth=70
            )
            for _end in range(2)
        )
        for spin in (self.low, self.high):
            spin.valueChanged.connect(self._on_scale)
        # Translators: the ends of a rating scale: "from 1 to 5".
        self.scale = _row(QLabel(_("from")), self.low, QLabel(_("to")), self.high)
        self.threshold = ThresholdControl()
        self.threshold.changed.connect(lambda value: self._set(threshold=value))
        self.missing = QLineEdit(editingFinished=self._on_missing)
        self.missing.setFixedWidth(80)
        self.missing.setToolTip(_("Cells that stand for no answer, such as 99. Part them with ;"))
        self.no_answer = _row(QLabel(_("No answer:")), self.missing)
        self.no_answer.setSizePolicy(QSizePolicy.Fixed, QSizePolicy.Fixed)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for controls in (
            (self.question, self.links, self.sheet, self.encoding),
            (self.swap, self.kind, self.scale, self.threshold, self.no_answer),
        ):
            layout.addWidget(row := _row(*controls, spacing=16))
            row.layout().addStretch()
        self.show_for(Reading(), Options())

    def show_for(self, reading: Reading, options: Options) -> None:
        self._reading, self._options = reading, options
        data, roles = reading.data, reading.roles
        self.swap.setVisible(roles.layout in ("grid", "long list", "answers") or bool(options.rows))
        self.undo.setVisible(options != Options(sheet=options.sheet))
        names = {name: name for name in reading.sheets}
        missing = any(names) and reading.sheet not in names
        self.sheet.offer(names, reading.sheet, len(names) > 1 or missing)
        automatic = _("Automatic")
        if reading.encoding and not options.encoding:
            automatic = _("Automatic: {encoding}").format(encoding=reading.encoding)
        known = {name: f"{name} ({region})" for name, region in _encodings().items()}
        shown = bool(options.encoding or reading.encoding)
        self.encoding.offer({"": automatic, **known}, options.encoding or "", shown)
        questions = {str(at): text for at, (text, _column) in enumerate(reading.questions)}
        self.question.offer(questions, "0" if roles.layout else "", bool(questions))
        self._offer_links(data)
        above = (self.question, self.links, self.sheet, self.encoding)
        self.question.parentWidget().setVisible(not all(control.isHidden() for control in above))

        has_values = bool(roles.places(*VALUE_ROLES))
        kinds = {
            "picks": _("picks"),
            "ratings": _("ratings"),
            "counts": _("counts"),
            "items": _("a list of items"),
        }
        kind = options.kind or (roles.kind if data is not None else "")
        self.kind.offer(
            kinds, kind, has_values or roles.layout == "item list" or bool(options.kind)
        )
        scale = data.scale if data is not None and data.rated else options.scale
        self.scale.setVisible(scale is not None)
        for spin, end in zip((self.low, self.high), scale or ()):
            with QSignalBlocker(spin):
                spin.setValue(end)
        if not (data is not None and data.rated and self.threshold.spin.hasFocus()):
            self.threshold.show_for(data)
        self.no_answer.setVisible(bool(options.missing) or (has_values and kind != "picks"))
        if not self.missing.isModified():
            self.missing.setText("; ".join(options.missing))

    def _offer_links(self, data: Preferences | None) -> None:
        """Where some name is a title too, be it only a number."""
        ways = {
            "none": _("no people"),
            "one-way": _("people, followed one way"),
            "mutual": _("people, friends both ways"),
        }
        current = None if data is None else links_mark(data)
        self.links.offer(ways, current or "", shown=current is not None)

    def _set(self, **options: Any) -> None:
        self.changed.emit(replace(self._options, **options))

    def _swap(self) -> None:
        self.changed.emit(self._options.swapped(self._reading.roles.rows))

    def _undo(self) -> None:
        self.changed.emit(Options(sheet=self._options.sheet))

    def _on_sheet(self) -> None:
        self.changed.emit(
            Options(sheet=self.sheet.combo.currentData(), encoding=self._options.encoding)
        )

    def _on_question(self, index: int) -> None:
        """What was said of the last question's values does not hold for the next."""
        old = self._options
        columns = tuple(pair for pair in old.columns if pair[1] not in PICK_ROLES)
        kept = Options(old.rows, old.sheet, old.encoding, header=old.header, columns=columns)
        question = self._reading.questions[index][1]
        self.changed.emit(replace(kept, ignore=old.ignore, keep=old.keep, question=question))

    def _on_scale(self) -> None:
        if self.low.value() < self.high.value():
            self._set(scale=(self.low.value(), self.high.value()), threshold=None)

    def _on_missing(self) -> None:
        if self.missing.isModified():
            self.missing.setModified(False)
            codes = re.split(r";|, ", self.missing.text())
            self._set(missing=tuple(filter(None, map(str.strip, codes))))
