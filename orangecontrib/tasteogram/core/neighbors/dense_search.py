"""The search where most people share something: count what each shares with everyone.

Counting is cheap, as the counts fit in bytes. Dividing them all is not, so most are never divided.

1. For a block of people, count the picks that they share with everyone. A popular item is a ready
   row of 0s and 1s, which is added whole. A rare one adds 1 for each of its fans.
2. Everyone is in a *chunk* with others who have about as many picks. So the largest count in a
   chunk tells how similar its best member is at least, and at most.
3. The k-th highest "at least" is the bar (see `search`). Only chunks that could reach it are looked
   into, and only the few people there who could get an exact similarity.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.neighbors.equal_picks import Pairs
from orangecontrib.tasteogram.core.neighbors.similarity import jaccard
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.ranking.top_n import reached_by, true_cells

POPULAR = 0.03
"""An item is popular if this share of the people picked it."""
READY_BYTES = 64 * 2**20
"""The most memory for the ready rows of popular items."""
BLOCK_BYTES = 2**22
"""A block's counts should stay in the processor's cache."""
SLACK = 0.9999
"""The bar is lowered a little, because it is rounded. That only lets in more candidates."""


class DenseSearch:
    """The rows of `picks` come sorted by their number of picks, and are cut into chunks.

    One person's counts are laid out as a grid with a column for each chunk, so that all the chunks'
    maxima take one sweep. With six people in chunks of two, that is

        0 2 4
        1 3 5
    """

    def __init__(self, picks: sp.csr_matrix, k: int) -> None:
        self.k = k
        self.count = picks.shape[0]
        self.pick_counts = np.diff(picks.indptr)
        self._lay_out_chunks()
        self._sort_out_items(picks)

    def _lay_out_chunks(self) -> None:
        """Cut the people into chunks, and note the fewest and the most picks in each."""
        # There must be many more chunks than k, or the bar would be too low to rule anyone out.
        self.chunk_size = max(int(min(self.count**0.5 / 3, self.count / (8 * self.k))), 1)
        # Rounded up to a multiple of 8, so that a row of bytes can be taken as wider numbers.
        self.chunk_count = -(-self.count // (8 * self.chunk_size)) * 8
        chunk, place_in_chunk = np.divmod(np.arange(self.count, dtype=np.int32), self.chunk_size)
        self.cell_of_person = place_in_chunk * self.chunk_count + chunk

        firsts = np.arange(self.chunk_count) * self.chunk_size
        lasts = firsts + self.chunk_size - 1
        self.fewest_picks = self.pick_counts.take(firsts, mode="clip").astype(np.float32)
        self.most_picks = self.pick_counts.take(lasts, mode="clip").astype(np.float32)

    def _sort_out_items(self, picks: sp.csr_matrix) -> None:
        """Make a ready row for each popular item, and part the picks into popular and rare."""
        item_count = picks.shape[1]
        cell_count = self.chunk_size * self.chunk_count
        fans = picks.T.tocsr()
        cells = self.cell_of_person.take(fans.indices)
        self.fans = sp.csr_matrix((fans.data, cells, fans.indptr), shape=(item_count, cell_count))

        popularity = np.diff(fans.indptr)
        popular = np.argsort(-popularity, kind="stable")[: READY_BYTES // cell_count]
        popular = popular[popularity[popular] > POPULAR * self.count]
        self.ready_rows = {np.dtype(np.uint8): self.fans[popular].toarray()}

        ready_row_of_item = np.full(item_count, -1, dtype=np.int32)
        ready_row_of_item[popular] = np.arange(len(popular))
        ready_row_of_pick = ready_row_of_item.take(picks.indices)
        popular_entries = np.flatnonzero(ready_row_of_pick >= 0)
        rare_entries = np.flatnonzero(ready_row_of_pick < 0)
        # Each kind is kept as a sparse matrix keeps it: the picks, and where each person's start.
        self.popular_picks = ready_row_of_pick[popular_entries]
        self.popular_starts = np.searchsorted(popular_entries, picks.indptr).astype(
            picks.indptr.dtype
        )
        self.rare_picks = picks.indices[rare_entries]
        self.rare_starts = picks.indptr - self.popular_starts

    def blocks(self, progress: Progress) -> Iterator[slice]:
        size = min(max(BLOCK_BYTES // self.count, 48), 256)
        return blocks(self.count, size, progress)

    def candidates(self, rows: slice) -> Pairs:
        """Pairs that include all the arrows and all who are tied, with their similarities."""
        shared = self._shared(rows)
        own_picks = self.pick_counts[rows, None].astype(np.float32)
        most_shared = shared.max(axis=1).astype(np.float32)
        bar = self._bars(own_picks, most_shared)

        # s / (own + other - s) >= bar is the same as s >= bar / (1 + bar) * (own + other).
        # It takes at least one shared pick, hence the half.
        needed = np.maximum(bar / (1 + bar) * (own_picks + self.fewest_picks), 0.5)
        row, chunk = true_cells(most_shared >= needed)

        # Look into those chunks: one line of counts for each.
        counts = shared[row, :, chunk]
        has_enough = counts >= np.ceil(needed[row, chunk, None]).astype(counts.dtype)
        line, place_in_chunk = true_cells(has_enough)
        starts = rows.start + row[line]
        ends = chunk[line] * self.chunk_size + place_in_chunk
        in_common = counts[line, place_in_chunk]
        similarities = jaccard(in_common, self.pick_counts[starts], self.pick_counts[ends])
        return Pairs(starts, ends, similarities).at(similarities >= bar[row[line], 0])

    def _bars(self, own_picks: np.ndarray, most_shared: np.ndarray) -> np.ndarray:
        """A column with a similarity for each person that k others are sure to reach."""
        if self.k >= self.chunk_count:
            return np.zeros_like(own_picks)
        at_least = most_shared / np.maximum(own_picks + self.most_picks - most_shared, 1)
        return SLACK * reached_by(at_least, self.k)[:, None]

    def _shared(self, rows: slice) -> np.ndarray:
        """People x places in a chunk x chunks: how many picks they share with everyone else."""
        largest_count = self.pick_counts[rows.stop - 1]
        kind = np.min_scalar_type(largest_count)  # a byte, unless that could overflow
        shared = self._shared_rare(rows, kind)
        self._add_popular(rows, shared)
        themselves = np.arange(len(shared)), self.cell_of_person[rows]
        shared[themselves] = 0
        return shared.reshape(-1, self.chunk_size, self.chunk_count)

    def _shared_rare(self, rows: slice, kind: np.dtype) -> np.ndarray:
        """Count the rare items that each of these people shares with each other person."""
        starts = self.rare_starts[rows.start : rows.stop + 1]
        fans = self.fans[self.rare_picks[starts[0] : starts[-1]]]  # a row for each pick
        # Join each person's rows into one. It lists another once for each item that they share,
        # and `toarray` adds those up.
        row_starts = fans.indptr[starts - starts[0]]
        ones = fans.data.astype(kind, copy=False)
        shape = (len(starts) - 1, fans.shape[1])
        return sp.csr_matrix((ones, fans.indices, row_starts), shape=shape).toarray()

    def _add_popular(self, rows: slice, shared: np.ndarray) -> None:
        """Add to `shared` the popular items that these people share with each other person."""
        kind = shared.dtype
        if kind not in self.ready_rows:
            self.ready_rows[kind] = self.ready_rows[np.dtype(np.uint8)].astype(kind)
        # Bytes are added two at a time, which is faster. Nothing carries over between them.
        ready = self.ready_rows[kind].view(np.promote_types(kind, np.uint16))

        starts = self.popular_starts[rows.start : rows.stop + 1]
        picked = self.popular_picks[starts[0] : starts[-1]]
        ones = np.ones(len(picked), dtype=ready.dtype)
        own = sp.csr_matrix((ones, picked, starts - starts[0]), shape=(len(shared), len(ready)))
        with_popular_picks = np.flatnonzero(np.diff(starts))
        if len(with_popular_picks) < len(shared) / 2:
            shared[with_popular_picks] += (own[with_popular_picks] @ ready).view(kind)
        else:  # column by column, so that each ready row is fetched from memory only once
            shared += (own.tocsc() @ ready).view(kind)
