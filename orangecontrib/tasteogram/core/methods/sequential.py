"""Sequential recommendation, or what comes next: which item follows which.

Each time that someone picked B one step after A (see `data.time_order`), the *transition* from A to
B gains 1. Two steps after, it gains `fade`, then `fade`², and so on for so many `steps`. An item's
transitions are then divided by their sum, so each is a share of all that follows it.

    score(person, item) = the sum over the person's picks of
                          fade ** the pick's age * its transition to the item

By shares, an item that was followed only once is as sure of what comes next as one that was
followed a thousand times. With a `start` below 1, the sum is raised to that power first, so the
second says more. With `beta`, a transition is also divided by that power of all that ends in B.

No transition ends in a low rating, and a person's own low rating speaks against what follows it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import only_entries, row_of, rows_of, totals
from orangecontrib.tasteogram.core.data.strengths import strengths
from orangecontrib.tasteogram.core.data.time_order import ages_of, ages_of_events, check_order
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.item_weights import Steps, Table
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.methods.ease import POWER
from orangecontrib.tasteogram.core.methods.linear import SumMethod, SumModel
from orangecontrib.tasteogram.core.neighbors import Neighbors, NetworkSettings, k_largest_sparse
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Part
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.i18n import _

ARROWS = 3
"""In the network, each item has so many arrows: as many words as a phone's keyboard offers."""
MOST_PAIRS = 100_000_000
DENSE = 0.1
"""With this share of all transitions, a table takes about thrice the memory of their list."""
FADE = Range(0, 1, whole=False, steps=(0.3, 0.5, 0.7, 0.9, 1))


class Transitions(Steps):
    """Items x items: the share that each item has in all that follows another."""

    def __init__(self, counts: sp.csr_matrix, start: float, beta: float) -> None:
        self.start_divisors = totals(counts, axis=1) ** start
        self.end_divisors = totals(counts, axis=0) ** beta
        shares = counts.copy()
        shares.data /= self.start_divisors[rows_of(shares)] * self.end_divisors[shares.indices]
        super().__init__([shares])

    @cached_property
    def _table(self) -> Table | None:
        """In a large log, most items follow most others. A dense table is then much quicker."""
        (shares,) = self.steps
        if shares.nnz < DENSE * shares.shape[0] ** 2:
            return None
        return Table(np.ones(shares.shape[0], bool), in_precision(shares).toarray())

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        return super().scores(rows) if self._table is None else self._table.scores(rows)

    def count(self, before: int, after: int) -> float:
        """What one transition had gained before it was divided."""
        (shares,) = self.steps
        return float(shares[before, after] * self.start_divisors[before] * self.end_divisors[after])


@dataclass(frozen=True)
class WhatNext(SumMethod):
    steps: int = setting(5, Range(1, 20), lambda: _("Steps ahead"))
    fade: float = setting(0.7, FADE, lambda: _("Worth after each step"))
    start: float = setting(1.0, POWER, lambda: _("Against popular picks"))
    beta: float = setting(0.0, POWER, lambda: _("Against popular items (beta)"))

    @property
    def label(self) -> str:
        return _("What comes next")

    @property
    def goes_by_order(self) -> bool:
        return True

    def _fit(self, data: Preferences, progress: Progress) -> "WhatNextModel":
        check_order(data)
        return WhatNextModel(data, self.weights(data, data.values, progress), self.fade)

    def can_count(self, data: Preferences) -> bool:
        """Whether the pairs of picks that follow each other are few enough."""
        starts, ends = self._starts_and_ends(data)
        return self._pairs(starts, ends) <= MOST_PAIRS

    def weights(self, data: Preferences, picks: sp.csr_matrix, progress: Progress) -> Transitions:
        """Count how often each item followed each other. One that came later counts less."""
        starts, ends = self._starts_and_ends(data)
        _check_pairs(self._pairs(starts, ends))
        counts = sp.csr_matrix((len(data.items), len(data.items)))
        for gap in range(1, self.steps + 1):
            progress((gap - 1) / self.steps)
            # Each step's items, times the items of the step that came so much later.
            counts += self.fade ** (gap - 1) * (starts[gap:].T @ ends[:-gap])
        # A renewed loan leads to nothing new.
        is_new = (rows_of(counts) != counts.indices) & (counts.data > 0)
        return Transitions(only_entries(counts, is_new), self.start, self.beta)

    def _starts_and_ends(self, data: Preferences) -> tuple[sp.csr_matrix, sp.csr_matrix]:
        """Steps x items: the events that a transition can start from, and those it can end in."""
        events = data.events
        owners = rows_of(data.values)
        ages, is_dated = ages_of_events(events, owners)
        people = owners[events.entries]
        items = data.values.indices[events.entries]
        # A row for each step of each person, the latest first, and empty rows between two people.
        room = np.bincount(people, minlength=len(data.people)) + self.steps
        places = (np.cumsum(room) - room)[people] + ages
        shape = (room.sum(), len(data.items))

        def by_steps(kept: np.ndarray) -> sp.csr_matrix:
            """Steps x items, with 1 for these events. Two of an item in one basket count once."""
            return sp.csr_matrix((np.ones(kept.sum()), (places[kept], items[kept])), shape).sign()

        is_no_low_rating = strengths(data).data[events.entries] > 0
        return by_steps(is_dated), by_steps(is_dated & is_no_low_rating)

    def _pairs(self, starts: sp.csr_matrix, ends: sp.csr_matrix) -> float:
        """How many pairs of events follow each other within so many steps."""
        earlier = totals(starts, axis=1)
        later = totals(ends, axis=1)
        return sum(float(earlier[gap:] @ later[:-gap]) for gap in range(1, self.steps + 1))


def _check_pairs(count: float) -> None:
    if count > MOST_PAIRS:
        message = _(
            "More than {limit} million pairs of picks follow each other, which is too many to "
            "count. Give more exact times, fewer steps ahead, or a part of the data."
        )
        raise Refusal(message.format(limit=MOST_PAIRS // 1_000_000))


class WhatNextModel(SumModel):
    weights: Transitions

    def __init__(self, data: Preferences, weights: Transitions, fade: float) -> None:
        super().__init__(data, weights)
        self.fade = fade

    def rows(self, people: np.ndarray) -> sp.csr_matrix:
        return strengths(self.data, people, fade=self.fade)

    def picks_of(self, person: int) -> np.ndarray:
        """The person's picks, the latest last."""
        own, _values = row_of(self.data.values, person)
        ages, _is_dated = ages_of(self.data, np.array([person]))
        in_order = own[np.argsort(-ages, kind="stable")]
        return in_order[np.isin(in_order, self.data.picked_by(person))]

    def links(self) -> Neighbors:
        """Each item's strongest transitions."""
        (shares,) = self.weights.steps
        arrows, has_ties = k_largest_sparse(self.data.items, shares, ARROWS)
        return Neighbors(self.data.items, arrows, NetworkSettings(ARROWS, weighted=True), has_ties)

    def score_text(self, score: float) -> str:
        return _("score {score:.3f}").format(score=score)

    def sentence(self, person: int, item: int, parts: tuple[Part, ...], score: float) -> str:
        """Name the pick that the item most often follows, and say whether it was the last."""
        title = parts[0].name
        before = self.data.items.position[title]
        own, _values = row_of(self.data.values, person)
        ages, is_dated = ages_of(self.data, np.array([person]))
        is_last = before in own[is_dated & (ages == 0)]
        # One person can add at most 1 to a transition.
        is_often = self.weights.count(before, item) > 1.001
        if is_often and is_last:
            text = _("Often follows {title}, which came last")
        elif is_often:
            text = _("Often follows {title}, which came earlier")
        elif is_last:
            text = _("Has followed {title}, which came last")
        else:
            text = _("Has followed {title}, which came earlier")
        return text.format(title=title)
