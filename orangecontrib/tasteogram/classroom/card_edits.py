"""What a teacher changes in a set of cards before a survey starts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets.titles import column_key
from orangecontrib.tasteogram.i18n import pgettext
from orangecontrib.tasteogram.reading.item_list import with_details_at


class CardEdits(TypedDict, total=False):
    """Literals, so that a workflow can hold them. A card is known by its first title."""

    added: list[Sequence[str]]
    """A title and a picture's path, or "", for each."""
    titles: dict[str, str]
    """A card whose new title is "" is dropped."""
    genres: dict[str, str]


def edited(cards: Preferences, edits: CardEdits) -> tuple[Preferences, list[str]]:
    """The cards as they now are, and the first title of each."""
    if added := edits.get("added"):
        titles, pictures = zip(*added)
        pictures = (*map(cards.picture, range(len(cards.items))), *pictures)
        more = Preferences.from_picks({}, distinct([*cards.items, *titles]), notes=cards.notes)
        more = replace(more, title_column=cards.title_column, pictures=pictures * any(pictures))
        cards = with_details_at(more, cards, cards.items.find(more.items))
    if genres := edits.get("genres"):
        tags = tuple(genres.get(title, was) for title, was in zip(cards.items, genres_of(cards)))
        cards = replace(cards, attributes={**cards.attributes, _genre_column(cards): tags})
    titles_now = [edits.get("titles", {}).get(title, title) for title in cards.items]
    cards = cards.select(items=[place for place, title in enumerate(titles_now) if title])
    return replace(cards, items=Names(distinct(filter(None, titles_now)))), list(cards.items)


def genres_of(cards: Preferences) -> list[str]:
    """Each card's, or ""."""
    return list(map(str, cards.attributes.get(_genre_column(cards), [""] * len(cards.items))))


def _genre_column(cards: Preferences) -> str:
    """The column of words that is called Genre in any language; or a name for a new one."""
    for name, cells in cards.attributes.items():
        if column_key(name.capitalize()) == "Genre" and isinstance(cells[0], str):
            return name
    return distinct([*cards.attributes, pgettext("sample", "Genre")])[-1]
