"""Picks, ratings and counts from cells. A cell that is none of them is refused by its name."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Roles

THUMBS = (0, 1)
"""The scale on which yes and no are ratings."""
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


class Cells:
    """The filled cells of some columns, one column after another."""

    def __init__(self, frame: Frame, columns: Sequence[Column]) -> None:
        self._frame = frame
        self._columns = columns
        self._starts = np.cumsum([0, *map(len, columns)])
        positions: dict[str, int] = {}
        self._which = np.full(self._starts[-1], -1, dtype=np.int32)
        """For each cell its position in `texts`, or -1 if it is a number already."""
        for column, own in self._parts():
            if not column.contents.are_numbers:
                texts = column.contents.different.lines()
                found = [positions.setdefault(text, len(positions)) for text in texts]
                self._which[own] = np.array(found, dtype=np.int32)[column.contents.which]
        self.texts = list(positions)

    def __len__(self) -> int:
        return len(self._which)

    @cached_property
    def rows(self) -> np.ndarray:
        return np.concatenate([np.empty(0, np.int32), *(column.rows for column in self._columns)])

    @cached_property
    def columns(self) -> np.ndarray:
        """For each cell, the position of its column among the given ones."""
        return np.repeat(np.arange(len(self._columns), dtype=np.int32), np.diff(self._starts))

    def are(self, test: Callable[[str], object]) -> np.ndarray:
        """Whether each cell is a text that passes the test."""
        passes = [bool(test(text)) for text in self.texts]
        if not any(passes):
            return np.zeros(len(self), dtype=bool)
        return np.array([*passes, False])[self._which]

    def numbers(self, roles: Roles) -> np.ndarray:
        """NaN for what is missing, and for what is no number."""
        given = given_numbers(roles)
        of_texts = np.array([given.get(value_key(text), value_of(text)) for text in self.texts])
        renumbered = {old: new for old, new in given.items() if not isinstance(old, str)}
        numbers = np.empty(len(self))
        for column, own in self._parts():
            if not column.contents.are_numbers:
                numbers[own] = of_texts[self._which[own]]
                continue
            numbers[own] = column.contents.values
            for old, new in renumbered.items():
                numbers[own][column.contents.values == old] = new
        return numbers

    def commonest(self, among: np.ndarray) -> list[str]:
        """The different texts of these cells, the commonest first."""
        counts = np.bincount(self._which[among])
        return [self.texts[at] for at in np.argsort(-counts, kind="stable") if counts[at]]

    def first(self, among: np.ndarray) -> dict[str, str]:
        """The name and the text of the first of these cells, for a message."""
        at = int(among.argmax())
        column = self._columns[self.columns[at]]
        text = column.texts_at(self.rows[at : at + 1])[0]
        return {"cell": self._frame.cell_name(self.rows[at], column), "text": shortened(text)}

    def _parts(self) -> Iterator[tuple[Column, slice]]:
        for column, start in zip(self._columns, self._starts.tolist()):
            yield column, slice(start, start + len(column))

    def refuse(self, wrong: np.ndarray, message: str, **more: float) -> None:
        if wrong.any():
            raise Refusal(message.format(**self.first(wrong), **more))


def value_key(text: str) -> str | float:
    """Equal for 99 and 99.0, and for words that differ in letter case alone."""
    return value_of(text) if kind_of(text) is Kind.NUMBER else match_key(text)


def given_numbers(roles: Roles) -> dict[str | float, float]:
    given = {value_key(word): number for word, number in roles.words.items()}
    return given | {value_key(text): math.nan for text in roles.missing}


def is_rated(roles: Roles) -> bool:
    return roles.kind == "ratings" or roles.scale is not None


def checked_values(cells: Cells, roles: Roles) -> np.ndarray:
    """A rating or a count for each cell: NaN for no rating, and also for no pick."""
    given = given_numbers(roles)
    values = cells.numbers(roles)

    def unexplained(test: Callable[[str], object]) -> np.ndarray:
        return cells.are(lambda text: value_key(text) not in given and test(text))

    cells.refuse(
        unexplained(lambda text: kind_of(text) not in MARKS),
        _(
            'Cell {cell} holds "{text}", which is neither a pick nor a rating. Type 1 or a rating '
            "there, or leave it empty."
        ),
    )
    cells.refuse(np.isinf(values), _('Cell {cell} holds "{text}", which is too large. Correct it.'))
    if not is_rated(roles):
        if roles.kind != "counts":
            cells.refuse(
                ~np.isnan(values) & (values != 0) & (values != 1),
                _('Cell {cell} holds "{text}" among picks. Type 1 there, or leave it empty.'),
            )
        return np.where(values > 0, values, np.nan)

    cells.refuse(
        unexplained(_THOUSANDS.fullmatch),
        _('Cell {cell} holds "{text}", which could be two numbers. Type it without a comma.'),
    )
    if roles.scale != THUMBS:
        cells.refuse(
            unexplained(lambda text: kind_of(text) in (Kind.YES, Kind.NO)),
            _('Cell {cell} holds "{text}" among ratings. Type a rating there, or leave it empty.'),
        )
    low, high = roles.scale or (-math.inf, math.inf)
    message = _(
        'Cell {cell} holds "{text}", but the ratings run from {low:g} to {high:g}. Correct '
        "the cell or the scale."
    )
    cells.refuse((values < low) | (values > high), message, low=low, high=high)
    return values
