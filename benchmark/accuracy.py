"""Every method with default settings: python -m benchmark.accuracy [movielens100k.tab]"""

from functools import partial

import numpy as np
import pandas as pd
import scipy.sparse as sp
import surprise
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import CosineRecommender
from threadpoolctl import threadpool_limits

from benchmark.common import as_preferences, movielens_path, movielens_rows, row, table, timed
from orangecontrib.tasteogram import METHODS, read
from orangecontrib.tasteogram.experiments.evaluation import Trial, evaluate

SURPRISE = {
    "Surprise KNNBaseline (items, Pearson baseline)": partial(
        surprise.KNNBaseline,
        sim_options={"name": "pearson_baseline", "user_based": False},
        verbose=False,
    ),
    "Surprise SVD": partial(surprise.SVD, random_state=0),
    "Surprise SVD++": partial(surprise.SVDpp, random_state=0, cache_ratings=True),
}
IMPLICIT = {
    "implicit cosine": partial(CosineRecommender, K=20, num_threads=1),
    "implicit ALS (32 factors, penalty 20, weight 2)": partial(
        AlternatingLeastSquares,
        factors=32,
        regularization=20,
        alpha=2,
        random_state=0,
        num_threads=1,
    ),
}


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


def our_lists(name, train):
    model = METHODS[name]().fit(as_preferences(train, rated=False))
    data = model.data
    lists = zip(data.people, model.lists(10).items)
    return {int(person): [int(data.items[i]) for i in items if i >= 0] for person, items in lists}


def implicit_lists(make, train):
    picks = sp.csr_matrix((np.ones(len(train)), train[:, :2].T.astype(int)))
    model, people = make(), np.unique(train[:, 0]).astype(np.int32)
    model.fit(picks, show_progress=False)
    return dict(zip(people.tolist(), model.recommend(people, picks[people], N=10)[0].tolist()))


def ndcg(lists, test):
    gains, scores = 1 / np.log2(np.arange(10) + 2), []
    for person in np.unique(test[:, 0]):
        hidden = set(test[test[:, 0] == person, 1])
        found = sum(gain for gain, item in zip(gains, lists.get(person, [])) if item in hidden)
        scores.append(found / gains[: len(hidden)].sum())
    return np.mean(scores)


def on_movielens(rows):
    table("method", "RMSE", "s for a fold")
    raters = {
        name: partial(our_ratings, name)
        for name in ("rating-neighbors", "factorization", "bayesian")
    }
    raters |= {name: partial(surprise_ratings, make) for name, make in SURPRISE.items()}
    for name, rate in raters.items():
        runs = [(*timed(partial(rate, train, test)), test[:, 2]) for train, test in folds(rows)]
        errors = [np.sqrt(((predicted - true) ** 2).mean()) for predicted, _seconds, true in runs]
        row(name, f"{np.mean(errors):.4f}", f"{np.mean([run[1] for run in runs]):.2f}")

    table("method", "nDCG@10", "s")
    train, test = folds(rows)[0]
    listers = {name: partial(our_lists, name) for name in METHODS if name != "content"}
    listers |= {name: partial(implicit_lists, make) for name, make in IMPLICIT.items()}
    for name, make_lists in listers.items():
        lists, seconds = timed(partial(make_lists, train))
        row(name, f"{ndcg(lists, test):.4f}", f"{seconds:.2f}")


def on_bundled_data():
    """As Test Recommenders does it by default, but with 20 tries."""
    methods = [method() for method in METHODS.values()]
    sources = ("sample:sample-class", "sample:food-world-cup")
    pupils, food = (evaluate(read(source), methods, Trial(tries=20)) for source in sources)
    hits = (f"class: hits of {pupils.favourites:.0f}", f"food: hits of {food.favourites:.0f}")
    table("method", *hits, "food: RMSE")
    for name, one, other in zip(METHODS, pupils.results, food.results):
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
