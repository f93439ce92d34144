"""The order of each person's picks or ratings, where the data has times.

What a person picked at one time, such as one basket, is one *step*. An event's *age* is how many of
that person's steps came after it, so the latest have age 0. One with no time is the oldest. A pick
that was made several times is as young as the latest of them.
"""

from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.events import Events, events_of
from orangecontrib.tasteogram.core.data.guessing import are_dates, looks_like_a_class
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _

SITTING = 12 * 60 * 60
"""A class that picks within so many seconds is filling in a form."""


class Ages(NamedTuple):
    """For each entry of some people's rows, or for each event."""

    ages: np.ndarray
    is_dated: np.ndarray


def ages_of(data: Preferences, people: np.ndarray | slice = slice(None)) -> Ages:
    """The age of each entry in these people's rows."""
    values = data.values[people]
    times = None if data.times is None else data.times[people]
    repeats = None if data.repeats is None else data.repeats[people]
    events = events_of(values, times, repeats)
    ages, is_dated = ages_of_events(events, rows_of(values))
    firsts = slice(None, values.nnz)
    later = slice(values.nnz, None)
    youngest = ages[firsts]
    np.minimum.at(youngest, events.entries[later], ages[later])
    return Ages(youngest, is_dated[firsts])


def ages_of_events(events: Events, owners: np.ndarray) -> Ages:
    """The age of each event. `owners` has each entry's person."""
    people = owners[events.entries]
    is_dated = ~np.isnan(events.times)
    times = np.where(is_dated, events.times, -np.inf)
    # Sort each person's from the latest back. A step starts where the person or the time changes.
    order = np.lexsort((-times, people))
    people = people[order]
    times = times[order]
    starts = np.ones(len(order), bool)
    starts[1:] = (people[1:] != people[:-1]) | (times[1:] != times[:-1])
    steps = np.cumsum(starts)
    ages = np.empty(len(order), int)
    ages[order] = steps - steps[np.searchsorted(people, people)]
    return Ages(ages, is_dated)


def before_the_hidden(data: Preferences, hidden: np.ndarray) -> Preferences:
    """The data without the repeats that came with, or after, a person's first hidden entry."""
    moments = np.full(len(data.people), np.inf)
    if data.times is not None:
        np.fmin.at(moments, rows_of(data.values)[hidden], data.at_entries(data.times)[hidden])
    return data.before(moments)


def is_log(data: Preferences) -> bool:
    """Whether it is a log of events: most of them are of people who made them at several times.

    A form's time stamps make no log. Each person has just one or, where every click has its own,
    a class has clicked in the order of the cards.
    """
    if data.times is None:
        return False
    entries, times = data.events
    is_dated = ~np.isnan(times)
    people = rows_of(data.values)[entries[is_dated]]
    times = times[is_dated]
    one_visit = SITTING if looks_like_a_class(data) and are_dates(times) else 0
    came_back = np.isin(people, people[_since_the_first(people, times) > one_visit])
    return bool(came_back.sum() > len(entries) / 2)


def _since_the_first(people: np.ndarray, times: np.ndarray) -> np.ndarray:
    """How long after its person's first event each one came; NaN for one with no time."""
    first = np.full(people.max(initial=0) + 1, np.inf)
    np.fmin.at(first, people, times)
    return times - first[people]


def are_dated_picks(data: Preferences) -> bool:
    """Whether it is a log of picks, such as loans.

    Dated ratings are no such log: people rate what they saw long before, in any order.
    """
    return not data.rated and is_log(data)


def has_order(data: Preferences) -> bool:
    """Whether anything is known to follow anything."""
    entries, times = data.events
    people = rows_of(data.values)[entries]
    return bool((_since_the_first(people, times) > 0).any())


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
