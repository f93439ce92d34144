"""Fill a blank in the rating grid from the k nearest people, or the k nearest items.

Among people, the neighbors are the k most similar (see `rating_similarity`) of those who rated the
item. Among items, they are the k most similar of those that the person rated. Only a similarity s
above 0 counts, and ties are settled as in the lesson.

    rating = sum(s * the neighbor's rating) / sum(s)

If `adjusted`, each rating is first replaced by its surprise: how far it is above what the
`Averages` expect. A strict rater's 3 can then agree with a generous rater's 5, and

    rating = expected + sum(s * the neighbor's surprise) / (sum(s) + DAMPING)

If `plain`, the neighbors are the k at the smallest distance, nothing is adjusted, and

    rating = the average of the neighbors' ratings

Lists of ratings also go by `neighbor_lists`.

Picks leave no rating to predict. The neighbors are then the k most similar of all, and the score
is the sum of s over those that are picks. With no pick among them there is no score.
"""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.core.entries import only_entries, row_of, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Model, RatingMethod
from orangecontrib.tasteogram.core.methods.neighbor_lists import (
    SimilarPeopleMatch,
    similar_items_match,
)
from orangecontrib.tasteogram.core.methods.rating_scale import (
    Averages,
    check_entries,
    counts,
    nothing_to_go_by,
    on_scale,
    parts_on_scale,
)
from orangecontrib.tasteogram.core.methods.similar_people import picked_by
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.nearest_sums import NearestSums
from orangecontrib.tasteogram.core.neighbors import EVERYONE, K_RANGE, K, strongest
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

DAMPING = 0.25
"""The weight of "no surprise", so that a few faint neighbors move a rating only a little."""

MOST_COMPARED = 5_000
"""Of people. All pairs of so many take 200 MB."""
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
        return (NeighborRatingsModel if data.rated else NeighborPicksModel)(data, self, progress)

    def _add_reranker(self, model: Model, progress: Progress) -> None:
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


class RatingNeighborsModel(Model):
    """What is common to ratings and picks. A cell's *own* is its person, or its item."""

    method: RatingNeighbors

    def __init__(self, data: Preferences, method: RatingNeighbors, values: sp.csr_matrix) -> None:
        super().__init__(data)
        self.method = method
        self.by_people = method.among == "people"
        self._take(values)

    def _take(self, values: sp.csr_matrix) -> None:
        self._values, self._counts = values, counts(self.data)
        self.comparison = self._comparison(self.by_people)

    @property
    def names(self) -> Names:
        """The names of those who are compared."""
        return self.data.people if self.by_people else self.data.items

    def distances(self, progress: Progress = unwatched) -> np.ndarray:
        """Between people, also where the neighbors are items; by the ratings as they were given."""
        scale = self.data.scale if self.data.rated else None
        return Comparison(self.data.values, self.method.measure, scale).distances(progress)

    def likeness(self, items: slice) -> np.ndarray:
        return dense(self._comparison(False).alike(items))

    def _with_newcomer(self, arrows: sp.csr_matrix, own: sp.csr_matrix) -> sp.csr_matrix:
        """People x people `arrows` with one more row and column."""
        return sp.vstack([sp.hstack([arrows, sp.csr_matrix((arrows.shape[0], 1))]), own], "csr")

    def cell_neighbors(self, person: int, item: int) -> list[CellNeighbor]:
        """The cell's neighbors with all the figures of the working, the most similar first."""
        return self._described(person, item, *self._neighbors(person, item))

    def cell_tied(self, person: int, item: int) -> list[CellNeighbor]:
        """Those who have a value for the cell, and lost a tie with its last neighbor."""
        own, line = (person, item) if self.by_people else (item, person)
        chosen = self._neighbors(person, item)[0]
        if len(chosen) != self.method.k:
            return []
        similarity = self.comparison.of(slice(own, own + 1)).similarity[0]
        others, values = row_of(self.comparison.columns, line)
        is_tied = (similarity[others] == similarity[chosen[-1]]) & ~np.isin(others, [own, *chosen])
        order = ties.best_first(own, others, similarity[others], len(self.names))
        tied = order[is_tied[order]]
        given = self.data.values[:, item].tocsc() if self.by_people else self.data.values[person]
        figures = others[tied], similarity[others[tied]], given.data[tied], values[tied]
        return self._described(person, item, *figures)

    def _described(
        self, person: int, item: int, others: np.ndarray, *figures: np.ndarray
    ) -> list[CellNeighbor]:
        """`figures` are their similarities, ratings and values."""
        own = person if self.by_people else item
        shared, distance, _similarity = self.comparison.of(slice(own, own + 1))
        figures = (shared[0, others], distance[0, others], *figures)
        rows = zip(others.tolist(), self.names.at(others), *(each.tolist() for each in figures))
        return [CellNeighbor(*row) for row in rows]

    def obstacle(self, person: int, item: int) -> str:
        """Why there can be no score whatever the settings; or ""."""
        if self.data.selves is not None and self.data.selves[item] == person:
            return _("Nobody is recommended to themself.")
        return nothing_to_go_by(self.data, self._counts[0][person], self._counts[1][item])

    def _comparison(self, by_people: bool) -> Comparison:
        grid = self._values if by_people else self._values.T.tocsr()
        if not self.data.rated:
            return Comparison(grid, self.method.measure, None)
        return Comparison(grid, self.method.measure, self.data.scale, self.method.plain)

    @abstractmethod
    def _neighbors(self, person: int, item: int) -> tuple[np.ndarray, ...]:
        """Their positions, similarities, ratings and values, the most similar first."""


class NeighborRatingsModel(RatingNeighborsModel):
    def __init__(self, data: Preferences, method: RatingNeighbors, progress: Progress) -> None:
        self.averages = Averages.of(data)
        super().__init__(data, method, self._surprises(data, method))
        self._ratings = data.values.T.tocsr() if self.by_people else data.values
        self._k = np.inf if isinstance(method.k, str) else method.k
        self._alike = self.comparison.alike(progress=progress)

    def _surprises(self, data: Preferences, method: RatingNeighbors) -> sp.csr_matrix:
        values = data.values.copy()
        if method.adjusts:
            values.data -= self.averages.expected(rows_of(values), values.indices)
        return values

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.averages = self.averages.joined(data)
        model._take(model._surprises(data, self.method))
        model._ratings = data.values.T.tocsr() if self.by_people else data.values
        if self.by_people:
            own = model.comparison.alike(slice(len(self.names), None))
            model._alike = self._with_newcomer(self._alike, own)
        return model

    @property
    def predicts_ratings(self) -> bool:
        return True

    def scores(self, people: np.ndarray) -> np.ndarray:
        return self.estimates(people)[0]

    def estimates(self, people: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """These people's scores, and whether each of them has any neighbors."""
        items = np.arange(len(self.data.items))
        if self.by_people:
            sums = self._sums.of_grid(people, items)
        else:
            sums = self._sums.of_grid(items, people).swapaxes(1, 2)
        return self._ratings_from(sums, people[:, None], items), sums[1] > 0

    def pair_scores(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        owns, lines = (people, items) if self.by_people else (items, people)
        return self._ratings_from(self._sums.of_cells(owns, lines), people, items)

    @property
    def _sums(self) -> NearestSums:
        return NearestSums(self._alike, self.comparison.columns, self._k, self.method.plain)

    def reason(self, person: int, item: int) -> Reason:
        if obstacle := self.obstacle(person, item):
            return Reason(obstacle)
        others, weights, ratings, values = self._neighbors(person, item)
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
        parts = self._parts(person, item, names, weights, values)
        reason = Reason(text.format(names=rated), parts, len(names))
        if self.by_people and not self.names_people:
            text = ngettext("Rated by {count} neighbor", "Rated by {count} neighbors", len(names))
            return reason.without_names(set(names), text.format(count=len(names)))
        return reason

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

    def _ratings_from(self, sums: np.ndarray, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        total, weight = sums
        expected = self.averages.expected(people, items)
        if self.method.adjusts:
            result = expected + total / (weight + DAMPING)
        else:
            result = np.divide(total, weight, out=expected, where=weight > 0)
        known = (self._counts[0][people] > 0) & (self._counts[1][items] > 0)
        known &= (weight > 0) | self.method.use_averages
        return np.where(known, on_scale(result, self.data.scale), np.nan)

    def _neighbors(self, person: int, item: int) -> tuple[np.ndarray, ...]:
        own, line = (person, item) if self.by_people else (item, person)
        places, weights = self._sums.neighbors(own, line)
        candidates, ratings = row_of(self._ratings, line)
        values = row_of(self.comparison.columns, line)[1]
        return candidates[places], weights, ratings[places], values[places]


class NeighborPicksModel(RatingNeighborsModel):
    def __init__(self, data: Preferences, method: RatingNeighbors, progress: Progress) -> None:
        super().__init__(data, method, data.values)
        self._arrows = strongest(self.names, self._alike, method.k, progress=progress)[0]

    def _alike(self, rows: slice) -> np.ndarray:
        return dense(self.comparison.alike(rows))

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model._take(data.values)
        if self.by_people:
            last, k = len(self.names), self.method.k
            alike = model.comparison.alike(slice(last, None))
            order = ties.best_first(last, alike.indices, alike.data, last + 1)
            kept = np.argsort(order) < (last if isinstance(k, str) else k)
            model._arrows = self._with_newcomer(self._arrows, only_entries(alike, kept))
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
        if obstacle := self.obstacle(person, item):
            return Reason(obstacle)
        others, weights, picked, _values = self._neighbors(person, item)
        names = self.names.at(others[picked > 0])
        parts = list(map(Part, names, weights[picked > 0].tolist()))
        if self.by_people:
            return picked_by(parts, self.names_people, most_named=2)
        if not names:
            return Reason(_("None of the items nearest to it is among this person's picks."))
        text = ngettext("People pick it with {names}", "People pick it with {names}", len(names))
        return Reason(text.format(names=listing(names, 2)), tuple(parts))

    def _neighbors(self, person: int, item: int) -> tuple[np.ndarray, ...]:
        own, line = (person, item) if self.by_people else (item, person)
        others, weights = row_of(self._arrows, own)
        order = ties.best_first(own, others, weights, len(self.names))
        picked = np.isin(others[order], row_of(self.comparison.columns, line)[0]).astype(float)
        return others[order], weights[order], picked, picked
