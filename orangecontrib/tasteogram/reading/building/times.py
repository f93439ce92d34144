"""When each row of a long list was made, in seconds; or in whatever its numbers count."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.events import csr_with_duplicates
from orangecontrib.tasteogram.core.data.guessing import are_dates
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.labels import Slip
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, shortened
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Role

DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d")
"""The start of a date that has its year last."""
MILLISECONDS_FROM = 1e12
"""Times from this number up are milliseconds: it is a moment in 2001.

A smaller number could be a date without its dashes, such as 202603021030.
"""
MOST_NAMED = 10
"""At most so many cells that are no dates are named.

With more, it is the column that is not understood.
"""
_IN_THE_MORNING = re.compile(r" (?!12)\d\d?:[\d:]+ ?AM")
_ZONE_NAME = re.compile(r"(GMT|UTC)(?=[-+])|(?<=[\dMm]) (?![AP]M)[A-Z]{2,4}T$")
"""dateutil would take GMT+1 for an hour behind Greenwich, and pandas 3 rejects CET and EST. Times
in such a zone are still in the right order."""


def times_of(frame: Frame, column: Column, progress: Progress) -> np.ndarray:
    """The time of each row; NaN where its cell is empty. A cell that is no time raises `Slip`."""
    contents = column.contents
    if contents.are_dates:
        cell_times = contents.values.view(np.int64) / 1e6  # from microseconds
    elif contents.are_numbers:
        cell_times = _in_seconds(contents.values.astype(float))
    else:
        inverse = contents.which  # for each cell, the index of its text among the unique ones
        cell_times = _parse_unique_texts(frame, column, progress)[inverse]
    if len(cell_times) == len(frame):
        return cell_times  # every row has a cell
    times = np.full(len(frame), np.nan)
    times[column.rows] = cell_times
    return times


def _parse_unique_texts(frame: Frame, column: Column, progress: Progress) -> np.ndarray:
    """The time of each unique text in the column, in the order of `contents.different`.

    They are read as numbers if most of them are numbers, and otherwise as dates. One that means
    "missing" gives NaN, and any other that cannot be read raises `Slip`.
    """
    import pandas as pd

    texts = column.contents.different.lines()
    numbers = pd.to_numeric(np.array(texts, dtype=object), errors="coerce").astype(float)
    numbers[np.isinf(numbers)] = np.nan
    if np.isfinite(numbers).sum() > len(texts) / 2:
        times = _in_seconds(numbers)
    else:
        times = _parse_dates(texts, frame.roles.dayfirst, progress)
    unread = [
        index
        for index in np.flatnonzero(np.isnan(times)).tolist()
        if kind_of(texts[index]) is not Kind.MISSING and texts[index] not in frame.roles.missing
    ]
    if unread:
        # The message names the first cell that holds the first such text.
        inverse = column.contents.which
        row = column.rows[np.argmax(inverse == unread[0])]
        raise _not_dates_slip(
            frame.cell_name(row, column), column, [texts[index] for index in unread]
        )
    return times


def _not_dates_slip(cell: str, column: Column, texts: list[str]) -> Slip:
    """The refusal of `texts` that are no dates, with the ways to go on without them."""
    message = _('Cell {cell} holds "{text}", which is not a date. Write it as 2026-03-02.')
    ways_on: dict[str, dict[str, Any]] = {}
    if len(texts) <= MOST_NAMED:
        ways_on[_("Read such rows as having no date")] = {"missing": texts}
    ways_on[_("Leave out the column {name}").format(name=shortened(column.name))] = {
        "columns": {column.reference: Role.IGNORED}
    }
    return Slip(message.format(cell=cell, text=shortened(texts[0])), ways_on)


def _in_seconds(numbers: np.ndarray) -> np.ndarray:
    """Convert Unix times in milliseconds to seconds. Any other numbers stay as they are."""
    smallest = np.fmin.reduce(numbers, initial=np.inf)
    are_milliseconds = smallest > MILLISECONDS_FROM and are_dates(numbers / 1000)
    return numbers / 1000 if are_milliseconds else numbers


def _parse_dates(texts: list[str], dayfirst: bool, progress: Progress) -> np.ndarray:
    """Each written date in seconds since 1970; NaN where it is not understood."""
    times = np.full(len(texts), np.nan)
    written = np.array([_ZONE_NAME.sub("", text) for text in texts], dtype=object)
    year_last = np.array([bool(DAY_AND_MONTH.match(text)) for text in texts])
    for block in blocks(len(texts), 5_000, progress):
        # One format for all is fast. "mixed" then takes those that are written in another way.
        for date_format, is_year_last in product((None, "mixed"), (True, False)):
            unparsed = np.isnan(times[block]) & (year_last[block] == is_year_last)
            is_day_first = dayfirst and is_year_last
            times[block][unparsed] = _parse_in_format(
                written[block][unparsed], date_format, is_day_first
            )
    return times


def _parse_in_format(texts: np.ndarray, date_format: str | None, dayfirst: bool) -> np.ndarray:
    """Parse dates into seconds since 1970. With no format, pandas infers it from the first."""
    import pandas as pd

    # pandas takes the format from the first text, and cannot tell it from one with PM.
    example = list(islice(filter(_IN_THE_MORNING.search, texts), 1))
    with warnings.catch_warnings(action="ignore"):  # on zones and formats that it does not know
        given = [*example, *texts]
        times = pd.to_datetime(
            given, format=date_format, dayfirst=dayfirst, utc=True, errors="coerce"
        )
    seconds = (times - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(seconds=1)
    return seconds.to_numpy()[len(example) :]


class CarriedTimes(NamedTuple):
    """The times that one of our grid tables carries beside its cells, by person and item."""

    people: Sequence[str]
    items: Sequence[str]
    times: sp.csr_matrix
    repeats: sp.csr_matrix | None = None


def with_times(data: Preferences, carried: CarriedTimes) -> Preferences:
    """The data with the times of an earlier table, whose rows may have been filtered since."""
    # Where each of the earlier table's people and items is now; -1 if it is gone.
    new_row_of = data.people.find(carried.people)
    new_column_of = data.items.find(carried.items)

    def moved(grid: sp.csr_matrix) -> sp.csr_matrix:
        rows = new_row_of[rows_of(grid)]
        columns = new_column_of[grid.indices]
        is_kept = (rows >= 0) & (columns >= 0)
        shape = data.values.shape
        return csr_with_duplicates(rows[is_kept], columns[is_kept], grid.data[is_kept], shape)

    repeats = None if carried.repeats is None else moved(carried.repeats)
    return replace(data, times=moved(carried.times), repeats=repeats)
