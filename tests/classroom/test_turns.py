"""Any order of taps, slips and outages on shared tablets, beside what the teacher does.

The test keeps its own account of who holds each tablet, from the taps alone.
"""

import re
from contextlib import suppress
from html import unescape
from types import SimpleNamespace

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from orangecontrib.tasteogram import Preferences, Refusal
from orangecontrib.tasteogram.classroom import checks
from orangecontrib.tasteogram.classroom.changes import round_changes as rounds
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import application, turns
from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.store.survey import DiskTrouble
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.teaching.script import Activity
from tests.classroom.page_states import go_on_to
from tests.machines import run_seeded
from tests.pupils import hidden_fields

CLASS = ["Ana", "Bo", "Črtomir", "Dana"]
NAMES = st.sampled_from(["Ana", "Bo", "crtomir", "Dana", "Stinky", ""])
PICKS = st.sets(st.integers(1, 12), min_size=2, max_size=2).map(sorted)
TABLETS, PLACES = st.sampled_from([0, 0, 0, 1]), st.integers(0, 11)
SLIPS = st.sampled_from(["", "", "", "", "double tap", "reply lost", "disk full"])
JOBS = st.sampled_from(
    ["test", "show", "test", "show", "reveal", "entry", "ask", "count", "check", "check", "feed"]
)
ACTIVITIES = {
    "ask": Activity.QUESTIONS,
    "count": Activity.TABLE_PICKS,
    "check": Activity.CLASS_NEIGHBORS,
    "feed": Activity.FEED,
}
SEEN = set()
"""The pages that the runs came to."""


def kind_of(page):
    signs = {
        "thanks": 'class="keep"',
        "number": 'id="secret"',
        "change": 'value="save"',
        "form": 'id="deck"',
        "test": 'value="judge"',
        "questions": 'value="reply"',
        "start": 'value="start"',
        "clip": 'value="tap"',
        "list": "you might like",
        "neighbors": "Your neighbors in",
        "turns": "Whose turn",
        "saved": "Your answers are saved",
        "secret": 'name="secret"',
    }
    return next((kind for kind, sign in signs.items() if sign in page), "waiting")


def controls(page):
    """Each button's field and value, and each link. The languages are not among them."""
    page = page.partition('<details id="languages">')[0]
    buttons = re.findall(r'<button(?:[^>]* name="(\w+)" value="(\w+)")?[^>]*>', page)
    return [*buttons, *re.findall(r'<a class="button[^>]* href="([^"]+)"', page)]


class Tablet:
    def __init__(self, app):
        self.browser, self.page, self.history = app.test_client(), "", []
        self.holder = None
        """The answer whose name was last chosen here, until its pupil leaves."""
        self.is_left = False
        """Whether the tablet has lain idle since, or the class has gone on."""
        self.sent = set()
        self.answers = set()
        """The ids of those that were sent from here."""


class Lesson(RuleBasedStateMachine):
    def __init__(self, store, clock):
        super().__init__()
        self.store, self.clock = store, clock

    @initialize(has_list=st.booleans(), answered=st.integers(0, 3), job=JOBS)
    def begin(self, has_list, answered, job):
        cards = Preferences.from_picks({}, [f"Card {number}" for number in range(1, 13)])
        self.survey = self.store.create(cards, Rules(2, 2), pupils=CLASS * has_list)[0].survey
        self.home, app = f"/{self.survey.key}", application(self.survey)
        self.tablets = [Tablet(app), Tablet(app)]
        for tablet in (0, 1):
            self.scan(tablet)
        for number, name in enumerate(["Ana", "Bo", "crtomir"][:answered]):
            self.tap(0, 0, name, [1, 2 + number], "")
            self.scan(0)
        self.lead(job, True)

    # What a tablet does.

    def ask(self, tablet, address, form=None, slip=""):
        before, holder = self.survey.contents, tablet.holder
        if slip == "disk full":
            self.survey._transact = self.full_disk
        for _tap in range(2 if slip == "double tap" else 1):
            method = "GET" if form is None else "POST"
            reply = tablet.browser.open(address, method=method, data=form, follow_redirects=True)
        vars(self.survey).pop("_transact", None)
        tablet.answers |= set(range(before.last_id + 1, self.survey.contents.last_id + 1))
        assert reply.status_code < 500 or slip == "disk full"
        for old in before.answers:
            now = self.survey.contents.answer(old.id)
            assert now._replace(receipt=old.receipt) == old or old.id == holder, "another's changed"
        if form is not None and "language" not in form:
            self.note_the_tap(tablet, form, reply)
        if reply.status_code == 204:  # the page may stay
            self.check(tablet, tablet.page)
        else:
            self.check(tablet, reply.text)
            if slip != "reply lost":
                tablet.page = reply.text
                is_posted = reply.request.method == "POST"
                own = f"{self.home}?turn={hidden_fields(reply.text)['turn']}"
                tablet.history.append((address, form) if is_posted else (own, None))

    @staticmethod
    def full_disk(*_how):
        raise DiskTrouble("full")

    def note_the_tap(self, tablet, form, reply):
        survey, shown = self.survey.contents, hidden_fields(reply.text).get("pupil")
        if "choose" in form:
            tablet.holder = int(form["choose"])
        elif "secret" in form:
            owners = [a.id for a in survey.answers if form["secret"] in survey.secrets_of(a)]
            tablet.holder = next(iter(owners), None)
        elif form.get("do") in ("done", "pick"):
            tablet.holder = None
        elif "do" not in form:
            is_own = shown and survey.answer(int(shown)).typed in (form["name"], "")
            tablet.holder = int(shown) if is_own else None
        tablet.is_left = False
        if "pick" in form and reply.history:  # or it was refused
            is_resent = "do" not in form and (form["turn"], form["name"]) in tablet.sent
            assert is_resent or sorted(survey.answer(tablet.holder).picks) == form["pick"]
            tablet.sent.add((form["turn"], form["name"]))

    def check(self, tablet, page):
        survey, kind, shown = self.survey.contents, kind_of(page), hidden_fields(page).get("pupil")
        SEEN.add(kind)
        assert controls(page), "a dead end"
        assert "Črtomir" not in page or kind == "neighbors", "the class list's spelling"
        if shown is None:
            assert kind in ("form", "turns", "secret", "waiting") and "Thank you" not in page
            buttons = re.findall(r"<bdi>([^<]*)", page)
            assert not [each for each in survey.unchecked if each.name in buttons]
            return
        assert (int(shown), tablet.is_left) == (tablet.holder, False), "another's page"
        assert "Not me" in page
        answer = survey.answer(tablet.holder)
        if kind == "thanks":
            titles = [unescape(title) for title in re.findall(r'class="title">([^<]*)', page)]
            assert titles == [f"Card {number}" for number in sorted(answer.picks)]
        if kind == "saved":
            judged = [offer.liked for offer in answer.offers if offer.round == survey.open_round]
            assert (judged and None not in judged) or answer.replies, "thanked falsely"

    @rule(
        tablet=TABLETS,
        taps=st.lists(st.tuples(PLACES, NAMES, PICKS, SLIPS), min_size=1, max_size=4),
    )
    def use(self, tablet, taps):
        for tap in taps:
            self.tap(tablet, *tap)

    def tap(self, tablet, place, name, picks, slip):
        """Buttons more often than links, so that pupils get somewhere."""
        tablet = self.tablets[tablet]
        page, found = tablet.page, controls(tablet.page)
        found = [each for each in found if not isinstance(each, str)] * 2 + found
        if isinstance(control := found[place % len(found)], str):
            self.leave(tablet, control)
            return
        form = hidden_fields(page) | dict([control] if control[0] else [])
        if kind_of(page) in ("form", "change"):
            form |= {"name": name, "pick": picks}
        numbers = re.findall(r'"like-(\d+)"', page)
        form |= {f"like-{number}": "yes" for number in numbers[2 * (not name) :]}
        form |= {f"choice-{number}": 1 for number in range(2 * (not name), 5)}
        if kind_of(page) == "secret":
            secrets = [*self.survey.contents.secrets_by_name.values(), "1"]
            form["secret"] = secrets[picks[0] % len(secrets)]
        self.ask(tablet, re.search(r'action="([^"]+)"', page)[1], form, slip)

    @property
    def first_ids(self):
        return {answer.id for answer in self.survey.contents.first_answers}

    def leave(self, tablet, address):
        """Not me, and the like. It costs nobody their turn."""
        other_tab = tablet.browser.get(self.home, query_string={"turn": "tab", "seen": 0})
        tablet.holder = None
        has_one_pupil = len(tablet.answers & self.first_ids) == 1
        if address.endswith("/number") and has_one_pupil and not self.survey.contents.is_joining:
            (tablet.holder,), tablet.is_left = tablet.answers & self.first_ids, False
        self.ask(tablet, address)
        if address == self.home:
            assert controls(tablet.page) == controls(other_tab.text)

    @rule(tablet=TABLETS)
    def scan(self, tablet):
        self.tablets[tablet].holder = None
        self.ask(self.tablets[tablet], self.home)

    @rule(tablet=TABLETS, name=NAMES)
    def choose_a_language(self, tablet, name):
        """English, so that the pages are still known by their words."""
        tablet = self.tablets[tablet]
        form = hidden_fields(tablet.page) | {"language": "en"}
        form |= {"name": name} if kind_of(tablet.page) == "form" else {}
        self.ask(tablet, re.search(r'action="([^"]+)"', tablet.page)[1], form)

    @rule(tablet=TABLETS, steps=st.integers(1, 4))
    def reload_or_go_back(self, tablet, steps):
        tablet = self.tablets[tablet]
        self.ask(tablet, *tablet.history[-min(steps, len(tablet.history))])

    @rule(tablet=TABLETS, is_filled=st.booleans())
    def poll(self, tablet, is_filled):
        tablet = self.tablets[tablet]
        checksum = re.search(r'data-checksum="(\d+)"', tablet.page)[1]
        address = f"{self.home}?turn={hidden_fields(tablet.page)['turn']}&seen={checksum}"
        is_filled &= kind_of(tablet.page) == "form"
        self.ask(tablet, address + "&filled" * is_filled)

    # What happens around it.

    @rule(is_noticed=st.booleans())
    def lie_idle(self, is_noticed):
        self.clock.now += turns.IDLE_SECONDS
        self.all_leave(is_noticed)

    def all_leave(self, is_noticed):
        """A tablet notices at once, unless it is asleep or has no scripts."""
        for place, tablet in enumerate(self.tablets):
            tablet.is_left = True
            if is_noticed:
                self.poll(place, False)

    @rule()
    def restart_the_server(self):
        app = application(self.survey)
        for tablet in self.tablets:
            tablet.browser.application = app

    @rule(name=NAMES, picks=PICKS, taps=st.integers(1, 3), job=JOBS, is_noticed=st.booleans())
    def interrupt_a_pupil(self, name, picks, taps, job, is_noticed):
        """Who is pressing the first button of each page, as most do."""
        self.scan(0)
        for _tap in range(taps):
            self.tap(0, 0, name, picks, "")
        if job == "entry":
            self.lie_idle(is_noticed)
        else:
            self.lead(job, is_noticed)

    @rule(job=JOBS, is_noticed=st.booleans())
    def lead(self, job, is_noticed):
        survey, before = self.survey, self.survey.contents
        if job == "entry":
            survey.change(changes.set_rules, {"is_open": not before.rules.is_open})
        elif job == "show":
            survey.change(rounds.show_results, not before.results)
        elif job in ACTIVITIES:
            wanted = ACTIVITIES[job]
            go_on_to(survey, Activity.WAITING if before.activity is wanted else wanted)
        elif job == "reveal":
            survey.change(rounds.change_round, {"revealed": True})
        else:
            with suppress(Refusal):  # nobody has answered
                survey.change(rounds.start_round, Design(), rounds.dealt(before, Design()))
        after = survey.contents
        if turns.phase_of(after) != turns.phase_of(before):
            self.all_leave(is_noticed)

    @rule(place=PLACES)
    def settle_a_check(self, place):
        now = self.survey.contents
        found = [*checks.names(now), *checks.corrections(now), *checks.tablets(now)]
        actions = [a for check in found for a in check.actions if a.how is not changes.rename]
        if actions:
            action = actions[place % len(actions)]
            self.survey.change(action.how, *action.details)


@pytest.mark.slow
def test_nobody_gets_anothers_page_or_false_thanks_or_a_dead_end(store, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(turns, "time", clock)
    run_seeded(lambda: Lesson(store, clock), runs=70, steps=30)
    assert {
        "form",
        "thanks",
        "change",
        "turns",
        "test",
        "questions",
        "saved",
        "list",
        "neighbors",
        "secret",
        "number",
        "waiting",
        "clip",
    } <= SEEN
