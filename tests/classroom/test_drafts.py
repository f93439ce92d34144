"""What a child has filled in is theirs until they send it, and nothing moves under a finger."""

import pytest

from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import turns
from orangecontrib.tasteogram.classroom.serving.addresses import HERE, listen
from orangecontrib.tasteogram.teaching.script import Activity
from tests.classroom.page_states import go_on_to
from tests.classroom.tablets import checked, choose, middle_of, send
from tests.pupils import stored

pytestmark = pytest.mark.slow


def go_on_with(tablet, initial):
    tablet.see(f"Go on with the unsent picks ({initial}…)")
    tablet.tap("#unsent button")
    tablet.wait("document.querySelector(':checked')")


def test_a_form_is_offered_again_after_an_outage_and_a_new_scan(tablet, host, link, survey):
    tablet.fill_in("Ana", [1, 2])
    port = host.server.port
    host.stop()
    tablet.page.goto("about:blank")
    host.serve(listen(HERE, port))
    tablet.goto(link)
    assert tablet.filled() == ("", []) and "Ana" not in tablet.text()
    go_on_with(tablet, "A")
    assert tablet.filled() == ("Ana", [1, 2])

    tablet.tap('[name=pick][value="3"]')
    tablet.tap("#send")
    tablet.tap("#next")
    tablet.filled()
    assert stored(survey)["Ana"] == [1, 2, 3] and "unsent" not in tablet.text()


def test_back_does_not_show_an_abandoned_form_to_the_next_child(tablet, link):
    tablet.fill_in("Ana", [1, 2])
    tablet.goto(link)
    tablet.filled()
    tablet.back()
    assert tablet.filled() == ("", [])


@pytest.mark.parametrize("how", ["idle", "not me"])
def test_a_correction_that_was_left_is_offered_again(tablet, survey, monkeypatch, how):
    send(tablet, "Ana")
    monkeypatch.setattr(turns, "IDLE_SECONDS", 4 if how == "idle" else 90)
    tablet.tap("#change")
    for number in (3, 4):
        tablet.tap(f'[name=pick][value="{number}"]')
    if how == "not me":
        tablet.tap("#not-me")
    go_on_with(tablet, "A")
    assert tablet.filled() == ("Ana", [1, 2, 4])
    assert stored(survey)["Ana"] == [1, 2, 3]


def test_exit_answers_wait_through_a_pause_and_the_tablet_says_so(tablet, survey):
    send(tablet, "Ana", "Bo")
    go_on_to(survey, Activity.QUESTIONS)
    choose(tablet, "Ana")
    for number in range(3):
        tablet.tap(f'[name="choice-{number}"][value="1"]')
    go_on_to(survey, Activity.WAITING)
    tablet.see("Your answers are not sent yet.")
    go_on_to(survey, Activity.QUESTIONS)
    choose(tablet, "Bo")
    assert checked(tablet) == 0
    tablet.tap("#not-me")
    choose(tablet, "Ana")
    assert checked(tablet) == 3


def with_stars(tablet, survey, width):
    survey.change(changes.remove, 1)
    survey.change(changes.set_rules, {"stars": True})
    tablet.page.set_viewport_size({"width": width, "height": 640})
    tablet.reload()
    tablet.ready()


@pytest.mark.parametrize("name", ["", "Ana"])
def test_the_stars_stay_where_they_are_when_a_refusal_goes(tablet, survey, name):
    with_stars(tablet, survey, 360)
    tablet.fill_in(name, [])
    tablet.tap("#send")
    tablet.wait("document.getElementById('problem').innerText")
    tablet.tap("[for=stars-1-4]")
    before = middle_of(tablet, "[for=stars-1-4]")
    tablet.page.get_by_role("textbox").fill("Bo")
    tablet.wait("!document.getElementById('problem').innerText")
    assert middle_of(tablet, "[for=stars-1-4]") == before


@pytest.mark.parametrize("width", [160, 180, 207])
def test_stars_fit_a_phone_at_twice_the_size(tablet, survey, width):
    with_stars(tablet, survey, width)
    boxes = [tablet.page.locator(f"[for=stars-1-{n}]").bounding_box() for n in range(1, 6)]
    assert tablet.js("document.documentElement.scrollWidth") == width
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= width for box in boxes)
    assert min(box["width"] for box in boxes) >= 22  # which the zoom makes 44
