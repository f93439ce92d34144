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
    """The edits as literals, so that a workflow can hold them.

    A card is known by its first title.
    """

    added: list[Sequence[str]]
    """For each new card, its title and the path of its picture, or ""."""
    titles: dict[str, str]
    """A card whose new title is "" is dropped."""
    genres: dict[str, str]


def edited(cards: Preferences, edits: CardEdits) -> tuple[Preferences, list[str]]:
    """Apply the edits. Returns the cards as they now are, and the first title of each."""
    if added := edits.get("added"):
        cards = _with_added(cards, added)
    if genres := edits.get("genres"):
        tags = tuple(genres.get(title, was) for title, was in zip(cards.items, genres_of(cards)))
        cards = replace(cards, attributes={**cards.attributes, _genre_column(cards): tags})

    new_titles = [edits.get("titles", {}).get(title, title) for title in cards.items]
    kept = cards.select(items=[place for place, title in enumerate(new_titles) if title])
    retitled = replace(kept, items=Names(distinct(title for title in new_titles if title)))
    return retitled, list(kept.items)


def _with_added(cards: Preferences, added: list[Sequence[str]]) -> Preferences:
    """The cards with more at the end. Each of `added` is a title and its picture."""
    titles = [*cards.items, *(title for title, _picture in added)]
    pictures = [cards.picture(item) for item in range(len(cards.items))]
    pictures += [picture for _title, picture in added]
    more = Preferences.from_picks({}, distinct(titles), notes=cards.notes)
    more = replace(
        more, title_column=cards.title_column, pictures=tuple(pictures) if any(pictures) else ()
    )
    return with_details_at(more, cards, cards.items.find(more.items))


def genres_of(cards: Preferences) -> list[str]:
    """Each card's genre, or "" for one that has none."""
    return list(map(str, cards.attributes.get(_genre_column(cards), [""] * len(cards.items))))


def _genre_column(cards: Preferences) -> str:
    """The name of the column of words that means Genre in any language; or one for a new column."""
    for name, cells in cards.attributes.items():
        if column_key(name.capitalize()) == "Genre" and isinstance(cells[0], str):
            return name
    return distinct([*cards.attributes, pgettext("sample", "Genre")])[-1]
