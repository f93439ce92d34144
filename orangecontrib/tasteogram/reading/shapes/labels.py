"""The columns that say who a row is, or what it is: names, titles, pictures, attributes."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.preferences import Column as Attribute
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import NOTHING, Kind, kind_of, plain, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.pictures import resolve
from orangecontrib.tasteogram.reading.shapes.base import Hints, Role, roles


def label_column(frame: Frame, among: Sequence[Column] | None = None) -> Column | None:
    """The column that names the rows. In a form it may be any question, but never the e-mail."""
    columns = frame.columns if among is None else among
    ranked = [(merit, column) for column in columns if (merit := _merit(column, frame))]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _merit(column: Column, frame: Frame) -> tuple[float, ...] | None:
    header = column.header
    if column.flags.get("tasteogram") in ("title", "name"):
        return (2,)  # one of our own tables, saved by Orange
    if column.is_email or column.is_time or column.is_pictures:
        return None
    is_first = column is frame.columns[0]
    headed = words.says_person(header) or words.says_name(header) or words.says_item(header)
    asked = frame.is_form and words.mentions(header, words.NAME | words.PERSON)
    if not len(frame):
        return (1, headed or asked) if headed or asked or is_first else None
    filled = len(column) / len(frame)
    if filled < 0.5 or (column.variety < 0.5 and len(frame) > 2):
        return None
    if column.is_marks:
        # Numbers, or a few odd names such as 007 and NA.
        named = (headed or asked) and (is_first or not column.is_binary)
        known = named or column.is_numbering or (is_first and not header)
        big = is_first and column.top > 10 and not words.says_attribute(header)
        if column.variety < 0.8 or not (known or big) or (column.numbers % 1).any():
            return None
        return (0, named, not column.is_numbering)
    if not column.is_text or (words.says_attribute(header) and not headed):
        return None
    is_id = words.mentions(header, words.ID)
    # Microsoft's own Name is the account's, which several pupils may share.
    question = column.place if frame.is_form and asked and not words.says_name(header) else 0
    distinctness = round(column.variety * filled, 1) if frame.is_form else column.variety > 0.7
    short = not frame.is_form or np.median([text.count(" ") for text in column.sample]) < 3
    return (
        1,
        not is_id,
        bool(short),
        headed or asked,
        distinctness,
        question,
        not _is_surname(column),
    )


def _is_surname(column: Column) -> bool:
    surname = words.mentions(column.header, words.SURNAME)
    whole = words.mentions(column.header, frozenset({"first", "ime", "and", "full"}))
    return surname and not whole and words.mentions(column.header, words.NAME - {"last", "family"})


def name_columns(frame: Frame, label: Column) -> list[Column]:
    """With a column of surnames, if there is one."""
    if not words.mentions(label.header, words.NAME):
        return [label]
    halves = [c for c in frame.columns if c.is_text and words.says_name(c.header)]
    surnames = [column for column in halves if _is_surname(column)]
    given = [column for column in halves if column not in surnames]
    return [given[0], surnames[0]] if given and surnames else [label]


def row_names(frame: Frame, label: Column | None) -> list[str]:
    if label is None:
        return [str(number) for number in range(1, len(frame) + 1)]
    parts = [whole_numbers(column.texts()) for column in name_columns(frame, label)]
    return [" ".join(filter(None, cells)) for cells in zip(*parts)]


def whole_numbers(texts: list[str]) -> list[str]:
    """Ids that a program wrote as 196.0."""
    if all(re.fullmatch(r"(\d+\.0+)?", text) for text in texts):
        return [text.partition(".")[0] for text in texts]
    return texts


def people_names(frame: Frame, label: Column | None, notes: list[str]) -> list[str]:
    """The names in a form or a typed list, where one pupil's slip must not stop the lesson."""
    names = row_names(frame, label)
    if label is None and names:
        notes.append(_("No column holds names, so people are numbered in the order of the rows."))
    nameless = [row for row, name in enumerate(names) if not name]
    for row in nameless:
        names[row] = f"#{frame.line(row)}"
    if nameless and label is not None:
        note = ngettext(
            "Cell {cells} has no name, so the number of its row is used.",
            "Cells {cells} have no name, so the numbers of their rows are used.",
            len(nameless),
        )
        notes.append(note.format(cells=listing([frame.cell_name(r, label) for r in nameless])))
    return names


def no_name(cell: str) -> Refusal:
    message = _("Cell {cell} is empty, but its row or column is not. Type the name or title there.")
    return Refusal(message.format(cell=cell))


def picture_column(columns: Sequence[Column]) -> Column | None:
    def merit(column: Column) -> tuple[bool, float]:
        return words.mentions(column.header, words.PICTURE), column.share(Kind.PICTURE)

    return max((column for column in columns if column.is_pictures), key=merit, default=None)


def titles(frame: Frame, label: Column | None, picture: Column | None) -> list[str]:
    """An item with a picture but no title is called after its picture."""
    given = row_names(frame, label) if label or not picture else [""] * len(frame)
    if picture is not None:
        paths = (cell.partition("?")[0].replace("\\", "/") for cell in picture.texts())
        given = [title or unquote(PurePosixPath(path).stem) for title, path in zip(given, paths)]
    if "" in given:
        raise no_name(frame.cell_name(given.index(""), label or frame.columns[0]))
    return given


def pictures(cells: Sequence[str], origin: str, hints: Hints, notes: list[str]) -> tuple[str, ...]:
    base = resolve(f"{origin.rstrip('/')}/", hints.base) if origin else ""
    cells = ["" if kind_of(cell) is Kind.MISSING else cell for cell in cells]
    found = tuple(resolve(cell, base or hints.base) for cell in cells)
    if any(cell and not address for cell, address in zip(cells, found)):
        notes.append(_("A table from a link can show only pictures that are links too."))
    return found if any(found) else ()


def attribute(cells: Sequence[str]) -> Attribute:
    """Numbers if they all are; 007 and 1,500 stay text."""
    known = [cell for cell in set(cells) if cell and kind_of(cell) is not Kind.MISSING]
    if known and all(
        kind_of(cell) is Kind.NUMBER and not re.fullmatch(r"0\d+|\d+,\d{3}", cell) for cell in known
    ):
        return tuple(map(value_of, cells))
    return tuple("" if plain(cell) in NOTHING else cell for cell in cells)


def item_details(
    label: Column | None,
    columns: Sequence[Column],
    hints: Hints,
    notes: list[str],
    rows: np.ndarray | None = None,
) -> tuple[dict[str, Any], dict[int, Role]]:
    """The fields of `Preferences` that describe items, from a row for each; and the roles."""

    def cells(column: Column) -> list[str]:
        codes = column.spread() if rows is None else column.spread()[rows]
        return [column.sheet.text(code) for code in codes.tolist()]

    picture = picture_column(columns)
    others = [c for c in columns if c is not picture and len(c) and not c.is_email]
    title = label.header if label is not None and label.header else "Title"
    names = distinct([title, *(column.name for column in others)])[1:]
    details: dict[str, Any] = {
        "title_column": title,
        "attributes": {name: attribute(cells(column)) for name, column in zip(names, others)},
    }
    if picture is not None:
        details["pictures"] = pictures(
            cells(picture), picture.flags.get("origin", ""), hints, notes
        )
    return details, roles("attribute", others) | roles("picture", [picture])


def describes_items(frame: Frame, label: Column | None) -> bool:
    """Whether the headers, or a column of pictures, say that each row is an item."""
    header = label.header if label is not None else ""
    if words.says_person(header) or frame.is_form:
        return False
    if words.says_item(header) or picture_column(frame.columns):
        return True
    return any(
        (words.says(column.header, words.ABOUT_ITEMS) and len(column) and not column.is_binary)
        or (words.says_attribute(column.header) and _is_years(column))
        for column in frame.columns
        if column.is_text or column.top > 10
    )


def _is_years(column: Column) -> bool:
    """Of release: pupils in a class are born within a year or two."""
    years = column.numbers
    return bool(len(years)) and years.min() > 1000 and years.max() - years.min() > 2


def are_pictures(cells: Sequence[str]) -> bool:
    kinds = [kind_of(cell) for cell in cells if cell]
    return sum(kind in (Kind.PICTURE, Kind.LINK) for kind in kinds) > len(kinds) / 2
