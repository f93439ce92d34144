"""Every time that something was picked, and not only the first.

`Preferences.times` has when each entry was made, and `repeats` when a pick was made again. That is
a people x items matrix in which a cell may have several entries, which must never be added up.
"""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import (
    at_entries,
    cells_of,
    entries_in_cells,
    rows_of,
)


class Events(NamedTuple):
    """First one for each entry of a matrix of values, in their order, and then the repeats."""

    entries: np.ndarray
    """For each event, the position of its entry."""
    times: np.ndarray
    """NaN where it is not known."""


def events_of(
    values: sp.csr_matrix, times: sp.csr_matrix | None, repeats: sp.csr_matrix | None
) -> Events:
    """All the events. The repeats of a pick that is not among the values, being hidden, are not."""
    entries = np.arange(values.nnz)
    firsts = np.full(values.nnz, np.nan) if times is None else at_entries(values, times)
    if repeats is None:
        return Events(entries, firsts)
    repeated = entries_of_repeats(values, repeats)
    is_kept = repeated >= 0
    return Events(np.append(entries, repeated[is_kept]), np.append(firsts, repeats.data[is_kept]))


def entries_of_repeats(values: sp.csr_matrix, repeats: sp.csr_matrix) -> np.ndarray:
    """For each repeat, the position of its entry among the values, or -1."""
    return entries_in_cells(values, cells_of(repeats))


def csr_with_duplicates(
    rows: np.ndarray, columns: np.ndarray, numbers: np.ndarray, shape: tuple[int, int]
) -> sp.csr_matrix:
    """A matrix of these entries. scipy's own way to make one would add up those of one cell."""
    order = np.lexsort((columns, rows))
    starts = np.searchsorted(rows[order], np.arange(shape[0] + 1))
    return sp.csr_matrix((numbers[order], columns[order], starts), shape)


def only_repeats(repeats: sp.csr_matrix, is_kept: np.ndarray) -> sp.csr_matrix:
    """As `only_entries`, for a matrix in which a cell may have several."""
    rows = rows_of(repeats)[is_kept]
    return csr_with_duplicates(rows, repeats.indices[is_kept], repeats.data[is_kept], repeats.shape)
