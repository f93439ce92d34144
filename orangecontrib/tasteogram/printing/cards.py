"""The deck of cards as every printout numbers it, and the cards themselves, to cut out."""

import math
from collections.abc import Iterable

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.datasets.titles import titles_in
from orangecontrib.tasteogram.fetching.thumbnails import missing_notes, thumbnails
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.printing.paper import FAINT, INK, Box, Paper, check_pages
from orangecontrib.tasteogram.printing.printout import Printout


class Deck:
    """The items as they are printed: number, picture, and title in the page's language.

    Cards are numbered from 1 in the order of the item table, as they are in the survey.
    """

    def __init__(self, items: Preferences, language: str) -> None:
        self.items = items
        self.titles = titles_in(language, items.items, items.pictures)
        self.jpegs: dict[int, bytes] = {}

    def place(self, title: str) -> int:
        """The card's position, which is one less than its number."""
        return self.items.items.position[title]

    def load(self, places: Iterable[int], pixels: int, progress: Progress) -> list[str]:
        """Fetch the pictures of these cards, and return notes about those that could not be had."""
        wanted = {place: self.items.picture(place) for place in places}
        jpegs, missing = thumbnails(wanted.values(), pixels, progress)
        self.jpegs = {place: jpegs[each] for place, each in wanted.items() if each in jpegs}
        return missing_notes(zip(self.items.items.at(list(wanted)), wanted.values()), missing)


COLUMNS, ROWS = 4, 4
MOST_CARDS = 1_000
PIXELS = 400
"""A picture's longer side, which gives 200 dots to the inch."""


def cards(
    items: Preferences, size: str, language: str, sets: int = 1, progress: Progress = unwatched
) -> Printout:
    """Make sets of cards. Each starts on a new page, so that the sets are easy to keep apart."""
    count = len(items.items)
    if not 1 <= count <= MOST_CARDS:
        message = _("A set has from 1 to {limit} cards, and this one would have {count}.")
        raise Refusal(message.format(limit=MOST_CARDS, count=count))
    check_pages(math.ceil(count / (COLUMNS * ROWS)) * sets)
    deck = Deck(items, language)
    notes = deck.load(range(count), PIXELS, part(progress, 0, 0.7))
    with speaking(language):
        paper = Paper(size, _("Cards"))
    cells = paper.room.grid(COLUMNS, ROWS)
    for page in blocks(count, len(cells), part(progress, 0.7, 1)):
        paper.cut_lines(cells[: page.stop - page.start])
        for place, cell in zip(range(page.start, page.stop), cells):
            _card(paper, cell.inset(3), deck, place)
        paper.turn()
    return paper.finished(notes, copies=sets)


def _card(paper: Paper, box: Box, deck: Deck, place: int) -> None:
    """Draw one card. With no picture, its title takes the picture's place."""
    cover, foot = box.cut_top(box.height - 14)
    number, title = foot.below(1).cut_left(10)
    badge = Box(number.left, number.centre[1] - 4.5, 9, 9)
    if place in deck.jpegs:
        paper.picture(cover, deck.jpegs[place])
        paper.text(title, deck.titles[place], 10, bold=True, centred=True)
    else:
        paper.frame(cover, line=None, fill=FAINT, radius=3)
        paper.text(cover.inset(2), deck.titles[place], 15, bold=True, centred=True)
    paper.frame(badge, line=INK, radius=4.5, weight=1)
    digits = str(place + 1)
    paper.text(badge.inset(0.8, 2), digits, 12 if len(digits) < 3 else 8, bold=True, centred=True)
