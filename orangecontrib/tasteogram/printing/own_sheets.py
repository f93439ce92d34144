"""A worksheet for each child, with room for their own picks and their own sums."""

from typing import NamedTuple

from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.neighbors import ties
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.printing.cards import Deck
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.paper import ACCENT, FAINT, GREY, Box, Paper
from orangecontrib.tasteogram.printing.sheet_parts import (
    Answers,
    answers,
    arrows_of,
    circle_of_names,
    circling_rule,
    filling_rule,
    heading,
    pause,
    step,
    vote_slots,
)

VOTING_HEIGHT = 72
"""The height of all that comes after the arrows."""


class Instructions(NamedTuple):
    """The words of the sheet's six steps."""

    pick: str
    compare: str
    circle: str
    draw: str
    vote: str
    recommend: str


def how_many(exercise: Exercise) -> str:
    return _("Everyone picks their favourite cards: {count} each.").format(count=exercise.picks)


def own_sheet(
    paper: Paper,
    group: str,
    names: list[str],
    person: int,
    key: SimilarPeopleModel | None,
    deck: Deck,
    exercise: Exercise,
) -> None:
    """Draw the page of one `person` among a group's `names`. With the `key`, it is filled in.

    Classmates are listed in the order in which they win a tie, so that the rule is a short one.
    """
    secret = exercise.secrets.get(names[person])
    under_name = group
    if secret and key is None:
        under_name = _("{group}. Your secret number: {number}").format(group=group, number=secret)
    room = heading(paper, names[person] or _("Name: ____________"), under_name)
    words = _instructions(exercise, is_blank=not any(names))

    room = step(paper, room, 1, words.pick, height=8)
    own, room = room.cut_top(11)
    paper.frame(own.inset(0, 1), radius=2)
    paper.text(own.inset(3, 1), _listed(_cards(key, deck, person)), 12, color=ACCENT)

    room = step(paper, room, 2, words.compare)
    others = ties.queue(person, len(names)).tolist()
    table, room = room.cut_top(6.5 + 6.5 * max(len(others), 1))
    _classmates(paper, table, names, person, others, key, deck, exercise.fractions)

    room = step(paper, room.below(1), 3, words.circle)
    room = step(paper, room, 4, words.draw, height=7)
    graph, room = room.cut_top(room.height - VOTING_HEIGHT)
    circle_of_names(paper, graph, names, arrows_of(key, [person]))
    room = pause(paper, room)

    found = Answers() if key is None else answers(key, deck, person, exercise.n)
    room = step(paper, room, 5, words.vote, height=8)
    slots, room = room.cut_top(28)
    vote_slots(paper, slots, found.tally)

    room = step(paper, room.below(2), 6, words.recommend, height=12)
    boxes = room.grid(exercise.n, 1)
    for box in boxes:
        paper.frame(box.inset(1), radius=2)
    for box, title in zip(boxes, found.listed):
        paper.text(box.inset(2), title, 9, color=ACCENT, centred=True)
    paper.turn()


def _instructions(exercise: Exercise, is_blank: bool) -> Instructions:
    """Word the six steps. A blank sheet also tells pupils in which order to list their group."""
    pick = _("Write the numbers of the cards that you picked.")
    if exercise.picks:
        pick = f"{how_many(exercise)} {pick}"
    count = _("Write each classmate's cards. Count how many of them you have too.")
    if exercise.fractions:
        more = _("Divide that by the different cards that you have together: more is more alike.")
        count = f"{count} {more}"
    if is_blank:
        first = _("List your group from the name after yours in the alphabet; after Z comes A.")
        count = f"{first} {count}"
    circle = ngettext(
        "Circle the classmate who is most like you. That is your neighbor.",
        "Circle the {count} classmates who are most like you. Those are your neighbors.",
        exercise.k,
    ).format(count=exercise.k)
    tie = _("A tie? The higher row wins.")
    if exercise.on_paper.with_ties:
        tie = _("A tie? Circle all who are tied.")
    draw = _("Draw an arrow from your name to each of your neighbors.")
    vote = _("Write each card that a neighbor has and you do not, with a stroke for each vote.")
    best = ngettext(
        "Write the card with the most votes. It is recommended to you.",
        "Write the {count} cards with the most votes. They are recommended to you.",
        exercise.n,
    ).format(count=exercise.n)
    last = _("A tie goes to the card that more of your group have, and then to the alphabet.")
    circle = f"{circle} {circling_rule(exercise)} {tie}"
    return Instructions(pick, count, circle, draw, vote, f"{best} {last} {filling_rule()}")


def _cards(key: SimilarPeopleModel | None, deck: Deck, person: int) -> set[int]:
    """The numbers of a pupil's picks; none without the key."""
    titles = key.data.items.at(key.data.picked_by(person)) if key else []
    return {deck.place(title) + 1 for title in titles}


def _listed(numbers: set[int]) -> str:
    return ", ".join(map(str, sorted(numbers)))


def _classmates(
    paper: Paper,
    box: Box,
    names: list[str],
    person: int,
    others: list[int],
    key: SimilarPeopleModel | None,
    deck: Deck,
    fractions: bool,
) -> None:
    """Draw the table in which a pupil compares their cards with each of the `others`."""
    heads = [_("Name"), _("Their cards"), _("We both have")]
    if fractions:
        heads.append(_("Different cards"))
    count_widths = [27] * (len(heads) - 2)
    widths = [40, box.width - 40 - sum(count_widths), *count_widths]

    def draw_cells(row: Box, fill: str | None = None) -> list[Box]:
        insides = []
        for width in widths:
            cell, row = row.cut_left(width)
            paper.frame(cell, fill=fill)
            insides.append(cell.inset(1.5, 0.3))
        return insides

    top, *rows = box.grid(1, 1 + max(len(others), 1))
    for cell, head in zip(draw_cells(top, FAINT), heads):
        paper.text(cell, head, 8.5, color=GREY)
    own = _cards(key, deck, person)
    for other, row in zip(others, rows):
        name, *blanks = draw_cells(row)
        paper.text(name, names[other], 10, bold=True)
        if key is not None and (theirs := _cards(key, deck, other)):
            filled_in = [_listed(theirs), str(len(own & theirs)), str(len(own | theirs))]
            for cell, text in zip(blanks, filled_in):
                paper.text(cell, text, 10, color=ACCENT)
            if key.network.links(person, other):
                paper.frame(name.inset(-1, 0.2), line=ACCENT, radius=2.5, weight=1.4)
