"""Leading the lesson in its workflow, with made-up pupils."""

from contextlib import contextmanager

from AnyQt.QtCore import Qt
from AnyQt.QtTest import QTest
from AnyQt.QtWidgets import QApplication

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.classroom.store.survey_store import SurveyStore
from orangecontrib.tasteogram.leading import actions
from tests.canvas import open_workflow, settle, wait_until
from tests.pupils import Pupil

WORKFLOW = "030-class-survey.ows"
LONER = "Uma"


def made_up_class():
    """The simulated 26, one more who picks as the first does, and one who shares no pick."""
    data = read()
    picks = {name: data.items.at(data.picked_by(p)) for p, name in enumerate(data.people)}
    rare = set(data.items.at(data.favourites[-7:]))
    common = [title for title in data.items.at(data.favourites) if title not in rare]
    for name, own in picks.items():
        kept = [title for title in own if title not in rare]
        picks[name] = [*kept, *(title for title in common[::-1] if title not in kept)][:7]
    return picks | {"Vid": picks[data.people[0]], LONER: sorted(rare)}


def untidy_picks():
    """Of the made-up class in which Tobias shares no pick."""
    data = read("sample:untidy-class")
    return {name: set(data.items.at(data.picked_by(p))) for p, name in enumerate(data.people)}


class Room:
    def __init__(self, flow):
        self.flow, self.lesson, self.survey = flow, flow["OWLesson"], flow["OWClassSurvey"]
        self.pupils = {}

    @property
    def scene(self):
        return self.lesson.shown.place.slide.scene

    @property
    def contents(self):
        return self.survey.host.survey.contents

    def start(self, button="start_button"):
        getattr(self.lesson.view.preparation, button).click()
        self.flow.settle()

    def press(self, key=Qt.Key_Space):
        self.lesson.activateWindow()
        QApplication.processEvents()
        QTest.keyClick(self.lesson.focusWidget(), key)
        self.flow.settle()

    def go_to(self, scene):
        for _slide in self.lesson.shown.place.slides:
            if self.scene == scene:
                return
            self.press_until_it_moves()
        raise AssertionError(f"Next never led to {scene}")

    def press_until_it_moves(self):
        """Past any warning."""
        before = self.lesson.shown.place.slide
        self.press(Qt.Key_PageDown)
        if self.lesson.shown.place.slide == before:
            QTest.qWait(round(1000 * actions.SECOND_THOUGHT))
            self.press(Qt.Key_PageDown)
        assert self.lesson.shown.place.slide != before

    def numbers(self, titles):
        return (self.survey.shown.data.items.find(titles) + 1).tolist()

    def join(self, picks):
        link = self.survey.host.server.pupil_link
        self.pupils |= {name: Pupil(link, name, self.numbers(own)) for name, own in picks.items()}
        self.catch_up()

    def change(self, how, *details):
        """As the phone or a tablet would."""
        self.survey.host.change(how, *details).result()
        self.catch_up()

    def catch_up(self):
        wait_until(lambda: self.survey.shown.contents is self.contents)
        self.flow.settle()
        wait_until(lambda: self.lesson.shown.survey is self.contents)


def press_until_it_moves(lesson):
    """Past any warning, without a key."""
    before = lesson.shown.place.slide
    lesson.view.press(1)
    settle(lesson)
    if lesson.view.cue.warning:
        QTest.qWait(round(1000 * actions.SECOND_THOUGHT))
        lesson.view.press(1)
        settle(lesson)
    assert lesson.shown.place.slide != before


@contextmanager
def classroom(names=(), workflow=WORKFLOW):
    """The workflow, with this class list and a server that only this machine can reach."""
    with open_workflow(workflow) as flow:
        room, store = Room(flow), SurveyStore()
        room.survey.only_here, room.survey.port = True, 0
        if names:
            store.class_lists.keep("4b", list(names))
            room.survey.choose_class("4b", tuple(names))
            flow.settle()
        room.lesson.show()
        try:
            yield room
        finally:
            store.class_lists.keep("4b", [])
