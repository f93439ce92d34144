"""`evaluate`, for Python and the command: from what a caller gives to a test, and its table."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.lookup import as_preferences, several
from orangecontrib.tasteogram.core.errors import EmptyLists, Refusal
from orangecontrib.tasteogram.core.methods import METHODS
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.core.ranking.given_rules import given_rules
from orangecontrib.tasteogram.core.results import Columns, frame, frame_of
from orangecontrib.tasteogram.core.settings import check
from orangecontrib.tasteogram.experiments.chance import Chance
from orangecontrib.tasteogram.experiments.evaluation import (
    Evaluation,
    EvaluationSettings,
    MethodScores,
    RulesFor,
    baselines_for,
    entrants,
    lead_columns,
    measure_columns,
    numeric_settings,
    tested,
    without_empty,
)
from orangecontrib.tasteogram.experiments.measures import PERSONAL
from orangecontrib.tasteogram.experiments.moments import moment_of
from orangecontrib.tasteogram.experiments.splitting import SPLITS, USUAL_SHARE, Kind, Splitting
from orangecontrib.tasteogram.i18n import _

NAMED: dict[str, type[Method]] = {**METHODS, "random": Chance}
WAYS: list[tuple[Kind, set[str]]] = [
    ("folds", {"folds"}),
    ("person", {"percent", "tries"}),
    ("time", {"percent"}),
    ("time", {"after"}),
]
"""Each way to split, with the options that it takes. All take a seed."""
OPTIONS = (
    "split",
    "after",
    "percent",
    "tries",
    "folds",
    "seed",
    "test",
    "sweep",
    "by_person",
    "among",
    "without",
    "at_most",
    "new",
)


class Scored(NamedTuple):
    evaluation: Evaluation
    """It has the baselines too, whether or not they were asked for."""
    asked: list[MethodScores]
    """The results of the methods that the caller named."""

    def table(self) -> Columns:
        """The results by column: a row for each recommender, or for each value of a sweep."""
        found = self.evaluation
        asked = self.asked
        columns = {"recommender": np.array([each.label for each in asked], object)}
        if found.settings.sweep:
            columns[found.settings.sweep] = np.array([each.value for each in asked], object)
        columns |= measure_columns(asked)
        columns["refusal"] = np.array([each.refusal for each in asked], object)
        columns["people"] = np.full(len(asked), found.extent.people)
        return columns | without_empty(lead_columns(found, asked, PERSONAL))


def evaluate(
    data: Any,
    methods: Iterable[Method | str],
    n: int = 10,
    *,
    split: Kind | None = None,
    after: Any = None,
    test: Any = None,
    sweep: dict[str, Sequence[float]] | None = None,
    by_person: bool = False,
    among: Any = None,
    without: Any = None,
    at_most: Mapping[str, int] | None = None,
    new: int = 0,
    progress: Progress = unwatched,
    **splitting: int,
) -> Any:
    """Test methods on what they have not seen.

    Args:
        data: anything that `fit` takes.
        methods: unfitted ones, such as `METHODS["ease"]()`; or their names, such as "ease".
            "random" is the baseline of lists that are drawn by lot.
        n: the length of a list.
        split: "folds" hides each of `folds=5` random parts in turn. "person" hides `percent=20` of
            each person's entries, in each of `tries=5`. "time" hides the latest `percent=20`.
            A `percent` of 0 is one entry of each person. `seed=0` makes the random choices.
            By default it is the split that takes the options that are given; or "time" for dated
            picks, and where a method goes by order; or else "folds".
        after: hide all that came after this day, such as "2026-11-30", or after this moment.
        test: other data to test on, in place of a split.
        sweep: one numeric setting and its values, such as {"k": [5, 20]}.
        by_person: give a row for each method and person.
        among, without, at_most, new: limit every method's lists, as in `recommend`. A hidden
            favourite that they keep out of a list counts as a miss.
        progress: called with the share done; it cancels by raising.

    Returns:
        A DataFrame with a row for each method: `recommender`, the measures (`ndcg`, `rmse`...),
        `refusal`, which says why a method could not take part, and `people`: how many people's
        lists were judged in a try. Then come each measure's lead over the baseline and that
        lead's 95% margin, such as `ndcg lead` and `ndcg margin`.

    Raises:
        Refusal: if the data cannot be split in that way, or an option would have no effect.
    """
    options = {"split": split, "after": after, **splitting}
    rules_for = partial(given_rules, among=among, without=without, at_most=at_most)
    found = scored(
        data, methods, n, options, rules_for, new=new, test=test, sweep=sweep, progress=progress
    )
    for doubt in found.evaluation.rules.doubts:
        warnings.warn(doubt, stacklevel=2)
    asked = found.evaluation._replace(results=found.asked)
    for note in asked.empty_notes():
        warnings.warn(note, EmptyLists, stacklevel=2)
    if not by_person:
        return frame_of(found.table())
    return frame(asked.by_person(), ("recommender", "person", *PERSONAL))


def scored(
    data: Any,
    methods: Iterable[Method | str],
    n: int,
    options: Mapping[str, Any],
    rules_for: RulesFor,
    *,
    new: int = 0,
    test: Any = None,
    sweep: Any = None,
    progress: Progress = unwatched,
) -> Scored:
    """`evaluate`, before it is made a table. An option that is None is not given."""
    given = {name: value for name, value in options.items() if value is not None}
    _check_names(given, has_test_data=test is not None)
    possible = _possible_splits(given)
    if len(possible) == 1:
        given["split"] = possible[0]
    chosen = [as_method(each, given.get("seed", 0)) for each in several(methods)]
    swept, values = _swept(sweep, chosen)
    data = as_preferences(data)
    if "after" in given:
        given["after"] = moment_of(given["after"], data)
    settings = EvaluationSettings(**given, n=n, sweep=swept, values=values, new=new)
    settings = settings.suited(data, chosen, usual=Splitting(possible[0], USUAL_SHARE))
    asked = entrants(chosen, settings)
    baselines = [
        MethodScores.of_baseline(each) for each in baselines_for(data) if each not in chosen
    ]
    other = None if test is None else as_preferences(test)
    return Scored(tested(data, [*asked, *baselines], settings, other, progress, rules_for), asked)


def _check_names(given: Mapping[str, Any], has_test_data: bool) -> None:
    """Refuse an option that a test does not have, or that means nothing with test data."""
    for name in given:
        if name not in OPTIONS:
            message = _("A test has no option {name}. It has: {names}.")
            raise Refusal(message.format(name=name, names=", ".join(OPTIONS)))
        if has_test_data and name != "seed":
            message = _("With test data nothing is hidden, so leave out {name}.")
            raise Refusal(message.format(name=name))


def _possible_splits(given: Mapping[str, Any]) -> list[Kind]:
    """The ways to split that would use every given option, the usual one first."""
    split = given.get("split")
    check("split", split, SPLITS)
    options = given.keys() - {"split", "seed"}
    possible = [kind for kind, takes in WAYS if split in (None, kind) and options <= takes]
    if not possible:
        message = _(
            "These do not go together: {names}. The split folds takes folds; person takes "
            "percent and tries; and time takes either percent or after."
        )
        names = [f"split={split}" if name == "split" else name for name in given if name != "seed"]
        raise Refusal(message.format(names=", ".join(names)))
    return possible


def as_method(given: Any, seed: int) -> Method:
    """A name, or a class, stands for the method with its default settings."""
    if isinstance(given, str) and given in NAMED:
        given = NAMED[given]
    if given is Chance:
        return Chance(seed)
    if isinstance(given, type) and issubclass(given, Method):
        return given()
    if isinstance(given, Method):
        return given
    if isinstance(given, str):
        message = _("There is no method {name}. The methods are: {names}.")
        raise Refusal(message.format(name=given, names=", ".join(NAMED)))
    message = _("A test takes methods that are not fitted yet, or their names: {names}.")
    raise Refusal(message.format(names=", ".join(NAMED)))


def _swept(sweep: Any, methods: list[Method]) -> tuple[str, tuple[float, ...]]:
    """The name of the setting to sweep, or "" for none; and the values to try."""
    if not sweep:
        return "", ()
    if not isinstance(sweep, Mapping) or len(sweep) > 1:
        raise Refusal(_("Sweep one setting at a time: give a dict of its name and its values."))
    ((name, values),) = sweep.items()
    names = list(dict.fromkeys(each for method in methods for each in numeric_settings(method)))
    if name not in names:
        message = _("None of these methods has a numeric setting {name}. They have: {names}.")
        raise Refusal(message.format(name=name, names=", ".join(names) or "–"))
    values = several(values)
    if not all(isinstance(value, Real) for value in values):
        raise Refusal(_("The values of {name} to sweep must be numbers.").format(name=name))
    return name, tuple(values)
