"""The table on a sheet; or, where its header or its end is in doubt, each table that it may be."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.cells import sentences, shortened
from orangecontrib.tasteogram.reading.corrections import find_corrections
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.options import Bookmark, Options
from orangecontrib.tasteogram.reading.recognisers import margins
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.outline import find_outline
from orangecontrib.tasteogram.reading.recognisers.totals import odd_rows
from orangecontrib.tasteogram.reading.sheet import Sheet

Ways = list[tuple[str, Options]]
"""The answers to a doubt, the likeliest first: in words, and as options."""


class Table(NamedTuple):
    clues: Clues
    text: str = ""
    """What sets it apart from the others."""
    doubt: str = ""


def tables(
    sheet: Sheet, known: Outline | None, options: Options, item_list: Preferences | None
) -> list[Table]:
    """The ways to find the table in a sheet: one, unless its header or its end is in doubt.

    One doubt is taken up at a time. Each answer to it becomes options, and the sheet is looked at
    again with those, which finds the next doubt.
    """
    outline, is_header = find_outline(sheet, known, options.header)
    sheet = sheet.without(outline.blank)
    corrections = find_corrections(sheet, outline, options)
    clues = Clues(sheet, corrections.applied(outline), corrections, options, item_list)
    if outline.is_marked:
        return [Table(clues)]
    clues = margins.noting_rows_above(margins.without_strays(clues))
    if rows := margins.subheadings(clues):
        doubt = _naming(sheet, rows[0], _("Row {row} ({text}) may be a heading."))
        ways = _with_or_without(clues, rows)
    elif not corrections.has_footer and (row := margins.next_table(clues)) is not None:
        doubt, ways = _about_next_table(clues, row)
    elif not is_header and not corrections.is_by_header:
        doubt, ways = _about_header(clues)
    else:
        clues = margins.without_subtotals(margins.without_repeated_header(clues))
        outline, above, below = odd_rows(clues)
        clues = margins.with_outline(clues, outline)
        if not above and (corrections.has_footer or not below):
            return [Table(clues)]
        doubt, ways = _about_odd_rows(clues, above, below)
    found = []
    for text, said in ways:
        with suppress(Refusal):  # this one does not have the columns that the user named
            for table in tables(sheet, known, said, item_list):
                found.append(Table(table.clues, sentences(text, table.text), doubt))
    return found or [Table(clues)]


def _about_header(clues: Clues) -> tuple[str, Ways]:
    row = clues.outline.roles.header[0]
    options = clues.options
    doubt = _("Row {row} ({text}) may be a header, or a part of the data.")
    ways = [("", options.adding(header=clues.sheet.line(row))), ("", options.adding(header=0))]
    return _naming(clues.sheet, row, doubt), ways


def _about_next_table(clues: Clues, row: int) -> tuple[str, Ways]:
    """A second table may begin in this row. Either of the two may be the one that is meant."""
    sheet = clues.sheet
    options = clues.options
    ways = _ending_at(clues, row)
    if options.header is None and row < len(sheet) - 2:
        is_a_caption = len(sheet.row(row)) == 1
        top = row + 1 if is_a_caption else row
        below = _naming(sheet, top, _("From row {row} ({text}) on"))
        is_larger = (clues.frame.rows < row).sum() < 2
        ways.insert(0 if is_larger else 1, (below, options.adding(header=sheet.line(top))))
    return _naming(sheet, row, _("Something else may begin in row {row} ({text}).")), ways


def _about_odd_rows(clues: Clues, above: list[int], below: list[int]) -> tuple[str, Ways]:
    doubt = _("The numbers in row {row} ({text}) are unlike those in the other rows.")
    ways = _with_or_without(clues, above) if above else _ending_at(clues, below[0])
    return _naming(clues.sheet, (above or below)[0], doubt), ways


def _with_or_without(clues: Clues, odd: list[int]) -> Ways:
    rows = [Bookmark.of("row", row, clues.sheet.label(row)) for row in odd]
    names = listing([shortened(str(row.label), 20) for row in rows])
    return [
        (_("Without {names}").format(names=names), clues.options.adding(ignore=rows)),
        (_("With {names}").format(names=names), clues.options.adding(keep=rows)),
    ]


def _ending_at(clues: Clues, row: int) -> Ways:
    sheet = clues.sheet
    options = clues.options
    footer = replace(Bookmark.of("row", row, sheet.label(row)), label=sheet.line(row))
    without = _naming(sheet, row, _("Without row {row} ({text}) and what follows it"))
    return [(without, options.adding(footer=footer)), (_("All rows"), options.adding(footer=0))]


def _naming(sheet: Sheet, row: int, message: str) -> str:
    return message.format(row=sheet.line(row), text=shortened(sheet.label(row), 30))
