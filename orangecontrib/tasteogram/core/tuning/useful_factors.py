"""How many factors picks can bear.

Where people hardly differ in taste, as in shopping baskets, each spare factor learns who picked one
popular item, and then scores that item 0 for everyone else. So a fifth of the picks is held back,
and the number is the largest that finds nearly as much of them as the best one does. The singular
value decomposition stands in for the method, as one of it gives every number of factors.
"""

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import blocks
from orangecontrib.tasteogram.core.tuning.holding_back import (
    LENGTH,
    HeldBack,
    highest,
    hits_in,
    ndcg,
)

FEWEST_PICKS = 2_000
"""With fewer, what is held back is too little to judge by."""
NEARLY = 0.93


def useful_factors(data: Preferences, most: int) -> int:
    if data.values.nnz < FEWEST_PICKS:
        return most
    held = HeldBack(data, most_people=1_000)
    picks = held.kept.values
    basis = np.random.default_rng(0).normal(size=(picks.shape[1], most + 10))
    for _round in range(4):  # power iteration
        basis = np.linalg.qr(picks.T @ (picks @ basis))[0]
    # The picks in the few directions that were found; then those directions, strongest first.
    sketch = picks @ basis
    items = basis @ np.linalg.eigh(sketch.T @ sketch)[1][:, ::-1]
    tried = sorted({max(most >> halvings, 1) for halvings in range(8)})
    found = np.zeros(len(tried))
    for rows in blocks(len(held.people), 256):
        people, favourites = picks[held.people[rows]] @ items, held.favourites[rows]
        for i, count in enumerate(tried):
            # Rebuild the rows from the first `count` factors alone.
            lists = highest(held.unseen(rows, people[:, :count] @ items[:, :count].T), LENGTH)
            found[i] += ndcg(hits_in(lists, favourites), favourites.getnnz(axis=1)).sum()
    return tried[np.flatnonzero(found >= NEARLY * found.max())[-1]]
