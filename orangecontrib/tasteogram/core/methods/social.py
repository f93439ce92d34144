"""Link prediction, or whom to follow: the contacts of your contacts.

Two people are *contacts* if either follows the other.

    score(person, other) = the number of contacts that they share

Each shared contact is a triangle that the new link would close.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.friendships import (
    as_follows,
    both_ways,
    triangles,
    triangles_by_chance,
)
from orangecontrib.tasteogram.core.data.sparse import only_entries, rows_of
from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.core.results import Part, Reason
from orangecontrib.tasteogram.core.settings import YES_OR_NO, setting
from orangecontrib.tasteogram.i18n import _, listing, ngettext


@dataclass(frozen=True)
class SharedContacts(Method):
    mutual: bool = setting(False, YES_OR_NO, lambda: _("Every link goes both ways"))
    """Takes one-way follows for friendships. Otherwise one may be told to follow back."""

    @property
    def label(self) -> str:
        return _("Whom to follow")

    def taken(self, data: Preferences) -> Preferences:
        return as_follows(data)

    def _fit(self, data: Preferences, progress: Progress) -> "SharedContactsModel":
        if self.mutual:
            data = data.with_values(both_ways(data.values))
        model = SharedContactsModel(data)
        model.notes = _triangle_notes(model, progress)
        return model


class SharedContactsModel(Model):
    """Its people and its items are the same, in the same order. Only a newcomer is no item."""

    def __init__(self, data: Preferences) -> None:
        super().__init__(data)
        self.contacts = both_ways(data.values)

    def scores(self, people: np.ndarray) -> sp.csr_matrix:
        without_newcomer = self.contacts[: len(self.data.items)]
        shared = self.contacts[people] @ without_newcomer
        is_someone_else = people[rows_of(shared)] != shared.indices
        return only_entries(shared, is_someone_else)

    def joined(self, data: Preferences) -> Self:
        model = super().joined(data)
        model.contacts = sp.vstack([self.contacts, data.picks[-1]], "csr")
        return model

    def likeness(self, items: slice) -> np.ndarray:
        return dense(self.scores(np.arange(len(self.data.items))[items]))

    def links(self) -> Neighbors:
        return Neighbors(self.data.people, self.data.values.copy(), class_key=self.data.class_key)

    def score_text(self, score: float) -> str:
        count = round(score)
        return ngettext("{count} shared", "{count} shared", count).format(count=count)

    def reason(self, person: int, item: int) -> Reason:
        if person == item:
            return Reason(_("Nobody is recommended to themself."))
        shared = np.intersect1d(self.contacts[person].indices, self.contacts[item].indices)
        if not len(shared):
            return Reason(_("They share no contact."))
        names = self.data.people.at(shared)
        text = ngettext("Shared contact: {names}", "Shared contacts: {names}", len(names))
        return Reason(text.format(names=listing(names, 4)), tuple(Part(n, 1.0) for n in names))

    def why_nothing(self, person: int) -> str:
        if not self.contacts[person].nnz:
            return _("Has no contacts yet, so there is nothing to go by.")
        return _("Already follows all the contacts of their contacts.")


def _triangle_notes(model: SharedContactsModel, progress: Progress) -> tuple[str, ...]:
    """The triangles now, and after everyone has followed their first recommendation."""
    before = model.contacts
    lists = model.lists(1, progress=part(progress, 0, 0.6))
    has_one = lists.items >= 0
    followers, _places = np.nonzero(has_one)
    where = followers, lists.items[has_one]
    new_links = sp.csr_matrix((np.ones(len(followers)), where), before.shape)
    after = both_ways(before + new_links)

    now = triangles(before, part(progress, 0.6, 0.8))
    then = triangles(after, part(progress, 0.8, 1))
    chance_now = triangles_by_chance(len(model.data.people), links=before.nnz // 2)
    chance_then = triangles_by_chance(len(model.data.people), links=after.nnz // 2)
    has = ngettext(
        "The network has {count} triangle. A random one with as many links has {random:.1f} on "
        "average.",
        "The network has {count} triangles. A random one with as many links has {random:.1f} on "
        "average.",
        now,
    )
    closes = ngettext(
        "If everyone followed their first recommendation, that would close {count} triangle. "
        "In the random network, as many new links close {random:.1f}.",
        "If everyone followed their first recommendation, that would close {count} triangles. "
        "In the random network, as many new links close {random:.1f}.",
        then - now,
    )
    return (
        has.format(count=now, random=chance_now),
        closes.format(count=then - now, random=chance_then - chance_now),
    )
