"""About how long each candidate would take on all the data, to learn and to make everyone's list.

The figures are seconds on one core of an ordinary computer, and may be off by half. They follow
from the data alone, so that a faster computer makes the same choice.
"""

from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.methods.als import Als
from orangecontrib.tasteogram.core.methods.auto.candidates import ALS_SETTINGS, MOST_INVERTED
from orangecontrib.tasteogram.core.methods.bayesian import usual_passes
from orangecontrib.tasteogram.core.methods.ease import Ease
from orangecontrib.tasteogram.core.methods.linear import SumMethod
from orangecontrib.tasteogram.core.methods.sequential import WhatNext
from orangecontrib.tasteogram.core.methods.walk import Walk, fits_in_a_table
from orangecontrib.tasteogram.core.preferences import Preferences

MOST_SECONDS = 150
"""A candidate that would take longer is left out."""
USUAL = ALS_SETTINGS[1]
"""This one is never left out, nor is any that is quicker."""

# The seconds for one multiplication and addition, by how its numbers lie in memory.
IN_A_PRODUCT = 2e-11
"""Of two dense matrices."""
IN_A_ROW = 1e-10
"""Of a dense matrix, a whole row of which is added at once."""
SCATTERED = 2e-9

CHOOSING_PER_ENTRY = 3e-5
RATING_PER_PASS = 8e-8


class Costs:
    def __init__(self, data: Preferences) -> None:
        self.data = data
        self.people, self.items = data.values.shape
        self.entries = data.values.nnz

    def allow(self, candidate: SumMethod) -> bool:
        if isinstance(candidate, WhatNext):
            return candidate.can_count(self.data)
        return self.seconds(candidate) <= max(MOST_SECONDS, self.seconds(USUAL))

    def seconds(self, candidate: SumMethod) -> float:
        if isinstance(candidate, Als):
            return self._of_als(candidate)
        if isinstance(candidate, Walk):
            return self._of_walk(candidate)
        assert isinstance(candidate, Ease)
        return self._of_table(min(self.items, MOST_INVERTED))

    def of_a_usual_fit(self, entries_tried_on: int) -> float:
        """Choosing, learning two or three candidates and, from ratings, learning to predict."""
        choosing = CHOOSING_PER_ENTRY * entries_tried_on
        rating = RATING_PER_PASS * self.entries * usual_passes(self.data) if self.data.rated else 0
        return choosing + 2 * self.seconds(USUAL) + rating

    def _of_als(self, als: Als) -> float:
        factors = als.factors or 0
        learning = SCATTERED * self.entries * factors * (als.passes + 1)
        return learning + IN_A_PRODUCT * self.people * self.items * factors

    def _of_walk(self, walk: Walk) -> float:
        patterns = SCATTERED * self.entries * walk.patterns
        if fits_in_a_table(self.data.values):
            return patterns + self._of_table(self.items)
        # Each person's walk sweeps over all the entries, unless it reaches far fewer.
        reached = self.data.raters @ (self.data.values.astype(bool).T @ self._sizes)
        return patterns + min(IN_A_ROW * self.people * self.entries, SCATTERED * reached)

    def _of_table(self, width: int) -> float:
        """Counting who has each two of so many items, and then adding up a row for each entry."""
        share = np.sort(self.data.raters)[-width:].sum() / max(self.entries, 1)
        pairs = share**2 * (self._sizes @ self._sizes)
        return SCATTERED * pairs + IN_A_ROW * share * self.entries * width

    @cached_property
    def _sizes(self) -> np.ndarray:
        return self.data.entry_counts.astype(float)
