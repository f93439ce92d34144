"""`auto` on the splits that papers report on, beside implicit: python -m benchmark.published FOLDER

FOLDER holds any of the sets below. A split is NAME-train.txt.gz and NAME-test.txt.gz, perhaps with
NAME-words.txt.gz, which has each item's words on a line. In NAME-sequences.txt.gz, each person's
last item is the test. All unseen items are ranked. Recall divides by all of a person's test items,
and both measures are means over the people who have any.
"""

import gzip
import sys
from functools import partial
from pathlib import Path

import numpy as np
import scipy.sparse as sp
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
WITH_WORDS = {"CiteULike-t": "citeulike-t"}
SEQUENCES = {"Amazon Beauty": "beauty", "Last.fm": "lastfm"}


def splits_in(folder, sets=SETS):
    for title, name in sets.items():
        if any(folder.rglob(f"{name}-train.txt.gz")):
            yield title, published_split(folder, name)


def lines_of(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def with_words(folder, name):
    """The training data, whose items have a text; and the test picks."""
    train, test = published_split(folder, name)
    words = lines_of(next(folder.rglob(f"{name}-words.txt.gz")))
    for picks in (train, test):
        picks.resize(picks.shape[0], len(words))
    return Preferences.from_matrix(train, attributes={"words": tuple(words)}), test


def without_the_last(path):
    """The training data, whose times are the places in each person's line; and the last items."""
    lines = [list(map(int, line.split()))[1:] for line in lines_of(path)]
    events = [
        (who, item, place)
        for who, line in enumerate(lines)
        for place, item in enumerate(line[:-1], 1)
    ]
    people, items, places = np.transpose(events)
    shape = (len(lines), max(map(max, lines)) + 1)
    times = sp.csr_matrix((places.astype(float), (people, items)), shape)
    last = (np.arange(len(lines)), [line[-1] for line in lines])
    return Preferences.from_matrix(times.sign(), times=times), sp.csr_matrix(
        (np.ones(len(lines)), last), shape
    )


def sets_in(folder):
    """Each set's title, training data, test picks and length of a list."""
    for title, (train, test) in splits_in(folder):
        yield title, Preferences.from_matrix(train), test, 20
    for title, name in WITH_WORDS.items():
        if any(folder.rglob(f"{name}-words.txt.gz")):
            yield title, *with_words(folder, name), 50
    for title, name in SEQUENCES.items():
        for path in folder.rglob(f"{name}-sequences.txt.gz"):
            yield title, *without_the_last(path), 10


def recall_and_ndcg(lists, test):
    wanted = test.getnnz(axis=1)
    hits, wanted = hits_in(lists, test)[wanted > 0], wanted[wanted > 0]
    return np.mean(hits.sum(axis=1) / wanted), ndcg(hits, wanted).mean()


def measure(title, data, test, length):
    model, fitting = timed(partial(METHODS["auto"]().fit, data))
    lists, listing = timed(partial(model.lists, length))
    described = timed(partial(model.recommend, length))[1]
    train = data.values.copy()
    peer = AlternatingLeastSquares(64, iterations=1, random_state=0, num_threads=1)
    peer.fit(train, show_progress=False)
    peers = timed(partial(peer.recommend, np.arange(train.shape[0]), train, length))[1]
    figures = (f"{each:.4f}" for each in recall_and_ndcg(lists.items, test))
    seconds = (f"{each:.2f}" for each in (fitting, listing, described, peers))
    row(title, length, *figures, *seconds, model.notes[0])


if __name__ == "__main__":
    table("data", "n", "Recall", "nDCG", "fit, s", "lists", "recommend", "implicit's lists", "")
    with threadpool_limits(1):
        for each in sets_in(Path(sys.argv[1])):
            measure(*each)
