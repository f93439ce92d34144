"""Cells and roles to `Preferences`, with no guessing: what does not fit the roles is refused."""

from dataclasses import replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building.answers import from_answers, from_person_lists
from orangecontrib.tasteogram.reading.building.grid import from_grid
from orangecontrib.tasteogram.reading.building.long_list import from_long_list
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.roles import Roles
from orangecontrib.tasteogram.reading.sheet import Sheet


def build(
    sheet: Sheet, roles: Roles, base: str = "", progress: Progress = unwatched
) -> Preferences:
    """`base` is the folder, or the link, that the paths of pictures start from."""
    frame, notes = Frame(sheet, roles), list[str]()
    match roles.layout:
        case "grid" | "item list":
            data = from_grid(frame, base, notes)
        case "long list":
            data = from_long_list(frame, base, notes, progress)
        case "answers":
            data = from_answers(frame, notes)
        case "person lists":
            data = from_person_lists(frame, notes)
        case _other:
            raise Refusal(
                _(
                    "These roles do not say who picked what. Names go with items' columns, with "
                    "answers or with titles; titles go with people's columns."
                )
            )
    data = replace(data, chosen_scale=roles.scale, chosen_threshold=roles.threshold)
    if data.rated and data.values.nnz and not data.picks.nnz:
        note = _("No rating is above {threshold:g}, so nothing counts as a pick.")
        notes.append(note.format(threshold=data.threshold))
    return replace(data if roles.kind == "ratings" else data.as_picks(), notes=tuple(notes))
