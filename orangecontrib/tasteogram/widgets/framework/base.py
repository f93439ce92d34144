"""What all our widgets share: work in the background, and messages that stay plain text."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from typing import Any, TypeVar, TypeVarTuple

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QLabel, QWidget
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.concurrent import ConcurrentWidgetMixin
from Orange.widgets.widget import Msg, OWWidget
from orangewidget.report.report import get_html_img
from orangewidget.utils.signals import PartialSummary

from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal, origin
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.framework.commands import Commands
from orangecontrib.tasteogram.widgets.framework.pacing import Pacer
from orangecontrib.tasteogram.widgets.framework.shared import Shared
from orangecontrib.tasteogram.widgets.views.pictures import Pictures

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class TasteWidget(OWWidget, ConcurrentWidgetMixin, openclass=True):  # type: ignore[call-arg]
    """Call `work`, and get its result or `show_nothing(message)` on the GUI thread."""

    class Error(OWWidget.Error):
        refused = Msg("{}")
        failed = Msg("{}")
        """A command that could not be carried out. Unlike a refusal, it clears nothing."""

    class Warning(OWWidget.Warning):
        pictures = Msg("{}")

    class Information(OWWidget.Information):
        pass

    graph_writers = [each for each in OWWidget.graph_writers if "Matplotlib" not in each.__name__]
    """Those two can only write a scatter plot."""
    hide_names = Setting(False, schema_only=True)
    """Every widget saves it, so that it holds whichever of them are deleted."""

    def __init__(self) -> None:
        OWWidget.__init__(self)
        ConcurrentWidgetMixin.__init__(self)
        self.pacer = Pacer(self)
        self.sent: Method | None = None
        self._refusal: QuotingRefusal | None = None
        """The one that is shown, if its words depend on whether names are hidden."""
        self.commands = Commands()
        self.commands.failed.connect(self.on_failed)
        self._followed: list[tuple[Any, Callable[[], None]]] = []
        is_on_canvas = hasattr(self.signalManager, "workflow")
        self.shared = Shared.of(self.signalManager.workflow() if is_on_canvas else self)
        self.shared.set_hide_names(self.hide_names or self.shared.hide_names)
        self.hide_names = self.shared.hide_names
        self.follow(self.shared.names_switched, self._take_names_switch)
        self.names_switch = gui.checkBox(
            None,
            self,
            "hide_names",
            _("Hide names"),
            callback=lambda: self.shared.set_hide_names(self.hide_names),
            tooltip=_("Shows animals instead, in every widget of this workflow and on paper."),
        )
        self.statusBar().addPermanentWidget(self.names_switch)

    def follow(self, signal: Any, slot: Callable[[], None]) -> None:
        """Connect to one of `shared`'s signals, until this widget is deleted."""
        signal.connect(slot)
        self._followed.append((signal, slot))

    def _take_names_switch(self) -> None:
        self.hide_names = self.shared.hide_names
        if self._refusal is not None:
            self.on_exception(self._refusal)
        self.on_names_switched()

    def on_screen(self, value: Result) -> Result:
        """All that a view is given of a job's result passes through here. Outputs do not."""
        return on_screen(value, self.hide_names)

    def on_names_switched(self) -> None:
        """Show the names as they now should be."""

    def new_pictures(self) -> Pictures:
        """The widget warns of those that cannot be loaded."""
        pictures = Pictures(self)
        pictures.changed.connect(
            lambda: self.Warning.pictures(text := pictures.warning(), shown=bool(text))
        )
        return pictures

    def show_preview(self, summaries: dict[str, dict[Any, PartialSummary]]) -> None:
        """Orange's popup on the counts in the status bar. Its tables have the real names."""
        if self.hide_names:
            summaries = {
                signal: {key: part._replace(preview_func=None) for key, part in parts.items()}
                for signal, parts in summaries.items()
            }
        super().show_preview(summaries)

    def move_names_switch(self, box: QWidget) -> None:
        """From the status bar to where a teacher cannot miss it."""
        self.statusBar().removeWidget(self.names_switch)
        box.layout().addWidget(self.names_switch)
        self.names_switch.show()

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
        self.start(self.pacer.paced(lambda progress: partial(done, job(*arguments, progress))))
        # Orange would keep every finished job, each with its result.
        self.task.watcher.done.connect(self.task.deleteLater)

    def command(
        self,
        job: Callable[[*Arguments, Progress], Result],
        *arguments: *Arguments,
        done: Callable[[Result], None] | None = None,
    ) -> None:
        """As `work`, but nothing cancels it: it finishes, or `Error.failed` says why not."""
        self.Error.failed.clear()
        self.commands.run(lambda: job(*arguments, unwatched), done)

    def on_failed(self, error: Exception) -> None:
        self.Error.failed(self._explained(error))
        if not isinstance(error, Refusal | MemoryError):
            raise error

    def on_done(self, result: Callable[[], None]) -> None:
        self.pacer.stop()
        result()

    def cancel(self) -> None:
        self.pacer.stop()
        self._refusal = None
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
        self.show_nothing(message)

    def show_nothing(self, message: str) -> None:
        """The job refused its input: clear the view and the outputs. The error is shown already."""
        raise NotImplementedError

    def on_exception(self, ex: Exception) -> None:
        self.pacer.stop()
        self._refusal = ex if isinstance(ex, QuotingRefusal) else None
        message = self._explained(ex)
        self.Error.refused(message)
        self.show_nothing(message)
        if not isinstance(ex, Refusal | MemoryError):
            self.cancel()  # leaves the busy state, which would hold up the whole workflow
            raise ex

    def _explained(self, error: Exception) -> str:
        log.info("%s stopped: %s", type(self).__name__, origin(error))
        if isinstance(error, Refusal):
            return str(self.on_screen(error))
        if isinstance(error, MemoryError):
            return _("The computer ran out of memory. Close other programs, or use less data.")
        return _("Tasteogram ran into a fault of its own. Try again with other data.")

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
        for signal, slot in self._followed:
            signal.disconnect(slot)
        self._followed.clear()
        self.commands.close()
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
