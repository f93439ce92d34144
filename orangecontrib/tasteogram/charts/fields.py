"""The columns of any table, as the chart recommender sees them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, listing

Kind = Literal["text", "numeric", "yes/no", "time"]

_YES_NO = {"yes", "no", "y", "n", "true", "false", "0", "1", "da", "ne"}
_YEAR = re.compile(r"\b(year|leto)\b", re.IGNORECASE)
_TIME = re.compile(r"time|date", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    kind: Kind
    values: np.ndarray
    """Numbers, seconds since 1970, or positions in `labels`; NaN where missing."""
    labels: tuple[str, ...] = ()

    @cached_property
    def levels(self) -> np.ndarray:
        return np.unique(self.values[~np.isnan(self.values)])

    @property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @property
    def is_whole(self) -> bool:
        return not (self.levels % 1).any()

    @property
    def scale(self) -> str:
        """Two-valued, nominal or continuous. A few whole numbers that recur are nominal."""
        if len(self.levels) == 2:
            return "two-valued"
        few = self.is_whole and len(self.levels) <= min(7, self.known.sum() / 2)
        return "nominal" if self.labels or (few and self.kind != "time") else "continuous"

    def text(self, value: float) -> str:
        if self.labels:
            return self.labels[int(value)]
        return str(np.datetime64(int(value), "s"))[:10] if self.kind == "time" else f"{value:.12g}"

    def where(self, rows: np.ndarray | slice) -> "Field":
        return replace(self, values=self.values[rows])


def usable(fields: list[Field]) -> tuple[list[Field], list[str]]:
    """The columns that vary, with yes/no and years recognised; and notes on the others."""
    if not fields:
        raise Refusal(_("No columns are chosen. Tick at least one."))
    if not len(fields[0].values):
        raise Refusal(_("The table has no rows, so there is nothing to draw."))
    empty = _("Left out, because all the values are missing: {names}.")
    constant = _("Left out, because all the values are the same: {names}.")
    notes = [
        note.format(names=listing(names))
        for count, note in enumerate((empty, constant))
        if (names := [field.name for field in fields if len(field.levels) == count])
    ]
    kept = [recognised(field) for field in fields if len(field.levels) > 1]
    if not kept:
        raise Refusal(" ".join([*notes, _("Choose a column whose values vary.")]))
    return kept, notes


def recognised(field: Field) -> Field:
    if len(field.levels) == 2 and {field.text(v).casefold() for v in field.levels} <= _YES_NO:
        return replace(field, kind="yes/no")
    if field.kind == "numeric" and _TIME.search(field.name) and 1e8 < field.levels[0] < 5e9:
        return replace(field, kind="time")
    is_year = field.kind == "numeric" and field.is_whole and _YEAR.search(field.name)
    if is_year and field.levels[0] > 1000 and field.levels[-1] < 3000:
        years = (np.nan_to_num(field.values, nan=1970) - 1970).astype(int).astype("datetime64[Y]")
        seconds = years.astype("datetime64[s]").astype(float)
        return replace(field, kind="time", values=np.where(field.known, seconds, np.nan))
    return field
