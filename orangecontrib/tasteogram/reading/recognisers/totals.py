"""Rows and columns at a grid's ends that sum up, or describe, the others."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.details import are_pictures
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column, Outline
from orangecontrib.tasteogram.reading.recognisers.clues import NEARLY_ALL, STARS, Clues
from orangecontrib.tasteogram.reading.recognisers.outline import END_ROWS

MOST_SUMMED = 2_000_000
"""A grid with more cells was not made in a spreadsheet, so we do not add it up."""
ROUNDING = 0.051
"""A mean may be given to one decimal."""


def without_totals(clues: Clues) -> Outline:
    outline = _with_describing_rows(clues)
    frame = clues.frame
    marks = [c for c in clues.marks if not (c.is_years or c.is_own_text or c.is_first)]
    if not marks or len(frame) < 2 or len(frame) * len(marks) > MOST_SUMMED:
        return _without_total_lines(clues, outline)
    cells = np.column_stack([_values(column) for column in marks])
    kept = ~np.isin(frame.rows, list(outline.roles.describing))
    for row in [*range(max(len(frame) - END_ROWS, 1), len(frame)), 0]:
        others = kept & (np.arange(len(frame)) < row if row else np.arange(len(frame)) > 0)
        label = _label(clues, frame.rows[row])
        if kept[row] and _sums_up(cells[row], cells[others], words.says_total(label)):
            kept[row] = False
            outline = outline.without([int(frame.rows[row])], _row_note(frame.line(row), label))
    cells, used = cells[kept], np.ones(len(marks), dtype=bool)
    for at in [*range(max(len(marks) - END_ROWS, 1), len(marks)), 0]:
        others = used & (np.arange(len(marks)) < at if at else np.arange(len(marks)) > 0)
        if _sums_up(cells[:, at], cells[:, others].T, words.says_total(marks[at].header)):
            used[at] = False
            note = _("Column {name} is left out as a total.").format(name=marks[at].name)
            outline = outline.ignoring([marks[at].place], note)
    return _without_total_lines(clues, outline)


def off_scale(line: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which of the numbers could not be among the others: too large, or between their steps."""
    known = others[~np.isnan(others)]
    if not len(known):
        return np.zeros(len(line), dtype=bool)
    highest = np.quantile(known, NEARLY_ALL, method="higher")
    top = 1 if highest <= 1 else max(known.max(), 5)
    between = (line * 2 % 1 > 0) if (known * 2 % 1 == 0).mean() >= NEARLY_ALL else False
    return (line > top) | between


def _values(column: Column) -> np.ndarray:
    codes, which = np.unique(column.spread(), return_inverse=True)
    return np.array([value_of(column.sheet.texts[code]) for code in codes.tolist()])[which]


def _sums_up(line: np.ndarray, others: np.ndarray, is_called_so: bool) -> bool:
    """A band may be called Total, so a name counts only where the cells bear it out."""
    given = ~np.isnan(line)
    if len(others) < 2 or given.sum() < max(len(line) / 2, 2 - is_called_so):
        return False
    unlike = off_scale(line[given], others)
    line, others = line[given], others[:, given]
    sums, counts = np.nansum(others, axis=0), (~np.isnan(others)).sum(axis=0)
    results = [sums, counts, *[sums / np.maximum(counts, 1)] * bool(unlike.any())]
    fits = max((np.abs(line - result) <= ROUNDING).mean() for result in results)
    if is_called_so:
        return bool(unlike.mean() > 0.5 or (fits == 1 and (len(line) > 2 or unlike.any())))
    return bool(fits >= NEARLY_ALL and unlike.sum() >= min(len(line) / 2, 2))


def _without_total_lines(clues: Clues, outline: Outline) -> Outline:
    """Under a list, a total is a row with gaps where every other row is filled."""
    frame = clues.frame
    for row in range(max(len(frame) - 2, 2), len(frame)):
        at, label = int(frame.rows[row]), _label(clues, frame.rows[row])
        if words.says_total(label) and at not in outline.roles.left_out:
            given = frame.sheet.row(at)
            texts = (c for c in clues.columns if np.searchsorted(c.rows, row) == row)
            has_gap = any(c.is_text and kind_of(given.get(c.place, "0")) in MARKS for c in texts)
            if has_gap and Kind.NUMBER in map(kind_of, given.values()):
                outline = outline.without([at], _row_note(frame.line(row), label))
    return outline


def _label(clues: Clues, row: int) -> str:
    """The row's one text."""
    cells = clues.sheet.row(row).values()
    texts = [text for text in cells if kind_of(text) not in MARKS and not text.startswith("#")]
    return texts[0] if len(texts) == 1 else ""


def _row_note(line: int, label: str) -> str:
    if not label:
        return _("Row {row} adds up the others, and is left out as a total.").format(row=line)
    return _("Row {row} ({text}) is left out as a total.").format(row=line, text=shortened(label))


def _with_describing_rows(clues: Clues) -> Outline:
    """Pictures, or a year or a genre, in a row near the top or the bottom."""
    outline, rows = clues.outline, clues.frame.rows.tolist() if len(clues) < MOST_SUMMED else []
    places = [column.place for column in clues.marks if not column.is_own_text]
    found = set(outline.roles.describing)
    for row in {*rows[:END_ROWS], *rows[-END_ROWS:]} if len(places) > 1 else ():
        given = clues.sheet.row(row)
        cells = [given[place] for place in places if place in given]
        unlike = sum(kind_of(cell) not in MARKS or value_of(cell) > STARS * 10 for cell in cells)
        label = clues.sheet.label(row)
        if words.says(label, words.ABOUT_PEOPLE) and sum(c.top > 1 for c in clues.marks) >= len(
            cells
        ):
            others = (c.numbers[c.numbers > 1] for c in clues.marks)
            unlike += len(cells) * all(len(numbers) <= 1 for numbers in others)  # ages among picks
        if are_pictures(cells) or (unlike > len(cells) / 2 and words.says_attribute(label)):
            found.add(row)
    return replace(outline, roles=replace(outline.roles, describing=frozenset(found)))
