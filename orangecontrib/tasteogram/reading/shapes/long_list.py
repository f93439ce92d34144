"""A row for each pick or rating: person, item, and perhaps rating and time, in any order."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import blocks
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import NOTHING, Kind, plain, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.base import (
    Found,
    Hints,
    Side,
    left_out,
    listed_side,
    look_alikes,
    more_even,
    roles,
    spellings,
    told_apart,
)
from orangecontrib.tasteogram.reading.shapes.choices import header_doubt
from orangecontrib.tasteogram.reading.shapes.long_columns import Parts, find_parts
from orangecontrib.tasteogram.reading.shapes.marks import Marks


@dataclass
class _Keys:
    """The people, or the items."""

    columns: list[Column]
    names: list[str]
    index: np.ndarray
    """For each row a position in `names`, or -1."""
    notes: list[str] = field(default_factory=list)

    @property
    def totals(self) -> np.ndarray:
        return np.bincount(self.index[self.index >= 0])

    @property
    def first_rows(self) -> np.ndarray:
        rows = np.flatnonzero(self.index >= 0)[::-1]
        first = np.zeros(len(self.names), dtype=np.intp)
        first[self.index[rows]] = rows
        return first


def long_list(frame: Frame, hints: Hints) -> Found | None:
    parts = find_parts(frame)
    if parts is None:
        return None
    _refuse_overflow(frame, parts)
    people = _keys(parts.first)
    hints.progress(0.3)
    items = _keys(parts.second)
    hints.progress(0.6)
    notes = header_doubt(frame) if not parts.rating else []
    side = None
    if not parts.headed:
        side = hints.rows or _guess(frame, people, items, hints, notes)
        if side == "items":
            people, items = items, people
    notes += people.notes + items.notes

    values = _values(frame, parts.rating, notes)
    _fill_in_names(frame, people, items, parts, values, notes)
    rows = np.flatnonzero((people.index >= 0) & (items.index >= 0) & ~np.isnan(values))
    rated = bool(((values[rows] != 0) & (values[rows] != 1)).any())
    rows = _last_of_repeats(rows, people, items, parts, hints, notes)
    shape = (len(people.names), len(items.names))
    matrix = sp.csr_matrix((values[rows], (people.index[rows], items.index[rows])), shape=shape)
    hints.progress(0.9)

    first_rows = items.first_rows
    about = [c for c in parts.rest if _describes(c, items, first_rows)]
    details, used = labels.item_details(items.columns[-1], about, hints, notes, first_rows)
    notes += left_out(c for c in parts.rest if c not in about and not c.is_email)
    data = Preferences.from_matrix(
        matrix, people.names, items.names, rated=rated, notes=tuple(notes), **details
    )
    used |= roles("person", people.columns) | roles("item", items.columns)
    used |= roles("ratings" if rated else "picks", [parts.rating]) | roles("time", [parts.time])
    return Found(data, "long list", used, side)


def _keys(columns: list[Column]) -> _Keys:
    """From a column of names or ids; from an id and its name; or from name and surname."""
    column, named = columns[0], columns[-1]
    codes = column.spread().astype(np.int64)
    by_id = words.mentions(column.header, words.ID) or column.is_marks
    if len(columns) > 1 and not by_id:
        codes = codes << 32 | named.spread()
    known, first, which, counts = np.unique(
        codes, return_index=True, return_inverse=True, return_counts=True
    )
    order = np.argsort(first)

    def texts(of: Column) -> list[str]:
        cells = [of.sheet.text(code) for code in of.spread()[first[order]].tolist()]
        return labels.whole_numbers(["" if plain(cell) in NOTHING else cell for cell in cells])

    given = texts(column)
    if len(columns) > 1 and not by_id:
        given = [f"{name} {surname}".strip() for name, surname in zip(given, texts(named))]
    if not by_id:  # ids may differ in letter case alone
        tally = dict.fromkeys(given, 0)
        for text, count in zip(given, counts[order].tolist()):
            tally[text] += count
        given = list(map(spellings(tally).__getitem__, given))
    position = {"": -1}
    index = np.empty(len(known), dtype=np.int64)
    index[order] = [position.setdefault(text, len(position) - 1) for text in given]
    keys = _Keys(columns, list(position)[1:], index[which])
    if not by_id:
        keys.notes += look_alikes(keys.names)
    if len(columns) > 1 and by_id:
        names = map(named.sheet.text, named.spread()[keys.first_rows].tolist())
        keys.names = told_apart([new or old for new, old in zip(names, keys.names)], keys.notes)
    return keys


def _guess(frame: Frame, first: _Keys, second: _Keys, hints: Hints, notes: list[str]) -> Side:
    if side := listed_side(first.names, second.names, hints):
        return side
    one, other = first.columns[0], second.columns[0]
    # MovieLens, and lists that copy it, have the people first.
    usual = frame.header_row is None and one.is_marks and other.is_marks
    repeated = second.totals.max(initial=0) > 1
    swapped = not usual and repeated and more_even(second.totals, first.totals)
    note = _(
        "That {column} holds the people is a guess. If it is wrong, swap people and items, or "
        "head the columns Person and Item."
    )
    notes.append(note.format(column=(other if swapped else one).name))
    return "items" if swapped else "people"


def _refuse_overflow(frame: Frame, parts: Parts) -> None:
    """An unquoted "Monsters, Inc." or 4,5 spills into a column that the table does not have."""
    for column in parts.rest:
        if not column.header and len(column) < len(frame) and column is frame.columns[-1]:
            message = _(
                'Cell {cell} holds "{text}", but its column has no header. If a comma split a '
                "title or a number there, put that in quotation marks."
            )
            cell, text = frame.cell_name(column.rows[0], column), frame.sheet.text(column.codes[0])
            raise Refusal(message.format(cell=cell, text=shortened(text)))


def _values(frame: Frame, rating: Column | None, notes: list[str]) -> np.ndarray:
    if rating is None or not len(rating):
        return np.ones(len(frame))
    marks = Marks(frame.sheet, rating.codes, lambda at: frame.cell_name(rating.rows[at], rating))
    values = np.full(len(frame), np.nan)
    values[rating.rows] = marks.checked(len(rating) < len(frame), notes)
    return values


def _fill_in_names(
    frame: Frame, people: _Keys, items: _Keys, parts: Parts, values: np.ndarray, notes: list[str]
) -> None:
    """A name may be typed once, or in a merged cell, for a run of rows. Other gaps are slips."""
    for keys, other in ((people, items), (items, people)):
        given = keys.index >= 0
        missing = ~given & ~np.isnan(values) & (other.index >= 0)
        if not missing.any():
            continue
        column = keys.columns[0]
        if given[0] and given.sum() == len(keys.names) <= missing.sum() * 2:
            keys.index = keys.index[given][np.cumsum(given) - 1]
            note = _("Empty cells in {column} are read as the name above them.")
            notes.append(note.format(column=column.name))
        elif keys is people or parts.rating is not None:  # else someone who picked nothing
            raise labels.no_name(frame.cell_name(int(missing.argmax()), column))


def _last_of_repeats(
    rows: np.ndarray, people: _Keys, items: _Keys, parts: Parts, hints: Hints, notes: list[str]
) -> np.ndarray:
    """The last is the latest if there are times, and the lowest in the file otherwise."""
    pairs = people.index[rows] * len(items.names) + items.index[rows]
    order = np.argsort(pairs, kind="stable")
    rows, pairs = rows[order], pairs[order]
    again = np.append(pairs[1:] == pairs[:-1], False)[: len(pairs)]
    if not again.any():
        return rows
    repeated = np.flatnonzero(again | np.roll(again, 1))
    if parts.time is not None:
        times = _times(parts.time, rows[repeated], hints)
        if not np.isnan(times).any():
            rows[repeated] = rows[repeated][np.lexsort((times, pairs[repeated]))]
    examples = np.unique(pairs[again])
    named = [
        f"{people.names[person]}: {items.names[item]}"
        for person, item in zip(*np.divmod(examples[:3], len(items.names)))
    ]
    if parts.rating is None:
        note = ngettext(
            "{count} pick is listed more than once, and counts once ({examples}).",
            "{count} picks are listed more than once, and count once ({examples}).",
            len(examples),
        )
    else:
        note = ngettext(
            "{count} rating was given more than once; the last one counts ({examples}).",
            "{count} ratings were given more than once; the last ones count ({examples}).",
            len(examples),
        )
    more = ["…"] * (len(examples) > len(named))
    notes.append(note.format(count=len(examples), examples=listing(named + more)))
    return rows[~again]


def _times(column: Column, rows: np.ndarray, hints: Hints) -> np.ndarray:
    """Numbers, and dates with the year first. 3/2/2026 could be either month, so it is NaN."""

    def time(text: str) -> float:
        try:
            return datetime.fromisoformat(text.replace("/", "-")).replace(tzinfo=UTC).timestamp()
        except ValueError:
            return np.nan

    parse = value_of if column.share(Kind.NUMBER) > 0.5 else time
    codes, times = column.spread()[rows], np.empty(len(rows))
    for block in blocks(len(rows), 20_000, lambda share: hints.progress(0.8)):
        times[block] = [parse(column.sheet.texts[code]) for code in codes[block].tolist()]
    return times


def _describes(column: Column, items: _Keys, first_rows: np.ndarray) -> bool:
    """Whether the column is the same in all the rows of an item."""
    if column.is_numbering or words.says(column.header, words.ABOUT_PEOPLE - {"year", "leto"}):
        return False
    codes, given = column.spread(), items.index >= 0
    same = codes[given] == codes[first_rows][items.index[given]]
    if column.is_pictures:  # it may be typed just once
        same |= codes[given] == 0
    return bool(same[codes[first_rows][items.index[given]] != 0].sum() > 0.9 * len(column) > 0)
