"""Dated picks are a log of events: they are tested by time, and tell what comes next."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, evaluate, read
from orangecontrib.tasteogram.experiments.evaluation import EvaluationSettings, compared
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats
from tests.loans import CATALOGUE, loans
from tests.methods import with_times

LOANS = read(loans())
DAY = 24 * 60 * 60


def timed(data, when):
    """`when` gives the entries' times from their people and their items."""
    times, entries = data.values.copy(), data.values.tocoo()
    times.data = 1.7e9 + when(entries.row, entries.col).astype(float)
    return replace(data, times=times)


def split_of(data, *names):
    settings = compared(data, [METHODS[name]() for name in names], EvaluationSettings()).settings
    return settings.split, settings.percent


def test_dated_picks_are_tested_by_time():
    found = evaluate(LOANS, ["ease", "next"], n=1)
    assert found.equals(evaluate(LOANS, ["ease", "next"], n=1, split="time", percent=20))
    assert found["ndcg"][1] > 0.95 > 0.7 > found["ndcg"][0]
    assert split_of(LOANS, "ease") == ("time", 20)


def test_a_split_that_is_asked_for_is_kept():
    by_folds = evaluate(replace(LOANS, times=None), ["ease"])
    assert evaluate(LOANS, ["ease"], split="folds").equals(by_folds)
    assert evaluate(LOANS, ["ease"], folds=5).equals(by_folds)


@pytest.mark.slow
def test_dated_ratings_keep_their_folds_unless_a_method_goes_by_order():
    data = with_times(read("sample:small-ratings"))
    for methods, split in (
        (["ease", "auto"], "folds"),
        (["ease", "next"], "time"),
        (["ease", METHODS["auto"](goal="next")], "time"),
    ):
        assert evaluate(data, methods).equals(evaluate(data, methods, split=split))


def test_a_method_that_goes_by_order_does_not_spoil_a_test_of_undated_data():
    ease, by_order = evaluate(read(), ["ease", "next"]).to_dict("records")
    assert ease["ndcg"] == evaluate(read(), ["ease"])["ndcg"][0]
    assert "must say when" in by_order["refusal"]


@pytest.mark.parametrize(
    "when",
    [
        lambda people, _items: DAY * people,  # each sends the form once
        lambda people, items: DAY * (people % 3) + items,  # each click has a stamp
    ],
)
def test_the_stamps_of_a_classs_form_change_nothing(when):
    stamped = timed(read(), when)
    assert split_of(stamped, "ease") == ("person", 0)
    assert METHODS["auto"]().fit(stamped).recommend() == METHODS["auto"]().fit(read()).recommend()


def test_the_loans_of_a_class_are_a_log_too():
    assert split_of(read(loans(readers=25)), "ease") == ("time", 20)


def test_where_people_come_one_after_another_each_ones_latest_is_hidden():
    visits = timed(LOANS, lambda people, items: DAY * people + items)
    assert split_of(visits, "ease") == ("time", 0)
    assert evaluate(visits, ["ease"])["people"][0] == len(visits.people)


@pytest.mark.slow
def test_auto_predicts_what_comes_next_on_dated_picks_only():
    usual, likes, coming = (METHODS["auto"](goal=goal) for goal in (None, "likes", "next"))
    assert usual.fit(LOANS).recommend() == coming.fit(LOANS).recommend()
    assert likes.fit(LOANS).recommend() == usual.fit(replace(LOANS, times=None)).recommend()
    found = evaluate(LOANS, [likes, usual], n=1, after="2026-05-31")["ndcg"]
    assert found[0] < 0.7 < 0.95 < found[1]
    ratings = with_times(read("sample:small-ratings"))
    assert usual.fit(ratings).recommend() == likes.fit(ratings).recommend()


def test_auto_still_serves_dated_picks_that_have_too_many_pairs_to_count(monkeypatch):
    monkeypatch.setattr("orangecontrib.tasteogram.core.methods.sequential.MOST_PAIRS", 100)
    likes = METHODS["auto"](goal="likes").fit(LOANS)
    assert METHODS["auto"]().fit(LOANS).recommend() == likes.recommend()


def test_the_catalogue_stays_so_that_content_finds_cold_starts():
    rows = [
        (f"Reader {reader}", f"Book {10 * (reader % 6) + month}", f"2026-{month + 1:02}-15")
        for reader in range(30)
        for month in range(10)
    ]
    data = read(pd.DataFrame(rows, columns=["user", "item", "date"]), item_list=CATALOGUE)
    # The last two books of each series are first borrowed after the cut.
    found = evaluate(data, ["content", "ease", "popular"], n=2)
    assert found["recall"].tolist() == [1, 0, 0]


def test_who_follows_whom_can_be_tested_by_time():
    follows = {"Bo": ["Cene", "Dana"], "Cene": ["Dana", "Eva"], "Ana": ["Bo"], "Dana": ["Fran"]}
    data = Preferences.from_picks(follows, items_are_people=True)
    later = {("Bo", "Dana"), ("Ana", "Bo")}
    pairs = data.to_frame()[["person", "item"]].itertuples(index=False, name=None)
    data = timed(data, lambda *_entries: DAY * np.array([pair in later for pair in pairs]))
    found = evaluate(data, ["shared-contacts"], n=2, split="time", percent=33, by_person=True)
    assert found[["person", "recall"]].to_numpy().tolist() == [["Bo", 1]]


@pytest.mark.parametrize(
    "after", ["2026-05-15", date(2026, 5, 15), pd.Timestamp("2026-05-15 12:00"), "2026-05-15T18:00"]
)
def test_after_a_day_hides_what_came_on_later_days(after):
    frame = loans()
    is_later = frame["date"] >= "2026-05-16"
    by_hand = evaluate(read(frame[~is_later]), ["ease", "next"], test=read(frame[is_later]))
    assert evaluate(LOANS, ["ease", "next"], after=after).equals(by_hand)


def test_the_notes_say_where_the_data_was_cut():
    settings = EvaluationSettings("time", after=pd.Timestamp("2026-05-15").timestamp())
    assert caveats(compared(LOANS, [], settings))[0] == "Everything after 2026-05-15 is hidden."


@pytest.mark.parametrize(
    ("after", "said"),
    [
        ("2027-01-01", "runs from 2026-01-01 12:00 to 2026-06-28 12:00"),
        ("2025-01-01", "cannot be cut at 2025-01-01"),
        ("15.5.2026", "with the year first"),
        (2026, "with the year first"),
    ],
)
def test_a_moment_that_cannot_be_used(after, said):
    with pytest.raises(Refusal, match=said):
        evaluate(LOANS, ["ease"], after=after)


def test_times_that_are_no_dates_are_cut_at_a_number():
    data = with_times(read())  # its 182 picks have the times 1 to 182
    by_share = evaluate(data, ["ease"], split="time", percent=50)
    assert evaluate(data, ["ease"], after=91).equals(by_share)
    with pytest.raises(Refusal, match="not dates"):
        evaluate(data, ["ease"], after="2026-05-15")
