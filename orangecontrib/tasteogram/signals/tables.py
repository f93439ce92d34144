"""Preferences as Orange tables, and back. `reading.marks` says how ours carry their roles."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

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

from orangecontrib.tasteogram.core.entries import rows_of
from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Column, Preferences, are_dates
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.reading.books import read_book
from orangecontrib.tasteogram.reading.formats.memory import TableBook
from orangecontrib.tasteogram.reading.options import Doubt, Options, may_be_items
from orangecontrib.tasteogram.reading.roles import Side
from orangecontrib.tasteogram.signals.row_ids import carry_ids, identified, with_ids_of

WIDE_COLUMNS = 2_000
WIDE_CELLS = 4_000_000
"""Past these a grid is too slow for Orange, and the data travels as a long list instead."""
DETAIL_CELLS = 20_000_000
"""Past this a long list's attributes travel beside it, and not in each of its rows."""
SECONDS_A_DAY = 86_400

_Meta = tuple[str, str, Column]
"""A column's name, its mark and its cells."""


def data_table(data: Preferences) -> Table:
    """Items in rows, and a column per person."""
    if _too_wide(len(data.people), len(data.items)):
        return long_data_table(data)
    metas: list[_Meta] = [(data.title_column, marks.ROW_TITLE, data.items)]
    if data.pictures:
        metas.append(("Picture", marks.PICTURE, data.pictures))
    table = _grid(data, data.people, marks.PERSON, _cells(data).T, metas + _attributes(data))
    return _carrying(identified(table, usual_name(data), data.row_ids.items, data.items), data)


def people_table(data: Preferences) -> Table:
    """People in rows, and a column per item."""
    if _too_wide(len(data.items), len(data.people)):
        return long_data_table(data)
    table = _grid(
        data, data.items, marks.ITEM, _cells(data), [("Name", marks.ROW_NAME, data.people)]
    )
    table = identified(table, _("People"), data.row_ids.people, data.people)
    return _carrying(table, data, "title_column", "pictures", "attributes", "ids")


def filled_table(data: Preferences, cells: np.ndarray) -> Table:
    """People x items, with predictions among the cells. It is not marked as picks or ratings."""
    name = StringVariable(distinct([*data.items, "Name"])[-1])
    domain = Domain([ContinuousVariable(title) for title in data.items], metas=[name])
    table = Table.from_numpy(domain, cells, metas=np.array(data.people, dtype=object)[:, None])
    return identified(table, _("Filled Grid"), data.row_ids.people, data.people)


def usual_name(data: Preferences) -> str:
    return _("Items") if not data.people else _("Ratings") if data.rated else _("Picks")


def items_table(data: Preferences, items: np.ndarray) -> Table:
    """Some items in rows; with a column per person unless there are too many people."""
    nobody = np.empty(0, dtype=int) if _too_wide(len(data.people), len(items)) else None
    table = data_table(data.select(nobody, items))
    table.name = _("Selected Items")
    return table


def is_long(table: Table) -> bool:
    """Whether one of our tables has a row for each pick."""
    return any(
        v.attributes.get(marks.MARK) == marks.LONG_PERSON for v in table.domain.attributes[:1]
    )


def to_preferences(
    table: Table, rows: Side | None = None, progress: Progress = unwatched
) -> Preferences:
    """Any table with one plausible reading. `rows` is the orientation of one that is not ours."""
    book = TableBook(table)
    with _naming_the_editor():
        reading = read_book(book, Options(None if book.is_own else rows), progress=progress)
        return with_ids_of(reading.result(), table, reading.roles)


def to_items(table: Table, progress: Progress = unwatched, settles: bool = True) -> Preferences:
    """Any table, where it is the items that are wanted. That `settles` a doubt about its rows."""
    with _naming_the_editor():
        reading = read_book(book := TableBook(table), Options(), progress=progress)
        # In a table of items, one column of numbers or ticks is an attribute, and not a person.
        is_lone = reading.data is not None and 1 in reading.data.values.shape and not book.is_own
        is_settled = settles and may_be_items(reading.refusal)
        if is_settled or (is_lone and reading.roles.layout == "grid"):
            reading = read_book(TableBook(table), Options(kind="items"), progress=progress)
        return with_ids_of(reading.result(), table, reading.roles)


@contextmanager
def _naming_the_editor() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = _("{reason} Connect it through Who Picked What to say what its columns mean.")
        reason = refusal.question if isinstance(refusal, Doubt) else refusal
        raise QuotingRefusal(message.format(reason=reason)) from None


def preferences_of(table: Table, people: Names, progress: Progress = unwatched) -> Preferences:
    """Any table, turned round if it is its items that have these names."""

    def found(names: Names) -> int:
        return int((names.match(people) >= 0).sum())

    data = to_preferences(table, progress=progress)
    if data.people == people or found(data.people) >= found(data.items):
        return data
    return replace(data.transposed(), items_are_people=True)


def _too_wide(columns: int, rows: int) -> bool:
    return columns > WIDE_COLUMNS or columns * rows > WIDE_CELLS


def _cells(data: Preferences) -> np.ndarray:
    cells = np.full(data.values.shape, np.nan if data.rated else 0.0)
    cells[rows_of(data.values), data.values.indices] = data.values.data
    return cells


def _attributes(data: Preferences) -> list[_Meta]:
    attributes = [(name, marks.ATTRIBUTE, column) for name, column in data.attributes.items()]
    return [*attributes, *((name, marks.ID, column) for name, column in data.ids.items())]


def _marked(variable: Variable, mark: str, data: Preferences) -> Variable:
    variable.attributes[marks.MARK] = mark
    if mark == marks.PICTURE:
        variable.attributes["type"] = "image"
    elif mark not in (marks.ATTRIBUTE, marks.ID, marks.TIME):
        variable.attributes[marks.VALUES] = marks.values_mark(data)
    if mark in marks.NAMING and (links := marks.links_mark(data)):
        variable.attributes[marks.LINKS] = links
    return variable


def _metas(
    data: Preferences, metas: list[_Meta], taken: list[str], rows: np.ndarray
) -> tuple[list[Variable], np.ndarray]:
    """`rows` says which of each column's cells go in the table; -1 is an unknown one."""
    names = distinct([*taken, *(name for name, _mark, _cells in metas)])[len(taken) :]
    variables, cells = [], np.empty((len(rows), len(metas)), dtype=object)
    for place, (name, (_name, mark, column)) in enumerate(zip(names, metas)):
        numbers = bool(column) and not isinstance(column[0], str)
        variables.append(
            _marked((ContinuousVariable if numbers else StringVariable)(name), mark, data)
        )
        cells[:, place] = np.array([*column, np.nan if numbers else ""], dtype=object)[rows]
    return variables, cells


def _grid(
    data: Preferences, header: Names, mark: str, cells: np.ndarray, metas: list[_Meta]
) -> Table:
    variables, about = _metas(data, metas, list(header), np.arange(len(cells)))
    # Orange's Distances offers Jaccard only on categories with two values.
    variable = ContinuousVariable if data.rated else partial(DiscreteVariable, values=("0", "1"))
    domain = Domain([_marked(variable(name), mark, data) for name in header], metas=variables)
    return Table.from_numpy(domain, np.ascontiguousarray(cells), metas=about)


def long_data_table(data: Preferences) -> Table:
    """A row for each time that something was picked or rated.

    A person or an item with no such row has a half-empty one.
    """
    values = data.values
    idle, unpicked = (np.flatnonzero(values.getnnz(axis=axis) == 0) for axis in (1, 0))
    entries = data.events.entries
    people = np.concatenate([rows_of(values)[entries], idle, np.full(len(unpicked), -1)])
    items = np.concatenate([values.indices[entries], np.full(len(idle), -1), unpicked])
    variables = [
        _marked(DiscreteVariable("person", data.people), marks.LONG_PERSON, data),
        _marked(DiscreteVariable("item", data.items), marks.LONG_ITEM, data),
    ]
    columns = [np.where(index < 0, np.nan, index) for index in (people, items)]
    for variable, mark, cells in _entry_columns(data):
        variables.append(_marked(variable, mark, data))
        columns.append(np.concatenate([cells, np.full(len(items) - len(entries), np.nan)]))
    in_rows = len(items) * len(_attributes(data)) <= DETAIL_CELLS
    metas, about = _metas(data, _attributes(data) * in_rows, [v.name for v in variables], items)
    table = Table.from_numpy(Domain(variables, metas=metas), np.column_stack(columns), metas=about)
    table.name = usual_name(data)
    beside = () if in_rows else ("attributes", "ids")
    return _carrying(table, replace(data, times=None), "title_column", "pictures", *beside)


def _entry_columns(data: Preferences) -> Iterator[tuple[Variable, str, np.ndarray]]:
    """What is known of each event: a column, its mark and its cells."""
    if data.rated:
        yield ContinuousVariable("rating"), marks.RATING, data.values.data
    if data.counts is not None:
        yield ContinuousVariable("count"), marks.COUNT, data.counts_of_events()
    if data.times is not None:
        times = data.events.times
        if are_dates(times):
            have_time = bool(np.nansum(times % SECONDS_A_DAY))
            yield TimeVariable("time", have_date=True, have_time=have_time), marks.TIME, times
        else:
            yield ContinuousVariable("time"), marks.TIME, times


def _carrying(table: Table, data: Preferences, *fields: str) -> Table:
    """With the reading notes, the times, and those of the items' fields that have no column.

    Concatenate keeps one value for each key, so each set of items has a key of its own.
    """
    carry_ids(table, data)
    carried: dict[str, Any] = {field: getattr(data, field) for field in fields}
    if carried:
        carried["items"] = tuple(data.items)
    for field in ("notes", "absent", "class_key", "person_ids", "text_ids"):
        if getattr(data, field):
            carried[field] = getattr(data, field)
    if data.times is not None:
        carried["times"] = tuple(data.people), tuple(data.items), data.times
        carried["repeats"] = data.repeats
    if carried:
        titles = "\n".join(data.items).encode(errors="replace")
        table.attributes[f"{marks.MARK} {zlib.crc32(titles):08x}"] = carried
    return table
