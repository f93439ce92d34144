"""Enough of a sheet, and of what was made of it, for a teacher to check and to correct."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.sentences import items_text
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, shortened
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.roles import Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet

# The most that are shown.
CELLS = 6000
ROWS = 100
COLUMNS = 200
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
    """All the sheet's columns, also those that are not `shown`."""
    shown: tuple[Bookmark, ...] = ()
    rows: tuple[Row, ...] = ()
    is_cut: bool = False

    @classmethod
    def of(cls, sheet: Sheet, roles: Roles) -> "Preview":
        """Take the rows and columns at both ends of the sheet, where headers and totals stand."""
        headers = Frame(sheet, roles).given_headers[0]
        columns = [Bookmark.of("column", place, headers.get(place, "")) for place in sheet.places]
        shown = [columns[at] for at in _ends(len(columns), COLUMNS)]
        rows = []
        for row in _ends(len(sheet), min(ROWS, CELLS // max(len(shown), 1))):
            cells = sheet.row(row)
            texts = [
                _shown(cells.get(column.position, ""), roles.columns.get(column.position))
                for column in shown
            ]
            bookmark = Bookmark.of("row", row, sheet.label(row))
            rows.append(Row(bookmark, sheet.line(row), tuple(texts), _use(row, roles)))
        is_cut = len(rows) < len(sheet) or len(shown) < len(columns)
        return cls(tuple(columns), tuple(shown), tuple(rows), is_cut)


def _shown(text: str, role: Role | None) -> str:
    """A cell without its folder or e-mail address, as the window may well be on a projector."""
    if role is Role.PICTURE and Path(text).is_absolute():
        text = Path(text).name
    if kind_of(text) is Kind.EMAIL and role is not Role.NAMES:
        return "…"
    return shortened(text, 200)


def _use(row: int, roles: Roles) -> Literal["header", "data", "none"]:
    if row in roles.header:
        return "header"
    if row in roles.left_out:
        return "none"
    return "data" if row >= roles.start or row in roles.describing else "none"


def _ends(count: int, most: int) -> list[int]:
    """At most so many of `count` positions: the first ones, and the last few."""
    if count <= most:
        return list(range(count))
    return [*range(most - ENDS), *range(count - ENDS, count)]


def _size_text(people: int, items: int) -> str:
    """ "28 people, 60 items"; or just the items, if there are no people."""
    if not people:
        return items_text(items)
    counted = ngettext("{count} person", "{count} people", people).format(count=people)
    return f"{counted}, {items_text(items)}"


def sentence(roles: Roles, data: Preferences) -> str:
    """For example "people in rows, 28 people, 60 items, picks"."""
    size = _size_text(len(data.people), len(data.items))
    if roles.layout == "item list":
        return ", ".join([_("a list of items"), size])
    if roles.layout == "long list":
        layout = _("a row for each rating") if data.rated else _("a row for each pick")
    elif roles.layout == "person lists":
        layout = _("a list in each column")
    elif roles.layout == "rated answers":
        layout = _("a rating after each title")
    elif roles.rows == "items":
        layout = _("items in rows")
    elif roles.layout == "answers":
        layout = _("all picks in one cell") if roles.joined else _("a choice in each column")
    else:
        layout = _("people in rows")
    if data.rated:
        values = _("ratings")
    elif roles.kind == "counts":
        values = _("counts")
    else:
        values = _("picks")
    return ", ".join([layout, size, values])
