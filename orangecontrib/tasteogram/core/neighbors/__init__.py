"""Who are each person's neighbors.

They are the k most similar other people who share at least one pick. `ties` settles equal
similarities, and those left out only by its rule are *tied*. With `always`, those who share nothing
fill the places that are left. `EVERYONE` links all pairs, also at similarity 0.

`lesson` says the same with sets and loops. This is the fast way, and the tests hold the two equal.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.core.comparing.equal_picks import Pairs
from orangecontrib.tasteogram.core.comparing.filling import fillers
from orangecontrib.tasteogram.core.comparing.search import Found, Wanted, most_similar
from orangecontrib.tasteogram.core.comparing.similarity import (
    jaccard,
    shared_items,
    shared_with,
    similarity_rows,
)
from orangecontrib.tasteogram.core.entries import row_of, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.given import as_preferences
from orangecontrib.tasteogram.core.highest import contenders
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, unwatched
from orangecontrib.tasteogram.core.settings import YES_OR_NO, Range, Settings, check, setting
from orangecontrib.tasteogram.i18n import _

EVERYONE: Final = "everyone"
K = int | Literal["everyone"]
K_RANGE = Range(1, also=(EVERYONE,))

EVERYONE_LIMIT = 2_000
ARROW_LIMIT = 20_000_000
TIES_NAMED = 30
"""Enough for a whole class."""


@dataclass(frozen=True)
class NetworkSettings(Settings):
    """How a network is made, and how people vote along it."""

    k: K | None = setting(3, Range(1, also=(EVERYONE, None)))
    """None in a network that was not made by choosing the k nearest."""
    with_ties: bool = setting(False, YES_OR_NO, lambda: _("Include those who are tied"))
    weighted: bool = setting(False, YES_OR_NO, lambda: _("Weigh votes by similarity"))
    """Whether a vote counts as much as its arrow's weight."""
    threshold: float | None = None
    """A rating above this is a pick; None leaves that to the data."""
    always: bool = setting(False, YES_OR_NO, lambda: _("Always give k neighbors"))
    """Whether those who share no pick fill the places that are left."""

    def picks_in(self, data: Preferences) -> Preferences:
        """`data` with this threshold, if it is on its scale."""
        if self.threshold is not None and data.fits_threshold(self.threshold):
            return data.with_threshold(self.threshold)
        return data


class Neighbor(NamedTuple):
    """One of a person's neighbors. `shared` and `union` are None where picks are not known."""

    position: int
    name: str
    weight: float
    shared: int | None
    union: int | None


class NamedTies(NamedTuple):
    first: sp.csr_matrix
    """For each person, up to `TIES_NAMED` of those who lost a tie."""
    counts: np.ndarray


@dataclass(frozen=True, eq=False)
class Neighbors:
    """Arrows between people. `weights[i, j]` is stored, even if 0, when j is a neighbor of i."""

    people: Names
    weights: sp.csr_matrix
    settings: NetworkSettings = field(default_factory=lambda: NetworkSettings(k=None))
    has_ties: np.ndarray | None = None
    """For each person, whether someone is tied with the last neighbor; None if not known."""
    data: Preferences | None = None
    """The picks that the weights are the Jaccard index of; None in any other network."""
    named_ties: NamedTies | None = None
    class_key: str = ""
    """Of the class, in a network that has no `data`: it decides who is which animal."""

    def of(self, person: int) -> list[Neighbor]:
        """The person's neighbors, the most similar first."""
        return self._described(person, *row_of(self.weights, person))

    def trail(self, start: int, most: int) -> list[int]:
        """Follow the strongest arrow until there is none, or it leads back to one of these."""
        trail = [start]
        while len(trail) < most and trail[-1] not in trail[:-1] and (ahead := self.of(trail[-1])):
            trail.append(ahead[0].position)
        return trail

    def tied(self, person: int) -> list[Neighbor]:
        """Those as similar as the k-th neighbor who lost the tie; neighbors if `with_ties`."""
        return self._described(person, *self._tied(person))

    def first_tied(self, person: int) -> tuple[list[str], int]:
        """The names of up to `TIES_NAMED` of the `tied`, and how many there are in all."""
        if self.named_ties is None:
            count = len(others := self._tied(person)[0])
        else:
            others = row_of(self.named_ties.first, person)[0]
            count = int(self.named_ties.counts[person])
        rank = self.people.rank
        order = np.argsort(ties.steps_after(rank[person], rank[others], len(rank)))
        return self.people.at(others[order[:TIES_NAMED]]), count

    def _tied(self, person: int) -> tuple[np.ndarray, np.ndarray]:
        k, rank, (chosen, weights) = self.settings.k, self.people.rank, row_of(self.weights, person)
        if self.has_ties is not None and self.has_ties[person] and isinstance(k, int):
            if self.settings.with_ties:
                beyond = ties.best_first(rank[person], rank[chosen], weights, len(rank))[k:]
                return chosen[beyond], weights[beyond]
            if self.data is not None:
                counts = self.data.pick_counts
                similarity = jaccard(shared_with(self.data, person), counts[person], counts)
                similarity[[person, *chosen]] = -1
                similarity[counts == 0] = -1
                others = np.flatnonzero(similarity == weights.min())
                return others, similarity[others]
        return chosen[:0], weights[:0]

    def joined(self, data: Preferences) -> "Neighbors":
        """With arrows from one more person, who is at the end of `data`."""
        last, k = len(self.people), self.settings.k
        if self.data is None or k is None:
            raise Refusal(_("This network was not made from picks, so nobody new can join it."))
        similarity = similarity_rows(data)(slice(last, last + 1))[0, :last]
        order = ties.best_first(last, np.arange(last), similarity, last + 1)
        if k != EVERYONE:
            if self.settings.always and data.pick_counts[last]:
                order = order[data.pick_counts[order] > 0]
            else:
                order = order[similarity[order] > 0]
            least = similarity[order[:k]].min(initial=np.inf)
            order = order[similarity[order] >= least] if self.settings.with_ties else order[:k]
        weights = np.concatenate([self.weights.data, similarity[order]])
        sizes = np.append(np.diff(self.weights.indptr), len(order))
        arrows = _arrows(weights, np.concatenate([self.weights.indices, order]), sizes)
        return Neighbors(data.people, arrows, self.settings, None, data)

    @property
    def alone(self) -> np.ndarray:
        """The positions of those who have no neighbor."""
        return np.flatnonzero(np.diff(self.weights.indptr) == 0)

    @property
    def public_weights(self) -> sp.csr_matrix:
        """For a picture: a neighbor who only fills a place counts as much as the least similar
        one who does not, so that no line, colour or position tells who shares nothing."""
        if not self.settings.always or self.settings.k == EVERYONE:
            return self.weights
        weights = self.weights.copy()
        weakest = weights.data[weights.data > 0].min(initial=1)
        weights.data[weights.data == 0] = weakest
        return weights

    def links(self, person: int, other: int) -> bool:
        """Whether `other` is a neighbor of `person`, which a weight of 0 does not rule out."""
        return other in row_of(self.weights, person)[0]

    def _described(self, person: int, others: np.ndarray, weights: np.ndarray) -> list[Neighbor]:
        rank, described = self.people.rank, []
        for i in ties.best_first(rank[person], rank[others], weights, len(rank)):
            other, shared, union = int(others[i]), None, None
            if self.data is not None:
                shared = len(shared_items(self.data, person, other))
                union = int(self.data.pick_counts[[person, other]].sum()) - shared
            described.append(Neighbor(other, self.people[other], float(weights[i]), shared, union))
        return described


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
    return linked(as_preferences(data), settings, progress)


def linked(
    data: Preferences,
    settings: NetworkSettings,
    progress: Progress = unwatched,
    naming_ties: bool = False,
) -> Neighbors:
    """`neighbors` by all the settings. The network notes the threshold that was used.

    `naming_ties` is for those who will ask for everyone's `first_tied`.
    """
    data, people = settings.picks_in(data), data.people
    settings = replace(settings, threshold=data.threshold if data.rated else None)
    k, with_ties = checked_k(settings.k, len(people)), settings.with_ties
    if k == EVERYONE:
        weights, has_ties = strongest(people, similarity_rows(data), k, with_ties, progress)
        return Neighbors(people, weights, settings, has_ties, data)

    picks = data.picks if people.in_order else data.picks[people.order]
    wanted = Wanted(min(int(k), len(people)), with_ties, TIES_NAMED * naming_ties, _check_arrows)
    parts, count = list[Found](), 0
    for found in most_similar(picks, wanted, progress):
        parts.append(found)
        count += len(found.arrows.starts)
        _check_arrows(count)
    if settings.always:
        sharing = Pairs.joined([found.arrows for found in parts])
        parts.append(fillers(sharing, np.diff(picks.indptr) > 0, wanted))

    def matrix(pairs: list[Pairs]) -> sp.csr_matrix:
        starts, ends, similarity = Pairs.joined(pairs)
        where = (people.order[starts], people.order[ends])
        return sp.csr_matrix((similarity, where), shape=(len(people), len(people)))

    tie_counts = np.zeros(len(people), dtype=int)
    for found in parts:
        tie_counts[people.order[found.people]] = found.tie_counts
    arrows = matrix([found.arrows for found in parts])
    named_ties = None
    if naming_ties:
        named_ties = NamedTies(matrix([found.tied for found in parts]), tie_counts)
    return Neighbors(people, arrows, settings, tie_counts > 0, data, named_ties)


def nearest(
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

    weights, has_ties = strongest(people, similarities, k, settings.with_ties, progress)
    return Neighbors(people, weights, settings, has_ties)


def strongest(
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
    kept = count if isinstance(k, str) else min(k, count)
    has_ties, sizes = np.zeros(count, dtype=bool), np.zeros(count, dtype=int)
    weights, columns = [np.empty(0)], [np.empty(0, dtype=np.intp)]
    for rows in blocks(count, 500_000 // max(count, 1), progress):
        block = np.array(similarities(rows), dtype=float)
        block[np.arange(len(block)), np.arange(rows.start, rows.stop)] = np.nan
        own, others, found = contenders(block, kept)
        steps = ties.steps_after(people.rank[rows][own], people.rank[others], count)
        order = np.lexsort((steps, -found, own))
        others, found, first = others[order], found[order], np.searchsorted(own, own)
        keep = np.arange(len(own)) - first < kept
        # Someone who did not fit is tied if they are as similar as the last one who did.
        tied = ~keep & (found == found.take(first + kept - 1, mode="clip"))
        has_ties[rows.start + own[tied]] = True
        keep |= tied & with_ties
        sizes[rows] = np.bincount(own[keep], minlength=len(block))
        _check_arrows(int(sizes.sum()))
        weights.append(found[keep])
        columns.append(others[keep])
    return _arrows(np.concatenate(weights), np.concatenate(columns), sizes), has_ties


def strongest_stored(
    people: Names, weights: sp.csr_matrix, k: int
) -> tuple[sp.csr_matrix, np.ndarray]:
    """What `strongest` gives, from the links alone. People are in name order."""
    rows, columns = rows_of(weights), weights.indices
    # Rounded, because sums that are equal on paper may differ in their last bits.
    level = weights.data.astype(np.float32)
    order = ties.best_first(rows, columns, level, len(people))
    place = np.arange(weights.nnz) - weights.indptr[rows]
    kept, first_out = order[place < k], np.flatnonzero(place == k)
    has_ties = np.zeros(len(people), dtype=bool)
    has_ties[rows[first_out]] = level[order[first_out]] == level[order[first_out - 1]]
    arrows = sp.csr_matrix((weights.data[kept], (rows[kept], columns[kept])), shape=weights.shape)
    return arrows, has_ties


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


def _arrows(weights: np.ndarray, columns: np.ndarray, sizes: np.ndarray) -> sp.csr_matrix:
    starts = np.concatenate(([0], np.cumsum(sizes)))
    arrows = sp.csr_matrix((weights, columns, starts), shape=(len(sizes), len(sizes)))
    arrows.sort_indices()
    return arrows
