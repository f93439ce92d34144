"""A library's catalogue has a row for each copy of a book, and those rows are one item.

Two rows with one title may also be two books. So they must have the same author too, or the same
id. An item keeps the ids of all its editions, in columns such as ISBN, ISBN (2) and ISBN (3).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.building.details import Detail
from orangecontrib.tasteogram.reading.building.entries import Keys, from_entries
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Role


def originals(frame: Frame, titles: Sequence[str]) -> np.ndarray:
    """For each row of an item list, the first row that it is a copy of, or else itself."""
    from scipy.sparse.csgraph import connected_components  # it is slow to import

    attributes = frame.having(Role.ATTRIBUTE)
    authors = [column for column in attributes if words.says(column.header, words.AUTHOR)]
    keys = list(map(match_key, titles))
    telling = [_with_only_authors(_keys_in(column), keys) for column in authors]
    telling += map(_keys_in, frame.having(Role.ITEM_ID))

    # Link each row to the first that has its title and a telling cell. Linked rows are one item.
    links = sp.lil_matrix((len(keys), len(keys)), dtype=bool)
    for cells in telling:
        first_with: dict[tuple[str, str], int] = {}
        for row, (title, cell) in enumerate(zip(keys, cells)):
            first = first_with.setdefault((title, cell), row)
            if cell and first != row:
                links[row, first] = True
    _count, item_of_row = connected_components(links, directed=False)
    _items, first_rows = np.unique(item_of_row, return_index=True)
    return first_rows[item_of_row]


def _keys_in(column: Column) -> list[str]:
    return list(map(match_key, column.texts()))


def _with_only_authors(authors: list[str], titles: list[str]) -> list[str]:
    """An empty cell is taken for its title's author, if the title has just one."""
    known = defaultdict[str, set[str]](set)
    for title, author in zip(titles, authors):
        if author:
            known[title].add(author)
    only_author = {title: min(own) for title, own in known.items() if len(own) == 1}
    return [author or only_author.get(title, "") for title, author in zip(titles, authors)]


def further_ids(frame: Frame, items: Keys) -> Iterator[Detail]:
    """A column for the items' second ids, one for their third, and so on while any has more."""
    for column in frame.having(Role.ITEM_ID):
        ids_of: list[list[str]] = [[] for _title in items.names]
        for item, cell in zip(items.index.tolist(), column.texts()):
            if cell and cell not in ids_of[item]:
                ids_of[item].append(cell)
        for place in range(1, max(map(len, ids_of), default=0)):
            cells = [own[place] if place < len(own) else "" for own in ids_of]
            yield Detail(column.name, Role.ITEM_ID, cells)


def with_editions_joined(data: Preferences, books: np.ndarray) -> tuple[Preferences, np.ndarray]:
    """Make one item of those that are the same of the `books`; -1 is no book.

    Also gives the positions of the items that stay, each of which stands for its book.
    """
    first_of: dict[int, int] = {}
    stand_ins = np.arange(len(books))
    for item in data.items.order.tolist():  # Emma comes before Emma (2)
        if books[item] >= 0:
            stand_ins[item] = first_of.setdefault(books[item], item)
    kept, new_places = np.unique(stand_ins, return_inverse=True)
    if len(kept) == len(books):
        return data, kept

    entries, times = data.events
    joined = from_entries(
        Keys(data.people, rows_of(data.values)[entries]),
        Keys(data.items.at(kept), new_places[data.values.indices[entries]]),
        values=data.values.data[entries] if data.rated else data.counts_of_events(),
        notes=[],
        times=None if data.times is None else times,
        rated=data.rated,
    )
    grids = ("values", "times", "repeats", "counts", "repeat_counts")
    fewer = data.select(people=None, items=kept)
    return replace(fewer, **{name: getattr(joined, name) for name in grids}), kept
