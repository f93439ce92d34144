"""A test's results: a table, a plot of one measure, and the long tail."""

import math

import numpy as np
import pyqtgraph as pg
from AnyQt.QtCore import Qt
from AnyQt.QtGui import QColor, QPalette

from orangecontrib.tasteogram.core.methods.averages import MeanAndBiases
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.experiments.chance import Chance
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, MethodScores
from orangecontrib.tasteogram.explaining.evaluation_table import MEASURES, figure_text, table_of
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.colors import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.plots import StillPlot
from orangecontrib.tasteogram.widgets.views.tables import CellLook, TextTable
from orangecontrib.tasteogram.widgets.views.text import scaled


def color_of(result: MethodScores) -> QColor:
    """The colour of a result's method. The baselines, whose series is 0, are all grey."""
    return series_color(result.series - 1) if result.series else BASELINE


class ScoreTable(TextTable):
    """Each method's measures, in a table."""

    def show_results(self, found: Evaluation, plotted: str) -> None:
        """Show a row for each method.

        The differences from the baseline are in the `plotted` measure.
        """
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
    """One measure, for all the methods."""

    def show_results(self, found: Evaluation, measure: str, caption: str) -> None:
        """Draw a bar for each method or, in a sweep, a line. `caption` names the swept setting."""
        self.clear()
        self.legend.clear()
        means = {result: getattr(result.mean, measure) for result in found.results}
        means = {result: mean for result, mean in means.items() if not math.isnan(mean)}
        swept_values = sorted({result.value for result in means if result.value is not None})
        about = _("Hidden favourites found") if measure == "hits" else MEASURES[measure][0]
        if swept_values:
            self._show_sweep(means, swept_values)
            self._label_axes(across=caption, up=about, tick_size=1)
        else:
            self._show_bars(means, measure)
            self._label_axes(across=about, up="", tick_size=1.25)

    def _label_axes(self, across: str, up: str, tick_size: float) -> None:
        self.getAxis("left").setTickFont(scaled(self.font(), tick_size))
        self.getAxis("bottom").setLabel(across)
        self.getAxis("left").setLabel(up)

    def _show_bars(self, means: dict[MethodScores, float], measure: str) -> None:
        """Plot a bar for each method, the first at the top, with its figure at the end."""
        ink = self.palette().color(QPalette.Text)
        for place, (result, mean) in enumerate(means.items()):
            style = {"height": 0.6, "brush": color_of(result), "pen": pg.mkPen(None)}
            self.addItem(pg.BarGraphItem(x0=0, x1=[mean], y=[-place], **style))
            text = f"{mean:.0f}" if measure == "hits" else figure_text(mean, measure)
            self.addItem(figure := pg.TextItem(text, ink, anchor=(0, 0.5)))
            figure.setFont(scaled(self.font(), 1.25, bold=True))
            figure.setPos(mean, -place)

        self.getAxis("bottom").setTicks(None)
        self.getAxis("left").setTicks([[(-place, each.label) for place, each in enumerate(means)]])
        right = max([*means.values(), 0.01]) * 1.15  # with room for the figure
        self.setRange(xRange=(0, right), yRange=(0.5 - max(len(means), 3), 0.5), padding=0)

    def _show_sweep(self, means: dict[MethodScores, float], values: list[float]) -> None:
        """Plot a line for each method, across the values of the setting that was varied."""
        # Far below the rest, chance would flatten every line.
        means = {each: mean for each, mean in means.items() if not isinstance(each.method, Chance)}
        self._lines(means, values)
        self.getAxis("bottom").setTicks(
            [[(place, f"{value:g}") for place, value in enumerate(values)]]
        )
        self.getAxis("left").setTicks(None)
        low, high = min(means.values()), max(means.values())
        margin = max(high - low, 0.01) / 10
        up = (low - margin, high + 4 * margin)  # with room for the legend
        self.setRange(xRange=(-0.3, len(values) - 0.7), yRange=up, padding=0)

    def _lines(self, means: dict[MethodScores, float], values: list[float]) -> None:
        """Draw a line through each swept method's means, and a level one for each other method."""
        drawn: set[int] = set()
        for result, mean in means.items():
            color = color_of(result)
            name = result.label
            if result.value is None:
                x, y = np.array([-1, len(values)]), [mean, mean]
                dashes = Qt.DotLine if drawn and not result.series else Qt.DashLine
                line = self.plot(x, y, pen=pg.mkPen(color, width=3, style=dashes))
            elif result.series not in drawn:
                drawn.add(result.series)
                own = {each.value: means[each] for each in means if each.series == result.series}
                x = np.flatnonzero([value in own for value in values])
                style = {"symbol": "o", "symbolBrush": color, "antialias": True}
                line = self.plot(x, list(own.values()), pen=pg.mkPen(color, width=3), **style)
                name = result.method.name or result.method.bare_label
            else:
                continue
            self.name_line(line, name)


LONG_TAIL = "long tail"
ABOUT = _(
    "Each dot is an item. A method whose dots rise only on the right recommends little but what is "
    "popular already."
)
TICKS = [0, *(first * 10**power for power in range(7) for first in (1, 3))]
BASELINE_SYMBOLS: dict[type, str] = {Popular: "s", MeanAndBiases: "t1", Chance: "x"}
SWEPT_SYMBOLS = ("o", "t", "d", "star", "+")
PALEST, DARKEST = 0.78, 0.25
"""The lightness of a sweep's first value, and of its last."""
CELLS = 300
"""Dots that fall in the same cell of a grid so wide and so high are drawn as one."""


def dot_of(result: MethodScores, found: Evaluation) -> tuple[QColor, str]:
    """The colour and the shape of a result's dots.

    A sweep's values get ever darker, in changing shapes.
    """
    color = QColor(color_of(result))
    if not result.series:
        return color, BASELINE_SYMBOLS[type(result.method)]
    swept = [each for each in found.results if each.series == result.series]
    place = swept.index(result)
    if len(swept) > 1:
        lightness = np.linspace(PALEST, DARKEST, len(swept))[place]
        color.setHslF(color.hslHueF(), color.hslSaturationF(), lightness)
    return color, SWEPT_SYMBOLS[place % len(SWEPT_SYMBOLS)]


class LongTailPlot(StillPlot):
    """How often each item is recommended, against how popular it is.

    Both axes are logarithmic, with room for 0.
    """

    def __init__(self) -> None:
        super().__init__(_("People who picked the item"), _("Lists that it is in"))
        for side in ("bottom", "left"):
            self.getAxis(side).setTicks([[(np.log1p(tick), str(tick)) for tick in TICKS]])

    def show_results(self, found: Evaluation) -> None:
        """Draw a dot for each item and method. A logarithm of 1 + x keeps the zeros in the plot."""
        self.clear()
        self.legend.clear()
        drawn = [(each, each.listed) for each in found.results if each.listed is not None]
        across = np.log1p(found.popularity)
        right = max(across.max(initial=0), 1)
        top = np.log1p(max([1, *(listed.max(initial=0) for _result, listed in drawn)]))
        # The baselines come first, so that they are behind the others.
        for result, listed in sorted(drawn, key=lambda each: each[0].series):
            dots = np.column_stack([across, np.log1p(listed)])
            cells = (dots / [right, top] * CELLS).round()
            _cells, one_for_each = np.unique(cells, axis=0, return_index=True)
            x, y = dots[one_for_each].T
            color, symbol = dot_of(result, found)
            color.setAlpha(170)
            line = self.plot(
                x,
                y,
                pen=None,
                symbol=symbol,
                symbolSize=8,
                symbolBrush=color,
                symbolPen=pg.mkPen(None),
            )
            self.name_line(line, result.label)
        left = across.min(initial=right - 1)
        self.setRange(xRange=(left, right), yRange=(0, 1.2 * top), padding=0.03)
