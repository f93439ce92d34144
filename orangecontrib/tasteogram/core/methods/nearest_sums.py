"""For cells of a rating grid, the sums over each one's k nearest neighbors.

A cell lies in one *line* of the grid, and its *own* is who it is to be like: among items, the line
is a person's ratings and the own is an item; among people it is the other way round. Its neighbors
are the k most similar to its own, of those who have a value in its line.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import row_batches, row_of, rows_of
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.threads import for_each

OWNS_AT_ONCE = 32
NEARNESSES_AT_ONCE = 2_000_000

# A candidate's *nearness* is one whole number, so that one partial sort both finds the k most
# similar and settles their ties as `ties` says. From its highest bits down, it holds:
#
#   the similarity, in billionths
#   1 if the candidate comes after the own in name order, as those win a tie
#   the candidate's place in the line, counted backwards, as the earlier then wins
BILLION = 1e9
PLACE_BITS = 32
LAST_PLACE = 2**PLACE_BITS - 1


@dataclass(frozen=True)
class NearestSums:
    """A result has two layers: sum(weight * value) over each cell's neighbors, and sum(weight)."""

    alike: sp.csr_matrix
    """Owns x owns: the similarities above 0, rounded to nine places."""
    lines: sp.csr_matrix
    """Lines x owns: the values."""
    k: float
    plain: bool
    """Whether all neighbors weigh 1, and not their similarity."""

    def of_grid(self, owns: np.ndarray, lines: np.ndarray, progress: Progress) -> np.ndarray:
        """The sums for all the cells of these owns x these lines."""
        sums = np.zeros((2, len(owns), len(lines)))
        batches = row_batches(self.lines[lines], OWNS_AT_ONCE)
        like_anyone = np.flatnonzero(np.diff(self.alike.indptr)[owns])

        def add_up(block: slice) -> None:
            own_places = like_anyone[block]
            nearness = self._nearness(owns[own_places])
            for line_places, candidates, values in batches:
                found = self._summed(nearness.take(candidates, axis=1), values)
                sums[:, own_places[:, None], line_places] = found

        for_each(add_up, blocks(len(like_anyone), OWNS_AT_ONCE, progress))
        return sums

    def of_cells(self, owns: np.ndarray, lines: np.ndarray) -> np.ndarray:
        """The sums for single cells: each own with the line in the same place."""
        sums = np.zeros((2, len(owns)))
        # Cells are taken own by own, so that each own's row of nearness is made only once.
        by_own = np.argsort(owns, kind="stable")
        distinct_owns, which_own = np.unique(owns[by_own], return_inverse=True)
        for block in blocks(len(distinct_owns), NEARNESSES_AT_ONCE // max(self.alike.shape[1], 1)):
            nearness = self._nearness(distinct_owns[block])
            first, end = np.searchsorted(which_own, (block.start, block.stop))
            cells = by_own[first:end]
            nearness_rows = which_own[first:end] - block.start
            for batch, candidates, values in row_batches(self.lines[lines[cells]], width=1):
                own_nearness = nearness[nearness_rows[batch, None], candidates]
                sums[:, cells[batch]] = self._summed(own_nearness, values)
        return sums

    def neighbors(self, own: int, line: int) -> tuple[np.ndarray, np.ndarray]:
        """One cell's neighbors, the most similar first: their places in the line, and weights."""
        candidates, _values = row_of(self.lines, line)
        nearness = self._nearness(np.array([own]))[0, candidates]
        nearest_first = np.sort(self._nearest(nearness))[::-1]
        places, weights = self._unpacked(nearest_first)
        return places[weights > 0], weights[weights > 0]

    def _nearness(self, owns: np.ndarray) -> np.ndarray:
        """These owns x everyone, as yet without the places in a line.

        A last column of zeros is for the padding of `row_batches`.
        """
        alike = self.alike[owns]
        billionths = np.rint(alike.data * BILLION).astype(np.int64)
        comes_after = alike.indices > owns[rows_of(alike)]
        packed = (billionths << 1 | comes_after) << PLACE_BITS
        shape = len(owns), alike.shape[1] + 1
        return sp.csr_matrix((packed, alike.indices, alike.indptr), shape).toarray()

    def _nearest(self, nearness: np.ndarray) -> np.ndarray:
        """Add the places along the last axis, and keep the k highest. The array is used up."""
        length = nearness.shape[-1]
        nearness += LAST_PLACE - np.arange(length, dtype=np.int64)
        if length <= self.k:
            return nearness
        first_kept = length - int(self.k)
        nearness.partition(first_kept)
        return nearness[..., first_kept:]

    def _unpacked(self, nearness: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The candidates' places in their line, and their weights."""
        places = ~nearness & LAST_PLACE  # flipping the bits counts forwards again
        billionths = nearness >> (PLACE_BITS + 1)
        if self.plain:
            return places, (billionths > 0).astype(float)
        return places, billionths / BILLION

    def _summed(self, nearness: np.ndarray, values: np.ndarray) -> np.ndarray:
        """`values` is lines x candidates, and so are the last two axes of `nearness`."""
        places, weights = self._unpacked(self._nearest(nearness))
        line_count, length = values.shape
        places += length * np.arange(line_count)[:, None]  # now places in all of `values`
        totals = np.einsum("...i,...i", weights, values.take(places))
        return np.array([totals, weights.sum(axis=-1)])
