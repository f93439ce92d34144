from dataclasses import replace
from math import sqrt

import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.linear_model import Ridge

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.methods.content import PENALTY, Content
from orangecontrib.tasteogram.core.methods.similar_items import SimilarItems

HATS = Preferences.from_picks(
    {"Ana": ["Beanie"], "Bo": ["Beanie", "Scarf"], "Cene": ["Beanie", "Scarf"], "Dana": ["Scarf"]},
    ["Beanie", "Cap", "Scarf", "Unknown"],
    attributes={
        "Category": ("Hat", "hat ", "Scarf", ""),
        "Difficulty": (1.0, 5.0, 1.0, np.nan),
        "Keywords": ("warm;quick", "warm, lace", "warm;quick", ""),
        "Naslov": ("Kapa", "Čepica", "Šal", ""),
    },
)


def test_attributes_become_points():
    features = Features(HATS)
    assert features.attributes == ["Category", "Difficulty", "Keywords"]
    near = features.between(slice(0, 1), "euclidean")[0]
    assert near[:3] == pytest.approx([1, 1 / (1 + sqrt(1 + 0.5)), 1 / 2])
    assert np.isnan(near[3])
    assert features.between(slice(0, 1), "cosine")[0, 2] == pytest.approx(0.5)


def test_weights_decide_what_is_recommended():
    for weights, first in (({"Category": 3}, "Cap"), ({"Difficulty": 3}, "Scarf")):
        found = Content(weights).fit(HATS).recommend()["Ana"]
        assert [each.item for each in found][:1] == [first]
        assert "Unknown" not in [each.item for each in found]
    with pytest.raises(Refusal, match="no attributes"):
        Content().fit(replace(HATS, attributes={}))


def test_with_ratings_content_is_a_ridge_regression():
    model = Content(use_neighbors=False).fit(read("sample:small-ratings"))
    for person in range(8):
        row, points = model.data.values[person], model.features.points.toarray()
        expected = Ridge(PENALTY).fit(points[row.indices], row.data).predict(points)
        assert model.scores(np.array([person]))[0] == pytest.approx(expected.clip(1, 5), abs=1e-4)
        parts = model.reason(person, 0).parts
        assert dict(parts)["own average"] == pytest.approx(row.data.mean())
    assert sum(part.value for part in parts) == pytest.approx(expected[0])


def test_similar_items_shrinks_and_lets_content_stand_in():
    (found,) = SimilarItems().fit(HATS).recommend()["Ana"]
    assert (found.item, found.because) == ("Scarf", ("Beanie",))
    assert found.score == pytest.approx(2 / 3 * 2 / (2 + 2))
    model = SimilarItems(stand_in=Content()).fit(HATS)
    assert {each.item for each in model.recommend()["Ana"]} == {"Scarf", "Cap"}
    assert model.reason(0, 1).text.startswith("Cold start")


def test_ease_is_a_regression_of_each_item_on_the_others():
    model = METHODS["ease"]().fit(read())
    picks = model.data.picks.toarray()
    penalty = 1.25 * (sqrt(7) + sqrt(picks.sum() / picks.any(axis=0).sum())) ** 2
    expected = (
        Ridge(penalty, fit_intercept=False).fit(np.delete(picks, 6, axis=1), picks[:, 6]).coef_
    )
    assert np.delete(model.weights.scores(sp.eye(60, format="csr"))[:, 6], 6) == pytest.approx(
        expected
    )


@pytest.mark.parametrize("name", ["ease", "similar-items"])
def test_too_many_items_are_refused(name):
    with pytest.raises(Refusal, match="at most 20000 items"):
        METHODS[name]().fit(Preferences.from_matrix(sp.eye(20_001)))


def test_an_item_is_a_cold_start_until_two_have_picked_it():
    picks, genres = {"Ana": "ab", "Bo": "a"}, {"Genre": ("x", "x", "y")}
    data = Preferences.from_picks(picks, "abc", attributes=genres)
    model = METHODS["similar-items"](stand_in=METHODS["content"]()).fit(data)
    assert model.by_content.tolist() == [False, True, True]


def test_extreme_settings_give_lists_or_the_true_reason():
    assert all(METHODS["walk"](patterns=200).fit(read()).recommend().values())
    for strength in (6, 8, 100):
        model = METHODS["als"](regularization=strength).fit(read())
        assert all(each.because for found in model.recommend().values() for each in found)
    assert model.recommend()["Ana"] == []
    assert "With these settings" in model.why_nothing(0)
