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


def with_ids_of(data: Preferences, table: Table, roles: Roles) -> Preferences:
    """Those in the table's rows get their ids; the others, those that the table carries."""
    ids = table.attributes.get(_KEY)
    ids = ids if isinstance(ids, RowIds) else RowIds({}, {})
    if roles.layout in ("grid", "answers", "item list"):
        rows = np.setdiff1d(np.arange(len(table)), [row - roles.start for row in roles.left_out])
        names = data.people if roles.rows == "people" else data.items
        if len(rows) == len(names):
            ids = ids._replace(**{roles.rows: dict(zip(names, table.ids[rows].tolist()))})
    return replace(data, row_ids=ids)


def with_all_ids(data: Preferences) -> Preferences:
    """New ids for those who have none, so that the tables of people and of items agree."""

    def completed(known: dict[str, int], names: Names) -> dict[str, int]:
        return {name: known[name] if name in known else Table.new_id() for name in names}

    people, items = data.row_ids
    ids = RowIds(completed(people, data.people), completed(items, data.items))
    return replace(data, row_ids=ids)


def identified(table: Table, name: str, ids: dict[str, int], rows: Iterable[str]) -> Table:
    """The table, with a name and with the ids that its rows are known by."""
    table.name = name
    table.ids = np.array([ids.get(row, own) for row, own in zip(rows, table.ids)], dtype=int)
    return table


def carry_ids(table: Table, data: Preferences) -> None:
    if any(data.row_ids):
        table.attributes[_KEY] = data.row_ids
