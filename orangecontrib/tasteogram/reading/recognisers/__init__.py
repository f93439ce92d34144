"""Listing the readings that a table's cells allow. `interpreting` uses one, or asks.

Each column gets one type, in `columns`. A recogniser is a function of `Clues` that yields a
`Proposal` for each layout that those types allow. `DETAILS` then list what a layout's cells may
mean. No recogniser chooses among its readings, and their numbers are in `thresholds`.
"""

from collections.abc import Callable, Iterable

from orangecontrib.tasteogram.reading.recognisers.cards import with_cards
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Proposal
from orangecontrib.tasteogram.reading.recognisers.commas import commas
from orangecontrib.tasteogram.reading.recognisers.dates import dates
from orangecontrib.tasteogram.reading.recognisers.long_lists import long_lists
from orangecontrib.tasteogram.reading.recognisers.marked import own_table
from orangecontrib.tasteogram.reading.recognisers.values import values
from orangecontrib.tasteogram.reading.recognisers.wide import (
    each_question,
    given_picks,
    item_list,
    other_ways,
)
from orangecontrib.tasteogram.reading.roles import Role, Roles

RECOGNISERS: list[Callable[[Clues], Iterable[Proposal]]] = [
    item_list,
    each_question,
    long_lists,
    other_ways,
]
"""Of equally likely readings, those of the earlier one are offered first."""
DETAILS: list[Callable[[Clues, Roles], list[Proposal]]] = [values, commas, dates]


def propose(clues: Clues) -> list[Proposal]:
    """The readings that agree with what the user has said, the likeliest first."""
    if only := own_table(clues):
        return [only]
    return with_cards(clues, _without_cards(clues))


def _without_cards(clues: Clues) -> list[Proposal]:
    if only := given_picks(clues):
        return [only]
    recognisers = RECOGNISERS
    if clues.given_as(Role.RATINGS) or (clues.given_as(Role.NAMES) and clues.given_as(Role.TITLES)):
        recognisers = [long_lists]
    elif clues.options.kind == "items":
        recognisers = [item_list]
    elif clues.corrections.asked or isinstance(clues.options.question, str):
        recognisers = [each_question]
    found = [proposal for recogniser in recognisers for proposal in recogniser(clues)]
    return sorted(found, key=lambda each: (not each.is_likely, each.is_likely and bool(each.doubt)))
