"""What kind of attribute a column of texts is, and so what its cells are cut into.

    value      Teal, John                  the cell as a whole
    keywords   dragons; magic, school      the parts between ; , | and the ends of lines
    text       A dragon goes to school.    its words

The kind is guessed from the cells, unless the user has said it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import Literal

from orangecontrib.tasteogram.core.data.words import without_markup, words_in
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.settings import OneOf, check
from orangecontrib.tasteogram.i18n import _

Kind = Literal["value", "keywords", "text"]
Kinds = tuple[tuple[str, Kind], ...]
"""Names of attributes, and the kinds that the user has said that they are."""

KINDS = OneOf.named(
    value=lambda: _("one value"), keywords=lambda: _("keywords"), text=lambda: _("free text")
)

SAMPLE = 1_000
"""A guess goes by about so many of the different cells."""
FEWEST_WORDS = 6
"""A usual cell of free text has at least so many words. A title in another language has fewer."""
LONGEST_KEYWORD = 3
"""A usual keyword has at most so many words. A sentence has more between its commas."""
LONGEST_NAME = 100
"""The name of a series has at most so many letters."""
MOVING = 0.2
"""Commas part keywords if a larger share of the parts is out of its usual place."""

_BETWEEN_ENTRIES = re.compile(r"[;|\n；]")
_COMMA = re.compile(r"[,，、،]")
_YEARS_OF_A_LIFE = re.compile(r", ?\d{4}[-–].*")
"""What a library puts after an author's name, as in "Teal, John, 1950-"."""
_VOLUME = re.compile(r"(?: ?[,;:#(-] ?(?:[^\W\d]+\.? ?)?#?| )\d{1,3}\)?$")
"""The end of "Dark #2", "Dark ; 2", "Dark, vol. 2", "Dark (2)" and "Dark 2"."""
_END_OF_A_WORD = re.compile(r"(?<=\S)(?=\W|$)")


def without_volumes(cells: Sequence[str]) -> Sequence[str]:
    """The cells, with just its name in place of each volume of a series.

    Once "Dark #1" and "Dark #2" have shown the series, "Dark, Book Five" is of it too.
    """
    series = _series_in(cells)
    if not series:
        return cells

    def series_of(cell: str) -> str:
        ends = _END_OF_A_WORD.finditer(cell, endpos=LONGEST_NAME)
        longest_first = reversed([match_key(cell[: end.start()]) for end in ends])
        return next((series[start] for start in longest_first if start in series), cell)

    named = {cell: series_of(cell) for cell in set(cells)}
    return [named[cell] for cell in cells]


def _series_in(cells: Sequence[str]) -> dict[str, str]:
    """The names of the series, by their `match_key`, if the cells' last numbers count volumes.

    They do if a name comes with several numbers, and each number has few items. Year 4 and Year 5
    are groups, and no series: many items have each, or else nearly all the items have one.
    """
    filled = [cell.strip() for cell in cells if cell.strip()]
    times = Counter(cell for cell in filled if len(cell) <= LONGEST_NAME)
    names = {cell: _VOLUME.sub("", cell) for cell in sorted(times)}
    names = {cell: name for cell, name in names.items() if name not in ("", cell)}
    numbers_by_name = Counter(map(match_key, names.values()))
    volume_counts = [count for count in numbers_by_name.values() if count > 1]
    if not volume_counts:
        return {}
    are_many_alike = median(times[cell] for cell in names) >= median(volume_counts)
    numbered_count = sum(times[cell] for cell in names)
    is_one_scale = len(volume_counts) == 1 and numbered_count > len(cells) / 2
    if are_many_alike or is_one_scale:
        return {}
    return {match_key(name): name for name in names.values()}


def as_kinds(given: Mapping[str, Kind] | Kinds) -> Kinds:
    """A method's setting, as sorted pairs, which can be hashed. An unknown kind is refused."""
    for kind in dict(given).values():
        check("kinds", kind, KINDS)
    return tuple(sorted(dict(given).items()))


def guessed_kind(cells: Sequence[str]) -> Kind:
    sample = _sample(cells)
    if _is_free_text(cells, sample):
        return "text"
    has_several_entries = any(len(_parts(cell, _BETWEEN_ENTRIES)) > 1 for cell in set(cells))
    has_commas = any(_COMMA.search(cell) for cell in sample)
    if has_several_entries or (has_commas and not _are_commas_in_names(sample)):
        return "keywords"
    return "value"


def values_in(cells: Sequence[str], kind: Kind) -> list[list[str]]:
    """Each cell's keywords, if it is of that kind; or else the cell itself, unless it is empty."""
    if kind != "keywords":
        return [[cell.strip()] if cell.strip() else [] for cell in cells]
    keywords = [_parts(cell, _BETWEEN_ENTRIES) for cell in cells]
    is_parted_by_other_signs = any(len(entries) > 1 for entries in keywords)
    if is_parted_by_other_signs and _are_commas_in_names(_sample(cells)):
        return keywords  # as in "Teal, John; Gray, Ann"
    return [[word for entry in entries for word in _parts(entry, _COMMA)] for entries in keywords]


def _sample(cells: Iterable[str]) -> list[str]:
    """Some of the different cells that are not empty, whatever the order of the rows."""
    different = sorted({cell for cell in cells if cell.strip()})
    return different[:: len(different) // SAMPLE + 1]


def _parts(text: str, separator: re.Pattern[str]) -> list[str]:
    return [part.strip() for part in separator.split(text) if part.strip()]


def _is_free_text(cells: Sequence[str], sample: list[str]) -> bool:
    """Whether the cells are long, are mostly one of a kind, and are no lists of short phrases."""
    if not sample:
        return False
    word_counts = [len(words_in(cell)) for cell in sample]
    if median(word_counts) < FEWEST_WORDS:
        return False
    times = Counter(cells)
    if median(times[cell] for cell in sample) > 1:
        return False  # a long label, such as a publisher's name
    texts = map(without_markup, sample)  # whose semicolons part nothing
    entries = [entry for text in texts for entry in _parts(text, _BETWEEN_ENTRIES)]
    phrase_count = sum(len(_parts(entry, _COMMA)) for entry in entries)
    return sum(word_counts) > LONGEST_KEYWORD * phrase_count


def _are_commas_in_names(sample: list[str]) -> bool:
    """Whether a comma lies within one name, as in "Teal, John", and not between two keywords.

    A name has two parts, which keep their places: Teal is always first, and John always second.
    Keywords come in any number, and Comedy is sometimes first, sometimes second, sometimes alone.
    """
    entries = {match_key(entry) for cell in sample for entry in _parts(cell, _BETWEEN_ENTRIES)}
    parted = [_parts(_YEARS_OF_A_LIFE.sub("", entry), _COMMA) for entry in entries]
    with_commas = [parts for parts in parted if len(parts) > 1]
    if sum(len(parts) > 2 for parts in with_commas) > MOVING * len(with_commas):
        return False

    places = defaultdict[str, Counter[int | None]](Counter)
    for parts in parted:
        for place, part in enumerate(parts):
            places[part][place if len(parts) > 1 else None] += 1
    out_of_place = sum(own.total() - max(own.values()) for own in places.values())
    return out_of_place <= MOVING * sum(map(len, with_commas))
