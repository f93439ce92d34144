"""The slips of a hurried teacher, one by one."""

import pytest

from orangecontrib.tasteogram.classroom.changes import round_changes, teacher_changes
from orangecontrib.tasteogram.classroom.changes.undoing import Action, Undoable
from orangecontrib.tasteogram.explaining.public_figures import totals_text
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.place import Clock
from orangecontrib.tasteogram.leading.scenes import SCENES
from orangecontrib.tasteogram.teaching.script import BLIND_STEP, SceneName
from tests.leading.lesson_room import CLASS, LINK, Lesson


def at_the_guess(answered):
    lesson = Lesson(pupils=7)
    lesson.go_to("test")
    lesson.judge(*CLASS[:answered])
    lesson.go_to("guess")
    return lesson


def test_every_scene_has_its_maker():
    assert set(SCENES) == set(SceneName)


def test_a_warning_goes_when_the_pupils_have_answered():
    lesson = at_the_guess(answered=5)
    lesson.press()
    assert lesson.shown.phone.warning.startswith("Not everyone has answered")
    lesson.judge(*CLASS[5:])
    assert (lesson.shown.phone.warning, lesson.shown.phone.status) == ("", "7 of 7 have answered.")
    lesson.press(after=0)
    assert lesson.shown.projector.scene.view is View.BARS


def test_a_double_press_does_not_overrule_a_warning_and_a_new_loss_gets_its_own():
    lesson = at_the_guess(answered=5)
    lesson.press()
    lesson.press(after=0.2)
    lesson.join("Stinky")
    lesson.press()
    assert (lesson.scene, lesson.shown.phone.warning[:17]) == ("guess", "1 name is waiting")
    lesson.press()
    assert lesson.scene == "reveal"


def test_after_back_from_the_bars_the_phone_too_says_that_the_test_is_over():
    lesson = at_the_guess(answered=7)
    lesson.press()
    lesson.press(-1)
    phone = lesson.shown.phone
    assert (phone.heading, phone.choice) == ("The test is over.", None)
    assert "guess" not in phone.say


def test_back_to_the_worksheet_takes_the_test_off_the_tablets_and_keeps_its_answers():
    lesson = at_the_guess(answered=3)
    lesson.go_to("counting")
    assert lesson.survey.shows_table_picks and not lesson.survey.is_testing
    lesson.go_to("test")
    assert lesson.shown.phone.status == "3 of 7 have answered."


@pytest.mark.parametrize("answered", [0, 4])
def test_a_test_with_too_few_answers_is_only_paused(answered):
    lesson = at_the_guess(answered)
    lesson.press()
    assert lesson.shown.phone.warning.startswith("Too few have answered")
    lesson.press()
    assert lesson.shown.projector.scene.heading == "The test has no result yet."
    lesson.press(-1)
    lesson.judge(*CLASS[answered:])
    lesson.press()
    assert lesson.shown.projector.scene.view is View.BARS


@pytest.mark.parametrize("answered", [4, 5, 7])
def test_unticking_the_step_does_not_end_the_test_and_nor_does_going_back_to_it(answered):
    lesson = at_the_guess(answered)
    lesson.plan((BLIND_STEP,))
    assert not lesson.survey.is_testing
    lesson.go_to("own_lists")
    lesson.plan(())
    lesson.go_to("test")
    assert lesson.shown.phone.status == f"{answered} of 7 have answered."


def test_the_test_starts_when_the_fifth_pupil_joins():
    lesson = Lesson(pupils=4)
    lesson.go_to("test")
    assert lesson.shown.projector.scene.heading == "The test needs at least 5 pupils."
    assert lesson.shown.projector.link == LINK
    lesson.join(CLASS[4])
    assert all(map(lesson.survey.has_test, lesson.survey.counted))


def test_the_bars_say_if_the_lists_were_seen_first():
    lesson = Lesson(pupils=7)
    assert round_changes.awaits_blind_test(lesson.survey)
    lesson.change(round_changes.show_results, True)
    lesson.go_to("test")
    lesson.judge(*CLASS)
    lesson.go_to("reveal")
    assert "not quite blind" in lesson.shown.projector.scene.text


def test_a_removed_pupil_leaves_the_exit_totals_and_counts_once_after_rejoining():
    lesson = Lesson(pupils=7)
    lesson.go_to("asking")
    lesson.reply(*CLASS)
    lesson.change(teacher_changes.remove, lesson.answer_of("Bo").id)
    assert lesson.shown.phone.status == "6 of 6 have answered."
    lesson.join("Bo")
    lesson.reply("Bo")
    assert [sum(counts) for counts in lesson.survey.exit_totals] == [7] * 5


def test_a_removal_can_be_undone_after_the_test_has_begun():
    lesson = Lesson(pupils=7)
    removal = Undoable(Action("", teacher_changes.remove, (lesson.answer_of("Bo").id,)))
    lesson.change(removal.do)
    lesson.go_to("test")
    lesson.change(removal.undo)
    assert lesson.survey.has_test(lesson.answer_of("Bo"))


def test_a_press_at_a_slide_that_has_been_left_does_nothing():
    lesson = Lesson()
    seen = lesson.place.slide.key
    lesson.press()
    assert actions.press(lesson.survey, lesson.setup, seen, 1, now=9) is lesson.survey


@pytest.mark.slow
def test_every_slide_that_needs_a_tablet_has_the_code():
    lesson, with_code = Lesson(pupils=7), set()
    while lesson.scene != "end":
        projector = lesson.shown.projector
        has_code = projector.link == LINK or projector.scene.view is View.JOINING
        assert has_code == (lesson.survey.needs_tablets or lesson.scene in ("code", "rejoin")), (
            lesson.scene
        )
        with_code |= {lesson.scene} if has_code else set()
        lesson.press()
    assert {"counting", "class", "test", "own_lists", "asking"} <= with_code


def test_a_volunteer_who_has_been_shown_stays():
    lesson = Lesson(pupils=4)
    lesson.go_to("arrows")
    first = lesson.shown.phone.choice.chosen
    lesson.join(*CLASS[4:])
    choice = lesson.shown.phone.choice
    assert choice.chosen == first != next(iter(choice.options))


@pytest.mark.parametrize(
    ("counts", "words"),
    [((1, 4, 1), ["a few", "most", "a few"]), ((1, 20, 0), ["a few", "nearly all", "0"])],
)
def test_four_of_six_are_not_nearly_all(counts, words):
    assert totals_text(counts) == words


@pytest.mark.parametrize(("stopped_for", "began"), [(30, 0), (3600, 1800 + 3600 - 600)])
def test_the_clock_runs_on_through_a_short_stop(stopped_for, began):
    clock = Clock()
    clock.run(planned_minute=0, now=0)
    clock.stop(now=1800)
    clock.run(planned_minute=10, now=1800 + stopped_for)
    assert clock.began == began
