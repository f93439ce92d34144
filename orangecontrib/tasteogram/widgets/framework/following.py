"""How a widget is told that a survey has changed, or that its desk has another."""

from collections.abc import Callable
from typing import Generic, TypeVar

from AnyQt.QtCore import QObject, Qt
from AnyQt.QtCore import pyqtSignal as Signal

from orangecontrib.tasteogram.classroom.desk import Desk
from orangecontrib.tasteogram.classroom.host import Host

Followed = TypeVar("Followed", Host, Desk)


class Follower(QObject, Generic[Followed]):
    """Calls `changed` on the GUI thread: on starting to follow, and after each change."""

    _news = Signal()

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self.followed: Followed | None = None
        self._changed, self._is_pending = changed, False
        self._news.connect(self._deliver, Qt.QueuedConnection)

    def follow(self, followed: Followed | None) -> None:
        if followed is self.followed:
            return
        if self.followed is not None:
            self.followed.remove_listener(self.notify)
        self.followed = followed
        if followed is not None:
            followed.add_listener(self.notify)
            self.notify()

    def notify(self) -> None:
        """From any thread. A burst of changes gives one call."""
        if not self._is_pending:
            self._is_pending = True
            self._news.emit()

    def _deliver(self) -> None:
        self._is_pending = False
        if self.followed is not None:
            self._changed()
