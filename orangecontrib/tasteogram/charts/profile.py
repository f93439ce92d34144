"""A table as a vector of numbers from 0 to 1."""

import re
from itertools import combinations

import numpy as np

from orangecontrib.tasteogram.charts.fields import Field
from orangecontrib.tasteogram.i18n import _

MOST_PAIRED = 20
"""Relations are looked for among the first so many columns."""
_END = re.compile(r"(?<![a-z])(from|to|source|target|id|node|parent|child|od|do)(?![a-z])", re.I)


def features() -> dict[str, str]:
    """Each feature's name in heuristics.csv, and in the reader's words."""
    return {
        "text": _("Text columns"),
        "numeric": _("Numeric columns"),
        "yes/no": _("Yes/no columns"),
        "time": _("Time columns"),
        "links": _("Entries link to entries"),
        "determines": _("One determines another"),
        "one to one": _("Two determine each other"),
        "follows": _("One follows another smoothly"),
        "unique": _("Values are unique"),
        "two-valued": _("Two-valued columns"),
        "nominal": _("Nominal columns"),
        "continuous": _("Continuous columns"),
        "one column": _("Just one column"),
        "many columns": _("Many columns"),
    }


def profile(fields: list[Field]) -> dict[str, float]:
    vector, ends = dict.fromkeys(features(), 0.0), linked(fields)
    for field in fields:
        is_name = field in ends  # though it may be a number
        vector["text" if is_name else field.kind] += 1 / len(fields)
        vector["nominal" if is_name else field.scale] += 1 / len(fields)
        vector["unique"] += len(field.levels) / int(field.known.sum()) / len(fields)
    pairs = list(combinations(fields[:MOST_PAIRED], 2))
    for one, other in pairs:
        both = _pairs(one, other)
        ways = sum(0 < len(np.unique(side)) == len(both) for side in (both.real, both.imag))
        if ways:
            vector["determines" if ways == 1 else "one to one"] += 1 / len(pairs)
    vector["links"], vector["one column"] = float(bool(ends)), float(len(fields) == 1)
    vector["follows"] = max(
        (max(follows(*pair), follows(*pair[::-1])) for pair in pairs), default=0
    )
    vector["many columns"] = float(np.clip((len(fields) - 3) / 5, 0, 1))
    return vector


def follows(x: Field, y: Field) -> float:
    """From 0 to 1: how nearly y is a curve over x.

    Along x, the steps of noise are as large as those between any two rows (von Neumann's ratio),
    and those of a curve are next to nothing.
    """
    both = x.known & y.known
    across, up = x.values[both], y.values[both]
    are_amounts = x.kind in ("numeric", "time") and y.kind == "numeric" and x is not y
    if not are_amounts or len(up) < 6 or len(np.unique(across)) < 0.9 * len(up):
        return 0
    if len(np.unique(up)) < max(min(len(up) / 4, 100), 3):  # steps are not a curve
        return 0
    roughness = np.square(np.diff(up[np.argsort(across, kind="stable")])).mean() / (2 * up.var())
    allowed = min(0.2 + 2 / len(up), 0.35)  # few points of a curve are far apart too
    return float(np.clip(3 * (1 - roughness / allowed), 0, 1))


def linked(fields: list[Field]) -> list[Field]:
    """Two columns that name the same things, in pairs that rarely repeat; or none.

    Two columns of ages would pass for that, so numbers count only under names such as from and to.
    """
    naming = [
        field
        for field in fields[:MOST_PAIRED]
        if field.kind == "text"
        or (field.kind == "numeric" and field.is_whole and _END.search(field.name))
    ]
    names = {field: set(map(field.text, field.levels)) for field in naming}
    for one, other in combinations(naming, 2):
        a, b = names[one], names[other]
        if len(a | b) >= 4 and len(a & b) >= min(len(a), len(b)) / 3:
            pairs = _pairs(one, other)
            apart = sum(one.text(pair.real) != other.text(pair.imag) for pair in pairs)
            if apart > (one.known & other.known).sum() / 2:
                return [one, other]
    return []


def _pairs(one: Field, other: Field) -> np.ndarray:
    """The different pairs of values, each as one complex number."""
    return np.unique((one.values + 1j * other.values)[one.known & other.known])
