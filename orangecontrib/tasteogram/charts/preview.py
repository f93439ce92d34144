"""A suggested chart, drawn from the user's data with matplotlib."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.dates import date2num
from matplotlib.figure import Figure

from orangecontrib.tasteogram.charts.fields import Field
from orangecontrib.tasteogram.charts.kinds import main_direction
from orangecontrib.tasteogram.charts.profile import follows
from orangecontrib.tasteogram.charts.ranking import Suggestion
from orangecontrib.tasteogram.i18n import _

MOST_NODES = 60
MOST_LINKS = 400
MOST_POINTS = 1_000
AVERAGED_POINTS = 100
MOST_HEAT_MAP_ROWS = 300
LONGEST_LABEL = 24
PALE_BLUE = "#BBD9F2"
_DRAWING = threading.Lock()
"""matplotlib must not draw in two threads at once, and each widget has a thread."""


def figure(suggestion: Suggestion) -> Figure:
    drawn = Figure((6.4, 5.2), dpi=160, layout="constrained")
    axes = drawn.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    draw = _CHARTS[suggestion.chart]
    draw(axes, *suggestion.fields)
    return drawn


def pixels(suggestion: Suggestion) -> np.ndarray:
    """Draw the chart as an array of rows, by columns, by red, green, blue and alpha."""
    with _DRAWING:
        canvas = FigureCanvasAgg(figure(suggestion))
        canvas.draw()
        return np.array(canvas.buffer_rgba())


# What several charts share.


def _label(text: str) -> str:
    """Shorten a text, and keep matplotlib from taking what is between dollars for a formula."""
    if len(text) > LONGEST_LABEL:
        text = f"{text[: LONGEST_LABEL - 1]}…"
    return text.replace("$", r"\$")


def _level_labels(field: Field) -> list[str]:
    return [_label(field.text(level)) for level in field.levels]


def _label_angle(count: int) -> int:
    """Give the angle, in degrees, at which so many labels fit under an axis."""
    return 60 if count > 4 else 0


def _axis_values(field: Field) -> np.ndarray:
    """Give the values as an axis should have them, which for times is as dates."""
    if field.kind == "time":
        return field.values.astype(np.int64).astype("datetime64[s]")
    return field.values


def _name_axes(axes: Axes, across: str, up: str) -> None:
    axes.set(xlabel=_label(across), ylabel=_label(up))


def _name_series_axes(axes: Axes, x: Field, y: Field) -> None:
    _name_axes(axes, x.name, y.name)
    if x.kind == "time":
        axes.tick_params("x", labelrotation=30)


def _add_legend(axes: Axes, drawn: Sequence[Any], labels: list[str], title: str) -> None:
    """Put a legend to the right of the chart, where it covers nothing."""
    axes.legend(drawn, labels, title=_label(title), loc="upper left", bbox_to_anchor=(1, 1))


def _rows_of_groups(group: Field | None, row_count: int) -> list[np.ndarray]:
    """Give a mask of each group's rows. With no column of groups, all the rows are one."""
    if group is None:
        return [np.ones(row_count, dtype=bool)]
    return [group.values == level for level in group.levels]


def _sizes(group: Field, amount: Field | None) -> list[float]:
    """Give each group's mean amount or, if there is no amount, its number of rows."""
    masks = _rows_of_groups(group, len(group.values))
    if amount is None:
        return [rows.sum() for rows in masks]
    return [amount.values[rows].mean() for rows in masks]


# The charts.


def _bar(axes: Axes, group: Field, amount: Field | None = None) -> None:
    """Draw a bar for each group: its count of rows, or its mean `amount`."""
    count = len(group.levels)
    axes.barh(range(count), _sizes(group, amount), tick_label=_level_labels(group))
    axes.invert_yaxis()  # the first bar goes on top
    axes.tick_params("y", labelsize=min(10, 300 / count))
    _name_axes(axes, _("Count") if amount is None else amount.name, group.name)
    if amount is not None and group.has_repeats:
        axes.set_xlabel(_("Mean of {name}").format(name=_label(amount.name)))


def _pie(axes: Axes, group: Field, amount: Field | None = None) -> None:
    axes.pie(_sizes(group, amount), labels=_level_labels(group), autopct="%.0f%%")
    axes.set_title(_label(group.name if amount is None else amount.name))


def _histogram(axes: Axes, amount: Field) -> None:
    axes.hist(_axis_values(amount), bins=min(len(amount.levels), 20), edgecolor="white")
    _name_axes(axes, amount.name, _("Count"))


def _box(axes: Axes, amount: Field, group: Field | None = None) -> None:
    """Draw a box plot of `amount`, or one for each group."""
    values = amount.values
    if amount.kind == "time":  # a box plot takes only numbers, which the axis then shows as dates
        values = date2num(_axis_values(amount))
        axes.yaxis_date()
    boxes = [values[rows] for rows in _rows_of_groups(group, len(values))]
    axes.boxplot(boxes, patch_artist=True, boxprops={"facecolor": PALE_BLUE})
    labels = [""] if group is None else _level_labels(group)
    axes.set_xticklabels(labels, rotation=_label_angle(len(boxes)))
    _name_axes(axes, "" if group is None else group.name, amount.name)


def _scatter(axes: Axes, x: Field, y: Field, group: Field | None = None) -> None:
    """Draw a dot for each row, in a colour for each group."""
    _name_series_axes(axes, x, y)
    across = _axis_values(x)
    dot_size = 22 if len(across) < MOST_POINTS else 4
    for rows in _rows_of_groups(group, len(across)):
        axes.scatter(across[rows], y.values[rows], s=dot_size, alpha=0.7)
    if group is not None:
        _add_legend(axes, list(axes.collections), _level_labels(group), group.name)


def _line(axes: Axes, time: Field, amount: Field, group: Field | None = None) -> None:
    """Draw a line for each group, through the mean of its values at each moment."""
    _name_series_axes(axes, time, amount)
    moments = time.values
    if len(time.levels) > MOST_POINTS and not follows(time, amount):
        # So many points that make no curve would be a blot. Whole periods are averaged instead.
        period = np.ptp(time.levels) / AVERAGED_POINTS
        moments = (moments - time.levels[0]) // period
    for rows in _rows_of_groups(group, len(moments)):
        _moments, first_rows, moment_of_row = np.unique(
            moments[rows], return_index=True, return_inverse=True
        )
        times = _axis_values(time)[rows][first_rows]
        sums = np.bincount(moment_of_row, weights=amount.values[rows])
        means = sums / np.bincount(moment_of_row)
        axes.plot(times, means, marker="." if len(times) < 50 else "")
    if group is not None:
        _add_legend(axes, list(axes.lines), _level_labels(group), group.name)


def _heat_map(axes: Axes, *amounts: Field) -> None:
    """Colour each cell by where it stands in its column's range, with like rows together."""
    places, _share = main_direction(amounts)
    every = math.ceil(len(places) / MOST_HEAT_MAP_ROWS)
    rows = np.argsort(places)[::every]
    shares = [(field.values[rows] - field.levels[0]) / np.ptp(field.levels) for field in amounts]
    image = axes.imshow(np.transpose(shares), aspect="auto", interpolation="nearest")
    axes.set_xticks(range(len(amounts)), [_label(field.name) for field in amounts], rotation=90)
    axes.set(yticks=[], ylabel=_("Rows, with like ones together"))
    axes.figure.colorbar(image, ax=axes, label=_("From a column's lowest value to its highest"))


def _mosaic(axes: Axes, across: Field, up: Field) -> None:
    """Draw a stack for each value of `across`, as wide as its share, and part it by `up`."""
    stacks = [up.values[across.values == level] for level in across.levels]
    counts = np.array([[(stack == level).sum() for stack in stacks] for level in up.levels])
    stack_sizes = counts.sum(axis=0)
    widths = stack_sizes / counts.sum()
    middles = widths.cumsum() - widths / 2
    heights = counts / stack_sizes
    bottoms = heights.cumsum(axis=0) - heights
    layers = [
        axes.bar(middles, height=height, width=widths, bottom=bottom, edgecolor="white", lw=2)
        for height, bottom in zip(heights, bottoms)
    ]
    axes.set_xticks(middles, _level_labels(across), rotation=_label_angle(len(stacks)))
    axes.set(xlim=(0, 1), ylim=(0, 1), yticks=[], xlabel=_label(across.name))
    _add_legend(axes, layers[::-1], _level_labels(up)[::-1], up.name)  # from the top layer down


def _network(axes: Axes, start: Field, end: Field) -> None:
    """Draw an arrow for each row, among the nodes that have the most links."""
    links = [(start.text(one), end.text(other)) for one, other in zip(start.values, end.values)]
    link_counts = Counter(name for link in links for name in link)
    labels = {name: _label(name) for name, _count in link_counts.most_common(MOST_NODES)}
    arrows = [
        (one, other) for one, other in links if one != other and {one, other} <= labels.keys()
    ]
    graph = nx.DiGraph()
    graph.add_nodes_from(labels)
    graph.add_edges_from(arrows[:MOST_LINKS])
    places = nx.spring_layout(graph, seed=0)
    nx.draw(
        graph, places, axes, labels=labels, node_color=PALE_BLUE, edge_color="#8A949E", font_size=9
    )
    if len(link_counts) > MOST_NODES:
        axes.set_title(_("Only the {count} with the most links").format(count=MOST_NODES))


_CHARTS: dict[str, Callable[..., None]] = {
    "bar": _bar,
    "pie": _pie,
    "histogram": _histogram,
    "box": _box,
    "scatter": _scatter,
    "line": _line,
    "heat map": _heat_map,
    "mosaic": _mosaic,
    "network": _network,
}
