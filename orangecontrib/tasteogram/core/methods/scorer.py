"""What a method must supply: scores, and the reason for one score.

Everything here goes by positions in the data. `Model` builds the users' questions on top of it.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.neighbors.item_similarity import SharedFans
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import blocks
from orangecontrib.tasteogram.core.ranking.reranking import PopularityFirst, Reranker
from orangecontrib.tasteogram.core.ranking.scores import Scores, ScoresToRank, dense
from orangecontrib.tasteogram.core.results import Reason
from orangecontrib.tasteogram.i18n import _, ngettext

PARTS_IN_A_LIST = 5
"""In a list, a reason keeps so many of its parts. `explain` gives them all."""
PEOPLE_AT_ONCE = 256


class Scorer(ABC):
    """A method fitted to `data`, whose people and items are in name order.

    Only `scores` and `reason` must be written. The rest have defaults that follow from those.
    Reasons must take people's names from `data` alone, because "Hide names" works by swapping it.
    """

    network: Neighbors | None = None
    """The arrows between people that the scores are votes along, in a model that has them."""
    reranker: Reranker | PopularityFirst | None = None
    """If set, lists go by it, and not by the `scores` alone."""
    notes: tuple[str, ...] = ()
    """What the method chose by itself, and why."""
    _asked_for_names = False

    def __init__(self, data: Preferences) -> None:
        self.data = data

    def __copy__(self) -> Self:
        """A shallow copy. Python's own would go through pickling, and so copy every array."""
        model = object.__new__(type(self))
        vars(model).update(vars(self))
        return model

    # What every model supplies.

    @abstractmethod
    def scores(self, people: np.ndarray) -> Scores:
        """The score of every item for the people at these positions; higher is better."""

    @abstractmethod
    def reason(self, person: int, item: int) -> Reason:
        """The reason for one score, or for its absence."""

    # What a model overrides if it has something of its own to say.

    @property
    def predicts_ratings(self) -> bool:
        """Whether the `scores` are ratings."""
        return False

    def score_text(self, score: float) -> str:
        """One of the `list_scores` as a card shows it."""
        if self.predicts_ratings and self.reranker is None:
            return _("rating {score:.1f}").format(score=score)
        return _("score {score:.2f}").format(score=score)

    def why_nothing(self, person: int) -> str:
        """Why this person's list is empty."""
        if not self.data.values[person].nnz:
            return _("No picks yet, so there is nothing to go by.")
        seen = self.data.seen[person].indices
        unseen = np.setdiff1d(np.arange(len(self.data.items)), seen)
        if not len(unseen):
            return _("Has picked or rated everything, so there is nothing left to recommend.")
        return self.reason(person, int(unseen[0])).text

    def likeness(self, items: slice) -> np.ndarray:
        """These items x all items: how alike the method finds them, or NaN if not at all."""
        return SharedFans(self.data).similarities(items)

    def picks_of(self, person: int) -> np.ndarray:
        """The person's picks, in the order in which a worked example shows them."""
        return self.data.picked_by(person)

    def links(self) -> Neighbors | None:
        """The network that the model goes by, if it has one that is worth looking at."""
        return self.network

    def joined(self, data: Preferences) -> Self:
        """The model for `data`, which has one more person at its end, without learning anew.

        A model that keeps something for each person works it out here for the newcomer.
        """
        model = copy.copy(self)
        model.data = data
        if self.reranker is not None:
            model.reranker = self.reranker.joined(data)
        return model

    # What a model overrides if it knows a quicker way. tests/core/test_shortcuts.py holds each
    # such way equal to its plain definition.

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        """The `reason` for each item of a list."""
        return [self.reason(person, item) for item in items]

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        """The score of each person for the item in the same place."""
        result = np.empty(len(people))
        distinct_people, rows = np.unique(people, return_inverse=True)
        for block in blocks(len(distinct_people), PEOPLE_AT_ONCE):
            scores = dense(self.scores(distinct_people[block]))
            is_in_block = (rows >= block.start) & (rows < block.stop)
            result[is_in_block] = scores[rows[is_in_block] - block.start, items[is_in_block]]
        return result

    def list_scores(self, people: np.ndarray) -> Scores:
        """What these people's lists are in the order of: their `scores`, re-ranked if need be."""
        scores = self.scores(people)
        if self.reranker is None:
            return scores
        return self.reranker.scores(self.data, people, dense(scores))

    def scores_to_rank(self, people: np.ndarray) -> ScoresToRank:
        """The `list_scores`, with no more ratings predicted than the lists need."""
        if isinstance(self.reranker, Reranker):
            return self.reranker.lazy_scores(self.data, people, self.pair_scores)
        return self.list_scores(people)

    def item_scores(self, people: np.ndarray, item: int) -> np.ndarray:
        """One item's column of the `list_scores`."""
        if isinstance(self.reranker, PopularityFirst):  # it needs each person's whole row
            return dense(self.list_scores(people))[:, item]
        predicted = self.pair_scores(people, np.full(len(people), item))
        if self.reranker is None:
            return predicted
        return self.reranker.item_scores(self.data, people, item, predicted)

    # What a model may use.

    @property
    def names_people(self) -> bool:
        """Whether reasons may name other people.

        Classmates share their picks. A library's readers have not agreed to that, so in a crowd
        they are named only where people are what is recommended.
        """
        return self._asked_for_names or looks_like_a_class(self.data) or self.data.items_are_people

    @cached_property
    def features(self) -> Features:
        """The items' attributes as numbers. Places for new items are filled by them."""
        return Features(self.data)


def votes_text(score: float) -> str:
    count = round(score)
    return ngettext("{count} vote", "{count} votes", count).format(count=count)
