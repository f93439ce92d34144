"""Whether a table is a long list, and which of its columns is which."""

from dataclasses import dataclass

import numpy as np

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.joined import holds_lists, is_joined

_REPEATS = 0.75
"""A column with no more variety than this names the same people, or items, again and again."""
_WIDEST = 40


@dataclass(frozen=True)
class Parts:
    first: list[Column]
    """The people, if `headed`: one column, an id with its name, or a name with its surname."""
    second: list[Column]
    rating: Column | None
    time: Column | None
    rest: list[Column]
    headed: bool


def find_parts(frame: Frame) -> Parts | None:
    columns = frame.columns
    if not 2 <= len(columns) <= _WIDEST:
        return None
    people = _one_key(frame, [c for c in columns if _heads_people(c)])
    items = _one_key(frame, [c for c in columns if _heads_items(c) and c not in people])
    free = [column for column in columns if column not in people + items]
    time = next((column for column in free if column.is_time), None)
    rating = next((c for c in free if _heads_rating(c)), None)
    free = [
        column
        for column in free
        if column is not rating
        and not (column.is_time or column.is_pictures or words.says_attribute(column.header))
        and not (column.is_numbering and (column.header or len(columns) > 3))
        and (len(column) >= len(frame) / 2 or (column.header and len(column)))
    ]
    missing = (not people) + (not items)
    if len(free) > missing:
        free = [column for column in free if not column.is_email]
    if time is None and len(free) > missing:
        time = next((column for column in free[::-1] if _is_unix_time(column)), None)
    free = [column for column in free if column is not time]
    if rating is None and len(free) > missing:
        rating = _likeliest_rating(free)
    free = [column for column in free if column is not rating]

    if not missing:
        fits = _fits_by_header(frame, people, items, rating, free)
        first, second = people, items
    elif len(free) == missing:
        first, second = people or [free[0]], items or [free[-1]]
        fits = _fits_by_content(frame, first[0], second[0], rating, time, missing == 1)
    else:
        return None
    rest = [c for c in columns if c not in (*first, *second, rating, time)]
    return Parts(first, second, rating, time, rest, missing < 2) if fits else None


def _is_key(column: Column) -> bool:
    """Books and Games may be things to like, with ticks under them."""
    return not column.height or (len(column) > 0 and not (column.is_binary and len(column) > 2))


def _heads_people(column: Column) -> bool:
    header = column.header
    if "row" in column.flags:
        return True
    by_id = words.says_person(header) and words.mentions(header, words.ID)
    return by_id or ((words.says_person(header) or words.says_name(header)) and _is_key(column))


def _heads_items(column: Column) -> bool:
    return "col" in column.flags or (words.says_item(column.header) and _is_key(column))


def _heads_rating(column: Column) -> bool:
    said = words.says(column.header, words.RATING | {"grade"}, words.ITEM | words.PERSON | {"my"})
    return said and (column.is_marks or not words.mentions(column.header, words.ITEM))


def _one_key(frame: Frame, columns: list[Column]) -> list[Column]:
    ids = [c for c in columns if c.is_marks or words.mentions(c.header, words.ID)]
    names = [column for column in columns if column not in ids]
    if ids or not names:
        return ids[:1] + names[:1]
    return labels.name_columns(frame, names[0])


def _is_unix_time(column: Column) -> bool:
    numbers = column.numbers
    return column.is_marks and len(numbers) > 0 and bool((numbers > 3e8).all())


def _likeliest_rating(columns: list[Column]) -> Column | None:
    small = [column for column in columns if column.is_marks and column.top <= 100]
    if not small or (small[-1] is columns[-1] and small[-1].top <= 10):
        return small[-1] if small else None
    return min(small[::-1], key=lambda column: (column.top > 10, column.variety))


def _fits_by_header(
    frame: Frame,
    people: list[Column],
    items: list[Column],
    rating: Column | None,
    free: list[Column],
) -> bool:
    person, item = people[0], items[-1]
    repeats = person.variety <= _REPEATS
    if repeats and len(frame) > 2:
        return rating is not None or not holds_lists(item)
    if any(column.is_marks or words.says_item(column.header) for column in free):
        return False  # a grid, or a choice per column
    if rating is not None and not _heads_rating(rating) and item.is_marks:
        return False
    if words.says_name(person.header) and words.says_attribute(item.header):
        return False  # Name, Artist: a list of songs
    return rating is not None or not (is_joined(item) or frame.is_form)


def _fits_by_content(
    frame: Frame,
    first: Column,
    second: Column,
    rating: Column | None,
    time: Column | None,
    half: bool,
) -> bool:
    """`half` says that a header tells which is which."""
    keys = (first, second)
    if not len(frame) or any(column.is_binary and not column.header.isalpha() for column in keys):
        return False
    unnamed = [c for c in keys if not (_heads_people(c) or _heads_items(c))]
    rated = rating is not None and _heads_rating(rating)
    if frame.header_row is not None and not rated:
        if any(column.is_marks and column.top <= 10 for column in unnamed):
            return False  # a small grid of ratings
        if any(_is_one_of_several(column, rating) for column in unnamed):
            return False
    asked = frame.is_form and words.mentions(second.header, words.CHOICE)
    if rating is None and (asked or holds_lists(second)):
        return False
    if half and _heads_items(second) and second.variety == 1 and not rated:
        return False  # Title, Mood: a list of items
    pairs = np.sort(first.spread().astype(np.int64) << 32 | second.spread())
    if np.count_nonzero(np.diff(pairs)) + 1 < 0.6 * len(frame):
        return False
    if first.variety <= _REPEATS or len(first) <= _REPEATS * len(second):
        return True
    if rating is None:
        return not half and second.variety <= 0.5 and first.variety < 1
    return (rated and not half) or (
        frame.header_row is None and (time is not None or second.variety <= _REPEATS)
    )


def _is_one_of_several(column: Column, rating: Column | None) -> bool:
    """Choice 1, Choice 2, with cards by their numbers."""
    if rating is None:
        return False
    return words.words_of(column.header)[:-1] == words.words_of(rating.header)[:-1] != ()
