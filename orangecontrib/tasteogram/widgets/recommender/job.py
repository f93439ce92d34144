"""From a table and a method to a model, and to its answers about some items."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.sequential import WhatNextModel
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.core.ranking.candidates import candidates_of_anyone
from orangecontrib.tasteogram.core.results import (
    Fan,
    Ranked,
    RankedByName,
    Recommendation,
    SimilarItem,
)
from orangecontrib.tasteogram.explaining.disguise import on_screen, same_titles
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.learners import RowModel, as_long_table
from orangecontrib.tasteogram.signals.networks import TasteNetwork, to_network
from orangecontrib.tasteogram.signals.recommenders import ranked_table, rule_sources
from orangecontrib.tasteogram.signals.tables import read_with_roles
from orangecontrib.tasteogram.widgets.framework.pacing import JobProgress

MOST_ASKED = 10
"""Only so many of the first ticked items get an audience and similar items."""
LONGEST_TRAIL = 20
FITTED_AT = 0.7
"""The share of the progress bar that learning takes."""
MOST_SCORED_AT_ONCE = 2_000
"""An audience needs everyone's scores. With more people, the other answers are shown first."""


def checksum(title: str) -> int:
    """Give what a workflow saves of a ticked title, which in a turned table may be a name."""
    return zlib.crc32(title.encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class QuestionRequest:
    table: Table
    method: Method
    checksums: Sequence[int]
    """The checksums of the ticked titles."""
    n: int
    hide_names: bool
    candidates: Table | None
    every_item: bool
    """Whether the table of similar items is for all items, and not for those that are ticked."""


class ItemLists(NamedTuple):
    """The answers to the three questions about the ticked items."""

    newcomer: Ranked[Recommendation]
    """What someone new would like, who has picked just these."""
    similar: dict[str, Ranked[SimilarItem]]
    """What is similar to each, by its title."""
    audiences: dict[str, Ranked[Fan]]
    """Who would like each, by its title."""


def _why_all_empty(lists: Sequence[Ranked[Any]]) -> str:
    if not lists or any(lists):
        return ""
    return lists[0].why_empty


class AnswerTables(NamedTuple):
    for_someone_new: Table
    audience: Table
    similar_items: Table


class Answers(NamedTuple):
    """The titles and `lists` have the names that may be shown. The outputs have the real ones."""

    request: QuestionRequest
    row_model: RowModel
    """The fitted model, wrapped as Orange's own widgets take it."""
    network: TasteNetwork | None
    titles: Names
    """All the titles, in name order."""
    ticked: list[str]
    asked: list[str]
    """The first of the ticked items or, if there are none, the most picked one."""
    lists: ItemLists
    trail: list[str]
    """The items along the strongest transitions from the last ticked one, if there are such."""
    doubts: tuple[str, ...]
    """What of the candidates could not be used."""
    tables: AnswerTables | None = None
    """None in the first view of large data, which has no audiences yet."""

    @property
    def model(self) -> Model:
        return self.row_model.model

    def has_model_for(self, request: QuestionRequest) -> bool:
        return self.request.table is request.table and self.request.method == request.method

    def why_empty(self) -> list[str]:
        """Say for each of the three answers why it is empty, or give "" if it is not."""
        no_audience = _why_all_empty(list(self.lists.audiences.values()))
        return [
            _why_all_empty([self.lists.newcomer]),
            _("Scoring everyone…") if self.tables is None else no_audience,
            _why_all_empty(list(self.lists.similar.values())),
        ]


def answer_questions(
    request: QuestionRequest, last: Answers | None, progress: JobProgress
) -> Answers:
    """Fit the method, unless the `last` answers have its model, and ask about the ticked items."""
    if last is not None and last.has_model_for(request):
        row_model = last.row_model
        network = last.network
        asking: Progress = progress
    else:
        last = None  # nothing of it holds
        row_model = _fit(request.table, request.method, progress)
        links = row_model.model.links()
        network = None if links is None else to_network(links)
        asking = part(progress, FITTED_AT, 1)
    model = row_model.model
    shown_model = on_screen(model, request.hide_names)
    rules = rule_sources(request.candidates).rules_for(model.data)
    among = candidates_of_anyone(model.data, rules)
    ticked = _ticked_positions(request.checksums, model, shown_model)
    asked = ticked[:MOST_ASKED] or model.data.favourites[:1].tolist()
    picked = ticked or asked

    # Reasons quote names, so hidden names need answers of their own.
    lists = _ask(model, picked, asked, request.n, among)
    shown_lists = lists
    if shown_model is not model:
        shown_among = same_titles(among, model.data, shown_model.data) if among else among
        shown_lists = _ask(shown_model, picked, asked, request.n, shown_among)

    titles = shown_model.data.items
    trail = []
    if isinstance(model, WhatNextModel) and network is not None and network.neighbors:
        trail = titles.at(network.neighbors.trail(picked[-1], LONGEST_TRAIL))
    first_view = Answers(
        request=request,
        row_model=row_model,
        network=network,
        titles=Names(titles.at(titles.order)),
        ticked=titles.at(ticked),
        asked=titles.at(asked),
        lists=shown_lists,
        trail=trail,
        doubts=rules.doubts,
    )
    if len(model.data.people) > MOST_SCORED_AT_ONCE:
        progress.meanwhile(first_view)

    lists = _with_audiences(lists, model, request.n, part(asking, 0, 0.5))
    if shown_model is model:
        shown_lists = lists
    else:
        shown_lists = _with_audiences(shown_lists, shown_model, request.n, still(asking))
    tables = _tables(request, model, lists, among, last, part(asking, 0.5, 1))
    return first_view._replace(lists=shown_lists, tables=tables)


def _fit(table: Table, method: Method, progress: JobProgress) -> RowModel:
    data, roles = read_with_roles(table, progress=still(progress))
    if how_long := method.how_long(data):
        progress.meanwhile(how_long)
    model = method.fit(data, part(progress, 0, FITTED_AT))
    long_table = as_long_table(table, data, roles)
    keys = long_table.keys if long_table else None
    return RowModel(model, keys, method.legend)


def _ticked_positions(checksums: Sequence[int], model: Model, shown_model: Model) -> list[int]:
    """Find the ticked items, whether they were ticked by their real titles or by hidden ones."""
    position_by_checksum = {
        checksum(title): position
        for titles in (model.data.items, shown_model.data.items)
        for position, title in enumerate(titles)
    }
    return [position_by_checksum[each] for each in checksums if each in position_by_checksum]


def _ask(
    model: Model, picked: list[int], asked: list[int], n: int, among: Names | None
) -> ItemLists:
    """Ask what a newcomer with the `picked` items would like, and what is like each `asked` one."""
    titles = model.data.items
    return ItemLists(
        newcomer=model.recommend_for(titles.at(picked), n, among=among),
        similar={title: model.similar_items(title, n, among=among) for title in titles.at(asked)},
        audiences={},
    )


def _with_audiences(lists: ItemLists, model: Model, n: int, progress: Progress) -> ItemLists:
    """Also ask who would like each of the asked items."""
    audiences = {title: model.audience(title, n, progress) for title in lists.similar}
    return lists._replace(audiences=audiences)


def _tables(
    request: QuestionRequest,
    model: Model,
    lists: ItemLists,
    among: Names | None,
    last: Answers | None,
    progress: Progress,
) -> AnswerTables:
    """Make the outputs. Similar items for every item take long, so the `last` ones may be kept."""
    if not request.every_item:
        similar = _table_by_item(_("Similar Items"), lists.similar, ("item", "score"), model.data)
    elif last is not None and last.tables and _asked_alike_of_every_item(last.request, request):
        similar = last.tables.similar_items
    else:
        of_every_item = model.similar_items(None, request.n, progress, among=among)
        similar = ranked_table(_("Similar Items"), of_every_item.table())
    audience = _table_by_item(_("Audience"), lists.audiences, model.columns("person"), model.data)
    return AnswerTables(
        for_someone_new=ranked_table(_("For Someone New"), lists.newcomer.table()),
        audience=audience,
        similar_items=similar,
    )


def _asked_alike_of_every_item(earlier: QuestionRequest, now: QuestionRequest) -> bool:
    return earlier.every_item and earlier.n == now.n and earlier.candidates is now.candidates


def _table_by_item(
    name: str, lists: dict[str, Ranked[Any]], columns: tuple[str, ...], data: Preferences
) -> Table:
    """Put the lists of several items, given by title, one under another in a table."""
    in_order = list(lists.values())
    by_title = RankedByName(lists, lambda place: in_order[place], "item", columns, data)
    return ranked_table(name, by_title.table())
