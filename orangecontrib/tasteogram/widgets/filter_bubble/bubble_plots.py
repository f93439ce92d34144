"""How the lists and the class change, round by round."""

from html import escape

import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor
from AnyQt.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from orangecontrib.tasteogram.experiments.filter_bubble import Simulation
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.series import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.text import scaled

MEASURES = {
    "variety": _("Variety in a person's list"),
    "catalogue_shown": _("Share of the items that anyone is shown"),
    "alike_within": _("How alike, within taste groups"),
    "alike_between": _("How alike, between taste groups"),
}


def run_colors(simulation: Simulation) -> list[QColor]:
    return [*map(series_color, range(len(simulation.runs) - 1)), BASELINE]


class BubblePlots(QWidget):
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
        colors = run_colors(simulation)
        names = [escape(label).replace(" ", "&nbsp;") for label in simulation.labels]
        marks = [f'<span style="color: {color.name()}">■</span>&nbsp;' for color in colors]
        self.legend.setText(" &nbsp; &nbsp; ".join(map(str.__add__, marks, names)))
        series = {
            measure: [
                [getattr(each.measures, measure) for each in run.rounds] for run in simulation.runs
            ]
            for measure in MEASURES
        }
        # Both likenesses on one scale, so that they can be compared.
        likenesses = [
            v for m in MEASURES if m.startswith("alike") for line in series[m] for v in line
        ]
        top = max([0.5, *(value for value in likenesses if value == value)])
        for measure, plot in self.plots.items():
            plot.clear()
            for line, color in zip(series[measure], colors):
                plot.plot(line, pen=pg.mkPen(color, width=3), connect="finite", antialias=True)
                if line[-1] == line[-1]:
                    plot.addItem(
                        pg.ScatterPlotItem(
                            [len(line) - 1], line[-1:], brush=color, pen=None, size=9
                        )
                    )
            plot.count_across(len(simulation.runs[-1].rounds) - 1, ticks=5)
            plot.setYRange(0, top if measure.startswith("alike") else 1, padding=0.04)
