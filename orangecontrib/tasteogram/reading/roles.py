"""What a table means, as plain data.

`recognisers` propose `Roles`, a user may correct them, and `building` follows them to the letter.
Rows are counted as in a `Sheet`, and columns by their place in it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from orangecontrib.tasteogram.core.data.scale import Scale

Side = Literal["people", "items"]
ValueKind = Literal["picks", "ratings", "counts", "items"]
"""Any count above 0 is a pick. "items" is an item list, which has no people."""
NumberKind = Literal["cards", "titles", "other"]
"""What the numbers in a pupil's row are. With "other", they are read as in any table."""
Links = Literal["mutual", "one-way", "none"]
"""Where the items are people, which way the links go. With "none", they are no people."""
Layout = Literal["grid", "long list", "answers", "rated answers", "person lists", "item list"]


class Role(StrEnum):
    """What a column is."""

    NAMES = "names"
    """Who each row is about. Several are joined, as a name and a surname."""
    TITLES = "titles"
    """What each row is about."""
    PERSON = "person"
    """One person, named in the header, with a pick or a rating in each cell."""
    ITEM = "item"
    """One item, likewise."""
    ANSWERS = "answers"
    """The titles that the row's person picked; or, beside titles, who picked the row's item."""
    LIST = "list"
    """One person, named in the header, with a title in each cell."""
    RATINGS = "ratings"
    """In a long list, the rating, count or tick. After a column of answers, their ratings."""
    TIME = "time"
    PICTURE = "picture"
    ATTRIBUTE = "attribute"
    PERSON_ID = "person id"
    ITEM_ID = "item id"
    IGNORED = "ignored"


SWAPPED = {
    Role.NAMES: Role.TITLES,
    Role.TITLES: Role.NAMES,
    Role.PERSON: Role.ITEM,
    Role.ITEM: Role.PERSON,
    Role.PERSON_ID: Role.ITEM_ID,
    Role.ITEM_ID: Role.PERSON_ID,
}
VALUE_ROLES = (Role.PERSON, Role.ITEM, Role.RATINGS)
PICK_ROLES = (*VALUE_ROLES, Role.ANSWERS, Role.LIST)
"""The columns that say who picked what."""


@dataclass(frozen=True)
class Roles:
    header: tuple[int, ...] = ()
    """The row that names the columns; or two, the questions above their options."""
    start: int = 0
    """The first row of the data."""
    left_out: frozenset[int] = frozenset()
    describing: frozenset[int] = frozenset()
    """Rows that hold the pictures or an attribute of the items in the columns."""
    columns: Mapping[int, Role] = field(default_factory=dict)
    """A column that is not here is ignored."""
    headers: Mapping[int, str] = field(default_factory=dict)
    """What a column is called, where its header has more than that: a question, or a type."""
    surname: int | None = None
    """The column of names that is read after the others."""
    year: int | None = None
    """The attribute that tells remakes apart."""

    kind: ValueKind = "picks"
    scale: Scale | None = None
    """The ratings' scale. Picks have one only if they are to be made from ratings."""
    threshold: float | None = None
    missing: tuple[str, ...] = ()
    """Cells that stand for no answer. With "", a row that has no name or title is left out."""
    no_names: frozenset[str] = frozenset()
    """Cells that stand for no name or title, such as NULL. One in lower case means any case."""
    words: Mapping[str, float] = field(default_factory=dict)
    """The number for each worded answer."""
    dayfirst: bool = False
    """Whether 3/2/2026 is in February."""

    joined: bool = False
    """Whether a cell of answers may have several, parted by , ; | or a line break."""
    whole: frozenset[str] = frozenset()
    """The titles that have such a mark in them."""
    parted: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the `title_key` of an answer such as "Cars and Coco", the titles that it stands for."""
    amounts: bool = False
    """Whether an answer may end in how many there were, as in bread=2."""
    starred: bool = False
    """Whether each answer ends in its rating, as in Up (4) or Up: 4."""
    numbered: bool = False
    """Whether the answers are numbers, perhaps with stars: 3 6 9, or 3=5 6=2."""
    cards: tuple[str, ...] = ()
    """The titles that such numbers stand for, from 1. With none, they are titles themselves."""
    nameless: bool = False
    """Whether a person may lack a name, as in a form."""
    exact: bool = False
    """Whether a program wrote the names, so that each spelling is a name of its own."""
    texts: frozenset[int] = frozenset()
    """Attributes that stay text even if they look like numbers."""
    origin: str = ""
    """The folder that the pictures' paths start from, if it is not the table's own."""

    def places(self, *roles: Role) -> list[int]:
        return sorted(place for place, role in self.columns.items() if role in roles)

    @property
    def layout(self) -> Layout | None:
        """The kind of table that the roles make; None if they do not add up to who picked what."""
        has = set(self.columns.values())
        picks = has & set(PICK_ROLES)
        if {Role.NAMES, Role.TITLES} <= has:
            return "long list" if picks <= {Role.RATINGS} else None
        if not picks:
            names_items = Role.TITLES in has or Role.PICTURE in has
            return "item list" if names_items and Role.NAMES not in has else None
        if picks == {Role.ANSWERS}:
            return "answers"
        if picks == {Role.LIST}:
            return "person lists"
        if picks == {Role.PERSON} and Role.NAMES not in has:
            return "grid"
        if picks == {Role.ITEM} and Role.TITLES not in has:
            return "grid"
        return "rated answers" if self._has_pairs() and Role.TITLES not in has else None

    def _has_pairs(self) -> bool:
        """Whether the picks are a title and its rating, a title and its rating, and so on."""
        in_order = [self.columns[place] for place in self.places(*PICK_ROLES)]
        return in_order == [Role.ANSWERS, Role.RATINGS] * (len(in_order) // 2)

    @property
    def rows(self) -> Side:
        """Who is in the rows; in a long list, who is in the first of its two columns of names."""
        first = self.places(Role.NAMES, Role.TITLES) or self.places(*PICK_ROLES)
        by_person = first and self.columns[first[0]] in (Role.NAMES, Role.ITEM, Role.ANSWERS)
        return "people" if by_person else "items"


def other_side(side: Side) -> Side:
    return "people" if side == "items" else "items"
