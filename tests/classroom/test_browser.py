"""The pupils' page in Chromium."""

import pytest

from tests.pupils import answer, chromium, fill_in

PHONE, TABLET = {"width": 360, "height": 640}, {"width": 1024, "height": 768}


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_two_pupils_share_a_tablet(browser, link, survey, size, scripts):
    page, asked = browser.new_page(viewport=size, java_script_enabled=scripts), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(link)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.get_by_role("checkbox", name="2 Aladdin", exact=True).count() == 1
    fill_in(page, "Ana", [1, 2, 12])
    assert page.get_by_role("button").bounding_box()["y"] < size["height"]
    page.get_by_role("button").click()
    page.get_by_text("Thank you").wait_for()
    assert (page.get_by_role("textbox").input_value(), page.locator(":checked").count()) == ("", 0)

    fill_in(page, "ana", [4, 5, 6])
    page.get_by_role("button").click()
    page.get_by_role("alert").get_by_text("Add an initial").wait_for()
    fill_in(page, "Ana B", [])
    with page.expect_navigation():
        page.get_by_role("button").dblclick() if scripts else page.get_by_role("button").click()
    assert [each[1:] for each in survey.answers()] == [("Ana", [1, 2, 12]), ("Ana B", [4, 5, 6])]
    assert all(url.startswith(link.removesuffix(survey.key)) for url in asked)


def test_by_keyboard_alone(browser, link, survey):
    page = browser.new_page()
    page.goto(link)
    for key in ("Tab", "B", "o", "Enter", "Space", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    assert page.get_by_role("status").inner_text() == "2 of 3"
    for key in ("Tab", "Space", "Enter"):
        page.keyboard.press(key)
    page.get_by_text("Thank you").wait_for()
    assert [each[1:] for each in survey.answers()] == [("Bo", [1, 3, 4])]


def test_a_reply_that_the_wifi_loses(browser, link, survey):
    page = browser.new_page()
    page.goto(link)
    fill_in(page, "Bo", [1, 2, 3])
    ticket = page.locator("[name=ticket]").input_value()

    def lose_the_reply(route):
        answer(link, "Bo", [1, 2, 3], ticket)
        route.abort()

    page.route(link, lose_the_reply, times=1)
    page.get_by_role("button").click()
    page.get_by_role("alert").get_by_text("did not get through").wait_for()
    page.get_by_role("button").click()
    page.get_by_text("Thank you").wait_for()
    assert len(survey.answers()) == 1
