"""The groups that pupils work in on paper, and the sums that each group should get."""

from collections.abc import Mapping, Sequence

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import (
    Neighbors,
    NetworkSettings,
    checked_k,
    linked,
    strongest,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _

USUAL_SIZE = 10


def assigned(people: Names, chosen: Mapping[str, int]) -> dict[str, int]:
    """Each person's group, from 1, in name order.

    With none `chosen`, the register is cut into even groups of at most ten. Otherwise whoever has
    no group joins the smallest one, or starts another when all are full.
    """
    names = people.at(people.order)
    groups = {name: chosen[name] for name in names if name in chosen}
    if not groups:
        count = -(-len(names) // USUAL_SIZE)
        return {name: i * count // len(names) + 1 for i, name in enumerate(names)}
    for name in names:
        if name not in groups:
            numbers, sizes = np.unique(list(groups.values()), return_counts=True)
            has_room = sizes.min() < USUAL_SIZE
            groups[name] = int(numbers[sizes.argmin()] if has_room else numbers[-1] + 1)
    return {name: groups[name] for name in names}


def listed(people: Names, lists: Sequence[Sequence[str]]) -> dict[str, int]:
    """Groups from lists of typed names. Those who are in no list make further, even groups."""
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


def worked_out(
    group: Preferences, settings: NetworkSettings, fractions: bool
) -> SimilarPeopleModel:
    """The lesson within one group. Without `fractions`, pupils go by the count of shared cards."""
    group = group.in_name_order()
    if fractions:
        return SimilarPeopleModel(group, linked(group, settings))
    shared = (group.picks @ group.picks.T).toarray()
    shared = np.where(shared > 0, shared, np.nan)
    k = checked_k(settings.k)
    weights, has_ties = strongest(group.people, shared.__getitem__, k, settings.with_ties)
    return SimilarPeopleModel(group, Neighbors(group.people, weights, settings, has_ties))
