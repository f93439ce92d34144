"""What becomes of an answer that a pupil sends."""

import hashlib
import json
import re
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Answer, Contents, Picks
from orangecontrib.tasteogram.classroom.pupil_names import (
    letters_key,
    numbered,
    on_list,
    same_name_key,
    tidy_name,
)
from orangecontrib.tasteogram.classroom.rules import MOST_ANSWERS
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

SAME, OTHER = "same", "other"


class Closed(Refusal):
    """No more answers are taken."""


def entry_closed() -> Closed:
    return Closed(_("The survey is closed. Ask your teacher to open it."))


class WhoIsIt(Refusal):
    """A question to the pupil, with the words for answering SAME and OTHER."""

    def __init__(self, question: str, same: str, other: str) -> None:
        super().__init__(question)
        self.replies = {SAME: same, OTHER: other}


class Entry(NamedTuple):
    """A filled-in form."""

    name: str
    picks: Picks
    ticket: str
    """The form's own; with it, the same answer twice is one answer."""
    stars: bool = False
    """Whether the form asked for stars."""
    who: str = ""
    """The reply to `WhoIsIt`."""
    own: Answer | None = None
    """The answer that this tablet has just sent and is changing, with the name as it was typed."""
    tablet: str = ""

    @property
    def receipt(self) -> str:
        sent = [self.ticket, same_name_key(self.name), sorted(self.picks.items())]
        return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


def answered(survey: Contents, entry: Entry) -> Contents:
    """The survey with an answer that has the entry's receipt."""
    if any(answer.receipt == entry.receipt for answer in survey.answers):
        return survey
    if not survey.rules.is_open:
        raise entry_closed()
    name = tidy_name(entry.name)
    survey.rules.check_picks(len(entry.picks) if entry.stars == survey.rules.stars else 0)
    own, typed = (survey.answer(entry.own.id), entry.own.name) if entry.own else (None, "")
    if own is not None and name == tidy_name(typed):
        return survey.with_answer(own._replace(picks=entry.picks, receipt=entry.receipt))

    name = on_list(name, survey.pupils) or name
    others = [answer for answer in survey.counted if answer is not own]
    is_taken = any(same_name_key(answer.name) == same_name_key(name) for answer in others)
    if own is not None and letters_key(entry.name) != letters_key(typed):
        # The next pupil may have pressed Change, and must not overwrite the last one.
        is_own = own.picks == entry.picks if is_taken else _is_same(entry, _changed_name())
        own = own if is_own else None
        others = [answer for answer in survey.counted if answer is not own]
    if own is None and len(survey.answers) >= MOST_ANSWERS:
        raise Closed(_("The survey is full. Tell your teacher."))
    if is_taken and _is_same(entry, _taken_name()):
        first = _likeliest(others, name, entry.picks)
        return _replacing(survey if own is None else survey.without(own.id), first, entry)
    name = numbered(name, (answer.name for answer in others))
    number = survey.last_id + 1 if own is None else own.id
    accepted = name in survey.pupils
    marks, offers = (entry.receipt, entry.tablet), own.offers if own else ()
    return survey.with_answer(Answer(number, name, entry.picks, accepted, None, *marks, offers))


def _is_same(entry: Entry, question: WhoIsIt) -> bool:
    if entry.who not in question.replies:
        raise question
    return entry.who == SAME


def _taken_name() -> WhoIsIt:
    return WhoIsIt(
        _("Someone with this name has answered already. Was it you?"),
        _("Yes, I am changing my picks"),
        _("No, I have the same name"),
    )


def _changed_name() -> WhoIsIt:
    return WhoIsIt(
        _("You have changed the name. Are you the pupil who has just answered?"),
        _("Yes, I am correcting my name"),
        _("No, I am the next pupil"),
    )


def _likeliest(answers: list[Answer], name: str, picks: Picks) -> Answer:
    """Of Ana and Ana (2), the one whose picks these are most like."""
    pattern = re.compile(rf"{re.escape(same_name_key(name))}(\(\d+\))?")
    namesakes = [answer for answer in answers if pattern.fullmatch(same_name_key(answer.name))]
    return max(namesakes, key=lambda answer: len(answer.picks.items() & picks.items()))


def _replacing(survey: Contents, first: Answer, entry: Entry) -> Contents:
    """Anyone can type a name, so the first answer stays until the teacher agrees."""
    for earlier in survey.waiting:
        if earlier.replaces == first.id and earlier.picks == entry.picks:
            survey = survey.without(earlier.id)
    return survey.with_answer(
        Answer(survey.last_id + 1, "", entry.picks, False, first.id, entry.receipt, entry.tablet)
    )
