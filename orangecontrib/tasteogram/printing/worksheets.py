"""Worksheets for each group, and the teacher's answer key: the same sheets, filled in."""

from collections import Counter
from collections.abc import Mapping

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.i18n import _, ngettext, speaking
from orangecontrib.tasteogram.printing.cards import Deck
from orangecontrib.tasteogram.printing.exercise import Exercise
from orangecontrib.tasteogram.printing.own_sheets import how_many, own_sheet
from orangecontrib.tasteogram.printing.paper import Paper, check_pages
from orangecontrib.tasteogram.printing.printout import Printout
from orangecontrib.tasteogram.printing.pupil_groups import LARGEST_GROUP, USUAL_SIZE
from orangecontrib.tasteogram.printing.sheet_parts import (
    arrows_of,
    circle_of_names,
    circling_rule,
    filling_rule,
    heading,
    pause,
    shared_table,
    step,
    tallies,
)


def worksheets(
    data: Preferences,
    groups: Mapping[str, int],
    size: str,
    language: str,
    exercise: Exercise,
    progress: Progress = unwatched,
) -> Printout:
    """Make each group's sheets, and then the keys of the groups that have picks.

    `groups` has each pupil's group, by name. With none, there is one set of sheets with no names.
    """
    data = retitled(data, language)  # so that the key lists tied cards as the screen does
    sheets = len(groups) if exercise.each_child else 2 * len(set(groups.values()))
    check_pages(2 * sheets if exercise.with_key and data.values.nnz else sheets)
    notes = [*exercise.departures(), *_notes(exercise.network.picks_in(data), groups, exercise)]
    keys = exercise.worked_out(data, groups)
    deck = Deck(data, language)

    # Each group's number, with no key for its blank sheets and with one for its answers.
    to_print: list[tuple[int, SimilarPeopleModel | None]] = [(number, None) for number in keys]
    if exercise.with_key:
        to_print += [(number, key) for number, key in keys.items() if key.data.values.nnz]
    with speaking(language):
        paper = Paper(size, _("Worksheets"))
        if not keys:
            _sheets(
                paper, _("Group ____"), [""] * USUAL_SIZE, key=None, deck=deck, exercise=exercise
            )
        for done, (number, key) in enumerate(to_print):
            progress(done / len(to_print))
            whose = _("Group {number}") if key is None else _("Answer key: group {number}")
            names = list(keys[number].data.people)
            _sheets(paper, whose.format(number=number), names, key, deck, exercise)
    return paper.finished(notes)


def _notes(data: Preferences, groups: Mapping[str, int], exercise: Exercise) -> list[str]:
    """Say what the teacher should know of these groups. A group that is too large is refused."""
    notes = []
    for number, count in sorted(Counter(groups.values()).items()):
        if count > LARGEST_GROUP:
            message = _(
                "A worksheet has room for {limit} pupils, and group {number} has {count}. "
                "Move some to another group."
            )
            raise Refusal(message.format(limit=LARGEST_GROUP, number=number, count=count))
        if count <= exercise.k:
            note = _("Group {number} is too small for everyone to have {k} neighbors.")
            notes.append(note.format(number=number, k=exercise.k))
    if groups and not exercise.fractions and not data.equal_picks:
        notes.append(
            _(
                "Not everyone picked equally many. These sheets go by the count of shared cards, "
                "and the screen by fractions. Choose fractions to make them agree."
            )
        )
    return notes


def _sheets(
    paper: Paper,
    whose: str,
    names: list[str],
    key: SimilarPeopleModel | None,
    deck: Deck,
    exercise: Exercise,
) -> None:
    """Draw one group's pages: one for each child, or else two that the group shares."""
    if exercise.each_child:
        for person in range(len(names) if any(names) else 1):  # one blank sheet, to be copied
            if key is None or key.data.pick_counts[person]:
                own_sheet(paper, whose, names, person, key, deck, exercise)
        return
    count, circle, draw, vote = _steps(exercise)
    if not any(names):  # or the rule for ties would not be the screen's
        first = _("Write your names in alphabetical order, down the side and along the top.")
        count = f"{first} {count}"
    if exercise.picks:
        count = f"{how_many(exercise)} {count}"
    room = heading(paper, whose)
    room = step(paper, room, 1, count, height=13)
    table, room = room.cut_top(22 + len(names) * (8.8 if exercise.fractions else 7.5))
    shared_table(paper, table, names, key, exercise.fractions)
    room = step(paper, room.below(1), 2, circle)
    room = step(paper, room, 3, draw)
    circle_of_names(paper, room, names, arrows_of(key, range(len(names))))
    paper.turn()
    room = heading(paper, whose)
    room = pause(paper, room)
    room = step(paper, room, 4, vote, height=14)
    tallies(paper, room, names, key, deck, exercise.n)
    paper.turn()


def _steps(exercise: Exercise) -> tuple[str, str, str, str]:
    """The words of the four steps: counting, circling, drawing and voting."""
    count = _("Compare your cards with each classmate's. Write how many cards you both have.")
    circle = ngettext(
        "In your row, circle the largest number. That is your neighbor.",
        "In your row, circle the {count} largest numbers. Those are your neighbors.",
        exercise.k,
    )
    if exercise.fractions:
        count = _(
            "Compare your cards with each classmate's. Above the line, write how many cards you "
            "both have. Below it, write how many different cards you have together."
        )
        circle = ngettext(
            "In your row, circle the largest fraction. That is your neighbor.",
            "In your row, circle the {count} largest fractions. Those are your neighbors.",
            exercise.k,
        )
    # Translators: if your language is read from the right, so is the table: swap right and left.
    tie = _("A tie? Go right from your grey square, and round again from the left: the first wins.")
    if exercise.on_paper.with_ties:
        tie = _("A tie? Circle all who are tied.")
    vote = _(
        "Look at your neighbors' cards that you do not have. Write each card's number once, and "
        "under it a stroke for each neighbor who has it. The cards with the most votes are "
        "recommended to you."
    )
    any_tied = _("Of cards with equally many votes, take any.")
    best = ngettext("Write down the best one.", "Write down the best {count}.", exercise.n)
    vote = f"{vote} {best.format(count=exercise.n)} {any_tied} {filling_rule()}"
    draw = _("Draw an arrow from your name to each of your neighbors.")
    circle = f"{circle.format(count=exercise.k)} {circling_rule(exercise)} {tie}"
    return count, circle, draw, vote
