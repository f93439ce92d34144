"""What all our widgets share: work in the background, and messages that stay plain text."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from typing import Any, TypeVar, TypeVarTuple

from AnyQt.QtCore import QSize, Qt, QTimer
from AnyQt.QtWidgets import QLabel, QWidget
from Orange.widgets import gui
from Orange.widgets.utils.concurrent import ConcurrentWidgetMixin
from Orange.widgets.widget import Msg, OWWidget
from orangewidget.report.report import get_html_img

from orangecontrib.tasteogram.core.errors import Refusal, origin
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.common.pacing import Pulse
from orangecontrib.tasteogram.widgets.views.pictures import Pictures

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

SHARED = "tasteogram."
"""Starts the keys of what a workflow's widgets share, in its runtime environment."""

log = logging.getLogger(__name__)


class TasteWidget(OWWidget, ConcurrentWidgetMixin, openclass=True):  # type: ignore[call-arg]
    """Call `work`, and get its result or `on_refused(message)` on the GUI thread."""

    class Error(OWWidget.Error):
        refused = Msg("{}")

    class Warning(OWWidget.Warning):
        pictures = Msg("{}")

    class Information(OWWidget.Information):
        pass

    graph_writers = [each for each in OWWidget.graph_writers if "Matplotlib" not in each.__name__]
    """Those two can only write a scatter plot."""
    hide_names = False
    """The same in all of a workflow's widgets. Those that have the switch make it a setting."""

    follows: tuple[str, ...] = ("hide_names", "title_column")
    """What this widget gets `on_shared_change` for."""

    def __init__(self) -> None:
        OWWidget.__init__(self)
        ConcurrentWidgetMixin.__init__(self)
        self.pulse = Pulse(self)
        self.sent: Method | None = None
        self.hide_names = self.hide_names or self.shared("hide_names", False)
        # Later, as this widget is told too, and is not built yet.
        QTimer(self, singleShot=True, timeout=self.share_saved).start()

    def share_saved(self) -> None:
        """Share the settings that came with the workflow."""
        if self.hide_names:
            self.share("hide_names", True)

    def share(self, name: str, value: object) -> None:
        """Tell the workflow's other widgets, which get `on_shared_change`."""
        if hasattr(self.signalManager, "workflow"):
            self.signalManager.workflow().set_runtime_env(SHARED + name, value)

    def shared(self, name: str, default: Result) -> Result:
        return self.workflowEnv().get(SHARED + name, default)

    def workflowEnvChanged(self, key: str, value: Any, oldvalue: Any) -> None:
        if key == SHARED + "hide_names":
            self.hide_names = value
        if key.startswith(SHARED) and key.removeprefix(SHARED) in self.follows:
            self.on_shared_change()

    def on_shared_change(self) -> None:
        """Show the names, or the titles, as they now should be."""

    def new_pictures(self) -> Pictures:
        """The widget warns of those that cannot be loaded."""
        pictures = Pictures(self)
        pictures.changed.connect(
            lambda: self.Warning.pictures(text := pictures.warning(), shown=bool(text))
        )
        return pictures

    def add_names_switch(self, box: QWidget) -> None:
        def switched() -> None:
            self.share("hide_names", self.hide_names)
            self.on_shared_change()

        tip = _("Shows animals instead, in every widget of this workflow and on paper.")
        gui.checkBox(box, self, "hide_names", _("Hide names"), callback=switched, tooltip=tip)

    def work(
        self,
        job: Callable[[*Arguments, Progress], Result],
        *arguments: *Arguments,
        done: Callable[[Result], None],
    ) -> None:
        """Run `job(*arguments, progress)` in the background, cancelling any earlier job.

        `done` gets the result on the GUI thread. It may not start other work.
        """
        self.Error.refused.clear()
        log.debug("%s starts %s", type(self).__name__, job.__name__)
        self.start(self.pulse.paced(lambda progress: partial(done, job(*arguments, progress))))
        # Orange would keep every finished job, each with its result.
        self.task.watcher.done.connect(self.task.deleteLater)

    def on_done(self, result: Callable[[], None]) -> None:
        self.pulse.stop()
        result()

    def cancel(self) -> None:
        self.pulse.stop()
        super().cancel()

    def send_recommender(self, method: Method | None) -> None:
        """Only if it changed, because whatever is connected would start over."""
        if method != self.sent:
            self.sent = method
            self.Outputs.recommender.send(method)

    def idle(self, message: str) -> None:
        """There is nothing to work on: stop, and clear as after a refusal, but with no error."""
        self.cancel()
        self.Error.refused.clear()
        self.on_refused(message)

    def on_refused(self, message: str) -> None:
        """The job refused its input: clear the view and the outputs. The error is shown already."""
        raise NotImplementedError

    def on_exception(self, ex: Exception) -> None:
        self.pulse.stop()
        log.info("%s stopped: %s", type(self).__name__, origin(ex))
        if isinstance(ex, Refusal):
            message = str(ex)
        elif isinstance(ex, MemoryError):
            message = _("The computer ran out of memory. Close other programs, or use less data.")
        else:
            message = _("Tasteogram ran into a fault of its own. Try again with other data.")
        self.Error.refused(message)
        self.on_refused(message)
        if not isinstance(ex, Refusal | MemoryError):
            self.cancel()  # leaves the busy state, which would hold up the whole workflow
            raise ex

    def on_partial_result(self, result: Any) -> None:
        """Our jobs give only whole results."""

    def setVisible(self, visible: bool) -> None:
        # Qt would open at two thirds of the screen at most, which is too little on a projector,
        # and may put a tall window's title bar above the screen.
        if visible and not self.testAttribute(Qt.WA_Resized):
            room = self.screen().availableGeometry()
            self.resize(self.sizeHint().boundedTo(room.size() - QSize(20, 50)))
            spare = (room.size() - self.size()) / 2
            self.move(room.left() + spare.width(), room.top() + max(spare.height() - 25, 24))
        super().setVisible(visible)

    def onDeleteWidget(self) -> None:
        for pictures in self.findChildren(Pictures):
            pictures.close()
        self.shutdown()
        super().onDeleteWidget()

    def update_message_state(self) -> None:
        super().update_message_state()
        if self.message_bar is not None:  # Orange shows the first of several messages as HTML
            for label in self.message_bar.findChildren(QLabel):
                label.setTextFormat(Qt.PlainText)

    def report_facts(self, facts: Iterable[tuple[str, object]]) -> None:
        """As `report_items`, which would take a name for HTML."""
        self.report_items([(escape(name), escape(str(value))) for name, value in facts])

    def report_notes(self, notes: Iterable[str]) -> None:
        self.report_raw(f"<p>{'<br>'.join(map(escape, notes))}</p>")

    def report_picture(self, view: QWidget) -> None:
        if not self.isVisible():  # a window that was never opened has not placed its parts
            self.resize(self.size().expandedTo(self.sizeHint()))
            self.grab()
        self.report_raw(get_html_img(view).replace("<img", '<img style="max-width: 100%"', 1))

    def report_rows(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """A table of plain text."""
        style = "text-align: left; vertical-align: top; white-space: normal"

        def line(tag: str, cells: Sequence[object]) -> str:
            return "".join(f'<{tag} style="{style}">{escape(str(cell))}</{tag}>' for cell in cells)

        lines = [line("th", header), *(line("td", row) for row in rows)]
        self.report_raw(f"<table>{''.join(f'<tr>{cells}</tr>' for cells in lines)}</table>")

    def reported(self, count: int, most: int = 200) -> range:
        """Which of `count` rows go in the report, which is told if that is not all of them."""
        if count > most:
            note = _("Only the first {most} rows of {count} are shown.")
            self.report_notes([note.format(most=most, count=count)])
        return range(min(count, most))
