"""Each sum that is written out comes to the figure that is shown beside it."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

from orangecontrib.tasteogram import METHODS, Preferences, read
from orangecontrib.tasteogram.core.methods.content import PENALTY
from orangecontrib.tasteogram.core.progress import unwatched
from orangecontrib.tasteogram.experiments.training import Training
from orangecontrib.tasteogram.explaining.cell_sums import cell_sums
from orangecontrib.tasteogram.explaining.filled_grid import fill
from orangecontrib.tasteogram.explaining.item_comparison import ItemComparison
from orangecontrib.tasteogram.teaching.examples import small_grid

SMALL = read("sample:small-ratings").in_name_order()
MEASURES = ["manhattan", "euclidean", "cosine", "pearson"]


def worked_out(text):
    """As a pupil would."""
    text = (
        text.rpartition(":")[2].strip().translate(str.maketrans({"−": "-", "×": "*", "²": "**2"}))
    )
    return eval(re.sub(r"\|([^|]+)\|", r"abs(\1)", text).replace("√", "sqrt"), vars(math).copy())


def compared(data, content=None, **by_picks):
    content, by_picks = content or METHODS["content"](), METHODS["similar-items"](**by_picks)
    return ItemComparison(data.in_name_order(), "picks", content, by_picks, unwatched)


@pytest.mark.parametrize("data", [SMALL, SMALL.as_picks()], ids=["ratings", "picks"])
@pytest.mark.parametrize("how", [{"plain": True}, {"adjusted": True}, {"among": "items"}])
@pytest.mark.parametrize("measure", MEASURES)
def test_each_distance_is_its_sum(data, how, measure):
    filled = fill(
        data, METHODS["rating-neighbors"](**{"among": "people", **how}, k=3, measure=measure)
    )
    rows = [row for cell in np.argwhere(~filled.given) for row in cell_sums(filled, *cell).rows]
    rows = [row for row in rows if "vary" not in row[-1]]
    assert len(rows) > 10
    assert [worked_out(row[-1]) for row in rows] == pytest.approx(
        [float(row[2]) for row in rows], abs=0.03
    )


def test_who_was_tied_is_shown_with_the_other_answer():
    grid = pd.DataFrame(
        {"Up": [3, 3, 4, 2, 1], "Cars": [np.nan, 5, 5, 4, 1]}, ["Bo", "Ema", "Cene", "Ana", "Dev"]
    )
    method = METHODS["rating-neighbors"](2, "people", "manhattan", plain=True)
    sums = cell_sums(fill(Preferences.from_matrix(grid), method), 1, 0)
    assert [row[0] for row in sums.rows] == ["Ema", "Cene", "Ana (tied)"]
    assert sums.lines[1:] == [
        "(5 + 5) / 2 = 5.00",
        "Ana is tied with Cene. Those that come next after Bo in the alphabet win, and after Z "
        "comes A.",
        "With Ana in place of Cene: (5 + 4) / 2 = 4.50",
    ]


@pytest.mark.parametrize("measure", ["cosine", "euclidean"])
def test_the_similarity_by_fans_is_its_sum(measure):
    found = compared(read(), measure=measure)
    listed = [each for item in range(60) for each in found.by_picks(item).found]
    assert [worked_out(each.working) for each in listed] == pytest.approx(
        [e.similarity for e in listed]
    )


def test_the_euclidean_distance_over_fans_is_the_plain_one():
    model = METHODS["similar-items"](measure="euclidean").fit(read())
    columns = model.data.picks.toarray().T
    for each in model.similar_items("Frozen", 59):
        distance = np.linalg.norm(
            columns[model.data.items.position["Frozen"]] - columns[each.position]
        )
        assert each.score == pytest.approx(1 / (1 + distance))


def test_words_become_zeros_and_ones_with_their_weights():
    about = {
        "Kind": ("Hat", "Hat", "Sock"),
        "Tags": ("red; warm", "warm", "red"),
        "Size": (1.0, 2.0, 5.0),
    }
    data = Preferences.from_picks({}, "ABC", attributes=about)
    table = compared(data, METHODS["content"]({"Kind": 2})).table(0)
    assert [each.split("\n")[-1] for each in table.header[1:]] == [
        "Hat",
        "Sock",
        "red",
        "warm",
        "0 to 1",
    ]
    assert table.header[1] == "Kind\nHat"
    assert table.rows[:3] == [
        ["Weight", "2", "2", "1", "1", "1"],
        ["A", "1 → 1.414", "0", "1 → 0.5", "1 → 0.5", "0"],
        ["B", "1 → 1.414", "0", "0", "1 → 0.707", "0.25"],
    ]
    assert table.sums[0] == (
        "B: distance √(0.5² + 0.207² + 0.25²) = 0.60, similarity 1 / (1 + 0.60) = 0.63"
    )


@pytest.mark.parametrize("distance", ["euclidean", "cosine"])
def test_the_table_gives_the_similarities_that_are_listed(distance):
    found = compared(read("sample:knitting"), METHODS["content"]({"Craft": 3}, distance))
    results = [float(each.rpartition("= ")[2]) for each in found.table(4).sums]
    assert results == pytest.approx(
        [e.similarity for e in found.by_content(4).found[:5]], abs=0.0051
    )


def action_fans():
    """Ana has rated no action film. Bo and Cene, who share her picks, love them."""
    nan = np.nan
    grid = [[5, 3, nan, nan, nan], [5, 3, 5, 5, nan], [4, 2, 4, 5, 1], [1, 5, 1, 1, 5]]
    genres = {"Genre": ("Tale", "Song", "Action", "Action", "Song")}
    return Preferences.from_matrix(grid, ["Ana", "Bo", "Cene", "Dev"], "VWXYZ", attributes=genres)


def test_neighbors_stand_in_for_too_few_ratings():
    model = METHODS["content"]().fit(action_fans())
    points = model.features.points.toarray()
    ridge = Ridge(PENALTY).fit(points, [5, 3, 4.5, 5, 1], sample_weight=[1, 1, 0.5, 0.5, 0.5])
    assert model.predict("Ana", list("XYZ")) == pytest.approx(
        4 + (points[2:] - points[:2].mean(axis=0)) @ ridge.coef_
    )
    assert compared(action_fans()).about_stand_ins(0, model.data.people) == [
        "Ana has only 2 ratings, so those of Bo, Cene stand in for the blanks.",
        "Those like Ana rate Action highly: 4.8 on average.",
    ]
    assert dict(compared(action_fans()).worth(0))["Genre: Action"] > 0
    assert "Genre: Action" not in dict(
        compared(action_fans(), METHODS["content"](use_neighbors=False)).worth(0)
    )


def test_nobody_stands_in_for_someone_with_enough_ratings():
    data = read("sample:two-tastes")
    own, helped = (METHODS["content"](use_neighbors=x).fit(data) for x in (False, True))
    assert own.recommend() == helped.recommend()


@pytest.mark.parametrize(
    "method",
    [METHODS["factorization"](), METHODS["factorization"](4, biases=False), METHODS["bayesian"]()],
)
@pytest.mark.parametrize("source", ["small-ratings", "two-tastes", "sample-class"])
def test_turning_the_factors_sets_them_apart_and_changes_no_prediction(method, source):
    data = read(f"sample:{source}").in_name_order()
    learning, training = method.start(data), Training(data, method, 0.2)
    for _pass in range(learning.passes):
        learning.step(unwatched)
        training.step()
    raw, model, everyone = learning.model(), method.fit(data), np.arange(len(data.people))
    np.testing.assert_allclose(model.scores(everyone), raw.scores(everyone), atol=1e-9)
    products = model.items.T @ model.items
    np.testing.assert_allclose(products, np.diag(sorted(np.diag(products))[::-1]), atol=1e-9)
    np.testing.assert_allclose(training.state.model.items, model.items)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["factorization", "bayesian"])
def test_the_samples_two_tastes_are_found(name, seed):
    data = read("sample:two-tastes")
    model = METHODS[name](seed=seed).fit(data)
    songs, animals = np.repeat([1, 1, -1, -1], 3), np.repeat([1, -1, 1, -1], 3)
    factors = model.items[model.data.items.find(data.items)].T
    assert abs(np.corrcoef(factors[0], songs)[0, 1]) > 0.95
    assert abs(np.corrcoef(factors[1], animals)[0, 1]) > 0.9


def test_the_blanks_of_the_worksheet_have_no_tie_that_changes_the_answer():
    filled, blanks = small_grid()
    for blank in blanks:
        last = filled.model.cell_neighbors(*blank)[-1]
        assert all(each.rating == last.rating for each in filled.model.cell_tied(*blank))
