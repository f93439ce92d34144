"""What shapes are given, what they give back, and the steps that several of them take."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, distinct, match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading.cells import shortened
from orangecontrib.tasteogram.reading.frame import Column

Side = Literal["people", "items"]
Role = Literal["person", "item", "picks", "ratings", "picture", "attribute", "time"]
Layout = Literal["grid", "long list", "choices", "person columns", "answers", "item list"]
_MOST_TYPED = 1000


class Unrecognised(Refusal):
    """No shape fits, so another sheet is worth a try."""


@dataclass(frozen=True)
class Hints:
    rows: Side | None = None
    """Who is in the rows; in a long list, who is in the first of its two columns of names."""
    item_list: Preferences | None = None
    base: str = ""
    """The folder, or the link, that relative picture paths start from."""
    progress: Progress = unwatched


@dataclass(frozen=True)
class Found:
    data: Preferences
    layout: Layout
    roles: Mapping[int, Role]
    """What each column was read as; the others are left out."""
    rows: Side | None = None
    """As in `Hints`; None where people and items cannot be swapped."""
    sure: bool = True
    """False if almost any table would have fitted as well."""
    skipped: Sequence[int] = field(default_factory=tuple)
    """Rows of the sheet that the frame has, but that are neither a person nor an item."""


def other_side(side: Side) -> Side:
    return "people" if side == "items" else "items"


def roles(role: Role, columns: Iterable[Column | None]) -> dict[int, Role]:
    return {column.place: role for column in columns if column is not None}


def told_apart(names: Sequence[str], notes: list[str]) -> list[str]:
    """Two pupils with one name stay two pupils, and so do two films with one title."""
    result = distinct(names)
    renamed = [(old, new) for old, new in zip(names, result) if old != new]
    if len(renamed) > 3:
        note = _("Some names appear more than once; the repeats are now {names}.")
        notes.append(note.format(names=listing([new for _old, new in renamed])))
    else:
        note = _("{name} appears more than once; the repeat is now {new}.")
        notes += [note.format(name=old, new=new) for old, new in renamed]
    return result


def spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """One spelling for all that differ only in letter case: the commonest, or the neatest."""
    alike: dict[str, str] = {}

    def merit(text: str) -> tuple[object, ...]:
        return counts[text], not text.islower(), not text.isupper(), text.swapcase()

    for text in counts:
        best = alike.setdefault(key := match_key(text), text)
        if best is not text and merit(text) > merit(best):
            alike[key] = text
    return {text: alike[match_key(text)] for text in counts}


def look_alikes(names: Sequence[str]) -> list[str]:
    """The note on typed names that differ only in accents or punctuation. C and C# do differ."""
    groups: dict[str, list[str]] = {}
    for name in names if len(names) <= _MOST_TYPED else ():
        letters = unicodedata.normalize("NFKD", name).casefold()
        groups.setdefault(re.sub(r"[\s.,:!?'’\-\u0300-\u036f]", "", letters), []).append(name)
    alike = sorted(" / ".join(sorted(group)) for group in groups.values() if len(group) > 1)
    note = _("These are spelled almost alike, but are counted apart: {names}.")
    return [note.format(names=listing(alike, 3))] if alike else []


def from_lists(
    names: Sequence[str], lists: Sequence[Sequence[str]], side: Side, notes: list[str]
) -> Preferences:
    """Each row's name, and the titles that were typed for it; or the other way round."""
    spelled = spellings(Counter(text for texts in lists for text in texts))
    listed = Names(dict.fromkeys(spelled.values()))
    notes += look_alikes(listed)
    picks = {
        name: [spelled[text] for text in texts]
        for name, texts in zip(told_apart(names, notes), lists)
    }
    data = Preferences.from_picks(picks, listed.at(listed.order), notes=tuple(notes))
    if side == "items":
        return Preferences.from_matrix(data.values.T, data.items, data.people, notes=data.notes)
    return data


def left_out(columns: Iterable[Column]) -> list[str]:
    """The note on columns that hold something, but were not used."""
    names = [shortened(column.name) for column in columns if len(column)]
    if not names:
        return []
    note = ngettext(
        "This column is left out: {names}.", "These columns are left out: {names}.", len(names)
    )
    return [note.format(names=listing(names))]


def more_even(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether the first totals are the more nearly equal, as the picks of people are."""

    def spread(totals: np.ndarray) -> float:
        return float(totals.std() / totals.mean()) if totals.any() else 0.0

    return spread(first) < spread(second) - 1e-12


def listed_side(first: Iterable[str], second: Iterable[str], hints: Hints) -> Side | None:
    """What the first names are, if the Item List has clearly more of the one lot."""
    if hints.item_list is None:
        return None
    titles = {match_key(title) for title in hints.item_list.items}
    one, other = (sum(match_key(name) in titles for name in names) for names in (first, second))
    return "items" if one > 2 * other + 1 else "people" if other > 2 * one + 1 else None
