"""A pupil switches their own tablet's language."""

import re

import pytest

from orangecontrib.tasteogram.classroom.changes import round_changes, teacher_changes
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of, translated_animal
from orangecontrib.tasteogram.teaching.script import Activity
from tests.classroom.page_states import Tablet, go_on_to, new_class
from tests.pupils import chromium, fill_in, hidden_fields, stored


@pytest.fixture
def german(store):
    return new_class(store, "de")


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page)[1]


def ticks(page):
    return re.findall(r'name="([\w-]+)" value="(\w+)"[^>]* checked', page)


def test_a_switch_keeps_what_is_filled_in_and_stores_nothing(german):
    survey, app = german
    tablet, before = Tablet(app, survey), survey.contents
    page = tablet.tap(language="uk", name="Єва", pick=[2, 4])
    assert (language_of(page), ticks(page)) == ("uk", [("pick", "2"), ("pick", "4")])
    assert all(words in page for words in ('value="Єва"', "Красуня", "Die Schöne und das Biest"))
    assert "Обери ще 1, а тоді" in tablet.tap(name="Єва", pick=[2, 4])
    assert language_of(tablet.tap(language="../sl")) == "uk"
    assert survey.contents is before and language_of(Tablet(app, survey).page) == "de"
    assert language_of(tablet.open("/secret")) == "de"
    page = tablet.tap("/secret", language="fr", secret="")
    assert language_of(page) == "fr" and "n’ouvre rien" not in page


def test_the_language_of_an_unsent_form_ends_with_its_turn(german):
    survey, app = german
    tablet = Tablet(app, survey)
    tablet.tap(language="es", name="")
    tablet.tap(name="Ana", pick=[1, 2, 3])
    tablet.open()
    tablet.tap(language="ar", name="أحمد", pick=[1])
    survey.change(round_changes.show_results, True)
    assert language_of(tablet.look()) == "es"


def test_a_switch_keeps_a_form_that_the_class_has_left_behind(german):
    survey, app = german
    tablet = Tablet(app, survey)
    survey.change(teacher_changes.set_rules, {"is_open": False})
    assert ticks(tablet.tap(language="es", name="", pick=[3])) == [("pick", "3")]


def test_on_a_shared_tablet_each_pupil_has_their_own_language(german):
    survey, app = german
    tablet = Tablet(app, survey)
    tablet.tap(language="ar", name="")
    thanks = tablet.tap(name="أحمد", pick=[1, 2, 3])
    assert "شكرًا يا \u2068أحمد\u2069!" in thanks
    assert language_of(tablet.open()) == "de"
    again = tablet.tap(**hidden_fields(thanks), language="ar", name="أحمد", pick=[1, 2, 3])
    assert (language_of(again), ticks(again), "أحمد" in again) == ("de", [], False)
    assert language_of(tablet.tap(name="Bo", pick=[1, 2, 4])) == "de"

    hands = round_changes.dealt(survey.contents, Design())
    survey.change(round_changes.start_round, Design(), hands)
    assert language_of(tablet.open()) == "de"
    assert [language_of(tablet.look(pupil)) for pupil in (1, 2, 1)] == ["ar", "de", "ar"]
    liked = f"like-{hands[1][0][0]}"
    page = tablet.tap(language="en", **{liked: "no"})
    assert (language_of(page), ticks(page)) == ("en", [(liked, "no")])
    assert survey.contents.to_judge(survey.contents.answer(1))


def test_a_pupil_alone_keeps_their_language_and_finds_their_animal_on_the_projector(german):
    survey, app = german
    tablet = Tablet(app, survey)
    tablet.tap(name="Єва", pick=[1, 2, 3])
    tablet.tap(language="uk")
    Tablet(app, survey).tap(name="Bo", pick=[1, 2, 4])
    survey.change(teacher_changes.set_rules, {"trust_names": True})
    go_on_to(survey, Activity.WAITING)
    assert language_of(tablet.open()) == "uk"
    survey.change(round_changes.show_results, True)
    survey.show_on_projector("a widget", Projector(hide_names=True))
    shown = animals_of(survey.data())[survey.data().people.position["Єва"]]
    page = tablet.look()
    assert f"<strong>{shown}</strong> ({translated_animal(shown, 'de', 'uk')})" in page
    assert all(words in page for words in ("Красуня", "Die Schöne", "Її обрав 1 твій сусід"))


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_switching_in_a_browser(link, survey, scripts):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640}, java_script_enabled=scripts)
        page.goto(link)
        fill_in(page, "Ana", [1, 2, 12])
        page.locator("#languages summary").click()
        page.get_by_role("button", name="العربية").click()
        page.get_by_text("مفضلاتي").wait_for()
        assert page.locator("html").get_attribute("dir") == "rtl"
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="إرسال").click()
        page.get_by_role("link", name="التلميذ التالي").click()
        page.get_by_text("My favourites").wait_for()
        assert page.locator("html").get_attribute("dir") == "ltr"
    assert stored(survey) == {"Ana": [1, 2, 12]}
