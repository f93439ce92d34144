"""A fair test: hide some picks or ratings, fit each method to the rest, and see what it finds.

All methods meet the same hidden entries.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.averages import MeanAndBiases
from orangecontrib.tasteogram.core.methods.base import Method, taken_by
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.settings import Range, check, setting
from orangecontrib.tasteogram.experiments.chance import Chance
from orangecontrib.tasteogram.experiments.measures import (
    ERRORS,
    PERSONAL,
    Measures,
    Tally,
    measured,
)
from orangecontrib.tasteogram.experiments.splitting import Split, Splitting, by_test_data
from orangecontrib.tasteogram.i18n import _

MOST_LISTED = 5_000
"""In larger data, the lists of only so many people are judged in a try."""
MOST_SWEPT = 20


@dataclass(frozen=True)
class Trial(Splitting):
    n: int = setting(5, Range(1, 100))
    sweep: str = ""
    """The name of a numeric setting, which each method that has it tries several values of."""
    values: tuple[float, ...] = ()
    """Those values; by default the ones that the setting declares."""


@dataclass(eq=False)
class Result:
    method: Method
    label: str
    series: int
    """The same for all values in one method's sweep; 0 for a baseline."""
    value: float | None = None
    """That of the swept setting."""
    tries: list[Measures] = field(default_factory=list)
    tally: Tally | None = None
    """Of all tries together."""
    listed: np.ndarray | None = None
    """How many lists each item was in, in an average try."""
    refusal: str = ""
    why_empty: str = ""
    """Why every list of the last try was empty, if it was so."""

    @property
    def mean(self) -> Measures:
        return self._over_tries(np.mean, 1)

    @property
    def spread(self) -> Measures:
        """The standard deviation from try to try."""
        return self._over_tries(lambda values: np.std(values, ddof=1), 2)

    def _over_tries(self, summary: Any, fewest: int) -> Measures:
        known = (column[~np.isnan(column)] for column in np.transpose(self.tries))
        return Measures(
            *(float(summary(each)) if len(each) >= fewest else np.nan for each in known)
        )


class Lead(NamedTuple):
    """By how much one method's figure is above another's, give or take the `margin`."""

    difference: float
    margin: float

    @property
    def is_clear(self) -> bool:
        return abs(self.difference) > self.margin + 1e-12


def lead(result: Result, other: Result, measure: str, sure: float = 0.95) -> Lead:
    difference = getattr(result.mean, measure) - getattr(other.mean, measure)
    if result.tally is None or other.tally is None or measure not in PERSONAL:
        return Lead(difference, np.nan)
    margin = result.tally.margin(other.tally, measure, sure)
    return Lead(difference, margin / len(result.tries) if measure == "hits" else margin)


class Extent(NamedTuple):
    """What the test covered. Entries are those of an average try; see `Split` for the last four."""

    has_test_data: bool
    sampled: bool
    """Whether more people had a hidden favourite than were tested."""
    people: int
    """Those whose lists were judged in any try."""
    favourites: int
    strangers: int
    undated: int
    repeated: int
    moment: str = ""


class Evaluation(NamedTuple):
    results: list[Result]
    trial: Trial
    people: Names
    items: Names
    popularity: np.ndarray
    """How many picks each item had in what the methods saw, in an average try."""
    extent: Extent

    def baseline(self, measure: str) -> Result | None:
        """What a method should beat: the averages in its errors, and popularity in its lists."""
        wanted = MeanAndBiases() if measure in ERRORS else Popular()
        return next((result for result in self.results if result.method == wanted), None)

    def empty_notes(self) -> list[str]:
        """Why a method's figures are 0, if it made no list at all."""
        return [f"{each.label}: {each.why_empty}" for each in self.results if each.why_empty]

    def by_person(self) -> list[tuple[Any, ...]]:
        """For each method and tested person: the label, the name, and the `PERSONAL` measures."""
        rows = []
        for result in self.results:
            if result.tally is not None:
                figures = np.column_stack(list(result.tally.by_person().values()))
                for person in np.flatnonzero(result.tally.counts.any(axis=0)).tolist():
                    rows.append((result.label, self.people[person], *figures[person].tolist()))
        return rows


ONE_FROM_EACH = Splitting("person", percent=0)
"""The test that a class can follow."""


def compared(
    data: Preferences,
    methods: Iterable[Method],
    trial: Trial,
    test: Preferences | None = None,
    progress: Progress = unwatched,
) -> Evaluation:
    """`popular`, each of the methods once, the averages if there are ratings, and chance."""
    baselines = [*baselines_for(data), Chance(trial.seed)]
    others = [method for method in dict.fromkeys(methods) if method not in baselines]
    popular, *rest = (Result(method, method.legend, 0) for method in baselines)
    results = [popular, *entrants(others, trial), *rest]
    return tested(data, results, trial.suited(data, others, ONE_FROM_EACH), test, progress)


def baselines_for(data: Preferences) -> list[Method]:
    """What leads are measured from."""
    return [Popular(), MeanAndBiases()] if data.rated else [Popular()]


def numeric_settings(method: Method) -> dict[str, Range]:
    return {name: each for name, each in method.allowed().items() if isinstance(each, Range)}


def entrants(methods: Iterable[Method], trial: Trial) -> list[Result]:
    """An empty result for each method or, in a sweep, for each of its values."""
    if len(trial.values) > MOST_SWEPT:
        raise Refusal(_("Try at most {limit} values at a time.").format(limit=MOST_SWEPT))
    results = []
    for series, method in enumerate(methods, 1):
        allowed = numeric_settings(method).get(trial.sweep)
        if allowed is None:
            results.append(Result(method, method.legend, series))
            continue
        for value in sorted(set(trial.values or (v for v in allowed.steps if v in allowed))):
            value = int(value) if allowed.whole and value % 1 == 0 else value
            check(trial.sweep, value, allowed)
            changed: dict[str, Any] = {trial.sweep: value}
            variant = replace(method, **changed)
            named = f"{variant.legend}, {trial.sweep}={value:g}"
            tells = not method.name and f"{value:g}" in variant.label.partition("(")[2]
            results.append(Result(variant, variant.label if tells else named, series, value))
    return results


def tested(
    data: Preferences,
    results: list[Result],
    trial: Trial,
    test: Preferences | None,
    progress: Progress,
) -> Evaluation:
    """Fill in the results. The `trial` has been `suited` to the data."""
    for result, label in zip(results, distinct(result.label for result in results)):
        result.label = label
        if result.method.has_seen_data and test is None:
            result.refusal = _(
                "Its profiles were set by hand, with all the ratings in view. Give it Test Data."
            )
    data = taken_by((result.method for result in results), data)
    if test is None:
        splits, count = trial.splits(data), trial.count
    else:
        splits, count = iter([by_test_data(data, test)]), 1
    sizes, popularity, sampled, steps = [], [], False, count * len(results)
    judged: set[int] = set()
    for number, split in enumerate(splits):
        favourites = split.hidden.pick_counts
        people = np.flatnonzero(favourites)
        sampled |= len(people) > MOST_LISTED
        people = np.sort(np.random.default_rng(trial.seed).permutation(people)[:MOST_LISTED])
        left_out = split.strangers, split.undated, split.repeated
        sizes.append((favourites[people].sum(), *left_out))
        judged.update(people.tolist())
        popularity.append(split.seen.popularity)
        for step, result in enumerate(results, number * len(results)):
            share = part(progress, step / steps, (step + 1) / steps)
            share(0)
            if not result.refusal:
                _try(result, split, trial.n, people, share)
    counts = map(round, np.mean(sizes, axis=0).tolist())
    extent = Extent(test is not None, sampled, len(judged), *counts)._replace(moment=split.moment)
    seen = split.seen  # every try has the same people and items
    return Evaluation(results, trial, seen.people, seen.items, np.mean(popularity, axis=0), extent)


def _try(result: Result, split: Split, n: int, people: np.ndarray, progress: Progress) -> None:
    """Add one try to the result."""
    try:
        model = result.method.fit(split.seen, part(progress, 0, 0.6))
        measures, tally, listed, why_empty = measured(
            model, split.hidden, n, people, part(progress, 0.6, 1)
        )
    except Refusal as refusal:
        result.tries, result.tally, result.listed, result.refusal = [], None, None, str(refusal)
        return
    result.tries.append(measures)
    result.why_empty = why_empty
    if result.tally is None or result.listed is None:
        result.tally, result.listed = tally, listed
    else:
        result.tally += tally
        result.listed += (listed - result.listed) / len(result.tries)
