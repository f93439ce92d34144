"""What numbers mean: picks, counts, places or ratings; on what scale; and which are no answer."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.guessing import look_like_counts
from orangecontrib.tasteogram.core.data.scale import Scale, scale_of
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.values import THUMBS, Cells
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, number_text, value_of
from orangecontrib.tasteogram.reading.contents import factorized
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import Columns, quoted
from orangecontrib.tasteogram.reading.roles import VALUE_ROLES, Role, Roles


class Meaning(NamedTuple):
    text: str
    options: dict[str, Any]
    """The options of `read` that choose this meaning."""


class Meanings(NamedTuple):
    each: list[Meaning]
    """The likeliest first."""
    doubt: str = ""
    """Why we ask; empty if there is one meaning, and it is certain."""


def meanings_of_numbers(clues: Clues, roles: Roles, cells: Cells) -> Meanings:
    """What the values could mean: ticks, ratings on some scale, places in a ranking, or counts."""
    options = clues.options
    numbers = _Numbers(clues, roles, cells)
    if options.kind == "counts" or numbers.are_headed_as_counts():
        return Meanings([_as_counts()])
    if upside_down := numbers.as_upside_down():
        return upside_down
    if options.scale:
        return Meanings([Meaning("", {"kind": options.kind or "ratings"})])
    if numbers.are_ones_and_zeros() and options.kind != "ratings":
        return numbers.as_ones_and_zeros()
    return numbers.with_a_missing_code() or numbers.as_places() or numbers.as_ratings_or_counts()


def as_ratings(scale: Sequence[float], kind: str | None = None) -> Meaning:
    text = _("They are ratings from {low:g} to {high:g}").format(low=scale[0], high=scale[1])
    return Meaning(
        text, {"kind": kind or "ratings", "scale": [_int_if_whole(end) for end in scale]}
    )


def scales_of(ratings: np.ndarray, columns: Columns, are_all_there: bool = False) -> list[Scale]:
    """The smallest usual scale that fits; and before it the ratings' own, if they stop short.

    Their own is the only one if the headers state it, or if `are_all_there` says that no higher
    rating could have been given.
    """
    usual = scale_of(ratings)
    low, top = usual
    if not len(ratings) or top == 1 or np.abs(ratings).max() > thresholds.WELL_SHORT * top:
        return [usual]
    own_low = math.floor(ratings.min()) if low < 0 else low
    own = (own_low, math.ceil(np.abs(ratings).max()))
    stated = re.compile(rf"(?<!\d){own[0]:g}\D{{1,12}}{own[1]}(?!\d)")
    if are_all_there or all(stated.search(c.question + c.header) for c in columns):
        return [own]
    return [own, usual]


def _as_counts() -> Meaning:
    return Meaning(_("They are counts, and any above 0 is a pick"), {"kind": "counts"})


def _int_if_whole(number: float) -> float:
    return int(number) if number % 1 == 0 and abs(number) < 1e15 else float(number)


@dataclass(frozen=True)
class _Numbers:
    """All the values of a table, however long: one 99 in its last row still counts."""

    clues: Clues
    roles: Roles
    cells: Cells

    @cached_property
    def cell_values(self) -> np.ndarray:
        """The number in each cell; NaN where it has none."""
        return self.cells.numbers(self.roles)

    @cached_property
    def _tally(self) -> tuple[np.ndarray, np.ndarray]:
        inverse, unique = factorized(self.cell_values)  # NaN is at -1
        frequencies = np.bincount(inverse + 1, minlength=len(unique) + 1)[1:]
        order = np.argsort(unique)
        return unique[order], frequencies[order]

    @property
    def unique(self) -> np.ndarray:
        """The unique numbers, from the smallest up."""
        return self._tally[0]

    @property
    def frequencies(self) -> np.ndarray:
        """How many cells hold each of the `unique` numbers."""
        return self._tally[1]

    @cached_property
    def columns(self) -> Columns:
        return self.clues.having(self.roles, *VALUE_ROLES)

    @property
    def header(self) -> str:
        """The header of a long list's values. Empty in a grid, which has names or titles there."""
        return self.columns[0].header if len(self.columns) == 1 else ""

    def are_said_to_be_ratings(self) -> bool:
        options = self.clues.options
        return bool(options.kind or options.words) or words.mentions(self.header, words.RATING)

    def are_headed_as_counts(self) -> bool:
        if self.are_said_to_be_ratings() or self.clues.options.scale:
            return False
        return words.mentions(self.header, words.COUNT)

    def are_ones_and_zeros(self) -> bool:
        return bool(np.isin(self.unique, (0, 1)).all())

    def as_ones_and_zeros(self) -> Meanings:
        """The meanings of 1s and 0s.

        In a grid they are picks. A long list needs no row for what was not picked, so there a 0
        says something.
        """
        is_untold = self.roles.layout == "long list" and not self.clues.options.words
        if is_untold and words.says(self.header, words.DISLIKING):
            return self._as_dislikes()
        picks = Meaning(_("It is just not picked"), {"kind": "picks"})
        if self.roles.layout == "grid" or self.clues.options.kind or 0 not in self.unique:
            return Meanings([picks])
        thumbs = Meaning(_("It is a dislike"), as_ratings(THUMBS).options)
        says_liking = words.mentions(self.header, words.RATING | words.COMMENT | words.LIKING)
        if words.mentions(self.header, words.CHOICE) and not says_liking:
            return Meanings([picks])  # the header asks what was chosen, and not what was liked
        has_all_pairs = self.frequencies.sum() >= self._count_of_pairs()
        if (says_liking or self.clues.options.words) and not has_all_pairs:
            return Meanings([thumbs])  # what was not picked has no row, so a 0 is an opinion
        doubt = _('Cell {cell} holds "{text}", which could be a dislike, or just not picked.')
        each = [picks, thumbs] if has_all_pairs else [thumbs, picks]
        return Meanings(each, doubt.format(**self.cells.first(self.cell_values == 0)))

    def _as_dislikes(self) -> Meanings:
        """The meanings to offer under a header such as Disliked, where a yes may be a dislike."""
        as_written = {text: value_of(text) for text in [*self.cells.texts, "1", "0"]}
        as_written = {text: int(n) for text, n in as_written.items() if not math.isnan(n)}
        flipped = {text: 1 - number for text, number in as_written.items()}
        thumbs = as_ratings(THUMBS).options
        each = [
            Meaning(_("Yes, or 1, is a dislike"), thumbs | {"words": flipped}),
            Meaning(_("Yes, or 1, is a pick"), thumbs | {"words": as_written}),
        ]
        return Meanings(
            each, _("The column {name} may say what is disliked.").format(name=self.header)
        )

    def with_a_missing_code(self) -> Meanings | None:
        """The meanings to offer if some number may stand for no answer."""
        codes = self._missing_codes()
        if not codes or not set(codes).isdisjoint(dict(self.clues.options.words).values()):
            return None  # a number that the user gave to a word is a real answer
        text = _("{text} means no answer").format(text=quoted(list(map(number_text, codes))))
        missing = {"missing": list(map(_int_if_whole, codes))}
        rest = self.unique[~np.isin(self.unique, codes)]
        if np.isin(rest, (0, 1)).all():
            without = [Meaning(text, {**missing, "kind": "picks"})]
        else:
            rated = (as_ratings(s, self.clues.options.kind) for s in scales_of(rest, self.columns))
            without = [Meaning(f"{text}. {each.text}", missing | each.options) for each in rated]
        doubt = _('Cell {cell} holds "{text}", which may be no rating.')
        doubt = doubt.format(**self.cells.first(np.isin(self.cell_values, codes)))
        return Meanings([*without, *self._plain_meanings()], doubt)

    def as_upside_down(self) -> Meanings | None:
        """The meanings to offer if the headers, or the words beside the numbers, say that 1 is the
        best.
        """
        if self.clues.options.words or len(self.unique) < 2:
            return None  # the user has set the order, or there is no order to reverse
        is_said = any(words.says_one_is_best(f"{c.question} {c.header}") for c in self.columns)
        if not is_said and not words.runs_from_best_to_worst(self.roles.words):
            return None
        low, top = self.clues.options.scale or self._scales[0]
        given = {number_text(number): number for number in self.unique.tolist()}
        given |= self.roles.words
        ratings = as_ratings((low, top), self.clues.options.kind).options
        flipped = {text: _int_if_whole(low + top - number) for text, number in given.items()}
        each = [
            Meaning(_("The lowest number is the best"), ratings | {"words": flipped}),
            Meaning(_("The highest number is the best"), ratings | {"words": given}),
        ]
        return Meanings(each, _("The table seems to say that 1 is the best rating."))

    def as_places(self) -> Meanings | None:
        """The meanings to offer if the numbers may be a ranking."""
        if self.clues.options.words or self.clues.options.kind or not self._are_places():
            return None
        top = int(self.unique[-1])
        flipped = {str(place): top + 1 - place for place in range(1, top + 1)}
        options = as_ratings((1, top)).options | {"words": flipped}
        places = Meaning(_("They are places, and 1 is the best"), options)
        doubt = _("Everybody gave each number once, as in a ranking.")
        return Meanings([places, *self._plain_meanings()], doubt)

    def as_ratings_or_counts(self) -> Meanings:
        """Ratings, if just one scale fits and they cannot be counts. Otherwise all that fit."""
        if len(self._scales) > 1:
            doubt = _("The numbers stop at {top:g}, so the scale is not certain.")
            return Meanings(self._plain_meanings(), doubt.format(top=self.unique[-1]))
        if not self._could_be_counts():
            return Meanings([as_ratings(self._scales[0], self.clues.options.kind)])
        doubt = _('Cell {cell} holds "{text}", which could be a count or a rating.')
        largest = self.cells.first(self.cell_values == self.unique[-1])
        return Meanings(self._plain_meanings(), doubt.format(**largest))

    @cached_property
    def _scales(self) -> list[Scale]:
        """The scales that fit. They cover the numbers that the user gave to words, used or not."""
        of_words = list(dict(self.clues.options.words).values())
        return scales_of(np.append(self.unique, of_words), self.columns, bool(of_words))

    def _plain_meanings(self) -> list[Meaning]:
        """The meanings in which every number is what it seems."""
        kind = self.clues.options.kind
        ratings = [as_ratings(scale, kind) for scale in self._scales]
        if kind or (self.unique < 0).any():
            return ratings
        if look_like_counts(self.unique, self.frequencies):
            return [_as_counts(), *ratings]
        return [*ratings, _as_counts()]

    def _could_be_counts(self) -> bool:
        ticks = self.cells.are(lambda text: kind_of(text) is Kind.YES).sum()
        if ticks > self.frequencies.sum() / 2:
            return True  # among ticks, a number says how many
        if self.clues.options.kind or not look_like_counts(self.unique, self.frequencies):
            return False
        return not self.are_said_to_be_ratings() or self.unique[-1] > thresholds.PERCENT

    def _missing_codes(self) -> list[float]:
        """The numbers that may mean no answer, or be a slip: 99, -1, a lone 7, 0 for a blank."""
        unique = self.unique
        if len(unique) < 2:
            return []  # a code shows only beside other numbers
        negative = unique[unique < 0].tolist()
        if 0 < len(negative) < len(unique) and not _goes_below_zero(unique):
            return negative  # such as -1 and -99 among 1 to 5
        if self._is_largest_an_outlier():
            return [float(unique[-1])]
        if unique[0] < -2 * scale_of(unique[1:])[1]:
            return [float(unique[0])]  # far below the others' scale, as -99 is below -2 to 2
        return [0.0] if unique[0] == 0 and self._may_zero_be_blank() else []

    def _is_largest_an_outlier(self) -> bool:
        """Whether the largest number is above the others' scale, and is rare or far from them."""
        largest = self.unique[-1]
        top_of_others = scale_of(self.unique[:-1])[1]
        if largest <= top_of_others:
            return False  # it fits the scale that the others need anyway
        most_if_rare = max(self.frequencies.sum() / thresholds.RARE_ONE_IN, 1)
        if self.frequencies[-1] <= most_if_rare:
            return True  # probably a slip, such as a lone 7 among 1 to 5
        if largest == thresholds.CARD_STARS and self.are_said_to_be_ratings():
            return False  # people who give only ones and fives
        # A common number must be over two steps above the next, as 99 is above 5. A step is one
        # star, or a tenth of a longer scale.
        step = max(top_of_others / thresholds.MOST_STARS, 1)
        return largest - self.unique[-2] > 2 * step

    def _may_zero_be_blank(self) -> bool:
        """Whether 0 may be a blank: if it is common, or if no cell is empty."""
        if self.clues.options.kind:
            return False  # the user has said what the numbers are
        count = self.frequencies.sum()
        common = 0.5 if self.roles.layout == "grid" else thresholds.SOME
        return count >= self._count_of_pairs() or self.frequencies[0] > max(common * count, 1)

    def _count_of_pairs(self) -> float:
        """How many values there would be, if everybody had one for everything."""
        if self.roles.layout == "grid":
            return len(self.clues.frame) * len(self.columns)
        if self.roles.layout != "long list":
            return math.inf  # no other layout has a cell for each pair
        keys = (self.clues.having(self.roles, role)[0] for role in (Role.NAMES, Role.TITLES))
        return math.prod(len(key.whole.contents.different) for key in keys)

    def _are_places(self) -> bool:
        """Whether people gave 1, 2, 3... each once, which they do not do with stars."""
        if len(self.columns) < thresholds.SMALLEST_GRID:
            return False  # 1 and 2 could come once each by chance
        is_given = ~np.isnan(self.cell_values)
        rows = self.cells.rows[is_given]
        places = self.cell_values[is_given]
        n = np.bincount(rows)
        # Only 1 to n have both this sum and this sum of squares, near enough.
        has_the_sum = np.bincount(rows, places) == n * (n + 1) / 2
        has_the_squares = np.bincount(rows, places**2) == n * (n + 1) * (2 * n + 1) / 6
        are_ranked = (has_the_sum & has_the_squares)[n >= thresholds.SMALLEST_GRID]
        return len(are_ranked) >= thresholds.FEW and are_ranked.mean() >= thresholds.NEARLY_ALL


def _goes_below_zero(unique: np.ndarray) -> bool:
    """Whether these numbers are a scale such as -2 to 2, and not ratings with codes."""
    negative = unique[unique < 0]
    if len(negative) > thresholds.FEW or (negative % 1).any():
        return True  # codes are few, and whole
    has_every_step = np.array_equal(unique[unique <= 0], np.arange(-len(negative), 1))
    return len(negative) > 1 and has_every_step and unique[-1] <= len(negative)
