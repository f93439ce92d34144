"""Worksheets for each group, and the teacher's answer key: the same sheets, filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel
from orangecontrib.tasteogram.core.neighbors import EVERYONE, NetworkSettings
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.i18n import _, ngettext, speaking
from orangecontrib.tasteogram.printing.deck import Deck
from orangecontrib.tasteogram.printing.own_sheets import own_sheet
from orangecontrib.tasteogram.printing.paper import Paper, Printout, check_pages
from orangecontrib.tasteogram.printing.pupil_groups import USUAL_SIZE, worked_out
from orangecontrib.tasteogram.printing.sheet_parts import (
    circle_of_names,
    heading,
    shared_table,
    step,
    tallies,
)

LARGEST_GROUP = 12
USUAL_K = 3


@dataclass(frozen=True)
class Exercise:
    network: NetworkSettings = field(default_factory=NetworkSettings)
    fractions: bool = False
    with_key: bool = True
    n: int = 5
    each_child: bool = False
    """A sheet for each pupil, instead of two for each group."""
    secrets: Mapping[str, str] = field(default_factory=dict)
    """By name, the secret number for a pupil's own sheet."""

    @property
    def k(self) -> int:
        """How many neighbors pupils circle."""
        return self.network.k if isinstance(self.network.k, int) else USUAL_K

    @property
    def on_paper(self) -> NetworkSettings:
        """As much of the network's settings as pupils can follow by hand."""
        with_ties = self.network.with_ties and self.network.k == self.k
        return replace(self.network, k=self.k, with_ties=with_ties, weighted=False)

    def departures(self) -> list[str]:
        """Where these sheets differ from the screen."""
        notes = []
        if self.network.k == EVERYONE:
            notes.append(
                _(
                    "On the screen everyone is a neighbor, but on these sheets pupils circle {k}. "
                    "Untick Everyone in Neighbors Network to make them agree."
                ).format(k=self.k)
            )
        if self.network.weighted:
            notes.append(
                _(
                    "On the screen more similar neighbors count more, but on these sheets each "
                    "has one vote, so the lists can differ."
                )
            )
        return notes


def worksheets(
    data: Preferences,
    groups: Mapping[str, int],
    size: str,
    language: str,
    exercise: Exercise,
    progress: Progress = unwatched,
) -> Printout:
    """The sheets, and the keys of the groups that have picks. With no `groups`, one blank set."""
    data = exercise.network.picks_in(data.with_absent())
    members: dict[int, list[int]] = {number: [] for number in sorted(set(groups.values()))}
    sheets = len(groups) if exercise.each_child else 2 * len(members)
    check_pages(sheets + 2 * len(members) * exercise.with_key)
    for name, number in groups.items():
        members[number].append(data.people.position[name])
    notes = [*exercise.departures(), *_notes(data, members, exercise)]
    # Pupils settle a tie by the titles on their cards.
    data = retitled(data, language)
    solved = {
        number: worked_out(data.select(people), exercise.on_paper, exercise.fractions)
        for number, people in members.items()
    }
    deck = Deck(data, language)
    with speaking(language):
        paper = Paper(size, _("Worksheets"))
        if not solved:
            _sheets(paper, _("Group ____"), [""] * USUAL_SIZE, None, deck, exercise)
        pages = [(number, False) for number in solved]
        pages += [
            (number, True)
            for number, key in solved.items()
            if exercise.with_key and key.data.values.nnz
        ]
        for done, (number, is_key) in enumerate(pages):
            progress(done / len(pages))
            whose = _("Answer key: group {number}") if is_key else _("Group {number}")
            names, key = list(solved[number].data.people), solved[number] if is_key else None
            _sheets(paper, whose.format(number=number), names, key, deck, exercise)
    return paper.finished(notes)


def _notes(data: Preferences, members: dict[int, list[int]], exercise: Exercise) -> list[str]:
    notes = []
    for number, people in members.items():
        if len(people) > LARGEST_GROUP:
            message = _(
                "A worksheet has room for {limit} pupils, and group {number} has {count}. "
                "Move some to another group."
            )
            raise Refusal(message.format(limit=LARGEST_GROUP, number=number, count=len(people)))
        if len(people) <= exercise.k:
            note = _("Group {number} is too small for everyone to have {k} neighbors.")
            notes.append(note.format(number=number, k=exercise.k))
    if members and not exercise.fractions and not data.equal_picks:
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
    if exercise.each_child and key is None:
        rules = (exercise.k, exercise.on_paper.with_ties, exercise.fractions, exercise.n)
        for person in range(len(names) if any(names) else 1):
            own_sheet(paper, names, person, exercise.secrets.get(names[person], ""), *rules)
        return
    count, circle, draw, vote = _steps(exercise)
    if not any(names):  # or the rule for ties would not be the screen's
        first = _("Write your names in alphabetical order, down the side and along the top.")
        count = f"{first} {count}"
    room = step(paper, heading(paper, whose), 1, count)
    table, room = room.cut_top(22 + len(names) * (8.8 if exercise.fractions else 7.5))
    shared_table(paper, table, names, key, exercise.fractions)
    room = step(paper, step(paper, room.cut_top(1)[1], 2, circle), 3, draw)
    circle_of_names(paper, room, names, key)
    paper.turn()
    tallies(paper, step(paper, heading(paper, whose), 4, vote, 14), names, key, deck, exercise.n)
    paper.turn()


def _steps(exercise: Exercise) -> tuple[str, str, str, str]:
    count = _("Compare your cards with each classmate's. Write how many cards you both have.")
    circle = ngettext(
        "In your row, circle the largest number, but never a 0. That is your neighbor.",
        "In your row, circle the {count} largest numbers, but never a 0. Those are your neighbors.",
        exercise.k,
    )
    if exercise.fractions:
        count = _(
            "Compare your cards with each classmate's. Above the line, write how many cards you "
            "both have. Below it, write how many different cards you have together."
        )
        circle = ngettext(
            "In your row, circle the largest fraction, but never a 0. That is your neighbor.",
            "In your row, circle the {count} largest fractions, but never a 0. "
            "Those are your neighbors.",
            exercise.k,
        )
    tie = _("A tie? Go right from your grey square, and round again from the left: the first wins.")
    if exercise.on_paper.with_ties:
        tie = _("A tie? Circle all who are tied.")
    vote = _(
        "Look at your neighbors' cards that you do not have. Write each card's number once, and "
        "under it a stroke for each neighbor who has it. The cards with the most votes are "
        "recommended to you. A tie goes to the card that more of your group have, and then to "
        "the alphabet."
    )
    best = ngettext("Write down the best one.", "Write down the best {count}.", exercise.n)
    vote = f"{vote} {best.format(count=exercise.n)}"
    draw = _("Draw an arrow from your name to each of your neighbors.")
    return count, f"{circle.format(count=exercise.k)} {tie}", draw, vote
