"""The Pool Classes widget."""

from collections import Counter

from AnyQt.QtCore import QSize
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem
from Orange.data import Table
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import MultiInput, Output

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.framework.base import TasteWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.pool_classes.job import TOP, Pooled, pool
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class OWPoolClasses(TasteWidget):
    name = _("Pool Classes")
    description = _("Put two or more classes together, and compare their favourites.")
    icon = "icons/pool-classes.svg"
    priority = 27
    keywords = "pool classes, compare, merge, join, concatenate"
    want_main_area = False

    class Inputs:
        data = MultiInput(_("Data"), Table, filter_none=True)

    class Outputs:
        data = Output(_("Data"), Table, default=True)
        people = Output(_("People"), Table)

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Table] = []
        self.shown: Pooled | None = None
        self.view, self.notes = QTableWidget(TOP, 0, font=scaled(self.font(), 1.5)), Note()
        self.view.setEditTriggers(QTableWidget.NoEditTriggers)
        for header in (self.view.horizontalHeader(), self.view.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.Stretch)
        self.notes.setFont(scaled(self.font(), 1.3))
        self.stage = Stage(self.view)
        self.controlArea.layout().addWidget(self.stage, 1)
        self.controlArea.layout().addWidget(self.notes)
        self.handleNewSignals()

    def sizeHint(self) -> QSize:
        return QSize(1000, 620)

    @Inputs.data
    def set_data(self, index: int, table: Table) -> None:
        self.tables[index] = table

    @Inputs.data.insert
    def insert_data(self, index: int, table: Table) -> None:
        self.tables.insert(index, table)

    @Inputs.data.remove
    def remove_data(self, index: int) -> None:
        del self.tables[index]

    def handleNewSignals(self) -> None:
        if self.tables:
            self.work(pool, list(self.tables), done=self.on_result)
        else:
            self.idle(_("Nothing to pool. Connect a Pumice File for each class."))

    def on_result(self, result: Pooled) -> None:
        self.shown = result
        self.redraw()
        self.Outputs.data.send(result.tables[0])
        self.Outputs.people.send(result.tables[1])

    def redraw(self) -> None:
        if (result := self.shown) is None:
            return
        classes = Counter(item for top in result.tops for item, _count in top)
        titles = self.on_screen(result.data).items
        self.view.clear()
        self.view.setColumnCount(len(result.tops))
        self.view.setHorizontalHeaderLabels(result.headings)
        for column, top in enumerate(result.tops):
            for row, (item, count) in enumerate(top):
                cell = QTableWidgetItem(f"{titles[item]} ({count})")
                if classes[item] > 1:
                    cell.setBackground(QColor(27, 158, 90, 60))
                self.view.setItem(row, column, cell)
        self.notes.say([_("Green: also in another class's top ten."), *result.notes], "\n")
        self.stage.present(self.view)

    on_names_switched = redraw

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.data.send(None)
        self.Outputs.people.send(None)

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes(self.shown.notes)
            cells = (
                [self.view.item(row, i) for i in range(len(self.shown.tops))] for row in range(TOP)
            )
            rows = ([cell.text() if cell else "" for cell in row] for row in cells)
            self.report_rows(self.shown.headings, rows)


if __name__ == "__main__":
    WidgetPreview(OWPoolClasses).run(insert_data=[(0, sample_table()), (1, sample_table())])
