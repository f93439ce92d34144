"""The teacher's phone as the lesson's remote control. None of it is stored."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from orangecontrib.tasteogram.explaining.notices import Notice
from orangecontrib.tasteogram.i18n import _


class ChoiceKind(StrEnum):
    """What the teacher can choose on some slides."""

    GUESS = auto()
    VOLUNTEER = auto()
    CARD = auto()
    STEER = auto()
    """What the class wants of the feed that it steers by a show of hands."""


class Choice(NamedTuple):
    """A choice that a slide offers the teacher."""

    key: ChoiceKind
    label: str
    options: Mapping[str, str]
    """The text of each option, by the value that choosing it sends."""
    chosen: str


class Cue(NamedTuple):
    """What the teacher sees, and the class does not."""

    slide: str
    """The slide's key. A tap sends it back, so that a double tap moves on only once."""
    step: str
    heading: str
    say: str = ""
    answer: str = ""
    notices: Sequence[Notice] = ()
    coming: str = ""
    """The title of the next step, on the last slide of a step."""
    choice: Choice | None = None
    began: float | None = None
    """When the lesson began, by `time.monotonic`, as far as its plan is concerned."""
    due: int = 0
    """The minute at which the plan has this step end."""
    status: str = ""
    """How the class is getting on, such as how many have answered."""
    warning: str = ""
    """Why Next did not go on, or what has failed."""

    @property
    def answer_text(self) -> str:
        return " ".join([_("Answer:"), self.answer]) if self.answer else ""

    @property
    def time_text(self) -> str:
        if self.began is None:
            return ""
        text = _("Minute {now}. The plan has this step end at minute {due}.")
        return text.format(now=int(time.monotonic() - self.began) // 60, due=self.due)


@dataclass
class Remote:
    """What Lesson leaves with a survey for the phone's page: the cue to show, and whom to call."""

    cue: Cue
    press: Callable[[str, str, str], None]
    """It takes the slide that the phone showed, the button and its value, from any thread."""
    on_visit: Callable[[], None]

    @property
    def is_leading(self) -> bool:
        """Whether the slides are on, and not only being prepared."""
        return bool(self.cue.slide)
