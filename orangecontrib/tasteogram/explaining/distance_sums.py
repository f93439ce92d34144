"""The distance between two rows of a grid, written out with their own numbers."""

from collections.abc import Iterable

import numpy as np

from orangecontrib.tasteogram.core.data.sparse import row_of
from orangecontrib.tasteogram.core.rating_similarity import Comparison
from orangecontrib.tasteogram.i18n import _

MOST_TERMS = 12


def distance_sum(comparison: Comparison, one: int, other: int) -> str:
    """For example "|5 − 4| + |2 − 2|", over what both have rated, in the order of the grid."""
    own, x = row_of(comparison.grid, one)
    its, y = row_of(comparison.grid, other)
    shared, in_own, in_its = np.intersect1d(own, its, return_indices=True)
    if not comparison.rated:
        return _of_picks(comparison, len(own), len(its), len(shared))
    x = x[in_own]
    y = y[in_its]
    if comparison.measure == "manhattan":
        return added(f"|{number(a)} − {number(b)}|" for a, b in zip(x, y))
    if comparison.measure == "euclidean":
        return "√(" + added(f"({number(a)} − {number(b)})²" for a, b in zip(x, y)) + ")"
    if comparison.measure == "cosine":
        return _one_less_cosine(x, y)
    if min(np.ptp(x), np.ptp(y)) < 1e-9:
        return _("1 − 0, as one of the two does not vary")
    text = _("Less their means, {one} and {other}: {sum}")
    sums = _one_less_cosine(x - x.mean(), y - y.mean())
    return text.format(one=number(x.mean()), other=number(y.mean()), sum=sums)


def _one_less_cosine(x: np.ndarray, y: np.ndarray) -> str:
    products = added(f"{number(a)} × {number(b)}" for a, b in zip(x, y))
    return f"1 − ({products}) / √({number(x @ x)} × {number(y @ y)})"


def _of_picks(comparison: Comparison, a: int, b: int, both: int) -> str:
    """The sum for two rows of picks, which have `a` and `b` ones, `both` in the same places."""
    n = comparison.grid.shape[1]
    differing = f"{a} + {b} − 2 × {both}"
    return {
        "manhattan": differing,
        "euclidean": f"√({differing})",
        "cosine": f"1 − {both} / √({a} × {b})",
        "pearson": f"1 − ({n} × {both} − {a} × {b}) / √({a} × {n - a} × {b} × {n - b})",
    }[comparison.measure]


def added(terms: Iterable[str]) -> str:
    found = list(terms)
    return " + ".join(found if len(found) <= MOST_TERMS else [*found[:MOST_TERMS], "…"])


def number(value: float, places: int = 2) -> str:
    """A number with so many decimals at most, and in brackets if it is below 0."""
    rounded = round(float(value), places)
    return f"(−{-rounded:g})" if rounded < 0 else f"{abs(rounded):g}"
