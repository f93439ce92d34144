"""The cards as they are printed: number, picture, and title in the page's language."""

from collections.abc import Iterable

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.datasets.titles import titles_in
from orangecontrib.tasteogram.fetching.thumbnails import missing_notes, thumbnails


class Deck:
    """Cards are numbered in the order of the item table, as they are in the survey."""

    def __init__(self, items: Preferences, language: str) -> None:
        self.items = items
        self.titles = titles_in(language, items.items, items.pictures)
        self.jpegs: dict[int, bytes] = {}

    def place(self, title: str) -> int:
        return self.items.items.position[title]

    def load(self, places: Iterable[int], pixels: int, progress: Progress) -> list[str]:
        """Get these cards' pictures. Returns a note about those that could not be had."""
        wanted = {place: self.items.picture(place) for place in places}
        jpegs, missing = thumbnails(wanted.values(), pixels, progress)
        self.jpegs = {place: jpegs[each] for place, each in wanted.items() if each in jpegs}
        return missing_notes(zip(self.items.items.at(list(wanted)), wanted.values()), missing)
