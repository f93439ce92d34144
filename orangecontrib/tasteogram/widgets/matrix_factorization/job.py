"""The training loop, slow enough to be watched."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any, NamedTuple

from Orange.data import Table

from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.profile_learning import ProfileMethod
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, still
from orangecontrib.tasteogram.experiments.training import Training, TrainingState
from orangecontrib.tasteogram.signals.profiles import item_profiles, people_profiles
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import restored

FRAME_SECONDS = 0.1
"""The window is given a new state no more often than this."""
LONGEST_PAUSE_SECONDS = 0.4


class LearnedProfiles(NamedTuple):
    given: Preferences
    """The data in the table's own order, by which profiles that are set by hand are saved."""
    training: Training
    people: Table
    items: Table

    @property
    def state(self) -> TrainingState:
        return self.training.state


@dataclass(eq=False)
class TrainingRun:
    """Some passes of learning, such as one press of Step or Run asks for."""

    passes: int
    """The most passes to make. The run also ends when the training has had all of its own."""
    seconds: float
    """How long a whole training is drawn out by pauses, so that it can be watched."""
    show: Callable[["TrainingRun", TrainingState], None]
    """Is called with the states on the way, in the job's thread."""
    keeps_own_profiles: bool = False
    """Whether no pass is made if the profiles were set by hand."""
    stopped: Event = field(default_factory=Event)

    def begin(
        self,
        table: Table,
        method: ProfileMethod,
        held_out: float,
        by_hand: dict[str, Any],
        progress: Progress,
    ) -> LearnedProfiles:
        """Start a new training: from the profiles `by_hand` if they are for this data."""
        data = to_preferences(table, progress=still(progress))
        if isinstance(method, Factorization) and (own_profiles := restored(data, by_hand)):
            people, items = own_profiles
            method = replace(method, factors=None, biases=False, people=people, items=items)
            if self.keeps_own_profiles:
                self.passes = 0
        return self.go_on(data, Training(data, method, held_out), progress)

    def go_on(self, given: Preferences, training: Training, progress: Progress) -> LearnedProfiles:
        """Make this run's passes, from wherever the training stands."""
        total = training.state.passes
        first = training.state.done
        shown_at = time.monotonic()
        for done in range(first, min(first + self.passes, total)):
            is_watched_start = self.seconds > 0 and done == 0
            if is_watched_start or time.monotonic() - shown_at >= FRAME_SECONDS:
                self.show(self, training.state)
                shown_at = time.monotonic()
            pause = min(self.seconds / total, LONGEST_PAUSE_SECONDS)
            if self.stopped.wait(pause):  # Stop cuts the pause short
                break
            training.step(part(progress, done / total, (done + 1) / total))
        model = training.state.model
        return LearnedProfiles(given, training, people_profiles(model), item_profiles(model))
