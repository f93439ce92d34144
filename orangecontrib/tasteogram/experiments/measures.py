"""How good one model's lists and ratings are, person by person.

A *favourite* is a hidden pick, or a hidden rating that is high enough to be one. Lists are judged
for the people who have one.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.special import stdtrit

from orangecontrib.tasteogram.core.entries import rows_of
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.tuning.holding_back import hits_in, ndcg


class Measures(NamedTuple):
    hits: float = np.nan
    """The favourites that are in their owner's list."""
    precision: float = np.nan
    """Hits over the n places of a list."""
    recall: float = np.nan
    """Hits over the person's favourites."""
    ndcg: float = np.nan
    coverage: float = np.nan
    """The share of the items that are in any list."""
    rmse: float = np.nan
    mae: float = np.nan
    unscored: float = np.nan
    """The share of hidden ratings with no prediction. They count as the mean of the others."""
    map: float = np.nan
    """The precision at each hit, summed; over the favourites, or over n if they are more."""
    mrr: float = np.nan
    """1 / the place of the first hit, or 0."""
    novelty: float = np.nan
    """The list's mean of -log2((those who rated or picked the item + 1) / (people + 1))."""
    diversity: float = np.nan
    """1 - the mean cosine between two of the list's items, by who rated or picked them."""


PERSONAL = tuple(name for name in Measures._fields if name != "coverage")
ERRORS = ("rmse", "mae", "unscored")
"""Of ratings; less is better."""


@dataclass(frozen=True, eq=False)
class Tally:
    """A row for each of `PERSONAL`, and a column for each person. A measure is sum / count."""

    sums: np.ndarray
    counts: np.ndarray

    @classmethod
    def empty(cls, people: int) -> "Tally":
        return cls(*np.zeros((2, len(PERSONAL), people)))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.sums + other.sums, self.counts + other.counts)

    def add(self, people: np.ndarray, **figures: np.ndarray) -> None:
        """A figure for each of `people`, who may repeat. NaN does not count."""
        for name, values in figures.items():
            known, row, size = ~np.isnan(values), PERSONAL.index(name), self.sums.shape[1]
            self.sums[row] += np.bincount(people[known], values[known], size)
            self.counts[row] += np.bincount(people[known], minlength=size)

    def by_person(self) -> dict[str, np.ndarray]:
        return _means(self.sums, self.counts)

    def overall(self) -> dict[str, float]:
        means = _means(self.sums.sum(axis=1), self.counts.sum(axis=1))
        hits = self.sums[PERSONAL.index("hits")].sum()
        return {name: float(value) for name, value in (means | {"hits": hits}).items()}

    def margin(self, other: "Tally", name: str, sure: float = 0.95) -> float:
        """Half the width of the paired t interval of the difference from `other`.

        People are what is sampled: one person's several lists or ratings are not independent. For
        hits, it is that of the sum over all tries.
        """
        row = PERSONAL.index(name)
        tested = (self.counts[row] > 0) & (other.counts[row] > 0)
        if (people := int(tested.sum())) < 2:
            return np.nan
        counts = self.counts[row, tested]
        own, others = (each.sums[row, tested] / each.counts[row, tested] for each in (self, other))
        leads = counts * (own - others - np.average(own - others, weights=counts))
        margin = (
            stdtrit(people - 1, (1 + sure) / 2) * (leads @ leads * people / (people - 1)) ** 0.5
        )
        if name == "rmse":  # a - b = (a² - b²) / (a + b)
            margin /= max(self.overall()[name] + other.overall()[name], 1e-12)
        return float(margin if name == "hits" else margin / counts.sum())


def _means(sums: np.ndarray, counts: np.ndarray) -> dict[str, np.ndarray]:
    means = np.divide(sums, counts, out=np.full(sums.shape, np.nan), where=counts > 0)
    found = dict(zip(PERSONAL, means))
    return found | {"rmse": np.sqrt(found["rmse"])}


class Measured(NamedTuple):
    measures: Measures
    tally: Tally
    listed: np.ndarray
    """How many lists each of the model's items is in."""
    why_empty: str


def measured(
    model: Model,
    hidden: Preferences,
    n: int,
    people: np.ndarray | None = None,
    progress: Progress = unwatched,
) -> Measured:
    """The model's lists and ratings, against what was hidden from it.

    `people` are those whose lists are judged; by default all who have a favourite. Items that the
    model has never met come last in `hidden`.
    """
    people = np.flatnonzero(hidden.pick_counts) if people is None else people
    tally, coverage = Tally.empty(len(hidden.people)), np.nan
    listed = np.zeros(len(model.data.items))
    why_empty = ""
    if len(people):
        made = model.lists(n, people, progress=part(progress, 0, 0.8))
        lists = made.items
        why_empty = made.why_empty
        tally.add(people, **list_figures(lists, hidden.picks[people], n))
        tally.add(people, **_variety(model.data, lists, part(progress, 0.8, 1)))
        listed += np.bincount(lists[lists >= 0], minlength=len(listed))
        coverage = np.count_nonzero(listed) / len(listed)
    if model.predicts_ratings and model.data.values.nnz:
        rows, ratings = rows_of(hidden.values), hidden.values.data
        items = hidden.values.indices
        predicted = model.scores_at(rows, np.where(items < len(listed), items, -1))
        unscored = np.isnan(predicted)
        errors = np.where(unscored, model.data.values.data.mean(), predicted) - ratings
        tally.add(rows, rmse=errors**2, mae=np.abs(errors), unscored=unscored.astype(float))
    return Measured(Measures(coverage=coverage, **tally.overall()), tally, listed, why_empty)


def list_figures(lists: np.ndarray, favourites: sp.csr_matrix, n: int) -> dict[str, np.ndarray]:
    hit, wanted = hits_in(lists, favourites), favourites.getnnz(axis=1)
    hits, places = hit.sum(axis=1, dtype=float), np.arange(hit.shape[1]) + 1
    return {
        "hits": hits,
        "precision": hits / n,
        "recall": hits / wanted,
        "ndcg": ndcg(hit, wanted),
        "map": (hit * hit.cumsum(axis=1) / places).sum(axis=1) / np.minimum(wanted, n),
        "mrr": (hit / places).max(axis=1),
    }


def _variety(data: Preferences, lists: np.ndarray, progress: Progress) -> dict[str, np.ndarray]:
    listed, length = lists >= 0, lists.shape[1]
    sizes = listed.sum(axis=1)
    surprise = -np.log2((data.raters + 1) / (len(data.people) + 1))
    fans = data.values.T.tocsr()
    fans.data = data.raters[rows_of(fans)] ** -0.5
    cosines = np.empty(len(lists))
    for rows in blocks(len(lists), 1_000 // length, progress):
        items, places = np.unique(lists[rows], return_inverse=True)
        own, places = fans[np.maximum(items, 0)], places.reshape(-1, length)
        between = (own @ own.T).toarray()[places[:, :, None], places[:, None, :]]
        pairs = listed[rows, :, None] & listed[rows, None, :] & ~np.eye(length, dtype=bool)
        cosines[rows] = (between * pairs).sum(axis=(1, 2))
    return {
        "novelty": (surprise[lists] * listed).sum(axis=1) / np.where(sizes > 0, sizes, np.nan),
        "diversity": 1 - cosines / np.where(sizes > 1, sizes * (sizes - 1), np.nan),
    }
