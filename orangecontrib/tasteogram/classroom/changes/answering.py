"""What becomes of an answer that a pupil sends."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Answer, Contents, Picks
from orangecontrib.tasteogram.classroom.lesson_state import CHOICES, QUESTIONS
from orangecontrib.tasteogram.classroom.pupil_names import (
    BadName,
    namesakes,
    numbered,
    on_list,
    same_name_key,
    tidy_name,
)
from orangecontrib.tasteogram.classroom.rules import MOST_ANSWERS
from orangecontrib.tasteogram.classroom.secret_numbers import new_secret
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

SAME, OTHER = "same", "other"


class Closed(Refusal):
    """No more answers are taken."""


def entry_closed() -> Closed:
    return Closed(_("The survey is closed. Ask your teacher to open it."))


class WhoIsIt(Refusal):
    """A question to a pupil whose name is taken, with the words for answering SAME and OTHER."""

    def __init__(self) -> None:
        super().__init__(_("Someone with this name has answered already. Was it you?"))
        self.replies = {
            SAME: _("Yes, I am changing my picks"),
            OTHER: _("No, I have the same name"),
        }


class SentForm(NamedTuple):
    """A filled-in form."""

    name: str
    picks: Picks
    turn: str
    """The form's own id; with it, the same answer twice is one answer."""
    stars: bool = False
    """Whether the form asked for stars."""
    who: str = ""
    """The reply to `WhoIsIt`."""
    tablet: str = ""

    @property
    def receipt(self) -> str:
        sent = [self.turn, same_name_key(self.name), sorted(self.picks.items())]
        return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


def answered(survey: Contents, entry: SentForm) -> Contents:
    """The survey with an answer that has the entry's receipt. No other pupil's is touched."""
    receipt = entry.receipt
    if any(answer.receipt == receipt for answer in survey.answers):
        return survey
    if not survey.rules.is_open:
        raise entry_closed()
    typed = tidy_name(entry.name)
    survey.rules.check_picks(len(entry.picks) if entry.stars == survey.rules.stars else 0)
    name = on_list(typed, survey.pupils) or typed
    if name in namesakes(survey.pupils):  # a list from before such lists were refused
        raise _needs_initial()
    new = Answer(survey.last_id + 1, "", entry.picks, receipt=receipt, tablet=entry.tablet)
    first = next(
        (a for a in survey.first_answers if same_name_key(a.name) == same_name_key(name)), None
    )
    if first is not None and entry.who not in (SAME, OTHER):
        raise WhoIsIt
    if first is not None and entry.who == SAME:
        return _with_correction(survey, new._replace(replaces=first.id, typed=typed))
    if first is not None and survey.pupils:
        raise _needs_initial()  # a number by the order of answering would be on no list or sheet
    name = numbered(name, (answer.name for answer in survey.first_answers))
    if name not in survey.pupils:
        listed = set(survey.pupils)
        _check_room([answer for answer in survey.first_answers if answer.name not in listed])
    return with_secret(survey, new._replace(name=name, accepted=name in survey.pupils, typed=typed))


def _needs_initial() -> BadName:
    return BadName(_("Add the first letter of your surname to your name, then press Send."))


def changed(survey: Contents, answer_id: int, picks: Picks) -> Contents:
    """With other picks for the answer that a tablet has just sent."""
    if not survey.rules.is_open:
        raise entry_closed()
    survey.rules.check_picks(len(picks))
    return survey.with_answer(survey.answer_to_change(answer_id)._replace(picks=picks))


def _with_correction(survey: Contents, new: Answer) -> Contents:
    """Anyone can type a name, so the first answer stays until the teacher agrees."""
    for earlier in survey.waiting:
        is_same_sender = (earlier.replaces, earlier.tablet) == (new.replaces, new.tablet)
        if is_same_sender and earlier.picks == new.picks:
            return survey.with_answer(earlier._replace(receipt=new.receipt))
    _check_room(survey.waiting)
    if new.tablet == survey.answer_to_change(new.replaces).tablet:
        return survey.with_answer(new)  # the pupil keeps the number that they have
    return with_secret(survey, new)


def _check_room(of_its_kind: list[Answer]) -> None:
    """Made-up names can take no listed pupil's place, nor that of a correction."""
    if len(of_its_kind) >= MOST_ANSWERS:
        raise Closed(_("The survey is full. Tell your teacher."))


def with_secret(survey: Contents, new: Answer) -> Contents:
    """The number on the pupil's worksheet if it is still secret, or else a new one."""
    if secret := survey.printed_secrets.get(new.name):
        survey = replace(survey, shown_secrets=(*survey.shown_secrets, secret))
    else:
        taken = {each for answer in survey.answers for each in answer.secrets}
        secret = new_secret({*taken, *survey.shown_secrets, *survey.printed_secrets.values()})
    return survey.with_answer(new._replace(secrets=(secret,)))


def reply(survey: Contents, answer_id: int, choices: Sequence[int | None]) -> Contents:
    """A pupil's answers to all the exit questions. The first ones count."""
    answer = survey.answer_to_change(answer_id)
    if survey.has_replied(answer):
        return survey
    if survey.exit_questions.are_over or answer not in survey.counted:
        raise questions_ended()
    replies = tuple(choice for choice in choices if choice is not None and 0 <= choice < CHOICES)
    if len(replies) != QUESTIONS:
        raise Refusal(_("Choose an answer to every question, then press Send."))
    return survey.with_answer(answer._replace(replies=replies))


def questions_ended() -> Refusal:
    return Refusal(_("The questions ended before the answers on this tablet were sent."))
