"""Enough of a sheet, and of what was made of it, for a teacher to check and to correct."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.sentences import items_text
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, shortened
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.roles import Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet

CELLS, ROWS, COLUMNS = 6000, 100, 200
"""The most that are shown."""
ENDS = 6
"""The last so many rows and columns are always among them, because totals stand there."""


class Row(NamedTuple):
    bookmark: Bookmark
    line: int
    cells: tuple[str, ...]
    use: Literal["header", "data", "none"]


@dataclass(frozen=True)
class Preview:
    columns: tuple[Bookmark, ...] = ()
    """All of the sheet's."""
    shown: tuple[Bookmark, ...] = ()
    rows: tuple[Row, ...] = ()
    is_cut: bool = False

    @classmethod
    def of(cls, sheet: Sheet, roles: Roles) -> "Preview":
        headers = Frame(sheet, roles).given_headers[0]
        filled = np.flatnonzero(np.diff(sheet.by_column.indptr)).tolist()
        columns = tuple(Bookmark.of("column", place, headers.get(place, "")) for place in filled)
        shown = tuple(columns[at] for at in _ends(len(columns), COLUMNS))
        rows = _ends(len(sheet), min(ROWS, CELLS // max(len(shown), 1)))
        places = [bookmark.position for bookmark in shown]
        named = roles.places(Role.NAMES)

        def text(place: int, code: int) -> str:
            # The window may well be on a projector.
            if roles.columns.get(place) is Role.PICTURE and Path(sheet.texts[code]).is_absolute():
                return shortened(Path(sheet.texts[code]).name, 200)
            is_private = kind_of(sheet.texts[code]) is Kind.EMAIL and place not in named
            return "…" if is_private else shortened(sheet.texts[code], 200)

        def use(row: int) -> Literal["header", "data", "none"]:
            is_data = (row >= roles.start or row in roles.describing) and row not in roles.left_out
            return "header" if row in roles.header else "data" if is_data else "none"

        found = tuple(
            Row(
                Bookmark.of("row", row, sheet.label(row)),
                sheet.line(row),
                tuple(map(text, places, codes)),
                use(row),
            )
            for row, codes in zip(rows, sheet.codes[rows][:, places].toarray().tolist())
        )
        return cls(columns, shown, found, len(rows) < len(sheet) or len(shown) < len(columns))


def _ends(count: int, most: int) -> list[int]:
    return [*range(count)] if count <= most else [*range(most - ENDS), *range(count - ENDS, count)]


def _size_text(people: int, items: int) -> str:
    """ "28 people, 60 items"; or just the items, if there are no people."""
    counted = ngettext("{count} person", "{count} people", people).format(count=people)
    return ", ".join([counted] * bool(people) + [items_text(items)])


def sentence(roles: Roles, data: Preferences) -> str:
    """For example "people in rows, 28 people, 60 items, picks"."""
    size = _size_text(len(data.people), len(data.items))
    if roles.layout == "item list":
        return ", ".join([_("a list of items"), size])
    if roles.layout == "long list":
        layout = _("a row for each rating") if data.rated else _("a row for each pick")
    elif roles.layout == "person lists":
        layout = _("a list in each column")
    elif roles.rows == "items":
        layout = _("items in rows")
    elif roles.layout == "answers":
        layout = _("all picks in one cell") if roles.joined else _("a choice in each column")
    else:
        layout = _("people in rows")
    values = _("ratings") if data.rated else _("counts") if roles.kind == "counts" else _("picks")
    return ", ".join([layout, size, values])
