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
    """A row for each name, with what is `known` and the other columns of its row in `source`."""
    columns = {"Name": (StringVariable("Name"), np.array(names, dtype=object))}
    for name, cells in known.items():
        columns.setdefault(name, _column(name, cells))
    for variable, values in _own_columns(names, ids, source):
        if len(columns) < MOST_COLUMNS:
            own = _column(variable.name, tuple(values)) if variable.is_string else None
            columns.setdefault(variable.name, own or (variable.copy(), values))
    variables, metas = zip(*columns.values())
    block = np.column_stack([np.asarray(each, dtype=object) for each in metas])
    table = Table.from_numpy(Domain([], metas=variables), np.empty((len(names), 0)), metas=block)
    return identified(table, _("Node Data"), ids, names)


def _own_columns(
    names: Names, ids: dict[str, int], source: Table | None
) -> Iterator[tuple[Variable, np.ndarray]]:
    """Of a table of ours, only those that another widget has added."""
    place = {} if source is None else {own: row for row, own in enumerate(source.ids.tolist())}
    rows = [place.get(ids.get(name)) for name in names]
    if source is not None and None not in rows:
        for variable in (
            *source.domain.metas,
            *source.domain.class_vars,
            *source.domain.attributes,
        ):
            if marks.MARK not in variable.attributes:
                yield variable, source.get_column(variable)[rows]


def _column(name: str, cells: Column) -> tuple[Variable, np.ndarray]:
    """Text that puts the nodes in a few groups becomes a category."""
    if not cells or not isinstance(cells[0], str):
        return ContinuousVariable(name), np.array(cells, dtype=float)
    values = Names(dict.fromkeys(str(cell) for cell in cells if cell))
    if not 0 < len(values) <= min(MOST_CATEGORIES, len(cells) - 1):
        return StringVariable(name), np.array(cells, dtype=object)
    values = Names(values.at(values.order))
    codes = values.find(cells)
    return DiscreteVariable(name, values), np.where(codes < 0, np.nan, codes)
