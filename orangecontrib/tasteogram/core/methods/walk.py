"""From a pick to one of its fans, and on to one of their picks: RP3beta (Paudel and others, 2016).

    score(person, item) = the sum over all such paths from the person's picks to the item of
                          1 / (the pick's fans ** start * the fan's picks ** through
                               * the item's fans ** beta)

With `start` and `through` at 1, the first two are the chance that a random walk takes that path.

A walk passes each pattern of picks in proportion to its strength, so the broadest drown the rest.
With `patterns`, so many of the strongest pass in full, and the others at most by half. That is a
*graph filter*, after GF-CF (Shen and others, 2021).
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import filled_shape, totals
from orangecontrib.tasteogram.core.data.strengths import interests
from orangecontrib.tasteogram.core.item_weights import Corrected, ItemWeights, Steps, Table
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.methods.ease import POWER
from orangecontrib.tasteogram.core.methods.linear import SumMethod, SumModel
from orangecontrib.tasteogram.core.methods.svd import strongest_patterns
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Part
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.i18n import _, listing, ngettext

MOST_IN_TABLE = 5_000
"""With so few items, and more people, the walks from item to item are worked out once."""
CELLS_PER_PICK = 20
"""So they are with more items, if the table then has at most so many cells for each pick."""


@dataclass(frozen=True)
class Walk(SumMethod):
    beta: float = setting(0.25, POWER, lambda: _("Against popular items (beta)"))
    start: float = setting(0.5, POWER, lambda: _("Against popular picks"))
    through: float = setting(0.75, POWER, lambda: _("Against busy fans"))
    patterns: int = setting(0, Range(0, 256), lambda: _("Levelled patterns"))

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        return ("patterns",) if self.patterns else ("beta",)

    @property
    def bare_label(self) -> str:
        return _("Random walk")

    @property
    def label(self) -> str:
        if not self.patterns:
            return _("Random walk (beta={beta:g})").format(beta=self.beta)
        return ngettext(
            "Random walk ({count} levelled pattern)",
            "Random walk ({count} levelled patterns)",
            self.patterns,
        ).format(count=self.patterns)

    def _fit(self, data: Preferences, progress: Progress) -> "WalkModel":
        return WalkModel(data, self.weights(data, in_precision(interests(data)), progress))

    def weights(self, data: Preferences, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        if self.patterns and picks.nnz:
            weights: ItemWeights = self._levelled(picks)
        else:
            weights = self._steps(picks)
        return _as_table_if_quicker(weights, picks, progress)

    def _steps(self, picks: sp.csr_matrix, scale: float = 1) -> Steps:
        people, items = _degrees(picks)
        # Items x people: from an item to each of its fans.
        there = sp.diags(scale * items**-self.start) @ picks.T
        # People x items: on to each of the fan's picks, with popular columns scaled down.
        back = sp.diags(people**-self.through) @ picks @ sp.diags(items**-self.beta)
        return Steps([there.tocsr(), back.tocsr()])

    def _levelled(self, picks: sp.csr_matrix) -> Corrected:
        """The walk, plus a correction that lets each of the strongest patterns pass in full."""
        people, items = _degrees(picks)
        # The walk is AᵀA for this A, if picks are divided by the units and scores multiplied.
        units = items ** (self.start / 2)
        evened = (sp.diags(people ** (-self.through / 2)) @ picks @ sp.diags(1 / units)).tocsr()
        # With all its patterns levelled, the walk would give back just what was picked.
        count = min(self.patterns, max(min(filled_shape(picks)) // 2, 1))
        patterns = strongest_patterns(evened, count, rounds=2)

        # AᵀA passes a pattern by the square of its strength. Scale the walk so that it passes half
        # of the weakest of them, unless that is all but nothing.
        passed = patterns.strengths**2
        scale = 0.5 / float(max(passed[-1], passed[0] / 1_000))
        lacking = 1 - scale * passed
        left = patterns.items / units[:, None] * lacking
        right = patterns.items * (units * items**-self.beta)[:, None]
        return Corrected(self._steps(picks, scale), left, right)


class WalkModel(SumModel):
    def sentence(self, person: int, item: int, parts: tuple[Part, ...], score: float) -> str:
        text = ngettext("People pick it with {names}", "People pick it with {names}", len(parts))
        return text.format(names=listing([title for title, _value in parts[:2]]))


def _as_table_if_quicker(
    weights: ItemWeights, picks: sp.csr_matrix, progress: Progress
) -> ItemWeights:
    """With few items and many people, work out every item's walks once, and look them up."""
    if not fits_in_a_table(picks):
        return weights
    _people, items = picks.shape
    table = np.empty((items, items), picks.dtype)
    weights.write_table(table, progress)
    return Table(np.ones(items, bool), table)


def fits_in_a_table(picks: sp.csr_matrix) -> bool:
    people, items = picks.shape
    return 0 < items <= people and items**2 <= max(MOST_IN_TABLE**2, CELLS_PER_PICK * picks.nnz)


def _degrees(picks: sp.csr_matrix) -> tuple[np.ndarray, np.ndarray]:
    """How much each person picked, and how much each item was picked; 1 in place of nothing."""
    people = totals(picks, axis=1)
    items = totals(picks, axis=0)
    return np.where(people > 0, people, 1), np.where(items > 0, items, 1)
