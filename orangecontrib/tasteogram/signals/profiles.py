"""Profiles as Orange tables. Only the factors are features, so only they shape a clustering."""

import numpy as np
from Orange.data import ContinuousVariable, Domain, StringVariable, Table, Variable

from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.row_ids import identified
from orangecontrib.tasteogram.signals.tables import data_table


def people_profiles(model: ProfileModel) -> Table:
    """A row for each person who has a rating or a pick."""
    rows = np.flatnonzero(model.known_people)
    names = np.array(model.data.people.at(rows), dtype=object)[:, None]
    biases = None if model.averages is None else model.averages.people[rows]
    table = _table(model, model.people[rows], [StringVariable("Name")], names, "Leaning", biases)
    return identified(table, _("People Profiles"), model.data.row_ids.people, names[:, 0])


def item_profiles(model: ProfileModel) -> Table:
    """A row for each item that has a rating or a pick, with its picture and attributes."""
    rows = np.flatnonzero(model.known_items)
    items = data_table(model.data.select([], rows))
    averages = None if model.averages is None else model.averages.mean + model.averages.items[rows]
    about = list(items.domain.metas), items.metas
    table = _table(model, model.items[rows], *about, "Average", averages)
    return identified(
        table, _("Item Profiles"), model.data.row_ids.items, model.data.items.at(rows)
    )


def _table(
    model: ProfileModel,
    profiles: np.ndarray,
    variables: list[Variable],
    metas: np.ndarray,
    name: str,
    column: np.ndarray | None,
) -> Table:
    factors = [name or f"Factor {number}" for number, name in enumerate(model.own_names, 1)]
    name, *factors = distinct([*(var.name for var in variables), name, *factors])[len(variables) :]
    if column is not None:
        variables, metas = [*variables, ContinuousVariable(name)], np.column_stack([metas, column])
    domain = Domain([ContinuousVariable(factor) for factor in factors], metas=variables)
    return Table.from_numpy(domain, profiles, metas=metas)
