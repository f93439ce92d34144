"""What a lesson is made of: a track has steps, and a step has slides."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from orangecontrib.tasteogram.i18n import ngettext

PERIOD = 45
"""Minutes."""
TABLETS, PAPER, SURVEY, SEVERAL_GROUPS = "tablets", "paper", "survey", "several groups"
"""What a slide can need, besides another step."""
BLIND_STEP = "blind"
"""The key of the step with the blind test."""


class SceneName(StrEnum):
    """What a slide shows. A stored lesson names these in small letters, so they do not change."""

    OPENING = auto()
    FOUR = auto()
    CODE = auto()
    PICKING = auto()
    REGISTER = auto()
    COUNTING = auto()
    TABLE = auto()
    ANSWER_KEY = auto()
    CHANGED = auto()
    CLASS = auto()
    TEST = auto()
    SLIPS = auto()
    TALLIES = auto()
    GUESS = auto()
    REVEAL = auto()
    VOTING = auto()
    OWN_LISTS = auto()
    LIST_SLIPS = auto()
    ARROWS = auto()
    WHY = auto()
    WHAT_IF = auto()
    CARD = auto()
    TOP_TEN = auto()
    FOLLOWING = auto()
    BUBBLE = auto()
    MEASURING = auto()
    RULER = auto()
    GRID = auto()
    CELL = auto()
    PROFILES = auto()
    PRODUCT = auto()
    PREDICTED = auto()
    ASKING = auto()
    HANDS = auto()
    TOTALS = auto()
    DELETING = auto()
    END = auto()


SUCCESSORS = {"all_lists": SceneName.LIST_SLIPS, "likes": SceneName.FOLLOWING}
"""A stored lesson may have stopped at a scene that is gone. It goes on from this one instead."""


class Activity(StrEnum):
    """What the tablets show."""

    PICKING = "picking"
    WAITING = "waiting"
    OWN_PICKS = "own picks"
    TABLE_NEIGHBORS = "table neighbors"
    CLASS_NEIGHBORS = "class neighbors"
    TEST = "test"
    LISTS = "lists"
    QUESTIONS = "questions"


@dataclass(frozen=True)
class Slide:
    """What one press of Next brings."""

    scene: SceneName
    minutes: float
    heading: str
    text: str = ""
    """For the class, under the heading."""
    say: str = ""
    """For the teacher, as is the `answer`: so each is an `aside`."""
    answer: str = ""
    tablets: Activity = Activity.WAITING
    needs: tuple[str, ...] = ()
    number: int = 0
    """Which of the slides with this scene it is: a move or a question."""

    @property
    def key(self) -> str:
        return f"{self.scene}-{self.number}"


class Step(NamedTuple):
    key: str
    title: str
    """Empty for one that is in no plan, and cannot be left out."""
    slides: list[Slide]
    misunderstanding: str = ""

    def has(self, scene: SceneName) -> bool:
        return any(slide.scene == scene for slide in self.slides)


class Question(NamedTuple):
    text: str
    choices: tuple[str, str, str]
    right: int
    why: str


class Plan(NamedTuple):
    title: str
    left_out: frozenset[str]
    with_tablets: bool = True
    second_period: str = ""
    """The step that begins it."""


@dataclass(frozen=True)
class Track:
    title: str
    objectives: list[str]
    steps: list[Step]
    questions: list[Question]
    plans: dict[str, Plan]

    def taught(
        self, left_out: Set[str], with_tablets: bool, groups: int = 2, has_survey: bool = True
    ) -> list[Step]:
        """The steps that remain, each with the slides that it then has."""
        steps = [step for step in self.steps if step.key not in left_out]
        there = {step.key for step in steps}
        there.add(TABLETS if with_tablets else PAPER)
        if has_survey:
            there.add(SURVEY)
        if groups > 1:
            there.add(SEVERAL_GROUPS)
        taught = []
        for step in steps:
            if slides := [slide for slide in step.slides if there.issuperset(slide.needs)]:
                taught.append(step._replace(slides=slides))
        return taught

    def place_of(self, key: str, steps: list[Step]) -> tuple[Step, Slide]:
        """The slide with this key or, if these steps lack it, the first one to go on from."""
        places = [(step, slide) for step in steps for slide in step.slides]
        for step, slide in places:
            if slide.key == key:
                return step, slide

        known = {str(each): each for each in SceneName} | SUCCESSORS
        scene = known.get(key.rpartition("-")[0], SceneName.OPENING)
        own_step = next((step for step in self.steps if step.has(scene)), None)
        if own_step is None:  # it is of the other track
            return places[0]
        for step, slide in places:
            if step.key == own_step.key and self.has_reached(slide, scene):
                return step, slide
        # The plan has no more of that step, so it is begun again, or else the next one is.
        first_scene = own_step.slides[0].scene
        return next(place for place in places if self.has_reached(place[1], first_scene))

    def has_reached(self, slide: Slide, scene: SceneName) -> bool:
        """Whether the slide has that scene or comes later, whatever is left out."""
        scenes = [each.scene for step in self.steps for each in step.slides]
        return scene in scenes and scenes.index(slide.scene) >= scenes.index(scene)


def minutes_of(steps: list[Step]) -> int:
    return round(sum(slide.minutes for step in steps for slide in step.slides))


def minutes_text(count: int) -> str:
    return ngettext("{count} minute", "{count} minutes", count).format(count=count)
