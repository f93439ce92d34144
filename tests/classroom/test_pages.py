"""The survey as a tablet without JavaScript meets it."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import DefaultCookiePolicy

import pytest

from orangecontrib.tasteogram import Refusal, read
from orangecontrib.tasteogram.classroom.changes import answering
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import rate_limit, teacher
from orangecontrib.tasteogram.fetching.pictures import picture
from tests.pupils import answer, client, stored, thanks_for, turn_of


def ticked(reply):
    return {int(number) for number in re.findall(r'value="(\d+)" checked', reply.text)}


def order(page):
    return re.findall(r'name="pick" value="(\d+)"', page)


def test_an_answer_is_stored_and_the_next_pupil_sees_nothing_of_it(link, survey):
    reply = answer(link, "  Zmagoslava   K ", [3, 1, 2])
    assert reply.status_code == 303
    assert stored(survey) == {"Zmagoslava K": [1, 2, 3]}
    assert "Thank you, Zmagoslava" in thanks_for(reply).text
    page = client().get(reply.next_request.url, follow_redirects=True)
    assert "Thank you" not in page.text
    assert "Zmagoslava" not in page.text + str(page.url)
    assert not ticked(page)
    assert page.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("again", ["ana marija", "ANAMARIJA", " Ana\u200b  Marija", "Ａna Marija"])
def test_a_taken_name_keeps_the_picks_ticked(link, survey, again):
    answer(link, "Ana Marija", [1, 2, 3])
    reply = answer(link, again, [4, 5, 6])
    assert (reply.status_code, ticked(reply)) == (409, {4, 5, 6})
    assert "Was it you?" in reply.text
    assert stored(survey) == {"Ana Marija": [1, 2, 3]}


@pytest.mark.parametrize(
    ("name", "picks", "words"),
    [
        ("Bo", [1, 2], "Pick 1 more, then press Send."),
        ("Bo", [1, 2, 3, 4], "Take 1 away, then"),
        ("Bo", [1, 1, 2], "Pick 1 more, then"),
        ("Bo", [1, 2, 99, "x"], "Pick 1 more, then"),
        (" \u200b", [1, 2, 3], "Type your name."),
        ("B" * 41, [1, 2, 3], "at most 40 letters"),
    ],
)
def test_a_wrong_answer_comes_back_as_it_was(link, survey, name, picks, words):
    reply = answer(link, name, picks)
    assert (reply.status_code, ticked(reply)) == (400, set(picks) & set(range(13)))
    assert words in reply.text
    assert not survey.contents.answers


def test_a_name_stays_text(link):
    reply = answer(link, '"><i>Bo', [1])
    assert "<i>" not in reply.text
    assert "&lt;i&gt;Bo" in reply.text


def test_a_double_tap_or_a_late_retry_stores_one_answer(link, survey):
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _i: answer(link, "Bo", [1, 2, 3], "same"), range(4)))
    survey.change(changes.rename, survey.contents.answers[0].id, "Bor")
    survey.change(changes.set_rules, {"is_open": False})
    replies.append(answer(link, "Bo", [1, 2, 3], "same"))
    assert {reply.status_code for reply in replies} == {303}
    assert stored(survey) == {"Bor": [1, 2, 3]}


@pytest.mark.parametrize("keeps_cookies", [True, False])
def test_a_name_and_picks_are_all_that_a_form_needs(link, survey, keeps_cookies):
    tablet = client()
    tablet.cookies.jar.set_policy(
        DefaultCookiePolicy(allowed_domains=None if keeps_cookies else [])
    )
    for name in ("Ana", "Bo"):
        reply = tablet.post(link, data={"name": name, "pick": [1, 2, 3]})
        assert f"Thank you, {name}!" in tablet.get(reply.next_request.url).text
    assert bool(tablet.cookies) == keeps_cookies
    assert list(stored(survey)) == ["Ana", "Bo"]


def test_the_next_pupil_on_an_old_form_is_not_taken_for_a_retry(link, survey):
    answer(link, "Bo", [1, 2, 3], "same")
    answer(link, "Cene", [1, 2, 3], "same")
    assert answer(link, "Bo", [4, 5, 6], "same").status_code == 409
    assert list(stored(survey)) == ["Bo", "Cene"]


@pytest.mark.slow
def test_sixty_at_once_and_ten_racing_for_one_name(link, survey):
    sent = {
        f"Pupil {i}": sorted({i % 12 + 1, (i + 1) % 12 + 1, (i + 5) % 12 + 1}) for i in range(60)
    }
    with ThreadPoolExecutor(70) as pool:
        crowd = [pool.submit(answer, link, *each) for each in sent.items()]
        racers = [pool.submit(answer, link, "Ana", [1, 2, 3 + i]) for i in range(10)]
    assert {job.result().status_code for job in crowd} == {303}
    statuses = [job.result().status_code for job in racers]
    assert sorted(statuses) == [303] + [409] * 9
    assert stored(survey) == {**sent, "Ana": [1, 2, 3 + statuses.index(303)]}


def test_closed_and_full(link, survey, monkeypatch):
    survey.change(changes.set_rules, {"is_open": False})
    assert "tell your teacher" in client().get(link).text
    reply = answer(link, "Bo", [1, 2, 3], "early")
    assert (reply.status_code, ticked(reply)) == (403, {1, 2, 3})
    survey.change(changes.set_rules, {"is_open": True})
    monkeypatch.setattr(answering, "MOST_ANSWERS", 1)
    assert answer(link, "Bo", [1, 2, 3]).status_code == 303
    assert "full" in answer(link, "Cene", [1, 2, 3]).text
    assert list(stored(survey)) == ["Bo"]


def test_shuffled_forms_differ_but_keep_their_order(link, survey):
    assert order(client().get(link).text) == [str(number) for number in range(1, 13)]
    survey.change(changes.set_rules, {"shuffled": True})
    one, other = client().get(link).text, client().get(link).text
    assert order(one) != order(other)
    assert order(answer(link, "Bo", [1], turn_of(one)).text) == order(one)


def test_a_read_only_store_gives_an_honest_error(link, server, survey, monkeypatch):
    connect = sqlite3.connect
    with monkeypatch.context() as patch:  # permissions would not stop root
        patch.setattr(sqlite3, "connect", lambda at, *a, **k: connect(at[:-2] + "ro", *a, **k))
        reply = answer(link, "Bo", [1, 2, 3], "mine")
    assert (reply.status_code, ticked(reply)) == (503, {1, 2, 3})
    assert "not saved" in reply.text
    assert str(survey.folder) not in reply.text
    assert "readonly" in survey.trouble
    assert answer(link, "Bo", [1, 2, 3], "mine").status_code == 303
    assert not survey.trouble


def test_the_data_link_needs_its_token(link, server, survey):
    answer(link, "Zmagoslava", [1, 2, 3])
    for query in ("", "?token=", "?token=č", f"?token={survey.contents.token[:-1]}"):
        reply = client().get(f"{link}/data{query}")
        assert (reply.status_code, "Zmagoslava" in reply.text) == (403, False)
    assert client().get(f"{link}/pictures/..%2Fsurvey.sqlite").status_code == 404
    data = read(server.data_link(link))
    assert data.items.at(data.picked_by(0)) == ["A Bug's Life", "Aladdin", "Bambi"]
    assert data.attributes["Year"][0] == 1998
    assert data.pictures[0].startswith(f"{link}/pictures/")
    assert max(picture(data.pictures[0], 50).size) == 50


def test_the_two_words_open_the_form_however_they_are_typed(link, survey):
    site, (first, second) = link.removesuffix(survey.key), survey.key.split("-")
    for typed in (
        f"{first} {second}".title(),
        first + second,
        f"{survey.key}.",
        f"{first}–{second}/",
    ):
        for address in (site + typed, f"{site}?words={typed}"):
            assert len(order(client().get(address, follow_redirects=True).text)) == 12
    for address, status in ((site, 200), (site + first, 404), (f"{site}?words={second}", 404)):
        reply = client().get(address)
        assert (reply.status_code, 'name="words"' in reply.text) == (status, True)
        assert survey.key not in reply.text


def test_stars_reach_the_data_link_as_ratings_on_their_scale(link, server, survey):
    survey.change(changes.set_rules, {"stars": True, "least": 2, "trust_names": True})
    assert answer(link, "Bo", [1, 2, 3], **{"stars-1": 6, "stars-2": 1}).status_code == 400
    answer(link, "Bo", [], **{"stars-1": 1, "stars-2": 1, "stars-3": 0})
    data = read(server.data_link(link))
    assert (data.ratings.data.tolist(), data.scale, data.threshold) == ([1, 1], (1, 5), 3)
    with pytest.raises(Refusal, match="cannot be mixed"):
        survey.change(changes.set_rules, {"stars": False})


def test_the_data_link_is_written_anew_only_after_a_change(link, server, survey, monkeypatch):
    written = []
    monkeypatch.setattr(teacher, "workbook", lambda data: written.append(data.people) or b"")
    for name in ("Ana", "Bo"):
        survey.change(changes.add_pupil, name, {1: 1})
        for _again in range(3):
            client().get(server.data_link(link))
    assert written == [("Ana",), ("Ana", "Bo")]


def test_too_large_a_request(link, survey):
    assert answer(link, "B" * 20_000, [1, 2, 3]).status_code == 413
    assert not survey.contents.answers


@pytest.mark.slow
def test_wrong_keys_are_limited_but_the_class_still_gets_in(link, survey):
    tablet, site = client(), link.removesuffix(survey.key)
    statuses = [tablet.get(f"{site}wrong-key{i}").status_code for i in range(23)]
    assert statuses == [404] * 20 + [429] * 3
    assert tablet.get(site + survey.key.title() + "/").status_code == 200
    assert answer(link, "Bo", [1, 2, 3]).status_code == 303


def test_a_guesser_waits_for_every_verdict_and_a_known_address_never(monkeypatch):
    pauses = []
    monkeypatch.setattr(rate_limit.time, "sleep", pauses.append)
    door = rate_limit.RateLimit()
    door.status("class", True)
    for _i in range(30):
        door.status("class", False)
    assert (door.status("class", True), pauses) == (200, [])
    for _i in range(30):
        door.status("guesser", False)
    assert (door.status("guesser", True), len(pauses)) == (200, 11)
