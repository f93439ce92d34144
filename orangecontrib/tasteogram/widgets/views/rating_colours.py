"""The colours of ratings: blue for low and orange for high."""

from AnyQt.QtGui import QColor, QPalette

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.widgets.views.cards import ACCENT
from orangecontrib.tasteogram.widgets.views.text import blend

COLD = QColor("#3B82C4")


def shade(palette: QPalette, warmth: float) -> QColor:
    """The colour of a warmth: from blue at -1, through the background at 0, to orange at 1."""
    color = ACCENT if warmth > 0 else COLD
    return blend(palette.color(QPalette.Base), color, 0.7 * min(abs(warmth), 1))


def warmth_of(data: Preferences, value: float) -> float:
    """How warm a rating is: 1 at the top of the scale, 0 at the threshold and -1 at the bottom.

    A pick is 1, and no pick is 0.
    """
    if not data.rated:
        return value
    low, high = data.scale
    reach = high - data.threshold if value > data.threshold else data.threshold - low
    return (value - data.threshold) / max(reach, 1e-9)
