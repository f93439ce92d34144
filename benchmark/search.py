"""neighbors(k=5) beside three peers: python -m benchmark.search [FOLDER]

FOLDER holds the published splits, which `benchmark.published` names. Their training parts are used.
"""

import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import scipy.sparse as sp
import similaripy
from implicit.nearest_neighbours import all_pairs_knn
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn
from threadpoolctl import threadpool_limits

from benchmark.common import made_up, row, table, timed
from benchmark.published import splits_in
from orangecontrib.tasteogram import Preferences, neighbors

K = 5


def ours(matrix):
    return neighbors(Preferences.from_matrix(matrix), k=K)


def peers(matrix):
    """Each counts a person as their own nearest. Two of them go by the cosine."""
    rows = normalize(matrix)
    columns, singles = rows.T.tocsr(), rows.astype(np.float32)
    return {
        "similaripy": partial(similaripy.jaccard, matrix, k=K + 1, verbose=False, num_threads=1),
        "sparse_dot_topn": partial(sp_matmul_topn, singles, singles.T.tocsr(), top_n=K + 1),
        "implicit": partial(all_pairs_knn, columns, K + 1, show_progress=False, num_threads=1),
    }


def compare(name, matrix, repeats=5):
    with threadpool_limits(1):
        own = timed(partial(ours, matrix), repeats)[1]
        fastest, peer = min((timed(job, repeats)[1], name) for name, job in peers(matrix).items())
    with threadpool_limits(2):
        waited = timed(partial(ours, matrix), repeats, time.perf_counter)[1]
    tracemalloc.start()
    ours(matrix)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    times = f"{own:.3f}", f"{fastest:.3f} ({peer})", f"{fastest / own:.1f}x", f"{waited:.3f}"
    row(name, "{:,} x {:,}".format(*matrix.shape), *times, f"{peak:.0f}")


def main():
    table("data", "people x items", "ours, s", "fastest peer, s", "ratio", "two threads, s", "MB")
    for title, (picks, _test) in splits_in(Path(sys.argv[1])) if sys.argv[1:] else ():
        compare(title, picks)
    compare("long-tailed", made_up(100_000, 20_000), 1)
    compare("identical people", sp.csr_matrix(np.ones((25_000, 3))), 1)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
