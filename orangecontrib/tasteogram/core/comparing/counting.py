"""The search where most people share something: count what each shares with everyone.

1. For a block of people, count the picks that they share with everyone, in bytes. A popular item
   is a ready row of 0s and 1s, which is added whole. A rare one adds 1 for each of its pickers.
2. Everyone is in a *chunk* with others who have about as many picks. The largest count in a chunk
   tells how similar its best member is at least, and at most.
3. k chunks' "at least" sets a bar. Only chunks that can reach it are looked into, and only the few
   people there who do reach it get an exact similarity.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.comparing.equal_picks import Pairs
from orangecontrib.tasteogram.core.comparing.similarity import jaccard
from orangecontrib.tasteogram.core.highest import reached_by
from orangecontrib.tasteogram.core.progress import Progress, blocks

POPULAR = 0.03
"""An item is popular if this share of the people picked it."""
READY_BYTES = 64 * 2**20
BLOCK_BYTES = 2**22
SLACK = 0.9999
"""The bar is lowered a little, because it is rounded. That only lets in more candidates."""


class Counting:
    """People come sorted by their number of picks, and are cut into `chunks` of `depth` each.

    Counts are laid out as depth x chunks, so that all the chunks' maxima take one sweep.
    """

    def __init__(self, picks: sp.csr_matrix, k: int) -> None:
        self.k, self.count = k, picks.shape[0]
        self.sizes = np.diff(picks.indptr)
        self.depth = max(int(min(self.count**0.5 / 3, self.count / (8 * k))), 1)
        self.chunks = -(-self.count // (8 * self.depth)) * 8
        chunk, level = np.divmod(np.arange(self.count, dtype=np.int32), self.depth)
        self.column = level * self.chunks + chunk
        first = np.arange(self.chunks) * self.depth
        self.fewest = self.sizes.take(first, mode="clip").astype(np.float32)
        self.most = self.sizes.take(first + self.depth - 1, mode="clip").astype(np.float32)

        width = self.depth * self.chunks
        pickers = picks.T.tocsr()
        entries = (pickers.data, self.column.take(pickers.indices), pickers.indptr)
        self.pickers = sp.csr_matrix(entries, shape=(picks.shape[1], width))
        popularity = np.diff(pickers.indptr)
        popular = np.argsort(-popularity, kind="stable")[: READY_BYTES // width]
        popular = popular[popularity[popular] > POPULAR * self.count]
        self.ready = {np.dtype(np.uint8): self.pickers[popular].toarray()}
        place = np.full(picks.shape[1], -1, dtype=np.int32)
        place[popular] = np.arange(len(popular))
        places = place.take(picks.indices)
        at = np.flatnonzero(places >= 0), np.flatnonzero(places < 0)
        self.popular_picks, self.rare_picks = places[at[0]], picks.indices[at[1]]
        self.popular_starts = np.searchsorted(at[0], picks.indptr).astype(picks.indptr.dtype)
        self.rare_starts = picks.indptr - self.popular_starts

    def blocks(self, progress: Progress) -> Iterator[slice]:
        return blocks(self.count, min(max(BLOCK_BYTES // self.count, 48), 256), progress)

    def shared(self, rows: slice) -> np.ndarray:
        """How many picks these people share with everyone else."""
        kind = np.min_scalar_type(self.sizes[rows.stop - 1])  # a byte, unless that could overflow
        shared = self._shared_rare(rows, kind)
        self._add_popular(rows, shared)
        shared[np.arange(len(shared)), self.column[rows]] = 0
        return shared.reshape(-1, self.depth, self.chunks)

    def _add_popular(self, rows: slice, shared: np.ndarray) -> None:
        if (kind := shared.dtype) not in self.ready:
            self.ready[kind] = self.ready[np.dtype(np.uint8)].astype(kind)
        # Bytes are added two at a time, which is faster. Nothing carries over between them.
        ready = self.ready[kind].view(np.promote_types(kind, np.uint16))
        starts = self.popular_starts[rows.start : rows.stop + 1]
        items = self.popular_picks[starts[0] : starts[-1]]
        entries = (np.ones(len(items), dtype=ready.dtype), items, starts - starts[0])
        own = sp.csr_matrix(entries, shape=(len(shared), len(ready)))
        fans = np.flatnonzero(np.diff(starts))
        if 2 * len(fans) < len(shared):
            shared[fans] += (own[fans] @ ready).view(kind)
        else:
            shared += (own.tocsc() @ ready).view(kind)

    def _shared_rare(self, rows: slice, kind: np.dtype) -> np.ndarray:
        starts = self.rare_starts[rows.start : rows.stop + 1]
        others = self.pickers[self.rare_picks[starts[0] : starts[-1]]]
        ones = others.data.astype(kind, copy=False)
        entries = (ones, others.indices, others.indptr[starts - starts[0]])
        # A person's row lists another once for each rare item that they share. These add up.
        return sp.csr_matrix(entries, shape=(len(starts) - 1, others.shape[1])).toarray()

    def candidates(self, rows: slice) -> Pairs:
        """Pairs that include all the arrows and all who are tied, with their similarities."""
        shared, own = self.shared(rows), self.sizes[rows, None].astype(np.float32)
        best = shared.max(axis=1).astype(np.float32)
        at_least = best / np.maximum(own + self.most - best, 1)
        bar = np.zeros_like(own)
        if self.k < self.chunks:
            bar = SLACK * reached_by(at_least, self.k)[:, None]
        needed = np.maximum(bar / (1 + bar) * (own + self.fewest), 0.5)
        row, chunk = np.divmod(np.flatnonzero(best >= needed), self.chunks)
        counts = shared[row, :, chunk]
        enough = counts >= np.ceil(needed[row, chunk, None]).astype(counts.dtype)
        which, level = np.divmod(np.flatnonzero(enough), self.depth)
        start, end = rows.start + row[which], chunk[which] * self.depth + level
        similarity = jaccard(counts[which, level], self.sizes[start], self.sizes[end])
        reach = similarity >= bar[row[which], 0]
        return Pairs(start, end, similarity).at(reach)
