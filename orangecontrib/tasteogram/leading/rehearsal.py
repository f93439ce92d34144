"""The made-up class of a rehearsal, which answers whatever it is asked."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.classroom.changes import answering, round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import CHOICES
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets import UNTIDY_CLASS
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.explaining.pseudonyms import in_language
from orangecontrib.tasteogram.reading import read
from orangecontrib.tasteogram.teaching.tracks import track_for

RIGHT_REPLIES = 0.7
"""The share of the exit questions that a made-up pupil is sure of. The others are guessed."""


def made_up_class(has_stars: bool, language: str) -> Preferences:
    data = retitled(read("sample:small-ratings" if has_stars else UNTIDY_CLASS.source), language)
    return replace(data, class_key=in_language(data.class_key, language))


def answered(lesson: Contents) -> Contents:
    """The dice are the same each time."""
    if any(map(lesson.has_test, lesson.counted)) and not lesson.tallies():
        lesson = _with_likes(lesson)
    if lesson.is_asking:
        lesson = _with_replies(lesson)
    return lesson


def _with_likes(lesson: Contents) -> Contents:
    """A pupil likes a card the more often, the more fans it shares with their picks."""
    assert lesson.open_round is not None
    number, data, random = lesson.open_round, lesson.data(), np.random.default_rng(0)
    together = (data.picks.T @ data.picks).toarray()
    nearness = data.picks @ (together / np.maximum(data.popularity, 1))
    chances = 0.25 + 0.6 * nearness / np.maximum(nearness.max(axis=1, keepdims=True), 1)

    judged = lesson
    for answer in filter(lesson.has_test, lesson.counted):
        own = chances[data.people.position[answer.name]]
        likes = {o.card: bool(random.random() < own[o.card - 1]) for o in lesson.to_judge(answer)}
        judged = round_changes.judge(judged, answer.id, number, likes)
    if lesson.bookmark.with_tablets:
        return judged
    return round_changes.change_round(lesson, {"tallies": tuple(judged.tallies())})


def _with_replies(lesson: Contents) -> Contents:
    random, questions = np.random.default_rng(0), track_for(lesson.rules.stars).questions
    for answer in lesson.counted:
        choices = [
            question.right if random.random() < RIGHT_REPLIES else int(random.integers(CHOICES))
            for question in questions
        ]
        lesson = answering.reply(lesson, answer.id, choices)
    return lesson
