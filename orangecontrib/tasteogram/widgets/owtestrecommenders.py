"""The Test Recommenders widget."""

from AnyQt.QtCore import QSize
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Msg, Output

from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Trial
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats, conclusion
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.results import scores_table
from orangecontrib.tasteogram.widgets.common.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.common.samples import sample_table
from orangecontrib.tasteogram.widgets.test_recommenders.job import tried
from orangecontrib.tasteogram.widgets.test_recommenders.scores import (
    MEASURES,
    ScorePlot,
    ScoreTable,
    table_of,
)
from orangecontrib.tasteogram.widgets.views.choices import choice, number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class OWTestRecommenders(ComparingWidget):
    name = _("Test Recommenders")
    description = _("Hide some favourites, and see which method finds the most.")
    icon = "icons/test-recommenders.svg"
    priority = 110
    keywords = "test recommenders, evaluate, score, compare, accuracy, ndcg, rmse"
    graph_name = "plot.plotItem"

    class Outputs:
        scores = Output(_("Scores"), Table)

    class Warning(ComparingWidget.Warning):
        left_out = Msg("{}")

    percent = Setting(0)
    length = Setting(5)
    tries = Setting(5)
    sweep = Setting(False)
    measure = Setting("hits")

    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Evaluation, Trial] | None = None
        box = gui.vBox(self.controlArea, _("Test"))
        shares = {0: _("One from each person"), **{share: f"{share}%" for share in (10, 20, 50)}}
        choice(box, self, "percent", shares, _("Hide:"), self.compute)
        number(box, self, "length", Trial.allowed()["n"], _("Length of a list:"), self.compute)
        number(box, self, "tries", Trial.allowed()["tries"], _("Tries:"), self.compute)
        gui.checkBox(box, self, "sweep", _("Try several values of k"), callback=self.compute)
        box = gui.vBox(self.controlArea, _("Plot"))
        names = {key: name for key, (name, _about) in MEASURES.items()}
        choice(box, self, "measure", names, callback=self.redraw)
        self.notes, self.sentence = Note(), Note()
        self.notes.setFixedWidth(230)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)
        self.sentence.setFont(scaled(self.font(), 1.6, bold=True))
        self.view, self.plot, self.board = ScoreTable(), ScorePlot(), gui.vBox(None, spacing=8)
        for view in (self.sentence, self.view, self.plot):
            self.board.layout().addWidget(view)
        self.stage = Stage(self.board)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1220, 640)

    def handleNewSignals(self) -> None:
        self.compute()

    def compute(self) -> None:
        if self.table is None:
            self.idle(_("Nothing to test. Connect the class's data, and one or more recommenders."))
            return
        if self.shown is None:
            self.stage.say(_("Testing…"))
        trial = Trial(self.percent, self.length, self.tries, self.sweep)
        self.work(tried, self.table, list(self.methods), trial, done=self.on_result)

    def on_result(self, result: tuple[Evaluation, Trial]) -> None:
        self.shown, results = result, result[0].results
        refusals = {
            each.refusal: f"{each.label}: {each.refusal}" for each in results if each.refusal
        }
        self.Warning.left_out(" ".join(refusals.values()), shown=bool(refusals))
        self.sentence.say([conclusion(result[0])])
        self.view.show_results(results)
        self.redraw()
        self.stage.present(self.board)
        self.Outputs.scores.send(scores_table(results))

    def redraw(self) -> None:
        if self.shown is not None:
            evaluation, trial = self.shown
            self.plot.show_results(evaluation.results, self.measure, trial.sweep)
            self.notes.say([MEASURES[self.measure][1], *caveats(evaluation)])

    def on_refused(self, message: str) -> None:
        self.shown = None
        self.Warning.left_out.clear()
        self.notes.say([])
        self.plot.clear()
        self.stage.say(message)
        self.Outputs.scores.send(None)

    def send_report(self) -> None:
        if self.shown is not None:
            evaluation = self.shown[0]
            self.report_notes([conclusion(evaluation), *caveats(evaluation)])
            self.report_rows(*table_of(evaluation.results))
            self.report_plot()


if __name__ == "__main__":
    WidgetPreview(OWTestRecommenders).run(set_data=sample_table())
