"""From a table and a method to a model, and to its answers about some items."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.what_next import WhatNextModel
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.results import (
    Fan,
    Ranked,
    RankedByName,
    Recommendation,
    SimilarItem,
)
from orangecontrib.tasteogram.explaining.disguise import on_screen, same_titles
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.learners import RowModel, long_table
from orangecontrib.tasteogram.signals.networks import TasteNetwork, to_network
from orangecontrib.tasteogram.signals.recommenders import candidates_of, ranked_table
from orangecontrib.tasteogram.signals.tables import to_preferences

MOST_ASKED = 10
"""Of the ticked items, only so many of the first get an audience and similar items."""
LONGEST_TRAIL = 20


def checksum(title: str) -> int:
    """What a workflow keeps of a ticked title, which in a turned table may be a pupil's name."""
    return zlib.crc32(title.encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class Request:
    table: Table
    method: Method
    checksums: Sequence[int]
    n: int
    hide_names: bool
    candidates: Table | None
    every_item: bool
    """Whether the table of similar items is for all items, and not for those that are ticked."""


class Found(NamedTuple):
    """About some items."""

    newcomer: Ranked[Recommendation]
    audiences: dict[str, Ranked[Fan]]
    similar: dict[str, Ranked[SimilarItem]]

    def why_empty(self) -> list[str]:
        """For each of the three answers; "" if it has anything."""
        answers = [self.newcomer], list(self.audiences.values()), list(self.similar.values())
        return [lists[0].why_empty if lists and not any(lists) else "" for lists in answers]


class Answers(NamedTuple):
    """What is shown has the names that may be shown; the outputs have the real ones."""

    request: Request
    for_rows: RowModel
    titles: Names
    ticked: list[str]
    asked: list[str]
    """The first of the ticked items; with none, the most picked one."""
    found: Found
    trail: list[str]
    """The items along the strongest transitions from the last ticked one, if there are such."""
    tables: tuple[Table, Table, Table]
    network: TasteNetwork | None
    unknown: int
    """How many of the candidates are not in the data."""

    @property
    def model(self) -> Model:
        return self.for_rows.model

    def serves(self, request: Request) -> bool:
        """Whether its model is the one that the request needs."""
        return self.request.table is request.table and self.request.method == request.method


def answer(request: Request, last: Answers | None, progress: Progress) -> Answers:
    """Keeping whatever still holds of the `last` answers."""
    if last is not None and last.serves(request):
        for_rows, network = last.for_rows, last.network
    else:
        for_rows, last = _learn(request.table, request.method, part(progress, 0, 0.7)), None
        links = for_rows.model.links()
        network = None if links is None else to_network(links)
    model, data, n = for_rows.model, for_rows.model.data, request.n
    shown, step = on_screen(model, request.hide_names), still(part(progress, 0.7, 1))
    among, unknown = candidates_of(request.candidates, data, step)
    known = {checksum(title): i for m in (model, shown) for i, title in enumerate(m.data.items)}
    ticked = [known[each] for each in request.checksums if each in known]
    asked = ticked[:MOST_ASKED] or data.favourites[:1].tolist()

    def found_by(model: Model) -> Found:
        titles, allowed = model.data.items, among and same_titles(among, data, model.data)
        return Found(
            model.recommend_for(titles.at(ticked or asked), n, among=allowed),
            {title: model.audience(title, n, step) for title in titles.at(asked)},
            {title: model.similar_items(title, n, among=allowed) for title in titles.at(asked)},
        )

    found = found_by(model)
    newcomer, audiences, similar = found
    if not request.every_item:
        alike = _by_item(_("Similar Items"), similar, ("item", "score"), data)
    elif last is not None and _same_for_every_item(last.request, request):
        alike = last.tables[2]
    else:
        everything = model.similar_items(None, n, part(progress, 0.7, 1), among=among)
        alike = ranked_table(_("Similar Items"), everything.table())
    tables = (
        ranked_table(_("For Someone New"), newcomer.table()),
        _by_item(_("Audience"), audiences, model.columns("person"), data),
        alike,
    )
    titles, trail = shown.data.items, []
    if isinstance(model, WhatNextModel) and network is not None and network.neighbors:
        trail = titles.at(network.neighbors.trail((ticked or asked)[-1], LONGEST_TRAIL))
    return Answers(
        request,
        for_rows,
        Names(titles.at(titles.order)),
        titles.at(ticked),
        titles.at(asked),
        found if shown is model else found_by(shown),
        trail,
        tables,
        network,
        unknown,
    )


def _same_for_every_item(one: Request, other: Request) -> bool:
    return one.every_item and one.n == other.n and one.candidates is other.candidates


def _learn(table: Table, method: Method, progress: Progress) -> RowModel:
    model = method.fit(to_preferences(table, progress=still(progress)), progress)
    found = long_table(table)
    return RowModel(model, found and found.keys, method.legend)


def _by_item(
    name: str, lists: dict[str, Ranked[Any]], columns: tuple[str, ...], data: Preferences
) -> Table:
    return ranked_table(
        name, RankedByName(lists, list(lists.values()).__getitem__, "item", columns, data).table()
    )
