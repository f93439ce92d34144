"""Which columns belong to a grid, and which only stand beside it.

A header such as Age, and cells of another type than the rest, each make a column odd, and are a
reason to ask. Only the two together set it aside.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import (
    WRITTEN,
    Columns,
    Type,
    TypedColumn,
    numbers_of,
)
from orangecontrib.tasteogram.reading.recognisers.questions import Question, asks
from orangecontrib.tasteogram.reading.recognisers.totals import is_off_scale, sums_up
from orangecontrib.tasteogram.reading.roles import Side


class Members(NamedTuple):
    columns: Columns
    odd: Columns = ()
    """The columns among them that may not belong."""
    totals: Columns = ()
    """The columns beside them that add them up."""


def members_of(clues: Clues, question: Question, side: Side | None) -> Members:
    """Sort a question's columns into those of its grid, the doubtful among them, and totals."""
    columns = [c for c in question.columns if not c.is_set_aside]
    if question.titles or any(column.type in WRITTEN for column in columns):
        return Members(_without_other(columns))

    grid = _Grid(clues, question, side, columns)
    aside = set(filter(grid.is_aside, columns))
    odd = set(filter(grid.is_odd, columns))
    totals, unusual = _by_their_numbers(list(filter(len, columns)), odd | aside)
    kept = _kept_by_the_user(clues, columns)
    members = (set(columns) - aside - totals) | kept
    return Members(
        columns=_in_order(members),
        odd=_in_order(((odd | unusual) & members) - kept),
        totals=_in_order(totals - kept),
    )


def _in_order(columns: Iterable[TypedColumn]) -> Columns:
    return sorted(columns, key=lambda column: column.place)


def _without_other(options: Columns) -> Columns:
    """Among a question's checkboxes, a column of text is what people wrote under Other."""
    are_ticks = sum(column.type is Type.TICKS for column in options) > len(options) / 2
    return [column for column in options if not (are_ticks and column.type is Type.TEXT)]


def _kept_by_the_user(clues: Clues, columns: Columns) -> set[TypedColumn]:
    kept = {column for column in clues.free if column.place in clues.corrections.kept_columns}
    return kept | {column for column in columns if [column.place] == clues.corrections.asked}


@dataclass(frozen=True)
class _Grid:
    """A run of numeric columns, and what is usual among them."""

    clues: Clues
    question: Question
    side: Side | None
    columns: Columns

    def is_aside(self, column: TypedColumn) -> bool:
        """Whether the column is surely about something else, such as a year or an age."""
        if column.is_years:
            return True
        if not len(column):  # nobody has answered it, although others are answered
            return column in self._headed_otherwise or (self.clues.is_form and column.height > 0)
        if column not in self._headed_otherwise or not self._is_unlike_the_rest(column):
            return False
        return self._is_usual_type_clear and (column.is_full or column.type is Type.NUMBERS)

    def is_odd(self, column: TypedColumn) -> bool:
        if not column.header or self._is_unlike_the_rest(column):
            return True
        if column in self._headed_otherwise and not column.is_mostly_empty:
            return True
        return self._is_parted_by_text(column) or column in self._ticked_otherwise

    @cached_property
    def _headed_otherwise(self) -> set[TypedColumn]:
        """The columns near the edges whose header is no name or title."""
        edges = [*self.columns[: thresholds.FEW], *self.columns[-thresholds.FEW :]]
        return {column for column in edges if self._has_another_header(column)}

    def _has_another_header(self, column: TypedColumn) -> bool:
        """Whether its header is of an id, a total or a fact, and so is no title or name."""
        header = column.header
        if column.has_own_tick:
            return False
        if words.says_id(header) or words.says_total(header) or words.says_attribute(header):
            return True
        if words.says(header, words.COUNT) or (asks(column) and not self.question.is_loose):
            return True
        if self.side == "items":
            return words.says(header, words.COUNT | words.GENRE)
        last_word = " ".join(words.words_of(header)[-1:])
        return words.says(last_word, words.ABOUT_PEOPLE)  # Reading level, Maths group

    @cached_property
    def _usual(self) -> tuple[Type | None, int]:
        """The commonest type, and how many columns have it."""
        plain = (c for c in self.columns if len(c) and c not in self._headed_otherwise)
        types = Counter(column.type for column in plain)
        return types.most_common(1)[0] if types else (None, 0)

    @property
    def _is_usual_type_clear(self) -> bool:
        count = self._usual[1]
        return count >= thresholds.SMALLEST_GRID or not count or bool(self.clues.corrections.asked)

    def _is_unlike_the_rest(self, column: TypedColumn) -> bool:
        """Whether its cells are of another type than most columns' cells."""
        usual = self._usual[0]
        if column.is_mostly_empty:
            return False
        has_a_few_ones = (
            column.type is Type.TICKS and len(column) <= thresholds.FEW and column.numbers.all()
        )
        if usual is Type.STARS and has_a_few_ones:
            return False  # someone who gave a few films one star looks like a column of ticks
        return column.type is not usual

    def _is_parted_by_text(self, column: TypedColumn) -> bool:
        """Whether it is the first, and a text such as a genre stands between it and the others."""
        if column is not self.columns[0] or len(self.columns) == 1:
            return False
        neighbours = pairwise(self.clues.free)
        return any(one is column and other.type is Type.TEXT for one, other in neighbours)

    @cached_property
    def _ticked_otherwise(self) -> set[TypedColumn]:
        """A column at either end with signs that no other has: yes and no, beside crosses."""
        filled = list(filter(len, self.columns))
        if self.side == "items" or len(filled) <= thresholds.SMALLEST_GRID:
            return set()  # a pupil may have a sign of their own
        ends = ((filled[0], filled[1:]), (filled[-1], filled[:-1]))
        return {end for end, rest in ends if _has_signs_of_its_own(end, rest)}


def _has_signs_of_its_own(column: TypedColumn, rest: Columns) -> bool:
    if column.type is not Type.TICKS or len(column.keys) < 2:
        return False
    usual = {key for other in rest for key in other.keys}
    return len(usual) <= 2 and usual.isdisjoint(column.keys)


def _by_their_numbers(
    numeric: Columns, odd: set[TypedColumn]
) -> tuple[set[TypedColumn], set[TypedColumn]]:
    """The columns at the edges that add up the others, and those that are unlike the others."""
    totals: set[TypedColumn] = set()
    unusual: set[TypedColumn] = set()
    if len(numeric) < thresholds.SMALLEST_GRID:
        return totals, unusual
    cells = numbers_of(numeric)
    from_the_right = range(len(numeric))[::-1]
    for edge in dict.fromkeys([*from_the_right[: thresholds.FEW], 0, 1]):
        column = numeric[edge]
        own = cells[:, edge]
        rest = cells[:, [c is not column and c not in odd and c not in totals for c in numeric]]
        is_off = column.is_full and is_off_scale(own, rest)
        is_odd_and_filled = column in odd and len(column) >= thresholds.NEARLY_ALL * column.height
        could_be_total = is_off or is_odd_and_filled or words.says_total(column.header)
        if could_be_total and sums_up(own, rest.T):
            totals.add(column)
        elif is_off or _runs_in_order(column, own) or _has_far_more_ticks(column, own, rest):
            unusual.add(column)
    return totals, unusual


def _runs_in_order(column: TypedColumn, own: np.ndarray) -> bool:
    """Whether the numbers are sorted down the column, as a group's number is."""
    return (
        column.type is Type.STARS and len(own) > thresholds.FEW and bool((np.diff(own) >= 0).all())
    )


def _has_far_more_ticks(column: TypedColumn, own: np.ndarray, rest: np.ndarray) -> bool:
    """Whether it has far more ticks than the others, as an attribute such as Funny would."""
    if column.type is not Type.TICKS or rest.shape[1] < thresholds.FEW:
        return False
    most_of_others = (rest > 0).sum(axis=0).max()
    return bool(most_of_others > 1 and (own > 0).sum() > 2 * most_of_others)
