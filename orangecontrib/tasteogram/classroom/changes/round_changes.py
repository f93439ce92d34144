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
"""By an answer's id, each card's number and its sources."""


def show_results(survey: Contents, shown: bool) -> Contents:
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
    return plan.is_unfinished and BLIND_STEP not in plan.left_out and not survey.rules.stars


def spoiling_text() -> str:
    return _("The blind test is still to come. It is not blind once pupils have seen their lists.")


def results_caption(survey: Contents | None) -> str:
    """Of the button that switches them."""
    return _("Hide Results") if survey and survey.results else _("Show Results")


def dealt(survey: Contents, design: Design, progress: Progress = unwatched) -> DealtCards:
    """Nobody is asked about a card twice."""
    titles = {card.number: card.title for card in survey.shown_cards}
    judged = {
        survey.names[answer.id]: {titles[o.card] for o in answer.offers if o.liked is not None}
        for answer in survey.counted
    }
    earlier_rounds = sum(each.revealed for each in survey.rounds)
    seed = int.from_bytes(survey.token.encode()[:4]) + earlier_rounds
    hands = design.deal(survey.data(), seed, judged, progress)
    numbers = {title: number for number, title in titles.items()}
    return {
        answer.id: [(numbers[title], sources) for title, sources in hands[survey.names[answer.id]]]
        for answer in survey.counted
    }


def start_round(survey: Contents, design: Design, hands: DealtCards) -> Contents:
    """The lists leave the tablets, or pupils could tell the recommended cards."""
    if survey.open_round is not None:
        return resume(survey)
    if len(survey.rounds) >= MOST_ROUNDS:
        message = _("A survey has at most {limit} rounds. Start a new survey for more.")
        raise Refusal(message.format(limit=MOST_ROUNDS))
    if not any(hands.values()):
        raise Refusal(_("There are no cards left to ask about. Start a new survey with more."))
    new = Round(design.sources, design.each, not survey.lists_seen)
    rounds, showings = (*survey.rounds, new), survey.showings + 1
    return hand_out(replace(survey, rounds=rounds, results=False, showings=showings), hands)


def pause(survey: Contents) -> Contents:
    return change_round(survey, {"is_paused": True}) if survey.is_testing else survey


def resume(survey: Contents) -> Contents:
    if survey.open_round is None or survey.is_testing:
        return survey
    survey = replace(survey, results=False, showings=survey.showings + 1)
    return change_round(survey, {"is_paused": False})


def hand_out(survey: Contents, hands: DealtCards) -> Contents:
    """To those who have no cards in the open round, such as latecomers."""
    if (number := survey.open_round) is not None:
        for answer in survey.without_cards:
            offers = (Offer(number, card, sources) for card, sources in hands.get(answer.id, ()))
            survey = survey.with_answer(answer._replace(offers=(*answer.offers, *offers)))
    return survey


def has_latecomers(survey: Contents, design: Design) -> bool:
    """Who can be dealt cards: only by the design that the open round began with."""
    if not survey.without_cards:
        return False
    return (survey.rounds[-1].sources, survey.rounds[-1].each) == (design.sources, design.each)


def too_late() -> Refusal:
    return Refusal(_("The test ended before the answers on this tablet were sent."))


def judge(survey: Contents, answer_id: int, number: int, likes: Mapping[int, bool]) -> Contents:
    """A pupil's answers about all their cards. The first ones count."""
    answer = survey.answer(answer_id)
    offered = [offer for offer in answer.offers if offer.round == number] if answer else []
    if offered and all(offer.liked is not None for offer in offered):
        return survey
    if answer is None or number != survey.open_round or not (asked := survey.to_judge(answer)):
        raise too_late()
    if any(offer.card not in likes for offer in asked):
        raise Refusal(_("Choose an answer under every card, then press Send."))
    offers = (o._replace(liked=likes[o.card]) if o in asked else o for o in answer.offers)
    return survey.with_answer(answer._replace(offers=tuple(offers)))


def change_round(survey: Contents, changes: Mapping[str, Any]) -> Contents:
    """Fields of the last round."""
    last = (each._replace(**changes) for each in survey.rounds[-1:])
    return replace(survey, rounds=(*survey.rounds[:-1], *last))


def call_off(survey: Contents) -> Contents:
    """Forget the open round, and what was answered in it."""
    if survey.open_round is None:
        return survey
    return replace(take_back_cards(survey), rounds=survey.rounds[:-1])


def take_back_cards(survey: Contents) -> Contents:
    """Those of the open round."""
    number = survey.open_round
    answers = (
        answer._replace(offers=tuple(each for each in answer.offers if each.round != number))
        for answer in survey.answers
    )
    return replace(survey, answers=tuple(answers))
