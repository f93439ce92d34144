"""Whether the items are people, and whether links go both ways, is settled as the data comes in."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Refusal, evaluate, read
from orangecontrib.tasteogram.core import saving
from orangecontrib.tasteogram.core.data.holdout import HeldBack
from orangecontrib.tasteogram.experiments.splitting import Splitting
from tests.core.test_saving import state_in
from tests.sheets import answered, chosen

GRAPH = nx.connected_watts_strogatz_graph(60, 6, 0.1, seed=0)
ONCE = [(f"P{one}", f"P{other}") for one, other in GRAPH.edges]
BOTH_WAYS = ONCE + [pair[::-1] for pair in ONCE]


def table(pairs, header=("Name", "Friend")):
    return pd.DataFrame(pairs, columns=header)


def links_in(data):
    return {(name, other) for name, own in chosen(data).items() for other in own}


@pytest.mark.parametrize("method", ["shared-contacts", "similar-people", "ease", "popular", "auto"])
def test_no_friend_is_suggested_and_everyone_has_a_list(method):
    lists = METHODS[method]().fit(read(table(ONCE))).recommend()
    suggested = {(name, each.item) for name, own in lists.items() for each in own}
    assert len({name for name, _other in suggested}) == len(GRAPH)
    assert suggested.isdisjoint(BOTH_WAYS) and all(name != other for name, other in suggested)


def test_it_is_the_same_data_however_often_a_pair_is_listed():
    scores = [
        evaluate(table(pairs), ["shared-contacts"])["recall"][0] for pairs in (ONCE, BOTH_WAYS)
    ]
    assert scores[0] == scores[1] > 0.5


@pytest.mark.parametrize(
    ("split", "percent"), [("folds", 0), ("person", 0), ("time", 20), ("time", 0)]
)
def test_a_friendship_is_hidden_both_ways(split, percent):
    days = np.random.default_rng(0).permutation(len(ONCE))
    data = read(table(ONCE).assign(date=pd.Timestamp("2026-01-01") + pd.to_timedelta(days, "D")))
    for each in Splitting(split, percent).splits(data.in_name_order()):
        seen = links_in(each.seen)
        assert seen == {pair[::-1] for pair in seen} and len(seen) < len(BOTH_WAYS)
    kept = links_in(HeldBack(data, in_order=split == "time").kept)
    assert kept == {pair[::-1] for pair in kept}


@pytest.mark.parametrize(
    ("header", "pairs", "links"),
    [
        (("Name", "Friend"), ONCE, BOTH_WAYS),
        (("user_id", "friend_id"), list(GRAPH.edges), [(a[1:], b[1:]) for a, b in BOTH_WAYS]),
        (("Name", "Follows"), ONCE, ONCE),
        (("Name", "Picked"), BOTH_WAYS, BOTH_WAYS),
        (("Name", "Picked"), BOTH_WAYS[:-9], BOTH_WAYS[:-9]),
    ],
)
def test_what_the_header_or_the_pairs_settle(header, pairs, links):
    data = read(table(pairs, header))
    assert data.items_are_people and links_in(data) == set(links)
    assert data.mutual == (len(links) == len(BOTH_WAYS))


@pytest.mark.parametrize("header", [("Name", "Picked"), ("source", "target"), ("user1", "user2")])
def test_otherwise_it_is_asked(load, header):
    rows = [header, *ONCE]
    assert links_in(answered(load, rows, "Both ways")) == set(BOTH_WAYS)
    one_way = answered(load, rows, "One way")
    assert links_in(one_way) == set(ONCE) and one_way.items_are_people and not one_way.mutual
    assert not answered(load, rows, "no people").items_are_people


def test_numbers_under_headers_that_say_nothing_are_asked_about(load):
    rows = [("a", "b"), *GRAPH.edges]
    assert answered(load, rows, "People in a", "Both ways").values.nnz == len(BOTH_WAYS)


def test_artists_ids_are_no_people():
    plays = table(
        [(user, (user * step) % 70) for user in range(60) for step in (2, 3, 5)],
        ("user_id", "artist_id"),
    )
    with pytest.raises(Refusal, match="which people follow which"):
        METHODS["shared-contacts"]().fit(plays)
    assert METHODS["shared-contacts"]().fit(read(plays, links="one-way")).data.items_are_people


def test_a_model_from_before_it_was_stored_still_recommends_nobody_to_themself():
    follows = read(table(list(GRAPH.edges), ("user", "Follows")))
    state = state_in(pickle.dumps(METHODS["popular"]().fit(follows)))
    del state["data"]["fields"]["mutual"]
    state["data"]["fields"]["items_are_people"] = False
    assert saving.opened(state | {"version": 3}).data.items_are_people


def test_a_friendship_dates_from_when_it_was_first_given():
    rows = [("Ana", "Bo", "2026-01-01"), ("Bo", "Ana", "2026-06-01"), ("Bo", "Cene", "2026-02-01")]
    frame = read(table(rows, ("Name", "Friend", "Date"))).to_frame()
    assert sorted(frame["time"].dt.month) == [1, 1, 2, 2]


def test_ids_that_run_equally_far_are_still_no_people():
    plays = table(
        [(user, (user * step) % 59) for user in range(59) for step in (1, 2, 3)],
        ("userID", "artistID"),
    )
    with pytest.raises(Refusal, match="which people follow which"):
        METHODS["shared-contacts"]().fit(plays)
