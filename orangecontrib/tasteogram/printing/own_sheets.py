"""A worksheet for each child, with room for their own picks and their own sums."""

import numpy as np

from orangecontrib.tasteogram.core import ties
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.printing.paper import FAINT, GREY, Box, Paper
from orangecontrib.tasteogram.printing.sheet_parts import circle_of_names, heading, step, vote_slots


def own_sheet(
    paper: Paper,
    names: list[str],
    person: int,
    secret: str,
    k: int,
    with_ties: bool,
    fractions: bool,
    n: int,
) -> None:
    """Classmates are listed in the order in which they win a tie, so the rule is a short one."""
    room = heading(paper, names[person] or _("Name: ____________"))
    if secret:
        line, room = room.cut_top(5)
        words = _("Your secret number: {number}").format(number=secret)
        paper.text(line.cut_left(line.width - 62)[1], words, 9.5, centred=True)
    room = step(paper, room, 1, _("Write the numbers of the cards that you picked."))
    own, room = room.cut_top(13)
    paper.frame(own.inset(0, 1), radius=2)
    count = _("Write each classmate's cards. Count how many of them you have too.")
    if fractions:
        more = _("Divide that by the different cards that you have together: more is more alike.")
        count = f"{count} {more}"
    if not any(names):
        first = _("List your group from the name after yours in the alphabet; after Z comes A.")
        count = f"{first} {count}"
    room = step(paper, room, 2, count)
    others = [names[other] for other in ties.queue(person, len(names)).tolist()]
    table, room = room.cut_top(7 + 7 * max(len(others), 1))
    _classmates(paper, table, others, fractions)
    circle = ngettext(
        "Circle the classmate who is most like you, but never a 0. That is your neighbor.",
        "Circle the {count} classmates who are most like you, but never a 0. "
        "Those are your neighbors.",
        k,
    )
    tie = _("A tie? Circle all who are tied.") if with_ties else _("A tie? The higher row wins.")
    room = step(paper, room.cut_top(2)[1], 3, f"{circle.format(count=k)} {tie}", 12)
    vote = _("Write each card that a neighbor has and you do not, with a stroke for each vote.")
    slots, room = step(paper, room, 4, vote).cut_top(28)
    vote_slots(paper, slots, [])
    best = ngettext(
        "Write the card with the most votes. It is recommended to you.",
        "Write the {count} cards with the most votes. They are recommended to you.",
        n,
    )
    tie = _("A tie goes to the card that more of your group have, and then to the alphabet.")
    boxes, room = step(paper, room.cut_top(2)[1], 5, f"{best.format(count=n)} {tie}", 12).cut_top(
        13
    )
    for box in boxes.grid(n, 1):
        paper.frame(box.inset(1), radius=2)
    if room.height > 10 + 4.4 * len(names):  # a large group leaves no room on Letter
        draw = _("Draw an arrow from your name to each of your neighbors.")
        circle_of_names(paper, step(paper, room, 6, draw), names, None)
    paper.turn()


def _classmates(paper: Paper, box: Box, names: list[str], fractions: bool) -> None:
    heads = [_("Name"), _("Their cards"), _("We both have"), *[_("Different cards")] * fractions]
    widths = np.array([40, 0, 27, 27][: len(heads)], dtype=float)
    widths[1] = box.width - widths.sum()
    top, body = box.cut_top(7)
    for place, row in enumerate([top, *body.grid(1, max(len(names), 1))[: len(names)]]):
        for column, (head, width) in enumerate(zip(heads, widths.tolist())):
            cell, row = row.cut_left(width)
            paper.frame(cell, fill=None if place else FAINT)
            if not place:
                paper.text(cell.inset(1.5, 0.3), head, 8.5, color=GREY)
            elif not column:
                paper.text(cell.inset(1.5, 0.3), names[place - 1], 10, bold=True)
