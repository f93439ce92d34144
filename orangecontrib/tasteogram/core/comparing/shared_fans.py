"""How alike two items are by who picked them.

Two items that a and b people picked, s of them both, have

    similarity = s / sqrt(a * b) * s / (s + SHRINKAGE)

The first term is the cosine. The second keeps one shared fan from making two items twins.
"""

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences

SHRINKAGE = 2


class SharedFans:
    """Rows of the items x items similarities; NaN where two share nobody."""

    def __init__(self, data: Preferences) -> None:
        self.data, self.fans = data, data.picks.T.tocsr()

    def shared(self, items: slice) -> np.ndarray:
        return (self.fans[items] @ self.data.picks).toarray()

    def similarities(self, items: slice) -> np.ndarray:
        shared, counts = self.shared(items), np.maximum(self.data.popularity, 1)
        cosine = shared / np.sqrt(counts[items, None] * counts)
        return np.where(shared > 0, (cosine * shared / (shared + SHRINKAGE)).round(12), np.nan)
