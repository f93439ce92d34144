"""Whose turn it is on a tablet. The server alone knows, and every page follows from it.

A page carries only the id of its turn. Anything that is not sure to come from the pupil who holds
the tablet ends the turn: a new phase of the lesson, the bare link, another page's id, or silence.
"""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.changes.answering import questions_ended
from orangecontrib.tasteogram.classroom.changes.round_changes import too_late
from orangecontrib.tasteogram.classroom.changes.scrolling import has_clips
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.experiments.feed import Run
from orangecontrib.tasteogram.i18n import _


class Task(NamedTuple):
    """A test, or the exit questions, that a pupil has opened on a tablet."""

    answer_id: int
    test: int | None
    """The position of the test's round; None for the exit questions."""

    def is_unsent(self, survey: Contents) -> bool:
        if (answer := survey.answer(self.answer_id)) is None:
            return False
        if self.test is None:
            return not survey.has_replied(answer)
        return any(offer.round == self.test and offer.liked is None for offer in answer.offers)

    def has_ended(self, survey: Contents) -> bool:
        if self.test is None:
            return survey.exit_questions.are_over
        return self.test != survey.open_round

    def is_on(self, survey: Contents) -> bool:
        """Whether the tablets have it now, and it is not paused."""
        return survey.is_asking if self.test is None else survey.is_testing


def task_of(answer: Answer, survey: Contents) -> Task | None:
    """The task that the pupil's own page now has, if any."""
    if survey.has_test(answer):
        return Task(answer.id, survey.open_round)
    return Task(answer.id, None) if survey.has_questions(answer) else None


def unsent_text(opened: Iterable[Task], survey: Contents) -> str:
    """Say what has become of the latest task that was opened and not sent. It names nobody."""
    for task in reversed([each for each in opened if each.is_unsent(survey)]):
        if task.has_ended(survey):
            return str(questions_ended() if task.test is None else too_late())
        if not task.is_on(survey):
            return _("Your teacher has paused this. Your answers are not sent yet.")
    return ""


IDLE_SECONDS = 90
"""After so long a silence, a tablet that was put down stops showing a pupil's page."""
WRITING_SECONDS = 15
"""For so long a new secret number stays on the screen, even if the class goes on."""


class Phase(NamedTuple):
    """What the class is doing. When any of this changes, every pupil's turn ends."""

    showings: int
    test: int | None
    """The number of the round that is on the tablets."""
    results: bool
    has_gone_on: bool
    is_asking: bool
    shows_table_picks: bool
    shows_neighbors: bool
    feed_run: Run | None


def phase_of(survey: Contents) -> Phase:
    """What the class is doing, as far as that decides which page a tablet shows."""
    return Phase(
        showings=survey.showings,
        test=survey.open_round if survey.is_testing else None,
        results=survey.results,
        has_gone_on=survey.has_gone_on,
        is_asking=survey.is_asking,
        shows_table_picks=survey.shows_table_picks,
        shows_neighbors=survey.shows_neighbors,
        feed_run=survey.feed_run,
    )


def new_id() -> str:
    return secrets.token_urlsafe(12)


class TurnStep(Enum):
    """How far the pupil who holds the tablet has come."""

    PICKING = auto()
    """Someone is filling in the form, and has no answer yet."""
    THANKED = auto()
    """The pupil has sent their picks, and sees them with their secret number."""
    CHANGING = auto()
    """That pupil has opened the form again."""
    OWN_PAGE = auto()
    """The pupil has tapped their name or typed their secret number, for their test or list."""
    NUMBER = auto()
    """The tablet's only pupil looks at their secret number again."""


@dataclass
class Turn:
    """The time for which one pupil holds a tablet."""

    id: str
    step: TurnStep
    phase: Phase
    answer: Answer | None = None
    """The pupil's answer, as it was when the turn began."""
    began: float = field(default_factory=lambda: time.monotonic())
    last_seen: float | None = None
    """When its page was last asked for."""
    typed: str | None = None
    """The name on a form that has come here, but was not taken."""

    def answer_in(self, survey: Contents) -> Answer | None:
        """The pupil's answer as it is now.

        There is none if it was removed, or given to another tablet's pupil.
        """
        if self.answer is None:
            return None
        now = survey.answer(self.answer.id)
        return now if now is not None and now.tablet == self.answer.tablet else None

    def has_lapsed(self, survey: Contents) -> bool:
        """Whether the turn should end.

        It does if the tablet is idle, the class has gone on, or the answer is gone.
        """
        if self.step is TurnStep.PICKING:
            return False
        now = time.monotonic()
        is_idle = self.last_seen is not None and now - self.last_seen >= IDLE_SECONDS
        is_writing = self.step is TurnStep.THANKED and now - self.began < WRITING_SECONDS
        is_left_behind = self.phase != phase_of(survey) and not is_writing
        return is_idle or is_left_behind or self.answer_in(survey) is None


@dataclass
class Tablet:
    """What the server remembers of one browser, in memory alone."""

    fingerprint: str
    """What the tablet is known by. The answers that it sends keep this as `Answer.tablet`."""
    whereabouts: dict[int, str] = field(default_factory=dict)
    """By an answer's id, the tablet on which its secret number was last typed. All share this."""
    turn: Turn | None = None
    spent: dict[str, str] = field(default_factory=dict)
    """By the id of each turn that is over, the name that was typed in it."""
    done: set[tuple[int, Phase]] = field(default_factory=set)
    """Who has closed their list, and in which phase. Only their secret number opens it again."""
    guests: set[str] = field(default_factory=set)
    """The secret numbers of those who asked to be remembered here. They are offered by name."""
    tasks: list[Task] = field(default_factory=list)
    """The tasks that were opened here. One that has ended is forgotten at the next turn."""
    users: set[int] = field(default_factory=set)
    """The ids of the answers whose pupils have opened their own pages here."""
    languages: dict[int, str] = field(default_factory=dict)
    """By an answer's id, the language that its pupil chose here."""
    chosen_language: tuple[str, str] = ("", "")
    """A turn's id, and the language that was chosen in it before anyone had said who they are."""

    def held(self, turn_id: str) -> Turn | None:
        """The tablet's turn, if it is the one with this id and its pupil has not moved away."""
        turn = self.turn
        if turn is None or turn.id != turn_id:
            return None
        return None if turn.answer and self._has_left(turn.answer.id) else turn

    def begin(
        self, turn_id: str, step: TurnStep, survey: Contents, answer: Answer | None = None
    ) -> str:
        """Begin a turn, or go to another step of it.

        Returns its id, which is new if the given one is spent.
        """
        if not self.held(turn_id):
            self.end()
        self.turn = Turn(self.usable(turn_id), step, phase_of(survey), answer)
        if answer is not None and step is TurnStep.OWN_PAGE:
            self.users.add(answer.id)
        new = task_of(answer, survey) if answer and step is TurnStep.OWN_PAGE else None
        self.tasks = [task for task in self.tasks if task != new and not task.has_ended(survey)]
        if new is not None:
            self.tasks.append(new)
        if answer and (code := self.language_chosen_in(turn_id)):
            # Whoever chose it may have walked away, so it does not overrule a pupil's own.
            self.languages.setdefault(answer.id, code)
        return self.turn.id

    def end(self) -> None:
        """End the turn, and remember its id as spent if a name was given in it."""
        if self.turn and self.turn.answer:
            self.spent[self.turn.id] = self.turn.answer.typed
        elif self.turn and self.turn.typed is not None:
            self.spent[self.turn.id] = self.turn.typed  # so that Back does not bring the form back
        self.turn = None

    def usable(self, turn_id: str) -> str:
        """This id if a turn may still have it, or else a new one."""
        return turn_id if turn_id and turn_id not in self.spent else new_id()

    def opened(self, turn_id: str, survey: Contents) -> Turn | None:
        """The turn that a browser finds when it is sent to a page, by a tap or by Back."""
        if not self.held(turn_id):
            self.end()
        return self._seen(turn_id, survey)

    def polled(self, turn_id: str, survey: Contents, is_filled: bool) -> Turn | None:
        """The turn that a page finds when it only asks for news.

        It may be in a tab that nobody looks at, so it ends no other turn. A form is kept through a
        new phase if anything `is_filled` in.
        """
        turn = self.held(turn_id)
        if turn and turn.step is TurnStep.PICKING and turn.phase != phase_of(survey):
            turn = self.turn = None
        if turn is None and is_filled and turn_id not in self.spent:
            turn = Turn(turn_id, TurnStep.PICKING, phase_of(survey))
            self.turn = self.turn or turn
            return turn
        return self._seen(turn_id, survey)

    def _seen(self, turn_id: str, survey: Contents) -> Turn | None:
        """Note that the turn's page was asked for, and give the turn; or end a lapsed one."""
        if (turn := self.held(turn_id)) is None:
            return None
        if turn.has_lapsed(survey):
            self.end()
            return None
        turn.last_seen = time.monotonic()
        return turn

    def choose_language(self, turn: Turn | None, turn_id: str, code: str) -> None:
        if turn and turn.answer:
            self.languages[turn.answer.id] = code
        else:
            self.chosen_language = turn_id, code

    def language_chosen_in(self, turn_id: str) -> str:
        chosen_in, code = self.chosen_language
        return code if chosen_in == turn_id and turn_id not in self.spent else ""

    def answers_sent(self, survey: Contents) -> list[Answer]:
        return [answer for answer in survey.first_answers if answer.tablet == self.fingerprint]

    def only_pupil(self, survey: Contents) -> Answer | None:
        """The one pupil who answered here, as on their own phone.

        None while the tablet may yet be handed on.
        """
        sent = self.answers_sent(survey)
        if len(sent) != 1 or survey.is_joining:
            return None
        (answer,) = sent
        has_changed_hands = self._has_left(answer.id) or self.is_used_by_others(answer, survey)
        return None if has_changed_hands else answer

    def remember(self, secret: str, survey: Contents) -> None:
        """Offer this pupil by name from now on, unless the tablet is only borrowed."""
        if not self.answers_sent(survey):
            self.guests.add(secret)

    def _is_own(self, answer: Answer, survey: Contents) -> bool:
        is_guest = not self.guests.isdisjoint(survey.secrets_of(answer))
        return (is_guest or answer.tablet == self.fingerprint) and not self._has_left(answer.id)

    def _has_left(self, answer_id: int) -> bool:
        """Whether the pupil has moved to another tablet, so that someone else may have this one."""
        return self.whereabouts.get(answer_id, self.fingerprint) != self.fingerprint

    def own_answers(self, survey: Contents) -> list[Answer]:
        """The answers that were sent from this tablet, and those of its guests."""
        return [answer for answer in survey.first_answers if self._is_own(answer, survey)]

    def pupils(self, survey: Contents) -> list[Answer]:
        """The tablet's own answers, without those that do not count yet."""
        return [answer for answer in survey.counted if self._is_own(answer, survey)]

    def is_used_by_others(self, answer: Answer, survey: Contents) -> bool:
        """Whether another pupil uses the tablet. A borrower who has moved on does not count."""
        known = self.users | {each.id for each in self.pupils(survey)}
        return any(not self._has_left(other) for other in known - {answer.id})

    def is_feed_locked(self, answer: Answer, survey: Contents) -> bool:
        """Whether the pupil has clips left, but needs their secret number to go on.

        A feed shows what its pupil has tapped so far, so a shared tablet offers only a new one.
        """
        has_tapped = any(feed.taps for feed in answer.feeds)
        return has_clips(survey, answer) and has_tapped and self.is_used_by_others(answer, survey)

    def in_line(self, survey: Contents) -> list[Answer]:
        """The tablet's pupils who have something to answer or to see.

        A list counts until its pupil has closed it. A finished feed does not: its strip is private.
        """
        phase = phase_of(survey)
        return [
            answer
            for answer in self.pupils(survey)
            if survey.has_test(answer)
            or survey.has_questions(answer)
            or (has_clips(survey, answer) and not self.is_feed_locked(answer, survey))
            or survey.shows_table_picks
            or survey.shows_neighbors
            or (survey.results and (answer.id, phase) not in self.done)
        ]
