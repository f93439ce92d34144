"""What an Item List adds to data that has only titles."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import number_text


def with_item_list(data: Preferences, item_list: Preferences) -> Preferences:
    """Add the pictures and attributes that `data` lacks. Its people and picks stay as they are."""
    positions, by_number = _matched(data.items, item_list)

    def taken(column: tuple[Any, ...]) -> tuple[Any, ...]:
        unknown = "" if isinstance(column[0], str) else math.nan
        return tuple(column[at] if at >= 0 else unknown for at in positions.tolist())

    if unmatched := data.items.at(np.flatnonzero(positions < 0)):
        note = ngettext(
            "This title is not in the Item List: {titles}.",
            "These titles are not in the Item List: {titles}.",
            len(unmatched),
        )
        data = replace(data, notes=(*data.notes, note.format(titles=listing(unmatched))))
    if not (positions >= 0).any():
        return data
    if by_number:
        titles = [new or old for new, old in zip(taken(item_list.items), data.items)]
        data = replace(data, items=Names(distinct(titles)), title_column=item_list.title_column)
    if item_list.pictures:
        pictures = (data.picture(i) or new for i, new in enumerate(taken(item_list.pictures)))
        data = replace(data, pictures=tuple(pictures))
    added = {
        name: taken(column)
        for name, column in item_list.attributes.items()
        if name not in data.attributes and name != data.title_column
    }
    return replace(data, attributes={**data.attributes, **added})


def _matched(titles: Names, item_list: Preferences) -> tuple[np.ndarray, bool]:
    """Each title's position in the list, or -1; and whether the "titles" are the list's ids.

    The list may have the titles in a second language, or the ids that MovieLens uses.
    """
    best, by_number = item_list.items.match(titles), False
    for name, column in item_list.attributes.items():
        is_id = words.says_id(name) or words.mentions(name, words.ID)
        if (best >= 0).sum() >= len(best) / 2:
            break
        if is_id or name in item_list.title_choices:
            texts = Names(cell if isinstance(cell, str) else number_text(cell) for cell in column)
            found = texts.match(titles)
            if (found >= 0).sum() > (best >= 0).sum():
                best, by_number = found, is_id
    return best, by_number
