"""Covers: OpenMoji pictures as stickers on a flat scene, as covers.csv describes them.

Scenes are drawn on 90 x 120 units. They use few colours and no gradients, so that a
palette PNG keeps them sharp and small.
"""

import csv
import math
import random
from pathlib import Path

from AnyQt.QtCore import QPointF, QRectF, Qt
from AnyQt.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF
from AnyQt.QtSvg import QSvgRenderer
from PIL import Image

from orangecontrib.tasteogram.datasets import FOLDER
from scripts.samples.openmoji import svgs_by_name

WIDTH, HEIGHT = 90, 120
DOTS = 4  # a unit; 360 dots across 4.5 cm is 203 an inch
FINER = 3  # drawn this much larger, then averaged down
COLOURS = 40


def mix(colour, other, share):
    pairs = zip(QColor(colour).getRgb()[:3], QColor(other).getRgb()[:3])
    return QColor(*(round(a + (b - a) * share) for a, b in pairs))


def light(colour, share):
    return mix(colour, "#FFFDF5", share)


def dark(colour, share):
    return mix(colour, "#1B1F4A", share)


def disc(painter, colour, x, y, radius):
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(x, y), radius, radius)


def polygon(painter, colour, points):
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in points]))


def ground(painter, colour, points):
    polygon(painter, colour, [*points, (WIDTH, HEIGHT), (0, HEIGHT)])


def swell(painter, colour, level, height, length, phase):
    curve = [(x, level + height * math.sin(phase + x * math.tau / length)) for x in range(91)]
    ground(painter, colour, curve)


def rays(painter, colour, chance):
    for ray in range(9):
        angles = [(ray + part) * math.tau / 9 for part in (0.25, 0.75)]
        ends = [(45 + 120 * math.sin(a), 58 + 120 * math.cos(a)) for a in angles]
        polygon(painter, light(colour, 0.2), [(45, 58), *ends])
    disc(painter, light(colour, 0.55), 45, 58, 35)


def hills(painter, colour, chance):
    disc(painter, light(colour, 0.55), 45, 56, 36)
    swell(painter, mix(colour, "#4FAF62", 0.7), 84, 4, 110, chance.uniform(0, 6))
    swell(painter, mix(colour, "#27814F", 0.85), 101, 4, 130, chance.uniform(0, 6))


def sea(painter, colour, chance):
    disc(painter, light(colour, 0.55), 45, 56, 36)
    for row in range(3):
        swell(painter, mix(colour, "#124A96", 0.3 + row / 4), 80 + 13 * row, 2, 30, row * 2)


def night(painter, colour, chance):
    for _star in range(26):
        x, y = chance.uniform(3, 87), chance.uniform(3, 90)
        disc(painter, light(colour, 0.8), x, y, chance.uniform(0.3, 0.8))
    disc(painter, light(colour, 0.3), 45, 56, 35)
    swell(painter, dark(colour, 0.55), 96, 4, 120, chance.uniform(0, 6))


def peaks(painter, colour, chance):
    disc(painter, light(colour, 0.55), 45, 54, 36)
    for level, shade in ((72, 0.16), (96, 0.34)):
        ridge = [(x * 18, level + (x % 2) * 13 - chance.uniform(0, 8)) for x in range(6)]
        ground(painter, dark(colour, shade), ridge)


def forest(painter, colour, chance):
    disc(painter, light(colour, 0.55), 45, 54, 36)
    for x in range(0, 91, 15):
        top = chance.uniform(56, 70)
        polygon(painter, mix(colour, "#2F8F62", 0.6), [(x, top), (x + 12, 104), (x - 12, 104)])
    swell(painter, mix(colour, "#1E6B4C", 0.85), 99, 2, 120, chance.uniform(0, 6))


def city(painter, colour, chance):
    disc(painter, light(colour, 0.55), 45, 54, 36)
    for x in range(0, 90, 15):
        top = chance.randrange(68, 92, 4)
        painter.fillRect(x, top, 15, HEIGHT, dark(colour, 0.3 + x % 2 / 6))
        for y in range(top + 4, HEIGHT, 8):
            for side in (3, 9):
                if chance.random() < 0.6:
                    painter.fillRect(x + side, y, 3, 4, light(colour, 0.55))


def record(painter, colour, chance):
    for x in range(1, 90, 9):
        for step in range(chance.randint(2, 6)):
            painter.fillRect(x, 115 - 5 * step, 7, 4, light(colour, 0.4))
    disc(painter, dark(colour, 0.85), 45, 52, 41)
    for start in (25, 205):
        painter.setBrush(dark(colour, 0.6))
        painter.drawPie(QRectF(4, 11, 82, 82), 16 * start, 16 * 35)
    disc(painter, light(colour, 0.55), 45, 52, 27)


def confetti(painter, colour, chance):
    for row in range(8):
        for column in range(6):
            x, y = 18 * column + 9 * (row % 2), 4 + 16 * row
            disc(painter, light(colour, 0.3), x, y, 2.5)
    disc(painter, light(colour, 0.7), 45, 60, 38)


def table(painter, colour, chance):
    for x in range(0, WIDTH, 10):
        for y in range(70, HEIGHT, 10):
            painter.fillRect(x, y, 10, 10, light(colour, 0.35 + 0.25 * (x // 10 % 2 + y // 10 % 2)))
    disc(painter, "#FFFFFF", 45, 88, 27)
    disc(painter, light(colour, 0.85), 45, 88, 21)


def stitches(painter, colour, chance):
    pen = QPen(light(colour, 0.28), 3, Qt.SolidLine, Qt.RoundCap, Qt.RoundJoin)
    for x in range(0, WIDTH, 15):
        for y in range(-4, HEIGHT, 10):
            stitch = QPainterPath(QPointF(x + 3, y))
            stitch.lineTo(x + 7.5, y + 6)
            stitch.lineTo(x + 12, y)
            painter.strokePath(stitch, pen)
    disc(painter, light(colour, 0.7), 45, 56, 37)


# For each scene, where its stickers go: centre x, centre y and size. The first is the subject.
STORY = [(45, 58, 62), (71, 18, 25), (21, 101, 27)]
SCENES = {
    **{s.__name__: (s, STORY) for s in (rays, hills, sea, night, peaks, forest, city)},
    "record": (record, [(45, 52, 53)]),
    "confetti": (confetti, [(45, 60, 60)]),
    "table": (table, [(45, 88, 36), (45, 33, 70)]),
    "stitches": (stitches, [(45, 56, 58), (66, 98, 31)]),
}


def canvas(width, height):
    image = QImage(width, height, QImage.Format_RGBA8888_Premultiplied)
    image.fill(Qt.transparent)
    return image


def to_pillow(image):
    dots = image.constBits().asstring(image.sizeInBytes())
    return Image.frombytes("RGBa", (image.width(), image.height()), dots)


def sticker(painter, svg, x, y, size):
    """A picture, cut to its ink and fitted into `size`, with a white rim."""
    side = 2 * size * DOTS * FINER
    image = canvas(side, side)
    with QPainter(image) as inner:
        QSvgRenderer(str(svg)).render(inner)
    left, top, right, bottom = to_pillow(image).getbbox()
    image = image.copy(left, top, right - left, bottom - top)
    scale = size / max(image.width(), image.height(), (image.width() + image.height()) / 1.8)
    place = QRectF(0, 0, image.width() * scale, image.height() * scale)
    place.moveCenter(QPointF(x, y))
    rim = image.copy()
    with QPainter(rim) as inner:
        inner.setCompositionMode(QPainter.CompositionMode_SourceIn)
        inner.fillRect(rim.rect(), Qt.white)
    for step in range(20):
        angle = step * math.tau / 20
        painter.drawImage(place.translated(1.3 * math.cos(angle), 1.3 * math.sin(angle)), rim)
    painter.drawImage(place, image)


def cover(scene, colour, pictures, seed):
    image = canvas(WIDTH * DOTS * FINER, HEIGHT * DOTS * FINER)
    image.fill(QColor(colour))
    paint, places = SCENES[scene]
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.Antialiasing | QPainter.SmoothPixmapTransform)
        painter.scale(DOTS * FINER, DOTS * FINER)
        painter.setPen(Qt.NoPen)
        paint(painter, colour, random.Random(seed))
        for svg, place in zip(pictures, places, strict=True):
            sticker(painter, svg, *place)
    flat = to_pillow(image).convert("RGBA").convert("RGB").reduce(FINER)
    return flat.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def write_covers(openmoji):
    """Draw every cover, from the unpacked npm package `openmoji` at this path."""
    svgs = svgs_by_name(openmoji)
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            pictures = [svgs[name] for name in row["OpenMoji"].split(";")]
            path = FOLDER / row["Picture"]
            path.parent.mkdir(parents=True, exist_ok=True)
            cover(row["Scene"], row["Colour"], pictures, row["Picture"]).save(path, optimize=True)
