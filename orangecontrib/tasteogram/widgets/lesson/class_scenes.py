"""The scenes that show the whole class. None of them points at one or two children."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.classroom.remote import Choice
from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.explaining.public_figures import (
    FEWEST_SHOWN,
    is_few,
    singles_out,
)
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _, aside, ngettext, speaking, teachers_language
from orangecontrib.tasteogram.teaching.script import TABLETS
from orangecontrib.tasteogram.widgets.filter_bubble.job import bubble_of
from orangecontrib.tasteogram.widgets.lesson.boards import NameLists
from orangecontrib.tasteogram.widgets.lesson.card_rows import Card, Row, Rows
from orangecontrib.tasteogram.widgets.lesson.class_graph import Graph
from orangecontrib.tasteogram.widgets.lesson.job import SchoolClass
from orangecontrib.tasteogram.widgets.lesson.scenes import Maker, Moment, Scene, remembered
from orangecontrib.tasteogram.widgets.lesson.survey_scenes import on_tablets

MOST_LISTED_CARDS = 300


def counting(now: Moment) -> Scene:
    heading = _("Group {number}")
    groups = {heading.format(number=n): key.data.people for n, key in now.pupils.tables.items()}
    return now.scene(NameLists(groups))


def changed(now: Moment) -> Scene:
    return on_tablets(now) if TABLETS in now.slide.needs else whole_class(now)


def whole_class(now: Moment) -> Scene:
    return now.scene(Graph(now.pupils.lines(now.progress)))


class Marks(NamedTuple):
    """Who may be marked for a card."""

    fans: Set[int] = frozenset()
    offered: Set[int] = frozenset()


def marks_for(pupils: SchoolClass, item: int) -> Marks:
    """Those who are marked are never one or two, and nor are those who are left unmarked."""
    data, listed = pupils.lists.fitted.model.data, pupils.lists.lists.items
    fans = set(data.picks[:, item].nonzero()[0].tolist())
    offered = set(np.flatnonzero((listed == item).any(axis=1)).tolist())
    if not fans or singles_out(len(fans), len(data.people)):
        return Marks()
    if singles_out(len(offered), len(data.people) - len(fans)):
        return Marks(fans)
    return Marks(fans, offered)


def card(now: Moment) -> Scene:
    """Unless the teacher chooses, the one that gets the most stars."""
    data = now.pupils.lists.shown_names.model.data
    items = data.favourites[:MOST_LISTED_CARDS].tolist()
    item = data.items.position.get(now.notebook.chosen.get("card", ""))
    if item is None:
        item = max(items, key=lambda each: len(marks_for(now.pupils, each).offered))
    titles = sorted(data.items.at(items), key=name_key)
    choice = Choice("card", aside("Choose a card"), dict(zip(titles, titles)), data.items[item])

    marks = marks_for(now.pupils, item)
    graph = Graph(now.pupils.lines(now.progress), card=item, fans=marks.fans, offered=marks.offered)
    return now.scene(graph, _marks_text(marks, int(data.popularity[item])))._replace(choice=choice)


def _marks_text(marks: Marks, picks: int) -> str:
    if picks < FEWEST_SHOWN:  # the same words for none, one and two
        return _("The computer needs more picks to tell who would like this card.")
    if not marks.fans:
        return _("Nearly all of us have picked this card already.")
    picked = _("✓ Picked by {count}").format(count=len(marks.fans))
    offered = _("★ Recommended to {count}").format(count=len(marks.offered))
    return f"{picked}      {offered}" if marks.offered else picked


def top_ten(now: Moment) -> Scene:
    data = now.pupils.lists.shown_names.model.data
    liked = [item for item in data.favourites.tolist() if data.popularity[item] >= FEWEST_SHOWN]
    if not liked:
        return now.scene(text=_("No card stands out: our picks are spread widely."))
    best, rest = liked[:10], liked[10:]
    cards = [Card(item, _picks_text(data.popularity[item], len(data.people))) for item in best]
    rows = [Row("", five) for five in (cards[:5], cards[5:]) if five]

    tied = int(np.count_nonzero(data.popularity[rest] == data.popularity[best[-1]]))
    text = ngettext(
        "{count} more card has as many picks as the last one.",
        "{count} more cards have as many picks as the last one.",
        tied,
    ).format(count=tied)
    return now.scene(Rows(data, rows), text if tied else "")


def _picks_text(count: int, pupils: int) -> str:
    if is_few(pupils - count):
        return _("nearly all")
    return ngettext("{count} pick", "{count} picks", count).format(count=count)


def bubble(now: Moment) -> Scene:
    with speaking(teachers_language()):  # the view finds its own words
        found = bubble_of(now.pupils.lists.fitted.model.data, now.progress)
    found = on_screen(found, now.pupils.inputs.hide_names)  # its titles may be names
    return Scene("", picture=replace(found, is_nameless=True))


def of_a_class(make: Maker) -> Maker:
    def checked(now: Moment) -> Scene:
        sentence = waiting(len(now.pupils.data.people))
        return Scene(sentence) if sentence else make(now)

    return checked


SCENES: dict[str, Maker] = {
    "counting": of_a_class(counting),
    "table": of_a_class(on_tablets),
    "changed": of_a_class(changed),
    "class": of_a_class(whole_class),
    "card": of_a_class(remembered(card)),
    "top_ten": of_a_class(top_ten),
    "bubble": of_a_class(remembered(bubble)),
}
