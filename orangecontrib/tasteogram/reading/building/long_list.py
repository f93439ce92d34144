"""A row for each pick or rating: person, item, and perhaps rating and time, in any order."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.building import details, labels
from orangecontrib.tasteogram.reading.building.entries import Keys, from_entries
from orangecontrib.tasteogram.reading.building.times import times_of
from orangecontrib.tasteogram.reading.building.values import Cells, checked_values, is_rated
from orangecontrib.tasteogram.reading.cells import NOTHING, plain
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.roles import Role


def from_long_list(frame: Frame, base: str, notes: list[str], progress: Progress) -> Preferences:
    names, titles = frame.having(Role.NAMES), frame.having(Role.TITLES)
    year = [column for column in frame.columns if column.place == frame.roles.year]
    people = _keys(frame, names, frame.having(Role.PERSON_ID), [], notes)
    progress(0.3)
    items = _keys(frame, titles, frame.having(Role.ITEM_ID), year, notes)
    progress(0.6)
    values = _values(frame)
    if not frame.roles.exact:
        given, has_ratings = ~np.isnan(values), bool(frame.having(Role.RATINGS))
        nameless = given & (items.index >= 0)
        people = _filled_in(frame, names[0], people, nameless, notes)
        untitled = given & (people.index >= 0)
        items = _filled_in(frame, titles[0], items, untitled, notes)
        if not has_ratings:  # a name alone picked nothing, and a title alone was picked by nobody
            nameless &= np.bincount(items.index + 1)[items.index + 1] > 1
            untitled[:] = False
        for column, keys, rows in ((names[0], people, nameless), (titles[0], items, untitled)):
            if (slips := rows & (keys.index < 0)).any() and "" not in frame.roles.missing:
                raise labels.no_name(frame.cell_name(int(slips.argmax()), column))
    about = details.fields(
        frame, details.from_columns(frame, items.index, len(items.names)), base, notes
    )
    about["person_ids"] = details.person_ids(frame, people.names, people.index)
    progress(0.7)
    when = next(
        (
            times_of(c, frame.roles.dayfirst, part(progress, 0.7, 1))
            for c in frame.having(Role.TIME)
        ),
        None,
    )
    return from_entries(people, items, values, notes, when, rated=is_rated(frame.roles), **about)


def _keys(
    frame: Frame, naming: list[Column], ids: list[Column], year: list[Column], notes: list[str]
) -> Keys:
    """Rows are about the same person, or item, if they have the same id or else the same name."""
    exact = frame.roles.exact
    by_id = bool(ids) and not exact
    telling = ids[:1] if by_id else naming + year
    which, first, counts = _alike(telling, by_code=exact)
    cells = [list(map(frame.sheet.text, column.spread()[first].tolist())) for column in telling]
    if not exact:
        cells = [["" if plain(cell) in NOTHING else cell for cell in texts] for texts in cells]
    given = labels.joined(cells[: len(naming)], exact)
    if not exact and not by_id and not _are_codes(given):
        tally: Counter[str] = Counter()
        for text, count in zip(given, counts.tolist()):
            tally[text] += count
        given = list(map(labels.spellings(tally, notes).__getitem__, given))
    if year and not by_id:
        given = labels.with_years(given, labels.whole_numbers(cells[-1]))
    position = {"": -1}
    index = np.array([position.setdefault(text, len(position) - 1) for text in given], dtype=int)
    keys = Keys(list(position)[1:], index[which])
    if not by_id:
        return keys

    def of_each(column: Column) -> list[str]:
        codes = details.first_filled(column, keys.index, len(keys.names))
        return list(map(frame.sheet.text, codes.tolist()))

    names = labels.joined(list(map(of_each, naming)), exact)
    names = [name or number for name, number in zip(names, keys.names)]
    if year:
        names = labels.with_years(names, labels.whole_numbers(of_each(year[0])))
    return Keys(labels.told_apart(names, notes), keys.index)


def _alike(columns: Sequence[Column], by_code: bool) -> tuple[np.ndarray, ...]:
    """Each row's group of rows with the same cells, and each group's first row and its size.

    Groups are in the order of their first rows, or in that of a category's values if `by_code`.
    """
    codes = columns[0].spread()
    for column in columns[1:]:
        codes = np.unique(codes.astype(np.int64) << 32 | column.spread(), return_inverse=True)[1]
    counts = np.bincount(codes)  # codes are small numbers, so nothing needs sorting
    first, group = np.zeros_like(counts), np.zeros_like(counts)
    first[codes[::-1]] = np.arange(len(codes))[::-1]
    used = np.flatnonzero(counts)
    used = used if by_code else used[np.argsort(first[used])]
    group[used] = np.arange(len(used))
    return group[codes], first[used], counts[used]


def _are_codes(texts: Sequence[str]) -> bool:
    """Unlike names, a7F and A7f may be two."""
    sample = [text for text in texts[: labels.MOST_TYPED] if text]
    return sum(" " not in text and any(map(str.isdigit, text)) for text in sample) > len(sample) / 2


def _values(frame: Frame) -> np.ndarray:
    columns = frame.having(Role.RATINGS)
    if len(columns) > 1:
        raise Refusal(_("A long list has one column of ratings. Ignore the others."))
    if not columns or not len(columns[0]):
        return np.full(len(frame), np.nan if is_rated(frame.roles) else 1.0)
    values = np.full(len(frame), np.nan)
    values[columns[0].rows] = checked_values(Cells(frame, columns), frame.roles)
    return values


def _filled_in(
    frame: Frame, column: Column, keys: Keys, rows: np.ndarray, notes: list[str]
) -> Keys:
    """A name may be typed once, or in a merged cell, for a run of rows."""
    given = keys.index >= 0
    missing = rows & ~given
    if missing.any() and given[0] and given.sum() == len(keys.names) <= missing.sum() * 2:
        note = _("Empty cells in {column} are read as the name above them.")
        notes.append(note.format(column=column.name))
        return Keys(keys.names, keys.index[given][np.cumsum(given) - 1])
    return keys
