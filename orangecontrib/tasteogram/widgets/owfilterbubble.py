"""The Filter Bubble widget."""

from typing import Any

from AnyQt.QtCore import QSize, QTimer
from AnyQt.QtWidgets import QTabWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Output

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.methods.content import Content
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings
from orangecontrib.tasteogram.explaining.bubble import Bubble
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.results import history_table
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.teaching.bubbles import (
    LESSONS_METHOD,
    BubbleComparison,
    compare_bubbles,
)
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.views.bubble_feeds import DRAWN, FeedsView
from orangecontrib.tasteogram.widgets.views.bubble_plots import MEASURES, BubblePlots
from orangecontrib.tasteogram.widgets.views.choices import advanced, fill, narrow_list
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Stage

PAUSE_MS = 900


def simulate_bubbles(
    table: Table, methods: list[Method], settings: BubbleSettings, progress: Progress
) -> BubbleComparison:
    """Let the class follow each method for some rounds, and compare what becomes of it.

    With no `methods`, compare the lesson's own, the one that goes by the items' attributes if
    they have any, and the most popular items.
    """
    start = StartingClass(to_preferences(table, progress=still(progress)))
    if not methods:
        has_attributes = not Features(start.data).obstacle
        by_attributes = [Content()] if has_attributes else []
        methods = [LESSONS_METHOD, *by_attributes, Popular()]
    return compare_bubbles(start, methods, settings, progress)


class OWFilterBubble(ComparingWidget, CostlyWidget):
    name = _("Filter Bubble")
    description = _("Simulate what recommenders do to a class that keeps following them.")
    icon = "icons/filter-bubble.svg"
    category = RECOMMENDERS_SHELF
    priority = 120
    keywords = "filter bubble, simulation, echo chamber, diversity, feedback loop"
    graph_name = "tabs"

    class Outputs:
        history = Output(_("History"), Table)

    window_size = QSize(1290, 690)

    listed = Setting(5)
    taken = Setting(1)
    surprise = Setting(0)
    seed = Setting(0)
    rounds = Setting(20, schema_only=True)

    shown: BubbleComparison | None

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Forget too few rounds. Reset and Step once saved the round that they had reached."""
        if settings.get("rounds", DRAWN) < DRAWN:
            del settings["rounds"]

    def __init__(self) -> None:
        super().__init__()
        self.rounds_in_view = DRAWN
        """How many rounds of the feeds are shown. Play and Step only uncover finished ones."""
        self.timer = QTimer(self, interval=PAUSE_MS, timeout=self.step)
        self.add_controls()
        self.feeds = FeedsView(self.pictures)
        self.board = Stage(self.feeds)
        self.plots = BubblePlots()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.board, _("Two pupils' feeds"))
        self.tabs.addTab(self.plots, _("Charts"))
        self.add_stage(self.tabs)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Recommender"))
        self.method_list = narrow_list()
        self.method_list.activated.connect(self.show_feeds)
        box.layout().addWidget(self.method_list)
        row = gui.hBox(box)
        self.play_button = gui.button(row, self, "", self.play_or_pause, autoDefault=False)
        self.step_button = gui.button(row, self, _("Step"), self.step, autoDefault=False)
        self.reset_button = gui.button(row, self, _("Reset"), self.reset, autoDefault=False)

        allowed = BubbleSettings.allowed()
        on_change = self.request_compute
        gui.hSlider(
            self.controlArea,
            self,
            "surprise",
            box=_("Surprise items in a list"),
            minValue=allowed["surprise"].least,
            maxValue=allowed["surprise"].most,
            step=10,
            labelFormat="%d%%",
            callback=on_change,
        )
        box = gui.vBox(self.controlArea, _("In each round"))
        add_number(box, self, "listed", allowed["shown"], _("Items shown:"), on_change)
        add_number(box, self, "taken", allowed["taken"], _("Items taken:"), on_change)
        box = advanced(self.controlArea)
        add_number(box, self, "rounds", allowed["rounds"], _("Rounds:"), on_change)
        add_number(box, self, "seed", allowed["seed"], _("Seed of the dice:"), on_change)
        self.add_notes(width=260)

    def play_or_pause(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
        else:
            self.rewind_if_at_end()
            self.timer.start()
        self.show_feeds()

    def step(self) -> None:
        self.rewind_if_at_end()
        self.rounds_in_view += 1
        if self.rounds_in_view == DRAWN:
            self.timer.stop()
        self.show_feeds()

    def rewind_if_at_end(self) -> None:
        if self.rounds_in_view == DRAWN:
            self.rounds_in_view = 0

    def reset(self) -> None:
        self.timer.stop()
        self.rounds_in_view = 0
        self.show_feeds()

    def compute(self) -> None:
        self.taken = min(self.taken, self.listed)
        if self.table is None:
            self.idle(_("Nothing to simulate. Connect the class's data."))
            return
        settings = BubbleSettings(
            shown=self.listed,
            taken=self.taken,
            surprise=self.surprise,
            seed=self.seed,
            rounds=self.rounds,
        )
        self.work(simulate_bubbles, self.table, list(self.methods), settings)

    def show_result(self, result: BubbleComparison) -> None:
        # For each method, `bubbles` has its Bubble, or else a text that says why it has none.
        bubbles = [each for each in result.bubbles if isinstance(each, Bubble)]
        self.pictures.expect(bubbles[0].data if bubbles else None)
        labels = result.own.labels[: len(result.bubbles)]  # the charts also have a baseline
        self.warn_of(
            f"{label}: {why}" for label, why in zip(labels, result.bubbles) if isinstance(why, str)
        )
        self.notes.say(_notes_on(result))
        self.plots.show_simulation(result.own)
        chosen = self.method_list.currentData()
        if chosen not in labels:
            chosen = labels[0]
        fill(self.method_list, {label: label for label in labels}, chosen)
        self.show_feeds()
        self.stage.present(self.tabs)

    def send_outputs(self, result: BubbleComparison) -> None:
        self.Outputs.history.send(history_table(result.own))

    def on_names_switched(self) -> None:
        self.show_feeds()

    def show_feeds(self) -> None:
        """Show the two pupils' feeds under the chosen method, or why it has none."""
        bubble = self.shown.bubbles[self.method_list.currentIndex()] if self.shown else ""
        if isinstance(bubble, str):
            self.feeds.show_bubble(None)
            self.board.say(bubble)
        else:
            self.feeds.show_bubble(self.on_screen(bubble), self.rounds_in_view)
            self.board.present(self.feeds)
        self.play_button.setText(_("Pause") if self.timer.isActive() else _("Play"))
        for button in (self.play_button, self.step_button, self.reset_button):
            button.setEnabled(isinstance(bubble, Bubble))

    def clear_views(self) -> None:
        self.timer.stop()
        self.method_list.clear()
        self.show_feeds()

    def onDeleteWidget(self) -> None:
        self.timer.stop()
        super().onDeleteWidget()

    def send_report(self) -> None:
        if self.shown is None:
            return
        self.report_notes(_notes_on(self.shown))
        self.report_picture(self.board)
        settings = {
            _("Rounds:"): self.rounds,
            _("Items shown:"): self.listed,
            _("Items taken:"): self.taken,
            _("Surprise items in a list"): f"{self.surprise}%",
            _("Seed of the dice:"): self.seed,
        }
        # These are the controls' labels, and the report adds colons of its own.
        self.report_facts((label.rstrip(":"), value) for label, value in settings.items())
        results = [each if isinstance(each, str) else each.sentence for each in self.shown.bubbles]
        self.report_rows([_("Recommender"), _("Result")], zip(self.shown.own.labels, results))
        for measure, plot in self.plots.plots.items():
            self.report_plot(MEASURES[measure], plot.plotItem)


def _notes_on(result: BubbleComparison) -> list[str]:
    assumptions = _(
        "This is a simulation, not a forecast. In each round everyone is shown a list, "
        "takes what suits the taste of their real picks, and gives up an older pick. Then "
        "the recommender learns again. Nobody finds anything on their own."
    )
    return [assumptions, *result.notes]


if __name__ == "__main__":
    WidgetPreview(OWFilterBubble).run(set_table=sample_table())
