"""The Matrix Factorization widget."""

import re
from typing import Any

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QWidget
from Orange.data import Table
from Orange.widgets import gui
from Orange.widgets.settings import Setting
from Orange.widgets.utils.widgetpreview import WidgetPreview
from Orange.widgets.widget import Input, Output

from orangecontrib.tasteogram.core.methods.base import RatingMethod
from orangecontrib.tasteogram.core.methods.bayesian import Bayesian
from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.profiles import MOST_PASSES, ProfileMethod
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import Edit, saved
from orangecontrib.tasteogram.widgets.matrix_factorization.job import Learned, Run
from orangecontrib.tasteogram.widgets.matrix_factorization.learning_panel import (
    editing_hint,
    error_lines,
    size_lines,
    training_notes,
)
from orangecontrib.tasteogram.widgets.matrix_factorization.learning_view import LearningView
from orangecontrib.tasteogram.widgets.views.choices import advanced
from orangecontrib.tasteogram.widgets.views.order import order_choice
from orangecontrib.tasteogram.widgets.views.setting_controls import add_number
from orangecontrib.tasteogram.widgets.views.text import Note, Stage

PLAIN, BAYESIAN = range(2)
HELD_OUT = Range(0, 50)
RUN_SECONDS = 8.0
"""How long a whole run is drawn out, so that it can be watched."""


def learner_names(rated: bool) -> tuple[str, str]:
    if rated:
        return _("Gradient descent"), _("Bayesian (more accurate)")
    return _("Alternating least squares"), _("Bayesian")


class OWMatrixFactorization(CostlyWidget):
    name = _("Matrix Factorization")
    description = _("Watch a profile being learned for each person and each item.")
    icon = "icons/matrix-factorization.svg"
    priority = 100
    keywords = "matrix factorization, factorisation, gradient descent, svd, als, bayesian, latent"
    graph_name = "picture"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        people_profiles = Output(_("People Profiles"), Table, default=True, dynamic=False)
        item_profiles = Output(_("Item Profiles"), Table, dynamic=False)

    settings_version = 2
    learner = Setting(PLAIN)
    factors: int | None = Setting(None)
    passes: int | None = Setting(None)
    regularization = Setting(Factorization.regularization)
    seed = Setting(Factorization.seed)
    order = Setting(RatingMethod.order, schema_only=True)
    held_out = Setting(10)
    biases = Setting(True, schema_only=True)
    factor_names = Setting("", schema_only=True)
    by_hand: dict[str, Any] = Setting({}, schema_only=True)
    """Profiles that were typed or dragged, for learning to go on from."""

    passed = Signal(object, object)

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Version 1 saved Automatic as 0."""
        for name in ("factors", "passes"):
            if settings.get(name) == 0:
                settings[name] = None

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.learned: Learned | None = None
        self.running: Run | None = None
        self.passed.connect(self.on_pass, Qt.QueuedConnection)
        self.pictures = self.new_pictures()
        self.add_controls()
        self.view = view = LearningView(self.pictures)
        view.restart_button.clicked.connect(lambda: self.launch(0, anew=True))
        view.step_button.clicked.connect(lambda: self.launch(1))
        view.run_button.clicked.connect(lambda: self.launch(MOST_PASSES, RUN_SECONDS))
        view.stop_button.clicked.connect(self.stop)
        view.edited.connect(self.edit)
        self.stage = Stage(view)
        self.mainArea.layout().addWidget(self.stage)
        self.compute()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Learning"))
        box.setMinimumWidth(225)
        gui.radioButtons(box, self, "learner", learner_names(True), callback=self.request_compute)
        allowed = Factorization.allowed() | {"held_out": HELD_OUT}

        def add(box: QWidget, name: str, label: str, step: float = 1) -> None:
            add_number(
                box, self, name, allowed[name], label, self.request_compute, step
            ).setFixedWidth(100)

        add(box, "factors", _("Factors:"))
        add(box, "passes", _("Passes:"))
        add(box, "held_out", _("Held out (%):"), 5)
        gui.checkBox(
            box, self, "biases", Factorization.caption("biases"), callback=self.request_compute
        )
        order_choice(box, self, self.request_compute)
        box = advanced(box)
        add(box, "regularization", _("Regularization:"), 0.25)
        add(box, "seed", _("Random start:"))
        tip = _("1 suits the data. At 0, the profiles learn it by heart.")
        self.controls.regularization.setToolTip(tip)
        box = gui.vBox(self.controlArea, _("Names of the factors"))
        names = gui.lineEdit(box, self, "factor_names", callback=self.request_compute)
        names.setPlaceholderText(_("romance, action"))
        label = _("Forget My Profiles")
        self.forget_button = gui.button(
            self.controlArea, self, label, self.forget, autoDefault=False
        )
        self.notes = Note.of_width(230)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def sizeHint(self) -> QSize:
        return QSize(1270, 690)

    @property
    def state(self) -> TrainingState | None:
        return self.view.state

    @property
    def method(self) -> ProfileMethod:
        common = self.factors, self.passes, self.seed
        names = tuple(name.strip() for name in re.split("[,;]", self.factor_names.strip(" ,;")))
        keywords: dict[str, Any] = {"order": self.order, "names": names if any(names) else ()}
        if self.learner == BAYESIAN:
            return Bayesian(*common, **keywords)
        return Factorization(*common, self.regularization, self.biases, **keywords)

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table
        self.request_compute()

    def compute(self) -> None:
        """Learn to the end without waiting, so that the outputs are of use straight away."""
        self.enable_controls()
        if self.table is None or not self.by_hand:
            self.send_recommender(self.method)
        if self.table is None:
            self.idle(_("Nothing to learn from. Connect Pumice File and load ratings or picks."))
        else:
            self.launch(MOST_PASSES, anew=True, waits=True)

    def launch(
        self, passes: int, seconds: float = 0, anew: bool = False, waits: bool = False
    ) -> None:
        if self.table is None:
            return
        self.stop()
        self.running = run = Run(passes, seconds, self.passed.emit, waits)
        if anew or self.learned is None or self.learned.training.state.finished:
            settings = self.method, self.held_out / 100, self.by_hand
            self.work(run.begin, self.table, *settings, done=self.on_result)
        else:
            self.work(run.go_on, self.learned.given, self.learned.training, done=self.on_result)
        self.view.enable_buttons(True)

    def stop(self) -> None:
        if self.running is not None:
            self.running.stopped.set()

    def edit(self, edit: Edit) -> None:
        if (
            self.learned
            and self.state
            and self.state.model.data == self.learned.given.in_name_order()
        ):
            self.by_hand = saved(self.learned.given, self.state.model, edit)
            self.launch(0, anew=True)

    def forget(self) -> None:
        self.by_hand = {}
        self.compute()

    def enable_controls(self) -> None:
        is_own = self.state is not None and self.state.method.has_seen_data
        rated = self.state is None or self.state.model.data.rated
        self.forget_button.setVisible(is_own)
        for name in ("learner", "factors", "held_out"):
            getattr(self.controls, name).setEnabled(not is_own)
        self.controls.regularization.setEnabled(self.learner == PLAIN)
        self.controls.biases.setEnabled(self.learner == PLAIN and rated and not is_own)
        self.controls.order.setEnabled(rated)
        for button, text in zip(self.controls.learner.buttons, learner_names(rated)):
            button.setText(text)

    def on_pass(self, run: Run, state: TrainingState) -> None:
        if run is self.running:
            self.present(state)

    def on_result(self, result: Learned) -> None:
        self.learned, self.running, state = result, None, result.training.state
        data = state.model.data
        if not data.values.nnz or waiting(len(data.people)):
            self.show_nothing(
                waiting(len(data.people)) or _("Nobody has picked or rated anything yet.")
            )
            return
        self.present(state)
        self.send_recommender(state.method)
        self.Outputs.people_profiles.send(result.people)
        self.Outputs.item_profiles.send(result.items)

    def show_nothing(self, message: str) -> None:
        self.stop()
        self.learned = self.running = None
        self.view.show_state(None)
        self.enable_controls()
        self.pictures.expect(None)
        self.notes.say([])
        self.stage.say(message)
        self.send_recommender(self.method)
        self.Outputs.people_profiles.send(None)
        self.Outputs.item_profiles.send(None)

    def present(self, state: TrainingState) -> None:
        data, before = state.model.data, self.state
        if not data.values.nnz:
            return
        shown = self.on_screen(data)
        self.view.show_state(state, None if shown is data else shown.people)
        self.view.enable_buttons(self.running is not None)
        self.notes.say([*training_notes(state), *shown.notes, editing_hint(state)])
        if before is None or before.model.data is not data:
            self.pictures.expect(data)
            self.enable_controls()
        self.stage.present(self.view)

    def on_names_switched(self) -> None:
        if self.state is not None:
            self.present(self.state)

    def onDeleteWidget(self) -> None:
        self.stop()
        super().onDeleteWidget()

    @property
    def picture(self) -> QWidget:
        return self.view.tabs.currentWidget()

    def send_report(self) -> None:
        self.report_facts([(_("Method"), self.method.label), (_("Random start"), self.seed)])
        if self.state is not None:
            sizes = [text for text, _count in size_lines(self.state.model)]
            errors = [self.view.counter.text(), *error_lines(self.state), self.view.squares.text()]
            read = self.on_screen(self.state.model.data).notes
            self.report_notes(filter(None, [*training_notes(self.state), *read, *errors, *sizes]))
            self.report_picture(self.picture)


if __name__ == "__main__":
    WidgetPreview(OWMatrixFactorization).run(set_data=sample_table())
