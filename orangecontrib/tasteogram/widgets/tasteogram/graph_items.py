"""What the tasteogram is painted with: names, arrows and the legend."""

from collections.abc import Set
from functools import partial
from typing import NamedTuple

import numpy as np
from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPalette,
    QPen,
    QPolygonF,
)

from orangecontrib.tasteogram.core.grouping.taste_groups import NO_GROUP
from orangecontrib.tasteogram.graph.arrows import head, point_at
from orangecontrib.tasteogram.graph.drawing import Arrow, Drawing, Measure
from orangecontrib.tasteogram.graph.layout import FRAME
from orangecontrib.tasteogram.widgets.views.cards import ACCENT, SHARED, paint_badge
from orangecontrib.tasteogram.widgets.views.series import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.text import blend, sized

INK = QColor("#1C232B")
NAME_PIXELS = 22
FADE = 0.55


def name_lines(name: str) -> list[str]:
    """A long name goes on two lines, broken at the space or hyphen nearest to its middle."""
    breaks = [i + 1 for i, letter in enumerate(name[1:-1], 1) if letter in " -"]
    if len(name) <= 13 or not breaks:
        return [name]
    at = min(breaks, key=lambda i: abs(2 * i - len(name)))
    return [name[:at].rstrip(), name[at:]]


def name_font(font: QFont) -> QFont:
    result = sized(font, NAME_PIXELS, bold=True)
    result.setHintingPreference(QFont.PreferNoHinting)  # so that widths hold at every zoom
    return result


def _box_size(font: QFont, name: str) -> tuple[float, float]:
    metrics, lines = QFontMetricsF(font), name_lines(name)
    height = metrics.height() * len(lines) + 10
    return max(max(map(metrics.horizontalAdvance, lines)) + 0.75 * height, 2 * height), height


def measure_with(font: QFont) -> Measure:
    return partial(_box_size, name_font(font))


def group_color(group: int) -> QColor:
    return BASELINE if group == NO_GROUP else series_color(group)


def box_of(drawing: Drawing, person: int) -> QRectF:
    return QRectF(*(drawing.centres[person] - drawing.sizes[person] / 2), *drawing.sizes[person])


class Focus(NamedTuple):
    """What the teacher is pointing at."""

    chosen: Set[int] = frozenset()
    fans: Set[int] = frozenset()
    offered: Set[int] = frozenset()
    on_card: bool = False
    ties: bool = False
    changes: bool = True


class Badge(NamedTuple):
    sign: str
    color: QColor


PICKED_IT, RECOMMENDED_IT = Badge("✓", SHARED), Badge("★", ACCENT)


def badge_of(person: int, fans: Set[int], offered: Set[int]) -> Badge | None:
    if person in fans:
        return PICKED_IT
    if person in offered:
        return RECOMMENDED_IT
    return None


class Look(NamedTuple):
    """Of one name."""

    badge: Badge | None = None
    outline: QPen | None = None
    is_faded: bool = False


def paint_names(
    painter: QPainter, drawing: Drawing, focus: Focus, font: QFont, palette: QPalette
) -> None:
    """The chosen are outlined, and those who are not linked with them fade a little."""
    chosen, lit = focus.chosen, {*focus.chosen, *focus.fans, *focus.offered}
    for arrow in drawing.arrows:
        if (
            not arrow.gone
            and arrow.strength != 0
            and (arrow.start in chosen or arrow.end in chosen)
        ):
            lit |= {arrow.start, arrow.end}
    tied = set()
    if focus.ties and len(chosen) == 1:
        tied = {other.position for other in drawing.network.tied(min(chosen))}
    text = palette.color(QPalette.Text)
    for person in range(len(drawing.labels)):
        outline = None
        if person in chosen:
            outline = QPen(text, 4)
        elif person in tied:
            outline = QPen(text, 2.5, Qt.DashLine)
        is_faded = bool(chosen or focus.on_card) and person not in lit | tied
        look = Look(badge_of(person, focus.fans, focus.offered), outline, is_faded)
        paint_name(painter, drawing, person, look, font, palette)


def paint_name(
    painter: QPainter, drawing: Drawing, person: int, look: Look, font: QFont, palette: QPalette
) -> None:
    box, color = box_of(drawing, person), group_color(drawing.group_of[person])
    base, fade = palette.color(QPalette.Base), FADE if look.is_faded else 0.0
    if look.badge is not None:
        painter.setPen(QPen(look.badge.color, 4))
    else:
        painter.setPen(look.outline or QPen(blend(color, base, fade), 2))
    painter.setBrush(blend(blend(color, QColor("white"), 0.68), base, fade))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)

    painter.setFont(name_font(font))
    painter.setPen(blend(INK, base, fade / 2))
    lines = "\n".join(name_lines(drawing.labels[person]))
    painter.drawText(box, Qt.AlignCenter | Qt.TextDontClip, lines)
    if look.badge is not None:
        corner = box.topRight() - QPointF(0, 6)
        paint_badge(painter, corner, look.badge.sign, sized(font, 17, True), look.badge.color)


Shape = tuple[QPainterPath, QPolygonF]


def arrow_shape(curve: np.ndarray, head_length: float = 13) -> Shape:
    corners = head(curve, head_length)
    path = QPainterPath(QPointF(*curve[0]))
    path.cubicTo(QPointF(*curve[1]), QPointF(*curve[2]), QPointF(*corners[1:].mean(axis=0)))
    return path, QPolygonF([QPointF(*corner) for corner in corners])


def paint_arrows(
    painter: QPainter, drawing: Drawing, shapes: list[Shape], focus: Focus, palette: QPalette
) -> None:
    """The chosen's own stand out most, and those to them next; else the new, or the strong."""
    base, text = palette.color(QPalette.Base), palette.color(QPalette.Text)
    # Qt paints hairlines many times faster, and in a crowd nothing wider would be clearer.
    usual = 2.2 if len(shapes) * drawing.frame[0] < 400 * FRAME[0] else 0
    colors = {group: blend(group_color(group), text, 0.2) for group in set(drawing.group_of)}
    has_new = focus.changes and any(arrow.new for arrow in drawing.arrows)

    def standing(arrow: Arrow) -> tuple[bool, bool, bool, float]:
        return (
            arrow.start in focus.chosen,
            arrow.end in focus.chosen,
            arrow.new,
            arrow.strength or 0,
        )

    for arrow, (path, tip) in sorted(zip(drawing.arrows, shapes), key=lambda p: standing(p[0])):
        leaves, arrives, _new, strength = standing(arrow)
        color, width = colors[drawing.group_of[arrow.start]], usual
        if leaves or arrives:
            color, width = text if leaves else color, 3.2
        elif focus.chosen or focus.on_card:
            color = blend(color, base, 0.8)
        elif has_new:
            color, width = (text, 2.6) if arrow.new else (blend(color, base, 0.45), usual)
        if arrow.strength is not None:
            boldness = strength if leaves or arrives else strength**1.5
            color = blend(base, color, 0.06 + 0.94 * min(1.4 * boldness, 1))
            width = 6 * boldness if boldness > 0.15 else 0
        pen = QPen(color, width, Qt.SolidLine, Qt.FlatCap)
        if arrow.gone:
            color = blend(text, base, 0.85 if focus.chosen or focus.on_card else 0.55)
            pen = QPen(color, usual and 1.6, Qt.DotLine)
        elif arrow.tied and focus.ties:
            pen.setDashPattern([3, 1.8])
        painter.strokePath(path, pen)
        if arrow.strength is None or width:
            painter.setPen(Qt.NoPen)
            painter.setBrush(color)
            painter.drawPolygon(tip)


def paint_counts(
    painter: QPainter, drawing: Drawing, people: Set[int], font: QFont, palette: QPalette
) -> None:
    """The shared picks on these people's arrows, each where it covers the least."""
    painter.setFont(font := sized(font, 15, bold=True))
    painter.setBrush(palette.color(QPalette.Base))
    metrics = QFontMetricsF(font)
    shown = [i for i, arrow in enumerate(drawing.arrows) if arrow.start in people and arrow.label]
    spots = np.stack([point_at(drawing.curves, t) for t in (0.4, 0.3, 0.5, 0.2, 0.6, 0.7)], axis=1)
    centres, sizes = drawing.centres, drawing.sizes
    for arrow, places in ((drawing.arrows[i], spots[i]) for i in shown):
        size = np.array([max(metrics.horizontalAdvance(arrow.label) + 8, 20), 20])
        place = places[0]
        if len(shown) <= 200:
            covered = np.maximum((sizes + size) / 2 - np.abs(places[:, None] - centres), 0)
            place = places[covered.prod(axis=2).sum(axis=1).argmin()]
            centres, sizes = np.vstack([centres, place]), np.vstack([sizes, size])
        box = QRectF(*(place - size / 2), *size)
        painter.setPen(QPen(group_color(drawing.group_of[arrow.start]), 1.2))
        painter.drawRoundedRect(box, 10, 10)
        painter.setPen(palette.color(QPalette.Text))
        painter.drawText(box, Qt.AlignCenter, arrow.label)
