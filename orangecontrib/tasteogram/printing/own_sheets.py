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
    ties_text,
    vote_slots,
)

VOTING_HEIGHT = 74
"""The height of the steps that come after the arrows."""
STRIP_HEIGHT = 22
HIGHEST_ROW = 11
NAME_WIDTH, COUNT_WIDTH = 38, 22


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

    room, strip = room.cut_top(room.height - STRIP_HEIGHT)
    own_cards = _listed(_cards(key, deck, person))
    room = step(paper, room, 1, words.pick, height=8)
    own, room = room.cut_top(12)
    paper.frame(own.inset(0, 1), radius=2)
    paper.text(own.inset(3, 1), own_cards, 12, color=ACCENT)

    room = step(paper, room, 2, words.compare)
    room = step(paper, room, 3, words.circle)
    room = step(paper, room, 4, words.draw, height=7)
    middle, room = room.cut_top(room.height - VOTING_HEIGHT)
    counts = 2 if exercise.fractions else 1
    table, graph = middle.inset(0, 1).cut_left(NAME_WIDTH + counts * COUNT_WIDTH)
    _classmates(paper, table, names, person, key, deck, exercise.fractions)
    circle_of_names(paper, graph.after(2), names, arrows_of(key, [person]))

    room = pause(paper, room)

    found = Answers() if key is None else answers(key, deck, person, exercise.n)
    room = step(paper, room, 5, words.vote, height=8)
    slots, room = room.cut_top(28)
    vote_slots(paper, slots, found.tally)

    room = step(paper, room.below(2), 6, words.recommend, height=10)
    room, ties_line = room.cut_top(room.height - 4)
    paper.text(ties_line, ties_text(found), 9, color=ACCENT)
    boxes = room.grid(exercise.n, 1)
    for box in boxes:
        paper.frame(box.inset(1), radius=2)
    for box, title in zip(boxes, found.listed):
        paper.text(box.inset(2), title, 9, color=ACCENT, centred=True)
    _strip(paper, strip, names[person], own_cards)
    paper.turn()


def _strip(paper: Paper, box: Box, name: str, own_cards: str) -> None:
    """Draw the strip that goes round the table.

    The sheet itself stays with its pupil, as its counts would show everyone who has only zeros.
    """
    box = box.below(2)
    paper.line((box.left - 5, box.top), (box.right + 5, box.top), dashed=True)
    line, box = box.below(1).cut_top(5)
    words = _("No tablets? Write your numbers here too. Tear this strip off, and pass it round.")
    paper.text(line, words, 9, color=GREY)
    whose, numbers = box.cut_left(NAME_WIDTH + 10)
    paper.text(whose.inset(1), name or _("Name: ____________"), 12, bold=True)
    paper.frame(numbers, radius=2)
    paper.text(numbers.inset(3, 1), own_cards, 12, color=ACCENT)


def _instructions(exercise: Exercise, is_blank: bool) -> Instructions:
    """Word the six steps. A blank sheet also tells pupils in which order to list their group."""
    pick = _("Write the numbers of the cards that you picked.")
    if exercise.picks:
        pick = f"{how_many(exercise)} {pick}"
    count = _(
        "Look at each classmate's numbers, on a tablet or on their strip. Count how many of them "
        "you have too."
    )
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
    last = _("Of cards with equally many votes, take any.")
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
    key: SimilarPeopleModel | None,
    deck: Deck,
    fractions: bool,
) -> None:
    """Draw the table in which a pupil compares their cards with each classmate's."""
    others = ties.queue(person, len(names)).tolist()
    heads = [_("Name"), _("We both have")]
    widths = [NAME_WIDTH, COUNT_WIDTH]
    if fractions:
        heads.append(_("Different cards"))
        widths.append(COUNT_WIDTH)

    def draw_cells(row: Box, fill: str | None = None) -> list[Box]:
        insides = []
        for width in widths:
            cell, row = row.cut_left(width)
            paper.frame(cell, fill=fill)
            insides.append(cell.inset(1.5, 0.3))
        return insides

    count = 1 + max(len(others), 1)
    top, *rows = box.top_part(min(box.height, count * HIGHEST_ROW)).grid(1, count)
    for cell, head in zip(draw_cells(top, FAINT), heads):
        paper.text(cell, head, 8.5, color=GREY)
    own = _cards(key, deck, person)
    for other, row in zip(others, rows):
        name, *blanks = draw_cells(row)
        paper.text(name, names[other], 10, bold=True)
        if key is not None and (theirs := _cards(key, deck, other)):
            filled_in = [str(len(own & theirs)), str(len(own | theirs))]
            for cell, text in zip(blanks, filled_in):
                paper.text(cell, text, 12, color=ACCENT, centred=True)
            if key.network.links(person, other):
                paper.frame(name.inset(-1, 0.2), line=ACCENT, radius=2.5, weight=1.4)
