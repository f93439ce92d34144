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

BEAT_MS = 10
OVERDUE_SECONDS = 0.02
"""With no beat for so long, the window is taken to have work waiting."""
LONGEST_PAUSE_SECONDS = 0.2
NAP_SECONDS = 0.002
SECONDS_BETWEEN_REPORTS = 0.1


class Cancelled(Exception):
    """Ends work whose result nobody waits for any more."""


class Pacer(QTimer):
    """A timer that beats on the GUI thread, so that a job can tell when that thread is behind."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=BEAT_MS)
        self.last_beat = time.monotonic()
        self.timeout.connect(self._beat)

    def _beat(self) -> None:
        self.last_beat = time.monotonic()

    def paced(self, job: Callable[["JobProgress"], Any]) -> Callable[[TaskState], Any]:
        """Start beating, and wrap the job in the form that Orange's `start` takes."""

        def run(state: TaskState) -> Any:
            return job(JobProgress(self, state))

        self.start()
        return run


class JobProgress:
    """The `Progress` of one job. A call may pause the job, cancel it, or move its bar."""

    def __init__(self, pacer: Pacer, state: TaskState) -> None:
        self._pacer = pacer
        self._state = state
        self._reported_at = 0.0
        self._beat_given_up_on = 0.0

    def __call__(self, share: float) -> None:
        self._give_way()
        now = time.monotonic()
        if now - self._reported_at > SECONDS_BETWEEN_REPORTS:
            self._reported_at = now
            self._state.set_progress_value(100 * share)

    def meanwhile(self, early: object) -> None:
        """Pass something to the widget's `on_partial_result`, while the job goes on."""
        self._state.set_partial_result(early)

    def _give_way(self) -> None:
        """Sleep until the window has caught up. Raise `Cancelled` if the job is not wanted."""
        paused_at = time.monotonic()
        while not self._state.is_interruption_requested():
            last_beat = self._pacer.last_beat
            now = time.monotonic()
            if now - paused_at > LONGEST_PAUSE_SECONDS:
                # The window is busy with something long. Do not wait again until it has beaten.
                self._beat_given_up_on = last_beat
            if now - last_beat < OVERDUE_SECONDS or last_beat == self._beat_given_up_on:
                return
            time.sleep(NAP_SECONDS)
        raise Cancelled
