"""What a survey keeps of its lesson: where it stopped, and the exit questions' totals."""

from collections.abc import Mapping
from typing import NamedTuple

from orangecontrib.tasteogram.teaching.script import Activity

QUESTIONS, CHOICES = 5, 3


class Bookmark(NamedTuple):
    slide: str = ""
    left_out: tuple[str, ...] = ()
    with_tablets: bool = True
    activity: Activity = Activity.PICKING
    groups: Mapping[str, int] = {}
    """The worksheets', by `Contents.seat_keys`."""

    @classmethod
    def restored(cls, stored: list) -> "Bookmark":
        slide, left_out, with_tablets, activity, groups = stored
        plan = tuple(map(str, left_out)), bool(with_tablets)
        seats = {str(key): int(number) for key, number in groups.items()}
        return cls(str(slide), *plan, Activity(activity), seats)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.slide) and not self.slide.startswith(("deleting", "end"))


class ExitAnswers(NamedTuple):
    """Who chose what is not kept."""

    totals: tuple[tuple[int, ...], ...] = ((0,) * CHOICES,) * QUESTIONS
    """For each question, how many took each choice."""
    given_by: tuple[int, ...] = ()
    """The ids of those who have answered, in the order of the ids."""
    shown: bool = False
    """No answer is then taken: two totals, one answer apart, would tell that answer."""

    @classmethod
    def restored(cls, stored: list) -> "ExitAnswers":
        totals, given_by, shown = stored
        counts = tuple(tuple(int(totals[q][c]) for c in range(CHOICES)) for q in range(QUESTIONS))
        return cls(counts, tuple(map(int, given_by)), bool(shown))
