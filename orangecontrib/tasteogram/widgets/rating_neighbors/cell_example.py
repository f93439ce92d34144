"""The working for one cell of the rating grid: in words, and as a table of the neighbors."""

from AnyQt.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.explaining.cell_sums import CellSums
from orangecontrib.tasteogram.widgets.views.colors import muted
from orangecontrib.tasteogram.widgets.views.tables import CellLook, RowsView, TextRows
from orangecontrib.tasteogram.widgets.views.text import Note, scaled


class CellExample(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = Note()
        self.lines = Note()
        self.heading.setFont(scaled(self.font(), 1.35, bold=True))
        self.lines.setFont(scaled(self.font(), 1.1))
        words = QWidget()
        column = QVBoxLayout(words)
        column.addWidget(self.heading)
        column.addWidget(self.lines)
        column.addStretch()
        scroll = QScrollArea(widgetResizable=True, frameShape=QFrame.NoFrame)
        scroll.setWidget(words)
        self.table = RowsView(
            selectionMode=RowsView.NoSelection, showGrid=True, alternatingRowColors=False
        )
        self.table.setHorizontalScrollMode(RowsView.ScrollPerPixel)
        self.table.verticalHeader().setDefaultSectionSize(24)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(scroll, 2)
        layout.addWidget(self.table, 3)

    def show_sums(self, sums: CellSums) -> None:
        """Show the working. Neighbors that were only tied are at the table's foot, in grey."""
        self.heading.say([sums.heading])
        self.lines.say(sums.lines, "\n")
        first_tied_row = len(sums.rows) - sums.tied
        quiet = muted(self.palette())

        def look(row: int, column: int) -> CellLook:
            is_figure = 0 < column < len(sums.header) - 1
            return CellLook(color=quiet if row >= first_tied_row else None, is_centred=is_figure)

        self.table.setVisible(bool(sums.rows))
        self.table.show_model(TextRows(sums.header, len(sums.rows), sums.rows.__getitem__, look))
        self.table.resizeColumnsToContents()
