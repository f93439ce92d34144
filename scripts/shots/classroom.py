"""Class Survey with the simulated class, the pupils' page, and Print Kit."""

from AnyQt.QtTest import QTest

from orangecontrib.tasteogram import read
from scripts.screenshots import IMAGES, shoot, shrink
from tests.canvas import open_workflow
from tests.pupils import answer, chromium, fill_in


def take():
    with open_workflow("030-class-survey.ows") as flow:
        widget, sample = flow["OWClassSurvey"], read()
        widget.only_here = True
        widget.chooser.name.setText("A made-up class")
        widget.store.class_lists.keep("4b", sample.people)
        widget.choose_class("4b", tuple(sample.people))
        flow.settle()
        widget.start_or_stop()
        flow.settle()
        link = widget.view.link_view.qr_code.link
        for person, name in enumerate([*sample.people[:13], "Someone else"]):
            answer(link, name, (sample.picked_by(person) + 1).tolist())
        widget.on_survey_change()
        shoot(widget, "class-survey", (1150, 620))
        widget.open_register(True)
        QTest.keyClicks(widget.focusWidget(), "3 6 9 10 19 28")
        shoot(widget, "register", (1150, 620))
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 360, "height": 640})
            page.goto(link)
            fill_in(page, "Maja", [1, 3])
            page.screenshot(path=IMAGES / "pupils-page.png")
        shrink(IMAGES / "pupils-page.png")
    with open_workflow("040-on-paper.ows") as flow:
        widget = flow.widgets[4]
        widget.turn(6)
        shoot(widget, "print-kit")
