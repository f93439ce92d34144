"""The parts of a worksheet that pupils fill in.

A part is drawn blank or, if it is given the `key`, filled in. The key is the group's own lesson,
from `Exercise.worked_out`.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.results import Recommendation
from orangecontrib.tasteogram.graph.arrows import curves, head
from orangecontrib.tasteogram.graph.ring import ring, ring_bends
from orangecontrib.tasteogram.i18n import _, isolated
from orangecontrib.tasteogram.printing.cards import Deck
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.paper import ACCENT, FAINT, GREY, INK, Box, Paper

SLOTS = 10
"""The number of cards in one row of a tally, which has two rows."""


def shared_table(
    paper: Paper, box: Box, names: list[str], key: SimilarPeopleModel | None, fractions: bool
) -> None:
    """Draw the table of names by names, for the cards that each two pupils share."""
    count = len(names)
    table = box._replace(width=min(box.width, 32 + 18 * count))
    top, body = table.cut_top(22)
    side, body = body.cut_left(32)
    for name, row, column in zip(names, side.grid(1, count), top.after(32).grid(count, 1)):
        paper.frame(row)
        paper.frame(column)
        paper.text(row.inset(1.5, 0.3), name, 10, bold=True)
        paper.text(column.inset(0.3, 1.2), name, 10, bold=True, upright=True)
    for place, cell in enumerate(body.grid(count, count)):
        person, other = divmod(place, count)
        if person == other:
            paper.frame(cell, fill="#C9D0D6")
        else:
            paper.frame(cell)
            _pair(paper, cell, key, person, other, fractions)


def _pair(
    paper: Paper,
    cell: Box,
    key: SimilarPeopleModel | None,
    person: int,
    other: int,
    fractions: bool,
) -> None:
    """Fill one cell of that table with a count or a fraction, which is circled for a neighbor."""
    x, y = cell.centre
    if fractions:
        paper.line((x - 3, y), (x + 3, y))
    if key is None:
        return
    own = set(key.data.picked_by(person).tolist())
    others = set(key.data.picked_by(other).tolist())
    figures = [own & others, own | others] if fractions else [own & others]
    for cards, place in zip(figures, cell.inset(0, 0.7).grid(1, len(figures))):
        paper.text(place, str(len(cards)), 8 if fractions else 11, centred=True)
    if key.network.links(person, other):
        circle = Box(x - 5, cell.top, 10, cell.height).inset(0.4)
        paper.frame(circle, line=ACCENT, radius=3, weight=1.4)


def arrows_of(key: SimilarPeopleModel | None, people: Iterable[int]) -> list[tuple[int, int]]:
    """The arrows from these people to their neighbors, as pairs. With no key, there are none."""
    if key is None:
        return []
    return [(person, other.position) for person in people for other in key.network.of(person)]


def circle_of_names(
    paper: Paper, box: Box, names: list[str], arrows: list[tuple[int, int]]
) -> None:
    """Draw the names in a ring, with these arrows between them."""
    # Names at the top of the ring stand side by side, so many of them must be narrower.
    widest = min(29.0, 2.1 * box.width / len(names))
    size = np.array([widest, min(9.0, box.height / 7)])
    radii = np.minimum(([box.width, box.height] - size) / 2 - 2, [76, 60])
    on_unit_circle = ring(len(names))
    centres = box.centre + radii * on_unit_circle
    with paper.unmirrored(box):
        if arrows:
            pairs = np.array(arrows)
            sizes = np.tile(size, (len(names), 1))
            bends = ring_bends(on_unit_circle, pairs)
            zoom = 5  # `curves` spaces the arrows for pixels, which are smaller than millimetres
            for zoomed in curves(centres * zoom, sizes * zoom, pairs, bends):
                curve = zoomed / zoom
                paper.line(*curve, color=ACCENT)
                paper.polygon(head(curve, 2.6).tolist(), ACCENT)
        width, height = size
        for name, (x, y) in zip(names, centres):
            node = Box(x - width / 2, y - height / 2, width, height)
            paper.frame(node, line=INK, fill="#FFFFFF", radius=height / 2, weight=1)
            paper.text(node.inset(2.2, 0.6), name, 10, bold=True, centred=True)


def tallies(
    paper: Paper, box: Box, names: list[str], key: SimilarPeopleModel | None, deck: Deck, n: int
) -> None:
    """Draw a box for each pupil, for their neighbors, the votes, and their `n` recommendations."""
    cells = box.grid(2, max(math.ceil(len(names) / 2), 5))
    for person, (name, cell) in enumerate(zip(names, cells)):
        paper.frame(cell.inset(1), radius=2)
        top, rest = cell.inset(3, 2).cut_top(6.5)
        slots, foot = rest.cut_top(rest.height - 10.5)
        own, others = top.cut_left(28)
        paper.text(own, name or _("Name:"), 10 if name else 8, bold=bool(name))
        found = Answers() if key is None else answers(key, deck, person, n)
        neighbors = ", ".join(map(isolated, found.neighbors))
        paper.text(others, _("Neighbors: {names}").format(names=neighbors), 8)
        vote_slots(paper, slots, found.tally)
        recommended = _("Recommended: {titles}").format(titles=" · ".join(found.listed))
        paper.text(foot, f"{recommended} {ties_text(found)}", 8)


class Answers(NamedTuple):
    """What one pupil should write. By default, nothing."""

    neighbors: Sequence[str] = ()
    tally: Sequence[tuple[int, int]] = ()
    """The number and the votes of each card, the best first."""
    listed: Sequence[str] = ()
    also_right: Sequence[int] = ()
    """The numbers of the cards that have as many votes as the last one listed."""


def answers(key: SimilarPeopleModel, deck: Deck, person: int, n: int) -> Answers:
    """Work out what a pupil should write, for a list of `n` cards."""
    lists = key.lists(max(n, len(key.data.items)), np.array([person]), fill=True)
    found = key.described(lists, 0) if key.data.pick_counts[person] else []
    tally = [(deck.place(each.item) + 1, round(each.score)) for each in found if not each.filler]
    listed = [_card_text(deck, each) for each in found[:n]]
    also_right = []
    if not_listed := tally[n:]:
        _last_card, last_votes = tally[n - 1]
        also_right = sorted(number for number, votes in not_listed if votes == last_votes)
    neighbors = [other.name for other in key.network.of(person)]
    return Answers(neighbors, tally, listed or ["–"], also_right)


def ties_text(found: Answers) -> str:
    """Tell the reader of a key which other cards a pupil may have taken."""
    if not found.also_right:
        return ""
    numbers = isolated(", ".join(map(str, found.also_right)))
    return _("Tied with the last card, and just as right: {numbers}.").format(numbers=numbers)


def _card_text(deck: Deck, found: Recommendation) -> str:
    place = deck.place(found.item)
    number = _("{number}, a favourite").format(number=place + 1) if found.filler else place + 1
    return f"{isolated(deck.titles[place])}\N{NO-BREAK SPACE}({number})"


def circling_rule(exercise: Exercise) -> str:
    """Say whether a 0 is circled. It is the same on every sheet, so that no child stands out."""
    if exercise.on_paper.always:
        return _("A 0 counts too, but skip anyone who is away.")
    return _("Never circle a 0.")


def filling_rule() -> str:
    return _("Too few cards? Add your group's favourites.")


def vote_slots(paper: Paper, box: Box, tally: Sequence[tuple[int, int]]) -> None:
    """Draw two rows of slots, each for a card's number and its votes, and write the tally in."""
    for half, band in enumerate(box.grid(1, 2)):
        labels, band = band.inset(0, 0.5).cut_left(14)
        for label, row in zip((_("Card"), _("Votes")), labels.grid(1, 2)):
            paper.text(row, label, 7, color=GREY)
        for slot, column in enumerate(band.grid(SLOTS, 1), half * SLOTS):
            card, votes = column.grid(1, 2)
            paper.frame(card, fill=FAINT)
            paper.frame(votes)
            if slot < len(tally):
                number, count = tally[slot]
                paper.text(card, str(number), 8, bold=True, centred=True)
                paper.text(votes, str(count), 8, centred=True)


def heading(paper: Paper, whose: str, under: str = "", title: str = "") -> Box:
    """Write a page's title, whose it is and a line under that. Returns the rest of the page."""
    top, rest = paper.room.cut_top(10)
    left, right = top.cut_left(top.width - 72)
    paper.text(left, title or _("Who has similar taste?"), 17, bold=True)
    paper.text(right, whose, 12, bold=True, color=GREY, centred=True)
    if under:
        line, rest = rest.cut_top(5)
        paper.text(line.after(line.width - 72), under, 9.5, centred=True)
    return rest


def pause(paper: Paper, room: Box) -> Box:
    """Draw "Stop here", and return the room under it.

    A worked-out list would spoil the blind test.
    """
    line, rest = room.cut_top(7)
    paper.frame(line.inset(0, 1), line=None, fill=FAINT, radius=2)
    words = _("Stop here. Go on when your teacher says so.")
    paper.text(line.inset(2, 1), words, 9.5, bold=True, centred=True)
    return rest


def step(paper: Paper, room: Box, number: int, words: str, height: float = 10) -> Box:
    """Write a numbered instruction at the top of the room, and return the room under it."""
    line, rest = room.cut_top(height)
    badge = Box(line.left, line.centre[1] - 3, 6, 6)
    paper.frame(badge, line=None, fill=ACCENT, radius=3)
    paper.text(badge, str(number), 10, bold=True, color="#FFFFFF", centred=True)
    paper.text(line.after(8), words, 9.5)
    return rest
