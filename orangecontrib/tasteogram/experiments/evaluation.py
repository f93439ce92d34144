"""A fair test: hide some picks or ratings, fit each method to the rest, and see what it finds.

All methods meet the same hidden entries.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.given import as_preferences
from orangecontrib.tasteogram.core.methods.averages import MeanAndBiases
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.methods.results import frame
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.settings import Range, check, setting
from orangecontrib.tasteogram.experiments.measures import (
    ERRORS,
    PERSONAL,
    Measures,
    Tally,
    measured,
)
from orangecontrib.tasteogram.experiments.splitting import Splitting, by_test_data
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
    refusal: str = ""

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


class Evaluation(NamedTuple):
    results: list[Result]
    trial: Trial
    people: Names
    favourites: float
    """Hidden in a try, on average."""
    sampled: bool
    repeated: int | None
    """How many entries of the test data were in the data too; None with no test data."""

    def baseline(self, measure: str) -> Result | None:
        """What a method should beat: the averages in its errors, and popularity in its lists."""
        wanted = MeanAndBiases() if measure in ERRORS else Popular()
        return next((result for result in self.results if result.method == wanted), None)

    def by_person(self) -> list[tuple[Any, ...]]:
        """For each method and tested person: the label, the name, and the `PERSONAL` measures."""
        rows = []
        for result in self.results:
            if result.tally is not None:
                figures = np.column_stack(list(result.tally.by_person().values()))
                for person in np.flatnonzero(result.tally.counts.any(axis=0)).tolist():
                    rows.append((result.label, self.people[person], *figures[person].tolist()))
        return rows


def compared(
    data: Preferences,
    methods: Iterable[Method],
    trial: Trial,
    test: Preferences | None = None,
    progress: Progress = unwatched,
) -> Evaluation:
    """`popular`, each of the methods once and, on ratings, the averages."""
    baselines = [Popular(), *[MeanAndBiases()] * data.rated]
    others = [method for method in dict.fromkeys(methods) if method not in baselines]
    popular, *averages = (Result(method, method.legend, 0) for method in baselines)
    return _tested(data, [popular, *_entrants(others, trial), *averages], trial, test, progress)


def evaluate(
    data: Any,
    methods: Iterable[Method],
    n: int = 10,
    *,
    split: str = "folds",
    test: Any = None,
    sweep: dict[str, Sequence[float]] | None = None,
    by_person: bool = False,
    progress: Progress = unwatched,
    **splitting: int,
) -> Any:
    """Test methods on what they have not seen.

    Args:
        data: anything that `fit` takes.
        methods: unfitted ones, such as `METHODS["ease"]()`.
        n: the length of a list.
        split: "folds" hides each of `folds=5` random parts in turn. "person" hides `percent=20` of
            each person's entries, in each of `tries=5`. "time" hides the latest `percent=20`.
            A `percent` of 0 is one entry of each person. `seed=0` makes the random choices.
        test: other data to test on, in place of a split.
        sweep: one numeric setting and its values, such as {"k": [5, 20]}.
        by_person: give a row for each method and person.
        progress: called with the share done; it cancels by raising.

    Returns:
        A DataFrame with a row for each method: `recommender`, the measures (`ndcg`, `rmse`...), and
        `refusal`, which says why a method could not take part.

    Raises:
        Refusal: if the data cannot be split in that way.
    """
    if len(sweep or {}) > 1:
        raise Refusal(_("Sweep one setting at a time."))
    name, values = next(iter((sweep or {"": ()}).items()))
    settings: dict[str, Any] = {"percent": 20, **splitting, "split": split}
    trial = Trial(**settings, n=n, sweep=name, values=tuple(values))
    entrants = _entrants([methods] if isinstance(methods, Method) else methods, trial)
    other = None if test is None else as_preferences(test)
    found = _tested(as_preferences(data), entrants, trial, other, progress)
    if by_person:
        return frame(found.by_person(), ("recommender", "person", *PERSONAL))
    rows = [(each.label, *[each.value] * bool(name), *each.mean, each.refusal) for each in entrants]
    return frame(rows, ("recommender", *[name] * bool(name), *Measures._fields, "refusal"))


def numeric_settings(method: Method) -> dict[str, Range]:
    return {name: each for name, each in method.allowed().items() if isinstance(each, Range)}


def _entrants(methods: Iterable[Method], trial: Trial) -> list[Result]:
    if len(trial.values) > MOST_SWEPT:
        raise Refusal(_("Try at most {limit} values at a time.").format(limit=MOST_SWEPT))
    entrants = []
    for series, method in enumerate(methods, 1):
        allowed = numeric_settings(method).get(trial.sweep)
        if allowed is None:
            entrants.append(Result(method, method.legend, series))
            continue
        for value in sorted(set(trial.values or (v for v in allowed.steps if v in allowed))):
            value = int(value) if allowed.whole and value % 1 == 0 else value
            check(trial.sweep, value, allowed)
            changed: dict[str, Any] = {trial.sweep: value}
            variant = replace(method, **changed)
            named = f"{variant.legend}, {trial.sweep}={value:g}"
            tells = not method.name and f"{value:g}" in variant.label.partition("(")[2]
            entrants.append(Result(variant, variant.label if tells else named, series, value))
    return entrants


def _tested(
    data: Preferences,
    results: list[Result],
    trial: Trial,
    test: Preferences | None,
    progress: Progress,
) -> Evaluation:
    for result, label in zip(results, distinct(result.label for result in results)):
        result.label = label
        if result.method.has_seen_data and test is None:
            result.refusal = _(
                "Its profiles were set by hand, with all the ratings in view. Give it Test Data."
            )
    data, repeated, favourites, sampled = data.in_name_order(), None, 0, False
    if test is None:
        splits, count = trial.splits(data), trial.count
    else:
        given, repeated = by_test_data(data, test)
        splits, count, data = iter([given]), 1, given[0]
    steps = count * len(results)
    for number, (seen, hidden) in enumerate(splits):
        people = np.flatnonzero(hidden.pick_counts)
        sampled |= len(people) > MOST_LISTED
        people = np.sort(np.random.default_rng(trial.seed).permutation(people)[:MOST_LISTED])
        favourites += hidden.pick_counts[people].sum()
        for step, result in enumerate(results, number * len(results)):
            share = part(progress, step / steps, (step + 1) / steps)
            share(0)
            if result.refusal:
                continue
            try:
                model = result.method.fit(seen, part(share, 0, 0.6))
                measures, tally = measured(model, hidden, trial.n, people, part(share, 0.6, 1))
            except Refusal as refusal:
                result.tries, result.tally, result.refusal = [], None, str(refusal)
            else:
                result.tries.append(measures)
                result.tally = tally if result.tally is None else result.tally + tally
    return Evaluation(results, trial, data.people, favourites / count, sampled, repeated)
