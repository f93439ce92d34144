"""The face that every method has: settings, `fit`, scores in batches, and reasons as data."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.ranking import Lists, Scores, rank
from orangecontrib.tasteogram.i18n import _, ngettext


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


@dataclass(frozen=True)
class Recommendation:
    item: str
    score: float
    """NaN for a `filler`."""
    because: tuple[str, ...]
    tied: bool = False
    """It scores the same as an item that did not fit in the list."""
    filler: bool = False
    """A class favourite, added only to fill a short list."""


class Model(ABC):
    """A method fitted to `data`, whose people and items are in name order.

    Reasons take people's names from `data` alone, so that "hide names" can swap them.
    """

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

    def because(self, person: int, items: Iterable[int]) -> list[tuple[str, ...]]:
        """For each item, the names of the parts of its reason."""
        return [tuple(name for name, _value in self.explain(person, i).parts) for i in items]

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
        """Each named person's list, or everyone's. `fill` tops it up with class favourites."""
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
        reasons = self.because(int(lists.people[row]), items[: len(scores)])
        titles = self.data.items.at(items)
        scored = map(Recommendation, titles, scores, reasons, lists.tied[row].tolist())
        fillers = [
            Recommendation(title, np.nan, (), filler=True) for title in titles[len(scores) :]
        ]
        return [*scored, *fillers]

    def predict(self, people: Iterable[object], items: Iterable[object]) -> np.ndarray:
        """The score of each pair of a name and a title; NaN where the model cannot say."""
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
class Method(ABC):
    """An unfitted method: only its settings. It is what a Recommender wire carries."""

    @property
    @abstractmethod
    def label(self) -> str:
        """A short name for a legend or a table, with the main setting."""

    def fit(self, data: Preferences, progress: Progress = unwatched) -> Model:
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
