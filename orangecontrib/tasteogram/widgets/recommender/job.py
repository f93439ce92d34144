"""From a table and a method to a model, and to its answers about some items."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.results import (
    Fan,
    Ranked,
    RankedByName,
    Recommendation,
    SimilarItem,
)
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.learners import RowModel, long_table
from orangecontrib.tasteogram.signals.recommenders import candidates_of, ranked_table
from orangecontrib.tasteogram.signals.tables import to_preferences

MOST_ASKED = 10
"""Of the ticked items, only so many of the first get an audience and similar items."""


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


class Answers(NamedTuple):
    """What is shown has the names that may be shown; the tables have the real ones."""

    request: Request
    for_rows: RowModel
    ticked: list[str]
    asked: list[str]
    """The first of the ticked items; with none, the most picked one."""
    newcomer: Ranked[Recommendation]
    audiences: dict[str, Ranked[Fan]]
    similar: dict[str, Ranked[SimilarItem]]
    tables: tuple[Table, Table, Table]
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
        for_rows = last.for_rows
    else:
        for_rows, last = _learn(request.table, request.method, part(progress, 0, 0.7)), None
    model, data, n = for_rows.model, for_rows.model.data, request.n
    step = still(part(progress, 0.7, 1))
    among, unknown = candidates_of(request.candidates, data, step)
    known = {checksum(title): title for title in data.items}
    ticked = [known[each] for each in request.checksums if each in known]
    asked = ticked[:MOST_ASKED] or data.items.at(data.favourites[:1])

    def about_people(model: Model) -> tuple[Ranked[Recommendation], dict[str, Ranked[Fan]]]:
        newcomer = model.recommend_for(ticked or asked, n, among=among)
        return newcomer, {title: model.audience(title, n, step) for title in asked}

    newcomer, audiences = about_people(model)
    similar = {title: model.similar_items(title, n, among=among) for title in asked}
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
    if request.hide_names:
        newcomer, audiences = about_people(disguised(model))
    return Answers(request, for_rows, ticked, asked, newcomer, audiences, similar, tables, unknown)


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
