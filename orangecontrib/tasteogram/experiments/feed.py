"""A feed of clips that learns from Watch and Skip, by a rule that a child can check by counting.

The computer first shows each topic once. From then on, it remembers the last five clips of each
topic. A Watch is worth one point, and a Skip takes one away. The next clip is of the topic with the
most points. It remembers only five, so that a few taps can change its mind.

A feed keeps only what was shown and tapped. The next clip is worked out from that.
"""

from collections.abc import Sequence
from enum import Enum, IntEnum, StrEnum, auto
from random import Random
from typing import NamedTuple


class Topic(StrEnum):
    """What a clip is about. Surveys store these names."""

    SPORT = auto()
    ANIMALS = auto()
    FOOD = auto()
    PLANTS = auto()
    VEHICLES = auto()
    SPACE = auto()
    MUSIC = auto()
    CLOTHES = auto()


class Aim(StrEnum):
    """What a feed tries to do. Surveys store these names."""

    CHANCE = auto()
    """Nothing: it draws lots, so that there is something to compare with."""
    WATCHING = auto()
    SURPRISES = auto()
    """Watching, with a share of surprises."""
    VARIETY = auto()
    ADVERT = auto()
    """Watching, with a share for an advertiser's topic."""


class Run(IntEnum):
    """The class scrolls up to three times. Each run goes on from the taps of the earlier ones."""

    FIRST = 0
    BURSTING = 1
    AIMING = 2


AIMS_OF_RUN = {
    Run.FIRST: (Aim.WATCHING, Aim.CHANCE),  # given by lot; in the others, pupils choose
    Run.BURSTING: (Aim.WATCHING, Aim.SURPRISES),
    Run.AIMING: (Aim.WATCHING, Aim.VARIETY, Aim.ADVERT),
}

PICTURES_OF_A_TOPIC = 20
REMEMBERED = 5
SURPRISE_EVERY = 3
ADVERT_EVERY = 2
ADVERTISED = Topic.CLOTHES
"""The name of the aim says so too, in `explaining/feed_sentences.py`."""

SPAN = 12
"""Topics are counted over so many clips. It is also the length of each later run."""
FULL_LENGTH = 36
"""The length of a first run, which takes about three minutes."""
SHORT_LENGTH = len(Topic) + SPAN
"""The same on a shared tablet or on the projector: each topic once, and then one span."""


class Tap(NamedTuple):
    """A clip that was shown, and whether it was watched."""

    topic: Topic
    watched: bool


class Feed(NamedTuple):
    """One run of one viewer. It is stored as JSON, so the fields' order is part of the format."""

    run: Run
    aim: Aim
    length: int
    taps: tuple[Tap, ...] = ()
    guess: Aim | None = None
    """After a first run, the half that the pupil believes they were in."""

    @property
    def is_over(self) -> bool:
        return len(self.taps) >= self.length

    def with_tap(self, tap: Tap) -> "Feed":
        return self._replace(taps=(*self.taps, tap))

    @classmethod
    def restored(cls, stored: list) -> "Feed":
        run, aim, length, taps, guess = stored
        shown = tuple(Tap(Topic(topic), bool(watched)) for topic, watched in taps)
        return cls(Run(run), Aim(aim), int(length), shown, None if guess is None else Aim(guess))


Feeds = tuple[Feed, ...]
"""One viewer's feeds, in the order of their runs."""


def feed_in(feeds: Feeds, run: Run | None) -> Feed | None:
    return next((feed for feed in feeds if feed.run == run), None)


def with_feed(feeds: Feeds, new: Feed) -> Feeds:
    """Add a feed, in place of any that is of the same run."""
    others = [feed for feed in feeds if feed.run != new.run]
    return tuple(sorted([*others, new], key=lambda feed: feed.run))


def history(feeds: Feeds, run: Run) -> list[Tap]:
    """All the viewer's taps, up to the latest of this run."""
    return [tap for feed in feeds if feed.run <= run for tap in feed.taps]


class Belief(NamedTuple):
    """What the computer remembers of one topic."""

    topic: Topic
    watched: int
    shown: int

    @property
    def points(self) -> int:
        skipped = self.shown - self.watched
        return self.watched - skipped


def beliefs(taps: Sequence[Tap]) -> list[Belief]:
    """Count each topic's last clips. The most points come first, and then the longest wait."""
    found = []
    for topic in _by_waiting(taps):
        remembered = [tap.watched for tap in taps if tap.topic is topic][-REMEMBERED:]
        found.append(Belief(topic, watched=sum(remembered), shown=len(remembered)))
    return sorted(found, key=lambda belief: -belief.points)


def _by_waiting(taps: Sequence[Tap]) -> list[Topic]:
    """The topics, from the one that was shown longest ago to the one that was shown last."""
    last_shown = {tap.topic: place for place, tap in enumerate(taps)}
    return sorted(Topic, key=lambda topic: last_shown.get(topic, -1))


class Why(Enum):
    """The reason for a clip."""

    NOT_TRIED = auto()
    BY_LOT = auto()
    MOST_POINTS = auto()
    LONGEST_WAIT = auto()
    PAID_FOR = auto()


class Clip(NamedTuple):
    """The next thing that a feed shows."""

    belief: Belief
    """Its topic, with what the computer remembers of that."""
    why: Why
    picture: int
    """Which of the topic's pictures it has."""

    @property
    def topic(self) -> Topic:
        return self.belief.topic


def next_clip(feeds: Feeds, feed: Feed, viewer: str) -> Clip:
    """Choose the next clip of one of a viewer's `feeds`.

    `viewer` is any text that is the viewer's own. It seeds the lots, so asking twice gives the same
    clip.
    """
    taps = history(feeds, feed.run)
    believed = beliefs(taps)
    lots = Random(f"{viewer} {len(taps)}")
    topic, why = _next_topic(feed, taps, favourite=believed[0].topic, lots=lots)
    belief = next(each for each in believed if each.topic is topic)
    return Clip(belief, why, picture_after(taps, topic, viewer))


def _next_topic(
    feed: Feed, taps: Sequence[Tap], favourite: Topic, lots: Random
) -> tuple[Topic, Why]:
    """Apply the feed's aim. All aims begin alike, so the first clips give no half away."""
    tried = {tap.topic for tap in taps}
    if untried := [topic for topic in Topic if topic not in tried]:
        return lots.choice(untried), Why.NOT_TRIED

    place = len(feed.taps) + 1
    if feed.aim is Aim.CHANCE:
        return lots.choice(list(Topic)), Why.BY_LOT
    if feed.aim is Aim.VARIETY:
        return _by_waiting(taps)[0], Why.LONGEST_WAIT
    if feed.aim is Aim.SURPRISES and place % SURPRISE_EVERY == 0:
        return lots.choice([topic for topic in Topic if topic is not favourite]), Why.BY_LOT
    if feed.aim is Aim.ADVERT and place % ADVERT_EVERY == 0:
        return ADVERTISED, Why.PAID_FOR
    return favourite, Why.MOST_POINTS


def picture_after(taps: Sequence[Tap], topic: Topic, viewer: str) -> int:
    """The topic's picture that follows these taps. None comes again until all have been shown."""
    order = list(range(PICTURES_OF_A_TOPIC))
    Random(f"{viewer} {topic}").shuffle(order)
    shown = sum(tap.topic is topic for tap in taps)
    return order[shown % PICTURES_OF_A_TOPIC]


def scrolled(feeds: Feeds, feed: Feed, viewer: str, liking: dict[Topic, float]) -> Feeds:
    """Let a made-up viewer finish a feed. They watch each topic with the chance in `liking`."""
    lots = Random(f"{viewer} taps {feed.run}")
    feeds = with_feed(feeds, feed)
    while not feed.is_over:
        topic = next_clip(feeds, feed, viewer).topic
        feed = feed.with_tap(Tap(topic, watched=lots.random() < liking[topic]))
        feeds = with_feed(feeds, feed)
    return feeds
