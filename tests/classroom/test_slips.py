"""The slips of children and of a hurried teacher, with real taps in Chromium."""

import pytest

from orangecontrib.tasteogram.classroom.changes import round_changes as rounds
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import turns
from orangecontrib.tasteogram.classroom.serving.addresses import HERE, listen
from orangecontrib.tasteogram.experiments.blind_test import Design
from tests.browsers import ChromiumTablet
from tests.classroom.tablets import PHONE, checked, choose, middle_of, send
from tests.pupils import answer, stored

pytestmark = pytest.mark.slow


def start_test(survey):
    survey.change(rounds.start_round, Design(), rounds.dealt(survey.contents, Design()))


def tap_twice(tablet, selector, pause):
    place = middle_of(tablet, selector)
    for wait in (pause, 300):
        tablet.page.touchscreen.tap(*place)
        tablet.page.wait_for_timeout(wait)


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("pause", [80, 500])
def test_the_teachers_double_taps_count_once(browser, server, link, survey, pause, scripts):
    for name in ("Ana", "Stinky"):
        answer(link, name, [1, 2, 3])
    page = browser.new_page(viewport=PHONE, has_touch=True, java_script_enabled=scripts)
    phone = ChromiumTablet(page)
    phone.goto(server.teacher_link(link))
    tap_twice(phone, 'button:text-is("Accept")', pause)
    page.get_by_text("Accept: Otter: Ana").wait_for()
    assert [each.name for each in survey.contents.unchecked] == ["Stinky"]
    page.get_by_role("button", name="Undo").click()
    page.get_by_text("Names to check: 2").wait_for()
    page.get_by_role("button", name="Close Entry").click(trial=True)
    tap_twice(phone, "[value=close]", pause)
    page.get_by_role("button", name="Close Entry", disabled=True).wait_for()
    assert not survey.contents.rules.is_open


def test_the_teacher_tells_corrections_apart_and_files_a_namesakes(tablet, server, link, survey):
    survey.change(changes.set_class, [])
    answer(link, "Dana", [7, 8, 10], who="other")
    for picks in ([1, 2, 3], [7, 8, 11]):
        answer(link, "Dana", picks, who="same")
    tablet.goto(server.teacher_link(link))
    first, second = tablet.page.locator("#corrections li").all()
    assert "Dana would gain Bambi, and lose Cinderella." in first.inner_text()
    assert "Bambi" not in second.inner_text()
    second.get_by_role("button", name="Use for Dana (2)").click()
    tablet.see("New picks to check: 1")
    assert stored(survey) == {"Dana": [1, 2, 9], "Dana (2)": [7, 8, 11]}


@pytest.mark.parametrize("pupils", [[], ["Ana", "Dana"]])
def test_an_unchecked_name_is_no_button(tablet, survey, pupils):
    survey.change(changes.set_class, pupils)
    send(tablet, "Ana", "Stinky")
    survey.change(rounds.show_results, True)
    tablet.see("Whose turn is it?")
    assert "Stinky" not in tablet.text()
    assert tablet.page.locator(".turn").count() == (1 if pupils else 2)


def test_every_phase_starts_with_the_question_and_a_wrong_name_can_be_left(tablet, survey):
    send(tablet, "Ana", "Bo")
    for begin in (start_test, lambda survey: survey.change(rounds.show_results, True)):
        begin(survey)
        tablet.see("Whose turn is it?")
        choose(tablet, "Ana")
        tablet.tap(".yes input")
        tablet.tap("#not-me")
        choose(tablet, "Ana")
        assert checked(tablet) == 1
    survey.change(rounds.change_round, {"revealed": True})
    tablet.see("The test ended before")
    assert "Thank you" not in tablet.text()
    choose(tablet, "Bo")
    start_test(survey)
    tablet.see("Whose turn is it?")


@pytest.mark.parametrize("slip", ["#pick", '[name=pick][value="1"]'])
def test_a_pupil_who_strays_to_the_form_still_gets_the_list(tablet, survey, slip):
    send(tablet, "Ana")
    tablet.tap("#next")
    if slip == "#pick":
        survey.change(rounds.show_results, True)
    tablet.tap(slip)
    survey.change(rounds.show_results, True)
    tablet.tap("#news a")
    choose(tablet, "Ana")
    tablet.see("you might like these")


def test_an_empty_form_moves_on_and_closing_asks_nothing_of_those_who_answered(tablet, survey):
    send(tablet, "Ana")
    tablet.tap("#next")
    survey.change(changes.set_rules, {"is_open": False})
    tablet.see("Now look at the big screen")
    assert "teacher" not in tablet.text()
    survey.change(changes.set_rules, {"is_open": True})
    start_test(survey)
    tablet.tap("#pick")
    tablet.filled()
    survey.change(rounds.show_results, True)
    tablet.see("Whose turn is it?")


def test_a_reload_or_a_restart_keeps_the_tests_taps(tablet, host, survey):
    send(tablet, "Ana", "Bo")
    start_test(survey)
    choose(tablet, "Ana")
    tablet.tap(".yes input")
    tablet.reload()
    assert checked(tablet) == 1
    port = host.server.port
    host.stop()
    host.serve(listen(HERE, port))
    choose(tablet, "Bo")
    tablet.tap(".no input")
    tablet.tap("#not-me")
    choose(tablet, "Ana")
    assert checked(tablet) == 1


def test_a_reload_while_the_server_is_down_keeps_the_ticks(tablet, host):
    tablet.fill_in("Ana", [1, 2])
    address, port = tablet.page.url, host.server.port
    host.stop()
    with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
        tablet.page.reload()
    tablet.wait("location.protocol == 'chrome-error:'")
    host.serve(listen(HERE, port))
    tablet.goto(address)
    assert tablet.filled() == ("Ana", [1, 2])


def test_change_says_whose_it_is_takes_no_other_name_and_is_left_even_offline(
    tablet, host, survey, monkeypatch
):
    send(tablet, "Ana")
    monkeypatch.setattr(turns, "IDLE_SECONDS", 3)
    tablet.tap("#change")
    tablet.wait("document.getElementById('deck')")
    assert (tablet.text("nav").split("\n")[0], tablet.page.locator("#name").count()) == ("Ana", 0)
    port = host.server.port
    host.stop()
    tablet.see("Waiting for the Wi-Fi")
    assert "Ana" not in tablet.text()
    host.serve(listen(HERE, port))
    assert tablet.filled() == ("", [])
    assert stored(survey)["Ana"] == [1, 2, 3]


def test_a_second_tap_on_send_answers_no_question(tablet, survey):
    tablet.fill_in("Dana", [4, 5, 6])
    tap_twice(tablet, "#send", 500)
    tablet.see("Was it you?")
    assert len(survey.contents.answers) == 1


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (768, 1024)], ids=str)
def test_stars_are_wide_and_a_tap_never_scrolls(tablet, survey, size):
    survey.change(changes.remove, 1)
    survey.change(changes.set_rules, {"stars": True})
    tablet.page.set_viewport_size(dict(zip(("width", "height"), size)))
    tablet.reload()
    tablet.ready()
    star = tablet.page.locator("[for=stars-10-4]")
    box, footer = star.bounding_box(), tablet.page.locator("footer").bounding_box()
    assert min(box["width"], box["height"]) >= 44
    top = tablet.js(f"(scrollBy(0, {box['y'] + box['height'] - footer['y']}), scrollY)")
    tablet.page.touchscreen.tap(*middle_of(tablet, "[for=stars-10-4]"))
    tablet.wait("document.getElementById('stars-10-4').checked")
    assert tablet.js("scrollY") == top > 0


def test_a_tap_on_a_card_that_is_half_out_of_sight_never_scrolls(tablet):
    box = tablet.page.locator(".card").first.bounding_box()
    top = tablet.js(f"(scrollBy(0, {box['y'] + box['height'] - 40}), scrollY)")
    tablet.page.touchscreen.tap(box["x"] + 20, 20)
    assert (tablet.filled(), tablet.js("scrollY")) == (("", [1]), top)


def test_a_throw_away_browser_gets_back_in(tablet, browser, link, survey):
    send(tablet, "Ana")
    secret, other = tablet.text("#secret"), ChromiumTablet(browser.new_page())
    other.goto(link)
    start_test(survey)
    other.page.get_by_text("Type your secret number").click()
    other.tap("#number")
    other.press(*secret, "Enter")
    other.see("Ana, would you like these?")
