"""What a pupil's feed does to a survey: starting it, tapping, and guessing one's half.

A tap that no longer fits, because it came twice or the lesson has gone on, changes nothing. So the
strips on the projector never change while the class looks at them.
"""

from random import Random

from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.experiments.feed import (
    AIMS_OF_RUN,
    FULL_LENGTH,
    SHORT_LENGTH,
    SPAN,
    Aim,
    Clip,
    Feed,
    Run,
    Tap,
    feed_in,
    next_clip,
    with_feed,
)
from orangecontrib.tasteogram.teaching.script import Activity


def has_clips(survey: Contents, answer: Answer) -> bool:
    """Whether the tablets have a feed that this pupil has yet to start or to finish."""
    if survey.activity is not Activity.FEED or answer not in survey.counted:
        return False
    feed = feed_in(answer.feeds, survey.feed_run)
    return feed is None or not feed.is_over


def is_unfinished(survey: Contents, answer: Answer) -> bool:
    """Whether the pupil has clips left, or has yet to guess their half."""
    feed = feed_in(answer.feeds, survey.feed_run)
    return has_clips(survey, answer) or (feed is not None and can_guess(survey, feed))


def viewer_of(survey: Contents, answer: Answer) -> str:
    """What seeds the lots of this pupil's feed."""
    return f"{survey.token} {answer.id}"


def clip_for(survey: Contents, answer: Answer, feed: Feed) -> Clip:
    return next_clip(answer.feeds, feed, viewer_of(survey, answer))


def start(survey: Contents, answer_id: int, run: int, chosen: str, is_shared: bool) -> Contents:
    """Start a pupil's feed with the aim that they have `chosen`; in the first run, by lot.

    `is_shared` says whether others wait for the tablet.
    """
    answer = _scroller(survey, answer_id, run)
    if answer is None or feed_in(answer.feeds, survey.feed_run):
        return survey
    if run == Run.FIRST:
        length = SHORT_LENGTH if is_shared else FULL_LENGTH
        return _with(survey, answer, Feed(Run.FIRST, _half_by_lot(survey, answer, length), length))
    if chosen not in AIMS_OF_RUN[Run(run)]:
        return survey
    return _with(survey, answer, Feed(Run(run), Aim(chosen), SPAN))


def _scroller(survey: Contents, answer_id: int, run: int) -> Answer | None:
    """The pupil's answer, if this run takes taps from them now."""
    answer = survey.answer(answer_id)
    is_on = survey.activity is Activity.FEED and run == survey.feed_run
    return answer if is_on and answer in survey.counted else None


def _half_by_lot(survey: Contents, answer: Answer, length: int) -> Aim:
    """Draw lots for a pupil's half, unless one half is smaller: then they join that one.

    So the halves stay even, whoever is away, and each has its share of the short feeds.
    """
    started = [feed for each in survey.counted if (feed := feed_in(each.feeds, Run.FIRST))]
    halves = list(AIMS_OF_RUN[Run.FIRST])
    Random(viewer_of(survey, answer)).shuffle(halves)

    def sizes(aim: Aim) -> tuple[int, int]:
        lengths = [feed.length for feed in started if feed.aim is aim]
        return len(lengths), lengths.count(length)

    return min(halves, key=sizes)


def tap(survey: Contents, answer_id: int, run: int, place: int, watched: bool) -> Contents:
    """Store a Watch or a Skip of the clip at this `place` in a pupil's feed, counted from 0."""
    answer = _scroller(survey, answer_id, run)
    if answer is None:
        return survey
    feed = feed_in(answer.feeds, survey.feed_run)
    if feed is None or feed.is_over or place != len(feed.taps):
        return survey
    topic = clip_for(survey, answer, feed).topic
    return _with(survey, answer, feed.with_tap(Tap(topic, watched)))


def can_guess(survey: Contents, feed: Feed) -> bool:
    is_due = feed.run is Run.FIRST and feed.is_over and feed.guess is None
    return is_due and survey.activity is Activity.FEED


def guess(survey: Contents, answer_id: int, half: str) -> Contents:
    """Store which half a pupil believes they were in. They are then told, so it is final."""
    answer = _scroller(survey, answer_id, Run.FIRST)
    if answer is None or half not in AIMS_OF_RUN[Run.FIRST]:
        return survey
    feed = feed_in(answer.feeds, Run.FIRST)
    if feed is None or not can_guess(survey, feed):
        return survey
    return _with(survey, answer, feed._replace(guess=Aim(half)))


def _with(survey: Contents, answer: Answer, feed: Feed) -> Contents:
    return survey.with_answer(answer._replace(feeds=with_feed(answer.feeds, feed)))
