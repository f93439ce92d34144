"""Each column's one type, from its cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.answers import AMOUNT, SEPARATOR
from orangecontrib.tasteogram.reading.card_numbers import are_cards
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, rating_in, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column
from orangecontrib.tasteogram.reading.options import Bookmark
from orangecontrib.tasteogram.reading.recognisers import thresholds as at


class Type(Enum):
    EMPTY = auto()
    TICKS = auto()
    """1 and 0, yes and no, or a sign among blanks."""
    STARS = auto()
    """Whole or half numbers up to ten."""
    NUMBERS = auto()
    ID = auto()
    """A different whole number in each row."""
    TIME = auto()
    EMAIL = auto()
    PICTURES = auto()
    LINKS = auto()
    LISTS = auto()
    """Several titles in a cell."""
    TEXT = auto()


NUMERIC = (Type.TICKS, Type.STARS, Type.NUMBERS)
WRITTEN = (Type.TEXT, Type.LISTS)
ENDING = re.compile(r"(inc|ltd|jr|sr|the|etc)\.?( \(\d+\))?")
"""What follows a comma inside a title."""


@dataclass(frozen=True, eq=False)
class TypedColumn(Column):
    flags: Mapping[str, str]
    """What Orange's header says of it."""
    is_first: bool
    reference: Bookmark

    @cached_property
    def type(self) -> Type:
        if self.flags.get("type") == "image":
            return Type.PICTURES
        if self._is_time():
            return Type.TIME
        if not len(self):
            return Type.EMPTY
        is_sign = len("".join(self.keys)) == 1 and not self.is_full and not len(self.numbers)
        if self.has_own_tick or is_sign:
            return Type.TICKS
        if self._share(Kind.PICTURE, Kind.LINK) >= 0.5:
            is_other = words.mentions(self.header, words.NOT_PICTURE)
            return Type.LINKS if is_other and not self._share(Kind.PICTURE) else Type.PICTURES
        if self._is_numeric():
            return self._type_of_numbers()
        is_anonymous = self.distinct == 1 and words.mentions(self.header, words.EMAIL)
        if self._share(Kind.EMAIL) > at.SOME or is_anonymous:
            return Type.EMAIL
        return Type.LISTS if self._is_lists() else Type.TEXT

    @property
    def short_name(self) -> str:
        return shortened(self.name, 30)

    @property
    def heads_people(self) -> bool:
        return words.says_person(self.header)

    @cached_property
    def lists_numbers(self) -> bool:
        """Whether it has several cards' numbers in a cell, or numbers with stars."""
        texts = (text for text in self.sample if kind_of(text) is Kind.TEXT)
        several = sum(bool(re.search(r"\d[ ,;=]+\d", text)) for text in texts)
        count = len(self.sample)
        return several > at.SOME * count and sum(map(are_cards, self.sample)) > count / 2

    @cached_property
    def sample(self) -> Counter[str]:
        """How often each text is among the cells that are looked at. "N/A" is as good as blank."""
        codes, counts = np.unique(self.codes[:: len(self) // at.SAMPLE + 1], return_counts=True)
        found: Counter[str] = Counter()
        for code, count in zip(codes.tolist(), counts.tolist()):
            if not is_no_answer(text := self.sheet.texts[code]):
                found[text] += count
        return found

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(match_key, self.sample))

    @cached_property
    def numbers(self) -> np.ndarray:
        """The sample's numbers and ticks. "5 - great" is one, but not in a list of "1. Up"."""
        is_scale = len(self.sample) <= at.MOST_WORDS and not self.is_first
        number = rating_in if is_scale else value_of
        values = np.repeat([number(text) for text in self.sample], list(self.sample.values()))
        return values[~np.isnan(values)]

    @cached_property
    def distinct(self) -> int:
        codes = np.flatnonzero(np.bincount(self.codes))
        if len(codes) > at.SAMPLE:
            return len(codes)
        return len({match_key(self.sheet.texts[code]) for code in codes.tolist()})

    @property
    def is_full(self) -> bool:
        return len(self) == self.height and self.sample.total() >= min(len(self), at.SAMPLE / 2)

    @property
    def is_varied(self) -> bool:
        """Whether it could name the rows. Two pupils may share a name."""
        return self.distinct >= min(at.NEARLY_ALL * len(self), len(self) - 1)

    @cached_property
    def is_whole(self) -> bool:
        return self._share(Kind.NUMBER) >= at.NEARLY_ALL and not (self.numbers % 1).any()

    @property
    def is_years(self) -> bool:
        return self.is_whole and at.YEARS[0] < self.numbers.min() <= self.top < at.YEARS[1]

    @property
    def is_unix_time(self) -> bool:
        return self.is_whole and self.numbers.min() > at.UNIX_TIME and not self.is_first

    @property
    def is_rounded(self) -> bool:
        """Excel saves long ids as 1.15E+11, and then they tell nobody apart."""
        return any(re.fullmatch(r"\d([.,]\d{1,5})?E\+[1-9]\d", text) for text in self.sample)

    @cached_property
    def top(self) -> float:
        return float(np.abs(self.numbers).max(initial=0))

    @cached_property
    def is_numbering(self) -> bool:
        """1, 2, 3... down the rows. A pupil may also rate a few items so."""
        if not self.is_whole or self.is_years or self.distinct < self.height:
            return False
        steps = np.diff([value_of(self.sheet.texts[code]) for code in self.codes[: at.SAMPLE]])
        is_leading = self.is_first and (self.numbers.min() <= 1 or not self.header)
        return bool((steps == 1).all()) and (len(self) > at.FEW or is_leading)

    @cached_property
    def has_own_tick(self) -> bool:
        """Whether its ticks are written as the option's own text."""
        if not self.sample or not self.header:
            return False
        text, count = self.sample.most_common(1)[0]
        if count < self.sample.total() / 2 or abs(value_of(text)) <= at.STARS:
            return False
        return match_key(self.header).rstrip("]").endswith(match_key(text)) and len(text) > 1

    def _share(self, *kinds: Kind) -> float:
        counted = sum(count for text, count in self.sample.items() if kind_of(text) in kinds)
        return counted / max(self.sample.total(), 1)

    def _is_time(self) -> bool:
        if "time" in self.flags or self._share(Kind.TIME) > 0.5:
            return True
        if not words.says(self.header, words.TIME):
            return False
        if not self.height:
            return self.is_first
        return len(self.numbers) > 0 and self.numbers.min() > at.DAY_NUMBER

    def _is_numeric(self) -> bool:
        """A few ticks or stars among words are enough, but not a few titles such as 1917."""
        small, cells = (np.abs(self.numbers) <= at.STARS).sum(), self.sample.total()
        return len(self.numbers) > cells / 2 or small >= at.SOME * cells

    def _type_of_numbers(self) -> Type:
        numbers = self.numbers
        if self.is_numbering or self.is_rounded:
            return Type.ID
        is_headed = self.is_first or words.says_id(self.header)
        if is_headed and self.is_whole and self.distinct == self.height and self.top > at.STARS:
            return Type.ID
        others = numbers[(numbers != 0) & (numbers != 1)]
        slips = max((1 - at.NEARLY_ALL) * len(numbers), len(numbers) > 2)
        if len(others) <= slips and len(np.unique(others)) <= 1:
            return Type.TICKS
        beyond = numbers[(np.abs(numbers) > at.STARS) | (numbers * 2 % 1 > 0)]
        is_slip_or_code = len(np.unique(beyond)) <= 1 < len(self.sample) or len(
            beyond
        ) <= at.SOME * len(numbers)
        return Type.STARS if is_slip_or_code and not self.is_years else Type.NUMBERS

    def _is_lists(self) -> bool:
        """Parts that come up in other answers too; not sentences, nor "Yes, a little"."""
        answers = [[p for p in parts(text) if not ENDING.fullmatch(p)] for text in self.sample]
        several = [found for found in answers if len(found) > 1]
        if len(several) <= at.SOME * len(answers):
            return False
        if any(re.search(r"[;|]\S", text) for text in self.sample):
            return True
        if np.mean([kind_of(found[0]) in (Kind.YES, Kind.NO) for found in several]) > 0.5:
            return False
        counts = Counter(part for found in answers for part in set(found))
        return sum(count for count in counts.values() if count > 1) > at.SOME * counts.total()


Columns = Sequence[TypedColumn]


def parts(text: str) -> list[str]:
    """The titles that a cell would have, in a form for comparing."""
    found = (AMOUNT.sub(r"\1", match_key(part)) for part in SEPARATOR.split(text)[::2])
    return list(filter(None, found))


def is_no_answer(text: str) -> bool:
    """ "N/A" or "Have not seen it", but not a list of titles that happens to have those words."""
    if (kind := kind_of(text)) is not Kind.TEXT:
        return kind is Kind.MISSING
    is_short = text.count(" ") <= at.TITLE_WORDS and not SEPARATOR.search(text)
    return "(n/a)" in text.lower() or (is_short and words.says_unknown(text))
