"""What lies around a table and is no part of it: totals, workings, remarks and stray cells."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from orangecontrib.tasteogram.core.preferences import scale_of
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.details import are_pictures
from orangecontrib.tasteogram.reading.cells import MARKS, kind_of, rating_in, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column, Outline
from orangecontrib.tasteogram.reading.recognisers import thresholds as at
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import NUMERIC, Type, is_no_answer
from orangecontrib.tasteogram.reading.recognisers.questions import questions


def next_table(clues: Clues) -> int | None:
    """The first row that may begin something else: one with words where the table has numbers,
    near the top or after an empty row; or a lone cell at the end that is set apart."""
    sheet, rows = clues.sheet, clues.frame.rows
    counts = np.diff(sheet.codes.indptr)[rows]
    if counts.max(initial=0) < 2:
        return None
    titled = {c for each in questions(clues.free) if each.has_titles for c in each.columns}
    others = (column for column in clues.free if column not in titled and not column.has_own_tick)
    numeric = [column.place for column in others if column.type in (*NUMERIC, Type.ID)]
    is_apart = np.diff(sheet.lines[rows], prepend=sheet.lines[rows[0]]) > 1
    last = np.flatnonzero(counts > 1)[-1]
    suspects = [*np.flatnonzero(is_apart)[: at.END_ROWS], 0, 1, last + 1]
    for at_row in (row for row in suspects if row < len(rows)):
        if at_row > last:
            is_full = counts[: last + 1].min() >= max(len(clues.free) - 1, at.SMALLEST_GRID)
            if is_apart[at_row] or (is_full and clues.outline.roles.header):
                return int(rows[at_row])
            continue
        cells = sheet.row(rows[at_row + (counts[at_row] == 1)])  # under its caption
        given = [cells[place] for place in numeric if place in cells]
        texts = {t for t in given if math.isnan(rating_in(t)) and not is_no_answer(t)}
        least = len(given) / 2 if is_apart[at_row] else max(len(given) - 1, 1)
        if len(texts) > least and not are_pictures(given):
            return int(rows[at_row])
    return None


def subheadings(clues: Clues) -> list[int]:
    """Rows that hold nothing but "Group 1" and "Group 2", and may be no people or items."""
    sheet, rows = clues.sheet, clues.frame.rows[: at.TYPED_ROWS]
    lone = rows[np.diff(sheet.codes.indptr)[rows] == 1].tolist()
    found = [row for row in lone if words.mentions(sheet.label(row), words.ABOUT_PEOPLE)]
    is_series = len({sheet.label(row) for row in found}) == len(found) > 1
    return [row for row in found if is_series and row not in clues.corrections.kept_rows]


def trimmed(clues: Clues) -> tuple[Clues, list[int], list[int]]:
    """Without a repeated header and totals; and the first and the last rows that are odd."""
    clues = _with(clues, _without_repeated_header(clues))
    outline, above, below = _without_totals(clues)
    return _with(clues, outline), above, below


def _with(clues: Clues, outline: Outline) -> Clues:
    if outline is clues.outline:
        return clues
    return replace(clues, outline=clues.corrections.applied(outline))


def numbers_of(columns: Sequence[Column], rows: slice = slice(at.SAMPLE)) -> np.ndarray:
    """Rows x columns, with NaN where there is no number or tick."""
    cells = np.column_stack([column.spread()[rows] for column in columns])
    codes, which = np.unique(cells, return_inverse=True)
    numbers = np.array([value_of(columns[0].sheet.texts[code]) for code in codes.tolist()])
    return numbers[which].reshape(cells.shape)


def sums_up(line: np.ndarray, others: np.ndarray) -> bool:
    """Whether the line is the sum, the count or the mean of the others."""
    given = ~np.isnan(line)
    if len(others) < 2 or given.sum() < len(line) / 2 or np.isin(line[given], (0, 1)).all():
        return False
    sums, counts = np.nansum(others, axis=0), (~np.isnan(others)).sum(axis=0)
    results = (sums, counts, sums / np.maximum(counts, 1))
    fits = ((np.abs(line - result)[given] <= at.ROUNDING).mean() for result in results)
    return max(fits) >= at.NEARLY_ALL


def _without_repeated_header(clues: Clues) -> Outline:
    """As in two lists pasted together, or a sheet made for printing."""
    frame, sheet, header = clues.frame, clues.sheet, clues.outline.roles.header
    named = [column for column in frame.columns if column.header][:2]
    if len(named) < 2:
        return clues.outline
    rows = (column.rows[column.codes == sheet.codes[header[-1], column.place]] for column in named)
    suspects = frame.rows[np.intersect1d(*rows)][: at.SAMPLE].tolist()
    repeats = [row for row in suspects if sheet.row(row) == sheet.row(header[-1])]
    return clues.outline.without(repeats) if repeats else clues.outline


def without_strays(clues: Clues) -> Clues:
    """A legend beside the table, and the stray cell far away: a few cells past an empty column."""
    frame, columns, strays = clues.frame, list(clues.frame.columns), list[Column]()
    most = max(min(at.SOME * len(frame), at.FEW), 1)
    while len(columns) > 1 and columns[-1].place - columns[-2].place > 1:
        is_titled = columns[-1].header and "=" not in columns[-1].header
        if is_titled or len(columns[-1]) > most:
            break
        strays.append(columns.pop())
    if not strays:
        return clues
    cells = [frame.cell_name(row, column) for column in strays for row in column.rows]
    note = ngettext(
        "Cell {cells} lies outside the table, and is left out.",
        "Cells {cells} lie outside the table, and are left out.",
        len(cells),
    )
    unused = np.delete(frame.rows, np.concatenate([column.rows for column in columns])).tolist()
    outline = clues.outline.without(unused, *([note.format(cells=listing(cells))] if cells else []))
    return _with(clues, outline.ignoring(column.place for column in strays))


def _without_totals(clues: Clues) -> tuple[Outline, list[int], list[int]]:
    """Odd rows at either end are left out if they add up the others, and else asked about."""
    outline, sheet, rows = clues.outline, clues.sheet, clues.frame.rows
    if clues.is_form or not outline.roles.header or not 2 < len(rows) <= at.TYPED_ROWS:
        return outline, [], []
    columns = [column for column in clues.free if column.type in NUMERIC and not column.is_years]
    if not columns:
        return outline, [], []
    cells = numbers_of(columns, slice(None))

    def has_pictures(row: int) -> bool:
        given = sheet.row(rows[row])
        return are_pictures([given.get(column.place, "") for column in columns[: at.FEW]])

    def is_odd(row: int, others: slice) -> bool:
        if rows[row] in clues.corrections.kept_rows:
            return False
        given = sheet.row(rows[row]).values()
        label = next((text for text in given if kind_of(text) not in MARKS), "")
        # Under a long list, a total lacks the title that the other rows have.
        is_summed = len(columns) > 1 or len(given) < len(clues.free)
        if is_summed and np.isnan(cells[row]).mean() < 0.5 and words.says_total(label):
            return True
        return has_pictures(row) or is_off_scale(cells[row], cells[others])

    def starts_the_foot(row: int) -> bool:
        others = slice(max(row, len(rows) // 2))
        below = (is_odd(each, others) for each in range(row, len(rows)))
        return is_odd(row, others) and sum(below) > (len(rows) - row) / 2

    end = next(filter(starts_the_foot, range(2, len(rows))[-at.END_ROWS :]), len(rows))
    top = range(min(at.FEW, end - 2) if kind_of(sheet.label(rows[0])) not in MARKS else 0)
    start = len(list(takewhile(lambda row: is_odd(row, slice(max(row + 1, end // 2), end)), top)))
    above, below = list[int](), list[int]()
    for place in [*range(start), *range(end, len(rows))]:
        row = int(rows[place])
        if sums_up(cells[place], cells[start:end]):
            note = _("Row {row} ({text}) is left out as a total.")
            outline = outline.without(
                [row], note.format(row=sheet.line(row), text=shortened(sheet.label(row)))
            )
        elif place < start and (has_pictures(place) or words.says(sheet.label(row), words.YEAR)):
            describing = outline.roles.describing | {row}
            outline = replace(outline, roles=replace(outline.roles, describing=describing))
        elif row not in clues.corrections.kept_rows:
            (above if place < start else below).append(row)
    return outline, above, below


def is_off_scale(line: np.ndarray, others: np.ndarray) -> bool:
    """Whether most of its numbers could not be among the others: too large, or between steps."""
    others = others[: at.END_ROWS * at.SAMPLE // max(others.shape[1], 1) + 1]
    line, known = line[~np.isnan(line)], others[~np.isnan(others)]
    if len(line) < 2 or len(known) <= at.FEW:
        return False
    usual = np.quantile(known, at.NEARLY_ALL, method="higher")
    top = scale_of(known[known <= max(usual, at.STARS * (usual > 1))])[1]
    is_off = line > top if top <= at.PERCENT else np.zeros(len(line), dtype=bool)
    if (known * 2 % 1 == 0).mean() >= at.NEARLY_ALL:
        is_off |= line * 2 % 1 > 0
    # A pupil who saw nothing has one code all along: 99, 99, 99.
    return is_off.mean() > 0.5 and not np.isin(line[is_off], known).all()
