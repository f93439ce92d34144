"""What a slide's picture is made of, and the views that there are to show one."""

from collections.abc import Mapping, Sequence, Set
from enum import Enum, auto
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.blind_test import Bar
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.graph.drawing import Drawing
from orangecontrib.tasteogram.teaching.script import Question


class View(Enum):
    """Each takes the picture that is named beside it."""

    WORDS = auto()  # none: the words fill the screen
    CARD_ROWS = auto()  # Rows
    GRAPH = auto()  # Graph
    NAMES = auto()  # NameLists
    JOINING = auto()  # Joining
    REGISTER = auto()  # Register
    TALLIES = auto()  # Round
    GUESS = auto()  # Guessing
    BARS = auto()  # Results
    QUESTION = auto()  # Asked
    DELETE_BUTTON = auto()  # whether there is a survey to delete
    FEEDS = auto()  # Bubble
    RULER = auto()  # Features
    GRID = auto()  # Grid
    FACTORS = auto()  # TrainingState

    @property
    def is_typed_in(self) -> bool:
        """By the teacher, and so in the teacher's language."""
        return self in (View.REGISTER, View.TALLIES)


class Tone(Enum):
    """Of a card's badge."""

    COUNTS = auto()
    SHARED = auto()
    LOST = auto()
    """A vote for a card that did not make the list."""
    FILLS = auto()


class SlideCard(NamedTuple):
    item: int
    badge: str = ""
    tone: Tone = Tone.COUNTS
    is_faded: bool = False


class SlideRow(NamedTuple):
    name: str
    cards: Sequence[SlideCard]
    note: str = ""
    is_own: bool = False
    is_faded: bool = False


class SlideRows(NamedTuple):
    data: Preferences
    rows: Sequence[SlideRow]


class Graph(NamedTuple):
    lines: Drawing
    volunteer: int | None = None
    card: int | None = None
    fans: Set[int] = frozenset()
    offered: Set[int] = frozenset()


class NameLists(NamedTuple):
    """By its heading, each list of names."""

    lists: Mapping[str, Sequence[str]]


class Joining(NamedTuple):
    """The link, beside who is in or beside what to do on the tablets."""

    link: str
    is_open: bool
    beside: NameLists | str


class Register(NamedTuple):
    survey: Contents
    cards: Preferences


class GuessPrompt(NamedTuple):
    round: Round
    answered: str


class BlindTestResults(NamedTuple):
    sentence: str
    round: Round
    bars: list[Bar]
    in_detail: bool
    """With counts and intervals, for older pupils. Otherwise as so many of every ten."""


class ShownQuestion(NamedTuple):
    question: Question
    counts: Sequence[str]
    """How many took each choice, in public words; empty if that is not to be shown."""
    is_answered: bool


class Grid(NamedTuple):
    filled: FilledGrid
    cell: tuple[int, int] | None = None
    used: frozenset[tuple[int, int]] = frozenset()
