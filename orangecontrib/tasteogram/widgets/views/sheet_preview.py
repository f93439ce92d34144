"""The cells of a file as a spreadsheet shows them, coloured by what they were read as."""

from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor, QPalette, QStandardItem, QStandardItemModel
from AnyQt.QtWidgets import QAbstractItemView, QTableView

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import value_of
from orangecontrib.tasteogram.reading.preview import Preview, Row
from orangecontrib.tasteogram.reading.shapes.base import Role, Side
from orangecontrib.tasteogram.widgets.views.text import blend, scaled, tooltip

PEOPLE, ITEMS, PICKS = QColor("#2f7ed8"), QColor("#e8a020"), QColor("#3aa655")
_WIDEST = 260


class SheetPreview(QTableView):
    """Its model is Qt's own, so painting never waits for a file that Python is busy reading."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False, editTriggers=QAbstractItemView.NoEditTriggers)
        self.cells = QStandardItemModel(self)
        self.shown: tuple[Preview, Side | None, float] | None = None
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_sheet(self, preview: Preview, across: Side | None, threshold: float) -> None:
        """`across` is what the header names: people or items, if either."""
        if self.shown == (preview, across, threshold):
            return
        self.shown = preview, across, threshold
        scrolled = [
            (bar, bar.value()) for bar in (self.horizontalScrollBar(), self.verticalScrollBar())
        ]
        base, text = (self.palette().color(role) for role in (QPalette.Base, QPalette.Text))
        self._faint, self._bold = blend(text, base, 0.55), scaled(self.font(), 1, bold=True)
        self._tints = {"people": blend(base, PEOPLE, 0.22), "items": blend(base, ITEMS, 0.25)}
        self._picked = blend(base, PICKS, 0.3)
        self.cells.setRowCount(0)
        self.cells.setColumnCount(len(preview.letters))
        for row in preview.rows:
            cells = zip(row.cells, preview.roles)
            self.cells.appendRow([self._item(*cell, row, across, threshold) for cell in cells])
        self.cells.setVerticalHeaderLabels([str(row.line) for row in preview.rows])
        captions = _captions(across) | ({} if any(preview.roles) else {None: ""})
        labels = [f"{a}\n{captions[b]}".strip() for a, b in zip(preview.letters, preview.roles)]
        self.cells.setHorizontalHeaderLabels(labels)
        width = self.fontMetrics().horizontalAdvance
        for column, label in enumerate(labels):
            texts = [row.cells[column] for row in preview.rows if row.is_used or row.is_header]
            widest = max(map(width, [*label.split("\n"), *sorted(texts, key=len)[-3:]]))
            most = _WIDEST // 2 if preview.roles[column] == "picture" else _WIDEST
            self.setColumnWidth(column, min(int(widest * 1.15) + 16, most))
        self.updateGeometries()
        for bar, value in scrolled:
            bar.setValue(value)

    def _item(
        self, text: str, role: Role | None, row: Row, across: Side | None, threshold: float
    ) -> QStandardItem:
        item = QStandardItem(text)
        if len(text) > 15:
            item.setToolTip(tooltip(text))
        is_mark = role in ("picks", "ratings")
        if row.is_header:
            item.setFont(self._bold)
            if is_mark and across:
                item.setBackground(self._tints[across])
        elif not row.is_used or role is None:
            if self.shown and any(self.shown[0].roles):
                item.setForeground(self._faint)
        elif role in ("person", "item"):
            item.setBackground(self._tints["people" if role == "person" else "items"])
        elif is_mark and text:
            value = value_of(text)
            if value > threshold or (role == "picks" and value != 0 and len(text) > 3):
                item.setBackground(self._picked)
        if is_mark and across:
            item.setTextAlignment(Qt.AlignCenter)
        return item


def _captions(across: Side | None) -> dict[Role | None, str]:
    named = {"people": _("person"), "items": _("item"), None: ""}[across]
    return {
        "person": _("people"),
        "item": _("items"),
        "picks": named or _("picks"),
        "ratings": named or _("ratings"),
        "picture": _("pictures"),
        "attribute": _("attribute"),
        "time": _("time"),
        None: _("left out"),
    }
