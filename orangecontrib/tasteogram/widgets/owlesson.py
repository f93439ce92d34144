"""The Lesson widget."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any

from AnyQt.QtCore import QEvent, QSize, Qt
from AnyQt.QtWidgets import QStackedWidget
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input
from orangecontrib.network import Network

from orangecontrib.tasteogram.classroom.changes import lesson_changes, round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.lesson_state import Bookmark
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.surveys import host_of, is_planned, language_of, plan_of
from orangecontrib.tasteogram.storage.without_names import without_names
from orangecontrib.tasteogram.teaching.script import Slide, minutes_of, minutes_text
from orangecontrib.tasteogram.widgets.class_survey.survey_controls import agrees_to_delete
from orangecontrib.tasteogram.widgets.common.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.common.following import SurveyFollower
from orangecontrib.tasteogram.widgets.common.shared import Sheets, SurveyKeeper
from orangecontrib.tasteogram.widgets.lesson import job
from orangecontrib.tasteogram.widgets.lesson.cues import cue_of, notices_at
from orangecontrib.tasteogram.widgets.lesson.notebook import Notebook
from orangecontrib.tasteogram.widgets.lesson.phone import Phone
from orangecontrib.tasteogram.widgets.lesson.preparation import Preparation
from orangecontrib.tasteogram.widgets.lesson.presenting import Request, Shown, present
from orangecontrib.tasteogram.widgets.lesson.run import Run
from orangecontrib.tasteogram.widgets.lesson.scenes import Scene
from orangecontrib.tasteogram.widgets.lesson.screen import Screen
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

    left_out: tuple[str, ...] = Setting((), schema_only=True)
    with_tablets = Setting(True, schema_only=True)
    """A survey keeps these two itself, with the slide, for a workflow that is not saved."""
    stars = Setting(False, schema_only=True)
    """Which track is rehearsed while there is no class."""
    noted: dict[str, Any] = Setting({}, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None
        self.class_inputs: job.Inputs | None = None
        self.shown: Shown | None = None
        self.run: Run | None = None
        self.own_notebook = Notebook(**self.noted)
        self.settingsAboutToBePacked.connect(self.save_notebook)
        self.pending: Future[Contents] | None = None
        self.follower, self.phone = SurveyFollower(self.compute), Phone()
        self.pictures = self.new_pictures()
        self.preparation, self.slides = Preparation(), Screen(self.pictures)
        self.pages = QStackedWidget()
        for page in (self.preparation, self.slides):
            self.pages.addWidget(page)
        self.controlArea.layout().addWidget(self.pages)
        for area in (self, self.left_side, self.controlArea):
            area.layout().setContentsMargins(0, 0, 0, 0)
        self.move_names_switch(self.preparation.switches)
        self.connect_views()
        shared = self.shared
        for signal in (shared.titles_changed, shared.sheets.changed, shared.blind_test.changed):
            self.follow(signal, self.take_inputs)
        self.take_inputs()

    def connect_views(self) -> None:
        preparation, stack = self.preparation, self.slides.stack
        preparation.planned.connect(self.set_plan)
        preparation.tracks.activated.connect(self.choose_track)
        preparation.resume_button.clicked.connect(self.open_unfinished)
        preparation.pair_button.clicked.connect(self.pair)
        preparation.start_button.clicked.connect(lambda: self.begin())
        preparation.restart_button.clicked.connect(lambda: self.begin(from_start=True))
        preparation.rehearse_button.clicked.connect(lambda: self.begin(rehearsal=True))
        self.slides.moved.connect(self.move_on)
        self.slides.left.connect(self.stop)
        self.phone.pressed.connect(self.on_phone)
        self.phone.paired.connect(self.on_paired)
        stack.register.asked.connect(lambda how, details: self.change(how, *details))
        for typed in (stack.register.asked, stack.tallies.text.textChanged):
            typed.connect(self.withdraw_warning)
        stack.guess.chosen.connect(lambda source: self.change_round(guess=source))
        stack.tallies.text.textChanged.connect(self.on_tallies)
        stack.question.counted.connect(self.on_hands)
        self.slides.another_volunteer.connect(self.take_another_volunteer)
        stack.delete_button.clicked.connect(self.delete_survey)

    def sizeHint(self) -> QSize:
        return QSize(940, 600)

    @Inputs.network
    def set_network(self, network: Network | None) -> None:
        self.network = network

    def handleNewSignals(self) -> None:
        self.take_survey()
        self.shared.blind_test.offer(self, Design(tuple(self.methods)))
        self.take_inputs()

    def save_notebook(self) -> None:
        self.noted = self.own_notebook.saved()

    @property
    def notebook(self) -> Notebook:
        return self.run.notebook if self.run else self.own_notebook

    @property
    def is_rehearsal(self) -> bool:
        return self.table is None or (self.run is not None and self.run.is_rehearsal)

    @property
    def host(self) -> Host | None:
        return None if self.is_rehearsal else self.follower.host

    @property
    def keeper(self) -> SurveyKeeper | None:
        plan = "" if self.table is None else plan_of(self.table)
        return next((each for each in self.shared.survey_keepers if each.plan == plan), None)

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.notebook.slide, tuple(self.left_out), self.with_tablets)

    def take_survey(self) -> None:
        """Another survey goes on where it stopped. One that has just been made is this lesson's."""
        before, host = self.follower.host, None
        with suppress(Refusal):  # the job says why
            host = None if self.table is None else host_of(self.table)
        is_replaced = before is not None and host is not before
        if self.run and not self.run.is_over and (is_replaced or self.table is None):
            self.stop()
        if is_replaced or (self.run is None and self.table is not None and is_planned(self.table)):
            self.own_notebook = Notebook()
        if host is before:
            return
        self.follower.follow(host)
        self.phone.follow(host)
        self.slides.stack.register.clear()
        if host is not None and self.run is None:
            stored = host.survey.contents.bookmark
            self.own_notebook.slide = stored.slide
            if stored.slide:
                self.left_out, self.with_tablets = stored.left_out, stored.with_tablets

    def take_inputs(self) -> None:
        table, network, shared = self.table, self.network, self.shared
        sheets = shared.sheets.value
        sheets = sheets._replace(saved_groups=sheets.saved_groups or self.notebook.saved_groups)
        if table is None or self.is_rehearsal:
            stars = self.shown.pupils.has_stars if table is not None and self.shown else self.stars
            table, network, sheets = job.simulated_class(stars, language_of(table)), None, Sheets()
        looks = (shared.title_column, self.hide_names, sheets, shared.blind_test.value)
        measure = measure_with(self.slides.stack.graph.font())
        self.class_inputs = job.Inputs(table, network, tuple(self.methods), *looks, measure)
        self.compute()

    on_names_switched = take_inputs

    def compute(self) -> None:
        if self.run is not None and self.run.is_over:
            self.cancel()
            self.slides.show_farewell()
        elif self.class_inputs is not None:
            how = (self.run is not None, self.is_rehearsal, replace(self.notebook), self.pending)
            asked = Request(self.class_inputs, language_of(self.table), self.bookmark, *how)
            self.work(present, asked, self.shown, done=self.on_result)

    def on_result(self, now: Shown) -> None:
        last, self.shown = self.shown, now
        if self.run is not None and now.scene is not None:
            self.run.arrived(now)
            is_another_slide = last is None or last.scene is None or last.slide != now.slide
            self.slides.show_slide(now, is_another_slide)
            if self.is_rehearsal:
                self.slides.show_notes(now.slide, notices_at(now))
            else:
                self.slides.show_notes(None)
        else:
            self.preparation.show_plan(now, self.bookmark)
        if last is None or last.pupils is not now.pupils:
            self.pictures.expect(now.pupils.data)
        is_leading = self.run is not None and not self.is_rehearsal
        self.shared.show_lists(self, now.pupils.for_tablets if is_leading else None, is_leading)
        self.refresh()

    def refresh(self) -> None:
        now, keeper, host = self.shown, self.keeper, self.follower.host
        warning = self.run.warning if self.run else ""
        warning = warning or " ".join(str(each) for each in self.Error.active)
        self.slides.warning.say([warning])
        if now is not None and not self.is_rehearsal:
            self.phone.show_cue(cue_of(now, self.run.began if self.run else None, warning))
        has_answers = host is not None and bool(host.survey.contents.answers)
        self.preparation.show_class(
            now,
            is_simulated=self.table is None,
            can_switch=self.table is None or (keeper is not None and not has_answers),
            can_pair=keeper is not None or bool(self.phone.link),
        )
        self.preparation.show_phone(self.phone.link, self.phone.is_paired)

    def on_refused(self, message: str) -> None:
        self.shown = None
        self.slides.show_scene(Scene("", message), True)
        self.refresh()

    def on_failed(self, error: Exception) -> None:
        try:
            super().on_failed(error)
        finally:
            self.refresh()

    def set_plan(self, left_out: tuple[str, ...], with_tablets: bool) -> None:
        self.left_out, self.with_tablets = left_out, with_tablets
        self.compute()

    def choose_track(self, place: int) -> None:
        self.stars, self.left_out, self.own_notebook = bool(place), (), Notebook()
        if (keeper := self.keeper) is not None:
            keeper.on_rules({"stars": self.stars})
        self.take_inputs()

    def open_unfinished(self) -> None:
        if self.shown is not None and self.shown.unfinished and (keeper := self.keeper):
            keeper.choose_survey(self.shown.unfinished[0])

    def get_ready(self, with_server: bool) -> bool:
        self.Error.failed.clear()
        try:
            if (keeper := self.keeper) is not None:
                keeper.get_ready(with_server)
        except Refusal as refusal:
            self.on_failed(refusal)
            return False
        return True

    def pair(self, is_wanted: bool) -> None:
        self.phone.is_paired &= not is_wanted
        self.preparation.pair_button.setChecked(is_wanted and self.get_ready(with_server=True))
        self.refresh()

    def on_paired(self) -> None:
        self.preparation.pair_button.setChecked(False)
        self.refresh()

    def begin(self, from_start: bool = False, rehearsal: bool = False) -> None:
        rehearsal |= self.table is None
        if self.shown is None or not (rehearsal or self.get_ready(self.with_tablets)):
            return
        self.preparation.pair_button.setChecked(False)
        first = self.shown.slides[0] if from_start or rehearsal else self.shown.slide
        self.run = Run(
            Notebook() if rehearsal else self.own_notebook, rehearsal, self.isMaximized()
        )
        self.shared.is_presenting = True
        self.slides.show_scene(Scene(""), True)
        self.pages.setCurrentWidget(self.slides)
        self.statusBar().hide()
        self.showFullScreen()
        self.slides.setFocus()
        self.take_inputs() if rehearsal else self.go_to(first)

    def stop(self) -> None:
        if (run := self.run) is not None:
            self.run, self.shared.is_presenting = None, False
            self.pages.setCurrentWidget(self.preparation)
            self.statusBar().show()
            self.setWindowState(Qt.WindowMaximized if run.was_maximized else Qt.WindowNoState)
            self.preparation.start_button.setFocus()
            self.take_inputs()

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        if self.run is None:  # Orange remembers the size of a window that was closed on a slide
            self.setWindowState(self.windowState() & ~Qt.WindowFullScreen)

    def hideEvent(self, event: QEvent) -> None:
        if not event.spontaneous():  # as it is when the window is only minimised
            self.preparation.pair_button.setChecked(False)
            self.stop()
            self.refresh()
        super().hideEvent(event)

    def move_on(self, step: int) -> None:
        run, now = self.run, self.shown
        if run is None or now is None or (slide := run.beside(now, step)) is None:
            return
        survey = self.host.survey.contents if self.host else None
        loss = lesson_changes.loss(survey, now.track, slide) if survey else ""
        if step > 0 and not self.slides.stack.is_all_saved():
            run.warning = _("A line is not saved. Correct it or empty it, and then go on.")
        elif run.may_go_to(slide, loss):
            self.go_to(slide)
        self.refresh()

    def withdraw_warning(self) -> None:
        if self.run is not None and self.run.warning:
            self.run.warning = ""
            self.refresh()

    def go_to(self, slide: Slide) -> None:
        assert self.shown is not None
        track, pupils, notebook = self.shown.track, self.shown.pupils, self.notebook
        notebook.slide = slide.key
        are_seated = track.has_reached(slide, "counting") or self.shared.sheets.value.groups
        groups = pupils.groups if are_seated else {}
        if self.host is None:  # a survey keeps them itself
            notebook.saved_groups = without_names(groups)
        self.slides.where.setText(_("One moment…"))
        bookmark = self.bookmark._replace(groups=groups)
        self.change(lesson_changes.follow, track, slide, bookmark, pupils.design)
        self.compute()

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        self.Error.failed.clear()
        if self.host is not None:
            self.pending = self.host.change(how, *details)
            self.commands.wait_for(self.pending)

    def change_round(self, **changes: Any) -> None:
        if self.host is not None:
            self.change(round_changes.change_round, changes)
        elif self.shown is not None and (last := self.shown.survey.round) is not None:
            self.notebook.on_paper = self.shown.survey.on_paper(last._replace(**changes))
            self.compute()

    def on_tallies(self) -> None:
        editor = self.slides.stack.tallies
        if editor.isVisible() and (tallies := editor.typed()) is not None:
            self.change_round(tallies=tallies)

    def on_hands(self, counts: list[int]) -> None:
        if self.shown is not None:
            self.notebook.hands = {**self.notebook.hands, self.shown.slide.number: counts}

    def take_another_volunteer(self) -> None:
        """Round the clearest few: going through them all would show who is not among them."""
        choice = self.shown.scene.choice if self.shown and self.shown.scene else None
        if choice is not None:
            names = list(choice.options)[: job.CLEAREST_FEW]
            place = names.index(choice.chosen) + 1 if choice.chosen in names else 0
            self.choose("volunteer", names[place % len(names)])

    def choose(self, what: str, value: str) -> None:
        self.notebook.chosen = {**self.notebook.chosen, what: value}
        self.compute()

    def on_phone(self, slide: str, button: str, value: str) -> None:
        """A tap on a page that the projector has left behind does nothing."""
        choice = self.shown.scene.choice if self.shown and self.shown.scene else None
        if self.is_rehearsal or slide != (self.notebook.slide if self.run else ""):
            return
        if button == "move" and self.run is not None:
            self.move_on(1 if value == "next" else -1)
        elif button == "move" and value == "next":
            self.begin()
        elif choice is not None and choice.key == button and value in choice.options:
            self.change_round(guess=int(value)) if button == "guess" else self.choose(button, value)

    def delete_survey(self) -> None:
        if (host := self.host) is not None and agrees_to_delete(self, host.survey.key):
            self.command(lambda _progress: SurveyStore().delete(host.survey.key))

    def onDeleteWidget(self) -> None:
        self.class_inputs = None
        self.run, self.shared.is_presenting = None, False
        self.follower.follow(None)
        self.phone.follow(None)
        self.shared.withdraw_lists(self)
        self.shared.blind_test.withdraw(self)
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is not None:
            steps = [step for step in self.shown.steps if step.title]
            self.report_notes([self.shown.track.title])
            self.report_facts((step.title, minutes_text(minutes_of([step]))) for step in steps)


if __name__ == "__main__":
    WidgetPreview(OWLesson).run()
