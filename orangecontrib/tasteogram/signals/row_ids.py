"""Orange links selections by the ids of rows, so people and items keep theirs in every table."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from Orange.data import Table

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences, RowIds
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.reading.roles import Roles

_KEY = f"{marks.MARK} rows"
"""The key in a table's attributes under which the ids of all people and items travel."""


def with_ids_of(data: Preferences, table: Table, roles: Roles) -> Preferences:
    """Give the data's people and items the ids that they have in the table it was read from.

    Whichever of them are its rows get those rows' ids. The others get those that it carries.
    """
    ids = table.attributes.get(_KEY)
    if not isinstance(ids, RowIds):
        ids = RowIds(people={}, items={})
    has_row_for_each = roles.layout in ("grid", "answers", "item list")
    if has_row_for_each:
        left_out = [row - roles.start for row in roles.left_out]  # the reader counts the header
        rows = np.setdiff1d(np.arange(len(table)), left_out)
        names = data.people if roles.rows == "people" else data.items
        if len(rows) == len(names):
            own = dict(zip(names, table.ids[rows].tolist()))
            ids = ids._replace(people=own) if roles.rows == "people" else ids._replace(items=own)
    return replace(data, row_ids=ids)


def with_all_ids(data: Preferences) -> Preferences:
    """Give new ids to those who have none, so that all the tables made of the data will agree."""

    def completed(known: dict[str, int], names: Names) -> dict[str, int]:
        return {name: known[name] if name in known else Table.new_id() for name in names}

    people = completed(data.row_ids.people, data.people)
    items = completed(data.row_ids.items, data.items)
    return replace(data, row_ids=RowIds(people, items))


def identified(table: Table, name: str, ids: dict[str, int], rows: Iterable[str]) -> Table:
    """Name the table, and give its rows the ids that `ids` has for their labels in `rows`."""
    table.name = name
    table.ids = np.array([ids.get(row, own) for row, own in zip(rows, table.ids)], dtype=int)
    return table


def carry_ids(table: Table, data: Preferences) -> None:
    """Let the table carry the ids of all people and items, also of those that are its columns."""
    if data.row_ids.people or data.row_ids.items:
        table.attributes[_KEY] = data.row_ids
