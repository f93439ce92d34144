"""The items' attributes as the numbers that are measured, with the sums under them."""

from AnyQt.QtWidgets import QVBoxLayout, QWidget

from orangecontrib.tasteogram.explaining.attribute_table import AttributeTable
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.tables import TextTable
from orangecontrib.tasteogram.widgets.views.text import Note


class TableView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cells = TextTable()
        self.note = Note()
        self.sums = TextTable()
        self.cells.horizontalHeader().setStretchLastSection(False)
        layout = QVBoxLayout(self)
        for table in (self.cells, self.sums):
            table.set_row_height()
            table.setHorizontalScrollMode(TextTable.ScrollPerPixel)
        layout.addWidget(self.cells, 4)
        layout.addWidget(self.note)
        layout.addWidget(self.sums, 3)

    def show_table(self, table: AttributeTable, obstacle: str) -> None:
        """Show the table, with how to read it; or with the `obstacle` to measuring, if there is
        one.
        """
        self.cells.show_rows(table.header, table.rows)
        heading = _("From {title} to:").format(title=table.rows[1][0])
        self.sums.show_rows([heading], [[each] for each in table.sums])
        how = _(
            "After the arrow is what a cell counts. A 1 counts weight / √(2 × the item's 1s in "
            "that attribute), so that two items with nothing in common are one weight apart."
        )
        self.note.say([obstacle or how])
