"""The tasteogram as geometry: names, groups and arrows, ready for any painter.

Nothing in it depends on how many arrows point to a child: no size, no colour and no order.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import matched
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.core.similarity import shared_items
from orangecontrib.tasteogram.core.taste_groups import (
    NO_GROUP,
    renumbered,
    taste_groups,
    typical_picks,
)
from orangecontrib.tasteogram.explaining.pseudonyms import pseudonyms
from orangecontrib.tasteogram.graph.arrows import bends_around, curves
from orangecontrib.tasteogram.graph.layout import Earlier, arrange, frame_for, separated
from orangecontrib.tasteogram.i18n import _

MOST_PEOPLE = 400
MOST_ARROWS = 4_000

Measure = Callable[[str], tuple[float, float]]
"""The width and height of the box that holds a name."""


class Arrow(NamedTuple):
    start: int
    end: int
    tied: bool
    """The person is just as similar to someone else as to this last neighbor."""
    label: str


class Group(NamedTuple):
    number: int
    members: list[int]
    typical: list[int]


@dataclass(frozen=True, eq=False)
class Drawing:
    network: Neighbors
    """With people in name order, as is everything here that has a row for each."""
    data: Preferences | None
    labels: Names
    arrows: list[Arrow]
    group_of: np.ndarray
    frame: np.ndarray
    sizes: np.ndarray
    centres: np.ndarray
    bends: np.ndarray
    pinned: frozenset[str] = frozenset()

    @cached_property
    def curves(self) -> np.ndarray:
        return curves(self.centres, self.sizes, _pairs(self.arrows), self.bends)

    @cached_property
    def groups(self) -> list[Group]:
        found = []
        for number in np.setdiff1d(self.group_of, [NO_GROUP]).tolist():
            members = np.flatnonzero(self.group_of == number)
            typical = [] if self.data is None else typical_picks(self.data, members)
            found.append(Group(number, members.tolist(), typical))
        return found

    def dragged(self, person: int, place: tuple[float, float]) -> "Drawing":
        centres, half = self.centres.copy(), self.sizes[person] / 2
        centres[person] = np.clip(place, half, self.frame - half)
        return replace(self, centres=centres, pinned=self.pinned | {self.network.people[person]})


def draw(
    network: Neighbors,
    items: Preferences | None,
    hide_names: bool,
    measure: Measure,
    last: Drawing | None = None,
    progress: Progress = unwatched,
) -> Drawing:
    """Lay a network out. If it is much like the `last`, people stay near where they were."""
    _check_size(network)
    people = Names.ordered(network.people.at(network.people.order))
    nobody = Preferences.from_matrix(sp.csr_matrix((len(people), 0)), people)
    network = matched(network, nobody)[0]
    data = network.data if items is None else _rows_for(people, network.settings.picks_in(items))
    labels = pseudonyms(people) if hide_names else people
    sizes = np.array([measure(label) for label in labels]).reshape(-1, 2)
    arrows, frame, groups = _arrows(network, data), frame_for(sizes), taste_groups(network)
    pairs, pinned = _pairs(arrows), frozenset[str]()
    progress(0.1)

    earlier = None
    if last is not None and _continues(last, network):
        was = last.network.people.find(people)
        groups = renumbered(groups, np.where(was < 0, NO_GROUP, last.group_of[was]))
        pinned = last.pinned & set(people)
        places = np.where(was[:, None] < 0, np.nan, last.centres[was] / last.frame)
        earlier = Earlier(places, np.array([name in pinned for name in people]))
    if last is None or earlier is None or not _same_arrows(last, people, pairs):
        lengths = np.where(groups[pairs[:, 0]] == groups[pairs[:, 1]], 1.0, 1.8)
        links = sp.csr_matrix((lengths, tuple(pairs.T)), shape=network.weights.shape)
        centres = arrange(links, sizes, frame, earlier, part(progress, 0.1, 0.5))
    elif np.array_equal(sizes, last.sizes):
        centres = last.centres
    else:
        centres = separated(earlier.places * frame, sizes, frame, earlier.pinned.astype(int))
    bends = bends_around(centres, sizes, pairs, frame, part(progress, 0.5, 1))
    drawing = Drawing(network, data, labels, arrows, groups, frame, sizes, centres, bends, pinned)
    drawing.curves, drawing.groups  # noqa: B018  (worked out here, and not while painting)
    return drawing


def _check_size(network: Neighbors) -> None:
    if len(network.people) > MOST_PEOPLE:
        raise Refusal(
            _(
                "The tasteogram shows at most {limit} people, and there are {count}. Look them up "
                "in Recommendations, or use a part of the data."
            ).format(limit=MOST_PEOPLE, count=len(network.people))
        )
    if network.weights.nnz > MOST_ARROWS:
        raise Refusal(
            _(
                "The tasteogram shows at most {limit} arrows, and there are {count}. "
                "Choose fewer neighbors."
            ).format(limit=MOST_ARROWS, count=network.weights.nnz)
        )


def _rows_for(people: Names, items: Preferences) -> Preferences:
    """The item table's picks for these people; someone whom it lacks has none."""
    values = sp.vstack([items.values, sp.csr_matrix((1, len(items.items)))], format="csr")
    values = values[items.people.match(people)]
    return replace(items.settled(), people=people, values=values)


def _arrows(network: Neighbors, data: Preferences | None) -> list[Arrow]:
    arrows = []
    for person in range(len(network.people)):
        others = network.of(person)
        has_tie = network.has_ties is not None and bool(network.has_ties[person])
        for other in others:
            if network.data is not None:
                equal = network.data.equal_picks
                label = str(other.shared) if equal else f"{other.shared}/{other.union}"
            elif data is not None:
                label = str(len(shared_items(data, person, other.position)))
            else:
                label = f"{other.weight:.2g}"
            tied = has_tie and np.float32(other.weight) == np.float32(others[-1].weight)
            arrows.append(Arrow(person, other.position, bool(tied), label))
    return arrows


def _pairs(arrows: list[Arrow]) -> np.ndarray:
    return np.array([arrow[:2] for arrow in arrows], dtype=np.intp).reshape(-1, 2)


def _same_arrows(last: Drawing, people: Names, pairs: np.ndarray) -> bool:
    return last.network.people == people and set(map(tuple, pairs.tolist())) == {
        arrow[:2] for arrow in last.arrows
    }


def _continues(last: Drawing, network: Neighbors) -> bool:
    """Whether this is the same class a moment later, and not another class or another k."""
    now = network.people.find(last.network.people)
    stayed = int((now >= 0).sum())
    if last.network.settings.k != network.settings.k or stayed < max(len(network.people) / 2, 2):
        return False
    before = {(now[a], now[b]) for a, b, *_rest in last.arrows if min(now[a], now[b]) >= 0}
    stored = network.weights.tocoo()
    return len(before & set(zip(stored.row, stored.col))) >= len(before) / 2
