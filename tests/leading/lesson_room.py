"""A lesson with no Qt, no disk and no server: the stored state, and what comes of it."""

from datetime import date
from functools import cache

from orangecontrib.tasteogram.classroom.changes import answering, round_changes, scrolling
from orangecontrib.tasteogram.classroom.contents import Card, Contents
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.core.methods.similar_people import IN_A_CLASS
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.experiments.feed import feed_in
from orangecontrib.tasteogram.explaining.fitted import fitted_by
from orangecontrib.tasteogram.leading import actions
from orangecontrib.tasteogram.leading.place import LessonSetup, place_in
from orangecontrib.tasteogram.leading.scenes.scene import Room
from orangecontrib.tasteogram.leading.school_class import SchoolClass
from orangecontrib.tasteogram.leading.showing import shown

CLASS = ("Ana", "Bo", "Cene", "Dana", "Eli", "Finn", "Gaia")
CARDS = tuple(Card(number, f"Card {number}", "", "") for number in range(1, 25))
LINK = "http://127.0.0.1/sunny-otter"


def picks_of(name):
    place = CLASS.index(name) if name in CLASS else len(name)
    return dict.fromkeys([1, 2 + place % 3, 5 + place, 13 + place], 1)


@cache
def school_class(names):
    survey = Contents("token", date(2026, 1, 1), CARDS, Rules(4, 4, trust_names=True))
    for name in names:
        survey = answering.answered(survey, answering.SentForm(name, picks_of(name), name))
    data = survey.data()
    fitted = fitted_by(IN_A_CLASS, data, "", unwatched)
    return SchoolClass(data, fitted, dict.fromkeys(names, 1), measure=lambda _name: (110, 40))


class Lesson:
    """It is settled after every change, as the widget has it."""

    def __init__(self, pupils=0, with_tablets=True):
        self.survey = Contents("token", date(2026, 1, 1), CARDS, Rules(4, 4), pupils=CLASS)
        self.now = 0.0
        self.plan((), with_tablets)
        self.join(*CLASS[:pupils])

    def change(self, how, *details):
        self.survey = how(self.survey, *details)
        self.survey = actions.settled(self.survey, self.setup)

    @property
    def pupils(self):
        return school_class(tuple(sorted(answer.name for answer in self.survey.counted)))

    @property
    def setup(self):
        return LessonSetup(volunteers=self.pupils.volunteers)

    @property
    def place(self):
        return place_in(self.survey, self.setup)

    @property
    def scene(self):
        return self.place.slide.scene

    @property
    def shown(self):
        return shown(self.survey, self.setup, self.pupils, Room(link=LINK))

    def answer_of(self, name):
        return next(answer for answer in self.survey.first_answers if answer.name == name)

    # The teacher.

    def plan(self, left_out, with_tablets=True):
        self.survey = actions.set_plan(self.survey, left_out, with_tablets)
        self.change(actions.begin, self.setup, False)

    def press(self, move=1, after=1.0):
        self.now += after
        self.change(actions.press, self.setup, self.place.slide.key, move, self.now)

    def go_to(self, scene):
        """Forwards or back, past any warning."""
        scenes = [slide.scene for slide in self.place.slides]
        move = 1 if scenes.index(scene) > scenes.index(self.scene) else -1
        for _press in range(2 * len(scenes)):
            if self.scene == scene:
                return
            self.press(move)
        raise AssertionError(f"never came to {scene}")

    # The pupils.

    def join(self, *names):
        for name in names:
            entry = answering.SentForm(name, picks_of(name), f"turn {self.survey.last_id}")
            self.change(answering.answered, entry)

    def judge(self, *names):
        for answer in map(self.answer_of, names):
            likes = {offer.card: 0 in offer.sources for offer in answer.offers}
            self.change(round_changes.judge, answer.id, self.survey.open_round, likes)

    def reply(self, *names):
        for answer in map(self.answer_of, names):
            self.change(answering.reply, answer.id, [answer.id % 3] * 5)

    def scroll(self, *names, aim="", clips=36, watches=lambda topic: topic == "sport"):
        """Each starts their feed, if they have not, and taps so many clips or to its end."""
        run = self.survey.feed_run
        for name in names:
            who = self.answer_of(name).id
            self.survey = scrolling.start(self.survey, who, run, aim, is_shared=False)
            for _clip in range(clips):
                answer = self.answer_of(name)
                feed = feed_in(answer.feeds, run)
                watched = watches(scrolling.clip_for(self.survey, answer, feed).topic)
                self.survey = scrolling.tap(self.survey, who, run, len(feed.taps), watched)
