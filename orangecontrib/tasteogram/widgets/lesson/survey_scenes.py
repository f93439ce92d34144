"""The scenes in which the class answers: joining, the blind test and the exit questions."""

from typing import NamedTuple

from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.remote import Choice
from orangecontrib.tasteogram.classroom.rounds import Round
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS, retold
from orangecontrib.tasteogram.explaining.blind_test_sentences import verdict
from orangecontrib.tasteogram.explaining.public_figures import answered_text, count_text
from orangecontrib.tasteogram.explaining.sentences import people_text
from orangecontrib.tasteogram.i18n import _, aside, ngettext
from orangecontrib.tasteogram.signals.surveys import asked_in, is_planned
from orangecontrib.tasteogram.widgets.did_it_work.board import Results
from orangecontrib.tasteogram.widgets.lesson.boards import Asked, Joining, NameLists
from orangecontrib.tasteogram.widgets.lesson.scenes import Maker, Moment, Scene


class Register(NamedTuple):
    survey: Contents
    cards: Preferences


class Tallying(NamedTuple):
    round: Round


class Guessing(NamedTuple):
    round: Round
    answered: str


class Deleting(NamedTuple):
    is_possible: bool


def _who_is_in(now: Moment) -> NameLists:
    names = now.pupils.lists.shown_names.names
    shown = names.at(names.order)
    if (survey := now.survey.contents) is not None:
        shown = [survey.names[answer.id] for answer in survey.counted]
    # An animal that appears as its pupil presses Send would hide nobody.
    return NameLists({people_text(len(shown)): [] if now.pupils.inputs.hide_names else shown})


def on_tablets(now: Moment, *more: str) -> Scene:
    """The link stays in sight, for a tablet that was closed, or is another one today."""
    host, words = now.survey.host, [now.slide.text, *more]
    if host is None or (server := host.server) is None:
        return now.scene(text="\n\n".join(words))
    words.append(_("Is your name not there? Type your secret number."))
    return now.scene(Joining(server.pupil_link, True, "\n\n".join(words)), "")


def _no_survey(now: Moment) -> Scene:
    if is_planned(now.pupils.inputs.table) or now.survey.host is not None:
        text = aside("The survey is not running. Press Esc, and look at Class Survey.")
        return now.scene(text=text)
    text = aside("In the lesson, pupils answer here. This class is simulated.")
    return now.scene(_who_is_in(now), text if now.is_rehearsal else "")


def code(now: Moment) -> Scene:
    host, survey = now.survey.host, now.survey.contents
    if host is None or survey is None or (server := host.server) is None:
        return _no_survey(now)
    return Scene("", picture=Joining(server.pupil_link, survey.rules.is_open, _who_is_in(now)))


def picking(now: Moment) -> Scene:
    rules = asked_in(now.pupils.inputs.table, now.pupils.data)
    least = ngettext("Rate at least {count} card.", "Rate at least {count} cards.", rules.least)
    words = [least.format(count=rules.least), now.slide.text] if rules.stars else [now.slide.text]
    return Scene(rules.task, " ".join(words))


def register(now: Moment) -> Scene:
    host, survey = now.survey.host, now.survey.contents
    if host is None or survey is None:
        return _no_survey(now)
    if now.pupils.inputs.hide_names:
        text = aside(
            "Names are hidden, so type the numbers in Class Survey, with the projector off."
        )
        return now.scene(_who_is_in(now), text)
    return now.scene(Register(survey, host.survey.data(survey)))


def _too_few_for_a_test() -> str:
    return _("The test needs at least {count} pupils.").format(count=FEWEST_PUPILS)


def _no_test(now: Moment) -> Scene | None:
    if (last := now.survey.round) is None:
        return now.scene(text=_too_few_for_a_test())
    return now.scene(text=_("The test is over.")) if last.revealed else None


def _answered(now: Moment) -> str:
    return answered_text(now.survey.outcome.pupils if now.survey.outcome else 0, now.survey.pupils)


def test(now: Moment) -> Scene:
    return _no_test(now) or on_tablets(now, _answered(now))


def slips(now: Moment) -> Scene:
    return _no_test(now) or now.scene()


def tallies(now: Moment) -> Scene:
    return _no_test(now) or now.scene(now.survey.round and Tallying(now.survey.round))


def _retold(last: Round) -> Round:
    return last._replace(sources=retold(last.sources))


def guess(now: Moment) -> Scene:
    if (last := now.survey.round) is None or last.revealed:
        return test(now)
    options = {str(place): source for place, source in enumerate(last.sources)}
    choice = Choice("guess", aside("The class's guess"), options, str(last.guess))
    return Scene("", "", Guessing(_retold(last), _answered(now)), choice)


def reveal(now: Moment) -> Scene:
    last, found = now.survey.round, now.survey.outcome
    if last is None or found is None:
        return now.scene(text=_too_few_for_a_test())
    if len(found.bars) < 2:
        return now.scene(text=verdict(found, last.sources))
    text = aside("These answers are made up.") if now.is_rehearsal else ""
    last = _retold(last)
    sentence = verdict(found, last.sources)
    return Scene("", text, Results(sentence, last, found.bars, in_detail=now.pupils.has_stars))


def asking(now: Moment) -> Scene:
    survey = now.survey.contents
    count = answered_text(len(survey.exit_answers.given_by) if survey else 0, now.survey.pupils)
    if survey is not None and survey.exit_answers.shown:
        return now.scene(text=_("The questions are over."))
    return on_tablets(now, count)


def question(now: Moment) -> Scene:
    number, survey = now.slide.number, now.survey.contents
    counts = now.notebook.hands.get(number, ())
    if survey is not None and survey.exit_answers.shown:
        counts = survey.exit_answers.totals[number]
    is_answered = now.slide.scene == "totals"
    texts = [count_text(count, sum(counts)) if is_answered else str(count) for count in counts]
    return now.scene(Asked(now.track.questions[number], texts, is_answered))


def deleting(now: Moment) -> Scene:
    return now.scene(Deleting(now.survey.host is not None))


SCENES: dict[str, Maker] = {
    "hands": question,
    "totals": question,
    **{
        make.__name__: make
        for make in (code, picking, register, test, slips, tallies, guess, reveal, asking, deleting)
    },
}
