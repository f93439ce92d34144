"""What the recognisers go by, and what they give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.corrections import Corrections
from orangecontrib.tasteogram.reading.frame import Column, Frame, Outline
from orangecontrib.tasteogram.reading.options import Options
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.columns import Type, TypedColumn
from orangecontrib.tasteogram.reading.roles import Role, Roles, Side
from orangecontrib.tasteogram.reading.sheet import Sheet


@dataclass(frozen=True)
class Proposal:
    """One reading of a table. It is used unasked if it has no doubt, and no other is likely."""

    roles: Roles
    is_likely: bool
    """A reading that is not likely is believable all the same, and is offered when we ask anyway.
    """
    text: str = ""
    """What sets it apart from the others, in the table's own words."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options of `read` that make it the only certain one."""
    doubt: str = ""
    """Why it is not certain."""
    notes: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """Worded answers that wait for their numbers."""


def is_certain(readings: Iterable[Proposal]) -> bool:
    """Whether just one is likely, and it has no doubt."""
    return [reading.doubt for reading in readings if reading.is_likely] == [""]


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
        flags = self.outline.flags
        found = sorted(self.frame.columns, key=lambda c: "index" not in flags.get(c.place, ()))
        rows = _sampled_rows(self.frame)
        return [
            TypedColumn(
                **vars(column if rows is None else column.part(rows)),
                whole=column,
                flags=flags.get(column.place, {}),
                is_first=column is found[0],
            )
            for column in found
        ]

    @cached_property
    def free(self) -> list[TypedColumn]:
        """The columns that neither the user nor the header has given a role."""
        taken = {*self.outline.roles.columns, *self.corrections.columns}
        return [column for column in self.columns if column.place not in taken]

    @cached_property
    def start_of_table(self) -> "Clues":
        """The clues for as much of the table as a reading is tried on."""
        rows = int(np.searchsorted(np.cumsum(self.sheet.widths), thresholds.TRIED_CELLS))
        if rows >= len(self.sheet):
            return self
        roles = self.outline.roles
        sheet = self.sheet.head(max(rows, roles.start + 1))
        return replace(self, sheet=sheet)

    def saying(self, **changes: Any) -> "Clues":
        """The same cells, with other options or corrections. They are not typed again."""
        clues = replace(self, **changes)
        vars(clues).update(frame=self.frame, columns=self.columns)
        return clues

    def having_said(self, roles: Mapping[int, Role]) -> "Clues":
        """The clues as they would be if the user had given these columns their roles."""
        columns = {**self.corrections.columns, **roles}
        return self.saying(corrections=replace(self.corrections, columns=columns))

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
        if self.outline.is_export:
            return True
        times = (column for column in self.columns if column.type is Type.TIME)
        return self.has_header and any(map(self._is_a_stamp, times))

    def _is_a_stamp(self, times: TypedColumn) -> bool:
        if words.says_attribute(times.header):
            return False
        return times in self.columns[:2] or any(":" in text for text in times.sample)

    @property
    def has_header(self) -> bool:
        return bool(self.outline.roles.header)

    @property
    def are_keys_given(self) -> bool:
        """Whether the user has named a long list's people and its items."""
        return bool(self.given_as(Role.NAMES) and self.given_as(Role.TITLES))

    def roles(self, given: Mapping[Role, Iterable[Column]], **more: Any) -> Roles:
        """The outline's, with these columns. What the user said has the last word."""
        columns = {column.place: role for role, those in given.items() for column in those}
        columns = {**self.outline.roles.columns, **columns, **self.corrections.columns}
        return replace(self.outline.roles, columns=columns, **more)


def _sampled_rows(frame: Frame) -> np.ndarray | None:
    """The rows to look at; None for all of them.

    Each column's first cells are among them, however few it has.
    """
    if len(frame) <= thresholds.RUN_COUNT * thresholds.ROWS_PER_RUN:
        return None
    starts = np.linspace(0, len(frame) - thresholds.ROWS_PER_RUN, thresholds.RUN_COUNT, dtype=int)
    runs = np.add.outer(starts, np.arange(thresholds.ROWS_PER_RUN)).ravel()
    first_cells = [column.rows[: thresholds.MANY] for column in frame.columns]
    return np.unique(np.concatenate([runs, *first_cells]))
