"""Why this? One pupil's sums, as they did them on paper, and what other picks would change."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.comparing.similarity import shared_items
from orangecontrib.tasteogram.core.entries import row_of
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.neighbors import Neighbor
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.core.ranking.lists import never_empty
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
    """Those that are listed only because of the "what if"."""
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
    return (model.network and model.network.data) or model.data


def neighbor_cards(model: Model, person: int, other: Neighbor) -> NeighborCards:
    evidence = _evidence(model)
    shared = shared_items(evidence, person, other.position)
    others = np.setdiff1d(evidence.picked_by(other.position), shared, assume_unique=True)
    union = int(evidence.pick_counts[person]) + len(others)
    name = model.data.people[other.position]
    return NeighborCards(name, shared.tolist(), others.tolist(), union, other.weight)


def _changed_row(data: Preferences, person: int, item: int) -> sp.csr_matrix:
    """The person's, with this item picked if it was not, and the reverse."""
    row = dict(zip(*(part.tolist() for part in row_of(data.values, person))))
    if item in data.picked_by(person):
        del row[item]
    else:
        row[item] = data.scale[1]
    own = sp.csr_matrix((list(row.values()), list(row), [0, len(row)]), (1, len(data.items)), float)
    return own.sorted_indices()


def _with_row(data: Preferences, person: int, row: sp.csr_matrix) -> Preferences:
    return data.with_later(sp.vstack([data.values[:person], row, data.values[person + 1 :]]))


def with_changes(data: Preferences, person: int, changed: Collection[str]) -> Preferences:
    """A copy in which the person has picked these titles if they had not, and the reverse."""
    for item in data.items.find(changed).tolist():  # one by one, as their order may count
        data = _with_row(data, person, _changed_row(data, person, item)) if item >= 0 else data
    return data


def _as_newcomer(model: Model, person: int, changed: Collection[str]) -> tuple[Model, int]:
    """The person leaves, and comes back with the changed picks; and their position then."""
    data, own = model.data, with_changes(model.data, person, changed).select([person])
    left = _with_row(data, person, sp.csr_matrix((1, len(data.items))))
    return model.joined(left.with_newcomer(own.values, own.times, own.repeats)), len(data.people)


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
    model, real = shown_names.model, fitted.model.data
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
    among: Sequence[str] | None = None,
    new: int = 0,
) -> WorkedExample:
    """The person's sums; with `changed` titles picked or unpicked, if the model can tell."""
    before, name = shown_names.model, shown_names.names[person]
    among = among and same_titles(among, fitted.model.data, before.data)

    def list_of(model: Model, person: int) -> set[int]:
        return set(model.lists(n, np.array([person]), fill, among=among, new=new).items[0].tolist())

    was_listed = list_of(before, person)
    if changed and _keeps_learned(before):  # what any newcomer would get is not the change's doing
        was_listed |= list_of(*_as_newcomer(before, person, ()))
    had_picked = set(before.data.picked_by(person).tolist())
    model, person = _what_if(fitted, shown_names, person, changed, progress)
    if model.network is not None:  # the working was asked for, and it shows each neighbor's picks
        model = model.naming_people()

    one = np.array([person])
    lists = never_empty(model.data, model.lists(n, one, fill, among=among, new=new))
    tally = model.described(lists, 0)
    shown = {found.position for found in tally}
    new_items = shown - was_listed if changed else set()
    listed, notes = len(tally), []
    if all(found.filler for found in tally):
        notes.append(model.why_empty(lists, 0))
    if lists.left_out[0]:
        notes.append(cut_off_text(int(lists.left_out[0])))

    evidence, chosen, tied = _evidence(model), [], []
    cards: tuple[list[NeighborCards], list[NeighborCards]] = ([], [])
    if model.network is not None and before.network is not None:
        chosen = model.network.of(person)
        tied = [] if model.network.settings.with_ties else model.network.tied(person)
        were = row_of(before.network.weights, person)[0]
        cards = (
            [
                replace(neighbor_cards(model, person, other), new=other.position not in were)
                for other in chosen[:MOST_NEIGHBORS]
            ],
            [neighbor_cards(model, person, other) for other in tied[:MOST_NEIGHBORS]],
        )
        longer = model.described(model.lists(n + TALLY_BEYOND, one, among=among), 0)
        tally += [replace(found, tied=False) for found in longer if found.position not in shown]

    has_picked = set(model.data.picked_by(person).tolist())
    return WorkedExample(
        name=name,
        data=model.data,
        evidence=evidence,
        own=(
            model.picks_of(person) if evidence is model.data else evidence.picked_by(person)
        ).tolist(),
        added=sorted(has_picked - had_picked),
        removed=sorted(had_picked - has_picked),
        by_votes=model.network is not None,
        neighbors=cards[0],
        more_neighbors=len(chosen) - len(cards[0]),
        tied=cards[1],
        more_tied=len(tied) - len(cards[1]),
        tally=tally,
        new_items=new_items,
        listed=listed,
        notes=notes,
        itself=[]
        if model.data.selves is None
        else np.flatnonzero(model.data.selves == person).tolist(),
        can_change=fitted.method is not None or _keeps_learned(model),
    )
