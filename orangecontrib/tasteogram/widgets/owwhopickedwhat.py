"""The Who Picked What widget."""

from typing import NamedTuple

from Orange.data import Table
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input

from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading, read_book
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.signals.row_ids import with_ids_of
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.reading import (
    OutputTables,
    ReadingWidget,
    item_list_of,
)
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import input_setter


class ReadTable(NamedTuple):
    reading: Reading
    tables: OutputTables | None
    """None if the table could not be read, or there is a question about it."""


def read_table(
    table: Table, options: Options, item_table: Table | None, progress: Progress
) -> ReadTable:
    """Read an Orange table as a file would be read. Its rows keep their ids in the outputs."""
    item_list, notes = item_list_of(item_table)
    reading = read_book(TableBook(table), options, item_list, progress=part(progress, 0, 0.9))
    reading = reading.noting(*notes)
    if reading.data is None:
        return ReadTable(reading, tables=None)
    data = with_ids_of(reading.data, table, reading.roles)
    return ReadTable(reading, OutputTables.of(data, part(progress, 0.9, 1)))


class OWWhoPickedWhat(ReadingWidget):
    name = _("Who Picked What")
    description = _("Say which columns of any table are the people, the items and their picks.")
    icon = "icons/who-picked-what.svg"
    category = RECOMMENDERS_SHELF
    priority = 25
    keywords = "who picked what, roles, columns, ratings, survey, question, convert"

    class Inputs(ReadingWidget.Inputs):
        data = Input(_("Data"), Table, default=True)

    table: Table | None = None
    set_table = input_setter(Inputs.data, "table")

    def __init__(self) -> None:
        super().__init__()
        self.controlArea.layout().addWidget(self.editor)
        self.compute()

    def compute(self) -> None:
        if self.table is None:
            self.idle(_("No table to read. Connect File, or any other widget that sends data."))
        else:
            self.work(read_table, self.table, self.options, self.item_list)

    def show_result(self, result: ReadTable) -> None:
        self.show_reading(result.reading)

    def send_outputs(self, result: ReadTable) -> None:
        self.send_tables(result.tables)


if __name__ == "__main__":
    WidgetPreview(OWWhoPickedWhat).run(set_table=sample_table())
