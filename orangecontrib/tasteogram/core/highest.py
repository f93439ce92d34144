"""The few highest scores of each long row, without sorting the row.

A row is cut into *chunks*, and one sweep finds each chunk's maximum. The n highest scores are all
in the n chunks with the highest maxima, so only those chunks are looked into. NaN is never high.
"""

import numpy as np


def highest(scores: np.ndarray, n: int) -> np.ndarray:
    """The columns of each row's `n` highest scores, the highest first."""
    n = min(n, scores.shape[1])
    maxima, members = _chunks(scores, n)
    best_chunks = np.argpartition(maxima, -n, axis=1)[:, -n:]
    columns = members[best_chunks].reshape(len(scores), n * members.shape[1])
    found = np.where(columns >= 0, np.take_along_axis(scores, columns, axis=1), np.nan)
    return np.take_along_axis(columns, np.argsort(-found, axis=1)[:, :n], axis=1)


def contenders(scores: np.ndarray, n: int, margin: float = 0) -> tuple[np.ndarray, ...]:
    """Row, column and score of each row's `n` highest, of all that are at most `margin` below the
    last of those, and of a few more. They come row by row. Minus infinity is left out.
    """
    n = min(n, scores.shape[1])
    maxima, members = _chunks(scores, n)
    bar = np.partition(maxima, -n, axis=1)[:, -n] - margin
    bar = np.maximum(bar, np.finfo(maxima.dtype).min)
    rows, chunks = np.divmod(np.flatnonzero(maxima >= bar[:, None]), maxima.shape[1])
    columns = members[chunks]
    found = scores[rows[:, None], columns]
    kept = (found >= bar[rows, None]) & (columns >= 0)
    return rows.repeat(kept.sum(axis=1)), columns[kept], found[kept]


def reached_by(scores: np.ndarray, n: int) -> np.ndarray:
    """For each row, a score that `n` or a few more reach. It is quicker to find than the n-th."""
    return np.sort(_chunks(scores, n)[0], axis=1)[:, -n]


def _chunks(scores: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's chunks' maxima; and each chunk's columns, or -1 where it has one fewer.

    The columns are dealt out to the chunks in turn, so a sweep compares long runs of neighbors.
    """
    count, width = scores.shape
    depth = max(int((width / max(n, 1)) ** 0.5 / 2), 1)
    chunks = max(-(-width // depth), 1)
    whole, rest = divmod(width, chunks)
    layers = scores[:, : whole * chunks].reshape(count, whole, chunks)
    maxima = np.fmax.reduce(layers, axis=1, initial=-np.inf)
    np.fmax(maxima[:, :rest], scores[:, whole * chunks :], out=maxima[:, :rest])
    members = np.arange(chunks)[:, None] + chunks * np.arange(whole + bool(rest))
    members[members >= width] = -1
    return maxima, members
