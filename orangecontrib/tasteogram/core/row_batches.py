"""Going through a sparse grid's rows with dense array operations."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.progress import Progress, blocks

NUMBERS_AT_ONCE = 200_000


class RowBatches:
    """The rows of a sparse grid in batches of about equal length, each padded to a dense array.

    A loop over rows would be slow in Python. This way, each batch is one array operation.
    """

    def __init__(self, grid: sp.csr_matrix, width: int) -> None:
        """`width` is how many numbers the caller will work with for each entry."""
        self.shape = grid.shape
        lengths = np.diff(grid.indptr)
        # In a small grid, the number of batches costs more than the padding does.
        shortest = 16 if grid.nnz < 5_000 else 2
        # Within one class, the longest row is at most √2 times as long as the shortest.
        length_classes = np.ceil(2 * np.log2(np.maximum(lengths, shortest)))
        # Entry -1 is the padding: a value of 0, in a column past the last.
        values = np.append(grid.data, 0)
        columns = np.append(grid.indices, grid.shape[1])

        self._batches = []
        for length_class in np.unique(length_classes):
            alike = np.flatnonzero(length_classes == length_class)
            places = np.arange(lengths[alike].max())
            numbers_per_row = width * max(width, len(places))
            for block in blocks(len(alike), NUMBERS_AT_ONCE // numbers_per_row):
                rows = alike[block]
                is_stored = places < lengths[rows, None]
                entries = np.where(is_stored, grid.indptr[rows, None] + places, -1)
                self._batches.append((rows, columns[entries], values[entries]))

    def __iter__(self) -> Iterator[tuple[np.ndarray, ...]]:
        """Some rows, their columns and their values. Short rows end with a column past the last."""
        return iter(self._batches)

    def facing(self, profiles: np.ndarray, progress: Progress) -> Iterator[tuple[np.ndarray, ...]]:
        """Some rows, their columns' `profiles` and their values. Short rows end with zeros."""
        for done, (rows, columns, values) in enumerate(self._batches):
            progress(done / len(self._batches))
            faced = profiles.take(columns, axis=0, mode="clip")
            is_padding = columns == len(profiles)
            faced[is_padding] = 0
            yield rows, faced, values.astype(profiles.dtype, copy=False)
