"""The strongest patterns in a grid: its leading singular vectors, by power iteration."""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.progress import Progress, unwatched


def strongest_patterns(
    grid: sp.csr_matrix, count: int, rounds: int, progress: Progress = unwatched
) -> tuple[np.ndarray, np.ndarray]:
    """Columns x patterns, the strongest first; and the square of each one's singular value."""
    basis = np.random.default_rng(0).normal(size=(grid.shape[1], count)).astype(grid.dtype)
    for done in range(rounds):
        progress(done / rounds)
        # Multiplying turns the columns towards the strongest patterns. They are then set apart.
        basis = grid.T @ (grid @ basis)
        directions, squares = _directions(basis)
        basis = basis @ (directions / np.sqrt(np.maximum(squares, squares[0] * 1e-12 + 1e-30)))
    # The grid in the few directions that were found; then those directions, strongest first.
    directions, squares = _directions(grid @ basis)
    return basis @ directions, squares


def _directions(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mixes of the columns that are at right angles, and their squared lengths; longest first."""
    exact = columns.astype(float)
    squares, directions = np.linalg.eigh(exact.T @ exact)
    return directions[:, ::-1].astype(columns.dtype), squares[::-1].astype(columns.dtype)
