"""Whether a column of a long list is a fact about the person or the item, and so no opinion."""

from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.recognisers import thresholds
from orangecontrib.tasteogram.reading.recognisers.columns import TypedColumn

_ENOUGH_BY_CHANCE = 10
"""If chance would give fewer exceptions than this, then having none shows little: a few people
may well agree."""


class _Agreement(NamedTuple):
    again: int
    """The rows whose person, or item, has come before."""
    exceptions: int
    """Those among them in which the column has another value than it had then."""


def describes(column: TypedColumn, key: TypedColumn) -> bool:
    """Whether the column is the same in nearly all the rows of a person, or of an item."""
    again, exceptions = _agreement(column, key)
    allowed = (
        0.5 if column.is_years else thresholds.SLIPS
    )  # a remake has the title, but not the year
    return len(column) > 0 and exceptions <= allowed * again


def surely_describes(column: TypedColumn, key: TypedColumn) -> bool:
    """Ratings that are nearly all fives are also nearly always the same, but only by chance."""
    again, exceptions = _agreement(column, key)
    shares = np.bincount(column.contents.which) / len(column)
    by_chance = again * (1 - np.sum(shares**2))
    if by_chance >= _ENOUGH_BY_CHANCE:
        return bool(exceptions <= thresholds.SLIPS * by_chance)
    # Too few rows repeat to show it, so it takes a header such as Genre, and no exception.
    return not exceptions and column.distinct > 1 and words.says_fact(column.header)


def count_pairs(one: TypedColumn, other: TypedColumn) -> int:
    """How many different pairs of cells the rows have in these two columns."""
    pairs = (one.spread().astype(np.int64) << 32) + other.spread()
    return len(np.unique(pairs))


def _agreement(column: TypedColumn, key: TypedColumn) -> _Agreement:
    owners = key.spread()[column.rows]
    values = column.contents.which
    different, first, which = np.unique(owners, return_index=True, return_inverse=True)
    exceptions = int((values != values[first][which]).sum())
    return _Agreement(len(owners) - len(different), exceptions)
