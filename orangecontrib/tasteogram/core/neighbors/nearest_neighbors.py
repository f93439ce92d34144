"""Finding each person's k nearest neighbors: by their picks, by distances, or by any similarity.

neighbors               the public function, which takes any data
neighbors_by_picks      does its work, by the Jaccard index and the quick search
neighbors_by_distance   takes a matrix of distances, such as Orange's
k_largest               keeps the best of any similarities, also between items
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.lookup import as_preferences
from orangecontrib.tasteogram.core.data.sparse import only_entries, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import ties
from orangecontrib.tasteogram.core.neighbors.equal_picks import Pairs
from orangecontrib.tasteogram.core.neighbors.network import (
    EVERYONE,
    K_RANGE,
    TIES_NAMED,
    K,
    NamedTies,
    Neighbors,
    NetworkSettings,
    arrow_matrix,
)
from orangecontrib.tasteogram.core.neighbors.search import Found, Wanted, fillers, most_similar
from orangecontrib.tasteogram.core.neighbors.similarity import (
    similarity_rows,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, unwatched
from orangecontrib.tasteogram.core.ranking.top_n import contenders
from orangecontrib.tasteogram.core.settings import check
from orangecontrib.tasteogram.core.threads import in_threads
from orangecontrib.tasteogram.i18n import _

EVERYONE_LIMIT = 2_000
ARROW_LIMIT = 20_000_000
SIMILARITIES_AT_ONCE = 500_000


def neighbors(
    data: Any,
    k: K = 3,
    with_ties: bool = False,
    progress: Progress = unwatched,
    *,
    always: bool = False,
) -> Neighbors:
    """Link each person to their most similar others.

    Args:
        data: who picked what; anything that `fit` takes.
        k: how many neighbors each gets at most, or "everyone".
        with_ties: also link those who are as similar as the k-th.
        progress: called with the share done; it cancels by raising.
        always: give everyone who has picks k neighbors. Those who have picks, but share none
            with the person, fill the places that are left, by the rule for ties.

    Returns:
        The network. Its `weights` are the Jaccard index, people x people, in `data.people` order.

    Raises:
        Refusal: if `k` is out of range, or the network would be too large.
    """
    settings = NetworkSettings(checked_k(k), with_ties, always=always)
    return neighbors_by_picks(as_preferences(data), settings, progress)


def neighbors_by_picks(
    data: Preferences,
    settings: NetworkSettings,
    progress: Progress = unwatched,
    naming_ties: bool = False,
) -> Neighbors:
    """`neighbors` by all the settings. The network notes the threshold that was used.

    `naming_ties` is for those who will ask for everyone's `first_tied`.
    """
    data = settings.picks_in(data)
    people = data.people
    settings = replace(settings, threshold=data.threshold if data.rated else None)
    k = checked_k(settings.k, len(people))
    if k == EVERYONE:
        weights, has_ties = k_largest(people, similarity_rows(data), k, progress=progress)
        return Neighbors(people, weights, settings, has_ties, data)

    wanted = Wanted(
        k=min(int(k), len(people)),
        with_ties=settings.with_ties,
        losers_named=TIES_NAMED if naming_ties else 0,
        check=_check_arrows,
    )
    # The search goes by places in name order, and `people.order` turns those back into positions.
    picks = data.picks if people.in_order else data.picks[people.order]
    parts = _searched(picks, wanted, settings.always, progress)

    def matrix(pairs: list[Pairs]) -> sp.csr_matrix:
        starts, ends, similarities = Pairs.joined(pairs)
        where = people.order[starts], people.order[ends]
        return sp.csr_matrix((similarities, where), shape=(len(people), len(people)))

    arrows = matrix([found.arrows for found in parts])
    tie_counts = np.zeros(len(people), dtype=int)
    for found in parts:
        tie_counts[people.order[found.people]] = found.tie_counts
    named_ties = None
    if naming_ties:
        named_ties = NamedTies(matrix([found.tied for found in parts]), tie_counts)
    return Neighbors(people, arrows, settings, tie_counts > 0, data, named_ties)


def _searched(
    picks: sp.csr_matrix, wanted: Wanted, always: bool, progress: Progress
) -> list[Found]:
    """All that the search finds. It is stopped as soon as there are too many arrows."""
    parts = []
    arrow_count = 0
    for found in most_similar(picks, wanted, progress):
        parts.append(found)
        arrow_count += len(found.arrows.starts)
        _check_arrows(arrow_count)
    if always:
        arrows = Pairs.joined([found.arrows for found in parts])
        parts.append(fillers(arrows, np.diff(picks.indptr) > 0, wanted))
    return parts


def neighbors_by_distance(
    people: Names,
    distances: np.ndarray,
    settings: NetworkSettings,
    progress: Progress = unwatched,
) -> Neighbors:
    """The k nearest by any distances, with weights 1 / (1 + distance). NaN is never near."""
    k = checked_k(settings.k, len(people))
    distances = np.asarray(distances)
    lowest = np.nanmin(distances, initial=0)

    def similarities(rows: slice) -> np.ndarray:
        # Rounded, because distances that are equal on paper may differ in their last bits.
        return 1 / (1 + (distances[rows] - lowest).astype(np.float32).astype(float))

    weights, has_ties = k_largest(people, similarities, k, settings.with_ties, progress)
    return Neighbors(people, weights, settings, has_ties)


def k_largest(
    people: Names,
    similarities: Callable[[slice], np.ndarray],
    k: K,
    with_ties: bool = False,
    progress: Progress = unwatched,
) -> tuple[sp.csr_matrix, np.ndarray]:
    """Keep the k largest of each row of any similarities, and never NaN.

    `similarities` gives some people's rows of the people x people matrix.
    Returns the weights that are kept, and who has ties.
    """
    count = len(people)
    k = count if k == EVERYONE else min(k, count)
    has_ties = np.zeros(count, dtype=bool)
    arrow_counts = np.zeros(count, dtype=int)
    weights = [np.empty(0)]
    ends = [np.empty(0, dtype=np.intp)]

    def compared(rows: slice) -> tuple[slice, np.ndarray]:
        return rows, np.array(similarities(rows), dtype=float)

    size = SIMILARITIES_AT_ONCE // max(count, 1)
    for rows, block in in_threads(compared, blocks(count, size, progress)):
        themselves = np.arange(len(block)), np.arange(rows.start, rows.stop)
        block[themselves] = np.nan
        in_block, others, found = contenders(block, k)
        own = rows.start + in_block
        chosen = ties.choose(people.rank[own], people.rank[others], found, count, k)
        has_ties[own[chosen.order[chosen.is_tied]]] = True

        is_kept = chosen.wins | chosen.is_tied if with_ties else chosen.wins
        kept = np.sort(chosen.order[is_kept])  # row by row again
        arrow_counts[rows] = np.bincount(in_block[kept], minlength=len(block))
        _check_arrows(int(arrow_counts.sum()))
        weights.append(found[kept])
        ends.append(others[kept])
    return arrow_matrix(np.concatenate(weights), np.concatenate(ends), arrow_counts), has_ties


def k_largest_sparse(
    people: Names, weights: sp.csr_matrix, k: int
) -> tuple[sp.csr_matrix, np.ndarray]:
    """What `k_largest` gives, from a sparse matrix of links. The people are in name order."""
    starts = rows_of(weights)
    # Rounded, because sums that are equal on paper may differ in their last bits.
    rounded = weights.data.astype(np.float32)
    chosen = ties.choose(starts, weights.indices, rounded, len(people), k)
    has_ties = np.zeros(len(people), dtype=bool)
    has_ties[starts[chosen.order[chosen.is_tied]]] = True
    return only_entries(weights, chosen.order[chosen.wins]), has_ties


def checked_k(k: Any, people: int = 0) -> K:
    """`k` as a whole number or EVERYONE, if this many people can have that many neighbors."""
    check("k", k, K_RANGE)
    if k == EVERYONE:
        if people > EVERYONE_LIMIT:
            raise Refusal(
                _(
                    "Everyone links all pairs, so it takes at most {limit} people, and there are "
                    "{count}. Choose a number of neighbors instead."
                ).format(limit=EVERYONE_LIMIT, count=people)
            )
        return EVERYONE
    _check_arrows(people * min(int(k), people))
    return int(k)


def _check_arrows(count: int) -> None:
    if count > ARROW_LIMIT:
        raise Refusal(
            _(
                "The network would have more than {limit} million arrows. "
                "Choose fewer neighbors, and leave out those who are tied."
            ).format(limit=ARROW_LIMIT // 1_000_000)
        )
