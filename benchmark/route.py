"""Reading, votes and ranking, at one and ten times the size: python -m benchmark.route"""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from benchmark.common import made_up, row, table, timed, write_list
from orangecontrib.tasteogram import neighbors, read
from orangecontrib.tasteogram.core.methods.similar_people import SimilarPeopleModel


def measured(job):
    result, seconds = timed(job)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return result, f"{seconds:.2f} s, {peak:.0f} MB"


def by_pandas(source):
    """The least that reading a long list can be: no questions asked, and nothing checked."""
    frame = pd.read_csv(source) if isinstance(source, Path | str) else source
    where = [pd.factorize(frame[column])[0] for column in frame.columns[:2]]
    return sp.csr_matrix((frame.get("rating", np.ones(len(frame))), where))


def as_ratings(picks):
    """By ids, shuffled, and each with a time, as a service's log has them."""
    random = np.random.default_rng(0)
    people, items = random.permutation(np.transpose(picks.nonzero())).T + 1
    stars, times = random.integers(1, 11, picks.nnz) / 2, random.integers(9e8, 16e8, picks.nnz)
    return pd.DataFrame({"userId": people, "movieId": items, "rating": stars, "timestamp": times})


def write_ratings(path, picks):
    as_ratings(picks).to_csv(path, index=False)
    return path


def main():
    table("rows", "pandas", "reading", "votes and ranking", "the table, with reasons")
    for people, write in ((10_000, write_list), (100_000, write_list), (100_000, write_ratings)):
        with tempfile.TemporaryDirectory() as folder:
            path = write(Path(folder, "list.csv"), made_up(people, people // 5))
            peer = measured(partial(by_pandas, path))[1]
            data, reading = measured(partial(read, path))
        data = data.in_name_order()
        model = SimilarPeopleModel(data, neighbors(data, 5))
        as_table = measured(lambda model=model: model.recommend().to_frame())[1]
        row(f"{data.values.nnz:,}", peer, reading, measured(model.lists)[1], as_table)
    frame = as_ratings(made_up(500_000, 20_000))
    peer = measured(partial(by_pandas, frame))[1]
    row(f"{len(frame):,} in a DataFrame", peer, measured(partial(read, frame))[1], "", "")


if __name__ == "__main__":
    main()
