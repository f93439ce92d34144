"""The face that every method has: settings, `fit`, scores in batches, and reasons as data."""

import copy
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Self

import numpy as np

from orangecontrib.tasteogram.core.comparing.shared_fans import SharedFans
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.evidence import (
    ByRatings,
    Order,
    Weighing,
    picked_text,
    weighing_for,
)
from orangecontrib.tasteogram.core.given import (
    as_preferences,
    items_titled,
    newcomer_row,
    people_named,
    several,
)
from orangecontrib.tasteogram.core.methods.results import (
    Fan,
    Ranked,
    Reason,
    Recommendation,
    Recommendations,
    SimilarItem,
)
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.ranking import Lists, Scores, best, rank
from orangecontrib.tasteogram.core.settings import OneOf, Settings, setting
from orangecontrib.tasteogram.i18n import _, ngettext

log = logging.getLogger(__name__)


class Model(ABC):
    """A method fitted to `data`, whose people and items are in name order.

    A model says `scores` and `reason`, by positions, and the rest follows from those. Reasons take
    people's names from `data` alone, so that "hide names" can swap them.
    """

    network: Neighbors | None = None
    """The arrows between people that the scores are votes along, in a model that has them."""
    weighing: Weighing | None = None
    """If set, lists go by it, and not by the `scores` alone."""
    wants_weighing = True
    """Whether a `RatingMethod` may set that."""
    notes: tuple[str, ...] = ()
    """What the method chose by itself, and why."""

    def __init__(self, data: Preferences) -> None:
        self.data = data

    @abstractmethod
    def scores(self, people: np.ndarray) -> Scores:
        """The score of every item for the people at these positions; higher is better."""

    @abstractmethod
    def reason(self, person: int, item: int) -> Reason:
        """The reason for one score, or for its absence."""

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        """`reason` for several items. A model overrides it where they share work."""
        return [self.reason(person, item) for item in items]

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        """`predict` by positions. A model overrides it where whole rows of scores are costly."""
        return picked_out(self.scores, people, items)

    def likeness(self, item: int) -> np.ndarray:
        """How like this item each item is, as the method sees it; NaN where it is not."""
        return SharedFans(self.data).similarities(slice(item, item + 1))[0]

    def joined(self, data: Preferences) -> Self:
        """The model for `data`, which has one more person at its end, without learning anew.

        A model that keeps something for each person works it out here for the newcomer.
        """
        model = copy.copy(self)
        model.data = data
        return model

    @property
    def predicts_ratings(self) -> bool:
        """Whether `predict` gives ratings."""
        return False

    def score_text(self, score: float) -> str:
        """One of the `list_scores` as a card shows it."""
        if self.predicts_ratings and self.weighing is None:
            return _("rating {score:.1f}").format(score=score)
        return _("score {score:.2f}").format(score=score)

    def why_nothing(self, person: int) -> str:
        """Why this person's list is empty."""
        seen = self.data.values[person].nnz
        if not seen:
            return _("No picks yet, so there is nothing to go by.")
        if seen == len(self.data.items):
            return _("Has picked or rated everything, so there is nothing left to recommend.")
        unseen = np.setdiff1d(np.arange(len(self.data.items)), self.data.values[person].indices)
        return self.reason(person, int(unseen[0])).text

    def list_scores(self, people: np.ndarray) -> Scores:
        """What lists are in the order of."""
        scores = self.scores(people)
        return scores if self.weighing is None else self.weighing.scores(dense(scores))

    def lists(
        self,
        n: int = 5,
        people: np.ndarray | None = None,
        fill: bool = False,
        progress: Progress = unwatched,
    ) -> Lists:
        """The best `n` items, as arrays of positions, for these people or for all."""
        positions = np.arange(len(self.data.people)) if people is None else people
        return rank(self.data, self.list_scores, positions, n, fill, progress)

    def described(self, lists: Lists, row: int) -> Ranked[Recommendation]:
        """One row of `lists`, with titles and reasons."""
        items = lists.items[row][lists.items[row] >= 0].tolist()
        scores = lists.scores[row][~np.isnan(lists.scores[row])].tolist()
        reasons, ratings = self._accounts(int(lists.people[row]), items[: len(scores)])
        titles, tied = self.data.items, lists.tied[row].tolist()
        found = [
            Recommendation(titles[item], item, score, self.score_text(score), why, tie, rating)
            for item, score, why, tie, rating in zip(items, scores, reasons, tied, ratings)
        ]
        for item in items[len(scores) :]:
            reason = Reason(favourite_text(self.data, item))
            found.append(Recommendation(titles[item], item, np.nan, _("class favourite"), reason))
        return Ranked(found, self.columns("item"))

    def columns(self, first: str) -> tuple[str, ...]:
        """Those of a table of this model's lists."""
        return (first, "score", "because", *["rating"] * self.predicts_ratings)

    def _accounts(self, person: int, items: list[int]) -> tuple[list[Reason], list[Any]]:
        """For each item, the reason for its place in a list, and its predicted rating or None."""
        reasons = self.reasons(person, items)
        if not items or not (self.predicts_ratings or self.weighing):
            return reasons, [None] * len(items)
        predicted = self.pair_scores(np.full(len(items), person), np.array(items)).tolist()
        reasons = [self._weighed(*each) for each in zip(reasons, items, predicted)]
        return reasons, [
            x if self.predicts_ratings and not np.isnan(x) else None for x in predicted
        ]

    def _weighed(self, reason: Reason, item: int, predicted: float) -> Reason:
        if self.weighing is None:
            return reason
        return replace(reason, text=self.weighing.account(item, predicted, reason.text))

    def recommend(
        self, n: int = 5, people: Any = None, fill: bool = False, progress: Progress = unwatched
    ) -> Recommendations:
        """Each person's list, with its reasons.

        Args:
            n: the length of a list. One that has too few scored items stays shorter.
            people: whose lists to make: a name or several; by default everyone's.
            fill: top a short list up with class favourites, each marked as a `filler`.
            progress: called with the share done; it cancels by raising.

        Returns:
            For each name, the recommendations, the best first; `to_frame()` makes one table.

        Raises:
            Refusal: if a name is not in the data, or `n` is below 1.
        """
        positions = None if people is None else people_named(self.data, people)
        lists = self.lists(n, positions, fill, part(progress, 0, 0.4))
        found = {
            self.data.people[lists.people[row]]: self.described(lists, row)
            for rows in blocks(len(lists.people), 64, part(progress, 0.4, 1))
            for row in range(rows.start, rows.stop)
        }
        return Recommendations(found, self.columns("item"))

    def recommend_for(self, cards: Any, n: int = 5, fill: bool = False) -> Ranked[Recommendation]:
        """A list for someone who is not in the data. The model stays as it is.

        Args:
            cards: the titles that they picked, which among ratings count as the highest; or a
                rating for each title, as a dict or a Series.
            n, fill: as in `recommend`.

        Raises:
            Refusal: if a title is not in the data, or a rating is off its scale.
        """
        model = self.joined(self.data.with_newcomer(newcomer_row(self.data, cards)))
        return model.described(model.lists(n, np.array([len(self.data.people)]), fill), 0)

    def audience(self, item: Any, n: int = 5, progress: Progress = unwatched) -> Ranked[Fan]:
        """The `n` people who would like an item the most, of those who have not picked or rated it.

        Equal scores are in name order.

        Raises:
            Refusal: if the title is not in the data.
        """
        (position,) = items_titled(self.data, [item]).tolist()
        scores = np.full(len(self.data.people), np.nan)
        others = np.flatnonzero(self.data.values[:, position].getnnz(axis=1) == 0)
        for rows in blocks(len(others), 256, progress):
            scores[others[rows]] = self._item_scores(others[rows], position)
        found = []
        for person in best(scores, self.data.people.rank, n):
            (reason,), (rating,) = self._accounts(person, [position])
            found.append(Fan(self.data.people[person], float(scores[person]), reason, rating))
        return Ranked(found, self.columns("person"))

    def _item_scores(self, people: np.ndarray, item: int) -> np.ndarray:
        """One column of the `list_scores`."""
        if isinstance(self.weighing, ByRatings):  # whole rows of ratings are costly
            return self.weighing.scores(self.pair_scores(people, np.full(len(people), item)), item)
        return dense(self.list_scores(people))[:, item]

    def similar_items(self, item: Any, n: int = 5) -> Ranked[SimilarItem]:
        """The `n` items most like this one. Of equals, those that more people picked come first.

        Raises:
            Refusal: if the title is not in the data.
        """
        (position,) = items_titled(self.data, [item]).tolist()
        scores = np.array(self.likeness(position), dtype=float)
        scores[position] = np.nan
        nearest = best(scores, np.argsort(self.data.favourites), n)
        found = (SimilarItem(self.data.items[other], float(scores[other])) for other in nearest)
        return Ranked(found, ("item", "score"))

    def explain(self, person: Any, item: Any) -> Reason:
        """Why a person has their score for an item, or none, by name and title.

        Raises:
            Refusal: if either is not in the data.
        """
        row, column = people_named(self.data, [person]), items_titled(self.data, [item])
        reason = self.reason(int(row[0]), int(column[0]))
        return self._weighed(reason, column[0], self.pair_scores(row, column)[0])

    def predict(self, people: Any, items: Any) -> np.ndarray:
        """Score people and items pair by pair.

        Args:
            people: names; or one name, for all the items.
            items: as many titles; or one.

        Returns:
            A score for each pair: a rating if `predicts_ratings`. It is NaN where the model cannot
            say, as for a name or a title that it does not know.
        """
        rows, columns = self.data.people.find(several(people)), self.data.items.find(several(items))
        if len(rows) != len(columns) and 1 not in (len(rows), len(columns)):
            raise Refusal(_("Give as many people as items: they are scored pair by pair."))
        rows, columns = np.broadcast_arrays(rows, columns)
        result = np.full(len(rows), np.nan)
        known = (rows >= 0) & (columns >= 0)
        result[known] = self.pair_scores(rows[known], columns[known])
        return result


@dataclass(frozen=True)
class Method(Settings, ABC):
    """An unfitted method: only its settings. It is what a Recommender wire carries."""

    name: str = field(default="", kw_only=True)
    """What to call it in a legend or a table, in place of its `label`."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A short name, with the main setting in brackets."""

    @property
    def has_seen_data(self) -> bool:
        """Whether its settings hold what it learned, so that no test of it would be fair."""
        return False

    @property
    def legend(self) -> str:
        return self.name or self.label

    def fit(self, data: Any, progress: Progress = unwatched) -> Model:
        """Learn from the data.

        Args:
            data: `Preferences`, a people x items matrix, or anything that `read` takes. A frame of
                numbers whose index has a name, or holds names, is people x items.
            progress: called with the share done; it cancels by raising.

        Returns:
            A model, whose own `data` is in name order.

        Raises:
            Refusal: if the data is past the method's limits, or lacks what it goes by.
        """
        data = as_preferences(data).in_name_order()
        log.info(
            "Fitting %s to %d x %d, %d filled", self.label, *data.values.shape, data.values.nnz
        )
        return self._fit(data, progress)

    @abstractmethod
    def _fit(self, data: Preferences, progress: Progress) -> Model: ...


@dataclass(frozen=True)
class RatingMethod(Method):
    """One that predicts ratings, if it is given ratings."""

    _keywords: KW_ONLY
    order: Order = setting(
        "evidence",
        OneOf.named(
            evidence=lambda: _("By rating and evidence"),
            rating=lambda: _("By predicted rating alone"),
        ),
        lambda: _("Lists"),
    )

    def fit(self, data: Any, progress: Progress = unwatched) -> Model:
        model = super().fit(data, progress)
        if self.order == "evidence" and model.wants_weighing:
            model.weighing = weighing_for(model.data)
            model.notes += model.weighing.notes if model.weighing else ()
        return model


def dense(scores: Scores) -> np.ndarray:
    """Scores as an array, with NaN for "cannot say"."""
    if isinstance(scores, np.ndarray):
        return scores
    stored = scores.tocoo()
    result = np.full(scores.shape, np.nan)
    result[stored.row, stored.col] = stored.data
    return result


def picked_out(scores: Any, people: np.ndarray, items: np.ndarray) -> np.ndarray:
    """The scores of pairs, from a function that gives people's whole rows."""
    result = np.empty(len(people))
    asked, row = np.unique(people, return_inverse=True)
    for block in blocks(len(asked), 256):
        inside = (row >= block.start) & (row < block.stop)
        result[inside] = dense(scores(asked[block]))[row[inside] - block.start, items[inside]]
    return result


def votes_text(score: float) -> str:
    count = round(score)
    return ngettext("{count} vote", "{count} votes", count).format(count=count)


def favourite_text(data: Preferences, item: int) -> str:
    """The reason for recommending an item only because it is popular."""
    return picked_text(int(data.popularity[item]))
