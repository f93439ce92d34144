"""How a widget is told of a survey's changes."""

from collections.abc import Callable

from AnyQt.QtCore import QObject, Qt
from AnyQt.QtCore import pyqtSignal as Signal

from orangecontrib.tasteogram.classroom.host import Host


class SurveyFollower(QObject):
    """Calls `changed` on the GUI thread: on starting to follow a survey, and after each change."""

    _news = Signal()

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self.host: Host | None = None
        self._changed, self._is_pending = changed, False
        self._news.connect(self._deliver, Qt.QueuedConnection)

    def follow(self, host: Host | None) -> None:
        if host is self.host:
            return
        if self.host is not None:
            self.host.remove_listener(self.notify)
        self.host = host
        if host is not None:
            host.add_listener(self.notify)
            self.notify()

    def notify(self) -> None:
        """From any thread. A burst of changes gives one call."""
        if not self._is_pending:
            self._is_pending = True
            self._news.emit()

    def _deliver(self) -> None:
        self._is_pending = False
        if self.host is not None:
            self._changed()
