"""What pupils would lose if the lesson went to another slide, and how the teacher is told.

Whatever cannot be taken back gets a `Loss` here, and a check in the stateful test in
tests/leading/test_any_order.py.
"""

from orangecontrib.tasteogram.classroom.changes.round_changes import (
    awaits_blind_test,
    spoiling_text,
)
from orangecontrib.tasteogram.classroom.changes.scrolling import is_unfinished
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import Loss
from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS
from orangecontrib.tasteogram.experiments.feed import feed_in
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.leading.place import PlaceInPlan
from orangecontrib.tasteogram.teaching.script import Activity, SceneName, Slide


def _goes_on_to(scene: SceneName, place: PlaceInPlan, target: Slide) -> bool:
    """Whether the target has this scene and is reached by Next. Back ends nothing."""
    return target.scene is scene and target == place.beside(1)


def ends_test(survey: Contents, place: PlaceInPlan, target: Slide) -> bool:
    """Whether this move ends the blind test. One with too few answers to be shown stays open."""
    can_be_shown = survey.open_round is not None and len(survey.tallies()) >= FEWEST_PUPILS
    return can_be_shown and _goes_on_to(SceneName.REVEAL, place, target)


def ends_questions(survey: Contents, place: PlaceInPlan, target: Slide) -> bool:
    """Whether this move ends the exit questions, as the next slide gives a right answer away."""
    is_open = survey.has_a_class and not survey.exit_questions.are_over
    return is_open and _goes_on_to(SceneName.TOTALS, place, target)


def losses_at(survey: Contents, place: PlaceInPlan, target: Slide) -> tuple[Loss, ...]:
    """List what pupils would lose if the lesson went from its place to the target."""
    losses = []
    test_ends = ends_test(survey, place, target)
    # On paper, hands are counted question by question, so nobody's turn ends.
    questions_end = ends_questions(survey, place, target) and place.has(SceneName.ASKING)
    is_picking = place.slide.tablets is Activity.PICKING
    joining_ends = is_picking and target.tablets is not Activity.PICKING
    is_next = target == place.beside(1)
    leaves_test = _goes_on_to(SceneName.REVEAL, place, target)

    if _names_waiting(survey) and (joining_ends or test_ends or questions_end):
        losses.append(Loss.NAMES_WAIT)
    if test_ends and _is_test_awaited(survey):
        losses.append(Loss.TEST_ENDS)
    if leaves_test and survey.open_round is not None and not test_ends:
        losses.append(Loss.TEST_HAS_NO_RESULT)
    if target.tablets is Activity.LISTS and _would_spoil_test(survey):
        losses.append(Loss.TEST_NOT_BLIND)
    if questions_end and not all(map(survey.has_replied, survey.counted)):
        losses.append(Loss.QUESTIONS_END)
    if is_next and _is_feed_under_way(survey):
        losses.append(Loss.FEED_STOPS)
    if is_next and place.slide.ends_first_period:
        losses.append(Loss.PERIOD_ENDS)
    return tuple(losses)


def _names_waiting(survey: Contents) -> int:
    """How many answers do not count until the teacher accepts their names."""
    return len(survey.first_answers) - len(survey.counted)


def _is_test_awaited(survey: Contents) -> bool:
    """Whether anyone has yet to answer.

    Tallies from paper have no names, so it goes by the count.
    """
    return len(survey.tallies()) < len(survey.counted)


def _is_feed_under_way(survey: Contents) -> bool:
    """Whether some have begun the feed that is on, and not all have finished."""
    has_begun = any(feed_in(answer.feeds, survey.feed_run) for answer in survey.counted)
    return has_begun and any(is_unfinished(survey, answer) for answer in survey.counted)


def _would_spoil_test(survey: Contents) -> bool:
    return awaits_blind_test(survey) and len(survey.counted) >= FEWEST_PUPILS


def losses_still_at_stake(survey: Contents, place: PlaceInPlan) -> tuple[Loss, ...]:
    """List the losses that the teacher has been warned of, as far as they still hold."""
    if (warned := survey.bookmark.warned) is None:
        return ()
    for target in (place.beside(1), place.beside(-1)):
        if target is not None and target.key == warned.slide:
            return tuple(each for each in losses_at(survey, place, target) if each in warned.losses)
    return ()


def warning_text(survey: Contents, losses: tuple[Loss, ...]) -> str:
    """Word the warning.

    It is on the projector too, so it names nobody, nor says how few are slow.
    """
    if not losses:
        return ""
    waiting = ngettext(
        "{count} name is waiting to be checked, on your phone or in Class Survey.",
        "{count} names are waiting to be checked, on your phone or in Class Survey.",
        _names_waiting(survey),
    )
    texts = {
        Loss.NAMES_WAIT: waiting.format(count=_names_waiting(survey)),
        Loss.TEST_ENDS: _("Not everyone has answered, and going on ends the test."),
        Loss.TEST_HAS_NO_RESULT: _("Too few have answered for the test to have a result."),
        Loss.TEST_NOT_BLIND: spoiling_text(),
        Loss.QUESTIONS_END: _("Not everyone has answered, and going on ends the questions."),
        Loss.FEED_STOPS: _("Not everyone has finished, and going on stops the feed."),
        Loss.PERIOD_ENDS: _("The first period ends here. Esc stops the lesson until the second."),
    }
    return " ".join([*(texts[loss] for loss in losses), _("To go on all the same, press again.")])
