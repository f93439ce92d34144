"""What may be shown while names are hidden. Every window, picture and page gets it from here.

A widget passes a job's result through `on_screen` before a view gets it, and sends the real one to
its outputs. A refusal that quotes a table must be a `QuotingRefusal`, or its names would show.
tests/widgets/test_hidden_names.py tries every widget that Orange finds.
"""

import copy
from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch
from typing import Any, TypeVar

from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.preferences import Preferences, RowIds
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of, pseudonyms
from orangecontrib.tasteogram.i18n import _

Shown = TypeVar("Shown")


def on_screen(value: Shown, hide_names: bool) -> Shown:
    """The value itself or, while names are hidden, its like with no real name anywhere in it."""
    return disguised(value) if hide_names and value is not None else value


def with_titles_hidden(data: Preferences) -> Preferences:
    """The data with animals for its titles, if those are people's names. Positions are kept."""
    if data.selves is None:
        return data
    animals = animals_of(data)
    titles = Names(distinct(animals[own] if own >= 0 else _("Someone") for own in data.selves))
    return replace(data, items=titles, pictures=(), attributes={}, ids={}, items_are_people=False)


def same_titles(titles: Iterable[str], data: Preferences, other: Preferences) -> Names:
    """Titles of `data` as its disguise has them, or the reverse. They differ if they are names."""
    found = data.items.find(titles)
    return Names(other.items.at(found[found >= 0]))


@singledispatch
def disguised(value: object) -> Any:
    """Register a function for each kind of result. An unknown kind is never passed through."""
    raise TypeError(f"a {type(value).__name__} has no disguise")


@disguised.register
def _data(data: Preferences) -> Preferences:
    """The data with animals for names. Positions are kept, so a view must sort by the animals.

    The notes go too, as any of them may quote a name.
    """
    note = _("The notes on how the file was read are not shown while Hide names is ticked.")
    return replace(
        with_titles_hidden(data),
        people=animals_of(data),
        items_are_people=data.items_are_people,
        absent=(),
        person_ids=None,
        notes=(note,) if data.notes else (),
        row_ids=RowIds({}, {}),
    )


@disguised.register
def _network(network: Neighbors) -> Neighbors:
    """The network in the animals' order, as the order of the register would tell who is who."""
    renamed = _renamed(network)
    order = renamed.people.order
    return replace(
        renamed,
        people=Names.ordered(renamed.people.at(order)),
        weights=renamed.weights[order][:, order].sorted_indices(),
        has_ties=None if renamed.has_ties is None else renamed.has_ties[order],
        data=renamed.data and renamed.data.select(order),
    )


@disguised.register
def _model(model: Model) -> Model:
    """The model with disguised data, in the same positions. Its reasons then name animals."""
    shown = copy.copy(model)
    shown.data = disguised(model.data)
    if model.network is not None:
        shown.network = _renamed(model.network, shown.data.people)
    return shown


def _renamed(network: Neighbors, people: Names | None = None) -> Neighbors:
    """The network with these names for its people, or else with the animals of its own data."""
    data = network.data and disguised(network.data)
    if people is None:
        people = pseudonyms(network.people, network.class_key) if data is None else data.people
    else:
        data = data and replace(data, people=people)
    return replace(network, people=people, data=data, named_ties=None)


@disguised.register
def _refusal(refusal: Refusal) -> Refusal:
    """A refusal that is safe to show. One that quotes a cell could name a pupil."""
    if not isinstance(refusal, QuotingRefusal):
        return refusal
    return Refusal(
        _(
            "There is a question about this table, and it may name a pupil. "
            "Untick Hide names to see it."
        )
    )
