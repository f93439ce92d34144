"""What an Item List adds to data that has only titles."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.data.guessing import title_columns
from orangecontrib.tasteogram.core.data.lookup import ids_found
from orangecontrib.tasteogram.core.names import Names, distinct, match_key, without_repeat_number
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.copies import originals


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
    notes = []
    match = matched(data.items, item_list)
    are_numbers = bool(match.id_column)
    is_unknown = not item_list.ids and (match.positions < 0).all()
    if may_be_cards and is_unknown and (by_card := _matched_as_cards(data.items, item_list)):
        notes.append(_("The items' numbers are read as their places in the Item List."))
        match = by_card
        are_numbers = True
    positions, labels, id_column = match
    if not are_numbers:
        positions = _with_namesakes_by_id(positions, data, item_list)

    if unmatched := data.items.at(np.flatnonzero(positions < 0)):
        note = ngettext(
            "This title is not in the Item List: {titles}.",
            "These titles are not in the Item List: {titles}.",
            len(unmatched),
        )
        notes.append(note.format(titles=listing(unmatched)))
    new, copy_count = _new_items(item_list, positions)
    if copy_count:
        note = ngettext(
            "{count} row of the Item List is another copy of an item, and is left out.",
            "{count} rows of the Item List are other copies of items, and are left out.",
            copy_count,
        )
        notes.append(note.format(count=copy_count))
    if len(new) and (positions >= 0).any():
        note = ngettext(
            "{count} item is only in the Item List. It is kept as a new item.",
            "{count} items are only in the Item List. They are kept as new items.",
            len(new),
        )
        notes.append(note.format(count=len(new)))
        titles = [*data.items, *(labels[at] or item_list.items[at] for at in new.tolist())]
        data = data.grown(data.people, Names(distinct(titles)))
        positions = np.append(positions, new)

    if id_column:  # that column comes first, and has an id for those that the list lacks too
        ids = (labels[at] if at >= 0 else own for own, at in zip(data.items, positions.tolist()))
        data = replace(data, ids={id_column: tuple(ids), **data.ids})
    elif item_list.ids and not data.ids:  # the items' ids will be the list's, and so of its type
        of_items = ["items"] if "items" in item_list.text_ids else []
        of_people = ["people"] if "people" in data.text_ids else []
        data = replace(data, text_ids=(*of_items, *of_people))
    data = with_details_at(data, item_list, positions, retitle=are_numbers)
    return replace(data, notes=(*data.notes, *notes))


def _with_namesakes_by_id(
    positions: np.ndarray, data: Preferences, item_list: Preferences
) -> np.ndarray:
    """Each table numbers its items of one title in its own way, so an id that both have decides."""

    def keys(table: Preferences, id_column: str) -> Iterator[tuple[str, str]]:
        titles = (match_key(without_repeat_number(title)) for title in table.items)
        return zip(titles, table.ids[id_column])

    id_column = next((name for name in data.ids if name in item_list.ids), None)
    if id_column is None:
        return positions
    listed_at: dict[tuple[str, str], int] = {}
    for at, key in enumerate(keys(item_list, id_column)):
        listed_at.setdefault(key, at)
    by_id = (listed_at.get(key, at) for key, at in zip(keys(data, id_column), positions.tolist()))
    return np.fromiter(by_id, positions.dtype)


def _new_items(item_list: Preferences, positions: np.ndarray) -> tuple[np.ndarray, int]:
    """The positions of the listed items that the data lacks; and how many are only copies."""
    original = originals(item_list)
    lacking = np.setdiff1d(np.arange(len(original)), positions)
    new = np.setdiff1d(original[lacking], original[positions[positions >= 0]])
    return new, len(lacking) - len(new)


def _matched_as_cards(titles: Names, item_list: Preferences) -> Match | None:
    """A list with no ids has only the numbers on its printed cards to be known by."""
    numbers = Names.numbered(len(item_list.items))
    positions = numbers.match(titles)
    if len(positions) and (positions >= 0).mean() >= 0.5:
        return Match(positions, numbers)
    return None


def with_details_at(
    data: Preferences, item_list: Preferences, positions: np.ndarray, retitle: bool = False
) -> Preferences:
    """Fill in the pictures, attributes and ids that `data` lacks. With `retitle`, the titles too.

    `positions` has each item's place in the list, or -1.
    """

    def taken(column: tuple[Any, ...]) -> tuple[Any, ...]:
        unknown = "" if isinstance(column[0], str) else math.nan
        return tuple(column[at] if at >= 0 else unknown for at in positions.tolist())

    def completed(own: Mapping[str, Any], listed: Mapping[str, Any]) -> dict[str, Any]:
        result = dict(own)
        for name, column in listed.items():
            if name != data.title_column:
                result[name] = _with_blanks_filled(own.get(name), taken(column))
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


def _with_blanks_filled(own: tuple[Any, ...] | None, listed: tuple[Any, ...]) -> tuple[Any, ...]:
    """The data's own cells win. Text cannot fill in for numbers, nor numbers for text."""
    if own is None:
        return listed
    if isinstance(own[0], str) != isinstance(listed[0], str):
        return own
    return tuple(new if _is_blank(old) else old for old, new in zip(own, listed))


def _is_blank(cell: str | float) -> bool:
    return not cell if isinstance(cell, str) else math.isnan(cell)


def matched(titles: Names, item_list: Preferences) -> Match:
    """Find the titles in the list: among its own titles or, failing that, in another column.

    It may have the titles in a second language, or the ids that MovieLens uses.
    """
    best = Match(item_list.items.match(titles), item_list.items)
    of_ids = [(ids, name) for name, ids in item_list.ids.items()]
    of_titles = [(item_list.attributes[name], "") for name in title_columns(item_list)[1:]]
    for column, id_column in [*of_ids, *of_titles]:
        if (best.positions >= 0).sum() >= len(titles) / 2:
            break
        labels = Names.of(column)
        found = labels.match(titles)
        if id_column:
            found = np.where(found >= 0, found, ids_found(labels, titles))
        if (found >= 0).sum() > (best.positions >= 0).sum():
            best = Match(found, labels, id_column)
    return best
