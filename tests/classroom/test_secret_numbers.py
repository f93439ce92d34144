from dataclasses import replace

import pytest

from orangecontrib.tasteogram.classroom import secret_numbers
from orangecontrib.tasteogram.classroom.changes import round_changes as rounds
from orangecontrib.tasteogram.classroom.changes import teacher_changes as changes
from orangecontrib.tasteogram.classroom.pages import rate_limit, turns
from orangecontrib.tasteogram.classroom.secret_numbers import printed_secrets
from orangecontrib.tasteogram.classroom.store.survey import Survey
from tests.pupils import Pupil, client

CLASS = ["Ana", "Bo", "Cene"]


@pytest.fixture(autouse=True)
def with_results(survey):
    survey.change(changes.set_class, CLASS)
    survey.change(rounds.show_results, True)


def opened_by(link, secret):
    """The page that a browser which has never been here comes to."""
    return client().post(f"{link}/secret", data={"secret": secret}, follow_redirects=True).text


def test_the_number_on_the_thanks_is_the_printed_one_and_opens_any_tablet(link, survey):
    ana, printed = Pupil(link, "ana", [1, 2, 3]), printed_secrets(CLASS)
    assert ana.secret == printed["Ana"]
    eastern = ana.secret.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    for typed in (ana.secret, ana.secret.replace(" ", ""), f" {ana.secret}.", eastern):
        assert "ana, you might like these" in opened_by(link, typed)
    for typed in ("", "abc", ana.secret + "1"):
        assert "opens nothing" in opened_by(link, typed)
    assert "picks are not in yet" in opened_by(link, printed["Bo"])
    assert Survey(survey.folder).contents == survey.contents


def test_a_borrowed_tablet_offers_no_name_afterwards(link):
    ana, bo = Pupil(link, "Ana", [1, 2, 3]), Pupil(link, "Bo", [1, 2, 4])
    bo.scan()
    assert "Ana, you might like" in bo.tap("/secret", secret=ana.secret)
    assert "Ana" not in bo.scan()


def test_a_correction_from_the_same_tablet_keeps_the_number(link, survey):
    ana = Pupil(link, "Ana", [1, 2, 3])
    again = Pupil(link, "Ana", [1, 2, 4], ana.tablet, who="same")
    assert again.secret is None and "stays the same" in again.page
    survey.change(changes.use_new_picks, survey.contents.waiting[0], 1)
    assert "Ana, you might like" in opened_by(link, ana.secret)


def test_a_number_is_shown_again_only_on_a_tablet_of_ones_own(link):
    ana = Pupil(link, "Ana", [1, 2, 3])
    assert "Show my secret number" in ana.scan()
    assert ana.secret in ana.tablet.get(f"{link}/number", follow_redirects=True).text
    bo = Pupil(link, "Bo", [1, 2, 4], ana.tablet)
    page = bo.tablet.get(f"{link}/number", follow_redirects=True).text
    assert not [each for each in (ana.secret, bo.secret, "Show my secret") if each in page]


def test_while_the_class_is_joining_the_next_child_is_shown_no_number(link, survey):
    survey.change(lambda contents: replace(contents, results=False, showings=0))
    ana = Pupil(link, "Ana", [1, 2, 3])
    pages = ana.scan() + ana.tablet.get(f"{link}/number", follow_redirects=True).text
    assert ana.secret not in pages and "Show my secret" not in pages


def test_a_new_number_stays_for_a_while_when_the_class_goes_on(link, survey, monkeypatch):
    monkeypatch.setattr(turns, "WRITING_SECONDS", 1000)
    ana = Pupil(link, "Ana", [1, 2, 3])
    survey.change(rounds.show_results, False)
    assert ana.secret in ana.reload()
    monkeypatch.setattr(turns, "WRITING_SECONDS", 0)
    assert ana.secret not in ana.reload()


@pytest.mark.parametrize("is_remembered", [False, True])
def test_a_spare_tablet_asks_for_the_number_first_and_forgets_it(link, is_remembered):
    ana, spare = Pupil(link, "Ana", [1, 2, 3]), client()
    first_page = spare.get(link).text
    assert 'name="secret"' in first_page and 'id="deck"' not in first_page
    form = {"secret": ana.secret} | ({"remember": "yes"} if is_remembered else {})
    assert "Ana, you might" in spare.post(f"{link}/secret", data=form, follow_redirects=True).text
    assert ("Ana" in spare.get(link).text) == is_remembered


def test_a_pupil_on_paper_has_one_too(link, survey):
    for name in ("Bo", "Guest"):
        told = survey.change(changes.add_pupil, name, {1: 1}).secrets_by_name
        assert f"{name}, you might like" in opened_by(link, told[name])
    assert told["Bo"] == printed_secrets(CLASS)["Bo"]


@pytest.mark.parametrize("mend", ["remove", "correct"])
def test_whoever_took_a_name_cannot_open_its_owners_list(link, survey, mend):
    impostor = Pupil(link, "Ana", [10, 11, 12])
    impostor.look()
    if mend == "remove":
        survey.change(changes.remove, 1)
    ana = Pupil(link, "Ana", [1, 2, 3], who="same")
    if mend == "correct":
        assert "It works once your teacher" in ana.page
        assert "not looked at your new picks" in opened_by(link, ana.secret)
        survey.change(changes.use_new_picks, survey.contents.waiting[0], 1)
    assert "you might like" in opened_by(link, ana.secret)
    assert "opens nothing" in opened_by(link, impostor.secret)
    assert "Ana" not in impostor.reload() + impostor.scan()


def test_no_two_pupils_have_one_number(monkeypatch):
    monkeypatch.setattr(secret_numbers, "DIGITS", 2)
    printed = printed_secrets([f"Pupil {number}" for number in range(99)])
    assert len({*printed.values(), secret_numbers.new_secret(printed.values())}) == 100


def test_guessing_is_slowed_also_for_one_who_knows_a_number(link, monkeypatch):
    pauses, ana = [], Pupil(link, "Ana", [1, 2, 3])
    monkeypatch.setattr(rate_limit, "PAUSE", 0)
    monkeypatch.setattr(rate_limit.RateLimit, "_waited", lambda _self: pauses.append(1) or True)
    for typed in (ana.secret, *["1"] * 25):
        opened_by(link, typed)
    assert len(pauses) == 5
