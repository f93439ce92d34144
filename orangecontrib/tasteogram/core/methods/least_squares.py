"""The profile that best fits a row of picks, given the profiles that it faces.

This is weighted least squares for implicit feedback, after Hu, Koren and Volinsky (2008). An empty
cell weighs 1, and a pick `weight` more. With Q the faced profiles, and s the strength of each
pick q,

    p = (QᵀQ + penalty * I + weight * sum(|s| q qᵀ))⁻¹ (1 + weight) * sum(s q)

So `weight` is their alpha, and a cell's *confidence* is 1 + weight * |s|. Where s is 1, the
equation is exactly theirs. Otherwise the cell's target is not their 1, but
(1 + weight) * s / confidence, which is less for a weak pick and negative for a dislike.

Solving for the people and for the items in turn is *alternating least squares*, or ALS. Writing
each one's matrix out would take most of the time, so `conjugate_gradients` solves without it
(Takács, Pilászy and Tikk, 2011).
"""

import copy
from functools import cached_property, partial

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import Batch, row_batches
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.methods.conjugate_gradients import solve
from orangecontrib.tasteogram.core.progress import Progress, part, reported, unwatched
from orangecontrib.tasteogram.core.threads import for_each

MOST_SOLVED_EXACTLY = 5_000
ROUGH = 0.01
"""While it learns from more picks, a profile is solved to this share of its size. The other side
moves in the next turn anyway."""


class FixedProfiles(ItemWeights):
    """One side's profiles, held fixed while the other side's are solved.

    A finished model keeps only the items' side. A person's profile is solved from their picks when
    it is needed, which is called *folding in*, and so a newcomer is served like anyone else.
    """

    def __init__(self, items: np.ndarray, weight: float, penalty: float) -> None:
        self.items = items
        self.weight = weight
        self.common = items.T @ items + penalty * np.eye(items.shape[1])
        """QᵀQ + penalty * I: the part of the equation that is the same for every row."""

    def widened(self, places: sp.csr_matrix) -> "FixedProfiles":
        """The same among more items, whose profiles are 0. `places` is as `without_new` gives."""
        wider = copy.copy(self)
        wider.items = places.astype(self.items.dtype) @ self.items
        return wider

    @cached_property
    def _axes(self) -> np.ndarray:
        """The directions and the units in which `common` is the identity."""
        sizes, directions = np.linalg.eigh(self.common)
        return (directions / np.sqrt(np.maximum(sizes, 1e-12))).astype(self.items.dtype)

    @cached_property
    def _along_axes(self) -> np.ndarray:
        return self.items @ self._axes

    def fold_in(self, rows: sp.csr_matrix, progress: Progress = unwatched) -> np.ndarray:
        """The best profile for each row of picks."""
        count, factors = rows.shape[0], self.items.shape[1]
        zeros = np.zeros((count, factors), self.items.dtype)
        return self.improved(zeros, row_batches(rows, factors), progress)

    def improved(
        self, profiles: np.ndarray, batches: list[Batch], progress: Progress, within: float = 0
    ) -> np.ndarray:
        """The best profile for each row of picks, found from the `profiles` that they have so far.

        `within` is how far from the best they may stay, as a share of their size.
        """
        # Along the axes, and divided by 1 + weight, the equation is (I + Yᵀ C Y) p = Yᵀ s.
        # Y has a row for each pick, with its profile, and C has weight * |s| on its diagonal.
        to_axes = self.common @ self._axes / (1 + self.weight)
        found = profiles @ to_axes.astype(profiles.dtype)
        faced = self._along_axes

        def improve(batch: Batch) -> None:
            # Rows x picks x factors. Padding takes the last profile, but has a strength of 0.
            y = faced.take(batch.columns, axis=0, mode="clip")
            strengths = batch.values.astype(faced.dtype, copy=False)[:, None]
            extra_confidence = self.weight * np.abs(strengths)

            def times_matrix(p: np.ndarray) -> np.ndarray:
                scores_of_picks = p[:, None] @ y.swapaxes(1, 2)
                return p + ((extra_confidence * scores_of_picks) @ y)[:, 0]

            targets = (strengths @ y)[:, 0]
            found[batch.rows] = solve(times_matrix, targets, found[batch.rows], within)

        for_each(improve, reported(batches, progress))
        # Back from the axes to the factors.
        return found @ ((1 + self.weight) * self._axes.T)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        # Rows x factors, times factors x items.
        return self.fold_in(rows) @ self.items.T

    def column(self, rows: sp.csr_matrix, item: int) -> np.ndarray:
        return self.fold_in(rows) @ self.items[item]

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        y = self._along_axes[row.indices]
        asked = self._along_axes[items].T
        strengths = row.data[:, None]
        weighed = self.weight * np.abs(strengths) * y  # C Y
        # score = (1 + weight) * sum(s q) A⁻¹ q, so each pick gives its own term.
        # Y (I + Yᵀ C Y)⁻¹ = (I + Y Yᵀ C)⁻¹ Y, so the smaller of the two squares will do.
        picks, factors = y.shape
        if picks < factors:
            by_pick = np.linalg.solve(np.eye(picks) + y @ weighed.T, y @ asked)
        else:
            by_pick = y @ np.linalg.solve(np.eye(factors) + y.T @ weighed, asked)
        return (1 + self.weight) * strengths * by_pick


class Alternation:
    """The loop of ALS: the people and the items take turns, while the other side stands still."""

    def __init__(
        self, picks: sp.csr_matrix, items: np.ndarray, weight: float, penalty: float
    ) -> None:
        """`items` are the profiles to start from. All is worked out in the precision of `picks`."""
        factors = items.shape[1]
        self.people = np.zeros((picks.shape[0], factors), picks.dtype)
        self.items = items.astype(picks.dtype)
        self.fixed = partial(FixedProfiles, weight=weight, penalty=penalty)
        self._people_rows = row_batches(picks, factors)
        self._item_rows = row_batches(picks.T.tocsr(), factors)
        self._within = ROUGH if picks.nnz > MOST_SOLVED_EXACTLY else 0

    def step(self, progress: Progress) -> None:
        """Make one pass."""
        self.people = self.fixed(self.items).improved(
            self.people, self._people_rows, part(progress, 0, 0.5), self._within
        )
        self.items = self.fixed(self.people).improved(
            self.items, self._item_rows, part(progress, 0.5, 1), self._within
        )
