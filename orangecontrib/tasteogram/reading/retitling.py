"""Data that was read in one language, for pupils who read another."""

from dataclasses import replace

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets.titles import titles_in


def retitled(data: Preferences, language: str) -> Preferences:
    """With the bundled cards' titles in that language."""
    return replace(data, items=Names(distinct(titles_in(language, data.items, data.pictures))))
