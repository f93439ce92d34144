"""The made-up class of a rehearsal, which answers whatever it is asked."""

from dataclasses import replace
from random import Random

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.classroom.changes import answering, round_changes, scrolling
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.classroom.lesson_state import CHOICES
from orangecontrib.tasteogram.classroom.rules import MOST_STARS
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets import UNTIDY_CLASS
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.experiments.feed import (
    AIMS_OF_RUN,
    Aim,
    Run,
    Topic,
    feed_in,
    scrolled,
)
from orangecontrib.tasteogram.i18n import in_language
from orangecontrib.tasteogram.reading import read
from orangecontrib.tasteogram.teaching.tracks import track_for

RIGHT_REPLIES = 0.7
"""The share of the exit questions that a made-up pupil is sure of. The others are guessed."""
KNOWN_CARDS = 0.2
"""The share of the other cards that a made-up pupil gives stars to."""
LIKINGS = (0.9, 0.7, 0.4, 0.3, 0.3, 0.2, 0.2, 0.1)
"""How often a made-up pupil watches their favourite topic, their second, and so on."""


def made_up_class(has_stars: bool, language: str) -> Preferences:
    data = retitled(read(UNTIDY_CLASS.source), language)
    if has_stars:
        data = _with_stars(data)
    return replace(data, class_key=in_language(data.class_key, language))


def _with_stars(data: Preferences) -> Preferences:
    """Let each pupil give four or five stars to their picks, and fewer to some other cards."""
    random = np.random.default_rng(0)
    shape = data.values.shape
    is_picked = data.picks.toarray() > 0
    is_known = is_picked | (random.random(shape) < KNOWN_CARDS)
    high = random.integers(4, MOST_STARS + 1, shape)
    low = np.round(1 + 2 * _nearness(data) + random.random(shape))
    stars = np.where(is_picked, high, low) * is_known
    return replace(data, values=sp.csr_matrix(stars), rated=True, chosen_scale=(1.0, MOST_STARS))


def _nearness(data: Preferences) -> np.ndarray:
    """People by items, from 0 to 1: how much a new card's fans picked as a pupil did."""
    # Items by items: the share of the second one's fans who also picked the first.
    shared_fans = (data.picks.T @ data.picks).toarray() / np.maximum(data.popularity, 1)
    nearness = np.where(data.picks.toarray(), 0, data.picks @ shared_fans)
    return nearness / np.maximum(nearness.max(axis=1, keepdims=True), 1)


def answered(lesson: Contents) -> Contents:
    """Let the made-up pupils answer what the tablets now ask. The dice are the same each time."""
    if any(map(lesson.has_test, lesson.counted)) and not lesson.tallies():
        lesson = _with_likes(lesson)
    if lesson.is_asking:
        lesson = _with_replies(lesson)
    for answer in lesson.counted:
        if scrolling.has_clips(lesson, answer):
            lesson = _with_feed(lesson, answer)
    return lesson


def _with_feed(lesson: Contents, answer: Answer) -> Contents:
    """Let one pupil scroll through the feed that is on, by the same rules as on a tablet."""
    run = lesson.feed_run
    assert run is not None
    aim = AIMS_OF_RUN[run][answer.id % len(AIMS_OF_RUN[run])]
    lesson = scrolling.start(lesson, answer.id, run, aim, is_shared=False)
    answer = lesson.answer_to_change(answer.id)
    feed = feed_in(answer.feeds, run)
    assert feed is not None

    liking = liking_of(answer.name)
    if run is Run.BURSTING and aim is Aim.WATCHING:  # they try to like what they do not
        liking = {topic: 0.5 * (1 - chance) for topic, chance in liking.items()}
    feeds = scrolled(answer.feeds, feed, scrolling.viewer_of(lesson, answer), liking)
    lesson = lesson.with_answer(answer._replace(feeds=feeds))

    # A first run is not finished until its pupil has guessed their half. No slide shows the guess.
    return scrolling.guess(lesson, answer.id, aim)


def liking_of(name: str) -> dict[Topic, float]:
    """Make up how often the pupil with this name watches each topic."""
    return dict(zip(Random(name).sample(list(Topic), len(Topic)), LIKINGS))


def _with_likes(lesson: Contents) -> Contents:
    """Answer the blind test.

    A pupil likes a card the more often, the more its fans picked as they did.
    """
    assert lesson.open_round is not None
    data = lesson.data()
    random = np.random.default_rng(0)
    chances = 0.25 + 0.6 * _nearness(data)

    judged = lesson
    for answer in filter(lesson.has_test, lesson.counted):
        own_chances = chances[data.people.position[answer.name]]
        likes = {
            offer.card: bool(random.random() < own_chances[offer.card - 1])
            for offer in lesson.to_judge(answer)
        }
        judged = round_changes.judge(judged, answer.id, lesson.open_round, likes)
    if lesson.bookmark.with_tablets:
        return judged
    # On paper, only the nameless tallies reach the computer.
    return round_changes.change_round(lesson, {"tallies": tuple(judged.tallies())})


def _with_replies(lesson: Contents) -> Contents:
    """Answer the exit questions, mostly rightly."""
    random = np.random.default_rng(0)
    questions = track_for(lesson.rules.stars).questions
    for answer in lesson.counted:
        choices = [
            question.right if random.random() < RIGHT_REPLIES else int(random.integers(CHOICES))
            for question in questions
        ]
        lesson = answering.reply(lesson, answer.id, choices)
    return lesson
