"""A lesson while it is on the screen: its slide, its clock, and a warning before a loss."""

import time
from dataclasses import dataclass

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.teaching.script import Slide
from orangecontrib.tasteogram.widgets.lesson.notebook import Notebook
from orangecontrib.tasteogram.widgets.lesson.presenting import Shown

SECOND_THOUGHT = 0.7
"""Seconds before Next overrules a warning, so that a double press does not."""


@dataclass
class Run:
    notebook: Notebook
    is_rehearsal: bool
    was_maximized: bool
    host: Host | None = None
    began: float | None = None
    warning: str = ""
    _warned: tuple[str, float] = ("", 0)

    def arrived(self, now: Shown) -> None:
        self.notebook.slide, self.host = now.slide.key, now.survey.host
        if self.began is None:
            self.began = time.monotonic() - 60 * now.minute

    @property
    def is_over(self) -> bool:
        return self.host is not None and self.host.survey.is_deleted

    def beside(self, now: Shown, step: int) -> Slide | None:
        """The next slide, or with -1 the one before. None is passed before it has been seen."""
        place = now.slides.index(now.slide) + step
        has_arrived = now.scene is not None and now.slide.key == self.notebook.slide
        can_move = has_arrived and not self.is_over and 0 <= place < len(now.slides)
        return now.slides[place] if can_move else None

    def may_go_to(self, slide: Slide, loss: str) -> bool:
        """If there is a loss to warn of, only at the second asking."""
        key, when = self._warned
        if not loss or (key == slide.key and time.monotonic() - when >= SECOND_THOUGHT):
            self.warning, self._warned = "", ("", 0)
            return True
        if key != slide.key:
            self._warned = slide.key, time.monotonic()
        self.warning = loss
        return False
