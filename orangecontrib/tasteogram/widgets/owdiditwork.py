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
from orangecontrib.tasteogram.widgets import LESSON_SHELF
from orangecontrib.tasteogram.widgets.did_it_work.board import Bars, Guess
from orangecontrib.tasteogram.widgets.did_it_work.job import (
    BlindTestState,
    blind_test_state,
    limits,
    next_step,
    round_as_setting,
    start_round,
)
from orangecontrib.tasteogram.widgets.did_it_work.tally_dialog import TallyDialog
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.surveys import Follower, switch_results
from orangecontrib.tasteogram.widgets.views.choices import button, confirmed
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import scaled


class OWDidItWork(ComparingWidget):
    name = _("Did It Work?")
    description = _("Let the class test the recommender on itself, without knowing which is which.")
    icon = "icons/did-it-work.svg"
    category = LESSON_SHELF
    priority = 65
    keywords = "did it work, blind test, experiment, a/b test, results, feedback"
    graph_name = "stage"

    class Outputs:
        answers = Output(_("Answers"), Table)

    window_size = QSize(1270, 660)

    each = Setting(3)
    """How many cards a pupil gets from each source."""
    in_detail = Setting(False)
    """Whether counts and intervals are shown. A class that gave stars gets them in any case."""
    on_paper: dict[int, list] = Setting({}, schema_only=True)
    """The round of a class that has no survey to keep it. It holds counts, and no names."""

    shown: BlindTestState | None

    def __init__(self) -> None:
        super().__init__()
        self.follower = Follower[Host](self.compute)
        self.add_controls()
        self.guess = Guess()
        self.guess.chosen.connect(lambda source: self.change_round(guess=source))
        self.bars = Bars()
        self.add_stage(self.guess, self.bars)
        self.commands.settled.connect(self.update_buttons)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("1. The blind test"))
        add_number(box, self, "each", CARDS_EACH, _("Cards from each source:"), self.compute)
        self.start_button = button(box, "", self.start_test)
        self.tally_button = button(box, _("Type In Tallies…"), self.type_tallies)
        self.call_off_button = button(box, _("Call It Off…"), self.call_off)

        box = gui.vBox(self.controlArea, _("2. The answer"))
        self.reveal_button = button(box, _("Reveal"), partial(self.change_round, revealed=True))
        label = _("Show counts and intervals")
        gui.checkBox(box, self, "in_detail", label, callback=self.compute)
        self.results_button = button(box, "", self.switch_results)

        for main_button in (self.start_button, self.reveal_button):
            main_button.setFont(scaled(self.font(), 1.3, bold=True))
        self.add_notes(width=250)

    @property
    def design(self) -> Design:
        return Design(tuple(self.methods), self.each)

    @property
    def host(self) -> Host | None:
        """The host of the class's survey. A class that has none can only be tested on paper."""
        return self.shown.host if self.shown else None

    @property
    def contents(self) -> Contents | None:
        return self.shown.contents if self.shown else None

    @property
    def round(self) -> Round | None:
        """The last round of the test, whether it is still open or has been revealed."""
        return self.shown.round if self.shown else None

    def compute(self) -> None:
        self.shared.blind_test.offer(self, self.design)
        if self.table is None:
            self.idle(_("Nothing to test. Connect Class Survey."))
        else:
            self.work(blind_test_state, self.table, self.design, self.on_paper)

    # What the teacher does. Each changes the survey or, if there is none, the setting `on_paper`.

    def change(self, how: Callable[..., Contents], *details: object) -> None:
        """Have the survey's contents replaced with `how(contents, *details)`."""
        self.Error.failed.clear()
        if self.host is not None:
            self.commands.wait_for(self.host.change(how, *details))

    def keep_on_paper(self, new_round: Round | None) -> None:
        if self.shown is not None:
            self.on_paper = round_as_setting(new_round, self.shown.class_checksum)
            self.compute()

    def change_round(self, **fields: Any) -> None:
        """Give some fields of the last round new values."""
        if self.host is not None:
            self.change(round_changes.change_round, fields)
        elif self.round is not None:
            self.keep_on_paper(self.round._replace(**fields))

    def start_test(self) -> None:
        self.Error.failed.clear()
        if self.host is not None:
            self.command(start_round, self.host, self.design)
            self.update_buttons()
        else:
            self.keep_on_paper(Round(self.design.sources, self.each))

    def type_tallies(self) -> None:
        if self.round is not None:
            dialog = TallyDialog(self, self.round)
            if dialog.exec():
                self.change_round(tallies=dialog.tallies)
            dialog.deleteLater()

    def call_off(self) -> None:
        if not confirmed(self, _("Forget this round, and the answers in it?"), _("Call It Off")):
            return
        if self.host is not None:
            self.change(round_changes.call_off)
        else:
            self.keep_on_paper(None)

    def switch_results(self) -> None:
        if self.host is not None:
            change = switch_results(self, self.host)
            if change is not None:
                self.commands.wait_for(change)

    # What is shown.

    def on_result(self, state: BlindTestState) -> None:
        had_answers = self.shown is not None and self.shown.answers is not None
        self.shown = state
        self.follower.follow(state.host)
        self.show_result(state)
        if state.answers is not None or had_answers:  # not None again with each pupil's answer
            self.Outputs.answers.send(state.answers)

    def show_result(self, state: BlindTestState) -> None:
        """Show the idea of the test, then the class's guess, and at last the answer."""
        self.update_buttons()
        self.notes.say([next_step(state), *limits(state)])
        self.controls.in_detail.setVisible(not state.has_stars)
        if state.round is None or state.outcome is None:
            self.stage.say(
                _(
                    "Did the recommender work? Everyone gets a few cards: some recommended, some "
                    "class favourites, some random. Nobody knows which is which."
                )
            )
        elif not state.round.revealed:
            self.guess.show_round(state.round, answered_text(state.outcome.pupils, state.pupils))
            self.stage.present(self.guess)
        else:
            sentence = verdict(state.outcome, state.round.sources)
            in_detail = self.in_detail or state.has_stars
            results = BlindTestResults(sentence, state.round, state.outcome.bars, in_detail)
            self.bars.show_results(results)
            self.stage.present(self.bars)

    def update_buttons(self) -> None:
        """Word and enable the buttons for how the test stands."""
        state = self.shown
        last_round = self.round
        is_open = last_round is not None and not last_round.revealed
        is_paused = last_round is not None and last_round.is_paused
        has_guess = last_round is not None and last_round.guess is not None
        has_enough_pupils = state is not None and state.pupils >= FEWEST_PUPILS
        answered = state.outcome.pupils if state and state.outcome else 0
        # While a lesson is on, it alone says what the tablets show.
        is_led = self.host is not None and self.host.survey.is_led

        if is_paused:
            self.start_button.setText(_("Go On with the Test"))
        elif last_round is not None:
            self.start_button.setText(_("Start Another Test"))
        else:
            self.start_button.setText(_("Start the Test"))
        self.results_button.setText(round_changes.results_caption(self.contents))

        can_start = has_enough_pupils and (is_paused or not is_open)
        can_reveal = is_open and has_guess and answered >= FEWEST_PUPILS
        self.controls.each.setEnabled(not is_open)
        self.start_button.setEnabled(can_start and not is_led and not self.commands.busy)
        self.tally_button.setEnabled(is_open)
        self.call_off_button.setEnabled(is_open and not is_led)
        self.reveal_button.setEnabled(can_reveal and not is_led)
        self.results_button.setEnabled(self.host is not None and not is_led)

    def clear_views(self) -> None:
        self.follower.follow(None)
        self.update_buttons()

    def onDeleteWidget(self) -> None:
        self.follower.follow(None)
        super().onDeleteWidget()

    def send_report(self) -> None:
        state = self.shown
        if state is None or state.outcome is None or not (state.round and state.round.revealed):
            return
        sources = state.round.sources
        self.report_notes([verdict(state.outcome, sources), *limits(state)])
        self.report_picture(self.bars)
        rows = [
            (sources[bar.source], bar.liked, bar.shown, f"{bar.share:.0%} ± {bar.margin:.0%}")
            for bar in state.outcome.bars
        ]
        self.report_rows((_("Source"), _("Liked"), _("Shown"), _("Share")), rows)


if __name__ == "__main__":
    WidgetPreview(OWDidItWork).run(set_table=sample_table())
