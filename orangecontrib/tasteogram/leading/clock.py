"""How long the lesson has taken, by `time.monotonic`."""

A_BREAK = 5 * 60
"""Seconds. After a longer stop, the lesson is taken to be on time again."""


class Clock:
    def __init__(self) -> None:
        self.began: float | None = None
        """When the lesson did, if it had kept to its plan until it was last taken up."""
        self._stopped: float | None = None

    def run(self, planned_minute: float, now: float) -> None:
        """The slides are on, at one that the plan has begin at this minute."""
        is_taken_up = self._stopped is not None
        had_a_break = self._stopped is not None and now - self._stopped > A_BREAK
        if self.began is None or had_a_break or (is_taken_up and planned_minute == 0):
            self.began = now - 60 * planned_minute
        self._stopped = None

    def stop(self, now: float) -> None:
        self._stopped = now
