"""Data and clocks for the benchmarks."""

import gzip
import os
import platform
import sys
import time
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram import Preferences


def movielens_path():
    """MovieLens 100K in Orange's .tab format, from the command line. It may not be shipped."""
    if len(sys.argv) > 1 and Path(sys.argv[1]).is_file():
        return Path(sys.argv[1])
    print("Skipping MovieLens: give the path of movielens100k.tab as the first argument.")
    return None


def movielens_rows(path):
    """Person, film and rating, in the file's order."""
    return np.loadtxt(path, skiprows=3, usecols=(0, 1, 2))


def as_preferences(rows, rated=True):
    people, row = np.unique(rows[:, 0].astype(int), return_inverse=True)
    items, column = np.unique(rows[:, 1].astype(int), return_inverse=True)
    values = rows[:, 2] if rated else np.ones(len(rows))
    return Preferences.from_matrix(sp.csr_matrix((values, (row, column))), people, items)


def made_up(people, items, tail=1.0, uneven=False, seed=0):
    """Popularity is proportional to 1 / rank**tail. About 20 different picks each."""
    rng = np.random.default_rng(seed)
    sizes = rng.lognormal(2.3, 1.2, people) if uneven else rng.poisson(20, people)
    sizes = np.clip(sizes.astype(int), 1, items // 4)
    chances = np.cumsum(1 / np.arange(1, items + 1) ** tail)
    pairs, lacking = np.empty(0, dtype=np.int64), sizes
    while lacking.any():
        drawn = np.searchsorted(chances, rng.random(lacking.sum()) * chances[-1])
        pairs = np.union1d(pairs, np.repeat(np.arange(people), lacking) * items + drawn)
        lacking = sizes - np.bincount(pairs // items, minlength=people)
    return sp.csr_matrix((np.ones(len(pairs)), np.divmod(pairs, items)), shape=(people, items))


def timed(job, repeats=1, clock=time.process_time):
    """The job's result, and its least time in seconds."""
    times = []
    for _turn in range(repeats):
        start = clock()
        result = job()
        times.append(clock() - start)
    return result, min(times)


def table(*header):
    """Start a Markdown table, after a line about this computer."""
    versions = f"Python {platform.python_version()}, numpy {np.__version__}"
    print(f"\n{platform.machine()}, {os.cpu_count()} cores, {versions}\n")
    row(*header)
    print("|---" * len(header) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def write_list(path, picks):
    """A row for each pick."""
    lines = (f"Person {person},Film {item}\n" for person, item in zip(*picks.nonzero()))
    path.write_text("person,item\n" + "".join(lines), encoding="utf-8")
    return path


def published_split(folder, name):
    """Training and test picks, from files in which each line is a person and then their items."""
    sides = []
    for side in ("train", "test"):
        with gzip.open(next(folder.rglob(f"{name}-{side}.txt.gz")), "rt") as file:
            lines = [list(map(int, line.split())) for line in file]
        sides.append(np.array([(line[0], item) for line in lines for item in line[1:]]).T)
    shape = tuple(np.hstack(sides).max(axis=1) + 1)
    return [sp.csr_matrix((np.ones(at.shape[1]), at), shape).sign() for at in sides]
