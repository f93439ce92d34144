import numpy as np
import pytest

from orangecontrib.tasteogram.core.methods.conjugate_gradients import solve

RANDOM = np.random.default_rng(0)
FACTORS = RANDOM.normal(size=(30, 8, 20))
MATRICES = FACTORS @ FACTORS.swapaxes(1, 2) + np.eye(8)
TARGETS = RANDOM.normal(size=(30, 8))
EXACT = np.linalg.solve(MATRICES, TARGETS[..., None])[..., 0]


def times_matrix(rows):
    return (MATRICES @ rows[..., None])[..., 0]


@pytest.mark.parametrize("start", [np.zeros_like(TARGETS), 100 * TARGETS[::-1]])
def test_it_finds_what_numpy_does_from_any_start(start):
    np.testing.assert_allclose(solve(times_matrix, TARGETS, start), EXACT, atol=1e-11)


def test_a_rough_solution_is_within_what_was_asked_and_stops_there():
    found = solve(times_matrix, TARGETS, np.zeros_like(TARGETS), within=0.1)
    misses = np.linalg.norm(times_matrix(found) - TARGETS, axis=1) / np.linalg.norm(TARGETS, axis=1)
    assert 0.01 < misses.max() <= 0.1


def test_a_target_of_zero_gives_zero_whatever_the_start():
    targets = TARGETS.copy()
    targets[3] = 0
    found = solve(times_matrix, targets, np.ones_like(targets))
    assert not found[3].any()
    np.testing.assert_allclose(found[4], EXACT[4], atol=1e-11)
