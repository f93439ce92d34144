"""How the lists and the class change, round by round."""

import math
from html import escape

import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from orangecontrib.tasteogram.experiments.filter_bubble import Simulation
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.colors import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.text import scaled

MEASURES = {
    "variety": _("Variety in a person's list"),
    "catalogue_shown": _("Share of the items that anyone is shown"),
    "alike_within": _("How alike, within taste groups"),
    "alike_between": _("How alike, between taste groups"),
}
LIKENESSES = ("alike_within", "alike_between")


def run_colors(simulation: Simulation) -> list[QColor]:
    """A colour for each run. The last is the one with no recommender, and is grey."""
    return [*map(series_color, range(len(simulation.runs) - 1)), BASELINE]


def _lines(simulation: Simulation, measure: str) -> list[list[float]]:
    """For each run, the measure's value in each round."""
    return [[getattr(each.measures, measure) for each in run.rounds] for run in simulation.runs]


def _legend_key(label: str, color: QColor) -> str:
    """A coloured square and its label, as HTML that is not broken across lines."""
    unbroken = escape(label).replace(" ", "&nbsp;")
    return f'<span style="color: {color.name()}">■</span>&nbsp;{unbroken}'


class BubblePlots(QWidget):
    """A plot for each measure, with a line for each run."""

    def __init__(self) -> None:
        super().__init__()
        self.plots = {measure: StillPlot(_("Round")) for measure in MEASURES}
        self.legend = QLabel(wordWrap=True, textFormat=Qt.RichText, font=scaled(self.font(), 1.2))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.legend, 0, 0, 1, len(MEASURES))
        for column, (measure, title) in enumerate(MEASURES.items()):
            heading = QLabel(title, wordWrap=True, font=scaled(self.font(), 1.1, bold=True))
            layout.addWidget(heading, 1, column)
            layout.addWidget(self.plots[measure], 2, column)
            self.plots[measure].setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)
            layout.setColumnStretch(column, 1)
        layout.setRowStretch(2, 1)
        self.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Ignored)

    def show_simulation(self, simulation: Simulation) -> None:
        """Plot each measure by round, with a line for each recommender."""
        colors = run_colors(simulation)
        keys = map(_legend_key, simulation.labels, colors)
        self.legend.setText(" &nbsp; &nbsp; ".join(keys))

        lines = {measure: _lines(simulation, measure) for measure in MEASURES}
        # Both likenesses get one scale, so that they can be compared.
        likenesses = [value for name in LIKENESSES for line in lines[name] for value in line]
        top_likeness = max([0.5, *(value for value in likenesses if not math.isnan(value))])
        for measure, plot in self.plots.items():
            plot.clear()
            for line, color in zip(lines[measure], colors):
                plot.plot(line, pen=pg.mkPen(color, width=3), connect="finite", antialias=True)
                if not math.isnan(line[-1]):
                    end = pg.ScatterPlotItem(
                        [len(line) - 1], [line[-1]], brush=color, pen=None, size=9
                    )
                    plot.addItem(end)
            plot.count_across(len(simulation.runs[-1].rounds) - 1, ticks=5)
            plot.setYRange(0, top_likeness if measure in LIKENESSES else 1, padding=0.04)
