"""The Recommender widget."""

from typing import Any

from AnyQt.QtCore import QSize
from Orange.base import Learner, Model
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output
from orangecontrib.network import Network

from orangecontrib.tasteogram.core.data.attribute_kinds import Kind
from orangecontrib.tasteogram.core.methods import BY_ATTRIBUTES, METHODS
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.datasets.titles import column_spellings
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.learners import RowLearner, RowModel
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import (
    MethodOutput,
    input_setter,
    limiting_table,
)
from orangecontrib.tasteogram.widgets.recommender.job import (
    MOST_ASKED,
    Answers,
    QuestionRequest,
    answer_questions,
    checksum,
)
from orangecontrib.tasteogram.widgets.recommender.questions import Questions
from orangecontrib.tasteogram.widgets.views.item_attributes import AttributeKinds
from orangecontrib.tasteogram.widgets.views.setting_controls import (
    MethodForm,
    add_choice,
    add_number,
)


class OWRecommender(CostlyWidget):
    name = _("Recommender")
    description = _("Choose any method, and ask it about a newcomer or an item.")
    icon = "icons/recommender.svg"
    category = RECOMMENDERS_SHELF
    priority = 105
    keywords = "recommender, method, auto, learner, model, audience, ease, als, walk, next, follow"

    class Inputs:
        data = Input(_("Data"), Table, default=True)
        candidates = Input(_("Candidates"), Table, explicit=True)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        learner = MethodOutput(_("Learner"), Learner)
        model = Output(_("Model"), Model, dynamic=False)
        for_someone_new = Output(_("For Someone New"), Table, default=True, dynamic=False)
        audience = Output(_("Audience"), Table, dynamic=False)
        similar_items = Output(_("Similar Items"), Table, dynamic=False)
        network = Output(_("Network"), Network, dynamic=False)

    window_size = QSize(1220, 620)

    method = Setting("auto")
    """The chosen method's key in `METHODS`."""
    options: dict[str, dict[str, Any]] = Setting({}, schema_only=True)
    """The settings that were changed, by the method's key and then by their own names."""
    kinds: dict[str, Kind] = Setting({}, schema_only=True)
    """The kind of each attribute for which the user has chosen one, by its name."""
    legend = Setting("", schema_only=True)
    length = Setting(10)
    every_item = Setting(False, schema_only=True)
    ticked: list[int] = Setting([], schema_only=True)
    """The checksums of the ticked titles, in the order of ticking."""

    table: Table | None = None
    candidates: Table | None = None
    set_table = input_setter(Inputs.data, "table")

    shown: Answers | None
    sent_model: RowModel | None = None

    def __init__(self) -> None:
        super().__init__()
        self.add_controls()
        self.view = Questions()
        self.view.titles.ticked_changed.connect(self.tick)
        self.add_stage(self.view)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Method"))
        box.setMinimumWidth(290)
        names = {key: kind().bare_label for key, kind in METHODS.items()}
        add_choice(box, self, "method", names, callback=self.on_method)
        self.form = MethodForm()
        self.form.show_method(self.chosen)
        self.form.changed.connect(self.set_option)
        box.layout().addWidget(self.form)

        self.kinds_box = gui.vBox(self.controlArea, _("Take each attribute as"))
        self.kind_lists = AttributeKinds()
        self.kind_lists.chosen.connect(self.set_kind)
        self.kinds_box.layout().addWidget(self.kind_lists)
        self.kinds_box.hide()

        box = gui.vBox(self.controlArea, _("Name in legends"))
        gui.lineEdit(box, self, "legend", callback=self.request_compute)

        box = gui.vBox(self.controlArea, _("List"))
        add_number(box, self, "length", Range(1, 100), _("Length:"), self.request_compute)
        label = _("Send similar items for every item")
        gui.checkBox(box, self, "every_item", label, callback=self.request_compute)
        self.add_notes(width=290)

    @property
    def chosen(self) -> Method:
        """The method as it is set. A saved value that it does not take is left at its default."""
        kind = METHODS[self.method]
        allowed = kind.allowed()
        saved = self.options.get(self.method, {})
        valid = {name: value for name, value in saved.items() if value in allowed.get(name, ())}
        if self.goes_by_attributes:
            valid["kinds"] = self.kinds
        return kind(**valid, name=self.legend.strip())

    @property
    def goes_by_attributes(self) -> bool:
        return self.method in BY_ATTRIBUTES

    @Inputs.candidates
    def set_candidates(self, table: Table | None) -> None:
        self.candidates = limiting_table(self, "candidates", table)

    def on_method(self) -> None:
        self.form.show_method(self.chosen)
        self.request_compute()

    def set_option(self, name: str, value: object) -> None:
        """Save a new value for one of the chosen method's settings."""
        of_method = self.options.get(self.method, {}) | {name: value}
        self.options = self.options | {self.method: of_method}
        self.request_compute()

    def set_kind(self, attribute: str, kind: Kind) -> None:
        self.kinds = self.kinds | dict.fromkeys(column_spellings(attribute), kind)
        self.request_compute()

    def tick(self, titles: list[str]) -> None:
        self.ticked = [checksum(title) for title in titles]
        self.request_compute()

    def compute(self) -> None:
        method = self.chosen
        self.controls.legend.setPlaceholderText(method.label)
        if method != self.Outputs.recommender.last_sent:
            self.Outputs.learner.send(RowLearner(method))
            self.Outputs.recommender.send(method)
        if self.table is None:
            self.idle(_("The method is sent on. To ask it questions here, connect some data."))
            return
        request = QuestionRequest(
            table=self.table,
            method=method,
            checksums=list(self.ticked),
            n=self.length,
            hide_names=self.hide_names,
            candidates=self.candidates,
            every_item=self.every_item,
        )
        if self.shown is None or not self.shown.has_model_for(request):
            self.stage.say(_("Learning…"))
        self.work(answer_questions, request, self.shown)

    def on_names_switched(self) -> None:
        self.compute()

    def on_partial_result(self, early: str | Answers) -> None:
        """Say how long learning will take, or show the answers that are ready."""
        if isinstance(early, str):
            self.stage.say(early)
        else:
            self.shown = early  # so that a tick in this view does not learn again
            self.show_result(early)

    def show_result(self, answers: Answers) -> None:
        self.view.show_answers(answers)
        self.stage.present(self.view)
        self.notes.say(_notes_on(answers))
        limit = _("Audiences and similar items are found for the first {} ticked items.")
        self.inform_of([limit.format(MOST_ASKED)] if len(answers.ticked) > MOST_ASKED else [])
        self.warn_of(answers.doubts)
        kinds = answers.model.features.kinds if self.goes_by_attributes else {}
        self.kind_lists.show_kinds(kinds)
        self.kinds_box.setVisible(bool(kinds))

    def send_outputs(self, answers: Answers) -> None:
        assert answers.tables is not None
        if answers.row_model is not self.sent_model:  # or else only the questions were new
            self.sent_model = answers.row_model
            self.Outputs.model.send(answers.row_model)
            self.Outputs.network.send(answers.network)
        self.Outputs.for_someone_new.send(answers.tables.for_someone_new)
        self.Outputs.audience.send(answers.tables.audience)
        self.Outputs.similar_items.send(answers.tables.similar_items)

    def clear_outputs(self) -> None:
        self.sent_model = None
        super().clear_outputs()

    def send_report(self) -> None:
        method = self.chosen
        settings = [(method.caption(name), getattr(method, name)) for name in method.allowed()]
        self.report_facts([(_("Method"), method.legend), *settings])
        if self.shown is None:
            return
        self.report_notes([*_notes_on(self.shown), self.view.heading.text()])
        trail = self.view.trail.text()
        self.report_notes([trail] if trail else [])
        for tab, table in enumerate(self.view.tables):
            self.report_name(self.view.tabs.tabText(tab))
            header, rows = table.contents
            self.report_rows(header, rows)


def _notes_on(answers: Answers) -> list[str]:
    model = answers.model
    notes = [summary(model.data), *model.notes]
    if model.predicts_ratings:
        notes.append(
            _("In Test and Score, a rating that cannot be predicted comes from the averages.")
        )
    return notes


if __name__ == "__main__":
    WidgetPreview(OWRecommender).run(set_table=sample_table())
