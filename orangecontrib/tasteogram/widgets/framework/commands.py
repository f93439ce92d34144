"""Saving, creating and deleting: work that is never given up for newer work."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from AnyQt.QtCore import QObject, Qt
from AnyQt.QtCore import pyqtSignal as Signal


class Commands(QObject):
    """Runs a widget's commands in the background, one after another.

    Each runs to its end, even if the widget is deleted or Orange closes.
    """

    failed = Signal(Exception)
    settled = Signal()
    """A command has ended, well or not."""
    _ended = Signal(Future)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="commands")
        self._waiting: dict[Future[Any], Callable[[Any], None] | None] = {}
        """Each command that has not been reported yet, and what to call with its result."""
        # A command ends in its own thread. The queue brings that news to the GUI thread.
        self._ended.connect(self._report, Qt.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def run(self, job: Callable[[], Any], done: Callable[[Any], None] | None = None) -> None:
        """Run the job after those that came earlier. `done` gets its result on the GUI thread."""
        self.wait_for(self._thread.submit(job), done)

    def wait_for(self, future: Future[Any], done: Callable[[Any], None] | None = None) -> None:
        """Report on work that already runs in another thread, such as a change to a survey."""
        self._waiting[future] = done
        future.add_done_callback(lambda ended: self._ended.emit(ended))

    def close(self) -> None:
        """Stop reporting, because the widget is going. The commands themselves still run."""
        self._waiting.clear()
        self._thread.shutdown(wait=False)

    def _report(self, future: Future[Any]) -> None:
        """Pass on an ended command's result or its error. This runs on the GUI thread."""
        if future not in self._waiting:  # the widget has been deleted
            return
        done = self._waiting.pop(future)
        error = future.exception()
        if error is not None:
            self.failed.emit(error)
        elif done is not None:
            done(future.result())
        self.settled.emit()
