"""The Filter Bubble widget."""

from typing import Any

from AnyQt.QtCore import QSize, QTimer
from AnyQt.QtWidgets import QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Msg, Output

from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.results import history_table
from orangecontrib.tasteogram.teaching.bubbles import BubbleComparison
from orangecontrib.tasteogram.widgets.filter_bubble.bubble_plots import MEASURES, BubblePlots
from orangecontrib.tasteogram.widgets.filter_bubble.feeds import DRAWN, FeedsView
from orangecontrib.tasteogram.widgets.filter_bubble.job import simulated
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.views.choices import advanced, fill, narrow_list
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

PAUSE_MS = 900


class OWFilterBubble(ComparingWidget, CostlyWidget):
    name = _("Filter Bubble")
    description = _("Simulate what recommenders do to a class that keeps following them.")
    icon = "icons/filter-bubble.svg"
    priority = 120
    keywords = "filter bubble, simulation, echo chamber, diversity, feedback loop"
    graph_name = "tabs"

    class Outputs:
        history = Output(_("History"), Table)

    class Warning(ComparingWidget.Warning):
        stopped = Msg("{}")

    listed = Setting(5)
    taken = Setting(1)
    surprise = Setting(0)
    seed = Setting(0)
    rounds = Setting(20, schema_only=True)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        if settings.get("rounds", DRAWN) < DRAWN:  # Reset and Step once changed it
            del settings["rounds"]

    def __init__(self) -> None:
        super().__init__()
        self.shown: BubbleComparison | None = None
        self.dealt = DRAWN
        self.timer = QTimer(self, interval=PAUSE_MS, timeout=self.step)
        self.pictures = self.new_pictures()
        self.add_controls()
        self.feeds, self.plots = FeedsView(self.pictures), BubblePlots()
        self.board, self.tabs = Stage(self.feeds), QTabWidget()
        self.tabs.addTab(self.board, _("Two pupils' feeds"))
        self.tabs.addTab(self.plots, _("Charts"))
        self.stage = Stage(self.tabs)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def add_controls(self) -> None:
        self.run = narrow_list()
        self.run.activated.connect(self.show_feeds)
        box = gui.vBox(self.controlArea, _("Recommender"))
        box.layout().addWidget(self.run)
        row = gui.hBox(box)
        self.play_button, self.step_button, self.reset_button = (
            gui.button(row, self, text, callback, autoDefault=False)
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
            callback=self.request_compute,
        )
        box = gui.vBox(self.controlArea, _("In each round"))
        add_number(box, self, "listed", allowed["shown"], _("Items shown:"), self.request_compute)
        add_number(box, self, "taken", allowed["taken"], _("Items taken:"), self.request_compute)
        box = advanced(self.controlArea)
        add_number(box, self, "rounds", allowed["rounds"], _("Rounds:"), self.request_compute)
        add_number(box, self, "seed", allowed["seed"], _("Seed of the dice:"), self.request_compute)
        self.notes = Note.of_width(260)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1290, 690)

    def handleNewSignals(self) -> None:
        self.request_compute()

    def play(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
        else:
            self.timer.start()
            self.dealt %= DRAWN
        self.show_feeds()

    def step(self) -> None:
        self.dealt = self.dealt % DRAWN + 1
        if self.dealt == DRAWN:
            self.timer.stop()
        self.show_feeds()

    def reset(self) -> None:
        self.timer.stop()
        self.dealt = 0
        self.show_feeds()

    def compute(self) -> None:
        self.taken = min(self.taken, self.listed)
        if self.table is None:
            self.idle(_("Nothing to simulate. Connect the class's data."))
            return
        rules = BubbleSettings(self.listed, self.taken, self.surprise, self.seed, self.rounds)
        self.work(simulated, self.table, list(self.methods), rules, done=self.on_result)

    def on_result(self, result: BubbleComparison) -> None:
        self.shown, labels = result, result.own.labels[:-1]
        drawn = [bubble.data for bubble in result.bubbles if isinstance(bubble, Bubble)]
        self.pictures.expect(drawn[0] if drawn else None)
        stopped = [
            f"{label}: {why}" for label, why in zip(labels, result.bubbles) if isinstance(why, str)
        ]
        self.Warning.stopped(" ".join(stopped), shown=bool(stopped))
        assumed = _(
            "This is a simulation, not a forecast. In each round everyone is shown a list, "
            "takes what suits the taste of their real picks, and gives up an older pick. Then "
            "the recommender learns again. Nobody finds anything on their own."
        )
        self.notes.say([assumed, *result.notes])
        self.plots.show_simulation(result.own)
        chosen = self.run.currentData()
        fill(self.run, dict(zip(labels, labels)), chosen if chosen in labels else labels[0])
        self.show_feeds()
        self.stage.present(self.tabs)
        self.Outputs.history.send(history_table(result.own))

    def on_names_switched(self) -> None:
        self.show_feeds()

    def show_feeds(self) -> None:
        bubble = self.shown.bubbles[self.run.currentIndex()] if self.shown else ""
        if isinstance(bubble, str):
            self.feeds.show_bubble(None)
            self.board.say(bubble)
        else:
            self.feeds.show_bubble(self.on_screen(bubble), self.dealt)
            self.board.present(self.feeds)
        self.play_button.setText(_("Pause") if self.timer.isActive() else _("Play"))
        for button in (self.play_button, self.step_button, self.reset_button):
            button.setEnabled(isinstance(bubble, Bubble))

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.timer.stop()
        self.run.clear()
        self.show_feeds()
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
        self.report_notes(self.notes.text().splitlines())
        self.report_picture(self.board)
        settings = (self.rounds, self.listed, self.taken, f"{self.surprise}%", self.seed)
        names = (
            _("Rounds:"),
            _("Items shown:"),
            _("Items taken:"),
            _("Surprise items in a list"),
            _("Seed of the dice:"),
        )
        self.report_facts((name.rstrip(":"), value) for name, value in zip(names, settings))
        results = (each if isinstance(each, str) else each.sentence for each in self.shown.bubbles)
        self.report_rows([_("Recommender"), _("Result")], zip(self.shown.own.labels, results))
        for measure, plot in self.plots.plots.items():
            self.report_plot(MEASURES[measure], plot.plotItem)


if __name__ == "__main__":
    WidgetPreview(OWFilterBubble).run(set_table=sample_table())
