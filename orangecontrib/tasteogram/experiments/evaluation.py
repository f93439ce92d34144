"""A fair test: hide some picks or ratings, fit each method to the rest, and see what it finds.

All methods meet the same hidden entries.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.averages import MeanAndBiases
from orangecontrib.tasteogram.core.methods.base import Method, taken_by
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.ranking.cold_start import PLACES
from orangecontrib.tasteogram.core.ranking.rules import NO_RULES, Rules
from orangecontrib.tasteogram.core.results import Columns
from orangecontrib.tasteogram.core.settings import Range, check, setting
from orangecontrib.tasteogram.experiments.chance import Chance
from orangecontrib.tasteogram.experiments.measures import (
    ERRORS,
    PERSONAL,
    Measured,
    Measures,
    Tally,
    measured,
)
from orangecontrib.tasteogram.experiments.splitting import Split, Splitting, by_test_data
from orangecontrib.tasteogram.i18n import _

MOST_LISTED = 5_000
"""In larger data, the lists of only so many people are judged in a try."""
MOST_SWEPT = 20

RulesFor = Callable[[Preferences], Rules]
"""Gives the rules for the lists, by the positions that the data has in the test."""


def _no_rules(data: Preferences) -> Rules:
    return NO_RULES


@dataclass(frozen=True)
class EvaluationSettings(Splitting):
    """How a test is run: how the data is split, how long the lists are, and what is swept."""

    n: int = setting(5, Range(1, 100))
    sweep: str = ""
    """The name of a numeric setting, which each method that has it tries several values of."""
    values: tuple[float, ...] = ()
    """Those values; by default the ones that the setting declares."""
    new: int = setting(0, PLACES)
    """How many places in each list are kept for items that nobody has picked or rated yet."""


@dataclass(eq=False)
class MethodScores:
    """How one method did, in all the tries so far."""

    method: Method
    label: str
    series: int
    """The same for all values in one method's sweep; 0 for a baseline."""
    value: float | None = None
    """The value of the swept setting."""
    tries: list[Measures] = field(default_factory=list)
    tally: Tally | None = None
    """Each person's figures, from all tries together."""
    listed: np.ndarray | None = None
    """How many lists each item was in, in an average try."""
    refusal: str = ""
    why_empty: str = ""
    """Why every list of the last try was empty, if it was so."""

    @classmethod
    def of_baseline(cls, method: Method) -> "MethodScores":
        return cls(method, method.legend, series=0)

    def add_try(self, found: Measured) -> None:
        """Add one more try's measures to this method's results."""
        self.tries.append(found.measures)
        self.why_empty = found.why_empty
        if self.tally is None or self.listed is None:
            self.tally = found.tally
            self.listed = found.listed
        else:
            self.tally += found.tally
            self.listed += (found.listed - self.listed) / len(self.tries)  # a running mean

    def withdraw(self, refusal: Refusal) -> None:
        """A method that cannot take one try keeps no figures, as they would not be comparable."""
        self.refusal = str(refusal)
        self.tries = []
        self.tally = None
        self.listed = None

    @property
    def mean(self) -> Measures:
        return self._over_tries(np.mean, fewest=1)

    @property
    def spread(self) -> Measures:
        """The standard deviation from try to try."""
        return self._over_tries(lambda values: np.std(values, ddof=1), fewest=2)

    def _over_tries(self, summary: Any, fewest: int) -> Measures:
        """Each measure summed up over the tries that have it, if those are at least `fewest`."""
        figures = {}
        for name, by_try in zip(Measures._fields, np.transpose(self.tries)):
            known = by_try[~np.isnan(by_try)]
            if len(known) >= fewest:
                figures[name] = float(summary(known))
        return Measures(**figures)


class Lead(NamedTuple):
    """By how much one method's figure is above another's, give or take the `margin`."""

    difference: float
    margin: float

    @property
    def is_clear(self) -> bool:
        return abs(self.difference) > self.margin + 1e-12


def lead(result: MethodScores, other: MethodScores, measure: str, sure: float = 0.95) -> Lead:
    """By how much one method is ahead of the other, with the margin that luck could give."""
    difference = getattr(result.mean, measure) - getattr(other.mean, measure)
    if result.tally is None or other.tally is None or measure not in PERSONAL:
        return Lead(difference, np.nan)
    margin = result.tally.margin(other.tally, measure, sure)
    if measure == "hits":  # the tally has those of all the tries, and the figure is one try's
        margin /= len(result.tries)
    return Lead(difference, margin)


class Extent(NamedTuple):
    """What the test covered. Entries are those of an average try; see `Split` for the last four."""

    has_test_data: bool
    sampled: bool
    """Whether more people had a hidden favourite than were tested."""
    people: int
    """How many people's lists were judged in any try."""
    favourites: int
    strangers: int
    undated: int
    repeated: int
    moment: str = ""


class Evaluation(NamedTuple):
    results: list[MethodScores]
    settings: EvaluationSettings
    people: Names
    items: Names
    popularity: np.ndarray
    """How many picks each item had in what the methods saw, in an average try."""
    extent: Extent
    rules: Rules = NO_RULES
    """What limited every method's lists, with a row for each person in the whole data."""

    def baseline(self, measure: str) -> MethodScores | None:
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
    settings: EvaluationSettings,
    test: Preferences | None = None,
    progress: Progress = unwatched,
    rules_for: RulesFor = _no_rules,
) -> Evaluation:
    """Test `popular`, each of the methods once, the averages if there are ratings, and chance."""
    baselines = [*baselines_for(data), Chance(settings.seed)]
    others = [method for method in dict.fromkeys(methods) if method not in baselines]
    popular, *rest = map(MethodScores.of_baseline, baselines)
    results = [popular, *entrants(others, settings), *rest]
    settings = settings.suited(data, others, ONE_FROM_EACH)
    return tested(data, results, settings, test, progress, rules_for)


def baselines_for(data: Preferences) -> list[Method]:
    """The methods that a lead is measured from."""
    return [Popular(), MeanAndBiases()] if data.rated else [Popular()]


def numeric_settings(method: Method) -> dict[str, Range]:
    return {name: each for name, each in method.allowed().items() if isinstance(each, Range)}


def entrants(methods: Iterable[Method], settings: EvaluationSettings) -> list[MethodScores]:
    """An empty result for each method or, in a sweep, for each of its values."""
    if len(settings.values) > MOST_SWEPT:
        raise Refusal(_("Try at most {limit} values at a time.").format(limit=MOST_SWEPT))
    results = []
    for series, method in enumerate(methods, 1):
        allowed = numeric_settings(method).get(settings.sweep)
        if allowed is None:
            results.append(MethodScores(method, method.legend, series))
            continue
        values = settings.values or [step for step in allowed.steps if step in allowed]
        for value in sorted(set(values)):
            if allowed.whole and value % 1 == 0:
                value = int(value)
            check(settings.sweep, value, allowed)
            results.append(_with_setting(method, settings.sweep, value, series))
    return results


def _with_setting(method: Method, name: str, value: float, series: int) -> MethodScores:
    """An empty result for the method with this value, under a label that shows the value."""
    changed: dict[str, Any] = {name: value}
    variant = replace(method, **changed)
    if not method.name and name in variant.shown_in_label:
        return MethodScores(variant, variant.label, series, value)
    return MethodScores(variant, f"{variant.legend}, {name}={value:g}", series, value)


def tested(
    data: Preferences,
    results: list[MethodScores],
    settings: EvaluationSettings,
    test: Preferences | None,
    progress: Progress,
    rules_for: RulesFor,
) -> Evaluation:
    """Fill in the results. The `settings` has been `suited` to the data."""
    for result, label in zip(results, distinct(result.label for result in results)):
        result.label = label
        if result.method.has_seen_data and test is None:
            result.refusal = _(
                "Its profiles were set by hand, with all the ratings in view. Give it Test Data."
            )
    data = taken_by((result.method for result in results), data)
    rules = rules_for(data)
    if settings.new and (obstacle := Features(data).obstacle):
        raise Refusal(obstacle)
    splits = settings.splits(data) if test is None else iter([by_test_data(data, test)])
    steps = len(results) * (settings.count if test is None else 1)

    extents = []
    popularity = []
    judged: set[int] = set()
    for number, split in enumerate(splits):
        people = _people_to_judge(split, settings.seed)
        judged.update(people.tolist())
        extents.append(_extent_of(split, people, has_test_data=test is not None))
        popularity.append(split.seen.popularity)
        seen_rules = rules.of(data.people.find(split.seen.people))  # a split keeps every item
        for step, result in enumerate(results, number * len(results)):
            share = part(progress, step / steps, (step + 1) / steps)
            share(0)
            if not result.refusal:
                _try(result, split, settings, people, seen_rules, share)

    seen = split.seen  # every try has the same people and items
    extent = _average_extent(extents, people=len(judged))
    return Evaluation(
        results, settings, seen.people, seen.items, np.mean(popularity, axis=0), extent, rules
    )


def _people_to_judge(split: Split, seed: int) -> np.ndarray:
    """Those who have a hidden favourite; of very many, a sample."""
    people = np.flatnonzero(split.hidden.pick_counts)
    return np.sort(np.random.default_rng(seed).permutation(people)[:MOST_LISTED])


def _extent_of(split: Split, people: np.ndarray, has_test_data: bool) -> Extent:
    """How much one try tests, when only `people` of those with hidden entries are tested."""
    favourites = split.hidden.pick_counts
    return Extent(
        has_test_data,
        sampled=bool(np.count_nonzero(favourites) > len(people)),
        people=len(people),
        favourites=int(favourites[people].sum()),
        strangers=split.strangers,
        undated=split.undated,
        repeated=split.repeated,
        moment=split.moment,
    )


def _average_extent(extents: list[Extent], people: int) -> Extent:
    """How much a usual try tested. `people` is how many were tested in any of them."""
    return extents[-1]._replace(
        sampled=any(each.sampled for each in extents),
        people=people,
        favourites=round(fmean(each.favourites for each in extents)),
        strangers=round(fmean(each.strangers for each in extents)),
        undated=round(fmean(each.undated for each in extents)),
        repeated=round(fmean(each.repeated for each in extents)),
    )


def _try(
    result: MethodScores,
    split: Split,
    settings: EvaluationSettings,
    people: np.ndarray,
    rules: Rules,
    progress: Progress,
) -> None:
    """Fit the result's method to what may be seen, and judge it by what is hidden."""
    try:
        model = result.method.fit(split.seen, part(progress, 0, 0.6))
        judging = part(progress, 0.6, 1)
        found = measured(
            model, split.hidden, settings.n, people, judging, rules=rules, new=settings.new
        )
        result.add_try(found)
    except Refusal as refusal:
        result.withdraw(refusal)


def measure_columns(results: Sequence[MethodScores]) -> Columns:
    means = np.reshape([result.mean for result in results], (-1, len(Measures._fields)))
    return dict(zip(Measures._fields, means.T))


def lead_columns(
    found: Evaluation, results: Sequence[MethodScores], measures: Iterable[str]
) -> Columns:
    """For each of these measures, the lead over the baseline, and half of its 95% interval.

    A measure has none unless each person has a figure of it, and it has a baseline.
    """
    columns = {}
    for name in measures:
        if name in PERSONAL and (baseline := found.baseline(name)) is not None:
            leads = [lead(result, baseline, name) for result in results]
            columns[f"{name} lead"] = np.array([each.difference for each in leads])
            columns[f"{name} margin"] = np.array([each.margin for each in leads])
    return columns


def without_empty(columns: Columns) -> Columns:
    """The columns in which some method has a figure."""
    return {name: cells for name, cells in columns.items() if not np.isnan(cells).all()}
