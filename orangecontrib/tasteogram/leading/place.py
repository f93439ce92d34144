"""Where a lesson stands in its plan, and on the clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.teaching.common_steps import NOT_ON_PAPER
from orangecontrib.tasteogram.teaching.script import (
    USUAL_GROUPS,
    ChosenPlan,
    SceneName,
    Slide,
    Step,
    Track,
    minutes_of,
    periods_of,
    slides_of,
)
from orangecontrib.tasteogram.teaching.tracks import track_for

A_BREAK = 5 * 60
"""After a stop of more seconds than this, the lesson is taken to be on time again."""


class Clock:
    """How long the period has taken, by `time.monotonic`."""

    def __init__(self) -> None:
        self.began: float | None = None
        """When the lesson would have begun, had it kept to its plan until it was last taken up."""
        self._stopped: float | None = None
        self._period = ""

    def run(self, planned_minute: float, now: float, period: str = "") -> None:
        """Note that the slides are on, at one that is planned to begin at this minute.

        `period` is any name for the school period. Each has its own minutes.
        """
        if period != self._period:
            self.began = None
            self._period = period
        is_taken_up = self._stopped is not None
        had_a_break = self._stopped is not None and now - self._stopped > A_BREAK
        if self.began is None or had_a_break or (is_taken_up and planned_minute == 0):
            self.began = now - 60 * planned_minute
        self._stopped = None

    def stop(self, now: float) -> None:
        self._stopped = now


@dataclass(frozen=True)
class LessonSetup:
    """What the lesson depends on that comes from the workflow, and not from the survey."""

    design: Design = field(default_factory=Design)
    """What the blind test compares."""
    groups: Mapping[str, int] = field(default_factory=dict)
    """The number of each pupil's table, by their public name."""
    are_groups_chosen: bool = False
    """Whether the teacher chose the groups, in Print Kit."""
    has_survey: bool = True
    """A class from a file has none, and so no tablets."""
    volunteers: Sequence[str] = ()
    """The public names of those whose lists can be explained, the clearest case first."""


class PlaceInPlan(NamedTuple):
    """The slide and the step that are on, among all that will be taught."""

    track: Track
    steps: list[Step]
    """The steps that are taught, each with the slides that it then has."""
    step: Step
    slide: Slide

    @property
    def slides(self) -> list[Slide]:
        return slides_of(self.steps)

    def beside(self, move: int) -> Slide | None:
        """The next slide for 1, and the one before for -1; None past either end."""
        number = self.slides.index(self.slide) + move
        return self.slides[number] if 0 <= number < len(self.slides) else None

    def has(self, scene: SceneName) -> bool:
        return any(step.has(scene) for step in self.steps)

    @property
    def page(self) -> str:
        return f"{self.slides.index(self.slide) + 1}/{len(self.slides)}"

    @property
    def period(self) -> list[Step]:
        """The steps of the school period that is on."""
        return next(steps for steps in periods_of(self.steps) if self.step in steps)

    @property
    def minute(self) -> float:
        """The minute of its period at which the plan has this slide begin."""
        slides = slides_of(self.period)
        return sum(slide.minutes for slide in slides[: slides.index(self.slide)])

    @property
    def step_ends_at(self) -> int:
        """The minute of its period at which the plan has this step end."""
        return minutes_of(self.period[: self.period.index(self.step) + 1])

    @property
    def next_step(self) -> Step | None:
        """The step that Next leads to, if this slide is the last of its own."""
        later = self.steps[self.steps.index(self.step) + 1 :]
        return later[0] if later and self.slide == self.step.slides[-1] else None


def place_in(survey: Contents, setup: LessonSetup) -> PlaceInPlan:
    """Find where the survey's bookmark is.

    The slides' words are in the language that is spoken now.
    """
    track = track_for(survey.rules.stars)
    steps = plan_of(survey, setup).steps_in(track)
    return PlaceInPlan(track, steps, *track.place_of(survey.bookmark.slide, steps))


def plan_of(survey: Contents, setup: LessonSetup) -> ChosenPlan:
    """The stored plan. A class from a file has no tablets, so it may have to take that plan."""
    bookmark = survey.bookmark
    left_out = frozenset(bookmark.left_out)
    if bookmark.with_tablets and not setup.has_survey:
        left_out |= NOT_ON_PAPER
    return ChosenPlan(
        left_out,
        with_tablets=bookmark.with_tablets and setup.has_survey,
        groups=len(set(setup.groups.values())) or USUAL_GROUPS,
        has_survey=setup.has_survey,
    )
