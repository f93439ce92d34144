"""How often each item is recommended, against how popular it is."""

import numpy as np
import pyqtgraph as pg
from AnyQt.QtGui import QColor

from orangecontrib.tasteogram.core.methods.averages import MeanAndBiases
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.experiments.chance import Chance
from orangecontrib.tasteogram.experiments.evaluation import Evaluation, Result
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.test_recommenders.scores import color_of
from orangecontrib.tasteogram.widgets.views.plots import StillPlot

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


def dot_of(result: Result, found: Evaluation) -> tuple[QColor, str]:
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
    """Both axes are logarithmic, with room for 0."""

    def __init__(self) -> None:
        super().__init__(_("People who picked the item"), _("Lists that it is in"))
        for side in ("bottom", "left"):
            self.getAxis(side).setTicks([[(np.log1p(tick), str(tick)) for tick in TICKS]])

    def show_results(self, found: Evaluation) -> None:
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
