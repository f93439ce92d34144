"""A blend: item weights of several kinds, added up.

    match(person, item) = the sum over the parts of share * their relative score

A relative score is about 1 at the top of the person's list. A little popularity is always added: it
settles ties, and gives a list to someone with no picks. Someone who has only dislikes starts from
popularity in full, so they get what is popular and unlike those.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.holdout import LENGTH
from orangecontrib.tasteogram.core.data.sparse import rows_of
from orangecontrib.tasteogram.core.item_weights import ItemWeights, Table
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.ranking.top_n import top_n

LEAST_POPULARITY = 0.01
MOST_ITEMS_IN_DOUBLE = 1_000
"""With more items, a blend is worked out in single precision, which takes half the time."""
SAMPLED_PEOPLE = 256
"""About so many people show how a part is scaled for a usual person."""

Blend = Sequence[tuple[float, ItemWeights]]
"""The parts, each with its share."""


class Popularity(ItemWeights):
    """Gives everyone the same scores, whatever they picked: how many people picked each item."""

    def __init__(self, data: Preferences) -> None:
        self.counts = data.popularity.astype(float)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        return np.tile(self.counts.astype(rows.dtype), (rows.shape[0], 1))

    def column(self, rows: sp.csr_matrix, item: int) -> np.ndarray:
        return np.full(rows.shape[0], self.counts[item])

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        return np.zeros((row.nnz, len(items)))


def in_precision(rows: sp.csr_matrix) -> sp.csr_matrix:
    """The rows in double precision or, if there are many items, in single."""
    precision = np.float64 if rows.shape[1] <= MOST_ITEMS_IN_DOUBLE else np.float32
    return rows.astype(precision, copy=False)


def scales_to_one(top_scores: np.ndarray) -> np.ndarray:
    """For each row of highest scores, the number that brings them to about 1; or 0 if all are 0."""
    top = top_scores[:, :LENGTH]
    squares = np.square(top).sum(axis=1, keepdims=True, where=np.isfinite(top))
    root_mean_square = np.sqrt(squares / LENGTH)
    scales = np.zeros_like(root_mean_square)
    return np.divide(1, root_mean_square, out=scales, where=root_mean_square > 1e-9)


class Blended(NamedTuple):
    matches: np.ndarray
    """For each row of strengths, the match of every item."""
    scales: np.ndarray
    """For each row, what each part's scores were multiplied by."""


def blended(blend: Blend, rows: sp.csr_matrix) -> Blended:
    """Score every item by each part, scale the parts row by row, and add them up."""
    rows = in_precision(rows)
    matches = np.zeros(rows.shape, rows.dtype)
    scales = np.empty((rows.shape[0], len(blend)))
    for column, (share, weights) in enumerate(blend):
        scores = weights.scores(rows)
        scale = _scales_of_part(share, weights, rows, scores)
        scores *= scale
        matches += scores
        scales[:, [column]] = scale
    return Blended(matches, scales)


def _scales_of_part(
    share: float, weights: ItemWeights, rows: sp.csr_matrix, scores: np.ndarray
) -> np.ndarray:
    """A column with the number that brings the top of each person's list to about `share`."""
    owners = rows_of(rows)
    has_likes = np.bincount(owners, rows.data > 0, len(scores)) > 0
    has_dislikes = np.bincount(owners, rows.data < 0, len(scores)) > 0

    # If someone's dislikes say more than their likes, the row is scaled by those. Its highest
    # scores are then only noise, which must not be blown up.
    sizes = scores
    if has_dislikes.any():
        signs = np.where(has_dislikes, -1, 1).astype(scores.dtype)
        sizes = np.maximum(scores, scores * signs[:, None])

    # What the person has seen cannot top their list. It is hidden for a moment, to spare a copy.
    seen = owners, rows.indices
    scores_of_seen = scores[seen]
    sizes[seen] = -np.inf
    scales = scales_to_one(np.take_along_axis(sizes, top_n(sizes, LENGTH), axis=1))
    scores[seen] = scores_of_seen

    if isinstance(weights, Popularity):
        has_only_dislikes = has_dislikes & ~has_likes
        scales[~has_only_dislikes] *= share
    else:
        scales *= share
    return scales


def blended_terms(
    blend: Blend, row: sp.csr_matrix, scales: np.ndarray, items: np.ndarray
) -> np.ndarray:
    """What each of the row's entries, and last popularity, adds to the match of each item.

    The blend's first part must be `Popularity`, and `scales` are the row's from `blended`.
    """
    (_share, popularity), *others = blend
    assert isinstance(popularity, Popularity)
    terms = np.zeros((row.nnz, len(items)))
    for scale, (_share, weights) in zip(scales[1:], others):
        terms += scale * weights.terms(row, items)
    return np.vstack([terms, scales[0] * popularity.counts[items]])


def with_one_table(blend: Blend, sample: sp.csr_matrix) -> Blend:
    """The blend with its dense tables added up beforehand, which makes scoring much quicker.

    Each table is then scaled as for a usual person of the `sample`, and not for each person anew.
    """
    tables = [(share, weights) for share, weights in blend if isinstance(weights, Table)]
    others = [(share, weights) for share, weights in blend if not isinstance(weights, Table)]
    if len(tables) < 2:
        return blend
    usual_scales = map(_usual, blended(tables, sample).scales.T)
    total = Table.sum_of([(scale, table) for scale, (_share, table) in zip(usual_scales, tables)])
    total_share = sum(share for share, _table in tables)
    return [(total_share, total), *others]


def _usual(scales: np.ndarray) -> float:
    """The median, among people who have any scores."""
    return float(np.median(scales[scales > 0])) if scales.any() else 0.0
