"""Tables of plain text that are only looked at."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from AnyQt.QtCore import QAbstractTableModel, QModelIndex, Qt
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from orangecontrib.tasteogram.widgets.views.text import tooltip


class TextRows(QAbstractTableModel):
    """Any number of rows, each worked out when it is first drawn. `tints` colour the columns."""

    def __init__(
        self,
        header: Sequence[str],
        count: int,
        row: Callable[[int], Sequence[str]],
        tints: Sequence[QColor] = (),
    ) -> None:
        super().__init__()
        self.header, self.row = header, cache(row)
        self._count, self._tints = count, tints

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return self._count

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.header)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Qt.DisplayRole) -> Any:
        return self.header[section] if (side, role) == (Qt.Horizontal, Qt.DisplayRole) else None

    def data(self, index: QModelIndex, role: int = Qt.DisplayRole) -> Any:
        if role in (Qt.DisplayRole, Qt.ToolTipRole):
            text = self.row(index.row())[index.column()]
            return tooltip(text) if text and role == Qt.ToolTipRole else text
        return self._tints[index.column()] if role == Qt.BackgroundRole and self._tints else None


class TextTable(QTableWidget):
    """For a few rows. Its columns are as wide as their texts."""

    def __init__(self) -> None:
        super().__init__(
            editTriggers=QTableWidget.NoEditTriggers,
            showGrid=False,
            alternatingRowColors=True,
            wordWrap=False,
        )
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeToContents)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignLeft)
        self.contents: tuple[Sequence[str], Sequence[Sequence[str]]] = (), ()

    def show_rows(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.contents = header, rows
        self.setRowCount(0)  # or each new cell would have all columns measured again
        self.setColumnCount(len(header))
        self.setHorizontalHeaderLabels(header)
        self.setRowCount(len(rows))
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                self.setItem(row, column, cell := QTableWidgetItem(text))
                cell.setToolTip(tooltip(text))
