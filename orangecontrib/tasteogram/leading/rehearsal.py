"""The made-up class of a rehearsal, which answers whatever it is asked."""

from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.classroom.changes import answering, round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import CHOICES
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.datasets import UNTIDY_CLASS
from orangecontrib.tasteogram.datasets.titles import retitled
from orangecontrib.tasteogram.i18n import in_language
from orangecontrib.tasteogram.reading import read
from orangecontrib.tasteogram.teaching.tracks import track_for

RIGHT_REPLIES = 0.7
"""The share of the exit questions that a made-up pupil is sure of. The others are guessed."""


def made_up_class(has_stars: bool, language: str) -> Preferences:
    data = retitled(read("sample:small-ratings" if has_stars else UNTIDY_CLASS.source), language)
    return replace(data, class_key=in_language(data.class_key, language))


def answered(lesson: Contents) -> Contents:
    """Let the made-up pupils answer what the tablets now ask. The dice are the same each time."""
    if any(map(lesson.has_test, lesson.counted)) and not lesson.tallies():
        lesson = _with_likes(lesson)
    if lesson.is_asking:
        lesson = _with_replies(lesson)
    return lesson


def _with_likes(lesson: Contents) -> Contents:
    """Answer the blind test.

    A pupil likes a card the more often, the more its fans picked as they did.
    """
    assert lesson.open_round is not None
    data = lesson.data()
    random = np.random.default_rng(0)
    # Items by items: the share of the second one's fans who also picked the first.
    shared_fans = (data.picks.T @ data.picks).toarray() / np.maximum(data.popularity, 1)
    nearness = data.picks @ shared_fans  # people by items
    chances = 0.25 + 0.6 * nearness / np.maximum(nearness.max(axis=1, keepdims=True), 1)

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
