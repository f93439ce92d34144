"""Rows at either end of a table whose numbers are unlike the rest: totals, means and the like."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.scale import scale_of
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.details import are_pictures
from orangecontrib.tasteogram.reading.cells import MARKS, kind_of, shortened
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    Columns,
    TypedColumn,
    numbers_of,
)


class OddRows(NamedTuple):
    outline: Outline
    """The outline without the rows of totals, and with those that describe the items."""
    above: list[int]
    """The others at the top, which are to be asked about."""
    below: list[int]


def odd_rows(clues: Clues) -> OddRows:
    """Look at the rows above and below a table's body. Totals are left out with a note.

    A row of pictures or years describes the items. Any other is returned, to be asked about.
    """
    found = OddRows(clues.outline, [], [])
    if len(clues.frame) > thresholds.TYPED_ROWS:
        return found._replace(below=_total_under_a_long_table(clues))
    if clues.is_form or not clues.has_header or len(clues.frame) <= 2:
        return found
    columns = list(filter(_could_be_added_up, clues.free))
    if not columns:
        return found
    table = _Numbers(clues, columns)
    end = table.end_of_body()
    start = table.start_of_body(end)
    outline = clues.outline
    for position in [*range(start), *range(end, len(clues.frame))]:
        row = int(clues.frame.rows[position])
        label = clues.sheet.label(row)
        if sums_up(table.cells[position], table.cells[start:end]):
            note = _("Row {row} ({text}) is left out as a total.")
            outline = outline.without(
                [row], note.format(row=clues.sheet.line(row), text=shortened(label))
            )
        elif position < start and (table.has_pictures(position) or words.says(label, words.YEAR)):
            describing = outline.roles.describing | {row}
            outline = replace(outline, roles=replace(outline.roles, describing=describing))
        elif row not in clues.corrections.kept_rows:
            odd_ones = found.above if position < start else found.below
            odd_ones.append(row)
    return found._replace(outline=outline)


def _could_be_added_up(column: TypedColumn) -> bool:
    is_an_id = words.says_id(column.header) or (column.is_first and words.says_key(column.header))
    return column.type in NUMERIC and not column.is_years and not is_an_id


def _total_under_a_long_table(clues: Clues) -> list[int]:
    """A last row that is labelled as a total.

    In a long table its sums are not checked, so it is asked about.
    """
    last = int(clues.frame.rows[-1])
    lacks_a_cell = clues.sheet.widths[last] < len(clues.columns)
    is_a_total = lacks_a_cell and words.says_total(clues.sheet.label(last))
    return [last] if is_a_total and last not in clues.corrections.kept_rows else []


@dataclass(frozen=True)
class _Numbers:
    """A table's numeric columns. Rows go by their positions in its frame."""

    clues: Clues
    columns: Columns

    @cached_property
    def cells(self) -> np.ndarray:
        return numbers_of(self.columns, thresholds.TYPED_ROWS)

    def end_of_body(self) -> int:
        """The first odd row near the end, under which most rows are odd too."""
        height = len(self.cells)
        for row in range(2, height)[-thresholds.END_ROWS :]:
            body = slice(max(row, height // 2))
            if self._is_odd(row, body):
                odd = sum(self._is_odd(each, body) for each in range(row, height))
                if odd > (height - row) / 2:
                    return row
        return height

    def start_of_body(self, end: int) -> int:
        """The first row that is not odd. One that starts with a number has no label to be odd."""
        if kind_of(self.clues.sheet.label(self.clues.frame.rows[0])) in MARKS:
            return 0
        start = 0
        while start < min(thresholds.FEW, end - 2):
            if not self._is_odd(start, body=slice(max(start + 1, end // 2), end)):
                break
            start += 1
        return start

    def has_pictures(self, row: int) -> bool:
        given = self.clues.sheet.row(self.clues.frame.rows[row])
        return are_pictures(
            [given.get(column.place, "") for column in self.columns[: thresholds.FEW]]
        )

    def _is_odd(self, row: int, body: slice) -> bool:
        if self.clues.frame.rows[row] in self.clues.corrections.kept_rows:
            return False
        if self._is_called_a_total(row) or self.has_pictures(row):
            return True
        return is_off_scale(self.cells[row], self.cells[body])

    def _is_called_a_total(self, row: int) -> bool:
        given = self.clues.sheet.row(self.clues.frame.rows[row]).values()
        if len(self.columns) == 1 and len(given) >= len(self.clues.free):
            return False  # under a long list, a total lacks the title that the other rows have
        label = next((text for text in given if kind_of(text) not in MARKS), "")
        return np.isnan(self.cells[row]).mean() < 0.5 and words.says_total(label)


def sums_up(line: np.ndarray, others: np.ndarray) -> bool:
    """Whether the line is the sum, the count or the mean of the others."""
    given = ~np.isnan(line)
    if len(others) < 2 or given.sum() < len(line) / 2 or np.isin(line[given], (0, 1)).all():
        return False
    sums = np.nansum(others, axis=0)
    counts = (~np.isnan(others)).sum(axis=0)
    means = sums / np.maximum(counts, 1)
    fits = (
        (np.abs(line - result)[given] <= thresholds.ROUNDING).mean()
        for result in (sums, counts, means)
    )
    return max(fits) >= thresholds.NEARLY_ALL


def is_off_scale(line: np.ndarray, others: np.ndarray) -> bool:
    """Whether most of its numbers could not be among the others: too large, or between steps."""
    enough_rows = thresholds.END_ROWS * thresholds.SAMPLE // max(others.shape[1], 1) + 1
    others = others[:enough_rows]
    known = others[~np.isnan(others)]
    line = line[~np.isnan(line)]
    if len(line) < 2 or len(known) <= thresholds.FEW:
        return False
    is_off = line > _top_of_scale(known)
    are_in_half_steps = (known * 2 % 1 == 0).mean() >= thresholds.NEARLY_ALL
    if are_in_half_steps:
        is_off |= line * 2 % 1 > 0
    # A pupil who saw nothing has one code all along: 99, 99, 99.
    return is_off.mean() > 0.5 and not np.isin(line[is_off], known).all()


def _top_of_scale(numbers: np.ndarray) -> float:
    """The top of the scale that most numbers are on, whatever a few codes say; infinite if none."""
    usual = np.quantile(numbers, thresholds.NEARLY_ALL, method="higher")
    most = max(usual, thresholds.MOST_STARS) if usual > 1 else max(usual, 0)
    top = scale_of(numbers[numbers <= most])[1]
    return top if top <= thresholds.PERCENT else np.inf
