"""Any order of the teacher's actions, arrivals and removals, at any slide.

The test keeps its own account of who is in and who has answered. Every count, warning and note
must agree with that, and nothing final may happen without a warning that was true.
"""

import json
import re
from dataclasses import dataclass, replace

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.changes.undoing import Action, Undoable
from orangecontrib.tasteogram.classroom.lesson_state import Bookmark
from orangecontrib.tasteogram.experiments.blind_test import FEWEST_PUPILS
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.pictures import View
from orangecontrib.tasteogram.teaching.script import BLIND_STEP, Activity
from tests.leading.lesson_room import CLASS, Lesson
from tests.machines import run_seeded

NAMES = st.sampled_from([*CLASS, "Stinky", "Zed"])
SCENES = st.sampled_from(
    ["guess", "test", "code", "class", "guess", "reveal", "own_lists", "asking", "asking", "totals"]
)
COUNTS = st.sampled_from([5, 0, 1, 4, 9])
NAMES_WAIT, TEST_ENDS = "waiting to be checked", "going on ends the test"
NO_RESULT, NOT_BLIND = "Too few have answered for the test", "It is not blind"
QUESTIONS_END = "going on ends the questions"
PERIOD_ENDS = "The first period ends here"
SEEN = set()
"""The warnings and views that the runs came to."""


@dataclass
class Pupil:
    counts: bool
    has_judged: bool = False
    has_replied: bool = False


def listed_after(words, phone):
    notes = [note.happened for note in phone.notices if note.happened.startswith(words)]
    return {name for note in notes for name in re.findall(r"\w+", note.removeprefix(words))}


class AnyOrder(RuleBasedStateMachine):
    @initialize(pupils=st.sampled_from([7, 6, 5, 4, 1, 0]), scene=SCENES, count=COUNTS)
    def begin(self, pupils, scene, count):
        self.lesson = Lesson(pupils)
        self.pupils = {name: Pupil(counts=True) for name in CLASS[:pupils]}
        self.is_test_over = self.are_questions_over = self.lists_came_early = False
        self.removal = None
        self.go_to(scene)
        self.answer(count)
        if count == FEWEST_PUPILS:  # so that some runs are sure to end the test on the last few
            self.press(1, 2)
            self.press(1, 2)

    def those(self, **what):
        """The names of the pupils who count, and of whom this holds."""
        wanted = ({"counts": True} | what).items()
        return {name for name, pupil in self.pupils.items() if wanted <= vars(pupil).items()}

    # The teacher.

    @rule(move=st.sampled_from([1, 1, -1]), after=st.sampled_from([0.1, 2]))
    def press(self, move, after):
        lesson = self.lesson
        warning = lesson.shown.phone.warning if lesson.survey.bookmark.warned else ""
        self.check_warning(warning)
        had_seen_lists, target = lesson.survey.lists_seen, lesson.place.beside(move)
        warned = lesson.survey.bookmark.warned
        was_read = (
            warned
            and target
            and warned.slide == target.key
            and lesson.now + after - warned.at > 0.5
        )
        warning = warning if was_read else ""
        lesson.press(move, after)

        survey, someone_waits = lesson.survey, bool(self.those(counts=False))
        if survey.rounds and survey.open_round is None and not self.is_test_over:
            self.is_test_over = True
            assert move == 1
            assert len(self.those(has_judged=True)) >= FEWEST_PUPILS
            assert TEST_ENDS in warning or not self.those(has_judged=False)
            assert NAMES_WAIT in warning or not someone_waits
        if survey.exit_questions.are_over and not self.are_questions_over:
            self.are_questions_over = True
            assert move == 1
            assert QUESTIONS_END in warning or not self.those(has_replied=False)
            assert NAMES_WAIT in warning or not someone_waits
        could_test = len(self.those()) >= FEWEST_PUPILS and lesson.place.has("test")
        if survey.lists_seen and not had_seen_lists and could_test and not self.is_test_over:
            assert NOT_BLIND in warning
        self.lists_came_early |= survey.results and not self.is_test_over

    @rule(scene=SCENES, stops_at_a_warning=st.booleans())
    def go_to(self, scene, stops_at_a_warning=False):
        scenes = [slide.scene for slide in self.lesson.place.slides]
        while scene in scenes and self.lesson.scene != scene:
            self.press(1 if scenes.index(scene) > scenes.index(self.lesson.scene) else -1, 2)
            if stops_at_a_warning and self.lesson.survey.bookmark.warned:
                return

    @rule(has_test=st.booleans())
    def stop_and_change_the_plan(self, has_test):
        self.lesson.plan(() if has_test else (BLIND_STEP,))

    @rule()
    def open_it_another_day(self):
        survey = self.lesson.survey
        stored = json.loads(json.dumps(survey.bookmark.stored()))
        assert Bookmark.restored(stored) == survey.bookmark
        self.lesson.survey = replace(survey, bookmark=Bookmark.restored(stored))

    @rule(name=NAMES)
    def accept(self, name):
        if name in self.pupils:
            self.lesson.change(teacher_changes.accept, [(self.lesson.answer_of(name).id, name)])
            self.pupils[name].counts = True

    @rule(name=NAMES)
    def remove(self, name):
        if name in self.pupils:
            step = Undoable(Action("", teacher_changes.remove, (self.lesson.answer_of(name).id,)))
            self.lesson.change(step.do)
            self.removal = step, name, self.pupils.pop(name)

    @precondition(lambda self: self.removal and self.removal[1] not in self.pupils)
    @rule()
    def undo_the_removal(self):
        (step, name, pupil), self.removal = self.removal, None
        self.lesson.change(step.undo)
        self.pupils[name] = pupil

    # The pupils.

    @rule(name=NAMES)
    def join(self, name):
        if name not in self.pupils:
            self.lesson.join(name)
            self.pupils[name] = Pupil(counts=name in CLASS)

    @rule(count=COUNTS)
    def answer(self, count):
        """A tablet that was open before the teacher went on can still send."""
        survey = self.lesson.survey
        for name in sorted(self.those(has_judged=False))[:count]:
            if survey.to_judge(self.lesson.answer_of(name)):
                self.lesson.judge(name)
                self.pupils[name].has_judged = True
        for name in sorted(self.those(has_replied=False))[:count]:
            if survey.is_asking:
                self.lesson.reply(name)
                self.pupils[name].has_replied = True

    # What holds at every moment.

    @invariant()
    def nothing_ends_or_is_lost_but_by_a_press(self):
        survey = self.lesson.survey
        assert any(each.revealed for each in survey.rounds) == self.is_test_over
        assert survey.exit_questions.are_over == self.are_questions_over
        assert len(survey.tallies() if survey.rounds else []) == len(self.those(has_judged=True))
        assert {sum(counts) for counts in survey.exit_totals} == {len(self.those(has_replied=True))}

    @invariant()
    def the_tablets_do_what_the_slide_says(self):
        survey, wanted = self.lesson.survey, self.lesson.place.slide.tablets
        self.lists_came_early |= survey.results and not self.is_test_over
        has_a_class = len(self.those()) >= 2
        assert survey.results == (has_a_class and wanted is Activity.LISTS)
        is_asked = has_a_class and wanted is Activity.QUESTIONS and not self.are_questions_over
        assert survey.is_asking == is_asked
        if wanted is not Activity.TEST or self.is_test_over:
            assert not survey.is_testing
        elif len(self.those()) >= FEWEST_PUPILS:
            tested = {answer.name for answer in survey.counted if survey.has_test(answer)}
            assert tested == self.those(has_judged=False)
        assert actions.settled(survey, self.lesson.setup) == survey

    @invariant()
    def all_that_is_shown_is_true(self):
        shown = self.lesson.shown
        self.check_warning(shown.phone.warning)
        self.check_notes(shown.phone)
        self.check_slide(shown.projector.scene, shown.phone)
        assert (shown.projector.slide, shown.projector.warning) == (
            shown.phone.slide,
            shown.phone.warning,
        )

    def check_warning(self, warning):
        waiting = len(self.those(counts=False))
        judged = len(self.those(has_judged=True))
        truths = {
            NAMES_WAIT: waiting and f"{waiting} name" in warning,
            TEST_ENDS: self.those(has_judged=False) and not self.is_test_over,
            NO_RESULT: judged < FEWEST_PUPILS and not self.is_test_over,
            NOT_BLIND: not self.lists_came_early and not self.is_test_over,
            QUESTIONS_END: self.those(has_replied=False) and not self.are_questions_over,
            PERIOD_ENDS: self.lesson.place.slide.ends_first_period,
        }
        said = {words for words in truths if words in warning}
        assert all(truths[words] for words in said) and bool(said) == bool(warning), warning
        SEEN.update(said)

    def check_notes(self, phone):
        scene, survey = self.lesson.scene, self.lesson.survey
        assert listed_after("Names to check:", phone) == self.those(counts=False)
        if scene == "code":
            assert listed_after("Missing:", phone) == set(CLASS) - self.those()

        is_tested = scene in ("test", "guess") and survey.open_round is not None
        is_asked = scene == "asking" and not self.are_questions_over
        if is_tested or is_asked:
            done = self.those(has_judged=True) if is_tested else self.those(has_replied=True)
            assert phone.status.startswith(f"{len(done)} of {len(self.those())} ha")
        if (is_tested or is_asked) and len(self.those()) >= 2:
            assert listed_after("Not yet answered:", phone) == self.those() - done
        if not (is_tested or is_asked):
            assert not listed_after("Not yet answered:", phone)

    def check_slide(self, scene, phone):
        slide = self.lesson.place.slide
        SEEN.add(scene.view)
        assert phone.heading == (scene.heading or slide.heading)
        if slide.scene in ("test", "guess") and self.is_test_over:
            assert scene.heading == "The test is over."
            assert phone.say != slide.say and phone.choice is None
        if scene.view is View.BARS:
            assert self.is_test_over
            assert ("not quite blind" in scene.text) == self.lists_came_early
        if scene.view is View.QUESTION and scene.picture.is_answered:
            assert self.are_questions_over or len(self.those()) < 2


@pytest.mark.slow
def test_every_count_warning_and_note_is_true_and_nothing_ends_unannounced():
    run_seeded(AnyOrder, runs=120, steps=40)
    assert {NAMES_WAIT, TEST_ENDS, NO_RESULT, NOT_BLIND, QUESTIONS_END} <= SEEN
    assert {View.BARS, View.QUESTION, View.GUESS, View.GRAPH} <= SEEN
