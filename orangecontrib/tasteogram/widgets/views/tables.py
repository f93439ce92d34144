"""A small table of plain text that is only looked at."""

from collections.abc import Sequence

from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from orangecontrib.tasteogram.widgets.views.text import tooltip


class TextTable(QTableWidget):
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
