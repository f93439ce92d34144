"""Whom to follow, and what holds for every method where people pick people."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, evaluate, read
from orangecontrib.tasteogram.core.data.friendships import triangles, triangles_by_chance
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.core.ranking.lists import never_empty
from orangecontrib.tasteogram.experiments.bubble_measures import StartingClass
from orangecontrib.tasteogram.experiments.filter_bubble import BubbleSettings, simulate
from orangecontrib.tasteogram.explaining.disguise import disguised
from tests.methods import FOR_ANY_DATA

Contacts = METHODS["shared-contacts"]
FOLLOWS = read("sample:sample-class-follows")


def table_of(graph):
    """Each link once, so some people are only in the first column, and some only in the second."""
    return read(
        pd.DataFrame(list(graph.edges), columns=["a", "b"]), person="a", item="b", links="one-way"
    )


@pytest.mark.parametrize("seed", range(4))
def test_scores_reasons_and_triangles_are_those_of_networkx(seed):
    graph = nx.relabel_nodes(nx.gnm_random_graph(25, 70, seed), str)
    model = Contacts(mutual=True).fit(table_of(graph))
    closed = graph.copy()
    for who, found in model.recommend(30).items():
        shared = {
            other: set(nx.common_neighbors(graph, who, other))
            for other in nx.non_neighbors(graph, who)
        }
        assert {e.item: set(e.because) for e in found} == {k: v for k, v in shared.items() if v}
        assert all(each.score == len(each.because) for each in found)
        closed.add_edges_from((who, each.item) for each in found[:1])
    before, after = (sum(nx.triangles(each).values()) // 3 for each in (graph, closed))
    assert f"has {before} triangles" in model.notes[0]
    assert f"close {after - before} triangles" in model.notes[1]


@pytest.mark.slow
def test_the_random_network_is_the_mean_of_random_networks():
    graphs = (nx.to_scipy_sparse_array(nx.gnm_random_graph(12, 20, seed)) for seed in range(600))
    counts = [triangles(Preferences.from_matrix(each).values, unwatched) for each in graphs]
    assert triangles_by_chance(12, 20) == pytest.approx(np.mean(counts), rel=0.04)
    assert triangles_by_chance(5, 10) == 10


def test_a_follower_may_be_followed_back():
    data = Preferences.from_picks({"Ana": ["Bo", "Ana"], "Bo": ["Cene"], "Cene": ["Ana"]})
    (found,) = Contacts().fit(data).recommend()["Ana"]
    assert (found.item, found.reason.text) == ("Cene", "Shared contact: Bo")
    assert Contacts(mutual=True).fit(data).recommend()["Ana"] == []


@pytest.mark.parametrize("name", [*sorted({*FOR_ANY_DATA} - {"content"}), "shared-contacts"])
def test_no_method_recommends_someone_to_themself(name):
    model = METHODS[name]().fit(FOLLOWS)
    lists = never_empty(model.data, model.lists(26, fill=True)).items
    assert (lists >= 0).any(axis=1).all()
    assert (lists != np.arange(26)[:, None]).all()
    assert "Ana" not in [fan.person for fan in model.audience("Ana", 26)]


def test_numbers_and_one_namesake_do_not_make_items_people():
    assert Preferences.from_matrix(np.eye(4)).selves is None
    picks = {"Mulan": ["Up"], "Bo": ["Up", "Mulan"], "Ana": ["Cars"]}
    assert (
        METHODS["popular"]().fit(Preferences.from_picks(picks)).recommend()["Mulan"][1].item
        == "Mulan"
    )


def test_films_are_refused():
    with pytest.raises(Refusal, match="which people follow which"):
        Contacts().fit(read())


def test_hidden_names_are_hidden_among_the_titles_too():
    shown = disguised(Contacts().fit(FOLLOWS))
    table = shown.recommend(26).to_frame()
    assert not set(FOLLOWS.people) & {
        word for cell in table.to_numpy().ravel() for word in str(cell).split()
    }
    assert (table["person"] != table["item"]).all()


def test_it_finds_hidden_friends_better_than_popular():
    graph = nx.relabel_nodes(nx.relaxed_caveman_graph(12, 8, 0.1, 0), "Person {}".format)
    popular, own = evaluate(table_of(graph), ["popular", Contacts(mutual=True)], n=3)["ndcg"]
    assert own > 3 * popular


def test_people_who_go_by_numbers(load):
    rows = [[a, b] for pair in nx.karate_club_graph().edges for a, b in (pair, pair[::-1])]
    data = load([["user_id", "friend_id"], *rows])
    lists = METHODS["popular"]().fit(data).recommend(34)
    assert all(who not in [each.item for each in found] for who, found in lists.items())
    films = [[a, b, 1 + (a + b) % 5] for a, b in rows]
    with pytest.raises(Refusal, match="which people follow which"):
        Contacts().fit(load([["user", "movie", "rating"], *films]))


def test_a_list_of_followers_is_read_unasked(load):
    data = load([["follower", "followee"], *FOLLOWS.to_frame().to_numpy().tolist()])
    assert data.to_frame().equals(FOLLOWS.to_frame())


def test_nobody_comes_across_themself_in_the_bubble():
    (run,) = simulate(StartingClass(FOLLOWS), [], BubbleSettings()).runs
    assert all((each.shown != np.arange(26)[:, None]).all() for each in run.rounds)


def test_a_class_in_which_nobody_has_answered_has_no_triangles():
    nobody = Preferences.from_picks({}, items_are_people=True)
    assert "has 0 triangles" in METHODS["shared-contacts"]().fit(nobody).notes[0]
