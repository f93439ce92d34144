"""Finding each person's most similar others, without the full people x people matrix.

This gives exactly what `neighbors.strongest` gives, the plain definition, but faster:

1. For a block of people, count the picks that they share with everyone, in bytes. A popular item
   is a ready row of 0s and 1s, which is added whole. A rare one adds 1 for each of its pickers.
2. Everyone is in a *chunk* with others who have about as many picks. The largest count in a chunk
   tells how similar its best member is at least, and at most.
3. k chunks' "at least" sets a bar. Only chunks that can reach it are looked into, and only the few
   people there who do reach it get an exact similarity and are sorted.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.similarity import jaccard

POPULAR = 0.02
"""An item is popular if this share of the people picked it."""
READY_BYTES = 128 * 2**20
BLOCK_BYTES = 2**21
SLACK = 0.9999
"""The bar is lowered a little, because it is rounded. That only lets in more candidates."""
THREADS = 2
THREADED_FROM = 10_000


class Found(NamedTuple):
    """Arrows, and which of the people whom they start from have ties."""

    starts: np.ndarray
    ends: np.ndarray
    similarities: np.ndarray
    with_a_tie: np.ndarray


def most_similar(
    picks: sp.csr_matrix, k: int, with_ties: bool, progress: Progress
) -> Iterator[Found]:
    """The arrows, block by block. The rows of `picks` are in name order."""
    if not picks.nnz:
        return
    search = _Search(picks, k, with_ties)
    count = picks.shape[0]
    parts = blocks(count, min(max(BLOCK_BYTES // count, 48), 256), progress)
    if count < THREADED_FROM or THREADS == 1:
        yield from map(search.arrows, parts)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        running = deque(pool.submit(search.arrows, next(parts)) for _turn in range(THREADS))
        for rows in parts:
            running.append(pool.submit(search.arrows, rows))
            yield running.popleft().result()
        yield from (job.result() for job in running)


class _Search:
    """People are sorted by their number of picks, and cut into `chunks` of `depth` each.

    Counts are laid out as depth x chunks, so that all the chunks' maxima take one sweep.
    """

    def __init__(self, picks: sp.csr_matrix, k: int, with_ties: bool) -> None:
        self.k, self.with_ties, self.count = k, with_ties, picks.shape[0]
        self.person = np.argsort(np.diff(picks.indptr), kind="stable")
        picks = picks[self.person]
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
        entries = (np.ones(picks.nnz, dtype=np.uint8), self.column[pickers.indices], pickers.indptr)
        self.pickers = sp.csr_matrix(entries, shape=(picks.shape[1], width))
        popularity = np.diff(pickers.indptr)
        popular = np.argsort(-popularity, kind="stable")[: READY_BYTES // width]
        popular = popular[popularity[popular] > POPULAR * self.count]
        self.ready = self.pickers[popular].toarray()
        self.popular_picks = picks[:, popular]
        self.rare_picks = picks.copy()
        self.rare_picks.data[np.isin(picks.indices, popular)] = 0
        self.rare_picks.eliminate_zeros()

    def shared(self, rows: slice) -> np.ndarray:
        """How many picks these people share with everyone else."""
        kind = np.min_scalar_type(self.sizes[rows.stop - 1])
        shape = (rows.stop - rows.start, self.pickers.shape[1])
        starts = self.rare_picks.indptr[rows.start : rows.stop + 1]
        others = self.pickers[self.rare_picks.indices[starts[0] : starts[-1]]]
        entries = (
            others.data.astype(kind, copy=False),
            others.indices,
            others.indptr[starts - starts[0]],
        )
        shared = sp.csr_matrix(entries, shape=shape).toarray()  # repeated entries add up
        starts, items = self.popular_picks.indptr, self.popular_picks.indices
        for own, row in zip(shared, range(rows.start, rows.stop)):
            for first in range(starts[row], starts[row + 1], 255):  # a byte holds no more
                ready = self.ready[items[first : min(first + 255, starts[row + 1])]]
                own += np.add.reduce(ready, axis=0, dtype=np.uint8)
        shared[np.arange(shape[0]), self.column[rows]] = 0
        return shared.reshape(-1, self.depth, self.chunks)

    def candidates(self, rows: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Pairs that include all the arrows and all who are tied, with their similarities."""
        shared, own = self.shared(rows), self.sizes[rows, None].astype(np.float32)
        best = shared.max(axis=1).astype(np.float32)
        at_least = best / np.maximum(own + self.most - best, 1)
        bar = np.zeros_like(own)
        if self.k < self.chunks:
            bar = SLACK * np.partition(at_least, -self.k, axis=1)[:, [-self.k]]
        needed = np.maximum(bar / (1 + bar) * (own + self.fewest), 0.5)
        row, chunk = np.nonzero(best >= needed)
        counts = shared[row, :, chunk]
        which, level = np.nonzero(counts >= np.ceil(needed[row, chunk, None]).astype(counts.dtype))
        start, end = rows.start + row[which], chunk[which] * self.depth + level
        similarity = jaccard(counts[which, level], self.sizes[start], self.sizes[end])
        reach = similarity >= bar[row[which], 0]
        return start[reach], end[reach], similarity[reach]

    def arrows(self, rows: slice) -> Found:
        start, end, similarity = self.candidates(rows)
        turn = (self.person[end] - self.person[start]) % self.count
        order = np.lexsort((turn, -similarity, start))
        end, similarity = end[order], similarity[order]  # `start` was in order already
        first = np.searchsorted(start, start)
        place = np.arange(len(start)) - first
        tied = (place >= self.k) & (similarity == similarity.take(first + self.k - 1, mode="clip"))
        kept = (place < self.k) | (tied & self.with_ties)
        with_a_tie = self.person[start[tied & (place == self.k)]]
        return Found(self.person[start[kept]], self.person[end[kept]], similarity[kept], with_a_tie)
