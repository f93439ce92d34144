"""The lesson's method: your neighbors vote for what they picked.

    score(person, item) = the number of the person's neighbors who picked the item

or, if `weighted`, the sum of those neighbors' similarities. An item with no vote has no score.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import ones_at_entries, row_of, rows_of
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.scorer import votes_text
from orangecontrib.tasteogram.core.neighbors import (
    EVERYONE,
    K_RANGE,
    K,
    Neighbors,
    NetworkSettings,
    neighbors_by_picks,
)
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.core.results import Part, Reason, neighbor_number
from orangecontrib.tasteogram.core.settings import setting
from orangecontrib.tasteogram.i18n import _, listing, ngettext


@dataclass(frozen=True)
class SimilarPeople(NetworkSettings, Method):
    k: K = setting(3, K_RANGE, lambda: _("Neighbors (k)"))

    @classmethod
    def making(cls, network: Neighbors) -> "SimilarPeople":
        """The method that makes this network from its picks."""
        return cls(**asdict(network.settings))

    @property
    def shown_in_label(self) -> tuple[str, ...]:
        return ("k",)

    @property
    def bare_label(self) -> str:
        return _("Similar people")

    @property
    def label(self) -> str:
        if self.k == EVERYONE:
            return _("Similar people (everyone)")
        return _("Similar people (k={k})").format(k=self.k)

    def unused_in(self, data: Preferences) -> list[str]:
        if self.threshold is None or data.fits_threshold(self.threshold):
            return []
        text = _("The threshold {threshold:g} is not used, as the data has no such ratings.")
        return [text.format(threshold=self.threshold)]

    def _fit(self, data: Preferences, progress: Progress) -> "SimilarPeopleModel":
        network = neighbors_by_picks(data, self, progress, naming_ties=True)
        return SimilarPeopleModel(network.data or data, network)


IN_A_CLASS = SimilarPeople(always=True)
"""The lesson's own settings, with which no child is left without neighbors."""


class SimilarPeopleModel(Model):
    """Votes along the arrows of any network whose people are `data.people`."""

    network: Neighbors

    def __init__(self, data: Preferences, network: Neighbors) -> None:
        super().__init__(data)
        self.network = network
        self._arrows = ones_at_entries(network.weights)

    def scores(self, people: np.ndarray) -> sp.csr_matrix:
        """Count the neighbors' votes for each item, or add up their similarities if weighted."""
        votes = self._arrows[people] @ self.data.picks
        if self.network.settings.weighted:
            # A vote at similarity 0 is still a vote, so its entry must stay.
            sums = self.network.weights[people] @ self.data.picks
            sums.sort_indices()
            if votes.nnz:
                votes.data = np.asarray(sums[rows_of(votes), votes.indices]).ravel()
        return votes

    def joined(self, data: Preferences) -> Self:
        return type(self)(data, self.network.joined(data))

    def voters(self, person: int, items: Iterable[int]) -> list[list[Part]]:
        """For each item, the neighbors who picked it, the most similar first."""
        others, weights = row_of(self.network.weights, person)
        order = self.network.best_first(person, others, weights)
        found: dict[int, list[Part]] = {item: [] for item in items}
        for other, weight in zip(others[order].tolist(), weights[order].tolist()):
            vote = Part(self.data.people[other], weight if self.network.settings.weighted else 1.0)
            for item in found.keys() & self.data.picked_by(other).tolist():
                found[item].append(vote)
        return list(found.values())

    def reasons(self, person: int, items: Iterable[int]) -> list[Reason]:
        return [picked_by(votes, self.names_people) for votes in self.voters(person, items)]

    def reason(self, person: int, item: int) -> Reason:
        return self.reasons(person, [item])[0]

    def score_text(self, score: float) -> str:
        if self.network.settings.weighted:
            return _("similarity {score:.2f}").format(score=score)
        return votes_text(score)

    def why_nothing(self, person: int) -> str:
        if self.network.weights[person].nnz:
            return _("The neighbors picked nothing new. Try more neighbors.")
        if not self.data.pick_counts[person]:
            return _("No picks yet, so there is nothing to go by.")
        if self.network.data is None:
            return _("Has no neighbors in this network.")
        return _("A taste of their own: nobody else has picked these yet.")


def picked_by(votes: list[Part], names_people: bool, most_named: int = 4) -> Reason:
    """The reason that names the voters or, where people may not be named, counts them."""
    if not votes:
        return Reason(_("No neighbor picked it."))
    count = len(votes)
    if names_people:
        text = ngettext("Picked by {names}", "Picked by {names}", count)
        names = listing([vote.name for vote in votes], most_named)
        return Reason(text.format(names=names), tuple(votes))
    text = ngettext("Picked by {count} neighbor", "Picked by {count} neighbors", count)
    numbered = (Part(neighbor_number(number), vote.value) for number, vote in enumerate(votes, 1))
    return Reason(text.format(count=count), tuple(numbered), leading=0)


def matched(network: Neighbors, data: Preferences) -> tuple[Neighbors, list[str], list[str]]:
    """The network over `data.people`, matched by name, and the names that only one of them has.

    Returns the network, the names that only the network has, and those that only the data has.
    """
    if network.people == data.people:
        return network, [], []
    place_in_data = data.people.match(network.people)
    strangers = network.people.at(np.flatnonzero(place_in_data < 0))
    missing = data.people.at(np.setdiff1d(np.arange(len(data.people)), place_in_data))

    arrows = network.weights.tocoo()
    starts = place_in_data[arrows.row]
    ends = place_in_data[arrows.col]
    is_kept = (starts >= 0) & (ends >= 0)
    shape = (len(data.people), len(data.people))
    weights = sp.csr_matrix((arrows.data[is_kept], (starts[is_kept], ends[is_kept])), shape=shape)
    result = Neighbors(data.people, weights, network.settings)

    # With just the same people in another order, all that the network knew still holds.
    if not strangers and not missing and network.data and network.has_ties is not None:
        order = np.argsort(place_in_data)
        picks = replace(network.data.select(order), people=data.people)
        result = replace(result, has_ties=network.has_ties[order], data=picks)
    return result, strangers, missing
