"""Matrix Factorization's main area: the buttons, the grids with the errors, and the map."""

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QPushButton, QTabWidget, QVBoxLayout, QWidget

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.profile_sums import squares_text, sum_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.matrix_factorization import factor_grids
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import Edit
from orangecontrib.tasteogram.widgets.matrix_factorization.editable_grids import EditableGrids
from orangecontrib.tasteogram.widgets.matrix_factorization.learning_panel import ErrorPlot, Figures
from orangecontrib.tasteogram.widgets.matrix_factorization.profile_map import ProfileMap
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class LearningView(QWidget):
    edited = Signal(object)
    """With the person's position in the real model, whatever names are shown."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.animals: Names | None = None
        buttons, bottom, page = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(QWidget(self))
        self.restart_button, self.step_button, self.run_button, self.stop_button = made = [
            QPushButton(label, autoDefault=False)
            for label in (_("Restart"), _("Step"), _("Run"), _("Stop"))
        ]
        self.counter = QLabel(font=scaled(self.font(), 1.2, bold=True), indent=10)
        for widget in (*made, self.counter):
            buttons.addWidget(widget)
        buttons.addStretch()
        self.board, self.map, self.sum = EditableGrids(), ProfileMap(pictures), Note()
        self.board.chosen.connect(self._show_sums)
        for view in (self.board, self.map):
            view.edited.connect(self._on_edit)
        self.squares, self.plot, self.figures = Note(), ErrorPlot(), Figures()
        self.grids, self.tabs = Stage(self.board), QTabWidget()
        page.setContentsMargins(2, 2, 2, 2)
        page.addWidget(self.grids, 1)
        for note in (self.sum, self.squares):
            note.setFont(scaled(self.font(), 1.1))
            page.addWidget(note)
        self.plot.setFixedHeight(145)
        bottom.addWidget(self.plot)
        bottom.addWidget(self.figures)
        page.addLayout(bottom)
        self.tabs.addTab(page.parentWidget(), _("Grids and errors"))
        self.tabs.addTab(self.map, _("Map"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(buttons)
        layout.addWidget(self.tabs, 1)

    def show_state(self, state: TrainingState | None, animals: Names | None = None) -> None:
        """It turns to the map when the grids' numbers become too many to read."""
        before, self.state, self.animals = self.state, state, animals
        shown = state.relabelled(animals) if state and animals else state
        fits = state is not None and factor_grids.fits(state.model)
        self.board.editable = self.map.editable = fits and bool(state and state.model.is_plain)
        self.board.show_state(shown if fits else None)
        self.map.show_state(shown)
        self.figures.show_state(state)
        if state is None or shown is None:
            return
        self.grids.present(self.board, unless="" if fits else factor_grids.too_large())
        is_readable = factor_grids.is_readable(state.model)
        if before is None or is_readable != factor_grids.is_readable(before.model):
            self.tabs.setCurrentIndex(0 if is_readable else 1)
        self.plot.show_state(state)
        self.squares.say([squares_text(shown.model)] * fits)
        self.counter.setText(
            _("Pass {done} of {passes}").format(done=state.done, passes=state.passes)
        )

    def enable_buttons(self, busy: bool) -> None:
        finished = self.state is None or self.state.finished
        self.step_button.setEnabled(not busy and not finished)
        self.run_button.setEnabled(not busy)
        self.run_button.setText(_("Run again") if finished and not busy else _("Run"))
        self.stop_button.setEnabled(busy)

    def _show_sums(self) -> None:
        state = self.board.state
        self.sum.say([] if state is None else [sum_text(state, *self.board.cell)])

    def _on_edit(self, edit: Edit) -> None:
        if self.animals and not edit.side:
            edit = edit._replace(position=int(self.animals.order[edit.position]))
        self.edited.emit(edit)
