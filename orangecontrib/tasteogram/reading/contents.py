"""What some filled cells of one column hold: texts, numbers or dates, as one array."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.reading.cells import number_text

DATE = "datetime64[us]"


@dataclass(frozen=True, eq=False)
class Contents:
    """Numbers and dates become text only when somebody asks, and mostly a few are asked for."""

    values: np.ndarray
    """Numbers, dates, or positions in `known_texts`."""
    known_texts: Sequence[str] | None = None

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, positions: np.ndarray | slice) -> "Contents":
        return Contents(self.values[positions], self.known_texts)

    @property
    def are_numbers(self) -> bool:
        return self.known_texts is None and not self.are_dates

    @property
    def are_dates(self) -> bool:
        return self.values.dtype.kind == "M"

    def texts(self) -> list[str]:
        """Each cell as it is written, line breaks and all."""
        if self.known_texts is None:
            return typed_texts(self.values)
        return [self.known_texts[code] for code in self.values.tolist()]

    def lines(self) -> list[str]:
        """Each cell on one line."""
        return [text.replace("\n", " ") for text in self.texts()]

    @property
    def which(self) -> np.ndarray:
        """For each cell, its position in `different`."""
        return self._told_apart[0]

    @property
    def different(self) -> "Contents":
        """Each value once, in the order in which they first come."""
        return Contents(self._told_apart[1], self.known_texts)

    @cached_property
    def _told_apart(self) -> tuple[np.ndarray, np.ndarray]:
        return factorized(self.values)


def factorized(values: np.ndarray, in_order: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """For each value its position among the different ones; and those, as they come or sorted."""
    import pandas as pd

    which, different = pd.factorize(values, sort=in_order, size_hint=min(len(values), 1000))
    return which.astype(np.int32), np.asarray(different)


def typed_texts(values: np.ndarray) -> list[str]:
    """Numbers or dates as a spreadsheet would show them."""
    if values.dtype.kind == "M":
        written = np.datetime_as_string(values, unit="s").tolist()
        return [text.replace("T", " ").removesuffix(" 00:00:00") for text in written]
    if values.dtype.kind == "f":
        return [number_text(number) for number in values.tolist()]
    return [str(number) for number in values.tolist()]


def is_filled(values: np.ndarray) -> np.ndarray:
    """An empty cell is NaN among numbers and NaT among dates, and neither equals itself."""
    return values == values
