"""Which column names the rows, whether those are people or items, and what describes an item."""

import re
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import Kind, kind_of
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import (
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
    parts,
)
from orangecontrib.tasteogram.reading.roles import Role, Roles, Side


def label_columns(clues: Clues, side: Side | None = None) -> Columns:
    """The column that names the rows, with that of the surnames; none if the rows are anonymous."""
    if given := clues.given_as(Role.NAMES, Role.TITLES):
        return given
    free = [
        column
        for column in clues.free
        if len(column) >= column.height / 2 and column.place not in clues.corrections.asked
    ]
    texts = [c for c in free if c.type in WRITTEN or not c.height or _is_numbered(c)]
    ids = [column for column in free if column.type is Type.ID and not column.is_rounded]
    if "items" in (side, clues.given_side):
        found = _titles(texts, ids)
    elif clues.is_form or _numbers_its_respondents(clues):
        found = _respondents(clues, texts, ids)
    else:
        found = _names_or_titles(clues, texts, ids)
    return with_surname(found[0], free) if found else []


def _numbers_its_respondents(clues: Clues) -> bool:
    return any(column.type is Type.ID and column.heads_people for column in clues.free)


def _respondents(clues: Clues, texts: Columns, ids: Columns) -> Columns:
    """The columns that could name those who answered a form, the likeliest first."""
    headed = [column for column in texts if _heads_names(column)]
    # Microsoft's own Name is the account's, which several pupils may share.
    headed.sort(key=lambda column: (-column.distinct, words.says_name(column.header)))
    if not _numbers_its_respondents(clues):
        ids = [column for column in ids if not column.is_numbering]
    return [*headed, *filter(are_names, texts), *ids]


def _titles(texts: Columns, ids: Columns) -> Columns:
    """The columns that name the rows, where those are items."""
    unheaded = [c for c in _varied(texts) if not words.says_attribute(c.header)]
    with_commas = [c for c in texts if c.is_varied and _heads_titles(c)]
    of_copies = [column for column in texts if words.says(column.header, words.TITLE)]
    return [*_headed(texts), *with_commas, *of_copies, *unheaded, *texts, *_numberings_last(ids)]


def _names_or_titles(clues: Clues, texts: Columns, ids: Columns) -> Columns:
    """The columns that name the rows, be those people or items."""
    leading = [column for column in _varied(texts)[:1] if _leads(column, clues)]
    with_commas = [c for c in texts if c.is_varied and words.says(c.header, words.TITLE)]
    return [*_headed(texts), *with_commas, *leading, *_numberings_last(ids)]


def _headed(texts: Columns) -> Columns:
    """The columns that are headed as names or titles.

    Those that differ from row to row come before those whose names repeat.
    """
    varied = [c for c in _varied(texts) if _heads_names(c) or words.says_item(c.header)]
    return [*varied, *filter(_heads_names, texts)]


def _varied(texts: Columns) -> Columns:
    """The columns with one text in a cell, which is another in each row, and is no id."""
    single = [c for c in texts if c.type is not Type.LISTS and not c.lists_numbers]
    return [c for c in single if c.is_varied and not words.says_id(c.header)]


def _numberings_last(ids: Columns) -> Columns:
    return sorted(ids, key=lambda column: column.is_numbering)


def _heads_titles(column: TypedColumn) -> bool:
    return words.says_item(column.header) and not words.says_id(column.header)


def _heads_names(column: TypedColumn) -> bool:
    """Names that hardly differ need a header that says nothing else. An id is a last resort."""
    if column.is_varied:
        return words.asks_for_name(column.header) and not words.says_id(column.header)
    is_opinion = column.distinct <= thresholds.MOST_WORDS and len(column) > thresholds.MANY
    return words.asks_for_name(column.header) and (words.says_key(column.header) or not is_opinion)


def _is_numbered(column: TypedColumn) -> bool:
    """Names may be numbers, as in a log. Among stars, a column called Fan is a film."""
    if column.is_rounded or column.type not in (Type.STARS, Type.NUMBERS, Type.ID):
        return False
    if column.is_first:
        return words.says_key(column.header)
    return column.heads_people and (
        column.top > thresholds.MOST_STARS or words.says_id(column.header)
    )


def _leads(column: TypedColumn, clues: Clues) -> bool:
    """Whether it is the first text, and no question, attribute or first item of a basket."""
    is_first = all(c.type not in WRITTEN for c in clues.free if c.place < column.place)
    is_other = "?" in column.header or words.mentions(column.header, words.CHOICE)
    if is_other or words.says_attribute(column.header) or not (is_first or are_names(column)):
        return False
    return share_among_answers(column, clues) <= thresholds.SOME


def are_certain(naming: Columns, clues: Clues) -> bool:
    """Whether these name the rows for certain: by their header, or by coming first."""
    if not naming or naming[0].type is Type.ID or words.asks_for_name(naming[0].header):
        return True
    label = naming[0]
    if not clues.outline.roles.header:  # or it is the first item of each basket
        return are_names(label) and not share_among_answers(label, clues)
    is_first = all(c.type is not Type.TEXT for c in clues.free if c.place < label.place)
    return is_first or words.says_item(label.header)


def are_names(column: TypedColumn) -> bool:
    """Whether the answers look like names, although the question does not say so.

    Names are all different, are short, and have capitals.
    """
    if column.type is not Type.TEXT or column.distinct < max(
        thresholds.NEARLY_ALL * column.height, 2
    ):
        return False
    if words.mentions(column.header, words.CHOICE | words.ITEM | words.ATTRIBUTE):
        return False
    short = [text for text in column.sample if len(text.split()) <= thresholds.NAME_WORDS]
    capitals = [text for text in short if text[0].isalpha() and not text[0].islower()]
    return len(capitals) >= thresholds.NEARLY_ALL * len(column.sample)


def share_among_answers(column: TypedColumn, clues: Clues) -> float:
    """How much of the column comes up in other rows of the other columns, as in baskets."""

    own = [tuple(parts(text)) for text in column.top_cells]
    elsewhere = set()
    for other in clues.free:
        if other is not column and other.type is Type.TEXT:
            cells = (tuple(parts(text)) for text in other.top_cells)
            elsewhere |= {cell for cell, beside in zip(cells, own) if cell != beside}
    filled = list(filter(None, own))
    return sum(cell in elsewhere for cell in filled) / max(len(filled), 1)


def _is_surname(column: TypedColumn) -> bool:
    header = column.header
    return words.mentions(header, words.SURNAME) and not words.mentions(header, words.WHOLE_NAME)


def surname_of(naming: Columns) -> int | None:
    return next((column.place for column in naming if _is_surname(column)), None)


def with_surname(label: TypedColumn, columns: Columns) -> Columns:
    halves = [c for c in columns if c.type is Type.TEXT and words.says_name(c.header)]
    surnames = list(filter(_is_surname, halves))
    given = [column for column in halves if column not in surnames]
    return [given[0], surnames[0]] if label in halves and given and surnames else [label]


def side_of_rows(clues: Clues, labels: Columns) -> Side | None:
    """Whether the rows are people or items, if anything but the picks themselves tells."""
    if clues.given_side:
        return clues.given_side
    # A corner may name both sides, the rows first: "Pupil \ Cartoon".
    corner = re.split(r"\s*[\\/|]\s*", labels[0].header)[0] if labels else ""
    if words.says_item(corner):
        return "items"
    if words.says_person(corner) or clues.is_form or clues.outline.roles.describing:
        return "people"
    return _side_by_other_columns(clues, labels, is_headed_name=words.says_name(corner))


def _side_by_other_columns(clues: Clues, labels: Columns, is_headed_name: bool) -> Side | None:
    """Items have pictures and genres, and people have e-mail addresses. Both have names."""
    others = [column for column in clues.columns if column not in labels]
    if pictures := [column for column in others if column.type is Type.PICTURES]:
        may_be_peoples_links = is_headed_name and not any(map(_are_surely_pictures, pictures))
        return None if may_be_peoples_links else "items"
    if labels and any(map(_describes_items, others)):
        return "items"
    has_addresses = any(column.type is Type.EMAIL for column in others)
    return "people" if is_headed_name or has_addresses else None


def _are_surely_pictures(column: TypedColumn) -> bool:
    is_said = words.mentions(column.header, words.PICTURE) or column.flags.get("type") == "image"
    return is_said or any(kind_of(text) is Kind.PICTURE for text in column.sample)


def is_about_items(column: TypedColumn) -> bool:
    is_personal = words.says(column.header, words.ABOUT_PEOPLE - words.YEAR)
    return column.is_years or (words.says_attribute(column.header) and not is_personal)


def _describes_items(column: TypedColumn) -> bool:
    if column.is_years:  # of release: the pupils of a class are born within a year or two
        return words.says_attribute(column.header) and np.ptp(column.numbers) > thresholds.FEW
    return column.type in WRITTEN and words.says(column.header, words.ABOUT_ITEMS)


def row_roles(
    clues: Clues,
    labels: Columns,
    side: Side,
    role: Role,
    picks: Columns,
) -> Roles:
    """The roles of a table with a row for each person or item, given its columns of picks."""
    taken = {*labels, *picks}
    rest = [column for column in clues.free if column not in taken]
    if side == "items":
        rest = [c for c in rest if not (c.is_numbering and picks and not words.says_item(c.header))]
        return with_details(clues.roles({Role.TITLES: labels, role: picks}), rest)
    times = [column for column in rest if column.type is Type.TIME]
    return clues.roles(
        {Role.TIME: times, Role.NAMES: labels, role: picks},
        nameless=clues.is_form or role is Role.ANSWERS,
        surname=surname_of(labels),
    )


def with_details(roles: Roles, columns: Columns) -> Roles:
    """The roles, with these columns as the items' picture, ids and attributes."""
    filled = [column for column in columns if len(column) and column.type is not Type.EMAIL]
    found = {c.place: Role.ITEM_ID if _is_id(c) else Role.ATTRIBUTE for c in filled}
    pictures = [column for column in filled if column.type is Type.PICTURES]
    if pictures and not roles.places(Role.PICTURE):
        picture = max(pictures, key=lambda c: words.mentions(c.header, words.PICTURE))
        found[picture.place] = Role.PICTURE
        roles = replace(roles, origin=picture.flags.get("origin", ""))
    years = (c.place for c in filled if c.is_years and found[c.place] is Role.ATTRIBUTE)
    return replace(roles, columns={**found, **roles.columns}, year=next(years, None))


def _is_id(column: TypedColumn) -> bool:
    is_code = column.type is Type.NUMBERS or (column.type is Type.TEXT and column.is_varied)
    return column.type is Type.ID or (is_code and words.says_id(column.header))
