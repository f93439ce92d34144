"""The order of each person's picks or ratings, where the data has times.

What a person picked at one time, such as one basket, is one *step*. An entry's *age* is how many of
that person's steps came after it, so the latest have age 0. An entry with no time is the oldest.
"""

from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.entries import at_entries, rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences, are_dates
from orangecontrib.tasteogram.i18n import _

SITTING = 12 * 60 * 60
"""In seconds. A class that picks within so long is filling in a form."""


class Ages(NamedTuple):
    """For each entry of some people's rows."""

    ages: np.ndarray
    is_dated: np.ndarray


def ages_of(data: Preferences, people: np.ndarray | slice = slice(None)) -> Ages:
    values = data.values[people]
    times = np.full(values.nnz, np.nan)
    if data.times is not None:
        times = at_entries(values, data.times[people])
    is_dated, rows = ~np.isnan(times), rows_of(values)
    # Sort each row from its latest entry back. A step starts wherever the row or the time changes.
    times = np.where(is_dated, times, -np.inf)
    order = np.lexsort((-times, rows))
    in_order = times[order]
    starts = np.ones(values.nnz, bool)
    starts[1:] = (rows[1:] != rows[:-1]) | (in_order[1:] != in_order[:-1])
    steps, ages = np.cumsum(starts), np.empty(values.nnz, int)
    ages[order] = steps - steps[values.indptr[rows]]
    return Ages(ages, is_dated)


def is_log(data: Preferences) -> bool:
    """Whether it is a log of events: most entries are of people who made them at several times.

    A form's time stamps make no log. Each person has just one or, where every click has its own,
    a class has clicked in the order of the cards.
    """
    if data.times is None:
        return False
    times = data.at_entries(data.times)
    is_dated = ~np.isnan(times)
    people, times = rows_of(data.values)[is_dated], times[is_dated]
    first = np.full(len(data.people), np.inf)
    np.minimum.at(first, people, times)
    one_visit = SITTING if data.is_class and are_dates(times) else 0
    came_back = np.isin(people, people[times - first[people] > one_visit])
    return bool(came_back.sum() > data.values.nnz / 2)


def are_dated_picks(data: Preferences) -> bool:
    """Such as loans. Dated ratings are not: people rate what they saw long before, in any order."""
    return not data.rated and is_log(data)


def has_order(data: Preferences) -> bool:
    """Whether anything is known to follow anything."""
    ages, is_dated = ages_of(data)
    return bool(ages[is_dated].any())


def check_order(data: Preferences) -> None:
    """Refuses data in which nothing is known to follow anything."""
    if has_order(data):
        return
    if not ages_of(data).is_dated.any():
        message = _(
            "To learn what comes next, the data must say when each pick or rating was made. "
            "Give a long list with a column of times, written as 2026-03-02 14:05 with the year "
            "first, or choose another method."
        )
        raise Refusal(message)
    message = _(
        "Nobody has picked or rated at two different times, so nothing follows anything. "
        "Check the column of times, or choose another method."
    )
    raise Refusal(message)
