"""The base of all our widgets, which carries the life that they share.

A widget says what it takes, what it computes and what it shows:

1. Inputs arrive and are stored (see `wires.input_setter`). Then `compute` is called, as it is
   when a setting changes.
2. `compute` gives a job to `work`, which runs it in the background. With no input to work on,
   it calls `idle` instead.
3. The job's result becomes `shown`. It is passed to `show_result` and to `send_outputs`.
4. If the job raises a `Refusal`, or the widget is idle, `show_nothing` says why in place of
   the view, and clears the notes, the messages and the outputs.

Saved workflows name a widget's class, its settings and its signals, so those never change.
Teachers share workflows, so a setting is a literal that holds no pupil's name or picks.
Each widget's file also runs alone: `python -m orangecontrib.tasteogram.widgets.owtasteogram`.
"""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtWidgets import QLabel, QWidget
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.concurrent import ConcurrentWidgetMixin
from Orange.widgets.widget import Msg, OWWidget
from orangewidget.utils.signals import PartialSummary, getsignals

from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal, origin
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.explaining.disguise import on_screen
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.framework.commands import Commands
from orangecontrib.tasteogram.widgets.framework.pacing import JobProgress, Pacer
from orangecontrib.tasteogram.widgets.framework.reports import PlainTextReports
from orangecontrib.tasteogram.widgets.framework.shared import Shared
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput, workflow_of
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

WINDOW_FRAME = QSize(20, 50)
"""The room that a window's borders and title bar may take. Qt knows only once it is shown."""
TITLE_BAR = 24

log = logging.getLogger(__name__)


class TasteWidget(OWWidget, ConcurrentWidgetMixin, PlainTextReports, openclass=True):  # type: ignore[call-arg]
    """A subclass builds its window in `__init__`, with `add_stage`, and ends by calling `compute`.

    It overrides `compute`, `show_result` and `send_outputs`, and `clear_views` if it has
    anything else to empty.
    """

    class Error(OWWidget.Error):
        refused = Msg("{}")
        failed = Msg("{}")
        """A command could not be carried out. Unlike a refusal, that clears nothing."""

    class Warning(OWWidget.Warning):
        about_result = Msg("{}")
        pictures = Msg("{}")

    class Information(OWWidget.Information):
        about_result = Msg("{}")

    # Orange's Matplotlib writers can only save a scatter plot.
    graph_writers = [each for each in OWWidget.graph_writers if "Matplotlib" not in each.__name__]

    window_size = QSize(1270, 680)
    """The size at which the window first opens, if the screen has room."""

    hide_names = Setting(False, schema_only=True)
    """Every widget saves it, so that it holds whichever of them are deleted."""

    shown: Any = None
    """The last job's result, with the real names. It is None while there is nothing to show."""

    stage: Stage

    def __init__(self) -> None:
        OWWidget.__init__(self)
        ConcurrentWidgetMixin.__init__(self)
        self.pacer = Pacer(self)
        self.commands = Commands()
        self.commands.failed.connect(self.on_failed)
        self.notes = Note()
        self.pictures = self.new_pictures()
        self._quoting_refusal: QuotingRefusal | None = None
        """The refusal that is shown, if its words depend on whether names are hidden."""
        self._followed: list[tuple[Any, Callable[[], None]]] = []
        workflow = workflow_of(self)
        self.shared = Shared.of(self if workflow is None else workflow)
        self._add_names_switch()

    # What a widget overrides.

    def compute(self) -> None:
        """Pass a job to `work`, or call `idle` if there is nothing to work on."""
        raise NotImplementedError

    def show_result(self, result: Any) -> None:
        """Fill the views. Whatever may hold a name must first pass through `on_screen`."""

    def send_outputs(self, result: Any) -> None:
        """Send the result on. Outputs have the real names, also while those are hidden."""

    def clear_views(self) -> None:
        """Empty what `show_nothing` does not know of, such as controls that depend on the data."""

    def on_names_switched(self) -> None:
        """Follow Hide names. A widget whose job hides the names computes again instead."""
        self.redraw()

    # The life of a result.

    def handleNewSignals(self) -> None:
        """Orange calls this once all the new inputs have been stored."""
        self.compute()

    def work(
        self,
        job: Callable[[*Arguments, JobProgress], Result],
        *arguments: *Arguments,
        done: Callable[[Result], None] | None = None,
    ) -> None:
        """Run `job(*arguments, progress)` in the background, cancelling any earlier job.

        The job must call `progress` often: that is where it is cancelled, and where it gives way
        to the window. Its result goes to `on_result`, or to `done` if that is given. They run on
        the GUI thread, and Orange does not let them start other work.
        """
        self.Error.refused.clear()
        log.debug("%s starts %s", type(self).__name__, job.__name__)
        receiver = done or self.on_result

        def run(progress: JobProgress) -> Callable[[], None]:
            result = job(*arguments, progress)
            return partial(receiver, result)  # for `on_done` to call

        self.start(self.pacer.paced(run))
        # Orange would keep every finished job, each with its result.
        self.task.watcher.done.connect(self.task.deleteLater)

    def on_result(self, result: Any) -> None:
        """Keep a job's result, show it and send it on."""
        self.shown = result
        self.show_result(result)
        self.send_outputs(result)

    def redraw(self) -> None:
        """Show the same result again, after a change that affects only its look."""
        if self.shown is not None:
            self.show_result(self.shown)

    def idle(self, reason: str) -> None:
        """Stop working and show nothing, with no error. `reason` says what to connect."""
        self.cancel()
        self.Error.refused.clear()
        self.show_nothing(reason)

    def show_nothing(self, reason: str) -> None:
        """Forget the result and all that came of it, and say `reason` in the view's place."""
        self.shown = None
        self.warn_of([])
        self.inform_of([])
        self.notes.say([])
        self.pictures.expect(None)
        self.clear_views()
        self.stage.say(reason)
        self.clear_outputs()

    def clear_outputs(self) -> None:
        """Send None on each output, except a method, which depends on the settings alone."""
        for name, _declared in getsignals(type(self.Outputs)):
            output = getattr(self.Outputs, name)
            if not isinstance(output, MethodOutput):
                output.send(None)

    def warn_of(self, sentences: Iterable[str]) -> None:
        """Replace the warning about the result. With no sentences, there is none."""
        _show_message(self.Warning.about_result, sentences)

    def inform_of(self, sentences: Iterable[str]) -> None:
        """Replace the information about the result. With no sentences, there is none."""
        _show_message(self.Information.about_result, sentences)

    # What Orange's ConcurrentWidgetMixin calls.

    def on_done(self, deliver_result: Callable[[], None]) -> None:
        self.pacer.stop()
        deliver_result()

    def on_partial_result(self, result: Any) -> None:
        """A widget overrides this if its job calls `progress.meanwhile`."""

    def on_exception(self, ex: Exception) -> None:
        """Show why the job stopped. A fault of ours is also raised, for Orange to report."""
        self.pacer.stop()
        self._quoting_refusal = ex if isinstance(ex, QuotingRefusal) else None
        message = self._explain(ex)
        self.Error.refused(message)
        self.show_nothing(message)
        if _is_our_fault(ex):
            self.cancel()  # leaves the busy state, which would hold up the whole workflow
            raise ex

    def cancel(self) -> None:
        self.pacer.stop()
        self._quoting_refusal = None
        super().cancel()

    def _explain(self, error: Exception) -> str:
        """Log where an error arose, and give the words that tell the user of it."""
        log.info("%s stopped: %s", type(self).__name__, origin(error))
        if isinstance(error, Refusal):
            return str(self.on_screen(error))
        if isinstance(error, MemoryError):
            return _("The computer ran out of memory. Close other programs, or use less data.")
        return _("Tasteogram ran into a fault of its own. Try again with other data.")

    # Saving, creating and deleting.

    def command(
        self,
        job: Callable[[*Arguments, Progress], Result],
        *arguments: *Arguments,
        done: Callable[[Result], None] | None = None,
    ) -> None:
        """Run a job that saves, creates or deletes something in the background.

        Unlike `work`, nothing cancels it: it finishes, or `Error.failed` says why not.
        """
        self.Error.failed.clear()
        self.commands.run(lambda: job(*arguments, unwatched), done)

    def on_failed(self, error: Exception) -> None:
        """Show why a command failed, and leave the result as it is."""
        self.Error.failed(self._explain(error))
        if _is_our_fault(error):
            raise error

    # Hide names, which holds for the whole workflow.

    def on_screen(self, value: Result) -> Result:
        """Give the value as a view may show it: with animals for names, if those are hidden.

        `explaining/disguise.py` says what becomes of each kind of value. A job that draws or
        prints must call its `on_screen` itself, and a refusal that quotes a table must be a
        `QuotingRefusal`. `tests/widgets/test_hidden_names.py` tries every widget for leaks.
        """
        return on_screen(value, self.hide_names)

    def _add_names_switch(self) -> None:
        """Add Hide names to the status bar. It is one switch for the whole workflow."""
        # One widget that was saved with hidden names hides them in all.
        self.shared.set_hide_names(self.hide_names or self.shared.hide_names)
        self.hide_names = self.shared.hide_names
        self.follow(self.shared.names_switched, self._take_names_switch)
        self.names_switch = gui.checkBox(
            widget=None,
            master=self,
            value="hide_names",
            label=_("Hide names"),
            callback=lambda: self.shared.set_hide_names(self.hide_names),
            tooltip=_("Shows animals instead, in every widget of this workflow and on paper."),
        )
        self.statusBar().addPermanentWidget(self.names_switch)

    def _take_names_switch(self) -> None:
        self.hide_names = self.shared.hide_names
        if self._quoting_refusal is not None:
            self.on_exception(self._quoting_refusal)
        self.on_names_switched()

    def move_names_switch(self, box: QWidget) -> None:
        """Move Hide names from the status bar into a box, where a teacher cannot miss it."""
        self.statusBar().removeWidget(self.names_switch)
        box.layout().addWidget(self.names_switch)
        self.names_switch.show()

    def show_preview(self, summaries: dict[str, dict[Any, PartialSummary]]) -> None:
        """Open Orange's popup on the counts in the status bar.

        Its tables would show the real names, so they are left out while those are hidden.
        """
        if self.hide_names:
            summaries = {
                signal: {key: part._replace(preview_func=None) for key, part in parts.items()}
                for signal, parts in summaries.items()
            }
        super().show_preview(summaries)

    # The window.

    def add_stage(self, *views: QWidget) -> None:
        """Fill the main area with a `Stage`, which shows one of these views or a sentence."""
        self.stage = Stage(*views)
        self.mainArea.layout().addWidget(self.stage, stretch=1)

    def add_notes(self, width: int) -> None:
        """End the controls with `notes`, where the widget says what its result means."""
        self.notes = Note.of_width(width)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def new_pictures(self) -> Pictures:
        """Make a loader of pictures. The widget warns of those that it cannot load."""
        pictures = Pictures(self)
        pictures.changed.connect(lambda: _show_message(self.Warning.pictures, [pictures.warning()]))
        return pictures

    def sizeHint(self) -> QSize:
        return QSize(self.window_size)

    def setVisible(self, visible: bool) -> None:
        has_been_sized = self.testAttribute(Qt.WA_Resized)
        if visible and not has_been_sized:
            self._fit_on_screen()
        super().setVisible(visible)

    def _fit_on_screen(self) -> None:
        """Give the window its size, or as much of it as fits, and put it in the middle.

        Qt would open it at two thirds of the screen at most, which is too little on a
        projector, and may put a tall window's title bar above the screen.
        """
        screen = self.screen().availableGeometry()
        self.resize(self.sizeHint().boundedTo(screen.size() - WINDOW_FRAME))
        margin = (screen.size() - self.size()) / 2
        above = max(margin.height() - WINDOW_FRAME.height() // 2, TITLE_BAR)
        self.move(screen.left() + margin.width(), screen.top() + above)

    def update_message_state(self) -> None:
        """Keep messages as plain text. Orange would take the first of several for HTML."""
        super().update_message_state()
        if self.message_bar is not None:
            for label in self.message_bar.findChildren(QLabel):
                label.setTextFormat(Qt.PlainText)

    # What outlives the widget.

    def follow(self, signal: Any, slot: Callable[[], None]) -> None:
        """Connect to one of the signals of `shared`, until this widget is deleted."""
        signal.connect(slot)
        self._followed.append((signal, slot))

    def onDeleteWidget(self) -> None:
        for pictures in self.findChildren(Pictures):
            pictures.close()
        for signal, slot in self._followed:
            signal.disconnect(slot)
        self._followed.clear()
        self.shared.withdraw(self)
        self.commands.close()
        self.shutdown()
        super().onDeleteWidget()


def _show_message(message: Msg, sentences: Iterable[str]) -> None:
    """Show a `Msg("{}")` with these sentences, or clear it if they say nothing."""
    text = " ".join(sentence for sentence in sentences if sentence)
    message(text, shown=bool(text))


def _is_our_fault(error: Exception) -> bool:
    """Tell a bug from the errors that the user can mend."""
    return not isinstance(error, Refusal | MemoryError)
