"""The face that every method has: settings, `fit`, scores in batches, and reasons as data."""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.ranking import Lists, Scores, rank
from orangecontrib.tasteogram.core.settings import Settings
from orangecontrib.tasteogram.i18n import _, ngettext

log = logging.getLogger(__name__)


class Part(NamedTuple):
    """Something that adds to a score: a voter, an item, an attribute or a factor."""

    name: str
    value: float


@dataclass(frozen=True)
class Reason:
    """Why a person has a score for an item, or why there can be none."""

    text: str
    """One short sentence in the method's own terms; it must fit under a card."""
    parts: tuple[Part, ...] = ()
    """The most important first."""
    leading: int | None = None
    """How many of the parts are worth naming; None for all."""


@dataclass(frozen=True)
class Recommendation:
    """One place in a list, for the screen, tables, paper, the command and Python alike."""

    item: str
    position: int
    """The item's, in the model's data."""
    score: float
    """NaN for a `filler`."""
    score_text: str
    reason: Reason
    tied: bool = False
    """It scores the same as an item that did not fit in the list."""

    @property
    def because(self) -> tuple[str, ...]:
        """The voters, items, attributes or factors behind the score, the most important first."""
        return tuple(name for name, _value in self.reason.parts[: self.reason.leading])

    @property
    def filler(self) -> bool:
        """Whether it is a class favourite, added only to fill a short list."""
        return math.isnan(self.score)


class Model(ABC):
    """A method fitted to `data`, whose people and items are in name order.

    Reasons take people's names from `data` alone, so that "hide names" can swap them.
    """

    network: Neighbors | None = None
    """The arrows between people that the scores are votes along, in a model that has them."""

    def __init__(self, data: Preferences) -> None:
        self.data = data

    @abstractmethod
    def scores(self, people: np.ndarray) -> Scores:
        """The score of every item for the people at these positions; higher is better."""

    @abstractmethod
    def explain(self, person: int, item: int) -> Reason:
        """The reason for one score, or for its absence."""

    @property
    def predicts_ratings(self) -> bool:
        """Whether scores are on the scale of the ratings."""
        return False

    def score_text(self, score: float) -> str:
        """A score as a card shows it."""
        if self.predicts_ratings:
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
        return self.explain(person, int(unseen[0])).text

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        """`explain` for several items. A model overrides it where they share work."""
        return [self.explain(person, item) for item in items]

    def lists(
        self,
        n: int = 5,
        people: np.ndarray | None = None,
        fill: bool = False,
        progress: Progress = unwatched,
    ) -> Lists:
        """The best `n` items, as arrays of positions, for these people or for all."""
        positions = np.arange(len(self.data.people)) if people is None else people
        return rank(self.data, self.scores, positions, n, fill, progress)

    def recommend(
        self,
        n: int = 5,
        people: Iterable[str] | None = None,
        fill: bool = False,
        progress: Progress = unwatched,
    ) -> dict[str, list[Recommendation]]:
        """Each person's list, with its reasons.

        Args:
            n: the length of a list. One that has too few scored items stays shorter.
            people: whose lists to make, by name; by default everyone's.
            fill: top a short list up with class favourites, each marked as a `filler`.
            progress: called with the share done; it cancels by raising.

        Returns:
            For each name, the recommendations, the best first.

        Raises:
            Refusal: if a name is not in the data, or `n` is below 1.
        """
        names = list(self.data.people if people is None else people)
        positions = self.data.people.find(names)
        if (positions < 0).any():
            name = names[int(positions.argmin())]
            raise Refusal(_("Nobody in the data is named {name}.").format(name=name))
        lists = self.lists(n, positions, fill, part(progress, 0, 0.4))
        return {
            self.data.people[positions[row]]: self.described(lists, row)
            for rows in blocks(len(names), 64, part(progress, 0.4, 1))
            for row in range(rows.start, rows.stop)
        }

    def described(self, lists: Lists, row: int) -> list[Recommendation]:
        """One row of `lists`, with titles and reasons."""
        items = lists.items[row][lists.items[row] >= 0].tolist()
        scores = lists.scores[row][~np.isnan(lists.scores[row])].tolist()
        reasons = self.reasons(int(lists.people[row]), items[: len(scores)])
        titles = self.data.items
        found = [
            Recommendation(titles[item], item, score, self.score_text(score), reason, tied)
            for item, score, reason, tied in zip(items, scores, reasons, lists.tied[row].tolist())
        ]
        for item in items[len(scores) :]:
            reason = Reason(favourite_text(self.data, item))
            found.append(Recommendation(titles[item], item, np.nan, _("class favourite"), reason))
        return found

    def predict(self, people: Iterable[object], items: Iterable[object]) -> np.ndarray:
        """Score people and items pair by pair.

        Args:
            people: names.
            items: as many titles.

        Returns:
            A score for each pair: a rating if `predicts_ratings`. It is NaN where the model cannot
            say, as for a name or a title that it does not know.
        """
        rows, columns = self.data.people.find(people), self.data.items.find(items)
        if len(rows) != len(columns):
            raise Refusal(_("Give as many people as items: they are scored pair by pair."))
        result = np.full(len(rows), np.nan)
        known = (rows >= 0) & (columns >= 0)
        result[known] = self.pair_scores(rows[known], columns[known])
        return result

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        """`predict` by positions. A model overrides it where whole rows of scores are costly."""
        result = np.empty(len(people))
        asked, row = np.unique(people, return_inverse=True)
        for block in blocks(len(asked), 256):
            inside = (row >= block.start) & (row < block.stop)
            scores = dense(self.scores(asked[block]))
            result[inside] = scores[row[inside] - block.start, items[inside]]
        return result


@dataclass(frozen=True)
class Method(Settings, ABC):
    """An unfitted method: only its settings. It is what a Recommender wire carries."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A short name for a legend or a table, with the main setting."""

    def fit(self, data: Preferences, progress: Progress = unwatched) -> Model:
        """Learn from the data.

        Args:
            data: picks or ratings, in any order.
            progress: called with the share done; it cancels by raising.

        Returns:
            A model, whose own `data` is in name order.

        Raises:
            Refusal: if the data is past the method's limits, or lacks what it goes by.
        """
        log.info(
            "Fitting %s to %d x %d, %d filled", self.label, *data.values.shape, data.values.nnz
        )
        return self._fit(data.in_name_order(), progress)

    @abstractmethod
    def _fit(self, data: Preferences, progress: Progress) -> Model: ...


def dense(scores: Scores) -> np.ndarray:
    """Scores as an array, with NaN for "cannot say"."""
    if isinstance(scores, np.ndarray):
        return scores
    stored = scores.tocoo()
    result = np.full(scores.shape, np.nan)
    result[stored.row, stored.col] = stored.data
    return result


def votes_text(score: float) -> str:
    count = round(score)
    return ngettext("{count} vote", "{count} votes", count).format(count=count)


def favourite_text(data: Preferences, item: int) -> str:
    """The reason for recommending an item only because it is popular."""
    count = int(data.popularity[item])
    return ngettext("{count} person picked it.", "{count} people picked it.", count).format(
        count=count
    )
