import math
import statistics

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from orangecontrib.tasteogram import METHODS
from orangecontrib.tasteogram.core import rating_similarity as agreement
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods import rating_neighbors
from orangecontrib.tasteogram.core.methods.rating_neighbors import RatingNeighbors
from orangecontrib.tasteogram.core.methods.rating_scale import Averages, on_scale
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.core.rating_similarity import Comparison
from orangecontrib.tasteogram.explaining import filled_grid

N = np.nan
MEASURES = ["euclidean", "manhattan", "cosine", "pearson"]
PLAIN = {"among": "people", "measure": "manhattan", "adjusted": False}


def grid(rows, people=None, items=None):
    return Preferences.from_matrix(np.array(rows, dtype=float), people, items)


def random_ratings(seed=0):
    random = np.random.default_rng(seed)
    return np.where(random.random((9, 8)) < 0.6, random.integers(0, 6, (9, 8)), N)


def plain_agreement(x, y, measure, step):
    if measure == "euclidean":
        return 1 / (1 + math.dist(x, y) / math.sqrt(len(x)) / step)
    if measure == "manhattan":
        return 1 / (1 + statistics.mean(abs(a - b) for a, b in zip(x, y)) / step)
    if measure == "pearson":
        x, y = ([value - statistics.mean(each) for value in each] for each in (x, y))
    lengths = math.hypot(*x) * math.hypot(*y)
    return sum(a * b for a, b in zip(x, y)) / lengths if lengths > 1e-9 else 0


def plain_similarity(cells, one, other, measure, step):
    both = ~np.isnan(cells[one] + cells[other])
    doubt = round(2 * (~np.isnan(cells)).sum() / len(cells))
    if not both.any():
        return 0
    agree = plain_agreement(cells[one, both].tolist(), cells[other, both].tolist(), measure, step)
    return round(agree * both.sum() / (both.sum() + doubt), 9)


@pytest.mark.parametrize("adjusted", [False, True])
@pytest.mark.parametrize("among", ["people", "items"])
@pytest.mark.parametrize("measure", MEASURES)
def test_every_cell_follows_the_plain_formula(measure, among, adjusted, monkeypatch):
    monkeypatch.setattr(agreement, "PAIRS_AT_ONCE", 50)
    cells = random_ratings()
    data = grid(cells)
    model = RatingNeighbors(2, among, measure, adjusted).fit(data)
    expected = Averages.of(data).expected(np.arange(9)[:, None], np.arange(8))
    scores = model.scores(np.arange(9))
    pairs = np.indices(cells.shape).reshape(2, -1)
    assert model.pair_scores(*pairs) == pytest.approx(scores.ravel())
    values = cells - expected * adjusted
    if among == "items":
        values, expected, scores = values.T, expected.T, scores.T
    for own, line in zip(*np.nonzero(np.isnan(values))):
        turn = [(own + step) % len(values) for step in range(1, len(values))]
        found = [
            (plain_similarity(values, own, other, measure, 5 / 4), values[other, line])
            for other in turn
            if not np.isnan(values[other, line])
        ]
        found = sorted((each for each in found if each[0] > 0), key=lambda each: -each[0])[:2]
        total, weight = sum(s * value for s, value in found), sum(s for s, _value in found)
        if adjusted:
            plain = expected[own, line] + total / (weight + 0.25)
        else:
            plain = total / weight if found else expected[own, line]
        assert scores[own, line] == pytest.approx(min(max(plain, 0), 5), abs=1e-5)


def test_a_cell_worked_by_hand():
    data = grid([[5, 1, N], [5, 1, 4], [4, 2, 2], [1, 5, 1]], ["Ana", "Bo", "Cene", "Dana"], "XYZ")
    model = RatingNeighbors(k=2, **PLAIN).fit(data)
    # 11 ratings by 4 people make the doubt 6. Bo is at distance 0 and Cene at 1, over 2 items.
    bo, cene = model.cell_neighbors(0, 2)
    assert bo[1:6] == ("Bo", 2, 0, 1 * 2 / 8, 4)
    assert cene[1:6] == ("Cene", 2, 2, 1 / 2 * 2 / 8, 2)
    assert model.predict(["Ana"], ["Z"]) == pytest.approx([(4 / 4 + 2 / 8) / (1 / 4 + 1 / 8)])
    assert model.reason(0, 2).text == "Rated by Bo (4), Cene (2)"


@pytest.mark.parametrize("measure", MEASURES)
def test_one_shared_rating_is_never_perfect_and_counts_less_than_many(measure):
    data = grid([[5, 1, 4, 2], [5, N, N, N], [5, 1, 4, 2], [N, 3, N, N]])
    similarity = Comparison(data.values, measure, data.scale).of(slice(None)).similarity
    assert similarity[0, 1] < 0.5 * similarity[0, 2] < 0.5
    assert similarity[1, 3] == 0


def test_equal_neighbors_come_in_turn():
    data = grid([[3, 1], [3, 2], [3, N], [3, 4], [3, 5]])
    assert [w.name for w in RatingNeighbors(k=3, **PLAIN).fit(data).cell_neighbors(2, 1)] == list(
        "451"
    )


def test_no_neighbors_gives_the_averages_and_says_so_or_gives_nothing():
    data = grid([[5, N], [N, 2]])
    model = RatingNeighbors().fit(data)
    assert model.predict("1", "2") == pytest.approx(Averages.of(data).expected(0, 1))
    assert "averages" in model.reason(0, 1).text
    strict = RatingNeighbors(use_averages=False).fit(data)
    assert np.isnan(strict.predict("1", "2")).all()
    assert strict.why_nothing(0) == "It is not similar to anything that this person rated."


def test_averages_solve_their_equations():
    cells = random_ratings()
    averages = Averages.of(grid(cells))
    left = cells - np.nanmean(cells)
    items = np.nansum(left - averages.people[:, None], 0) / ((~np.isnan(cells)).sum(0) + 3)
    people = np.nansum(left - averages.items, 1) / ((~np.isnan(cells)).sum(1) + 3)
    assert averages.items == pytest.approx(items, abs=1e-4)
    assert averages.people == pytest.approx(people)


def test_the_ends_of_the_scale_keep_the_order():
    result = on_scale(np.array([-9, 0.5, 1, 3.25, 5, 5.001, 5.5, 40]), (1, 5))
    assert (np.diff(result) > 1e-10).all()
    assert 1 < result[0] < result[-1] < 5
    assert result == pytest.approx([1, 1, 1, 3.25, 5, 5, 5, 5], abs=1e-5)


@pytest.mark.parametrize("among", ["people", "items"])
@pytest.mark.parametrize("measure", MEASURES)
def test_picks_are_a_full_grid_of_ones_and_zeros(among, measure):
    cells = (np.random.default_rng(1).random((8, 9)) < 0.45).astype(float)
    scores = dense(RatingNeighbors(3, among, measure).fit(grid(cells)).scores(np.arange(8)))
    if among == "items":
        cells, scores = cells.T, scores.T
    doubt = round(2 * cells.sum() / cells.any(axis=1).sum())
    for own, row in enumerate(cells):
        found = []
        for other in np.roll(cells, -own, axis=0)[1:]:
            agree = plain_agreement(row.tolist(), other.tolist(), measure, 1 / 4)
            found.append((round(agree * (row @ other) / (row @ other + doubt), 9), other))
        found = sorted((each for each in found if each[0] > 0), key=lambda each: -each[0])[:3]
        plain = sum((s * other for s, other in found), np.zeros(len(row)))
        assert scores[own] == pytest.approx(np.where(plain > 0, plain, N), nan_ok=True)


@pytest.mark.parametrize(
    ("measure", "scipys"),
    {
        "manhattan": "cityblock",
        "euclidean": "euclidean",
        "cosine": "cosine",
        "pearson": "correlation",
    }.items(),
)
@pytest.mark.parametrize("rated", [True, False])
def test_distances_are_the_named_ones_between_people(measure, scipys, rated):
    cells = np.random.default_rng(0).integers(1, 6, (7, 12)).astype(float)
    cells = cells if rated else (cells > 3).astype(float)
    distances = RatingNeighbors(2, "items", measure).fit(grid(cells)).distances()
    assert distances == pytest.approx(cdist(cells, cells, scipys), abs=1e-9)


@pytest.mark.parametrize("among", ["people", "items"])
@pytest.mark.parametrize("k", [1, 3, 50])
def test_the_plain_average_of_the_k_nearest(among, k):
    cells = random_ratings()
    model = RatingNeighbors(k, among, "manhattan", use_averages=False, plain=True).fit(grid(cells))
    scores = model.scores(np.arange(len(cells)))
    cells, scores = (cells, scores) if among == "people" else (cells.T, scores.T)
    for own, column in np.argwhere(np.isnan(cells)):
        others = [row for row in np.roll(cells, -own, axis=0)[1:] if not np.isnan(row[column])]
        others = [row for row in others if not np.isnan(row - cells[own]).all()]
        nearest = sorted(others, key=lambda row, own=own: np.nansum(np.abs(row - cells[own])))[:k]
        expected = np.mean([row[column] for row in nearest]) if nearest else N
        assert scores[own, column] == pytest.approx(expected, abs=1e-4, nan_ok=True)


def test_the_filled_grid_sorts_blanks_into_likes_and_dislikes():
    data = grid([[5, N, N, N, N], [5, 4, 1, N, N], [N, N, N, 2, N]], items="ABCDE")
    filled = filled_grid.fill(data, RatingNeighbors(**PLAIN))
    assert filled.values[0, :3] == pytest.approx([5, 4, 1], abs=1e-5)
    assert filled.averaged[0].tolist() == [False, False, False, True, False]
    assert filled.tally == (2, 5, 3)
    assert filled.likes.items[0, 0] == 1
    assert filled.dislikes.items[0, 0] == 2
    assert sorted({*filled.likes.items[0], *filled.dislikes.items[0]}) == [-1, 1, 2, 3]


def test_too_much_is_refused(monkeypatch):
    data = grid(random_ratings())
    monkeypatch.setattr(rating_neighbors, "MOST_COMPARED", 8)
    RatingNeighbors(among="items").fit(data)
    with pytest.raises(Refusal, match="at most 8 people, and there are 9"):
        RatingNeighbors(among="people").fit(data)
    monkeypatch.setattr(rating_neighbors, "MOST_ITEMS", 8)
    with pytest.raises(Refusal, match="at most 8 items, and there are 9"):
        RatingNeighbors(among="items").fit(data.transposed())
    monkeypatch.setattr(filled_grid, "MOST_CELLS", 71)
    with pytest.raises(Refusal, match="too many to fill"):
        filled_grid.fill(data, RatingNeighbors())


@pytest.mark.parametrize("settings", [{"k": 0}, {"among": "cats"}, {"measure": "jaccard"}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(Refusal):
        RatingNeighbors(**settings)


def test_equal_neighbors_of_picks_are_named_from_the_next_in_the_alphabet():
    data = Preferences.from_picks({"A": "xy", "B": "xy", "C": "x", "D": "xy"}, "wxyz")
    model = METHODS["rating-neighbors"](among="people").fit(data)
    assert model.recommend(1)["C"][0].because == ("D", "A", "B")
