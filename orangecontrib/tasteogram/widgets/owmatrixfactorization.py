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
from orangecontrib.tasteogram.core.methods.profile_learning import MOST_PASSES, ProfileMethod
from orangecontrib.tasteogram.core.settings import Range
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.sentences import waiting
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets import RECOMMENDERS_SHELF
from orangecontrib.tasteogram.widgets.framework.costly import CostlyWidget
from orangecontrib.tasteogram.widgets.framework.samples import sample_table
from orangecontrib.tasteogram.widgets.framework.wires import MethodOutput, input_setter
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import Edit, saved
from orangecontrib.tasteogram.widgets.matrix_factorization.job import LearnedProfiles, TrainingRun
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

PLAIN, BAYESIAN = range(2)
HELD_OUT = Range(0, 50)
RUN_SECONDS = 8.0
"""How long a whole run is drawn out, so that it can be watched."""


def learner_names(rated: bool) -> tuple[str, str]:
    """Name the `PLAIN` and the `BAYESIAN` way of learning, which differ for ratings and picks."""
    if rated:
        return _("Gradient descent"), _("Bayesian (more accurate)")
    return _("Alternating least squares"), _("Bayesian")


class OWMatrixFactorization(CostlyWidget):
    name = _("Matrix Factorization")
    description = _("Watch a profile being learned for each person and each item.")
    icon = "icons/matrix-factorization.svg"
    category = RECOMMENDERS_SHELF
    priority = 100
    keywords = "matrix factorization, factorisation, gradient descent, svd, als, bayesian, latent"
    graph_name = "picture"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        recommender = MethodOutput(_("Recommender"), Recommender)
        people_profiles = Output(_("People Profiles"), Table, default=True, dynamic=False)
        item_profiles = Output(_("Item Profiles"), Table, dynamic=False)

    window_size = QSize(1270, 690)

    settings_version = 2
    learner = Setting(PLAIN)
    factors: int | None = Setting(None)
    passes: int | None = Setting(None)
    regularization = Setting(Factorization.regularization)
    seed = Setting(Factorization.seed)
    order = Setting(RatingMethod.order, schema_only=True)
    held_out = Setting(10)
    """The percentage of the data that is kept from learning, to measure the error on."""
    biases = Setting(True, schema_only=True)
    factor_names = Setting("", schema_only=True)
    by_hand: dict[str, Any] = Setting({}, schema_only=True)
    """Profiles that were typed or dragged, for learning to go on from."""

    pass_made = Signal(object, object)
    """Carries a `TrainingRun` and its `TrainingState` from the job's thread to the window."""

    table: Table | None = None
    set_table = input_setter(Inputs.data, "table")

    shown: LearnedProfiles | None

    @classmethod
    def migrate_settings(cls, settings: dict[str, Any], version: int | None) -> None:
        """Version 1 saved Automatic as 0."""
        for name in ("factors", "passes"):
            if settings.get(name) == 0:
                settings[name] = None

    def __init__(self) -> None:
        super().__init__()
        self.running: TrainingRun | None = None
        self.pass_made.connect(self.on_pass, Qt.QueuedConnection)
        self.add_controls()
        self.view = LearningView(self.pictures)
        self.view.restart_button.clicked.connect(lambda: self.learn(passes=0, from_start=True))
        self.view.step_button.clicked.connect(lambda: self.learn(passes=1))
        self.view.run_button.clicked.connect(lambda: self.learn(MOST_PASSES, seconds=RUN_SECONDS))
        self.view.stop_button.clicked.connect(self.stop)
        self.view.edited.connect(self.edit)
        self.add_stage(self.view)
        self.compute()

    def add_controls(self) -> None:
        on_change = self.request_compute
        allowed = Factorization.allowed() | {"held_out": HELD_OUT}

        def add_narrow_number(box: QWidget, setting: str, label: str, step: float = 1) -> None:
            spin = add_number(box, self, setting, allowed[setting], label, on_change, step)
            spin.setFixedWidth(100)

        box = gui.vBox(self.controlArea, _("Learning"))
        box.setMinimumWidth(225)
        gui.radioButtons(box, self, "learner", learner_names(rated=True), callback=on_change)
        add_narrow_number(box, "factors", _("Factors:"))
        add_narrow_number(box, "passes", _("Passes:"))
        add_narrow_number(box, "held_out", _("Held out (%):"), step=5)
        gui.checkBox(box, self, "biases", Factorization.caption("biases"), callback=on_change)
        order_choice(box, self, on_change)

        box = advanced(box)
        add_narrow_number(box, "regularization", _("Regularization:"), step=0.25)
        add_narrow_number(box, "seed", _("Random start:"))
        tip = _("1 suits the data. At 0, the profiles learn it by heart.")
        self.controls.regularization.setToolTip(tip)

        box = gui.vBox(self.controlArea, _("Names of the factors"))
        names = gui.lineEdit(box, self, "factor_names", callback=on_change)
        names.setPlaceholderText(_("romance, action"))
        self.forget_button = gui.button(
            self.controlArea, self, _("Forget My Profiles"), self.forget, autoDefault=False
        )
        self.add_notes(width=230)

    @property
    def state(self) -> TrainingState | None:
        """The state of learning that is in view. During a run, it is ahead of `shown`."""
        return self.view.state

    @property
    def method(self) -> ProfileMethod:
        common: dict[str, Any] = {
            "factors": self.factors,
            "passes": self.passes,
            "seed": self.seed,
            "order": self.order,
            "names": _typed_names(self.factor_names),
        }
        if self.learner == BAYESIAN:
            return Bayesian(**common)
        return Factorization(regularization=self.regularization, biases=self.biases, **common)

    def compute(self) -> None:
        """Learn to the end without pauses, so that the outputs are of use straight away."""
        self.enable_controls()
        # Profiles that were set by hand are part of the method, and only the job can match them.
        if self.table is None or not self.by_hand:
            self.Outputs.recommender.send(self.method)
        if self.table is None:
            self.idle(_("Nothing to learn from. Connect Pumice File and load ratings or picks."))
        else:
            self.learn(MOST_PASSES, from_start=True, keeps_own_profiles=True)

    def learn(
        self,
        passes: int,
        *,
        seconds: float = 0,
        from_start: bool = False,
        keeps_own_profiles: bool = False,
    ) -> None:
        """Start a `TrainingRun`. It goes on from the last one, unless that has finished."""
        if self.table is None:
            return
        self.stop()
        run = TrainingRun(passes, seconds, self.pass_made.emit, keeps_own_profiles)
        self.running = run
        if from_start or self.shown is None or self.shown.state.finished:
            self.work(run.begin, self.table, self.method, self.held_out / 100, self.by_hand)
        else:
            self.work(run.go_on, self.shown.given, self.shown.training)
        self.view.enable_buttons(True)

    def stop(self) -> None:
        """Let the run end after its present pass. Unlike a cancelled one, it gives its result."""
        if self.running is not None:
            self.running.stopped.set()

    def edit(self, edit: Edit) -> None:
        """Keep a profile that was typed or dragged, and start again from those in view."""
        if self.shown is None or self.state is None:
            return
        given = self.shown.given
        model = self.state.model
        if model.data == given.in_name_order():  # or else new data is on its way
            self.by_hand = saved(given, model, edit)
            self.learn(passes=0, from_start=True)

    def forget(self) -> None:
        self.by_hand = {}
        self.compute()

    def enable_controls(self) -> None:
        """Enable the settings that apply. Profiles that were set by hand fix several of them."""
        has_own_profiles = self.state is not None and self.state.method.has_seen_data
        rated = self.state is None or self.state.model.data.rated
        is_plain = self.learner == PLAIN
        self.forget_button.setVisible(has_own_profiles)
        for control in (self.controls.learner, self.controls.factors, self.controls.held_out):
            control.setEnabled(not has_own_profiles)
        self.controls.regularization.setEnabled(is_plain)
        self.controls.biases.setEnabled(is_plain and rated and not has_own_profiles)
        self.controls.order.setEnabled(rated)
        for button, text in zip(self.controls.learner.buttons, learner_names(rated)):
            button.setText(text)

    def on_pass(self, run: TrainingRun, state: TrainingState) -> None:
        if run is self.running:  # news of an earlier run may still be in the queue
            self.show_state(state)

    def on_result(self, result: LearnedProfiles) -> None:
        """Show the learned profiles, unless there was too little to learn from."""
        self.running = None
        data = result.state.model.data
        if sentence := waiting(len(data.people)):
            self.show_nothing(sentence)
        elif not data.values.nnz:
            self.show_nothing(_("Nobody has picked or rated anything yet."))
        else:
            super().on_result(result)

    def show_result(self, result: LearnedProfiles) -> None:
        self.show_state(result.state)

    def show_state(self, state: TrainingState) -> None:
        """Show how far learning has come, whether during a run or at its end."""
        data = state.model.data
        if not data.values.nnz:
            return
        is_new_data = self.state is None or self.state.model.data is not data
        shown = self.on_screen(data)
        animals = None if shown is data else shown.people
        self.view.show_state(state, animals)
        self.view.enable_buttons(self.running is not None)
        self.notes.say([*training_notes(state), *shown.notes, editing_hint(state)])
        if is_new_data:
            self.pictures.expect(data)
            self.enable_controls()
        self.stage.present(self.view)

    def on_names_switched(self) -> None:
        if self.state is not None:
            self.show_state(self.state)

    def send_outputs(self, result: LearnedProfiles) -> None:
        self.Outputs.recommender.send(result.state.method)
        self.Outputs.people_profiles.send(result.people)
        self.Outputs.item_profiles.send(result.items)

    def clear_views(self) -> None:
        self.stop()
        self.running = None
        self.view.show_state(None)
        self.enable_controls()

    def clear_outputs(self) -> None:
        """Also go back to the method as it is set, without the profiles that were set by hand."""
        self.Outputs.recommender.send(self.method)
        super().clear_outputs()

    def onDeleteWidget(self) -> None:
        self.stop()
        super().onDeleteWidget()

    @property
    def picture(self) -> QWidget:
        """The view in the open tab, which is what Orange saves as an image."""
        return self.view.tabs.currentWidget()

    def send_report(self) -> None:
        self.report_facts([(_("Method"), self.method.label), (_("Random start"), self.seed)])
        state = self.state
        if state is None:
            return
        notes = [
            *training_notes(state),
            *self.on_screen(state.model.data).notes,
            self.view.counter.text(),
            *error_lines(state),
            self.view.squares.text(),
            *(text for text, _count in size_lines(state.model)),
        ]
        self.report_notes(note for note in notes if note)
        self.report_picture(self.picture)


def _typed_names(text: str) -> tuple[str, ...]:
    """Read the names of factors, between commas or semicolons. One in the middle may be blank."""
    names = tuple(name.strip() for name in re.split("[,;]", text.strip(" ,;")))
    return names if any(names) else ()


if __name__ == "__main__":
    WidgetPreview(OWMatrixFactorization).run(set_table=sample_table())
