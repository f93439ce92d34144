"""The one kind of error that users are meant to see."""

import traceback
from pathlib import Path


class Refusal(ValueError):
    """Input that cannot be used. Its text is one line that says why, and what to do."""


def origin(error: BaseException) -> str:
    """An error's kind and where it was raised, for the log: its text may hold names."""
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    places = (f"in {Path(frame.filename).name}, line {frame.lineno}" for frame in frames)
    return " ".join([type(error).__name__, *places])
