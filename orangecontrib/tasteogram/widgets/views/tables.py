"""Tables of plain text that are only looked at. One model serves them all."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from AnyQt.QtCore import QAbstractTableModel, QModelIndex, Qt
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QHeaderView, QTableView

from orangecontrib.tasteogram.widgets.views.text import tooltip


class CellLook(NamedTuple):
    """How one cell differs from a plain one."""

    color: QColor | None = None
    background: QColor | None = None
    swatch: QColor | None = None
    """The colour of a small square before the text."""
    is_centred: bool = False


def _plain_look(_row: int, _column: int) -> CellLook:
    return CellLook()


class TextRows(QAbstractTableModel):
    """Any number of rows of text, each of which is worked out when it is first drawn.

    `row` gives the texts of the row with a number, and `look` the look of a row's cell in a column.
    A cell's tooltip is its whole text, as the column may cut that short.
    """

    def __init__(
        self,
        header: Sequence[str],
        count: int,
        row: Callable[[int], Sequence[str]],
        look: Callable[[int, int], CellLook] = _plain_look,
        header_tips: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.header = header
        self.row = cache(row)
        self._count = count
        self._look = look
        self._header_tips = dict(enumerate(header_tips))

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return self._count

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.header)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        # Qt asks for a first section even of a table that has none.
        if side != Qt.Horizontal or not 0 <= section < len(self.header):
            return None
        if role == Qt.ToolTipRole and (tip := self._header_tips.get(section)):
            return tooltip(tip)
        return self.header[section] if role == Qt.DisplayRole else None

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        if role in (Qt.DisplayRole, Qt.ToolTipRole):
            texts = self.row(row)
            text = texts[column] if column < len(texts) else ""
            return tooltip(text) if text and role == Qt.ToolTipRole else text
        look = self._look(row, column)
        by_role = {
            Qt.ForegroundRole: look.color,
            Qt.BackgroundRole: look.background,
            Qt.DecorationRole: look.swatch,
            Qt.TextAlignmentRole: int(Qt.AlignCenter) if look.is_centred else None,
        }
        return by_role.get(role)


class RowsView(QTableView):
    """Shows `TextRows`, in stripes and with no row numbers. Its user sizes the columns."""

    def __init__(self, **properties: Any) -> None:
        """Make the view. `properties` are Qt's, and overrule the usual ones."""
        usual = {"showGrid": False, "alternatingRowColors": True, "wordWrap": False}
        super().__init__(**usual | properties)
        self.rows: TextRows | None = None
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)

    def show_model(self, rows: TextRows | None) -> None:
        self.setModel(rows)
        self.rows = rows  # Qt does not keep a model alive

    def set_row_height(self, lines: int = 1, padding: int = 6) -> None:
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + padding)


class TextTable(RowsView):
    """A table of a few rows, which are all at hand. Its columns are as wide as their texts."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.contents: tuple[Sequence[str], Sequence[Sequence[str]]] = (), ()
        """The header and the rows, for a report."""
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeToContents)
        self.horizontalHeader().setStretchLastSection(True)

    def show_rows(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        look: Callable[[int, int], CellLook] = _plain_look,
        header_tips: Sequence[str] = (),
    ) -> None:
        """Show these rows of texts. `look` gives a cell's look by its row and column."""
        self.contents = header, rows
        self.show_model(TextRows(header, len(rows), rows.__getitem__, look, header_tips))
