"""Whether a table's items are people too, and whether its links then go both ways."""

from dataclasses import replace
from typing import cast, get_args

import numpy as np

from orangecontrib.tasteogram.core.data.friendships import as_friendships, reverses
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import marks, words
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.options import Doubt
from orangecontrib.tasteogram.reading.recognisers.clues import Clues
from orangecontrib.tasteogram.reading.recognisers.columns import Columns
from orangecontrib.tasteogram.reading.recognisers.questions import Question, stem
from orangecontrib.tasteogram.reading.roles import Links, Role, Roles


def with_links_settled(data: Preferences, clues: Clues, roles: Roles) -> Preferences:
    """Settle whether the items are people, and which way their links go.

    That goes by what the user said, by our own mark or by the table; or else we ask.
    """
    links = clues.options.links or _marked(clues) or _found(data, clues, roles)
    if links != "mutual":
        return replace(data, items_are_people=links == "one-way")
    friends = as_friendships(data)
    if friends.values.nnz <= data.values.nnz:
        return friends
    note = _("Each link is read as going both ways, as a friendship does.")
    return replace(friends, notes=(*friends.notes, note))


def _marked(clues: Clues) -> Links | None:
    given = (column.flags.get(marks.LINKS) for column in clues.columns)
    return next((cast(Links, mark) for mark in given if mark in get_args(Links)), None)


def _found(data: Preferences, clues: Clues, roles: Roles) -> Links:
    """`data.items_are_people` so far says only that most names are titles too."""
    names = clues.having(roles, Role.NAMES)
    titles = clues.having(roles, Role.TITLES, Role.ANSWERS)
    header = " ".join(stem(titles[0])) if titles else ""
    if roles.exact:  # our first tables had no mark, and were taken so
        header = data.title_column
    is_said = words.mentions(header, words.FRIEND | words.FOLLOW) or _are_two_ends(names, titles)
    is_shown = data.items_are_people or (is_said and _share_a_name(data))
    if not is_shown:
        if roles.exact or not _may_be_numbered_people(data, names, titles):
            return "none"
        raise _question(data, clues)
    if roles.exact or words.mentions(header, words.FOLLOW):
        return "one-way"
    if words.says(header, words.FRIEND) and roles.layout != "grid":
        return "mutual"

    has_reverse = reverses(data) != np.arange(data.values.nnz)
    is_to_oneself = _are_to_oneself(data)
    if has_reverse.any():  # whoever lists some links both ways has listed all that go so
        return "mutual" if (has_reverse | is_to_oneself).all() else "one-way"
    if is_to_oneself.all():
        return "one-way"
    raise _question(data, clues)


def _are_two_ends(names: Columns, titles: Columns) -> bool:
    """Source and Target, or Person 1 and Person 2."""
    if not names or not titles or not names[0].header:
        return False
    ends = [names[0], titles[0]]
    is_numbered = bool(stem(names[0])) and Question(ends).is_series
    return is_numbered or all(words.says(end.header, words.LINK_END) for end in ends)


def _may_be_numbered_people(data: Preferences, names: Columns, titles: Columns) -> bool:
    """People and films share numbers by chance, but then person 7 picks film 7 now and then."""
    if data.rated or not names or not titles or words.mentions(titles[0].header, words.ITEM):
        return False
    on_both_sides = (data.people.find(data.items) >= 0).sum()
    return on_both_sides > max(data.values.shape) / 2 and not _are_to_oneself(data).any()


def _share_a_name(data: Preferences) -> bool:
    return bool((data.people.match(data.items) >= 0).any())


def _are_to_oneself(data: Preferences) -> np.ndarray:
    return data.people.match(data.items)[data.values.indices] == rows_of(data.values)


def _question(data: Preferences, clues: Clues) -> Doubt:
    """Ask which way the links between people go, with a pair from the data as the example."""
    first = _are_to_oneself(data).argmin()
    pair = {
        "one": shortened(data.people[rows_of(data.values)[first]], 30),
        "other": shortened(data.items[data.values.indices[first]], 30),
    }
    ways: dict[Links, str] = {
        "mutual": _("Both ways, as friendships\n{one} and {other} know each other."),
        "one-way": _("One way, as follows\n{one} follows {other}, who need not follow back."),
        "none": _("The items are no people\n{one} picked {other}."),
    }
    choices = {text.format(**pair): clues.options.adding(links=way) for way, text in ways.items()}
    return Doubt(_("The items seem to be people. It is not said which way the links go."), choices)
