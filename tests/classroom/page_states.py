"""Every state of the pupils' pages, the teacher's page and Lesson's phone page, as HTML."""

from dataclasses import replace

from orangecontrib.tasteogram import read
from orangecontrib.tasteogram.classroom.changes import round_changes, teacher_changes
from orangecontrib.tasteogram.classroom.pages import application
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.classroom.remote import Choice, Cue, Remote
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.notices import Notice
from orangecontrib.tasteogram.explaining.own_lists import ShownLists
from orangecontrib.tasteogram.leading.actions import with_bookmark
from orangecontrib.tasteogram.teaching.script import Activity
from orangecontrib.tasteogram.teaching.tracks import track_for
from tests.pupils import hidden_fields

CLASS = ["Ana", "أحمد", "Єва", "Dana", "Eli", "Finn"]


class Tablet:
    """With no scripts, and no server."""

    def __init__(self, app, survey):
        self.browser, self.home = app.test_client(), f"/{survey.key}"
        self.open()

    def open(self, path=""):
        self.page = self.browser.get(self.home + path, follow_redirects=True).text
        return self.page

    def tap(self, path="", **fields):
        form = hidden_fields(self.page) | fields
        self.page = self.browser.post(self.home + path, data=form, follow_redirects=True).text
        return self.page

    def look(self, answer_id=1):
        self.open()
        return self.tap(choose=answer_id)


def go_on_to(survey, activity, run=0):
    """The lesson goes to its first slide with this for the tablets, in this run of the feed."""
    steps = track_for(survey.contents.rules.stars).taught(set(), with_tablets=True)
    slides = [slide for step in steps for slide in step.slides if slide.number >= run]
    if found := next((slide for slide in slides if slide.tablets is activity), None):
        survey.change(lambda contents: with_bookmark(contents, slide=found.key))


def new_class(store, language, stars=False):
    cards = read("sample:cartoons").select(items=range(18))
    survey = store.create(cards, Rules(3, 3, language=language, stars=stars), "4b")[0].survey
    return survey, application(survey)


def pupils_pages(survey, app):
    """Yields the name of each state and its page. The survey is left with the class's answers."""

    def picks(*numbers):
        stars = {f"stars-{number}": 4 for number in numbers}
        return stars if survey.contents.rules.stars else {"pick": list(numbers)}

    own, other = Tablet(app, survey), Tablet(app, survey)
    for path in ("/", "/no-such", f"/{survey.key}/pictures"):
        yield f"address {path[:4]}", own.browser.get(path).text
    yield "too much", other.tap(name="x" * 20_000)
    yield "form", own.page
    yield "no name", own.tap(name="", **picks(1, 2, 3))
    yield "long name", own.tap(name="x" * 50, **picks(1, 2, 3))
    yield "too few", own.tap(name="Ana", **picks(1))
    yield "thanks", own.tap(name="Ana", **picks(1, 2, 3))
    yield "change", own.tap(do="change")
    own.tap(**picks(1, 2, 4))
    yield "next pupil", own.open()
    own.tap(name=CLASS[1], **picks(1, 2, 5))
    other.open()
    yield "same name", other.tap(name="Ana", **picks(4, 5, 6))
    yield "correction", other.tap(name="Ana", who="same", **picks(4, 5, 6))
    for number, name in enumerate(CLASS[2:]):
        (single := Tablet(app, survey)).tap(name=name, **picks(2, 6 + number, 7 + number))
    yield "secret", other.open("/secret")
    yield "wrong secret", other.tap("/secret", secret="1")

    go_on_to(survey, Activity.WAITING)
    yield "waiting", own.open()
    yield "number first", Tablet(app, survey).page
    yield "number again", single.open("/number")
    yield "latecomer", own.tap(do="pick")
    go_on_to(survey, Activity.TABLE_PICKS)
    table = {"Ana": {name: name for name in CLASS[1:]}}
    lists = replace(ShownLists.of_the_lesson(survey.contents.data()), tablemates=table)
    survey.show_on_projector("a lesson", Projector((lists,)))
    yield "whose turn", own.open()
    yield "own picks", own.look()
    survey.leave_projector("a lesson")

    for activity in (Activity.TABLE_NEIGHBORS, Activity.CLASS_NEIGHBORS):
        go_on_to(survey, activity)
        yield activity.value, own.look()

    go_on_to(survey, Activity.TEST)
    hands = round_changes.dealt(survey.contents, Design())
    survey.change(round_changes.start_round, Design(), hands)
    yield "test", own.look()
    yield "test not filled in", own.tap()
    yield "test sent", own.tap(**{f"like-{number}": "yes" for number, _sources in hands[1]})
    own.look(2)
    survey.change(round_changes.change_round, {"revealed": True})
    yield "test too late", own.tap()

    survey.change(round_changes.show_results, True)
    survey.show_on_projector("a widget", Projector(hide_names=True))
    yield "list", own.look(2)
    yield "list on one's own tablet", single.look(survey.contents.last_id)
    yield "form during lists", Tablet(app, survey).page
    survey.change(round_changes.show_results, False)

    go_on_to(survey, Activity.FEED)
    secret = survey.contents.answer(2).secrets[0]
    yield "feed on another day", Tablet(app, survey).tap("/secret", secret=secret)
    yield "feed's start", own.look()
    yield "clip", own.tap()
    yield "clip after a watched one", own.tap(watched="yes")
    while 'value="tap"' in own.page:
        own.tap(watched="no")
    yield "guess", own.page
    yield "own half", own.tap(aim="chance")
    go_on_to(survey, Activity.FEED, run=1)
    yield "locked feed", own.open()
    own.open("/secret")
    yield "choice of aims", own.tap("/secret", secret=survey.contents.answer(1).secrets[0])
    yield "clip with its reason", own.tap(aim="surprises")
    while 'value="tap"' in own.page:
        own.tap(watched="yes")
    yield "later strip", own.page

    go_on_to(survey, Activity.QUESTIONS)
    yield "questions", own.look()
    yield "questions not filled in", own.tap()
    yield "questions sent", own.tap(**{f"choice-{number}": 0 for number in range(5)})
    survey.change(teacher_changes.set_class, [*CLASS[1:], "Zoe"])
    yield "unchecked", own.open()
    survey.change(teacher_changes.set_rules, {"is_open": False})
    yield "closed", Tablet(app, survey).page


def teachers_pages(survey, app):
    """For after `pupils_pages`."""
    browser, token = app.test_client(), f"?token={survey.contents.token}"

    def page(path):
        return browser.get(f"/{survey.key}/teacher{path}").text

    yield "no token", page("")
    yield "teacher", page(token)
    yield "teacher's form", page(f"/picks{token}")
    yield "teacher's correction", page(f"/picks{token}&answer=2")
    yield "phone, no lesson", page(f"/lesson{token}")
    choice = Choice("volunteer", "The volunteer", dict(zip(CLASS, CLASS)), "Ana")
    cue = Cue(
        "why-0",
        "9/30",
        "Why?",
        "Count.",
        "Three.",
        [Notice("A note.", "Wait.")],
        "What won?",
        choice,
    )
    survey.remote = Remote(cue, lambda *_tap: None, lambda: None)
    yield "phone", page(f"/lesson{token}")
