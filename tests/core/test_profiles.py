"""Factorization and its Bayesian kin, and what all three rating methods promise."""

from types import SimpleNamespace

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, read
from orangecontrib.tasteogram.core import memory
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods import bayesian, rating_scale
from orangecontrib.tasteogram.core.methods.bayesian import Bayesian
from orangecontrib.tasteogram.core.methods.factorization import Factorization
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.rating_scale import Averages
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.experiments.training import Training

N = np.nan
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_method = pytest.mark.parametrize("method", [RatingNeighbors, Factorization, Bayesian])
learners = pytest.mark.parametrize("method", [Factorization, Bayesian])


def grid(rows, **details):
    return Preferences.from_matrix(np.array(rows, dtype=float), **details)


def two_camps():
    """A class of 26 whose halves like opposite halves of 20 items: all ratings, and half."""
    random = np.random.default_rng(0)
    likes = np.arange(26)[:, None] % 2 == np.arange(20) % 2
    full = np.clip(np.rint(2 + 2 * likes + random.normal(0, 0.5, likes.shape)), 1, 5)
    return full, np.where(random.random(full.shape) < 0.5, full, N)


def everything(model):
    return dense(model.scores(np.arange(len(model.data.people))))


@every_method
def test_defaults_find_the_tastes_of_a_small_class(method):
    full, cells = two_camps()
    averages = Averages.of(grid(cells)).expected(np.arange(26)[:, None], np.arange(20))
    found, plain = (
        np.mean((guess - full)[np.isnan(cells)] ** 2)
        for guess in (everything(method().fit(grid(cells))), averages)
    )
    assert found < 0.5 * plain


@every_method
def test_defaults_find_the_tastes_in_plain_picks(method):
    model = method().fit(grid(two_camps()[1] > 3))
    assert not model.predicts_ratings
    best = model.lists(1).items[:, 0]
    assert np.mean(best % 2 == np.arange(26) % 2) > 0.9
    assert "ick" in model.reason(0, best[0]).text


@every_method
@pytest.mark.parametrize(("low", "high"), [(1, 10), (0, 100), (-5, 5)])
def test_another_scale_gives_the_same_predictions(method, low, high):
    def stretched(cells):
        return low + (cells - 1) * (high - low) / 4

    cells = two_camps()[1]
    result = everything(method().fit(grid(stretched(cells))))
    assert result == pytest.approx(stretched(everything(method().fit(grid(cells)))), abs=1e-4)


@every_method
@pytest.mark.parametrize(
    "cells",
    [
        [[5, 1, N], [1, 5, N], [N, 4, 2]],
        [[4, 4, N], [4, N, 4]],
        [[3, N], [N, N]],
        [[5]],
        [[0, 0, 2], [0, N, 0]],
        np.where(np.eye(30), N, 2) + np.pad([[0, 1e6]], ((0, 29), (0, 28))),
        [[1, 1, 0], [1, 0, 0], [0, 0, 1]],
        [[1, 1], [1, 1]],
        [[0, 0], [0, 0]],
        np.empty((0, 3)),
        np.empty((3, 0)),
    ],
)
def test_odd_grids_give_a_score_on_the_scale_or_a_reason(method, cells):
    data = grid(cells, rated=bool(np.nanmax(cells, initial=0) > 1))
    model = method().fit(data)
    scores, (people, items) = everything(model), rating_scale.counts(data)
    known = np.outer(people, items) > 0
    assert np.isnan(scores[~known]).all()
    if data.rated:
        assert ((scores[known] >= data.scale[0]) & (scores[known] <= data.scale[1])).all()
    assert all(model.reason(*cell).text for cell in np.ndindex(scores[:3, :3].shape))
    assert len(model.recommend()) == len(data.people)


@every_method
def test_the_unknown_gets_no_average(method):
    model = method().fit(grid([[5, 2, N], [4, 1, N], [N, N, N]]))
    assert np.isnan(model.predict(["1", "3", "Zed", "1"], ["3", "1", "1", "Up"])).all()
    assert model.reason(0, 2).text == "Nobody has rated it yet."
    assert model.reason(2, 0).text == "No ratings yet, so there is nothing to go by."


@every_method
def test_too_many_ratings_are_refused(method, monkeypatch):
    monkeypatch.setattr(memory, "gigabytes", lambda: 3)
    monkeypatch.setattr(memory, "ENTRIES_PER_GIGABYTE", 1)
    with pytest.raises(Refusal, match="at most 3 ratings or picks, and there are 4"):
        method().fit(grid([[5, 2], [4, 1]]))


@learners
def test_the_seed_decides(method):
    data = grid(two_camps()[1])
    first, again, other = (everything(method(seed=seed).fit(data)) for seed in (0, 0, 1))
    assert (first == again).all()
    assert not np.allclose(first, other)


@learners
def test_the_parts_of_a_reason_add_up_to_the_score(method):
    model = method().fit(grid(two_camps()[1]))
    reason, score = model.reason(0, 2), model.predict("1", "3")[0]
    assert {part.name for part in reason.parts} == {"averages", "factor 1", "factor 2"}
    assert sum(part.value for part in reason.parts) == pytest.approx(score)
    assert model.stored == (26 + 20) * 3


def test_descent_ends_where_the_gradient_vanishes():
    cells = two_camps()[1]
    descent = Factorization(passes=600).start(grid(cells))
    for _pass in range(600):
        descent.step(unwatched)
    p, a = descent.people.profiles, descent.people.biases
    q, b = descent.items.profiles, descent.items.biases
    errors = np.nan_to_num(
        (cells - np.nanmean(cells)) / np.nanstd(cells) - a[:, None] - b - p @ q.T
    )
    for pull, penalty in (
        (errors @ q, descent.people.penalties[:, None] * p),
        (errors.T @ p, descent.items.penalties[:, None] * q),
    ):
        assert np.linalg.norm(pull - penalty) < 0.05 * np.linalg.norm(penalty)


def test_a_pass_on_picks_is_a_weighted_least_squares_solution():
    picks = (np.random.default_rng(0).random((70, 30)) < np.linspace(0.1, 0.9, 30)).astype(float)
    alternation = Factorization(factors=3).start(grid(picks))
    alternation.step(unwatched)
    p = alternation.model().people
    penalty = alternation.turns.fixed.keywords["penalty"]
    for column, profile in zip(picks.T, alternation.model().items):
        weights = np.diag(1 + column)
        plain = np.linalg.inv(p.T @ weights @ p + penalty * np.eye(3)) @ p.T @ weights @ column
        assert profile == pytest.approx(plain)


@pytest.mark.parametrize("rated", [True, False])
def test_draws_have_the_mean_and_spread_of_the_posterior(rated, monkeypatch):
    cells = np.array([[5, 1, N, 4], [2, 4, 3, N]] if rated else [[1, 0, 0, 1], [0, 1, 1, 1]])
    sampling = Bayesian(factors=1).start(grid(cells))
    people, items = sampling.people, sampling.items
    items.drawn = np.array([[1, 0.2], [-1, 0], [0.3, -0.4], [0.8, 0.1]])
    sampling.noise_precision = 2.0
    monkeypatch.setattr(people, "draw_prior", lambda: np.full((2, 2), 0.3))
    draws = []
    for _draw in range(4000):
        squares, _count = sampling._draw(people, items, unwatched)
        draws.append(people.drawn[0])
    left = (cells - np.nanmean(cells)) / np.nanstd(cells) - items.drawn[:, 1]
    x, seen = np.column_stack([items.drawn[:, 0], np.ones(4)]), ~np.isnan(cells[0])
    covariance = np.linalg.inv(2 * x[seen].T @ x[seen] + np.diag(people.precisions))
    mean = covariance @ (2 * x[seen].T @ left[0, seen] + people.precisions * 0.3)
    assert np.mean(draws, axis=0) == pytest.approx(mean, abs=0.02)
    assert np.cov(np.transpose(draws)) == pytest.approx(covariance, abs=0.012)
    assert squares == pytest.approx(np.nansum((left - people.drawn @ x.T) ** 2))


def test_the_average_of_two_grids_is_cut_back_by_singular_values():
    random = np.random.default_rng(0)
    old, new = ([random.normal(size=(size, 3)) for size in (6, 5)] for _each in range(2))
    sides = [SimpleNamespace(average=before, drawn=drawn) for before, drawn in zip(old, new)]
    bayesian._mix_in(*sides, share=0.25)
    mixed = [side.average for side in sides]
    grids = [p[:, :2] @ q[:, :2].T for p, q in (old, new, mixed)]
    u, strengths, v = np.linalg.svd(0.75 * grids[0] + 0.25 * grids[1])
    assert grids[2] == pytest.approx(u[:, :2] * strengths[:2] @ v[:2])
    assert mixed[0][:, 2] == pytest.approx(0.75 * old[0][:, 2] + 0.25 * new[0][:, 2])


@pytest.mark.parametrize(
    "settings",
    [{"factors": 0}, {"factors": 2.5}, {"passes": 0}, {"seed": -1}, {"regularization": N}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(Refusal):
        Factorization(**settings)


def test_too_many_numbers_are_refused(monkeypatch):
    monkeypatch.setattr(memory, "gigabytes", lambda: 1)
    monkeypatch.setattr(memory, "PROFILE_NUMBERS_PER_GIGABYTE", 46 * 3 - 1)
    with pytest.raises(Refusal, match="fewer factors"):
        Factorization(factors=3).fit(grid(two_camps()[1]))


def watched(data, method, share):
    training = Training(data, method, share)
    while not training.state.finished:
        training.step()
    return training.step()


@learners
def test_watching_with_nothing_held_out_is_fitting(method):
    data = grid(two_camps()[1])
    state = watched(data, method(passes=9), 0)
    assert (everything(state.model) == everything(method(passes=9).fit(data))).all()
    assert (state.done, state.held_out_errors) == (9, ())


def test_held_out_ratings_are_measured_but_never_learned():
    cells = two_camps()[1]
    state = watched(grid(cells), Factorization(), 0.2)
    where = rows_of(state.held_out), state.held_out.indices
    assert state.held_out.nnz == round(0.2 * grid(cells).values.nnz)
    misses = everything(state.tested) - cells
    assert state.held_out_errors[-1] == pytest.approx(np.mean(misses[where] ** 2) ** 0.5)
    seen = everything(state.model) - cells
    assert state.training_errors[-1] == pytest.approx(np.nanmean(seen**2) ** 0.5)
    cells[where] = 6 - cells[where]
    other = watched(grid(cells), Factorization(), 0.2)
    assert everything(other.tested) == pytest.approx(everything(state.tested))


def test_nobody_loses_their_last_rating():
    state = watched(grid([[5, 4, N], [3, N, N], [2, 1, 2]]), Factorization(), 0.5)
    assert state.model.known_people.all() and state.model.known_items.all()
    assert np.isfinite(state.held_out_errors[-1])


def test_without_a_penalty_many_factors_learn_by_heart():
    data = grid(two_camps()[1])
    free, usual = (watched(data, Factorization(10, 200, 0, each), 0.2) for each in (0, 1))
    assert free.training_errors[-1] < 0.1 < usual.training_errors[-1]
    assert free.held_out_errors[-1] > usual.held_out_errors[-1]


def test_the_map_keeps_the_camps_apart():
    places = watched(grid(two_camps()[1]), Factorization(factors=5), 0).places[1]
    apart = np.linalg.norm(places[:, None] - places, axis=2) + 99 * np.eye(20)
    assert (apart.argmin(axis=1) % 2 == np.arange(20) % 2).all()


def test_a_recommendation_names_at_most_three_parts_and_only_those_that_add():
    lists = METHODS["factorization"](factors=4).fit(read()).recommend()
    found = [each for listed in lists.values() for each in listed]
    for each in found:
        assert list(each.because) == [name for name, value in each.reason.parts if value > 0][:3]
    assert {len(each.because) for each in found} >= {2, 3}
