"""The Lesson widget. The lesson itself is in `leading`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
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
from orangecontrib.tasteogram.leading.place import LessonSetup
from orangecontrib.tasteogram.leading.storage import LessonStorage
from orangecontrib.tasteogram.signals.surveys import desk_of, host_of, language_of
from orangecontrib.tasteogram.teaching.script import minutes_of, minutes_text
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import agrees_to_delete
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.following import Follower
from orangecontrib.tasteogram.widgets.framework.shared import Sheets
from orangecontrib.tasteogram.widgets.lesson import job
from orangecontrib.tasteogram.widgets.lesson.lesson_view import LessonView
from orangecontrib.tasteogram.widgets.tasteogram.graph_items import measure_with


class OWLesson(ComparingWidget):
    name = _("Lesson")
    description = _("Lead the whole lesson on the projector, with one key.")
    icon = "icons/lesson.svg"
    priority = 25
    keywords = "lesson, present, slides, projector, teacher, clicker, exit questions"
    want_main_area = False
    buttons_area_orientation = None

    class Inputs(ComparingWidget.Inputs):
        network = Input(_("Network"), Network)

    # These three are read when the workflow opens, and written when it is saved.
    left_out: tuple[str, ...] = Setting((), schema_only=True)
    with_tablets = Setting(True, schema_only=True)
    noted: dict[str, Any] = Setting({}, schema_only=True)
    stars = Setting(False, schema_only=True)
    """Which track is rehearsed while there is no class."""

    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None
        self.keeping = LessonStorage(self.left_out, self.with_tablets, self.noted)
        self.class_inputs: job.Inputs | None = None
        self.shown: job.Result | None = None
        self.follower = Follower[Host](self.compute)
        self.view = LessonView(self, self.new_pictures())
        self.controlArea.layout().addWidget(self.view)
        for area in (self, self.left_side, self.controlArea):
            area.layout().setContentsMargins(0, 0, 0, 0)
        self.move_names_switch(self.view.preparation.switches)
        self.connect_views()
        self.take_inputs()

    def connect_views(self) -> None:
        view, preparation, shared = self.view, self.view.preparation, self.shared
        view.asked.connect(lambda how, details: self.change(how, *details))
        view.begun.connect(self.begin)
        view.projection.left.connect(self.stop)
        view.phone.paired.connect(lambda: self.pair(False))
        view.slides.stack.delete_button.clicked.connect(self.delete_survey)
        preparation.tracks.activated.connect(self.choose_track)
        preparation.resume_button.clicked.connect(self.open_unfinished)
        preparation.pair_button.clicked.connect(self.pair)
        preparation.rehearse_button.clicked.connect(self.rehearse)
        self.settingsAboutToBePacked.connect(self.save_state)
        for signal in (shared.titles_changed, shared.sheets.changed, shared.blind_test.changed):
            self.follow(signal, self.take_inputs)

    def sizeHint(self) -> QSize:
        return QSize(940, 600)

    def save_state(self) -> None:
        self.left_out, self.with_tablets, self.noted = self.keeping.saved()

    @property
    def desk(self) -> Desk | None:
        return None if self.table is None else desk_of(self.table)

    # The inputs, and what comes of them.

    @Inputs.network
    def set_network(self, network: Network | None) -> None:
        self.network = network

    def handleNewSignals(self) -> None:
        host, keeping = None, self.keeping
        with suppress(Refusal):  # Class Survey says why
            host = None if self.table is None else host_of(self.table)
        says_farewell = self.view.projection.is_on and keeping.is_deleted
        if not says_farewell:
            has_lost_class = self.table is None or keeping.host not in (None, host)
            if has_lost_class and keeping.rehearsal is None:
                self.stop()
            self.follow_survey(host)
        self.shared.blind_test.offer(self, Design(tuple(self.methods)))
        self.take_inputs()

    def follow_survey(self, host: Host | None) -> None:
        if host is not self.keeping.host:
            if change := self.keeping.follow(host):
                self.commands.wait_for(change)
            self.follower.follow(host)
            self.view.follow(host)

    def take_inputs(self) -> None:
        table, network, shared = self.table, self.network, self.shared
        sheets, language = shared.sheets.value, language_of(self.table)
        sheets = sheets._replace(saved_groups=sheets.saved_groups or self.keeping.saved_groups)
        is_made_up = table is None or self.keeping.rehearsal is not None
        if is_made_up:
            stars = self.stars if table is None else self.keeping.contents.rules.stars
            table, network, sheets = job.made_up_table(stars, language), None, Sheets()
        self.class_inputs = job.Inputs(
            keeper=self.keeping.keeper,
            table=table,
            network=network,
            recommenders=tuple(self.methods),
            design=shared.blind_test.value,
            sheets=sheets,
            title_column=shared.title_column,
            hide_names=self.hide_names,
            language=language,
            measure=measure_with(self.view.slides.stack.graph.font()),
            is_made_up=is_made_up,
        )
        self.compute()

    on_names_switched = take_inputs

    def compute(self) -> None:
        is_on = self.view.projection.is_on
        if is_on and self.keeping.is_deleted:
            self.cancel()
            self.view.show_farewell()
        elif self.class_inputs is not None:
            self.work(job.lead, self.class_inputs, is_on, self.shown, done=self.on_result)

    def on_result(self, now: job.Result) -> None:
        self.shown = now
        self.view.show_result(now)
        lists = now.shown.tablets if now.shown and not now.inputs.is_made_up else None
        self.shared.show_lists(self, lists, first=lists is not None)
        self.refresh()

    def refresh(self) -> None:
        host, preparation, phone = self.keeping.host, self.view.preparation, self.view.phone
        has_answers = host is not None and bool(host.contents.answers)
        preparation.show_class(
            self.shown,
            is_simulated=self.table is None,
            can_switch=self.table is None or (self.desk is not None and not has_answers),
            can_pair=self.desk is not None or bool(phone.link),
        )
        preparation.show_phone(phone.link, phone.is_paired)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.view.show_refusal(message)
        self.refresh()

    def on_failed(self, error: Exception) -> None:
        try:
            super().on_failed(error)
        finally:
            self.view.show_problem(" ".join(map(str, self.Error.active)))
            self.pair(False)

    # What the teacher does.

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        self.Error.failed.clear()
        self.view.show_problem("")
        change = self.keeping.keeper.change(how, *details)
        self.commands.wait_for(change, lambda _survey: self.compute())

    def choose_track(self, place: int) -> None:
        self.stars = bool(place)
        if self.desk is not None and (change := self.desk.set_rules({"stars": self.stars})):
            self.commands.wait_for(change)
        self.change(actions.start_afresh)
        self.take_inputs()

    def open_unfinished(self) -> None:
        if self.shown is not None and self.shown.unfinished and self.desk is not None:
            self.desk.choose(self.shown.unfinished[0])

    def with_survey(self, with_server: bool, then: Callable[[], None]) -> None:
        """A class from Class Survey first gets its survey made, and served."""

        def on_ready(host: Host) -> None:
            self.follow_survey(host)
            self.take_inputs()
            then()

        self.view.show_problem("")
        if self.desk is None:
            then()
        else:
            self.command(self.desk.get_ready, with_server, done=on_ready)

    def pair(self, is_wanted: bool) -> None:
        self.view.preparation.pair_button.setChecked(is_wanted)
        if is_wanted:
            self.view.phone.is_paired = False
            self.with_survey(True, then=self.refresh)
        self.refresh()

    def begin(self, from_start: bool = False) -> None:
        if self.table is None:
            self.rehearse()
        elif (now := self.shown) is not None:
            with_tablets = now.survey.bookmark.with_tablets
            self.with_survey(with_tablets, then=partial(self.take_up, now.setup, from_start))

    def take_up(self, setup: LessonSetup, from_start: bool) -> None:
        self.present()
        self.change(actions.begin, setup, from_start)

    def rehearse(self) -> None:
        self.keeping.rehearse()
        self.present()
        self.take_inputs()

    def present(self) -> None:
        self.cancel()
        self.shared.is_presenting = True
        self.view.start(is_rehearsal=self.keeping.rehearsal is not None)

    def stop(self) -> None:
        if self.view.projection.is_on:
            self.view.stop()
            self.shared.is_presenting, self.keeping.rehearsal = False, None
            self.handleNewSignals()

    def delete_survey(self) -> None:
        host = self.keeping.host
        if host is not None and agrees_to_delete(self.view.slides, host.survey.key):
            self.command(lambda _progress: SurveyStore().delete(host.survey.key))

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        if not self.view.projection.is_on:  # Orange remembers a window that was closed on a slide
            self.setWindowState(self.windowState() & ~Qt.WindowFullScreen)

    def hideEvent(self, event: QEvent) -> None:
        if not event.spontaneous():  # as it is when the window is only minimised
            self.stop()
            self.pair(False)
        super().hideEvent(event)

    def onDeleteWidget(self) -> None:
        self.class_inputs, self.shared.is_presenting = None, False
        self.view.projection.stop()
        self.follower.follow(None)
        self.view.phone.follow(None)
        self.shared.withdraw_lists(self)
        self.shared.blind_test.withdraw(self)
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None:
            steps = [step for step in self.shown.place.steps if step.title]
            self.report_notes([self.shown.place.track.title])
            self.report_facts((step.title, minutes_text(minutes_of([step]))) for step in steps)


if __name__ == "__main__":
    WidgetPreview(OWLesson).run()
