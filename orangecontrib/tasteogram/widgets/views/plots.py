"""A plot that is only looked at."""

from html import escape

import pyqtgraph as pg
from AnyQt.QtGui import QPalette
from Orange.widgets.visualize.utils.plotutils import PlotWidget


class StillPlot(PlotWidget):
    """A plot with no zooming and no menu. `across` and `up` label its axes."""

    def __init__(self, across: str = "", up: str = "") -> None:
        super().__init__(enableMenu=False)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.legend = pg.LegendItem(offset=(10, 2), colCount=3, frame=False)
        self.legend.setParentItem(self.getViewBox())
        for side, label in (("bottom", across), ("left", up)):
            self.getAxis(side).enableAutoSIPrefix(False)
            if label:
                self.setLabel(side, label)

    def name_line(self, line: pg.PlotDataItem, name: str) -> None:
        self.legend.setLabelTextColor(self.palette().color(QPalette.Text))
        self.legend.addItem(line, escape(name))

    def count_across(self, last: int, ticks: int = 10) -> None:
        """Let the x axis run from 0 to `last`, with at most so many ticks, at whole numbers."""
        self.setXRange(0, last, padding=0.02)
        step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if last <= ticks * step)
        self.getAxis("bottom").setTickSpacing(step, step)
