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


def on_tablets(context: SlideContext, count: str = "", **changes: Any) -> Scene:
    """Make a scene with the slide's task beside a large QR code.

    `count` says how many have answered.
    """
    task = [context.slide.text, count] if count else [context.slide.text]
    if not context.room.link:
        return context.scene(text="\n\n".join(task), **changes)
    task.append(_("Is your name not there? Type your secret number."))
    return _beside_the_code(context, "\n\n".join(task), **changes)


def _beside_the_code(context: SlideContext, text: str, **changes: Any) -> Scene:
    joining = Joining(context.room.link, is_open=True, beside=text, stickers=context.slide.stickers)
    return context.scene(View.JOINING, joining, text="", **changes)


# Joining.


def code(context: SlideContext) -> Scene:
    """Show the survey's QR code, beside who has joined."""
    if context.room.is_rehearsal:
        return _simulated_joining(context)
    if not context.room.link:
        stopped = aside("The survey is not running. Press Esc, and look at Class Survey.")
        return stand_in(stopped, say="")
    joining = Joining(context.room.link, context.survey.rules.is_open, _who_is_in(context))
    return _joining(context, View.JOINING, joining, heading="")


def rejoining(context: SlideContext) -> Scene:
    """Show the code again, for the tablets of another day."""
    if not context.room.link:
        return context.scene()
    return _beside_the_code(context, context.slide.text)


def picking(context: SlideContext) -> Scene:
    """Tell pupils on paper how many cards to pick or to rate."""
    rules = context.survey.rules
    task = context.slide.text
    if rules.stars:
        least = ngettext("Rate at least {count} card.", "Rate at least {count} cards.", rules.least)
        task = f"{least.format(count=rules.least)} {task}"
    return context.scene(heading=rules.task, text=task)


def register(context: SlideContext) -> Scene:
    """Show the register for the teacher to type in; or, where that cannot be, who is in."""
    if context.room.is_rehearsal:
        return _simulated_joining(context)
    if not context.room.has_stored_survey:
        say = aside("This class's picks come from a file, so there is nothing to type.")
        return _joining(
            context, View.NAMES, _who_is_in(context), heading=_("Our picks are in."), say=say
        )
    if context.pupils.hide_names:
        text = aside(
            "Names are hidden, so type the numbers in Class Survey, with the projector off."
        )
        return _joining(context, View.NAMES, _who_is_in(context), text=text)
    cards = context.survey.data(context.room.pictures)
    return _joining(context, View.REGISTER, Register(context.survey, cards))


def _simulated_joining(context: SlideContext) -> Scene:
    text = aside("In the lesson, pupils answer here. This class is simulated.")
    return _joining(context, View.NAMES, _who_is_in(context), text=text)


def _joining(context: SlideContext, view: View, picture: object, **changes: Any) -> Scene:
    """Make a scene, with the notes that the teacher gets while the class joins."""
    notices = [*notes.missing(context.survey), *notes.odd_ones(context.pupils)]
    return context.scene(view, picture, notices=notices, **changes)


def _who_is_in(context: SlideContext) -> NameLists:
    names = [context.survey.names[answer.id] for answer in context.survey.counted]
    # An animal that appears as its pupil presses Send would hide nobody.
    return NameLists({people_text(len(names)): [] if context.pupils.hide_names else names})


# The blind test.


def needing_an_open_test(make: SceneMaker) -> SceneMaker:
    """Wrap a scene's function, to show it only during a blind test, with who has yet to answer."""

    def checked(context: SlideContext) -> Scene:
        if not context.survey.rounds:
            return _no_test(context)
        if context.survey.open_round is None:
            say = aside("Its result has been shown, so it takes no more answers. Go on.")
            return stand_in(_("The test is over."), say)
        count, pupils = _test_count(context)
        return make(context)._replace(
            status=notes.answered(count, pupils), notices=_awaited(context)
        )

    return checked


def _no_test(context: SlideContext) -> Scene:
    if len(context.survey.counted) >= FEWEST_PUPILS:
        return stand_in(_("We have not done the test."), aside("Go on, or go back to its start."))
    sentence = _("The test needs at least {count} pupils.").format(count=FEWEST_PUPILS)
    return stand_in(sentence, aside("Wait for more pupils to join, or go on without the test."))


def _test_count(context: SlideContext) -> tuple[int, int]:
    """How many have answered, and of how many.

    A paper slip may be from someone who sent no picks.
    """
    count = len(context.survey.tallies())
    return count, max(count, len(context.survey.counted))


def _awaited(context: SlideContext) -> list[Notice]:
    """Tell the teacher who has not answered.

    That is known only with tablets: slips have no names.
    """
    if not context.place.has(SceneName.TEST):
        return []
    return notes.not_yet_answered(context.survey, context.survey.has_test)


def test(context: SlideContext) -> Scene:
    return on_tablets(context, answered_text(*_test_count(context)))


def tallies(context: SlideContext) -> Scene:
    return context.scene(View.TALLIES, context.survey.rounds[-1])


def guess(context: SlideContext) -> Scene:
    """Let the class guess which source of cards will win."""
    last = context.survey.rounds[-1]
    options = {str(place): source for place, source in enumerate(last.sources)}
    choice = Choice(ChoiceKind.GUESS, aside("The class's guess"), options, str(last.guess))
    guessing = GuessPrompt(_retold(last), answered_text(*_test_count(context)))
    say = context.slide.say
    if len(context.survey.tallies()) < FEWEST_PUPILS:
        say = aside("Wait for more answers. With fewer than five, the test has no result.")
    return context.scene(View.GUESS, guessing, heading="", choice=choice, say=say)


def reveal(context: SlideContext) -> Scene:
    """Show the blind test's result, if it has one."""
    if not context.survey.rounds:
        return _no_test(context)
    if context.survey.open_round is not None:
        say = aside("The test is only paused. Go back to go on with it, or go on without it.")
        return stand_in(_("The test has no result yet."), say)

    last = _retold(context.survey.rounds[-1])
    found = outcome(context.survey.tallies(), len(last.sources))
    sentence = verdict(found, last.sources)
    if len(found.bars) < 2:
        return stand_in(sentence, aside("There are no bars to talk about. Go on."))
    caveats = [aside("These answers are made up.")] if context.room.is_rehearsal else []
    if not last.blind:
        caveats.append(_("We had seen our lists before, so this test was not quite blind."))
    results = BlindTestResults(sentence, last, found.bars, in_detail=context.survey.rules.stars)
    return context.scene(View.BARS, results, heading="", text=" ".join(caveats))


def _retold(last: Round) -> Round:
    """The round with its sources' names in the language that is spoken now."""
    return last._replace(sources=retold(last.sources))


# The exit questions.


def asking(context: SlideContext) -> Scene:
    """Send pupils to the exit questions on the tablets."""
    survey = context.survey
    if survey.exit_questions.are_over:
        say = aside("The right answers have been shown, so no more are taken. Go on.")
        return stand_in(_("The questions are over."), say)
    count = sum(map(survey.has_replied, survey.counted))
    pupils = len(survey.counted)
    return on_tablets(
        context,
        answered_text(count, pupils),
        status=notes.answered(count, pupils),
        notices=notes.not_yet_answered(survey, survey.has_questions),
    )


def hands(context: SlideContext) -> Scene:
    """Show an exit question, with fields for the counts of hands."""
    question = context.place.track.questions[context.slide.number]
    counts = context.survey.bookmark.hands[context.slide.number]
    asked = ShownQuestion(question, [str(count) for count in counts], is_answered=False)
    return context.scene(View.QUESTION, asked, status=_exactly(counts))


def _exactly(counts: Sequence[int]) -> str:
    """The exact counts, as in "A: 3, B: 20, C: 1". They are for the teacher alone."""
    return ", ".join(f"{letter}: {count}" for letter, count in zip(ascii_uppercase, counts))


def totals(context: SlideContext) -> Scene:
    """Show an exit question's right answer, and what the class chose."""
    survey = context.survey
    number = context.slide.number
    if survey.has_a_class and not survey.exit_questions.are_over:
        say = aside("Go back to ask them. This slide has a right answer.")
        return stand_in(_("The questions are still to come."), say)

    counts = survey.bookmark.hands[number]
    status = ""
    if context.place.has(SceneName.ASKING):
        counts = survey.exit_totals[number]
        if sum(counts) < FEWEST_PUPILS:  # they would come close to showing one child's answers
            counts = ()
            status = aside("Too few have answered for totals to be shown.")
    asked = ShownQuestion(
        context.place.track.questions[number], totals_text(counts), is_answered=True
    )
    return context.scene(View.QUESTION, asked, status=status or _exactly(counts))


def deleting(context: SlideContext) -> Scene:
    return context.scene(View.DELETE_BUTTON, context.room.has_stored_survey)
