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
    TasteMap,
    View,
)
from orangecontrib.tasteogram.leading.scenes.scene import Scene, SlideContext, stand_in
from orangecontrib.tasteogram.leading.scenes.survey_scenes import on_tablets
from orangecontrib.tasteogram.leading.school_class import SchoolClass
from orangecontrib.tasteogram.teaching.script import TABLETS

MOST_LISTED_CARDS = 300


def counting(context: SlideContext) -> Scene:
    """Show who sits at which table, while pupils count their shared cards."""
    pupils = context.pupils
    groups = {
        _("Group {number}").format(number=number): answer_key.data.people
        for number, answer_key in pupils.tables.items()
    }
    notices = [*notes.at_the_tables(pupils), *notes.same_picks(pupils)]
    return context.scene(View.NAMES, NameLists(groups), notices=notices)


def table(context: SlideContext) -> Scene:
    """Send pupils to the tablets, to check their neighbors at their own table."""
    return on_tablets(context, notices=notes.at_the_tables(context.pupils))


def answer_key(context: SlideContext) -> Scene:
    return context.scene(notices=notes.at_the_tables(context.pupils))


def changed(context: SlideContext) -> Scene:
    """Let pupils compare their table's neighbors with the class's.

    They do it on the tablets if there are any, and otherwise in the graph.
    """
    if TABLETS in context.slide.needs:
        return on_tablets(context, notices=notes.odd_ones(context.pupils))
    return whole_class(context)


def whole_class(context: SlideContext) -> Scene:
    graph = Graph(context.lines())
    return context.scene(View.GRAPH, graph, notices=notes.odd_ones(context.pupils))


class Marks(NamedTuple):
    """Who is marked in the graph for a card: its fans, and those to whom it is recommended."""

    fans: Set[int] = frozenset()
    offered: Set[int] = frozenset()


def _offered(pupils: SchoolClass, item: int) -> set[int]:
    """The pupils whose neighbors voted the item into their list.

    A filler has no score, and is left out.
    """
    is_voted_for = (pupils.lists.items == item) & ~np.isnan(pupils.lists.scores)
    return set(np.flatnonzero(is_voted_for.any(axis=1)).tolist())


def marks_for(pupils: SchoolClass, item: int) -> Marks:
    """Choose whom to mark, so that neither the marked nor the unmarked are just one or two."""
    data = pupils.model.data
    fans = set(data.picks[:, item].nonzero()[0].tolist())
    offered = _offered(pupils, item)
    if not fans or singles_out(len(fans), len(data.people)):
        return Marks()
    if singles_out(len(offered), len(data.people) - len(fans)):
        return Marks(fans)
    return Marks(fans, offered)


def card(context: SlideContext) -> Scene:
    """Mark a card's fans in the graph.

    Unless the teacher chooses, it is the card with the most stars.
    """
    data = context.pupils.data_on_screen
    items = data.favourites[:MOST_LISTED_CARDS].tolist()
    item = data.items.position.get(context.survey.bookmark.card)
    if item is None:
        item = max(items, key=lambda each: len(marks_for(context.pupils, each).offered))
    titles = sorted(data.items.at(items), key=name_key)
    choice = Choice(
        ChoiceKind.CARD, aside("Choose a card"), dict(zip(titles, titles)), data.items[item]
    )

    marks = marks_for(context.pupils, item)
    graph = Graph(context.lines(), card=item, fans=marks.fans, offered=marks.offered)
    scene = context.scene(View.GRAPH, graph, text=_marks_text(context.pupils, item), choice=choice)
    if marks.offered:
        return scene
    say = aside(
        "This card has no stars, or they would single out one or two pupils. You can say: “The "
        "computer does not have enough to show for this one. Let us take another.”"
    )
    return scene._replace(say=say, answer="")


def _marks_text(pupils: SchoolClass, item: int) -> str:
    """Say how many picked the card, and how many are recommended it.

    Words take the place of a count that would single someone out.
    """
    data = pupils.model.data
    fans = marks_for(pupils, item).fans
    if data.popularity[item] < FEWEST_SHOWN:  # the same words for none, one and two
        return _("The computer needs more picks to tell who would like this card.")
    if not fans:
        return _("Nearly all of us have picked this card already.")
    count = len(_offered(pupils, item))
    others = len(data.people) - len(fans)
    if is_few(count):
        offered = _("Recommended to a few")
    elif is_few(others - count):
        offered = _("Recommended to nearly all the others")
    else:
        offered = _("★ Recommended to {count}").format(count=count)
    return "      ".join([_("✓ Picked by {count}").format(count=len(fans)), offered])


def top_ten(context: SlideContext) -> Scene:
    """Show the ten most picked cards, but none that only one or two have picked."""
    data = context.pupils.data_on_screen
    liked = [item for item in data.favourites.tolist() if data.popularity[item] >= FEWEST_SHOWN]
    if not liked:
        say = aside("No card has three picks, so there is no top ten. Go on.")
        return stand_in(_("No card stands out: our picks are spread widely."), say)
    best = liked[:10]
    rest = liked[10:]
    cards = [SlideCard(item, _picks_text(data.popularity[item], len(data.people))) for item in best]
    rows = [SlideRow("", five) for five in (cards[:5], cards[5:]) if five]

    tied = int(np.count_nonzero(data.popularity[rest] == data.popularity[best[-1]]))
    text = ngettext(
        "{count} more card has as many picks as the last one.",
        "{count} more cards have as many picks as the last one.",
        tied,
    ).format(count=tied)
    return context.scene(View.CARD_ROWS, SlideRows(data, rows), text=text if tied else "")


def _picks_text(count: int, pupils: int) -> str:
    if is_few(pupils - count):
        return _("nearly all")
    return ngettext("{count} pick", "{count} picks", count).format(count=count)


def taste_map(context: SlideContext) -> Scene:
    """Show the cards by the two hidden tastes in the class's own stars."""
    pupils = context.pupils
    if not pupils.taste_map:
        say = aside(
            "The map needs six cards that three pupils each have rated, not all alike. Go on."
        )
        return stand_in(_("Our stars are too few, or too alike, for a map."), say)
    return context.scene(View.TASTE_MAP, TasteMap(pupils.data_on_screen, pupils.taste_map))
