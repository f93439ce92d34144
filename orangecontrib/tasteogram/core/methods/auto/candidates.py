"""What `auto` chooses among, beside popularity. In each, every pick adds to an item's score.

They learn which items go together from `interests`: whoever rated two films, however low, chose to
see both. A person's list is then made of their `strengths`, in which a low rating speaks against.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.blending import in_precision
from orangecontrib.tasteogram.core.item_weights import (
    Corrected,
    ItemWeights,
    Steps,
    Table,
    chance,
    ease,
)
from orangecontrib.tasteogram.core.least_squares import Folded
from orangecontrib.tasteogram.core.patterns import strongest_patterns
from orangecontrib.tasteogram.core.preferences import Preferences, only_entries, rows_of
from orangecontrib.tasteogram.core.progress import Progress, blocks, part
from orangecontrib.tasteogram.core.row_batches import RowBatches
from orangecontrib.tasteogram.core.strengths import lowness, strengths
from orangecontrib.tasteogram.i18n import _, ngettext

MOST_INVERTED = 3_000
"""If both people and items are more, EASE learns only about so many of the most picked items."""
MOST_IN_TABLE = 5_000
"""With so few items, and more people, the walks from item to item are worked out once."""


def interests(data: Preferences, middling: float) -> sp.csr_matrix:
    """As the `strengths`, but a low rating has from half to all of a middling one's."""
    result = strengths(data, middling=middling)
    is_low = result.data < 0
    result.data[is_low] = middling * (1 - lowness(data, data.values.data[is_low]) / 2)
    return in_precision(result)


class Candidate(ABC):
    @property
    @abstractmethod
    def label(self) -> str: ...

    @abstractmethod
    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights: ...


@dataclass(frozen=True)
class LearnedWeights(Candidate):
    """EASE, with those who pick very much weighing a little less."""

    regularization: float

    @property
    def label(self) -> str:
        label = _("learned item weights (EASE, regularization {regularization:g})")
        return label.format(regularization=self.regularization)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        if min(picks.shape) > MOST_INVERTED:
            # Empty the columns of all but the most picked items.
            places = np.argsort(np.argsort(-_sums(picks, 0), kind="stable"))
            picks = only_entries(picks, places[picks.indices] < MOST_INVERTED)
        sizes = np.maximum(_sums(picks, 1), 1)
        # Scale each person's row down by the fourth root of its sum.
        picks = (sp.diags((sizes / sizes.mean()) ** -0.25) @ picks).tocsr()
        return ease(picks, max(self.regularization * chance(picks), 0.1), progress)


@dataclass(frozen=True)
class RandomWalk(Candidate):
    """From a pick to one of its fans, to one of their picks: RP3beta (Paudel and others, 2016).

    Each such path counts 1 / (the pick's fans ** start * the fan's picks ** through * the fans of
    the item ** beta). With `start` and `through` at 1, the first two are the walk's chance.
    """

    start: float
    through: float
    beta: float

    @property
    def label(self) -> str:
        label = _("a walk along shared picks (RP3beta, powers {start:g}, {through:g} and {beta:g})")
        return label.format(start=self.start, through=self.through, beta=self.beta)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        return _ready(self.steps(picks), picks, progress)

    def steps(self, picks: sp.csr_matrix, scale: float = 1) -> Steps:
        people, items = _degrees(picks)
        # Items x people: from an item to each of its fans.
        there = sp.diags(scale * items**-self.start) @ picks.T
        # People x items: on to each of the fan's picks, with popular columns scaled down.
        back = sp.diags(people**-self.through) @ picks @ sp.diags(items**-self.beta)
        return Steps([there.tocsr(), back.tocsr()])


@dataclass(frozen=True)
class GraphFilter(Candidate):
    """A walk whose strongest patterns are levelled, after GF-CF (Shen and others, 2021).

    Let A be the picks, each over (its person's picks ** (`through` / 2) * its item's fans **
    `evenness`). The walk AᵀA passes each pattern of picks in proportion to its strength, so the
    broadest drown the rest. Here the first `patterns` pass in full, and others at most by half.
    """

    patterns: int
    through: float
    evenness: float

    @property
    def label(self) -> str:
        return ngettext(
            "a walk with {count} levelled pattern (graph filter)",
            "a walk with {count} levelled patterns (graph filter)",
            self.patterns,
        ).format(count=self.patterns)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        people, items = _degrees(picks)
        units = items**self.evenness
        even = (sp.diags(people ** (-self.through / 2)) @ picks @ sp.diags(1 / units)).tocsr()
        patterns, strengths = strongest_patterns(even, self.patterns, 3, part(progress, 0, 0.5))
        # The walk passes half of the weakest pattern, unless that is all but nothing.
        scale = 0.5 / float(max(strengths[-1], strengths[0] / 1_000))
        # A person's picks are divided by the units on the way in, and the scores multiplied.
        walk = RandomWalk(2 * self.evenness, self.through, 0).steps(picks, scale)
        left, right = patterns / units[:, None] * (1 - scale * strengths), patterns * units[:, None]
        return _ready(Corrected(walk, left, right), picks, part(progress, 0.5, 1))


def _ready(weights: ItemWeights, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
    """As a table, if that saves work."""
    people, items = picks.shape
    if items > min(people, MOST_IN_TABLE):
        return weights
    alone = sp.identity(items, picks.dtype, "csr")
    rows = [weights.scores(alone[block]) for block in blocks(items, 256, progress)]
    return Table(np.ones(items, bool), np.vstack(rows))


@dataclass(frozen=True)
class Profiles(Candidate):
    """Alternating least squares, as `least_squares` says.

    While it learns, a pick is divided by (its item's fans * its person's picks) ** `damping`.
    """

    factors: int
    weight: float
    regularization: float
    passes: int
    damping: float = 0

    @property
    def label(self) -> str:
        return ngettext(
            "factorization (ALS, {count} factor)",
            "factorization (ALS, {count} factors)",
            self.factors,
        ).format(count=self.factors)

    def fit(self, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        penalty = max(self.regularization * chance(picks) ** 0.5, 0.1)
        # Items that nobody picked are left out, and get profiles of zeros.
        places = sp.identity(picks.shape[1], format="csr")[:, picks.getnnz(axis=0) > 0]
        picks = picks @ places.astype(picks.dtype)
        damped = (_sums(picks, 1)[rows_of(picks)] * _sums(picks, 0)[picks.indices]) ** -self.damping
        picks.data *= damped * picks.nnz / damped.sum()
        sides = RowBatches(picks, self.factors), RowBatches(picks.T.tocsr(), self.factors)
        start = np.random.default_rng(0).normal(0, 0.01, (picks.shape[1], self.factors))
        faced, turns = Folded(start.astype(picks.dtype), self.weight, penalty), 2 * self.passes
        for done in range(turns):
            # The people and the items take turns, while the other side stands still.
            step = part(progress, done / turns, (done + 1) / turns)
            faced = Folded(faced.profiles(sides[done % 2], step), self.weight, penalty)
        return faced.widened(places)


def _degrees(picks: sp.csr_matrix) -> tuple[np.ndarray, np.ndarray]:
    """How much each person picked, and how much each item was picked; 1 in place of nothing."""
    people, items = _sums(picks, 1), _sums(picks, 0)
    return np.where(people > 0, people, 1), np.where(items > 0, items, 1)


def _sums(matrix: sp.csr_matrix, axis: int) -> np.ndarray:
    return np.asarray(matrix.sum(axis=axis)).ravel()


_Walk, _Folded = Steps, Folded
"""The names in models that were saved before `core/saving.py` came."""
