"""How a file was read, and the controls that overrule it."""

import re
from dataclasses import replace
from typing import Any

from AnyQt.QtCore import QSignalBlocker
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import (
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
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list
from orangecontrib.tasteogram.widgets.views.threshold import ThresholdControl


def _encodings() -> dict[str, str]:
    """Give the encodings that are offered, each with the script or the region that it is for."""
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


class _LabelledList(QWidget):
    """A drop-down list with its label, which are shown and hidden together."""

    def __init__(self, label: str, letters: int) -> None:
        super().__init__()
        self.combo = narrow_list(letters)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(QLabel(label))
        layout.addWidget(self.combo)

    def offer(self, choices: dict[str, str], current: str, shown: bool) -> None:
        """List these texts by their keys, and select the key `current` if it is among them."""
        self.setVisible(shown)
        fill(self.combo, choices, current)
        popup = self.combo.view()  # unlike the closed list, it must show each text whole
        popup.setMinimumWidth(popup.sizeHintForColumn(0) + 24)


class ReadingControls(QWidget):
    """Two rows of controls. Each is shown only where the table leaves that choice."""

    changed = Signal(Options)
    """Gives all the options, with the one that the user has just changed."""

    def __init__(self) -> None:
        super().__init__()
        self._reading = Reading()
        self._options = Options()
        self.undo = QPushButton(_("Undo Corrections"), autoDefault=False, clicked=self._undo)
        """The editor places this button, under the table."""
        self._source_row = self._new_source_row()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for row in (self._source_row, self._new_values_row()):
            row.layout().addStretch()
            layout.addWidget(row)
        self.show_for(Reading(), Options())

    def _new_source_row(self) -> QWidget:
        """Make the controls that say which part of the file is read, and as what."""
        self.question = _LabelledList(_("Question:"), letters=34)
        self.question.combo.setPlaceholderText(_("Choose…"))
        self.question.combo.activated.connect(self._on_question)
        self.links = _LabelledList(_("The items are"), letters=24)
        self.links.combo.activated.connect(self._on_links)
        self.sheet = _LabelledList(_("Sheet:"), letters=10)
        self.sheet.combo.activated.connect(self._on_sheet)
        self.encoding = _LabelledList(_("Text encoding:"), letters=19)
        self.encoding.combo.activated.connect(self._on_encoding)
        return _row(self.question, self.links, self.sheet, self.encoding, spacing=16)

    def _new_values_row(self) -> QWidget:
        """Make the controls that say what the cells mean."""
        self.swap = QPushButton(_("Swap People and Items"), autoDefault=False, clicked=self._swap)
        self.kind = _LabelledList(_("The values are"), letters=8)
        self.kind.combo.setPlaceholderText("?")
        self.kind.combo.activated.connect(self._on_kind)

        self.low = self._new_end_of_scale()
        self.high = self._new_end_of_scale()
        # Translators: the ends of a rating scale: "from 1 to 5".
        self.scale = _row(QLabel(_("from")), self.low, QLabel(_("to")), self.high)
        self.threshold = ThresholdControl()
        self.threshold.changed.connect(lambda value: self._change(threshold=value))

        self.missing = QLineEdit(editingFinished=self._on_missing)
        self.missing.setFixedWidth(80)
        self.missing.setToolTip(_("Cells that stand for no answer, such as 99. Part them with ;"))
        self.no_answer = _row(QLabel(_("No answer:")), self.missing)
        self.no_answer.setSizePolicy(QSizePolicy.Fixed, QSizePolicy.Fixed)
        return _row(self.swap, self.kind, self.scale, self.threshold, self.no_answer, spacing=16)

    def _new_end_of_scale(self) -> QDoubleSpinBox:
        spin = QDoubleSpinBox(
            decimals=1, minimum=-1e6, maximum=1e6, keyboardTracking=False, maximumWidth=70
        )
        spin.valueChanged.connect(self._on_scale)
        return spin

    # Showing a reading.

    def show_for(self, reading: Reading, options: Options) -> None:
        """Set the controls to how the table was read with these options."""
        self._reading = reading
        self._options = options
        has_corrections = options != Options(sheet=options.sheet)
        self.undo.setVisible(has_corrections)

        self._offer_questions(reading)
        self._offer_links(reading.data)
        self._offer_sheets(reading)
        self._offer_encodings(reading, options)
        lists = (self.question, self.links, self.sheet, self.encoding)
        self._source_row.setVisible(any(not each.isHidden() for each in lists))

        has_two_sides = reading.roles.layout in ("grid", "long list", "answers")
        self.swap.setVisible(has_two_sides or bool(options.rows))
        self._show_kind(reading, options)
        self._show_scale(reading.data, options)

    def _offer_questions(self, reading: Reading) -> None:
        """List a form's questions. If one has been read, the reading has it first."""
        questions = {str(place): text for place, (text, _column) in enumerate(reading.questions)}
        current = "0" if reading.roles.layout else ""
        self.question.offer(questions, current, shown=bool(questions))

    def _offer_links(self, data: Preferences | None) -> None:
        """Ask whether the items are people, if some title is also a name, be it only a number."""
        ways = {
            "none": _("no people"),
            "one-way": _("people, followed one way"),
            "mutual": _("people, friends both ways"),
        }
        current = None if data is None else links_mark(data)
        self.links.offer(ways, current or "", shown=current is not None)

    def _offer_sheets(self, reading: Reading) -> None:
        sheets = {name: name for name in reading.sheets}
        is_chosen_sheet_gone = any(sheets) and reading.sheet not in sheets
        self.sheet.offer(sheets, reading.sheet, shown=len(sheets) > 1 or is_chosen_sheet_gone)

    def _offer_encodings(self, reading: Reading, options: Options) -> None:
        encodings = {"": _("Automatic")}
        if reading.encoding and not options.encoding:
            encodings[""] = _("Automatic: {encoding}").format(encoding=reading.encoding)
        encodings |= {name: f"{name} ({region})" for name, region in _encodings().items()}
        is_text_file = bool(options.encoding or reading.encoding)
        self.encoding.offer(encodings, options.encoding or "", shown=is_text_file)

    def _show_kind(self, reading: Reading, options: Options) -> None:
        """Show what the values are and, unless they are picks, which of them mean no answer."""
        kinds = {
            "picks": _("picks"),
            "ratings": _("ratings"),
            "counts": _("counts"),
            "items": _("a list of items"),
        }
        roles = reading.roles
        kind = options.kind or (roles.kind if reading.data is not None else "")
        has_values = bool(roles.places(*VALUE_ROLES))
        has_choice = has_values or roles.layout == "item list" or bool(options.kind)
        self.kind.offer(kinds, kind, shown=has_choice)
        self.no_answer.setVisible(bool(options.missing) or (has_values and kind != "picks"))
        if not self.missing.isModified():  # a refresh must not wipe what is being typed
            self.missing.setText("; ".join(options.missing))

    def _show_scale(self, data: Preferences | None, options: Options) -> None:
        """Show the ends of the rating scale, and the threshold for a pick."""
        scale = data.scale if data is not None and data.rated else options.scale
        self.scale.setVisible(scale is not None)
        if scale is not None:
            for spin, end in zip((self.low, self.high), scale):
                with QSignalBlocker(spin):
                    spin.setValue(end)
        is_being_edited = data is not None and data.rated and self.threshold.spin.hasFocus()
        if not is_being_edited:
            self.threshold.show_for(data)

    # What the user does.

    def _change(self, **options: Any) -> None:
        self.changed.emit(replace(self._options, **options))

    def _swap(self) -> None:
        self.changed.emit(self._options.swapped(self._reading.roles.rows))

    def _undo(self) -> None:
        self.changed.emit(Options(sheet=self._options.sheet))

    def _on_sheet(self) -> None:
        """Start afresh, as the corrections were about the last sheet."""
        sheet = self.sheet.combo.currentData()
        self.changed.emit(Options(sheet=sheet, encoding=self._options.encoding))

    def _on_encoding(self) -> None:
        self._change(encoding=self.encoding.combo.currentData() or None)

    def _on_links(self) -> None:
        self._change(links=self.links.combo.currentData())

    def _on_kind(self) -> None:
        self._change(kind=self.kind.combo.currentData(), scale=None)

    def _on_question(self, place: int) -> None:
        """Read another question. What was said of the last one's values does not hold for it."""
        old = self._options
        _text, question = self._reading.questions[place]
        options = Options(
            rows=old.rows,
            sheet=old.sheet,
            encoding=old.encoding,
            header=old.header,
            columns=tuple((column, role) for column, role in old.columns if role not in PICK_ROLES),
            ignore=old.ignore,
            keep=old.keep,
            question=question,
        )
        self.changed.emit(options)

    def _on_scale(self) -> None:
        if self.low.value() < self.high.value():
            self._change(scale=(self.low.value(), self.high.value()), threshold=None)

    def _on_missing(self) -> None:
        if not self.missing.isModified():
            return
        self.missing.setModified(False)
        # A comma with no space after it may be a decimal one.
        codes = [code.strip() for code in re.split(r";|, ", self.missing.text())]
        self._change(missing=tuple(code for code in codes if code))
