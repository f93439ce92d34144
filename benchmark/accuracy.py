"""Predicted ratings, and the bundled data: python -m benchmark.accuracy [movielens100k.tab]"""

from functools import partial

import numpy as np
import pandas as pd
import surprise
from threadpoolctl import threadpool_limits

from benchmark.common import as_preferences, movielens_path, movielens_rows, row, table, timed
from orangecontrib.tasteogram import METHODS, read
from orangecontrib.tasteogram.experiments.evaluation import EvaluationSettings, compared

SURPRISE = {
    "Surprise KNNBaseline (items, Pearson baseline)": partial(
        surprise.KNNBaseline,
        sim_options={"name": "pearson_baseline", "user_based": False},
        verbose=False,
    ),
    "Surprise SVD": partial(surprise.SVD, random_state=0),
    "Surprise SVD++": partial(surprise.SVDpp, random_state=0, cache_ratings=True),
}
OTHERS = ("averages", "next", "shared-contacts")
"""A baseline, and those that the bundled classes have nothing for."""


def folds(rows):
    fold = np.arange(len(rows)) % 5
    return [(rows[fold != i], rows[fold == i]) for i in range(5)]


def our_ratings(name, train, test):
    model = METHODS[name]().fit(as_preferences(train))
    predicted = model.predict(test[:, 0].astype(int), test[:, 1].astype(int))
    return np.nan_to_num(predicted, nan=train[:, 2].mean())


def surprise_ratings(make, train, test):
    data = surprise.Dataset.load_from_df(pd.DataFrame(train), surprise.Reader(rating_scale=(1, 5)))
    model = make().fit(data.build_full_trainset())
    return np.array([model.predict(person, item).est for person, item, _rating in test])


def on_movielens(rows):
    table("method", "RMSE", "s for a fold")
    raters = {
        name: partial(our_ratings, name)
        for name in ("averages", "rating-neighbors", "factorization", "bayesian")
    }
    raters |= {name: partial(surprise_ratings, make) for name, make in SURPRISE.items()}
    for name, rate in raters.items():
        runs = [(*timed(partial(rate, train, test)), test[:, 2]) for train, test in folds(rows)]
        errors = [np.sqrt(((predicted - true) ** 2).mean()) for predicted, _seconds, true in runs]
        row(name, f"{np.mean(errors):.4f}", f"{np.mean([run[1] for run in runs]):.2f}")


def on_bundled_data():
    """As Test Recommenders does it by default, but with 20 tries."""
    methods = {name: method() for name, method in METHODS.items() if name not in OTHERS}
    sources = ("sample:sample-class", "sample:food-world-cup")
    pupils, food = (
        compared(read(source), methods.values(), EvaluationSettings(tries=20)) for source in sources
    )
    hits = (f"class: hits of {pupils.extent.favourites}", f"food: hits of {food.extent.favourites}")
    table("method", *hits, "food: RMSE")
    for name, one, other in zip(methods, pupils.results, food.results):
        rmse = (
            "" if np.isnan(other.mean.rmse) else f"{other.mean.rmse:.3f} ± {other.spread.rmse:.3f}"
        )
        row(
            name, *(f"{each.mean.hits:.1f} ± {each.spread.hits:.1f}" for each in (one, other)), rmse
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        if path := movielens_path():
            on_movielens(movielens_rows(path))
        on_bundled_data()
