"""People x items past 2**32, which overflows numpy 1's whole numbers on Windows."""

import numpy as np
import pytest
import scipy.sparse as sp

from orangecontrib.tasteogram import METHODS, Preferences
from orangecontrib.tasteogram.core.data.holdout import hits_in
from orangecontrib.tasteogram.core.data.sparse import rows_of

SIZE = 70_000


@pytest.fixture(scope="module")
def ring():
    """Each picked their own item and the next."""
    people = np.arange(SIZE).repeat(2)
    return sp.csr_matrix((np.ones(2 * SIZE), (people, (people + np.arange(2 * SIZE) % 2) % SIZE)))


def test_entries_can_be_numbered(ring):
    assert (rows_of(ring) * SIZE + ring.indices).max() == SIZE**2 - 1


def test_hits_are_found_in_the_last_rows(ring):
    lists = np.column_stack([np.arange(SIZE), (np.arange(SIZE) + 2) % SIZE])
    assert hits_in(lists, ring).sum(axis=0).tolist() == [SIZE, 0]


def test_the_last_person_gets_their_neighbors_picks(ring):
    lists = METHODS["similar-people"]().fit(Preferences.from_matrix(ring)).lists(2)
    assert sorted(lists.items[-1]) == [1, SIZE - 2]
