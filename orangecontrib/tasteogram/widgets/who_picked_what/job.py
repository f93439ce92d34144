"""From any table to who picked what."""

from Orange.data import Table

from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.reading.books import Reading, read_book
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.signals.row_ids import with_ids_of
from orangecontrib.tasteogram.widgets.framework.reading import Tables, item_list_of


def read_table(
    table: Table, options: Options, items: Table | None, progress: Progress
) -> tuple[Reading, Tables | None]:
    item_list, notes = item_list_of(items)
    reading = read_book(TableBook(table), options, item_list, progress=part(progress, 0, 0.9))
    reading = reading.noting(*notes)
    if reading.data is None:
        return reading, None
    data = with_ids_of(reading.data, table, reading.roles)
    return reading, Tables.of(data, part(progress, 0.9, 1))
