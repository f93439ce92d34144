"""Each quick way of scoring and ranking gives what its plain definition does."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse as sp

from benchmark.common import made_up
from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.core import item_weights
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods import walk
from orangecontrib.tasteogram.core.methods.als import Als
from orangecontrib.tasteogram.core.methods.auto.blend import BlendModel
from orangecontrib.tasteogram.core.methods.auto.choosing import Choice
from orangecontrib.tasteogram.core.methods.least_squares import FixedProfiles
from orangecontrib.tasteogram.core.methods.walk import Walk
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.core.ranking.lists import rank
from orangecontrib.tasteogram.core.ranking.top_n import contenders, top_n
from orangecontrib.tasteogram.i18n import speaking
from tests.methods import FOR_ANY_DATA


def rough_scores(width, seed):
    """With ties, gaps and a row that has nothing."""
    random = np.random.default_rng(seed)
    scores = random.integers(-5, width // 3 + 2, (9, width)).astype(float)
    scores[random.random(scores.shape) < 0.3] = np.nan
    scores[0], scores[1, 3:] = np.nan, -np.inf
    return scores


@pytest.mark.parametrize("width", [1, 7, 64, 1001, 4099])
@pytest.mark.parametrize("n", [1, 5, 50])
def test_the_highest_scores_are_those_of_a_full_sort(width, n):
    scores = rough_scores(width, n)
    plain = np.nan_to_num(scores, nan=-np.inf, neginf=-np.inf)
    expected = -np.sort(-plain, axis=1)[:, :n]
    assert np.array_equal(np.take_along_axis(plain, top_n(plain, n), axis=1), expected)
    rows, columns, found = contenders(scores, n)
    assert np.array_equal(found, scores[rows, columns]) and np.isfinite(found).all()
    needed = np.nonzero((plain >= expected[:, -1:]) & np.isfinite(plain))
    assert set(zip(*needed)) <= set(zip(rows, columns))


def test_a_method_may_score_in_whole_numbers():
    data = read().in_name_order()
    counts = np.tile(data.popularity, (3, 1))
    found = rank(data, lambda people: counts[people], np.arange(3), 5)
    assert np.array_equal(found.items, METHODS["popular"]().fit(data).lists(5).items[:3])


def ratings(people=150, items=400):
    """Some rate so low that their best matches fall far down their lists."""
    random, values = np.random.default_rng(0), made_up(people, items, 0.7)
    leaning = random.normal(0, 1, people)[values.nonzero()[0]] + np.sin(values.indices)
    values.data = np.clip(np.round(3 + leaning + random.normal(0, 0.5, values.nnz)), 1, 5)
    genres = {"Genre": tuple("abc"[item % 3] for item in range(items))}
    everyone = sp.vstack([values, sp.csr_matrix((1, items))])
    return Preferences.from_matrix(everyone, attributes=genres)


@pytest.mark.parametrize(
    "method",
    [
        *(METHODS[name]() for name in FOR_ANY_DATA),
        METHODS["rating-neighbors"](k=5),
        METHODS["rating-neighbors"](among="people", use_averages=False),
    ],
    ids=lambda method: method.label,
)
def test_predicting_only_what_a_list_needs_changes_no_list(method):
    model = method.fit(ratings())
    if isinstance(method, METHODS["content"]):  # these attributes say nothing, so it ignored them
        model.reranker.relevance.power = 1
    everyone, among = np.arange(len(model.data.people)), np.arange(400) % 3 > 0
    quick = model.lists(6, among=model.data.items.at(np.flatnonzero(among)))
    plain = rank(model.data, model.list_scores, everyone, 6, rules=quick.rules)
    assert np.array_equal(quick.items, plain.items)
    assert np.array_equal(quick.left_out, plain.left_out)
    np.testing.assert_allclose(quick.scores, plain.scores)


@pytest.mark.parametrize("factors", [3, 40])
def test_a_profile_solves_its_equation_with_few_picks_and_with_many(factors):
    random = np.random.default_rng(0)
    items = random.normal(size=(60, factors))
    strengths = random.normal(size=(30, 60)) * (random.random((30, 60)) < np.c_[0:1:30j])
    found = FixedProfiles(items, weight=4, penalty=0.5).scores(sp.csr_matrix(strengths))
    for own, scores in zip(strengths, found):
        matrix = items.T @ ((1 + 4 * np.abs(own))[:, None] * items) + 0.5 * np.eye(factors)
        np.testing.assert_allclose(scores, items @ np.linalg.solve(matrix, 5 * own @ items))


@pytest.mark.parametrize("way", ["table", "sweep", "row by row"])
def test_a_walk_and_a_graph_filter_are_their_formulas(way, monkeypatch):
    monkeypatch.setattr(walk, "MOST_IN_TABLE", np.inf if way == "table" else 0)
    monkeypatch.setattr(item_weights, "SWEEP_GAIN", np.inf if way == "sweep" else 0)
    # Three tastes that hardly mix, so that three patterns stand far above the rest.
    tastes = np.arange(90)[:, None] % 3 == np.arange(30) % 3
    x = (np.random.default_rng(0).random(tastes.shape) < np.where(tastes, 0.9, 0.02)).astype(float)
    data, people, items = Preferences.from_matrix(x), x.sum(axis=1, keepdims=True), x.sum(axis=0)
    steps = (x / items**0.5).T @ (x / people**0.75 / items**0.25)
    found = Walk(0.25, 0.5, 0.75).fit(data).weights.scores(data.picks)
    np.testing.assert_allclose(found, x @ steps)
    even = x / people**0.5 / items**0.5
    strengths, patterns = np.linalg.eigh(even.T @ even)
    passed = np.append(strengths[:-3] / strengths[-3] / 2, [1, 1, 1])
    expected = x / items**0.5 @ (patterns * passed) @ patterns.T * items**0.4
    found = Walk(0.1, 1, 1, patterns=3).fit(data).weights.scores(data.picks)
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_in_a_wide_blend_lists_reasons_and_audiences_agree():
    data = Preferences.from_matrix(made_up(200, 1500, 0.6)).in_name_order()
    parts = [Walk(0.5, 1, 1), Walk(0, 0.8, 0.75, 8), Als(32, 20, 5, 3, 0.25)]
    choice = Choice(dict.fromkeys(parts, 1 / 3), 0.4, ())
    model, fresh = (BlendModel(Features(data), choice, None, unwatched) for _twice in range(2))
    first = model.recommend(3)["7"][0]
    for each in (model, fresh):
        added = sum(part.value for part in each.explain("7", first.item).parts)
        fans = {fan.person: fan.score for fan in each.audience(first.item, 200)}
        assert (added, fans["7"]) == pytest.approx((first.score,) * 2, rel=1e-4)


def test_a_reason_is_worded_once_when_it_is_read_in_the_language_of_its_list(monkeypatch):
    model, asked = METHODS["similar-people"]().fit(read()), []
    reasons = model.reasons
    monkeypatch.setattr(model, "reasons", lambda *about: asked.append(about) or reasons(*about))
    with speaking("sl"):
        lists = model.recommend()
        ana = model.data.people.position["Ana"]
        expected = reasons(ana, [model.lists().items[ana, 0]])[0].text
    assert len([found.item for own in lists.values() for found in own]) > 100 and not asked
    assert lists["Ana"][0].reason.text == expected and lists["Ana"][1].because
    assert len(asked) == 1


def test_a_pickled_list_holds_nobody_else():
    lists = METHODS["ease"]().fit(read()).recommend(people="Ana")
    for result in (lists, lists["Ana"]):
        assert pickle.loads(saved := pickle.dumps(result)) == result
        assert b"Sofia" not in saved


def test_the_commands_help_loads_no_mathematics():
    code = "import sys; from orangecontrib.tasteogram import cli; cli.main(['--help'])"
    said = subprocess.check_output([sys.executable, "-c", f"{code}; print('numpy' in sys.modules)"])
    assert b"recommend" in said and said.split()[-1] == b"False"
