"""A table with its header found: columns that can say what they hold."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, value_of
from orangecontrib.tasteogram.reading.sheet import Sheet, column_name

_SAMPLE = 1000


@dataclass(frozen=True, eq=False)
class Column:
    """The filled cells of one column. What it *is* is judged on a sample; all of it is read."""

    sheet: Sheet
    place: int
    header: str
    flags: Mapping[str, str]
    """From Orange's header rows: meta, type=image..."""
    height: int
    rows: np.ndarray
    """Positions in the frame."""
    codes: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return True  # an empty column is still a column

    @property
    def name(self) -> str:
        return self.header or f"Column {column_name(self.place)}"

    @cached_property
    def sample(self) -> Counter[str]:
        codes, counts = np.unique(self.codes[:: len(self) // _SAMPLE + 1], return_counts=True)
        found: Counter[str] = Counter()
        for code, count in zip(codes.tolist(), counts.tolist()):
            found[self.sheet.texts[code]] += count
        return found

    @cached_property
    def kinds(self) -> Counter[Kind]:
        found: Counter[Kind] = Counter()
        for text, count in self.sample.items():
            found[kind_of(text)] += count
        return found

    def share(self, *kinds: Kind) -> float:
        return sum(self.kinds[kind] for kind in kinds) / max(self.kinds.total(), 1)

    @cached_property
    def numbers(self) -> np.ndarray:
        """The values of the sample's marks."""
        values = np.repeat([value_of(text) for text in self.sample], list(self.sample.values()))
        return values[~np.isnan(values)]

    @property
    def top(self) -> float:
        return float(np.abs(self.numbers).max(initial=0))

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(match_key(text) for text in self.sample)

    @cached_property
    def variety(self) -> float:
        """1 if no cell repeats; near 0 if all are alike."""
        if len(self) < _SAMPLE:
            return len(self.keys) / max(len(self), 1)
        return (np.count_nonzero(np.diff(np.sort(self.codes))) + 1) / len(self)

    @property
    def is_marks(self) -> bool:
        """Mostly numbers and ticks. Titles such as 1917 and 300 among others are not."""
        share = self.share(*MARKS)
        return share > 0.5 or (share == 0.5 and self.top <= 10)

    @property
    def is_pupil(self) -> bool:
        """Flagged so by Class Survey, where a pupil may call themselves Year or Total."""
        return self.flags.get("role") == "pupil"

    @property
    def is_binary(self) -> bool:
        return self.is_marks and bool(np.isin(self.numbers, (0, 1)).all())

    @property
    def is_text(self) -> bool:
        other = self.is_marks or self.is_pictures or self.is_time or self.is_email
        return bool(len(self)) and not other and self.share(Kind.LINK) <= 0.5

    @property
    def is_pictures(self) -> bool:
        if self.flags.get("type") == "image" or self.share(Kind.PICTURE) > 0.5:
            return True
        if self.share(Kind.PICTURE, Kind.LINK, Kind.MISSING) > 0.5 and self.kinds[Kind.LINK]:
            return not words.mentions(self.header, words.NOT_PICTURE)
        return False

    @property
    def is_time(self) -> bool:
        if "time" in self.flags or self.share(Kind.TIME) > 0.5:
            return True
        if not words.says(self.header, words.TIME):
            return False
        # Time is also a song.
        return self.top > 10_000 if self.is_marks else bool(len(self)) or not self.height

    @property
    def is_email(self) -> bool:
        if self.share(Kind.EMAIL) > 0.5:
            return True
        return words.mentions(self.header, words.EMAIL) and not self.is_marks

    @cached_property
    def is_numbering(self) -> bool:
        """1, 2, 3... down the rows, or headed as such."""
        if self.share(Kind.NUMBER) < 0.8 or len(self) < 0.8 * self.height or self.variety < 1:
            return False
        if words.says_id(self.header):
            return True
        steps = np.diff([value_of(self.sheet.texts[code]) for code in self.codes[:_SAMPLE]])
        # A pupil may well have rated three items 1, 2 and 3.
        return bool((steps == 1).all()) and (len(self) > 5 or not self.header)

    def texts(self) -> list[str]:
        """Every cell, the empty ones too, each on one line."""
        return [self.sheet.text(code) for code in self.spread().tolist()]

    def spread(self) -> np.ndarray:
        """The code of every cell, the empty ones too."""
        codes = np.zeros(self.height, dtype=self.codes.dtype)
        codes[self.rows] = self.codes
        return codes


@dataclass(frozen=True, eq=False)
class Frame:
    sheet: Sheet
    rows: np.ndarray
    """The sheet's rows that hold the data."""
    header_row: int | None = None
    headers: Mapping[int, str] = field(default_factory=dict)
    flags: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    ignored: frozenset[int] = frozenset()
    """Columns that are no part of the table."""
    described: frozenset[str] = frozenset()
    """The names of rows that are known to describe the columns."""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def columns(self) -> list[Column]:
        cells = self.sheet.codes[self.rows].tocsc()
        filled = np.flatnonzero(np.diff(cells.indptr)).tolist()
        columns = []
        for place in sorted({*filled, *self.headers} - self.ignored):
            part = slice(cells.indptr[place], cells.indptr[place + 1])
            header, flags = self.headers.get(place, ""), self.flags.get(place, {})
            rows, codes = cells.indices[part], cells.data[part]
            columns.append(Column(self.sheet, place, header, flags, len(self), rows, codes))
        return columns

    @cached_property
    def marks(self) -> list[Column]:
        """The columns that could be one person's, or one item's, picks or ratings."""
        return [
            column
            for column in self.columns
            if column.is_pupil
            or (
                column.is_marks
                and not ("meta" in column.flags or column.is_time or column.is_numbering)
                and not (words.says_attribute(column.header) or words.says_total(column.header))
            )
        ]

    @property
    def is_form(self) -> bool:
        """Whether rows begin with a time, as a form's answers do."""
        return any(
            column.is_time and not words.says_attribute(column.header)
            for column in self.columns[:2]
        )

    def cell_name(self, row: int, column: Column) -> str:
        return self.sheet.cell_name(self.rows[row], column.place)

    def line(self, row: int) -> int:
        return self.sheet.line(self.rows[row])

    def without(self, rows: Iterable[int]) -> "Frame":
        dropped = list(rows)
        return replace(self, rows=np.delete(self.rows, dropped)) if dropped else self

    def noting(self, *notes: str) -> "Frame":
        return replace(self, notes=(*self.notes, *notes))
