"""One attribute as columns of numbers, in which two items that differ completely are 1 apart.

A number is scaled to run from 0 to 1, and an unknown one is put at the mean. Each value, keyword or
word gets a column, and an item's row is scaled to a length of √½.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.attribute_kinds import Kind, values_in
from orangecontrib.tasteogram.core.data.sparse import totals
from orangecontrib.tasteogram.core.data.words import tf_idf
from orangecontrib.tasteogram.core.names import match_key

UNKNOWN = ""
"""The name of the column that an empty cell gets."""


class Encoded(NamedTuple):
    names: Sequence[str | None]
    """The value or the word that each column is for; None for a number."""
    columns: sp.csr_matrix
    """Items x names."""
    is_known: np.ndarray
    """Whether each item's cell says anything."""


def encoded_numbers(cells: Sequence[float]) -> Encoded | None:
    """None if the numbers are all the same."""
    values = np.array(cells, dtype=float)
    is_known = np.isfinite(values)
    if not is_known.any() or not np.ptp(values[is_known]):
        return None
    values[~is_known] = values[is_known].mean()
    scaled = (values - values.min()) / np.ptp(values)
    return Encoded([None], sp.csr_matrix(scaled[:, None]), is_known)


def encoded_texts(cells: Sequence[str], kind: Kind) -> Encoded | None:
    """None if the column groups no items: all have the same, or no two do, as with titles."""
    names, columns = tf_idf(cells) if kind == "text" else one_hot(values_in(cells, kind))
    if len(names) < 2 or columns.getnnz(axis=0).max() < 2:
        return None
    # An empty cell gets a column of its own, so that it is as far from the others as a cell that
    # shares nothing with them. A row of 0s would be nearer than that, and would top the lists.
    is_known = columns.getnnz(axis=1) > 0
    of_the_empty = sp.identity(len(cells), format="csc")[:, ~is_known]
    columns = sp.hstack([columns, of_the_empty], "csr")
    squared_lengths = totals(columns.power(2), axis=1)
    columns = sp.diags((2 * squared_lengths) ** -0.5) @ columns
    return Encoded([*names, *[UNKNOWN] * of_the_empty.shape[1]], columns.tocsr(), is_known)


def one_hot(values: Sequence[Sequence[str]]) -> tuple[list[str], sp.csr_matrix]:
    """The different values, the commonest first; and rows x those, with 1 where a row has it.

    Values that differ only in letter case or spacing are one, and are spelled as the first is.
    """
    spelling: dict[str, str] = {}
    rows_with: dict[str, set[int]] = {}
    for row, own in enumerate(values):
        for value in own:
            key = match_key(value)
            spelling.setdefault(key, value)
            rows_with.setdefault(key, set()).add(row)
    keys = sorted(rows_with, key=lambda key: (-len(rows_with[key]), key))
    rows = [row for key in keys for row in rows_with[key]]
    starts = np.cumsum([0, *(len(rows_with[key]) for key in keys)])
    by_column = sp.csc_matrix((np.ones(len(rows)), rows, starts), shape=(len(values), len(keys)))
    return [spelling[key] for key in keys], by_column.tocsr()
