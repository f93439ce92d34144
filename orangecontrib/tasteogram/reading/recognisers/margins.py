"""What lies around a table and is no part of it: workings, remarks, headings and stray cells."""

import math
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.details import are_pictures
from orangecontrib.tasteogram.reading.cells import rating_in, shortened
from orangecontrib.tasteogram.reading.frame import Column, Outline
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import NUMERIC, Type, is_no_answer
from orangecontrib.tasteogram.reading.recognisers.questions import questions


def next_table(clues: Clues) -> int | None:
    """The first row that may begin something else: one with words where the table has numbers,
    near the top or after an empty row; or a lone cell at the end that is set apart."""
    sheet = clues.sheet
    rows = clues.frame.rows
    widths = sheet.widths[rows]
    if widths.max(initial=0) < 2:
        return None
    last_wide = len(rows) - 1 - int(np.argmax(widths[::-1] > 1))
    after_gaps = (np.flatnonzero(np.diff(sheet.lines[rows]) > 1) + 1)[
        : thresholds.END_ROWS
    ].tolist()
    numeric = _places_of_numbers(clues)
    for position in [*after_gaps, 0, 1, last_wide + 1]:
        if position >= len(rows):
            continue
        is_apart = position in after_gaps
        if position > last_wide:
            if is_apart or _is_always_full(clues, widths[: last_wide + 1]):
                return int(rows[position])
            continue
        is_a_caption = widths[position] == 1
        cells = sheet.row(rows[position + 1 if is_a_caption else position])
        if _are_words([cells[place] for place in numeric if place in cells], is_apart):
            return int(rows[position])
    return None


def _places_of_numbers(clues: Clues) -> list[int]:
    """The columns in which a word is out of place. Among titles, 1917 is as good as Up."""
    titled = {c for each in questions(clues.free) if each.has_titles for c in each.columns}
    others = (column for column in clues.free if column not in titled and not column.has_own_tick)
    return [column.place for column in others if column.type in (*NUMERIC, Type.ID)]


def _is_always_full(clues: Clues, widths: np.ndarray) -> bool:
    """Whether the rows have no gaps.

    A row with one cell is then no pupil who has picked nothing.
    """
    return clues.has_header and widths.min() >= max(len(clues.free) - 1, thresholds.SMALLEST_GRID)


def _are_words(cells: list[str], is_apart: bool) -> bool:
    """Whether a row has words where the others have values.

    After an empty row, half of them are enough. Otherwise it takes all, and two at least.
    """
    written = {text for text in cells if math.isnan(rating_in(text)) and not is_no_answer(text)}
    too_few = len(cells) / 2 if is_apart else max(len(cells) - 1, 1)
    return len(written) > too_few and not are_pictures(cells)


def subheadings(clues: Clues) -> list[int]:
    """Rows that hold nothing but "Group 1" and "Group 2", and may be no people or items."""
    sheet = clues.sheet
    rows = clues.frame.rows[: thresholds.TYPED_ROWS]
    lone = rows[sheet.widths[rows] == 1].tolist()
    found = [row for row in lone if words.mentions(sheet.label(row), words.ABOUT_PEOPLE)]
    is_series = len({sheet.label(row) for row in found}) == len(found) > 1
    return [row for row in found if is_series and row not in clues.corrections.kept_rows]


def with_outline(clues: Clues, outline: Outline) -> Clues:
    if outline is clues.outline:
        return clues
    return replace(clues, outline=clues.corrections.applied(outline))


def without_repeated_header(clues: Clues) -> Clues:
    """The clues without any row that repeats the header.

    Two lists that were pasted together have one, and so has a sheet made for printing.
    """
    if not clues.has_header:
        return clues
    header = clues.sheet.row(clues.outline.roles.header[-1])
    headed = [column for column in clues.frame.columns if column.place in header]
    if len(headed) < 2:
        return clues
    in_first, in_second = (c.rows_that_hold(header[c.place]) for c in headed[:2])
    suspects = clues.frame.rows[np.intersect1d(in_first, in_second)][: thresholds.SAMPLE].tolist()
    repeats = [row for row in suspects if clues.sheet.row(row) == header]
    return with_outline(clues, clues.outline.without(repeats)) if repeats else clues


def without_subtotals(clues: Clues) -> Clues:
    """The clues without the rows such as "Ana Total" that a pivot table has under each person."""
    sheet = clues.sheet
    rows = clues.frame.rows[: thresholds.TYPED_ROWS]
    lacking_a_cell = rows[sheet.widths[rows] < len(clues.columns)].tolist()
    subtotals = [
        row
        for row in lacking_a_cell
        if row not in clues.corrections.kept_rows and _is_a_subtotal(clues, sheet.label(row))
    ]
    if not subtotals:
        return clues
    note = ngettext(
        "{count} row is left out as a subtotal: {labels}.",
        "{count} rows are left out as subtotals: {labels}.",
        len(subtotals),
    )
    labels = listing([shortened(sheet.label(row)) for row in subtotals], thresholds.SMALLEST_GRID)
    note = note.format(count=len(subtotals), labels=labels)
    return with_outline(clues, clues.outline.without(subtotals, note))


def _is_a_subtotal(clues: Clues, label: str) -> bool:
    """Whether it is another row's label with a word for a total, after it or before it."""
    before, _space, last = label.rpartition(" ")
    first, _space, after = label.partition(" ")
    first_column = clues.frame.columns[0]
    return any(
        name and words.says(word, words.TOTAL) and len(first_column.rows_that_hold(name))
        for name, word in ((before, last), (after, first))
    )


def without_strays(clues: Clues) -> Clues:
    """A legend beside the table, and the stray cell far away: a few cells past an empty column."""
    frame = clues.frame
    columns = list(frame.columns)
    strays = []
    while len(columns) > 1 and _is_stray(columns[-1], columns[-2]):
        strays.append(columns.pop())
    if not strays:
        return clues
    unused_rows = np.delete(frame.rows, np.concatenate([column.rows for column in columns]))
    outline = clues.outline.without(unused_rows.tolist())
    cells = [frame.cell_name(row, column) for column in strays for row in column.rows]
    note = ngettext(
        "Cell {cells} lies outside the table, and is left out.",
        "Cells {cells} lie outside the table, and are left out.",
        len(cells),
    )
    notes = [note.format(cells=listing(cells))] if cells else []
    return with_outline(clues, outline.ignoring([column.place for column in strays], *notes))


def _is_stray(column: Column, before: Column) -> bool:
    is_past_a_gap = column.place - before.place > 1
    is_titled = bool(column.header) and "=" not in column.header  # a legend says "1 = picked"
    has_few_cells = len(column) <= max(min(thresholds.SOME * column.height, thresholds.FEW), 1)
    return is_past_a_gap and has_few_cells and not is_titled


def noting_rows_above(clues: Clues) -> Clues:
    """A row above the table is mostly a title. One that another separator parts may be data."""
    roles = clues.outline.roles
    top = min(roles.header, default=roles.start)
    note = _("Row {row} ({text}) is not parted like the other rows, and is left out.")
    notes = [
        note.format(row=clues.sheet.line(row), text=shortened(clues.sheet.label(row)))
        for row in range(top)
        if _is_parted_otherwise(clues, row)
    ]
    if not notes:
        return clues
    outline = replace(clues.outline, notes=(*clues.outline.notes, *notes))
    return clues.saying(outline=outline)


def _is_parted_otherwise(clues: Clues, row: int) -> bool:
    text = clues.sheet.label(row)
    has_a_separator = any(sign in text for sign in ",;|") or "::" in text
    # A tab is a space by now.
    has_as_many_words = len(text.split()) == len(clues.columns)
    return has_a_separator or has_as_many_words
