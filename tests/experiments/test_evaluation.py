from dataclasses import dataclass, field
from itertools import combinations
from math import log2

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import ndcg_score

from orangecontrib.tasteogram import METHODS, Preferences, Refusal, evaluate, read
from orangecontrib.tasteogram.core.methods.popular import Popular
from orangecontrib.tasteogram.experiments import evaluation
from orangecontrib.tasteogram.experiments.evaluation import EvaluationSettings, compared, lead
from orangecontrib.tasteogram.experiments.measures import Tally, measured
from orangecontrib.tasteogram.experiments.splitting import by_person, by_test_data, by_time
from orangecontrib.tasteogram.explaining.evaluation_sentences import conclusion
from orangecontrib.tasteogram.signals.results import long_tail_table
from orangecontrib.tasteogram.signals.tables import data_table, to_preferences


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

    def watched(model, hidden, *rest, **how):
        asked.append(hidden)
        return measured(model, hidden, *rest, **how)

    monkeypatch.setattr(evaluation, "measured", watched)
    evaluate(data, [Popular(), spy], split="person", percent=percent, tries=3)
    each_try = len(asked) // 3  # ratings have a second baseline
    assert asked[0::each_try] == asked[1::each_try]
    assert asked[0] != asked[each_try]
    for seen, hidden in zip(spy.given, asked[1::each_try], strict=True):
        assert not entries(seen).keys() & entries(hidden).keys()
        assert entries(seen) | entries(hidden) == entries(data)
        assert set(np.diff(hidden.values.indptr)) == {3 if percent else 1}


def test_other_hidden_ratings_would_give_the_same_fit():
    data = read("sample:small-ratings").in_name_order()
    seen, hidden, *_ = by_person(data, 20, 0)
    opposite = hidden.values.copy()
    opposite.data = 6 - opposite.data
    assert by_person(data.with_values(seen.values + opposite), 20, 0)[0] == seen


def test_measures_by_hand():
    seen = Preferences.from_picks({"Ana": "a", "Bo": "abc", "Cene": "ab"}, "abcde")
    hidden = Preferences.from_picks({"Ana": "cd", "Bo": "", "Cene": "c"}, "abcde")
    found = measured(Popular().fit(seen), hidden, 2)[0]  # Ana gets b, c; Cene gets c
    ndcg = (1 / log2(3) / (1 + 1 / log2(3)) + 1) / 2
    assert found[:5] == pytest.approx((2, 1 / 2, (1 / 2 + 1) / 2, ndcg, 2 / 5))
    assert (found.map, found.mrr) == pytest.approx(((1 / 4 + 1) / 2, (1 / 2 + 1) / 2))
    assert found.novelty == pytest.approx(((log2(4 / 3) + 1) / 2 + 1) / 2)
    assert found.diversity == pytest.approx(1 - 0.5**0.5)  # of b's two fans, one picked c


@pytest.mark.parametrize(
    ("favourites", "wanted"),
    [
        # Fewer favourites than places, of which one is missed. The list is b, c, d, e.
        (
            "ceg",
            {
                "hits": 2,
                "precision": 2 / 4,
                "recall": 2 / 3,
                "ndcg": (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3) + 1 / log2(4)),
                "map": (1 / 2 + 2 / 4) / 3,
                "mrr": 1 / 2,
            },
        ),
        # More favourites than places, so no list could have them all.
        (
            "bdefgh",
            {
                "hits": 3,
                "precision": 3 / 4,
                "recall": 3 / 6,
                "ndcg": (1 + 1 / log2(4) + 1 / log2(5))
                / (1 + 1 / log2(3) + 1 / log2(4) + 1 / log2(5)),
                "map": (1 / 1 + 2 / 3 + 3 / 4) / 4,
                "mrr": 1,
            },
        ),
        ("h", {"hits": 0, "precision": 0, "recall": 0, "ndcg": 0, "map": 0, "mrr": 0}),
    ],
)
def test_map_and_the_other_measures_of_one_list_by_hand(favourites, wanted):
    picks = {"Ana": "a", "Bo": "abcde", "Cene": "abcd", "Dana": "abc", "Eva": "ab"}
    data, test = Preferences.from_picks(picks, "abcdefgh"), {"Ana": favourites}
    found = evaluate(data, ["popular"], 4, test=Preferences.from_picks(test)).iloc[0]
    assert found[list(wanted)].to_dict() == pytest.approx(wanted)
    assert found["coverage"] == 4 / 8
    # Of five people, 4, 3, 2 and 1 picked the listed items, and each fan those before it too.
    assert found["novelty"] == pytest.approx(sum(log2(6 / (fans + 1)) for fans in (4, 3, 2, 1)) / 4)
    cosines = [(fewer / more) ** 0.5 for more, fewer in combinations((4, 3, 2, 1), 2)]
    assert found["diversity"] == pytest.approx(1 - sum(cosines) / 6)


def test_the_lead_over_the_baseline_needs_no_baseline_among_the_methods():
    data = read("sample:small-ratings")
    split = by_person(data.in_name_order(), 30, 0)
    methods = ["popular", "averages", "bayesian"]
    popular, averages, own = evaluate(split.seen, methods, test=split.hidden).to_dict("records")
    (alone,) = evaluate(split.seen, ["bayesian"], test=split.hidden).to_dict("records")
    assert alone == own
    assert own["ndcg lead"] == pytest.approx(own["ndcg"] - popular["ndcg"])
    assert own["rmse lead"] == pytest.approx(own["rmse"] - averages["rmse"])
    people = evaluate(split.seen, methods, test=split.hidden, by_person=True).dropna(subset="ndcg")
    figures = people.groupby("recommender")["ndcg"].agg(list)
    low, high = stats.ttest_rel(figures["Bayesian"], figures["Most popular"]).confidence_interval()
    assert own["ndcg margin"] == pytest.approx((high - low) / 2)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"sweep": {"regularisation": [1, 2]}}, "They have: regularization, damping"),
        ({"sweep": {"damping": ["much"]}}, "must be numbers"),
        ({"sweep": "damping"}, "one setting at a time"),
        ({"fold": 3}, "no option fold. It has: split"),
        ({"split": "random"}, "split must be"),
        ({"split": "folds", "percent": 10}, "do not go together: split=folds, percent"),
        ({"folds": 3, "tries": 2}, "do not go together"),
        ({"after": "2026-01-01", "percent": 10}, "do not go together"),
        ({"after": "2026-01-01"}, "does not say when"),
        ({"test": "sample:sample-class", "folds": 3}, "leave out folds"),
    ],
)
def test_an_option_that_would_have_no_effect_is_refused(options, said):
    with pytest.raises(Refusal, match=said):
        evaluate(read(), ["ease"], **options)


@pytest.mark.parametrize("options", [{"tries": 2}, {"percent": 50}])
def test_an_option_chooses_the_split_that_takes_it(options):
    chosen = evaluate(read(), ["ease"], split="person", **options)
    assert evaluate(read(), ["ease"], **options).equals(chosen)


def test_a_rating_that_cannot_be_predicted_counts_as_the_mean_and_is_reported():
    seen = Preferences.from_matrix([[2, np.nan], [4, np.nan]])
    hidden = seen.with_values([[np.nan, 5], [np.nan, 2]])
    found = measured(METHODS["factorization"]().fit(seen), hidden, 1)[0]
    assert (found.rmse, found.mae, found.unscored) == pytest.approx((2.5**0.5, 1.5, 1))


def test_a_sweep_a_refusal_and_the_sentence():
    bare = Preferences.from_matrix(read().picks)
    found = compared(
        bare, [METHODS["similar-people"](), METHODS["content"]()], EvaluationSettings(sweep="k")
    )
    popular, *swept, content, _chance = found.results
    assert [result.method.k for result in swept] == [1, 2, 3, 5, 8, 13, 20, 40]
    assert "no attributes" in content.refusal
    best = max(swept, key=lambda result: result.mean.hits)
    assert best.mean.hits > popular.mean.hits
    assert conclusion(found) == (
        f"{best.label} found {best.mean.hits:.0f} of 26 hidden favourites, "
        f"and the most popular items {popular.mean.hits:.0f}: that could be luck."
    )
    with pytest.raises(Refusal, match="at least two people"):
        evaluate(read("sample:cartoons"), [])


def test_the_empty_end_of_a_list_is_not_a_hit_for_anyone():
    seen = Preferences.from_picks({"Ana": "a", "Bo": "a"}, "abc")
    hidden = Preferences.from_picks({"Ana": "c", "Bo": "b"}, "abc")
    assert measured(METHODS["similar-people"]().fit(seen), hidden, 2)[0].hits == 0


def test_ndcg_is_scikit_learns():
    seen, hidden, *_ = by_person(read().in_name_order(), 50, 0)
    model = METHODS["factorization"]().fit(seen)
    scores, lists = np.zeros((26, 60)), model.lists(10).items
    np.put_along_axis(scores, lists, np.arange(10, 0, -1), axis=1)
    expected = ndcg_score(hidden.picks.toarray(), scores, k=10)
    assert measured(model, hidden, 10)[0].ndcg == pytest.approx(expected)


def test_folds_hide_everything_once_and_follow_the_seed():
    data = read("sample:small-ratings")
    hidden = [entries(split.hidden) for split in EvaluationSettings("folds", folds=4).splits(data)]
    assert sum(map(len, hidden)) == data.values.nnz
    assert {key: value for each in hidden for key, value in each.items()} == entries(data)
    one, same, other = (evaluate(data, [METHODS["averages"]()], seed=seed) for seed in (1, 1, 2))
    assert len(one) == 1
    assert one.equals(same)
    assert one["rmse"][0] != other["rmse"][0]


def log(when):
    rows = [
        (p, i, when(d)) for p, own in (("Ana", "abcd"), ("Bo", "dbae")) for d, i in enumerate(own)
    ]
    frame = pd.DataFrame([*rows, ("Late", "a", when(4))], columns=["user", "item", "timestamp"])
    return read(frame.iloc[[3, 8, 0, 6, 2, 7, 5, 1, 4]])


@pytest.mark.parametrize(
    "when",
    [
        lambda day: 1_700_000_000 + day,
        lambda day: f"2026-01-{day + 1:02} 10:00",
        lambda day: f"{20 - day}.{day + 1}.2026",
        lambda day: f"{day + 1}/{20 - day}/2026 1:05 PM",
    ],
)
def test_a_split_by_time_learns_nothing_from_the_future(when):
    for data in (log(when), to_preferences(data_table(log(when)))):
        for percent, wanted in ((0, "Ana d, Bo e"), (60, "Ana c, Ana d, Bo a, Bo e")):
            hidden = by_time(data.in_name_order(), percent)[1].to_frame()
            assert ", ".join(sorted(hidden["person"] + " " + hidden["item"])) == wanted


def test_dates_that_could_be_read_two_ways_are_asked_about():
    with pytest.raises(Refusal, match="either number could be the day"):
        log(lambda day: f"{day + 1}/{9 + day % 2}/2026")


def test_test_data_goes_by_names_and_what_was_seen_is_left_out():
    data = Preferences.from_picks({"Ana": "a", "Bo": "abc", "Cene": "ab"})
    test = Preferences.from_picks({"New": "a", "cene": "zc", "Bo": "b"})
    split = by_test_data(data, test)
    assert (split.seen, split.hidden.values.nnz, split.repeated, split.strangers) == (data, 2, 1, 1)
    people = evaluate(data, [Popular()], 1, test=test, by_person=True)
    assert people[["person", "recall"]].to_numpy().tolist() == [["Cene", 0.5]]
    for other, said in ((data, "All of the test data"), (read(), "shares no people")):
        with pytest.raises(Refusal, match=said):
            evaluate(data, [Popular()], test=other)


def test_the_interval_is_the_paired_t_interval_over_people():
    one, other = np.random.default_rng(0).random((2, 30))
    tallies = [Tally.empty(30), Tally.empty(30)]
    for tally, values in zip(tallies, (one, other)):
        for _again in range(3):  # the same people again are no new evidence
            tally.add(np.arange(30), ndcg=values)
    low, high = stats.ttest_rel(one, other).confidence_interval()
    assert tallies[0].margin(tallies[1], "ndcg") == pytest.approx((high - low) / 2)


@pytest.mark.slow
def test_better_is_said_only_where_it_is():
    found = compared(
        read("sample:food-world-cup"), [METHODS["bayesian"]()], EvaluationSettings("folds", n=3)
    )
    assert conclusion(found).startswith("Bayesian did better")
    assert lead(found.results[1], found.baseline("rmse"), "rmse").difference < -0.02
    assert lead(found.results[1], found.baseline("rmse"), "rmse").is_clear
    methods, said = [METHODS["ease"](), METHODS["similar-items"]()], 0
    for seed in range(40):
        noise = Preferences.from_matrix(np.random.default_rng(seed).random((28, 30)) < 0.2)
        said += "luck" not in conclusion(compared(noise, methods, EvaluationSettings()))
    assert said <= 4


def test_any_numeric_setting_is_swept():
    methods = [METHODS["ease"](name="Mine"), METHODS["popular"]()]
    found = evaluate(read(), methods, sweep={"regularization": [0.01, 50]})
    assert found["recommender"].tolist()[::2] == ["Mine, regularization=0.01", "Most popular"]
    assert found["regularization"].tolist()[:2] == [0.01, 50]
    assert found["ndcg"].nunique() == 3


def test_methods_may_be_given_by_name():
    assert evaluate(read(), ["ease"]).equals(evaluate(read(), [METHODS["ease"]()]))
    for wrong in ("easy", METHODS["ease"]().fit(read())):
        with pytest.raises(Refusal, match="similar-people"):
            evaluate(read(), [wrong])


def test_chance_finds_its_share_and_the_long_tail_adds_up():
    data = Preferences.from_matrix(
        np.random.default_rng(0).random((300, 60)) < 10 / np.arange(11, 71)
    )
    found = compared(data, [], EvaluationSettings(n=5))
    popular, chance = found.results
    expected = (5 / (60 - data.pick_counts + 1)).sum()
    assert chance.mean.hits == pytest.approx(expected, rel=0.15)
    assert chance.mean.coverage == 1 > popular.mean.coverage
    tail = long_tail_table(found)
    method, picks, lists = tail.X.T
    assert np.bincount(method.astype(int), lists).tolist() == pytest.approx([5 * 300] * 2)
    assert picks[method == 0].sum() == pytest.approx(data.values.nnz - 300)
    assert lists[method == 0][picks[:60].argsort()[:20]].sum() == 0
