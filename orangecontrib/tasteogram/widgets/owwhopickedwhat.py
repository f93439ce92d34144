"""The Who Picked What widget."""

from Orange.data import Table
from Orange.widgets.widget import Input

from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.books import Reading, read_book
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.widgets.role_editor.widget import ReadingWidget, Tables, item_list_of


def read_table(
    table: Table, options: Options, items: Table | None, progress: Progress
) -> tuple[Reading, Tables | None]:
    item_list, notes = item_list_of(items)
    reading = read_book(TableBook(table), options, item_list, progress=part(progress, 0, 0.9))
    reading = reading.noting(*notes)
    return reading, None if reading.data is None else Tables.of(
        reading.data, part(progress, 0.9, 1)
    )


class OWWhoPickedWhat(ReadingWidget):
    name = _("Who Picked What")
    description = _("Say which columns of any table are the people, the items and their picks.")
    icon = "icons/who-picked-what.svg"
    priority = 25
    keywords = "who picked what, roles, columns, ratings, survey, question, convert"

    class Inputs(ReadingWidget.Inputs):
        data = Input(_("Data"), Table, default=True)

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.controlArea.layout().addWidget(self.editor)
        self.load()

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table

    def load(self) -> None:
        if self.table is None:
            self.idle(_("No table to read. Connect File, or any other widget that sends data."))
        else:
            self.work(read_table, self.table, self.options, self.item_list)

    def on_done(self, result: tuple[Reading, Tables | None]) -> None:
        self.present(result[0])
        self.send(result[1])
