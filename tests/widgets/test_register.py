"""Typing in sheets of paper, with keys alone and no server."""

import re

import pytest
from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest

from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.signals import surveys
from orangecontrib.tasteogram.widgets import owclasssurvey
from orangecontrib.tasteogram.widgets.owclasssurvey import OWClassSurvey
from orangecontrib.tasteogram.widgets.owprintkit import OWPrintKit
from tests.canvas import settle, wait_until
from tests.widgets.test_class_survey import caught_up, listening, on_screen
from tests.widgets.test_hidden_names import pdf_texts

pytestmark = pytest.mark.slow

KEYS = {"\n": Qt.Key_Return, "\b": Qt.Key_Backspace, "↑": Qt.Key_Up, "↓": Qt.Key_Down}


@pytest.fixture
def opened(bench, tmp_path, monkeypatch):
    for module in (owclasssurvey, surveys):
        monkeypatch.setattr(module, "SurveyStore", lambda: SurveyStore(tmp_path))
    SurveyStore(tmp_path).class_lists.keep("4b", ["Cene", "Ana", "Bo"])

    def opened(**settings):
        widget = bench.make(OWClassSurvey, class_name="4b", picks=(3, 3), **settings)
        widget.show()
        widget.activateWindow()
        widget.buttons.register.click()
        settle(widget)
        return widget

    return opened


def type_in(widget, text):
    for key in text:
        QTest.keyClick(widget.focusWidget(), KEYS.get(key, key))
    caught_up(widget)
    return {each.name: dict(each.picks) for each in widget.shown.contents.answers}


def said(widget, pupil):
    return widget.view.register.lines.get(pupil, widget.view.register.blank).status.text()


def test_a_class_is_typed_in_with_an_absent_pupil_and_a_guest(opened):
    widget = opened()
    type_in(widget, "3 6")
    assert list(widget.view.register.strip.picks) == [3, 6]
    stored = type_in(widget, " 9\n\n1,2, 60\nDana\n4+5+6\nEma\n7 8 9\n")
    assert {name: list(picks) for name, picks in stored.items()} == {
        "Cene": [3, 6, 9],
        "Bo": [1, 2, 60],
        "Dana": [4, 5, 6],
        "Ema": [7, 8, 9],
    }
    assert [said(widget, name) for name in ("Cene", "Ana", "Ema")] == ["Saved.", "", "Saved."]
    assert (widget.shown.data.people, listening()) == (("Bo", "Cene", "Dana", "Ema"), [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3 6 61", "There is no card 61."),
        ("3 6 0", "There is no card 0."),
        ("3 6 3", "Card 3 is there twice."),
        ("3 6 x", '"x" is not'),
        ("3=5 6 9", "has no stars"),
    ],
)
def test_a_wrong_number_is_shown_in_place_and_never_saved(opened, line, words):
    widget = opened()
    assert type_in(widget, f"{line}\n\n") == {}
    assert words in said(widget, "Cene")
    assert list(type_in(widget, "↓1 2 3\n")) == ["Ana"]
    assert widget.view.register.lines["Cene"].numbers.text() == line
    assert said(widget, "Cene").startswith("Not saved.")


def test_a_wrong_count_takes_a_second_enter_and_a_line_can_be_corrected(opened):
    widget = opened()
    assert type_in(widget, "3 6\n") == {}
    assert "2 cards instead of 3" in said(widget, "Cene")
    assert type_in(widget, "\n") == {"Cene": {3: 1, 6: 1}}
    assert type_in(widget, "↑ 9↓") == {"Cene": {3: 1, 6: 1, 9: 1}}
    assert list(type_in(widget, "↓↓cene\n1 2 3\n")["Cene"]) == [3, 6, 9]
    assert "has that name" in said(widget, "")


def test_the_line_that_has_the_focus_is_in_sight(opened):
    widget = opened()
    type_in(widget, "\n\n\n" + "".join(f"Guest {number}\n1 2 3\n" for number in range(30)))
    field = widget.view.register.blank.name
    wait_until(lambda: field.visibleRegion().boundingRect() == field.rect())
    assert (widget.focusWidget(), len(widget.shown.data.people)) == (field, 30)


def test_hiding_names_shuts_the_register_and_who_is_missing(opened):
    widget = opened()
    widget.view.answers.who_is_missing.click()
    assert on_screen(widget).count("Cene") == 2
    widget.names_switch.click()
    assert "Cene" not in on_screen(widget)


def test_stars(opened):
    widget = opened(stars=True)
    assert type_in(widget, "3=5 6*1 9\n") == {}
    assert "as in 9=4" in said(widget, "Cene")
    assert type_in(widget, " = 2\n") == {"Cene": {3: 5, 6: 1, 9: 2}}


def test_worksheets_have_the_secret_numbers_before_and_after_the_survey_is_made(bench, opened):
    def printed(survey):
        kit = bench.make(OWPrintKit, kind="worksheets", each_child=True, with_key=False)
        bench.send(kit, items=bench.output(survey, "data"))
        pages = pdf_texts(kit.kit.printout.pdf)
        return [re.search(r"Your secret number: (\d+ \d+)", page)[1] for page in pages]

    before = printed(bench.make(OWClassSurvey, class_name="4b"))
    widget = opened()
    type_in(widget, "1 2 3\n")
    told = widget.shown.contents.secrets_by_name
    assert printed(widget) == before == [told[name] for name in ("Ana", "Bo", "Cene")]
