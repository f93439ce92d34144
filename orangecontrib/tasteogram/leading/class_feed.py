"""The one feed that a class with no tablets steers together, by a show of hands."""

from dataclasses import replace
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.experiments.feed import (
    AIMS_OF_RUN,
    SHORT_LENGTH,
    SPAN,
    Aim,
    Clip,
    Feed,
    Feeds,
    Run,
    Tap,
    feed_in,
    next_clip,
    with_feed,
)

WATCH, SKIP, UNDO = "watch", "skip", "undo"
KEYS = {WATCH: 1, SKIP: 2, UNDO: 3}


class Move(NamedTuple):
    """One press of a button: WATCH, SKIP, UNDO, or the aim with which a later run begins."""

    run: Run
    place: int
    """How many taps the feed had when the button was drawn, so that a double press counts once."""
    word: str

    @property
    def key(self) -> int:
        """The digit that makes this move. It never changes, or a press too many would undo one."""
        if self.word in KEYS:
            return KEYS[self.word]
        return 1 + AIMS_OF_RUN[self.run].index(Aim(self.word))

    def __str__(self) -> str:
        return f"{self.run:d} {self.place} {self.word}"

    @classmethod
    def read(cls, text: str) -> "Move":
        run, place, word = text.split()
        return cls(Run(int(run)), int(place), word)


def feed_of_class(survey: Contents, run: Run) -> Feed | None:
    """The class's feed in this run; None while a later run still needs its aim."""
    feed = feed_in(survey.bookmark.class_feeds, run)
    if feed is None and run is Run.FIRST:
        return Feed(run, Aim.WATCHING, SHORT_LENGTH)
    return feed


def clip_of_class(survey: Contents, feed: Feed) -> Clip:
    return next_clip(survey.bookmark.class_feeds, feed, viewer=survey.token)


def moves(survey: Contents, run: Run) -> list[Move]:
    """List what the class can do now."""
    feed = feed_of_class(survey, run)
    if feed is None:
        return [Move(run, 0, aim) for aim in AIMS_OF_RUN[run]]
    words = [] if feed.is_over else [WATCH, SKIP]
    if feed.taps or run is not Run.FIRST:
        words.append(UNDO)
    return [Move(run, len(feed.taps), word) for word in words]


def steer(survey: Contents, move: Move) -> Contents:
    """Make a move, unless it is one that the class cannot make any more."""
    if move not in moves(survey, move.run):
        return survey
    bookmark = survey.bookmark._replace(class_feeds=_after(survey, move))
    return replace(survey, bookmark=bookmark)


def _after(survey: Contents, move: Move) -> Feeds:
    feeds = survey.bookmark.class_feeds
    feed = feed_of_class(survey, move.run)
    if feed is None:
        return with_feed(feeds, Feed(move.run, Aim(move.word), SPAN))
    if move.word != UNDO:
        tap = Tap(clip_of_class(survey, feed).topic, watched=move.word == WATCH)
        return with_feed(feeds, feed.with_tap(tap))
    if feed.taps:
        return with_feed(feeds, feed._replace(taps=feed.taps[:-1]))
    return tuple(each for each in feeds if each.run != move.run)  # its aim can be chosen again
