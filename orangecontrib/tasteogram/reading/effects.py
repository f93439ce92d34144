"""What a reading makes of a table, in a sentence or two."""

from collections.abc import Sequence

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.explaining.sentences import items_text
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.cells import number_text, shortened


def effect(data: Preferences, is_detail: bool = False) -> str:
    """ "8 people rated 5 items. Ana gave Up a 5." """
    people = len(data.people)
    items = items_text(len(data.items))
    if not people:
        text = _("No people, just a list of {items}: {titles}.")
        return text.format(items=items, titles=_some(data.items))
    if data.rated:
        size = ngettext("{count} person rated {items}.", "{count} people rated {items}.", people)
    else:
        size = ngettext(
            "{count} person picked from {items}.", "{count} people picked from {items}.", people
        )
    said = [size.format(count=people, items=items)]
    if data.values.nnz:
        said.append(_example(data))
    if data.rated and is_detail:
        said.append(_("A rating above {threshold:g} is a pick.").format(threshold=data.threshold))
    return " ".join(said)


def size_without_values(data: Preferences) -> str:
    """Say how many people and items there are, for a reading whose values are not yet settled."""
    text = ngettext(
        "{count} person answered about {items}: {titles}.",
        "{count} people answered about {items}: {titles}.",
        len(data.people),
    )
    items = items_text(len(data.items))
    return text.format(count=len(data.people), items=items, titles=_some(data.items))


def _example(data: Preferences) -> str:
    """About the first person who has anything."""
    person = int(np.flatnonzero(np.diff(data.values.indptr))[0])
    own, ratings = row_of(data.values, person)
    name = shortened(data.people[person], 30)
    if name.isdecimal():
        name = _("Person {number}").format(number=name)
    elif "@" in data.people[person]:  # the window may well be on a projector
        name = _("Person {number}").format(number=person + 1)
    if not data.rated:
        return _("{name} picked {titles}.").format(name=name, titles=_some(data.items.at(own)))
    title = _some(data.items.at(own[:1]))
    example = _("{name} gave {title} a {rating}.")
    return example.format(name=name, title=title, rating=number_text(ratings[0]))


def _some(titles: Sequence[str]) -> str:
    return listing([shortened(title, 30) for title in titles[:3]], 3, of=len(titles))
