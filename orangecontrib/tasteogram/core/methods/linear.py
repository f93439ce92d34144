"""Linear methods, in which each of a person's picks adds something to each item.

    score(person, item) = the sum over the person's entries of strength * its weight for the item

They differ in how they find the weights, and `auto` chooses among them. A sum that is not above 0
is no reason to recommend.
"""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.strengths import interests, strengths
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.methods.scorer import PARTS_IN_A_LIST
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.scores import Sums
from orangecontrib.tasteogram.core.results import FAINTEST, Part, Reason, sum_text, with_rest
from orangecontrib.tasteogram.i18n import _


@dataclass(frozen=True)
class SumMethod(Method):
    """A method that learns `ItemWeights`. `auto` can try and blend any such method.

    A subclass needs only a `label` and `weights`. It overrides `_fit` to refuse some data, to learn
    from something else, or to give a model of its own.
    """

    def _fit(self, data: Preferences, progress: Progress) -> "SumModel":
        # `interests` leaves out the low ratings, so that a dislike never links two items.
        return SumModel(data, self.weights(data, in_precision(interests(data)), progress))

    @abstractmethod
    def weights(self, data: Preferences, picks: sp.csr_matrix, progress: Progress) -> ItemWeights:
        """Learn from `picks`, which has how much each entry of `data` counts."""


class SumModel(Model):
    def __init__(self, data: Preferences, weights: ItemWeights) -> None:
        super().__init__(data)
        self.weights = weights

    def rows(self, people: np.ndarray) -> sp.csr_matrix:
        """These people x items: what the weights are multiplied by."""
        return in_precision(strengths(self.data, people))

    def sums(self, people: np.ndarray) -> np.ndarray:
        """These people x items of picks, times items x items of weights, in a new array."""
        return self.weights.scores(self.rows(people))

    def column(self, people: np.ndarray, item: int) -> np.ndarray:
        """The `sums` of one item."""
        return self.weights.column(self.rows(people), item)

    def scores(self, people: np.ndarray) -> np.ndarray:
        return _positive(self.sums(people))

    def scores_to_rank(self, people: np.ndarray) -> Sums:
        return Sums(self.sums(people), above=FAINTEST)

    def item_scores(self, people: np.ndarray, item: int) -> np.ndarray:
        return _positive(self.column(people, item))

    def likeness(self, items: slice) -> np.ndarray:
        """What picking each of these items adds to every item's score, if that is anything."""
        # A row of the identity is someone with that one pick, so it reads out a row of weights.
        alone = sp.identity(len(self.data.items), format="csr")[items]
        return _positive(self.weights.scores(alone)).round(12)

    def reason(self, person: int, item: int) -> Reason:
        return self._reasons(person, [item], most_parts=None)[0]

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        return self._reasons(person, items, most_parts=PARTS_IN_A_LIST)

    def _reasons(self, person: int, items: Iterable[int], most_parts: int | None) -> list[Reason]:
        row = self.rows(np.array([person]))
        asked = np.fromiter(items, int)
        # Picks x asked items: a column adds up to that item's score.
        terms = self.weights.terms(row, asked)
        return [
            self._reason(person, row, item, own, most_parts) for item, own in zip(asked, terms.T)
        ]

    def _reason(
        self, person: int, row: sp.csr_matrix, item: int, terms: np.ndarray, most_parts: int | None
    ) -> Reason:
        """Explain one item's score. `terms` has what each entry in the person's `row` adds."""
        if not row.nnz:
            return Reason(_("No picks yet, so there is nothing to go by."))
        if terms.sum() <= FAINTEST:
            if not self.data.popularity[item]:
                return Reason(_("Nobody has picked it yet."))
            return Reason(_("This person's picks do not speak for it."))
        # What a low rating adds is part of the sum, but it is never named as a reason.
        speaks = (terms > FAINTEST / row.nnz) & (row.data > 0)
        order = np.lexsort((-terms.round(12), ~speaks))  # those that speak first, the largest first
        order = order[terms[order] != 0][:most_parts]
        parts = tuple(map(Part, self.data.items.at(row.indices[order]), terms[order].tolist()))
        leading = min(int(speaks.sum()), PARTS_IN_A_LIST)
        score = float(terms.sum(dtype=float))
        if leading:
            text = self.sentence(person, item, parts[:leading], score)
        else:
            text = _("It is unlike what this person rated low.")
        return Reason(text, with_rest(parts, score), leading)

    def why_nothing(self, person: int) -> str:
        has_seen_all = self.data.seen[person].nnz == len(self.data.items)
        if has_seen_all or not self.rows(np.array([person])).nnz:
            return super().why_nothing(person)
        return _("With these settings, this person's picks speak for no other item.")

    def sentence(self, person: int, item: int, parts: tuple[Part, ...], score: float) -> str:
        """The reason's text, from the parts that add the most."""
        return learned_from(parts, score)


def learned_from(parts: tuple[Part, ...], score: float) -> str:
    return _("Learned from {terms}").format(terms=sum_text(parts[:2], score, digits=2))


def _positive(sums: np.ndarray) -> np.ndarray:
    return np.where(sums > FAINTEST, sums, np.nan)
