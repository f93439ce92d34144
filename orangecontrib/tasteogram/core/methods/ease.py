"""Learned item weights: EASE, whose mathematics is in `item_weights`.

    score(person, item) = the sum of the weights of the person's picks for the item

The penalty is near the strength that a pattern of pure chance would have in data with so many
picks to a person and to an item. A sum that is not above 0 is no reason to recommend.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.item_weights import ItemWeights, chance, ease
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.i18n import _, listing

MOST_COMPARED = 20_000
"""Of the people or of the items, whichever are fewer."""
FAINTEST = 1e-9
REGULARIZATION = Range(0, 100, whole=False, steps=(0.1, 0.25, 0.5, 1, 2, 4, 10))


@dataclass(frozen=True)
class Ease(Method):
    regularization: float = setting(1.0, REGULARIZATION, lambda: _("Regularization"))
    """Multiplies the penalty that is chosen from the data."""

    @property
    def label(self) -> str:
        return _("Learned item weights")

    def _fit(self, data: Preferences, progress: Progress) -> "EaseModel":
        people, items = np.count_nonzero(data.pick_counts), np.count_nonzero(data.popularity)
        if min(people, items) > MOST_COMPARED:
            message = _(
                "Learned item weights take at most {limit} items, and there are {count}. "
                "Use a part of the data, or the method auto."
            )
            raise Refusal(message.format(limit=MOST_COMPARED, count=items))
        # The penalty is added to the diagonal before inverting, so it must stay above 0.
        penalty = max(self.regularization * 1.25 * chance(data.picks), 0.1)
        return EaseModel(data, ease(data.picks, penalty, progress))


class EaseModel(Model):
    def __init__(self, data: Preferences, weights: ItemWeights) -> None:
        super().__init__(data)
        self.weights = weights

    def scores(self, people: np.ndarray) -> np.ndarray:
        # People x items of picks, times items x items of weights.
        return _positive(self.weights.scores(self.data.picks[people]))

    def likeness(self, items: slice) -> np.ndarray:
        """What picking each of these items adds to every item's score, if that is anything."""
        # A row of the identity is someone with that one pick, so it reads out a row of weights.
        alone = sp.identity(len(self.data.items), format="csr")[items]
        return _positive(self.weights.scores(alone)).round(12)

    def reason(self, person: int, item: int) -> Reason:
        return self.reasons(person, [item])[0]

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        row, asked = self.data.picks[person], np.fromiter(items, int)
        # Picks x asked items: a column adds up to that item's score.
        terms = self.weights.terms(row, asked)
        return [self._reason(row.indices, item, own) for item, own in zip(asked, terms.T)]

    def _reason(self, picked: np.ndarray, item: int, weights: np.ndarray) -> Reason:
        if not len(picked):
            return Reason(_("No picks yet, so there is nothing to go by."))
        if not self.data.popularity[item]:
            return Reason(_("Nobody has picked it yet."))
        if weights.sum() <= FAINTEST:
            return Reason(_("This person's picks do not speak for it."))
        order = np.argsort(-weights.round(12), kind="stable")[: min((weights > FAINTEST).sum(), 5)]
        parts = tuple(map(Part, self.data.items.at(picked[order]), weights[order].tolist()))
        return Reason(learned_from(parts), parts)


def learned_from(parts: tuple[Part, ...]) -> str:
    terms = listing([f"{title} {weight:+.2f}" for title, weight in parts[:2]])
    return _("Learned from {terms}").format(terms=terms)


def _positive(sums: np.ndarray) -> np.ndarray:
    return np.where(sums > FAINTEST, sums, np.nan)
