"""What a slide of the lesson does to a survey, and so to the tablets.

A slide says how things should stand, and not what to do. So Next, Back, a step that is left out
and a lesson that is taken up again all come to the same.
"""

from collections.abc import Sequence
from dataclasses import replace

from orangecontrib.tasteogram.classroom.changes import round_changes
from orangecontrib.tasteogram.classroom.contents import Contents
from orangecontrib.tasteogram.classroom.lesson_state import CHOICES, QUESTIONS, Bookmark
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS, Design
from orangecontrib.tasteogram.i18n import _, ngettext
from orangecontrib.tasteogram.teaching.script import Activity, Slide, Track


def follow(
    survey: Contents, track: Track, slide: Slide, bookmark: Bookmark, design: Design
) -> Contents:
    """While hardly anyone has answered, the teacher is only looking: nothing is used up.

    The bookmark's groups are by name. If it has none, the survey keeps those that it had.
    """
    seats = {key: bookmark.groups[n] for n, key in survey.seat_keys.items() if n in bookmark.groups}
    bookmark = bookmark._replace(groups=seats or survey.bookmark.groups)
    if len(survey.counted) < 2:
        return replace(survey, bookmark=bookmark._replace(activity=Activity.PICKING))
    survey = replace(survey, bookmark=bookmark._replace(activity=slide.tablets))
    if slide.tablets is Activity.TEST:
        if not survey.rounds and len(survey.counted) >= FEWEST_PUPILS:
            survey = round_changes.start_round(survey, design, round_changes.dealt(survey, design))
    elif survey.open_round is not None:
        survey = _left_test(survey, is_past=track.has_reached(slide, "reveal"))
    if track.has_reached(slide, "totals") and len(survey.exit_answers.given_by) >= FEWEST_PUPILS:
        survey = replace(survey, exit_answers=survey.exit_answers._replace(shown=True))
    return round_changes.show_results(survey, slide.tablets is Activity.LISTS)


def _left_test(survey: Contents, is_past: bool) -> Contents:
    """Going back keeps what has been answered, and so does a test that is too small to show."""
    answered = len(survey.tallies())
    if not answered:
        return round_changes.call_off(survey)
    if is_past:
        return round_changes.change_round(survey, {"revealed": True})
    return survey


def loss(survey: Contents, track: Track, slide: Slide) -> str:
    """A warning, if pupils would lose their turn when the lesson went on to this slide."""
    is_joining = survey.bookmark.activity is Activity.PICKING
    leaves_joining = is_joining and slide.tablets is not Activity.PICKING
    if leaves_joining and (count := len(survey.first_answers) - len(survey.counted)):
        return ngettext(
            "{count} name is waiting to be checked, on your phone or in Class Survey. To go on "
            "without that pupil, press Next again.",
            "{count} names are waiting to be checked, on your phone or in Class Survey. To go on "
            "without those pupils, press Next again.",
            count,
        ).format(count=count)
    if _cut_short(survey, track, slide):  # with no count, as the class sees it too
        return _("Not everyone has answered yet. Wait, or press Next again to go on.")
    return ""


def _cut_short(survey: Contents, track: Track, slide: Slide) -> int:
    if track.has_reached(slide, "reveal") and survey.open_round is not None and survey.tallies():
        return max(len(survey.counted) - len(survey.tallies()), 0)
    if track.has_reached(slide, "totals"):
        return sum(map(survey.has_questions, survey.counted))
    return 0


def reply(survey: Contents, answer_id: int, choices: Sequence[int | None]) -> Contents:
    """A pupil's answers to all the exit questions. The first ones count."""
    totals, given_by, _shown = before = survey.exit_answers
    if answer_id in given_by:
        return survey
    if not survey.has_questions(survey.answer_to_change(answer_id)):
        raise Refusal(_("The questions ended before the answers on this tablet were sent."))
    if len(choices) != QUESTIONS or any(choice not in range(CHOICES) for choice in choices):
        raise Refusal(_("Choose an answer to every question, then press Send."))
    totals = tuple(
        tuple(count + 1 if choice == chosen else count for choice, count in enumerate(counts))
        for counts, chosen in zip(totals, choices)
    )
    given_by = tuple(sorted([*given_by, answer_id]))
    return replace(survey, exit_answers=before._replace(totals=totals, given_by=given_by))
