"""Saving, creating and deleting: work that is never given up for newer work."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from AnyQt.QtCore import QObject, Qt
from AnyQt.QtCore import pyqtSignal as Signal


class Commands(QObject):
    """They run one after another, to the end, even if their widget is deleted or Orange closes."""

    failed = Signal(Exception)
    settled = Signal()
    """One has ended, well or not."""
    _ended = Signal(Future)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1, "commands")
        self._waiting: dict[Future[Any], Callable[[Any], None] | None] = {}
        self._ended.connect(self._report, Qt.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def run(self, job: Callable[[], Any], done: Callable[[Any], None] | None = None) -> None:
        """`done` gets the result on the GUI thread."""
        self.wait_for(self._thread.submit(job), done)

    def wait_for(self, future: Future[Any], done: Callable[[Any], None] | None = None) -> None:
        """As `run`, for work that has a thread already."""
        self._waiting[future] = done
        future.add_done_callback(lambda ended: self._ended.emit(ended))

    def close(self) -> None:
        """Those that were given still run, but there is nobody to report to."""
        self._waiting.clear()
        self._thread.shutdown(wait=False)

    def _report(self, future: Future[Any]) -> None:
        if future not in self._waiting:
            return
        done = self._waiting.pop(future)
        if (error := future.exception()) is not None:
            self.failed.emit(error)
        elif done is not None:
            done(future.result())
        self.settled.emit()
