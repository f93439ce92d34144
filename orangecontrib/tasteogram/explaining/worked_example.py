"""Why this? One pupil's sums, as they did them on paper, and what other picks would change."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.neighbors import Neighbor
from orangecontrib.tasteogram.core.neighbors.similarity import shared_items
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.core.ranking.lists import Lists, never_empty
from orangecontrib.tasteogram.core.ranking.rules import NO_RULES, Rules
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.explaining.disguise import on_screen, same_titles
from orangecontrib.tasteogram.explaining.fitted import Fitted, ShownNames
from orangecontrib.tasteogram.i18n import ngettext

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


@dataclass(frozen=True, eq=False)
class WorkedExample:
    """All that the sheet shows: the person's cards, the neighbors', and the tally of votes."""

    name: str
    data: Preferences
    """What the tally's items are positions in."""
    evidence: Preferences
    """What the neighbors' cards are positions in: the picks that the network was made from."""
    own: list[int]
    added: list[int]
    removed: list[int]
    by_votes: bool
    neighbors: list[NeighborCards]
    more_neighbors: int
    tied: list[NeighborCards]
    more_tied: int
    tally: list[Recommendation]
    new_items: set[int]
    """The items that are listed only because of the "what if"."""
    listed: int
    """So many of the tally's lines are the list."""
    notes: list[str]
    itself: list[int]
    """Where people pick people, the item that is this person."""
    can_change: bool


def cut_off_text(count: int) -> str:
    return ngettext(
        "{count} more item ties for the last place. Those that more people picked come first, "
        "then by title.",
        "{count} more items tie for the last place. Those that more people picked come first, "
        "then by title.",
        count,
    ).format(count=count)


def _evidence(model: Model) -> Preferences:
    """The picks that the model's network was made from, if known; or else its own."""
    if model.network is not None and model.network.data is not None:
        return model.network.data
    return model.data


def neighbor_cards(model: Model, person: int, other: Neighbor) -> NeighborCards:
    evidence = _evidence(model)
    shared = shared_items(evidence, person, other.position)
    others = np.setdiff1d(evidence.picked_by(other.position), shared, assume_unique=True)
    union = int(evidence.pick_counts[person]) + len(others)
    name = model.data.people[other.position]
    return NeighborCards(name, shared.tolist(), others.tolist(), union, other.weight)


def _changed_row(data: Preferences, person: int, item: int) -> sp.csr_matrix:
    """The person's row of values, with this item picked if it was not, and the reverse."""
    items, values = row_of(data.values, person)
    row = dict(zip(items.tolist(), values.tolist()))
    if item in data.picked_by(person):
        del row[item]
    else:
        row[item] = max(data.scale)
    own = sp.csr_matrix((list(row.values()), list(row), [0, len(row)]), (1, len(data.items)), float)
    return own.sorted_indices()


def _with_row(data: Preferences, person: int, row: sp.csr_matrix) -> Preferences:
    return data.with_later(sp.vstack([data.values[:person], row, data.values[person + 1 :]]))


def with_changes(data: Preferences, person: int, changed: Collection[str]) -> Preferences:
    """A copy in which the person has picked these titles if they had not, and the reverse."""
    for item in data.items.find(changed).tolist():  # one by one, as their order may count
        if item >= 0:
            data = _with_row(data, person, _changed_row(data, person, item))
    return data


def _as_newcomer(model: Model, person: int, changed: Collection[str]) -> tuple[Model, int]:
    """The person leaves, and comes back with the changed picks. Gives their new position too."""
    data = model.data
    own = with_changes(data, person, changed).select([person])
    without_person = _with_row(data, person, sp.csr_matrix((1, len(data.items))))
    with_newcomer = without_person.with_newcomer(own.values, own.times, own.repeats)
    return model.joined(with_newcomer), len(data.people)


def _what_if(
    fitted: Fitted,
    shown_names: ShownNames,
    person: int,
    changed: Collection[str],
    progress: Progress,
) -> tuple[Model, int]:
    """The model to show, and the person's position in it.

    Votes along a network, and contacts, are counted anew. Other models keep what they have learned.
    """
    model = shown_names.model
    real = fitted.model.data
    if changed and _keeps_learned(model):
        return _as_newcomer(model, person, changed)
    if changed and fitted.method is not None:
        data = with_changes(real, person, same_titles(changed, model.data, real))
        return on_screen(fitted.method.fit(data, progress), shown_names.hide_names), person
    return model, person


def _keeps_learned(model: Model) -> bool:
    return model.network is None and not model.data.items_are_people


def worked_example(
    fitted: Fitted,
    shown_names: ShownNames,
    person: int,
    n: int,
    fill: bool = False,
    changed: Collection[str] = (),
    progress: Progress = unwatched,
    *,
    rules: Rules = NO_RULES,
    new: int = 0,
) -> WorkedExample:
    """The person's sums; with `changed` titles picked or unpicked, if the model can tell."""
    before = shown_names.model
    own_rules = rules.of(np.array([person]))

    def list_of(model: Model, person: int) -> Lists:
        return model.lists_under(own_rules, n, np.array([person]), fill, new=new)

    was_listed = set(list_of(before, person).items[0].tolist())
    if changed and _keeps_learned(before):  # what any newcomer would get is not the change's doing
        rejoined, newcomer = _as_newcomer(before, person, changed=())
        was_listed.update(list_of(rejoined, newcomer).items[0].tolist())

    model, position = _what_if(fitted, shown_names, person, changed, progress)
    if model.network is not None:  # the working was asked for, and it shows each neighbor's picks
        model = model.naming_people()
    lists = never_empty(model.data, list_of(model, position))
    listed = model.described(lists, 0)
    is_listed = {found.position for found in listed}
    tally = list(listed)
    if model.network is not None:
        longer = model.lists_under(own_rules, n + TALLY_BEYOND, np.array([position]))
        beyond = [found for found in model.described(longer, 0) if found.position not in is_listed]
        tally += [replace(found, tied=False) for found in beyond]

    neighbors, tied = _neighbors_and_tied(model, position)
    had_picked = set(before.data.picked_by(person).tolist())
    has_picked = set(model.data.picked_by(position).tolist())
    return WorkedExample(
        name=shown_names.names[person],
        data=model.data,
        evidence=_evidence(model),
        own=_own_cards(model, position),
        added=sorted(has_picked - had_picked),
        removed=sorted(had_picked - has_picked),
        by_votes=model.network is not None,
        neighbors=[
            replace(neighbor_cards(model, position, other), new=_is_new(before, position, other))
            for other in neighbors[:MOST_NEIGHBORS]
        ],
        more_neighbors=len(neighbors[MOST_NEIGHBORS:]),
        tied=[neighbor_cards(model, position, other) for other in tied[:MOST_NEIGHBORS]],
        more_tied=len(tied[MOST_NEIGHBORS:]),
        tally=tally,
        new_items=is_listed - was_listed if changed else set(),
        listed=len(listed),
        notes=_notes(model, lists),
        itself=_as_items(model.data, position),
        can_change=fitted.method is not None or _keeps_learned(model),
    )


def _neighbors_and_tied(model: Model, person: int) -> tuple[list[Neighbor], list[Neighbor]]:
    network = model.network
    if network is None:
        return [], []
    if network.settings.with_ties:  # those who are tied are among the neighbors
        return network.of(person), []
    return network.of(person), network.tied(person)


def _is_new(before: Model, person: int, neighbor: Neighbor) -> bool:
    """Whether someone is a neighbor only because of the "what if"."""
    return before.network is not None and not before.network.links(person, neighbor.position)


def _own_cards(model: Model, person: int) -> list[int]:
    evidence = _evidence(model)
    if evidence is model.data:
        return model.picks_of(person).tolist()
    return evidence.picked_by(person).tolist()


def _notes(model: Model, lists: Lists) -> list[str]:
    """Why the one list in `lists` has only favourites, and whether a tie cut it off."""
    notes = []
    if np.isnan(lists.scores).all():
        notes.append(model.why_empty(lists, 0))
    if lists.left_out[0]:
        notes.append(cut_off_text(int(lists.left_out[0])))
    return notes


def _as_items(data: Preferences, person: int) -> list[int]:
    """Where people pick people, the item that is this person."""
    if data.selves is None:
        return []
    return np.flatnonzero(data.selves == person).tolist()
