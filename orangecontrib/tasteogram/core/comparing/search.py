"""Finding each person's most similar others, without the full people x people matrix.

This gives exactly what `lesson.neighbors` gives, the plain definition, but faster:

1. People with equal picks are searched for once (`equal_picks`).
2. For a block of people, count the picks that they share with everyone, in bytes. A popular item
   is a ready row of 0s and 1s, which is added whole. A rare one adds 1 for each of its pickers.
3. Everyone is in a *chunk* with others who have about as many picks. The largest count in a chunk
   tells how similar its best member is at least, and at most.
4. k chunks' "at least" sets a bar. Only chunks that can reach it are looked into, and only the few
   people there who do reach it get an exact similarity and are sorted.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.comparing.equal_picks import Groups, Pairs
from orangecontrib.tasteogram.core.comparing.similarity import jaccard
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.i18n import _

POPULAR = 0.03
"""An item is popular if this share of the people picked it."""
READY_BYTES = 64 * 2**20
BLOCK_BYTES = 2**21
SLACK = 0.9999
"""The bar is lowered a little, because it is rounded. That only lets in more candidates."""
THREADS = 2
THREADED_FROM = 10_000
PEOPLE_LIMIT = 500_000
"""The time grows with the square of their number, and at this many it is minutes."""


class Found(NamedTuple):
    """For some of the people."""

    arrows: Pairs
    tied: Pairs
    """The first few who are as similar as the last neighbor, but lost the tie."""
    people: np.ndarray
    tie_counts: np.ndarray


class Wanted(NamedTuple):
    k: int
    with_ties: bool
    tied: int
    """How many of those who lose a tie are to be named."""
    check: Callable[[int], None]
    """Is told of a number of arrows before they are made, and may refuse."""


def most_similar(picks: sp.csr_matrix, wanted: Wanted, progress: Progress) -> Iterator[Found]:
    """Block by block. The rows of `picks` are in name order."""
    if not picks.nnz:
        return
    groups = Groups(picks)
    count = groups.picks.shape[0]
    if count > PEOPLE_LIMIT:
        message = _(
            "Neighbors can be found among at most {limit} people with different picks, and there "
            "are {count}. Take a sample of them, or use another method."
        )
        raise Refusal(message.format(limit=PEOPLE_LIMIT, count=count))
    search = partial(_found, groups, _Search(groups.picks, wanted.k), wanted)
    parts = blocks(count, min(max(BLOCK_BYTES // count, 48), 256), progress)
    if count < THREADED_FROM or THREADS == 1:
        yield from map(search, parts)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        running = deque(pool.submit(search, next(parts)) for _turn in range(THREADS))
        for rows in parts:
            running.append(pool.submit(search, rows))
            yield running.popleft().result()
        yield from (job.result() for job in running)


def _found(groups: Groups, search: "_Search", wanted: Wanted, rows: slice) -> Found:
    k, with_ties, named, check = wanted
    pairs, others = groups.nearest(search.person[rows], search.candidates(rows), k)
    if with_ties:
        check(int(others @ groups.sizes[pairs.starts]))
    arrows, tied = [], []
    if len(others):
        taken = others if with_ties else np.minimum(others, k + named)
        for found, place in groups.between_people(pairs, taken):
            arrows.append(found if with_ties else found.at(place < k))
            tied.append(found.at((place >= k) & (place < k + named)))
    people, reach = groups.totals(pairs.starts, others)
    return Found(Pairs.joined(arrows), Pairs.joined(tied), people, np.maximum(reach - k, 0))


class _Search:
    """People are sorted by their number of picks, and cut into `chunks` of `depth` each.

    Counts are laid out as depth x chunks, so that all the chunks' maxima take one sweep.
    """

    def __init__(self, picks: sp.csr_matrix, k: int) -> None:
        self.k, self.count = k, picks.shape[0]
        self.person = np.argsort(np.diff(picks.indptr), kind="stable")
        ones = np.ones(picks.nnz, dtype=np.uint8)
        picks = sp.csr_matrix((ones, picks.indices, picks.indptr), picks.shape)[self.person]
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
        entries = (ones, self.column.take(pickers.indices), pickers.indptr)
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

    def shared(self, rows: slice) -> np.ndarray:
        """How many picks these people share with everyone else."""
        kind = np.min_scalar_type(self.sizes[rows.stop - 1])  # a byte, unless that could overflow
        shared = self._shared_popular(rows, kind)
        shared += self._shared_rare(rows, kind)
        shared[np.arange(len(shared)), self.column[rows]] = 0
        return shared.reshape(-1, self.depth, self.chunks)

    def _shared_popular(self, rows: slice, kind: np.dtype) -> np.ndarray:
        if kind not in self.ready:
            self.ready[kind] = self.ready[np.dtype(np.uint8)].astype(kind)
        # Bytes are added two at a time, which is faster. Nothing carries over between them.
        ready = self.ready[kind].view(np.promote_types(kind, np.uint16))
        starts = self.popular_starts[rows.start : rows.stop + 1]
        items = self.popular_picks[starts[0] : starts[-1]]
        entries = (np.ones(len(items), dtype=ready.dtype), items, starts - starts[0])
        return (sp.csr_matrix(entries, shape=(len(starts) - 1, len(ready))) @ ready).view(kind)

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
            bar = SLACK * np.partition(at_least, -self.k, axis=1)[:, [-self.k]]
        needed = np.maximum(bar / (1 + bar) * (own + self.fewest), 0.5)
        row, chunk = np.divmod(np.flatnonzero(best >= needed), self.chunks)
        counts = shared[row, :, chunk]
        enough = counts >= np.ceil(needed[row, chunk, None]).astype(counts.dtype)
        which, level = np.divmod(np.flatnonzero(enough), self.depth)
        start, end = rows.start + row[which], chunk[which] * self.depth + level
        similarity = jaccard(counts[which, level], self.sizes[start], self.sizes[end])
        reach = similarity >= bar[row[which], 0]
        return Pairs(self.person[start[reach]], self.person[end[reach]], similarity[reach])
