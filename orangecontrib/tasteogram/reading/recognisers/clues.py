"""What the recognisers go by, and what they give."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.corrections import Corrections
from orangecontrib.tasteogram.reading.frame import Column, Frame, Outline
from orangecontrib.tasteogram.reading.options import Bookmark, Options
from orangecontrib.tasteogram.reading.recognisers.columns import Type, TypedColumn
from orangecontrib.tasteogram.reading.roles import Role, Roles, Side
from orangecontrib.tasteogram.reading.sheet import Sheet


@dataclass(frozen=True)
class Proposal:
    """One reading of a table. It is used unasked if it has no doubt, and no other is likely."""

    roles: Roles
    is_likely: bool
    """If not, it is only offered when we ask anyway."""
    text: str = ""
    """What sets it apart from the others, in the table's own words."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options of `read` that make it the only certain one."""
    doubt: str = ""
    """Why it is not certain."""
    notes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """Worded answers that wait for their numbers."""


@dataclass(frozen=True)
class Clues:
    """A table's typed columns, and what the user has said of it."""

    sheet: Sheet
    outline: Outline
    corrections: Corrections = field(default_factory=Corrections)
    options: Options = field(default_factory=Options)
    item_list: Preferences | None = None

    @cached_property
    def frame(self) -> Frame:
        return Frame(self.sheet, self.outline.roles)

    @cached_property
    def columns(self) -> list[TypedColumn]:
        """All of them, with a DataFrame's index first."""
        flags, given = self.outline.flags, self.frame.given_headers[0]
        found = sorted(self.frame.columns, key=lambda c: "index" not in flags.get(c.place, ()))
        headers = Counter(match_key(column.header) for column in found)

        def typed(column: Column) -> TypedColumn:
            is_named = column.header and headers[match_key(column.header)] == 1
            label = column.header if is_named else column.place + 1
            place = Bookmark.of("column", column.place, given.get(column.place, ""))
            return TypedColumn(
                **vars(column),
                flags=flags.get(column.place, {}),
                is_first=column is found[0],
                reference=replace(place, label=label),
            )

        return list(map(typed, found))

    @cached_property
    def free(self) -> list[TypedColumn]:
        """The columns that neither the user nor the header has given a role."""
        taken = {*self.outline.roles.columns, *self.corrections.columns}
        return [column for column in self.columns if column.place not in taken]

    def saying(self, **changes: Any) -> "Clues":
        """With other options or corrections for the same cells, which are not typed again."""
        clues = replace(self, **changes)
        vars(clues).update(frame=self.frame, columns=self.columns)
        return clues

    def given_as(self, *roles: Role) -> list[TypedColumn]:
        return [
            column for column in self.columns if self.corrections.columns.get(column.place) in roles
        ]

    def having(self, roles: Roles, *wanted: Role) -> list[TypedColumn]:
        return [column for column in self.columns if roles.columns.get(column.place) in wanted]

    @property
    def given_side(self) -> Side | None:
        """Who is in the rows, by what the user said."""
        if self.given_as(Role.TITLES, Role.PERSON) or self.options.kind == "items":
            return "items"
        return "people" if self.given_as(Role.NAMES, Role.ITEM) else self.options.rows

    @cached_property
    def is_form(self) -> bool:
        """Whether each row has the time at which it was sent. A day alone may be a premiere."""
        times = (column for column in self.columns if column.type is Type.TIME)
        return self.outline.is_export or any(
            not words.says_attribute(column.header)
            and (column in self.columns[:2] or any(":" in text for text in column.sample))
            for column in times
        )

    def roles(self, given: Mapping[Role, Iterable[Column]], **more: Any) -> Roles:
        """The outline's, with these columns. What the user said has the last word."""
        columns = {column.place: role for role, those in given.items() for column in those}
        columns = {**self.outline.roles.columns, **columns, **self.corrections.columns}
        return replace(self.outline.roles, columns=columns, **more)
