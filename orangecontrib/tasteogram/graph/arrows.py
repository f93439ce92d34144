"""Curved arrows between boxes with round ends, each with its own place on both outlines.

An arrow bends to its left, so it never lies on its opposite. The y axis may point either way.
"""

import numpy as np

from orangecontrib.tasteogram.core.progress import Progress, unwatched

USUAL_BEND = 0.16
BENDS = np.array([USUAL_BEND, 0.08, 0.26, 0.38, 0.52, 0.7, -0.08, -0.2, -0.34, -0.5, -0.7])
"""How far a curve's control point is from the straight line, as a share of that line's length."""
APART = 15
"""Between the ends of two arrows on one outline, if it is long enough."""


def bends_around(
    centres: np.ndarray,
    sizes: np.ndarray,
    pairs: np.ndarray,
    frame: np.ndarray,
    progress: Progress = unwatched,
) -> np.ndarray:
    """For each pair, the bend that best keeps its arrow off other boxes and other arrows."""
    bends, along = np.zeros(len(pairs)), np.linspace(0.04, 0.96, 24)[:, None]
    drawn: dict[int, list[np.ndarray]] = {box: [] for box in range(len(centres))}
    lengths = np.linalg.norm(centres[pairs[:, 1]] - centres[pairs[:, 0]], axis=1)
    for done, arrow in enumerate(np.argsort(lengths, kind="stable")):
        progress(done / len(pairs))
        start, end = pairs[arrow]
        a, b = centres[start], centres[end]
        controls = _control(a, b, BENDS[:, None])[:, None]
        points = (1 - along) ** 2 * a + 2 * along * (1 - along) * controls + along**2 * b
        near = (np.abs(centres - (a + b) / 2) < lengths[arrow] / 1.5 + sizes).all(axis=1)
        near[[start, end]] = False
        inside = (np.abs(points[:, :, None] - centres[near]) < sizes[near] / 2 + 5).all(axis=3)
        cost = 12 * inside.any(axis=1).sum(axis=1) + inside.sum(axis=(1, 2))
        cost = cost + 8 * ((points < 14) | (points > frame - 14)).any(axis=2).sum(axis=1)
        if others := drawn[start][-12:] + drawn[end][-12:]:
            gaps = np.linalg.norm(points[:, 6:-6, None] - np.concatenate(others), axis=3)
            cost = cost + (gaps.min(axis=2) < 9).sum(axis=1)
        best = int((cost + 0.3 * np.arange(len(BENDS))).argmin())
        bends[arrow] = BENDS[best]
        for box in (start, end):
            drawn[box].append(points[best])
    return bends


def curves(
    centres: np.ndarray, sizes: np.ndarray, pairs: np.ndarray, bends: np.ndarray
) -> np.ndarray:
    """For each pair a cubic Bézier curve, as four points, from one outline to the other."""
    controls = _control(centres[pairs[:, 0]], centres[pairs[:, 1]], bends[:, None])
    boxes, controls = pairs.ravel(), np.repeat(controls, 2, axis=0)
    radius = sizes[boxes, 1] / 2
    straight = np.maximum(sizes[boxes, 0] - 2 * radius, 0)
    wanted = _facing(controls - centres[boxes], straight, radius)
    around, places = 2 * straight + 2 * np.pi * radius, wanted.copy()
    for box in np.unique(boxes):
        ends = np.flatnonzero(boxes == box)
        places[ends] = _spaced(wanted[ends], around[ends[0]])
    points, outward = _on_outline(places % around, straight, radius)
    points += centres[boxes]
    chord = np.repeat(np.linalg.norm(points[::2] - points[1::2], axis=1), 2)[:, None]
    toward = controls - points
    toward /= np.maximum(np.linalg.norm(toward, axis=1, keepdims=True), 1e-9)
    # An arrow must not graze the outline, or its head would lie on the name.
    slant = (toward * outward).sum(axis=1, keepdims=True)
    toward += outward * np.maximum(0.5 - slant, 0)
    toward /= np.maximum(np.linalg.norm(toward, axis=1, keepdims=True), 1e-9)
    handles = points + toward * chord * np.repeat(0.34 + bends**2 / 2, 2)[:, None]
    return np.stack((points[::2], handles[::2], handles[1::2], points[1::2]), axis=1)


def point_at(curve: np.ndarray, t: float) -> np.ndarray:
    """The point `t` of the way along one curve, or along each of several."""
    weights = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return weights @ curve


def head(curve: np.ndarray, length: float) -> np.ndarray:
    """The three corners of a curve's arrowhead, the tip first."""
    chord = max(float(np.linalg.norm(curve[3] - curve[0])), 1e-9)
    back = point_at(curve, max(1 - length / chord, 0.3)) - curve[3]
    back *= length / max(float(np.linalg.norm(back)), 1e-9)
    side = np.array([back[1], -back[0]]) * 0.4
    return curve[3] + np.array([[0, 0], back + side, back - side])


def _control(start: np.ndarray, end: np.ndarray, bend: np.ndarray) -> np.ndarray:
    return (start + end) / 2 + bend * (end - start)[..., ::-1] * [1, -1]


def _facing(way: np.ndarray, straight: np.ndarray, radius: np.ndarray) -> np.ndarray:
    """How far around the outline the side that faces `way` is; see `_on_outline`."""
    x = way[:, 0] * radius / np.maximum(np.abs(way[:, 1]), 1e-9)
    x = np.clip(x, -straight / 2, straight / 2)
    on_side = np.abs(x) < straight / 2
    flat = np.where(way[:, 1] < 0, straight / 2 + x, 1.5 * straight + np.pi * radius - x)
    # Where the ray from the centre meets the circle of a round end.
    unit = way / np.maximum(np.linalg.norm(way, axis=1, keepdims=True), 1e-9)
    reach = x * unit[:, 0] + np.sqrt(np.maximum(radius**2 - (x * unit[:, 1]) ** 2, 0))
    angle = np.arctan2(np.abs(reach * unit[:, 0] - x), -reach * unit[:, 1])
    rounded = np.where(way[:, 0] >= 0, straight, 2 * straight + 2 * np.pi * radius)
    return np.where(on_side, flat, rounded + np.where(way[:, 0] >= 0, 1, -1) * angle * radius)


def _on_outline(
    places: np.ndarray, straight: np.ndarray, radius: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Points and outward directions, going from the left end of the low-y side to the right."""
    half = straight + np.pi * radius
    sign = np.where(places < half, 1, -1)[:, None]
    along = places % half
    angle = np.maximum(along - straight, 0) / radius
    outward = np.column_stack((np.sin(angle), -np.cos(angle)))
    spine = np.column_stack((np.minimum(along, straight) - straight / 2, np.zeros(len(places))))
    return sign * (spine + radius[:, None] * outward), sign * outward


def _spaced(wanted: np.ndarray, around: float) -> np.ndarray:
    """Places on a closed outline, in the same order, moved until they are `APART`."""
    order = np.argsort(wanted, kind="stable")
    places, least = wanted[order], min(APART, around / len(wanted))
    for _round in range(60):
        short = np.maximum(least - np.diff(places, append=places[0] + around), 0)
        if short.max() < 0.2:
            break
        places = places + (np.roll(short, 1) - short) / 2
    return places[np.argsort(order)]
