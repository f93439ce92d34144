"""Preferences as Orange tables, and back.

Our tables mark their columns, so that they are understood after Select Rows, Data Sampler and
the like. Any other table is recognised by its shape, as a file is.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    Variable,
)

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Column, Preferences, rows_of
from orangecontrib.tasteogram.signals.stock_tables import read_stock_table

MARK = "tasteogram"
WIDE_COLUMNS = 2_000
WIDE_CELLS = 4_000_000
"""Past these a grid is too slow for Orange, and the data travels as a long list instead."""


def data_table(data: Preferences) -> Table:
    """Items in rows, and a column per person."""
    if _too_wide(len(data.people), len(data.items)):
        return _long_table(data)
    columns: list[tuple[str, str, Column]] = [(data.title_column, "title", data.items)]
    if data.pictures:
        columns.append(("Picture", "picture", data.pictures))
    columns += [(name, "attribute", column) for name, column in data.attributes.items()]
    return _grid(data, data.people, _cells(data).T, columns)


def people_table(data: Preferences) -> Table:
    """People in rows, and a column per item."""
    if _too_wide(len(data.items), len(data.people)):
        return _long_table(data)
    table = _grid(data, data.items, _cells(data), [("Name", "name", data.people)])
    table.attributes[MARK] = _item_details(data)
    return table


def items_table(data: Preferences, items: np.ndarray) -> Table:
    """Some items in rows; with a column per person unless there are too many people."""
    nobody = np.empty(0, dtype=int) if _too_wide(len(data.people), len(items)) else None
    return data_table(data.select(nobody, items))


def to_preferences(table: Table, rows: Any = None) -> Preferences:
    """Any table. `rows`, "people" or "items", settles the orientation of one that is not ours."""
    marked = {
        var.attributes.get(MARK): var for var in (*table.domain.variables, *table.domain.metas)
    }
    grid = [var for var in table.domain.attributes if MARK not in var.attributes]
    if {"person", "item"} <= marked.keys() and marked["item"].is_discrete:
        return _from_long_table(table, marked)
    if not marked.keys() & {"title", "name"} or not all(var.is_continuous for var in grid):
        return read_stock_table(table, rows)

    label = marked["title"] if "title" in marked else marked["name"]
    in_rows, in_columns = distinct(map(str, table.get_column(label))), [var.name for var in grid]
    cells = table.X[:, [table.domain.index(var) for var in grid]]
    if "title" not in marked:
        data = Preferences.from_matrix(cells, in_rows, in_columns, **_scale(label))
        return _with_item_details(data, table)
    others = [var for var in (*table.domain.variables, *table.domain.metas) if var is not label]
    picture, people = marked.get("picture"), set(in_columns)
    return Preferences.from_matrix(
        cells.T,
        in_columns,
        in_rows,
        pictures=_column(table, picture) if picture is not None else (),
        attributes={
            var.name: _column(table, var)
            for var in others
            if var is not picture and var.name not in people
        },
        title_column=label.name,
        **_scale(label),
    )


def preferences_of(table: Table, people: Names) -> Preferences:
    """Any table, turned the way in which it has the most of these people."""

    def found(names: Names) -> int:
        return int((names.match(people) >= 0).sum())

    data = to_preferences(table)
    if data.people == people or found(data.people) >= found(data.items):
        return data
    turned = [to_preferences(table, rows) for rows in ("people", "items")]
    return max([*turned, data.transposed()], key=lambda each: found(each.people))


def _too_wide(columns: int, rows: int) -> bool:
    return columns > WIDE_COLUMNS or columns * rows > WIDE_CELLS


def _cells(data: Preferences) -> np.ndarray:
    cells = np.full(data.values.shape, np.nan if data.rated else 0.0)
    cells[rows_of(data.values), data.values.indices] = data.values.data
    return cells


def _marked(variable: Variable, role: str) -> Variable:
    variable.attributes[MARK] = role
    if role == "picture":
        variable.attributes["type"] = "image"
    return variable


def _scale(variable: Variable) -> dict[str, Any]:
    """Whether the cells are ratings, and the threshold, as the column of names carries them."""
    if "threshold" not in variable.attributes:
        return {}
    return {"rated": True, "chosen_threshold": float(variable.attributes["threshold"])}


def _grid(
    data: Preferences, header: Names, cells: np.ndarray, columns: list[tuple[str, str, Column]]
) -> Table:
    names = distinct([*header, *(name for name, _role, _values in columns)])[len(header) :]
    metas = np.empty((len(cells), len(columns)), dtype=object)
    variables = []
    for i, (name, (_name, role, values)) in enumerate(zip(names, columns)):
        numbers = bool(values) and not isinstance(values[0], str)
        variables.append(_marked((ContinuousVariable if numbers else StringVariable)(name), role))
        metas[:, i] = values
    if data.rated:
        variables[0].attributes["threshold"] = data.threshold
    domain = Domain([ContinuousVariable(name) for name in header], metas=variables)
    return Table.from_numpy(domain, np.ascontiguousarray(cells), metas=metas)


def _column(table: Table, variable: Variable) -> Any:
    values = table.get_column(variable)
    if variable.is_continuous:
        return tuple(values.astype(float).tolist())
    if variable.is_discrete:
        return tuple("" if np.isnan(code) else variable.values[int(code)] for code in values)
    return tuple(value if isinstance(value, str) else "" for value in values)


def _long_table(data: Preferences) -> Table:
    variables = [
        _marked(DiscreteVariable("person", data.people), "person"),
        _marked(DiscreteVariable("item", data.items), "item"),
    ]
    columns = [rows_of(data.values), data.values.indices]
    if data.rated:
        variables.append(_marked(ContinuousVariable("rating"), "rating"))
        variables[-1].attributes["threshold"] = data.threshold
        columns.append(data.values.data)
    table = Table.from_numpy(Domain(variables), np.column_stack(columns).astype(float))
    table.attributes[MARK] = _item_details(data)
    return table


def _from_long_table(table: Table, marked: dict[str, Variable]) -> Preferences:
    person, item, rating = marked["person"], marked["item"], marked.get("rating")
    rows, columns = table.get_column(person), table.get_column(item)
    values = np.ones(len(table)) if rating is None else table.get_column(rating)
    known = ~np.isnan(rows + columns + values)
    shape = (len(person.values), len(item.values))
    # A sample with replacement repeats rows, whose values must not add up.
    pairs = rows[known].astype(np.int64) * shape[1] + columns[known].astype(np.int64)
    pairs, first = np.unique(pairs, return_index=True)
    matrix = sp.csr_matrix((values[known][first], np.divmod(pairs, shape[1])), shape=shape)
    scale = {} if rating is None else _scale(rating)
    data = Preferences.from_matrix(matrix, person.values, item.values, **scale)
    return _with_item_details(data, table)


def _item_details(data: Preferences) -> dict[str, Any]:
    """What a table with no row per item carries beside its cells."""
    return {
        "items": tuple(data.items),
        "pictures": data.pictures,
        "attributes": dict(data.attributes),
        "title_column": data.title_column,
    }


def _with_item_details(data: Preferences, table: Table) -> Preferences:
    details = dict(table.attributes.get(MARK, {}))
    titles = details.pop("items", ())
    positions = Names(titles).find(data.items)
    if not titles or (positions < 0).any():
        return data
    known = Preferences.from_matrix(sp.csr_matrix((0, len(titles))), (), titles, **details)
    known = known.select(items=positions)
    return replace(
        data, pictures=known.pictures, attributes=known.attributes, title_column=known.title_column
    )
