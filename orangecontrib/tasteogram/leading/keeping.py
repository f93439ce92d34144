"""Who keeps the lesson's state. At any moment there is one keeper, and nothing is kept twice."""

from concurrent.futures import Future
from typing import Any

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.host import Host
from orangecontrib.tasteogram.classroom.lesson_state import Bookmark
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.without_survey import InMemory, noted_of, opened


class Keeping:
    def __init__(
        self, left_out: tuple[str, ...], with_tablets: bool, noted: dict[str, Any]
    ) -> None:
        """From a workflow's settings."""
        self.host: Host | None = None
        """Of the class's survey, if it has one."""
        self.own = InMemory(opened(left_out, with_tablets, noted))
        """For a class that has none."""
        self.rehearsal: InMemory | None = None
        self.saved_groups: dict[str, list[int]] = noted.get("saved_groups", {})

    @property
    def keeper(self) -> Host | InMemory:
        return self.rehearsal or self.host or self.own

    @property
    def contents(self) -> Contents:
        """Of the real lesson, also during a rehearsal."""
        return (self.host or self.own).contents

    @property
    def is_deleted(self) -> bool:
        return self.host is not None and self.host.survey.is_deleted

    def rehearse(self) -> None:
        self.rehearsal = self._blank_with_this_plan()

    def follow(self, host: Host | None) -> Future[Contents] | None:
        """Another survey goes on where it stopped. One that has not begun gets the present plan."""
        earlier = self.contents.bookmark
        self.own = self._blank_with_this_plan()
        self.host, self.saved_groups = host, {}
        if host is None or _taking_over(host.contents, earlier) == host.contents:
            return None
        return host.change(_taking_over, earlier)

    def _blank_with_this_plan(self) -> InMemory:
        plan = self.contents.bookmark
        return InMemory(opened(plan.left_out, plan.with_tablets, {}))

    def saved(self) -> tuple[tuple[str, ...], bool, dict[str, Any]]:
        """The settings for a workflow. A survey keeps the rest itself."""
        plan = self.contents.bookmark
        noted = {"saved_groups": self.saved_groups} | noted_of(self.own.contents)
        return plan.left_out, plan.with_tablets, noted


def _taking_over(survey: Contents, earlier: Bookmark) -> Contents:
    if not survey.bookmark.slide:
        return actions.set_plan(survey, earlier.left_out, earlier.with_tablets)
    # Up to version 5 of the store, a survey's counts of hands were saved in the workflow.
    if earlier.slide == survey.bookmark.slide and not any(survey.bookmark.hands):
        return actions.marked(survey, hands=earlier.hands)
    return survey
