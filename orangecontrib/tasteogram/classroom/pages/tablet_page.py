"""From what the class is doing, and whose turn it is, to the page that a tablet shows."""

import zlib
from typing import Any, NamedTuple

from orangecontrib.tasteogram.classroom.changes.round_changes import too_late
from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.classroom.pages.turns import Step, Tablet, Turn
from orangecontrib.tasteogram.classroom.projector import OwnLists
from orangecontrib.tasteogram.classroom.pupil_names import numbered, only_letters
from orangecontrib.tasteogram.i18n import _, language
from orangecontrib.tasteogram.teaching.script import Activity
from orangecontrib.tasteogram.teaching.tracks import track_for


class Page(NamedTuple):
    template: str
    details: dict[str, Any]
    """All that it shows, other than the cards of a form and what has been filled in."""

    @property
    def checksum(self) -> str:
        """By which an open page finds out that it is no longer this one."""
        return str(zlib.crc32(repr(self).encode()))


def language_on(survey: Contents, tablet: Tablet, turn: Turn | None) -> str:
    """A language stays with the pupil who chose it, so the next one starts in the class's.

    Between turns, a tablet that only one pupil uses waits in theirs.
    """
    if turn and turn.answer:
        return tablet.languages.get(turn.answer.id, survey.rules.language)
    if tablet.next_language:
        return tablet.next_language
    own = tablet.own_answers(survey)
    if turn or _starts_at_form(survey, tablet) or len(own) != 1:
        return survey.rules.language
    return tablet.languages.get(own[0].id, survey.rules.language)


def page_of(lists: OwnLists, tablet: Tablet, turn: Turn | None) -> Page:
    survey = lists.survey
    if turn and (answer := turn.answer_in(survey)):
        template, details = _personal(lists, tablet, turn.step, answer)
    elif turn or _starts_at_form(survey, tablet):
        template, details = "form", _form(survey, tablet)
    else:
        template, details = "turns", _turns(survey, tablet)
    is_on = survey.results or survey.open_round is not None or survey.is_asking
    about = {"rules": survey.rules, "title": survey.name, "is_on": is_on, "spoken": language()}
    return Page(template, about | details)


def _starts_at_form(survey: Contents, tablet: Tablet) -> bool:
    """Once the class has gone on, a tablet that has answered waits instead."""
    return survey.rules.is_open and not (survey.has_gone_on and tablet.own_answers(survey))


def _form(survey: Contents, tablet: Tablet) -> dict[str, Any]:
    has_answered, has_news = bool(tablet.own_answers(survey)), bool(tablet.in_line(survey))
    can_leave = not _starts_at_form(survey, tablet)
    return {"has_answered": has_answered, "has_news": has_news, "can_leave": can_leave}


def _turns(survey: Contents, tablet: Tablet) -> dict[str, Any]:
    own, names = tablet.own_answers(survey), _button_names(survey, tablet)
    return {
        "turns": [(answer.id, names[answer.id]) for answer in tablet.in_line(survey)],
        "has_answered": bool(own),
        "has_unchecked": any(answer.id not in names for answer in own),
    }


def _personal(
    lists: OwnLists, tablet: Tablet, step: Step, answer: Answer
) -> tuple[str, dict[str, Any]]:
    survey = lists.survey
    if step is Step.OWN_PAGE:
        names = _button_names(survey, tablet)
        name = names.get(answer.id) or _public_name(survey, answer)
        about = {"who": answer.id, "whose": name, "is_shared": list(names) != [answer.id]}
        if asked := survey.to_judge(answer):
            cards = [survey.shown_cards[offer.card - 1] for offer in asked]
            return "test", about | {"cards": cards, "round": survey.open_round}
        if survey.has_questions(answer):
            return "questions", about | {"cards": track_for(survey.rules.stars).questions}
        if survey.results:
            found = lists.of(answer) if answer in survey.counted else None
            return "list", about | {"found": found, "alias": lists.alias(answer)}
        if survey.shows_own_picks:
            return "picks", about | {"picks": answer.picks}
        if survey.shows_neighbors:
            at_table = survey.bookmark.activity is Activity.TABLE_NEIGHBORS
            names_shown = lists.neighbors_of(answer, at_table) if answer in survey.counted else None
            details = {"names": names_shown, "at_table": at_table, "alias": lists.alias(answer)}
            return "neighbors", about | details
        has_judged = survey.open_round in {offer.round for offer in answer.offers}
        has_replied = answer.id in survey.exit_answers.given_by
        return "saved", about | {"has_judged": has_judged or has_replied}

    about = {"who": answer.id, "whose": answer.typed or answer.name, "is_shared": True}
    if step is Step.CHANGING:
        return "form", about | {"picks": answer.picks}
    is_animal = not survey.pupils and answer in survey.unchecked  # or it would give the list away
    return "thanks", about | {
        "picks": answer.picks,
        "is_correction": answer.replaces is not None,
        "secret": next(iter(survey.secrets_of(answer)), ""),
        "animal": survey.names[answer.id] if is_animal else "",
    }


def _button_names(survey: Contents, tablet: Tablet) -> dict[int, str]:
    """By id, for each of the tablet's pupils; no two are the same."""
    names: dict[int, str] = {}
    for answer in tablet.pupils(survey):
        names[answer.id] = numbered(_public_name(survey, answer), names.values())
    return names


def _public_name(survey: Contents, answer: Answer) -> str:
    """Neither a name that nobody has checked, nor the class list's spelling of one."""
    if (name := survey.names[answer.id]) != answer.name:
        return f"{name} ({only_letters(answer.name)[:1].upper()}…)"
    return only_letters(answer.typed) if answer.typed and name in survey.pupils else name


def lost_work(turn: Turn, survey: Contents) -> str:
    """What to tell the pupil, if their turn has ended with something unsent; or ""."""
    if turn.step is Step.CHANGING:
        return _("The picks were not changed. The first ones count.")
    if turn.step is not Step.OWN_PAGE or turn.answer is None:
        return ""
    answer = survey.answer(turn.answer.id) or turn.answer
    unsent = {offer.round for offer in answer.offers if offer.liked is None}
    had_test = turn.phase.open_round in unsent
    return str(too_late()) if had_test and turn.phase.open_round != survey.open_round else ""
