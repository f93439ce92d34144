"""The feed's slides, and those that end and begin a period."""

from dataclasses import replace

import pytest

from orangecontrib.tasteogram.classroom.changes import scrolling
from orangecontrib.tasteogram.classroom.remote import ChoiceKind
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.leading.place import Clock
from orangecontrib.tasteogram.leading.storage import lesson_from_settings, progress_to_save
from tests.leading.lesson_room import CLASS, Lesson


def at(scene, with_tablets=True):
    lesson = Lesson(pupils=7, with_tablets=with_tablets)
    lesson.go_to(scene)
    return lesson


def scene_of(lesson):
    return lesson.shown.projector.scene


def test_a_slow_pupils_strip_is_like_all_the_others():
    lesson = at("feed")
    lesson.scroll(*CLASS[:5])
    lesson.scroll(CLASS[5], clips=23)
    lesson.scroll(CLASS[6], clips=4)
    for answer in lesson.survey.counted[:4]:
        lesson.change(scrolling.guess, answer.id, "chance")
    assert lesson.shown.phone.notices[0].happened == "Not yet finished: Eli, Finn, Gaia."
    assert "5" not in repr(scene_of(lesson).picture)
    lesson.press()
    assert lesson.shown.phone.warning.startswith("Not everyone has finished")
    lesson.press()
    groups = scene_of(lesson).picture
    assert [[len(strip) for strip in group.strips] for group in groups] == [[20] * 3] * 2
    assert [figure.number for figure in groups[0].figures] == [1 + 12, 1]
    assert not [name for name in CLASS if name in repr(scene_of(lesson)[:4])]


def test_a_half_of_two_is_not_shown():
    lesson = at("feed")
    lesson.scroll(*CLASS[:5])
    lesson.go_to("strips")
    assert scene_of(lesson).picture is None and "Too few" in scene_of(lesson).heading


@pytest.mark.parametrize("choosers", [0, 1, 2])
def test_a_way_that_few_chose_reads_as_if_nobody_had(choosers):
    lesson = at("feed")
    lesson.scroll(*CLASS)
    lesson.go_to("burst")
    lesson.scroll(*CLASS[:choosers], aim="watching")
    lesson.scroll(*CLASS[3:], aim="surprises")
    assert lesson.shown.phone.status.endswith(f"differently: {choosers}. Adding surprises: 4.")
    lesson.go_to("burst_strips")
    _before, tapping, surprises = scene_of(lesson).picture
    assert tapping == ("Tapping differently", (), (), "Too few of us for this to be shown.")
    assert (len(surprises.strips), surprises.figures[0].number) == (4, 8)


def steer(lesson, word, seen=None):
    options = seen or lesson.shown.phone.choice.options
    (option,) = (value for value, text in options.items() if text == word)
    lesson.change(actions.choose, ChoiceKind.STEER, option)
    return options


def test_a_class_steers_one_feed_by_hands_and_a_double_press_counts_once():
    lesson = at("class_feed", with_tablets=False)
    steer(lesson, "Skip", seen=steer(lesson, "Skip"))
    assert len(scene_of(lesson).picture.taps) == 1
    steer(lesson, "Undo")
    while (clip := scene_of(lesson).picture.clip) is not None:
        steer(lesson, "Watch" if clip[0] == "music" else "Skip")
    assert list(scene_of(lesson).picture.buttons) == [3]  # a 1 too many does not undo a clip
    lesson.press()
    scene = scene_of(lesson)
    assert scene.text.endswith("we watched 1 of 8. After that, 12 of 12.")
    assert scene.picture[0].strips[0][8:] == ("music",) * 12
    assert len(scene.picture[1].figures) == 1  # nobody knows what chance's clips would have got

    saved = progress_to_save(replace(lesson.survey, rounds=()))
    reopened = lesson_from_settings((), False, saved)
    assert reopened.bookmark.class_feeds == lesson.survey.bookmark.class_feeds

    lesson.press()
    steer(lesson, "Adding surprises")
    steer(lesson, "Undo")
    assert "Tapping differently" in lesson.shown.phone.choice.options.values()


def test_next_does_not_run_into_the_second_period_which_begins_with_a_recap():
    lesson = at("break")
    assert [each.caption for each in scene_of(lesson).picture] == [
        "your own neighbors",
        "your own list",
    ]
    lesson.press()
    assert (lesson.scene, lesson.shown.phone.warning[:26]) == (
        "break",
        "The first period ends here",
    )
    lesson.change(actions.begin, lesson.setup, False)
    assert (lesson.scene, lesson.place.minute, len(scene_of(lesson).picture)) == ("recap", 0, 4)


def test_a_periods_last_slide_claims_only_what_was_taught():
    lesson = at("opening")
    lesson.plan(("lists",))
    lesson.go_to("break")
    assert [each.caption for each in scene_of(lesson).picture] == ["your own neighbors"]
    assert "these cards" not in scene_of(lesson).text
    lesson.go_to("end")
    assert "your own feed" in scene_of(lesson).text and "list" not in scene_of(lesson).text


def test_each_period_has_its_own_minutes():
    clock = Clock()
    clock.run(planned_minute=0, now=0, period="first")
    clock.run(planned_minute=0, now=3000, period="second")
    assert clock.began == 3000


@pytest.mark.slow
@pytest.mark.parametrize("with_tablets", [True, False])
def test_every_slide_for_the_young_has_a_picture(with_tablets):
    lesson, bare = Lesson(pupils=7, with_tablets=with_tablets), set()
    for slide in lesson.place.slides:
        while lesson.place.slide != slide:
            lesson.press()
        scene = scene_of(lesson)
        is_a_stand_in = scene.heading != slide.heading
        if scene.view is View.WORDS and not is_a_stand_in:
            bare.add(slide.key)
    assert bare == set()
