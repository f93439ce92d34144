"""Item weights from what items are: from a pick to one of its attributes, and on to another item.

    score(person, item) = the sum over the person's picks, and over the features that a pick shares
                          with the item, of the product of their two numbers for it
                          / (√(the feature's total in the catalogue) * √(1 + the pick's raters))

That is the random walk of `walk`, with a word or an author in the place of a fan. So a rare author
counts for more than a common genre, and a rare pick says more of a person than a hit does.

`content` measures the distance to a person's mean point, which is easier to draw. This is a sum
over the picks, which is what a blend needs.
"""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.attributes import Features
from orangecontrib.tasteogram.core.data.sparse import totals
from orangecontrib.tasteogram.core.item_weights import Steps
from orangecontrib.tasteogram.core.methods.blending import in_precision
from orangecontrib.tasteogram.core.preferences import Preferences

BANDS = 10
"""A walk needs something to pass through, so numbers are put in so many equally full bands."""


class AttributeWalk(Steps):
    def __init__(self, features: Features, attributes: Sequence[str], data: Preferences) -> None:
        """It goes through these of the `features`' attributes. `data` says how rare a pick is."""
        self.names: list[str] = []
        """Each feature's name in a reason's parts, such as "Author: Teal, John"."""
        self.values: dict[str, str] = {}
        """By the name of a value or a keyword, what a sentence says, such as "Teal, John"."""
        self.words: dict[str, str] = {}
        """Likewise for the words of free texts."""
        columns = []
        for attribute in attributes:
            values, marks = _linking_values(features, attribute)
            names = [f"{attribute}: {value}" for value in values]
            self.names += names
            if kind := features.kinds.get(attribute):  # a number says little without its name
                (self.words if kind == "text" else self.values).update(zip(names, values))
            columns.append(marks)

        marks = sp.hstack(columns, "csr")
        there = sp.diags((1 + data.raters) ** -0.5) @ marks @ sp.diags(totals(marks, 0) ** -0.5)
        precision = in_precision(data.values[:0]).dtype
        super().__init__([there.tocsr().astype(precision), marks.T.tocsr().astype(precision)])

    def feature_terms(self, row: sp.csr_matrix, items: np.ndarray) -> tuple[list[str], np.ndarray]:
        """The features that a row of picks shares with the items; and what each adds to each."""
        there, _back = self.steps
        terms = self.arrivals[items].multiply(row @ there).tocsc()
        shared = np.flatnonzero(terms.getnnz(axis=0))
        return [self.names[feature] for feature in shared], terms[:, shared].toarray().T


def _linking_values(features: Features, attribute: str) -> tuple[list[str], sp.csr_matrix]:
    """An attribute's values or words that at least two items have, and items x those."""
    if attribute in features.kinds:
        own = features.of_attribute(attribute)
        values = [str(features.features[feature].value) for feature in own]
        marks = features.points[:, own]
    else:
        values, marks = _in_bands(np.array(features.data.attributes[attribute], dtype=float))
    linking = np.flatnonzero(marks.getnnz(axis=0) > 1)
    return [values[place] for place in linking], marks[:, linking]


def _in_bands(numbers: np.ndarray) -> tuple[list[str], sp.csr_matrix]:
    """What each band spans; and items x bands, with the √½ that a single value has."""
    items = np.flatnonzero(np.isfinite(numbers))
    known = numbers[items]
    tops = np.unique(np.quantile(known, np.linspace(0, 1, BANDS + 1)[1:], method="inverted_cdf"))
    bands = np.searchsorted(tops, known)
    bottoms = [known[bands == band].min() for band in range(len(tops))]
    spans = [f"{low:g}" if low == top else f"{low:g}–{top:g}" for low, top in zip(bottoms, tops)]
    marks = np.full(len(items), 0.5**0.5)
    return spans, sp.csr_matrix((marks, (items, bands)), shape=(len(numbers), len(tops)))
