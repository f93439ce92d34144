"""The pupils' pages with their scripts, in Chromium and in WebKit."""

import time

import pytest

from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import turns
from orangecontrib.tasteogram.classroom.serving.addresses import HERE, listen
from tests.browsers import chromium_tablet, webkit_tablet
from tests.pupils import stored

pytestmark = pytest.mark.slow

BLANK = ("", [])
FOCUSED = "document.activeElement.id"


@pytest.fixture(scope="module", params=[chromium_tablet, webkit_tablet], ids=["chromium", "webkit"])
def browser(request):
    with request.param() as running:
        yield running


@pytest.fixture
def tablet(browser, link, survey):
    """It has come to the form from the bare address, so there is a page to go Back to."""
    browser.goto(link.removesuffix(survey.key))
    browser.tap("#words")
    browser.press(*survey.key.replace("-", " "), "Enter")
    assert browser.filled() == BLANK
    yield browser
    browser.goto("about:blank")


def send(tablet, name, picks):
    tablet.fill_in(name, picks)
    tablet.tap("#send")
    tablet.see("Thank you")


def test_back_and_reload_keep_an_unsent_form_and_never_show_the_last_pupils(tablet, survey, link):
    survey.change(changes.set_rules, {"shuffled": True})
    tablet.reload()
    tablet.fill_in("ana", [1, 2])
    order = tablet.text("#deck")
    tablet.reload()
    assert (tablet.filled(), tablet.text("#deck")) == (("ana", [1, 2]), order)
    tablet.back()
    tablet.forward()
    assert tablet.filled() == ("ana", [1, 2])
    send(tablet, "ana", [12])
    assert "Aladdin" in tablet.text() and "Bambi" not in tablet.text()
    tablet.tap("#next")
    assert tablet.filled() == BLANK
    tablet.back()
    assert "ana" not in tablet.text()
    tablet.forward()
    assert tablet.filled() == BLANK

    send(tablet, "bo", [4, 5, 6])
    tablet.reload()
    tablet.see("Thank you, bo")
    address = tablet.js("location.href")
    tablet.tap("#next")
    tablet.filled()
    send(tablet, "cene", [4, 5, 6])
    tablet.goto(address)
    assert (tablet.filled(), "Thank" in tablet.text()) == (BLANK, False)

    tablet.fill_in("gone", [7])
    tablet.goto("about:blank")
    tablet.goto(link)
    assert tablet.filled() == BLANK
    assert stored(survey) == {"ana": [1, 2, 12], "bo": [4, 5, 6], "cene": [4, 5, 6]}


def test_change_and_a_taken_name(tablet, survey):
    send(tablet, "ana", [1, 2, 3])
    tablet.tap("#change")
    tablet.tap('[name=pick][value="3"]')
    tablet.reload()
    tablet.tap('[name=pick][value="4"]')
    tablet.tap("#send")
    tablet.see("Thank you")
    tablet.tap("#next")
    assert (tablet.filled(), stored(survey)) == (BLANK, {"ana": [1, 2, 4]})
    tablet.fill_in("ana", [5, 6, 7])
    tablet.tap("#send")
    tablet.see("Was it you?")
    tablet.tap("[value=other]")
    tablet.see("Thank you")
    assert stored(survey) == {"ana": [1, 2, 4], "ana (2)": [5, 6, 7]}


def test_a_tablet_that_is_put_down_goes_on_to_the_next_pupil(tablet, monkeypatch):
    monkeypatch.setattr(turns, "IDLE_SECONDS", 1)
    send(tablet, "ana", [1, 2, 3])
    assert tablet.filled() == BLANK


def test_another_language_keeps_the_form_and_turns_the_page_round(tablet, survey):
    tablet.fill_in("Ana", [1, 2])
    tablet.tap("#languages summary")
    tablet.tap("[name=language][value=ar]")
    tablet.wait("document.documentElement.dir == 'rtl'")
    assert (tablet.filled(), tablet.text("#counter")) == (("Ana", [1, 2]), "اختر 1 أخرى")
    assert tablet.js("document.activeElement.parentNode.id") == "languages"
    assert survey.contents.rules.language == "en"


def test_the_counter_the_list_of_picks_and_a_missing_name(tablet, survey):
    tablet.fill_in("", [12])
    assert tablet.text("#counter") == "Pick 2 more"
    tablet.fill_in("", [1, 2, 3, 4])
    assert tablet.text("#counter") == "Take 2 away"
    tablet.tap("#mine summary")
    assert tablet.text("#mine ul").split("\n")[1:3] == ["2 Aladdin", "3 Bambi"]
    survey.change(changes.set_rules, {"language": "sl"})
    tablet.js("scrollTo(0, 9999)")
    tablet.click("#send")
    tablet.see("Vpiši svoje ime.")
    assert tablet.js("document.querySelector('[for=name]').getBoundingClientRect().top") >= 0
    assert (tablet.js(FOCUSED), tablet.filled()) == ("name", ("", [1, 2, 3, 4, 12]))


def test_by_keyboard_alone_and_enter_never_sends_by_accident(tablet, survey):
    tablet.tap("#name")
    tablet.press("b", "o", "Enter", "Space", "Tab", "Tab", "Space", "Tab", "Space", "Enter", "Tab")
    assert tablet.js(FOCUSED) == "send"
    tablet.tap("#name")
    tablet.press("Enter", "Enter", "Escape")
    assert (tablet.js(FOCUSED), stored(survey)) == ("send", {})
    tablet.press("Enter")
    tablet.see("Thank you")
    assert stored(survey) == {"bo": [1, 3, 4]}


def test_an_old_ipad_sends_and_the_cards_are_locked_meanwhile(tablet, survey):
    tablet.js("(window.AbortController = window.fetch = window.URLSearchParams = undefined, 0)")
    tablet.fill_in("bo", [1, 2, 3])
    with survey._lock:  # a slow disk
        tablet.tap("#send")
        tablet.see("Sending…")
        tablet.js("document.querySelector('[value=\"5\"]').click()")
        assert tablet.filled() == ("bo", [1, 2, 3])
    tablet.see("Thank you")


def test_a_wifi_drop_loses_nothing_and_pictures_return(tablet, host, server, survey, link):
    tablet.fill_in("bo", [1, 2, 3])
    # It gets through, but neither the reply nor any news does.
    tablet.js("(Object.defineProperty(document, 'hidden', {value: true}), 0)")
    tablet.js("pages.ask(location.pathname, pages.encoded(byId('page')), function () {})")
    while not survey.contents.answers:
        time.sleep(0.01)
    host.stop()
    picture = "document.querySelector('.card img')"
    tablet.js(f"({picture}.src += '?uncached', scrollTo(0, 0))")
    tablet.wait(f"{picture}.complete && !{picture}.naturalWidth")
    tablet.tap("#send")
    tablet.see("did not get through")
    host.serve(listen(HERE, server.port))
    tablet.js("scrollTo(0, 0)")
    tablet.wait(f"{picture}.naturalWidth")
    tablet.tap("#send")
    tablet.see("Thank you")
    assert len(survey.contents.answers) == 1


def test_a_rule_that_changes_meanwhile_shows(tablet, survey):
    tablet.fill_in("bo", [1, 2, 3])
    survey.change(changes.set_rules, {"least": 5, "most": 5})
    tablet.see("Pick your 5 favourites.")
    assert (tablet.text("#counter"), tablet.filled()) == ("Pick 2 more", ("bo", [1, 2, 3]))
    survey.change(changes.set_rules, {"least": 2, "most": 2})
    tablet.tap("#send")
    tablet.see("Take 1 away, then press Send.")
    assert tablet.text("legend") == "Pick your 2 favourites."


def test_stars(tablet, survey):
    survey.change(changes.set_rules, {"stars": True, "least": 2})
    tablet.reload()
    tablet.fill_in("bo", [])
    for label in ("1-5", "2-1", "3-4", "3-0"):
        tablet.tap(f"[for=stars-{label}]")
    tablet.reload()
    tablet.see("Ready to send")
    tablet.tap("#send")
    tablet.see("★★★★★")
    assert survey.contents.answers[0].picks == {1: 5, 2: 1}
