"""What a lesson is made of: a track has steps, and a step has slides."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from orangecontrib.tasteogram.i18n import _, ngettext

PERIOD = 45
"""The minutes in a school period."""
SETTLING = 5
"""A plan leaves so many of them for handing out and settling."""
TABLETS, PAPER, SURVEY, SEVERAL_GROUPS = "tablets", "paper", "survey", "several groups"
TWO_PERIODS = "two periods"
"""What a slide can need, besides another step. A lesson has two periods if one is too short."""
BLIND_STEP = "blind"
"""The key of the step with the blind test."""
LISTS_STEP = "lists"
"""The key of the step in which pupils get their own lists."""
FEED_STEP = "bubble"
"""The key of the step with the first feed. Saved workflows have it, so it does not change."""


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
    FEED = auto()
    CLASS_FEED = auto()
    STRIPS = auto()
    BURST = auto()
    CLASS_BURST = auto()
    BURST_STRIPS = auto()
    AIMS = auto()
    CLASS_AIMS = auto()
    AIMS_STRIPS = auto()
    BREAK = auto()
    RECAP = auto()
    REJOIN = auto()
    PAPER_BREAK = auto()
    PAPER_RECAP = auto()
    MEASURING = auto()
    RULER = auto()
    GRID = auto()
    CELL = auto()
    PROFILES = auto()
    PRODUCT = auto()
    PREDICTED = auto()
    TASTE_MAP = auto()
    ASKING = auto()
    HANDS = auto()
    TOTALS = auto()
    DELETING = auto()
    END = auto()


SUCCESSORS = {
    "all_lists": SceneName.LIST_SLIPS,
    "likes": SceneName.FEED,
    "following": SceneName.FEED,
    "bubble": SceneName.FEED,
}
"""A stored lesson may have stopped at a scene that is gone. It goes on from this one instead."""


class Activity(StrEnum):
    """What the tablets show."""

    PICKING = "picking"
    WAITING = "waiting"
    TABLE_PICKS = "table picks"
    TABLE_NEIGHBORS = "table neighbors"
    CLASS_NEIGHBORS = "class neighbors"
    TEST = "test"
    LISTS = "lists"
    FEED = "feed"
    OWN_STRIP = "own strip"
    """The feed takes no more taps, and its last page stays."""
    QUESTIONS = "questions"


class Sticker(NamedTuple):
    """A small picture on a slide, perhaps with a few words under it."""

    picture: str
    """The name of a file in `datasets/pictures/slides/`."""
    caption: str = ""


@dataclass(frozen=True)
class Slide:
    """What one press of Next brings.

    A slide's words go to the projector, the teacher's phone and the printed guide alike. Its
    `scene` says which function in `leading/scenes/` makes its picture.
    """

    scene: SceneName
    minutes: float
    heading: str
    text: str = ""
    """The words under the heading, for the class."""
    say: str = ""
    """What the teacher says or does. It is for the teacher alone, so write it with `aside`."""
    answer: str = ""
    """What the class should come to. It is an `aside` too."""
    tablets: Activity = Activity.WAITING
    """What the tablets show while this slide is on."""
    needs: tuple[str, ...] = ()
    """The slide is left out of a lesson that lacks any of these: TABLETS and such, or a step's key.
    """
    number: int = 0
    """Tells apart the slides that have the same scene. For the feed, it is the `Run`."""
    stickers: tuple[Sticker, ...] = ()
    """The picture of a slide whose scene has no other."""
    hand_out: str = ""
    """What the teacher hands out as the slide comes on. It is an `aside` too."""
    keepsake: Sticker | None = None
    """What each pupil gets here that is their own. The period's last slide names it."""
    recap: Sticker | None = None
    """What the second period's first slide recalls of this one."""
    teaser: str = ""
    """How the first period's last slide announces this one. It takes the first that is to come."""

    @property
    def key(self) -> str:
        """The name under which a stored lesson remembers this slide."""
        return f"{self.scene}-{self.number}"

    @property
    def ends_first_period(self) -> bool:
        return self.scene in (SceneName.BREAK, SceneName.PAPER_BREAK)


class Step(NamedTuple):
    """A part of the lesson, which the teacher can leave out as a whole."""

    key: str
    title: str
    """A step with no title is listed in no plan, and cannot be left out."""
    slides: list[Slide]
    misunderstanding: str = ""
    """What pupils often get wrong here, for the guide."""

    def has(self, scene: SceneName) -> bool:
        return any(slide.scene == scene for slide in self.slides)


class Question(NamedTuple):
    """An exit question."""

    text: str
    choices: tuple[str, str, str]
    right: int
    """The position of the right choice."""
    why: str


class Plan(NamedTuple):
    """A ready choice of steps, such as one that fits in one period."""

    title: str
    left_out: frozenset[str]
    with_tablets: bool = True


USUAL_GROUPS = 3
"""The number of groups that is planned for while the class is not known."""


class ChosenPlan(NamedTuple):
    """All that decides which slides one class gets. By default, it is everything, with tablets."""

    left_out: frozenset[str] = frozenset()
    with_tablets: bool = True
    groups: int = USUAL_GROUPS
    has_survey: bool = True

    def steps_in(self, track: "Track") -> list[Step]:
        return track.taught(self.left_out, self.with_tablets, self.groups, self.has_survey)


class Word(NamedTuple):
    """A word that pupils need to know, for the guide."""

    word: str
    meaning: str
    step: str = ""
    """The key of the one step that needs it, if there is just one."""


@dataclass(frozen=True)
class Track:
    """The whole lesson for one age: with favourites, or with stars."""

    title: str
    objectives: dict[str, str]
    """What pupils learn, by the key of the step that teaches it."""
    steps: list[Step]
    questions: list[Question]
    plans: dict[str, Plan]
    words: list[Word]
    easier_task: str
    harder_task: str

    def taught(
        self, left_out: Set[str], with_tablets: bool, groups: int = 2, has_survey: bool = True
    ) -> list[Step]:
        """The steps that are not left out, each with only those slides whose needs are met."""
        steps = [step for step in self.steps if step.key not in left_out]
        available = {step.key for step in steps}
        available.add(TABLETS if with_tablets else PAPER)
        if has_survey:
            available.add(SURVEY)
        if groups > 1:
            available.add(SEVERAL_GROUPS)
        if minutes_of(_with_needs_met(steps, available)) > PERIOD:
            available.add(TWO_PERIODS)
        return _with_needs_met(steps, available)

    def objectives_of(self, steps: list[Step]) -> list[str]:
        return [self.objectives[step.key] for step in steps if step.key in self.objectives]

    def words_of(self, steps: list[Step]) -> list[Word]:
        keys = {"", *(step.key for step in steps)}
        return [word for word in self.words if word.step in keys]

    def place_of(self, key: str, steps: list[Step]) -> tuple[Step, Slide]:
        """Find the slide with this key among the taught `steps`.

        A stored lesson may have stopped at a slide that its plan no longer has. It then goes on
        from the nearest slide that makes sense.
        """
        places = [(step, slide) for step in steps for slide in step.slides]
        for step, slide in places:
            if slide.key == key:
                return step, slide

        scene = _scene_of(key)
        own_step = next((step for step in self.steps if step.has(scene)), None)
        if own_step is None:  # the slide is of the other track
            return places[0]
        for step, slide in places:
            if step.key == own_step.key and self.has_reached(slide, scene):
                return step, slide
        # The plan has no more of that step, so it is begun again, or else the next one is.
        first_scene = own_step.slides[0].scene
        return next((step, slide) for step, slide in places if self.has_reached(slide, first_scene))

    def has_reached(self, slide: Slide, scene: SceneName) -> bool:
        """Whether the slide has that scene or comes later, whatever is left out."""
        scenes = [each.scene for each in slides_of(self.steps)]
        return scene in scenes and scenes.index(slide.scene) >= scenes.index(scene)


def _with_needs_met(steps: list[Step], available: Set[str]) -> list[Step]:
    """Keep the slides that need only what is available, and the steps that then have any."""
    kept = []
    for step in steps:
        if slides := [slide for slide in step.slides if available >= set(slide.needs)]:
            kept.append(step._replace(slides=slides))
    return kept


def periods_of(steps: list[Step]) -> list[list[Step]]:
    """Part the taught steps into their one or two school periods."""
    for count, step in enumerate(steps, 1):
        if step.slides[-1].ends_first_period:
            return [steps[:count], steps[count:]]
    return [steps]


def slides_of(steps: list[Step]) -> list[Slide]:
    return [slide for step in steps for slide in step.slides]


def _scene_of(stored_key: str) -> SceneName:
    """The scene of a `Slide.key`, which an earlier release may have stored."""
    name, _dash, _number = stored_key.rpartition("-")
    scenes = {str(scene): scene for scene in SceneName} | SUCCESSORS
    return scenes.get(name, SceneName.OPENING)


def minutes_of(steps: list[Step]) -> int:
    return round(sum(slide.minutes for slide in slides_of(steps)))


def minutes_text(count: int) -> str:
    return ngettext("{count} minute", "{count} minutes", count).format(count=count)


def periods_text(steps: list[Step]) -> str:
    """Say how long each period is, and how long it may be."""
    minutes = [minutes_text(minutes_of(period)) for period in periods_of(steps)]
    if len(minutes) == 1:
        total = _("One period of {minutes}.").format(minutes=minutes[0])
    else:
        total = _("Two periods, of {first} and of {second}.")
        total = total.format(first=minutes[0], second=minutes[1])
    limit = _("A period has {period}, of which handing out and settling take {settling}.")
    return " ".join([total, limit.format(period=PERIOD, settling=SETTLING)])
