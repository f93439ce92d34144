"""What the recognisers go by: what each column's cells are, and what the user has said."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.answers import AMOUNT, SEPARATOR
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame, Outline
from orangecontrib.tasteogram.reading.options import Options, Spot
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, Role, Roles
from orangecontrib.tasteogram.reading.sheet import Sheet

SAMPLE = 1000
"""What a column is, is judged on this many of its cells."""
NEARLY_ALL = 0.8
"""The share of cells that must agree on something which a slip or two may spoil."""
STARS, PERCENT = 10, 100
"""The top of the ratings that people give in stars, and of any ratings at all."""
YEARS = (1000, 2200)
DAY_NUMBER = 20_000
"""Spreadsheets count days from 1900, and have been above this since 1954."""
UNIX_TIME = 3e8
"""Seconds since 1970 have been above this since 1979."""
CHANCE_RUN = 5
"""A pupil may rate this many items 1, 2, 3... in order; a longer run is a numbering."""


@dataclass(frozen=True, eq=False)
class Sampled(Column):
    """A column that can say what it holds."""

    flags: Mapping[str, str]
    is_first: bool

    @cached_property
    def sample(self) -> Counter[str]:
        codes, counts = np.unique(self.codes[:: len(self) // SAMPLE + 1], return_counts=True)
        found: Counter[str] = Counter()
        for code, count in zip(codes.tolist(), counts.tolist()):
            found[self.sheet.texts[code]] += count
        return found

    @cached_property
    def kinds(self) -> Counter[Kind]:
        found: Counter[Kind] = Counter()
        for text, count in self.sample.items():
            kind = kind_of(text)
            found[Kind.MISSING if kind is Kind.TEXT and is_no_answer(text) else kind] += count
        return found

    def share(self, *kinds: Kind) -> float:
        return sum(self.kinds[kind] for kind in kinds) / max(self.kinds.total(), 1)

    @cached_property
    def numbers(self) -> np.ndarray:
        """The values of the sample's numbers and ticks."""
        values = np.repeat([value_of(text) for text in self.sample], list(self.sample.values()))
        return values[~np.isnan(values)]

    @cached_property
    def top(self) -> float:
        return float(np.abs(self.numbers).max(initial=0))

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(match_key(text) for text in self.sample)

    @cached_property
    def distinct(self) -> int:
        if len(self) < SAMPLE:
            return len(self.keys)
        return int(np.count_nonzero(np.bincount(self.codes)))

    @property
    def variety(self) -> float:
        """1 if no cell repeats; near 0 if all are alike."""
        return self.distinct / max(len(self), 1)

    @property
    def is_full(self) -> bool:
        return len(self) == self.height and not self.kinds[Kind.MISSING]

    @cached_property
    def is_own_text(self) -> bool:
        """Whether its ticks are written as the option's text, which the header has too."""
        if not len(self):
            return False
        text = match_key(self.sample.most_common(1)[0][0])
        if not all(text in key for key in self.keys) or (
            kind_of(text) in MARKS and self.top <= STARS
        ):
            return False
        return match_key(self.header).rstrip("])").endswith(text.rstrip("])"))

    @cached_property
    def is_marks(self) -> bool:
        """Mostly numbers and ticks. Titles such as 1917 and 300 among others are not."""
        share = self.share(*MARKS)
        return share > 0.5 or (share == 0.5 and self.top <= STARS) or self.is_own_text

    @cached_property
    def is_binary(self) -> bool:
        return self.is_own_text or (self.is_marks and set(self.numbers.tolist()) <= {0, 1})

    @cached_property
    def is_whole(self) -> bool:
        return self.share(Kind.NUMBER) >= NEARLY_ALL and not (self.numbers % 1).any()

    @property
    def is_years(self) -> bool:
        known = self.numbers
        return self.is_marks and 0 < len(known) == ((known > YEARS[0]) & (known < YEARS[1])).sum()

    @cached_property
    def is_text(self) -> bool:
        other = self.is_marks or self.is_pictures or self.is_time or self.is_email
        return bool(len(self)) and not other and self.share(Kind.LINK) <= 0.5

    @cached_property
    def is_lists(self) -> bool:
        """Whether many of its different texts have several parts, as picks in one cell do."""
        several = sum(len(parts(text)) > 1 for text in self.sample) if self.is_text else 0
        return several > 0.4 * len(self.sample)

    @cached_property
    def is_pictures(self) -> bool:
        if self.flags.get("type") == "image" or self.share(Kind.PICTURE) > 0.5:
            return True
        links = self.kinds[Kind.LINK] and self.share(Kind.PICTURE, Kind.LINK, Kind.MISSING) > 0.5
        return bool(links) and not words.mentions(self.header, words.NOT_PICTURE)

    @cached_property
    def is_time(self) -> bool:
        if "time" in self.flags or self.share(Kind.TIME) > 0.5:
            return True
        if not len(self):  # Time is also a song
            return self.is_first and not self.height and words.says(self.header, words.TIME)
        if self.is_marks:
            could_be = self.top > DAY_NUMBER and not self.is_own_text
        else:
            could_be = all(re.search(r"\d\D+\d", text) for text in self.sample)
        return could_be and words.says(self.header, words.TIME)

    @property
    def is_unix_time(self) -> bool:
        return self.is_whole and bool((self.numbers > UNIX_TIME).all()) and not self.is_first

    @cached_property
    def is_email(self) -> bool:
        if self.share(Kind.EMAIL) > 0.5:
            return True
        unfilled = self.kinds[Kind.EMAIL] or (self.distinct == 1 and not self.is_marks)  # anonymous
        return bool(unfilled) and words.mentions(self.header, words.EMAIL)

    @cached_property
    def is_numbering(self) -> bool:
        """1, 2, 3... down the rows."""
        if not self.is_whole or len(self) < NEARLY_ALL * self.height or self.variety < 1:
            return False
        steps = np.diff([value_of(self.sheet.texts[code]) for code in self.codes[:SAMPLE]])
        from_one = len(self) > 2 and self.numbers.min() == 1
        likely = len(self) > CHANCE_RUN or (self.is_first and (from_one or not self.header))
        return likely and bool((steps == 1).all()) and (self.is_first or not self.is_years)

    @cached_property
    def is_id(self) -> bool:
        """A different number or code in each row."""
        if self.is_numbering or ("index" in self.flags and self.is_whole):
            return True
        if self.variety < 1 or len(self) < NEARLY_ALL * self.height:
            return False
        if self.is_whole:
            return (self.is_first or self.top > STARS) and words.says_id(self.header)
        coded = all(re.fullmatch(r"\S*[\d_]\S*", text) for text in self.sample)
        return self.is_text and coded and words.says_id(self.header)

    @property
    def spot(self) -> Spot:
        return Spot.of("column", self.place, self.header)


def parts(text: str) -> list[str]:
    """The titles that a cell would have, in a form for comparing."""
    found = (AMOUNT.sub(r"\1", match_key(part)) for part in SEPARATOR.split(text)[::2])
    return list(filter(None, found))


def is_no_answer(text: str) -> bool:
    """ "Have not seen it", but not a list of titles that happens to have those words."""
    return text.count(" ") < 7 and not SEPARATOR.search(text) and words.says_unknown(text)


class Likelihood(IntEnum):
    """We use the likeliest proposal, and ask if several are equally likely."""

    POSSIBLE = 0
    LIKELY = 1
    SURE = 2
    ONLY = 3
    """The table can be nothing else."""


@dataclass(frozen=True)
class Proposal:
    roles: Roles
    likelihood: Likelihood
    question: str
    """What it reads, in the table's own words."""
    options: Mapping[str, Any]
    """The options of `read` that choose it."""
    notes: tuple[str, ...] = ()
    settled: bool = False
    """Whether the table itself says what its values are."""


class Clues:
    def __init__(
        self,
        sheet: Sheet,
        outline: Outline,
        told: Mapping[int, Role] | None = None,
        options: Options | None = None,
        item_list: Preferences | None = None,
    ) -> None:
        self.sheet, self.outline, self.item_list = sheet, outline, item_list
        self.told, self.options = told or {}, options or Options()
        self.frame = Frame(sheet, outline.roles)
        found = sorted(
            self.frame.columns, key=lambda c: "index" not in outline.flags.get(c.place, ())
        )
        self.all = [
            Sampled(**vars(column), flags=outline.flags.get(column.place, {}), is_first=not at)
            for at, column in enumerate(found)
        ]
        given = {**outline.roles.columns, **self.told}
        open_to = (None, Role.NAMES, Role.TITLES, *PICK_ROLES)
        self.columns = [column for column in self.all if given.get(column.place) in open_to]
        """Without those that are known to be something else than names, titles or picks."""

    def __len__(self) -> int:
        return len(self.frame)

    def told_as(self, *roles: Role) -> list[Sampled]:
        return [column for column in self.all if self.told.get(column.place) in roles]

    @cached_property
    def marks(self) -> list[Sampled]:
        """The columns that could be one person's, or one item's, picks or ratings."""
        return [
            column
            for column in self.columns
            if column.is_marks
            and not (column.flags.keys() & {"meta", "class"} or column.is_time or column.is_id)
        ]

    @cached_property
    def is_form(self) -> bool:
        """Whether each row has the time at which it was sent. A day alone may be a premiere."""
        return self.outline.is_export or any(
            (at < 2 and not words.mentions(c.header, words.ATTRIBUTE))
            or any(re.search(r"\d\W+\d+\W+\d.*\d:\d\d", text) for text in c.sample)
            or words.says(c.header, words.TIME - {"date", "time"})
            for at, c in enumerate(self.all)
            if c.is_time
        )

    def roles(self, given: Mapping[Role, Iterable[Column]], **more: Any) -> Roles:
        """The outline's, with these columns. One that is given twice has the later role."""
        columns = {column.place: role for role, those in given.items() for column in those}
        return replace(
            self.outline.roles, columns={**self.outline.roles.columns, **columns}, **more
        )
