"""From a table and a method to a model, and to its answers about some items."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.methods.base import Method, Model
from orangecontrib.tasteogram.core.methods.results import Fan, Ranked, Recommendation, SimilarItem
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.explaining.disguise import disguised
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.learners import RowModel, long_table
from orangecontrib.tasteogram.signals.recommenders import ranked_table
from orangecontrib.tasteogram.signals.tables import to_preferences

MOST_ASKED = 10
"""Of the ticked items, only so many of the first get an audience and similar items."""


def checksum(title: str) -> int:
    """What a workflow keeps of a ticked title, which in a turned table may be a pupil's name."""
    return zlib.crc32(title.encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class Learned:
    table: Table
    method: Method
    model: Model
    for_rows: RowModel


class Answers(NamedTuple):
    """What is shown has the names that may be shown; the tables have the real ones."""

    learned: Learned
    titles: list[str]
    newcomer: Ranked[Recommendation]
    audiences: dict[str, Ranked[Fan]]
    similar: dict[str, Ranked[SimilarItem]]
    tables: tuple[Table, Table, Table]


def answer(
    table: Table,
    method: Method,
    checksums: Sequence[int],
    n: int,
    hide_names: bool,
    learned: Learned | None,
    progress: Progress,
) -> Answers:
    """With nothing ticked that the data has, the most picked item is."""
    if learned is None or learned.table is not table or learned.method != method:
        learned = _learn(table, method, part(progress, 0, 0.9))
    model, data = learned.model, learned.model.data
    known = {checksum(title): title for title in data.items}
    titles = [known[each] for each in checksums if each in known] or data.items.at(
        data.favourites[:1]
    )
    asked, step = titles[:MOST_ASKED], still(part(progress, 0.9, 1))
    newcomer = model.recommend_for(titles, n)
    audiences = {title: model.audience(title, n, step) for title in asked}
    similar = {title: model.similar_items(title, n) for title in asked}
    tables = (
        ranked_table(_("For Someone New"), ("rank", *newcomer.columns), newcomer.rows()),
        _by_item(_("Audience"), model.columns("person"), audiences),
        _by_item(_("Similar Items"), ("similar item", "score"), similar),
    )
    if hide_names:
        shown = disguised(model)
        newcomer = shown.recommend_for(titles, n)
        audiences = {title: shown.audience(title, n, step) for title in asked}
    return Answers(learned, titles, newcomer, audiences, similar, tables)


def _learn(table: Table, method: Method, progress: Progress) -> Learned:
    data = to_preferences(table, progress=still(progress))
    model, found = method.fit(data, progress), long_table(table)
    if found is None:
        return Learned(table, method, model, RowModel(model, None, method.legend))
    by_keys, keys = found
    alike = (by_keys.people, by_keys.items) == (data.people, data.items)
    keyed = model if alike else method.fit(by_keys, progress)
    return Learned(table, method, model, RowModel(keyed, keys, method.legend))


def _by_item(name: str, columns: Sequence[str], lists: dict[str, Ranked[Any]]) -> Table:
    rows = ((title, *row) for title, found in lists.items() for row in found.rows())
    return ranked_table(name, ("item", "rank", *columns), rows)
