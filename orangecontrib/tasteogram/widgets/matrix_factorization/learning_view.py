"""Matrix Factorization's main area: the buttons, the grids with the errors, and the map."""

from AnyQt.QtCore import pyqtSignal as Signal
from AnyQt.QtWidgets import QHBoxLayout, QLabel, QPushButton, QTabWidget, QVBoxLayout, QWidget

from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.profile_sums import squares_text, sum_text
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.matrix_factorization import factor_grids
from orangecontrib.tasteogram.widgets.matrix_factorization.by_hand import PEOPLE, Edit
from orangecontrib.tasteogram.widgets.matrix_factorization.editable_grids import EditableGrids
from orangecontrib.tasteogram.widgets.matrix_factorization.learning_panel import ErrorPlot, Figures
from orangecontrib.tasteogram.widgets.matrix_factorization.profile_map import ProfileMap
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.text import Note, Stage, scaled


class LearningView(QWidget):
    """The buttons that run the training, over a tab of grids and errors, and a tab with the map."""

    edited = Signal(object)
    """An `Edit`, with the person's position in the real model, whatever names are shown."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.animals: Names | None = None
        self.restart_button = QPushButton(_("Restart"), autoDefault=False)
        self.step_button = QPushButton(_("Step"), autoDefault=False)
        self.run_button = QPushButton(_("Run"), autoDefault=False)
        self.stop_button = QPushButton(_("Stop"), autoDefault=False)
        self.counter = QLabel(font=scaled(self.font(), 1.2, bold=True), indent=10)

        self.board = EditableGrids()
        self.board.chosen.connect(self._show_sums)
        self.board.edited.connect(self._on_edit)
        self.grids = Stage(self.board)
        self.sum = Note()
        self.squares = Note()
        self.plot = ErrorPlot()
        self.figures = Figures()
        self.map = ProfileMap(pictures)
        self.map.edited.connect(self._on_edit)

        self.tabs = QTabWidget()
        self.tabs.addTab(self._grids_page(), _("Grids and errors"))
        self.tabs.addTab(self.map, _("Map"))
        buttons = QHBoxLayout()
        for button in (self.restart_button, self.step_button, self.run_button, self.stop_button):
            buttons.addWidget(button)
        buttons.addWidget(self.counter)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(buttons)
        layout.addWidget(self.tabs, 1)

    def _grids_page(self) -> QWidget:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(2, 2, 2, 2)
        column.addWidget(self.grids, 1)
        for note in (self.sum, self.squares):
            note.setFont(scaled(self.font(), 1.1))
            column.addWidget(note)
        self.plot.setFixedHeight(145)
        bottom = QHBoxLayout()
        bottom.addWidget(self.plot)
        bottom.addWidget(self.figures)
        column.addLayout(bottom)
        return page

    def show_state(self, state: TrainingState | None, animals: Names | None = None) -> None:
        """Show the training, with `animals` for names if there are any.

        The view turns to the map when the grids' numbers become too many to read.
        """
        before = self.state
        self.state = state
        self.animals = animals
        shown = state.relabelled(animals) if state and animals else state
        fits = state is not None and factor_grids.fits(state.model)
        is_editable = fits and state is not None and state.model.is_plain
        self.board.editable = self.map.editable = is_editable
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
        self.squares.say([squares_text(shown.model)] if fits else [])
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
        if self.animals and edit.side == PEOPLE:  # the shown model is in the animals' order
            edit = edit._replace(position=int(self.animals.order[edit.position]))
        self.edited.emit(edit)
