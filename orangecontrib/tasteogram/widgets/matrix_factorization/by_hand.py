"""Profiles that were typed or dragged, in a form that a shared workflow may hold."""

import zlib
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.methods.factorization import Profiles
from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.preferences import Preferences

FARTHEST = 99
"""No number in a profile is set farther from 0."""
PEOPLE, ITEMS = range(2)
"""The two sides that have profiles."""


class Edit(NamedTuple):
    """A whole new profile for one person or item, by its position in the model that is shown."""

    side: int
    """PEOPLE or ITEMS."""
    position: int
    profile: np.ndarray


def saved(given: Preferences, model: ProfileModel, edit: Edit) -> dict[str, Any]:
    """Make the setting that holds the model's profiles after an edit.

    It has no names: profiles are in the order of the `given` table. They keep the digits that are
    shown.
    """
    profiles = {PEOPLE: model.people.round(2), ITEMS: model.items.round(2)}
    profiles[edit.side][edit.position] = np.clip(edit.profile, -FARTHEST, FARTHEST).round(2)
    return {
        "mark": checksum(given),
        "people": profiles[PEOPLE][given.people.rank].tolist(),
        "items": profiles[ITEMS][given.items.rank].tolist(),
    }


def restored(given: Preferences, stored: dict[str, Any]) -> tuple[Profiles, Profiles] | None:
    """The people's and the items' profiles from that setting; or None if it is for other data."""
    if stored.get("mark") != checksum(given):
        return None
    people = tuple(zip(given.people, map(tuple, stored["people"])))
    items = tuple(zip(given.items, map(tuple, stored["items"])))
    return people, items


def checksum(given: Preferences) -> int:
    """Tell one table from another.

    Titles do not count, as a bundled sample's follow Orange's language.
    """
    return zlib.crc32(repr((given.people, len(given.items))).encode(errors="replace"))
