"""The scenes that show the whole class. None of them points at one or two children."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.classroom.remote import Choice, ChoiceKind
from orangecontrib.tasteogram.core.names import name_key
from orangecontrib.tasteogram.explaining.public_figures import FEWEST_SHOWN, is_few, singles_out
from orangecontrib.tasteogram.i18n import _, aside, ngettext
from orangecontrib.tasteogram.leading import notes
from orangecontrib.tasteogram.leading.pictures import (
    Graph,
    NameLists,
    SlideCard,
    SlideRow,
    SlideRows,
    View,
)
from orangecontrib.tasteogram.leading.scenes.scene import Scene, SlideContext, stand_in
from orangecontrib.tasteogram.leading.scenes.survey_scenes import on_tablets
from orangecontrib.tasteogram.leading.school_class import SchoolClass
from orangecontrib.tasteogram.teaching.script import TABLETS

MOST_LISTED_CARDS = 300


def counting(now: SlideContext) -> Scene:
    heading = _("Group {number}")
    groups = {heading.format(number=n): key.data.people for n, key in now.pupils.tables.items()}
    notices = [*notes.at_the_tables(now.pupils), *notes.same_picks(now.pupils)]
    return now.scene(View.NAMES, NameLists(groups), notices=notices)


def table(now: SlideContext) -> Scene:
    return on_tablets(now, notices=notes.at_the_tables(now.pupils))


def answer_key(now: SlideContext) -> Scene:
    return now.scene(notices=notes.at_the_tables(now.pupils))


def changed(now: SlideContext) -> Scene:
    if TABLETS in now.slide.needs:
        return on_tablets(now, notices=notes.odd_ones(now.pupils))
    return whole_class(now)


def whole_class(now: SlideContext) -> Scene:
    graph = Graph(now.pupils.lines(now.progress))
    return now.scene(View.GRAPH, graph, notices=notes.odd_ones(now.pupils))


class Marks(NamedTuple):
    """Who may be marked for a card."""

    fans: Set[int] = frozenset()
    offered: Set[int] = frozenset()


def _offered(pupils: SchoolClass, item: int) -> set[int]:
    """By their neighbors' votes, and not only to fill a list."""
    is_voted_for = (pupils.lists.items == item) & ~np.isnan(pupils.lists.scores)
    return set(np.flatnonzero(is_voted_for.any(axis=1)).tolist())


def marks_for(pupils: SchoolClass, item: int) -> Marks:
    """Those who are marked are never one or two, and nor are those who are left unmarked."""
    data = pupils.model.data
    fans, offered = set(data.picks[:, item].nonzero()[0].tolist()), _offered(pupils, item)
    if not fans or singles_out(len(fans), len(data.people)):
        return Marks()
    if singles_out(len(offered), len(data.people) - len(fans)):
        return Marks(fans)
    return Marks(fans, offered)


def card(now: SlideContext) -> Scene:
    """Unless the teacher chooses, the one that gets the most stars."""
    data = now.pupils.shown.model.data
    items = data.favourites[:MOST_LISTED_CARDS].tolist()
    item = data.items.position.get(now.survey.bookmark.card)
    if item is None:
        item = max(items, key=lambda each: len(marks_for(now.pupils, each).offered))
    titles = sorted(data.items.at(items), key=name_key)
    choice = Choice(
        ChoiceKind.CARD, aside("Choose a card"), dict(zip(titles, titles)), data.items[item]
    )

    marks = marks_for(now.pupils, item)
    graph = Graph(now.pupils.lines(now.progress), card=item, fans=marks.fans, offered=marks.offered)
    scene = now.scene(View.GRAPH, graph, text=_marks_text(now.pupils, item), choice=choice)
    if marks.offered:
        return scene
    say = aside(
        "This card has no stars, or they would single out one or two pupils. You can say: “The "
        "computer does not have enough to show for this one. Let us take another.”"
    )
    return scene._replace(say=say, answer="")


def _marks_text(pupils: SchoolClass, item: int) -> str:
    data, fans = pupils.model.data, marks_for(pupils, item).fans
    if data.popularity[item] < FEWEST_SHOWN:  # the same words for none, one and two
        return _("The computer needs more picks to tell who would like this card.")
    if not fans:
        return _("Nearly all of us have picked this card already.")
    count, others = len(_offered(pupils, item)), len(data.people) - len(fans)
    if is_few(count):
        offered = _("Recommended to a few")
    elif is_few(others - count):
        offered = _("Recommended to nearly all the others")
    else:
        offered = _("★ Recommended to {count}").format(count=count)
    return "      ".join([_("✓ Picked by {count}").format(count=len(fans)), offered])


def top_ten(now: SlideContext) -> Scene:
    data = now.pupils.shown.model.data
    liked = [item for item in data.favourites.tolist() if data.popularity[item] >= FEWEST_SHOWN]
    if not liked:
        say = aside("No card has three picks, so there is no top ten. Go on.")
        return stand_in(_("No card stands out: our picks are spread widely."), say)
    best, rest = liked[:10], liked[10:]
    cards = [SlideCard(item, _picks_text(data.popularity[item], len(data.people))) for item in best]
    rows = [SlideRow("", five) for five in (cards[:5], cards[5:]) if five]

    tied = int(np.count_nonzero(data.popularity[rest] == data.popularity[best[-1]]))
    text = ngettext(
        "{count} more card has as many picks as the last one.",
        "{count} more cards have as many picks as the last one.",
        tied,
    ).format(count=tied)
    return now.scene(View.CARD_ROWS, SlideRows(data, rows), text=text if tied else "")


def _picks_text(count: int, pupils: int) -> str:
    if is_few(pupils - count):
        return _("nearly all")
    return ngettext("{count} pick", "{count} picks", count).format(count=count)


def bubble(now: SlideContext) -> Scene:
    found = now.pupils.bubble(now.progress)
    if (found.feeds.shown[:, :2] < 0).all():
        sentence = _("Our picks left too little to recommend, so there is nothing to compare.")
        return stand_in(sentence, aside("The recommender's feeds would be empty. Go on."))
    return now.scene(View.FEEDS, found, heading="")
