"""Finding the table's header on a sheet."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.card_numbers import are_cards
from orangecontrib.tasteogram.reading.cells import Kind, kind_of
from orangecontrib.tasteogram.reading.formats.headers import with_known_header
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.first_row import is_header, recurs
from orangecontrib.tasteogram.reading.roles import Roles
from orangecontrib.tasteogram.reading.sheet import Sheet


def find_outline(
    sheet: Sheet, known: Outline | None, lines: tuple[int, ...] | None
) -> tuple[Outline, bool]:
    """The outline, and whether its header is certainly one.

    `known` is what a table in memory says of itself; `lines` is the header, if we were told.
    """
    head = sheet.head(thresholds.SAMPLE)
    given = _as_given(sheet, known, lines)
    if outline := _with_longer_header(head, given, is_file=known is None):
        return outline, True
    if lines is not None or known is not None:
        return given, True
    verdict = is_header(Clues(head, given))
    if verdict is False:
        return Outline(Roles(start=_first_of_data(head, known))), True
    return given, bool(verdict)


def _as_given(sheet: Sheet, known: Outline | None, lines: tuple[int, ...] | None) -> Outline:
    """The outline with the header that we were told, or else the first row that could be one."""
    head = sheet.head(thresholds.SAMPLE)
    if lines is not None:
        header = tuple(_row_at(sheet, line) for line in sorted(lines))
        start = header[-1] + 1 if header else _first_of_data(head, known)
        return Outline(Roles(header, start), known.flags if known else {})
    if known:
        return known
    top = _first_wide_row(head)
    return Outline(Roles((top,), top + 1))


def _with_longer_header(head: Sheet, given: Outline, is_file: bool) -> Outline | None:
    """The outline if a program wrote a header of several rows, or put its marks in the one."""
    if len(given.roles.header) != 1 or given.is_marked:
        return None
    outline = with_known_header(head, given, is_file)
    if outline is not given:
        return outline
    top = given.roles.header[0]
    if given.roles.start != top + 1 or not _has_options_below(head, top):
        return None
    roles = replace(given.roles, header=(top, top + 1), start=top + 2)
    is_export = any("?" in text for text in head.row(top).values())
    return replace(given, roles=roles, is_export=is_export)


def _row_at(sheet: Sheet, line: int) -> int:
    """A table in memory has its own header above row 1, as row -1."""
    found = np.flatnonzero(sheet.lines == (line - 1 if line > 0 else sheet.lines[0]))
    if not len(found):
        raise Refusal(_("Row {row} is empty, so it cannot be the header.").format(row=line))
    return int(found[0])


def _first_of_data(head: Sheet, known: Outline | None) -> int:
    """The row where the data starts, if there is no header.

    A first pupil with few picks looks like a title, but no gap follows them.
    """
    if known:
        return int(np.searchsorted(head.lines, 0))
    top = _first_wide_row(head)
    while top and not head.gap_above(top) and (recurs(head, top - 1) or _has_cards(head, top - 1)):
        top -= 1
    return top


def _has_cards(head: Sheet, row: int) -> bool:
    """Whether this row and the next have just numbers after their first cell."""
    rests = [list(head.row(each).values())[1:] for each in (row, row + 1)]
    return all(rest and all(are_cards(text) for text in rest) for rest in rests)


def _first_wide_row(head: Sheet) -> int:
    """The first that is about as wide as the table, and no title or remark above it."""
    rows = [head.row(row) for row in range(min(len(head), thresholds.END_ROWS))]
    width = max(map(len, rows))
    if width == 1:
        return 1 if _is_titled_list(head) else 0
    for row, cells in enumerate(rows):
        is_wide = len(cells) > width / 2 or words.says_key(head.label(row))
        if _has_options_below(head, row) or (is_wide and not _is_title(head, row, width)):
            return row
    return next(row for row, cells in enumerate(rows) if len(cells) == width)


def _is_titled_list(head: Sheet) -> bool:
    """Whether a title stands above a single column: a gap, or the real header, follows it."""
    if len(head) <= 2 or words.says_key(head.label(0)):
        return False
    return head.gap_above(1) > 0 or words.says_key(head.label(1))


def _is_title(head: Sheet, row: int, width: int) -> bool:
    cells = head.row(row)
    label = head.label(row)
    is_merged = len(set(cells.values())) == 1 and kind_of(label) is Kind.TEXT
    is_remark = label.startswith("# ") or label.endswith(":") or head.gap_above(row + 1) > 0
    return is_merged or (is_remark and len(cells) < width)


def _has_options_below(head: Sheet, row: int) -> bool:
    """Whether the next row has the options of this one's questions, as SurveyMonkey writes them."""
    if row + 2 > len(head) or head.gap_above(row + 1):
        return False
    upper = head.row(row)
    lower = head.row(row + 1)
    in_both = upper.keys() & lower.keys()
    second_options = [place for place in lower if place not in upper and place - 1 in in_both]
    is_worded = sum(kind_of(text) is Kind.TEXT for text in lower.values()) > len(lower) / 2
    if len(upper) < 2 or not second_options or not is_worded:
        return False
    if min(lower) < min(upper):  # the header of the names stands in the lower row
        return second_options[0] < max(upper)
    return min(lower) > min(upper)
