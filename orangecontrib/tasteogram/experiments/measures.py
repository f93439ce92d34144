"""How good one model's lists and ratings are, person by person.

A *favourite* is a hidden pick, or a hidden rating that is high enough to be one. Lists are judged
for the people who have one.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.special import stdtrit

from orangecontrib.tasteogram.core.data.holdout import hits_in, ndcg
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.ranking.rules import NO_RULES, Rules
from orangecontrib.tasteogram.core.threads import for_each


class Measures(NamedTuple):
    hits: float = np.nan
    """The favourites that are in their owner's list."""
    precision: float = np.nan
    """Hits over the n places of a list."""
    recall: float = np.nan
    """Hits over the person's favourites."""
    ndcg: float = np.nan
    """Normalized discounted cumulative gain (nDCG), as defined in `core/data/holdout.py`."""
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
"""The measures of predicted ratings. Less is better."""


@dataclass(frozen=True, eq=False)
class Tally:
    """A row for each of `PERSONAL`, and a column for each person. A measure is sum / count."""

    sums: np.ndarray
    counts: np.ndarray

    @classmethod
    def empty(cls, people: int) -> "Tally":
        shape = (len(PERSONAL), people)
        return cls(sums=np.zeros(shape), counts=np.zeros(shape))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.sums + other.sums, self.counts + other.counts)

    def add(self, people: np.ndarray, **figures: np.ndarray) -> None:
        """Add each measure's figure for each of `people`, who may repeat. NaN does not count."""
        size = self.sums.shape[1]
        for name, values in figures.items():
            row = PERSONAL.index(name)
            known = ~np.isnan(values)
            self.sums[row] += np.bincount(people[known], values[known], size)
            self.counts[row] += np.bincount(people[known], minlength=size)

    def by_person(self) -> dict[str, np.ndarray]:
        return _means(self.sums, self.counts)

    def overall(self) -> dict[str, float]:
        means = _means(self.sums.sum(axis=1), self.counts.sum(axis=1))
        means["hits"] = self.sums[PERSONAL.index("hits")].sum()  # these are counted, not averaged
        return {name: float(value) for name, value in means.items()}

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
        leads = (
            self.sums[row, tested] / counts - other.sums[row, tested] / other.counts[row, tested]
        )
        # How far each person's total lead is from what the average lead would give them.
        deviations = counts * (leads - np.average(leads, weights=counts))
        standard_error = (deviations @ deviations * people / (people - 1)) ** 0.5
        margin = stdtrit(people - 1, (1 + sure) / 2) * standard_error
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
    *,
    rules: Rules = NO_RULES,
    new: int = 0,
) -> Measured:
    """The model's lists and ratings, against what was hidden from it.

    `people` are those whose lists are judged; by default all who have a favourite. Items that the
    model has never met come last in `hidden`. `rules` has a row for each of the model's people.
    """
    people = np.flatnonzero(hidden.pick_counts) if people is None else people
    tally = Tally.empty(len(hidden.people))
    coverage = np.nan
    listed = np.zeros(len(model.data.items))
    why_empty = ""
    if len(people):
        made = model.lists_under(
            rules.of(people), n, people, progress=part(progress, 0, 0.8), new=new
        )
        lists = made.items
        why_empty = made.why_empty
        tally.add(people, **list_figures(lists, hidden.picks[people], n))
        tally.add(people, **_variety(model.data, lists, part(progress, 0.8, 1)))
        listed += np.bincount(lists[lists >= 0], minlength=len(listed))
        coverage = np.count_nonzero(listed) / len(listed)
    if model.predicts_ratings and model.data.values.nnz:
        tally.add(rows_of(hidden.values), **_rating_figures(model, hidden.values))
    return Measured(Measures(coverage=coverage, **tally.overall()), tally, listed, why_empty)


def _rating_figures(model: Model, ratings: sp.csr_matrix) -> dict[str, np.ndarray]:
    """The errors on each hidden rating. Those for the RMSE are squared; `Tally` takes the root."""
    is_met = ratings.indices < len(model.data.items)
    predicted = model.scores_at(rows_of(ratings), np.where(is_met, ratings.indices, -1))
    is_unscored = np.isnan(predicted)
    mean_rating = model.data.values.data.mean()
    errors = np.where(is_unscored, mean_rating, predicted) - ratings.data
    return {"rmse": errors**2, "mae": np.abs(errors), "unscored": is_unscored.astype(float)}


def list_figures(lists: np.ndarray, favourites: sp.csr_matrix, n: int) -> dict[str, np.ndarray]:
    """For each list, the measures of how well it finds its owner's favourites."""
    hit = hits_in(lists, favourites)
    hits = hit.sum(axis=1, dtype=float)
    wanted = favourites.getnnz(axis=1)
    places = np.arange(hit.shape[1]) + 1
    precision_at_hits = np.where(hit, hit.cumsum(axis=1) / places, 0)
    return {
        "hits": hits,
        "precision": hits / n,
        "recall": hits / wanted,
        "ndcg": ndcg(hit, wanted),
        "map": precision_at_hits.sum(axis=1) / np.minimum(wanted, n),
        "mrr": np.where(hit, 1 / places, 0).max(axis=1),
    }


def _variety(data: Preferences, lists: np.ndarray, progress: Progress) -> dict[str, np.ndarray]:
    """For each list, its novelty and its diversity."""
    is_listed = lists >= 0
    sizes = is_listed.sum(axis=1)
    surprise = -np.log2((data.raters + 1) / (len(data.people) + 1))
    total_surprise = np.where(is_listed, surprise[lists], 0).sum(axis=1)
    pairs = sizes * (sizes - 1)
    return {
        "novelty": total_surprise / np.where(sizes > 0, sizes, np.nan),
        "diversity": 1 - _total_cosines(data, lists, progress) / np.where(pairs > 0, pairs, np.nan),
    }


def _total_cosines(data: Preferences, lists: np.ndarray, progress: Progress) -> np.ndarray:
    """For each list, the sum of the cosines of its items, each with every other."""
    # Rows of length 1, so that the product of two is their cosine.
    fans = data.values.T.tocsr()
    fans.data = data.raters[rows_of(fans)] ** -0.5
    length = lists.shape[1]
    is_other_place = ~np.eye(length, dtype=bool)
    totals = np.empty(len(lists))

    def add_up(rows: slice) -> None:
        # Compare all the items in this block of lists, and look each list's own pairs up.
        items, which = np.unique(lists[rows], return_inverse=True)
        which = which.reshape(-1, length)
        their_fans = fans[np.maximum(items, 0)]  # an empty place is dropped below
        cosines = (their_fans @ their_fans.T).toarray()[which[:, :, None], which[:, None, :]]
        is_listed = lists[rows] >= 0
        is_pair = is_listed[:, :, None] & is_listed[:, None, :] & is_other_place
        totals[rows] = np.where(is_pair, cosines, 0).sum(axis=(1, 2))

    for_each(add_up, blocks(len(lists), 1_000 // length, progress))
    return totals
