"""The search where most people share nothing: look only at the fans of a person's own picks.

A person has an *overlap* with another for each pick that they share. If Ana picked Up, whose fans
are people 2 and 7, and Cars, whose fans are 2, 5 and 9, then her overlaps, sorted, are

    2 2 5 7 9

1. Equal overlaps lie together, which counts the shared picks: two with person 2.
2. People are numbered by how many picks they have. So of those who share just one pick, the first
   are the most similar: 5, then 7, then 9.
3. The few who share several, and the first few of the others, set the bar (see `search`).
4. Those who reach it get an exact similarity. Of those who share one pick, they are all at the
   start.

To sort a whole block of people at once, an overlap is packed into one 32-bit number: the person's
row in the block in its high bits, and the other person in its low bits.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import blocks_of_work, ranges
from orangecontrib.tasteogram.core.neighbors.equal_picks import Pairs
from orangecontrib.tasteogram.core.neighbors.similarity import jaccard
from orangecontrib.tasteogram.core.progress import Progress

OVERLAPS_AT_ONCE = 600_000


class _Overlaps:
    """The sorted, packed overlaps of a block of people."""

    def __init__(self, packed: np.ndarray, bounds: np.ndarray) -> None:
        self.packed = packed
        self.starts = bounds[:-1]
        self.ends = bounds[1:]
        """With `starts`: where each person's overlaps are."""
        self.is_repeat = np.concatenate([[False], packed[1:] == packed[:-1], [False]])
        """Whether each is the same as the one before it. One more is added for the very end."""

    def repeated(self) -> tuple[np.ndarray, np.ndarray]:
        """The overlaps that come several times, and how many times each."""
        edges = np.flatnonzero(self.is_repeat[1:] != self.is_repeat[:-1])
        firsts = edges[::2]
        lasts = edges[1::2]
        return self.packed[firsts], lasts - firsts + 1

    def single(self, ends: np.ndarray) -> np.ndarray:
        """The overlaps that come once, from each person's start up to their place in `ends`."""
        places = ranges(self.starts, ends - self.starts)
        comes_again = self.is_repeat[places] | self.is_repeat[places + 1]
        return self.packed[places[~comes_again]]


class SparseSearch:
    """The rows of `picks` come sorted by their number of picks."""

    def __init__(self, picks: sp.csr_matrix, k: int) -> None:
        self.k = k
        self.picks = picks
        self.fans = picks.T.tocsr()
        self.pick_counts = np.diff(picks.indptr)
        self.float_counts = self.pick_counts.astype(np.float32)
        self.low_bits = max(picks.shape[0].bit_length(), 16)
        self.low_mask = 2**self.low_bits - 1

    def blocks(self, progress: Progress) -> Iterator[slice]:
        overlaps = self.picks @ np.diff(self.fans.indptr)
        # Each row counts as some work, or a block could have more rows than the high bits hold.
        most_rows = 2 ** (31 - self.low_bits) - 1
        work = np.maximum(overlaps, OVERLAPS_AT_ONCE / most_rows)
        return blocks_of_work(work, OVERLAPS_AT_ONCE, progress)

    def candidates(self, rows: slice) -> Pairs:
        """Pairs that include all the arrows and all who are tied, with their similarities."""
        high_bits = np.arange(rows.stop - rows.start) << self.low_bits
        overlaps = self._overlaps(rows, high_bits)
        several, shared = overlaps.repeated()
        graded = self._graded(rows, several, shared)

        first_few = overlaps.single(np.minimum(overlaps.starts + 2 * self.k, overlaps.ends))
        known = np.concatenate([graded, self._graded(rows, first_few, shared=1)])
        bars = self._bars(known, high_bits)

        reaches_bar = np.flatnonzero(graded & self.low_mask <= bars.take(several >> self.low_bits))
        past_the_bar = high_bits + self._first_to_miss(rows, bars)
        ends = np.searchsorted(overlaps.packed, past_the_bar.astype(overlaps.packed.dtype))
        sharing_several = self._pairs(rows, several[reaches_bar], shared[reaches_bar])
        sharing_one = self._pairs(rows, overlaps.single(ends), shared=1)
        return Pairs.joined([sharing_several, sharing_one])

    def _overlaps(self, rows: slice, high_bits: np.ndarray) -> _Overlaps:
        starts = self.picks.indptr[rows.start : rows.stop + 1]
        fans = self.fans[self.picks.indices[starts[0] : starts[-1]]]  # a row for each pick
        bounds = fans.indptr[starts - starts[0]]
        packed = np.repeat(high_bits.astype(np.int32), np.diff(bounds)) + fans.indices
        packed.sort()
        return _Overlaps(packed, bounds)

    def _graded(self, rows: slice, overlaps: np.ndarray, shared: np.ndarray | int) -> np.ndarray:
        """The overlaps with a *grade* in their low bits, in place of the other person.

        A grade is a rounded dissimilarity: 0 for equal picks, and `low_mask` for nothing shared. So
        one plain sort puts each person's most similar first. It goes by shared / (both people's
        picks), which is in the same order as the Jaccard index, and is at most 1/2.
        """
        others = overlaps & self.low_mask
        own_picks = self.float_counts[rows].take(overlaps >> self.low_bits)
        both_picks = own_picks + self.float_counts.take(others)
        grades = self.low_mask - np.asarray(shared, np.float32) / both_picks * (2 * self.low_mask)
        return overlaps - others + grades.astype(overlaps.dtype)

    def _bars(self, graded: np.ndarray, high_bits: np.ndarray) -> np.ndarray:
        """For each person, the worst grade that a neighbor could have."""
        graded = np.sort(graded)
        # Each person's best overlap is with themself, so the k-th other is k places after it.
        kth_places = np.searchsorted(graded, high_bits) + self.k
        # Someone with fewer runs into the next person's, or this end mark, and so lets in anyone.
        with_end_mark = np.append(graded, high_bits[-1] + self.low_mask)
        kth_grades = with_end_mark.take(kth_places, mode="clip") - high_bits
        return np.minimum(kth_grades + 1, self.low_mask).astype(np.int32)  # 1 is for rounding

    def _first_to_miss(self, rows: slice, bars: np.ndarray) -> np.ndarray:
        """For each person, the first other with too many picks to reach the bar by sharing one."""
        # The grade's formula, solved for the other's picks.
        both_picks = 2 * self.low_mask / np.maximum(self.low_mask - bars - 1, 1e-9)
        most_picks = both_picks - self.pick_counts[rows]
        return np.searchsorted(self.float_counts, most_picks.astype(np.float32), side="right")

    def _pairs(self, rows: slice, overlaps: np.ndarray, shared: np.ndarray | int) -> Pairs:
        starts = rows.start + (overlaps >> self.low_bits)
        ends = overlaps & self.low_mask
        similarities = jaccard(shared, self.pick_counts.take(starts), self.pick_counts.take(ends))
        return Pairs(starts, ends, similarities).at(starts != ends)
