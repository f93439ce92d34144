"""The blind test on paper: each pupil's cards to tick, and a place to count the ticks."""

import math
from string import ascii_uppercase

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.experiments.blind_test import Design, Hand
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.printing.cards import Deck
from orangecontrib.tasteogram.printing.paper import (
    ACCENT,
    FAINT,
    GREY,
    Box,
    Paper,
    check_pages,
)
from orangecontrib.tasteogram.printing.printout import Printout


def blind_slips(
    data: Preferences, design: Design, size: str, language: str, progress: Progress = unwatched
) -> Printout:
    """Deal each pupil's cards, and make a slip of them.

    The slips have real names, as each must reach its pupil. The sources of the cards are only
    letters.
    """
    if not data.people:
        raise Refusal(_("Slips need the pupils' picks, and there are no pupils in this data yet."))
    sources = len(design.sources)
    rows = 2 if sources * design.each <= 10 else 1
    check_pages(math.ceil(len(data.people) / (2 * rows)))
    hands = design.deal(data, seed=0, progress=part(progress, 0, 0.3))
    deck = Deck(data, language)
    dealt = {deck.place(title) for hand in hands.values() for title, _sources in hand}
    notes = deck.load(sorted(dealt), pixels=160, progress=part(progress, 0.3, 0.6))
    with speaking(language):
        paper = Paper(size, _("Blind test"))
        cells = paper.room.grid(2, rows)
        slips = list(hands.items())
        for page in blocks(len(slips), len(cells), part(progress, 0.6, 1)):
            paper.cut_lines(cells[: page.stop - page.start])
            for (name, hand), cell in zip(slips[page], cells):
                cards, flap = cell.cut_top(cell.height - 12 - 6.5 * sources)
                _cards(paper, cards.inset(5, 3), deck, name, hand)
                _flap(paper, flap, deck, hand, sources)
            paper.turn()
    advice = _(
        "Fold each slip's foot under. Afterwards, collect only the feet, which have no names, and "
        "type their tallies into Lesson or Did It Work?"
    )
    return paper.finished([advice, *notes])


def _cards(paper: Paper, box: Box, deck: Deck, name: str, hand: Hand) -> None:
    """Draw the pupil's name, and a row for each card with its two boxes to tick."""
    head, box = box.cut_top(10)
    own, answers = head.cut_left(head.width - 30)
    paper.text(own, name, 14, bold=True, color=ACCENT)
    for answer, column in zip((_("I'd like it"), _("Not for me")), answers.grid(2, 1)):
        paper.text(column.inset(1, 0), answer, 8, centred=True)
    for (title, _sources), row in zip(hand, box.grid(1, max(len(hand), 8))):
        place = deck.place(title)
        card, answers = row.cut_left(row.width - 30)
        cover, words = card.inset(0, 0.5).cut_left(min(row.height, 16) * 0.8)
        if place in deck.jpegs:
            paper.picture(cover, deck.jpegs[place])
        else:
            paper.frame(cover, line=None, fill=FAINT, radius=1)
        number, words = words.cut_left(9)
        paper.text(number, str(place + 1), 9, color=GREY, centred=True)
        paper.text(words, deck.titles[place], 10, bold=True)
        for x, y in (cell.centre for cell in answers.grid(2, 1)):
            paper.frame(Box(x - 2.5, y - 2.5, 5, 5), radius=1, weight=0.8)


def _flap(paper: Paper, box: Box, deck: Deck, hand: Hand, sources: int) -> None:
    """Draw the slip's foot: for each source, its cards' numbers and a box to count the likes."""
    paper.line((box.left, box.top), (box.right, box.top))
    words, box = box.inset(5, 2).cut_top(7)
    paper.text(words, _("When you have ticked them all, count how many of these you liked:"), 8)
    for source, row in enumerate(box.grid(1, sources)):
        numbers = sorted(deck.place(title) + 1 for title, offered in hand if source in offered)
        letter, rest = row.cut_left(7)
        cards, count = rest.cut_left(rest.width - 24)
        blank, out_of = count.inset(0, 0.5).cut_left(10)
        paper.text(letter, ascii_uppercase[source], 11, bold=True)
        paper.text(cards, ", ".join(map(str, numbers)) or "–", 10)
        paper.frame(blank, radius=1)
        paper.text(out_of, f"/ {len(numbers)}", 10, centred=True)
