"""A test's results, as a table and as a plot."""

import math

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor, QPalette

from orangecontrib.tasteogram.experiments.chance import Chance
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Result
from orangecontrib.tasteogram.explaining.evaluation_table import MEASURES, figure_text, table_of
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.series import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.tables import CellLook, TextTable
from orangecontrib.tasteogram.widgets.views.text import scaled


def color_of(result: Result) -> QColor:
    """The colour of a result's method. The baselines, whose series is 0, are all grey."""
    return series_color(result.series - 1) if result.series else BASELINE


class ScoreTable(TextTable):
    def show_results(self, found: Evaluation, plotted: str) -> None:
        """Show a row for each method. The differences from the baseline are in the `plotted` measure."""
        header, rows = table_of(found, plotted)
        about_differences = _(
            "The difference from the most popular items or, for errors, from the averages; with "
            "its paired 95% interval."
        )
        about_measures = dict(MEASURES.values())
        tips = ["", *(about_measures.get(name, about_differences) for name in header[1:])]

        def look(row: int, column: int) -> CellLook:
            return CellLook(swatch=color_of(found.results[row]) if column == 0 else None)

        self.show_rows(header, rows, look, tips)
        rows_in_sight = min(len(rows), 6) + 1  # with the header
        self.setFixedHeight(rows_in_sight * self.verticalHeader().defaultSectionSize() + 14)


class ScorePlot(StillPlot):
    def show_results(self, found: Evaluation, measure: str, caption: str) -> None:
        """A bar for each method or, in a sweep, a line. `caption` names the swept setting."""
        self.clear()
        means = {result: getattr(result.mean, measure) for result in found.results}
        means = {result: mean for result, mean in means.items() if not math.isnan(mean)}
        values = sorted({result.value for result in means if result.value is not None})
        across, up = self.getAxis("bottom"), self.getAxis("left")
        about = _("Hidden favourites found") if measure == "hits" else MEASURES[measure][0]
        self.legend.clear()
        if values:
            # Far below the rest, chance would flatten every line.
            means = {r: mean for r, mean in means.items() if not isinstance(r.method, Chance)}
            self._lines(means, values)
            across.setTicks([[(i, f"{value:g}") for i, value in enumerate(values)]])
            up.setTicks(None)
            low, high = min(means.values()), max(means.values())
            room = max(high - low, 0.01) / 10
            limits = (-0.3, len(values) - 0.7), (low - room, high + 4 * room)
        else:
            self._bars(means, measure)
            across.setTicks(None)
            up.setTicks([[(-place, result.label) for place, result in enumerate(means)]])
            limits = (0, max([*means.values(), 0.01]) * 1.15), (0.5 - max(len(means), 3), 0.5)
        self.setRange(xRange=limits[0], yRange=limits[1], padding=0)
        up.setTickFont(scaled(self.font(), 1 if values else 1.25))
        across.setLabel(caption if values else about)
        up.setLabel(about if values else "")

    def _bars(self, means: dict[Result, float], measure: str) -> None:
        ink = self.palette().color(QPalette.Text)
        for place, (result, mean) in enumerate(means.items()):
            style = {"height": 0.6, "brush": color_of(result), "pen": pg.mkPen(None)}
            self.addItem(pg.BarGraphItem(x0=0, x1=[mean], y=[-place], **style))
            text = f"{mean:.0f}" if measure == "hits" else figure_text(mean, measure)
            self.addItem(figure := pg.TextItem(text, ink, anchor=(0, 0.5)))
            figure.setFont(scaled(self.font(), 1.25, bold=True))
            figure.setPos(mean, -place)

    def _lines(self, means: dict[Result, float], values: list[float]) -> None:
        drawn: set[int] = set()
        for result, mean in means.items():
            color, name = color_of(result), result.label
            if result.value is None:
                x, y = np.array([-1, len(values)]), [mean, mean]
                dashes = Qt.DotLine if drawn and not result.series else Qt.DashLine
                line = self.plot(x, y, pen=pg.mkPen(color, width=3, style=dashes))
            elif result.series not in drawn:
                drawn.add(result.series)
                own = {r.value: m for r, m in means.items() if r.series == result.series}
                x = np.flatnonzero([value in own for value in values])
                style = {"symbol": "o", "symbolBrush": color, "antialias": True}
                line = self.plot(x, list(own.values()), pen=pg.mkPen(color, width=3), **style)
                name = result.method.name or result.method.label.partition(" (")[0]
            else:
                continue
            self.name_line(line, name)
