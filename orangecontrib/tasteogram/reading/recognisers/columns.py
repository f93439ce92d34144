"""Each column's one type, from its cells."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import listing
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.answers import (
    SEPARATOR,
    title_and_amount,
    title_and_stars,
)
from orangecontrib.tasteogram.reading.card_numbers import are_cards
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, rating_in, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column
from orangecontrib.tasteogram.reading.recognisers import thresholds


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
_ROUNDED = re.compile(r"\d([.,]\d{1,5})?E\+[1-9]\d")
_TWO_NUMBERS = re.compile(r"\d[ ,;=]+\d")


@dataclass(frozen=True, eq=False)
class TypedColumn(Column):
    """A column as the recognisers see it: of a long table, only some of its rows."""

    whole: Column
    """The same column with all its rows, and not only the sampled ones."""
    flags: Mapping[str, str]
    """What Orange's header says of it."""
    is_first: bool

    @cached_property
    def type(self) -> Type:
        """What the column holds. The tests go from the most telling to the least."""
        if self.flags.get("type") == "image":
            return Type.PICTURES
        if self._is_time():
            return Type.TIME
        if not len(self):
            return Type.EMPTY
        if self.has_own_tick or self._is_one_sign_among_blanks():
            return Type.TICKS
        if self._share(Kind.PICTURE, Kind.LINK) >= 0.5:
            is_other = words.mentions(self.header, words.NOT_PICTURE)
            return Type.LINKS if is_other and not self._share(Kind.PICTURE) else Type.PICTURES
        if self._is_numeric():
            return self._type_of_numbers()
        if self._is_email():
            return Type.EMAIL
        return Type.LISTS if self._is_lists() else Type.TEXT

    @property
    def short_name(self) -> str:
        return shortened(self.name, 30)

    @property
    def heads_people(self) -> bool:
        return words.says_person(self.header)

    @cached_property
    def top_cells(self) -> list[str]:
        """The cells of the first rows, the empty ones too, to hold against another column's."""
        return self.texts_at(np.arange(min(self.height, thresholds.SAMPLE)))

    @cached_property
    def sample(self) -> Counter[str]:
        """How often each text is among the cells that are looked at. "N/A" is as good as blank."""
        step = len(self) // thresholds.SAMPLE + 1
        counts = Counter(self.contents[::step].texts())
        blanks = [text for text in counts if is_no_answer(text) and text != self.header]
        for text in blanks:  # but an option called None may be ticked with its own text
            del counts[text]
        return counts

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(match_key, self.sample))

    @cached_property
    def numbers(self) -> np.ndarray:
        """The sample's numbers and ticks. "5 - great" is one, but not in a list of "1. Up"."""
        is_scale = len(self.sample) <= thresholds.MOST_WORDS and not self.is_first
        number = rating_in if is_scale else value_of
        values = np.repeat([number(text) for text in self.sample], list(self.sample.values()))
        return values[~np.isnan(values)]

    @cached_property
    def top(self) -> float:
        return float(np.abs(self.numbers).max(initial=0))

    @cached_property
    def distinct(self) -> int:
        different = self.contents.different
        if len(different) > thresholds.SAMPLE:
            return len(different)
        return len(set(map(match_key, different.texts())))

    @property
    def is_full(self) -> bool:
        """Whether every row has an answer, and "N/A" is none."""
        return len(self) == self.height and self.sample.total() >= min(
            len(self), thresholds.SAMPLE / 2
        )

    @property
    def is_mostly_empty(self) -> bool:
        return len(self) <= self.height / 2

    @property
    def is_varied(self) -> bool:
        """Whether it could name the rows. Two pupils may share a name."""
        return self.distinct >= min(thresholds.NEARLY_ALL * len(self), len(self) - 1)

    @cached_property
    def is_whole(self) -> bool:
        return self._share(Kind.NUMBER) >= thresholds.NEARLY_ALL and not (self.numbers % 1).any()

    @property
    def is_years(self) -> bool:
        return (
            self.is_whole
            and thresholds.YEARS[0] < self.numbers.min() <= self.top < thresholds.YEARS[1]
        )

    @property
    def is_unix_time(self) -> bool:
        return self.is_whole and self.numbers.min() > thresholds.UNIX_TIME and not self.is_first

    @cached_property
    def is_rounded(self) -> bool:
        """Excel saves long ids as 1.15E+11, and then they tell nobody apart."""
        return any(map(_ROUNDED.fullmatch, self.sample))

    @cached_property
    def is_numbering(self) -> bool:
        """1, 2, 3... down the rows."""
        if not self.is_whole or self.is_years or self.distinct < self.height:
            return False
        steps = np.diff([value_of(text) for text in self.top_cells])
        if not (steps == 1).all():
            return False
        # A pupil may also rate a few items so.
        leads_the_rows = self.is_first and (self.numbers.min() <= 1 or not self.header)
        return len(self) > thresholds.FEW or leads_the_rows

    @cached_property
    def lists_numbers(self) -> bool:
        """Whether it has several cards' numbers in a cell, or numbers with stars."""
        texts = [text for text in self.sample if kind_of(text) is Kind.TEXT]
        with_several = sum(bool(_TWO_NUMBERS.search(text)) for text in texts)
        if with_several <= thresholds.SOME * len(self.sample):
            return False
        return sum(map(are_cards, self.sample)) > len(self.sample) / 2

    @property
    def is_set_aside(self) -> bool:
        """Whether its owner has made it a meta or a target in Orange, and so no part of a grid."""
        return "meta" in self.flags or "class" in self.flags

    @cached_property
    def has_own_tick(self) -> bool:
        """Whether its ticks are written as the option's own text."""
        if not self.sample or not self.header:
            return False
        text, count = self.sample.most_common(1)[0]
        if count < self.sample.total() / 2 or abs(value_of(text)) <= thresholds.MOST_STARS:
            return False
        if len(text) == 1:  # an x ends many a title
            return text == self.header
        return match_key(self.header).rstrip("]").endswith(match_key(text))

    @property
    def has_words_of_liking(self) -> bool:
        """Whether its cells are words such as "like" and "dislike"."""
        is_short_list = self.type is Type.TEXT and 0 < len(self.keys) <= thresholds.MOST_WORDS
        return is_short_list and all(map(words.says_liking, self.keys))

    @property
    def has_ratings_in_words(self) -> bool:
        """Whether its cells are like "7/10" or "4 stars - a good film", however many different
        ones.
        """
        with_one = sum(n for text, n in self.sample.items() if not np.isnan(rating_in(text)))
        return self.type in WRITTEN and with_one >= thresholds.NEARLY_ALL * self.sample.total() > 0

    def _share(self, *kinds: Kind) -> float:
        counted = sum(count for text, count in self.sample.items() if kind_of(text) in kinds)
        return counted / max(self.sample.total(), 1)

    def _is_time(self) -> bool:
        """Whether it holds dates, or its header says so of numbers large enough to be dates."""
        if "time" in self.flags or self._share(Kind.TIME) > 0.5:
            return True
        if not words.says(self.header, words.TIME):
            return False
        if not self.height:
            return self.is_first
        return len(self.numbers) > 0 and self.numbers.min() > thresholds.DAY_NUMBER

    def _is_one_sign_among_blanks(self) -> bool:
        return len("".join(self.keys)) == 1 and not self.is_full and not len(self.numbers)

    def _is_email(self) -> bool:
        is_anonymous = self.distinct == 1 and words.mentions(self.header, words.EMAIL)
        return is_anonymous or self._share(Kind.EMAIL) > thresholds.SOME

    def _is_numeric(self) -> bool:
        """A few ticks or stars among words are enough, but not a few titles such as 1917."""
        cells = self.sample.total()
        small = (np.abs(self.numbers) <= thresholds.MOST_STARS).sum()
        return len(self.numbers) > cells / 2 or small >= thresholds.SOME * cells

    def _type_of_numbers(self) -> Type:
        if self.is_numbering or self.is_rounded or self._has_an_id_in_each_row():
            return Type.ID
        if self._are_ones_and_zeros():
            return Type.TICKS
        return Type.STARS if self._are_stars() and not self.is_years else Type.NUMBERS

    def _has_an_id_in_each_row(self) -> bool:
        if not self.is_first and not words.says_id(self.header):
            return False
        return self.is_whole and self.top > thresholds.MOST_STARS and self.distinct == self.height

    def _are_ones_and_zeros(self) -> bool:
        """But for one other number, which is rare enough to be a slip."""
        others = self.numbers[(self.numbers != 0) & (self.numbers != 1)]
        slips = max((1 - thresholds.NEARLY_ALL) * len(self.numbers), len(self.numbers) > 2)
        return len(others) <= slips and len(np.unique(others)) <= 1

    def _are_stars(self) -> bool:
        """But for some slips, or one code such as 99."""
        is_no_star = (np.abs(self.numbers) > thresholds.MOST_STARS) | (self.numbers * 2 % 1 > 0)
        others = self.numbers[is_no_star]
        is_one_code = len(np.unique(others)) <= 1 < len(self.sample)
        return is_one_code or len(others) <= thresholds.SOME * len(self.numbers)

    def _is_lists(self) -> bool:
        """Parts that come up in other answers too; not sentences, nor "Yes, a little"."""
        answers = [[p for p in parts(text) if not ENDING.fullmatch(p)] for text in self.sample]
        several = [found for found in answers if len(found) > 1]
        if len(several) <= thresholds.SOME * len(answers):
            return False
        if any(re.search(r"[;|]\S", text) for text in self.sample):
            return True
        if np.mean([kind_of(found[0]) in (Kind.YES, Kind.NO) for found in several]) > 0.5:
            return False
        return share_that_recurs(answers) > thresholds.SOME


Columns = Sequence[TypedColumn]


def names_of(columns: Columns) -> str:
    """The first few, for a message."""
    return listing([column.short_name for column in columns], thresholds.SMALLEST_GRID)


def numbers_of(columns: Columns, most_rows: int = thresholds.SAMPLE) -> np.ndarray:
    """Rows x columns, with NaN where there is no number or tick."""
    rows = np.arange(min(columns[0].height, most_rows))
    numbers = np.full((len(rows), len(columns)), np.nan)
    for position, column in enumerate(columns):
        is_filled, contents = column.contents_at(rows)
        different = np.array([value_of(text) for text in contents.different.texts()])
        numbers[is_filled, position] = different[contents.which]
    return numbers


def share_that_recurs(groups: Iterable[Iterable[str]]) -> float:
    """Of the texts in these groups, the share that comes up in another group too."""
    counts = Counter(text for group in groups for text in set(group))
    return sum(count for count in counts.values() if count > 1) / max(counts.total(), 1)


def parts(text: str) -> list[str]:
    """The titles that a cell would have, in a form for comparing."""
    answers = map(match_key, SEPARATOR.split(text)[::2])
    titles = (title_and_stars(title_and_amount(answer)[0])[0] for answer in answers)
    return list(filter(None, titles))


def is_no_answer(text: str) -> bool:
    """ "N/A" or "Have not seen it", but not a list of titles that happens to have those words."""
    if (kind := kind_of(text)) is not Kind.TEXT:
        return kind is Kind.MISSING
    is_short = text.count(" ") <= thresholds.TITLE_WORDS and not SEPARATOR.search(text)
    return "(n/a)" in text.lower() or (is_short and words.says_unknown(text))


def quoted(texts: Sequence[str]) -> str:
    """The first few, for a message."""
    return listing([f'"{shortened(text)}"' for text in texts], thresholds.SMALLEST_GRID)
