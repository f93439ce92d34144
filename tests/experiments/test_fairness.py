"""No method sees anything hidden or later, and all are judged on the same people."""

import pickle

import numpy as np
import pandas as pd
import pytest

from orangecontrib.tasteogram import METHODS, Preferences, evaluate, read
from orangecontrib.tasteogram.experiments.evaluation import EvaluationSettings, compared
from orangecontrib.tasteogram.experiments.splitting import by_person, by_test_data, by_time
from orangecontrib.tasteogram.explaining.evaluation_sentences import caveats
from tests.methods import OF_ITEMS

START = 1_700_000_000
FILMS = pd.DataFrame(
    {"title": [f"Film {i}" for i in range(40)], "genre": ["Comedy", "Drama", "Horror", "War"] * 10}
)


def rows(seed, people, items, count, first_day):
    """Different pairs, each on a day of its own."""
    random = np.random.default_rng(seed)
    pairs = random.choice(len(people) * len(items), count, replace=False)
    person, item = np.divmod(pairs, len(items))
    return pd.DataFrame(
        {
            "user": [f"User {people[i]}" for i in person],
            "item": [f"Film {items[i]}" for i in item],
            "rating": random.integers(1, 6, count),
            "timestamp": START + 86_400 * (first_day + np.arange(count)),
        }
    )


def log(*parts, rated=True):
    frame = pd.concat(parts)
    how = {"scale": (1, 5)} if rated else {}
    frame = frame if rated else frame.drop(columns="rating")
    return read(frame, item_list=FILMS, **how).in_name_order()


def fitted(name, split):
    """All that the model holds, apart from what is said of the file."""
    seen = split.seen
    fields = {"times": seen.times, "counts": seen.counts, "attributes": seen.attributes}
    bare = Preferences.from_matrix(seen.values, seen.people, seen.items, **fields)
    model = METHODS[name]().fit(bare)
    return pickle.dumps(bare.to_frame().to_numpy().tolist()), model.recommend(n=40), model.notes


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize("name", OF_ITEMS)
def test_another_future_gives_the_same_model(name, rated):
    past = rows(0, range(16), range(20), 120, 0)
    futures = [rows(seed, range(8, 30), range(20, 40), 120, 500) for seed in (1, 2)]
    if not rated:  # and some who pick again what they picked before
        futures[1] = pd.concat([futures[1], past[:30].assign(timestamp=START + 86_400 * 900)])
    one, other = (by_time(log(past, future, rated=rated), 50) for future in futures)
    assert one.seen.values.nnz == len(past)
    assert one.hidden != other.hidden
    assert fitted(name, one) == fitted(name, other)


@pytest.mark.parametrize("name", OF_ITEMS)
def test_other_hidden_ratings_or_test_data_give_the_same_model(name):
    data = log(rows(0, range(16), range(20), 150, 0))
    split = by_person(data, 30, 0)
    opposite = split.hidden.values.copy()
    opposite.data = 6 - opposite.data
    changed = by_person(data.with_values(split.seen.values + opposite), 30, 0)
    assert changed.hidden != split.hidden
    assert fitted(name, changed) == fitted(name, split)
    tests = (read(rows(seed, range(30), range(60), 99, 0), scale=(1, 5)) for seed in (1, 2))
    assert all(by_test_data(data, test).seen is data for test in tests)


def test_the_latest_test_says_whom_it_covers():
    past = rows(0, range(10), range(20), 100, 0)
    later = rows(1, range(7, 12), range(20, 40), 100, 500)
    undated = rows(2, range(10), range(50, 60), 4, 0).assign(timestamp=np.nan)
    data = log(past, later, undated, rated=False)
    said = " ".join(caveats(compared(data, [], EvaluationSettings("time", 50))))
    assert "The lists of 3 people were tested. 2 more people are left out" in said
    assert "4 entries have no time" in said
    assert evaluate(data, ["popular"], split="time", percent=50)["people"].tolist() == [3]


def test_someone_whose_entries_are_all_in_one_fold_gives_the_baseline_no_hit():
    crowd = {f"One {i}": "a" for i in range(30)}
    data = Preferences.from_picks({"Ana": "abcdefgh", "Bo": "abcdefgh", **crowd})
    people = evaluate(data, ["popular"], by_person=True)["person"]
    assert set(people) == {"Ana", "Bo"}
