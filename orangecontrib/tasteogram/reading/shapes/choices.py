"""Titles typed one to a cell: in a row for each person, or in a column for each."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import NOTHING, Kind, plain, shortened
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.base import (
    Found,
    Hints,
    Side,
    from_lists,
    left_out,
    roles,
)
from orangecontrib.tasteogram.reading.shapes.joined import is_joined
from orangecontrib.tasteogram.reading.shapes.marks import not_a_mark


def choice_columns(frame: Frame, hints: Hints) -> Found | None:
    """Name, Choice 1, Choice 2..."""
    headed = [column for column in frame.columns if _is_headed_as_choice(column)]
    if len(headed) < 2 or (
        all(column.is_binary for column in headed if len(column)) and frame.marks
    ):
        headed = []
    label = labels.label_column(frame, [c for c in frame.columns if c not in headed])
    side: Side = "items" if label and words.says_item(label.header) else "people"
    naming = labels.name_columns(frame, label) if label else []
    free = [
        column
        for column in frame.columns
        if column not in naming and column.is_text and not words.says_attribute(column.header)
    ]
    if not headed and (label is None or len(frame.marks) > max(len(free) / 2, 1)):
        return None
    chosen = _choices(headed, free)
    if len(chosen) < 2 or sum(map(is_joined, chosen)) > len(chosen) / 2:
        return None
    if labels.describes_items(frame, label) and not all(_lists_people(c) for c in chosen):
        return None
    # A column at the end may be so sparse that its one title, 1917, looks like a number.
    chosen += [c for c in frame.columns if not c.header and c.place > chosen[0].place]
    chosen = sorted(set(chosen), key=lambda column: column.place)
    if (
        label is not None
        and frame.header_row is None
        and (wider := _with_short_rows(frame, chosen))
    ):
        return choice_columns(wider, hints)

    notes: list[str] = []
    lists = [_titles(cells) for cells in zip(*(labels.whole_numbers(c.texts()) for c in chosen))]
    _refuse_answers_in_words(frame, chosen, lists)
    side = hints.rows or side
    names = labels.people_names(frame, label, notes)
    notes += left_out(c for c in [*free, *frame.marks] if c not in chosen and c not in naming)
    notes += header_doubt(frame)
    used = roles("picks", chosen) | roles("person" if side == "people" else "item", naming)
    return Found(from_lists(names, lists, side, notes), "choices", used, side)


def person_columns(frame: Frame, hints: Hints) -> Found | None:
    """A name at the top of each column, and that person's titles under it."""
    columns = [column for column in frame.columns if not column.is_numbering]
    filled = [column for column in columns if len(column)]
    headers = [column.header for column in columns]
    known = words.CHOICE | words.PERSON | words.NAME | words.ITEM | words.ATTRIBUTE
    if len(filled) < 2 or not all(headers) or any(words.says(text, known) for text in headers):
        return None
    if any(map(_is_headed_as_choice, columns)) or frame.marks[len(filled) // 4 :]:
        return None
    if not all(column.variety > 0.8 and not column.is_pictures for column in filled):
        return None
    # The first column is like the others here; elsewhere it holds names.
    if not filled[0].keys & frozenset().union(*(column.keys for column in filled[1:])):
        return None
    side = hints.rows or "items"
    lists = [_titles(column.texts()) for column in columns]
    data = from_lists(headers, lists, "people" if side == "items" else "items", [])
    return Found(data, "person columns", roles("picks", columns), side)


def header_doubt(frame: Frame) -> list[str]:
    """Where all is text, only its words show that the first row is a header."""
    known = words.CHOICE | words.PERSON | words.NAME | words.ITEM | words.TIME | words.RATING
    headers = frame.headers.values()
    if frame.header_row is None or frame.flags or any(words.mentions(h, known) for h in headers):
        return []
    note = _("Row {row} ({text}) is read as the header. If it is not, add a header above it.")
    return [note.format(row=frame.sheet.line(frame.header_row), text=shortened(", ".join(headers)))]


def _titles(cells: "tuple[str, ...] | list[str]") -> list[str]:
    return [cell for cell in cells if cell and plain(cell) not in NOTHING]


def _is_headed_as_choice(column: Column) -> bool:
    if re.search(r"\[.*\D.*\]", column.header):  # a form's grid
        return False
    header = words.words_of(column.header)
    numbered = any(word.isdigit() or word in words.ORDINAL for word in header)
    if words.mentions(column.header, words.CHOICE):
        return numbered or not column.is_binary
    listed = words.says(
        column.header, words.ITEM | words.PERSON, words.ORDINAL | frozenset(header[-1:])
    )
    return numbered and listed and bool(column.kinds[Kind.TEXT])


def _lists_people(column: Column) -> bool:
    return words.mentions(column.header, words.PERSON | words.CHOICE) or not column.header


def _choices(headed: list[Column], free: list[Column]) -> list[Column]:
    """The columns that are headed as choices, or draw on the same titles as another does."""
    seen = Counter(key for column in {*headed, *free} for key in column.keys)
    alike = [
        column
        for column in free
        if column not in headed
        and (
            any(seen[key] > 1 for key in column.keys)
            or words.says_item(column.header)
            or words.mentions(column.header, words.CHOICE)
            or not column.header
        )
    ]
    if len(alike) > 1:  # one between them has titles that nobody else chose
        alike = [c for c in free if alike[0].place <= c.place <= alike[-1].place]
    return sorted({*headed, *alike}, key=lambda column: column.place)


def _with_short_rows(frame: Frame, chosen: list[Column]) -> Frame | None:
    """With no header, a first pupil with few picks looks like a title above the table."""
    top = int(frame.rows[0])
    if not top or frame.sheet.gap_above(top):
        return None
    above = frame.sheet.row(top - 1)
    if not any(match_key(above.get(c.place, "")) in d.keys for c in chosen for d in chosen):
        return None
    return replace(frame, rows=np.insert(frame.rows, 0, top - 1))


def _refuse_answers_in_words(frame: Frame, chosen: list[Column], lists: list[list[str]]) -> None:
    """Like, Dislike, Like: the titles are in the header, and these are opinions."""
    repeating = [row for row, texts in enumerate(lists) if len(set(texts)) < len(texts)]
    if len(repeating) > max(len(lists) / 3, 1):
        row = repeating[0]
        column = next(column for column in chosen if row in column.rows)
        raise not_a_mark(frame.cell_name(row, column), column.texts()[row])
