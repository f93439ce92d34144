"""Re-ranking: what a list goes by, where that is not the model's own prediction.

This is not diversity re-ranking, such as MMR: no item's score depends on what else is in the list.
Diversity is only measured, in `experiments/measures.py`.

A predicted rating says how much someone would like a film if they saw it. It does not say which of
thousands they would want to see. So on ratings, `Reranker` orders a list by

    score = relevance * liking

where *liking* comes from the prediction (see `confidence`), and *relevance* is whatever else speaks
for the item. Each method supplies its own `Relevance`; the plainest is `WellKnown`.

Picks need no re-ranking, unless they show no tastes. Then `PopularityFirst` takes over.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.confidence import Liking, confidence
from orangecontrib.tasteogram.core.ranking.scores import LazyScores
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.i18n import _, ngettext


class ReasonRequest(NamedTuple):
    """Asks why some items have their places in one person's list."""

    data: Preferences
    person: int
    items: np.ndarray
    predicted: np.ndarray
    """The model's own prediction for each item."""
    prediction_reasons: Callable[[], list[Reason]]
    """Words the reasons for those predictions. That is slow, and not always needed."""
    most_parts: int | None
    """How many parts of a reason to keep; None for all."""
    names_people: bool


class Relevance(ABC):
    """What speaks for an item, apart from its predicted rating.

    It keeps no names, and is handed the data in each call. So it also serves a copy of the model
    in which the names are hidden.
    """

    liking_power = 1.0
    """Liking is raised to this. It is less than 1 for a relevance that knows of liking itself."""

    @abstractmethod
    def scores(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        """The relevance of every item, in a row for each of these people."""

    @abstractmethod
    def reasons(self, request: ReasonRequest, liking: np.ndarray) -> list[Reason]:
        """A reason for each requested item. `liking` is what its relevance is weighed by."""

    def item_scores(self, data: Preferences, people: np.ndarray, item: int) -> np.ndarray:
        """The relevance of one item to each of these people."""
        return self.scores(data, people)[:, item]

    def joined(self, data: Preferences) -> Self:
        """The relevance for `data`, which has one more person at its end."""
        return self


class WellKnown(Relevance):
    """The more ratings an item has, the more relevant it is to everyone."""

    def __init__(self, data: Preferences) -> None:
        self.confidence = confidence(data.raters)

    def scores(self, data: Preferences, people: np.ndarray) -> np.ndarray:
        return np.broadcast_to(self.confidence, (len(people), len(self.confidence)))

    def reasons(self, request: ReasonRequest, liking: np.ndarray) -> list[Reason]:
        return request.prediction_reasons()


def multipliers(relevance: np.ndarray, liking: np.ndarray) -> np.ndarray:
    """What each relevance is multiplied by.

    One below 0 stays as it is: shrinking it towards 0 would make a disliked item rise.
    """
    is_weighed = (relevance > 0) | np.isnan(liking)
    return np.where(is_weighed, liking, 1)


@dataclass(frozen=True)
class Reranker:
    """Weighs each item's relevance by the chance that the person will like it."""

    relevance: Relevance
    liking: Liking
    needs_prediction: bool = True
    """If not, an item with no predicted rating is listed by its relevance alone."""

    def scores(self, data: Preferences, people: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        """The scores of every item for these people, from their rows of predictions."""
        return self._weighed(self.relevance.scores(data, people), predicted)

    def item_scores(
        self, data: Preferences, people: np.ndarray, item: int, predicted: np.ndarray
    ) -> np.ndarray:
        """The scores of one item for these people, from its predictions."""
        return self._weighed(self.relevance.item_scores(data, people, item), predicted)

    def lazy_scores(
        self,
        data: Preferences,
        people: np.ndarray,
        predict: Callable[[np.ndarray, np.ndarray], np.ndarray],
    ) -> LazyScores:
        """The same as `scores`, but a rating is predicted only if the item could get into a list.

        That works because liking is at most 1, so no score is above its relevance.
        """
        relevance = self.relevance.scores(data, people)

        def exact(rows: np.ndarray, items: np.ndarray) -> np.ndarray:
            return self._weighed(relevance[rows, items], predict(people[rows], items))

        return LazyScores(upper_bounds=relevance, exact=exact)

    def reasons(self, request: ReasonRequest) -> list[Reason]:
        """Each reason starts with the predicted rating, or says why there is none."""
        reasons = self.relevance.reasons(request, self._liking_of(request.predicted))
        why_not = request.prediction_reasons() if np.isnan(request.predicted).any() else []
        rating_counts = request.data.raters[request.items].tolist()
        for place, rating in enumerate(request.predicted.tolist()):
            if math.isnan(rating):
                reasons[place] = why_not[place]
            else:
                reasons[place] = _with_prediction(reasons[place], rating, rating_counts[place])
        return reasons

    def joined(self, data: Preferences) -> Self:
        return replace(self, relevance=self.relevance.joined(data))

    def _liking_of(self, predicted: np.ndarray) -> np.ndarray:
        liking = self.liking.chances(predicted) ** self.relevance.liking_power
        if self.needs_prediction:
            return liking
        return np.nan_to_num(liking, nan=1)

    def _weighed(self, relevance: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        return relevance * multipliers(relevance, self._liking_of(predicted))


def _with_prediction(reason: Reason, rating: float, count: int) -> Reason:
    text = ngettext(
        "Predicted {rating:.1f} ({count} rating). {reason}",
        "Predicted {rating:.1f} ({count} ratings). {reason}",
        count,
    )
    return replace(reason, text=text.format(rating=rating, count=count, reason=reason.text))


class PopularityFirst:
    """For picks that show no tastes, such as shopping baskets.

    What a method finds there is mostly chance, so it may only tip the balance:

        score = the item's picks / the most that any has * (2 + own score / the person's best) / 3
    """

    def __init__(self, data: Preferences) -> None:
        self.counts = data.popularity
        self.shares = np.where(self.counts > 0, self.counts / self.counts.max(), np.nan)

    def scores(self, data: Preferences, people: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        own = np.fmax(predicted, 0)
        best = np.maximum(own.max(axis=1, keepdims=True), 1e-12)
        return self.shares * (2 + own / best) / 3

    def reasons(self, request: ReasonRequest) -> list[Reason]:
        """Each says how popular the item is and, if the model speaks for it too, why."""
        reasons = []
        own_reasons = request.prediction_reasons()
        for item, own_score, own in zip(request.items, request.predicted, own_reasons):
            text = picked_text(int(self.counts[item]))
            if own_score > 0:
                text = f"{text} {own.text}"
            reasons.append(replace(own, text=text))
        return reasons

    def joined(self, data: Preferences) -> Self:
        return self


def no_tastes_text() -> str:
    return _("The picks show no clear tastes, so the lists lean on what is popular.")


def picked_text(count: int) -> str:
    text = ngettext("{count} person picked it.", "{count} people picked it.", count)
    return text.format(count=count)
