"""Did It Work? with the simulated class, whose answers are made up too; and a pupil's phone."""

import numpy as np
from PIL import Image

from orangecontrib.tasteogram.classroom.changes import round_changes
from scripts.screenshots import IMAGES, shoot, shrink
from tests.canvas import open_workflow, wait_until
from tests.pupils import chromium, sample_class_at


def take():
    with open_workflow("030-class-survey.ows") as flow, chromium() as browser:
        pupils, widget = sample_class_at(flow, 26), flow["OWDidItWork"]
        survey, random = flow["OWClassSurvey"].host.survey, np.random.default_rng(0)
        page = browser.new_page(viewport={"width": 360, "height": 640})
        ana, path = pupils["Ana"], IMAGES / "own-list.png"
        page.context.add_cookies(
            [{"name": "tablet", "value": ana.tablet.cookies["tablet"], "url": ana.link}]
        )
        both = Image.new("RGB", (750, 640), "white")

        def phone(left):
            page.goto(ana.link)
            page.click(".turn")
            page.click("nav strong")  # waits until the page takes taps
            for choice in page.locator(".yes input").all()[:1]:
                choice.click()
            page.screenshot(path=path)
            both.paste(Image.open(path), (left, 0))

        widget.start_button.click()
        wait_until(lambda: widget.shown.round)
        phone(0)
        for answer in survey.contents.answers:
            chances = {each.card: (0.75, 0.5, 0.3)[each.sources[0]] for each in answer.offers}
            pupils[answer.name].judge(lambda card, own=chances: random.random() < own[card])
        survey.change(round_changes.change_round, {"guess": 1, "revealed": True})
        survey.change(round_changes.show_results, True)
        wait_until(lambda: widget.contents is survey.contents)
        shoot(widget, "did-it-work", (1200, 600))
        phone(390)
        both.save(path)
        shrink(path)
