"""The fast search against the lesson and the full matrix, on data that reaches each shortcut."""

import numpy as np
import pytest
import scipy.sparse as sp

from benchmark.common import made_up
from orangecontrib.tasteogram import Preferences, Refusal, neighbors
from orangecontrib.tasteogram.core import lesson
from orangecontrib.tasteogram.core.neighbors import (
    TIES_NAMED,
    NetworkSettings,
    dense_search,
    equal_picks,
    k_largest,
    nearest_neighbors,
    neighbors_by_picks,
    search,
    sparse_search,
)

rng = np.random.default_rng(0)
CROWDS = {
    "long-tailed": made_up(1500, 400),
    "flat": made_up(900, 3000, tail=0),
    "uneven": made_up(1200, 2400, uneven=True),
    "mostly ties": sp.csr_matrix(rng.random((700, 5)) < 0.3),
    "all alike": sp.csr_matrix(np.ones((300, 4))),
    "one in common, and their own": sp.hstack([np.ones((400, 1)), made_up(400, 90_000, 0, True)]),
    "crowds among others": made_up(500, 60)[rng.zipf(1.3, 900) % 500],
    "more than a byte": sp.csr_matrix(rng.random((330, 600)) < np.linspace(0, 1, 330)[:, None]),
    "at a byte's edge": sp.csr_matrix(np.tri(258, dtype=bool)),
    "more than two bytes": sp.csr_matrix(rng.random((6, 70_000)) < 0.99),
}


def by_full_matrix(data, k, with_ties):
    shared = (data.picks @ data.picks.T).toarray()
    union = data.pick_counts[:, None] + data.pick_counts - shared
    similarity = np.where(shared > 0, shared / np.maximum(union, 1), np.nan)
    return k_largest(data.people, similarity.__getitem__, k, with_ties)


@pytest.mark.slow
@pytest.mark.parametrize("crowd", CROWDS)
@pytest.mark.parametrize(
    ("k", "with_ties"), [(1, False), (5, False), (5, True), (70, False), (10**9, False)]
)
@pytest.mark.parametrize("overlap_cost", [0, np.inf], ids=["sparse", "dense"])
def test_it_gives_what_the_full_matrix_does(crowd, k, with_ties, overlap_cost, monkeypatch):
    monkeypatch.setattr(search, "OVERLAP_COST", overlap_cost)
    if with_ties:  # also with little room for ready rows
        monkeypatch.setattr(equal_picks, "_AT_ONCE", 3000)
        monkeypatch.setattr(dense_search, "READY_BYTES", 5000)
        monkeypatch.setattr(sparse_search, "OVERLAPS_AT_ONCE", 5000)
    picks = CROWDS[crowd]
    data = Preferences.from_matrix(picks, np.random.default_rng(k).permutation(picks.shape[0]))
    found, (weights, has_ties) = neighbors(data, k, with_ties), by_full_matrix(data, k, with_ties)
    assert (found.weights != weights).nnz == 0
    assert np.array_equal(found.has_ties, has_ties)


@pytest.mark.parametrize("crowd", CROWDS)
def test_it_gives_what_the_lesson_does(crowd):
    matrix = CROWDS[crowd]
    data = Preferences.from_matrix(matrix, np.random.default_rng(2).permutation(matrix.shape[0]))
    picks = {name: set(data.items.at(data.picked_by(i))) for i, name in enumerate(data.people)}
    network = neighbors(data, 5)
    for person in np.linspace(0, len(picks) - 1, 4, dtype=int):
        name = data.people[person]
        assert [other.name for other in network.of(person)] == lesson.neighbors(picks, name, 5)
        assert [other.name for other in network.tied(person)] == lesson.tied(picks, name, 5)


@pytest.mark.parametrize("crowd", CROWDS)
def test_the_one_search_names_and_counts_the_tied(crowd):
    picks = CROWDS[crowd]
    data = Preferences.from_matrix(picks, np.random.default_rng(1).permutation(picks.shape[0]))
    network = neighbors_by_picks(data, NetworkSettings(k=3), naming_ties=True)
    assert (network.weights != by_full_matrix(data, 3, False)[0]).nnz == 0
    for person in range(0, len(data.people), 23):
        tied = [other.name for other in network.tied(person)]
        assert network.first_tied(person) == (tied[:TIES_NAMED], len(tied))


def test_equal_people_are_searched_for_once(monkeypatch):
    monkeypatch.setattr(search, "PEOPLE_LIMIT", 2)
    picks = sp.eye(3, format="csr")
    network = neighbors(Preferences.from_matrix(picks[np.arange(100_000) % 2]), k=2)
    assert [other.position for other in network.of(99_998)] == [0, 2]
    with pytest.raises(Refusal, match="at most 2 people with different picks"):
        neighbors(Preferences.from_matrix(picks[[0, 0, 1, 1, 2, 2]]))


def test_it_can_be_cancelled_and_refuses_too_many_ties(monkeypatch):
    shares = []

    def impatient(share):
        shares.append(share)
        if share > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        neighbors(Preferences.from_matrix(made_up(12_000, 500)), progress=impatient)
    assert max(shares) < 0.2
    monkeypatch.setattr(nearest_neighbors, "ARROW_LIMIT", 10_000)
    with pytest.raises(Refusal, match="leave out those who are tied"):
        neighbors(Preferences.from_matrix(CROWDS["all alike"]), with_ties=True)
