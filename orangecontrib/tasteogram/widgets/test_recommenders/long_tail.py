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
"""Of the dots in one cell of a grid so wide and high, one is drawn."""


def dot_of(result: Result, found: Evaluation) -> tuple[QColor, str]:
    """Its colour and its shape. A sweep's values are ever darker shades, in changing shapes."""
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
        top = np.log1p(max([1, *(listed.max(initial=0) for _result, listed in drawn)]))
        sizes = np.array([max(across.max(initial=0), 1), top])
        # The baselines first, so that they are behind the others.
        for result, listed in sorted(drawn, key=lambda each: each[0].series):
            dots = np.column_stack([across, np.log1p(listed)])
            dots = dots[np.unique((dots / sizes * CELLS).round(), axis=0, return_index=True)[1]]
            color, symbol = dot_of(result, found)
            color.setAlpha(170)
            style = {"symbol": symbol, "symbolSize": 8, "symbolPen": pg.mkPen(None)}
            self.name_line(self.plot(*dots.T, pen=None, symbolBrush=color, **style), result.label)
        self.setRange(
            xRange=(across.min(initial=sizes[0] - 1), sizes[0]), yRange=(0, 1.2 * top), padding=0.03
        )
