"""How the learning goes: the errors pass by pass, and the numbers stored against the grid."""

from collections.abc import Sequence

import pyqtgraph as pg
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPainter, QPalette

from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.widgets.matrix_factorization.factor_grids import is_readable
from orangecontrib.tasteogram.widgets.views.colors import ACCENT, SHARED, muted
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized

COLORS = (ACCENT, SHARED)
"""The colours of the error in training, and of the error on what is held out."""


def error_lines(state: TrainingState) -> list[str]:
    """Say the latest errors: on what is learned from and, if there is any, on what is held out."""

    def latest(errors: Sequence[float]) -> str:
        return f"{errors[-1]:.3f}" if errors[-1] < 100 else f"{errors[-1]:.0f}"

    lines = []
    if state.training_errors:
        lines.append(_("RMSE in training: {error}").format(error=latest(state.training_errors)))
    if state.held_out_errors:
        lines.append(_("RMSE on held-out: {error}").format(error=latest(state.held_out_errors)))
    return lines


def size_lines(model: ProfileModel) -> list[tuple[str, int]]:
    """How many numbers the grid has, and how many the profiles: each as a sentence and a count."""
    people, items = model.data.values.shape
    cells = people * items
    stored = model.stored
    grid = ngettext("The grid: {sums} = {count} cell", "The grid: {sums} = {count} cells", cells)
    profiles = ngettext(
        "Stored: {sums} = {count} number", "Stored: {sums} = {count} numbers", stored
    )
    each = stored // (people + items)
    return [
        (grid.format(sums=f"{people} × {items}", count=cells), cells),
        (profiles.format(sums=f"({people} + {items}) × {each}", count=stored), stored),
    ]


def training_notes(state: TrainingState) -> list[str]:
    """Describe the data, the profiles and what is held out."""
    model = state.model
    held = state.held_out.nnz
    size = ngettext(
        "Each profile has {count} factor.", "Each profile has {count} factors.", model.factors
    )
    notes = [summary(model.data), size.format(count=model.factors)]
    if held:
        text = ngettext(
            "A second run is tested on {count} cell that it never sees, framed in the grid.",
            "A second run is tested on {count} cells that it never sees, framed in the grid.",
            held,
        )
        notes.append(text.format(count=held))
    if not model.data.rated:
        notes.append(_("A pick is 1, and an empty cell is learned as 0. Errors are on the picks."))
    return notes


def editing_hint(state: TrainingState) -> str:
    if not is_readable(state.model):
        return ""
    if state.model.is_plain:
        return _("Click a number in a profile to type another, or drag it up and down.")
    return _("For profiles that you can type, untick Add averages.")


class ErrorPlot(StillPlot):
    """The errors after each pass."""

    def __init__(self) -> None:
        super().__init__(_("Pass"), "RMSE")
        self.curves = [self.plot(pen=pg.mkPen(color, width=3), antialias=True) for color in COLORS]
        self.ends = pg.ScatterPlotItem(size=9, pen=None)
        self.addItem(self.ends)

    def show_state(self, state: TrainingState) -> None:
        """Plot the two errors after each pass, with a dot on the latest."""
        both = state.training_errors, state.held_out_errors
        for curve, errors in zip(self.curves, both):
            curve.setData(list(errors))
        latest = [errors[-1] for errors in both if errors]
        self.ends.setData([state.done] * len(latest), latest, brush=list(COLORS[: len(latest)]))
        self.count_across(state.passes)
        highest = max(*state.training_errors, *state.held_out_errors, 1e-3)
        self.setYRange(0, highest, padding=0.06)


class Figures(PaintedView):
    """The plot's legend with the latest errors, and a bar each for the grid and the profiles."""

    def __init__(self) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.setFixedWidth(360)

    def show_state(self, state: TrainingState | None) -> None:
        self.state = state
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        """Paint the two errors as the plot's legend, and bars that compare the numbers kept."""
        if self.state is None:
            return
        width = self.width() - 16
        ink = self.palette().color(QPalette.WindowText)
        for row, (text, color) in enumerate(zip(error_lines(self.state), COLORS)):
            painter.fillRect(QRectF(8, 13 + 24 * row, 22, 5), color)
            box = QRectF(38, 4 + 24 * row, width - 30, 22)
            paint_text(painter, box, text, sized(self.font(), 16, bold=True), ink, Qt.AlignVCenter)

        sizes = size_lines(self.state.model)
        largest = max(count for _text, count in sizes)
        for row, (text, count) in enumerate(sizes):
            top = 62 + 40 * row
            paint_text(painter, QRectF(8, top, width, 18), text, sized(self.font(), 13), ink)
            bar = QRectF(8, top + 20, max(width * count / largest, 1), 11)
            painter.fillRect(bar, muted(self.palette()))
