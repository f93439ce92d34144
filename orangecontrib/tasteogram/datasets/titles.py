"""The titles of the bundled cards, in another language than they were read in."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.i18n import languages, pgettext, speaking, whole_languages


def cover_name(picture: str) -> str:
    """For example "frozen", for frozen.png and for a survey's copy of it, 17.frozen.jpg."""
    return Path(picture).stem.rpartition(".")[2]


def copy_name(picture: str) -> str:
    """The `cover_name` as it can stand in the file name of a copy, which keeps it translatable."""
    return re.sub("[^a-z0-9-]", "", cover_name(picture))[:60] or "card"


def _in_each(codes: Iterable[str], text: str) -> dict[str, str]:
    """By each language's code, a bundled text in that language."""
    said = {}
    for code in codes:
        with speaking(code):
            said[code] = pgettext("sample", text)
    return said


@cache
def _rows() -> list[dict[str, str]]:
    texts = (sample.path.read_text(encoding="utf-8") for sample in SAMPLES.values())
    return [row for text in texts for row in csv.DictReader(text.splitlines()) if "Title" in row]


def _spellings(column: str) -> Iterable[str]:
    return _in_each(whole_languages(), column).values()


@cache
def _english_names() -> dict[str, str]:
    return {said: column for column in set().union(*_rows()) for said in _spellings(column)}


def column_spellings(name: str) -> set[str]:
    """A bundled column's name in every language, so that a setting for it holds in all."""
    return {name, *_spellings(column_key(name))}


def column_key(name: str) -> str:
    """The same for a bundled column in any language."""
    return _english_names().get(name, name)


@cache
def _translations() -> dict[tuple[str, str], dict[str, str]]:
    """By a card's cover and its title in any language: its title in each language."""
    found: dict[tuple[str, str], dict[str, str]] = {}
    for row in _rows():
        titles = _in_each(languages(), row["Title"])
        found |= {(cover_name(row["Picture"]), title): titles for title in titles.values()}
    return found


def titles_in(language: str, titles: Sequence[str], pictures: Sequence[str]) -> list[str]:
    """A bundled card is known by its picture and title together. Other titles stay as they are."""
    return [
        _translations().get((cover_name(picture), title), {}).get(language, title)
        for title, picture in zip(titles, pictures or [""] * len(titles))
    ]


def retitled(data: Preferences, language: str) -> Preferences:
    """The data with the bundled cards' titles in that language."""
    return replace(data, items=Names(distinct(titles_in(language, data.items, data.pictures))))
