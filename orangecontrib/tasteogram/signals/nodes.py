"""A network's Node Data: what Network Explorer can colour its nodes by."""

from collections.abc import Iterator, Mapping

import numpy as np
from Orange.data import (
    ContinuousVariable,
    DiscreteVariable,
    Domain,
    StringVariable,
    Table,
    Variable,
)

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Column
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.signals.row_ids import identified

MOST_COLUMNS = 100
MOST_CATEGORIES = 50


def node_table(
    names: Names, ids: dict[str, int], known: Mapping[str, Column], source: Table | None
) -> Table:
    """Make a table with a row for each name, in which every column is a meta.

    It has the `known` columns, and those of each name's own row in `source`. `ids` has the id of
    that row, by name. Of two columns with one header, the earlier is kept.
    """
    columns = {"Name": (StringVariable("Name"), np.array(names, dtype=object))}
    for header, cells in known.items():
        columns.setdefault(header, _column(header, cells))
    for variable, values in _columns_in_source(names, ids, source):
        if len(columns) >= MOST_COLUMNS or variable.name in columns:
            continue
        if variable.is_string:
            columns[variable.name] = _column(variable.name, tuple(values))
        else:
            columns[variable.name] = (variable.copy(), values)
    domain = Domain([], metas=[variable for variable, _cells in columns.values()])
    metas = np.column_stack([cells.astype(object) for _variable, cells in columns.values()])
    table = Table.from_numpy(domain, np.empty((len(names), 0)), metas=metas)
    return identified(table, _("Node Data"), ids, names)


def _columns_in_source(
    names: Names, ids: dict[str, int], source: Table | None
) -> Iterator[tuple[Variable, np.ndarray]]:
    """Yield the source's columns with a cell for each name, if it has a row for every one.

    Columns that carry our mark are the picks and the like, and are left out.
    """
    if source is None:
        return
    their_rows = np.flatnonzero(np.isin(source.ids, list(ids.values())))  # of perhaps millions
    row_by_id = dict(zip(source.ids[their_rows].tolist(), their_rows.tolist()))
    rows = [row_by_id.get(ids.get(name)) for name in names]
    if None in rows:
        return
    domain = source.domain
    for variable in (*domain.metas, *domain.class_vars, *domain.attributes):
        if marks.MARK not in variable.attributes:
            yield variable, source.get_column(variable)[rows]


def _column(header: str, cells: Column) -> tuple[Variable, np.ndarray]:
    """Make a column of numbers or text. Text that puts the nodes in a few groups is a category."""
    if not cells or not isinstance(cells[0], str):
        return ContinuousVariable(header), np.array(cells, dtype=float)
    values = Names(dict.fromkeys(str(cell) for cell in cells if cell))
    makes_groups = 0 < len(values) < len(cells) and len(values) <= MOST_CATEGORIES
    if not makes_groups:
        return StringVariable(header), np.array(cells, dtype=object)
    values = Names(values.at(values.order))
    codes = values.find(cells)
    return DiscreteVariable(header, values), np.where(codes < 0, np.nan, codes)
