"""The face that every model has: scores in batches, reasons as data, and all that follows."""

import copy
import math
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeVar

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import saving
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.comparing.shared_fans import SharedFans
from orangecontrib.tasteogram.core.empty_lists import cause_in_data, cause_in_ratings
from orangecontrib.tasteogram.core.errors import EmptyLists, Refusal
from orangecontrib.tasteogram.core.evidence import (
    Asked,
    ByRatings,
    Weighing,
    picked_text,
)
from orangecontrib.tasteogram.core.given import (
    checked_positions,
    find_items,
    find_people,
    items_among,
    items_titled,
    newcomer_rows,
    people_asked,
    people_named,
)
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.new_items import new_places, new_reason
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, unwatched
from orangecontrib.tasteogram.core.ranking import Lists, best, rank, with_strangers
from orangecontrib.tasteogram.core.results import (
    Account,
    Accounts,
    Columns,
    Fan,
    Ranked,
    RankedByName,
    Reason,
    Recommendation,
    SimilarItem,
)
from orangecontrib.tasteogram.core.scores import Capped, Scores, dense
from orangecontrib.tasteogram.i18n import _, language, ngettext

if TYPE_CHECKING:
    from orangecontrib.tasteogram.core.methods.base import Method


class Model(ABC):
    """A method fitted to `data`, whose people and items are in name order.

    A model says `scores` and `reason`, by positions, and the rest follows from those. Reasons take
    people's names from `data` alone, so that "hide names" can swap them.
    """

    network: Neighbors | None = None
    """The arrows between people that the scores are votes along, in a model that has them."""
    weighing: Weighing | None = None
    """If set, lists go by it, and not by the `scores` alone."""
    method: "Method | None" = None
    """What made it, if that is known."""
    notes: tuple[str, ...] = ()
    """What the method chose by itself, and why."""
    _asked_for_names = False

    def __init__(self, data: Preferences) -> None:
        self.data = data

    def __copy__(self) -> Self:
        model = object.__new__(type(self))
        vars(model).update(vars(self))
        return model

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return saving.reduced(self) or super().__reduce_ex__(protocol)

    @property
    def names_people(self) -> bool:
        """Whether reasons may name other people.

        Classmates share their picks. A library's readers have not agreed to that, so in a crowd
        they are named only where people are what is recommended.
        """
        return self._asked_for_names or self.data.is_class or self.data.items_are_people

    def naming_people(self) -> Self:
        """The same model, whose reasons name other people in a crowd too."""
        model = copy.copy(self)
        model._asked_for_names = True
        return model

    @cached_property
    def features(self) -> Features:
        """What new items are chosen by."""
        return Features(self.data)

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

    def likeness(self, items: slice) -> np.ndarray:
        """How like each of these items each item is, as the method sees it; NaN where it is not."""
        return SharedFans(self.data).similarities(items)

    def picks_of(self, person: int) -> np.ndarray:
        """In the order in which they are shown."""
        return self.data.picked_by(person)

    def links(self) -> Neighbors | None:
        """The network that it goes by, if it has one that is worth looking at."""
        return self.network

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
        seen = self.data.seen[person].indices
        if not self.data.values[person].nnz:
            return _("No picks yet, so there is nothing to go by.")
        if len(seen) == len(self.data.items):
            return _("Has picked or rated everything, so there is nothing left to recommend.")
        unseen = np.setdiff1d(np.arange(len(self.data.items)), seen)
        return self.reason(person, int(unseen[0])).text

    def why_empty(self, lists: Lists, row: int) -> str:
        """`why_nothing` for one row of lists, which may have been limited to some candidates."""
        person = int(lists.people[row])
        if lists.among is not None and self._finds_anything(np.array([person])):
            return _beyond_candidates_text()
        return self.why_nothing(person)

    def _finds_anything(self, people: np.ndarray) -> bool:
        """Among all the items."""
        return not rank(self.data, self._to_rank, people, 1).are_empty

    def _why_all_empty(self, lists: Lists) -> str:
        data, people = self.data, lists.people[lists.people >= 0]
        if cause := cause_in_data(data, lists.among):
            return cause
        if not len(people):
            return _("No list was asked for anyone who is in the data.")
        if lists.among is not None and self._finds_anything(people):
            return _beyond_candidates_text()
        # Of those who gave the method something to go by, the first says the most about it.
        has_entries = np.diff(data.values.indptr)[people] > 0
        cause = cause_in_ratings(data) or self.why_nothing(int(people[has_entries.argmax()]))
        if len(people) == 1:
            return cause
        return _("Every list is empty. {cause}").format(cause=cause)

    def _why_none(self, among: np.ndarray | None, otherwise: str) -> str:
        """For the questions about an item."""
        return cause_in_data(self.data, among) or cause_in_ratings(self.data) or otherwise

    def list_scores(self, people: np.ndarray) -> Scores:
        """What lists are in the order of."""
        scores = self.scores(people)
        if self.weighing is None:
            return scores
        return self.weighing.scores(self.data, people, dense(scores))

    def _to_rank(self, people: np.ndarray) -> Scores | Capped:
        """The `list_scores`, with no more ratings predicted than the lists need."""
        if not isinstance(self.weighing, ByRatings):
            return self.list_scores(people)
        return self._capped(people, self.weighing.ceilings(self.data, people), self.weighing.under)

    def _capped(
        self,
        people: np.ndarray,
        ceilings: np.ndarray,
        under: Callable[[np.ndarray, np.ndarray], np.ndarray],
    ) -> Capped:
        """`under` gives scores from their ceilings and their predicted ratings."""

        def exact(rows: np.ndarray, items: np.ndarray) -> np.ndarray:
            return under(ceilings[rows, items], self.pair_scores(people[rows], items))

        return Capped(ceilings, exact)

    def lists(
        self,
        n: int = 5,
        people: Any = None,
        fill: bool = False,
        progress: Progress = unwatched,
        *,
        among: Any = None,
        new: int = 0,
    ) -> Lists:
        """As `recommend`, but with no reasons, and with arrays of positions coming out.

        A numpy array of whole numbers in `people` is taken for positions too.
        """
        if people is None:
            positions = np.arange(len(self.data.people))
        elif isinstance(people, np.ndarray) and people.dtype.kind in "iu":
            positions = checked_positions(self.data, people)
        else:
            positions = people_asked(self.data, people, fill)[1]
        return self._lists(n, positions, fill, progress, items_among(self.data, among), new)

    def _lists(
        self,
        n: int,
        people: np.ndarray,
        fill: bool,
        progress: Progress,
        among: np.ndarray | None,
        new: int,
    ) -> Lists:
        """For people at these positions, of which -1 is a stranger's."""
        places = new_places(self.data, self.features, new) if new else None
        known = people[people >= 0]
        lists = rank(self.data, self._to_rank, known, n, fill, progress, among=among, new=places)
        if len(known) < len(people):
            lists = with_strangers(self.data, lists, people, fill)
        return replace(lists, why_empty=self._why_all_empty(lists)) if lists.are_empty else lists

    def described(self, lists: Lists, row: int, spoken: str = "") -> Ranked[Recommendation]:
        """One row of `lists`, with titles and reasons; by default in the present language."""
        data, items = self.data, lists.items[row]
        accounts = Accounts(partial(self._worded, lists, row), spoken or language())
        cells = (items, lists.scores[row], lists.tied[row], data.raters[items] == 0)
        found = [
            Recommendation(data.items[item], item, score, is_tied, is_new, accounts)
            for item, score, is_tied, is_new in zip(*(each.tolist() for each in cells))
            if item >= 0
        ]
        return Ranked(found, self.columns("item", lists), data)

    def _worded(self, lists: Lists, row: int) -> dict[int, Account]:
        data, person, listed = self.data, int(lists.people[row]), lists.items[row] >= 0
        items, scores = lists.items[row, listed], lists.scores[row, listed]
        kept = np.zeros(len(items), bool) if lists.new is None else lists.new[row, listed]
        accounts = iter(self._accounts(person, items[~kept & ~np.isnan(scores)]))
        found = {}
        for item, score, is_kept in zip(items.tolist(), scores.tolist(), kept):
            if is_kept:
                found[item] = Account(
                    _("new"), new_reason(data, self.features, person, item, score)
                )
            elif math.isnan(score):
                text = _("class favourite") if data.is_class else _("popular")
                found[item] = Account(text, Reason(favourite_text(data, item)))
            else:
                found[item] = Account(self.score_text(score), *next(accounts))
        return found

    def tables(self, lists: Lists, progress: Progress = unwatched) -> Iterator[Columns]:
        """The table of `lists`, in parts: as objects, a crowd's lists would take gigabytes."""
        for rows in blocks(max(len(lists.people), 1), 64, progress):
            some = lists.part(rows)
            yield self._by_name(some, self.data.people.at(some.people)).table()

    def _by_name(self, lists: Lists, names: Sequence[str]) -> RankedByName[Recommendation]:
        data, listed = self.data, partial(self.described, lists, spoken=language())
        if strangers := [name for name, at in zip(names, lists.people) if at < 0]:
            # A table finds each list's owner, and their id, in the data.
            data = data.grown(Names(dict.fromkeys([*data.people, *strangers])), data.items)
        return RankedByName(names, listed, "person", self.columns("item", lists), data)

    def columns(self, first: str, lists: Lists | None = None) -> tuple[str, ...]:
        """Those of a table of this model's lists."""
        has_new = lists is not None and lists.new is not None
        return (first, "score", "because", *["rating"] * self.predicts_ratings, *["new"] * has_new)

    def _accounts(
        self, person: int, items: np.ndarray, most: int | None = 5
    ) -> list[tuple[Reason, float | None]]:
        """For each item, the reason for its place in a list, and its predicted rating or None.

        A reason has all its parts if `most` is None.
        """

        def own() -> list[Reason]:
            if most is None:
                return [self.reason(person, item) for item in items.tolist()]
            return self.reasons(person, items.tolist())

        if not len(items):
            return []
        if not (self.predicts_ratings or self.weighing):
            return [(reason, None) for reason in own()]
        predicted = self.pair_scores(np.full(len(items), person), items)
        asked = Asked(self.data, person, items, predicted, own, most, self.names_people)
        reasons = own() if self.weighing is None else self.weighing.reasons(asked)
        return [
            (reason, x if self.predicts_ratings and not math.isnan(x) else None)
            for reason, x in zip(reasons, predicted.tolist())
        ]

    def recommend(
        self,
        n: int = 5,
        people: Any = None,
        fill: bool = False,
        progress: Progress = unwatched,
        *,
        among: Any = None,
        new: int = 0,
    ) -> RankedByName[Recommendation]:
        """Each person's list, with its reasons. Those are worded when they are first read.

        Args:
            n: the length of a list. One that has too few scored items stays shorter.
            people: whose lists to make: a name or an id, or several; by default everyone's.
                Someone who is not in the data gets a warning, and only what `fill` adds.
            fill: top a short list up with class favourites, each marked as a `filler`.
            progress: called with the share done; it cancels by raising.
            among: the titles or ids of the items that may be recommended; by default all.
            new: so many of the last places are for items that nobody has picked or rated yet. They
                are chosen by their attributes, and are marked as `new`.

        Returns:
            For each name, the recommendations, the best first; `to_frame()` makes one table.

        Raises:
            Refusal: if none of `among` is in the data, or none of `people` and there is no `fill`;
                if `n` is below 1; or if new items have no attributes to be chosen by.
        """
        names, positions = self.data.people, np.arange(len(self.data.people))
        if people is not None:
            names, positions = people_asked(self.data, people, fill)
        lists = self._lists(n, positions, fill, progress, items_among(self.data, among), new)
        return _saying(self._by_name(lists, names), lists.why_empty)

    def recommend_for(
        self, cards: Any, n: int = 5, fill: bool = False, *, among: Any = None, new: int = 0
    ) -> Ranked[Recommendation]:
        """A list for someone who is not in the data. The model stays as it is.

        Args:
            cards: the titles or ids that they picked, which among ratings count as the highest;
                or a rating for each, as a dict or a Series. Where order counts, the latest is last.
            n, fill, among, new: as in `recommend`.

        Raises:
            Refusal: if a title is not in the data, or a rating is off its scale.
        """
        model = self.joined(self.data.with_newcomer(*newcomer_rows(self.data, cards)))
        last = np.array([len(self.data.people)])
        lists = model.lists(n, last, fill, among=among, new=new)
        return _saying(model.described(lists, 0), lists.why_empty)

    def audience(self, item: Any, n: int = 5, progress: Progress = unwatched) -> Ranked[Fan]:
        """The `n` people who would like an item the most, of those who have not picked or rated it.

        Equal scores are in name order.

        Raises:
            Refusal: if the title is not in the data.
        """
        position = items_titled(self.data, [item])
        scores = np.full(len(self.data.people), np.nan)
        others = np.flatnonzero(self.data.seen[:, position].getnnz(axis=1) == 0)
        for rows in blocks(len(others), 256, progress):
            scores[others[rows]] = self._item_scores(others[rows], position[0])
        found = []
        for person in best(scores, self.data.people.rank, n):
            ((reason, rating),) = self._accounts(person, position)
            found.append(
                Fan(self.data.people[person], person, float(scores[person]), reason, rating)
            )
        none = _("This method finds nobody for it, of those who have not picked or rated it.")
        why_empty = "" if found else self._why_none(None, otherwise=none)
        return _saying(Ranked(found, self.columns("person"), self.data), why_empty)

    def _item_scores(self, people: np.ndarray, item: int) -> np.ndarray:
        """One column of the `list_scores`."""
        items = np.full(len(people), item)
        if self.weighing is None:
            return self.pair_scores(people, items)
        scores = self._to_rank(people)
        if isinstance(scores, Capped):
            return scores.exact(np.arange(len(people)), items)
        return dense(scores)[:, item]

    def similar_items(
        self, item: Any = None, n: int = 5, progress: Progress = unwatched, *, among: Any = None
    ) -> Any:
        """The `n` items most like this one. Of equals, those that more people picked come first.

        Args:
            item: a title or an id; or None, for every item.
            n, progress, among: as in `recommend`.

        Returns:
            A list or, for every item, a list by each title. Both have `to_frame()`.

        Raises:
            Refusal: if the title is not in the data.
        """
        data, columns = self.data, ("item", "score")
        asked = np.arange(len(data.items)) if item is None else items_titled(data, [item])
        lists = rank(
            data,
            lambda items: self.likeness(slice(items[0], items[-1] + 1)),
            asked,
            n,
            progress=progress,
            among=items_among(data, among),
            seen=sp.identity(len(data.items), format="csr"),
        )
        found = [
            Ranked(
                (SimilarItem(data.items[i], i, x) for i, x in zip(*row) if i >= 0), columns, data
            )
            for row in zip(lists.items.tolist(), lists.scores.tolist())
        ]
        none = _("This method finds no similar item that may be listed.")
        why_empty = self._why_none(lists.among, otherwise=none) if lists.are_empty else ""
        if item is not None:
            return _saying(found[0], why_empty)
        by_title = RankedByName(data.items, found.__getitem__, "item", columns, data)
        return _saying(by_title, why_empty)

    def explain(self, person: Any, item: Any) -> Reason:
        """Why a person has their score for an item, or none, by name and title or by their ids.

        Raises:
            Refusal: if either is not in the data.
        """
        (row,), column = people_named(self.data, [person]), items_titled(self.data, [item])
        return self._accounts(int(row), column, None)[0][0]

    def predict(self, people: Any, items: Any) -> np.ndarray:
        """Score people and items pair by pair.

        Args:
            people: names or ids; or one, for all the items.
            items: as many titles or ids; or one.

        Returns:
            A score for each pair: a rating if `predicts_ratings`. It is NaN where the model cannot
            say, as for a name or a title that it does not know.
        """
        rows, columns = find_people(self.data, people), find_items(self.data, items)
        if len(rows) != len(columns) and 1 not in (len(rows), len(columns)):
            raise Refusal(_("Give as many people as items: they are scored pair by pair."))
        return self.scores_at(*np.broadcast_arrays(rows, columns))

    def scores_at(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        """`pair_scores`, with NaN where a position is -1."""
        result, known = np.full(len(people), np.nan), (people >= 0) & (items >= 0)
        result[known] = self.pair_scores(people[known], items[known])
        return result


Answer = TypeVar("Answer", Ranked[Any], RankedByName[Any])


def _saying(answer: Answer, why_empty: str) -> Answer:
    """Every answer to a caller passes here, so that none is empty without a word."""
    if why_empty:
        answer.why_empty = why_empty
        warnings.warn(why_empty, EmptyLists, stacklevel=3)
    return answer


def _beyond_candidates_text() -> str:
    return _("This method finds nothing among the candidates. Allow more of them.")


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
