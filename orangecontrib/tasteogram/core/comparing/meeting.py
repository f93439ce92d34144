"""The search where most people share nothing: look only at those whom a person meets.

1. A person *meets* another once for each pick that they share. A block of people's meetings is
   sorted, so that each pair's lie together, and those with people of fewer picks come first.
2. The few who are met more than once get a rough *grade* of similarity. So do the first who are met
   once: of those, the fewer picks they have the more similar they are. The k-th grade sets a bar.
3. Those who reach it get an exact similarity. The ones met once are all at the start.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.comparing.equal_picks import Pairs, ranges
from orangecontrib.tasteogram.core.comparing.similarity import jaccard
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.row_batches import blocks_of_work

MEETINGS_AT_ONCE = 600_000


class Meeting:
    """People come sorted by their number of picks."""

    def __init__(self, picks: sp.csr_matrix, k: int) -> None:
        self.picks, self.pickers, self.k = picks, picks.T.tocsr(), k
        self.count, self.sizes = picks.shape[0], np.diff(picks.indptr)
        self._sizes = self.sizes.astype(np.float32)
        self.shift = max(self.count.bit_length(), 16)
        """A meeting is one number: the person's row in the block, and then the other's bits."""
        self.last = 2**self.shift - 1

    def blocks(self, progress: Progress) -> Iterator[slice]:
        most_rows = 2 ** (31 - self.shift) - 1
        meetings = self.picks @ np.diff(self.pickers.indptr)
        work = np.maximum(meetings, MEETINGS_AT_ONCE / most_rows)
        return blocks_of_work(work, MEETINGS_AT_ONCE, progress)

    def candidates(self, rows: slice) -> Pairs:
        """Pairs that include all the arrows and all who are tied, with their similarities."""
        own = self.picks.indptr[rows.start : rows.stop + 1]
        met = self.pickers[self.picks.indices[own[0] : own[-1]]]
        bounds, firsts = met.indptr[own - own[0]], np.arange(len(own) - 1) << self.shift
        meetings = np.repeat(firsts.astype(np.int32), np.diff(bounds)) + met.indices
        meetings.sort()
        # Whether each meeting is the same as the one before it; and so for the one after it.
        again = np.concatenate([[False], meetings[1:] == meetings[:-1], [False]])
        edges = np.flatnonzero(again[1:] != again[:-1])
        often, shared = meetings[edges[::2]], edges[1::2] - edges[::2] + 1

        def once(ends: np.ndarray) -> np.ndarray:
            places = ranges(bounds[:-1], ends - bounds[:-1])
            return meetings[places[~(again[places] | again[places + 1])]]

        first_once = once(np.minimum(bounds[:-1] + 2 * self.k, bounds[1:]))
        grades = self._grades(rows, often, shared)
        ordered = np.sort(np.concatenate([grades, self._grades(rows, first_once, 1)]))
        # Each row's k-th best, not counting the person themself; and one more, against rounding.
        kth = np.append(ordered, firsts[-1] + self.last).take(
            np.searchsorted(ordered, firsts) + self.k, mode="clip"
        )
        bars = np.minimum(kth - firsts + 1, self.last).astype(np.int32)
        reach = np.flatnonzero(grades & self.last <= bars.take(often >> self.shift))
        # One shared pick has such a grade with anyone who has at most so many picks.
        most_picks = 2 * self.last / np.maximum(self.last - bars - 1, 1e-9) - self.sizes[rows]
        beyond = firsts + np.searchsorted(self._sizes, most_picks.astype(np.float32), side="right")
        singles = once(np.searchsorted(meetings, beyond.astype(meetings.dtype)))
        return Pairs.joined(
            [self._pairs(rows, often[reach], shared[reach]), self._pairs(rows, singles, 1)]
        )

    def _grades(self, rows: slice, meetings: np.ndarray, shared: np.ndarray | int) -> np.ndarray:
        """The meetings, with a grade in the other's place: from 0 for equal picks to `last`.

        It goes by shared / (own picks + the other's), which is in the order of the Jaccard index.
        """
        others = meetings & self.last
        both = self._sizes[rows].take(meetings >> self.shift) + self._sizes.take(others)
        grades = self.last - np.asarray(shared, np.float32) / both * (2 * self.last)
        return meetings - others + grades.astype(meetings.dtype)

    def _pairs(self, rows: slice, meetings: np.ndarray, shared: np.ndarray | int) -> Pairs:
        starts, ends = rows.start + (meetings >> self.shift), meetings & self.last
        similarities = jaccard(shared, self.sizes.take(starts), self.sizes.take(ends))
        return Pairs(starts, ends, similarities).at(starts != ends)
