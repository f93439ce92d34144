"""What an Item List adds to data that has only titles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.guessing import title_columns
from orangecontrib.tasteogram.core.given import ids_found
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, listing, ngettext


class Match(NamedTuple):
    positions: np.ndarray
    """Each title's position in the list, or -1."""
    labels: Sequence[str]
    """The list's column that the titles were found in."""
    id_column: str = ""
    """That column's name, if the "titles" are the list's ids."""


def with_item_list(
    data: Preferences, item_list: Preferences, may_be_cards: bool = True
) -> Preferences:
    """Add the pictures, attributes and items that `data` lacks. Its picks stay as they are."""
    positions, labels, id_column = matched(data.items, item_list)
    notes, retitle = [], bool(id_column)
    if may_be_cards and not item_list.ids and (positions < 0).all():
        # A list with no ids has only the numbers on its printed cards to be known by.
        numbers = Names.numbered(len(item_list.items))
        places = numbers.match(data.items)
        if len(places) and (places >= 0).mean() >= 0.5:
            notes.append(_("The items' numbers are read as their places in the Item List."))
            positions, labels, retitle = places, numbers, True
    if unmatched := data.items.at(np.flatnonzero(positions < 0)):
        note = ngettext(
            "This title is not in the Item List: {titles}.",
            "These titles are not in the Item List: {titles}.",
            len(unmatched),
        )
        notes.append(note.format(titles=listing(unmatched)))
    new = np.setdiff1d(np.arange(len(item_list.items)), positions)
    if len(new) and (positions >= 0).any():
        note = ngettext(
            "{count} item is only in the Item List. It is kept as a new item.",
            "{count} items are only in the Item List. They are kept as new items.",
            len(new),
        )
        notes.append(note.format(count=len(new)))
        titles = [*data.items, *(labels[at] or item_list.items[at] for at in new.tolist())]
        data, positions = (
            data.grown(data.people, Names(distinct(titles))),
            np.append(positions, new),
        )
    if id_column:  # first, and for those that the list lacks too
        own = [
            labels[at] if at >= 0 else title for title, at in zip(data.items, positions.tolist())
        ]
        data = replace(data, ids={id_column: tuple(own), **data.ids})
    elif item_list.ids and not data.ids:  # the ids will be the list's, and so of its type
        sides = {*data.text_ids} - {"items"} | {*item_list.text_ids} & {"items"}
        data = replace(data, text_ids=tuple(sorted(sides)))
    data = with_details_at(data, item_list, positions, retitle)
    return replace(data, notes=(*data.notes, *notes))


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


def matched(titles: Names, item_list: Preferences) -> Match:
    """The list may have the titles in a second language, or the ids that MovieLens uses."""
    best = Match(item_list.items.match(titles), item_list.items)
    others = [(item_list.attributes[name], "") for name in title_columns(item_list)[1:]]
    for column, id_column in [*((ids, name) for name, ids in item_list.ids.items()), *others]:
        if (best.positions >= 0).sum() >= len(titles) / 2:
            break
        labels = Names.of(column)
        found = labels.match(titles)
        if id_column:
            found = np.where(found >= 0, found, ids_found(labels, titles))
        if (found >= 0).sum() > (best.positions >= 0).sum():
            best = Match(found, labels, id_column)
    return best
