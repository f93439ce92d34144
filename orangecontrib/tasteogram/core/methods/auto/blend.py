"""The model that `auto` gives: a sum of the chosen candidates, as `blending` says.

Among ratings, that sum is weighed by the chance of liking, as `tastes` says.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.blending import (
    LEAST_POPULARITY,
    Popularity,
    blended,
    in_precision,
    with_one_table,
)
from orangecontrib.tasteogram.core.evidence import ByRatings
from orangecontrib.tasteogram.core.methods.auto.choosing import Choice
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.methods.model import picked_out
from orangecontrib.tasteogram.core.methods.rating_scale import nothing_to_go_by
from orangecontrib.tasteogram.core.methods.sums import learned_from
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.core.scores import Capped
from orangecontrib.tasteogram.core.strengths import interests, strengths
from orangecontrib.tasteogram.core.tastes import own_terms, summed_reasons, weighed
from orangecontrib.tasteogram.i18n import _

_Popularity = Popularity
"""Its name in models that were saved before `core/saving.py` came."""


class BlendModel(Model):
    """Lists go by the blend. If there is a `rater`, `predict` gives its ratings."""

    by_ratings: ByRatings | None = None
    fade = 1.0

    def __init__(
        self, data: Preferences, choice: Choice, rater: Model | None, progress: Progress
    ) -> None:
        super().__init__(data)
        self.low, self.fade, self.notes, self.rater = choice.low, choice.fade, choice.notes, rater
        self.picks = strengths(data, middling=self.low, fade=self.fade)
        if rater is not None and any(choice.shares):  # popularity alone stays just that
            self.by_ratings = ByRatings(data)
        chosen, parts = in_precision(interests(data, self.low)), []
        for done, (candidate, share) in enumerate(choice.shares.items()):
            if candidate is not None:
                step = part(progress, done / len(choice.shares), (done + 1) / len(choice.shares))
                parts.append((share, candidate.weights(data, chosen, step)))
        popularity = max(choice.shares.get(None, 0), LEAST_POPULARITY), Popularity(data)
        self.parts = [popularity, *with_one_table(parts, self.picks)]

    @cached_property
    def _scales(self) -> np.ndarray:
        """Those of each person whose list was made. Their reasons then need no scores again."""
        return np.full((len(self.data.people), len(self.parts)), np.nan)

    @property
    def predicts_ratings(self) -> bool:
        return self.rater is not None

    def scores(self, people: np.ndarray) -> np.ndarray:
        return self.list_scores(people) if self.rater is None else self.rater.scores(people)

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        if self.rater is None:
            return picked_out(self.list_scores, people, items)
        return self.rater.pair_scores(people, items)

    def list_scores(self, people: np.ndarray) -> np.ndarray:
        matches = self._matches(people)
        return matches if self.by_ratings is None else self._weighed(matches, self.scores(people))

    def _to_rank(self, people: np.ndarray) -> np.ndarray | Capped:
        matches = self._matches(people)
        return matches if self.by_ratings is None else self._capped(people, matches, self._weighed)

    def _item_scores(self, people: np.ndarray, item: int) -> np.ndarray:
        """Whole rows are scored only the first time, for their scales."""
        if not self.data.raters[item]:
            return np.full(len(people), np.nan)
        if len(unscaled := people[np.isnan(self._scales[people, 0])]):
            self._matches(unscaled)
        rows = in_precision(self.picks[people])
        columns = np.column_stack([weights.column(rows, item) for _share, weights in self.parts])
        matches = (columns * self._scales[people]).sum(axis=1)
        if self.by_ratings is None:
            return matches
        return self._weighed(matches, self.pair_scores(people, np.full(len(people), item)))

    def _matches(self, people: np.ndarray) -> np.ndarray:
        matches, self._scales[people] = blended(self.parts, self.picks[people])
        matches[:, self.data.raters == 0] = np.nan
        return matches

    def _weighed(self, matches: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        assert self.by_ratings is not None
        return matches * weighed(matches, self.by_ratings.liking(predicted))

    def likeness(self, items: slice) -> np.ndarray:
        """What picking each item alone adds to the others, if the blend is more than popularity."""
        if len(self.parts) == 1:
            return super().likeness(items)
        alone = sp.identity(len(self.data.items), format="csr")[items]
        added = blended(self.parts[1:], alone).matches.round(9)
        return np.where((added > 0) & (self.data.raters > 0), added, np.nan)

    def score_text(self, score: float) -> str:
        return _("score {score:.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        """Its parts add up to the score."""
        return self._reasons(person, np.array([item]), None)[0]

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        return self._reasons(person, np.fromiter(items, int), 5)

    def _reasons(self, person: int, items: np.ndarray, most: int | None) -> list[Reason]:
        row = self.picks[person]
        if np.isnan(self._scales[person]).any():
            self._scales[person] = blended(self.parts, row).scales
        terms = own_terms(self.data, self.parts, row, self._scales[person], items)
        if self.by_ratings is not None:
            predicted = self.pair_scores(np.full(len(items), person), items)
            terms = terms.weighed_by(self.by_ratings.liking(predicted))
        found = summed_reasons(
            self.data, items, terms, most, lambda own, _item, score: learned_from(own, score)
        )
        if self.by_ratings is not None:
            found = self.by_ratings.with_predictions(found, items, predicted)
        obstacles = (nothing_to_go_by(self.data, 1, count) for count in self.data.raters[items])
        return [Reason(obstacle) if obstacle else own for obstacle, own in zip(obstacles, found)]

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.picks = strengths(data, middling=self.low, fade=self.fade)
        model._scales = np.full((len(data.people), len(self.parts)), np.nan)
        model.rater = self.rater and self.rater.joined(data)
        return model
