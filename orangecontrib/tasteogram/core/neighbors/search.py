"""Finding each person's most similar others, without the full people x people matrix.

This gives exactly what `lesson.neighbors` gives, but it never works out most of the similarities.
The idea is to find a *bar* cheaply: a similarity that at least k others are known to reach. Only
those who could reach the bar are then compared exactly, and sorted.

Say that Ana has 4 picks, and k is 2:

            picks   shared with Ana   similarity
    Bo        4            3          3/5
    Cene      5            2          2/7   the bar, as two reach it
    Dana      4            1          1/7
    Eva       9            1          (not worked out)

Of those who share one pick, Dana has the fewest picks, so she is the most similar. She misses the
bar, and so must Eva and everyone like her. In a crowd, that is nearly everybody.

1. People with equal picks are searched for once (`equal_picks`).
2. `DenseSearch` or `SparseSearch`, whichever is less work, finds who reaches each person's bar.
3. Those few are sorted, and their ties are settled.

Throughout, a position is a place in name order.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.neighbors.dense_search import DenseSearch
from orangecontrib.tasteogram.core.neighbors.equal_picks import Groups, Pairs
from orangecontrib.tasteogram.core.neighbors.sparse_search import SparseSearch
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.threads import in_threads
from orangecontrib.tasteogram.i18n import _

OVERLAP_COST = 25
"""The sparse search spends on one shared pick what the dense one spends on so many pairs."""
PEOPLE_LIMIT = 500_000
"""The time grows with the square of their number, and at this many it is minutes."""


class Wanted(NamedTuple):
    """What to search for."""

    k: int
    with_ties: bool
    losers_named: int
    """How many of those who lose a tie are to be named."""
    check: Callable[[int], None]
    """Is told of a number of arrows before they are made, and may refuse."""


class Found(NamedTuple):
    """The neighbors of some of the people."""

    arrows: Pairs
    tied: Pairs
    """The first few who are as similar as the last neighbor, but lost the tie."""
    people: np.ndarray
    tie_counts: np.ndarray
    """For each of the `people`, how many lost a tie in all."""


def most_similar(picks: sp.csr_matrix, wanted: Wanted, progress: Progress) -> Iterator[Found]:
    """Everyone's neighbors, a block of people at a time. The rows of `picks` are in name order."""
    if not picks.nnz:
        return
    groups = Groups(picks)
    count = groups.picks.shape[0]
    _check_people(count)

    # Both searches rely on their rows being in the order of their number of picks.
    by_size = np.argsort(np.diff(groups.picks.indptr), kind="stable")
    search = _quicker_search(groups.picks.astype(np.uint8)[by_size], wanted.k)

    def found_for(rows: slice) -> Found:
        starts, ends, similarities = search.candidates(rows)
        candidates = Pairs(by_size[starts], by_size[ends], similarities)
        return _settled(groups, by_size[rows], candidates, wanted)

    yield from in_threads(found_for, search.blocks(progress))


def _check_people(count: int) -> None:
    if count > PEOPLE_LIMIT:
        message = _(
            "Neighbors can be found among at most {limit} people with different picks, and there "
            "are {count}. Take a sample of them, or use another method."
        )
        raise Refusal(message.format(limit=PEOPLE_LIMIT, count=count))


def _quicker_search(picks: sp.csr_matrix, k: int) -> DenseSearch | SparseSearch:
    fans_per_item = np.bincount(picks.indices)
    overlaps = np.square(fans_per_item, dtype=float).sum()
    pairs = picks.shape[0] ** 2
    if OVERLAP_COST * overlaps < pairs:
        return SparseSearch(picks, k)
    return DenseSearch(picks, k)


def _settled(groups: Groups, searched: np.ndarray, candidates: Pairs, wanted: Wanted) -> Found:
    """From the candidates of the `searched` groups to their members' arrows and ties."""
    pairs, people_in_pair = groups.nearest(searched, candidates, wanted.k)
    last_named = wanted.k + wanted.losers_named
    if wanted.with_ties:
        wanted.check(int(people_in_pair @ groups.sizes[pairs.starts]))
        needed = people_in_pair
    else:
        needed = np.minimum(people_in_pair, last_named)

    arrows = []
    tied = []
    for found, places in groups.between_people(pairs, needed):
        arrows.append(found if wanted.with_ties else found.at(places < wanted.k))
        tied.append(found.at((places >= wanted.k) & (places < last_named)))
    people, winners_and_tied = groups.totals(pairs.starts, people_in_pair)
    tie_counts = np.maximum(winners_and_tied - wanted.k, 0)
    return Found(Pairs.joined(arrows), Pairs.joined(tied), people, tie_counts)


def fillers(arrows: Pairs, has_picks: np.ndarray, wanted: Wanted) -> Found:
    """More arrows, for those who share a pick with fewer than k others.

    All the rest are then equally similar, at 0, so the rule for ties chooses among them. Someone
    with no picks neither gets a neighbor in this way nor becomes one.
    """
    count = len(has_picks)
    pickers = np.flatnonzero(has_picks)
    other_pickers = max(len(pickers) - 1, 0)
    arrow_counts = np.bincount(arrows.starts, minlength=count)
    short = pickers[arrow_counts[pickers] < wanted.k]
    last_named = wanted.k + wanted.losers_named

    # For each who is short of neighbors, a row of those who come next in the register.
    if wanted.with_ties:
        wanted.check(len(short) * other_pickers)
        width = other_pickers
    else:
        wanted.check(len(short) * min(wanted.k, other_pickers))
        width = min(last_named, other_pickers)
    steps = np.searchsorted(pickers, short)[:, None] + np.arange(1, width + 1)
    ends = pickers.take(steps, mode="wrap")
    starts = np.broadcast_to(short[:, None], ends.shape)

    # Whoever shares a pick with such a person is their neighbor already, and is passed over.
    linked_cells = arrows.starts.astype(np.int64) * count + arrows.ends
    is_free = ~np.isin(starts.astype(np.int64) * count + ends, linked_cells)
    places = arrow_counts[starts] + is_free.cumsum(axis=1) - 1
    wins = is_free if wanted.with_ties else is_free & (places < wanted.k)
    is_tied = is_free & (places >= wanted.k) & (places < last_named)

    pairs = Pairs(starts, ends, np.zeros(ends.shape))
    tie_counts = np.full(len(short), max(other_pickers - wanted.k, 0))
    return Found(pairs.at(wins), pairs.at(is_tied), short, tie_counts)
