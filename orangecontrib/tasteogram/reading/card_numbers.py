"""The numbers of printed cards, as someone types them from a pupil's sheet: 3 6 9, or 3=5 6=2."""

import re

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.cells import shortened

_BETWEEN_CARDS = re.compile(r"[\s,;./+]+")
"""What may part two cards. It has the signs of a number pad too, which has no space."""
_BEFORE_STARS = re.compile(r"\s*[=:*]\s*")
_CARD = re.compile(r"#?(\d{1,6})(?:=(\d{1,6}))?")
LARGEST = 999_999
"""The largest number that can be typed for a card."""


def are_cards(text: str) -> bool:
    """Whether the text has the form of cards' numbers, be there such cards or not."""
    typed = _words(text)
    return bool(typed) and all(map(_CARD.fullmatch, typed))


def without_decimals(cell: str) -> str:
    """A spreadsheet may write card 3 as 3.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def _words(text: str) -> list[str]:
    return list(filter(None, _BETWEEN_CARDS.split(_BEFORE_STARS.sub("=", text))))


def typed_cards(text: str, count: int) -> dict[int, int | None]:
    """The typed cards in their order: by each number, from 1 to `count`, its stars or None."""
    cards: dict[int, int | None] = {}
    for word in _words(text):
        if not (found := _CARD.fullmatch(word)):
            raise Refusal(_('"{word}" is not the number of a card.').format(word=shortened(word)))
        number = int(found[1])
        if not 1 <= number <= count:
            message = _("There is no card {number}. The cards go from 1 to {count}.")
            raise Refusal(message.format(number=number, count=count))
        if number in cards:
            raise Refusal(_("Card {number} is there twice.").format(number=number))
        cards[number] = int(found[2]) if found[2] else None
    return cards
