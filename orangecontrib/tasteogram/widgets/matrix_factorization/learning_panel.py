"""How the learning goes: the errors pass by pass, and the numbers stored against the grid."""

import pyqtgraph as pg
from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QPainter, QPaintEvent, QPalette
from AnyQt.QtWidgets import QWidget

from orangecontrib.tasteogram.core.methods.profiles import ProfileModel
from orangecontrib.tasteogram.experiments.training import TrainingState
from orangecontrib.tasteogram.explaining.sentences import summary
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.widgets.matrix_factorization.factor_grids import is_readable
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, SHARED
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.text import muted, paint_text, sized


def error_lines(state: TrainingState) -> list[str]:
    """The latest errors: on what is learned from and, if there is any, on what is held out."""
    texts = _("RMSE in training: {error}"), _("RMSE on held-out: {error}")
    return [
        text.format(error=f"{errors[-1]:.3f}" if errors[-1] < 100 else f"{errors[-1]:.0f}")
        for text, errors in zip(texts, (state.training_errors, state.held_out_errors))
        if errors
    ]


def size_lines(model: ProfileModel) -> list[tuple[str, int]]:
    """A sentence and a count for the grid, and for the profiles."""
    people, items = model.data.values.shape
    cells, stored = people * items, model.stored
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
    model, held = state.model, state.held_out.nnz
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
    def __init__(self) -> None:
        super().__init__(_("Pass"), "RMSE")
        self.curves = [
            self.plot(pen=pg.mkPen(c, width=3), antialias=True) for c in (ACCENT, SHARED)
        ]
        self.ends = pg.ScatterPlotItem(size=9, pen=None)
        self.addItem(self.ends)

    def show_state(self, state: TrainingState) -> None:
        both = state.training_errors, state.held_out_errors
        for curve, errors in zip(self.curves, both):
            curve.setData(list(errors))
        latest = [errors[-1] for errors in both if errors]
        self.ends.setData([state.done] * len(latest), latest, brush=[ACCENT, SHARED][: len(latest)])
        self.count_across(state.passes)
        self.setYRange(0, max(*both[0], *both[1], 1e-3), padding=0.06)


class Figures(QWidget):
    """The plot's legend with the latest errors, and a bar each for the grid and the profiles."""

    def __init__(self) -> None:
        super().__init__()
        self.state: TrainingState | None = None
        self.setFixedWidth(360)

    def show_state(self, state: TrainingState | None) -> None:
        self.state = state
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.state is None:
            return
        painter, width = QPainter(self), self.width() - 16
        ink = self.palette().color(QPalette.WindowText)
        for row, (text, color) in enumerate(zip(error_lines(self.state), (ACCENT, SHARED))):
            painter.fillRect(QRectF(8, 13 + 24 * row, 22, 5), color)
            box = QRectF(38, 4 + 24 * row, width - 30, 22)
            paint_text(painter, box, text, sized(self.font(), 16, True), ink, Qt.AlignVCenter)
        sizes = size_lines(self.state.model)
        for row, (text, count) in enumerate(sizes):
            top = 62 + 40 * row
            paint_text(painter, QRectF(8, top, width, 18), text, sized(self.font(), 13), ink)
            length = max(width * count / max(each for _text, each in sizes), 1)
            painter.fillRect(QRectF(8, top + 20, length, 11), muted(self.palette()))
        painter.end()
