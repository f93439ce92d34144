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


class Choice(NamedTuple):
    key: ChoiceKind
    label: str
    options: Mapping[str, str]
    chosen: str


class Cue(NamedTuple):
    """What the teacher sees, and the class does not."""

    slide: str
    """Its key, which a tap sends back, so that a double tap moves on only once."""
    step: str
    heading: str
    say: str = ""
    answer: str = ""
    notices: Sequence[Notice] = ()
    coming: str = ""
    choice: Choice | None = None
    began: float | None = None
    """When the lesson did by `time.monotonic`, if it had kept to its plan until Start."""
    due: int = 0
    """The minute at which the plan has this step end."""
    status: str = ""
    """Such as how many have answered."""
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
    cue: Cue
    press: Callable[[str, str, str], None]
    """Takes the slide that the phone showed, the button and its value. From any thread."""
    on_visit: Callable[[], None]

    @property
    def is_leading(self) -> bool:
        """Whether the slides are on, and not only being prepared."""
        return bool(self.cue.slide)
