"""Any Orange table for the chart recommender, and its ranking as a table."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from AnyQt.QtGui import QImage
from Orange.data import ContinuousVariable, Domain, StringVariable, Table, Variable

from orangecontrib.tasteogram.charts.choosing import worth_plotting
from orangecontrib.tasteogram.charts.fields import Field
from orangecontrib.tasteogram.charts.kinds import charts
from orangecontrib.tasteogram.charts.ranking import (
    Ranking,
    heuristics_from,
    rank_charts,
    shipped_heuristics,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _

MOST_ROWS = 20_000
MOST_COLUMNS = 200


class DrawnChart(NamedTuple):
    ranking: Ranking
    place: int
    """The chart's place in the ranking, from 0."""
    image: QImage


class OpenedTable(NamedTuple):
    choices: list[list[str]]
    """The sets of columns that are worth plotting."""
    ticked: list[str]
    chart: DrawnChart | Refusal
    """The best chart for the ticked columns. If they have none, the choices are still of use."""


def open_table(
    table: Table, saved: list[str] | None, heuristics: Table | None, progress: Progress
) -> OpenedTable:
    """Start a new table on the columns that were `saved` for it, or else on the best choice."""
    choices = suggest_columns(table, progress)
    if saved is not None:
        ticked = saved
    elif choices:
        ticked = choices[0]
    else:
        ticked = [column.name for column in columns_of(table)]
    try:
        return OpenedTable(choices, ticked, draw_best_chart(table, ticked, heuristics, progress))
    except Refusal as refusal:
        return OpenedTable(choices, ticked, refusal)


def draw_best_chart(
    table: Table, names: list[str], heuristics: Table | None, progress: Progress
) -> DrawnChart:
    ranking = rank_for_columns(table, names, heuristics, progress)
    return draw_chart(ranking, place=0, progress=progress)


def draw_chart(ranking: Ranking, place: int, progress: Progress) -> DrawnChart:
    """Draw the chart that has this place in the ranking."""
    # It is imported only now, because matplotlib would slow Orange's start.
    from orangecontrib.tasteogram.charts.preview import pixels

    rgba = pixels(ranking.suggestions[place])
    height, width, _channels = rgba.shape
    # A QImage only borrows its bytes, until it is copied.
    image = QImage(rgba.tobytes(), width, height, QImage.Format_RGBA8888).copy()
    return DrawnChart(ranking, place, image)


def suggest_columns(table: Table, progress: Progress) -> list[list[str]]:
    """Find a few sets of columns that are worth plotting.

    Only some columns of a very wide table are looked at, and the target and the metas go first.
    """
    domain = table.domain
    by_importance = [*domain.class_vars, *domain.metas, *domain.attributes]
    looked_at = set(by_importance[:MOST_COLUMNS])
    columns = [column for column in columns_of(table) if column in looked_at]
    target = domain.class_var.name if domain.class_var else ""
    return worth_plotting(_fields(_sample_rows(table), columns, progress), target)


def rank_for_columns(
    table: Table, names: list[str], heuristics: Table | None, progress: Progress
) -> Ranking:
    """Rank the charts for the columns with these names, by the given or the shipped heuristics."""
    notes = []
    if len(table) > MOST_ROWS:
        note = _("A sample of {sample} of the {count} rows is used.")
        notes.append(note.format(sample=MOST_ROWS, count=len(table)))
    if len(names) > MOST_COLUMNS:
        note = _("Only the first {count} chosen columns are used.")
        notes.append(note.format(count=MOST_COLUMNS))
    columns = [table.domain[name] for name in names[:MOST_COLUMNS]]
    fields = _fields(_sample_rows(table), columns, progress)
    if heuristics is None:
        ranking = rank_charts(fields, shipped_heuristics())
    else:
        given = heuristics_from(_fields(heuristics, columns_of(heuristics), unwatched))
        ranking = rank_charts(fields, given)
    return ranking._replace(notes=[*ranking.notes, *notes])


def ranking_table(ranking: Ranking) -> Table:
    """Make the Ranking output, with a row for each chart."""
    number_rows = []
    text_rows = []
    for rank, suggestion in enumerate(ranking.suggestions, start=1):
        number_rows.append((rank, suggestion.cosine))
        columns = ", ".join(field.name for field in suggestion.fields)
        widget = charts()[suggestion.chart].widget
        text_rows.append((suggestion.chart, columns, widget, ", ".join(suggestion.left_out)))
    numbers = [ContinuousVariable("rank", number_of_decimals=0), ContinuousVariable("cosine")]
    texts = [StringVariable(name) for name in ("chart", "columns", "widget", "left out")]
    table = Table.from_numpy(
        Domain(numbers, metas=texts), np.array(number_rows), metas=np.array(text_rows, dtype=object)
    )
    table.name = _("Ranking")
    return table


def columns_of(table: Table) -> list[Variable]:
    return [*table.domain.variables, *table.domain.metas]


def _sample_rows(table: Table) -> Table:
    """Give at most `MOST_ROWS` of the table's rows, in their order, and the same ones each time."""
    if len(table) <= MOST_ROWS:
        return table
    rows = np.random.default_rng(0).choice(len(table), MOST_ROWS, replace=False)
    return table[np.sort(rows)]


def _fields(table: Table, columns: list[Variable], progress: Progress) -> list[Field]:
    fields = []
    for done, column in enumerate(columns):
        progress(done / len(columns))
        fields.append(_field(table, column))
    return fields


def _field(table: Table, column: Variable) -> Field:
    """Turn a column into numbers, with NaN for a missing cell. Texts are numbered as they come."""
    cells = table.get_column(column)
    if column.is_string:
        texts = ["" if pd.isna(cell) else str(cell) for cell in cells]
        labels = tuple(dict.fromkeys(text for text in texts if text))
        code_of = {label: code for code, label in enumerate(labels)}
        codes = np.array([code_of.get(text, np.nan) for text in texts], dtype=float)
        return Field(column.name, "text", codes, labels)
    values = cells.astype(float)
    values[np.isinf(values)] = np.nan
    if column.is_discrete:
        return Field(column.name, "text", values, tuple(column.values))
    return Field(column.name, "time" if column.is_time else "numeric", values)
