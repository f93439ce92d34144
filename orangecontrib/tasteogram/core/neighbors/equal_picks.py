"""People with equal picks, for whom one search serves.

A log of 100,000 people who each bought the same one thing would otherwise make ten billion pairs.
So the search goes from *group* to group, and its result is then dealt out to the groups' members.

An item that only one person picked is shared with nobody, so all that matters of such items is
how many a person has. Positions are places in name order.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import blocks_of_work, ranges
from orangecontrib.tasteogram.core.neighbors import ties
from orangecontrib.tasteogram.core.neighbors.similarity import jaccard
from orangecontrib.tasteogram.core.progress import unwatched

_AT_ONCE = 500_000
"""So many pairs of people are sorted at a time."""


class Pairs(NamedTuple):
    """Arrows between people, or between groups, with the similarity of each."""

    starts: np.ndarray
    ends: np.ndarray
    similarities: np.ndarray

    def at(self, which: np.ndarray) -> "Pairs":
        return Pairs(self.starts[which], self.ends[which], self.similarities[which])

    @classmethod
    def joined(cls, parts: "list[Pairs]") -> "Pairs":
        """All the pairs of these parts, in order. There may be no parts."""
        nobody = np.empty(0, dtype=np.intp)
        parts = [cls(nobody, nobody, np.empty(0)), *parts]
        return cls(
            np.concatenate([part.starts for part in parts]),
            np.concatenate([part.ends for part in parts]),
            np.concatenate([part.similarities for part in parts]),
        )


class Groups:
    """The people in groups, whose members are all equally similar to anyone else."""

    def __init__(self, picks: sp.csr_matrix) -> None:
        self.people_count = picks.shape[0]
        pick_counts = np.diff(picks.indptr)
        has_several_fans = np.bincount(picks.indices, minlength=picks.shape[1]) > 1
        shareable = sp.csr_matrix(
            (has_several_fans[picks.indices], picks.indices, picks.indptr), picks.shape
        )
        leader_of = _first_equal(shareable, pick_counts)
        leaders, self.sizes = np.unique(leader_of, return_counts=True)

        self.members = np.argsort(leader_of, kind="stable")
        """Everyone, group after group, and within a group in name order."""
        self.starts = np.cumsum(self.sizes) - self.sizes
        """Where each group starts in `members`."""
        self.picks = picks if len(leaders) == self.people_count else picks[leaders]
        """A row for each group, with the picks of its first member."""

        group_of_member = np.repeat(np.arange(len(leaders), dtype=np.int64), self.sizes)
        self._sorted_keys = group_of_member * self.people_count + self.members
        """The group and the person as one number, for finding a place in `members`."""

        has_several = self.sizes > 1
        own_counts = pick_counts[leaders[has_several]]
        in_common = shareable[leaders[has_several]].sum(axis=1).A1
        self._inner_similarity = np.zeros(len(leaders))
        """For each group, the similarity of any two of its members; 0 in a group of one."""
        self._inner_similarity[has_several] = jaccard(in_common, own_counts, own_counts)

    def nearest(self, groups: np.ndarray, pairs: Pairs, k: int) -> tuple[Pairs, np.ndarray]:
        """Keep the pairs that hold a member's k nearest, or someone who is tied with those.

        `pairs` lead from these `groups` to others. Each group's pair with itself is added here.
        Returns the kept pairs, group by group and the best first; and how many people each leads
        to.
        """
        with_itself = groups[self._inner_similarity[groups] > 0]
        inner = Pairs(with_itself, with_itself, self._inner_similarity[with_itself])
        pairs = Pairs.joined([pairs, inner])
        pairs = pairs.at(np.lexsort((-pairs.similarities, pairs.starts)))

        # Within their own group, a member does not count themself.
        people_in_pair = self.sizes[pairs.ends]
        people_in_pair[pairs.starts == pairs.ends] -= 1
        people_before = np.cumsum(people_in_pair) - people_in_pair
        before_level = people_before[_run_starts(pairs.starts, pairs.similarities)]
        before_group = people_before[_run_starts(pairs.starts)]
        more_similar_people = before_level - before_group
        is_kept = more_similar_people < k
        return pairs.at(is_kept), people_in_pair[is_kept]

    def totals(self, groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sum `values` by `groups`, which may repeat. Returns the members, and each one's sum."""
        groups, inverse = np.unique(groups, return_inverse=True)
        sums = np.bincount(inverse, values).astype(int)
        return self._members_of(groups), np.repeat(sums, self.sizes[groups])

    def _members_of(self, groups: np.ndarray) -> np.ndarray:
        return self.members[ranges(self.starts[groups], self.sizes[groups])]

    def between_people(
        self, pairs: Pairs, needed: np.ndarray
    ) -> Iterator[tuple[Pairs, np.ndarray]]:
        """Turn the pairs of groups that `nearest` kept into pairs of people, a batch at a time.

        Each member of a pair's first group gets the `needed` members of its second who come next in
        name order. The pairs come person by person, the best first, with each one's place from 0.
        """
        if not len(needed):
            return  # there are no pairs
        if len(self.sizes) == self.people_count:  # all groups are of one, so just order the ties
            yield self._in_tie_order(pairs, _run_starts(pairs.starts, pairs.similarities))
            return

        groups, first_pair, pair_count = np.unique(
            pairs.starts, return_index=True, return_counts=True
        )
        people = self._members_of(groups)
        group_of = np.repeat(np.arange(len(groups)), self.sizes[groups])
        arrows_each = np.add.reduceat(needed, first_pair)[group_of]
        for batch in blocks_of_work(arrows_each, _AT_ONCE, unwatched):
            # Give each person a copy of their group's pairs.
            copies = pair_count[group_of[batch]]
            copied = ranges(first_pair[group_of[batch]], copies)
            to_groups = pairs.at(copied)._replace(starts=np.repeat(people[batch], copies))
            yield self._to_members(to_groups, needed[copied])

    def _to_members(self, to_groups: Pairs, needed: np.ndarray) -> tuple[Pairs, np.ndarray]:
        """Expand each arrow from a person to a group into arrows to `needed` of its members.

        They are the members who follow the person in name order, wrapping round, as in the rule for
        ties. If person 5 needs three of the group 1 3 6 8, the arrows lead to 6, 8 and 1.

        Returns the arrows between people, person by person and the best first; and each one's rank
        among its person's arrows, from 0. Above, the ranks are 0, 1 and 2.
        """
        people, groups, similarities = to_groups
        # The index in `members` of the group's first member after the person. Only a group of
        # several needs the binary search.
        following = self.starts[groups]
        has_several = self.sizes[groups] > 1
        keys = groups[has_several] * self.people_count + people[has_several]
        following[has_several] = np.searchsorted(self._sorted_keys, keys, side="right")

        # Count on from there, and wrap round from the group's end to its start.
        arrow = np.repeat(np.arange(len(people)), needed)  # the old arrow of each new one
        start = self.starts[groups][arrow]
        size = self.sizes[groups][arrow]
        members = self.members[start + (ranges(following, needed) - start) % size]
        found = Pairs(people[arrow], members, similarities[arrow])
        return self._in_tie_order(found, levels=_run_starts(people, similarities)[arrow])

    def _in_tie_order(self, pairs: Pairs, levels: np.ndarray) -> tuple[Pairs, np.ndarray]:
        """Order each level by the rule for ties, and give each pair's place among its person's.

        A *level* is a run of one person's pairs that are equally similar.
        """
        steps = ties.steps_after(pairs.starts, pairs.ends, self.people_count)
        order = np.argsort(levels * self.people_count + steps, kind="stable")
        places = np.arange(len(order)) - _run_starts(pairs.starts)
        return pairs._replace(ends=pairs.ends[order]), places


def _first_equal(rows: sp.csr_matrix, counts: np.ndarray) -> np.ndarray:
    """For each row, the first row that is equal to it and has the same count."""
    # Give each column a random number. Equal rows then have equal sums, and others hardly ever.
    random = np.random.default_rng(0).integers(2**63, size=rows.shape[1] + 1, dtype=np.uint64)
    checksums = rows @ random[1:] + counts.astype(np.uint64) * random[0]
    _distinct, first_with_sum, inverse = np.unique(
        checksums, return_index=True, return_inverse=True
    )
    first = first_with_sum[inverse]

    # "Hardly ever" is not exact, so check. A row that matched by chance stays by itself.
    later = np.flatnonzero(first != np.arange(len(first)))
    has_other_picks = (rows[later] != rows[first[later]]).getnnz(axis=1) > 0
    has_other_count = counts[later] != counts[first[later]]
    by_chance = later[has_other_picks | has_other_count]
    first[by_chance] = by_chance
    return first


def _run_starts(*columns: np.ndarray) -> np.ndarray:
    """For each row, where its run of equal rows starts: 4 4 7 9 9 gives 0 0 2 3 3."""
    starts_run = np.zeros(len(columns[0]), dtype=bool)
    for column in columns:
        starts_run[1:] |= column[1:] != column[:-1]
    positions = np.arange(len(starts_run), dtype=np.int64)
    return np.maximum.accumulate(np.where(starts_run, positions, 0))
