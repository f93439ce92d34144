"""Profiles as Orange tables. Only the factors are features, so only they shape a clustering."""

import numpy as np
from Orange.data import ContinuousVariable, Domain, StringVariable, Table

from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.row_ids import identified
from orangecontrib.tasteogram.signals.tables import data_table, distinct_from


def people_profiles(model: ProfileModel) -> Table:
    """Tabulate the profile of each person who has a rating or a pick."""
    rows = np.flatnonzero(model.known_people)
    names = model.data.people.at(rows)
    labels = Table.from_numpy(
        Domain([], metas=[StringVariable("Name")]),
        np.empty((len(rows), 0)),
        metas=np.array(names, dtype=object)[:, None],
    )
    leanings = None if model.averages is None else model.averages.people[rows]
    table = _profile_table(model, model.people[rows], labels, "Leaning", leanings)
    return identified(table, _("People Profiles"), model.data.row_ids.people, names)


def item_profiles(model: ProfileModel) -> Table:
    """Tabulate the profile of each item that has a rating or a pick, with all known of the item."""
    rows = np.flatnonzero(model.known_items)
    titles = model.data.items.at(rows)
    labels = data_table(model.data.select(people=[], items=rows))
    averages = None if model.averages is None else model.averages.mean + model.averages.items[rows]
    table = _profile_table(model, model.items[rows], labels, "Average", averages)
    return identified(table, _("Item Profiles"), model.data.row_ids.items, titles)


def _profile_table(
    model: ProfileModel,
    profiles: np.ndarray,
    labels: Table,
    bias_header: str,
    biases: np.ndarray | None,
) -> Table:
    """Make a feature of each factor. The metas are those of `labels`, and then any `biases`."""
    variables = list(labels.domain.metas)
    metas = labels.metas
    factors = [name or f"Factor {number}" for number, name in enumerate(model.own_names, start=1)]
    taken = [variable.name for variable in variables]
    bias_header, *factors = distinct_from(taken, [bias_header, *factors])
    if biases is not None:
        variables.append(ContinuousVariable(bias_header))
        metas = np.column_stack([metas, biases])
    domain = Domain([ContinuousVariable(factor) for factor in factors], metas=variables)
    return Table.from_numpy(domain, profiles, metas=metas)
