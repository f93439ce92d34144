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


def by_pandas(path):
    """The least that reading a long list can be: no questions asked, and nothing checked."""
    frame = pd.read_csv(path)
    where = [pd.factorize(frame[column])[0] for column in frame]
    return sp.csr_matrix((np.ones(len(frame)), where))


def main():
    table("rows", "pandas", "reading", "votes and ranking", "with reasons, as objects")
    for people in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            path = write_list(Path(folder, "list.csv"), made_up(people, people // 5))
            peer = measured(partial(by_pandas, path))[1]
            data, reading = measured(partial(read, path))
        data = data.in_name_order()
        model = SimilarPeopleModel(data, neighbors(data, 5))
        row(
            f"{data.picks.nnz:,}",
            peer,
            reading,
            measured(model.lists)[1],
            measured(model.recommend)[1],
        )


if __name__ == "__main__":
    main()
