"""Finding each person's most similar others, without the full people x people matrix."""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.core.similarity import jaccard


def most_similar(picks: sp.csr_matrix, k: int, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """For each row of `picks`, the k most similar other rows and their similarities, best first.

    Rows are in name order. Among equals, those who come next after the person win, wrapping
    around. Where fewer than k share a pick, the rest have similarity 0 and an arbitrary row.
    """
    count = picks.shape[0]
    best, similarities = np.zeros((count, k), dtype=np.intp), np.zeros((count, k))
    pickers, counts = picks.T.tocsr(), np.diff(picks.indptr)
    for rows in blocks(count, 64, progress):
        block = jaccard((picks[rows] @ pickers).toarray(), counts[rows, None], counts)
        turn = (np.arange(rows.start, rows.stop)[:, None] + np.arange(1, count)) % count
        in_turn = np.take_along_axis(block, turn, axis=1)
        top = np.argsort(-in_turn, axis=1, kind="stable")[:, :k]
        best[rows, : top.shape[1]] = np.take_along_axis(turn, top, axis=1)
        similarities[rows, : top.shape[1]] = np.take_along_axis(in_turn, top, axis=1)
    return best, similarities
