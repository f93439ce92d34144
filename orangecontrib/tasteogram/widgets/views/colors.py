"""Our colours. They hold on light and on dark backgrounds."""

from AnyQt.QtGui import QColor, QPalette

from orangecontrib.tasteogram.core.preferences import Preferences

ACCENT = QColor("#E07B00")
"""For what is recommended, and for high ratings."""
SHARED = QColor("#1B9E5A")
"""For what two people have in common."""
SLATE = QColor("#4A5A6A")
"""For a badge that says neither."""
COLD = QColor("#3B82C4")
"""For low ratings."""
BASELINE = QColor("#8A949E")
"""For what the others are compared with, and for those in no group."""
_SERIES = ("#2A86D6", "#E07B00", "#1B9E5A", "#C95FB0", "#D9453D", "#17A5B5", "#8E6FE0", "#A8901A")


def series_color(index: int) -> QColor:
    """A colour that tells one of several inputs, groups or methods from the others."""
    return QColor(_SERIES[index % len(_SERIES)])


def blend(start: QColor, end: QColor, share: float) -> QColor:
    """The colour `share` of the way from `start` to `end`."""
    channels = zip(start.getRgbF(), end.getRgbF())
    return QColor.fromRgbF(*(first + (last - first) * share for first, last in channels))


def muted(palette: QPalette) -> QColor:
    """The colour of less important text."""
    return blend(palette.color(QPalette.Text), palette.color(QPalette.Base), 0.3)


def legible(color: QColor, palette: QPalette) -> QColor:
    """Darken one of our colours for use in letters. As they are, they are too pale on white."""
    return blend(color, palette.color(QPalette.Text), 0.3)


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
