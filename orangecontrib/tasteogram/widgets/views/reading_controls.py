"""How a file was read, and the controls that overrule it."""

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QComboBox, QHBoxLayout, QLabel, QPushButton, QWidget

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.interpreting import Reading
from orangecontrib.tasteogram.reading.shapes.base import other_side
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


class _Choice(QWidget):
    def __init__(self, label: str) -> None:
        super().__init__()
        self.combo = QComboBox(minimumContentsLength=16)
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
    """Each control shows only where the file leaves that choice."""

    chosen = Signal(str, object)
    """The name of a field of `Options`, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self.swap = QPushButton(_("Swap People and Items"), autoDefault=False)
        self.sheet, self.encoding = _Choice(_("Sheet:")), _Choice(_("Text encoding:"))
        self.threshold = ThresholdControl()
        self._reading = Reading()
        self.swap.clicked.connect(self._swap)
        for name, choice in (("sheet", self.sheet), ("encoding", self.encoding)):
            choice.combo.activated.connect(
                lambda _index, name=name, box=choice.combo: self.chosen.emit(
                    name, box.currentData() or None
                )
            )
        self.threshold.changed.connect(lambda value: self.chosen.emit("threshold", value))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(16)
        for control in (self.swap, self.sheet, self.encoding, self.threshold):
            layout.addWidget(control)
        layout.addStretch()
        self.show_for(Reading(), None, None)

    def show_for(self, reading: Reading, rows: str | None, encoding: str | None) -> None:
        """`rows` and `encoding` are the user's choices, which must stay open to undoing."""
        self._reading = reading
        found = reading.found
        self.swap.setVisible(bool(found.rows if found else rows))
        names = {name: name for name in reading.sheets}
        missing = any(names) and reading.sheet not in names
        self.sheet.offer(names, reading.sheet, len(names) > 1 or missing)
        automatic = _("Automatic")
        if reading.encoding and not encoding:
            automatic = _("Automatic: {encoding}").format(encoding=reading.encoding)
        known = {name: f"{name} ({region})" for name, region in _encodings().items()}
        shown = bool(encoding or reading.encoding)
        self.encoding.offer({"": automatic, **known}, encoding or "", shown)
        if not (found and found.data.rated and self.threshold.spin.hasFocus()):
            self.threshold.show_for(found.data if found else None)

    def _swap(self) -> None:
        found = self._reading.found
        self.chosen.emit("rows", other_side(found.rows) if found and found.rows else None)
