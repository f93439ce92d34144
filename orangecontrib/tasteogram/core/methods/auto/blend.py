"""The model that `auto` gives: a blend of the chosen candidates, as `blending` says."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods.auto.attribute_walk import AttributeWalk
from orangecontrib.tasteogram.core.methods.auto.choosing import Choice
from orangecontrib.tasteogram.core.methods.auto.hybrid_match import HybridMatch
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.blending import (
    Popularity,
    blended,
)
from orangecontrib.tasteogram.core.methods.linear import learned_from
from orangecontrib.tasteogram.core.methods.rating_scale import nothing_to_go_by
from orangecontrib.tasteogram.core.methods.scorer import PARTS_IN_A_LIST
from orangecontrib.tasteogram.core.methods.taste_match import (
    Leading,
    TasteMatch,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.ranking.confidence import Liking
from orangecontrib.tasteogram.core.ranking.reranking import Reranker
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.i18n import _

_Popularity = Popularity
"""Models that version 0.2 pickled name the class so."""


class BlendModel(Model):
    """Lists go by the blend's match. On ratings, a `rater`'s predictions re-rank them."""

    def __init__(
        self, features: Features, choice: Choice, rater: Model | None, progress: Progress
    ) -> None:
        super().__init__(features.data)
        self.features = features
        self.notes = choice.notes
        self.rater = rater
        self.match = _fitted_match(features, choice, progress)
        if rater is not None and not choice.is_only_popularity:
            # Someone with no ratings has no predictions, but still gets what is popular.
            self.reranker = Reranker(self.match, Liking.of(self.data), needs_prediction=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "parts" in state:  # version 0.2 kept the pieces of the match in the model itself
            state["match"] = TasteMatch(state["data"], state.pop("parts"), _sentence)
            state["match"].middling = state.pop("low")
            state["match"].rows = state.pop("picks")
        super().__setstate__(state)

    @property
    def predicts_ratings(self) -> bool:
        return self.rater is not None

    def scores(self, people: np.ndarray) -> np.ndarray:
        if self.rater is None:
            return self.match.scores(self.data, people)
        return self.rater.scores(people)

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        if self.rater is None:
            return super().pair_scores(people, items)
        return self.rater.pair_scores(people, items)

    def list_scores(self, people: np.ndarray) -> np.ndarray:
        if self.reranker is None:
            return self.match.scores(self.data, people)
        return super().list_scores(people)

    def item_scores(self, people: np.ndarray, item: int) -> np.ndarray:
        if self.reranker is None:
            return self.match.item_scores(self.data, people, item)
        return super().item_scores(people, item)

    def likeness(self, items: slice) -> np.ndarray:
        """What picking each item alone adds to the others, if the blend is more than popularity."""
        _popularity, *others = self.match.blend
        if not others:
            return super().likeness(items)
        single_picks = sp.identity(len(self.data.items), format="csr")[items]
        added = blended(others, single_picks).matches.round(9)
        is_alike = (added > 0) & ~self.match.has_no_score(self.data.raters, added)
        return np.where(is_alike, added, np.nan)

    def score_text(self, score: float) -> str:
        return _("score {score:.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        return self._match_reasons(person, np.array([item]), most_parts=None)[0]

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        return self._match_reasons(person, np.fromiter(items, int), PARTS_IN_A_LIST)

    def _match_reasons(
        self, person: int, items: np.ndarray, most_parts: int | None
    ) -> list[Reason]:
        """Explain each item by the person's picks that add the most to its score in the blend."""
        terms = self.match.terms(self.data, person, items)
        reasons = self.match.worded(self.data, person, items, terms, most_parts)
        matches = terms.values.sum(axis=0)
        for place in np.flatnonzero(self.match.has_no_score(self.data.raters[items], matches)):
            why_not = nothing_to_go_by(self.data, knows_person=True, knows_item=False)
            reasons[place] = Reason(why_not)
        return reasons

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.match = self.match.joined(data)
        if self.rater is not None:
            model.rater = self.rater.joined(data)
        return model


def _fitted_match(features: Features, choice: Choice, progress: Progress) -> TasteMatch:
    """Fit the choice to all the data, with nothing held back now."""
    data = features.data
    blend = choice.fitted_to(data, progress)
    if not choice.content_share:
        return TasteMatch(data, blend, _sentence, choice.middling, choice.fade)
    by_picks = [(share * (1 - choice.content_share), weights) for share, weights in blend]
    blend = [*by_picks, (choice.content_share, AttributeWalk(features, choice.attributes, data))]
    return HybridMatch(data, blend, _sentence, choice.middling, choice.fade)


def _sentence(leading: Leading) -> str:
    return learned_from(leading.parts, leading.score)
