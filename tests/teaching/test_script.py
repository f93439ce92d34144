"""The tracks, their plans, and the guide that is printed from them."""

import io
from itertools import product

import pdfplumber
import pytest

from orangecontrib.tasteogram.classroom.lesson_state import CHOICES, QUESTIONS
from orangecontrib.tasteogram.core import lesson
from orangecontrib.tasteogram.printing.guide import guide
from orangecontrib.tasteogram.printing.star_sheets import star_sheets
from orangecontrib.tasteogram.teaching import examples
from orangecontrib.tasteogram.teaching.script import PERIOD, minutes_of
from orangecontrib.tasteogram.teaching.tracks import note_for_parents, track_for

TRACKS = pytest.mark.parametrize("stars", [False, True])


def pages(printout):
    with pdfplumber.open(io.BytesIO(printout.pdf)) as document:
        return [" ".join(page.extract_text().split()) for page in document.pages]


@TRACKS
def test_each_period_of_each_plan_fits(stars):
    track = track_for(stars)
    for name, plan in track.plans.items():
        steps = track.taught(plan.left_out, plan.with_tablets, groups=3)
        cut = [step.key for step in steps].index(plan.second_period or "end")
        assert minutes_of(steps[:cut]) <= PERIOD >= minutes_of(steps[cut:])
        assert (minutes_of(steps[cut:]) == 0) == (name == "one")
    assert [len(question.choices) for question in track.questions] == [CHOICES] * QUESTIONS


@TRACKS
def test_whatever_is_left_out_the_lesson_goes_on_from_the_same_step_or_a_later_one(stars):
    track = track_for(stars)
    order = [step.key for step in track.steps]
    for left_out, with_tablets in product(order[:-1], (False, True)):
        steps = track.taught({left_out}, with_tablets, groups=2)
        keys = [slide.key for step in steps for slide in step.slides]
        assert len(set(keys)) == len(keys)
        for step in track.steps:
            for slide in step.slides:
                found = track.place_of(slide.key, steps)[0].key
                assert found == order[order.index(step.key) + (step.key == left_out)]


def test_nobody_works_out_a_list_before_the_blind_test():
    scenes = [slide.scene for step in track_for(False).steps for slide in step.slides]
    lists = ("voting", "own_lists", "list_slips", "why", "card", "top_ten", "bubble")
    assert min(map(scenes.index, lists)) > scenes.index("reveal")


def test_the_answers_about_the_four_pupils_are_the_lessons():
    data = examples.four_pupils()
    picks = {name: set(data.items.at(data.picked_by(p))) for p, name in enumerate(data.people)}
    assert [len(picks["Ana"] & picks[name]) for name in ("Bor", "Cvetka", "Dev")] == [3, 2, 1]
    assert lesson.neighbors(picks, "Ana", 2) == ["Bor", "Cvetka"]
    assert lesson.recommendations(picks, "Ana", ["Bor", "Cvetka"]) == ["Shrek", "Coco"]


@pytest.mark.slow
def test_the_blanks_have_no_tie_and_the_key_has_the_sums_by_hand():
    filled, blanks = examples.small_grid()
    given, key = examples.unfilled(filled).values, pages(star_sheets("a4", "en"))
    for person, item in blanks:
        raters = [other for other in range(8) if filled.given[other, item]]
        gaps = [
            int(sum(gap for gap in abs(given[person] - given[other]) if gap == gap))
            for other in raters
        ]
        first, second, third = sorted(zip(gaps, raters))[:3]
        assert second[0] < third[0]
        assert f"Distance {' '.join(map(str, gaps))} " in key[4]
        assert f"Prediction {(given[first[1], item] + given[second[1], item]) / 2}" in key[4]
    for answer, page in (("√2 = 1.41 √5 = 2.24", 0), ("1.5", 1), ("6.5892", 2)):
        assert answer in key[3 + page] and answer not in key[page]


@pytest.mark.slow
@TRACKS
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_guide_has_every_note_of_the_slides(stars, paper):
    track, printout = track_for(stars), guide(paper, "en", stars)
    with pdfplumber.open(io.BytesIO(printout.pdf)) as document:
        words = [word for page in document.pages for word in page.extract_words(use_text_flow=True)]
    text = " ".join(word["text"] for word in words)
    wanted = [*track.objectives, *note_for_parents(), *(each.text for each in track.questions)]
    for step in track.steps[:-1]:
        wanted += [step.misunderstanding, *(slide.say for slide in step.slides)]
        wanted += [slide.answer for slide in step.slides if step.key != "exit"]
    assert [each for each in wanted if each not in text] == []
    assert printout.notes == [] and "{" not in text
