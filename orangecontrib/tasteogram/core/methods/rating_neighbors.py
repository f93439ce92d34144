"""Fill a blank in the rating grid from the k nearest people, or the k nearest items.

Among people, the neighbors are the k most similar (see `rating_similarity`) of those who rated the
item. Among items, they are the k most similar of those that the person rated. Only a similarity s
above 0 counts, and ties are settled as in the lesson.

    rating = sum(s * the neighbor's rating) / sum(s)

If `adjusted`, each rating is first replaced by its surprise: how far it is above what the
`Averages` expect. A strict rater's 3 can then agree with a generous rater's 5, and

    rating = expected + sum(s * the neighbor's surprise) / (sum(s) + DAMPING)

Picks leave no rating to predict. The neighbors are then the k most similar of all, and the score
is the sum of s over those that are picks. With no pick among them there is no score.
"""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model, Part, Reason
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    check_entries,
    counts,
    nothing_to_go_by,
    on_scale,
)
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K_RANGE, K, strongest
from orangecontrib.tasteogram.core.preferences import Preferences, row_of, rows_of
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.rating_similarity import Comparison, Measure
from orangecontrib.tasteogram.core.settings import OneOf, setting
from orangecontrib.tasteogram.i18n import _, listing, ngettext

Among = Literal["people", "items"]

DAMPING = 0.25
"""The weight of "no surprise", so that a few faint neighbors move a rating only a little."""

MOST_COMPARED = 5_000
"""All pairs of so many take 200 MB."""


@dataclass(frozen=True)
class RatingNeighbors(Method):
    k: K = setting(40, K_RANGE)
    among: Among = setting("items", OneOf(get_args(Among)))
    measure: Measure = setting("pearson", OneOf(get_args(Measure)))
    adjusted: bool = True
    use_averages: bool = True
    """Whether a cell with no neighbors gets what the averages expect. Its reason says so."""

    @property
    def label(self) -> str:
        k = _("everyone") if self.k == EVERYONE else self.k
        if self.among == "people":
            return _("Rating neighbors (people, k={k})").format(k=k)
        return _("Rating neighbors (items, k={k})").format(k=k)

    def _fit(self, data: Preferences, progress: Progress) -> "RatingNeighborsModel":
        if self.among == "people" and len(data.people) > MOST_COMPARED:
            message = _(
                "Rating neighbors compare at most {limit} people, and there are {count}. "
                "Compare items instead, or use matrix factorization."
            )
            raise Refusal(message.format(limit=MOST_COMPARED, count=len(data.people)))
        if self.among == "items" and len(data.items) > MOST_COMPARED:
            message = _(
                "Rating neighbors compare at most {limit} items, and there are {count}. "
                "Compare people instead, or use matrix factorization."
            )
            raise Refusal(message.format(limit=MOST_COMPARED, count=len(data.items)))
        check_entries(data)
        return (NeighborRatingsModel if data.rated else NeighborPicksModel)(data, self, progress)


class CellNeighbor(NamedTuple):
    """A neighbor of a cell: a person, or an item."""

    position: int
    name: str
    shared: int
    measured: float
    similarity: float
    rating: float
    value: float
    """What goes into the sum: the rating, or its surprise."""


class RatingNeighborsModel(Model):
    """What is common to ratings and picks. A cell's *own* is its person, or its item."""

    def __init__(self, data: Preferences, method: RatingNeighbors, values: sp.csr_matrix) -> None:
        super().__init__(data)
        self.method = method
        self.by_people = method.among == "people"
        self._values = values
        self._counts = counts(data)
        self.comparison = self._comparison(self.by_people)

    @property
    def names(self) -> Names:
        """The names of those who are compared."""
        return self.data.people if self.by_people else self.data.items

    def distances(self, progress: Progress = unwatched) -> np.ndarray:
        """1 - similarity between people, also where the neighbors are items."""
        result = 1 - self._comparison(True).similarities(progress)
        np.fill_diagonal(result, 0)
        return result

    def cell_neighbors(self, person: int, item: int) -> list[CellNeighbor]:
        """The cell's neighbors with all the figures of the working, the most similar first."""
        own = person if self.by_people else item
        others, weights, ratings, values = self._neighbors(person, item)
        shared, measured, _similarity = self.comparison.of(slice(own, own + 1))
        figures = (shared[0, others], measured[0, others], weights, ratings, values)
        rows = zip(others.tolist(), self.names.at(others), *(each.tolist() for each in figures))
        return [CellNeighbor(*row) for row in rows]

    def obstacle(self, person: int, item: int) -> str:
        """Why there can be no score whatever the settings; or ""."""
        return nothing_to_go_by(self.data, self._counts[0][person], self._counts[1][item])

    def _comparison(self, by_people: bool) -> Comparison:
        grid = self._values if by_people else self._values.T.tocsr()
        return Comparison(grid, self.method.measure, self.data.scale if self.data.rated else None)

    @abstractmethod
    def _neighbors(self, person: int, item: int) -> tuple[np.ndarray, ...]:
        """Their positions, similarities, ratings and values, the most similar first."""


class NeighborRatingsModel(RatingNeighborsModel):
    def __init__(self, data: Preferences, method: RatingNeighbors, progress: Progress) -> None:
        self.averages = Averages.of(data)
        values = data.values.copy()
        if method.adjusted:
            values.data -= self.averages.expected(rows_of(values), values.indices)
        super().__init__(data, method, values)
        self._ratings = data.values.T.tocsr() if self.by_people else data.values
        count = len(self.names)
        self._k = count if isinstance(method.k, str) else method.k
        self._nearness = self.comparison.similarities(progress)
        np.fill_diagonal(self._nearness, 0)
        for rows in blocks(count, 256):  # far below the rounding, so it only settles ties
            steps = ties.steps_after(np.arange(count)[rows, None], np.arange(count), count)
            self._nearness[rows] -= steps * (1e-10 / count)

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        return self.estimates(people)[0]

    def estimates(self, people: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """These people's scores, and whether each of them has any neighbors."""
        items = np.arange(len(self.data.items))
        sums = np.empty((2, len(people), len(items)))
        if self.by_people:
            for item in range(len(items)):
                sums[:, :, item] = self._sums(people, item)
        else:
            for row, person in enumerate(people.tolist()):
                sums[:, row] = self._sums(items, person)
        return self._ratings_from(sums, people[:, None], items), sums[1] > 0

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        own, other = (people, items) if self.by_people else (items, people)
        sums = np.empty((2, len(own)))
        order = np.argsort(other, kind="stable")
        lines, starts = np.unique(other[order], return_index=True)
        for line, pairs in zip(lines.tolist(), np.split(order, starts[1:])):
            sums[:, pairs] = self._sums(own[pairs], line)
        return self._ratings_from(sums, people, items)

    def explain(self, person: int, item: int) -> Reason:
        if obstacle := self.obstacle(person, item):
            return Reason(obstacle)
        others, weights, ratings, _values = self._neighbors(person, item)
        if not len(others):
            if self.method.use_averages:
                return Reason(_("No neighbors, so this is from the person's and item's averages."))
            if self.by_people:
                return Reason(_("Nobody with similar ratings has rated it."))
            return Reason(_("It is not similar to anything that this person rated."))
        names = self.names.at(others)
        rated = listing([f"{name} ({rating:g})" for name, rating in zip(names, ratings)], 2)
        if self.by_people:
            text = ngettext("Rated by {names}", "Rated by {names}", len(names))
        else:
            text = ngettext(
                "People rate it like {names}", "People rate it like {names}", len(names)
            )
        return Reason(text.format(names=rated), tuple(map(Part, names, weights.tolist())))

    def _nearest(self, owns: np.ndarray, line: int) -> tuple[np.ndarray, np.ndarray]:
        """For each of `owns`, the k nearest in a line of the grid: their places and weights."""
        candidates = row_of(self._ratings, line)[0]
        nearness = self._nearness[np.ix_(owns, candidates)]
        places = np.broadcast_to(np.arange(len(candidates)), nearness.shape)
        if len(candidates) > self._k:
            places = np.argpartition(nearness, -self._k, axis=1)[:, -self._k :]
            nearness = np.take_along_axis(nearness, places, axis=1)
        return places, np.maximum(nearness.round(9), 0)

    def _sums(self, owns: np.ndarray, line: int) -> tuple[np.ndarray, np.ndarray]:
        places, weights = self._nearest(owns, line)
        values = row_of(self.comparison.columns, line)[1]
        return np.einsum("ij,ij->i", weights, values[places]), weights.sum(axis=1)

    def _ratings_from(self, sums: np.ndarray, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        total, weight = sums
        expected = self.averages.expected(people, items)
        if self.method.adjusted:
            result = expected + total / (weight + DAMPING)
        else:
            result = np.divide(total, weight, out=expected, where=weight > 0)
        known = (self._counts[0][people] > 0) & (self._counts[1][items] > 0)
        known &= (weight > 0) | self.method.use_averages
        return np.where(known, on_scale(result, self.data.scale), np.nan)

    def _neighbors(self, person: int, item: int) -> tuple[np.ndarray, ...]:
        own, line = (person, item) if self.by_people else (item, person)
        (places,), (weights,) = self._nearest(np.array([own]), line)
        candidates, ratings = row_of(self._ratings, line)
        order = np.argsort(-self._nearness[own, candidates[places]])[: np.count_nonzero(weights)]
        places, values = places[order], row_of(self.comparison.columns, line)[1]
        return candidates[places], weights[order], ratings[places], values[places]


class NeighborPicksModel(RatingNeighborsModel):
    def __init__(self, data: Preferences, method: RatingNeighbors, progress: Progress) -> None:
        super().__init__(data, method, data.values)
        similarity = self.comparison.similarities(part(progress, 0, 0.7))
        similarity[similarity <= 0] = np.nan
        self._arrows = strongest(
            self.names, similarity.__getitem__, method.k, progress=part(progress, 0.7, 1)
        )[0]

    def scores(self, people: np.ndarray) -> sp.csr_matrix:
        if self.by_people:
            return self._arrows[people] @ self.data.values
        return self.data.values[people] @ self._arrows.T

    def score_text(self, score: float) -> str:
        return _("similarity {score:.2f}").format(score=score)

    def explain(self, person: int, item: int) -> Reason:
        if obstacle := self.obstacle(person, item):
            return Reason(obstacle)
        others, weights, picked, _values = self._neighbors(person, item)
        names = self.names.at(others[picked > 0])
        if not names:
            if self.by_people:
                return Reason(_("No neighbor picked it."))
            return Reason(_("None of the items nearest to it is among this person's picks."))
        if self.by_people:
            text = ngettext("Picked by {names}", "Picked by {names}", len(names))
        else:
            text = ngettext(
                "People pick it with {names}", "People pick it with {names}", len(names)
            )
        parts = tuple(map(Part, names, weights[picked > 0].tolist()))
        return Reason(text.format(names=listing(names, 2)), parts)

    def _neighbors(self, person: int, item: int) -> tuple[np.ndarray, ...]:
        own, line = (person, item) if self.by_people else (item, person)
        others, weights = row_of(self._arrows, own)
        order = ties.best_first(own, others, weights, len(self.names))
        picked = np.isin(others[order], row_of(self.comparison.columns, line)[0]).astype(float)
        return others[order], weights[order], picked, picked
