"""The bundled classes and card sets. doc/credits.md says where each comes from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from orangecontrib.tasteogram.i18n import _

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Sample:
    """A bundled file. A "class" has people; "items" has only cards."""

    key: str
    kind: Literal["class", "items"]
    _label: Callable[[], str]
    _about: Callable[[], str]

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.key}.csv"

    @property
    def source(self) -> str:
        """What `read` takes, and what a workflow saves."""
        return f"sample:{self.key}"

    @property
    def label(self) -> str:
        """Its name in a list, in the reader's language."""
        return self._label()

    @property
    def about(self) -> str:
        """What it is and where it comes from, in the reader's language."""
        return self._about()


DEFAULT_CLASS = Sample(
    "sample-class",
    "class",
    lambda: _("Sample class: cartoons (simulated)"),
    lambda: _("A simulated class picks its favourite cartoons. The pupils are made up."),
)
UNTIDY_CLASS = Sample(
    "untidy-class",
    "class",
    lambda: _("An untidy class: cartoons (made up)"),
    lambda: _(
        "Made-up pupils pick as real ones do: a few films are hits, friends copy each other, "
        "and one pupil shares no pick."
    ),
)
DEFAULT_ITEMS = Sample(
    "cartoons",
    "items",
    lambda: _("Cartoons"),
    lambda: _("Animated films, with year, genre and studio. Pictures: OpenMoji, CC BY-SA 4.0."),
)
SAMPLES: dict[str, Sample] = {
    sample.key: sample
    for sample in (
        DEFAULT_CLASS,
        Sample(
            "sample-class-music",
            "class",
            lambda: _("Sample class: music (simulated)"),
            lambda: _("The same simulated class picks music groups. The pupils are made up."),
        ),
        Sample(
            "sample-class-follows",
            "class",
            lambda: _("Sample class: who follows whom (simulated)"),
            lambda: _("The same simulated class follows its friends. The pupils are made up."),
        ),
        Sample(
            "sample-class-messages",
            "class",
            lambda: _("Sample class: text messages (made up)"),
            lambda: _("A made-up message in English from each pupil. Its words are the items."),
        ),
        Sample(
            "sample-class-next-door",
            "class",
            lambda: _("Another class: cartoons (simulated)"),
            lambda: _("A simulated class picks its favourite cartoons. The pupils are made up."),
        ),
        UNTIDY_CLASS,
        Sample(
            "small-ratings",
            "class",
            lambda: _("Small ratings (made up)"),
            lambda: _("Eight made-up pupils rate ten cartoons from 1 to 5, with some left blank."),
        ),
        Sample(
            "two-tastes",
            "class",
            lambda: _("Two hidden tastes (made up)"),
            lambda: _("Twelve made-up pupils rate twelve cartoons, each by two tastes of theirs."),
        ),
        Sample(
            "food-world-cup",
            "class",
            lambda: _("Food World Cup (real survey)"),
            lambda: _(
                "Real people in the United States rated 40 cuisines from 1 to 5 in 2014. "
                "Data: FiveThirtyEight, CC BY 4.0. Pictures: OpenMoji, CC BY-SA 4.0."
            ),
        ),
        Sample(
            "library-loans",
            "class",
            lambda: _("School library: loans (made up)"),
            lambda: _("Made-up readers borrow the library's made-up books, from June to November."),
        ),
        Sample(
            "library-books",
            "items",
            lambda: _("School library: books (made up)"),
            lambda: _("Made-up books in English, with made-up authors, series, ages and blurbs."),
        ),
        Sample(
            "library-readers",
            "items",
            lambda: _("School library: readers (made up)"),
            lambda: _("The made-up readers' age groups, for the People input of Recommendations."),
        ),
        DEFAULT_ITEMS,
        Sample(
            "music-groups",
            "items",
            lambda: _("Music groups"),
            lambda: _("Bands, with year, genre and country. Pictures: OpenMoji, CC BY-SA 4.0."),
        ),
        Sample(
            "favourite-things",
            "items",
            lambda: _("Favourite things"),
            lambda: _(
                "Animals, food, sports, hobbies and outings. Pictures: OpenMoji, CC BY-SA 4.0."
            ),
        ),
        Sample(
            "knitting",
            "class",
            lambda: _("Knitting patterns (made up)"),
            lambda: _(
                "Made-up patterns with five attributes, and simulated knitters who picked them. "
                "Pictures: OpenMoji, CC BY-SA 4.0."
            ),
        ),
        Sample(
            "four-patterns",
            "items",
            lambda: _("Four knitting patterns (made up)"),
            lambda: _("A made-up example for sums by hand. Pictures: OpenMoji, CC BY-SA 4.0."),
        ),
        Sample(
            "four-ratings",
            "class",
            lambda: _("Four ratings (made up)"),
            lambda: _("A made-up example for sums by hand. Pictures: OpenMoji, CC BY-SA 4.0."),
        ),
    )
}
CARD_SETS = [SAMPLES[key] for key in ("cartoons", "music-groups", "favourite-things", "knitting")]
"""Those that a survey offers."""


CLIPS_FOLDER = FOLDER / "pictures" / "feed"


def clip_picture(topic: str, number: int) -> Path:
    """One of the feed's pictures. A topic's first one also stands for the topic."""
    return CLIPS_FOLDER / f"{topic}-{number}.svg"


def slide_picture(name: str) -> Path:
    """One of the small pictures that go with a slide's words."""
    return FOLDER / "pictures" / "slides" / f"{name}.svg"
