"""Made-up crowds of the size of MovieLens 10M and of the Netflix Prize.

People's activity is log-normal, and an item's popularity falls as 1 / rank. Half of each person's
picks are from one of twenty genres, which they also rate higher, so there are tastes to be found.
`python -m benchmark.crowds FILE` writes the larger as a file of ratings.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse as sp

GENRES = 20
PEOPLE_AT_ONCE = 5_000
FLAT_TOP = 20
"""Popularity is 1 / (rank + this), so that not everyone has the first few items."""


class Size(NamedTuple):
    people: int
    items: int
    entries: int


SIZES = {10: Size(70_000, 10_700, 10_000_000), 100: Size(480_000, 17_800, 100_000_000)}
"""By millions of entries."""


def picks(size):
    return sp.vstack([block for _first, block in _blocks(size)], "csr")


def write_ratings(path, size):
    """A file as MovieLens has them: ids, ratings from 1 to 5, and times in seconds."""
    random = np.random.default_rng(1)
    quality = random.normal(3.4, 0.5, size.items)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("userId,movieId,rating,timestamp\n")
        for first, block in _blocks(size):
            rows, items = block.nonzero()
            people = first + rows
            generosity = random.normal(0, 0.4, block.shape[0])[rows]
            is_own_genre = people % GENRES == items % GENRES
            noise = random.normal(0, 0.8, len(items))
            ratings = np.clip(np.rint(quality[items] + generosity + is_own_genre / 2 + noise), 1, 5)
            times = random.integers(10**9, 15 * 10**8, len(items))
            table = np.column_stack([people + 1, items + 1, ratings.astype(int), times])
            pd.DataFrame(table).to_csv(file, header=False, index=False)
    return path


def _blocks(size):
    """Some people's picks at a time, each with the number of its first person."""
    random = np.random.default_rng(0)
    activity = random.lognormal(0, 1.1, size.people)
    counts = np.rint(activity / activity.sum() * size.entries).astype(int).clip(1, size.items // 3)
    chances = np.cumsum(1 / (np.arange(size.items - GENRES) + FLAT_TOP))
    for first in range(0, size.people, PEOPLE_AT_ONCE):
        wanted = counts[first : first + PEOPLE_AT_ONCE]
        block = sp.csr_matrix((len(wanted), size.items))
        while (lacking := wanted - block.getnnz(axis=1)).any():
            rows = np.repeat(np.arange(len(wanted)), lacking)
            items = np.searchsorted(chances, random.random(len(rows)) * chances[-1])
            of_own_genre = items - items % GENRES + (first + rows) % GENRES
            items = np.where(random.random(len(rows)) < 0.5, of_own_genre, items)
            block += sp.csr_matrix((np.ones(len(rows)), (rows, items)), block.shape)
        yield first, block.sign()


if __name__ == "__main__":
    write_ratings(Path(sys.argv[1]), SIZES[100])
