from dataclasses import dataclass, field
from math import log2

import numpy as np
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, read
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.experiments import evaluation
from orangecontrib.tasteogram.experiments.evaluation import (
    Trial,
    evaluate,
    list_measures,
    rating_errors,
    split,
)
from orangecontrib.tasteogram.explaining.evaluation_sentences import conclusion


@dataclass(frozen=True)
class Spy(Popular):
    given: list = field(default_factory=list, compare=False)

    def _fit(self, data, progress):
        self.given.append(data)
        return super()._fit(data, progress)


def entries(data):
    stored = data.values.tocoo()
    return dict(zip(zip(stored.row, stored.col), stored.data))


@pytest.mark.parametrize("source", ["sample:sample-class", "sample:small-ratings"])
@pytest.mark.parametrize("percent", [0, 50])
def test_nothing_hidden_reaches_the_fit(source, percent, monkeypatch):
    data, spy, asked = read(source).in_name_order(), Spy(), []

    def measured(model, hidden, *rest):
        asked.append(hidden)
        return list_measures(model, hidden, *rest)

    monkeypatch.setattr(evaluation, "list_measures", measured)
    evaluate(data, [spy], Trial(percent, tries=3))
    assert asked[0::2] == asked[1::2]
    assert asked[0] != asked[2]
    for seen, hidden in zip(spy.given, asked[1::2], strict=True):
        assert not entries(seen).keys() & entries(hidden).keys()
        assert entries(seen) | entries(hidden) == entries(data)
        assert set(np.diff(hidden.values.indptr)) == {3 if percent else 1}


def test_other_hidden_ratings_would_give_the_same_fit():
    data = read("sample:small-ratings").in_name_order()
    seen, hidden = split(data, 20, 0)
    opposite = hidden.values.copy()
    opposite.data = 6 - opposite.data
    assert split(data.with_values(seen.values + opposite), 20, 0)[0] == seen


def test_measures_by_hand():
    seen = Preferences.from_picks({"Ana": "a", "Bo": "abc", "Cene": "ab"}, "abcde")
    hidden = Preferences.from_picks({"Ana": "cd", "Bo": "", "Cene": "c"}, "abcde")
    found = list_measures(Popular().fit(seen), hidden, 2)  # Ana gets b, c; Cene gets c
    ndcg = (1 / log2(3) / (1 + 1 / log2(3)) + 1) / 2
    assert found[:5] == pytest.approx((2, 1 / 2, (1 / 2 + 1) / 2, ndcg, 2 / 5))


def test_a_rating_that_cannot_be_predicted_counts_as_the_mean_and_is_reported():
    seen = Preferences.from_matrix([[2, np.nan], [4, np.nan]])
    hidden = seen.with_values([[np.nan, 5], [np.nan, 2]])
    errors = rating_errors(METHODS["factorization"]().fit(seen), hidden)
    assert errors == pytest.approx({"rmse": 2.5**0.5, "mae": 1.5, "unscored": 1})


def test_a_sweep_a_refusal_and_the_sentence():
    bare = Preferences.from_matrix(read().picks)
    found = evaluate(bare, [METHODS["similar-people"](), METHODS["content"]()], Trial(sweep=True))
    popular, *swept, content = found.results
    assert [result.method.k for result in swept] == list(evaluation.SWEPT)
    assert "no attributes" in content.refusal
    best = max(swept, key=lambda result: result.mean.hits)
    assert best.mean.hits > popular.mean.hits
    assert conclusion(found) == (
        f"{best.label} found {best.mean.hits:.0f} of 26 hidden favourites; "
        f"the most popular cards found {popular.mean.hits:.0f}."
    )
    with pytest.raises(Refusal, match="at least two people"):
        evaluate(read("sample:cartoons"), [], Trial())


def test_the_empty_end_of_a_list_is_not_a_hit_for_anyone():
    seen = Preferences.from_picks({"Ana": "a", "Bo": "a"}, "abc")
    hidden = Preferences.from_picks({"Ana": "c", "Bo": "b"}, "abc")
    assert list_measures(METHODS["similar-people"]().fit(seen), hidden, 2).hits == 0
