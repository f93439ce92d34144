"""The groups that pupils work in on paper, and the sums that each group should get."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _

USUAL_SIZE = 10
LARGEST_GROUP = 12
"""A sheet has room for so many."""


def assigned(
    people: Names, chosen: Mapping[str, int], class_list: Sequence[str] = ()
) -> dict[str, int]:
    """Give each person a group, numbered from 1. The result is in name order.

    With none `chosen`, pupils count off down the register into even groups of at most ten, which
    spreads the names of each script over them all. The register is the `class_list` if there is
    one, so that a visitor moves nobody. Whoever then has no group joins the smallest one, or
    starts another when all are full.
    """
    names = people.at(people.order)
    if class_list and chosen.keys().isdisjoint(names):
        chosen = assigned(Names(class_list), {})
    groups = {name: chosen[name] for name in names if name in chosen}
    if not groups:
        count = math.ceil(len(names) / USUAL_SIZE)
        return {name: place % count + 1 for place, name in enumerate(names)}
    for name in names:
        if name not in groups:
            numbers, sizes = np.unique(list(groups.values()), return_counts=True)
            has_room = sizes.min() < LARGEST_GROUP
            groups[name] = int(numbers[sizes.argmin()] if has_room else numbers[-1] + 1)
    return {name: groups[name] for name in names}


def listed(people: Names, lists: Sequence[Sequence[str]]) -> dict[str, int]:
    """Make groups of lists of typed names. Those who are in no list make further, even groups."""
    groups: dict[str, int] = {}
    for number, names in enumerate(lists, 1):
        for name in names:
            (position,) = people.match([name])
            if position < 0:
                raise Refusal(_("Nobody in the data is named {name}.").format(name=name))
            if people[position] in groups:
                raise Refusal(_("{name} is listed twice. Choose one group.").format(name=name))
            groups[people[position]] = number
    rest = assigned(Names(name for name in people if name not in groups), {})
    return groups | {name: number + len(lists) for name, number in rest.items()}


def all_zeros(data: Preferences, groups: Mapping[str, int]) -> list[str]:
    """Name the pupils who have picks, but share none with anyone in their group."""
    names, sharing, numbers = _sharing(data, groups)
    return [names[person] for person in _zeros(sharing, numbers)]


def mended(data: Preferences, groups: Mapping[str, int]) -> dict[str, int]:
    """Swap pupils between groups, two at a time, while that leaves fewer with all zeros."""
    names, sharing, numbers = _sharing(data, groups)
    while zeros := _zeros(sharing, numbers):
        # Either the pupil moves, or someone who shares a card with them does.
        movers = {*zeros, *np.flatnonzero(sharing[zeros].any(axis=0)).tolist()}
        trials = [
            _swapped(numbers, one, other)
            for one in sorted(movers)
            for other in np.flatnonzero(numbers != numbers[one])
        ]
        best = min(trials, key=lambda trial: len(_zeros(sharing, trial)), default=numbers)
        if len(_zeros(sharing, best)) >= len(zeros):
            break
        numbers = best
    return dict(groups) | dict(zip(names, numbers.tolist()))


def _swapped(numbers: np.ndarray, one: int, other: int) -> np.ndarray:
    result = numbers.copy()
    result[one] = numbers[other]
    result[other] = numbers[one]
    return result


def _sharing(
    data: Preferences, groups: Mapping[str, int]
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Give the names of those with picks, whether each two share one, and each one's group."""
    in_name_order = data.people.order
    people = in_name_order[data.pick_counts[in_name_order] > 0]
    sharing = (data.picks[people] @ data.picks[people].T).toarray() > 0
    np.fill_diagonal(sharing, False)
    names = data.people.at(people)
    return names, sharing, np.array([groups[name] for name in names])


def _zeros(sharing: np.ndarray, numbers: np.ndarray) -> list[int]:
    """The positions of those who share no pick with anyone in their own group."""
    in_same_group = numbers[:, None] == numbers
    shares_at_table = (sharing & in_same_group).any(axis=1)
    return np.flatnonzero(~shares_at_table).tolist()
