"""Ten million made-up picks, beside implicit: python -m benchmark.scale [FOLDER] [--hundred]

If FOLDER holds Gowalla's published split, `auto` and the neighbors are timed on that too. With
--hundred, a file of 100 million ratings also goes to everyone's ten, in Python and through the
command. That takes about half an hour, 2.5 GB on the disk, and 12 GB of memory.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from implicit.als import AlternatingLeastSquares
from threadpoolctl import threadpool_limits

from benchmark import crowds, growth
from benchmark.common import published_split, row, table, timed
from orangecontrib.tasteogram import METHODS, Preferences, neighbors

IN_PYTHON = """
import sys
from orangecontrib.tasteogram import METHODS, read
METHODS["auto"]().fit(read(sys.argv[1])).lists(10)
"""


def on_one_and_two(name, job, outcome=None):
    """Time a job on one thread and on two. `outcome` gives the array that must be the same."""
    with threadpool_limits(1):
        alone, cpu = timed(job)
    with threadpool_limits(2):
        together, clock = timed(job, clock=time.perf_counter)
    same = "" if outcome is None else np.array_equal(outcome(alone), outcome(together))
    row(name, f"{cpu:.2f}", f"{clock:.2f}", f"{cpu / clock:.1f}x", same)
    return together


def fit_and_list(name, method, picks):
    data = Preferences.from_matrix(picks)
    some = np.arange(1000)
    fit = partial(method.fit, data)
    model = on_one_and_two(f"{name}: fit", fit, lambda model: model.lists(10, some).items)
    on_one_and_two(f"{name}: lists", partial(model.lists, 10), lambda lists: lists.items)


def with_implicit(name, picks):
    picks = picks.astype(np.float32)
    with threadpool_limits(1):
        peer = AlternatingLeastSquares(64, iterations=8, random_state=0, num_threads=1)
        fitting = timed(partial(peer.fit, picks, show_progress=False))[1]
        listing = timed(partial(peer.recommend, np.arange(picks.shape[0]), picks, 10))[1]
    row(f"{name}, implicit: fit", f"{fitting:.2f}", "", "", "")
    row(f"{name}, implicit: lists", f"{listing:.2f}", "", "", "")


def ten_million():
    picks = crowds.picks(crowds.SIZES[10])
    with_implicit("10 million", picks)
    fit_and_list("10 million, als", METHODS["als"](factors=64, passes=8), picks)
    fit_and_list("10 million, walk", METHODS["walk"](), picks)
    fit_and_list("10 million, auto", METHODS["auto"](), picks)


def gowalla(folder):
    picks, _test = published_split(folder, "gowalla")
    with_implicit("Gowalla", picks)
    fit_and_list("Gowalla, auto", METHODS["auto"](), picks)
    search = partial(neighbors, Preferences.from_matrix(picks), 5)
    on_one_and_two("Gowalla, neighbors", search, lambda found: found.weights.indices)


def hundred_million():
    table("work", "seconds", "longest silence, s", "MB", "outcome")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ratings.csv")
        # By another program: one that is started from here inherits this one's peak.
        subprocess.check_call([sys.executable, "-m", crowds.__name__, path])
        growth.measure_program("`read`, `fit` and `lists`", "-c", IN_PYTHON, path)
        growth.measure("the command, with reasons", "recommend", path, "-n", "10", "--csv")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--hundred", action="store_true")
    asked = parser.parse_args()
    if asked.hundred:
        hundred_million()
    table("work", "CPU s on one thread", "s on two", "gain", "the same lists")
    ten_million()
    if asked.folder:
        gowalla(asked.folder)


if __name__ == "__main__":
    main()
