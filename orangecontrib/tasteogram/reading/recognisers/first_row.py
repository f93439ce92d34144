"""Whether a table's first row is a header, or a part of the data."""

import numpy as np

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, value_of
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.cards import has_cards_for_header
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import (
    NUMERIC,
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
    parts,
)
from orangecontrib.tasteogram.reading.recognisers.questions import Question
from orangecontrib.tasteogram.reading.sheet import Sheet

_NEVER_HEADERS = (Kind.TIME, Kind.EMAIL, Kind.PICTURE, Kind.LINK)


def is_header(clues: Clues) -> bool | None:
    """Whether the first row is a header; None if that cannot be told. The clues take it for one."""
    columns = clues.columns
    if len(columns) == 1:
        return _heads_a_single_column(clues)
    # Above numbers or dates, a header stands out. Above words it does not.
    telling = [column for column in columns if _could_show_a_header(column)]
    if any(map(_is_headed_by_data, telling)):
        return False
    if _has_an_empty_corner(columns):
        return True
    if has_cards_for_header(clues):
        return None if telling and _says_what_follows(_corner(clues)) else False
    if _are_ticked_with_their_headers(columns) or not all(map(_fits_its_column, telling)):
        return True
    if telling:
        return _is_header_of_numbers(clues, telling)
    return _is_header_of_words(clues)


def recurs(head: Sheet, row: int) -> bool:
    """Whether a part of the row comes up again below it."""
    own = {part for text in _texts(head, range(row, row + 1)) for part in parts(text)}
    return any(not own.isdisjoint(parts(text)) for text in _texts(head, range(row + 1, len(head))))


def _texts(head: Sheet, rows: range) -> set[str]:
    is_wanted = np.isin(np.arange(len(head)), rows)
    columns = (head.column(place, is_wanted)[1] for place in head.places)
    return {text for contents in columns for text in contents.different.texts()}


def _corner(clues: Clues) -> str:
    return next(column.header for column in clues.columns if column.header)


def _first_row_recurs(clues: Clues) -> bool:
    return recurs(clues.sheet, clues.outline.roles.header[0])


def _says_what_follows(header: str) -> bool:
    return words.says_key(header) or words.mentions(header, words.CHOICE)


def _is_a_usual_header(text: str) -> bool:
    is_of_a_link = words.says(text, words.LINK_END | words.FRIEND | words.FOLLOW)
    return is_of_a_link or words.says_id(text) or words.says_key(text) or words.says_attribute(text)


def _heads_a_single_column(clues: Clues) -> bool:
    column = clues.columns[0]
    is_a_basket = column.type is Type.LISTS and _first_row_recurs(clues)
    is_worded = _says_what_follows(column.header) or words.mentions(column.header, words.ITEM)
    return is_worded and not is_a_basket


def _could_show_a_header(column: TypedColumn) -> bool:
    has_words = column.type in (*WRITTEN, Type.EMPTY) or column.has_own_tick
    return bool(column.header) and not has_words


def _is_headed_by_data(column: TypedColumn) -> bool:
    """A date or a picture may head a column of ticks, but not one of dates or pictures."""
    return kind_of(column.header) in _NEVER_HEADERS and column.type not in (*NUMERIC, Type.ID)


def _has_an_empty_corner(columns: Columns) -> bool:
    return not columns[0].header and not columns[0].is_mostly_empty


def _are_ticked_with_their_headers(columns: Columns) -> bool:
    return sum(column.has_own_tick for column in columns) >= len(columns) / 2


def _fits_its_column(column: TypedColumn) -> bool:
    """Whether what stands in the header could be one more of the column's cells."""
    kind = kind_of(column.header)
    if column.type not in (*NUMERIC, Type.ID):
        return kind is Kind.NUMBER  # seconds over seconds
    if kind is not Kind.NUMBER:
        return kind in MARKS and not column.is_numbering  # "No" heads the rows' numbers
    most = {Type.TICKS: max(column.top, 1), Type.STARS: max(column.top, thresholds.MOST_STARS)}
    return column.is_first or abs(value_of(column.header)) <= most.get(column.type, np.inf)


def _is_header_of_numbers(clues: Clues, numeric: Columns) -> bool | None:
    """Whether a row of numbers above numbers is a header.

    Only its corner, or their order, can tell.
    """
    corner = _corner(clues)
    if _says_what_follows(corner) or words.asks_for_name(corner):
        return True
    steps = np.diff([value_of(column.header) for column in numeric])
    may_be_pupils_by_number = len(steps) > 1 and (steps == 1).all()
    return None if may_be_pupils_by_number else False


def _is_header_of_words(clues: Clues) -> bool | None:
    """Whether a row of words above words is a header.

    A header's words do not come again, and they say what follows.
    """
    columns = clues.columns
    corner = _corner(clues)
    if _first_row_recurs(clues):
        return None if words.says_key(corner) else False
    if _says_what_follows(corner) or words.asks_for_name(corner):
        return True
    if columns[-1].header and Question(columns[-2:]).is_series:
        return True
    if any(_is_a_usual_header(column.header) for column in columns):
        return True
    # Where a column has only a few answers, the first row would have had one of them.
    has_categories = any(
        len(c) > thresholds.MANY and c.distinct < len(c) / thresholds.FEW for c in columns
    )
    return True if has_categories and all(column.header for column in columns) else None
