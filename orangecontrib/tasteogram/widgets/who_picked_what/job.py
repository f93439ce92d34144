"""From any table to who picked what."""

from Orange.data import Table

from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.reading.books import Reading, read_book
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.widgets.role_editor.widget import Tables, item_list_of


def read_table(
    table: Table, options: Options, items: Table | None, progress: Progress
) -> tuple[Reading, Tables | None]:
    item_list, notes = item_list_of(items)
    reading = read_book(TableBook(table), options, item_list, progress=part(progress, 0, 0.9))
    reading = reading.noting(*notes)
    return reading, None if reading.data is None else Tables.of(
        reading.data, part(progress, 0.9, 1)
    )
