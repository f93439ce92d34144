"""Taking back what the teacher did to answers, while pupils go on sending theirs."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.classroom.pupil_names import same_name_key
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _


class Action(NamedTuple):
    """A button of the teacher's, and the change that it asks for."""

    text: str
    how: Callable[..., Contents]
    details: tuple[Any, ...]


class Undoable:
    """A change that remembers what it did. Give a survey `do`, and later `undo`."""

    def __init__(self, action: Action) -> None:
        self.action = action

    def do(self, survey: Contents) -> Contents:
        self._before = self._after = survey
        self._after = self.action.how(survey, *self.action.details)
        return self._after

    @property
    def has_changed_something(self) -> bool:
        return self._before != self._after

    def undo(self, survey: Contents) -> Contents:
        return _undone(survey, self._before, self._after)


def _undone(now: Contents, before: Contents, after: Contents) -> Contents:
    """Only the answers that differ between `before` and `after` go back to what they were."""
    answers = {answer.id: answer for answer in now.answers}
    is_possible = _asked(now) == _asked(after)
    for answer_id in {answer.id for answer in (*before.answers, *after.answers)}:
        old, new = before.answer(answer_id), after.answer(answer_id)
        if old != new:
            present = answers.pop(answer_id, None)
            is_possible &= _without_offers(present) in (_without_offers(new), _without_offers(old))
            if old is not None:
                answers[answer_id] = old._replace(offers=(present or old).offers)
    survey = replace(now, answers=tuple(answers[each] for each in sorted(answers)))
    if not (is_possible and _is_sound(survey)):
        raise Refusal(_("That can no longer be undone, because the answers have changed since."))
    return survey


def _asked(survey: Contents) -> object:
    """What an answer must fit."""
    return survey.rules.stars, [each.sources for each in survey.rounds]


def _without_offers(answer: Answer | None) -> Answer | None:
    return answer and answer._replace(offers=())


def _is_sound(survey: Contents) -> bool:
    """No two pupils have one name, and each correction has its first answer."""
    names = {same_name_key(answer.name) for answer in survey.first_answers}
    has_firsts = all(survey.answer(answer.replaces) for answer in survey.waiting)
    return has_firsts and len(names) == len(survey.first_answers)
