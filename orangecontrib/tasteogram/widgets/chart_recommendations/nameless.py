"""Hiding the names in any table, where nothing need say which cells are names."""

import hashlib
from collections.abc import Iterable

import numpy as np
from Orange.data import DiscreteVariable, Domain, Table, Variable

from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks

_ABOUT_ITEMS = {marks.ROW_TITLE, marks.ITEM, marks.LONG_ITEM, marks.RATING, marks.ATTRIBUTE}


@disguised.register
def _table(table: Table) -> Table:
    """Replace headers and texts by numbers, except in the columns about items that we made."""
    domain = table.domain
    numbers = _numbered(column.name for column in (*domain.variables, *domain.metas))

    def hidden(columns: Iterable[Variable]) -> tuple[list[Variable], np.ndarray]:
        variables = []
        cells = [np.empty((len(table), 0))]  # so that no columns at all still stack
        for column in sorted(columns, key=lambda column: numbers[column.name]):
            variable, own_cells = _column(table, column, numbers[column.name])
            variables.append(variable)
            cells.append(own_cells)
        return variables, np.column_stack(cells)

    attributes, x = hidden(domain.attributes)
    class_vars, y = hidden(domain.class_vars)
    metas, meta_cells = hidden(domain.metas)
    return Table.from_numpy(Domain(attributes, class_vars, metas), x, y, meta_cells)


def _column(table: Table, column: Variable, number: int) -> tuple[Variable, np.ndarray]:
    """Rename a column by its number, and turn each of its texts into a code such as #3."""
    cells = table.get_column(column)
    name = _("Column {number}").format(number=number)
    if column.attributes.get(marks.MARK) in _ABOUT_ITEMS:
        return column, cells
    if column.is_string:
        codes = _numbered(map(str, filter(None, cells)))
        texts = [f"#{codes[str(cell)]}" if cell else "" for cell in cells]
        return column.copy(name=name), np.array(texts, dtype=object)
    if column.is_discrete:
        codes = _numbered(column.values)
        # By a value's old index, its new one. The NaN at the end is what -1 finds.
        places = np.array([*(codes[value] - 1 for value in column.values), np.nan])
        values = [f"#{code}" for code in codes.values()]
        return DiscreteVariable(name, values), places[_positions(cells)]
    return column.copy(name=name), cells


def _positions(cells: np.ndarray) -> np.ndarray:
    """Turn a discrete column's cells into indices, with -1 where the value is missing."""
    return np.nan_to_num(cells.astype(float), nan=-1).astype(int)


def _numbered(texts: Iterable[str]) -> dict[str, int]:
    """Number the different texts from 1.

    Their order tells nothing of the table's, or of the alphabet.
    """

    def digest(text: str) -> bytes:
        return hashlib.sha256(key + text.encode(errors="replace")).digest()

    different = sorted(set(texts))
    key = hashlib.sha256("\n".join(different).encode(errors="replace")).digest()
    return {text: number for number, text in enumerate(sorted(different, key=digest), 1)}
