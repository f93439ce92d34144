"""The one kind of error that users are meant to see."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple


class Choice(NamedTuple):
    """One answer to a question about a table."""

    text: str
    """Its effect, in the table's own words."""
    options: Mapping[str, Any]
    """The options of `read` that choose it, with those that were given already."""


class Refusal(ValueError):
    """Raised for all input that cannot be used. Its text is one line: why, and what to do."""

    choices: tuple[Choice, ...] = ()
    """The answers, the likeliest first, if the refusal is a question."""


class QuotingRefusal(Refusal):
    """A refusal that quotes a table, and so may name a pupil."""


class Gone(Refusal):
    """The data has been deleted, so no earlier copy of it may be shown in its place."""


class EmptyLists(UserWarning):
    """Every list of a result is empty. Its text says why."""


def origin(error: BaseException) -> str:
    """An error's kind and where it was raised, for the log.

    The log holds sizes and kinds. It never holds a name, a title, a link or a refusal's text.
    """
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    places = (f"in {Path(frame.filename).name}, line {frame.lineno}" for frame in frames)
    return " ".join([type(error).__name__, *places])
