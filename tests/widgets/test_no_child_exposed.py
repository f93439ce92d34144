"""Classes as real ones are go through every plan. No slide shows up a child, or cuts anything."""

import re

import numpy as np
import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtWidgets import QLabel

from orangecontrib.tasteogram import Preferences, neighbors, read
from orangecontrib.tasteogram.classroom.changes import round_changes, teacher_changes
from orangecontrib.tasteogram.classroom.changes.answering import reply
from orangecontrib.tasteogram.core.neighbors import NetworkSettings, neighbors_by_picks
from orangecontrib.tasteogram.graph.drawing import as_lines, draw
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.scenes.class_scenes import marks_for
from orangecontrib.tasteogram.signals.tables import data_table
from orangecontrib.tasteogram.widgets.owlesson import OWLesson
from tests.canvas import settle, wait_until
from tests.classes import untidy_class
from tests.lessons import classroom, untidy_picks
from tests.widgets.test_hidden_names import painted

pytestmark = pytest.mark.slow

TITLES = read("sample:cartoons").items
ONE_PERIOD, TWO_PERIODS, PAPER = range(3)


def bundled_class():
    return untidy_picks(), "Tobias"


def squeezed(text):
    return "".join(text.split())


def everyone_answers(room, picks, stars):
    """Straight into the survey, as the register does it."""

    def enter(survey):
        for name, titles in picks.items():
            numbers = room.numbers(titles)
            survey = teacher_changes.add_pupil(survey, name, dict.fromkeys(numbers, stars))
        return survey

    room.change(enter)


def all_but_one_answer(survey):
    for place, answer in enumerate(survey.counted[:-1]):
        if asked := survey.to_judge(answer):
            likes = {offer.card: 0 in offer.sources or offer.card % 3 == 0 for offer in asked}
            survey = round_changes.judge(survey, answer.id, survey.open_round, likes)
        if survey.has_questions(answer):
            survey = reply(survey, answer.id, [min(place, 1)] * 5)
    return survey


def check_slide(room, picks, odd_one):
    slides, scene, count = room.lesson.view.slides, room.scene, len(picks)
    text = " ".join(" ".join(painted(room.lesson)).split())

    assert "…" not in text.replace("Survey…", ""), scene
    for label in slides.findChildren(QLabel):
        if label.isVisible() and label.wordWrap() and label.text():
            assert label.heightForWidth(label.width()) <= label.height(), (scene, label.text())
    if scene == "register":
        for line in slides.stack.register.lines.values():
            assert line.name.fontMetrics().horizontalAdvance(line.pupil) < line.name.width() - 8
        return  # it scrolls, and has everyone's own numbers

    named = {name for name in picks if squeezed(name) in squeezed(text)}
    if slides.stack.graph.isVisible():
        named = set(slides.stack.graph.shown.lines.labels)  # a PDF jumbles names side by side
    if odd_one in named and scene not in ("four", "hands", "totals", "grid", "cell", "product"):
        assert named == set(picks), scene
    one_or_two = f"(1|2|{count - 1}|{count - 2})"
    assert not re.search(rf"\b{one_or_two} (of {count}|picks?|pupils? ha)\b", text), scene
    assert not re.search(rf"(Picked by|Recommended to) {one_or_two}\b|\b0 shared", text), scene
    if scene == "totals":
        totals = [total.text() for total in slides.stack.question.totals]
        assert totals in (["a few", "nearly all", "0"], [""] * 3)
    if scene in ("counting", "class", "arrows", "card"):
        assert named == set(picks), scene
    if scene in ("class", "arrows", "card"):
        graph = slides.stack.graph.shown
        ends = np.array([line[:2] for line in graph.lines.arrows])
        assert np.bincount(ends.ravel(), minlength=count).min() >= 3
        assert (graph.volunteer is not None) == (scene == "arrows")
    if scene == "why" and room.lesson.shown.place.slide.number == 0:
        for row in slides.stack.rows.shown.rows:
            assert len(row.cards) == len(picks[row.name])
            assert all(squeezed(title) in squeezed(text) for title in picks[row.name])
    if scene == "reveal" and room.contents.tallies():
        assert ("% liked" if room.contents.rules.stars else "of every 10") in text


@pytest.mark.parametrize(
    ("pupils", "plan", "stars"),
    [
        (bundled_class(), ONE_PERIOD, False),
        (bundled_class(), TWO_PERIODS, False),
        (bundled_class(), PAPER, False),
        (untidy_class(1, TITLES, size=9), TWO_PERIODS, False),
        (untidy_class(2, TITLES, size=30, each=15), PAPER, False),
        (untidy_class(3, TITLES, size=85), TWO_PERIODS, False),
        (untidy_class(4, TITLES), TWO_PERIODS, True),
        (untidy_class(5, TITLES), PAPER, True),
    ],
)
def test_every_slide(pupils, plan, stars, monkeypatch):
    monkeypatch.setattr(actions, "SECOND_THOUGHT", 0)
    picks, odd_one = pupils
    with classroom(picks) as room:
        room.lesson.choose_track(stars)
        room.flow.settle()
        room.lesson.view.preparation.plan_buttons.button(plan).click()
        room.flow.settle()
        room.start()
        room.lesson.showNormal()
        room.lesson.resize(1366, 768)
        everyone_answers(room, picks, 5 if stars else 1)
        told = set()
        while room.scene != "end":
            room.change(all_but_one_answer)
            check_slide(room, picks, odd_one)
            notices = room.lesson.view.cue.notices
            assert all(notice.say and odd_one not in notice.say for notice in notices)
            told |= {notice.happened for notice in notices}
            room.press_until_it_moves()
        assert any(odd_one in notice for notice in told)
        assert odd_one not in room.lesson.shown.pupils.volunteers


def lesson_of(bench, picks):
    widget = bench.make(OWLesson)
    bench.send(widget, data=data_table(Preferences.from_picks(picks, TITLES)))
    return widget


def go_to(widget, scene, number=0):
    widget.begin()
    settle(widget)
    widget.change(lambda lesson: actions.with_bookmark(lesson, slide=f"{scene}-{number}"))
    settle(widget)
    return " ".join(" ".join(painted(widget)).split())


@pytest.mark.parametrize("seed", range(4))
def test_no_card_marks_one_or_two_or_leaves_them_out(bench, seed):
    picks, odd_one = untidy_class(seed, TITLES, size=[6, 12, 28, 28][seed])
    for name in picks.keys() - {odd_one}:
        picks[name] = picks[name] | {"A hit"}
    widget = bench.make(OWLesson)
    bench.send(widget, data=data_table(Preferences.from_picks(picks)))
    pupils = widget.shown.pupils
    marks = [marks_for(pupils, item) for item in range(len(pupils.data.items))]
    for fans, offered in marks:
        assert {len(fans), len(offered), len(picks) - len(fans | offered)}.isdisjoint({1, 2})
    assert seed == 0 or any(offered for _fans, offered in marks)


def test_the_clearest_case_comes_first_and_friends_who_copy_are_told_of(bench):
    widget = lesson_of(bench, bundled_class()[0])
    assert re.findall(r"(\d) votes?", go_to(widget, "why", 1)) == [*"32221"]
    volunteers = widget.shown.pupils.volunteers
    assert (volunteers[-4:], len(volunteers)) == (["Isla", "Lily", "Ruby", "Zoe"], 27)
    seen = set()
    for _press in range(8):
        widget.view.slides.volunteer_button.click()
        settle(widget)
        seen.add(widget.view.cue.choice.chosen)
    assert seen == set(volunteers[:4])

    widget.view.choose("Zoe")
    settle(widget)
    text = go_to(widget, "why", 1)
    assert text.count("favourite ") == 5 and "class favourites fill the list" in text
    go_to(widget, "list_slips")
    told = " ".join(map(str, widget.view.cue.notices))
    assert "same cards: Isla, Lily, Ruby, Zoe; Jack, Leo, Noah." in told
    assert "fill the lists of: Isla, Lily, Ruby, Zoe. You can say" in told


def test_a_child_who_picked_one_card_is_no_volunteer(bench):
    picks = bundled_class()[0]
    picks["Lulu"] = {min(picks["Zoe"])}
    volunteers = lesson_of(bench, picks).shown.pupils.volunteers
    assert "Lulu" not in volunteers and len(volunteers) > 20


def test_the_projected_register_shows_no_line_that_has_been_left():
    with classroom(["Ana", "Lulu"]) as room:
        room.lesson.view.preparation.plan_buttons.button(PAPER).click()
        room.flow.settle()
        room.start()
        room.go_to("register")
        for keys in ("1 2 3 4 5 6 7\r", "3\r\r"):
            for key in keys:
                room.press(Qt.Key_Return if key == "\r" else key)
        register = room.lesson.view.slides.stack.register
        seen = [
            (line.numbers.displayText(), line.status.text()) for line in register.lines.values()
        ]
        assert (seen, register.strip.picks) == ([("", "Saved.")] * 2, {})


def test_a_name_with_an_initial_gets_no_second_full_stop(bench):
    picks = {f"Ana {letter}.": TITLES[place : place + 7] for place, letter in enumerate("BKMZ")}
    assert re.search(r"neighbors of Ana \w\.(?!\.)", go_to(lesson_of(bench, picks), "why"))


def test_a_row_that_is_too_long_says_how_much_is_left_out(bench):
    picks = {name: TITLES[place : place + 40] for place, name in enumerate(["A", "B", "C", "D"])}
    assert "and 10 more cards" in go_to(lesson_of(bench, picks), "why")


def test_one_group_is_not_told_of_new_neighbors(bench):
    for size, is_told in ((9, False), (12, True)):
        widget = lesson_of(bench, untidy_class(0, TITLES, size)[0])
        assert ("changed" in [slide.scene for slide in widget.shown.place.slides]) == is_told


def test_five_who_picked_the_same_are_told_why_there_are_no_bars():
    picks = dict.fromkeys(["Ana", "Bo", "Cene", "Dana", "Eli"], TITLES[:7])
    with classroom(picks) as room:
        room.start()
        room.join(picks)
        room.go_to("test")
        for pupil in room.pupils.values():
            pupil.judge(bool)
        wait_until(
            lambda: "5 of 5 have answered" in room.lesson.view.slides.stack.joining.task.text()
        )
        room.go_to("reveal")
        assert room.lesson.view.slides.heading.text().startswith(
            "Our picks left too little to recommend"
        )


def test_the_layout_does_not_tell_who_shares_nothing():
    """By each measure, the odd one should come first about once in 28 classes."""
    firsts = dict.fromkeys(["long lines", "far out", "far from all"], 0)
    for seed in range(30):
        picks, odd_one = untidy_class(seed, TITLES)
        data = Preferences.from_picks(picks, TITLES).in_name_order()
        lines = as_lines(draw(neighbors(data, always=True), data, False, lambda _name: (110, 40)))
        apart = np.linalg.norm(lines.centres[:, None] - lines.centres, axis=2)
        is_linked = np.zeros_like(apart, dtype=bool)
        for line in lines.arrows:
            is_linked[line.start, line.end] = is_linked[line.end, line.start] = True
        measures = {
            "long lines": apart.mean(axis=1, where=is_linked),
            "far out": np.linalg.norm(lines.centres / lines.frame - 0.5, axis=1),
            "far from all": np.sort(apart, axis=1)[:, 1],
        }
        for name, values in measures.items():
            firsts[name] += lines.labels[values.argmax()] == odd_one
    assert max(firsts.values()) <= 3, firsts


@pytest.mark.parametrize("weighted", [False, True])
def test_in_the_tasteogram_widget_the_odd_ones_arrows_are_like_others(weighted):
    data = read("sample:untidy-class")
    network = neighbors_by_picks(data, NetworkSettings(weighted=weighted, always=True))
    drawing = draw(network, data, False, lambda _name: (110, 40))
    tobias = drawing.labels.position["Tobias"]
    own = [arrow.strength for arrow in drawing.arrows if arrow.start == tobias]
    others = {arrow.strength for arrow in drawing.arrows if arrow.start != tobias}
    assert len(own) == 3 and others.issuperset(own)
    assert np.count_nonzero(drawing.group_of == drawing.group_of[tobias]) >= 3
