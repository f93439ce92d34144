"""The rows and columns that `Roles` mark out on a sheet. Nothing here judges what they hold."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.reading import marks
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, value_of
from orangecontrib.tasteogram.reading.contents import Contents
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.roles import Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet, column_name


@dataclass(frozen=True, eq=False)
class Column:
    """The filled cells of one column."""

    place: int
    header: str
    question: str
    """In a header of two rows, the upper one's text, if it spans several columns."""
    height: int
    rows: np.ndarray
    """Positions in the frame."""
    contents: Contents
    reference: Bookmark
    """How an option names it."""

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return True  # an empty column is still a column

    @property
    def name(self) -> str:
        return self.header or by_letter(self.place)

    def spread(self) -> np.ndarray:
        """For every row its position in `contents.different`, or -1 if its cell is empty."""
        if len(self) == self.height:
            return self.contents.which
        which = np.full(self.height, -1, dtype=np.int32)
        which[self.rows] = self.contents.which
        return which

    def texts(self) -> list[str]:
        """Every cell, the empty ones too, each on one line."""
        return self.texts_at(np.arange(self.height))

    def texts_at(self, rows: np.ndarray) -> list[str]:
        """The cells of these rows, each on one line. Row -1 is empty."""
        texts = np.full(len(rows), "", dtype=object)
        is_filled, contents = self.contents_at(rows)
        texts[is_filled] = contents.lines()
        return texts.tolist()

    def rows_that_hold(self, text: str) -> np.ndarray:
        """The rows whose cell is this text, in whatever letter case."""
        if self.contents.are_numbers:
            number = value_of(text) if kind_of(text) is Kind.NUMBER else np.nan
            return self.rows[self.contents.values == number]
        if self.contents.are_dates:
            return self.rows[:0]
        key = match_key(text)
        fits = [match_key(each) == key for each in self.contents.different.texts()]
        return self.rows[np.array(fits, dtype=bool)[self.contents.which]]

    def part(self, rows: np.ndarray) -> "Column":
        """The column as it would be if the table had only these rows."""
        is_filled, contents = self.contents_at(rows)
        return replace(self, height=len(rows), rows=np.flatnonzero(is_filled), contents=contents)

    def contents_at(self, rows: np.ndarray) -> tuple[np.ndarray, Contents]:
        """Which of these rows have a filled cell, and what those hold."""
        positions = np.searchsorted(self.rows, rows.astype(self.rows.dtype))
        is_filled = positions < len(self)
        is_filled[is_filled] = self.rows[positions[is_filled]] == rows[is_filled]
        return is_filled, self.contents[positions[is_filled]]


def by_letter(place: int) -> str:
    """What a column is called if it has no header of its own. A number could be a row's label."""
    return f"Column {column_name(place)}"


class Frame:
    def __init__(self, sheet: Sheet, roles: Roles) -> None:
        self.sheet = sheet
        self.roles = roles
        self._is_data = np.ones(len(sheet), dtype=bool)
        self._is_data[: roles.start] = False
        others = np.fromiter(roles.left_out | roles.describing, dtype=np.intp)
        self._is_data[others[others < len(sheet)]] = False  # it may be a sheet's head

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def rows(self) -> np.ndarray:
        """The sheet's rows that hold the data."""
        return np.arange(len(self.sheet), dtype=np.int32)[self._is_data]

    @cached_property
    def columns(self) -> list[Column]:
        """The columns that have a header, a role or a filled cell."""
        headers, questions = self.given_headers
        every_row = np.arange(len(self), dtype=np.int32)
        names = {**headers, **self.roles.headers}
        namesakes = Counter(map(match_key, names.values()))
        columns = []
        for place in sorted({*self.sheet.places, *self.roles.columns}):
            rows, contents = self.sheet.column(place, self._is_data)
            if not len(rows) and place not in headers and place not in self.roles.columns:
                continue
            header = names.get(place, "")
            # A program that follows our advice finds the column by this, so it must be its alone.
            is_unique = header and namesakes[match_key(header)] == 1
            bookmark = Bookmark.of("column", place, headers.get(place, ""))
            column = Column(
                place=place,
                header=header,
                question=questions.get(place, ""),
                height=len(self),
                rows=every_row if len(rows) == len(self) else self._positions[rows],
                contents=contents,
                reference=replace(bookmark, label=header if is_unique else by_letter(place)),
            )
            columns.append(column)
        return columns

    @cached_property
    def _positions(self) -> np.ndarray:
        """For each of the sheet's rows of data, its position in the frame."""
        return np.cumsum(self._is_data, dtype=np.int32) - 1

    def having(self, *roles: Role) -> list[Column]:
        found = (c for c in self.columns if self.roles.columns.get(c.place) in roles)
        return sorted(found, key=lambda column: column.place == self.roles.surname)

    def cell_name(self, row: int, column: Column) -> str:
        return self.sheet.cell_name(self.rows[row], column.place)

    def line(self, row: int) -> int:
        return self.sheet.line(self.rows[row])

    @cached_property
    def given_headers(self) -> tuple[Mapping[int, str], Mapping[int, str]]:
        """Each column's header as the sheet has it, and its question."""
        rows = [self.sheet.row(row) for row in self.roles.header]
        if len(rows) < 2:
            return (rows[0] if rows else {}), {}
        # An upper cell is a question if it spans several columns: those after it are empty, or
        # repeat it. The lower cells are then its options.
        upper = rows[0]
        lower = rows[-1]
        headers = {**lower, **upper}
        questions = {}
        asked_at = None
        for place in sorted(headers):
            if place in upper and (asked_at is None or upper[place] != upper[asked_at]):
                asked_at = place
            elif asked_at is not None:
                for option in {asked_at, place} & lower.keys():
                    headers[option] = lower[option]
                    questions[option] = upper[asked_at]
        return headers, questions


@dataclass(frozen=True)
class Outline:
    """Where the table is on its sheet, before anything is known of what its columns mean."""

    roles: Roles
    flags: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """What Orange's header says of each column: meta, time, type=image, and our own marks."""
    notes: tuple[str, ...] = ()
    is_export: bool = False
    """Whether the header is one that a survey site writes."""
    blank: frozenset[str] = frozenset()
    """What that site writes for no answer."""

    @property
    def is_marked(self) -> bool:
        """Whether it is one of our own tables."""
        return any(marks.MARK in flags for flags in self.flags.values())

    def without(self, rows: Iterable[int], *notes: str) -> "Outline":
        roles = replace(self.roles, left_out=self.roles.left_out | set(rows))
        return replace(self, roles=roles, notes=(*self.notes, *notes))

    def ignoring(self, places: Iterable[int], *notes: str) -> "Outline":
        columns = {**self.roles.columns, **dict.fromkeys(places, Role.IGNORED)}
        return replace(
            self, roles=replace(self.roles, columns=columns), notes=(*self.notes, *notes)
        )
