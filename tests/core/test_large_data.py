"""What changes on large data, shown on small data with the limits lowered."""

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Refusal, read
from orangecontrib.tasteogram.core import memory
from orangecontrib.tasteogram.core.methods import auto, sequential
from orangecontrib.tasteogram.core.methods.auto import costs, trial
from orangecontrib.tasteogram.experiments import training

FOOD = read("sample:food-world-cup").select(range(200))
PICKS = FOOD.as_picks()


@pytest.mark.parametrize("name", ["als", "factorization", "bayesian", "auto"])
def test_more_than_memory_allows_is_refused_before_any_work(name, monkeypatch):
    monkeypatch.setattr(memory, "gigabytes", lambda: 2)
    monkeypatch.setattr(memory, "ENTRIES_PER_GIGABYTE", 500)
    shares = []
    with pytest.raises(Refusal, match=f"at most 1000 .* there are {FOOD.values.nnz}"):
        METHODS[name]().fit(FOOD, shares.append)
    assert not any(shares)


def test_a_sample_is_of_whole_people_and_always_the_same(monkeypatch):
    monkeypatch.setattr(trial, "MOST_TRIED_ON", 1000)
    sample = trial.sample_of(FOOD)
    assert 1000 <= sample.values.nnz < 1000 + len(FOOD.items)
    assert sample.people == trial.sample_of(FOOD).people
    their_places = FOOD.people.match(sample.people)
    np.testing.assert_array_equal(sample.entry_counts, FOOD.entry_counts[their_places])


def test_auto_chooses_on_a_sample_learns_from_all_and_says_so(monkeypatch):
    monkeypatch.setattr(trial, "MOST_TRIED_ON", 700)
    model = METHODS["auto"]().fit(PICKS)
    sampled = len(trial.sample_of(model.data).people)
    note = f"It chose on a sample of {sampled} of the 200 people, and learned from them all."
    assert sampled < 150
    assert note in model.notes
    assert (model.lists(1).items >= 0).sum() == (PICKS.entry_counts < len(PICKS.items)).sum()


def test_auto_leaves_out_what_would_take_too_long_and_says_so(monkeypatch):
    monkeypatch.setattr(costs.Costs, "_of_walk", lambda _costs, _walk: costs.MOST_SECONDS + 1)
    model = METHODS["auto"]().fit(read())
    walk = METHODS["walk"]().bare_label
    assert f"These would take too long on so much data, and were left out: {walk}." in model.notes
    assert walk not in model.notes[0]


def test_only_a_long_wait_is_announced(monkeypatch):
    assert METHODS["auto"]().how_long(FOOD) == ""
    monkeypatch.setattr(costs, "CHOOSING_PER_ENTRY", 180 / FOOD.values.nnz)
    assert auto.Auto().how_long(FOOD) == "Learning will take about 3 minutes."


def test_transitions_score_alike_as_a_list_and_as_a_table(monkeypatch):
    loans = read("sample:library-loans")
    scores = []
    for share in (0, 2):
        monkeypatch.setattr(sequential, "DENSE", share)
        model = METHODS["next"]().fit(loans)
        scores.append(model.sums(np.arange(len(loans.people))))
    assert scores[0].any()
    np.testing.assert_allclose(*scores, atol=1e-12)


def test_the_training_error_on_a_sample_is_near_the_whole_one(monkeypatch):
    whole = training.Training(FOOD, METHODS["factorization"](), 0).step().training_errors
    monkeypatch.setattr(training, "MOST_MEASURED", 1500)
    sampled = training.Training(FOOD, METHODS["factorization"](), 0).step().training_errors
    assert sampled != whole
    assert sampled == pytest.approx(whole, abs=0.05)
