"""How our own tables carry their roles: in the attributes of their columns.

Orange's widgets pass those on, and Save Data writes them in the third row of the header.
"""

import re

from orangecontrib.tasteogram.core.data.scale import Scale
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading.roles import Links, Role

MARK = "tasteogram"
"""The attribute that holds a column's role; and the start of the keys of a table's `Details`."""
VALUES = "values"
"""The attribute that says what the values are, on the columns of names, titles and values."""

LINKS = "links"
"""The attribute that says whether the items are people, on the columns of names and titles."""

# In a grid: the column that names the rows, and the columns of values.
ROW_TITLE = "title"
ROW_NAME = "name"
PERSON = "one-person"
ITEM = "one-item"
# In a long list.
LONG_PERSON = "person"
LONG_ITEM = "item"
RATING = "rating"
COUNT = "count"
TIME = "time"
# About the items, in either.
PICTURE = "picture"
ATTRIBUTE = "attribute"
ID = "id"
SPENT = "spent"
"""The columns that Transpose makes of the marks themselves."""
NAMING = (ROW_TITLE, ROW_NAME, LONG_PERSON, LONG_ITEM)
ROLES = {
    ROW_TITLE: Role.TITLES,
    ROW_NAME: Role.NAMES,
    PERSON: Role.PERSON,
    ITEM: Role.ITEM,
    LONG_PERSON: Role.NAMES,
    LONG_ITEM: Role.TITLES,
    RATING: Role.RATINGS,
    COUNT: Role.RATINGS,
    TIME: Role.TIME,
    PICTURE: Role.PICTURE,
    ATTRIBUTE: Role.ATTRIBUTE,
    ID: Role.ITEM_ID,
    SPENT: Role.IGNORED,
}

_NUMBER = r"(-?\d[\d.e+-]*)"
_RATINGS = re.compile(f"ratings from {_NUMBER} to {_NUMBER} with picks above {_NUMBER}")


def values_mark(data: Preferences) -> str:
    """What the values are. It starts with a letter, or Orange's File would evaluate it."""
    if not data.rated:
        return "picks"
    low, high, threshold = (f"{number:.15g}" for number in (*data.scale, data.threshold))
    return f"ratings from {low} to {high} with picks above {threshold}"


def links_mark(data: Preferences) -> Links | None:
    """Which way the links go, if the items are people.

    It is None where no name is a title too, as the items could then not be taken for people.
    """
    if data.items_are_people:
        return "mutual" if data.mutual else "one-way"
    return None if data.people.position.keys().isdisjoint(data.items) else "none"


def scale_and_threshold(mark: str) -> tuple[Scale, float] | None:
    """What a `values_mark` says of ratings; None for picks."""
    found = _RATINGS.fullmatch(mark)
    if found is None:
        return None
    low, high, threshold = map(float, found.groups())
    return (low, high), threshold
