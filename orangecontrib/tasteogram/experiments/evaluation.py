"""A fair test: hide some picks or ratings, fit each method to the rest, and see what it finds.

All methods meet the same hidden entries. A *favourite* is a hidden pick, or a hidden rating that
is high enough to be one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.preferences import Preferences, only_entries, rows_of
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.settings import Range, Settings, setting
from orangecontrib.tasteogram.i18n import _

MOST_TESTED = 1_000
"""In larger data, only so many people, drawn anew for each try, have something hidden."""
SWEPT = (1, 2, 3, 5, 8, 13, 20, 40)


@dataclass(frozen=True)
class Trial(Settings):
    percent: int = setting(0, Range(0, 100))
    """Of each person's picks or ratings. At least one is hidden, and at least one stays."""
    n: int = setting(5, Range(1, 50))
    tries: int = setting(5, Range(1, 100))
    sweep: bool = False
    seed: int = setting(0, Range(0))


class Measures(NamedTuple):
    """Precision, recall and nDCG are means over the people who have a hidden favourite."""

    hits: float
    """The favourites that are in their owner's list."""
    precision: float
    """Hits over the n places of a list."""
    recall: float
    """Hits over the person's favourites."""
    ndcg: float
    """A hit in place p counts 1 / log2(p + 1); over what the best possible list would get."""
    coverage: float
    """The share of the items that are in any list."""
    rmse: float = np.nan
    mae: float = np.nan
    unscored: float = np.nan
    """The share of hidden ratings with no prediction. They count as the mean of the others."""


_UNKNOWN = Measures(*[np.nan] * 5)


@dataclass(frozen=True, eq=False)
class Result:
    method: Method
    label: str
    series: int
    """The same for all values of k in one method's sweep; 0 for `popular`."""
    tries: list[Measures]
    refusal: str = ""

    @property
    def mean(self) -> Measures:
        return Measures(*np.mean(self.tries or [_UNKNOWN], axis=0).tolist())

    @property
    def spread(self) -> Measures:
        """The standard deviation from try to try."""
        if len(self.tries) < 2:
            return _UNKNOWN
        return Measures(*np.std(self.tries, axis=0, ddof=1).tolist())


class Evaluation(NamedTuple):
    results: list[Result]
    """`popular` comes first."""
    favourites: float
    """Hidden in a try, on average."""
    sampled: bool


def split(data: Preferences, percent: int, seed: Any) -> tuple[Preferences, Preferences]:
    """What a method may see, and what is hidden. The choice does not look at any rating."""
    random, values = np.random.default_rng(seed), data.values
    sizes, rows = np.diff(values.indptr), rows_of(values)
    tested, counts = (
        random.permutation(np.flatnonzero(sizes > 1))[:MOST_TESTED],
        np.zeros_like(sizes),
    )
    counts[tested] = np.clip(sizes[tested] * percent // 100, 1, sizes[tested] - 1)
    place = np.empty(values.nnz, dtype=int)
    place[np.argsort(rows + random.random(values.nnz))] = (
        np.arange(values.nnz) - values.indptr[rows]
    )
    hidden = place < counts[rows]
    seen = data.with_values(only_entries(values, ~hidden))
    return seen, data.with_values(only_entries(values, hidden))


def list_measures(
    model: Model, hidden: Preferences, n: int, progress: Progress = unwatched
) -> Measures:
    people = np.flatnonzero(hidden.pick_counts)
    if not len(people):
        return Measures(0, np.nan, np.nan, np.nan, np.nan)
    lists, width = model.lists(n, people, progress=progress).items, len(hidden.items)
    favourites = rows_of(hidden.picks) * width + hidden.picks.indices
    hit = np.isin(people[:, None] * width + lists, favourites) & (lists >= 0)
    gains, wanted = 1 / np.log2(np.arange(hit.shape[1]) + 2), hidden.pick_counts[people]
    best = np.cumsum(gains)[np.minimum(wanted, len(gains)) - 1]
    return Measures(
        float(hit.sum()),
        float(hit.sum(axis=1).mean() / n),
        float((hit.sum(axis=1) / wanted).mean()),
        float((hit @ gains / best).mean()),
        len(np.unique(lists[lists >= 0])) / width,
    )


def rating_errors(model: Model, hidden: Preferences) -> dict[str, float]:
    predicted = model.pair_scores(rows_of(hidden.values), hidden.values.indices)
    unscored = np.isnan(predicted)
    errors = np.where(unscored, model.data.values.data.mean(), predicted) - hidden.values.data
    rmse, mae = float(np.sqrt((errors**2).mean())), float(np.abs(errors).mean())
    return {"rmse": rmse, "mae": mae, "unscored": float(unscored.mean())}


def evaluate(
    data: Preferences, methods: Iterable[Method], trial: Trial, progress: Progress = unwatched
) -> Evaluation:
    data = data.in_name_order()
    testable = int((np.diff(data.values.indptr) > 1).sum())
    if testable < 2:
        raise Refusal(_("The test needs at least two people with two or more picks or ratings."))
    entrants: dict[Method, int] = {}
    for series, method in enumerate(dict.fromkeys([Popular(), *methods])):
        for variant in _swept(method) if trial.sweep else [method]:
            entrants.setdefault(variant, series)
    labels = distinct(method.label for method in entrants)
    results = [
        Result(method, label, entrants[method], []) for method, label in zip(entrants, labels)
    ]
    favourites, steps = 0, trial.tries * len(results)
    for number in range(trial.tries):
        seen, hidden = split(data, trial.percent, [trial.seed, number])
        favourites += hidden.picks.nnz
        for i, result in enumerate(results):
            step = number * len(results) + i
            if not result.refusal:
                try:
                    share = part(progress, step / steps, (step + 1) / steps)
                    result.tries.append(_tried(result.method, seen, hidden, trial.n, share))
                except Refusal as refusal:
                    results[i] = replace(result, tries=[], refusal=str(refusal))
    return Evaluation(results, favourites / trial.tries, testable > MOST_TESTED)


def _swept(method: Any) -> list[Method]:
    return [replace(method, k=k) for k in SWEPT] if hasattr(method, "k") else [method]


def _tried(
    method: Method, seen: Preferences, hidden: Preferences, n: int, progress: Progress
) -> Measures:
    progress(0)
    model = method.fit(seen, part(progress, 0, 0.6))
    measures = list_measures(model, hidden, n, part(progress, 0.6, 1))
    return measures._replace(**rating_errors(model, hidden)) if model.predicts_ratings else measures
