"""Lesson with a made-up class: four of its slides, the teacher's phone and a pupil's questions."""

from PIL import Image

from scripts.screenshots import IMAGES, shrink
from tests.lessons import classroom, untidy_picks
from tests.pupils import chromium

SCENES = ("class", "why", "card", "bubble")
SLIDE, GAP, PHONE = (683, 384), 10, (360, 640)


def take():
    picks, path, phones = untidy_picks(), IMAGES / "lesson.png", IMAGES / "lesson-phone.png"
    slides = Image.new("RGB", (2 * SLIDE[0] + GAP, 2 * SLIDE[1] + GAP), "grey")
    both = Image.new("RGB", (2 * PHONE[0] + 3 * GAP, PHONE[1]), "white")
    with classroom(picks) as room, chromium() as browser:
        page = browser.new_page(viewport=dict(zip(("width", "height"), PHONE)))
        room.start()
        room.lesson.showNormal()
        room.lesson.resize(1366, 768)
        room.go_to("code")
        room.join(picks)
        for place, scene in enumerate(SCENES):
            room.go_to(scene)
            room.lesson.grab()  # painting asks for the pictures
            room.flow.settle()
            room.lesson.grab().save(str(path))
            corner = (place % 2 * (SLIDE[0] + GAP), place // 2 * (SLIDE[1] + GAP))
            slides.paste(Image.open(path).resize(SLIDE, Image.Resampling.LANCZOS), corner)
            if scene == "class":
                page.goto(room.lesson.view.phone.link)
                page.screenshot(path=phones)
                both.paste(Image.open(phones), (0, 0))
        room.go_to("asking")
        pupil = next(iter(room.pupils.values()))
        cookie = {"name": "tablet", "value": pupil.tablet.cookies["tablet"], "url": pupil.link}
        page.context.add_cookies([cookie])
        page.goto(pupil.link)
        page.click(".turn")
        page.locator(".likes input").nth(1).click()
        page.screenshot(path=phones)
        both.paste(Image.open(phones), (PHONE[0] + 3 * GAP, 0))
    for picture, where in ((slides, path), (both, phones)):
        picture.save(where)
        shrink(where)
