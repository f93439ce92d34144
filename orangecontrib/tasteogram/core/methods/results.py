"""What a model answers with. Each kind of answer converts to a pandas DataFrame."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar


class Part(NamedTuple):
    """Something that adds to a score: a voter, an item, an attribute or a factor."""

    name: str
    value: float


@dataclass(frozen=True)
class Reason:
    """Why a person has a score for an item, or why there can be none."""

    text: str
    """One short sentence in the method's own terms; it must fit under a card."""
    parts: tuple[Part, ...] = ()
    """The most important first."""
    leading: int | None = None
    """How many of the parts are worth naming; None for all."""

    @property
    def because(self) -> tuple[str, ...]:
        """The voters, items, attributes or factors behind the score, the most important first."""
        return tuple(name for name, _value in self.parts[: self.leading])

    def to_frame(self) -> Any:
        """A row for each part."""
        return frame(self.parts, Part._fields)


@dataclass(frozen=True)
class Recommendation:
    """One place in a list, for the screen, tables, paper, the command and Python alike."""

    item: str
    position: int
    """The item's, in the model's data."""
    score: float
    """What the list is in the order of. NaN for a `filler`."""
    score_text: str
    reason: Reason
    tied: bool = False
    """It scores the same as an item that did not fit in the list."""
    rating: float | None = None
    """The predicted rating, from a model that has one."""

    @property
    def because(self) -> tuple[str, ...]:
        return self.reason.because

    @property
    def filler(self) -> bool:
        """Whether it is a class favourite, added only to fill a short list."""
        return math.isnan(self.score)


@dataclass(frozen=True)
class Fan:
    """Someone who would like an item, with the score that it has in their own list."""

    person: str
    score: float
    reason: Reason
    rating: float | None = None

    @property
    def because(self) -> tuple[str, ...]:
        return self.reason.because


@dataclass(frozen=True)
class SimilarItem:
    item: str
    score: float


Entry = TypeVar("Entry")


class Ranked(list[Entry]):
    """A list, the best first. `columns` are those of the entries' attributes that a table has."""

    def __init__(self, entries: Iterable[Entry], columns: tuple[str, ...]) -> None:
        super().__init__(entries)
        self.columns = columns

    def rows(self) -> list[tuple[Any, ...]]:
        """The rank, from 1, and then the `columns`."""
        return [
            (rank, *(_cell(getattr(entry, name)) for name in self.columns))
            for rank, entry in enumerate(self, 1)
        ]

    def to_frame(self) -> Any:
        return frame(self.rows(), ("rank", *self.columns))


class Recommendations(dict[str, Ranked[Recommendation]]):
    """Each person's list."""

    def __init__(self, lists: dict[str, Ranked[Recommendation]], columns: tuple[str, ...]) -> None:
        super().__init__(lists)
        self.columns = columns

    def to_frame(self) -> Any:
        """A row for each recommendation."""
        rows = [(person, *row) for person, found in self.items() for row in found.rows()]
        return frame(rows, ("person", "rank", *self.columns))


def frame(rows: Iterable[tuple[Any, ...]], columns: Iterable[str]) -> Any:
    import pandas as pd  # only now: it takes longer to import than a class takes to work out

    return pd.DataFrame(list(rows), columns=list(columns))


def _cell(value: Any) -> Any:
    return ", ".join(value) if isinstance(value, tuple) else math.nan if value is None else value
