"""Profiles that were typed or dragged, in a form that a shared workflow may hold."""

import zlib
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.methods.factorization import Profiles
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.preferences import Preferences

FARTHEST = 99


class Edit(NamedTuple):
    """A whole new profile for one person or item, by its position in the model that is shown."""

    side: int
    """0 for people, 1 for items."""
    position: int
    profile: np.ndarray


def saved(given: Preferences, model: ProfileModel, edit: Edit) -> dict[str, Any]:
    """In the order of the `given` table, and with no names. They keep the digits that are shown."""
    sides = [model.people.round(2), model.items.round(2)]
    sides[edit.side][edit.position] = np.clip(edit.profile, -FARTHEST, FARTHEST).round(2)
    people, items = sides[0][given.people.rank], sides[1][given.items.rank]
    return {"mark": checksum(given), "people": people.tolist(), "items": items.tolist()}


def restored(given: Preferences, stored: dict[str, Any]) -> tuple[Profiles, Profiles] | None:
    """None if they were made for other data."""
    if stored.get("mark") != checksum(given):
        return None
    people, items = zip(given.people, stored["people"]), zip(given.items, stored["items"])
    return tuple((n, tuple(p)) for n, p in people), tuple((n, tuple(q)) for n, q in items)


def checksum(given: Preferences) -> int:
    """Not of the titles, which a bundled sample has in Orange's language."""
    return zlib.crc32(repr((given.people, len(given.items))).encode(errors="replace"))
