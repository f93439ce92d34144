"""The feed on tablets: taps count once, are kept, and stay private."""

import re
from collections import Counter

import pytest

from orangecontrib.tasteogram.classroom.changes import teacher_changes
from orangecontrib.tasteogram.classroom.changes.undoing import Action, Undoable
from orangecontrib.tasteogram.classroom.pages import application
from orangecontrib.tasteogram.classroom.projector import Projector
from orangecontrib.tasteogram.classroom.store.survey import Survey
from orangecontrib.tasteogram.teaching.script import Activity
from tests.classroom.page_states import Tablet, go_on_to
from tests.classroom.tablets import choose, send


def tablets_for(survey, *sharers):
    """A tablet for each string of one-letter names, with the feed on."""
    app, tablets = application(survey), []
    survey.change(teacher_changes.set_rules, {"trust_names": True})
    for names in sharers:
        tablets.append(tablet := Tablet(app, survey))
        for name in names:
            tablet.open()
            tablet.tap(name=name * 2, pick=[1, 2, 3])
    go_on_to(survey, Activity.FEED)
    return tablets


def to_the_end(tablet, watched="no"):
    while 'value="tap"' in tablet.page:
        tablet.tap(watched=watched)
    return tablet.page


def feeds(survey):
    return [answer.feeds[0] for answer in survey.contents.answers if answer.feeds]


def test_the_halves_are_even_and_shared_tablets_get_shorter_feeds(survey):
    tablets = tablets_for(survey, "ab", "c", "d", "efg", "h")
    for who, place in enumerate([0, 0, 1, 2, 3, 3, 3, 4], 1):
        tablets[place].look(who)
        tablets[place].tap()
        sizes = Counter(feed.aim for feed in feeds(survey))
        assert abs(sizes["chance"] - sizes["watching"]) <= 1
    assert [feed.length for feed in feeds(survey)] == [20, 20, 36, 36, 20, 20, 20, 36]


def test_on_another_day_a_tablet_asks_whether_it_is_shared_until_it_knows(survey):
    tablets_for(survey, "ab", "c", "d")
    own, shared = (Tablet(application(survey), survey) for _each in range(2))
    asked = []
    for answer, tablet, fields in zip(
        survey.contents.answers, [own, shared, shared], [{}, {"shared": "yes"}, {}]
    ):
        tablet.open("/secret")
        asked.append("a short one" in tablet.tap("/secret", secret=answer.secrets[0]))
        tablet.tap(**fields)
    assert asked == [True, True, False]
    assert [feed.length for feed in feeds(survey)] == [36, 20, 20]


@pytest.mark.parametrize("run", [0, 1])
def test_a_shared_tablet_offers_no_feed_that_has_taps_and_an_own_one_does(survey, run):
    shared, own = tablets_for(survey, "ab", "c")
    for who, tablet in ((1, shared), (2, shared), (3, own)):
        tablet.look(who)
        tablet.tap()
        tablet.tap(watched="yes")
    go_on_to(survey, Activity.FEED, run)
    assert "Your feed is private" in shared.open() and 'name="pupil"' not in shared.tap(choose=1)
    assert 'name="pupil"' in own.look(3)
    shared.open("/secret")
    assert 'name="pupil"' in shared.tap("/secret", secret=survey.contents.answer(1).secrets[0])


def test_a_tablet_forgets_a_pupil_who_has_moved_to_another_until_they_are_back(survey):
    old, new = tablets_for(survey, "a", "b")
    secret = survey.contents.answer(1).secrets[0]
    old.look(1)
    old.tap()
    new.open("/secret")
    new.tap("/secret", secret=secret)
    assert "too old" in old.tap(watched="yes") and feeds(survey)[0].taps == ()
    assert survey.contents.answer(2).secrets[0] not in new.open("/number")
    assert "<bdi>aa" not in old.open() and 'name="pupil"' not in old.tap(choose=1)
    assert secret not in old.open("/number")
    old.open("/secret")
    old.tap("/secret", secret=secret)
    assert "<bdi>aa" in old.open()
    new.look(2)
    assert "1 of 36" in new.tap()  # it was only lent for a moment


def test_with_hidden_names_the_tables_numbers_tell_a_pupil_their_animal(survey):
    tablet, _other = tablets_for(survey, "a", "b")
    survey.show_on_projector("a lesson", Projector(hide_names=True))
    go_on_to(survey, Activity.TABLE_PICKS)
    assert "On the screen, you are:" in tablet.look(1)


def test_no_page_gives_the_half_away_before_the_guess(survey):
    seen = []
    for who, tablet in enumerate(tablets_for(survey, "a", "b"), 1):
        pages = [tablet.look(who), tablet.tap(), *(tablet.tap(watched="no") for _ in range(35))]
        assert not [page for page in pages if re.search("(?i)chance|recommender|points", page)]
        assert "Which did you have?" in tablet.tap(watched="no") and "guessed" not in tablet.page
        seen.append(
            re.search(
                r"(by chance|recommender picked)[\w ]*\.\s*(You guessed)?", tablet.tap(aim="chance")
            ).groups()
        )
    assert set(seen) == {("by chance", "You guessed"), ("recommender picked", None)}


def test_a_tap_that_comes_twice_counts_once_and_is_on_the_disk(survey):
    tablet, _other = tablets_for(survey, "a", "b")
    tablet.look(1)
    page = tablet.tap()
    for _tap in range(2):
        tablet.page = page
        assert "2 of 36" in tablet.tap(watched="yes")
    assert [tap.watched for tap in feeds(Survey(survey.folder))[0].taps] == [True]


@pytest.mark.parametrize("fields", [{"run": 7}, {"run": "x"}, {"aim": "chance"}, {"aim": ""}])
def test_a_start_that_the_page_did_not_offer_changes_nothing(survey, fields):
    tablet, _other = tablets_for(survey, "a", "b")
    go_on_to(survey, Activity.FEED, run=1)
    tablet.look(1)
    assert "Can you burst" in tablet.tap(**{"aim": "surprises"} | fields) and feeds(survey) == []


def test_once_the_strips_are_shown_no_tap_is_taken_and_back_goes_on(survey):
    tablet, _other = tablets_for(survey, "a", "b")
    tablet.look(1)
    tablet.tap()
    tablet.tap(watched="yes")
    go_on_to(survey, Activity.OWN_STRIP)
    assert "What the computer believes" in tablet.tap(watched="yes")
    go_on_to(survey, Activity.FEED)
    assert "2 of 36" in tablet.look(1)


def test_the_next_pupil_cannot_open_a_finished_feed_but_its_secret_number_can(survey):
    (tablet,) = tablets_for(survey, "ab")
    tablet.look(1)
    tablet.tap()
    to_the_end(tablet)
    assert re.findall("<bdi>(.*?)<", tablet.open()) == ["bb"]
    assert 'id="strip"' not in tablet.tap(choose=1)
    tablet.open("/secret")
    assert 'id="strip"' in tablet.tap("/secret", secret=survey.contents.answer(1).secrets[0])


def test_taps_are_no_picks_and_go_and_come_back_with_their_pupil(survey):
    tablet, *_others = tablets_for(survey, "a", "b", "c")
    before = survey.contents.data()
    renaming = Undoable(Action("", teacher_changes.rename, (1, "Zed")))
    survey.change(renaming.do)
    tablet.look(1)
    tablet.tap()
    to_the_end(tablet, watched="yes")
    survey.change(renaming.undo)
    assert survey.contents.data() == before and len(feeds(survey)[0].taps) == 36

    survey.change(teacher_changes.remove, 1)
    assert b"sport" not in (survey.folder / "survey.sqlite").read_bytes()


@pytest.mark.slow
def test_in_a_browser_a_watched_clip_plays_and_a_double_tap_counts_once(tablet, survey):
    send(tablet, "Ana")
    go_on_to(survey, Activity.FEED)
    tablet.see("Whose turn is it?")
    choose(tablet, "Ana")
    tablet.tap("#start")
    tablet.see("1 of 36")
    tablet.page.dblclick("#watch", delay=120)
    tablet.see("2 of 36")
    assert tablet.page.locator("#playing").count() == 1
    tablet.tap("#skip")
    tablet.see("3 of 36")
    assert [tap.watched for tap in feeds(survey)[0].taps] == [True, False]
    picture = tablet.page.get_attribute("#clip image", "xlink:href")
    assert tablet.page.evaluate("link => fetch(link).then(r => r.status)", picture) == 200
