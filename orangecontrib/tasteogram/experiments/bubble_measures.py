"""The class at the start of a simulation, and the yardsticks that it sets for every round.

Tastes, taste groups, and how alike two items are, are fixed at the start. If they moved with the
picks, each recommender would be measured by a yardstick of its own making.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.groups.taste_groups import NO_GROUP, taste_groups
from orangecontrib.tasteogram.core.neighbors import neighbors
from orangecontrib.tasteogram.core.neighbors.similarity import jaccard_distances
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, ngettext

MOST_PEOPLE = 500
MOST_ITEMS = 2_000
LEAST_TASTE = 0.02


class Measures(NamedTuple):
    """Each is from 0 to 1, or NaN where there is nothing to measure."""

    variety: float
    """The mean Jaccard distance of two items in one list, by who picked them at the start."""
    catalogue_shown: float
    """The share of the items that are in anyone's list."""
    alike_within: float
    """The mean Jaccard index of two people from the same taste group."""
    alike_between: float
    """The same for two people from different groups."""


class StartingClass:
    """The people who have picks, in name order. Of large data, it is always the same sample."""

    def __init__(self, data: Preferences) -> None:
        self.notes: list[str] = []
        if data.rated:
            note = _("Ratings are used as picks: a rating above {threshold:g} counts as one.")
            self.notes.append(note.format(threshold=data.threshold))
        self.data = self._sampled(data.as_picks())
        if len(self.data.people) < 2:
            raise Refusal(_("The simulation needs at least two people who have picked something."))
        if (self.data.pick_counts == len(self.data.items)).all():
            raise Refusal(_("Everyone has picked everything, so there is nothing to show them."))
        self.groups = taste_groups(neighbors(self.data))
        self._item_distances = jaccard_distances(self.data.transposed())
        self.tastes = self._tastes()

    def _tastes(self) -> np.ndarray:
        """People x items: how much each would like each, from `LEAST_TASTE` to 1.

        A real pick is 1. Another item is as near to that as it is like the real picks: by who
        picked it and, if items have attributes, equally by those.
        """
        likenesses = [1 - self._item_distances]
        features = Features(self.data)
        if not features.obstacle:
            likenesses.append(np.nan_to_num(features.between(slice(None), "cosine")))

        picks = self.data.picks
        is_picked = picks.toarray() > 0
        tastes = np.zeros(picks.shape)
        for likeness in likenesses:
            # Stretch each person's sums to run from 0 to 1, over the items that they did not pick.
            sums = np.where(is_picked, np.nan, picks @ likeness)
            sums = np.nan_to_num(sums - np.fmin.reduce(sums, axis=1, keepdims=True))
            tastes += sums / np.maximum(sums.max(axis=1, keepdims=True), 1e-12) / len(likenesses)
        return np.where(is_picked, 1, np.maximum(tastes**2, LEAST_TASTE))

    def _sampled(self, data: Preferences) -> Preferences:
        """Cut the data down to what a simulation can take, and note what is left out."""
        people = data.people.order[data.pick_counts[data.people.order] > 0]
        if idle := len(data.people) - len(people):
            note = ngettext(
                "{count} person has no picks and is left out.",
                "{count} people have no picks and are left out.",
                idle,
            )
            self.notes.append(note.format(count=idle))
            left_out = data.people.at(np.flatnonzero(data.pick_counts == 0))
            data = replace(data, absent=(*data.absent, *left_out))  # so that no animal changes
        count = len(people)
        if count > MOST_PEOPLE:
            people = np.random.default_rng(0).choice(people, MOST_PEOPLE, replace=False)
        data = data.select(people)
        if len(data.items) > MOST_ITEMS:
            note = _("Only the {limit} most picked of the {count} items are used.")
            self.notes.append(note.format(limit=MOST_ITEMS, count=len(data.items)))
            data = data.select(items=data.favourites[:MOST_ITEMS])
            data = data.select(np.flatnonzero(data.pick_counts))
        if len(data.people) < count:
            note = _("A sample of {sample} of the {count} people is used.")
            self.notes.append(note.format(sample=len(data.people), count=count))
        return data.in_name_order()

    def measure(self, shown: np.ndarray, picks: sp.csr_matrix) -> Measures:
        """Measure a round by its lists (-1 for an empty place) and the picks at its end."""
        items_shown = len(np.unique(shown[shown >= 0]))
        one, other = np.triu_indices(len(self.groups), 1)  # every pair of people
        alike = 1 - jaccard_distances(self.data.with_values(picks))[one, other]
        together = (self.groups[one] == self.groups[other]) & (self.groups[one] != NO_GROUP)
        return Measures(
            variety=self._variety(shown),
            catalogue_shown=items_shown / len(self.data.items) if items_shown else np.nan,
            alike_within=_mean(alike[together]),
            alike_between=_mean(alike[~together]),
        )

    def _variety(self, shown: np.ndarray) -> float:
        """The mean distance between two items of one list, averaged over the people."""
        one, other = np.triu_indices(shown.shape[1], 1)  # every pair of places in a list
        first = shown[:, one]
        second = shown[:, other]
        are_filled = (first >= 0) & (second >= 0)
        sums = np.where(are_filled, self._item_distances[first, second], 0).sum(axis=1)
        counts = are_filled.sum(axis=1)
        return _mean(sums[counts > 0] / counts[counts > 0])


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan
