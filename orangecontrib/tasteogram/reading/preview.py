"""The top left corner of a sheet, and what was made of it, for a teacher to check."""

from dataclasses import dataclass

import numpy as np

from orangecontrib.tasteogram.core.summary import items_text
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.shapes.base import Found, Role
from orangecontrib.tasteogram.reading.sheet import Sheet, column_name

ROWS = 100
COLUMNS = 50


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    is_header: bool
    is_used: bool


@dataclass(frozen=True)
class Preview:
    letters: tuple[str, ...] = ()
    roles: tuple[Role | None, ...] = ()
    rows: tuple[Row, ...] = ()
    is_cut: bool = False

    @classmethod
    def of(cls, sheet: Sheet, frame: Frame | None, found: Found | None) -> "Preview":
        corner = sheet.codes[:ROWS]
        filled = np.unique(corner.indices)
        places = filled[:COLUMNS].tolist()
        codes = corner[:, places].toarray().tolist()
        used = set(frame.rows[:ROWS].tolist() if frame else ()) - set(
            found.skipped if found else ()
        )
        # The window may well be on a projector.
        private = {c.place for c in frame.columns[:COLUMNS] if c.is_email} if frame else set()
        private -= set(found.roles if found else ())
        rows = tuple(
            Row(
                sheet.line(row),
                tuple(
                    "…"
                    if code and place in private and row in used
                    else shortened(sheet.texts[code], 200)
                    for place, code in zip(places, cells)
                ),
                is_header=frame is not None and row == frame.header_row,
                is_used=row in used or found is None,
            )
            for row, cells in enumerate(codes)
        )
        roles = tuple(found.roles.get(place) if found else None for place in places)
        is_cut = len(sheet) > ROWS or len(filled) > COLUMNS
        return cls(tuple(map(column_name, places)), roles, rows, is_cut)


def sentence(found: Found) -> str:
    """For example "people in rows, 28 people, 60 items, picks"."""
    data, by_people = found.data, found.rows == "people"
    layout = {
        "grid": _("people in rows") if by_people else _("items in rows"),
        "choices": _("a choice in each column") if by_people else _("items in rows"),
        "person columns": _("a list in each column"),
        "answers": _("all picks in one cell") if by_people else _("items in rows"),
        "long list": _("a row for each rating") if data.rated else _("a row for each pick"),
        "item list": _("a list of items"),
    }[found.layout]
    if found.layout == "item list":
        return ", ".join([layout, items_text(len(data.items))])
    count = len(data.people)
    people = ngettext("{count} person", "{count} people", count).format(count=count)
    values = _("ratings") if data.rated else _("picks")
    return ", ".join([layout, people, items_text(len(data.items)), values])
