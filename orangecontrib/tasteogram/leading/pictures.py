"""What a slide's picture is made of, and the views that there are to show one."""

from collections.abc import Mapping, Sequence, Set
from enum import Enum, auto
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.blind_test import Bar
from orangecontrib.tasteogram.experiments.feed import Tap, Topic
from orangecontrib.tasteogram.experiments.feed_results import Strip
from orangecontrib.tasteogram.explaining.filled_grid import FilledGrid
from orangecontrib.tasteogram.explaining.taste_map import MappedCard
from orangecontrib.tasteogram.graph.drawing import Drawing
from orangecontrib.tasteogram.teaching.script import Question, Sticker


class View(Enum):
    """The kinds of picture that a slide can have. Each takes the data that is named beside it."""

    WORDS = auto()  # none: the words fill the screen
    CARD_ROWS = auto()  # SlideRows
    GRAPH = auto()  # Graph
    NAMES = auto()  # NameLists
    JOINING = auto()  # Joining
    REGISTER = auto()  # Register
    TALLIES = auto()  # Round
    GUESS = auto()  # GuessPrompt
    BARS = auto()  # BlindTestResults
    QUESTION = auto()  # ShownQuestion
    DELETE_BUTTON = auto()  # whether there is a survey to delete
    STICKERS = auto()  # a tuple of Sticker
    STEERING = auto()  # Steering
    STRIPS = auto()  # a list of StripGroup
    TASTE_MAP = auto()  # TasteMap
    RULER = auto()  # Features
    GRID = auto()  # Grid
    FACTORS = auto()  # TrainingState

    @property
    def is_typed_in(self) -> bool:
        """Whether the teacher types in this view, which is then in the teacher's language."""
        return self in (View.REGISTER, View.TALLIES)


class Tone(Enum):
    """What a card's badge means, which gives it its colour."""

    COUNTS = auto()
    """A vote or a score that counts for the list."""
    SHARED = auto()
    """A card that two pupils have in common."""
    LOST = auto()
    """A vote for a card that did not make the list."""
    FILLS = auto()
    """A class favourite that fills a short list."""


class SlideCard(NamedTuple):
    """A card on a slide. One with a badge also gets a frame, in the colour of its tone."""

    item: int
    badge: str = ""
    tone: Tone = Tone.COUNTS
    is_faded: bool = False


class SlideRow(NamedTuple):
    """A row of cards, after a name and a note such as "3 shared"."""

    name: str
    cards: Sequence[SlideCard]
    note: str = ""
    is_own: bool = False
    """Whether it is the row of the pupil whom the slide is about."""
    is_faded: bool = False


class SlideRows(NamedTuple):
    """Rows of cards, whose items are positions in `data`."""

    data: Preferences
    rows: Sequence[SlideRow]


class Graph(NamedTuple):
    """The class's graph, perhaps with a volunteer's arrows, or with the marks for one card."""

    lines: Drawing
    volunteer: int | None = None
    card: int | None = None
    fans: Set[int] = frozenset()
    offered: Set[int] = frozenset()
    """Those to whom the card is recommended."""


class NameLists(NamedTuple):
    """Lists of names, by their headings."""

    lists: Mapping[str, Sequence[str]]


class Joining(NamedTuple):
    """The link, beside who is in or beside what to do on the tablets."""

    link: str
    is_open: bool
    beside: NameLists | str
    stickers: tuple[Sticker, ...] = ()


class Register(NamedTuple):
    """The survey that the teacher types into, and its cards with their pictures."""

    survey: Contents
    cards: Preferences


class GuessPrompt(NamedTuple):
    """The round whose winner the class is to guess."""

    round: Round
    answered: str
    """How many have answered, in public words."""


class BlindTestResults(NamedTuple):
    """A blind test's verdict, and a bar for each source of cards."""

    sentence: str
    round: Round
    bars: list[Bar]
    in_detail: bool
    """Whether bars have counts and intervals, for older pupils, or say "so many of every ten"."""


class ShownQuestion(NamedTuple):
    """An exit question, while it is asked or with its answer."""

    question: Question
    counts: Sequence[str]
    """How many took each choice, in public words; empty if that is not to be shown."""
    is_answered: bool
    """Whether the right answer is shown."""


class Grid(NamedTuple):
    """A grid of ratings, perhaps with one cell chosen, and with the `used` cells in green."""

    filled: FilledGrid
    cell: tuple[int, int] | None = None
    used: frozenset[tuple[int, int]] = frozenset()


class Button(NamedTuple):
    text: str
    value: str
    """The option of the slide's `Choice` that it sends."""


class Steering(NamedTuple):
    """The feed that the class steers together: its next clip, and the buttons."""

    buttons: Mapping[int, Button]
    """By the digit that presses each."""
    clip: tuple[Topic, int] | None = None
    """Its topic and its picture. There is none before the aim is chosen, or after the last."""
    taps: Sequence[Tap] = ()
    length: int = 0


class Figure(NamedTuple):
    """A number to be read from the back, and what it counts."""

    number: int
    caption: str


class StripGroup(NamedTuple):
    """The nameless feeds that had one aim, under their figures."""

    title: str
    strips: Sequence[Strip] = ()
    figures: Sequence[Figure] = ()
    note: str = ""
    """It stands in place of the strips if they are too few to be shown."""


class TasteMap(NamedTuple):
    """Cards on a grid, whose items are positions in `data`."""

    data: Preferences
    cards: Sequence[MappedCard]
