"""The feed on a tablet: its start, one clip at a time, and the pupil's own strip at the end."""

from typing import Any, NamedTuple

from orangecontrib.tasteogram.classroom.changes import scrolling
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.datasets import clip_picture
from orangecontrib.tasteogram.experiments.feed import (
    AIMS_OF_RUN,
    REMEMBERED,
    Aim,
    Feed,
    Run,
    Topic,
    beliefs,
    feed_in,
    history,
    picture_after,
)
from orangecontrib.tasteogram.explaining.feed_sentences import (
    TOPIC_COLORS,
    aim_name,
    aim_text,
    topic_name,
    why_text,
)

Details = dict[str, Any]
"""The values that a page's template is filled with."""


class Tile(NamedTuple):
    """One picture on its topic's colour, as the templates take it."""

    file: str
    color: str
    name: str

    @classmethod
    def of(cls, topic: Topic, picture: int = 0) -> "Tile":
        return cls(clip_picture(topic, picture).name, TOPIC_COLORS[topic], topic_name(topic))


def feed_page(survey: Contents, answer: Answer) -> tuple[str, Details] | None:
    """The template and the details of the pupil's page; None if the feed has none for them now."""
    if (run := survey.feed_run) is None:
        return None
    feed = feed_in(answer.feeds, run)
    if scrolling.has_clips(survey, answer):
        if feed is None:
            return "feed_start", _start(run)
        return "feed", _clip(survey, answer, feed)
    if feed is not None and feed.taps:
        return "feed_end", _ending(survey, answer, feed)
    return None


def _start(run: Run) -> Details:
    aims = [] if run is Run.FIRST else _aims(run)
    return {"run": int(run), "aims": aims, "is_bursting": run is Run.BURSTING}


def _aims(run: Run) -> list[tuple[str, str, str]]:
    """Each aim of a run: what its button sends, its name, and what it does."""
    return [(str(aim), aim_name(run, aim), aim_text(run, aim)) for aim in AIMS_OF_RUN[run]]


def _clip(survey: Contents, answer: Answer, feed: Feed) -> Details:
    """The details of the next clip. In the first run, a reason would give the pupil's half away."""
    clip = scrolling.clip_for(survey, answer, feed)
    return {
        "run": int(feed.run),
        "place": len(feed.taps),
        "length": feed.length,
        "clip": Tile.of(clip.topic, clip.picture),
        "why": "" if feed.run is Run.FIRST else why_text(clip),
        "playing": _just_watched(survey, answer, feed),
    }


def _just_watched(survey: Contents, answer: Answer, feed: Feed) -> Tile | None:
    """The last clip, if it was watched. It plays for a moment, over the next one."""
    if not feed.taps or not feed.taps[-1].watched:
        return None
    *earlier, last = history(answer.feeds, feed.run)
    viewer = scrolling.viewer_of(survey, answer)
    return Tile.of(last.topic, picture_after(earlier, last.topic, viewer))


def _ending(survey: Contents, answer: Answer, feed: Feed) -> Details:
    """The details of the last page. The half, and the reason, wait until the pupil has guessed."""
    is_guessing = scrolling.can_guess(survey, feed)
    tried = [each for each in beliefs(history(answer.feeds, feed.run)) if each.shown]
    details: Details = {
        "strip": [(Tile.of(tap.topic), tap.watched) for tap in feed.taps],
        "beliefs": [(Tile.of(each.topic), each) for each in tried],
        "remembered": REMEMBERED,
        "halves": _aims(Run.FIRST) if is_guessing else [],
    }
    if is_guessing:
        return details
    recommended = scrolling.clip_for(survey, answer, feed._replace(aim=Aim.WATCHING))
    return details | {
        "is_first": feed.run is Run.FIRST,
        "had_chance": feed.aim is Aim.CHANCE,
        "guessed_right": feed.guess is feed.aim,
        "topics": len({tap.topic for tap in feed.taps}),
        "next_clip": Tile.of(recommended.topic, recommended.picture),
        "why": why_text(recommended),
    }
