"""How alike two items are by who picked them.

Two items that a and b people picked, s of them both, have

    cosine       similarity = s / sqrt(a * b) * s / (s + SHRINKAGE)
    euclidean    similarity = 1 / (1 + sqrt(a + b - 2 s))

The cosine's second term keeps one shared fan from making two items twins. The last root is the
plain distance between two columns of ones and zeros, so any two that few picked are near.
"""

from typing import Literal

import numpy as np

from orangecontrib.tasteogram.core.preferences import Preferences

FanMeasure = Literal["cosine", "euclidean"]
SHRINKAGE = 2


class SharedFans:
    """Rows of the items x items similarities; NaN where there is nothing to go by."""

    def __init__(self, data: Preferences, measure: FanMeasure = "cosine") -> None:
        self.data = data
        self.measure = measure
        self.fans = data.picks.T.tocsr()

    def shared(self, items: slice) -> np.ndarray:
        """These items x all items: how many people picked both."""
        return (self.fans[items] @ self.data.picks).toarray()

    def similarities(self, items: slice) -> np.ndarray:
        """These items' similarity to every item, by their fans; NaN where there is none.

        A cosine that rests on few shared fans is shrunk towards 0.
        """
        shared = self.shared(items)
        a = self.data.popularity[items, None]
        b = self.data.popularity
        if self.measure == "euclidean":
            return np.where(a * b > 0, 1 / (1 + np.sqrt(a + b - 2 * shared)), np.nan)
        cosine = shared / np.sqrt(np.maximum(a * b, 1))
        return np.where(shared > 0, (cosine * shared / (shared + SHRINKAGE)).round(12), np.nan)

    def working(self, item: int, other: int, shared: int) -> str:
        """The similarity's sum, with the numbers of two items."""
        a, b = self.data.popularity[[item, other]]
        if self.measure == "euclidean":
            return f"1 / (1 + √({a} + {b} − 2 × {shared}))"
        return f"{shared} / √({a} × {b}) × {shared} / ({shared} + {SHRINKAGE})"
