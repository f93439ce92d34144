"""Curved arrows between boxes with round ends, each with its own place on both outlines.

An arrow bends to its left, so it never lies on its opposite. The y axis may point either way.
"""

import numpy as np

from orangecontrib.tasteogram.core.progress import Progress, unwatched

USUAL_BEND = 0.16
BENDS = np.array([USUAL_BEND, 0.08, 0.26, 0.38, 0.52, 0.7, -0.08, -0.2, -0.34, -0.5, -0.7])
"""How far a curve's control point is from the straight line, as a share of that line's length."""
APART = 15
"""The gap between the ends of two arrows on one outline, if that is long enough."""


def bends_around(
    centres: np.ndarray,
    sizes: np.ndarray,
    pairs: np.ndarray,
    frame: np.ndarray,
    progress: Progress = unwatched,
) -> np.ndarray:
    """For each pair, the bend that best keeps its arrow off other boxes and other arrows."""
    bends = np.zeros(len(pairs))
    arrows_at: dict[int, list[np.ndarray]] = {box: [] for box in range(len(centres))}
    lengths = np.linalg.norm(centres[pairs[:, 1]] - centres[pairs[:, 0]], axis=1)
    # Short arrows choose first, as they have the least room to bend.
    for done, arrow in enumerate(np.argsort(lengths, kind="stable")):
        progress(done / len(pairs))
        start, end = pairs[arrow]
        tried = _points_by_bend(centres[start], centres[end])

        middle = (centres[start] + centres[end]) / 2
        is_near = (np.abs(centres - middle) < lengths[arrow] / 1.5 + sizes).all(axis=1)
        is_near[[start, end]] = False
        costs = _cost_of_crossing(tried, centres[is_near], sizes[is_near])
        costs += _cost_of_leaving(tried, frame)
        costs += _cost_of_grazing(tried, arrows_at[start][-12:] + arrows_at[end][-12:])
        less_usual = 0.3 * np.arange(len(BENDS))
        best = int((costs + less_usual).argmin())

        bends[arrow] = BENDS[best]
        arrows_at[start].append(tried[best])
        arrows_at[end].append(tried[best])
    return bends


def _points_by_bend(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Bends x points x 2: some points along the curve that each of the `BENDS` would give."""
    t = np.linspace(0.04, 0.96, 24)[:, None]
    controls = _control(start, end, BENDS[:, None])[:, None]
    return (1 - t) ** 2 * start + 2 * t * (1 - t) * controls + t**2 * end


def _cost_of_crossing(tried: np.ndarray, centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Much for each name that a curve touches, and a little for each of its points on one."""
    is_inside = (np.abs(tried[:, :, None] - centres) < sizes / 2 + 5).all(axis=3)
    names_touched = is_inside.any(axis=1).sum(axis=1)
    return 12 * names_touched + is_inside.sum(axis=(1, 2))


def _cost_of_leaving(tried: np.ndarray, frame: np.ndarray) -> np.ndarray:
    is_at_edge = ((tried < 14) | (tried > frame - 14)).any(axis=2)
    return 8 * is_at_edge.sum(axis=1)


def _cost_of_grazing(tried: np.ndarray, others: list[np.ndarray]) -> np.ndarray:
    """How many points run beside another arrow. The ends do not count, as arrows meet there."""
    if not others:
        return np.zeros(len(tried), dtype=int)
    gaps = np.linalg.norm(tried[:, 6:-6, None] - np.concatenate(others), axis=3)
    return (gaps.min(axis=2) < 9).sum(axis=1)


def curves(
    centres: np.ndarray, sizes: np.ndarray, pairs: np.ndarray, bends: np.ndarray
) -> np.ndarray:
    """For each pair a cubic Bézier curve, as four points, from one outline to the other."""
    # From here on, each array has a row for each end of an arrow: start, end, start, end...
    boxes = pairs.ravel()
    controls = _control(centres[pairs[:, 0]], centres[pairs[:, 1]], bends[:, None])
    controls = np.repeat(controls, 2, axis=0)
    points, outward = _ends_on_outlines(boxes, controls - centres[boxes], sizes)
    points += centres[boxes]

    # An arrow must not graze the outline, or its head would lie on the name.
    toward = _unit(controls - points)
    slant = (toward * outward).sum(axis=1, keepdims=True)
    toward = _unit(toward + outward * np.maximum(0.5 - slant, 0))

    chords = np.repeat(np.linalg.norm(points[::2] - points[1::2], axis=1), 2)[:, None]
    handle_shares = np.repeat(0.34 + bends**2 / 2, 2)[:, None]
    handles = points + toward * chords * handle_shares
    return np.stack((points[::2], handles[::2], handles[1::2], points[1::2]), axis=1)


def _ends_on_outlines(
    boxes: np.ndarray, ways: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Where each end meets its box, from the box's centre; and which way is outward there.

    An end would meet the side that faces its way. Those that crowd each other are moved apart.
    """
    radius = sizes[boxes, 1] / 2
    straight = np.maximum(sizes[boxes, 0] - 2 * radius, 0)
    around = 2 * straight + 2 * np.pi * radius
    places = _facing(ways, straight, radius)
    for box in np.unique(boxes):
        ends = np.flatnonzero(boxes == box)
        places[ends] = _spaced(places[ends], around[ends[0]])
    return _on_outline(places % around, straight, radius)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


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
    """The point that a curve bends towards: beside the middle of the straight line."""
    to_the_left = (end - start)[..., ::-1] * [1, -1]
    return (start + end) / 2 + bend * to_the_left


# An outline is two straight sides and two round ends. A *place* on it is the distance along it,
# from the left end of the low-y side, going right.


def _facing(way: np.ndarray, straight: np.ndarray, radius: np.ndarray) -> np.ndarray:
    """The place at which a ray from the centre, going this way, leaves the outline."""
    # Where the ray reaches the height of a straight side. Past its end, x is a round end's centre.
    x = way[:, 0] * radius / np.maximum(np.abs(way[:, 1]), 1e-9)
    x = np.clip(x, -straight / 2, straight / 2)
    on_low_side = straight / 2 + x
    on_high_side = 1.5 * straight + np.pi * radius - x
    on_a_side = np.where(way[:, 1] < 0, on_low_side, on_high_side)

    # Where the ray meets the circle of a round end.
    unit = _unit(way)
    reach = x * unit[:, 0] + np.sqrt(np.maximum(radius**2 - (x * unit[:, 1]) ** 2, 0))
    arc = radius * np.arctan2(np.abs(reach * unit[:, 0] - x), -reach * unit[:, 1])
    on_right_end = straight + arc
    on_left_end = 2 * straight + 2 * np.pi * radius - arc
    on_an_end = np.where(way[:, 0] >= 0, on_right_end, on_left_end)
    return np.where(np.abs(x) < straight / 2, on_a_side, on_an_end)


def _on_outline(
    places: np.ndarray, straight: np.ndarray, radius: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The point at each place, from the box's centre; and the outward direction there."""
    # The second half of an outline is the first, turned about the centre.
    half = straight + np.pi * radius
    sign = np.where(places < half, 1, -1)[:, None]
    along = places % half
    angle = np.maximum(along - straight, 0) / radius
    outward = np.column_stack((np.sin(angle), -np.cos(angle)))
    on_midline = np.column_stack(
        (np.minimum(along, straight) - straight / 2, np.zeros(len(places)))
    )
    return sign * (on_midline + radius[:, None] * outward), sign * outward


def _spaced(wanted: np.ndarray, around: float) -> np.ndarray:
    """Places on a closed outline, in the same order, moved until they are `APART`."""
    order = np.argsort(wanted, kind="stable")
    places = wanted[order]
    least = min(APART, around / len(wanted))
    for _round in range(60):
        # Each gap that is too short pushes its two ends apart, each by half of what it lacks.
        short = np.maximum(least - np.diff(places, append=places[0] + around), 0)
        if short.max() < 0.2:
            break
        places = places + (np.roll(short, 1) - short) / 2
    return places[np.argsort(order)]
