"""Proposing `Roles`. The cells decide, and a header's words only break a tie.

A recogniser is a function of `Clues` that yields a `Proposal` for each reading that it finds
plausible. All of `RECOGNISERS` are asked.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from orangecontrib.tasteogram.reading.recognisers import labels
from orangecontrib.tasteogram.reading.recognisers.answers import person_lists, written_answers
from orangecontrib.tasteogram.reading.recognisers.clues import Clues, Likelihood, Proposal
from orangecontrib.tasteogram.reading.recognisers.grids import grids
from orangecontrib.tasteogram.reading.recognisers.item_lists import item_lists
from orangecontrib.tasteogram.reading.recognisers.long_lists import long_lists
from orangecontrib.tasteogram.reading.recognisers.marked import own_table
from orangecontrib.tasteogram.reading.roles import PICK_ROLES, Role

RECOGNISERS: list[Callable[[Clues], Iterable[Proposal]]] = [
    long_lists,
    grids,
    written_answers,
    person_lists,
    item_lists,
]


def propose(clues: Clues) -> list[Proposal]:
    """The readings that agree with the roles that the user gave, and have them."""
    own = own_table(clues)
    found = [own] if own else [each for recogniser in RECOGNISERS for each in recogniser(clues)]
    picks = {place: role for place, role in clues.told.items() if role in PICK_ROLES}
    sharing = [each for each in found if picks.items() & each.roles.columns.items()]
    corrected = (_corrected(each, clues) for each in sharing or found)
    agreeing = [each for each in corrected if each.roles.layout is not None or own]
    if picks and not sharing and not own:  # one more column for a grid, or a reading of its own
        agreeing = [each for each in agreeing if each.roles.layout == "grid"]
    return agreeing if agreeing or not clues.told else [_corrected(_bare(clues), clues)]


def _corrected(proposal: Proposal, clues: Clues) -> Proposal:
    roles = proposal.roles
    # A new column of names takes the place of the old one.
    replaced = set(clues.told.values()) & {Role.NAMES, Role.TITLES, Role.RATINGS, Role.PICTURE}
    kept = {place: role for place, role in roles.columns.items() if role not in replaced}
    columns = {**kept, **clues.told}
    year = (
        roles.year if roles.year is not None and columns.get(roles.year) is Role.ATTRIBUTE else None
    )
    return replace(proposal, roles=replace(roles, columns=columns, year=year))


def _bare(clues: Clues) -> Proposal:
    """Just the names of the rows, for a table whose other roles are all the user's."""
    naming = [] if clues.told_as(Role.LIST) else labels.label_columns(clues)
    side = labels.side_of_rows(clues, naming) or "people"
    picks = {role: clues.told_as(role) for role in PICK_ROLES if clues.told_as(role)}
    return Proposal(labels.row_roles(clues, naming, side, picks), Likelihood.POSSIBLE, "", {})
