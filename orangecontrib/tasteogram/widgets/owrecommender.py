"""The Recommender widget."""

from typing import Any

from AnyQt.QtCore import QSize
from Orange.base import Learner, Model
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Msg, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.given import unknown_candidates_text
from orangecontrib.tasteogram.core.methods import METHODS
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.learners import RowLearner
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput, candidates_given
from orangecontrib.tasteogram.widgets.recommender.job import (
    MOST_ASKED,
    Answers,
    Request,
    answer,
    checksum,
)
from orangecontrib.tasteogram.widgets.recommender.questions import Questions
from orangecontrib.tasteogram.widgets.views.setting_controls import (
    MethodForm,
    add_choice,
    add_number,
)
from orangecontrib.tasteogram.widgets.views.text import Note, Stage


class OWRecommender(CostlyWidget):
    name = _("Recommender")
    description = _("Choose any method, and ask it about a newcomer or an item.")
    icon = "icons/recommender.svg"
    priority = 105
    keywords = "recommender, method, auto, learner, model, audience, ease, als, walk, next, follow"

    class Inputs:
        data = Input(_("Data"), Table, default=True)
        candidates = Input(_("Candidates"), Table, explicit=True)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        learner = Output(_("Learner"), Learner, dynamic=False)
        model = Output(_("Model"), Model, dynamic=False)
        for_someone_new = Output(_("For Someone New"), Table, default=True, dynamic=False)
        audience = Output(_("Audience"), Table, dynamic=False)
        similar_items = Output(_("Similar Items"), Table, dynamic=False)
        network = Output(_("Network"), Network, dynamic=False)

    class Warning(CostlyWidget.Warning):
        unknown = Msg("{}")

    class Information(CostlyWidget.Information):
        many = Msg(_("Audiences and similar items are found for the first {} ticked items."))

    method = Setting("auto")
    options: dict[str, dict[str, Any]] = Setting({}, schema_only=True)
    legend = Setting("", schema_only=True)
    length = Setting(10)
    every_item = Setting(False, schema_only=True)
    ticked: list[int] = Setting([], schema_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.candidates: Table | None = None
        self.shown: Answers | None = None
        box = gui.vBox(self.controlArea, _("Method"))
        box.setMinimumWidth(290)
        names = {key: kind().label.partition(" (")[0] for key, kind in METHODS.items()}
        add_choice(box, self, "method", names, callback=self.on_method)
        self.form = MethodForm()
        self.notes = Note.of_width(290)
        self.form.changed.connect(self.set_option)
        box.layout().addWidget(self.form)
        box = gui.vBox(self.controlArea, _("Name in legends"))
        gui.lineEdit(box, self, "legend", callback=self.request_compute)
        box = gui.vBox(self.controlArea, _("List"))
        add_number(box, self, "length", Range(1, 100), _("Length:"), self.request_compute)
        label = _("Send similar items for every item")
        gui.checkBox(box, self, "every_item", label, callback=self.request_compute)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)
        self.view = Questions()
        self.view.titles.ticked_changed.connect(self.tick)
        self.stage = Stage(self.view)
        self.mainArea.layout().addWidget(self.stage)
        self.form.show_method(self.chosen)
        self.compute()

    def sizeHint(self) -> QSize:
        return QSize(1220, 620)

    @property
    def chosen(self) -> Method:
        kind = METHODS[self.method]
        allowed = kind.allowed()
        saved = self.options.get(self.method, {})
        valid = {key: value for key, value in saved.items() if value in allowed.get(key, ())}
        return kind(**valid, name=self.legend.strip())

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table

    @Inputs.candidates
    def set_candidates(self, table: Table | None) -> None:
        self.candidates = candidates_given(self, table)

    def handleNewSignals(self) -> None:
        self.request_compute()

    def on_method(self) -> None:
        self.form.show_method(self.chosen)
        self.request_compute()

    def set_option(self, name: str, value: object) -> None:
        own = self.options.get(self.method, {}) | {name: value}
        self.options = self.options | {self.method: own}
        self.request_compute()

    def tick(self, titles: list[str]) -> None:
        self.ticked = list(map(checksum, titles))
        self.request_compute()

    def compute(self) -> None:
        method = self.chosen
        self.controls.legend.setPlaceholderText(method.label)
        if method != self.Outputs.recommender.last_sent:
            self.Outputs.learner.send(RowLearner(method))
        self.send_recommender(method)
        if self.table is None:
            self.idle(_("The method is sent on. To ask it questions here, connect some data."))
            return
        asked = list(self.ticked), self.length, self.hide_names, self.candidates, self.every_item
        request = Request(self.table, method, *asked)
        if self.shown is None or not self.shown.serves(request):
            self.stage.say(_("Learning…"))
        self.work(answer, request, self.shown, done=self.on_result)

    on_names_switched = compute

    def on_result(self, answers: Answers) -> None:
        anew = self.shown is None or self.shown.for_rows is not answers.for_rows
        self.shown = answers
        self.view.show_answers(answers)
        self.stage.present(self.view)
        self.notes.say(self.sentences(answers))
        self.Information.many(MOST_ASKED, shown=len(answers.ticked) > MOST_ASKED)
        self.Warning.unknown(unknown_candidates_text(answers.unknown), shown=answers.unknown > 0)
        if anew:
            self.Outputs.model.send(answers.for_rows)
            self.Outputs.network.send(answers.network)
        self.send_tables(*answers.tables)

    def show_nothing(self, message: str) -> None:
        self.shown = None
        self.notes.say([])
        self.Information.many.clear()
        self.Warning.unknown.clear()
        self.stage.say(message)
        self.Outputs.model.send(None)
        self.Outputs.network.send(None)
        self.send_tables(None, None, None)

    def send_tables(self, *tables: Table | None) -> None:
        outputs = self.Outputs.for_someone_new, self.Outputs.audience, self.Outputs.similar_items
        for output, table in zip(outputs, tables):
            output.send(table)

    def sentences(self, answers: Answers) -> list[str]:
        model = answers.model
        averages = _(
            "In Test and Score, a rating that cannot be predicted comes from the averages."
        )
        return [summary(model.data), *model.notes, *[averages] * model.predicts_ratings]

    def send_report(self) -> None:
        method = self.chosen
        settings = [(method.caption(name), getattr(method, name)) for name in method.allowed()]
        self.report_facts([(_("Method"), method.legend), *settings])
        if self.shown is not None:
            self.report_notes([*self.sentences(self.shown), self.view.heading.text()])
            self.report_notes(filter(None, [self.view.trail.text()]))
            for index, table in enumerate(self.view.tables):
                self.report_name(self.view.tabs.tabText(index))
                self.report_rows(*table.contents)


if __name__ == "__main__":
    WidgetPreview(OWRecommender).run(set_data=sample_table())
