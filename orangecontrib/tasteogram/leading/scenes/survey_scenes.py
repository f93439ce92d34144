"""The scenes in which the class answers: joining, the blind test and the exit questions."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from orangecontrib.tasteogram.classroom.lesson_state import Round
from orangecontrib.tasteogram.classroom.remote import Choice, ChoiceKind
from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS, outcome, retold
from orangecontrib.tasteogram.explaining.blind_test_sentences import verdict
from orangecontrib.tasteogram.explaining.notices import Notice
from orangecontrib.tasteogram.explaining.public_figures import answered_text, totals_text
from orangecontrib.tasteogram.explaining.sentences import people_text
from orangecontrib.tasteogram.i18n import _, aside, ngettext
from orangecontrib.tasteogram.leading import notes
from orangecontrib.tasteogram.leading.pictures import (
    BlindTestResults,
    GuessPrompt,
    Joining,
    NameLists,
    Register,
    ShownQuestion,
    View,
)
from orangecontrib.tasteogram.leading.scenes.scene import Scene, SceneMaker, SlideContext, stand_in
from orangecontrib.tasteogram.teaching.script import SceneName


def on_tablets(now: SlideContext, count: str = "", **changes: Any) -> Scene:
    """The slide's task, beside a large code."""
    task = [now.slide.text, *filter(None, [count])]
    if not now.room.link:
        return now.scene(text="\n\n".join(task), **changes)
    task.append(_("Is your name not there? Type your secret number."))
    joining = Joining(now.room.link, True, "\n\n".join(task))
    return now.scene(View.JOINING, joining, text="", **changes)


# Joining.


def code(now: SlideContext) -> Scene:
    if now.room.is_rehearsal:
        return _simulated_joining(now)
    if not now.room.link:
        stopped = aside("The survey is not running. Press Esc, and look at Class Survey.")
        return stand_in(stopped, say="")
    joining = Joining(now.room.link, now.survey.rules.is_open, _who_is_in(now))
    return _joining(now, View.JOINING, joining, heading="")


def picking(now: SlideContext) -> Scene:
    rules, task = now.survey.rules, now.slide.text
    if rules.stars:
        least = ngettext("Rate at least {count} card.", "Rate at least {count} cards.", rules.least)
        task = f"{least.format(count=rules.least)} {task}"
    return now.scene(heading=rules.task, text=task)


def register(now: SlideContext) -> Scene:
    if now.room.is_rehearsal:
        return _simulated_joining(now)
    if not now.room.has_stored_survey:
        say = aside("This class's picks come from a file, so there is nothing to type.")
        return _joining(now, View.NAMES, _who_is_in(now), heading=_("Our picks are in."), say=say)
    if now.pupils.hide_names:
        text = aside(
            "Names are hidden, so type the numbers in Class Survey, with the projector off."
        )
        return _joining(now, View.NAMES, _who_is_in(now), text=text)
    return _joining(now, View.REGISTER, Register(now.survey, now.survey.data(now.room.pictures)))


def _simulated_joining(now: SlideContext) -> Scene:
    text = aside("In the lesson, pupils answer here. This class is simulated.")
    return _joining(now, View.NAMES, _who_is_in(now), text=text)


def _joining(now: SlideContext, view: View, picture: object, **changes: Any) -> Scene:
    notices = [*notes.missing(now.survey), *notes.odd_ones(now.pupils)]
    return now.scene(view, picture, notices=notices, **changes)


def _who_is_in(now: SlideContext) -> NameLists:
    names = [now.survey.names[answer.id] for answer in now.survey.counted]
    # An animal that appears as its pupil presses Send would hide nobody.
    return NameLists({people_text(len(names)): [] if now.pupils.hide_names else names})


# The blind test.


def needing_an_open_test(make: SceneMaker) -> SceneMaker:
    def checked(now: SlideContext) -> Scene:
        if not now.survey.rounds:
            return _no_test(now)
        if now.survey.open_round is None:
            say = aside("Its result has been shown, so it takes no more answers. Go on.")
            return stand_in(_("The test is over."), say)
        count, pupils = _test_count(now)
        return make(now)._replace(status=notes.answered(count, pupils), notices=_awaited(now))

    return checked


def _no_test(now: SlideContext) -> Scene:
    if len(now.survey.counted) >= FEWEST_PUPILS:
        return stand_in(_("We have not done the test."), aside("Go on, or go back to its start."))
    sentence = _("The test needs at least {count} pupils.").format(count=FEWEST_PUPILS)
    return stand_in(sentence, aside("Wait for more pupils to join, or go on without the test."))


def _test_count(now: SlideContext) -> tuple[int, int]:
    """Who has answered, of how many. A slip on paper may be from someone who sent no picks."""
    count = len(now.survey.tallies())
    return count, max(count, len(now.survey.counted))


def _awaited(now: SlideContext) -> list[Notice]:
    """Slips on paper have no names."""
    if not now.place.has(SceneName.TEST):
        return []
    return notes.not_yet_answered(now.survey, now.survey.has_test)


def test(now: SlideContext) -> Scene:
    return on_tablets(now, answered_text(*_test_count(now)))


def tallies(now: SlideContext) -> Scene:
    return now.scene(View.TALLIES, now.survey.rounds[-1])


def guess(now: SlideContext) -> Scene:
    last = now.survey.rounds[-1]
    options = {str(place): source for place, source in enumerate(last.sources)}
    choice = Choice(ChoiceKind.GUESS, aside("The class's guess"), options, str(last.guess))
    guessing = GuessPrompt(_retold(last), answered_text(*_test_count(now)))
    say = now.slide.say
    if len(now.survey.tallies()) < FEWEST_PUPILS:
        say = aside("Wait for more answers. With fewer than five, the test has no result.")
    return now.scene(View.GUESS, guessing, heading="", choice=choice, say=say)


def reveal(now: SlideContext) -> Scene:
    if not now.survey.rounds:
        return _no_test(now)
    if now.survey.open_round is not None:
        say = aside("The test is only paused. Go back to go on with it, or go on without it.")
        return stand_in(_("The test has no result yet."), say)

    last = _retold(now.survey.rounds[-1])
    found = outcome(now.survey.tallies(), len(last.sources))
    sentence = verdict(found, last.sources)
    if len(found.bars) < 2:
        return stand_in(sentence, aside("There are no bars to talk about. Go on."))
    caveats = [aside("These answers are made up.")] if now.room.is_rehearsal else []
    if not last.blind:
        caveats.append(_("We had seen our lists before, so this test was not quite blind."))
    results = BlindTestResults(sentence, last, found.bars, in_detail=now.survey.rules.stars)
    return now.scene(View.BARS, results, heading="", text=" ".join(caveats))


def _retold(last: Round) -> Round:
    return last._replace(sources=retold(last.sources))


# The exit questions.


def asking(now: SlideContext) -> Scene:
    survey = now.survey
    if survey.exit_questions.are_over:
        say = aside("The right answers have been shown, so no more are taken. Go on.")
        return stand_in(_("The questions are over."), say)
    count, pupils = sum(map(survey.has_replied, survey.counted)), len(survey.counted)
    return on_tablets(
        now,
        answered_text(count, pupils),
        status=notes.answered(count, pupils),
        notices=notes.not_yet_answered(survey, survey.has_questions),
    )


def hands(now: SlideContext) -> Scene:
    question = now.place.track.questions[now.slide.number]
    counts = now.survey.bookmark.hands[now.slide.number]
    asked = ShownQuestion(question, [str(count) for count in counts], is_answered=False)
    return now.scene(View.QUESTION, asked, status=_exactly(counts))


def _exactly(counts: Sequence[int]) -> str:
    """For the teacher alone."""
    return ", ".join(f"{letter}: {count}" for letter, count in zip(ascii_uppercase, counts))


def totals(now: SlideContext) -> Scene:
    survey, number = now.survey, now.slide.number
    if survey.has_a_class and not survey.exit_questions.are_over:
        say = aside("Go back to ask them. This slide has a right answer.")
        return stand_in(_("The questions are still to come."), say)

    counts, status = survey.bookmark.hands[number], ""
    if now.place.has(SceneName.ASKING):
        counts = survey.exit_totals[number]
        if sum(counts) < FEWEST_PUPILS:  # they would come close to showing one child's answers
            counts, status = (), aside("Too few have answered for totals to be shown.")
    asked = ShownQuestion(now.place.track.questions[number], totals_text(counts), is_answered=True)
    return now.scene(View.QUESTION, asked, status=status or _exactly(counts))


def deleting(now: SlideContext) -> Scene:
    return now.scene(View.DELETE_BUTTON, now.room.has_stored_survey)
