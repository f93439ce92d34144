"""Any Orange table that is not ours: it is recognised by its shape, exactly as a file is."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.sparse as sp
from Orange.data import Table, Variable

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, number_text
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.framing import without_totals
from orangecontrib.tasteogram.reading.shapes import recognise
from orangecontrib.tasteogram.reading.shapes.base import Hints, Side
from orangecontrib.tasteogram.reading.sheet import Codes, Sheet

_MADE_UP = re.compile(r"Feature \d+")
"""What Orange calls a column that had no header."""


def read_stock_table(table: Table, rows: Side | None = None) -> Preferences:
    domain = table.domain
    variables = [*domain.metas, *domain.attributes, *domain.class_vars]
    if not variables:
        raise Refusal(_("This table has no columns. Connect one with picks or ratings."))
    top = _top_rows(table, variables)
    known = Codes()
    places, cells = [], []
    for place, (variable, (filled, values)) in enumerate(zip(variables, _columns(table))):
        places += [np.arange(len(top)), filled + len(top)]
        cells += [np.array([known[row[place]] for row in top]), _codes(variable, values, known)]
    starts = np.cumsum([0, *map(len, cells)])[::2]
    shape = (len(top) + len(table), len(variables))
    stored = (np.concatenate(cells, dtype=np.int32), np.concatenate(places), starts)
    codes = sp.csc_matrix(stored, shape=shape).tocsr()
    codes.eliminate_zeros()
    # Rows are numbered as Data Table shows them, and an empty one is still somebody.
    sheet = Sheet(known.texts, codes, np.arange(shape[0]) - len(top))
    frame = Frame(
        sheet,
        np.arange(1, shape[0]),
        0 if any(top[0]) else None,
        sheet.row(0),
        {place: _flags(table, place, variable) for place, variable in enumerate(variables)},
        described=frozenset(row[0] for row in top[1:]),
    )
    return recognise(without_totals(frame), Hints(rows)).data


def _top_rows(table: Table, variables: list[Variable]) -> list[list[str]]:
    """The header and, after Transpose, a row for each thing that is known about the columns."""
    header = [variable.name for variable in variables]
    made_up = [bool(_MADE_UP.fullmatch(name)) for name in header]
    before = table.attributes.get("old_domain")
    if before is None or not table.domain.metas:
        if sum(made_up) == 1 or (all(made_up) and len(header) <= 4):  # a corner; a bare list
            header = ["" if unnamed else name for name, unnamed in zip(header, made_up)]
        return [header]
    keys = [variable.name for variable in (*before.metas, *before.class_vars)]
    rows = [[key, *(str(var.attributes.get(key, "")) for var in variables[1:])] for key in keys]
    naming = next((row for row in rows if words.says_key(row[0])), rows[0] if rows else None)
    header[0] = ""
    if naming is not None:
        header = [new if no and new else old for old, new, no in zip(header, naming, made_up)]
        if words.says_key(naming[0]):
            header[0] = "Person" if words.says_item(naming[0]) else "Title"
    return [header, *(row for row in rows if row is not naming and any(row[1:]))]


def _columns(table: Table) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each variable, the rows that may be filled and their values."""
    domain, every = table.domain, np.arange(len(table))
    parts = (
        (domain.metas, table.metas),
        (domain.attributes, table.X),
        (domain.class_vars, table.Y),
    )
    for variables, values in parts:
        if not sp.issparse(values):
            for column in values.reshape(len(table), len(variables)).T:
                yield every, column
            continue
        values = sp.csc_matrix(values)
        for place, variable in enumerate(variables):
            stored = slice(values.indptr[place], values.indptr[place + 1])
            if _first_is_something(variable):
                yield every, values[:, place].toarray().ravel()
            else:
                yield values.indices[stored], values.data[stored]


def _first_is_something(variable: Variable) -> bool:
    """A sparse table leaves out the first category, which may be "1", or a name."""
    if not variable.is_discrete or not variable.values:
        return False
    return variable.values[0] != "0" and kind_of(variable.values[0]) is not Kind.NO


def _codes(variable: Variable, values: np.ndarray, known: Codes) -> np.ndarray:
    """Categories go by their labels: in a column of 1s and blanks, 1 is stored as 0."""
    if variable.is_string:
        return np.fromiter((known[_string(value)] for value in values), np.int32, len(values))
    numbers, which = np.unique(values.astype(float), return_inverse=True)
    if variable.is_discrete:
        texts = ("" if np.isnan(code) else variable.values[int(code)] for code in numbers)
    else:
        texts = (number_text(float(number)) for number in numbers)
    return np.fromiter((known[text] for text in texts), np.int32, len(numbers))[which]


def _string(value: Any) -> str:
    return "" if value is None or value != value else str(value)


def _flags(table: Table, place: int, variable: Variable) -> dict[str, str]:
    flags = {str(key): str(value) for key, value in variable.attributes.items()}
    if variable.is_time:
        flags["time"] = ""
    if place < len(table.domain.metas) and not variable.is_string:
        flags["meta"] = ""  # File makes a meta of any odd text, such as one pupil's ticks
    if place >= len(table.domain.metas) + len(table.domain.attributes):
        flags["class"] = ""
    return flags
