"""The pages at the sizes of real screens, and with no scripts, in Chromium."""

import pytest

from orangecontrib.tasteogram import Preferences
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving.addresses import HERE, listen
from orangecontrib.tasteogram.i18n import languages
from orangecontrib.tasteogram.teaching.script import Activity
from tests.classroom.page_states import go_on_to
from tests.classroom.tablets import send
from tests.pupils import answer, fill_in, stored

pytestmark = pytest.mark.slow

PHONE, TABLET = {"width": 360, "height": 640}, {"width": 1024, "height": 768}
BROKEN_WORDS = """() => [...document.querySelectorAll('.title')].flatMap(title =>
    [...title.textContent.matchAll(/[^\\s-]+/g)].filter(word => {
        const range = new Range();
        range.setStart(title.firstChild, word.index);
        range.setEnd(title.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]))"""
LONG = ["Momomomo", "Mammamiamo", "Rumpelstiltskin", "Unabhängigkeitserklärung"]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_two_pupils_share_a_tablet(browser, link, survey, size, scripts):
    page, asked = browser.new_page(viewport=size, java_script_enabled=scripts), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(link)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.get_by_role("checkbox", name="2 Aladdin", exact=True).count() == 1
    fill_in(page, "Ana", [1, 2, 12])
    page.get_by_role("textbox").press("Enter")
    assert page.get_by_role("button").bounding_box()["y"] < size["height"]
    assert not stored(survey)
    page.get_by_role("button").click()
    page.get_by_role("button", name="Change").click()
    page.get_by_role("button", name="Send").dblclick(delay=60 if scripts else 0)
    page.get_by_role("link", name="Next pupil").click()
    assert (page.get_by_role("textbox").input_value(), page.locator(":checked").count()) == ("", 0)

    fill_in(page, "ana", [4, 5, 6])
    page.get_by_role("button").click()
    page.get_by_role("button", name="Yes, I am changing").click()
    page.get_by_text("Your teacher will look").wait_for()
    assert (stored(survey), len(survey.contents.waiting)) == ({"Ana": [1, 2, 12]}, 1)
    assert all(url.startswith(link.removesuffix(survey.key)) for url in asked)


@pytest.mark.parametrize("size", [(512, 384), (640, 300), (360, 640)], ids=str)
@pytest.mark.parametrize("stars", [False, True])
def test_the_footer_hides_no_focused_card(browser, link, survey, size, stars):
    """A tablet at 200% zoom has 512 x 384."""
    survey.change(changes.set_rules, {"stars": stars})
    page = browser.new_page(viewport=dict(zip(("width", "height"), size)))
    page.goto(link)
    page.get_by_role("textbox").press("Enter")
    for key in ["Tab"] * 11 + ["Shift+Tab"] * 11:
        page.keyboard.press(key)
        card = page.locator(".card:has(:focus)").bounding_box()
        assert 0 <= card["y"] <= page.locator("footer").bounding_box()["y"] - card["height"]


@pytest.mark.parametrize("stars", [False, True])
@pytest.mark.parametrize("language", list(languages()))
def test_no_word_breaks_on_a_phone(browser, store, language, stars):
    sets = [store.cards(f"sample:{name}") for name in ("cartoons", "music-groups")]
    page = browser.new_page(viewport=PHONE)
    for cards in (*sets, Preferences.from_picks({}, LONG)):
        host = store.create(cards, Rules(1, 1, language=language, stars=stars))[0]
        page.goto(host.serve(listen(HERE, 0)).pupil_links()[0])
        broken = page.evaluate(BROKEN_WORDS)
        host.stop()
        assert (broken, page.evaluate("document.documentElement.scrollWidth")) == ([], 360)


def test_the_teachers_jobs_on_a_phone(browser, server, link, survey):
    survey.change(changes.set_class, ["Ana", "Bo", "Cene"])
    for name in ("W" * 40, "Anna", "Dana"):
        answer(link, name, [1, 2, 3])
    page = browser.new_page(viewport=PHONE)
    page.goto(server.teacher_link(link))
    assert "Anna" in page.inner_text("#names")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for words in ("Remove", "It Is Ana"):
        page.get_by_role("button", name=words, exact=True).first.click()
        page.locator("footer").get_by_text(words).wait_for()
    page.locator("summary", has_text="Rename").last.click()
    page.get_by_role("combobox", name="New name").fill("Danica")
    for words in ("Rename", "Close Entry"):
        page.get_by_role("button", name=words).click()
        page.get_by_role("button", name=words, disabled=True).wait_for()
    page.get_by_text("Enter a pupil's picks").click()
    fill_in(page, "Bo", [4, 5])
    page.get_by_role("button", name="Save").click()
    page.get_by_text("3 pupils, 1 missing").wait_for()
    assert survey.data().people == ("Ana", "Bo", "Danica")
    assert (survey.contents.missing, survey.contents.rules.is_open) == (["Cene"], False)


def test_each_checked_row_says_what_became_of_it(browser, server, link, survey):
    survey.change(changes.set_class, ["Bo"])
    for name in ("Bo", "Keeper", "Stinky", "Typo"):
        answer(link, name, [1, 2, 3])
    page = browser.new_page(viewport=PHONE)
    page.goto(server.teacher_link(link))
    kept, gone, renamed = page.locator("#names li").all()
    places = [row.bounding_box()["y"] - kept.bounding_box()["y"] for row in (gone, renamed)]
    kept.get_by_role("button", name="Accept").click()
    kept.get_by_text("Accepted").wait_for()
    gone.get_by_role("button", name="Remove").click()
    gone.get_by_text("Removed").wait_for()
    assert places == [row.bounding_box()["y"] - kept.bounding_box()["y"] for row in (gone, renamed)]

    renamed.locator("summary").click()
    renamed.get_by_role("combobox").fill("Bo")
    renamed.get_by_role("button", name="Rename").click()
    page.locator("#problem").get_by_text("Another answer has that name").wait_for()
    assert renamed.get_by_role("combobox").input_value() == "Bo"
    renamed.get_by_role("combobox").fill("Bo K")
    renamed.get_by_role("button", name="Rename").click()
    renamed.get_by_text("Renamed: Bo K").wait_for()


def test_show_results_asks_first_while_a_blind_test_is_to_come(browser, server, link, survey):
    go_on_to(survey, Activity.WAITING)
    page = browser.new_page(viewport=PHONE)
    page.goto(server.teacher_link(link))
    page.get_by_role("button", name="Show Results").click()
    page.get_by_text("The blind test is still to come").wait_for()
    assert not survey.contents.lists_seen
    page.get_by_role("button", name="Show Them All the Same").click()
    page.get_by_role("button", name="Show Results", disabled=True).wait_for()
    assert survey.contents.results


def test_a_pupils_animal_can_be_read_above_their_neighbors(tablet, survey):
    survey.change(changes.set_class, [])
    send(tablet, "Stinky")
    go_on_to(survey, Activity.CLASS_NEIGHBORS)
    tablet.tap(".turn")
    tablet.see("On the screen, you are:")
    style = "getComputedStyle(document.querySelector({!r}))"
    ink = tablet.js(style.format(".alias strong") + ".color")
    assert ink != tablet.js(style.format("header") + ".backgroundColor")
