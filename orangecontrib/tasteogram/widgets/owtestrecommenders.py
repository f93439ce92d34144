"""The Test Recommenders widget."""

from typing import Any

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output

from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Trial, numeric_settings
from orangecontrib.tasteogram.experiments.splitting import SPLITS, Kind
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats, conclusion
from orangecontrib.tasteogram.explaining.evaluation_table import MEASURES
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.results import scores_table
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.test_recommenders.job import Tested, tried
from orangecontrib.tasteogram.widgets.test_recommenders.long_tail import (
    ABOUT,
    LONG_TAIL,
    LongTailPlot,
)
from orangecontrib.tasteogram.widgets.test_recommenders.scores import (
    ScorePlot,
    ScoreTable,
)
from orangecontrib.tasteogram.widgets.views.choices import advanced, fill, narrow_list
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class OWTestRecommenders(ComparingWidget, CostlyWidget):
    name = _("Test Recommenders")
    description = _("Hide some favourites, and see which method finds the most.")
    icon = "icons/test-recommenders.svg"
    priority = 110
    keywords = "test recommenders, evaluate, score, compare, accuracy, ndcg, rmse"
    graph_name = "board"

    class Inputs(ComparingWidget.Inputs):
        test_data = Input(_("Test Data"), Table, explicit=True)

    class Outputs:
        scores = Output(_("Scores"), Table, default=True)
        people_scores = Output(_("Scores by Person"), Table)
        long_tail = Output(_("Long Tail"), Table)

    class Warning(ComparingWidget.Warning):
        left_out = Msg("{}")

    settings_version = 2
    split: Kind | None = Setting(None)
    percent: int | None = Setting(None)
    length = Setting(5)
    tries = Setting(5)
    folds = Setting(5)
    seed = Setting(0)
    sweep = Setting(False)
    swept = Setting("k", schema_only=True)
    swept_values = Setting("", schema_only=True)
    measure = Setting("hits")
    details = Setting(False, schema_only=True)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Version 1 held its defaults, whether or not anyone chose them.

        The split is among the details. Where those are shown, it was seen and kept.
        """
        if (version or 1) < 2 and settings.get("split") == "person" and not settings.get("details"):
            settings["split"] = None
            settings["percent"] = settings.get("percent") or None

    def __init__(self) -> None:
        super().__init__()
        self.test_table: Table | None = None
        self.shown: Evaluation | None = None
        self.add_controls()
        self.sentence = Note()
        self.sentence.setFont(scaled(self.font(), 1.6, bold=True))
        self.view, self.plot, self.tail_plot = ScoreTable(), ScorePlot(), LongTailPlot()
        self.board = gui.vBox(None, spacing=8)
        for view in (self.sentence, self.plot, self.tail_plot, self.view):
            self.board.layout().addWidget(view)
        self.stage = Stage(self.board)
        self.mainArea.layout().addWidget(self.stage)
        self.redraw()
        self.enable_controls()
        self.compute()

    def add_controls(self) -> None:
        allowed, changed = Trial.allowed(), self.on_setting
        box = gui.vBox(self.controlArea, _("Test"))
        shares = {None: _("What suits the data"), 0: _("One from each person")}
        shares |= {share: f"{share}%" for share in (10, 20, 50)}
        add_choice(box, self, "percent", shares, _("Hide:"), changed)
        add_number(box, self, "length", allowed["n"], _("Length of a list:"), changed)
        label = _("All settings and figures")
        gui.checkBox(self.controlArea, self, "details", label, callback=self.redraw)
        self.more = box = gui.vBox(self.controlArea, True)
        add_choice(box, self, "split", SPLITS.options, _("Split:"), changed)
        for name, label in (("tries", _("Tries:")), ("folds", _("Folds:"))):
            add_number(box, self, name, allowed[name], label, changed)
        gui.checkBox(box, self, "sweep", _("Try several values of:"), callback=changed)
        self.swept_list = narrow_list()
        self.swept_list.activated.connect(self.set_swept)
        box.layout().addWidget(self.swept_list)
        gui.lineEdit(box, self, "swept_values", callback=changed)
        names = {key: name for key, (name, _about) in MEASURES.items()}
        add_choice(
            box, self, "measure", names | {LONG_TAIL: _("Long tail")}, _("Plot:"), self.on_measure
        )
        add_number(advanced(box), self, "seed", allowed["seed"], _("Seed:"), changed)
        self.notes = Note.of_width(240)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1270, 660)

    @Inputs.test_data
    def set_test_data(self, table: Table | None) -> None:
        self.test_table = table

    def set_swept(self) -> None:
        self.swept, self.swept_values = self.swept_list.currentData(), ""
        self.on_setting()

    def on_setting(self) -> None:
        self.enable_controls()
        self.request_compute()

    handleNewSignals = on_setting

    def split_in_use(self) -> Kind | None:
        """Where the data decides, that of the last test."""
        if self.test_table is not None:
            return None
        if self.split is None:
            return "person" if self.shown is None else self.shown.trial.split
        return self.split

    def enable_controls(self) -> None:
        split = self.split_in_use()
        owners = {name: method for method in self.methods for name in numeric_settings(method)}
        swept = self.swept if self.swept in owners else next(iter(owners), "")
        fill(self.swept_list, {name: each.caption(name) for name, each in owners.items()}, swept)
        steps = owners[swept].allowed()[swept].steps if owners else ()
        self.controls.swept_values.setPlaceholderText(", ".join(f"{step:g}" for step in steps))
        self.swept_list.setEnabled(self.sweep)
        for name, enabled in {
            "split": self.test_table is None,
            "percent": split in ("person", "time"),
            "tries": split == "person",
            "folds": split == "folds",
            "swept_values": self.sweep,
        }.items():
            getattr(self.controls, name).setEnabled(enabled)

    def compute(self) -> None:
        if self.table is None:
            self.idle(_("Nothing to test. Connect some data, and one or more recommenders."))
            return
        if self.shown is None:
            self.stage.say(_("Testing…"))
        swept = self.sweep and self.swept_list.currentData()
        trial = Trial(
            split=self.split,
            percent=self.percent,
            tries=self.tries,
            folds=self.folds,
            seed=self.seed,
            n=self.length,
            sweep=swept or "",
        )
        given = self.table, self.test_table, list(self.methods)
        self.work(tried, *given, trial, self.swept_values, done=self.on_result)

    def on_result(self, result: Tested) -> None:
        self.shown = found = result.evaluation
        refusals = {
            each.refusal: f"{each.label}: {each.refusal}" for each in found.results if each.refusal
        }
        self.Warning.left_out(" ".join(refusals.values()), shown=bool(refusals))
        self.sentence.say([conclusion(found)])
        self.enable_controls()
        self.redraw()
        self.stage.present(self.board)
        self.send_scores()
        self.Outputs.people_scores.send(result.by_person)
        self.Outputs.long_tail.send(result.long_tail)

    @property
    def compared(self) -> str:
        """The measure whose lead over the baseline is shown and sent."""
        return "novelty" if self.measure == LONG_TAIL else self.measure

    def on_measure(self) -> None:
        self.redraw()
        self.send_scores()

    def send_scores(self) -> None:
        if self.shown is not None:
            self.Outputs.scores.send(scores_table(self.shown, self.compared))

    def redraw(self) -> None:
        for view in (self.more, self.view):
            view.setVisible(self.details)
        is_tail = self.measure == LONG_TAIL
        self.plot.setVisible(not is_tail)
        self.tail_plot.setVisible(is_tail)
        if self.shown is None:
            return
        self.view.show_results(self.shown, self.compared)
        if is_tail:
            self.tail_plot.show_results(self.shown)
        else:
            self.plot.show_results(self.shown, self.measure, self.swept_list.currentText())
        self.notes.say([ABOUT if is_tail else MEASURES[self.measure][1], *caveats(self.shown)])

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.Warning.left_out.clear()
        self.notes.say([])
        self.plot.clear()
        self.tail_plot.clear()
        self.stage.say(message)
        self.Outputs.scores.send(None)
        self.Outputs.people_scores.send(None)
        self.Outputs.long_tail.send(None)

    def send_report(self) -> None:
        if self.shown is not None:
            self.report_notes([conclusion(self.shown), *caveats(self.shown)])
            header, rows = self.view.contents
            turned = list(zip(header, *rows))  # a report is too narrow for a column each
            self.report_rows(*((turned[0], turned[1:]) if len(rows) < 6 else (header, rows)))
            self.report_picture(self.tail_plot if self.measure == LONG_TAIL else self.plot)


if __name__ == "__main__":
    WidgetPreview(OWTestRecommenders).run(set_table=sample_table())
