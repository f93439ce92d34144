"""The Test Recommenders widget."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from AnyQt.QtCore import QSize
from AnyQt.QtWidgets import QWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, still
from orangecontrib.tasteogram.experiments.evaluation import (
    Evaluation,
    EvaluationSettings,
    compared,
    numeric_settings,
)
from orangecontrib.tasteogram.experiments.splitting import SPLITS, Kind
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats, conclusion
from orangecontrib.tasteogram.explaining.evaluation_table import MEASURES
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.rule_sources import RuleSources
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.signals.results import (
    long_tail_table,
    people_scores_table,
    scores_table,
)
from orangecontrib.tasteogram.signals.tables import to_preferences
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.comparing import ComparingWidget
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.rules import RulesWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import input_setter
from orangecontrib.tasteogram.widgets.views.choices import advanced, fill, narrow_list
from orangecontrib.tasteogram.widgets.views.scores import (
    ABOUT,
    LONG_TAIL,
    LongTailPlot,
    ScorePlot,
    ScoreTable,
)
from orangecontrib.tasteogram.widgets.views.setting_controls import add_choice, add_number
from orangecontrib.tasteogram.widgets.views.text import Note, scaled

MOST_METHODS_AS_COLUMNS = 5
"""A report is too narrow for a column for each measure, so a few methods get one each instead."""


class ScoredMethods(NamedTuple):
    evaluation: Evaluation
    by_person: Table
    long_tail: Table
    attributes: list[str]


def score_methods(
    table: Table,
    test_table: Table | None,
    methods: list[Recommender],
    settings: EvaluationSettings,
    swept_values: str,
    rule_sources: RuleSources,
    progress: Progress,
) -> ScoredMethods:
    """Test the methods on the `test_table`, or else on a part of `table` that is held back."""
    data = to_preferences(table, progress=still(progress))
    test_data = None if test_table is None else to_preferences(test_table, progress=still(progress))
    settings = replace(settings, values=typed_values(swept_values) if settings.sweep else ())
    evaluation = compared(data, methods, settings, test_data, progress, rule_sources.rules_for)
    by_person = people_scores_table(evaluation)
    return ScoredMethods(evaluation, by_person, long_tail_table(evaluation), list(data.attributes))


def typed_values(text: str) -> tuple[float, ...]:
    """Read a typed list of numbers, in which a comma may also be a decimal point.

    Spaces and semicolons always part two numbers, so "0,5; 1,5" is two. Where there are none,
    commas do, so "1,5,20" is three. But a lone "0,5" is a half.
    """
    parts = re.split(r"[;,]?\s+|;", text.strip(" ,;"))
    is_lone_decimal = re.fullmatch(r"0,\d+", parts[0])
    if len(parts) == 1 and not is_lone_decimal:
        parts = parts[0].split(",")
    try:
        return tuple(float(part.replace(",", ".")) for part in parts if part)
    except ValueError:
        raise Refusal(_("Type the values as numbers, such as 1, 5, 20.")) from None


class OWTestRecommenders(ComparingWidget, RulesWidget, CostlyWidget):
    name = _("Test Recommenders")
    description = _("Hide some favourites, and see which method finds the most.")
    icon = "icons/test-recommenders.svg"
    category = RECOMMENDERS_SHELF
    priority = 110
    keywords = "test recommenders, evaluate, score, compare, accuracy, ndcg, rmse"
    graph_name = "board"

    class Inputs(ComparingWidget.Inputs, RulesWidget.Inputs):
        test_data = Input(_("Test Data"), Table, explicit=True)

    class Outputs:
        scores = Output(_("Scores"), Table, default=True)
        people_scores = Output(_("Scores by Person"), Table)
        long_tail = Output(_("Long Tail"), Table)

    window_size = QSize(1270, 660)

    settings_version = 2
    split: Kind | None = Setting(None)
    """How the data is split for the test, or None for the way that suits it."""
    percent: int | None = Setting(None)
    """How much is hidden. 0 means one item from each person, and None what suits the data."""
    length = Setting(5)
    tries = Setting(5)
    folds = Setting(5)
    seed = Setting(0)
    sweep = Setting(False)
    """Whether methods are tried with each of the `swept_values` for their setting `swept`."""
    swept = Setting("k", schema_only=True)
    swept_values = Setting("", schema_only=True)
    measure = Setting("hits")
    details = Setting(False, schema_only=True)

    test_table: Table | None = None
    set_test_table = input_setter(Inputs.test_data, "test_table")

    shown: ScoredMethods | None

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Let the data decide the split where version 1 saved its default without being asked.

        The split is among the details. So where those are shown, it was seen, and it is kept.
        """
        if (version or 1) < 2 and settings.get("split") == "person" and not settings.get("details"):
            settings["split"] = None
            settings["percent"] = settings.get("percent") or None

    def __init__(self) -> None:
        super().__init__()
        self.add_controls()
        self.sentence = Note()
        self.sentence.setFont(scaled(self.font(), 1.6, bold=True))
        self.plot = ScorePlot()
        self.tail_plot = LongTailPlot()
        self.view = ScoreTable()
        self.board = gui.vBox(None, spacing=8)
        for view in (self.sentence, self.plot, self.tail_plot, self.view):
            self.board.layout().addWidget(view)
        self.add_stage(self.board)
        self.redraw()
        self.enable_controls()
        self.compute()

    def add_controls(self) -> None:
        allowed = EvaluationSettings.allowed()
        box = gui.vBox(self.controlArea, _("Test"))
        shares = {None: _("What suits the data"), 0: _("One from each person")}
        shares |= {percent: f"{percent}%" for percent in (10, 20, 50)}
        add_choice(box, self, "percent", shares, _("Hide:"), self.request_compute)
        add_number(box, self, "length", allowed["n"], _("Length of a list:"), self.request_compute)
        label = _("All settings and figures")
        gui.checkBox(self.controlArea, self, "details", label, callback=self.redraw)
        self.details_box = gui.vBox(self.controlArea, box=True)
        self.add_detailed_controls(self.details_box)
        self.add_notes(width=240)

    def add_detailed_controls(self, box: QWidget) -> None:
        allowed = EvaluationSettings.allowed()
        on_change = self.request_compute
        add_choice(box, self, "split", SPLITS.options, _("Split:"), on_change)
        add_number(box, self, "tries", allowed["tries"], _("Tries:"), on_change)
        add_number(box, self, "folds", allowed["folds"], _("Folds:"), on_change)
        self.add_rule_controls(box, on_change)
        gui.checkBox(box, self, "sweep", _("Try several values of:"), callback=on_change)
        self.swept_list = narrow_list()
        self.swept_list.activated.connect(self.on_swept_chosen)
        box.layout().addWidget(self.swept_list)
        gui.lineEdit(box, self, "swept_values", callback=on_change)
        plots = {key: name for key, (name, _about) in MEASURES.items()}
        plots[LONG_TAIL] = _("Long tail")
        add_choice(box, self, "measure", plots, _("Plot:"), self.on_measure)
        add_number(advanced(box), self, "seed", allowed["seed"], _("Seed:"), on_change)

    def on_swept_chosen(self) -> None:
        self.swept = self.swept_list.currentData()
        self.swept_values = ""  # they were for the other setting
        self.request_compute()

    def request_compute(self) -> None:
        """Also update the controls, which do not wait for Apply."""
        self.enable_controls()
        super().request_compute()

    def split_in_use(self) -> Kind | None:
        """Say how the data is split, or give None if the test data comes on a wire of its own."""
        if self.test_table is not None:
            return None
        if self.split is not None:
            return self.split
        # The data decides. Until a test has told what it decides, expect the usual.
        return "person" if self.shown is None else self.shown.evaluation.settings.split

    def enable_controls(self) -> None:
        """Enable only those controls that count for the split that is in use."""
        split = self.split_in_use()
        self.controls.split.setEnabled(self.test_table is None)
        self.controls.percent.setEnabled(split in ("person", "time"))
        self.controls.tries.setEnabled(split == "person")
        self.controls.folds.setEnabled(split == "folds")
        self.controls.swept_values.setEnabled(self.sweep)
        self.swept_list.setEnabled(self.sweep)
        self.list_numeric_settings()

    def list_numeric_settings(self) -> None:
        """Offer the connected methods' numeric settings, and hint at the chosen one's values."""
        method_with = {name: method for method in self.methods for name in numeric_settings(method)}
        captions = {name: method.caption(name) for name, method in method_with.items()}
        chosen = self.swept if self.swept in captions else next(iter(captions), "")
        fill(self.swept_list, captions, chosen)
        usual_values = method_with[chosen].allowed()[chosen].steps if chosen else ()
        hint = ", ".join(f"{value:g}" for value in usual_values)
        self.controls.swept_values.setPlaceholderText(hint)

    def compute(self) -> None:
        if self.table is None:
            self.idle(_("Nothing to test. Connect some data, and one or more recommenders."))
            return
        if self.shown is None:
            self.stage.say(_("Testing…"))
        swept = self.swept_list.currentData() if self.sweep else None
        settings = EvaluationSettings(
            split=self.split,
            percent=self.percent,
            tries=self.tries,
            folds=self.folds,
            seed=self.seed,
            n=self.length,
            sweep=swept or "",
            new=self.new_places,
        )
        methods = list(self.methods)
        self.work(
            score_methods,
            self.table,
            self.test_table,
            methods,
            settings,
            self.swept_values,
            self.rule_sources,
        )

    def on_result(self, result: ScoredMethods) -> None:
        super().on_result(result)
        self.enable_controls()

    def redraw(self) -> None:
        """Also show or hide the details and the plots, which is done with no result too."""
        self.details_box.setVisible(self.details)
        self.view.setVisible(self.details)
        self.plot.setVisible(self.measure != LONG_TAIL)
        self.tail_plot.setVisible(self.measure == LONG_TAIL)
        super().redraw()

    def show_result(self, result: ScoredMethods) -> None:
        evaluation = result.evaluation
        # A method that is refused for each of several values is mentioned once.
        label_by_refusal = {each.refusal: each.label for each in evaluation.results if each.refusal}
        refusals = [f"{label}: {refusal}" for refusal, label in label_by_refusal.items()]
        self.warn_of([*refusals, *evaluation.rules.doubts])
        self.offer_attributes(result.attributes)
        self.sentence.say([conclusion(evaluation)])
        self.view.show_results(evaluation, self.compared_measure)
        if self.measure == LONG_TAIL:
            self.tail_plot.show_results(evaluation)
            about_plot = ABOUT
        else:
            self.plot.show_results(evaluation, self.measure, self.swept_list.currentText())
            _name, about_plot = MEASURES[self.measure]
        self.notes.say([about_plot, *caveats(evaluation)])
        self.stage.present(self.board)

    @property
    def compared_measure(self) -> str:
        """The measure whose lead over the baseline is shown and sent."""
        return "novelty" if self.measure == LONG_TAIL else self.measure

    def on_measure(self) -> None:
        self.redraw()
        if self.shown is not None:
            self.send_scores(self.shown)

    def send_scores(self, result: ScoredMethods) -> None:
        self.Outputs.scores.send(scores_table(result.evaluation, self.compared_measure))

    def send_outputs(self, result: ScoredMethods) -> None:
        self.send_scores(result)
        self.Outputs.people_scores.send(result.by_person)
        self.Outputs.long_tail.send(result.long_tail)

    def clear_views(self) -> None:
        self.plot.clear()
        self.tail_plot.clear()

    def send_report(self) -> None:
        if self.shown is None:
            return
        evaluation = self.shown.evaluation
        self.report_notes([conclusion(evaluation), *caveats(evaluation)])
        header, rows = self.view.contents
        if len(rows) <= MOST_METHODS_AS_COLUMNS:
            turned_header, *turned_rows = zip(header, *rows)
            self.report_rows(turned_header, turned_rows)
        else:
            self.report_rows(header, rows)
        self.report_picture(self.tail_plot if self.measure == LONG_TAIL else self.plot)


if __name__ == "__main__":
    WidgetPreview(OWTestRecommenders).run(set_table=sample_table())
