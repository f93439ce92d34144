"""Slips to take home: each pupil's recommendations, and the reasons."""

import math

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Model
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, blocks, part, unwatched
from orangecontrib.tasteogram.core.ranking.lists import Lists
from orangecontrib.tasteogram.core.settings import Range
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

SLIP_LENGTHS = Range(1, 10)


def slips(
    model: Model,
    items: Preferences,
    size: str,
    language: str,
    n: int = 5,
    with_names: bool = False,
    progress: Progress = unwatched,
) -> Printout:
    """Make a slip for each pupil, with `n` recommendations.

    `items` is the model's data in the order of the cards. `with_names` also prints who voted.
    """
    count = len(model.data.people)
    rows = 4 if n <= 5 else 2
    if not count:
        raise Refusal(_("Slips need the pupils' picks, and there are no pupils in this data yet."))
    if n > SLIP_LENGTHS.most:
        raise Refusal(
            _("A slip holds at most {limit} recommendations.").format(limit=SLIP_LENGTHS.most)
        )
    check_pages(math.ceil(count / (2 * rows)))
    lists = model.lists(n, fill=True, progress=part(progress, 0, 0.2))
    deck = Deck(items, language)
    listed = model.data.items.at(np.unique(lists.items[lists.items >= 0]))
    notes = deck.load(map(deck.place, listed), pixels=160, progress=part(progress, 0.2, 0.5))
    with speaking(language):
        paper = Paper(size, _("Slips"))
        cells = paper.room.grid(2, rows)
        for page in blocks(count, len(cells), part(progress, 0.5, 1)):
            paper.cut_lines(cells[: page.stop - page.start])
            for person, cell in zip(model.data.people.order[page].tolist(), cells):
                _slip(paper, cell.inset(5, 3.5), deck, model, lists, person, with_names)
            paper.turn()
    return paper.finished(notes)


def _slip(
    paper: Paper, box: Box, deck: Deck, model: Model, lists: Lists, person: int, with_names: bool
) -> None:
    """Draw one pupil's name and list; or, if the list is empty, the reason."""
    name, box = box.cut_top(6.5)
    lead, box = box.cut_top(4.5)
    pupil = model.data.people[person]
    paper.text(name, pupil, 14, bold=True, color=ACCENT)
    wording = model.naming_people() if with_names else model
    found = wording.described(lists, person)
    if not found:
        paper.text(box.top_part(14), model.why_nothing(person), 10)
        return
    paper.text(lead, _("You might like:"), 8.5, color=GREY)
    length = lists.items.shape[1]
    for line, row in zip(found, box.grid(1, max(length, 5))):
        place = deck.place(line.item)
        cover, words = row.inset(0, 0.5).cut_left(row.height * 0.8)
        if place in deck.jpegs:
            paper.picture(cover, deck.jpegs[place])
        else:
            paper.frame(cover, line=None, fill=FAINT, radius=1)
            paper.text(cover, str(place + 1), 7, centred=True)
        title, reason = words.after(2).cut_top(words.height * 0.54)
        paper.text(title, deck.titles[place], 10, bold=True)
        why = _("from your neighbors")
        if with_names or line.filler:
            why = line.reason.text
        paper.text(reason, f"{line.score_text} · {why}", 7.5, color=GREY)
