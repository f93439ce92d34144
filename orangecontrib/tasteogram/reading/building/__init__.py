"""Cells and roles to `Preferences`, with no guessing: what does not fit the roles is refused."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.building.answers import (
    from_answers,
    from_person_lists,
    from_rated_answers,
)
from orangecontrib.tasteogram.reading.building.cards import from_cards
from orangecontrib.tasteogram.reading.building.details import person_ids
from orangecontrib.tasteogram.reading.building.grid import from_grid
from orangecontrib.tasteogram.reading.building.labels import rows_with_no_name
from orangecontrib.tasteogram.reading.building.long_list import from_long_list
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.roles import Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet


def build(
    sheet: Sheet, roles: Roles, base: str = "", progress: Progress = unwatched
) -> Preferences:
    """`base` is the folder, or the link, that the paths of pictures start from."""
    notes: list[str] = []
    frame = _without_nameless(Frame(sheet, roles), notes)
    match roles.layout:
        case "grid" | "item list":
            data = from_grid(frame, base, notes)
        case "long list":
            data = from_long_list(frame, base, notes, progress)
        case "answers" if roles.numbered:
            data = from_cards(frame, notes)
        case "answers":
            data = from_answers(frame, notes)
        case "rated answers":
            data = from_rated_answers(frame, notes)
        case "person lists":
            data = from_person_lists(frame, notes)
        case _other:
            raise Refusal(
                _(
                    "These roles do not say who picked what. Names go with items' columns, with "
                    "answers or with titles; titles go with people's columns."
                )
            )
    if roles.layout in ("grid", "answers", "rated answers") and len(frame) == len(data.people):
        data = replace(data, person_ids=person_ids(frame, data.people, np.arange(len(frame))))
    data = replace(data, chosen_scale=roles.scale, chosen_threshold=roles.threshold)
    if data.rated and data.values.nnz and not data.picks.nnz:
        note = _("No rating is above {threshold:g}, so nothing counts as a pick.")
        notes.append(note.format(threshold=data.threshold))
    return replace(data if roles.kind == "ratings" else data.as_picks(), notes=tuple(notes))


def _without_nameless(frame: Frame, notes: list[str]) -> Frame:
    """Leave out the rows that name nobody or nothing, and add a note that lists them."""
    nameless = _rows_to_leave_out(frame)
    if not nameless:
        return frame
    note = ngettext(
        "Row {rows} has no name or title, and is left out.",
        "Rows {rows} have no name or title, and are left out.",
        len(nameless),
    )
    notes.append(note.format(rows=listing([str(frame.sheet.line(row)) for row in nameless])))
    return Frame(frame.sheet, replace(frame.roles, left_out=frame.roles.left_out | set(nameless)))


def _rows_to_leave_out(frame: Frame) -> list[int]:
    """The rows with no name or title, if the table is an item list or the user has agreed."""
    roles = frame.roles
    naming = frame.having(Role.NAMES, Role.TITLES, Role.PICTURE)
    if not naming or roles.nameless or roles.layout not in ("grid", "item list"):
        return []
    is_named = np.zeros(len(frame), dtype=bool)
    is_empty = np.ones(len(frame), dtype=bool)
    for column in naming:
        is_named[np.setdiff1d(column.rows, rows_with_no_name(column, roles))] = True
        is_empty[column.rows] = False
    may_be_empty = "" in roles.missing or (roles.layout == "item list" and not roles.exact)
    is_left_out = ~is_named if may_be_empty else ~is_named & ~is_empty
    return frame.rows[is_left_out].tolist()
