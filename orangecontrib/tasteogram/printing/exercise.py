"""What the worksheets ask of pupils, and what each group should get."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS, SimilarPeopleModel
from orangecontrib.tasteogram.core.neighbors import (
    EVERYONE,
    Neighbors,
    NetworkSettings,
    k_largest,
    neighbors_by_picks,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _

USUAL_K = 3


def settings_for_sheets(network: Neighbors | None) -> NetworkSettings:
    """The settings that the worksheets follow.

    Every child gets neighbors, unless a network that was made of their picks was told otherwise.
    """
    if network is None:
        return IN_A_CLASS
    if network.data is None:
        return replace(network.settings, always=True)
    return network.settings


@dataclass(frozen=True)
class Exercise:
    """What the worksheets ask of pupils."""

    network: NetworkSettings = IN_A_CLASS
    fractions: bool = False
    """Whether pupils compare fractions, as the screen does, and not counts of shared cards."""
    with_key: bool = True
    n: int = 5
    """The length of each pupil's list."""
    each_child: bool = False
    """A sheet for each pupil, instead of two for each group."""
    secrets: Mapping[str, str] = field(default_factory=dict)
    """By name, the secret number for a pupil's own sheet."""
    picks: str = ""
    """How many cards each pupil picks, such as 7 or 5–8; "" if that is not known."""

    @property
    def k(self) -> int:
        """How many neighbors pupils circle."""
        return self.network.k if isinstance(self.network.k, int) else USUAL_K

    @property
    def on_paper(self) -> NetworkSettings:
        """The network's settings, without what pupils cannot follow by hand."""
        with_ties = self.network.with_ties and self.network.k == self.k
        return replace(self.network, k=self.k, with_ties=with_ties, weighted=False)

    def departures(self) -> list[str]:
        """Say where these sheets differ from the screen."""
        notes = []
        if self.network.k == EVERYONE:
            notes.append(
                _(
                    "On the screen everyone is a neighbor, but on these sheets pupils circle {k}. "
                    "Untick Everyone in Neighbors Network to make them agree."
                ).format(k=self.k)
            )
        if self.network.weighted:
            notes.append(
                _(
                    "On the screen more similar neighbors count more, but on these sheets each "
                    "has one vote, so the lists can differ."
                )
            )
        return notes

    def worked_out(
        self, data: Preferences, groups: Mapping[str, int]
    ) -> dict[int, SimilarPeopleModel]:
        """Do the lesson within each group. Gives each group's answer key, by the group's number."""
        data = self.network.picks_in(data.with_absent())
        members: dict[int, list[int]] = {}
        for name, number in groups.items():
            members.setdefault(number, []).append(data.people.position[name])
        return {number: self._within(data.select(members[number])) for number in sorted(members)}

    def _within(self, group: Preferences) -> SimilarPeopleModel:
        """Find the neighbors in one group as pupils do, by fractions or by counts."""
        group = group.in_name_order()
        settings = self.on_paper
        if self.fractions:
            return SimilarPeopleModel(group, neighbors_by_picks(group, settings))
        shared = (group.picks @ group.picks.T).toarray()
        can_be_neighbors = shared > 0
        if settings.always:
            # A 0 counts too, but not between pupils of whom one has no picks at all.
            can_be_neighbors = np.outer(group.pick_counts, group.pick_counts) > 0
        shared = np.where(can_be_neighbors, shared, np.nan)
        weights, has_ties = k_largest(group.people, shared.__getitem__, self.k, settings.with_ties)
        return SimilarPeopleModel(group, Neighbors(group.people, weights, settings, has_ties))
