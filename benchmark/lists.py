"""nDCG@10 of every method beside implicit's ALS: python -m benchmark.lists FOLDER

The entries are shuffled and every fifth is hidden. A favourite is a hidden pick, or a hidden rating
above 3. The methods get the data as it is read, with its own threshold. In brackets is
the share of the places that `popular` has too.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from implicit.als import AlternatingLeastSquares
from threadpoolctl import threadpool_limits

from benchmark.common import row, table, timed
from orangecontrib.tasteogram import METHODS, Refusal, read
from orangecontrib.tasteogram.core.data.holdout import hits_in, ndcg, parted

SETS = {
    "MovieLens 100K": ("movielens100k.tab", {}),
    "MovieLens small": ("movielens-small.csv", {"item_list": "movielens-small-films.csv"}),
    "Food World Cup": ("food-world-cup.csv", {"question": "rate how much you like"}),
    "Last.fm Germany": ("lastfm-germany.csv", {}),
    "Groceries": ("groceries-long.csv", {}),
}
IMPLICIT = [(8, 10, 2), (16, 10, 5), (32, 20, 2), (64, 40, 5), (128, 100, 10)]
"""Factors, regularization and alpha."""
SHUFFLES = 3


def found_in(folder):
    for title, (name, how) in SETS.items():
        if path := next(folder.rglob(name), None):
            beside = {key: path.with_name(how[key]) for key in how.keys() & {"item_list"}}
            yield title, read(path, **how | beside).in_name_order()


def fifth(data, seed):
    seen, hidden = parted(data, np.random.default_rng(seed).permutation(data.values.nnz) % 5 == 0)
    return seen, hidden.with_threshold(3).picks


def judged(lists, favourites):
    wanted = favourites.getnnz(axis=1)
    return ndcg(hits_in(lists, favourites)[wanted > 0], wanted[wanted > 0]).mean()


def shared(lists, others):
    """The share of the listed items that are in the same person's other list too."""
    lists, others = np.vstack(lists), np.vstack(others)
    return (lists[:, :, None] == others[:, None, :]).any(axis=2)[lists >= 0].mean()


def implicit_lists(seen, factors, regularization, alpha):
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(factors, regularization, alpha, random_state=0)
        model.fit(seen.with_threshold(3).picks.copy(), show_progress=False)
    scores = model.user_factors @ model.item_factors.T
    scores[seen.values.tocoo().row, seen.values.indices] = -np.inf
    return np.argsort(-scores, axis=1)[:, :10]


def column(data):
    splits, cells = [fifth(data, seed) for seed in range(SHUFFLES)], {}
    popular = [METHODS["popular"]().fit(seen).lists(10).items for seen, _own in splits]
    # The hidden entries are drawn by lot, so what comes next is not what is asked.
    methods = METHODS | {"auto": partial(METHODS["auto"], goal="likes")}
    for name, method in methods.items():
        if name in ("next", "shared-contacts"):  # they answer other questions
            continue
        try:
            fits = [timed(partial(method().fit, s)) for s, _own in splits]
        except Refusal:
            cells[f"`{name}`"] = ""
            continue
        lists = [model.lists(10).items for model, _seconds in fits]
        figures = [judged(each, own) for each, (_seen, own) in zip(lists, splits)]
        cells[f"`{name}`"] = f"{np.mean(figures):.3f} ({shared(lists, popular):.0%})"
        if name == "auto":
            seconds = max(fit[1] for fit in fits)
    best = max(
        np.mean([judged(implicit_lists(seen, *settings), own) for seen, own in splits])
        for settings in IMPLICIT
    )
    return cells | {"implicit ALS, best of five": f"{best:.3f}", "`auto`, s": f"{seconds:.0f}"}


if __name__ == "__main__":
    columns = {title: column(data) for title, data in found_in(Path(sys.argv[1]))}
    table("Method", *columns)
    for name in next(iter(columns.values()), ()):
        row(name, *(cells[name] for cells in columns.values()))
