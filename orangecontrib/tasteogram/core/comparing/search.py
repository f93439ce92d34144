"""Finding each person's most similar others, without the full people x people matrix.

This gives exactly what `lesson.neighbors` gives, the plain definition, but faster:

1. People with equal picks are searched for once (`equal_picks`).
2. Each one's candidates are found by `counting` or by `meeting`, whichever is less work.
3. Only those few are sorted, and their ties settled.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.comparing.counting import Counting
from orangecontrib.tasteogram.core.comparing.equal_picks import Groups, Pairs
from orangecontrib.tasteogram.core.comparing.meeting import Meeting
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _

MEETING_COST = 25
"""One meeting takes about as long as counting for so many pairs of people."""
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
    by_size = np.argsort(np.diff(groups.picks.indptr), kind="stable")
    picks = groups.picks.astype(np.uint8)[by_size]
    meetings = np.square(np.bincount(picks.indices), dtype=float).sum()
    way = (Meeting if MEETING_COST * meetings < count**2 else Counting)(picks, wanted.k)

    def search(rows: slice) -> Found:
        starts, ends, similarities = way.candidates(rows)
        return _found(
            groups, by_size[rows], Pairs(by_size[starts], by_size[ends], similarities), wanted
        )

    parts = way.blocks(progress)
    if count < THREADED_FROM or THREADS == 1:
        yield from map(search, parts)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        running = deque(pool.submit(search, rows) for rows in islice(parts, THREADS))
        for rows in parts:
            running.append(pool.submit(search, rows))
            yield running.popleft().result()
        yield from (job.result() for job in running)


def _found(groups: Groups, searched: np.ndarray, candidates: Pairs, wanted: Wanted) -> Found:
    k, with_ties, named, check = wanted
    pairs, others = groups.nearest(searched, candidates, k)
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
