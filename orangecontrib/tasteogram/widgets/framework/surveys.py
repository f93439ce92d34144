"""What the widgets that work with a live survey share."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from AnyQt.QtCore import QObject, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.classroom.changes import round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.desk import Desk
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.choices import confirmed

Followed = TypeVar("Followed", Host, Desk)


class Follower(QObject, Generic[Followed]):
    """Tells a widget of the changes to a survey's `Host`, or to its `Desk`.

    The host has the survey's contents. The desk plans, makes and serves a workflow's survey, for
    Class Survey and Lesson alike. Either may change in any thread, but `on_change` is called on
    the GUI thread: once on starting to follow, and then after each change.
    """

    _changed = Signal()

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self.followed: Followed | None = None
        self._on_change = on_change
        self._is_call_pending = False
        self._changed.connect(self._deliver, Qt.QueuedConnection)

    def follow(self, followed: Followed | None) -> None:
        """Follow this one instead of the last. With None, only stop following."""
        if followed is self.followed:
            return
        if self.followed is not None:
            self.followed.remove_listener(self._notify)
        self.followed = followed
        if followed is not None:
            followed.add_listener(self._notify)
            self._notify()

    def _notify(self) -> None:
        """Ask the GUI thread to deliver the news. A burst of changes gives one call."""
        if not self._is_call_pending:
            self._is_call_pending = True
            self._changed.emit()

    def _deliver(self) -> None:
        self._is_call_pending = False
        if self.followed is not None:
            self._on_change()


def switch_results(parent: QWidget, host: Host) -> Future[Contents] | None:
    """Show the pupils their own lists on the tablets, or hide those if they are shown.

    Lists would spoil a blind test that is still to come, so then the teacher is asked first.
    Give the change that is under way, or None if the teacher thinks better of it.
    """
    will_show = not host.contents.results
    spoils_test = will_show and round_changes.awaits_blind_test(host.contents)
    if spoils_test and not confirmed(parent, round_changes.spoiling_text(), _("Show Results")):
        return None
    return host.change(round_changes.show_results, will_show)
