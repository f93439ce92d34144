"""Item kNN: those who picked this also picked that.

`neighbors.item_similarity` says how alike two items are, and

    score(person, item) = the sum of the item's similarities to those of its k nearest items
                          that the person picked

Every pick counts as 1: there is no BM25 or TF-IDF weighting. The only popularity damping is in the
similarity itself, as the cosine divides by the root of each item's number of fans. For damping that
can be set, see `beta` in `walk`, and `damping` in `als`.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.neighbors import K_RANGE, K, checked_k, k_largest
from orangecontrib.tasteogram.core.neighbors.item_similarity import FanMeasure, SharedFans
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.ranking.cold_start import without_new
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.core.settings import OneOf, setting
from orangecontrib.tasteogram.i18n import _, listing, ngettext

WARM_FROM = 2
"""An item with fewer picks is a *cold start*: who likes it says too little."""
MOST_ITEMS = 20_000


def check_items(data: Preferences) -> None:
    count = np.count_nonzero(data.raters) or len(data.items)  # new ones cost little
    if count > MOST_ITEMS:
        message = _(
            "Similar items takes at most {limit} items, and there are {count}. "
            "Use a part of the data."
        )
        raise Refusal(message.format(limit=MOST_ITEMS, count=count))


@dataclass(frozen=True)
class SimilarItems(Method):
    k: K = setting(20, K_RANGE, lambda: _("Neighbors (k)"))
    stand_in: Content | None = None
    """If given, a cold start's nearest items are found by what it is."""
    measure: FanMeasure = setting(
        "cosine",
        OneOf.named(cosine=lambda: _("Cosine"), euclidean=lambda: _("Euclidean")),
        lambda: _("Measure"),
    )

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        return ("k",)

    @property
    def bare_label(self) -> str:
        return _("Similar items")

    @property
    def label(self) -> str:
        return _("Similar items (k={k})").format(k=self.k)

    def unused_in(self, data: Preferences) -> list[str]:
        return [] if self.stand_in is None else self.stand_in.unused_in(data)

    def _fit(self, data: Preferences, progress: Progress) -> "SimilarItemsModel":
        """Link each item to its k nearest by their fans; a cold one perhaps by its attributes."""
        check_items(data)
        known, places = without_new(data)
        k = checked_k(self.k, len(known.items))
        by_fans = SharedFans(known, self.measure).similarities
        arrows, _has_ties = k_largest(known.items, by_fans, k, progress=part(progress, 0, 0.8))
        arrows = (places @ arrows @ places.T).tocsr().sorted_indices()
        if self.stand_in is None:
            return SimilarItemsModel(data, arrows, np.zeros(len(data.items), bool), self.measure)

        features = self.stand_in.features_of(data)
        by_content = partial(features.between, distance=self.stand_in.distance)
        stand_ins, _has_ties = k_largest(data.items, by_content, k, progress=part(progress, 0.8, 1))
        is_cold = (data.popularity < WARM_FROM) & features.described
        arrows = _with_stand_ins(arrows, stand_ins, is_cold)
        return SimilarItemsModel(data, arrows, is_cold, self.measure)


def _with_stand_ins(
    arrows: sp.csr_matrix, stand_ins: sp.csr_matrix, is_cold: np.ndarray
) -> sp.csr_matrix:
    """The arrows, with each cold start's row taken from `stand_ins`."""
    # Brought to the size of the other similarities, or cold starts would fill every list.
    size = arrows.data.mean() / stand_ins.data.mean() if arrows.nnz and stand_ins.nnz else 1
    warm_rows = sp.diags(np.where(is_cold, 0.0, 1.0)) @ arrows
    cold_rows = sp.diags(np.where(is_cold, size, 0.0)) @ stand_ins
    result = (warm_rows + cold_rows).tocsr()
    result.eliminate_zeros()
    return result


class SimilarItemsModel(Model):
    measure: FanMeasure = "cosine"
    """This default is for models that version 0.2 pickled."""

    def __init__(
        self, data: Preferences, arrows: sp.csr_matrix, by_content: np.ndarray, measure: FanMeasure
    ) -> None:
        super().__init__(data)
        self.measure = measure
        self.arrows = arrows
        """Items x items: each one's similarity to its k nearest."""
        self.by_content = by_content
        """For each item, whether its nearest were found by its attributes."""
        self._back = arrows.T.tocsr()

    def scores(self, people: np.ndarray) -> sp.csr_matrix:
        return self.data.picks[people] @ self._back

    def likeness(self, items: slice) -> np.ndarray:
        by_fans = SharedFans(self.data, self.measure).similarities(items)
        return np.where(self.by_content[items, None], dense(self.arrows[items]), by_fans)

    def reason(self, person: int, item: int) -> Reason:
        """Name the person's picks that are among the item's nearest, the most similar first."""
        picked = set(self.data.picked_by(person).tolist())
        if not picked:
            return Reason(_("No picks yet, so there is nothing to go by."))
        nearest, similarities = row_of(self.arrows, item)
        best_first = np.lexsort((nearest, -similarities))
        parts = tuple(
            Part(self.data.items[nearest[place]], float(similarities[place]))
            for place in best_first
            if nearest[place] in picked
        )
        if not parts:
            return Reason(_("None of the items nearest to it is among this person's picks."))
        if self.by_content[item]:
            text = _("Cold start. By its attributes, like: {names}")
        elif self.measure == "euclidean":
            text = _("By who picked them, it is near {names}")
        else:
            text = ngettext(
                "People pick it with {names}", "People pick it with {names}", len(parts)
            )
        return Reason(text.format(names=listing([name for name, _weight in parts], 2)), parts)
