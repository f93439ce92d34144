"""Picks, ratings and counts from cells. A cell that is none of them is refused by its name."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Roles
from orangecontrib.tasteogram.reading.sheet import used_codes

_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


class Cells:
    """The filled cells of some columns, one column after another."""

    def __init__(self, frame: Frame, columns: Sequence[Column]) -> None:
        self._frame, self._columns = frame, columns
        none = np.empty(0, dtype=np.int32)
        self.rows = np.concatenate([none, *(column.rows for column in columns)])
        self.columns = np.repeat(np.arange(len(columns)), [len(column) for column in columns])
        codes = np.concatenate([none, *(column.codes for column in columns)])
        used, self.which = used_codes(codes)
        self.texts = [frame.sheet.text(code) for code in used.tolist()]
        """Each cell has the one at its place in `which`."""

    def are(self, test: Callable[[str], object]) -> np.ndarray:
        return np.array([bool(test(text)) for text in self.texts], dtype=bool)[self.which]

    def numbers(self, roles: Roles) -> np.ndarray:
        """NaN for what is missing, and for what is no number."""
        given = given_numbers(roles)
        known = [given.get(value_key(text), value_of(text)) for text in self.texts]
        return np.array(known, dtype=float)[self.which]

    def commonest(self, among: np.ndarray) -> list[str]:
        """The different texts of these cells, the commonest first."""
        counts = np.bincount(self.which[among])
        return [self.texts[at] for at in np.argsort(-counts, kind="stable") if counts[at]]

    def first(self, among: np.ndarray) -> dict[str, str]:
        """The name and the text of the first of these cells, for a message."""
        at = int(among.argmax())
        cell = self._frame.cell_name(self.rows[at], self._columns[self.columns[at]])
        return {"cell": cell, "text": shortened(self.texts[self.which[at]])}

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
    given, values = given_numbers(roles), cells.numbers(roles)
    is_unsaid = cells.are(lambda text: value_key(text) not in given)
    cells.refuse(
        is_unsaid & cells.are(lambda text: kind_of(text) not in MARKS),
        _(
            'Cell {cell} holds "{text}", which is neither a pick nor a rating. Type 1 or a rating '
            "there, or leave it empty."
        ),
    )
    cells.refuse(np.isinf(values), _('Cell {cell} holds "{text}", which is too large. Correct it.'))
    if is_rated(roles):
        cells.refuse(
            is_unsaid & cells.are(_THOUSANDS.fullmatch),
            _('Cell {cell} holds "{text}", which could be two numbers. Type it without a comma.'),
        )
        cells.refuse(
            is_unsaid & cells.are(lambda text: kind_of(text) in (Kind.YES, Kind.NO)),
            _('Cell {cell} holds "{text}" among ratings. Type a rating there, or leave it empty.'),
        )
        low, high = roles.scale or (-math.inf, math.inf)
        message = _(
            'Cell {cell} holds "{text}", but the ratings run from {low:g} to {high:g}. Correct '
            "the cell or the scale."
        )
        cells.refuse((values < low) | (values > high), message, low=low, high=high)
        return values
    if roles.kind != "counts":
        cells.refuse(
            ~np.isnan(values) & (values != 0) & (values != 1),
            _('Cell {cell} holds "{text}" among picks. Type 1 there, or leave it empty.'),
        )
    return np.where(values > 0, values, np.nan)
