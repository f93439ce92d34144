"""The Did It Work? widget."""

from collections.abc import Callable
from functools import partial
from typing import Any

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Output

from orangecontrib.tasteogram.classroom.changes import round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.experiments.blind_test import CARDS_EACH, FEWEST_PUPILS, Design
from orangecontrib.tasteogram.explaining.blind_test_sentences import verdict
from orangecontrib.tasteogram.explaining.public_figures import answered_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.leading.pictures import BlindTestResults
from orangecontrib.tasteogram.widgets.did_it_work.board import Bars, Guess
from orangecontrib.tasteogram.widgets.did_it_work.job import Standing, advice, standing, start
from orangecontrib.tasteogram.widgets.did_it_work.tally_dialog import TallyDialog
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.surveys import Follower, switch_results
from orangecontrib.tasteogram.widgets.views.choices import button, confirmed
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class OWDidItWork(ComparingWidget):
    name = _("Did It Work?")
    description = _("Let the class test the recommender on itself, without knowing which is which.")
    icon = "icons/did-it-work.svg"
    priority = 65
    keywords = "did it work, blind test, experiment, a/b test, results, feedback"
    graph_name = "stage"

    class Outputs:
        answers = Output(_("Answers"), Table)

    each = Setting(3)
    in_detail = Setting(False)
    """A class that gave stars gets the details in any case."""
    on_paper: dict[int, list] = Setting({}, schema_only=True)
    """The round of a class that has no survey to keep it. It holds counts, and no names."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: Standing | None = None
        self.follower = Follower[Host](self.compute)
        self.add_controls()
        self.guess, self.bars = Guess(), Bars()
        self.guess.chosen.connect(lambda source: self.change_round(guess=source))
        self.stage = Stage(self.guess, self.bars)
        self.mainArea.layout().addWidget(self.stage)
        self.commands.settled.connect(self.enable_buttons)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("1. The blind test"))
        add_number(box, self, "each", CARDS_EACH, _("Cards from each source:"), self.compute)
        self.start_button = button(box, "", self.start_test)
        self.tally_button = button(box, _("Type In Tallies…"), self.type_tallies)
        self.off_button = button(box, _("Call It Off…"), self.call_off)
        box = gui.vBox(self.controlArea, _("2. The answer"))
        self.reveal_button = button(box, _("Reveal"), partial(self.change_round, revealed=True))
        label = _("Show counts and intervals")
        gui.checkBox(box, self, "in_detail", label, callback=self.compute)
        self.results_button = button(box, "", self.show_results)
        for large in (self.start_button, self.reveal_button):
            large.setFont(scaled(self.font(), 1.3, bold=True))
        self.notes = Note.of_width(250)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1270, 660)

    @property
    def design(self) -> Design:
        return Design(tuple(self.methods), self.each)

    @property
    def contents(self) -> Contents | None:
        return self.shown and self.shown.contents

    def handleNewSignals(self) -> None:
        self.compute()

    def compute(self) -> None:
        self.shared.blind_test.offer(self, self.design)
        if self.table is None:
            self.idle(_("Nothing to test. Connect Class Survey."))
        else:
            self.work(standing, self.table, self.design, self.on_paper, done=self.on_result)

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        self.Error.failed.clear()
        if self.shown and self.shown.host:
            self.commands.wait_for(self.shown.host.change(how, *details))

    def keep_on_paper(self, last: Round | None) -> None:
        if self.shown is not None:
            self.on_paper = self.shown.on_paper(last)
            self.compute()

    def change_round(self, **changes: Any) -> None:
        if self.contents is not None:
            self.change(round_changes.change_round, changes)
        elif self.shown and self.shown.round:
            self.keep_on_paper(self.shown.round._replace(**changes))

    def start_test(self) -> None:
        self.Error.failed.clear()
        if self.shown and self.shown.host:
            self.command(start, self.shown.host, self.design)
            self.enable_buttons()
        else:
            self.keep_on_paper(Round(self.design.sources, self.each))

    def type_tallies(self) -> None:
        if self.shown and self.shown.round:
            dialog = TallyDialog(self, self.shown.round)
            if dialog.exec():
                self.change_round(tallies=dialog.tallies)
            dialog.deleteLater()

    def call_off(self) -> None:
        if confirmed(self, _("Forget this round, and the answers in it?"), _("Call It Off")):
            self.change(round_changes.call_off) if self.contents else self.keep_on_paper(None)

    def show_results(self) -> None:
        if self.shown and self.shown.host and (change := switch_results(self, self.shown.host)):
            self.commands.wait_for(change)

    def on_result(self, now: Standing) -> None:
        before, self.shown = self.shown, now
        self.follower.follow(now.host)
        self.enable_buttons()
        self.notes.say(advice(now))
        self.controls.in_detail.setVisible(not now.has_stars)
        if now.round is None or now.outcome is None:
            self.stage.say(
                _(
                    "Did the recommender work? Everyone gets a few cards: some recommended, some "
                    "class favourites, some random. Nobody knows which is which."
                )
            )
        elif now.round.revealed:
            sentence = verdict(now.outcome, now.round.sources)
            in_detail = self.in_detail or now.has_stars
            self.bars.show_results(
                BlindTestResults(sentence, now.round, now.outcome.bars, in_detail)
            )
            self.stage.present(self.bars)
        else:
            self.guess.show_round(now.round, answered_text(now.outcome.pupils, now.pupils))
            self.stage.present(self.guess)
        if now.answers is not None or (before and before.answers is not None):
            self.Outputs.answers.send(now.answers)

    def enable_buttons(self) -> None:
        now, contents = self.shown, self.contents
        last = now and now.round
        is_open = last is not None and not last.revealed
        answered = now.outcome.pupils if now and now.outcome else 0
        enough = answered >= FEWEST_PUPILS
        is_led = bool(now and now.host and now.host.survey.is_led)
        is_paused = bool(last and last.is_paused)
        can_start = bool(now and now.pupils >= FEWEST_PUPILS) and (is_paused or not is_open)
        if is_paused:
            self.start_button.setText(_("Go On with the Test"))
        else:
            self.start_button.setText(_("Start Another Test") if last else _("Start the Test"))
        self.results_button.setText(round_changes.results_caption(contents))

        # While a lesson is on, it alone says what the tablets show.
        self.start_button.setEnabled(can_start and not (is_led or self.commands.busy))
        self.results_button.setEnabled(contents is not None and not is_led)
        self.controls.each.setEnabled(not is_open)
        self.tally_button.setEnabled(is_open)
        self.off_button.setEnabled(is_open and not is_led)
        has_guess = last is not None and last.guess is not None
        self.reveal_button.setEnabled(is_open and enough and has_guess and not is_led)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.follower.follow(None)
        self.enable_buttons()
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.answers.send(None)

    def onDeleteWidget(self) -> None:
        self.follower.follow(None)
        self.shared.blind_test.withdraw(self)
        super().onDeleteWidget()

    def send_report(self) -> None:
        now = self.shown
        if now and now.round and now.outcome and now.round.revealed:
            self.report_notes([verdict(now.outcome, now.round.sources), *advice(now)[1:]])
            self.report_picture(self.bars)
            rows = [
                (
                    now.round.sources[bar.source],
                    bar.liked,
                    bar.shown,
                    f"{bar.share:.0%} ± {bar.margin:.0%}",
                )
                for bar in now.outcome.bars
            ]
            self.report_rows((_("Source"), _("Liked"), _("Shown"), _("Share")), rows)


if __name__ == "__main__":
    WidgetPreview(OWDidItWork).run(set_table=sample_table())
