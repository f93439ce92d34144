"""Dated picks are a log of events, and every event keeps its time."""

import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, evaluate, read
from orangecontrib.tasteogram.core.data.holdout import HeldBack
from orangecontrib.tasteogram.experiments.splitting import by_time
from tests.sheets import answered, chosen

LOANS = [
    ("Ana", "Dune", "2020-01-05", 1),
    ("Ana", "Cookbook", "2021-03-01", 1),
    ("Ana", "Dune", "2026-02-01", 3),
    *((name, "Dune", "2022-01-01", 1) for name in ("Bo", "Cene")),
    *((name, "Dune 2", "2022-02-01", 1) for name in ("Bo", "Cene")),
    ("Bo", "Dune", "2026-02-07", 1),
    ("Bo", "Emma", "2026-02-09", 1),
    ("Dana", "Cookbook", "2021-01-01", 1),
    ("Dana", "Baking", "2021-02-01", 1),
]


def log(rows=LOANS):
    frame = pd.DataFrame(rows, columns=["person", "item", "time", "count"])
    return frame.assign(time=pd.to_datetime(frame["time"]))


def events(data):
    frame = data.to_frame()
    return sorted(frame[[c for c in log() if c in frame]].itertuples(index=False, name=None))


def test_what_was_borrowed_again_came_last():
    first = METHODS["next"]().fit(read(log())).recommend()["Ana"][0]
    assert (first.item, first.reason.text) == ("Dune 2", "Often follows Dune, which came last")


def test_every_event_comes_back_with_its_own_count_whatever_the_order():
    data = read(log())
    assert events(data) == sorted(log().itertuples(index=False, name=None))
    assert events(read(log()[::-1]).in_name_order()) == events(data)
    assert events(read(data.to_frame())) == events(data)
    assert events(pickle.loads(pickle.dumps(METHODS["popular"]().fit(data))).data) == events(data)


@pytest.mark.parametrize("seed", range(10))
def test_a_part_of_a_log_has_just_its_own_events(seed):
    random = np.random.default_rng(seed)
    rows = [
        (
            f"P{random.integers(6)}",
            f"I{random.integers(5)}",
            f"2026-01-{day:02}",
            random.integers(1, 9),
        )
        for day in random.integers(1, 29, 70)
    ]
    data = read(log(rows))
    part = data.select(
        random.permutation(len(data.people))[:4], random.permutation(len(data.items))[:3]
    )
    assert events(part) == [e for e in events(data) if e[0] in part.people and e[1] in part.items]


def test_only_a_first_time_is_a_hit_and_no_later_repeat_is_seen():
    moment = pd.Timestamp("2026-01-01").timestamp()
    split = by_time(read(log()), 0, after=moment)
    assert {name: own for name, own in chosen(split.hidden).items() if own} == {"Bo": {"Emma"}}
    assert np.nanmax(split.seen.events.times) < moment
    assert evaluate(log(), ["popular"], after="2026-01-01")["people"][0] == 1


def test_a_repeat_before_the_moment_is_seen():
    split = by_time(read(log()), 0, after=pd.Timestamp("2026-02-08").timestamp())
    assert split.seen.repeats.nnz == 2


def test_nothing_after_a_persons_hidden_pick_is_seen():
    data = read(log()).in_name_order()
    for seen in (by_time(data, 0).seen, HeldBack(data, in_order=True).kept):
        own = [(item, time.year) for name, item, time in events(seen) if name == "Ana"]
        assert own == [("Dune", 2020)]


def test_a_renewal_is_no_transition():
    rows = [*LOANS, *(("Cene", "Dune 2", f"2022-0{month}-01", 1) for month in range(3, 9))]
    assert not METHODS["next"]().fit(read(log(rows))).links().weights.diagonal().any()


def test_a_loan_with_no_date_is_in_no_month_and_never_came_last():
    rows = [*LOANS, ("Ana", "Dune", None, 1), ("Eli", "Dune", None, 1)]
    frame = read(log(rows)).to_frame()
    assert frame["count"][frame["time"].isna()].sum() == 2
    assert "came earlier" in METHODS["next"]().fit(read(log(rows))).explain("Eli", "Dune 2").text


def test_picks_on_dates_that_could_be_either_way_are_asked_about(load):
    text = "user,item,date\nAna,Up,3/2/2026\nAna,Cars,2/3/2026\nBo,Up,1/1/2026\nBo,Cars,5/1/2026\n"
    assert answered(load, text, "day 3 of month 2").to_frame()["time"].dt.month.tolist() == [
        2,
        3,
        1,
        1,
    ]


def test_a_librarys_card_numbers(load):
    rows = [
        [f"{reader:04}", f"Book {(reader + step) % 9}"]
        for reader in range(1, 8)
        for step in (1, 2, 4)
    ]
    catalogue = pd.DataFrame({"Title": [f"Book {book}" for book in range(9)]})
    data = answered(
        partial(load, item_list=catalogue), [["Card number", "Title"], *rows], "People in Card"
    )
    assert list(METHODS["popular"]().fit(data).recommend(people=[1, 7])) == ["0001", "0007"]
