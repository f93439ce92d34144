"""From a place in the lesson to the projector's scene, and to the cue on the teacher's phone."""

from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from orangecontrib.tasteogram.classroom.lesson_state import Bookmark
from orangecontrib.tasteogram.classroom.rounds import Round
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.experiments.blind_test import outcome
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.i18n import speaking
from orangecontrib.tasteogram.signals.surveys import is_planned
from orangecontrib.tasteogram.teaching.script import Slide, Step, Track
from orangecontrib.tasteogram.teaching.tracks import track_for
from orangecontrib.tasteogram.widgets.did_it_work.job import Standing, standing
from orangecontrib.tasteogram.widgets.lesson import (
    class_scenes,
    example_scenes,
    list_scenes,
    survey_scenes,
)
from orangecontrib.tasteogram.widgets.lesson.job import Inputs, SchoolClass, made_up_round
from orangecontrib.tasteogram.widgets.lesson.notebook import Notebook
from orangecontrib.tasteogram.widgets.lesson.scenes import Moment, Scene

SCENES = class_scenes.SCENES | example_scenes.SCENES | list_scenes.SCENES | survey_scenes.SCENES


@dataclass(frozen=True, eq=False)
class Request:
    inputs: Inputs
    language: str
    """The class's."""
    bookmark: Bookmark
    is_presenting: bool
    is_rehearsal: bool
    notebook: Notebook
    after: Future[Any] | None
    """The change to the survey that the slide asked for."""


class Shown(NamedTuple):
    """The `scene` and `caption` are in the class's `language`, and the rest in the teacher's."""

    pupils: SchoolClass
    survey: Standing
    track: Track
    steps: list[Step]
    step: Step
    slide: Slide
    scene: Scene | None
    """None while the lesson is only being prepared."""
    caption: str
    """The step's title."""
    language: str
    can_use_tablets: bool
    unfinished: tuple[str, str] | None

    @property
    def slides(self) -> list[Slide]:
        return [slide for step in self.steps for slide in step.slides]

    @property
    def page(self) -> str:
        return f"{self.slides.index(self.slide) + 1}/{len(self.slides)}"

    @property
    def minute(self) -> float:
        """At which the plan has this slide begin."""
        return sum(slide.minutes for slide in self.slides[: self.slides.index(self.slide)])


def present(asked: Request, last: Shown | None, progress: Progress) -> Shown:
    wait([asked.after] if asked.after else [])
    pupils = SchoolClass.of(asked.inputs, last.pupils if last else None, part(progress, 0, 0.3))
    survey, track = _standing(asked, pupils, part(progress, 0.3, 0.4)), track_for(pupils.has_stars)
    has_survey = asked.is_rehearsal or survey.host is not None or is_planned(asked.inputs.table)
    with_tablets, groups = asked.bookmark.with_tablets and has_survey, set(pupils.groups.values())
    plan = (set(asked.bookmark.left_out), with_tablets, len(groups) or 1, has_survey)
    steps = track.taught(*plan)
    step, slide = track.place_of(asked.bookmark.slide, steps)
    with speaking(asked.language):
        told = track_for(pupils.has_stars)
        told_step, told_slide = told.place_of(slide.key, told.taught(*plan))
        said = (asked.notebook, asked.is_rehearsal, part(progress, 0.4, 1))
        moment = Moment(told, told_slide, pupils, survey, *said)
        scene = _scene(moment, told_step) if asked.is_presenting else None
    pupils.for_tablets, pupils.volunteers  # noqa: B018  (worked out here, off the GUI thread)
    projected = (scene, told_step.title, asked.language)
    return Shown(
        pupils, survey, track, steps, step, slide, *projected, has_survey, pupils.unfinished
    )


def _scene(now: Moment, step: Step) -> Scene:
    try:
        return SCENES.get(now.slide.scene, Moment.scene)(now)
    except Refusal as refusal:  # one slide that cannot be drawn does not end the lesson
        return Scene(step.title, str(on_screen(refusal, now.pupils.inputs.hide_names)))


def _standing(asked: Request, pupils: SchoolClass, progress: Progress) -> Standing:
    """With no survey to start it in, a test on paper is always ready."""
    found = standing(asked.inputs.table, pupils.design, asked.notebook.on_paper, progress)
    if found.host is not None or found.round is not None or pupils.has_stars:
        return found
    last = Round(pupils.design.sources, pupils.design.each)
    if asked.is_rehearsal:
        last = made_up_round(pupils.design, pupils.data)
    return found._replace(round=last, outcome=outcome(last.tallies, len(last.sources)))
