"""Why this? One pupil's sums, as they did them on paper, and what other picks would change."""

from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.methods.base import Model, Reason, favourite_text
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.neighbors import Neighbor
from orangecontrib.tasteogram.core.preferences import Preferences, row_of
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.core.ranking import Lists
from orangecontrib.tasteogram.core.similarity import shared_items
from orangecontrib.tasteogram.explaining.fitted import Fitted, ShownNames
from orangecontrib.tasteogram.i18n import _, ngettext

MOST_NEIGHBORS = 30
TALLY_BEYOND = 20
"""The tally goes on for so many items past the end of the list."""


@dataclass(frozen=True)
class NeighborCards:
    """The cards of a neighbor, or of someone who was tied."""

    name: str
    shared: list[int]
    others: list[int]
    union: int
    weight: float
    new: bool = False
    """A neighbor only because of the "what if"."""


@dataclass(frozen=True)
class Line:
    """An item of a list or a tally."""

    item: int
    score: float
    score_text: str
    reason: Reason
    tied: bool
    new: bool = False


@dataclass(frozen=True, eq=False)
class WorkedExample:
    name: str
    data: Preferences
    """What the tally's items are positions in."""
    evidence: Preferences
    """What the hands' items are positions in: the picks that the network was made from."""
    own: list[int]
    added: list[int]
    removed: list[int]
    by_votes: bool
    neighbors: list[NeighborCards]
    more_neighbors: int
    tied: list[NeighborCards]
    more_tied: int
    tally: list[Line]
    listed: int
    """So many of the tally's lines are the list."""
    notes: list[str]
    can_change: bool


def lines(model: Model, lists: Lists, row: int) -> list[Line]:
    """One person's list, with its reasons."""
    person, found = int(lists.people[row]), []
    for item, score, tied in zip(lists.items[row].tolist(), lists.scores[row], lists.tied[row]):
        if item >= 0 and np.isnan(score):
            reason = Reason(favourite_text(model.data, item))
            found.append(Line(item, score, _("class favourite"), reason, False))
        elif item >= 0:
            reason = model.explain(person, item)
            found.append(Line(item, score, model.score_text(score), reason, bool(tied)))
    return found


def cut_off_text(count: int) -> str:
    return ngettext(
        "{count} more item ties for the last place. Those that more people picked come first, "
        "then by title.",
        "{count} more items tie for the last place. Those that more people picked come first, "
        "then by title.",
        count,
    ).format(count=count)


def neighbor_cards(model: SimilarPeopleModel, person: int, other: Neighbor) -> NeighborCards:
    evidence = model.network.data or model.data
    shared = shared_items(evidence, person, other.position)
    others = np.setdiff1d(evidence.picked_by(other.position), shared, assume_unique=True)
    union = int(evidence.pick_counts[person]) + len(others)
    name = model.data.people[other.position]
    return NeighborCards(name, shared.tolist(), others.tolist(), union, other.weight)


def with_changes(data: Preferences, person: int, changed: Set[str]) -> Preferences:
    """A copy in which the person has picked these titles if they had not, and the reverse."""
    row = dict(zip(*(part.tolist() for part in row_of(data.values, person))))
    picked = set(data.picked_by(person).tolist())
    for item in data.items.find(changed).tolist():
        if item in picked:
            del row[item]
        elif item >= 0:
            row[item] = data.scale[1]
    own = sp.csr_matrix((list(row.values()), list(row), [0, len(row)]), (1, len(data.items)))
    return data.with_values(sp.vstack([data.values[:person], own, data.values[person + 1 :]]))


def worked_example(
    fitted: Fitted,
    shown_names: ShownNames,
    person: int,
    n: int,
    fill: bool = False,
    changed: Set[str] = frozenset(),
    progress: Progress = unwatched,
) -> WorkedExample:
    """The person's sums; with `changed` titles picked or unpicked, if the advice allows it."""
    before = model = shown_names.model
    if changed and fitted.method is not None:
        data = with_changes(fitted.model.data, person, changed)
        model = shown_names.renamed(fitted.method.fit(data, progress))

    one = np.array([person])
    lists, was_listed = model.lists(n, one, fill), before.lists(n, one, fill).items[0]
    tally = [replace(line, new=line.item not in was_listed) for line in lines(model, lists, 0)]
    listed, notes = len(tally), []
    if not tally:
        notes.append(model.why_nothing(person))
    if lists.left_out[0]:
        notes.append(cut_off_text(int(lists.left_out[0])))

    evidence, chosen, tied = model.data, [], []
    hands: tuple[list[NeighborCards], list[NeighborCards]] = ([], [])
    if isinstance(model, SimilarPeopleModel) and isinstance(before, SimilarPeopleModel):
        network = model.network
        evidence, chosen = network.data or model.data, network.of(person)
        tied = [] if network.with_ties else network.tied(person)
        were = row_of(before.network.weights, person)[0]
        hands = (
            [
                replace(neighbor_cards(model, person, other), new=other.position not in were)
                for other in chosen[:MOST_NEIGHBORS]
            ],
            [neighbor_cards(model, person, other) for other in tied[:MOST_NEIGHBORS]],
        )
        rest = lines(model, model.lists(n + TALLY_BEYOND, one), 0)[listed:]
        tally += [replace(line, tied=False) for line in rest]

    now, then = (set(each.data.picked_by(person).tolist()) for each in (model, before))
    return WorkedExample(
        name=shown_names.names[person],
        data=model.data,
        evidence=evidence,
        own=evidence.picked_by(person).tolist(),
        added=sorted(now - then),
        removed=sorted(then - now),
        by_votes=isinstance(model, SimilarPeopleModel),
        neighbors=hands[0],
        more_neighbors=len(chosen) - len(hands[0]),
        tied=hands[1],
        more_tied=len(tied) - len(hands[1]),
        tally=tally,
        listed=listed,
        notes=notes,
        can_change=fitted.method is not None,
    )
