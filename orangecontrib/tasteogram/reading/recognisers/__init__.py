"""Listing the readings that a table's cells allow. `interpreting` uses one, or asks.

Each column gets one type, in `columns`. A recogniser is a function of `Clues` that yields a
`Proposal` for each layout that those types allow. `DETAILS` then list what a layout's cells may
mean. No recogniser chooses among its readings, and their numbers are in `thresholds`. Every reading
passes the check in `left_out`.
"""

from collections.abc import Callable, Iterable

from orangecontrib.tasteogram.reading.recognisers.cards import with_cards
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.commas import commas
from orangecontrib.tasteogram.reading.recognisers.dates import dates
from orangecontrib.tasteogram.reading.recognisers.item_lists import item_list
from orangecontrib.tasteogram.reading.recognisers.left_out import accounted_for
from orangecontrib.tasteogram.reading.recognisers.long_lists import long_lists
from orangecontrib.tasteogram.reading.recognisers.marked import own_table
from orangecontrib.tasteogram.reading.recognisers.no_names import no_names
from orangecontrib.tasteogram.reading.recognisers.rated_answers import rated_answers
from orangecontrib.tasteogram.reading.recognisers.starred import starred
from orangecontrib.tasteogram.reading.recognisers.values import values
from orangecontrib.tasteogram.reading.recognisers.wide import (
    each_question,
    given_picks,
    other_ways,
    paged_checkboxes,
)
from orangecontrib.tasteogram.reading.roles import Role, Roles

Recogniser = Callable[[Clues], Iterable[Proposal]]
Detail = Callable[[Clues, Roles], list[Proposal]]

RECOGNISERS: list[Recogniser] = [
    item_list,
    rated_answers,
    paged_checkboxes,
    each_question,
    long_lists,
    other_ways,
]
"""Where readings are equally likely, those of an earlier recogniser are offered first."""
DETAILS: list[Detail] = [no_names, values, commas, starred, dates]


def propose(clues: Clues) -> list[Proposal]:
    """The readings that agree with what the user has said, the likeliest first."""
    if only := own_table(clues):
        return [only]
    return accounted_for(clues, with_cards(clues, _without_cards(clues)))


def _without_cards(clues: Clues) -> list[Proposal]:
    if only := given_picks(clues):
        return [only]
    found = [reading for recogniser in _recognisers(clues) for reading in recogniser(clues)]
    certain = [reading for reading in found if reading.is_likely and not reading.doubt]
    likely = [reading for reading in found if reading.is_likely and reading.doubt]
    return [*certain, *likely, *(reading for reading in found if not reading.is_likely)]


def _recognisers(clues: Clues) -> list[Recogniser]:
    """The recognisers that are not ruled out by what the user has said."""
    if clues.given_as(Role.RATINGS) or clues.are_keys_given:
        return [long_lists]
    if clues.options.kind == "items":
        return [item_list]
    if clues.corrections.asked or isinstance(clues.options.question, str):
        return [each_question]
    return RECOGNISERS
