"""Rows of an Item List that are one item, as a library's copies and editions of a book are.

Two rows with one title may also be two books. They are taken for copies only if they share
something rare, such as an ISBN, a blurb or an author, or if they differ in nothing.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from orangecontrib.tasteogram.core.names import match_key, without_repeat_number
from orangecontrib.tasteogram.core.preferences import Preferences

RARE = 0.05
"""A value is rare if at most this share of the other titles has it."""


def originals(item_list: Preferences) -> np.ndarray:
    """For each item, the position of the first item that it is a copy of, or else its own."""
    titles = [match_key(without_repeat_number(title)) for title in item_list.items]
    found = np.arange(len(titles))
    if len(set(titles)) == len(titles):
        return found

    details = [*item_list.ids.values(), *item_list.attributes.values(), item_list.pictures]
    columns = [[_or_none(cell) for cell in column] for column in details if column]
    rare_values = [_rare_values(column, titles) for column in columns]
    first_with: dict[object, int] = {}
    for item, title in enumerate(titles):
        cells = tuple(column[item] for column in columns)
        rare_cells = [
            (place, cell) for place, cell in enumerate(cells) if cell in rare_values[place]
        ]
        signs = [(title, "all", cells), *((title, "rare", cell) for cell in rare_cells)]
        found[item] = min(first_with.get(sign, item) for sign in signs)
        for sign in signs:
            first_with.setdefault(sign, found[item])
    return found


def _or_none(cell: str | float) -> str | float | None:
    """None for an empty cell, which among numbers is NaN."""
    is_empty = not cell if isinstance(cell, str) else np.isnan(cell)
    return None if is_empty else cell


def _rare_values(column: Sequence[Any], titles: Sequence[str]) -> set[Any]:
    title_counts = Counter(cell for cell, _title in set(zip(column, titles)) if cell is not None)
    most = 1 + RARE * (len(set(titles)) - 1)
    return {cell for cell, count in title_counts.items() if count <= most}
