"""All that is stored of a lesson, besides the pupils' answers and the blind test's rounds.

What the projector, the phone and the tablets show is worked out from this and the answers.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from orangecontrib.tasteogram.experiments.blind_test import Tally
from orangecontrib.tasteogram.teaching.script import SceneName


class Offer(NamedTuple):
    """A card that one pupil is asked about."""

    round: int
    """From 0."""
    card: int
    sources: tuple[int, ...]
    liked: bool | None = None


class Round(NamedTuple):
    sources: tuple[str, ...]
    each: int
    """How many cards a source offers a pupil."""
    blind: bool = True
    """Whether it began before anyone saw their list."""
    guess: int | None = None
    """The source that the class expects to win."""
    revealed: bool = False
    """It then takes no more answers: two charts, one answer apart, would tell that answer."""
    is_paused: bool = False
    """It is off the tablets while the lesson is at another slide. Its answers stay."""
    tallies: tuple[Tally, ...] = ()
    """Those that were typed in from paper. They have no names."""

    @classmethod
    def restored(cls, stored: list) -> "Round":
        sources, each, blind, guess, revealed, is_paused, tallies = stored
        # Up to version 5, that place said whether a revealed round's likes had joined the picks.
        is_paused = is_paused and not revealed
        typed = tuple(tuple((int(liked), int(shown)) for liked, shown in row) for row in tallies)
        return cls(tuple(map(str, sources)), each, blind, guess, revealed, is_paused, typed)


def tally_of(offers: list[Offer], sources: int) -> Tally:
    likes = [[each.liked for each in offers if source in each.sources] for source in range(sources)]
    return tuple((own.count(True), len(own)) for own in likes)


QUESTIONS, CHOICES = 5, 3

Totals = tuple[tuple[int, ...], ...]
"""For each exit question, how many took each choice."""


class Loss(StrEnum):
    """What pupils would lose if the lesson went on now."""

    NAMES_WAIT = auto()
    TEST_ENDS = auto()
    TEST_HAS_NO_RESULT = auto()
    TEST_NOT_BLIND = auto()
    QUESTIONS_END = auto()


class GivenWarning(NamedTuple):
    """The teacher has pressed for a slide, and was told what that would cost."""

    slide: str
    losses: tuple[Loss, ...]
    at: float
    """By `time.monotonic`. It is forgotten whenever the lesson is taken up."""

    def covers(self, slide: str, losses: tuple[Loss, ...]) -> bool:
        """Whether it was about that slide, and told of each of these."""
        return slide == self.slide and set(losses) <= set(self.losses)


class Bookmark(NamedTuple):
    slide: str = ""
    """Its key; "" until the lesson has begun."""
    left_out: tuple[str, ...] = ()
    with_tablets: bool = True
    groups: Mapping[str, int] = {}
    """The worksheets', by `Contents.seat_keys`."""
    volunteer: str = ""
    """One of the `Contents.seat_keys`, once the teacher has chosen or a slide has shown one."""
    card: str = ""
    """The title of the one that the teacher has chosen."""
    hands: Totals = ((),) * QUESTIONS
    """As the teacher has typed them; () for a question that was not counted."""
    warned: GivenWarning | None = None

    def stored(self) -> dict[str, Any]:
        return self._asdict()

    @classmethod
    def restored(cls, stored: dict[str, Any] | list) -> "Bookmark":
        if isinstance(stored, list):  # version 5, which also remembered what the tablets did
            slide, left_out, with_tablets, _activity, groups = stored
            stored = cls(slide, left_out, with_tablets, groups).stored()
        warned = None
        if stored["warned"] is not None:
            slide, losses, at = stored["warned"]
            warned = GivenWarning(str(slide), tuple(map(Loss, losses)), float(at))
        return cls(
            slide=str(stored["slide"]),
            left_out=tuple(map(str, stored["left_out"])),
            with_tablets=bool(stored["with_tablets"]),
            groups={str(key): int(number) for key, number in stored["groups"].items()},
            volunteer=str(stored["volunteer"]),
            card=str(stored["card"]),
            hands=tuple(tuple(map(int, stored["hands"][number])) for number in range(QUESTIONS)),
            warned=warned,
        )

    @property
    def is_unfinished(self) -> bool:
        return bool(self.slide) and not self.slide.startswith((SceneName.DELETING, SceneName.END))


class ExitQuestions(NamedTuple):
    """Each pupil's replies are with their answer, so that they go when the pupil does."""

    earlier_totals: Totals = ((0,) * CHOICES,) * QUESTIONS
    """Up to version 5, the store kept only totals."""
    earlier_ids: tuple[int, ...] = ()
    """Of the answers whose pupils are in those."""
    are_over: bool = False
    """The right answers have been shown, so no reply is taken."""

    @classmethod
    def restored(cls, stored: list) -> "ExitQuestions":
        totals, ids, are_over = stored
        counts = tuple(tuple(int(totals[q][c]) for c in range(CHOICES)) for q in range(QUESTIONS))
        return cls(counts, tuple(map(int, ids)), bool(are_over))
