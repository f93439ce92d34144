"""A row for each pick or rating: whether a table is one, and which of its columns is which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.details import first_filled
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.frame import Column
from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.answers import (
    are_card_numbers,
    header_doubt,
    person_lists,
)
from orangecontrib.tasteogram.reading.recognisers.clues import (
    CHANCE_RUN,
    PERCENT,
    STARS,
    Clues,
    Likelihood,
    Proposal,
    Sampled,
)
from orangecontrib.tasteogram.reading.roles import Role

REPEATS = 0.75
"""A column with no more variety than this names the same people, or items, again and again."""
NEW_PAIRS = 0.6
"""At least this share of a list's rows have a pair that no other row has."""
STEADY = 0.9
"""An attribute is the same in this share of its item's rows."""
WIDEST = 40
"""A table with more columns is a long list only if we are told."""

Key = list[Sampled]
"""The people or the items: one column, a name and a surname, or an id and then its name."""


class _Parts(NamedTuple):
    people: Key
    items: Key
    values: Sequence[Sampled]
    """Each could be the ratings."""
    times: Sequence[Sampled]
    rest: Sequence[Sampled]
    unknown: int
    """How many of the two keys no header speaks for."""


def long_lists(clues: Clues) -> Iterator[Proposal]:
    both = clues.told_as(Role.NAMES) and clues.told_as(Role.TITLES)
    told = bool(both or clues.told_as(Role.RATINGS))
    if not told and (len(clues.columns) > WIDEST or clues.options.kind == "items"):
        return
    if not told and (_is_grid(clues) or any(person_lists(clues))):
        return
    for parts in _arrangements(clues):
        if told or (_fits_by_cells if parts.unknown else _fits_as_headed)(clues, parts):
            parts, notes = _people_first(clues, parts)
            notes += () if parts.values else header_doubt(clues)
            for rating in [*parts.values] if parts.values else [None]:
                yield replace(_proposal(clues, parts, rating), notes=notes)


def describes(column: Sampled, key: Column) -> bool:
    """Whether the column is the same in all the rows of a person, or of an item."""
    codes = key.spread()
    usual = first_filled(column, codes, len(column.sheet.texts))[codes[column.rows]]
    if column.is_years and len(column):  # a remake has the title of the film, but not its year
        repeated = np.count_nonzero(np.bincount(codes[column.rows]) > 1)
        return bool(len(np.unique(codes[column.rows][usual != column.codes])) <= repeated / 2)
    return len(column) > 0 and bool((usual == column.codes).mean() >= STEADY)


def _is_grid(clues: Clues) -> bool:
    """Different names down the side, and more columns of ticks or stars than a list has."""
    small = [column for column in clues.marks if column.top <= STARS or column.is_own_text]
    first = next((column for column in clues.columns if column.is_text), None)
    return (
        len(small) > 2 and first is not None and first.variety == 1 and first.place < small[0].place
    )


def _arrangements(clues: Clues) -> Iterator[_Parts]:
    """Each way to fill in the keys that neither the user nor a header has named."""
    free = [column for column in clues.columns if column.place not in clues.told]
    headed = [column for column in free if _may_be_headed(column, clues)]
    people = clues.told_as(Role.NAMES) or _key([c for c in headed if _heads_people(c)])
    people = people or [c for c in headed if words.says(c.header, words.BASKET)][:1]
    items = clues.told_as(Role.TITLES) or _key([c for c in headed if _heads_items(c)])
    free = [column for column in free if column not in people + items]
    unknown = (not people) + (not items)
    times = [column for column in free if column.is_time]
    if not times and len(free) > unknown:
        times = [column for column in free if column.is_unix_time][-1:]
    values = clues.told_as(Role.RATINGS) or list(filter(_heads_values, free))
    keys = [c for c in free if c not in times + values and _could_be_key(c, clues)]
    if len(keys) > unknown:
        keys = [column for column in keys if not column.is_email]
    if unknown and len(keys) == unknown + 1 and not values:
        values = _likeliest_rating(keys)
        keys = [column for column in keys if column not in values]
    each = [[column] for column in keys]
    if unknown == 2:
        pairs = [(each[0], each[1])] if len(keys) == 2 else []
    else:
        pairs = list(product([people] if people else each, [items] if items else each))
    for first, second in pairs:
        rest = [column for column in free if column not in first + second + times]
        ratings = values or [c for c in rest if _could_be_ratings(c, first[0], second[0])]
        yield _Parts(first, second, ratings, times, rest, unknown)


def _may_be_headed(column: Sampled, clues: Clues) -> bool:
    """Books and Games may be things to like, and Film a pupil, with ticks or stars under them."""
    if not len(clues):
        return len(clues.columns) <= 4
    if column.is_first or not column.is_marks or (column.top > STARS and not column.is_own_text):
        return len(column) > 0
    if clues.columns[0].variety <= REPEATS:
        return not column.is_binary or words.says_id(column.header)
    # "user, item, rating" is a long list, although its cells could be a tiny grid.
    said = {(_heads_people(c), _heads_items(c), _heads_values(c)) for c in clues.marks}
    is_full = all(c.is_full and not c.is_binary for c in clues.marks)
    return is_full and len(said) == len(clues.marks) and all(map(any, said))


def _heads_people(column: Sampled) -> bool:
    header = column.header
    return "row" in column.flags or words.says_person(header) or words.says_name(header)


def _heads_items(column: Sampled) -> bool:
    return "col" in column.flags or (words.says_item(column.header) and not _heads_people(column))


def _heads_values(column: Sampled) -> bool:
    besides = words.ITEM | words.PERSON | words.FILLER
    said = words.says(column.header, words.RATING | words.COUNT, besides)
    return said and (column.is_marks or not words.mentions(column.header, words.ITEM | words.NAME))


def _is_code(column: Sampled) -> bool:
    return column.is_marks or words.says_id(column.header)


def _key(columns: list[Sampled]) -> Key:
    ids = list(filter(_is_code, columns))
    names = [column for column in columns if column not in ids]
    if ids or not names:
        return ids[:1] + [name for name in names if ids and describes(name, ids[0])][:1]
    return labels.with_surname(names[0], names)


def _could_be_key(column: Sampled, clues: Clues) -> bool:
    if column.is_pictures or column.is_time or words.says_attribute(column.header):
        return False
    if column.is_numbering and (column.header or len(clues.columns) > 3):
        return False
    return len(column) >= len(clues) / 2 or bool(column.header and len(column))


def _could_be_ratings(column: Sampled, person: Sampled, item: Sampled) -> bool:
    """A rating differs among a person's rows and among an item's, as an age or a year does not."""
    other = words.says_id(column.header) or words.says_attribute(column.header)
    if not column.is_marks or column.is_id or column.is_years or other:
        return False
    if len(column) < column.height / 2 and not column.header:
        return False
    telling = (key for key in (person, item) if len(key) - key.distinct > CHANCE_RUN)
    return column.distinct == 1 or not any(describes(column, key) for key in telling)


def _likeliest_rating(columns: list[Sampled]) -> list[Sampled]:
    """The last column, if it may be; otherwise the one with the fewest different numbers."""
    numbers = [column for column in columns if column.is_marks]
    if len(numbers) < 2 or (numbers[-1] is columns[-1] and numbers[-1].top <= STARS):
        return numbers[-1:]
    small = [column for column in numbers[::-1] if column.top <= PERCENT] or numbers[-1:]
    return [min(small, key=lambda column: (column.top > STARS, column.variety))]


def _has_picks(column: Sampled) -> bool:
    return column.is_lists and labels.repetition(column) > 0.3


def _fits_as_headed(clues: Clues, parts: _Parts) -> bool:
    person, item = parts.people[0], parts.items[-1]
    if _has_picks(item) and not parts.values:
        return False
    if len(clues) > 2 and (person.variety <= REPEATS or len(person) <= REPEATS * len(item)):
        return True
    # It is too short to tell by its cells, so nothing may speak for another reading.
    songs = words.says_name(person.header) and words.says_attribute(item.header)
    others = (c for c in parts.rest if c not in parts.values[:1] and not c.is_id)
    if songs or any(c.is_marks or c.is_lists or words.says_item(c.header) for c in others):
        return False
    return bool(parts.values) or not (clues.is_form or item.is_lists)


def _fits_by_cells(clues: Clues, parts: _Parts) -> bool:
    person, item, has_header = parts.people[0], parts.items[-1], bool(clues.outline.roles.header)
    if not len(clues) or person.is_binary or item.is_binary or _is_something_else(clues, parts):
        return False
    pairs = np.unique(person.spread().astype(np.int64) << 32 | item.spread())
    if len(pairs) < NEW_PAIRS * len(clues):
        return False
    if person.variety <= REPEATS or len(person) <= REPEATS * len(item):
        return True
    if not parts.values:  # then the people may be in the second column
        return parts.unknown == 2 and item.variety <= 0.5 and person.variety < 1
    if has_header:
        return parts.unknown == 2 and item.is_text and any(map(_heads_values, parts.values))
    return bool(parts.times) or item.variety <= REPEATS


def _is_something_else(clues: Clues, parts: _Parts) -> bool:
    """A form that some pupils sent twice, a small grid, baskets, or an item list."""
    person, item = parts.people[0], parts.items[-1]
    if clues.is_form and (len(parts.values) > 1 or any(map(_has_picks, clues.columns))):
        return True
    if not clues.outline.roles.header:
        lengths = np.unique(np.diff(clues.sheet.codes.indptr)[clues.frame.rows])
        if len(lengths) > 2:
            return True
    elif not any(map(_heads_values, parts.values)):
        unnamed = (c for c in (person, item) if not words.says_key(c.header))
        stars = parts.unknown == 2 or not words.says(person.header, words.BASKET)
        if stars and any(column.is_marks and column.top <= STARS for column in unnamed):
            return True
        titles = words.says_item(item.header) and item.variety > REPEATS  # Title, Mood
        if titles or are_card_numbers([item, *parts.values]):
            return True
    asked = clues.is_form and words.mentions(item.header, words.CHOICE)
    return not parts.values and (
        asked or _has_picks(item) or labels.is_among_answers(person, clues)
    )


def _people_first(clues: Clues, parts: _Parts) -> tuple[_Parts, tuple[str, ...]]:
    """With the keys changed over if need be, and the note if that is a guess."""
    one, other, notes = parts.people[0], parts.items[0], tuple[str, ...]()
    side = None if clues.told_as(Role.NAMES, Role.TITLES) else clues.options.rows
    if side is not None:
        swapped = (side == "items") == (one.place < other.place)
    elif parts.unknown < 2:
        swapped = False
    elif side := labels.listed_side(one.sample, other.sample, clues):
        swapped = side == "items"
    else:
        totals = [counts[counts > 0] for counts in (np.bincount(c.codes) for c in (other, one))]
        # MovieLens, and lists that copy it, have the people first.
        usual = not clues.outline.roles.header and bool(parts.values or one.is_marks)
        swapped = not usual and totals[0].max(initial=0) > 1 and labels.more_even(*totals)
        note = _(
            "That {column} holds the people is a guess. If it is wrong, swap people and items, or "
            "head the columns Person and Item."
        )
        notes = (note.format(column=(other if swapped else one).name),)
    return parts._replace(people=parts.items, items=parts.people) if swapped else parts, notes


def _proposal(clues: Clues, parts: _Parts, rating: Sampled | None) -> Proposal:
    people, items = parts.people, parts.items
    rest = [column for column in parts.rest if column is not rating]
    _refuse_overflow(clues, rest)
    given = {Role.NAMES: people, Role.TITLES: items, Role.TIME: parts.times[:1]}
    given[Role.RATINGS] = [rating] if rating else []
    for role, key in ((Role.PERSON_ID, people), (Role.ITEM_ID, items)):
        given[role] = key[:1] if len(key) > 1 and _is_code(key[0]) else []

    def is_about_items(column: Sampled) -> bool:
        said = words.says(column.header, words.ABOUT_PEOPLE - words.YEAR)
        # Another id would be taken to tell the items apart.
        is_id = column.is_numbering or words.says_id(column.header)
        return (
            not is_id
            and describes(column, items[0])
            and not (said and describes(column, people[0]))
        )

    roles = clues.roles(given, surname=labels.surname_of(people))
    roles = labels.with_details(roles, list(filter(is_about_items, rest)))
    chosen = {"person": people[-1], "item": items[-1], **({"rating": rating} if rating else {})}
    text = ", ".join(shortened(column.name) for column in chosen.values())
    return Proposal(roles, Likelihood.ONLY, text, {name: c.spot for name, c in chosen.items()})


def _refuse_overflow(clues: Clues, rest: Sequence[Sampled]) -> None:
    """An unquoted "Monsters, Inc." or 4,5 spills into a column that the table does not have."""
    last = clues.all[-1]
    if last in rest and not last.header and 0 < len(last) < len(clues) / 2:
        message = _(
            'Cell {cell} holds "{text}", but its column has no header. If a comma split a '
            "title or a number there, put that in quotation marks."
        )
        cell, text = clues.frame.cell_name(last.rows[0], last), clues.sheet.text(last.codes[0])
        raise Refusal(message.format(cell=cell, text=shortened(text)))
