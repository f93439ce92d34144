"""The product against `core/lesson.py`, on seeded classes with shuffled rows and columns."""

import doctest
import random

import numpy as np
import pytest
import scipy.sparse as sp

from orangecontrib.tasteogram import EVERYONE, METHODS, Preferences, Refusal, neighbors
from orangecontrib.tasteogram.core import lesson
from orangecontrib.tasteogram.core.names import Names, distinct, name_key
from orangecontrib.tasteogram.core.neighbors import (
    TIES_NAMED,
    NetworkSettings,
    neighbors_by_distance,
)
from orangecontrib.tasteogram.core.neighbors.similarity import jaccard_distances
from orangecontrib.tasteogram.explaining.sentences import decimal_text
from tests import classes

SimilarPeople = METHODS["similar-people"]


def shuffled(picks, seed):
    rng = random.Random(seed)
    people = rng.sample(list(picks), len(picks))
    titles = rng.sample(classes.TITLES, len(classes.TITLES))
    return Preferences.from_picks({name: picks[name] for name in people}, titles)


def plain_neighbors(picks, person, k, always=False):
    """The neighbors, and those who are tied."""
    if k == EVERYONE:
        return lesson.everyone(picks, person), []
    return lesson.neighbors(picks, person, k, always), lesson.tied(picks, person, k, always)


def test_the_lessons_own_example_is_right():
    failed, tried = doctest.testmod(lesson)
    assert tried and not failed


@pytest.mark.slow
@pytest.mark.parametrize("always", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_neighbors_follow_the_rules(seed, always):
    picks = classes.random_class(seed)
    data = shuffled(picks, seed)
    for k in (1, 3, 25, 1000, EVERYONE):
        network = neighbors(data, k, always=always)
        with_ties = neighbors(data, k, with_ties=True, always=always)
        for i, person in enumerate(data.people):
            chosen, tied = plain_neighbors(picks, person, k, always)
            assert [(n.name, n.shared, n.union, n.weight) for n in network.of(i)] == [
                (
                    other,
                    len(picks[person] & picks[other]),
                    len(picks[person] | picks[other]),
                    float(lesson.similarity(picks, person, other)),
                )
                for other in chosen
            ]
            assert [n.name for n in network.tied(i)] == tied
            assert network.has_ties[i] == with_ties.has_ties[i] == bool(tied)
            assert [n.name for n in with_ties.of(i)] == chosen + tied
            assert [n.name for n in with_ties.tied(i)] == tied


def test_those_who_share_nothing_fill_the_places_and_vote():
    picks = {"Ana": "ab", "Bo": "ac", "Cene": "", "Dana": "x", "Eli": "bc", "Fay": "y"}
    data = Preferences.from_picks(picks)
    network = neighbors(data, k=3, always=True)
    found = {name: [each.name for each in network.of(i)] for i, name in enumerate(data.people)}
    assert found["Ana"] == ["Bo", "Eli", "Dana"]
    assert found["Dana"] == ["Eli", "Fay", "Ana"]
    assert found["Cene"] == []
    assert neighbors(data, k=3).of(3) == []
    best = SimilarPeople(always=True).fit(data).recommend()["Dana"][0]
    assert (best.item, best.score, list(best.because)) == ("b", 2, ["Eli", "Ana"])


@pytest.mark.parametrize("always", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_recommendations_follow_the_rules(seed, weighted, always):
    picks = classes.random_class(seed)
    for k in (1, 3, EVERYONE):
        model = SimilarPeople(k=k, weighted=weighted, always=always).fit(shuffled(picks, seed))
        lists = model.recommend(n=4)
        assert list(lists) == [name for name in classes.NAMES if name in picks]
        for person, got in lists.items():
            chosen, tied = plain_neighbors(picks, person, k, always)
            named = model.network.first_tied(model.data.people.position[person])
            assert named == (tied[:TIES_NAMED], len(tied))
            expected = []
            for title in lesson.recommendations(picks, person, chosen, weighted):
                voters = lesson.voters_for(picks, title, chosen)
                expected.append((title, lesson.votes(picks, person, voters, weighted), voters))
            cut = {score for _title, score, _voters in expected[4:]}
            assert [(r.item, r.score, list(r.because), r.tied) for r in got] == [
                (title, pytest.approx(float(score)), because, score in cut)
                for title, score, because in expected[:4]
            ]


def test_a_newcomer_has_no_neighbor_who_shares_nothing():
    picks = {"Ana": ["a", "b"], "Bo": ["c"], "Cene": ["d"]}
    model = SimilarPeople(k=3).fit(Preferences.from_picks(picks))
    assert [(r.item, list(r.because)) for r in model.recommend_for(["a"])] == [("b", ["Ana"])]


@pytest.mark.parametrize("always", [False, True])
@pytest.mark.parametrize("with_ties", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_a_newcomers_neighbors_follow_the_rules(seed, with_ties, always):
    picks = classes.random_class(seed)
    data = Preferences.from_picks(picks, classes.TITLES).in_name_order()
    own = set(random.Random(seed).sample(classes.TITLES, 4))
    row = sp.csr_matrix([[float(title in own) for title in data.items]])
    last_name = "Žžž"  # a newcomer counts as the last in name order
    for k in (1, 3, 25, EVERYONE):
        network = neighbors(data, k, with_ties, always=always).joined(data.with_newcomer(row))
        chosen, tied = plain_neighbors(picks | {last_name: own}, last_name, k, always)
        expected = chosen + tied if with_ties else chosen
        assert [other.name for other in network.of(len(picks))] == expected


@pytest.mark.parametrize("seed", range(10))
def test_distances_are_one_minus_similarity(seed):
    picks = classes.random_class(seed)
    data = shuffled(picks, seed)
    expected = [
        [0 if a == b else 1 - float(lesson.similarity(picks, a, b)) for b in data.people]
        for a in data.people
    ]
    assert jaccard_distances(data).tolist() == expected


ALPHABETS = [
    "иа ия йа ка",
    " ".join("абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
    "Гнат Ґанна Дарина Дарія Дар'я Еля Єва Жанна Зоя Ия Іван Ія Їжак Йосип Марта Мар’яна Яна",
    "Ева Ёж Жанна",
    " ".join("ابتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    "إبراهيم أحمد آدم اسماء ٱسيا أمل إيمان باسم",
    "محسن مُحَمَّد محـــمود مراد",
    "هبب هبة هبث",
    "منو منى منيا",
    "طالب٢ طالب١٠",
    "Nuria Ñandú Olga Penélope Peña Pepe",
    "Anna Änne Bernd Otto Özlem Straus Strauß Straut Udo Ülkü Vera",
    "Codie Cœur Cora Eva Élise Fanny Odile Œdipe Olivier Zoe Zoé",
]


@pytest.mark.parametrize("names", [classes.NAMES, classes.TITLES, *map(str.split, ALPHABETS)])
def test_name_order(names):
    backwards = names[::-1]
    assert sorted(backwards, key=name_key) == names


def test_decimals_are_rounded_as_at_school():
    fractions = [(1, 8), (5, 8), (1, 3), (2, 3), (7, 7), (0, 0)]
    texts = ["0.13", "0.63", "0.33", "0.67", "1.00", "0.00"]
    assert [decimal_text(*fraction) for fraction in fractions] == texts


def test_repeated_names_are_told_apart():
    assert distinct(["Ana", "Ana", "Ana (2)", "Ana"]) == ["Ana", "Ana (3)", "Ana (2)", "Ana (4)"]


def test_a_loose_match_must_be_the_only_one():
    names = Names(["Ana B", "Bo", "BO"])
    assert names.match([" ana  b", "bo", "Bo", "Cene"]).tolist() == [0, 2, 1, -1]
    assert names.match(["bo"]).tolist() == [-1]


def test_a_short_list_stays_short_unless_filled():
    picks = {"Ana": ["a"], "Bo": ["a", "b"], "Cene": ["c", "d"], "Dana": ["d"]}
    model = SimilarPeople().fit(Preferences.from_picks(picks, "abcde"))
    assert [r.item for r in model.recommend()["Ana"]] == ["b"]
    filled = model.recommend(fill=True)["Ana"]
    assert [(r.item, r.filler) for r in filled] == [("b", False), ("d", True), ("c", True)]


@pytest.mark.parametrize(
    ("ratings", "picked"),
    [
        ([1, 3, 4, 5], [4, 5]),
        ([1, 2, 3], []),
        ([0, 2, 3, 5], [3, 5]),
        ([1, 5, 6, 8], [6, 8]),
        ([10, 50, 51], [51]),
        ([-2, 0, 1], [1]),
        ([0, 1, 1], [1, 1]),
    ],
)
def test_ratings_above_the_middle_are_picks(ratings, picked):
    data = Preferences.from_matrix([ratings])
    assert [ratings[i] for i in data.picked_by(0)] == picked


def test_a_rating_of_zero_is_not_recommended_back():
    data = Preferences.from_matrix([[5, 0, np.nan], [5, 5, 5]], ["Ana", "Bo"], "abc")
    model = SimilarPeople().fit(data)
    assert [r.item for r in model.recommend()["Ana"]] == ["c"]
    np.testing.assert_equal(model.predict(["Ana", "Nobody"], ["c", "c"]), [1, np.nan])


def test_the_callers_matrix_is_neither_changed_nor_kept():
    matrix = sp.csr_matrix(([1.0, 0.0], [0, 1], [0, 2]))
    data = Preferences.from_matrix(matrix)
    matrix.data[0] = 7
    assert (matrix.nnz, data.people, data.picks.toarray().tolist()) == (2, ("1",), [[1, 0]])


def test_nearest_by_any_distance_takes_equals_in_turn():
    nan = np.nan
    distances = np.array([[0, 2, 2, nan], [2, 0, 2, 2], [2, 2, 0, 1], [nan, 2, 1, 0]])
    network = neighbors_by_distance(Names("ABCD"), distances, NetworkSettings(1))
    assert [[n.name for n in network.of(i)] for i in range(4)] == [["B"], ["C"], ["D"], ["C"]]
    assert network.has_ties.tolist() == [True, True, False, False]
    assert [
        n.name for n in neighbors_by_distance(Names("ABCD"), distances, NetworkSettings(3)).of(0)
    ] == [
        "B",
        "C",
    ]


@pytest.mark.parametrize("k", [0, -1, 2.5, "all"])
def test_a_bad_k_is_refused(k):
    with pytest.raises(Refusal, match="whole number"):
        SimilarPeople(k=k)


def test_full_matrices_are_refused_past_their_limits():
    data = Preferences.from_matrix(sp.identity(5001))
    with pytest.raises(Refusal, match="straight to Neighbors Network"):
        jaccard_distances(data)
    with pytest.raises(Refusal, match="number of neighbors instead"):
        neighbors(data, EVERYONE)
