"""The training loop, slow enough to be watched."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any, NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.profiles import ProfileMethod
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.experiments.training import Training, TrainingState
from orangecontrib.tasteogram.signals.profiles import item_profiles, people_profiles
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import restored

FRAME_SECONDS = 0.1


class Learned(NamedTuple):
    given: Preferences
    """The data, in the table's order."""
    training: Training
    people: Table
    items: Table


@dataclass(eq=False)
class Run:
    """Makes up to `passes` passes over `seconds`, and hands each that can be seen to `show`."""

    passes: int
    seconds: float
    show: Callable[["Run", TrainingState], None]
    waits: bool = False
    """Whether profiles that were set by hand stay as they are."""
    stopped: Event = field(default_factory=Event)

    def begin(
        self,
        table: Table,
        method: ProfileMethod,
        held_out: float,
        stored: dict[str, Any],
        progress: Progress,
    ) -> Learned:
        data = to_preferences(table, progress=still(progress))
        if isinstance(method, Factorization) and (by_hand := restored(data, stored)):
            method = replace(
                method, factors=None, biases=False, people=by_hand[0], items=by_hand[1]
            )
            self.passes *= not self.waits
        return self.go_on(data, Training(data, method, held_out), progress)

    def go_on(self, given: Preferences, training: Training, progress: Progress) -> Learned:
        shown, total = time.monotonic(), training.state.passes
        for done in range(training.state.done, min(training.state.done + self.passes, total)):
            if time.monotonic() - shown >= FRAME_SECONDS or (self.seconds and not done):
                self.show(self, training.state)
                shown = time.monotonic()
            if self.stopped.wait(min(self.seconds / total, 0.4)):
                break
            training.step(part(progress, done / total, (done + 1) / total))
        model = training.state.model
        return Learned(given, training, people_profiles(model), item_profiles(model))
