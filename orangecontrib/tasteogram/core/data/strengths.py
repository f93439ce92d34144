"""How much each rating speaks for what is like it. Lists are made of these *strengths*.

A pick is 1, and so is a high rating. One at the threshold is a part of that, because its owner did
choose to see the film. A lower rating is never evidence of liking: it speaks against, the lowest
the most. A blank is 0, so to a list it is a mildly low rating.
"""

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.sparse import only_entries
from orangecontrib.tasteogram.core.data.time_order import ages_of
from orangecontrib.tasteogram.core.preferences import Preferences

MIDDLING = 0.4
"""The strength of a rating at the threshold."""
LOWEST = -0.2
"""The strength of the lowest rating."""
MOST_FADED = 1e-12
"""Numbers that are far smaller are slow to multiply."""


def strengths(
    data: Preferences,
    people: np.ndarray | slice = slice(None),
    middling: float = MIDDLING,
    fade: float = 1,
) -> sp.csr_matrix:
    """These people x items, with an entry wherever `data` has one.

    An entry is multiplied by `fade` for each of its owner's steps that came after it.
    """
    result = data.values[people].copy()
    if data.rated:
        ratings = result.data
        _bottom, top = data.scale
        in_full_from = (data.threshold + top) / 2
        above = np.interp(ratings, (data.threshold, in_full_from), (middling, 1))
        below = LOWEST * lowness(data, ratings) ** 2
        result.data = np.where(below < 0, below, above)
    if fade < 1:
        result.data = result.data * np.maximum(fade ** ages_of(data, people).ages, MOST_FADED)
    return result


def interests(data: Preferences, middling: float = MIDDLING) -> sp.csr_matrix:
    """What tells which items go together: the `strengths`, without the low ratings.

    Whoever rated two films did choose to see both. But if a low rating joined them, each person
    who hates a film would recommend it a little, and thirty would outvote five who love another.
    """
    result = strengths(data, middling=middling)
    return only_entries(result, result.data > 0)


def lowness(data: Preferences, ratings: np.ndarray) -> np.ndarray:
    """How low each rating is: 0 from the threshold up, and 1 at the bottom of the scale."""
    bottom, _top = data.scale
    if data.threshold <= bottom:
        return (ratings <= data.threshold).astype(float)
    return np.interp(ratings, (bottom, data.threshold), (1, 0))
