"""What a model answers with. Each kind of answer converts to a pandas DataFrame."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np

from orangecontrib.tasteogram.core.data.lookup import find_items, find_people
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.threads import ONE_BLAS_THREAD
from orangecontrib.tasteogram.i18n import _, listing, speaking

SEPARATOR = " | "
"""What stands between the names in a table's `because`. A bar in a name gets a backslash."""
Columns = dict[str, np.ndarray]
"""A table, which pandas, Orange and the command each write in their own way."""


class Part(NamedTuple):
    """Something that adds to a score: a voter, an item, an attribute or a factor."""

    name: str
    value: float


FAINTEST = 1e-9
"""A part that is no further from 0 is only an error of rounding."""


def with_rest(parts: Iterable[Part], total: float) -> tuple[Part, ...]:
    """Some of the parts of a sum, and one more for all that they leave of it."""
    parts = tuple(parts)
    rest = float(total) - sum(part.value for part in parts)
    return (*parts, Part(_("the rest"), rest)) if abs(rest) > FAINTEST else parts


def neighbor_number(number: int) -> str:
    """What a part is called in place of a person's name."""
    return _("neighbor {number}").format(number=number)


def sum_text(parts: Iterable[Part], total: float, digits: int) -> str:
    """For example "Up +0.30, Cars +0.21, the rest -0.05"."""
    parts = tuple(parts)
    shown = with_rest(parts, total)
    if len(shown) > len(parts) and not round(shown[-1].value, digits):
        shown = parts  # a rest that would be written as 0 is not worth its room under a card
    return listing([f"{name} {value:+z.{digits}f}" for name, value in shown])


@dataclass(frozen=True)
class Reason:
    """Why a person has a score for an item, or why there can be none."""

    text: str
    """One short sentence in the method's own terms; it must fit under a card."""
    parts: tuple[Part, ...] = ()
    """The most important first. They add up to the score, or else to the prediction."""
    leading: int | None = None
    """How many of the parts are worth naming; None for all."""

    @property
    def because(self) -> tuple[str, ...]:
        """The voters, items, attributes or factors behind the score, the most important first."""
        return tuple(name for name, _value in self.parts[: self.leading])

    @property
    def total(self) -> float:
        return sum(part.value for part in self.parts)

    def shortened(self, most: int) -> "Reason":
        """The reason with so many of its parts, and one more for the rest."""
        leading = min(len(self.because), most)
        return replace(self, parts=with_rest(self.parts[:most], self.total), leading=leading)

    def sharing(self, score: float) -> "Reason":
        """The reason for a score that is no sum, shared out among the parts by their sizes."""
        if not self.total or math.isnan(score):
            return self
        scale = score / self.total
        return replace(self, parts=tuple(Part(name, scale * value) for name, value in self.parts))

    def without_names(self, people: Collection[str], text: str) -> "Reason":
        """The reason with this text, and with numbers in place of these people's names."""
        numbers = count(1)
        parts = tuple(
            Part(neighbor_number(next(numbers)), part.value) if part.name in people else part
            for part in self.parts
        )
        return Reason(text, parts, leading=0)

    def to_frame(self) -> Any:
        """A row for each part."""
        return frame(self.parts, Part._fields)


class Account(NamedTuple):
    """What is said of one place in a list."""

    score_text: str
    reason: Reason
    rating: float | None = None


class Accounts:
    """The `Account` of each item in one list, by the item's position.

    Wording takes longer than ranking, so it waits until one is read.
    """

    def __init__(self, word: Callable[[], dict[int, Account]], language: str) -> None:
        self._word = word
        self._language = language

    @cached_property
    def worded(self) -> dict[int, Account]:
        with speaking(self._language):
            return self._word()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Accounts) and self.worded == other.worded

    def __getstate__(self) -> dict[str, Any]:
        return {"worded": self.worded}  # and not the model


@dataclass(frozen=True, slots=True)
class Recommendation:
    """One place in a list, for the screen, tables, paper, the command and Python alike."""

    item: str
    position: int
    """The item's position in the model's data."""
    score: float
    """What the list is in the order of. NaN for a `filler`."""
    tied: bool
    """It scores the same as an item that did not fit in the list."""
    new: bool
    """Nobody has picked or rated it yet."""
    accounts: Accounts = field(repr=False, hash=False)

    @property
    def score_text(self) -> str:
        return self.accounts.worded[self.position].score_text

    @property
    def reason(self) -> Reason:
        return self.accounts.worded[self.position].reason

    @property
    def rating(self) -> float | None:
        """The predicted rating, from a model that has one."""
        return self.accounts.worded[self.position].rating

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
    position: int
    score: float
    reason: Reason
    rating: float | None = None

    @property
    def because(self) -> tuple[str, ...]:
        return self.reason.because


@dataclass(frozen=True)
class SimilarItem:
    item: str
    position: int
    score: float


Entry = TypeVar("Entry")


class Ranked(list[Entry]):
    """A list, the best first.

    `columns` are those of the entries' attributes that a table has, "item" or "person" first.
    """

    why_empty = ""
    """Why it is empty, if it is the whole answer to a question."""

    def __init__(
        self, entries: Iterable[Entry], columns: tuple[str, ...], data: Preferences
    ) -> None:
        super().__init__(entries)
        self.columns = columns
        self.data = data

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return list, (list(self),)  # one person's list must not take everyone's picks along

    def table(self) -> Columns:
        return _table(self.data, self.columns, [self], {})

    def to_frame(self) -> Any:
        """A row for each entry, with its id and, if it is an item, its attributes."""
        return frame_of(self.table())


class RankedByName(Mapping[str, Ranked[Entry]]):
    """A list for each of some people, or items. One is found by its owner's id too.

    `listed` makes the list of the owner in some place of `names`, when that is first asked for.
    """

    why_empty = ""
    """Why every list is empty, if that is so."""

    def __init__(
        self,
        names: Iterable[str],
        listed: Callable[[int], Ranked[Entry]],
        owner: str,
        columns: tuple[str, ...],
        data: Preferences,
    ) -> None:
        self._places = {name: place for place, name in enumerate(names)}
        self._listed = listed
        self.owner = owner
        """Whose lists they are: "person" or "item"."""
        self.columns = columns
        self.data = data
        self._made: dict[str, Ranked[Entry]] = {}

    def __getitem__(self, key: Any) -> Ranked[Entry]:
        if key not in self._places:
            find = find_people if self.owner == "person" else find_items
            (position,) = find(self.data, [key])
            if position >= 0:
                key = _names(self.data, self.owner)[position]
        if key not in self._made:
            self._made[key] = self._listed(self._places[key])
        return self._made[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return dict, (dict(self),)

    def table(self) -> Columns:
        # The lists are not kept: so many objects would make Python stop to look for garbage.
        lists = (self._made.get(name) or self._listed(at) for name, at in self._places.items())
        owners = {self.owner: _names(self.data, self.owner).find(self)}
        with ONE_BLAS_THREAD:  # each list's products are too small to share among threads
            return _table(self.data, self.columns, lists, owners)

    def to_frame(self) -> Any:
        """A row for each entry, with the ids and the listed items' attributes."""
        return frame_of(self.table())


def _names(data: Preferences, side: str) -> Names:
    return data.people if side == "person" else data.items


def _table(
    data: Preferences, columns: tuple[str, ...], lists: Iterable[Ranked[Any]], owners: Columns
) -> Columns:
    """A row for each entry of each list.

    `owners` has, under "person" or "item", the position of each list's owner. It is empty for a
    single list, which needs no such column.
    """
    lengths = []
    cells: dict[str, list[Any]] = {name: [] for name in ("position", *columns)}
    for found in lists:
        lengths.append(len(found))
        for name, column in cells.items():
            column += [_cell(getattr(entry, name)) for entry in found]
    owner_of_row = {side: at.repeat(np.array(lengths, np.intp)) for side, at in owners.items()}
    listed = np.array(cells["position"], dtype=np.intp)

    listed_side, *figures = columns
    # Where items are listed for items, the two columns need different names.
    listed_header = f"similar {listed_side}" if listed_side in owners else listed_side
    table = {side: np.array(_names(data, side).at(at), object) for side, at in owner_of_row.items()}
    table["rank"] = np.array([i for length in lengths for i in range(1, length + 1)], np.int64)
    table[listed_header] = np.array(cells[listed_side], object)
    for name in figures:
        table[name] = np.array(cells[name], _TYPES.get(name, object))

    ids = {"person": data.given_person_ids, "item": data.given_item_ids}
    for side, at in owner_of_row.items():
        table[f"{side}_id"] = ids[side][at]
    table[f"{listed_header}_id".replace(" ", "_")] = ids[listed_side][listed]
    if listed_side == "item":
        table |= _about_items(data, cells["position"], taken={*table, *_TYPES})
    return table


def _about_items(data: Preferences, items: list[int], taken: set[str]) -> Columns:
    """The items' attributes and their further ids, under headers that are not `taken`."""
    further_ids = list(data.ids.items())[1:]
    about = [*data.attributes.items(), *further_ids]
    headers = distinct([*taken, *(name for name, _column in about)])[len(taken) :]
    table = {}
    for header, (_name, column) in zip(headers, about):
        is_text = bool(column) and isinstance(column[0], str)
        table[header] = np.array([column[item] for item in items], object if is_text else float)
    return table


_TYPES: dict[str, type] = {"score": float, "rating": float, "new": bool}


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        return SEPARATOR.join(name.replace("|", "\\|") for name in value)
    return math.nan if value is None else value


def frame_of(table: Columns) -> Any:
    import pandas as pd

    return pd.DataFrame(table).infer_objects()


def frame(rows: Iterable[tuple[Any, ...]], columns: Iterable[str]) -> Any:
    import pandas as pd  # only now: it takes longer to import than a class takes to work out

    return pd.DataFrame(list(rows), columns=list(columns))
