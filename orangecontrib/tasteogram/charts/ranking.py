"""Charts in order of the cosine between the table's profile and each chart's heuristics."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.charts.fields import Field, usable_fields
from orangecontrib.tasteogram.charts.kinds import charts, drawable
from orangecontrib.tasteogram.charts.profile import features, profile
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing

FILE = Path(__file__).with_name("heuristics.csv")

Heuristics = dict[str, dict[str, float]]
"""How much each chart wants each feature, by the chart and then by the feature."""


class Suggestion(NamedTuple):
    chart: str
    cosine: float
    fields: list[Field]
    left_out: tuple[str, ...] = ()
    """The names of the chosen columns that it has no place for."""


class Ranking(NamedTuple):
    profile: dict[str, float]
    heuristics: Heuristics
    suggestions: list[Suggestion]
    notes: list[str]


def shipped_heuristics() -> Heuristics:
    """Read heuristics.csv, which has a row for each feature and a column for each chart."""
    heuristics: Heuristics = {}
    for row in csv.DictReader(FILE.read_text(encoding="utf-8").splitlines()):
        feature = row.pop("feature")
        for chart, weight in row.items():
            heuristics.setdefault(chart, {})[feature] = float(weight)
    return heuristics


def heuristics_from(fields: list[Field]) -> Heuristics:
    """Read a user's table that is laid out as heuristics.csv. A missing cell or feature is 0."""
    feature_column = next(
        (field for field in fields if match_key(field.name) == "feature" and field.labels), None
    )
    if feature_column is None or not feature_column.known.all():
        raise Refusal(_("The Heuristics table needs a column named feature, filled in every row."))
    names = [match_key(feature_column.text(value)) for value in feature_column.values]
    columns = {match_key(field.name): field for field in fields if field is not feature_column}
    _check_names(names, known=list(features()))
    _check_names(list(columns), known=list(charts()))
    return {chart: dict(zip(names, _numbers(field))) for chart, field in columns.items()}


def _check_names(given: list[str], known: list[str]) -> None:
    for name in given:
        if name not in known or given.count(name) > 1:
            message = _(
                "The Heuristics table has {name}, which is unknown or repeated. Use: {names}."
            )
            raise Refusal(message.format(name=name, names=listing(known, 20)))


def _numbers(field: Field) -> list[float]:
    """Read a chart's column of weights, or refuse it."""
    message = _("In the Heuristics table, column {name} must hold numbers.").format(name=field.name)
    try:
        # They go through their text, because Orange reads a column of only 0 and 1 as categories.
        numbers = [0.0 if np.isnan(value) else float(field.text(value)) for value in field.values]
    except ValueError:
        raise Refusal(message) from None
    if not np.isfinite(numbers).all():
        raise Refusal(message)
    return numbers


def rank_charts(fields: list[Field], heuristics: Heuristics) -> Ranking:
    """Rank the charts that can be drawn from these columns, by how well each suits them."""
    fields, notes = usable_fields(fields)
    table_profile = profile(fields)
    offered = np.array(list(table_profile.values()))
    suggestions = []
    for chart, columns in drawable(fields).items():
        weights = heuristics.get(chart, {})
        wanted = np.array([weights.get(feature, 0) for feature in table_profile])
        if not wanted.any():
            continue
        cosine = offered @ wanted / np.linalg.norm(offered) / np.linalg.norm(wanted)
        used = {column.name for column in columns}
        left_out = tuple(field.name for field in fields if field.name not in used)
        # Rounding keeps equal cosines equal, so that such charts stay in their usual order.
        suggestions.append(Suggestion(chart, round(float(cosine), 9), columns, left_out))
    if not suggestions:
        message = _(
            "No chart can be drawn from these columns. "
            "Add one with numbers or with a few categories."
        )
        raise Refusal(message)
    suggestions.sort(key=lambda suggestion: -suggestion.cosine)
    return Ranking(table_profile, heuristics, suggestions, notes)


def chart_text(suggestion: Suggestion) -> str:
    """Name a suggestion, for example "Bar chart, without Year"."""
    name = charts()[suggestion.chart].name
    if not suggestion.left_out:
        return name
    columns = listing(suggestion.left_out, 5)
    return _("{chart}, without {columns}").format(chart=name, columns=columns)
