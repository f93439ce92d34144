"""Where a lesson's state is kept. At any moment it has one keeper, and nothing is kept twice.

A class with a survey has its lesson in the survey's store. Any other (one from a file, one still to
be started, or a rehearsal) has it in memory, in a `Contents` like any other. A workflow saves that
part of it which has no names.
"""

import json
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from typing import Any

from orangecontrib.tasteogram.classroom.contents import Answer, Card, Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.lesson_state import QUESTIONS, Bookmark, Round
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey import Details
from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.feed import Feed
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.storage.without_names import without_names


class InMemoryHost:
    """Keeps a lesson as a `Host` keeps a survey: changes are made in turn, off the GUI thread."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self._thread = ThreadPoolExecutor(1, "lesson")

    def change(
        self, how: Callable[[Contents, *Details], Contents], *details: *Details
    ) -> Future[Contents]:
        def apply() -> Contents:
            self.contents = how(self.contents, *details)
            return self.contents

        return self._thread.submit(apply)


def class_checksum(data: Preferences) -> int:
    """Tell one class from another, so that one's tallies are not taken for the other's."""
    data = data.in_name_order()
    return zlib.crc32(repr((data.people, data.items)).encode(errors="replace"))


def with_class(lesson: Contents, data: Preferences, rules: Rules, is_under_way: bool) -> Contents:
    """Put these pupils and cards into a lesson in memory.

    Another class loses the blind test's rounds. But while the lesson `is_under_way`, a change in
    the class is only a latecomer.
    """
    token = str(class_checksum(data))
    answers: list[Answer] = []
    for person in data.people.order.tolist():
        items, values = row_of(data.values, person)
        picks = dict(zip((items + 1).tolist(), values.tolist()))
        answers.append(Answer(len(answers) + 1, data.people[person], picks, accepted=True))
    if not (is_under_way or token == lesson.token):
        lesson = replace(lesson, rounds=())
    return replace(
        lesson,
        token=token,
        cards=tuple(Card(number, title, "", "") for number, title in enumerate(data.items, 1)),
        rules=rules,
        pupils=tuple(data.with_absent().people),
        answers=tuple(answers),
    )


def lesson_from_settings(
    left_out: tuple[str, ...], with_tablets: bool, noted: dict[str, Any]
) -> Contents:
    """Make a lesson of a workflow's settings, where `noted` comes from `progress_to_save`.

    It has no pupils and no cards until `with_class` gives it some.
    """
    counted = noted.get("hands", {})
    hands = tuple(tuple(counted.get(question, ())) for question in range(QUESTIONS))
    feeds = tuple(map(Feed.restored, noted.get("feeds", ())))
    slide = noted.get("slide", "")
    bookmark = Bookmark(slide, tuple(left_out), with_tablets, hands=hands, class_feeds=feeds)
    rules = Rules(least=1, most=1)
    lesson = Contents(token="", made=date.today(), cards=(), rules=rules, bookmark=bookmark)
    for checksum, stored in noted.get("on_paper", {}).items():  # there is at most one
        lesson = replace(lesson, token=str(checksum), rounds=(Round.restored(stored),))
    return lesson


def progress_to_save(lesson: Contents) -> dict[str, Any]:
    """What a workflow saves of a lesson in memory, as literals with no pupil's name in them."""
    bookmark = lesson.bookmark
    noted: dict[str, Any] = {"slide": bookmark.slide}
    noted["hands"] = {
        question: list(counts) for question, counts in enumerate(bookmark.hands) if counts
    }
    if lesson.rounds:
        as_plain_lists = json.loads(json.dumps(lesson.rounds[-1]))
        noted["on_paper"] = {int(lesson.token): as_plain_lists}
    if bookmark.class_feeds:
        noted["feeds"] = json.loads(json.dumps(bookmark.class_feeds))
    if lesson.seats:
        noted["saved_groups"] = without_names(lesson.seats)
    return noted


class LessonStorage:
    """Knows which keeper has the lesson: a rehearsal's, the survey's host, or its own in memory."""

    def __init__(
        self, left_out: tuple[str, ...], with_tablets: bool, noted: dict[str, Any]
    ) -> None:
        """The arguments are a workflow's settings, as `saved` gave them."""
        self.host: Host | None = None
        """The host of the class's survey, if it has one."""
        self.own = InMemoryHost(lesson_from_settings(left_out, with_tablets, noted))
        """The keeper for a class that has no survey."""
        self.rehearsal: InMemoryHost | None = None
        self.saved_groups: dict[str, list[int]] = noted.get("saved_groups", {})

    @property
    def keeper(self) -> Host | InMemoryHost:
        return self.rehearsal or self.host or self.own

    @property
    def contents(self) -> Contents:
        """The real lesson's state, also during a rehearsal."""
        return (self.host or self.own).contents

    @property
    def is_deleted(self) -> bool:
        return self.host is not None and self.host.survey.is_deleted

    def rehearse(self) -> None:
        self.rehearsal = self._blank_with_this_plan()

    def follow(self, host: Host | None) -> Future[Contents] | None:
        """Turn to another survey, or to none. Returns the change that this makes to it, if any.

        A survey goes on where it stopped. One that has not begun gets the present plan.
        """
        earlier = self.contents.bookmark
        self.own = self._blank_with_this_plan()
        self.host = host
        self.saved_groups = {}
        if host is None or _taking_over(host.contents, earlier) == host.contents:
            return None
        return host.change(_taking_over, earlier)

    def _blank_with_this_plan(self) -> InMemoryHost:
        plan = self.contents.bookmark
        return InMemoryHost(lesson_from_settings(plan.left_out, plan.with_tablets, {}))

    def saved(self) -> tuple[tuple[str, ...], bool, dict[str, Any]]:
        """The settings for a workflow, which `__init__` takes again."""
        plan = self.contents.bookmark
        noted = {"saved_groups": self.saved_groups} | progress_to_save(self.own.contents)
        return plan.left_out, plan.with_tablets, noted


def _taking_over(survey: Contents, earlier: Bookmark) -> Contents:
    """Give a survey what it should inherit from the lesson that was open `earlier`."""
    if not survey.bookmark.slide:
        return actions.set_plan(survey, earlier.left_out, earlier.with_tablets)
    # Up to version 5 of the store, a survey's counts of hands were saved in the workflow.
    if earlier.slide == survey.bookmark.slide and not any(survey.bookmark.hands):
        return actions.with_bookmark(survey, hands=earlier.hands)
    return survey
