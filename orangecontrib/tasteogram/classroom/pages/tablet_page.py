"""From what the class is doing, and whose turn it is, to the page that a tablet shows.

Every pupil's page is chosen here. A new one also goes into the stateful test in
tests/classroom/test_turns.py, and into tests/classroom/page_states.py.
"""

import zlib
from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Answer, Contents
from orangecontrib.tasteogram.classroom.pages.feed_pages import Details, feed_page
from orangecontrib.tasteogram.classroom.pages.turns import Tablet, Turn, TurnStep, unsent_text
from orangecontrib.tasteogram.classroom.projector import OwnLists
from orangecontrib.tasteogram.classroom.pupil_names import numbered, only_letters
from orangecontrib.tasteogram.i18n import language
from orangecontrib.tasteogram.teaching.script import Activity
from orangecontrib.tasteogram.teaching.tracks import track_for


class Page(NamedTuple):
    """What a tablet should show: a template's name, and what goes into it."""

    template: str
    details: Details
    """All that it shows, other than the cards of a form and what has been filled in."""

    @property
    def checksum(self) -> str:
        """An open page sends this back, to find out whether it is still the right one."""
        return str(zlib.crc32(repr(self).encode()))


def language_on(survey: Contents, tablet: Tablet, turn_id: str) -> str:
    """The language of the tablet's page.

    A language stays with the pupil who chose it, so the next one starts in the class's. Between
    turns, a tablet that only one pupil uses waits in theirs.
    """
    turn = tablet.held(turn_id)
    if turn and turn.answer:
        return tablet.languages.get(turn.answer.id, survey.rules.language)
    if code := tablet.language_chosen_in(turn_id):
        return code
    own = tablet.own_answers(survey)
    if turn or survey.is_joining or len(own) != 1:
        return survey.rules.language
    return tablet.languages.get(own[0].id, survey.rules.language)


def page_of(lists: OwnLists, tablet: Tablet, turn: Turn | None) -> Page:
    """Choose the tablet's page: a pupil's own, the form, the secret number, or the names."""
    survey = lists.survey
    if turn and (answer := turn.answer_in(survey)):
        template, details = _personal(lists, tablet, turn.step, answer)
    elif turn or survey.is_joining:
        template = "form"
        details = _form(survey, tablet)
    elif _starts_at_number(survey, tablet):
        return secret_page(survey, tablet)
    else:
        template = "turns"
        details = _turns(survey, tablet)
    return Page(template, _on_every_page(survey) | details)


def secret_page(survey: Contents, tablet: Tablet) -> Page:
    details = {
        "is_first": _starts_at_number(survey, tablet),
        "can_remember": not tablet.answers_sent(survey),
        "note": unsent_text(tablet.tasks, survey),
    }
    return Page("secret", _on_every_page(survey) | details)


def _on_every_page(survey: Contents) -> Details:
    is_on = survey.needs_tablets
    return {"rules": survey.rules, "title": survey.name, "is_on": is_on, "spoken": language()}


def _starts_at_number(survey: Contents, tablet: Tablet) -> bool:
    """Whether to ask for the secret number first.

    After joining, a stranger has most likely picked before.
    """
    return survey.has_gone_on and not tablet.own_answers(survey)


def _form(survey: Contents, tablet: Tablet) -> Details:
    """The details of the empty form."""
    return {
        "has_answered": bool(tablet.own_answers(survey)),
        "has_news": bool(tablet.in_line(survey)),
        "can_leave": not survey.is_joining,
    }


def _turns(survey: Contents, tablet: Tablet) -> Details:
    """The details of the page that asks whose turn it is."""
    own = tablet.own_answers(survey)
    names = _button_names(survey, tablet)
    return {
        "turns": [(answer.id, names[answer.id]) for answer in tablet.in_line(survey)],
        "has_answered": bool(own),
        "has_unchecked": any(answer.id not in names for answer in own),
        "has_locked": any(tablet.is_feed_locked(answer, survey) for answer in own),
        "has_number": tablet.only_pupil(survey) is not None,
        "note": unsent_text(tablet.tasks, survey),
    }


def _personal(
    lists: OwnLists, tablet: Tablet, step: TurnStep, answer: Answer
) -> tuple[str, Details]:
    """The template and the details of a page that belongs to one pupil."""
    survey = lists.survey
    names = _button_names(lists.survey, tablet)
    name = names.get(answer.id) or _public_name(survey, answer)
    if step is TurnStep.OWN_PAGE:
        about = {"who": answer.id, "whose": name, "is_shared": list(names) != [answer.id]}
        template, details = _own_page(lists, answer)
        if template == "feed_start":  # on another day, a tablet does not know who else needs it
            details["may_be_shared"] = not (names or tablet.is_used_by_others(answer, survey))
        return template, about | details

    secret = next(iter(survey.secrets_of(answer)), "")
    if step is TurnStep.NUMBER:
        return "number", {"who": answer.id, "whose": name, "is_shared": True, "secret": secret}
    about = {"who": answer.id, "whose": answer.typed or answer.name, "is_shared": True}
    if step is TurnStep.CHANGING:
        return "form", about | {"picks": answer.picks}
    is_animal = not survey.pupils and answer in survey.unchecked  # or it would give the list away
    return "thanks", about | {
        "picks": answer.picks,
        "is_correction": answer.replaces is not None,
        "secret": secret,
        "animal": survey.names[answer.id] if is_animal else "",
    }


def _own_page(lists: OwnLists, answer: Answer) -> tuple[str, Details]:
    """The template and the details of what the lesson now has for this pupil."""
    survey = lists.survey
    is_counted = answer in survey.counted
    if survey.has_test(answer):
        cards = [survey.shown_cards[offer.card - 1] for offer in survey.to_judge(answer)]
        return "test", {"cards": cards, "round": survey.open_round}
    if survey.has_questions(answer):
        return "questions", {"cards": track_for(survey.rules.stars).questions}
    if survey.results:
        return "list", {
            "found": lists.of(answer) if is_counted else None,
            "alias": lists.alias(answer),
            "can_close": survey.activity is not Activity.LISTS,  # later slides ask about it
        }
    if of_feed := feed_page(survey, answer):
        return of_feed
    if survey.shows_table_picks:
        tablemates = lists.tablemates(answer) if is_counted else []
        return "picks", {
            "picks": answer.picks,
            "tablemates": tablemates,
            "alias": lists.alias(answer),
        }
    if survey.shows_neighbors:
        at_table = survey.activity is Activity.TABLE_NEIGHBORS
        neighbors_of = lists.worksheet_neighbors if at_table else lists.class_neighbors
        names = neighbors_of(answer) if is_counted else None
        return "neighbors", {"names": names, "at_table": at_table, "alias": lists.alias(answer)}
    own_offers = [offer for offer in answer.offers if offer.round == survey.open_round]
    has_judged = any(offer.liked is not None for offer in own_offers)
    return "saved", {"has_judged": has_judged or survey.has_replied(answer)}


def _button_names(survey: Contents, tablet: Tablet) -> dict[int, str]:
    """By an answer's id, the name on the button of each of the tablet's pupils.

    No two are the same.
    """
    names: dict[int, str] = {}
    for answer in tablet.pupils(survey):
        names[answer.id] = numbered(_public_name(survey, answer), names.values())
    return names


def _public_name(survey: Contents, answer: Answer) -> str:
    """What a shared tablet calls a pupil.

    An unchecked name is an animal with an initial. A listed one is spelled as the pupil typed it,
    so that typing names tells nobody how the class list spells them.
    """
    name = survey.names.get(answer.id, "")
    if name != answer.name:
        initial = only_letters(answer.name)[:1].upper()
        return f"{name} ({initial}…)"
    if answer.typed and name in survey.pupils:
        return only_letters(answer.typed)
    return name
