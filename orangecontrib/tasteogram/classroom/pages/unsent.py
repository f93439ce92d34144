"""Telling a pupil what has become of a test, or of questions, that they opened and did not send."""

from collections.abc import Iterable
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.changes.answering import questions_ended
from orangecontrib.tasteogram.classroom.changes.round_changes import too_late
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.i18n import _


class Task(NamedTuple):
    answer_id: int
    test: int | None
    """The number of its round; None for the exit questions."""

    def is_unsent(self, survey: Contents) -> bool:
        if (answer := survey.answer(self.answer_id)) is None:
            return False
        if self.test is None:
            return not survey.has_replied(answer)
        return any(offer.round == self.test and offer.liked is None for offer in answer.offers)

    def has_ended(self, survey: Contents) -> bool:
        if self.test is None:
            return survey.exit_questions.are_over
        return self.test != survey.open_round

    def is_on(self, survey: Contents) -> bool:
        return survey.is_asking if self.test is None else survey.is_testing


def task_of(answer: Answer, survey: Contents) -> Task | None:
    """The one that the pupil's own page now has."""
    if survey.has_test(answer):
        return Task(answer.id, survey.open_round)
    return Task(answer.id, None) if survey.has_questions(answer) else None


def unsent_text(opened: Iterable[Task], survey: Contents) -> str:
    """It is about the latest of them, and names nobody."""
    for task in reversed([each for each in opened if each.is_unsent(survey)]):
        if task.has_ended(survey):
            return str(questions_ended() if task.test is None else too_late())
        if not task.is_on(survey):
            return _("Your teacher has paused this. Your answers are not sent yet.")
    return ""
