"""The Matrix Factorization widget."""

from AnyQt.QtCore import QSize, Qt
from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QPushButton, QTabWidget, QVBoxLayout, QWidget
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
from orangecontrib.tasteogram.experiments.training import Training, TrainingState
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from orangecontrib.tasteogram.explaining.sentences import summary, waiting
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.signals.recommenders import Recommender
from orangecontrib.tasteogram.widgets.base import TasteWidget
from orangecontrib.tasteogram.widgets.common.samples import sample_table
from orangecontrib.tasteogram.widgets.matrix_factorization import factor_grids
from orangecontrib.tasteogram.widgets.matrix_factorization.job import Learned, Run
from orangecontrib.tasteogram.widgets.matrix_factorization.learning_panel import (
    ErrorPlot,
    Figures,
    error_lines,
    size_lines,
)
from orangecontrib.tasteogram.widgets.matrix_factorization.profile_map import ProfileMap
from orangecontrib.tasteogram.widgets.views.choices import number
from orangecontrib.tasteogram.widgets.views.order import order_choice
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled

PLAIN, BAYESIAN = range(2)
HELD_OUT = Range(0, 50)
RUN_SECONDS = 8.0
"""How long a whole run is drawn out, so that it can be watched."""


def learner_names(rated: bool) -> tuple[str, str]:
    if rated:
        return _("Gradient descent"), _("Bayesian (more accurate)")
    return _("Alternating least squares"), _("Bayesian")


class OWMatrixFactorization(TasteWidget):
    name = _("Matrix Factorization")
    description = _("Watch a profile being learned for each person and each item.")
    icon = "icons/matrix-factorization.svg"
    priority = 100
    keywords = "matrix factorization, factorisation, gradient descent, svd, als, bayesian, latent"

    class Inputs:
        data = Input(_("Data"), Table)

    class Outputs:
        recommender = Output(_("Recommender"), Recommender, dynamic=False)
        people_profiles = Output(_("People Profiles"), Table, default=True, dynamic=False)
        item_profiles = Output(_("Item Profiles"), Table, dynamic=False)

    learner = Setting(PLAIN)
    factors = Setting(0)
    passes = Setting(0)
    regularization = Setting(Factorization.regularization)
    seed = Setting(Factorization.seed)
    order = Setting(RatingMethod.order, schema_only=True)
    held_out = Setting(10)

    passed = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.training: Training | None = None
        self.running: Run | None = None
        self.state: TrainingState | None = None
        self.passed.connect(self.on_pass, Qt.QueuedConnection)
        self.pictures = Pictures(self)
        self.pictures.changed.connect(lambda: self.warning(self.pictures.warning()))
        self.add_controls()
        self.add_views()
        self.learn()

    def add_controls(self) -> None:
        box = gui.vBox(self.controlArea, _("Learning"))
        box.setMinimumWidth(225)
        gui.radioButtons(box, self, "learner", learner_names(True), callback=self.learn)
        allowed = Factorization.allowed() | {"held_out": HELD_OUT}
        for name, label, step in (
            ("factors", _("Factors:"), 1),
            ("passes", _("Passes:"), 1),
            ("regularization", _("Regularization:"), 0.25),
            ("seed", _("Random start:"), 1),
            ("held_out", _("Held out (%):"), 5),
        ):
            number(box, self, name, allowed[name], label, self.learn, step).setFixedWidth(100)
        tip = _("1 suits the data. At 0, the profiles learn it by heart.")
        self.controls.regularization.setToolTip(tip)
        order_choice(gui.vBox(self.controlArea, _("Lists")), self, self.learn)
        self.notes = Note()
        self.notes.setFixedWidth(220)
        self.controlArea.layout().addWidget(self.notes)
        gui.rubber(self.controlArea)

    def add_views(self) -> None:
        self.view, buttons, bottom = QWidget(), QHBoxLayout(), QHBoxLayout()
        self.restart_button, self.step_button, self.run_button, self.stop_button = made = [
            QPushButton(label, autoDefault=False, clicked=action)
            for label, action in (
                (_("Restart"), lambda: self.launch(0, anew=True)),
                (_("Step"), lambda: self.launch(1)),
                (_("Run"), lambda: self.launch(MOST_PASSES, RUN_SECONDS)),
                (_("Stop"), self.stop),
            )
        ]
        self.counter = QLabel(font=scaled(self.font(), 1.2, bold=True), indent=10)
        for widget in (*made, self.counter):
            buttons.addWidget(widget)
        buttons.addStretch()
        self.board, self.map = factor_grids.FactorGrids(), ProfileMap(self.pictures)
        self.board.chosen.connect(self.show_sum)
        self.sum = Note()
        self.sum.setFont(scaled(self.font(), 1.1))
        self.grids, self.tabs = Stage(self.board), QTabWidget()
        page = QVBoxLayout(QWidget(self))
        page.setContentsMargins(2, 2, 2, 2)
        page.addWidget(self.grids, 1)
        page.addWidget(self.sum)
        self.tabs.addTab(page.parentWidget(), _("Grids"))
        self.tabs.addTab(self.map, _("Map of items"))
        self.plot, self.figures = ErrorPlot(), Figures()
        self.plot.setFixedHeight(145)
        bottom.addWidget(self.plot)
        bottom.addWidget(self.figures)
        layout = QVBoxLayout(self.view)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(buttons)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(bottom)
        self.stage = Stage(self.view)
        self.mainArea.layout().addWidget(self.stage)

    def sizeHint(self) -> QSize:
        return QSize(1250, 680)

    @property
    def method(self) -> ProfileMethod:
        common = self.factors or None, self.passes or None, self.seed
        if self.learner == BAYESIAN:
            return Bayesian(*common, order=self.order)
        return Factorization(*common, self.regularization, order=self.order)

    @Inputs.data
    def set_data(self, table: Table | None) -> None:
        self.table = table
        self.learn()

    def learn(self) -> None:
        """Learn to the end without waiting, so that the outputs are of use straight away."""
        self.controls.regularization.setEnabled(self.learner == PLAIN)
        self.send_recommender(self.method)
        if self.table is None:
            self.idle(_("Nothing to learn from. Connect Pumice File and load ratings or picks."))
        else:
            self.launch(MOST_PASSES, anew=True)

    def launch(self, passes: int, seconds: float = 0, anew: bool = False) -> None:
        if self.table is None:
            return
        self.stop()
        self.running = run = Run(passes, seconds, self.passed.emit)
        if anew or self.training is None or self.training.state.finished:
            self.work(run.begin, self.table, self.method, self.held_out / 100, done=self.on_result)
        else:
            self.work(run.go_on, self.training, done=self.on_result)
        self.enable_buttons()

    def stop(self) -> None:
        if self.running is not None:
            self.running.stopped.set()

    def enable_buttons(self) -> None:
        busy, finished = self.running is not None, self.state is None or self.state.finished
        self.step_button.setEnabled(not busy and not finished)
        self.run_button.setEnabled(not busy)
        self.run_button.setText(_("Run again") if finished and not busy else _("Run"))
        self.stop_button.setEnabled(busy)

    def on_pass(self, run: Run, state: TrainingState) -> None:
        if run is self.running:
            self.present(state)

    def on_result(self, result: Learned) -> None:
        (self.training, people, items), self.running = result, None
        data = self.training.state.model.data
        if not data.values.nnz or waiting(len(data.people)):
            self.on_refused(
                waiting(len(data.people)) or _("Nobody has picked or rated anything yet.")
            )
            return
        self.present(self.training.state)
        self.Outputs.people_profiles.send(people)
        self.Outputs.item_profiles.send(items)

    def on_refused(self, message: str) -> None:
        self.stop()
        self.training = self.running = self.state = None
        for view in (self.board, self.map, self.figures):
            view.show_state(None)
        self.pictures.expect(())
        self.notes.say([])
        self.stage.say(message)
        self.Outputs.people_profiles.send(None)
        self.Outputs.item_profiles.send(None)

    def present(self, state: TrainingState) -> None:
        model, before, self.state = state.model, self.state, state
        if not model.data.values.nnz:
            return
        if before is None or before.model.data is not model.data:
            self.pictures.expect(model.data.pictures)
            self.notes.say(self.sentences(state))
            for button, name in zip(self.controls.learner.buttons, learner_names(model.data.rated)):
                button.setText(name)
        fits = factor_grids.fits(model)
        hidden = state.relabelled(animals_of(state.data)) if fits and self.hide_names else state
        self.board.show_state(hidden if fits else None)
        if fits:
            self.grids.present(self.board)
        else:
            self.grids.say(factor_grids.too_large())
            if before is None or factor_grids.fits(before.model):
                self.tabs.setCurrentWidget(self.map)
        for view in (self.map, self.plot, self.figures):
            view.show_state(state)
        counter = _("Pass {done} of {passes}")
        self.counter.setText(counter.format(done=state.done, passes=state.passes))
        self.stage.present(self.view)
        self.enable_buttons()

    def on_shared_change(self) -> None:
        if self.state is not None:
            self.present(self.state)

    def show_sum(self) -> None:
        state = self.board.state
        self.sum.say([] if state is None else [factor_grids.sum_text(state, *self.board.cell)])

    def sentences(self, state: TrainingState) -> list[str]:
        model, held = state.model, state.held_out.nnz
        size = ngettext(
            "Each profile has {count} factor.", "Each profile has {count} factors.", model.factors
        )
        notes = [summary(state.data), size.format(count=model.factors)]
        if held:
            text = ngettext(
                "{count} filled cell (green) is held out, to test on. The Recommender that is "
                "sent on learns from all.",
                "{count} filled cells (green) are held out, to test on. The Recommender that is "
                "sent on learns from all.",
                held,
            )
            notes.append(text.format(count=held))
        if not model.data.rated:
            notes.append(
                _(
                    "These are picks: a pick is 1, and an empty cell is learned as 0. "
                    "The errors are those on the picks."
                )
            )
        return [*notes, *model.data.notes]

    def onDeleteWidget(self) -> None:
        self.stop()
        super().onDeleteWidget()

    def send_report(self) -> None:
        self.report_facts([(_("Method"), self.method.label), (_("Random start"), self.seed)])
        if self.state is not None:
            sizes = [text for text, _count in size_lines(self.state.model)]
            self.report_notes(
                [
                    *self.sentences(self.state),
                    self.counter.text(),
                    *error_lines(self.state),
                    *sizes,
                ]
            )
            self.report_plot(self.plot.plotItem)


if __name__ == "__main__":
    WidgetPreview(OWMatrixFactorization).run(set_data=sample_table())
