"""The charts, and the columns that each would be drawn from."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.charts.fields import Field
from orangecontrib.tasteogram.charts.profile import MOST_PAIRED, follows, link_ends
from orangecontrib.tasteogram.i18n import _

MOST_TRIED = 50
MOST_IN_HEAT_MAP = 40


class Chart(NamedTuple):
    name: str
    widget: str
    """The widget that draws it in Orange, or "" if none does."""


def charts() -> dict[str, Chart]:
    """Give each chart, by its name in heuristics.csv."""
    # Translators: the second text of each chart is a widget's name, as Orange spells it.
    return {
        "bar": Chart(_("Bar chart"), _("Bar Plot, or Distributions for counts")),
        "pie": Chart(_("Pie chart"), ""),
        "histogram": Chart(_("Histogram"), _("Distributions")),
        "box": Chart(_("Box plot"), _("Box Plot")),
        "scatter": Chart(_("Scatter plot"), _("Scatter Plot")),
        "line": Chart(_("Line chart"), _("Line Chart, in the Timeseries add-on")),
        "heat map": Chart(_("Heat map"), _("Heat Map")),
        "mosaic": Chart(_("Mosaic"), _("Mosaic Display")),
        "network": Chart(_("Network"), _("Network Explorer")),
    }


def drawable(fields: list[Field]) -> dict[str, list[Field]]:
    """Find the charts that can be drawn from these columns, and the columns that each would use.

    Those have only the rows in which all of them are known, and must still vary there.
    """
    found = {}
    for chart, choices in _choices(fields).items():
        for choice in islice(choices, MOST_TRIED):
            all_known = np.all([field.known for field in choice], axis=0)
            complete = [field.where(all_known) for field in choice]
            if all(len(field.levels) > 1 for field in complete):
                found[chart] = complete
                break
    return found


def main_direction(amounts: Sequence[Field]) -> tuple[np.ndarray, float]:
    """Give each row's place along the first principal component, and its share of the variance."""
    cells = np.column_stack([field.values for field in amounts])
    standardised = np.nan_to_num((cells - np.nanmean(cells, axis=0)) / np.nanstd(cells, axis=0))
    variances, directions = np.linalg.eigh(standardised.T @ standardised)  # the largest is last
    return standardised @ directions[:, -1], float(variances[-1] / variances.sum())


def _choices(fields: list[Field]) -> dict[str, Iterator[tuple[Field, ...]]]:
    """List for each chart the columns that it could take, the most telling first.

    They are in the order in which the chart's function in `preview` takes them.
    """
    ends = link_ends(fields)
    amounts = [field for field in fields if field.kind == "numeric" and field not in ends]
    amounts.sort(key=lambda field: field.scale != "continuous")  # real amounts before codes
    not_negative = [field for field in amounts if field.levels[0] >= 0]
    times = [field for field in fields if field.kind == "time"]

    def categories(most: int) -> list[Field]:
        """Give the columns that have at most so many categories."""
        return [each for each in fields if each.scale != "continuous" and len(each.levels) <= most]

    def groups(most: int) -> list[Field]:
        """Give those of them that put several rows together."""
        return [field for field in categories(most) if field.has_repeats]

    row_labels = [field for field in categories(8) if not field.has_repeats]
    return {
        "bar": chain(_one_of_each(categories(60), amounts), _one_of_each(groups(60))),
        "pie": chain(_one_of_each(row_labels, not_negative), _one_of_each(groups(8))),
        "histogram": _one_of_each(amounts + times),
        "box": chain(_one_of_each(amounts + times, groups(20)), _one_of_each(amounts)),
        "scatter": chain(
            _one_of_each(amounts, amounts, groups(8)),
            _one_of_each(amounts, amounts),
            _one_of_each(times, amounts),
        ),
        "line": chain(
            _curves(times + amounts, amounts),
            _one_of_each(times, amounts, groups(8)),
            _one_of_each(times, amounts),
        ),
        "heat map": _if_related(amounts[:MOST_IN_HEAT_MAP]),
        "mosaic": _one_of_each(groups(12), groups(12)[::-1]),
        "network": combinations(ends, 2),
    }


def _one_of_each(*lists: list[Field]) -> Iterator[tuple[Field, ...]]:
    """Yield each way to take a column from every list, without taking any column twice."""
    for columns in product(*lists):
        if len(set(columns)) == len(columns):
            yield columns


def _curves(across: list[Field], up: list[Field]) -> list[tuple[Field, Field]]:
    """Find the pairs of columns in which the second follows the first, the smoothest first."""
    pairs = _one_of_each(across[:MOST_PAIRED], up[:MOST_PAIRED])
    smoothness = {(x, y): follows(x, y) for x, y in pairs}
    curves = [pair for pair in smoothness if smoothness[pair] > 0]
    return sorted(curves, key=lambda pair: -smoothness[pair])


def _if_related(amounts: list[Field]) -> Iterator[tuple[Field, ...]]:
    """Yield all the columns as one choice, unless they would make a heat map of mere stripes."""
    if len(amounts) < 2:
        return
    _places, share = main_direction(amounts)
    # Unrelated columns put about 1/n of the variance in each direction. Ask for 30% of the rest.
    if share >= 0.3 + 0.7 / len(amounts):
        yield tuple(amounts)
