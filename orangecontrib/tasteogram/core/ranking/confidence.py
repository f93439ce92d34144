"""How much confidence a predicted rating deserves.

The highest predictions are mostly for items that three people rated highly, and few want those. So
a list does not go by the prediction itself, but by two numbers from 0 to 1:

    confidence = sqrt((the item's ratings + 1) / (the most that any item has + 1))
    liking     = Φ((predicted rating - threshold) / (half the standard deviation of all ratings))

Φ is the normal distribution: liking is 1/2 at the threshold, and nears 0 below it and 1 above.
`reranking` puts the two together.

This is not the confidence of implicit-feedback ALS, which is in `methods/least_squares.py`.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from orangecontrib.tasteogram.core.preferences import Preferences


def confidence(rating_counts: np.ndarray) -> np.ndarray:
    """The confidence in each item, given how many ratings each has."""
    most = rating_counts.max(initial=0)
    return np.sqrt((rating_counts + 1) / (most + 1))


@dataclass(frozen=True)
class Liking:
    """Turns predicted ratings into the chance that the person will like each item."""

    threshold: float
    width: float
    """How far above the threshold a prediction must be for a chance of 84%."""

    @classmethod
    def of(cls, data: Preferences) -> "Liking":
        spread = data.values.data.std() if data.values.nnz else 0
        lowest, highest = data.scale
        narrowest = (highest - lowest) / 20  # all the ratings may be the same
        return cls(data.threshold, max(spread / 2, narrowest))

    def chances(self, predicted: np.ndarray) -> np.ndarray:
        return ndtr((predicted - self.threshold) / self.width)
