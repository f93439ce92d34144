"""Preferences as Orange tables, and back. `reading.marks` says how ours carry their roles.

Data travels on the wires as a grid. Past 2,000 columns or 4 million cells, which are too slow for
Orange, it travels as a long list instead.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    TimeVariable,
    Variable,
)
from orangecanvas.scheme.signalmanager import LazyValue

from orangecontrib.tasteogram.core.data.guessing import are_dates
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Column, Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.reading.books import Reading, read_book
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Doubt, Options, may_be_items
from orangecontrib.tasteogram.reading.roles import Roles, Side
from orangecontrib.tasteogram.signals.row_ids import carry_ids, identified, with_ids_of

WIDE_COLUMNS = 2_000
WIDE_CELLS = 4_000_000
DETAIL_CELLS = 20_000_000
"""Past this a long list's attributes travel beside it, and not in each of its rows."""
SECONDS_A_DAY = 86_400


class _Meta(NamedTuple):
    """A column that says something of each row's person or item."""

    header: str
    mark: str
    cells: Column


# From Preferences to tables.


def data_table(data: Preferences) -> Table:
    """Make a table with a row for each item and a column for each person, or else a long one."""
    if _is_too_wide(columns=len(data.people), rows=len(data.items)):
        return long_data_table(data)
    metas = [_Meta(data.title_column, marks.ROW_TITLE, data.items)]
    if data.pictures:
        metas.append(_Meta("Picture", marks.PICTURE, data.pictures))
    metas += _item_details(data)
    table = _grid(data, data.people, marks.PERSON, _dense_cells(data).T, metas)
    table = identified(table, usual_name(data), data.row_ids.items, data.items)
    _carry_the_rest(table, data)
    return table


def people_table(data: Preferences) -> Table:
    """Make a table with a row for each person and a column for each item, or else a long one."""
    if _is_too_wide(columns=len(data.items), rows=len(data.people)):
        return long_data_table(data)
    names = _Meta("Name", marks.ROW_NAME, data.people)
    table = _grid(data, data.items, marks.ITEM, _dense_cells(data), [names])
    table = identified(table, _("People"), data.row_ids.people, data.people)
    _carry_the_rest(table, data, item_fields=("title_column", "pictures", "attributes", "ids"))
    return table


def filled_table(data: Preferences, cells: np.ndarray) -> Table:
    """Make a grid of people by items that has predictions, and so is not marked as real data."""
    (header,) = distinct_from(data.items, ["Name"])
    columns = [ContinuousVariable(title) for title in data.items]
    domain = Domain(columns, metas=[StringVariable(header)])
    table = Table.from_numpy(domain, cells, metas=np.array(data.people, dtype=object)[:, None])
    return identified(table, _("Filled Grid"), data.row_ids.people, data.people)


def items_table(data: Preferences, items: np.ndarray) -> Table:
    """Make a table of the items at these positions, with the people's columns unless too many."""
    if _is_too_wide(columns=len(data.people), rows=len(items)):
        selected = data.select(people=np.empty(0, dtype=int), items=items)
    else:
        selected = data.select(people=None, items=items)
    table = data_table(selected)
    table.name = _("Selected Items")
    return table


def long_data_table(data: Preferences) -> Table:
    """Make a table with a row for each time that something was picked or rated.

    A person or an item that would have no row gets a half-empty one, so as not to be lost.
    """
    people, items = _long_rows(data)
    variables = [
        _marked(DiscreteVariable("person", data.people), marks.LONG_PERSON, data),
        _marked(DiscreteVariable("item", data.items), marks.LONG_ITEM, data),
    ]
    columns = [np.where(positions < 0, np.nan, positions) for positions in (people, items)]
    half_empty_rows = len(items) - len(data.events.entries)
    for variable, mark, cells in _event_columns(data):
        variables.append(_marked(variable, mark, data))
        columns.append(np.concatenate([cells, np.full(half_empty_rows, np.nan)]))

    details = _item_details(data)
    carried = ["title_column", "pictures"]
    if len(items) * len(details) > DETAIL_CELLS:
        details = []
        carried += ["attributes", "ids"]
    headers = [variable.name for variable in variables]
    metas, meta_cells = _meta_columns(data, details, taken=headers, rows=items)
    domain = Domain(variables, metas=metas)
    table = Table.from_numpy(domain, np.column_stack(columns), metas=meta_cells)
    table.name = usual_name(data)
    _carry_the_rest(table, replace(data, times=None), carried)  # the times have their column
    return table


def lazy_long_table(data: Preferences) -> Any:
    """Give a value for an output, which Orange makes into the long table once it is connected."""
    people, _items = _long_rows(data)
    return LazyValue[Table](partial(long_data_table, data), length=len(people))


def _long_rows(data: Preferences) -> tuple[np.ndarray, np.ndarray]:
    """Give the positions of each row's person and item in a long table, with -1 for none.

    The events come first, then the people who have none, and then the items that have none.
    """
    values = data.values
    entries = data.events.entries
    idle_people = np.flatnonzero(values.getnnz(axis=1) == 0)
    idle_items = np.flatnonzero(values.getnnz(axis=0) == 0)
    people = np.concatenate([rows_of(values)[entries], idle_people, np.full(len(idle_items), -1)])
    items = np.concatenate([values.indices[entries], np.full(len(idle_people), -1), idle_items])
    return people, items


def _event_columns(data: Preferences) -> Iterator[tuple[Variable, str, np.ndarray]]:
    """Yield what is known of each event: a column, its mark and its cells."""
    if data.rated:
        yield ContinuousVariable("rating"), marks.RATING, data.values.data
    if data.counts is not None:
        yield ContinuousVariable("count"), marks.COUNT, data.counts_of_events()
    if data.times is not None:
        times = data.events.times
        if are_dates(times):
            have_time = bool(np.nansum(times % SECONDS_A_DAY))  # not if all are at midnight
            yield TimeVariable("time", have_date=True, have_time=have_time), marks.TIME, times
        else:
            yield ContinuousVariable("time"), marks.TIME, times


def usual_name(data: Preferences) -> str:
    """Name a table of this data, for when it has no name of its own."""
    if not data.people:
        return _("Items")
    return _("Ratings") if data.rated else _("Picks")


def is_long(table: Table) -> bool:
    """Say whether one of our tables is a long list, and not a grid."""
    columns = table.domain.attributes
    return bool(columns) and columns[0].attributes.get(marks.MARK) == marks.LONG_PERSON


def fits_no_grid(data: Preferences) -> bool:
    """Say whether the data travels as a long table, whichever side is asked for in the rows."""
    people, items = data.values.shape
    return _is_too_wide(columns=people, rows=items) and _is_too_wide(columns=items, rows=people)


def distinct_from(taken: Sequence[str], headers: Sequence[str]) -> list[str]:
    """Number those headers that repeat one that is `taken`, or each other, as Orange needs."""
    return distinct([*taken, *headers])[len(taken) :]


def _is_too_wide(columns: int, rows: int) -> bool:
    return columns > WIDE_COLUMNS or columns * rows > WIDE_CELLS


def _dense_cells(data: Preferences) -> np.ndarray:
    """Give the grid of people by items. A blank is NaN among ratings, and 0 among picks."""
    cells = np.full(data.values.shape, np.nan if data.rated else 0.0)
    cells[rows_of(data.values), data.values.indices] = data.values.data
    return cells


def _item_details(data: Preferences) -> list[_Meta]:
    """Give a column for each of the items' attributes, and for each kind of id that they have."""
    attributes = [_Meta(name, marks.ATTRIBUTE, cells) for name, cells in data.attributes.items()]
    ids = [_Meta(name, marks.ID, cells) for name, cells in data.ids.items()]
    return attributes + ids


def _grid(
    data: Preferences, headers: Names, mark: str, cells: np.ndarray, metas: list[_Meta]
) -> Table:
    """Make a table of the cells, whose columns have these headers and all have this mark."""

    def column(header: str) -> Variable:
        if data.rated:
            return ContinuousVariable(header)
        # Orange's Distances offers Jaccard only on categories with two values.
        return DiscreteVariable(header, values=("0", "1"))

    variables = [_marked(column(header), mark, data) for header in headers]
    meta_variables, meta_cells = _meta_columns(data, metas, headers, rows=np.arange(len(cells)))
    domain = Domain(variables, metas=meta_variables)
    return Table.from_numpy(domain, np.ascontiguousarray(cells), metas=meta_cells)


def _meta_columns(
    data: Preferences, metas: list[_Meta], taken: Sequence[str], rows: np.ndarray
) -> tuple[list[Variable], np.ndarray]:
    """Make Orange's variables and cells of the metas, under headers that are not `taken`.

    `rows` says which of a meta's cells goes in each row of the table. -1 gives an unknown one.
    """
    headers = distinct_from(taken, [meta.header for meta in metas])
    variables = []
    cells = np.empty((len(rows), len(metas)), dtype=object)
    for place, (header, meta) in enumerate(zip(headers, metas)):
        is_numeric = bool(meta.cells) and not isinstance(meta.cells[0], str)
        variable = ContinuousVariable(header) if is_numeric else StringVariable(header)
        variables.append(_marked(variable, meta.mark, data))
        unknown = np.nan if is_numeric else ""
        cells[:, place] = np.array([*meta.cells, unknown], dtype=object)[rows]
    return variables, cells


def _marked(variable: Variable, mark: str, data: Preferences) -> Variable:
    """Note in a column what role it has, so that reading the table back needs no guessing."""
    variable.attributes[marks.MARK] = mark
    if mark == marks.PICTURE:
        variable.attributes["type"] = "image"  # as Orange's own widgets know pictures
    elif mark not in (marks.ATTRIBUTE, marks.ID, marks.TIME):
        variable.attributes[marks.VALUES] = marks.values_mark(data)
    if mark in marks.NAMING and (links := marks.links_mark(data)):
        variable.attributes[marks.LINKS] = links
    return variable


def _carry_the_rest(table: Table, data: Preferences, item_fields: Sequence[str] = ()) -> None:
    """Put in the table's attributes whatever of the data has no column.

    That is the rows' ids, the reading notes and the like, the times, and these `item_fields`.
    """
    carry_ids(table, data)
    carried: dict[str, Any] = {field: getattr(data, field) for field in item_fields}
    if item_fields:
        carried["items"] = tuple(data.items)  # to match them by, if the table is sorted or cut
    for field in ("notes", "absent", "class_key", "person_ids", "text_ids"):
        if getattr(data, field):
            carried[field] = getattr(data, field)
    if data.times is not None:
        carried["times"] = (tuple(data.people), tuple(data.items), data.times)
        carried["repeats"] = data.repeats
    if carried:
        # Concatenate keeps one value for each key, so each set of items has a key of its own.
        titles = "\n".join(data.items).encode(errors="replace")
        table.attributes[f"{marks.MARK} {zlib.crc32(titles):08x}"] = carried


# From tables to Preferences.


def to_preferences(
    table: Table, rows: Side | None = None, progress: Progress = unwatched
) -> Preferences:
    """Read any table that has one plausible reading, and refuse any other.

    `rows` says whether people or items are in its rows. One of our own tables knows that itself.
    """
    data, _roles = read_with_roles(table, rows, progress)
    return data


def read_with_roles(
    table: Table, rows: Side | None = None, progress: Progress = unwatched
) -> tuple[Preferences, Roles]:
    """Read as `to_preferences` does, and also say which column had which role."""
    book = TableBook(table)
    options = Options(rows=None if book.is_own else rows)
    with _pointing_to_who_picked_what():
        reading = read_book(book, options, progress=progress)
        return with_ids_of(reading.result(), table, reading.roles), reading.roles


def to_items(table: Table, progress: Progress = unwatched, settles: bool = True) -> Preferences:
    """Read any table, where it is the items that are wanted.

    If its rows might be either items or people, that wish settles it, unless `settles` is False.
    """
    with _pointing_to_who_picked_what():
        book = TableBook(table)
        reading = read_book(book, Options(), progress=progress)
        is_settled = settles and may_be_items(reading.refusal)
        if is_settled or (not book.is_own and _is_grid_of_one(reading)):
            reading = read_book(TableBook(table), Options(kind="items"), progress=progress)
        return with_ids_of(reading.result(), table, reading.roles)


def _is_grid_of_one(reading: Reading) -> bool:
    """Say whether a table was read as a grid with just one person, or just one item.

    In a table of items, such a lone column of numbers or ticks is an attribute.
    """
    if reading.data is None or reading.roles.layout != "grid":
        return False
    return len(reading.data.people) == 1 or len(reading.data.items) == 1


def preferences_of(table: Table, people: Names, progress: Progress = unwatched) -> Preferences:
    """Read the picks of these people, turning the data round if it has them as its items."""

    def count_found_in(names: Names) -> int:
        return int(np.count_nonzero(names.match(people) >= 0))

    data = to_preferences(table, progress=progress)
    if data.people == people or count_found_in(data.people) >= count_found_in(data.items):
        return data
    return replace(data.transposed(), items_are_people=True)


@contextmanager
def _pointing_to_who_picked_what() -> Iterator[None]:
    """Reword a refusal for a widget that cannot ask about a table, to name the one that can."""
    try:
        yield
    except Refusal as refusal:
        message = _("{reason} Connect it through Who Picked What to say what its columns mean.")
        reason = refusal.question if isinstance(refusal, Doubt) else refusal
        raise QuotingRefusal(message.format(reason=reason)) from None
