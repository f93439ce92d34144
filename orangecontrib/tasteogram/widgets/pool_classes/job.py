"""From several classes' tables to one, and to how the classes compare."""

from typing import NamedTuple

import numpy as np
from Orange.data import DiscreteVariable, Table

from orangecontrib.tasteogram.core.grouping.pooling import class_of, pooled
from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.neighbors import neighbors
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.explaining.sentences import people_text, summary
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.reading.item_list import with_details_at
from orangecontrib.tasteogram.signals.row_ids import with_all_ids
from orangecontrib.tasteogram.signals.tables import (
    data_table,
    is_long,
    people_table,
    to_preferences,
    usual_name,
)

TOP = 10


class Pooled(NamedTuple):
    data: Preferences
    headings: list[str]
    tops: list[list[tuple[int, int]]]
    """For each class its most picked items, each with how many picked it."""
    notes: list[str]
    tables: tuple[Table, Table]


def pool(tables: list[Table], progress: Progress) -> Pooled:
    classes = [to_preferences(table, progress=still(progress)) for table in tables]
    labels = distinct(map(_label, tables, classes, range(1, len(tables) + 1)))
    data, member = pooled(classes, labels), class_of(classes)
    for each in classes:
        data = with_details_at(data, each, each.items.match(data.items))
    parts = [data.select(np.flatnonzero(member == number)) for number in range(len(classes))]
    tops = [
        [(int(i), int(part.popularity[i])) for i in part.favourites[:TOP] if part.popularity[i]]
        for part in parts
    ]
    notes = [summary(data), *_comparison(data, member, progress)]
    if any(len(each.items) < len(data.items) for each in classes):
        notes.append(_("The classes did not all have the same cards, so they share fewer picks."))
    data = with_all_ids(data)
    people = people_table(data)
    if not is_long(people):
        name = distinct([*data.items, "Name", "Class"])[-1]
        people = people.add_column(DiscreteVariable(name, labels), member, to_metas=True)
    headings = [f"{label}: {people_text(len(each.people))}" for label, each in zip(labels, parts)]
    return Pooled(data, headings, tops, notes, (data_table(data), people))


def _label(table: Table, data: Preferences, number: int) -> str:
    """A survey that is called "4b, library books" gives 4b."""
    is_unnamed = table.name in ("untitled", usual_name(data), _("People"))
    name = "" if is_unnamed else table.name.partition(",")[0].strip()[:16]
    return name or _("class {number}").format(number=number)


def _comparison(data: Preferences, member: np.ndarray, progress: Progress) -> list[str]:
    if len(set(member.tolist())) < 2:
        return []
    starts, ends = neighbors(data, progress=progress).weights.nonzero()
    across = int((member[starts] != member[ends]).sum())
    others = len(member) - np.bincount(member)[member[starts]]
    words = ngettext(
        "With three neighbors each, {across} of the {count} arrows goes to another class. "
        "If the classes had the same taste, about {expected} would.",
        "With three neighbors each, {across} of the {count} arrows go to another class. "
        "If the classes had the same taste, about {expected} would.",
        across,
    )
    expected = round(others.sum() / (len(member) - 1))
    return [words.format(across=across, count=len(starts), expected=expected)]
