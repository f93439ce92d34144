"""The columns of any table, as the chart recommender sees them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, listing

Kind = Literal["text", "numeric", "yes/no", "time"]
Scale = Literal["two-valued", "nominal", "continuous"]

MOST_CODES = 7
"""Up to so many different whole numbers may be codes of categories, and not amounts."""

_YES_NO = {"yes", "no", "y", "n", "true", "false", "0", "1", "da", "ne"}
_YEAR = re.compile(r"\b(year|leto)\b", re.IGNORECASE)
_TIME = re.compile(r"time|date", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Field:
    """One column, with its cells as numbers."""

    name: str
    kind: Kind
    values: np.ndarray
    """Numbers, seconds since 1970, or positions in `labels`. A missing cell is NaN."""
    labels: tuple[str, ...] = ()

    @cached_property
    def levels(self) -> np.ndarray:
        """The different values, from the lowest up."""
        return np.unique(self.values[self.known])

    @property
    def known(self) -> np.ndarray:
        """Whether each row has a value."""
        return ~np.isnan(self.values)

    @property
    def known_count(self) -> int:
        return int(self.known.sum())

    @property
    def has_repeats(self) -> bool:
        return len(self.levels) < self.known_count

    @property
    def is_whole(self) -> bool:
        return not (self.levels % 1).any()

    @property
    def scale(self) -> Scale:
        """How the values can be compared. A few whole numbers that recur are categories."""
        if len(self.levels) == 2:
            return "two-valued"
        are_few = len(self.levels) <= min(MOST_CODES, self.known_count / 2)
        are_codes = are_few and self.is_whole and self.kind != "time"
        return "nominal" if self.labels or are_codes else "continuous"

    def text(self, value: float) -> str:
        """Spell one of the values as a label, a date or a number."""
        if self.labels:
            return self.labels[int(value)]
        if self.kind == "time":
            return str(np.datetime64(int(value), "s"))[: len("YYYY-MM-DD")]
        return f"{value:.12g}"

    def where(self, rows: np.ndarray | slice) -> "Field":
        """Give the same column with only these rows."""
        return replace(self, values=self.values[rows])


def usable_fields(fields: list[Field]) -> tuple[list[Field], list[str]]:
    """Give the columns that a chart can use, and notes on those that are left out."""
    if not fields:
        raise Refusal(_("No columns are chosen. Tick at least one."))
    if len(fields[0].values) == 0:
        raise Refusal(_("The table has no rows, so there is nothing to draw."))
    notes = []
    empty = [field.name for field in fields if len(field.levels) == 0]
    if empty:
        note = _("Left out, because all the values are missing: {names}.")
        notes.append(note.format(names=listing(empty)))
    constant = [field.name for field in fields if len(field.levels) == 1]
    if constant:
        note = _("Left out, because all the values are the same: {names}.")
        notes.append(note.format(names=listing(constant)))
    varying = varying_fields(fields)
    if not varying:
        raise Refusal(" ".join([*notes, _("Choose a column whose values vary.")]))
    return varying, notes


def varying_fields(fields: list[Field]) -> list[Field]:
    """Give the columns that have more than one value, each with its real kind."""
    return [_with_real_kind(field) for field in fields if len(field.levels) > 1]


def _with_real_kind(field: Field) -> Field:
    """Recognise answers of yes or no, and times that came as plain numbers."""
    if len(field.levels) == 2:
        answers = {field.text(level).casefold() for level in field.levels}
        if answers <= _YES_NO:
            return replace(field, kind="yes/no")
    if field.kind != "numeric":
        return field
    lowest = field.levels[0]
    highest = field.levels[-1]
    if _TIME.search(field.name) and 1e8 < lowest < 5e9:  # as seconds, from 1973 to 2128
        return replace(field, kind="time")
    if _YEAR.search(field.name) and field.is_whole and lowest > 1000 and highest < 3000:
        return replace(field, kind="time", values=_years_as_seconds(field))
    return field


def _years_as_seconds(field: Field) -> np.ndarray:
    years_since_1970 = np.nan_to_num(field.values - 1970).astype(int)
    seconds = years_since_1970.astype("datetime64[Y]").astype("datetime64[s]").astype(float)
    return np.where(field.known, seconds, np.nan)
