"""Reporting on long work, and stopping it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Step = TypeVar("Step")
Progress = Callable[[float], None]
"""Is called with the share of the work done, 0 to 1, and cancels the work by raising.

Call it often: that is also where work in the background gives way to the window."""


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of a step that takes the whole from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


def still(progress: Progress) -> Progress:
    """The `Progress` of a short first step, which can be cancelled but moves no bar."""
    return part(progress, 0, 0)


def rows_at_once(width: int) -> int:
    """How many rows of scores to work on together, so that they fit in the processor's cache."""
    return min(max(6_000_000 // max(width, 1), 32), 256)


def blocks(count: int, size: int, progress: Progress = unwatched) -> Iterator[slice]:
    """Cut `range(count)` into slices of at most `size`, reporting before each."""
    size = max(size, 1)
    for start in range(0, count, size):
        progress(start / count)
        yield slice(start, min(start + size, count))


def reported(steps: Sequence[Step], progress: Progress) -> Iterator[Step]:
    """The steps, reporting before each."""
    for done, step in enumerate(steps):
        progress(done / len(steps))
        yield step
