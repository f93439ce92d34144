"""What the tasteogram is painted with: names, arrows and the legend."""

from collections.abc import Set
from functools import partial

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

from orangecontrib.tasteogram.core.taste_groups import NO_GROUP
from orangecontrib.tasteogram.explaining.sentences import people_text
from orangecontrib.tasteogram.graph.arrows import head, point_at
from orangecontrib.tasteogram.graph.drawing import Drawing, Group, Measure
from orangecontrib.tasteogram.graph.layout import FRAME
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.cards import paint_cover
from orangecontrib.tasteogram.widgets.views.pictures import Pictures
from orangecontrib.tasteogram.widgets.views.series import BASELINE, series_color
from orangecontrib.tasteogram.widgets.views.text import blend, muted, paint_text, sized

INK = QColor("#1C232B")
NAME_PIXELS = 22
LEGEND_WIDTH = 230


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


def paint_names(
    painter: QPainter, drawing: Drawing, chosen: Set[int], font: QFont, palette: QPalette
) -> None:
    """The chosen are outlined. Their neighbors stay as they are, and the others fade a little."""
    lit = {*chosen, *(arrow.end for arrow in drawing.arrows if arrow.start in chosen)}
    tied = {other.position for person in chosen for other in drawing.network.tied(person)} - lit
    base, text = palette.color(QPalette.Base), palette.color(QPalette.Text)
    painter.setFont(name_font(font))
    for person, label in enumerate(drawing.labels):
        box, color = box_of(drawing, person), group_color(drawing.group_of[person])
        fade = 0.55 if chosen and person not in lit | tied else 0.0
        pen = QPen(blend(color, base, fade), 2)
        if person in chosen or (person in tied and len(chosen) == 1):
            pen = QPen(text, 4) if person in chosen else QPen(text, 2.5, Qt.DashLine)
        painter.setPen(pen)
        painter.setBrush(blend(blend(color, QColor("white"), 0.68), base, fade))
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        painter.setPen(blend(INK, base, fade / 2))
        painter.drawText(box, Qt.AlignCenter | Qt.TextDontClip, "\n".join(name_lines(label)))


Shape = tuple[QPainterPath, QPolygonF]


def arrow_shape(curve: np.ndarray) -> Shape:
    corners = head(curve, 13)
    path = QPainterPath(QPointF(*curve[0]))
    path.cubicTo(QPointF(*curve[1]), QPointF(*curve[2]), QPointF(*corners[1:].mean(axis=0)))
    return path, QPolygonF([QPointF(*corner) for corner in corners])


def paint_arrows(
    painter: QPainter, drawing: Drawing, shapes: list[Shape], chosen: Set[int], palette: QPalette
) -> None:
    """Only arrows *from* the chosen stand out: who points to a child is never singled out."""
    base, text = palette.color(QPalette.Base), palette.color(QPalette.Text)
    # Qt paints hairlines many times faster, and in a crowd nothing wider would be clearer.
    usual = 2.2 if len(shapes) * drawing.frame[0] < 400 * FRAME[0] else 0
    colors = {group: blend(group_color(group), text, 0.2) for group in set(drawing.group_of)}
    for arrow, (path, tip) in sorted(
        zip(drawing.arrows, shapes), key=lambda pair: pair[0].start in chosen
    ):
        color, width = colors[drawing.group_of[arrow.start]], usual
        if chosen:
            color, width = (
                (text, 3.2) if arrow.start in chosen else (blend(color, base, 0.8), usual)
            )
        pen = QPen(color, width, Qt.SolidLine, Qt.FlatCap)
        if arrow.tied:
            pen.setDashPattern([3, 1.8])
        painter.strokePath(path, pen)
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
    shown = [i for i, arrow in enumerate(drawing.arrows) if arrow.start in people]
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


def legend_boxes(drawing: Drawing) -> list[tuple[QRectF, Group]]:
    """In a legend that is LEGEND_WIDTH wide and as high as FRAME."""
    height = min((FRAME[1] - 92) / max(len(drawing.groups), 1), 128)
    return [
        (QRectF(10, 30 + i * height, LEGEND_WIDTH - 14, height - 6), group)
        for i, group in enumerate(drawing.groups)
    ]


def paint_legend(
    painter: QPainter, drawing: Drawing, pictures: Pictures, font: QFont, palette: QPalette
) -> None:
    data, left, width = drawing.data, Qt.AlignLeft | Qt.AlignVCenter, LEGEND_WIDTH - 14
    if drawing.groups:
        title = _("Taste groups") if data is None else _("Taste groups like")
        text = palette.color(QPalette.Text)
        paint_text(painter, QRectF(10, 4, width, 22), title, sized(font, 16, bold=True), text)
    for box, group in legend_boxes(drawing):
        color = group_color(group.number)
        painter.setPen(QPen(color, 2))
        painter.setBrush(blend(color, QColor("white"), 0.68))
        painter.drawRoundedRect(box, 9, 9)
        if data is None or not group.typical:
            words = people_text(len(group.members))
            paint_text(painter, box, words, sized(font, 16), INK, Qt.AlignCenter)
            continue
        step = (box.height() - 6) / 3
        for i, item in enumerate(group.typical):
            row = QRectF(box.left() + 6, box.top() + 3 + i * step, box.width() - 10, step)
            cover = QRectF(row.left(), row.top() + 1, 0.8 * step, step - 2)
            paint_cover(painter, cover, data.items[item], pictures.pixmap(data.picture(item)))
            row.setLeft(cover.right() + 6)
            fits = QFontMetricsF(sized(font, 16)).horizontalAdvance(data.items[item]) < row.width()
            paint_text(painter, row, data.items[item], sized(font, 16 if fits else 13), INK, left)
    if any(arrow.tied for arrow in drawing.arrows):
        pen = QPen(muted(palette), 2.2, Qt.SolidLine, Qt.FlatCap)
        pen.setDashPattern([3, 1.8])
        painter.setPen(pen)
        painter.drawLine(QPointF(12, FRAME[1] - 32), QPointF(42, FRAME[1] - 32))
        words = _("A tie: someone else is just as similar.")
        box = QRectF(50, FRAME[1] - 60, width - 40, 56)
        paint_text(painter, box, words, sized(font, 14), muted(palette), left)
