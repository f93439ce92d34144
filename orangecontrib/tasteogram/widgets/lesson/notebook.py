"""What Lesson notes down while one class has its lesson. A rehearsal has a notebook of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass
class Notebook:
    """Jobs read its parts from another thread, so they are replaced, and never changed."""

    slide: str = ""
    """The one that was last asked for, which may not be shown yet."""
    on_paper: dict[int, list] = field(default_factory=dict)
    """The blind test of a class that has no survey to keep it."""
    hands: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """By an exit question's number, how many hands went up for each choice."""
    saved_groups: Mapping[str, list[int]] = field(default_factory=dict)
    """Those that were on the screen, so that a latecomer moves nobody."""
    chosen: Mapping[str, str] = field(default_factory=dict)
    """By the key of a `Choice`, what the teacher chose."""

    def saved(self) -> dict[str, Any]:
        """For a workflow, so without the volunteer's name."""
        return asdict(self) | {"chosen": {}}
