"""Whether picks show any tastes.

Where people hardly differ in taste, as in shopping baskets, each factor after the first learns who
picked one popular item, and then scores that item 0 for everyone else. So a fifth of the picks is
held back, and there are no tastes if more factors find clearly less of it than one does. The
singular value decomposition stands in for a method, as one of it gives every number of factors.
"""

import numpy as np

from orangecontrib.tasteogram.core.new_items import without_new
from orangecontrib.tasteogram.core.patterns import strongest_patterns
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import blocks
from orangecontrib.tasteogram.core.tuning.holding_back import (
    FEWEST_PICKS,
    HeldBack,
)

FACTORS = (1, 2, 4, 8)
NEARLY = 0.93


def shows_tastes(data: Preferences) -> bool:
    if data.values.nnz < FEWEST_PICKS:
        return True
    held = HeldBack(without_new(data)[0], most_people=1_000)
    picks = held.kept.values
    items = strongest_patterns(picks, FACTORS[-1] + 10, rounds=4)[0]
    found = np.zeros(len(FACTORS))
    for rows in blocks(len(held.people), 256):
        people = picks[held.people[rows]] @ items
        # Rebuild the rows from the first `count` factors alone.
        found += [held.found(rows, people[:, :count] @ items[:, :count].T) for count in FACTORS]
    return bool(found[1:].max() >= NEARLY * found[0])
