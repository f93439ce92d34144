"""Which columns say who, or what, a row is; and which of them describe an item."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import Kind
from orangecontrib.tasteogram.reading.recognisers.clues import (
    NEARLY_ALL,
    PERCENT,
    SAMPLE,
    STARS,
    Clues,
    Sampled,
    parts,
)
from orangecontrib.tasteogram.reading.roles import Role, Roles, Side

DIFFERENT = 0.7
"""A column that names its rows has more variety than this."""
NAME_WORDS = 3
"""A name has at most this many words; a comment has more."""


def label_columns(clues: Clues) -> list[Sampled]:
    """The column that names the rows, with that of the surnames; none if the rows are anonymous."""
    if told := clues.told_as(Role.NAMES, Role.TITLES):
        return told
    free = [column for column in clues.columns if column.place not in clues.told]
    merits = {column: merit for column in free if (merit := _merit(column, clues))}
    label = max(merits, key=merits.__getitem__, default=None)
    if label is not None and is_among_answers(label, clues):
        label = next((column for column in merits if column.is_id), None)
    return [] if label is None else with_surname(label, free)


def _merit(column: Sampled, clues: Clues) -> tuple[float, ...] | None:
    """Text comes before numbers, and of equals the first."""
    header = column.header
    if column.is_email or column.is_time or column.is_pictures or column.is_own_text:
        return None
    asked = _asks_for_name(header)
    headed = asked or words.says_item(header)
    if not len(clues):
        return (1, column.place) if (asked if clues.is_form else column.is_first) else None
    if len(column) < len(clues) / 2 or (column.variety < 0.5 and len(clues) > 2):
        return None
    if column.is_id:
        # Microsoft numbers the answers, which is what we would do.
        return None if clues.is_form and column.is_numbering else (0, not column.is_numbering)
    if column.is_marks:
        return (0, 2) if _are_numbered_names(column, clues, headed) else None
    if not column.is_text or (words.says_attribute(header) and not headed):
        return None
    if not asked and column.is_lists and len(clues.columns) > 1 and repetition(column) > 0.5:
        return None
    if not clues.is_form:
        if not header and any(c.is_text for c in clues.all if c.place < column.place):
            return None
        if not headed and (header.endswith("?") or _follows_id(column, clues)):
            return None
        return 1, not words.says_id(header), headed, column.variety > DIFFERENT
    if not (asked or _are_names(column)):
        return None
    # Microsoft's own Name is the account's, which several pupils may share.
    own_question = column.place if asked and not words.says_name(header) else 0
    variety = round(column.distinct / len(clues), 1)
    return 1, not words.says_id(header), asked, variety, own_question, not _is_surname(column)


def _are_numbered_names(column: Sampled, clues: Clues, headed: bool) -> bool:
    """Pupils or cards by their numbers, or a few odd names such as 007 and NA."""
    if column.variety < NEARLY_ALL or (column.numbers % 1).any():
        return False
    large = column.top > STARS and not words.says_attribute(column.header)
    if all(c.is_id or c.is_pictures for c in takewhile(lambda c: c is not column, clues.all)):
        return headed or large or not column.header
    return clues.is_form and large and _asks_for_name(column.header)


def _asks_for_name(header: str) -> bool:
    about_others = words.mentions(header, words.CHOICE | words.ITEM | words.ABOUT_PEOPLE)
    return words.mentions(header, (words.NAME | words.PERSON) - words.ORDINAL) and (
        not about_others or words.says_name(header)
    )


def _are_names(column: Sampled) -> bool:
    """Of a question that does not say so: short, with capitals, and all different."""
    short = [t for t in column.sample if t.count(" ") < NAME_WORDS and _is_capital(t[0])]
    other = words.mentions(column.header, words.CHOICE | words.ITEM | words.ATTRIBUTE)
    if column.is_lists or other or words.says_attribute(column.header):
        return False
    return column.variety >= 0.9 and len(short) >= NEARLY_ALL * len(column.sample)


def _is_capital(letter: str) -> bool:
    """Or a letter of a script that has no capitals."""
    return letter.isalpha() and not letter.islower()


def _follows_id(column: Sampled, clues: Clues) -> bool:
    """After a respondent's number, a text that repeats is an answer rather than a name."""
    first = clues.all[0]
    return first.is_id and words.mentions(first.header, words.PERSON) and not _are_names(column)


def is_among_answers(column: Sampled, clues: Clues) -> bool:
    """Whether what the column has comes up in other rows of the other columns, as in baskets."""
    others = [c for c in clues.columns if c is not column and c.is_text]
    if column.is_lists and not others and len(clues.columns) == 1:
        return repetition(column) > 0.5
    if not column.is_text or any(len(c) >= len(clues) / 2 for c in clues.marks):
        return False

    def keys(of: Sampled) -> list[tuple[str, ...]]:
        return [tuple(parts(of.sheet.texts[code])) for code in of.spread()[:SAMPLE].tolist()]

    own = keys(column)
    elsewhere = {
        key for other in others[:SAMPLE] for key, beside in zip(keys(other), own) if key != beside
    }
    # Names seldom repeat, and need a header to be told from the first item of a basket.
    share = 0.5 if column.header or column.variety > NEARLY_ALL else 0.25
    return sum(key in elsewhere for key in own if key) >= share * sum(map(bool, own)) > 0


def repetition(column: Sampled) -> float:
    """The share of the parts that other answers have too: high for picks, low for comments."""
    counts = Counter(part for text in column.sample for part in set(parts(text)))
    return sum(count for count in counts.values() if count > 1) / max(counts.total(), 1)


def _is_surname(column: Sampled) -> bool:
    header = column.header
    return words.mentions(header, words.SURNAME) and not words.mentions(header, words.WHOLE_NAME)


def with_surname(label: Sampled, columns: Iterable[Sampled]) -> list[Sampled]:
    halves = [c for c in columns if c.is_text and words.says_name(c.header)]
    surnames = [column for column in halves if _is_surname(column)]
    given = [column for column in halves if column not in surnames]
    return [given[0], surnames[0]] if label in halves and given and surnames else [label]


def told_side(clues: Clues) -> Side | None:
    if clues.told_as(Role.TITLES, Role.PERSON) or clues.options.kind == "items":
        return "items"
    return "people" if clues.told_as(Role.NAMES, Role.ITEM) else clues.options.rows


def side_of_rows(clues: Clues, labels: Sequence[Sampled]) -> Side | None:
    """Whether the rows are people or items, if anything but the picks themselves tells."""
    if side := told_side(clues):
        return side
    # A corner may name both sides, the rows first: "Pupil \ Cartoon".
    corner = re.split(r"\s*[\\/|]\s*", labels[0].header)[0] if labels else ""
    if words.says_person(corner) or (clues.is_form and not words.says_item(corner)):
        return "people"
    if words.says_item(corner) or any(_describes_items(c) for c in clues.all if c not in labels):
        return "items"
    described = map(clues.sheet.label, clues.outline.roles.describing)
    about_items = words.ABOUT_ITEMS | words.PICTURE
    return "people" if any(words.mentions(name, about_items) for name in described) else None


def _describes_items(column: Sampled) -> bool:
    if column.is_years:  # of release: the pupils of a class are born within a year or two
        return words.says_attribute(column.header) and np.ptp(column.numbers) > 2
    unlike_marks = column.is_text or (column.is_marks and np.median([*column.numbers, 0]) > PERCENT)
    return column.is_pictures or (unlike_marks and words.says(column.header, words.ABOUT_ITEMS))


def row_roles(
    clues: Clues, labels: Sequence[Sampled], side: Side, picks: Mapping[Role, Sequence[Sampled]]
) -> Roles:
    """The roles of a table with a row for each person or item, given its columns of picks."""
    taken = {*labels, *(column for columns in picks.values() for column in columns)}
    rest = [column for column in clues.columns if column not in taken]
    if side == "people":
        given = {Role.TIME: [c for c in rest if c.is_time], Role.NAMES: labels, **picks}
        nameless = clues.is_form or Role.ANSWERS in picks
        return clues.roles(given, nameless=nameless, surname=surname_of(labels))
    rest = [
        c for c in rest if not c.is_numbering or not picks or words.mentions(c.header, words.ITEM)
    ]
    return with_details(clues.roles({Role.TITLES: labels, **picks}), rest)


def surname_of(labels: Sequence[Sampled]) -> int | None:
    return next((column.place for column in labels if _is_surname(column)), None)


def with_details(roles: Roles, columns: Sequence[Sampled]) -> Roles:
    """With these columns as the items' picture, ids and attributes."""

    def merit(column: Sampled) -> tuple[bool, float]:
        return words.mentions(column.header, words.PICTURE), column.share(Kind.PICTURE)

    def is_id(column: Sampled) -> bool:
        codes = column.is_whole and column.top > STARS and words.says_id(column.header)
        return column.is_id or codes

    filled = [column for column in columns if len(column) and not column.is_email]
    found = {c.place: Role.ITEM_ID if is_id(c) else Role.ATTRIBUTE for c in filled}
    pictures = [column for column in filled if column.is_pictures]
    if pictures and not roles.places(Role.PICTURE):
        picture = max(pictures, key=merit)
        found[picture.place] = Role.PICTURE
        roles = replace(roles, origin=picture.flags.get("origin", ""))
    years = (c.place for c in filled if c.is_years and found[c.place] is Role.ATTRIBUTE)
    return replace(roles, columns={**roles.columns, **found}, year=next(years, None))


def listed_side(first: Iterable[str], second: Iterable[str], clues: Clues) -> Side | None:
    """What the first names are, if the Item List has clearly more of the one lot."""
    if clues.item_list is None:
        return None
    titles = {match_key(title) for title in clues.item_list.items}
    one, other = (sum(match_key(name) in titles for name in names) for names in (first, second))
    return "items" if one > 2 * other + 1 else "people" if other > 2 * one + 1 else None


def more_even(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether the first totals are the more nearly equal, as the picks of people are."""

    def spread(totals: np.ndarray) -> float:
        return float(totals.std() / totals.mean()) if totals.any() else 0.0

    return spread(first) < spread(second) - 1e-12
