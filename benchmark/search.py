"""neighbors(k=5) beside implicit and Orange: python -m benchmark.search [movielens100k.tab]"""

import time
import tracemalloc
from functools import partial
from unittest.mock import patch

import numpy as np
import scipy.sparse as sp
from implicit.nearest_neighbours import all_pairs_knn
from Orange.data import Table
from Orange.distance import Jaccard
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from benchmark.common import (
    as_preferences,
    made_up,
    movielens_path,
    movielens_rows,
    row,
    table,
    timed,
)
from orangecontrib.tasteogram import Preferences, neighbors
from orangecontrib.tasteogram.core.comparing import search


def ours(matrix):
    return neighbors(Preferences.from_matrix(matrix), k=5)


def compare(name, matrix, repeats):
    with patch.object(search, "THREADS", 1):
        own = timed(partial(ours, matrix), repeats)[1]
    # It compares columns, and counts each as its own nearest.
    columns = normalize(matrix).T.tocsr()
    peer = timed(lambda: all_pairs_knn(columns, 6, show_progress=False, num_threads=1), repeats)[1]
    waited = timed(partial(ours, matrix), repeats, time.perf_counter)[1]
    tracemalloc.start()
    ours(matrix)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    row(name, f"{own:.3f}", f"{peer:.3f}", f"{peer / own:.1f}x", f"{waited:.3f}", f"{peak:.0f}")
    return own


def main():
    path = movielens_path()
    table("data", "ours, s", "implicit, s", "ratio", "ours on two threads, s", "peak MB")
    if path:
        films = as_preferences(movielens_rows(path), rated=False).picks
        own = compare("MovieLens 100K as picks", films, 15)
    compare("20,000 x 5,000, long-tailed", made_up(20_000, 5_000), 3)
    compare("100,000 x 20,000, long-tailed", made_up(100_000, 20_000), 1)
    compare("20,000 x 5,000, flat", made_up(20_000, 5_000, tail=0), 3)
    compare("20,000 x 5,000, very uneven", made_up(20_000, 5_000, uneven=True), 3)
    one_of_five = sp.eye(5, format="csr")[np.arange(20_000) % 5]
    compare("20,000 x 5, one pick each: 4,000 ties apiece", one_of_five, 3)
    for people in (25_000, 100_000):
        compare(f"{people:,} identical people", sp.csr_matrix(np.ones((people, 3))), 1)
    if path:
        stock = timed(partial(Jaccard, Table.from_numpy(None, films.toarray())), 2)[1]
        print(f"\nOrange's Jaccard on MovieLens, dense: {stock:.2f} s, {stock / own:.0f}x ours")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
