"""What came of a class's feeds: how much was watched, and how many topics were left."""

from collections.abc import Sequence
from math import floor
from statistics import fmean
from typing import NamedTuple

from orangecontrib.tasteogram.experiments.feed import SPAN, Tap, Topic

Taps = Sequence[Tap]
Strip = tuple[Topic, ...]
"""The topics of a feed's clips, in their order."""

CLEARLY_MORE_WATCHED = 0.1
"""As a share of the clips. A smaller gap is called "not much more"."""
CLEARLY_FEWER_TOPICS = 2


class Outcome(NamedTuple):
    """Some feeds of one length, and their two averages. Those are whole, as they are shown."""

    strips: list[Strip]
    watched: int
    topics: int
    """The number of different topics in the last `SPAN` clips."""

    @property
    def length(self) -> int:
        return len(self.strips[0])

    def is_watched_more(self, other: "Outcome") -> bool:
        return self.watched - other.watched >= CLEARLY_MORE_WATCHED * self.length

    def is_narrower(self, other: "Outcome") -> bool:
        return other.topics - self.topics >= CLEARLY_FEWER_TOPICS


def outcome_of(feeds: Sequence[Taps]) -> Outcome:
    """Sum up feeds of one length."""
    strips = [tuple(tap.topic for tap in taps) for taps in feeds]
    watched = fmean(sum(tap.watched for tap in taps) for taps in feeds)
    topics = fmean(len(set(strip[-SPAN:])) for strip in strips)
    # A strip's place then tells of no pupil, and bubbles of one topic stand together.
    by_last_topics = sorted(strips, key=lambda strip: strip[::-1])
    return Outcome(by_last_topics, _rounded(watched), _rounded(topics))


def _rounded(number: float) -> int:
    """Round a half up, as pupils do. Python's `round` would make 12 of 12.5."""
    return floor(number + 0.5)
