"""Keeping the window lively while a job runs in the background.

Python runs one thread at a time. Beside a busy job, each of the hundreds of small calls in one
repaint waits for its turn, and the window freezes although nothing in it is slow. So the job
pauses at its reports if the event loop is overdue.
"""

import time
from collections.abc import Callable
from typing import Any

from AnyQt.QtCore import QObject, QTimer
from Orange.widgets.utils.concurrent import TaskState

from orangecontrib.tasteogram.core.progress import Progress

BEAT_MS = 10
OVERDUE = 0.02
LONGEST_PAUSE = 0.2
BETWEEN_REPORTS = 0.1
"""All but the first are in seconds."""


class Cancelled(Exception):
    """Ends work whose result nobody waits for any more."""


class Pacer(QTimer):
    """Makes a job pause while the event loop, which this timer watches, is overdue."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=BEAT_MS)
        self.last = time.monotonic()
        self.timeout.connect(self._beat)

    def _beat(self) -> None:
        self.last = time.monotonic()

    def paced(self, job: Callable[[Progress], Any]) -> Callable[[TaskState], Any]:
        """The job as Orange's `start` takes it."""

        def run(state: TaskState) -> Any:
            return job(self._progress_for(state))

        self.start()
        return run

    def _progress_for(self, state: TaskState) -> Progress:
        reported, waited_for = 0.0, 0.0

        def progress(share: float) -> None:
            nonlocal reported, waited_for
            start = time.monotonic()
            while not state.is_interruption_requested():
                last, now = self.last, time.monotonic()
                if now - start > LONGEST_PAUSE:
                    waited_for = last  # it is busy with something long: do not wait for it again
                if now - last < OVERDUE or last == waited_for:
                    if now - reported > BETWEEN_REPORTS:
                        reported = now
                        state.set_progress_value(100 * share)
                    return
                time.sleep(0.002)
            raise Cancelled

        return progress
