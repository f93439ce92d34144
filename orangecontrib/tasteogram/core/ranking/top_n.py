"""Top-n: the few highest scores of each long row, without sorting the row.

A row is dealt into *chunks*, and one sweep finds each chunk's maximum. The n highest scores are all
in the n chunks with the highest maxima, so only those chunks are looked into. NaN is never high.

    the row   3 9 1 4 2 8       chunks   (3, 4) (9, 2) (1, 8)       maxima   4 9 8

For the top two, only the chunks (9, 2) and (1, 8) need a look.
"""

from typing import NamedTuple

import numpy as np


class Cells(NamedTuple):
    """Some cells of a grid of scores."""

    rows: np.ndarray
    columns: np.ndarray
    scores: np.ndarray


def top_n(scores: np.ndarray, n: int) -> np.ndarray:
    """The columns of each row's `n` highest scores, the highest first."""
    n = min(n, scores.shape[1])
    maxima, members = _chunks(scores, n)
    best_chunks = np.argpartition(maxima, -n, axis=1)[:, -n:]
    columns = members[best_chunks].reshape(len(scores), n * members.shape[1])
    found = np.where(columns >= 0, np.take_along_axis(scores, columns, axis=1), np.nan)
    best_first = np.argsort(-found, axis=1)[:, :n]
    return np.take_along_axis(columns, best_first, axis=1)


def contenders(scores: np.ndarray, n: int, margin: float = 0, above: float = -np.inf) -> Cells:
    """The cells that may be among their row's `n` highest, row by row.

    They include the `n` highest, all that are at most `margin` below the last of those, and a few
    more. The caller sorts these few, and settles their ties. All of them are `above` that score.
    """
    n = min(n, scores.shape[1])
    maxima, members = _chunks(scores, n)
    # n chunks reach the n-th highest maximum, so at least n scores do.
    bar = np.partition(maxima, -n, axis=1)[:, -n] - margin
    lowest, highest = np.array([above, np.inf], maxima.dtype)
    bar = np.maximum(bar, np.nextafter(lowest, highest))
    rows, chunks = true_cells(maxima >= bar[:, None])
    columns = members[chunks]
    found = scores[rows[:, None], columns]
    reaches_bar = (found >= bar[rows, None]) & (columns >= 0)
    return Cells(rows.repeat(reaches_bar.sum(axis=1)), columns[reaches_bar], found[reaches_bar])


def reached_by(scores: np.ndarray, n: int) -> np.ndarray:
    """For each row, a score that `n` or a few more reach. It is quicker to find than the n-th."""
    maxima, _members = _chunks(scores, n)
    return np.sort(maxima, axis=1)[:, -n]


def true_cells(grid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows and the columns in which a grid is True: `np.nonzero`, but several times quicker."""
    return np.divmod(np.flatnonzero(grid), grid.shape[1])


def _chunks(scores: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows x chunks, with each chunk's maximum; and chunks x their columns, padded with -1.

    The columns are dealt to the chunks in turn, like cards. So the sweep compares long runs of
    numbers that lie side by side, which is what a processor does best.
    """
    row_count, width = scores.shape
    # This depth balances sorting the maxima against looking into n chunks.
    depth = max(int((width / max(n, 1)) ** 0.5 / 2), 1)
    chunk_count = max(-(-width // depth), 1)
    full_rounds, left_over = divmod(width, chunk_count)
    dealt = full_rounds * chunk_count

    rounds = scores[:, :dealt].reshape(row_count, full_rounds, chunk_count)
    maxima = np.fmax.reduce(rounds, axis=1, initial=-np.inf)
    # The last round reaches only the first few chunks.
    np.fmax(maxima[:, :left_over], scores[:, dealt:], out=maxima[:, :left_over])

    round_starts = np.arange(0, width, chunk_count)
    members = np.arange(chunk_count)[:, None] + round_starts
    members[members >= width] = -1
    return maxima, members
