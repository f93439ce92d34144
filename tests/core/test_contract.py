"""What every method promises."""

from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.core.methods.base import dense

GENRES = {"Genre": ("Pop", "Pop", "Rock", "Rock")}
CLASSES = {
    "picks": read(),
    "ratings": read("sample:small-ratings"),
    "nobody": Preferences.from_picks({}, "abcd", attributes=GENRES),
    "one": Preferences.from_picks({"Ana": "a"}, "abcd", attributes=GENRES),
    "extremes": Preferences.from_picks({"Ana": "", "Bo": "abcd", "Cene": "a"}, attributes=GENRES),
    "no picks": Preferences.from_picks({"Ana": "", "Bo": ""}, "abcd", attributes=GENRES),
    "zero ratings": Preferences.from_matrix(
        [[0, 5, np.nan, np.nan], [0, np.nan, 4, np.nan], [np.nan] * 4], attributes=GENRES
    ),
}

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=METHODS)
def method(request):
    return METHODS[request.param]()


@pytest.mark.parametrize("name", CLASSES)
def test_lists_scores_and_reasons_agree(method, name):
    model = method.fit(CLASSES[name])
    data, lists = model.data, model.recommend(n=5)
    assert set(lists) == set(CLASSES[name].people)
    for person, (who, found) in enumerate(lists.items()):
        titles, scores = [each.item for each in found], [each.score for each in found]
        assert not set(titles) & set(data.items.at(data.values[person].indices))
        assert scores == sorted(scores, reverse=True)
        assert np.isfinite(scores).all()
        assert np.allclose(model.predict([who] * len(found), titles), scores)
        assert found or model.why_nothing(person)
        assert all(model.explain(person, item).text for item in range(min(len(data.items), 10)))
        row = dense(model.scores(np.array([person])))[0].copy()
        row[data.values[person].indices] = np.nan
        assert len(found) == min(5, np.isfinite(row).sum())


@pytest.mark.parametrize("name", ["picks", "ratings"])
def test_the_order_of_the_file_does_not_count(method, name):
    data, rng = CLASSES[name], np.random.default_rng(0)
    shuffled = data.select(rng.permutation(len(data.people)), rng.permutation(len(data.items)))
    assert method.fit(shuffled).recommend() == method.fit(data).recommend()
    assert any(method.fit(data).recommend().values())


def test_strangers_get_no_score(method):
    model = method.fit(CLASSES["ratings"])
    assert np.isnan(model.predict(["Ana", "Nobody"], ["No such film", "Cars"])).all()
    with pytest.raises(Refusal, match="Nobody"):
        model.recommend(people=["Nobody"])


def test_settings_are_frozen(method):
    assert {method, replace(method)} == {method}
    with pytest.raises(FrozenInstanceError):
        method.k = 1
