"""The Lesson widget. The lesson itself is in `leading`."""

from collections.abc import Callable
from typing import Any

from AnyQt.QtCore import QEvent, QSize, Qt
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.desk import Desk
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.place import plan_of
from orangecontrib.tasteogram.leading.storage import LessonStorage
from orangecontrib.tasteogram.signals.surveys import desk_of, host_of, language_of
from orangecontrib.tasteogram.teaching.script import minutes_of, minutes_text
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import agrees_to_delete
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.shared import Sheets
from orangecontrib.tasteogram.widgets.framework.surveys import Follower
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.lesson import job
from orangecontrib.tasteogram.widgets.lesson.lesson_view import LessonView
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import measure_with

STARS_TRACK = 1
"""Its row in the list of tracks, after the one with favourites."""


class OWLesson(ComparingWidget):
    """Shows the lesson's preparation and then its slides, and passes on what the teacher presses.

    The widget does not remember where the lesson stands. `storage` knows who does: the class's
    survey, a rehearsal, or a stand-in for a class that has no survey. After each change to that
    state, the job works out anew all that is shown.
    """

    name = _("Lesson")
    description = _("Lead the whole lesson on the projector, with one key.")
    icon = "icons/lesson.svg"
    category = LESSON_SHELF
    priority = 25
    keywords = "lesson, present, slides, projector, teacher, clicker, exit questions"
    want_main_area = False
    buttons_area_orientation = None

    class Inputs(ComparingWidget.Inputs):
        network = Input(_("Network"), Network)

    window_size = QSize(940, 600)

    # `storage` reads these three when the workflow opens, and writes them when it is saved.
    left_out: tuple[str, ...] = Setting((), schema_only=True)
    with_tablets = Setting(True, schema_only=True)
    noted: dict[str, Any] = Setting({}, schema_only=True)
    stars = Setting(False, schema_only=True)
    """Whether the track with stars is the one that is rehearsed while there is no class."""

    network: Network | None = None
    set_network = input_setter(Inputs.network, "network")

    shown: job.LessonState | None

    def __init__(self) -> None:
        super().__init__()
        self.storage = LessonStorage(self.left_out, self.with_tablets, self.noted)
        self.class_inputs: job.LessonInputs | None = None
        self.follower = Follower[Host](self.compute)
        self.view = LessonView(self, self.pictures)
        self.controlArea.layout().addWidget(self.view)
        for area in (self, self.left_side, self.controlArea):  # slides reach the screen's edges
            area.layout().setContentsMargins(0, 0, 0, 0)
        self.move_names_switch(self.view.preparation.switches)
        self.connect_views()
        self.take_inputs()

    def connect_views(self) -> None:
        view = self.view
        view.asked.connect(lambda how, details: self.change(how, *details))
        view.begun.connect(self.begin)
        view.projection.left.connect(self.stop)
        view.phone.paired.connect(self.hide_pairing_code)
        view.slides.stack.delete_button.clicked.connect(self.delete_survey)

        preparation = view.preparation
        preparation.tracks.activated.connect(self.choose_track)
        preparation.resume_button.clicked.connect(self.open_unfinished)
        preparation.pair_button.clicked.connect(self.on_pair_button)
        preparation.rehearse_button.clicked.connect(self.rehearse)

        self.settingsAboutToBePacked.connect(self.copy_state_to_settings)
        self.follow(self.shared.titles_changed, self.take_inputs)
        self.follow(self.shared.sheets.changed, self.take_inputs)
        self.follow(self.shared.blind_test.changed, self.take_inputs)

    def copy_state_to_settings(self) -> None:
        self.left_out, self.with_tablets, self.noted = self.storage.saved()

    @property
    def desk(self) -> Desk | None:
        """The desk of the Class Survey that the data comes from, if it comes from one."""
        return None if self.table is None else desk_of(self.table)

    @property
    def is_on(self) -> bool:
        """Whether the slides are being shown."""
        return self.view.projection.is_on

    @property
    def is_rehearsing(self) -> bool:
        return self.storage.rehearsal is not None

    @property
    def is_saying_farewell(self) -> bool:
        """Whether the class has deleted its survey on the last slide, which then stays."""
        return self.is_on and self.storage.is_deleted

    # The inputs, and what comes of them.

    def handleNewSignals(self) -> None:
        """Take up the connected class. If that is another one, leave the last one's slides."""
        host = self.connected_host()
        if not self.is_saying_farewell:
            has_other_survey = self.storage.host is not None and self.storage.host is not host
            has_lost_class = self.table is None or has_other_survey
            if has_lost_class and not self.is_rehearsing:
                self.stop()
            self.follow_survey(host)
        self.shared.blind_test.offer(self, Design(tuple(self.methods)))
        self.take_inputs()

    def connected_host(self) -> Host | None:
        """Give the host of the survey that the data comes from, if there is one that opens."""
        if self.table is None:
            return None
        try:
            return host_of(self.table)
        except Refusal:  # Class Survey says why
            return None

    def follow_survey(self, host: Host | None) -> None:
        """Let this survey keep the lesson's state, and follow its changes."""
        if host is self.storage.host:
            return
        handing_over = self.storage.follow(host)
        if handing_over is not None:
            self.commands.wait_for(handing_over)
        self.follower.follow(host)
        self.view.follow(host)

    def take_inputs(self) -> None:
        """Gather all that the class's neighbors and lists depend on, and compute.

        The job keeps those for as long as `class_inputs` stays the same object. So a mere step
        to the next slide calls only `compute`.
        """
        language = language_of(self.table)
        is_made_up = self.table is None or self.is_rehearsing
        if is_made_up:
            stars = self.stars if self.table is None else self.storage.contents.rules.stars
            table = job.made_up_table(stars, language)
            network = None
            sheets = Sheets()
        else:
            table = self.table
            network = self.network
            sheets = self.shared.sheets.value
            if not sheets.saved_groups:
                sheets = sheets._replace(saved_groups=self.storage.saved_groups)
        graph = self.view.slides.stack.graph
        self.class_inputs = job.LessonInputs(
            keeper=self.storage.keeper,
            table=table,
            network=network,
            recommenders=tuple(self.methods),
            design=self.shared.blind_test.value,
            sheets=sheets,
            title_column=self.shared.title_column,
            hide_names=self.hide_names,
            language=language,
            measure=measure_with(graph.font()),
            is_made_up=is_made_up,
        )
        self.compute()

    def on_names_switched(self) -> None:
        self.take_inputs()

    def compute(self) -> None:
        if self.is_saying_farewell:
            self.cancel()
            self.view.show_farewell()
        elif self.class_inputs is not None:
            self.work(job.work_out_lesson, self.class_inputs, self.is_on, self.shown)

    def show_result(self, state: job.LessonState) -> None:
        self.view.show_result(state)
        lists = None
        if state.shown is not None and not state.inputs.is_made_up:
            lists = state.shown.tablets
        self.shared.show_lists(self, lists, first=lists is not None)
        if not self.is_rehearsing:
            self.shared.plan.offer(self, plan_of(state.survey, state.setup))
        self.refresh_preparation()

    def refresh_preparation(self) -> None:
        """Show the class, and the phone's code. The track can change only before any answers."""
        host = self.storage.host
        phone = self.view.phone
        has_answers = host is not None and bool(host.contents.answers)
        self.view.preparation.show_class(
            self.shown,
            is_simulated=self.table is None,
            can_switch=self.table is None or (self.desk is not None and not has_answers),
            can_pair=self.desk is not None or bool(phone.link),
        )
        self.view.preparation.show_phone(phone.link, phone.is_paired)

    def show_nothing(self, reason: str) -> None:
        """Leave it to the view, as this widget has no stage, no notes and no outputs."""
        self.shown = None
        self.view.show_refusal(reason)
        self.refresh_preparation()

    def on_failed(self, error: Exception) -> None:
        """Repeat the error in the view, because the slides cover the message bar."""
        try:
            super().on_failed(error)
        finally:
            self.view.show_problem(" ".join(str(message) for message in self.Error.active))
            self.hide_pairing_code()

    # What the teacher does.

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        """Have the lesson's state replaced with `how(contents, *details)`, and then show it."""
        self.Error.failed.clear()
        self.view.show_problem("")
        change = self.storage.keeper.change(how, *details)
        self.commands.wait_for(change, done=lambda _contents: self.compute())

    def choose_track(self, row: int) -> None:
        """Start afresh on the track in this row of the list. The survey's rules follow it."""
        self.stars = row == STARS_TRACK
        if self.desk is not None:
            change = self.desk.set_rules({"stars": self.stars})
            if change is not None:
                self.commands.wait_for(change)
        self.change(actions.start_afresh)
        self.take_inputs()

    def open_unfinished(self) -> None:
        if self.shown is not None and self.shown.unfinished and self.desk is not None:
            self.desk.choose(self.shown.unfinished.key)

    def get_survey_ready(self, with_server: bool, then: Callable[[], None]) -> None:
        """Have Class Survey's survey made, and perhaps served, and call `then` when it is.

        A class from anywhere else has no survey to wait for.
        """

        def on_ready(host: Host) -> None:
            self.follow_survey(host)
            self.take_inputs()
            then()

        self.view.show_problem("")
        if self.desk is None:
            then()
        else:
            self.command(self.desk.get_ready, with_server, done=on_ready)

    def on_pair_button(self, is_down: bool) -> None:
        """Show the code that the teacher's phone scans, which needs the server, or hide it."""
        if is_down:
            self.view.phone.is_paired = False
            self.get_survey_ready(with_server=True, then=self.refresh_preparation)
        self.refresh_preparation()

    def hide_pairing_code(self) -> None:
        self.view.preparation.pair_button.setChecked(False)
        self.refresh_preparation()

    def begin(self, from_start: bool = False) -> None:
        """Show the slides, from where the lesson stopped or from its start."""
        if self.table is None:
            self.rehearse()
        elif self.shown is not None:
            setup = self.shown.setup

            def show_first_slide() -> None:
                self.start_slides()
                self.change(actions.begin, setup, from_start)

            with_tablets = self.shown.survey.bookmark.with_tablets
            self.get_survey_ready(with_server=with_tablets, then=show_first_slide)

    def rehearse(self) -> None:
        self.storage.rehearse()
        self.start_slides()
        self.take_inputs()

    def start_slides(self) -> None:
        self.cancel()  # a job that began during the preparation makes no slide
        self.shared.is_presenting = True
        self.view.start(is_rehearsal=self.is_rehearsing)

    def stop(self) -> None:
        """Leave the slides, and go back to preparing for whichever class is connected now."""
        if self.is_on:
            self.view.stop()
            self.shared.is_presenting = False
            self.storage.rehearsal = None
            self.handleNewSignals()

    def delete_survey(self) -> None:
        host = self.storage.host
        if host is not None and agrees_to_delete(self.view.slides, host.survey.key):
            self.command(lambda _progress: SurveyStore().delete(host.survey.key))

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        if not self.is_on:
            # Orange would reopen in full screen a window that was closed on a slide.
            self.setWindowState(self.windowState() & ~Qt.WindowFullScreen)

    def hideEvent(self, event: QEvent) -> None:
        is_only_minimised = event.spontaneous()
        if not is_only_minimised:
            self.stop()
            self.hide_pairing_code()
        super().hideEvent(event)

    def onDeleteWidget(self) -> None:
        self.class_inputs = None  # so that nothing below starts another job
        self.shared.is_presenting = False
        self.view.projection.stop()
        self.follower.follow(None)
        self.view.phone.follow(None)
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is None:
            return
        place = self.shown.place
        self.report_notes([place.track.title])
        steps = [step for step in place.steps if step.title]
        self.report_facts((step.title, minutes_text(minutes_of([step]))) for step in steps)


if __name__ == "__main__":
    WidgetPreview(OWLesson).run()
