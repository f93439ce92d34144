"""Learned item weights: EASE, after Harald Steck, "Embarrassingly Shallow Autoencoders" (2019).

Each item's column of picks is predicted from all the other columns by ridge regression. With X the
picks and P = (XᵀX + penalty * I)⁻¹, the weight of i for j is -P[i, j] / P[j, j], and

    score(person, item) = the sum of the weights of the person's picks for the item

The penalty is near the strength that a pattern of pure chance would have in data with so many
picks to a person and to an item. A sum that is not above 0 is no reason to recommend.
"""

from dataclasses import dataclass

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model, Part, Reason
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part
from orangecontrib.tasteogram.i18n import _, listing

MOST_ITEMS = 5_000
"""All pairs of so many take 200 MB."""
FAINTEST = 1e-9


@dataclass(frozen=True)
class Ease(Method):
    @property
    def label(self) -> str:
        return _("Learned item weights")

    def _fit(self, data: Preferences, progress: Progress) -> "EaseModel":
        return EaseModel(data, learned_weights(data, progress))


def learned_weights(data: Preferences, progress: Progress) -> np.ndarray:
    """What picking the row's item adds to the score of the column's."""
    count = len(data.items)
    if count > MOST_ITEMS:
        message = _(
            "Learned item weights take at most {limit} items, and there are {count}. "
            "Use similar items instead."
        )
        raise Refusal(message.format(limit=MOST_ITEMS, count=count))
    fans, gram = data.picks.T.tocsr(), np.empty((count, count))
    for rows in blocks(count, 256, part(progress, 0, 0.5)):
        gram[rows] = (fans[rows] @ data.picks).toarray()
    sides = (data.pick_counts, data.popularity)
    chance = sum(np.sqrt(data.picks.nnz / max(np.count_nonzero(side), 1)) for side in sides) ** 2
    gram[np.diag_indices(count)] += max(1.25 * chance, 1)
    weights = np.linalg.inv(gram)
    weights /= -np.diag(weights)
    np.fill_diagonal(weights, 0)
    return weights


class EaseModel(Model):
    def __init__(self, data: Preferences, weights: np.ndarray) -> None:
        super().__init__(data)
        self.weights = weights

    def scores(self, people: np.ndarray) -> np.ndarray:
        sums = self.data.picks[people] @ self.weights
        return np.where(sums > FAINTEST, sums, np.nan)

    def explain(self, person: int, item: int) -> Reason:
        picked = self.data.picked_by(person)
        if not len(picked):
            return Reason(_("No picks yet, so there is nothing to go by."))
        if not self.data.popularity[item]:
            return Reason(_("Nobody has picked it yet."))
        weights = self.weights[picked, item]
        if weights.sum() <= FAINTEST:
            return Reason(_("This person's picks do not speak for it."))
        order = np.argsort(-weights.round(12), kind="stable")[: min((weights > FAINTEST).sum(), 5)]
        parts = tuple(map(Part, self.data.items.at(picked[order]), weights[order].tolist()))
        terms = listing([f"{title} {weight:+.2f}" for title, weight in parts[:2]])
        return Reason(_("Learned from {terms}").format(terms=terms), parts)
