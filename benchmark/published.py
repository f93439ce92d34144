"""`auto` on the splits that papers report on, beside implicit: python -m benchmark.published FOLDER

FOLDER holds NAME-train.txt.gz and NAME-test.txt.gz for any of the names below. All unseen items are
ranked. Recall divides by all of a person's test items, and both measures are means over the people
who have any.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from implicit.als import AlternatingLeastSquares
from threadpoolctl import threadpool_limits

from benchmark.common import published_split, row, table, timed
from orangecontrib.tasteogram import METHODS, Preferences
from orangecontrib.tasteogram.core.data.holdout import hits_in, ndcg

SETS = {
    "MovieLens 1M": "ml-1m",
    "Gowalla": "gowalla",
    "Amazon CDs": "amazoncds",
    "Amazon Electronics": "electronics",
}
LENGTH = 20


def splits_in(folder):
    for title, name in SETS.items():
        if any(folder.rglob(f"{name}-train.txt.gz")):
            yield title, published_split(folder, name)


def measure(title, train, test):
    model, fitting = timed(partial(METHODS["auto"]().fit, Preferences.from_matrix(train)))
    lists, listing = timed(partial(model.lists, LENGTH))
    described = timed(partial(model.recommend, LENGTH))[1]
    peer = AlternatingLeastSquares(64, iterations=1, random_state=0, num_threads=1)
    peer.fit(train, show_progress=False)
    peers = timed(partial(peer.recommend, np.arange(train.shape[0]), train, LENGTH))[1]
    wanted = test.getnnz(axis=1)
    hits, wanted = hits_in(lists.items, test)[wanted > 0], wanted[wanted > 0]
    figures = np.mean(hits.sum(axis=1) / wanted), ndcg(hits, wanted).mean()
    seconds = (f"{each:.2f}" for each in (fitting, listing, described, peers))
    row(title, *(f"{each:.4f}" for each in figures), *seconds, model.notes[0])


if __name__ == "__main__":
    table("data", "Recall@20", "nDCG@20", "fit, s", "lists", "recommend", "implicit's lists", "")
    with threadpool_limits(1):
        for title, split in splits_in(Path(sys.argv[1])):
            measure(title, *split)
