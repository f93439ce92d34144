"""Learned item weights: EASE, whose mathematics is in `item_weights`.

    score(person, item) = the sum of the weights of the person's picks for the item

The penalty is near the strength that a pattern of pure chance would have in data with so many
picks to a person and to an item.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import filled_shape, only_entries, totals
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.item_weights import ItemWeights, chance, ease
from orangecontrib.tasteogram.core.methods.linear import SumMethod, SumModel
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.settings import Range, setting
from orangecontrib.tasteogram.i18n import _

MOST_COMPARED = 20_000
"""The limit on the people or on the items, whichever are fewer."""
REGULARIZATION = Range(0, 100, whole=False, steps=(0.1, 0.25, 0.5, 1, 2, 4, 10))
POWER = Range(0, 2, whole=False, steps=(0, 0.25, 0.5, 0.75, 1))


@dataclass(frozen=True)
class Ease(SumMethod):
    regularization: float = setting(1.0, REGULARIZATION, lambda: _("Regularization"))
    """Multiplies the penalty that is chosen from the data."""
    damping: float = setting(0.0, POWER, lambda: _("Damping"))
    """While it learns, a person's picks are divided by their number to this power."""
    most_items: int | None = None
    """If both people and items are more, it learns only about so many of the most picked items."""

    @property
    def label(self) -> str:
        return _("Learned item weights")

    def _fit(self, data: Preferences, progress: Progress) -> "EaseModel":
        people, items = filled_shape(data.picks)
        if min(people, items, self.most_items or items) > MOST_COMPARED:
            message = _(
                "Learned item weights take at most {limit} items, and there are {count}. "
                "Use a part of the data, or the method auto."
            )
            raise Refusal(message.format(limit=MOST_COMPARED, count=items))
        return EaseModel(data, self.weights(data, data.picks, progress))

    def weights(self, data: Preferences, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        """Learn how much each item says for each other item, in one closed step."""
        if self.most_items and min(picks.shape) > self.most_items:
            # Empty the columns of all but the most picked items.
            most_picked_first = np.argsort(-totals(picks, axis=0), kind="stable")
            places = np.argsort(most_picked_first)
            picks = only_entries(picks, places[picks.indices] < self.most_items)
        if self.damping and picks.nnz:
            sizes = np.maximum(totals(picks, axis=1), 1)
            picks = (sp.diags((sizes / sizes.mean()) ** -self.damping) @ picks).tocsr()
        # The penalty is added to the diagonal before inverting, so it must stay above 0.
        penalty = max(self.regularization * 1.25 * chance(picks), 0.1)
        return ease(picks, penalty, progress)


class EaseModel(SumModel):
    """EASE goes by the picks alone, and not by the strengths of all the ratings."""

    def rows(self, people: np.ndarray) -> sp.csr_matrix:
        return self.data.picks[people]
