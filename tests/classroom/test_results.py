"""Each pupil's own list, the blind test and another round, over plain HTTP and in browsers."""

import re
from functools import partial
from html import unescape

import pytest

from orangecontrib.tasteogram import METHODS
from orangecontrib.tasteogram.classroom.changes import round_changes as rounds
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.classroom.serving.addresses import HERE, listen
from orangecontrib.tasteogram.classroom.store.rescue import rescued
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.experiments.blind_test import Design
from orangecontrib.tasteogram.explaining.pseudonyms import animals_of
from tests.browsers import ChromiumTablet, chromium_tablet, webkit_tablet
from tests.pupils import Pupil, chromium, client, stored, turn_of

PICKS = {
    "Ana": [1, 2, 3],
    "Bor": [1, 2, 4],
    "Cene": [2, 3, 4],
    "Dana": [7, 8, 9],
    "Ema": [7, 8, 10],
}


def titles(page):
    return [unescape(title) for title in re.findall(r'class="title">([^<]*)', page)]


def expected(survey, name):
    model = METHODS["similar-people"](always=True).fit(survey.data())
    return [each.item for each in model.recommend(fill=True)[name]]


def start(survey):
    survey.change(rounds.start_round, Design(), rounds.dealt(survey.contents, Design()))


@pytest.fixture
def pupils(survey, link):
    survey.change(changes.set_class, list(PICKS))
    return {name: Pupil(link, name, picks) for name, picks in PICKS.items()}


def test_each_sees_their_own_list_once_the_teacher_shows_it(survey, server, link, pupils):
    assert "you might like" not in pupils["Ana"].look()
    client().post(server.teacher_link(link), data={"do": "show"})
    for name, pupil in pupils.items():
        page = pupil.look()
        assert titles(page) == expected(survey, name)
        assert not [other for other in PICKS if other != name and other in page]
    assert "2 of your neighbors picked it" in pupils["Ana"].look()
    assert "On the screen" not in pupils["Ana"].look()
    survey.show_on_projector("a widget", Projector(hide_names=True))
    assert f"<strong>{animals_of(survey.data())[0]}</strong>" in pupils["Ana"].look()
    client().post(server.teacher_link(link), data={"do": "hide"})
    assert "you might like" not in pupils["Ana"].look()


def test_the_two_words_or_a_classmates_name_open_nothing(survey, link, pupils):
    survey.change(rounds.show_results, True)
    start(survey)
    survey.change(rounds.show_results, True)
    stranger, impostor = client(), Pupil(link, "Ana", [10, 11, 12], who="same")
    stranger.cookies["tablet"] = survey.contents.answers[0].tablet
    before = survey.contents
    for tablet in (stranger, impostor.tablet, pupils["Bor"].tablet):
        page = tablet.post(link, data={"choose": 1}, follow_redirects=True).text
        likes = {f"like-{number}": "yes" for number in range(1, 13)}
        form = {"do": "judge", "pupil": 1, "round": 0, "turn": turn_of(page), **likes}
        assert "Ana" not in page + tablet.post(link, data=form).text
    assert survey.contents == before


def test_the_test_comes_first_and_tells_no_source(survey, pupils):
    start(survey)
    survey.change(rounds.show_results, True)
    ana, offers = pupils["Ana"], survey.contents.answers[0].offers
    page = ana.look()
    assert titles(page) == [survey.contents.cards[offer.card - 1].title for offer in offers]
    assert not [source for source in Design().sources if source in page]
    ana.tap(**{f"like-{offers[0].card}": "yes"})
    half = ana.reply
    assert (half.status_code, half.text.count(" checked")) == (400, 1)
    assert titles(ana.judge(lambda card: card == offers[0].card)) == expected(survey, "Ana")
    liked = [offer.liked for offer in survey.contents.answers[0].offers]
    assert liked == [True] + [False] * (len(offers) - 1)

    pupils["Bor"].look()
    survey.change(rounds.change_round, {"revealed": True})
    late = pupils["Bor"].tap(**{f"like-{number}": "yes" for number in range(1, 13)})
    assert ("The test ended before" in late, "Thank you" in late) == (True, False)
    assert "The test ended before" in pupils["Cene"].tap(do="judge", round=0, turn="lost")
    assert len(survey.contents.tallies()) == 1
    assert titles(pupils["Bor"].look()) == expected(survey, "Bor")


def test_another_round_is_kept_apart_stored_and_removed_with_its_pupil(host, survey, pupils):
    start(survey)
    for pupil in pupils.values():
        pupil.judge(lambda card: card % 2)
    survey.change(rounds.change_round, {"guess": 1, "revealed": True})
    asked = {offer.card for offer in survey.contents.answers[0].offers}
    assert set(survey.data().picked_by(0) + 1) == {1, 2, 3}
    assert stored(survey) == PICKS
    start(survey)
    assert not asked & {
        offer.card for offer in survey.contents.to_judge(survey.contents.answers[0])
    }
    survey.change(rounds.call_off)
    survey.change(rounds.show_results, True)

    port, saved = host.server.port, survey.contents
    host.stop()
    host.survey = again = Survey(survey.folder)
    host.serve(listen(HERE, port))
    assert again.contents == saved
    assert titles(pupils["Ana"].look()) == expected(again, "Ana")
    file = (survey.folder / "survey.sqlite").read_bytes()
    assert rescued(file, survey.folder).tallies() == saved.tallies()
    again.change(changes.remove, 1)
    assert len(again.contents.tallies()) == 4
    assert saved.answers[0].tablet.encode() not in (survey.folder / "survey.sqlite").read_bytes()


def test_a_test_after_the_lists_were_seen_is_not_called_blind(survey, pupils):
    survey.change(rounds.show_results, True)
    start(survey)
    assert (survey.contents.results, survey.contents.rounds[0].blind) == (False, False)


def test_waiting_tablets_never_touch_the_disk(survey, pupils, monkeypatch):
    survey.change(rounds.show_results, True)
    monkeypatch.setattr(survey, "_transact", None)
    ana = pupils["Ana"]
    seen = re.search(r'data-checksum="(\d+)"', ana.look())[1]
    assert (
        ana.tablet.get(ana.link, params={"turn": turn_of(ana.page), "seen": seen}).status_code
        == 204
    )


def test_a_name_on_a_button_is_neither_unchecked_nor_spelled_as_on_the_list(survey, link):
    first = Pupil(link, "crt 💩", [1, 2, 3])
    Pupil(link, "Stinky", [1, 2, 4], first.tablet)
    survey.change(rounds.show_results, True)
    assert re.findall("<bdi>([^<]*)", first.scan()) == ["Otter (C…)", "Koala (S…)"]
    survey.change(changes.set_class, ["Črt"])
    assert re.findall("<bdi>([^<]*)", first.scan()) == ["crt"]
    assert "Ask your teacher to check it" in first.page
    assert "Ask your teacher to check your name" in Pupil(link, "Jna", [1, 2, 3]).scan()


def test_after_next_pupil_nothing_brings_the_last_one_back(link, survey):
    pupil = Pupil(link, "Zmagoslava", [1, 2, 3])
    thanks, before = pupil.page, survey.contents
    pupil.scan()
    for again in (
        pupil.reload,
        partial(pupil.tap, do="change"),
        partial(pupil.tap, do="save", pick=[4, 5, 6]),
        partial(pupil.tap, name="Zmagoslava", pick=[1, 2, 3]),
        partial(pupil.tap, name="Zmagoslava", pick=[1]),
    ):
        pupil.page = thanks
        assert "Zmagoslava" not in again() and " checked" not in pupil.page
    assert survey.contents == before


def shown_titles(tablet):
    return tablet.js("[...document.querySelectorAll('.title')].map(each => each.textContent)")


def take_test(tablet):
    tablet.see("would you like these?")
    for place in range(len(shown_titles(tablet))):
        tablet.tap(f".card:nth-child({place + 1}) .{'yes' if place else 'no'} input")
    tablet.tap("#send")


@pytest.mark.slow
@pytest.mark.parametrize("browser", [chromium_tablet, webkit_tablet], ids=["chromium", "webkit"])
def test_a_shared_tablet_gives_each_their_own_in_turn(browser, survey, link, pupils):
    survey.change(changes.set_rules, {"trust_names": True})
    with browser() as tablet:
        tablet.goto(link)
        for name, picks in (("Fran", [1, 2, 5]), ("<b>Gal", [7, 9, 11])):
            tablet.filled()
            tablet.fill_in(name, picks)
            tablet.tap("#send")
            tablet.see("Thank you")
            tablet.tap("#next")
        start(survey)
        survey.change(rounds.show_results, True)
        for name in ("Fran", "<b>Gal"):
            tablet.see("Whose turn is it?")
            assert (tablet.text(".turn"), shown_titles(tablet)) == (name, [])
            tablet.tap(".turn")
            take_test(tablet)
            tablet.see(f"{name}, you might like these")
            assert shown_titles(tablet) == expected(survey, name)
            address = tablet.js("location.href")
            tablet.tap("#done")
        tablet.see("look at the big screen")
        tablet.goto(address)
        assert shown_titles(tablet) == []
    assert len(survey.contents.tallies()) == 2


@pytest.mark.slow
def test_several_pupils_at_once_and_one_who_is_still_picking(survey, link):
    survey.change(changes.set_rules, {"trust_names": True})
    with chromium() as browser:
        tablets = {name: ChromiumTablet(browser.new_context().new_page()) for name in PICKS}
        for name, tablet in tablets.items():
            tablet.goto(link)
            tablet.fill_in(name, PICKS[name])
            tablet.tap("#send")
            tablet.see("Thank you")
        busy = tablets.pop("Ema")
        busy.tap("#next")
        busy.filled()
        busy.fill_in("Fran", [1])
        start(survey)
        for tablet in tablets.values():
            tablet.tap(".turn")
            take_test(tablet)
            tablet.see("look at the big screen")
        survey.change(rounds.show_results, True)
        for name, tablet in tablets.items():
            tablet.tap(".turn")
            tablet.see("you might like these")
            assert shown_titles(tablet) == expected(survey, name)
        assert busy.filled() == ("Fran", [1])
        survey.change(rounds.show_results, False)
        tablets["Ana"].see("look at the big screen")


def test_a_tablet_follows_what_becomes_of_a_test_that_was_opened(link, survey):
    ana, bo = Pupil(link, "Ana", [1, 2, 3]), Pupil(link, "Bo", [1, 2, 4])
    survey.change(rounds.start_round, Design(), rounds.dealt(survey.contents, Design()))
    ana.look()
    survey.change(rounds.pause)
    assert "paused" in ana.scan() and "paused" not in bo.scan()
    survey.change(rounds.resume)
    assert "paused" not in ana.scan()
    survey.change(rounds.change_round, {"revealed": True})
    assert "The test ended before" in ana.scan()
    survey.change(rounds.show_results, True)
    ana.look()
    assert "The test ended before" not in ana.scan()
