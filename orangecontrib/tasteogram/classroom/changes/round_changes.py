"""What showing the results, and a blind test, do to a survey."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import Offer, Round
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.teaching.script import BLIND_STEP

MOST_ROUNDS = 10

DealtCards = Mapping[int, list[tuple[int, tuple[int, ...]]]]
"""By an answer's id, that pupil's cards for a blind test: each card's number, and its sources."""


def show_results(survey: Contents, shown: bool) -> Contents:
    """Put the pupils' lists on the tablets, or take them off.

    A test that is open is then no longer blind.
    """
    if not shown or survey.results:
        return replace(survey, results=shown)
    if survey.open_round is not None:
        survey = change_round(survey, {"blind": False})
    return replace(survey, results=True, showings=survey.showings + 1, lists_seen=True)


def awaits_blind_test(survey: Contents) -> bool:
    """Whether showing the lists now would spoil a test that has begun, or that a lesson plans."""
    if survey.lists_seen:
        return False
    plan = survey.bookmark
    if survey.rounds:
        is_paused_for_good = BLIND_STEP in plan.left_out and not survey.is_testing
        return survey.open_round is not None and not is_paused_for_good
    return plan.is_unfinished and BLIND_STEP not in plan.left_out


def spoiling_text() -> str:
    return _("The blind test is still to come. It is not blind once pupils have seen their lists.")


def results_caption(survey: Contents | None) -> str:
    """The text of the button that shows or hides the lists."""
    return _("Hide Results") if survey and survey.results else _("Show Results")


def dealt(survey: Contents, design: Design, progress: Progress = unwatched) -> DealtCards:
    """Deal each pupil their cards for a blind test. Nobody is asked about a card twice."""
    titles = {card.number: card.title for card in survey.shown_cards}
    numbers = {title: number for number, title in titles.items()}
    already_judged = {
        survey.names[answer.id]: {
            titles[offer.card] for offer in answer.offers if offer.liked is not None
        }
        for answer in survey.counted
    }
    # The dice are the same throughout a round, and others for each round and each survey.
    earlier_rounds = sum(each.revealed for each in survey.rounds)
    seed = int.from_bytes(survey.token.encode()[:4]) + earlier_rounds
    hands = design.deal(survey.data(), seed, already_judged, progress)
    return {
        answer.id: [(numbers[title], sources) for title, sources in hands[survey.names[answer.id]]]
        for answer in survey.counted
    }


def start_round(survey: Contents, design: Design, hands: DealtCards) -> Contents:
    """Begin a blind test.

    The lists leave the tablets, or pupils could tell the recommended cards.
    """
    if survey.open_round is not None:
        return resume(survey)
    if len(survey.rounds) >= MOST_ROUNDS:
        message = _("A survey has at most {limit} rounds. Start a new survey for more.")
        raise Refusal(message.format(limit=MOST_ROUNDS))
    if not any(hands.values()):
        raise Refusal(_("There are no cards left to ask about. Start a new survey with more."))
    new = Round(design.sources, design.each, blind=not survey.lists_seen)
    survey = replace(
        survey, rounds=(*survey.rounds, new), results=False, showings=survey.showings + 1
    )
    return hand_out(survey, hands)


def pause(survey: Contents) -> Contents:
    """Take the open round off the tablets, and keep its answers."""
    return change_round(survey, {"is_paused": True}) if survey.is_testing else survey


def resume(survey: Contents) -> Contents:
    """Put a paused round back on the tablets, in place of the lists."""
    if survey.open_round is None or survey.is_testing:
        return survey
    survey = replace(survey, results=False, showings=survey.showings + 1)
    return change_round(survey, {"is_paused": False})


def hand_out(survey: Contents, hands: DealtCards) -> Contents:
    """Give their cards to those who have none in the open round, such as latecomers."""
    if (number := survey.open_round) is not None:
        for answer in survey.without_cards:
            offers = (Offer(number, card, sources) for card, sources in hands.get(answer.id, ()))
            survey = survey.with_answer(answer._replace(offers=(*answer.offers, *offers)))
    return survey


def has_latecomers(survey: Contents, design: Design) -> bool:
    """Whether anyone lacks cards and can be dealt some.

    That needs the design that the round began with.
    """
    if not survey.without_cards:
        return False
    last = survey.rounds[-1]
    return last.sources == design.sources and last.each == design.each


def too_late() -> Refusal:
    return Refusal(_("The test ended before the answers on this tablet were sent."))


def judge(survey: Contents, answer_id: int, number: int, likes: Mapping[int, bool]) -> Contents:
    """Store which of their cards a pupil likes, in the round with this number.

    Their first answers count.
    """
    answer = survey.answer(answer_id)
    if answer is None:
        raise too_late()
    offered = [offer for offer in answer.offers if offer.round == number]
    if offered and all(offer.liked is not None for offer in offered):
        return survey
    asked = survey.to_judge(answer)
    if number != survey.open_round or not asked:
        raise too_late()
    if any(offer.card not in likes for offer in asked):
        raise Refusal(_("Choose an answer under every card, then press Send."))
    offers = tuple(
        offer._replace(liked=likes[offer.card]) if offer in asked else offer
        for offer in answer.offers
    )
    return survey.with_answer(answer._replace(offers=offers))


def change_round(survey: Contents, changes: Mapping[str, Any]) -> Contents:
    """Change these fields of the last round, if there is one."""
    if not survey.rounds:
        return survey
    *earlier, last = survey.rounds
    return replace(survey, rounds=(*earlier, last._replace(**changes)))


def call_off(survey: Contents) -> Contents:
    """Forget the open round, and what was answered in it."""
    if survey.open_round is None:
        return survey
    return replace(take_back_cards(survey), rounds=survey.rounds[:-1])


def take_back_cards(survey: Contents) -> Contents:
    """Take the open round's cards from everyone, with what was answered about them."""
    number = survey.open_round
    answers = (
        answer._replace(offers=tuple(each for each in answer.offers if each.round != number))
        for answer in survey.answers
    )
    return replace(survey, answers=tuple(answers))
