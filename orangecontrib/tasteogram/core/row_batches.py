"""Going through a sparse grid's rows with dense array operations."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.progress import Progress, blocks

NUMBERS_AT_ONCE = 200_000


def blocks_of_work(work: np.ndarray, at_once: float, progress: Progress) -> Iterator[slice]:
    """As `blocks`, for rows that differ in their `work`: each block has about `at_once` of it."""
    done = np.cumsum(work)
    starts = np.unique(done // at_once, return_index=True)[1].tolist()
    for start, stop in zip(starts, [*starts[1:], len(work)]):
        progress(done[start] / done[-1])
        yield slice(start, stop)


class RowBatches:
    """The rows of a sparse grid, batched by length, so that each batch is one array operation."""

    def __init__(self, grid: sp.csr_matrix, width: int) -> None:
        self.shape = grid.shape
        lengths = np.diff(grid.indptr)
        sizes = np.ceil(2 * np.log2(np.maximum(lengths, 16 if grid.nnz < 5_000 else 2)))
        values = np.append(grid.data, 0)
        columns = np.append(grid.indices, grid.shape[1])
        self._batches = []
        for size in np.unique(sizes):
            alike = np.flatnonzero(sizes == size)
            places = np.arange(lengths[alike].max())
            for block in blocks(len(alike), NUMBERS_AT_ONCE // (width * max(width, len(places)))):
                rows = alike[block]
                stored = np.where(
                    places < lengths[rows, None], grid.indptr[rows, None] + places, -1
                )
                self._batches.append((rows, columns[stored], values[stored]))

    def __iter__(self) -> Iterator[tuple[np.ndarray, ...]]:
        """Some rows, their columns and their values. Short rows end with a column past the last."""
        return iter(self._batches)

    def facing(self, profiles: np.ndarray, progress: Progress) -> Iterator[tuple[np.ndarray, ...]]:
        """Some rows, their columns' `profiles` and their values. Short rows end with zeros."""
        for done, (rows, columns, values) in enumerate(self._batches):
            progress(done / len(self._batches))
            faced = profiles.take(columns, axis=0, mode="clip")
            faced[columns == len(profiles)] = 0
            yield rows, faced, values.astype(profiles.dtype, copy=False)
