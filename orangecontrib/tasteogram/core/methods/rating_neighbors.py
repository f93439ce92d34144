"""User-based and item-based kNN: fill a blank in the grid from the k nearest people, or items.

Among people, the neighbors are the k most similar (see `rating_similarity`) of those who rated the
item. Among items, they are the k most similar of those that the person rated. Only a similarity s
above 0 counts, and ties are settled as in the lesson.

    rating = sum(s * the neighbor's rating) / sum(s)

If `adjusted`, each rating is first replaced by its surprise: how far it is above what the
`Averages` expect. A strict rater's 3 can then agree with a generous rater's 5, and

    rating = expected + sum(s * the neighbor's surprise) / (sum(s) + DAMPING)

If `plain`, the neighbors are the k at the smallest distance, nothing is adjusted, and

    rating = the average of the neighbors' ratings

Lists of ratings are then re-ranked, as `neighbor_match` says.

Picks leave no rating to predict. The neighbors are then the k most similar of all, and the score
is the sum of s over those that are picks. With no pick among them there is no score.
"""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeVar

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import only_entries, row_of, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.memory import check_entries
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.nearest_sums import NearestSums
from orangecontrib.tasteogram.core.methods.neighbor_match import (
    SimilarPeopleMatch,
    similar_items_match,
)
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    are_known,
    on_scale,
    parts_on_scale,
    why_unknown,
)
from orangecontrib.tasteogram.core.methods.similar_people import picked_by
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K_RANGE, K, k_largest, ties
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.core.ranking.confidence import Liking
from orangecontrib.tasteogram.core.ranking.reranking import Reranker
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.core.rating_similarity import Comparison, Measure
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.core.settings import YES_OR_NO, OneOf, setting
from orangecontrib.tasteogram.i18n import _, listing, ngettext

Among = Literal["people", "items"]
Position = TypeVar("Position", int, np.ndarray)

DAMPING = 0.25
"""The weight of "no surprise", so that a few faint neighbors move a rating only a little."""

MOST_COMPARED = 5_000
"""The most people. All pairs of so many take 200 MB."""
MOST_ITEMS = 20_000

AMONG = OneOf.named(people=lambda: _("Similar people"), items=lambda: _("Similar items"))
MEASURES = OneOf.named(
    euclidean=lambda: _("Euclidean"),
    manhattan=lambda: _("Manhattan"),
    cosine=lambda: _("Cosine"),
    pearson=lambda: _("Pearson"),
)


@dataclass(frozen=True)
class RatingNeighbors(RatingMethod):
    k: K = setting(40, K_RANGE, lambda: _("Neighbors (k)"))
    among: Among = setting("items", AMONG, lambda: _("Ask"))
    measure: Measure = setting("pearson", MEASURES, lambda: _("Measure"))
    adjusted: bool = setting(True, YES_OR_NO, lambda: _("Allow for strict raters"))
    use_averages: bool = setting(True, YES_OR_NO, lambda: _("Averages where no neighbors"))
    """Whether a cell with no neighbors gets what the averages expect. Its reason says so."""
    plain: bool = setting(False, YES_OR_NO, lambda: _("Plain average of the k nearest"))

    @property
    def adjusts(self) -> bool:
        return self.adjusted and not self.plain

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        return ("k",)

    @property
    def bare_label(self) -> str:
        return _("Rating neighbors")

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
        if self.among == "items" and (count := np.count_nonzero(data.raters)) > MOST_ITEMS:
            message = _(
                "Rating neighbors compare at most {limit} items, and there are {count}. "
                "Compare people instead, or use matrix factorization."
            )
            raise Refusal(message.format(limit=MOST_ITEMS, count=count))
        check_entries(data)
        if data.rated:
            return NeighborRatingsModel(data, self, progress)
        return NeighborPicksModel(data, self, progress)

    def _add_reranker(self, model: Model, progress: Progress) -> None:
        """Order the lists of ratings also by what the nearest people or items have in common."""
        data = model.data
        if not data.rated:
            super()._add_reranker(model, progress)
        elif self.among == "people":
            model.reranker = Reranker(SimilarPeopleMatch(data, self.k), Liking.of(data))
        else:
            model.reranker = Reranker(similar_items_match(data, self.k, progress), Liking.of(data))


class CellNeighbor(NamedTuple):
    """A neighbor of a cell: a person, or an item."""

    position: int
    name: str
    shared: int
    distance: float
    similarity: float
    rating: float
    value: float
    """What goes into the sum: the rating, or its surprise."""


class _Others(NamedTuple):
    """Some of those who have a value for a cell, the most similar first. See `CellNeighbor`."""

    positions: np.ndarray
    similarities: np.ndarray
    ratings: np.ndarray
    values: np.ndarray


class RatingNeighborsModel(Model):
    """What is common to ratings and picks, and to comparing people and comparing items.

    One code serves both ways of comparing through two words. A cell's *own* is who the neighbors
    must be like, and its *line* is the part of the grid that their values come from:

                        own          line
        among people    the person   the item's column
        among items     the item     the person's row
    """

    method: RatingNeighbors

    def __init__(self, data: Preferences, method: RatingNeighbors, values: sp.csr_matrix) -> None:
        super().__init__(data)
        self.method = method
        self.by_people = method.among == "people"
        self._compare_by(values)

    def _compare_by(self, values: sp.csr_matrix) -> None:
        """`values` are the picks, the ratings or the ratings' surprises."""
        self._values = values
        self.comparison = self._comparison(self.by_people)

    def _own_and_line(self, person: Position, item: Position) -> tuple[Position, Position]:
        return (person, item) if self.by_people else (item, person)

    @property
    def names(self) -> Names:
        """The names of those who are compared."""
        return self.data.people if self.by_people else self.data.items

    def distances(self, progress: Progress = unwatched) -> np.ndarray:
        """The distances between people by their given ratings, whoever the neighbors are."""
        scale = self.data.scale if self.data.rated else None
        return Comparison(self.data.values, self.method.measure, scale).distances(progress)

    def likeness(self, items: slice) -> np.ndarray:
        return dense(self._comparison(by_people=False).alike(items))

    def cell_neighbors(self, person: int, item: int) -> list[CellNeighbor]:
        """The cell's neighbors with all the figures of the working, the most similar first."""
        return self._described(person, item, self._neighbors(person, item))

    def cell_tied(self, person: int, item: int) -> list[CellNeighbor]:
        """Those who have a value for the cell, and lost a tie with its last neighbor."""
        chosen = self._neighbors(person, item).positions
        if len(chosen) != self.method.k:
            return []
        own, line = self._own_and_line(person, item)
        (similarity,) = self.comparison.of(slice(own, own + 1)).similarity
        others, values = row_of(self.comparison.columns, line)
        ratings = self.data.values[:, item].tocsc() if self.by_people else self.data.values[person]

        is_tied = (similarity[others] == similarity[chosen[-1]]) & ~np.isin(others, [own, *chosen])
        order = ties.best_first(own, others, similarity[others], len(self.names))
        places = order[is_tied[order]]
        tied = others[places]
        found = _Others(tied, similarity[tied], ratings.data[places], values[places])
        return self._described(person, item, found)

    def _described(self, person: int, item: int, others: _Others) -> list[CellNeighbor]:
        """Each neighbor of this cell, with the figures that a worked example shows."""
        own, _line = self._own_and_line(person, item)
        compared = self.comparison.of(slice(own, own + 1))
        return [
            CellNeighbor(
                position=other,
                name=self.names[other],
                shared=int(compared.shared[0, other]),
                distance=float(compared.distance[0, other]),
                similarity=float(others.similarities[place]),
                rating=float(others.ratings[place]),
                value=float(others.values[place]),
            )
            for place, other in enumerate(others.positions.tolist())
        ]

    def obstacle(self, person: int, item: int) -> str:
        """Why there can be no score whatever the settings; or ""."""
        if self.data.selves is not None and self.data.selves[item] == person:
            return _("Nobody is recommended to themself.")
        return why_unknown(self.data, person, item)

    def _comparison(self, by_people: bool) -> Comparison:
        grid = self._values if by_people else self._values.T.tocsr()
        if not self.data.rated:
            return Comparison(grid, self.method.measure, None)
        return Comparison(grid, self.method.measure, self.data.scale, self.method.plain)

    @abstractmethod
    def _neighbors(self, person: int, item: int) -> _Others:
        """The neighbors that the cell's score comes from."""


def _with_newcomer(arrows: sp.csr_matrix, own: sp.csr_matrix) -> sp.csr_matrix:
    """People x people `arrows`, with a row for a newcomer's `own`, and a column that is empty."""
    empty_column = sp.csr_matrix((arrows.shape[0], 1))
    return sp.vstack([sp.hstack([arrows, empty_column]), own], "csr")


class NeighborRatingsModel(RatingNeighborsModel):
    """Each cell has neighbors of its own: the nearest of those who have a rating for it."""

    def __init__(self, data: Preferences, method: RatingNeighbors, progress: Progress) -> None:
        self.averages = Averages.of(data)
        super().__init__(data, method, self._surprises(data, method))
        self._ratings = self._in_lines(data.values)
        self._k = np.inf if method.k == EVERYONE else method.k
        self._alike = self.comparison.alike(progress=progress)

    def _in_lines(self, grid: sp.csr_matrix) -> sp.csr_matrix:
        """The grid with a row for each line."""
        return grid.T.tocsr() if self.by_people else grid

    def _surprises(self, data: Preferences, method: RatingNeighbors) -> sp.csr_matrix:
        """How far each rating is above what the averages expect; if not adjusted, the rating."""
        values = data.values.copy()
        if method.adjusts:
            values.data -= self.averages.expected(rows_of(values), values.indices)
        return values

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.averages = self.averages.joined(data)
        model._compare_by(model._surprises(data, self.method))
        model._ratings = self._in_lines(data.values)
        if self.by_people:
            newcomers_row = model.comparison.alike(slice(len(self.names), None))
            model._alike = _with_newcomer(self._alike, newcomers_row)
        return model

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        ratings, _has_neighbors = self.estimates(people)
        return ratings

    def estimates(
        self, people: np.ndarray, progress: Progress = unwatched
    ) -> tuple[np.ndarray, np.ndarray]:
        """These people's rows of scores, and whether each cell has any neighbors."""
        items = np.arange(len(self.data.items))
        if self.by_people:
            totals, weights = self._sums.of_grid(people, items, progress)
        else:
            totals, weights = self._sums.of_grid(items, people, progress).swapaxes(1, 2)
        return self._ratings_from(totals, weights, people[:, None], items), weights > 0

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        owns, lines = self._own_and_line(people, items)
        totals, weights = self._sums.of_cells(owns, lines)
        return self._ratings_from(totals, weights, people, items)

    @property
    def _sums(self) -> NearestSums:
        return NearestSums(self._alike, self.comparison.columns, self._k, self.method.plain)

    def reason(self, person: int, item: int) -> Reason:
        """Name the neighbors whose ratings made the prediction, with those ratings."""
        if obstacle := self.obstacle(person, item):
            return Reason(obstacle)
        neighbors = self._neighbors(person, item)
        names = self.names.at(neighbors.positions)
        if not names:
            return Reason(self._no_neighbors_text())

        count = len(names)
        if self.by_people:
            text = ngettext("Rated by {names}", "Rated by {names}", count)
        else:
            text = ngettext("People rate it like {names}", "People rate it like {names}", count)
        rated = [f"{name} ({rating:g})" for name, rating in zip(names, neighbors.ratings)]
        parts = self._parts(person, item, names, neighbors.similarities, neighbors.values)
        reason = Reason(text.format(names=listing(rated, 2)), parts, leading=count)
        if self.by_people and not self.names_people:
            text = ngettext("Rated by {count} neighbor", "Rated by {count} neighbors", count)
            return reason.without_names(set(names), text.format(count=count))
        return reason

    def _no_neighbors_text(self) -> str:
        if self.method.use_averages:
            return _("No neighbors, so this is from the person's and item's averages.")
        if self.by_people:
            return _("Nobody with similar ratings has rated it.")
        return _("It is not similar to anything that this person rated.")

    def _parts(
        self, person: int, item: int, names: list[str], weights: np.ndarray, values: np.ndarray
    ) -> tuple[Part, ...]:
        """What each neighbor adds to the rating, and then whatever else does."""
        if self.method.plain:
            weights = np.ones(len(names))
        damping = DAMPING if self.method.adjusts else 0
        parts = list(map(Part, names, (weights * values / (weights.sum() + damping)).tolist()))
        if self.method.adjusts:
            parts.append(Part(_("averages"), float(self.averages.expected(person, item))))
        return parts_on_scale(parts, self.data.scale)

    def _ratings_from(
        self, totals: np.ndarray, weights: np.ndarray, people: np.ndarray, items: np.ndarray
    ) -> np.ndarray:
        """The formulas at the top of this file, from each cell's two sums over its neighbors."""
        expected = self.averages.expected(people, items)
        has_neighbors = weights > 0
        if self.method.adjusts:
            ratings = expected + totals / (weights + DAMPING)
        else:
            ratings = np.divide(totals, weights, out=expected, where=has_neighbors)
        can_say = are_known(self.data, people, items)
        if not self.method.use_averages:
            can_say &= has_neighbors
        return np.where(can_say, on_scale(ratings, self.data.scale), np.nan)

    def _neighbors(self, person: int, item: int) -> _Others:
        own, line = self._own_and_line(person, item)
        places, weights = self._sums.neighbors(own, line)
        others, ratings = row_of(self._ratings, line)
        _others, values = row_of(self.comparison.columns, line)
        return _Others(others[places], weights, ratings[places], values[places])


class NeighborPicksModel(RatingNeighborsModel):
    """Among picks every cell has a value, 1 or 0, so one set of neighbors serves a whole row."""

    def __init__(self, data: Preferences, method: RatingNeighbors, progress: Progress) -> None:
        super().__init__(data, method, data.values)
        self._arrows, _has_ties = k_largest(self.names, self._alike, method.k, progress=progress)

    def _alike(self, rows: slice) -> np.ndarray:
        return dense(self.comparison.alike(rows))

    def joined(self, data: Preferences) -> Self:
        """The model with a newcomer, who gets neighbors. Nobody else's neighbors change."""
        model = super().joined(data)
        model._compare_by(data.values)
        if self.by_people:
            newcomer = len(self.names)
            alike = model.comparison.alike(slice(newcomer, None))
            nearest = ties.best_first(newcomer, alike.indices, alike.data, newcomer + 1)
            if self.method.k != EVERYONE:
                nearest = nearest[: self.method.k]
            model._arrows = _with_newcomer(self._arrows, only_entries(alike, nearest))
        return model

    def scores(self, people: np.ndarray) -> sp.csr_matrix:
        if self.by_people:
            return self._arrows[people] @ self.data.values
        return self.data.values[people] @ self._arrows.T

    def score_text(self, score: float) -> str:
        if self.reranker:
            return super().score_text(score)
        return _("similarity {score:.2f}").format(score=score)

    def reason(self, person: int, item: int) -> Reason:
        """Name the neighbors who picked the item, or the person's picks that are near it."""
        if obstacle := self.obstacle(person, item):
            return Reason(obstacle)
        neighbors = self._neighbors(person, item)
        is_pick = neighbors.values > 0
        names = self.names.at(neighbors.positions[is_pick])
        parts = list(map(Part, names, neighbors.similarities[is_pick].tolist()))
        if self.by_people:
            return picked_by(parts, self.names_people, most_named=2)
        if not names:
            return Reason(_("None of the items nearest to it is among this person's picks."))
        text = ngettext("People pick it with {names}", "People pick it with {names}", len(names))
        return Reason(text.format(names=listing(names, 2)), tuple(parts))

    def _neighbors(self, person: int, item: int) -> _Others:
        own, line = self._own_and_line(person, item)
        others, weights = row_of(self._arrows, own)
        order = ties.best_first(own, others, weights, len(self.names))
        with_a_pick, _ones = row_of(self.comparison.columns, line)
        picked = np.isin(others[order], with_a_pick).astype(float)
        return _Others(others[order], weights[order], ratings=picked, values=picked)
