"""The Filter Bubble widget."""

from AnyQt.QtCore import QSize, QTimer
from AnyQt.QtWidgets import QLabel, QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Msg, Output

from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings, Simulation
from orangecontrib.tasteogram.explaining.bubble_sentences import conclusion, kind_name
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.results import history_table
from orangecontrib.tasteogram.widgets.common.applying import CostlyWidget
from orangecontrib.tasteogram.widgets.common.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.common.samples import sample_table
from orangecontrib.tasteogram.widgets.filter_bubble.bubble_plots import MEASURES, BubblePlots
from orangecontrib.tasteogram.widgets.filter_bubble.feed import Feed, FeedModel
from orangecontrib.tasteogram.widgets.filter_bubble.job import simulated
from orangecontrib.tasteogram.widgets.filter_bubble.sight import Sight
from orangecontrib.tasteogram.widgets.views.choices import fill, narrow_list, number
from orangecontrib.tasteogram.widgets.views.person_box import PersonBox
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled

PLAYED = 20
"""Play goes on to the next multiple of this."""
MOST_ROUNDS = 100
PAUSE_MS = 500


class OWFilterBubble(ComparingWidget, CostlyWidget):
    name = _("Filter Bubble")
    description = _("Simulate what recommenders do to a class that keeps following them.")
    icon = "icons/filter-bubble.svg"
    priority = 120
    keywords = "filter bubble, simulation, echo chamber, diversity, feedback loop"
    graph_name = "board"

    class Outputs:
        history = Output(_("History"), Table)

    class Warning(ComparingWidget.Warning):
        stopped = Msg("{}")

    listed = Setting(5)
    taken = Setting(1)
    surprise = Setting(0)
    seed = Setting(0)
    rounds = Setting(PLAYED, schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.shown: Simulation | None = None
        self.shown_table: Table | None = None
        self.playing = False
        self.timer = QTimer(self, singleShot=True, interval=PAUSE_MS, timeout=self.step)
        self.pictures = self.new_pictures()
        self.add_controls()
        self.add_views()
        self.compute()

    def add_views(self) -> None:
        self.sight, self.plots, self.feed = Sight(self.pictures), BubblePlots(), Feed(self.pictures)
        self.board, self.sentence, self.tabs = gui.vBox(None, spacing=6), Note(), QTabWidget()
        self.sentence.setFont(scaled(self.font(), 1.7, bold=True))
        self.board.layout().addWidget(self.sentence)
        self.person, self.run = PersonBox(), narrow_list(45)
        bar = gui.hBox(self.board)
        for view in (self.run, QLabel(_("The feed of:")), self.person):
            bar.layout().addWidget(view)
        gui.rubber(bar)
        self.person.activated.connect(self.show_feed)
        self.run.activated.connect(self.show_feed)
        rounds = gui.vBox(None)
        for view in (QLabel(_("Framed: taken. ?: a random item.")), self.feed):
            rounds.layout().addWidget(view, view is self.feed)
        self.tabs.addTab(self.sight, _("What is still in sight"))
        self.tabs.addTab(rounds, _("Round by round"))
        self.tabs.addTab(self.plots, _("Charts"))
        self.board.layout().addWidget(self.tabs, 1)
        self.stage = Stage(self.board)
        self.mainArea.layout().addWidget(self.stage)

    def add_controls(self) -> None:
        self.round_box = gui.hBox(self.controlArea, " ")
        self.play_button, self.step_button, self.reset_button = (
            gui.button(self.round_box, self, text, callback, autoDefault=False)
            for text, callback in (
                ("", self.play),
                (_("Step"), self.step),
                (_("Reset"), self.reset),
            )
        )
        allowed = BubbleSettings.allowed()
        gui.hSlider(
            self.controlArea,
            self,
            "surprise",
            box=_("Surprise items in a list"),
            minValue=allowed["surprise"].least,
            maxValue=allowed["surprise"].most,
            step=10,
            labelFormat="%d%%",
            callback=self.changed,
        )
        box = gui.vBox(self.controlArea, _("In each round"))
        number(box, self, "listed", allowed["shown"], _("Items shown:"), self.changed)
        number(box, self, "taken", allowed["taken"], _("Items taken:"), self.changed)
        number(box, self, "seed", allowed["seed"], _("Seed of the dice:"), self.changed)
        self.notes = Note()
        self.notes.setFixedWidth(260)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1290, 690)

    def handleNewSignals(self) -> None:
        self.changed()

    def play(self) -> None:
        self.playing = not self.playing
        self.timer.stop()
        self.step() if self.playing else self.refresh_buttons()

    def step(self) -> None:
        self.rounds = min(self.rounds + 1, MOST_ROUNDS)
        self.playing &= self.rounds % PLAYED != 0
        self.compute()

    def reset(self) -> None:
        self.rounds, self.playing = 0, False
        self.compute()

    def refresh_buttons(self) -> None:
        self.play_button.setText(_("Pause") if self.playing else _("Play"))
        self.round_box.setTitle(_("Round {number}").format(number=self.rounds))
        for button in (self.play_button, self.step_button):
            button.setEnabled(self.table is not None and self.rounds < MOST_ROUNDS)

    def compute(self) -> None:
        self.timer.stop()
        self.taken = min(self.taken, self.listed)
        self.refresh_buttons()
        if self.table is None:
            self.idle(_("Nothing to simulate. Connect the class's data."))
            return
        rules = BubbleSettings(self.listed, self.taken, self.surprise, self.seed)
        last = self.shown if self.shown_table is self.table else None
        self.work(
            simulated, self.table, list(self.methods), rules, self.rounds, last, done=self.on_result
        )

    def on_result(self, result: Simulation) -> None:
        if self.shown is None or self.shown.start is not result.start:
            self.pictures.expect(result.start.data)
        self.shown, self.shown_table = result, self.table
        stopped = [
            f"{label}: {run.refusal}"
            for label, run in zip(result.labels, result.runs)
            if run.refusal
        ]
        self.Warning.stopped(" ".join(stopped), shown=bool(stopped))
        self.notes.say(result.notes())
        self.plots.show_simulation(result, PLAYED * max(-(-result.number // PLAYED), 1))
        self.person.show_people(self.on_screen(result.start.data))
        kinds = (kind_name(result.verdict(run).kind) for run in result.runs)
        runs = {
            label: label if run.refusal else f"{label}: {kind}"
            for label, run, kind in zip(result.labels, result.runs, kinds)
        }
        fill(
            self.run,
            runs,
            self.run.currentData() if self.run.currentData() in runs else result.labels[0],
        )
        self.show_feed()
        self.stage.present(self.board)
        self.Outputs.history.send(history_table(result))
        if self.playing:
            self.timer.start()

    def on_names_switched(self) -> None:
        self.person.show_people(self.on_screen(self.shown.start.data) if self.shown else None)
        self.show_feed()

    def show_feed(self) -> None:
        if self.shown is not None:
            run, cards = self.shown.runs[self.run.currentIndex()], self.shown.start.data
            person, held = self.person.person, run.rounds[-1].picks.toarray() > 0
            seen = self.shown.in_sight(run) if self.shown.number else ~held
            self.sentence.say(
                [run.refusal or conclusion(self.shown.verdict(run), len(cards.items))]
            )
            self.sight.show_sight(cards, seen[person], held[person])
            self.feed.show_feed(FeedModel(cards, run.rounds[1:], person))

    def on_refused(self, message: str) -> None:
        self.shown, self.playing = None, False
        self.refresh_buttons()
        self.pictures.expect(None)
        self.Warning.stopped.clear()
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.history.send(None)

    def onDeleteWidget(self) -> None:
        self.timer.stop()
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is None:
            return
        self.report_notes([self.sentence.text(), *self.shown.notes()])
        self.report_picture(self.sight)
        settings = (self.shown.number, self.listed, self.taken, f"{self.surprise}%", self.seed)
        names = (
            _("Round"),
            _("Items shown:"),
            _("Items taken:"),
            _("Surprise items in a list"),
            _("Seed of the dice:"),
        )
        self.report_facts((name.rstrip(":"), value) for name, value in zip(names, settings))
        rows = [
            [
                label,
                kind_name(self.shown.verdict(run).kind),
                *(f"{value:.2f}" if value == value else "–" for value in run.rounds[-1].measures),
            ]
            for label, run in zip(self.shown.labels, self.shown.runs)
        ]
        self.report_rows([_("Recommender"), _("Result"), *MEASURES.values()], rows)
        for measure, plot in self.plots.plots.items():
            self.report_plot(MEASURES[measure], plot.plotItem)


if __name__ == "__main__":
    WidgetPreview(OWFilterBubble).run(set_data=sample_table())
