"""The titles of the bundled cards, in another language than they were read in."""

import csv
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from orangecontrib.tasteogram.datasets import SAMPLES
from orangecontrib.tasteogram.i18n import languages, pgettext, speaking


def cover_name(picture: str) -> str:
    """For example "frozen", for frozen.png and for a survey's copy of it, 17.frozen.jpg."""
    return Path(picture).stem.rpartition(".")[2]


@cache
def _translations() -> dict[tuple[str, str], dict[str, str]]:
    """By a card's cover and its title in any language: its title in each language."""
    found: dict[tuple[str, str], dict[str, str]] = {}
    for sample in SAMPLES.values():
        with sample.path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                titles = {}
                for code in languages():
                    with speaking(code):
                        titles[code] = pgettext("sample", row["Title"])
                found |= {(cover_name(row["Picture"]), title): titles for title in titles.values()}
    return found


def titles_in(language: str, titles: Sequence[str], pictures: Sequence[str]) -> list[str]:
    """A bundled card is known by its picture and title together. Other titles stay as they are."""
    return [
        _translations().get((cover_name(picture), title), {}).get(language, title)
        for title, picture in zip(titles, pictures or [""] * len(titles))
    ]
