"""Picks and ratings from cells. A cell that could change their meaning unseen is refused."""

import re
from collections.abc import Callable

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import (
    CROSSES,
    MARKS,
    TICKS,
    Kind,
    kind_of,
    plain,
    shortened,
    value_of,
)
from orangecontrib.tasteogram.reading.sheet import Sheet

_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def not_a_mark(cell: str, text: str) -> Refusal:
    message = _(
        'Cell {cell} holds "{text}", which is neither a pick nor a rating. Type 1 or a rating '
        "there, or leave it empty."
    )
    return Refusal(message.format(cell=cell, text=shortened(text)))


class Marks:
    """Cells that should be picks or ratings; `where` names the cell at a position."""

    def __init__(self, sheet: Sheet, codes: np.ndarray, where: Callable[[int], str]) -> None:
        self._where = where
        known = np.unique(codes)
        self._texts = [sheet.text(code) for code in known.tolist()]
        self._which = np.searchsorted(known, codes)
        self.values = np.array([value_of(text) for text in self._texts])[self._which]

    def _are(self, test: Callable[[str], object]) -> np.ndarray:
        return np.array([bool(test(text)) for text in self._texts], dtype=bool)[self._which]

    def _about(self, message: str, wrong: np.ndarray) -> str:
        at = int(wrong.argmax())
        return message.format(cell=self._where(at), text=shortened(self._texts[self._which[at]]))

    def refuse(self, wrong: np.ndarray, message: str) -> None:
        if wrong.any():
            raise Refusal(self._about(message, wrong))

    def checked(self, has_blanks: bool, notes: list[str]) -> np.ndarray:
        """The values, NaN for N/A."""
        if (wrong := self._are(lambda text: kind_of(text) not in MARKS)).any():
            at = int(wrong.argmax())
            raise not_a_mark(self._where(at), self._texts[self._which[at]])
        self.refuse(
            self._are(_THOUSANDS.fullmatch),
            _('Cell {cell} holds "{text}", which could be two numbers. Type it without a comma.'),
        )
        values = self.values
        rated = ~np.isnan(values) & (values != 0) & (values != 1)
        if not rated.any():
            return self._with_crosses_settled(has_blanks, notes)
        worded = self._are(lambda text: kind_of(text) in (Kind.YES, Kind.NO))
        ones = np.count_nonzero(values == 1)
        if worded.sum() > rated.sum() or (rated.sum() <= 2 and ones >= 5 * rated.sum()):
            self.refuse_among_picks(rated)
        self.refuse(
            worded,
            _('Cell {cell} holds "{text}" among ratings. Type a rating there, or leave it empty.'),
        )
        self._check_scale(notes)
        return values

    def refuse_among_picks(self, wrong: np.ndarray) -> None:
        self.refuse(
            wrong, _('Cell {cell} holds "{text}" among picks. Type 1 there, or leave it empty.')
        )

    def _with_crosses_settled(self, has_blanks: bool, notes: list[str]) -> np.ndarray:
        """A cross is a pick, unless it is what stands against the ticks."""
        crosses = self._are(lambda text: plain(text) in CROSSES)
        if not (crosses.any() and self._are(lambda text: plain(text) in TICKS).any()):
            return self.values
        if has_blanks or (self.values == 0).any():
            crosses &= self._are(lambda text: plain(text) != "x")
        if crosses.any():
            notes.append(_("The table has both ticks and crosses; only ticks count as picks."))
        else:
            notes.append(_("The table has both ticks and x's; both count as picks."))
        return np.where(crosses, 0.0, self.values)

    def _check_scale(self, notes: list[str]) -> None:
        """One slip, 55 for 5, would stretch the scale, and with it change every pick."""
        values = self.values
        count = np.count_nonzero(~np.isnan(values))
        for top in (10, 100):
            beyond = np.abs(values) > top
            if beyond.sum() <= min(count // 5, 3):
                self.refuse(
                    beyond,
                    _('Cell {cell} holds "{text}", far beyond the other ratings. Correct it.'),
                )
        for rare in (values > 5, values < 0):
            if 0 < rare.sum() <= min(count // 10, 3):
                note = _('Cell {cell} holds "{text}", which widens the rating scale. Is it right?')
                notes.append(self._about(note, rare))
        if not (values < 0).any() and np.count_nonzero(values == 0) > count / 2:
            notes.append(_("0 counts as a rating. Leave a cell empty if its item was not rated."))
