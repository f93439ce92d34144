"""Telling several inputs apart, by colours that hold on light and dark backgrounds."""

from AnyQt.QtGui import QColor

BASELINE = QColor("#8A949E")
"""For what the others are compared with, and for those in no group."""
_COLORS = ("#2A86D6", "#E07B00", "#1B9E5A", "#C95FB0", "#D9453D", "#17A5B5", "#8E6FE0", "#A8901A")


def series_color(index: int) -> QColor:
    return QColor(_COLORS[index % len(_COLORS)])
