"""Any table with no pupil's name in it, though nothing need say where its names are."""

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
    """Headers and texts become numbers, but in the columns that we made ourselves about items."""
    domain = table.domain
    numbers = _numbered(column.name for column in (*domain.variables, *domain.metas))
    variables, cells = [], []
    for part in (domain.attributes, domain.class_vars, domain.metas):
        columns = sorted(part, key=lambda column: numbers[column.name])
        made = [_column(table, column, numbers[column.name]) for column in columns]
        variables.append([variable for variable, _cells in made])
        cells.append(np.column_stack([np.empty((len(table), 0)), *(own for _v, own in made)]))
    return Table.from_numpy(Domain(*variables), *cells)


def _column(table: Table, column: Variable, number: int) -> tuple[Variable, np.ndarray]:
    cells, name = table.get_column(column), _("Column {number}").format(number=number)
    if column.attributes.get(marks.MARK) in _ABOUT_ITEMS:
        return column, cells
    if column.is_string:
        codes = _numbered(map(str, filter(None, cells)))
        texts = [f"#{codes[str(cell)]}" if cell else "" for cell in cells]
        return column.copy(name=name), np.array(texts, dtype=object)
    if column.is_discrete:
        codes = _numbered(column.values)
        places = np.array([*(codes[value] - 1 for value in column.values), np.nan])
        values = [f"#{code}" for code in codes.values()]
        return DiscreteVariable(name, values), places[_positions(cells)]
    return column.copy(name=name), cells


def _positions(cells: np.ndarray) -> np.ndarray:
    return np.nan_to_num(cells.astype(float), nan=-1).astype(int)


def _numbered(texts: Iterable[str]) -> dict[str, int]:
    """From 1, in an order that tells nothing of the table's own or of the alphabet."""

    def digest(text: str) -> bytes:
        return hashlib.sha256(key + text.encode(errors="replace")).digest()

    different = sorted(set(texts))
    key = hashlib.sha256("\n".join(different).encode(errors="replace")).digest()
    return {text: number for number, text in enumerate(sorted(different, key=digest), 1)}
