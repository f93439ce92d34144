"""Where each name goes in the tasteogram.

Distances on the page first follow the lengths of paths along the arrows (stress majorization).
The names are then spread over the whole frame, so that a tight group has room for its arrows and
nobody is left alone in a corner, and swapped while that keeps arrows short and off other names.
Last, each takes the nearest free place.
"""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.linalg import orthogonal_procrustes
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

from orangecontrib.tasteogram.core.progress import Progress, unwatched

FRAME = np.array([1020.0, 610.0])
"""The room that a 1366 x 768 screen leaves; a frame always has these proportions."""
GAP = np.array([44.0, 40.0])
"""Between two names, for the arrows."""
MARGIN = 16
MOST_SWAPPED = 80
STEP = 0.04
"""When somebody joins, the others head for their new places by this share of the frame's width."""


class Earlier(NamedTuple):
    """Where people were in the last drawing."""

    places: np.ndarray
    """As shares of the frame; NaN for a newcomer."""
    pinned: np.ndarray
    """Who was dragged there, and so stays."""
    central: np.ndarray
    """Newcomers whom the others make room for."""


def frame_for(sizes: np.ndarray) -> np.ndarray:
    """A frame in which boxes of these widths and heights have room."""
    needed = 1.75 * np.prod(sizes + GAP, axis=1).sum() / FRAME.prod()
    largest = ((sizes + 2 * MARGIN) / FRAME).max(initial=0)
    return FRAME * max(np.sqrt(needed), largest, 0.9)


def arrange(
    links: sp.csr_matrix,
    sizes: np.ndarray,
    frame: np.ndarray,
    earlier: Earlier | None = None,
    progress: Progress = unwatched,
) -> np.ndarray:
    """The centres of the boxes. `links` has the wished-for length of each arrow."""
    if len(sizes) < 2:
        return np.tile(frame / 2, (len(sizes), 1))
    paths = shortest_path(links, directed=False)
    paths[np.isinf(paths)] = paths[np.isfinite(paths)].max() + 1
    points, stress = _relaxed(_classical(paths), paths, progress)
    if earlier is None:
        return separated(_spread(_lying_down(points), links, sizes, frame), sizes, frame)

    old, known = earlier.places * frame, ~np.isnan(earlier.places[:, 0])
    start = old.copy()
    pull = paths[np.ix_(~known, known)] ** -4.0
    start[~known] = pull @ old[known] / pull.sum(axis=1, keepdims=True)
    start += _sunflower(len(start))  # no two on one spot
    kept, kept_stress = _relaxed(start, paths, progress)
    points = points if stress < 0.8 * kept_stress else kept
    points = points - points.mean(axis=0)
    turn = orthogonal_procrustes(points, start - start.mean(axis=0))[0]
    goals = _spread(points @ turn, links, sizes, frame)
    way = goals[known] - old[known]
    length = np.maximum(np.linalg.norm(way, axis=1, keepdims=True), 1e-9)
    goals[known] = old[known] + way * np.minimum(STEP * frame[0] / length, 1)
    goals[earlier.pinned] = old[earlier.pinned]
    return separated(goals, sizes, frame, priority=known + 2 * (earlier.pinned | earlier.central))


def fitted_in(
    centres: np.ndarray, links: sp.csr_matrix, sizes: np.ndarray, frame: np.ndarray
) -> np.ndarray | None:
    """With newcomers, who are NaN, in free places, and nobody moved; None if there is no room."""
    centres, near = centres.copy(), (links + links.T).toarray() > 0
    for box in np.flatnonzero(np.isnan(centres[:, 0])):
        placed, half = ~np.isnan(centres[:, 0]), sizes[box] / 2 + MARGIN / 2
        across, down = (np.linspace(edge, side - edge, 90) for edge, side in zip(half, frame))
        places = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        apart = (sizes[placed] + sizes[box]) / 2 + GAP * 0.45
        places = places[
            (np.abs(places[:, None] - centres[placed]) >= apart).any(axis=2).all(axis=1)
        ]
        if not len(places):
            return None
        centres[box] = places[cdist(places, centres[placed & near[box]]).sum(axis=1).argmin()]
    return centres


def separated(
    goals: np.ndarray, sizes: np.ndarray, frame: np.ndarray, priority: np.ndarray | int = 0
) -> np.ndarray:
    """Give each box the free place nearest to its goal; outside the frame only if it is full."""
    across = np.arange(-60, 61) * max(frame[0] / 150, 8)
    offsets = np.stack(np.meshgrid(across, across), axis=-1).reshape(-1, 2)
    offsets = offsets[np.argsort(np.linalg.norm(offsets, axis=1), kind="stable")]
    centres, placed = goals.copy(), np.empty(0, dtype=int)
    for box in np.lexsort((-sizes[:, 0], -np.broadcast_to(priority, len(sizes)))):
        low, high = sizes[box] / 2 + MARGIN, frame - sizes[box] / 2 - MARGIN
        apart = (sizes[placed] + sizes[box]) / 2 + GAP * 0.8
        goal, lowest = np.clip(goals[box], low, high), centres[placed, 1] + apart[:, 1]
        centres[box] = goal[0], lowest.max(initial=0)
        for first in range(0, len(offsets), 200):
            places = np.clip(goal + offsets[first : first + 200], low, high)
            free = (np.abs(places[:, None] - centres[placed]) >= apart).any(axis=2).all(axis=1)
            if free.any():
                centres[box] = places[free.argmax()]
                break
        placed = np.append(placed, box)
    return centres


def _sunflower(count: int) -> np.ndarray:
    turns = np.arange(count) * np.pi * (3 - np.sqrt(5))
    radii = np.sqrt((np.arange(count) + 0.5) / count)
    return radii[:, None] * np.column_stack((np.cos(turns), np.sin(turns)))


def _classical(paths: np.ndarray) -> np.ndarray:
    """A start that needs no chance: classical scaling, nudged so that no two points coincide."""
    squares = paths**2
    squares = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    values, vectors = np.linalg.eigh(-squares / 2)
    points = vectors[:, -2:] * np.sqrt(np.maximum(values[-2:], 0))
    points *= np.where(np.arange(len(points)) @ points < 0, -1, 1)
    return points + 0.1 * _sunflower(len(points))


def _relaxed(points: np.ndarray, paths: np.ndarray, progress: Progress) -> tuple[np.ndarray, float]:
    """Lower the stress, the sum of (distance on the page / length of the path - 1)²."""
    inverse = np.divide(1, paths, out=np.zeros_like(paths), where=paths > 0)
    solver = np.linalg.pinv(np.diag((inverse**2).sum(axis=1)) - inverse**2, hermitian=True)
    for step in range(150):
        progress(step / 150)
        push = inverse / np.maximum(cdist(points, points), 1e-9)
        points = solver @ (push.sum(axis=1, keepdims=True) * points - push @ points)
    return points, float((((cdist(points, points) - paths) * inverse) ** 2).sum())


def _lying_down(points: np.ndarray) -> np.ndarray:
    """Turned so that the long side is level, with early names towards the top left."""
    points = points - points.mean(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    return points * np.where(np.arange(len(points)) @ points < 0, -1, 1)


def _spread(
    points: np.ndarray, links: sp.csr_matrix, sizes: np.ndarray, frame: np.ndarray
) -> np.ndarray:
    """Move the points most of the way to their own seats, which lie like bricks in a wall."""
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    shares = np.where(extent > extent.max() / 20, (points - low) / np.maximum(extent, 1e-9), 0.5)
    usual = np.median(sizes, axis=0)
    room = frame - usual - 2 * MARGIN
    count, fits = 1.05 * len(points), room / (usual + GAP)
    rows = max(round(np.sqrt(count * fits[1] / fits[0])), 2)
    columns = int(np.ceil(count / rows))
    down, along = np.divmod(np.arange(rows * columns), columns)
    seats = np.column_stack(((along + down % 2 / 2) / (columns - 0.5), down / (rows - 1)))
    taken = linear_sum_assignment(cdist(shares * room, seats * room, "sqeuclidean"))[1]
    if len(points) <= MOST_SWAPPED:
        taken = _swapped(taken, links, _arrow_costs(seats * room, usual))
    return usual / 2 + MARGIN + (0.1 * shares + 0.9 * seats[taken]) * room


def _arrow_costs(seats: np.ndarray, size: np.ndarray) -> np.ndarray:
    """For each two seats: the length of an arrow, and more for each seat that is in its way."""
    along = np.linspace(0, 1, 24)[:, None, None]
    lengths = cdist(seats, seats)
    costs = (lengths / np.sort(lengths, axis=1)[:, 1].mean()) ** 1.5
    for start, seat in enumerate(seats):
        points = seat + along * (seats - seat)
        crossed = (np.abs(points[:, :, None] - seats) < size / 2).all(axis=3).any(axis=0)
        costs[start] += 1.5 * np.maximum(crossed.sum(axis=1) - 2, 0)
    return (costs + costs.T) / 2


def _swapped(taken: np.ndarray, links: sp.csr_matrix, costs: np.ndarray) -> np.ndarray:
    """Make the swap of seats that lowers the cost of all arrows most, until none does."""
    count = len(taken)
    seats = np.concatenate((taken, np.setdiff1d(np.arange(len(costs)), taken)))
    pull = np.zeros_like(costs)
    pull[:count, :count] = links.power(-1.0).toarray()
    pull += pull.T
    while True:
        between = costs[np.ix_(seats, seats)]
        there = pull @ between  # the cost of one's arrows from another's seat
        now = np.diag(there)
        change = np.round(there + there.T - now - now[:, None] + 2 * pull * between, 6)
        if change.min() >= 0:
            return seats[:count]
        pair = np.array(np.unravel_index(change.argmin(), change.shape))
        seats[pair] = seats[pair[::-1]]
