"""Lesson's end of the remote control."""

from AnyQt.QtCore import QObject, Qt
from AnyQt.QtCore import pyqtSignal as Signal

from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.remote import Cue, Remote


class Phone(QObject):
    """Hands the cue to the teacher's phone.

    Its taps come from the server's threads, and leave as signals on the GUI thread.
    """

    pressed = Signal(str, str, str)
    """The slide that the phone showed, the button and its value."""
    paired = Signal()
    _pressed = Signal(str, str, str)
    _visited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.host: Host | None = None
        self.is_paired = False
        self._remote = Remote(Cue("", "", ""), self._pressed.emit, self._visited.emit)
        self._pressed.connect(self.pressed, Qt.QueuedConnection)
        self._visited.connect(self._on_visit, Qt.QueuedConnection)

    def _on_visit(self) -> None:
        if not self.is_paired:
            self.is_paired = True
            self.paired.emit()

    @property
    def link(self) -> str:
        """The secret link that pairs a phone, or "" while the survey is not served."""
        server = self.host.server if self.host else None
        return server.teacher_link(server.pupil_link, "teacher/lesson") if server else ""

    def follow(self, host: Host | None) -> None:
        """Stop being the last survey's remote control. The new one gets it with the next cue."""
        if self.host is not None and self.host.survey.remote is self._remote:
            self.host.survey.remote = None
        self.host = host
        self.is_paired = False

    def show_cue(self, cue: Cue) -> None:
        was_leading = self._remote.is_leading
        self._remote.cue = cue
        if self.host is not None and not self.host.survey.is_deleted:
            self.host.survey.remote = self._remote
            if self._remote.is_leading != was_leading:
                self.host.notify()  # other widgets leave the tablets to the lesson while it is on
