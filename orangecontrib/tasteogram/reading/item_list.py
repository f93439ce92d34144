"""What an Item List adds to data that has only titles."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, listing, ngettext


def with_item_list(
    data: Preferences, item_list: Preferences, may_be_cards: bool = True
) -> Preferences:
    """Add the pictures and attributes that `data` lacks. Its people and picks stay as they are."""
    positions, by_number = matched(data.items, item_list)
    if may_be_cards and not item_list.ids and (positions < 0).all():
        # A list with no ids has only the numbers on its printed cards to be known by.
        places = Names.numbered(len(item_list.items)).match(data.items)
        if len(places) and (places >= 0).mean() >= 0.5:
            note = _("The items' numbers are read as their places in the Item List.")
            data, positions, by_number = replace(data, notes=(*data.notes, note)), places, True
    if unmatched := data.items.at(np.flatnonzero(positions < 0)):
        note = ngettext(
            "This title is not in the Item List: {titles}.",
            "These titles are not in the Item List: {titles}.",
            len(unmatched),
        )
        data = replace(data, notes=(*data.notes, note.format(titles=listing(unmatched))))
    return with_details_at(data, item_list, positions, by_number)


def with_details_at(
    data: Preferences, item_list: Preferences, positions: np.ndarray, retitle: bool = False
) -> Preferences:
    """`positions` has each item's place in the list, or -1."""

    def taken(column: tuple[Any, ...]) -> tuple[Any, ...]:
        unknown = "" if isinstance(column[0], str) else math.nan
        return tuple(column[at] if at >= 0 else unknown for at in positions.tolist())

    def completed(own: Mapping[str, Any], listed: Mapping[str, Any]) -> dict[str, Any]:
        result = dict(own)
        for name in (name for name in listed if name != data.title_column):
            new = taken(listed[name])
            old = own.get(name, new)
            is_alike = isinstance(old[0], str) == isinstance(new[0], str)
            result[name] = tuple(
                b if is_alike and (a == "" or a != a) else a for a, b in zip(old, new)
            )
        return result

    if not (positions >= 0).any():
        return data
    if retitle:
        titles = [new or old for new, old in zip(taken(item_list.items), data.items)]
        data = replace(data, items=Names(distinct(titles)), title_column=item_list.title_column)
    if item_list.pictures:
        pictures = (data.picture(i) or new for i, new in enumerate(taken(item_list.pictures)))
        data = replace(data, pictures=tuple(pictures))
    attributes = completed(data.attributes, item_list.attributes)
    return replace(data, attributes=attributes, ids=completed(data.ids, item_list.ids))


def matched(titles: Names, item_list: Preferences) -> tuple[np.ndarray, bool]:
    """Each title's position in the list, or -1; and whether the "titles" are the list's ids.

    The list may have the titles in a second language, or the ids that MovieLens uses.
    """
    best, by_number = item_list.items.match(titles), False
    others = [(item_list.attributes[name], False) for name in item_list.title_choices[1:]]
    for column, is_id in [*((ids, True) for ids in item_list.ids.values()), *others]:
        if (best >= 0).sum() >= len(best) / 2:
            break
        found = Names.of(column).match(titles)
        if (found >= 0).sum() > (best >= 0).sum():
            best, by_number = found, is_id
    return best, by_number
