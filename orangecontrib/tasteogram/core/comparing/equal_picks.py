"""People with equal picks, for whom one search serves.

An item that only one person picked is shared with nobody, so all that matters of such items is
how many a person has. Positions are places in name order.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.core.comparing.similarity import jaccard

_AT_ONCE = 500_000
"""So many pairs of people are sorted at a time."""


class Pairs(NamedTuple):
    """Of people or of groups."""

    starts: np.ndarray
    ends: np.ndarray
    similarities: np.ndarray

    def at(self, which: np.ndarray) -> "Pairs":
        return Pairs(*(column[which] for column in self))

    @classmethod
    def joined(cls, parts: "list[Pairs]") -> "Pairs":
        none = np.empty(0, dtype=np.intp)
        return cls(*map(np.concatenate, zip((none, none, np.empty(0)), *parts)))


class Groups:
    """Each is as similar to anyone else as the other members of their group are."""

    def __init__(self, picks: sp.csr_matrix) -> None:
        self.people, counts = picks.shape[0], np.diff(picks.indptr)
        is_shared = np.bincount(picks.indices, minlength=picks.shape[1]) > 1
        shared = sp.csr_matrix((is_shared[picks.indices], picks.indices, picks.indptr), picks.shape)
        first = _first_equal(shared, counts)
        self.members = np.argsort(first, kind="stable")
        """Group after group, each in name order."""
        leaders, self.sizes = np.unique(first, return_counts=True)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.picks = picks if len(leaders) == self.people else picks[leaders]
        """Of one member of each group."""
        several = np.flatnonzero(self.sizes > 1)
        own, common = counts[leaders[several]], shared[leaders[several]].sum(axis=1).A1
        self._within = np.zeros(len(leaders))
        self._within[several] = jaccard(common, own, own)
        groups = np.arange(len(leaders), dtype=np.int64)
        self._keys = np.repeat(groups, self.sizes) * self.people + self.members

    def nearest(self, groups: np.ndarray, pairs: Pairs, k: int) -> tuple[Pairs, np.ndarray]:
        """Of the `pairs` from `groups` to others, and of each with itself, those that hold a
        member's k nearest or someone tied with them; in order, with how many people each holds.
        """
        own = groups[self._within[groups] > 0]
        pairs = Pairs.joined([pairs, Pairs(own, own, self._within[own])])
        pairs = pairs.at(np.lexsort((-pairs.similarities, pairs.starts)))
        others = self.sizes[pairs.ends] - (pairs.starts == pairs.ends)
        before = np.cumsum(others) - others
        nearer = before[_run_starts(pairs.starts, pairs.similarities)]
        kept = nearer - before[_run_starts(pairs.starts)] < k
        return pairs.at(kept), others[kept]

    def totals(self, groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The members of `groups`, and for each the sum of their group's `values`."""
        groups, which = np.unique(groups, return_inverse=True)
        sums = np.bincount(which, values).astype(int)
        return self._members_of(groups), np.repeat(sums, self.sizes[groups])

    def _members_of(self, groups: np.ndarray) -> np.ndarray:
        return self.members[ranges(self.starts[groups], self.sizes[groups])]

    def between_people(self, pairs: Pairs, taken: np.ndarray) -> Iterator[tuple[Pairs, np.ndarray]]:
        """From each member of a pair's first group to the `taken` who follow them in its second.

        They come person by person, the best first, and with each one's place from 0.
        """
        if len(self.sizes) == self.people:  # everyone is a group, and only ties need ordering
            yield self._in_order(pairs, _run_starts(pairs.starts, pairs.similarities))
            return
        groups, first, count = np.unique(pairs.starts, return_index=True, return_counts=True)
        whose = np.repeat(np.arange(len(groups)), self.sizes[groups])
        people = self._members_of(groups)
        batch = np.cumsum(np.add.reduceat(taken, first)[whose]) // _AT_ONCE
        for part in np.split(np.arange(len(people)), np.flatnonzero(np.diff(batch)) + 1):
            which = ranges(first[whose[part]], count[whose[part]])
            own = np.repeat(people[part], count[whose[part]])
            group, similarity = pairs.ends[which], pairs.similarities[which]
            following, several = self.starts[group], self.sizes[group] > 1
            keys = group[several] * self.people + own[several]
            following[several] = np.searchsorted(self._keys, keys, side="right")
            each = np.repeat(np.arange(len(own)), taken[which])
            start, size = self.starts[group][each], self.sizes[group][each]
            others = self.members[start + (ranges(following, taken[which]) - start) % size]
            found = Pairs(own[each], others, similarity[each])
            yield self._in_order(found, _run_starts(own, similarity)[each])

    def _in_order(self, pairs: Pairs, levels: np.ndarray) -> tuple[Pairs, np.ndarray]:
        """A level is a run of one person's pairs that are equally similar."""
        steps = ties.steps_after(pairs.starts, pairs.ends, self.people)
        order = np.argsort(levels * self.people + steps, kind="stable")
        places = np.arange(len(order)) - _run_starts(pairs.starts)
        return pairs._replace(ends=pairs.ends[order]), places


def _first_equal(rows: sp.csr_matrix, counts: np.ndarray) -> np.ndarray:
    """For each row the first that is equal, and has the same count. A checksum finds it."""
    weights = np.random.default_rng(0).integers(2**63, size=rows.shape[1] + 1, dtype=np.uint64)
    sums = rows @ weights[1:] + counts.astype(np.uint64) * weights[0]
    _sums, first, which = np.unique(sums, return_index=True, return_inverse=True)
    first = first[which]
    later = np.flatnonzero(first != np.arange(len(first)))
    differs = (rows[later] != rows[first[later]]).getnnz(axis=1) > 0
    by_chance = later[differs | (counts[later] != counts[first[later]])]
    first[by_chance] = by_chance
    return first


def _run_starts(*columns: np.ndarray) -> np.ndarray:
    """For each row, the first of the run of equal rows that it is in."""
    starts = np.arange(len(columns[0]), dtype=np.int64)
    starts[1:] *= reduce(np.logical_or, (column[1:] != column[:-1] for column in columns))
    return np.maximum.accumulate(starts)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each range after the other."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
