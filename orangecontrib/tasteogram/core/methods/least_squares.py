"""The profile that best fits a row of picks, given the profiles that it faces.

This is weighted least squares for implicit feedback, after Hu, Koren and Volinsky (2008). An empty
cell weighs 1, and a pick `weight` more. With Q the faced profiles, and s the strength of each
pick q,

    p = (QᵀQ + penalty * I + weight * sum(|s| q qᵀ))⁻¹ (1 + weight) * sum(s q)

So `weight` is their alpha, and a cell's *confidence* is 1 + weight * |s|. Where s is 1, the
equation is exactly theirs. Otherwise the cell's target is not their 1, but
(1 + weight) * s / confidence, which is less for a weak pick and negative for a dislike.

Solving for the people and for the items in turn is *alternating least squares*, or ALS.
"""

import copy
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import RowBatches
from orangecontrib.tasteogram.core.item_weights import ItemWeights
from orangecontrib.tasteogram.core.progress import Progress, unwatched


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

    def profiles(self, batches: RowBatches, progress: Progress = unwatched) -> np.ndarray:
        """The best profile for each row of picks."""
        found = np.empty((batches.shape[0], self.items.shape[1]), self.items.dtype)
        # Along the axes, the equation is (I + w YᵀY) p = Yᵀ t.
        for rows, picked, strengths in batches.facing(self._along_axes, progress):
            # Y is rows x picks x factors: each pick's profile times the root of its strength.
            roots = np.sqrt(np.abs(strengths))[..., None]
            y = roots * picked
            y_turned = y.swapaxes(1, 2)
            targets = roots * np.sign(strengths)[..., None]
            # (I + w YᵀY)⁻¹ Yᵀ = Yᵀ (I + w YYᵀ)⁻¹, so the smaller of the two squares will do.
            _rows, picks, factors = y.shape
            if picks < factors:
                solved = y_turned @ self._solved(y @ y_turned, targets)
            else:
                solved = self._solved(y_turned @ y, y_turned @ targets)
            found[rows] = solved[..., 0]
        # Back from the axes to the factors.
        return found @ ((1 + self.weight) * self._axes.T)

    def _solved(self, squares: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """(I + weight * squares)⁻¹ targets"""
        identity = np.eye(squares.shape[-1], dtype=squares.dtype)
        return np.linalg.solve(identity + self.weight * squares, targets)

    def scores(self, rows: sp.csr_matrix) -> np.ndarray:
        # Rows x factors, times factors x items.
        return self.profiles(RowBatches(rows, self.items.shape[1])) @ self.items.T

    def column(self, rows: sp.csr_matrix, item: int) -> np.ndarray:
        return self.profiles(RowBatches(rows, self.items.shape[1])) @ self.items[item]

    def terms(self, row: sp.csr_matrix, items: np.ndarray) -> np.ndarray:
        picked = self._along_axes[row.indices]
        strengths = row.data[:, None]
        # score = (1 + weight) * sum(s q) A⁻¹ q, so each pick gives its own term.
        solved = self._solved(picked.T @ (np.abs(strengths) * picked), self._along_axes[items].T)
        return (1 + self.weight) * strengths * (picked @ solved)
