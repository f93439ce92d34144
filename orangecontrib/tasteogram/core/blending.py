"""Item weights of several kinds, added up, and the reasons for such a sum.

    match(person, item) = the sum over the parts of share * their relative score

A relative score is about 1 at the top of the person's list. A little popularity is always added: it
settles ties, and gives a list to someone with no picks. Someone who has only dislikes starts from
popularity in full, so they get what is popular and unlike those.
"""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.preferences import Preferences, rows_of
from orangecontrib.tasteogram.core.tuning.holding_back import LENGTH, highest

LEAST_POPULARITY = 0.01

Parts = Sequence[tuple[float, ItemWeights]]
"""Each with its share. Where there are terms to give, the first is `Popularity`."""


class Popularity(ItemWeights):
    def __init__(self, data: Preferences) -> None:
        self.counts = data.popularity.astype(float)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        return np.tile(self.counts, (rows.shape[0], 1))

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        return np.zeros((row.nnz, len(items)))


def relative(unseen: np.ndarray) -> np.ndarray:
    """For each row of scores, what brings its list's to about 1, so that they can be added."""
    # The root mean square of each row's highest scores.
    top = np.take_along_axis(unseen, highest(unseen, LENGTH), axis=1)
    size = np.sqrt(
        np.square(np.where(np.isfinite(top), top, 0)).sum(axis=1, keepdims=True) / LENGTH
    )
    return np.divide(1, size, out=np.zeros_like(size), where=size > 1e-9)


def blended(parts: Parts, rows: sp.csr_matrix) -> np.ndarray:
    """For each row of strengths, the match of every item."""
    return np.asarray(sum(scale * scores for scale, scores in _scaled(parts, rows)))


def blended_terms(parts: Parts, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
    """What each of the row's entries, and last popularity, adds to the match of each item."""
    scaled = _scaled(parts, row)
    terms = sum(
        scale.item() * weights.terms(row, items)
        for (scale, _scores), (_share, weights) in zip(scaled, parts)
    )
    scale, popularity = scaled[0]
    return np.vstack([terms, scale * popularity[:, items]])


def _scaled(parts: Parts, rows: sp.csr_matrix) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each of the parts, what each row's scores are multiplied by, and those scores."""
    owners, count = rows_of(rows), rows.shape[0]
    likes, dislikes = (np.bincount(owners, sign * rows.data > 0, count) > 0 for sign in (1, -1))
    found = []
    for share, weights in parts:
        scores = weights.scores(rows)
        # A row is scaled by the top of its list, where what the person has seen cannot be. If their
        # dislikes say more than their likes, it is scaled by those, or noise would be blown up.
        unseen = scores.copy()
        unseen[dislikes] = np.abs(unseen[dislikes])
        unseen[owners, rows.indices] = -np.inf
        shares = np.full((count, 1), float(share))
        if isinstance(weights, Popularity):
            shares[dislikes & ~likes] = 1
        found.append((shares * relative(unseen), scores))
    return found
