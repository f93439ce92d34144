"""The tasteogram as geometry: names, groups and arrows, ready for any painter.

Nothing in it depends on how many arrows point to a child: no size, no colour and no order. Nor does
it tell a neighbor who only fills a place from any other. Someone who has no arrows at all stands
among the others, in the colour of those nearest.
"""

import zlib
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.groups.taste_groups import (
    NO_GROUP,
    typical_picks,
)
from orangecontrib.tasteogram.core.methods.similar_people import matched
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.neighbors import EVERYONE, Neighbor, Neighbors, k_largest
from orangecontrib.tasteogram.core.neighbors.similarity import shared_items
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of, pseudonyms
from orangecontrib.tasteogram.graph import continuity
from orangecontrib.tasteogram.graph.arrows import bends_around, curves
from orangecontrib.tasteogram.graph.placing import LastDrawing, Placing, Redo
from orangecontrib.tasteogram.graph.saved_layout import SavedLayout, Spot
from orangecontrib.tasteogram.i18n import _

MOST_PEOPLE = 400
MOST_ARROWS = 4_000
MANY_EACH = 8
"""With more arrows than this for each person, single ones can no longer be followed."""

Measure = Callable[[str], tuple[float, float]]
"""The width and height of the box that holds a name."""


class Arrow(NamedTuple):
    start: int
    end: int
    tied: bool
    """The person is just as similar to someone else as to this last neighbor."""
    label: str
    strength: float | None = None
    """Up to 1 for the strongest link; None where all count the same."""
    new: bool = False
    gone: bool = False
    """It is drawn only to show what a what-if takes away."""


class Group(NamedTuple):
    number: int
    members: list[int]
    typical: list[int]


@dataclass(frozen=True, eq=False)
class Drawing:
    network: Neighbors
    """The network, with its people in name order. So is everything here that has a row for each."""
    data: Preferences | None
    labels: Names
    arrows: list[Arrow]
    group_of: np.ndarray
    frame: np.ndarray
    sizes: np.ndarray
    centres: np.ndarray
    bends: np.ndarray
    pinned: frozenset[str] = frozenset()
    hides_names: bool = False
    came_from: np.ndarray | None = None
    """The centres in the last drawing, if anyone has moved since."""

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

    @property
    def layout(self) -> SavedLayout:
        people = zip(self.network.people, self.centres.tolist(), self.group_of.tolist())
        spots = {name: Spot(x, y, group) for name, (x, y), group in people}
        width, height = self.frame.tolist()
        return SavedLayout(spots, (width, height), self.hides_names)

    def dragged(self, person: int, place: tuple[float, float]) -> "Drawing":
        """The drawing with someone moved by hand, and pinned there."""
        half = self.sizes[person] / 2
        centres = self.centres.copy()
        centres[person] = np.clip(place, half, self.frame - half)
        pinned = self.pinned | {self.network.people[person]}
        return replace(self, centres=centres, pinned=pinned, came_from=None)


def draw(
    network: Neighbors,
    items: Preferences | None,
    hide_names: bool,
    measure: Measure,
    last: Drawing | SavedLayout | None = None,
    redo: Redo = "",
    real: Neighbors | None = None,
    progress: Progress = unwatched,
) -> Drawing:
    """Lay a network out. If it is of the same class as the `last`, people stay where they were.

    If the network is a what-if, `real` is the one that it is compared with.
    """
    _check_size(network)
    class_key = network.class_key
    network = in_name_order(network)
    if real is not None:
        real = in_name_order(real)
    people = network.people
    data = network.data if items is None else _rows_for(people, network.settings.picks_in(items))
    labels = people
    if hide_names:
        labels = animals_of(data) if data else pseudonyms(people, class_key)
    sizes = np.array([measure(label) for label in labels]).reshape(-1, 2)
    before, was = _to_follow(last, network, sizes)
    progress(0.1)

    place = Placing(_backbone(real or network), sizes, before, was, part(progress, 0.1, 0.5))
    is_switch = before is not None and before.hides_names != hide_names
    if before is None or redo or is_switch:
        place.afresh(redo)
        if hide_names:  # a tidy layout is the names' own
            place.disguise(zlib.crc32(" ".join(labels).encode()))
    else:
        place.following(len(data.absent) if data else 0)

    compared = place.earlier_pairs() if real is None else continuity.pairs_of(real.weights)
    arrows = _arrows(network, data, compared, with_gone=real is not None)
    bends = bends_around(place.centres, sizes, _pairs(arrows), place.frame, part(progress, 0.5, 1))
    drawing = Drawing(
        network=network,
        data=data,
        labels=labels,
        arrows=arrows,
        group_of=place.groups,
        frame=place.frame,
        sizes=sizes,
        centres=place.centres,
        bends=bends,
        pinned=frozenset(people.at(np.flatnonzero(place.pinned))),
        hides_names=hide_names,
        came_from=None if is_switch else place.came_from(),
    )
    drawing.curves, drawing.groups  # noqa: B018  (worked out here, and not while painting)
    return drawing


def _to_follow(
    last: Drawing | SavedLayout | None, network: Neighbors, sizes: np.ndarray
) -> tuple[LastDrawing, np.ndarray] | tuple[None, None]:
    """Give the drawing to follow, and each person's position in it; or None if it is no guide."""
    if isinstance(last, SavedLayout):
        if recalled := last.recalled(network, sizes):
            return recalled, recalled.was
    elif last is not None:
        was = continuity.earlier_positions(network, last.network)
        if was is not None:
            return last, was
    return None, None


def as_lines(drawing: Drawing) -> Drawing:
    """The drawing with one plain line for each pair in which either is the other's neighbor.

    Each runs from the earlier name to the later, so that not even its bend tells who chose whom.
    """
    pairs = sorted({(min(a.start, a.end), max(a.start, a.end)) for a in drawing.arrows})
    lines = [Arrow(start, end, tied=False, label="") for start, end in pairs]
    bends = bends_around(drawing.centres, drawing.sizes, _pairs(lines), drawing.frame)
    return replace(drawing, arrows=lines, bends=bends)


def in_name_order(network: Neighbors) -> Neighbors:
    people = Names.ordered(network.people.at(network.people.order))
    only_names = Preferences.from_matrix(sp.csr_matrix((len(people), 0)), people)
    reordered, _strangers, _missing = matched(network, only_names)
    return reordered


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


def _backbone(network: Neighbors) -> Neighbors:
    """Where nearly all pairs are linked, only the strongest links say who belongs together."""
    if network.settings.k != EVERYONE and network.weights.nnz <= MANY_EACH * len(network.people):
        return network
    weights = network.weights.toarray()
    weights = np.where(weights > 0, weights, np.nan)
    kept, _has_ties = k_largest(network.people, lambda rows: weights[rows], k=3)
    return Neighbors(network.people, kept)


def _rows_for(people: Names, items: Preferences) -> Preferences:
    """The item table's picks for these people; someone whom it lacks has none."""
    values = sp.vstack([items.values, sp.csr_matrix((1, len(items.items)))], format="csr")
    values = values[items.people.match(people)]  # a stranger is -1, and so gets the empty last row
    return replace(items.settled(), people=people, values=values)


def _arrows(
    network: Neighbors,
    data: Preferences | None,
    compared: Set[tuple[int, int]] | None,
    with_gone: bool,
) -> list[Arrow]:
    """An arrow to each neighbor. One that is not among the `compared` pairs is marked as new."""
    drawn_weights = network.public_weights
    heaviest = drawn_weights.data.max(initial=0)
    is_graded = heaviest > 0 and (network.settings.weighted or network.settings.k == EVERYONE)
    label_of = _labeller(network, data)

    arrows = []
    for person in range(len(network.people)):
        others = network.of(person)
        has_tie = network.has_ties is not None and network.has_ties[person]
        for other in others:
            is_as_weak_as_last = np.float32(other.weight) == np.float32(others[-1].weight)
            tied = bool(has_tie and is_as_weak_as_last)
            arrow = Arrow(person, other.position, tied, label_of(person, other))
            if is_graded:
                weight = max(drawn_weights[person, other.position], 0)
                arrow = arrow._replace(strength=weight / heaviest)
            elif compared is not None:
                arrow = arrow._replace(new=(person, other.position) not in compared)
            arrows.append(arrow)

    if with_gone and compared and len(compared) <= MANY_EACH * len(network.people):
        gone = sorted(compared - continuity.pairs_of(network.weights))
        arrows += [Arrow(start, end, tied=False, label="", gone=True) for start, end in gone]
    return arrows


def _labeller(network: Neighbors, data: Preferences | None) -> Callable[[int, Neighbor], str]:
    """A function that gives an arrow's label: the shared cards if they are known, or its weight."""
    is_usual = [] if network.data is None else _picked_as_most(network.data)

    def label_of(person: int, other: Neighbor) -> str:
        """The text on an arrow: the shared picks, as a fraction if the two picked unequally."""
        if network.data is not None:
            if is_usual[person] and is_usual[other.position]:
                return str(other.shared)
            return f"{other.shared}/{other.union}"
        if data is not None:
            return str(len(shared_items(data, person, other.position)))
        return f"{other.weight:.2g}"

    return label_of


def _picked_as_most(data: Preferences) -> list[bool]:
    """Whether each picked as many as most did. Between two such, the shared cards say it all."""
    counts = data.pick_counts
    commonest = np.bincount(counts[counts > 0], minlength=1).argmax()
    return (counts == commonest).tolist()


def _pairs(arrows: list[Arrow]) -> np.ndarray:
    return np.array([(arrow.start, arrow.end) for arrow in arrows], dtype=np.intp).reshape(-1, 2)
