"""The cells of one sheet, whatever file or table they came from.

A column of numbers or dates is an array of them. Of texts, each is kept once, and the cells are
their codes in a sparse matrix. So ten million rows are a few arrays, and a stray cell far away
costs nothing.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.reading import limits
from orangecontrib.tasteogram.reading.cells import clean, value_of
from orangecontrib.tasteogram.reading.contents import Contents, is_filled, typed_texts

Rows = Iterable[tuple[int, Sequence[str], float]]
"""For each row its number from 0, its cells, and the share of the file that has been read."""

_REMEMBERED = 1_000_000
_CELLS_PER_REPORT = 5_000


class Codes(dict[str, int]):
    """Gives each text a code, its position in `texts`. The code of an empty cell is 0.

    A huge dict stalls every thread while it grows, so this one forgets now and then: in a file
    with very many different texts, one text may have several codes.
    """

    def __init__(self) -> None:
        self.texts = [""]
        self.letters = 0

    def __missing__(self, raw: str) -> int:
        if len(self) > _REMEMBERED:
            self.clear()
        text = clean(raw)
        if not text:
            code = 0
        elif text != raw and text in self:
            code = self[text]
        else:
            code = self[text] = len(self.texts)
            self.texts.append(text)
            self.letters += len(text)
        self[raw] = code
        return code

    def coded(self, texts: Sequence[str], verbatim: bool) -> list[int]:
        """Texts that are to stay just as they are get new codes, in their order."""
        if not verbatim:
            return [self[text] for text in texts]
        start = len(self.texts)
        self.texts += texts
        return [code if text else 0 for code, text in enumerate(texts, start)]


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows that are not empty."""

    texts: list[str]
    codes: sp.csr_matrix
    """For each cell that holds a text, its position in `texts`."""
    lines: np.ndarray
    """Each row's number in the file, from 0."""
    typed: Mapping[int, np.ndarray] = field(default_factory=dict)
    """By column, the numbers or dates that fill it from under its last text to the last row."""

    @classmethod
    def from_rows(cls, rows: Rows, progress: Progress) -> "Sheet":
        """Gather rows of texts. Each different text is kept once, and the cells hold its code."""
        known = Codes()
        code_of = known.__getitem__
        codes = array("i")
        ends = array("i", [0])
        lines = array("i")
        report_at = 0
        for line, cells, share in rows:
            limits.check_columns(len(cells))
            codes.extend(map(code_of, cells))
            ends.append(len(codes))
            lines.append(line)
            if len(codes) + len(lines) >= report_at:
                report_at += _CELLS_PER_REPORT
                limits.check_cells(len(codes))
                progress(share)
        starts = np.asarray(ends)
        widths = np.diff(starts)
        places = np.arange(len(codes), dtype=np.int32)
        places -= np.repeat(starts[:-1], widths)
        shape = (len(widths), widths.max(initial=1))
        matrix = sp.csr_matrix((np.asarray(codes), places, starts), shape=shape)
        matrix.eliminate_zeros()
        sheet = cls(known.texts, matrix, np.asarray(lines)).without_empty_rows()
        limits.check_shape(len(sheet), len(sheet.places))
        return sheet

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def widths(self) -> np.ndarray:
        """How many filled cells each row has."""
        widths = np.diff(self.codes.indptr)
        for place, values in self.typed.items():
            widths[self._typed_from(place) :] += is_filled(values)
        return widths

    @cached_property
    def places(self) -> list[int]:
        """The columns that have a filled cell."""
        with_texts = np.flatnonzero(np.diff(self._by_column.indptr)).tolist()
        with_typed = [place for place, values in self.typed.items() if is_filled(values).any()]
        return sorted({*with_texts, *with_typed})

    def head(self, rows: int) -> "Sheet":
        """The sheet with only its first rows."""
        if rows >= len(self):
            return self
        typed = {
            place: values[: max(rows - self._typed_from(place), 0)]
            for place, values in self.typed.items()
        }
        return Sheet(self.texts, self.codes[:rows], self.lines[:rows], typed)

    def without_empty_rows(self) -> "Sheet":
        """The sheet with only its filled rows, which keep their line numbers."""
        is_kept = self.widths > 0
        if is_kept.all():
            return self
        typed = {
            place: values[is_kept[self._typed_from(place) :]]
            for place, values in self.typed.items()
        }
        return Sheet(self.texts, self.codes[is_kept], self.lines[is_kept], typed)

    def without(self, blanks: frozenset[str]) -> "Sheet":
        """The sheet with the cells that hold one of these emptied. Every row keeps its place."""
        if not blanks:
            return self
        is_blank = np.array([text in blanks for text in self.texts])
        codes = self.codes.copy()
        codes.data[is_blank[codes.data]] = 0
        codes.eliminate_zeros()
        numbers = [value_of(text) for text in blanks]
        typed = dict(self.typed)
        for place, values in self.typed.items():
            if Contents(values).are_numbers:
                typed[place] = np.where(np.isin(values, numbers), np.nan, values)
        return replace(self, codes=codes, typed=typed)

    def column(self, place: int, is_wanted: np.ndarray) -> tuple[np.ndarray, Contents]:
        """The filled cells of a column among the wanted rows: their rows, and what they hold."""
        stored = slice(*self._by_column.indptr[place : place + 2])
        rows = self._by_column.indices[stored]
        is_kept = is_wanted[rows]
        rows = rows[is_kept]
        texts = Contents(self._by_column.data[stored][is_kept], self.texts)
        if place not in self.typed:
            return rows, texts

        start = self._typed_from(place)
        is_kept = is_wanted[start:] & is_filled(self.typed[place])
        typed_rows = np.arange(start, len(self), dtype=np.int32)
        typed = Contents(self.typed[place])
        if not is_kept.all():
            typed_rows = typed_rows[is_kept]
            typed = typed[is_kept]
        if not len(texts):
            return typed_rows, typed
        return np.concatenate([rows, typed_rows]), _all_as_texts(texts, typed)

    def row(self, row: int) -> dict[int, str]:
        """The cells that are not empty, by column, and each on one line."""
        places, codes = row_of(self.codes, row)
        cells = dict(zip(places.tolist(), Contents(codes, self.texts).lines()))
        for place, values in self.typed.items():
            at = row - self._typed_from(place)
            if at >= 0 and is_filled(values[at]):
                cells[place] = typed_texts(values[at : at + 1])[0]
        return dict(sorted(cells.items()))

    def label(self, row: int) -> str:
        """The row's first filled cell."""
        places, codes = row_of(self.codes, row)
        if len(places) and places[0] <= self._first_typed_place:
            return self.texts[codes[0]].replace("\n", " ")
        return next(iter(self.row(row).values()), "")

    def are_alike(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Whether each row has the same cells as the other one. Both lie under the header."""
        are_alike = (self.codes[rows] != self.codes[others]).getnnz(axis=1) == 0
        for place, values in self.typed.items():
            own = values[rows - self._typed_from(place)]
            other = values[others - self._typed_from(place)]
            are_alike &= (own == other) | ~(is_filled(own) | is_filled(other))
        return are_alike

    @cached_property
    def _by_column(self) -> sp.csc_matrix:
        return self.codes.tocsc()

    @cached_property
    def _first_typed_place(self) -> int:
        return min(self.typed, default=limits.COLUMNS)

    def _typed_from(self, place: int) -> int:
        return len(self) - len(self.typed[place])

    def line(self, row: int) -> int:
        """The row's number as a spreadsheet shows it."""
        return int(self.lines[row]) + 1

    def gap_above(self, row: int) -> int:
        """How many empty rows part this row from the one before."""
        return int(self.lines[row] - self.lines[row - 1]) - 1 if 0 < row < len(self) else 0

    def cell_name(self, row: int, place: int) -> str:
        return f"{column_name(place)}{self.line(row)}"


def _all_as_texts(above: Contents, below: Contents) -> Contents:
    """One word among numbers makes it a column of texts."""
    known = Codes()
    parts = []
    for contents in (above, below):
        codes = np.array([known[text] for text in contents.different.texts()], dtype=np.int32)
        parts.append(codes[contents.which])
    return Contents(np.concatenate(parts), known.texts)


def column_name(place: int) -> str:
    """A, B... Z, AA."""
    before, letter = divmod(place, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)
