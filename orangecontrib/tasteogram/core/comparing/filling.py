"""Filling the places that are left when a person shares a pick with fewer than k others.

All the others are then equally similar, at 0, so the rule for ties chooses among them. Someone with
no picks neither gets a neighbor in this way nor becomes one. Positions are places in name order.
"""

import numpy as np

from orangecontrib.tasteogram.core.comparing.equal_picks import Pairs
from orangecontrib.tasteogram.core.comparing.search import Found, Wanted


def fillers(arrows: Pairs, has_picks: np.ndarray, wanted: Wanted) -> Found:
    """What to add to the `arrows` that `most_similar` found."""
    count, pickers = len(has_picks), np.flatnonzero(has_picks)
    taken = np.bincount(arrows.starts, minlength=count)
    short = pickers[taken[pickers] < wanted.k]

    # So many of those who come next hold all the winners, and the losers that are to be named.
    others = max(len(pickers) - 1, 0)
    reach = others if wanted.with_ties else min(wanted.k + wanted.tied, others)
    wanted.check(len(short) * (reach if wanted.with_ties else min(wanted.k, others)))
    steps = np.searchsorted(pickers, short)[:, None] + np.arange(1, reach + 1)
    ends = pickers.take(steps, mode="wrap")
    starts = np.broadcast_to(short[:, None], ends.shape)

    # Whoever shares a pick with such a person is their neighbor already.
    linked = arrows.starts.astype(np.int64) * count + arrows.ends
    is_free = ~np.isin(starts.astype(np.int64) * count + ends, linked)
    place = taken[starts] + is_free.cumsum(axis=1) - 1
    wins = is_free if wanted.with_ties else is_free & (place < wanted.k)
    is_tied = is_free & (place >= wanted.k) & (place < wanted.k + wanted.tied)

    pairs = Pairs(starts, ends, np.zeros(ends.shape))
    tie_counts = np.full(len(short), max(others - wanted.k, 0))
    return Found(pairs.at(wins), pairs.at(is_tied), short, tie_counts)
