"""What a teacher should know about a class, each with a sentence to say. Never for the projector.

The sentences are for the whole class, and name nobody.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from orangecontrib.tasteogram.core.data.guessing import looks_like_a_class
from orangecontrib.tasteogram.core.neighbors import Neighbors
from orangecontrib.tasteogram.core.neighbors.similarity import own_tastes
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.i18n import _, listing

ENOUGH_PUPILS = 4
"""While fewer have answered, it means nothing yet that someone shares no pick."""
WHOLE_CLASS = 30
"""So many names are listed."""


class Notice(NamedTuple):
    happened: str
    say: str

    @property
    def saying(self) -> str:
        return _("You can say: “{sentence}”").format(sentence=self.say)

    def __str__(self) -> str:
        return f"{self.happened} {self.saying}"


def about_picks(data: Preferences) -> list[Notice]:
    """All that can be told from the picks alone."""
    return [*sharing_nothing(data), *same_picks(data)]


def sharing_nothing(data: Preferences) -> list[Notice]:
    names = data.people.at(own_tastes(data))
    if not names or len(data.people) < ENOUGH_PUPILS:
        return []
    happened = _("Sharing no pick with anyone so far: {names}. Do not call on them.")
    return [Notice(happened.format(names=listing(names, WHOLE_CLASS)), _zeros_are_fine())]


def all_zeros_in_group(names: Sequence[str]) -> list[Notice]:
    if not names:
        return []
    happened = _("In these groups, only zeros will be counted by: {names}.")
    return [Notice(happened.format(names=listing(names, WHOLE_CLASS)), _zeros_are_fine())]


def _zeros_are_fine() -> str:
    return _("Zeros are fine. People with other tastes are how we all hear of something new.")


def same_picks(data: Preferences) -> list[Notice]:
    """About pupils who picked just the same. They are mostly friends who copy from each other."""
    if data.rated or not looks_like_a_class(data):
        return []
    by_picks = defaultdict(list)
    for person in data.people.order.tolist():
        if picks := frozenset(data.picked_by(person).tolist()):
            by_picks[picks].append(data.people[person])
    sets = [listing(names, WHOLE_CLASS) for names in by_picks.values() if len(names) > 1]
    if not sets:
        return []
    happened = _("Picked exactly the same cards: {names}. They give each other no votes.")
    say = _("Someone who picks just what you pick has nothing new to tell you.")
    return [Notice(happened.format(names="; ".join(sets)), say)]


def short_lists(data: Preferences, lists: Lists) -> list[Notice]:
    names = data.people.at(lists.people[lists.is_filling.any(axis=1)])
    if not names:
        return []
    happened = _("Too little is new to them, so class favourites fill the lists of: {names}.")
    say = _("When it has little to go by, the computer adds favourites. Real sites do that too.")
    return [Notice(happened.format(names=listing(names, WHOLE_CLASS)), say)]


def without_neighbors(network: Neighbors) -> list[Notice]:
    names = network.people.at(network.alone)
    if not names or len(network.people) < ENOUGH_PUPILS:
        return []
    happened = _(
        "The graph will show that these pupils have no neighbors: {names}. Check that they have "
        "picks, and that Neighbors Network is set to always give k neighbors."
    )
    return [Notice(happened.format(names=listing(names, WHOLE_CLASS)), _zeros_are_fine())]


def no_volunteers(data: Preferences, offered: Sequence[str]) -> list[Notice]:
    names = [name for name in data.people if name not in offered]
    if not names:
        return []
    happened = _("Not volunteers, as their list is empty or would show someone up: {names}.")
    say = _("We have time for just one example, and the computer has suggested whose.")
    return [Notice(happened.format(names=listing(names, WHOLE_CLASS)), say)]
