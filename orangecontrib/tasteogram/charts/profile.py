"""A table as a vector of numbers from 0 to 1."""

import re
from itertools import combinations

import numpy as np

from orangecontrib.tasteogram.charts.fields import Field
from orangecontrib.tasteogram.i18n import _

MOST_PAIRED = 20
"""Relations are looked for among the first so many columns."""
_END_OF_LINK = re.compile(
    r"(?<![a-z])(from|to|source|target|id|node|parent|child|od|do)(?![a-z])", re.I
)


def features() -> dict[str, str]:
    """Give each feature's name for the user, by its name in heuristics.csv."""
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
    """Measure each of the `features`. Most are a share of the columns, or of their pairs."""
    vector = dict.fromkeys(features(), 0.0)
    ends = link_ends(fields)
    for field in fields:
        is_name = field in ends  # though it may be a number
        vector["text" if is_name else field.kind] += 1 / len(fields)
        vector["nominal" if is_name else field.scale] += 1 / len(fields)
        vector["unique"] += len(field.levels) / field.known_count / len(fields)

    pairs = list(combinations(fields[:MOST_PAIRED], 2))
    for one, other in pairs:
        forwards, backwards = _determines_each_way(one, other)
        if forwards and backwards:
            vector["one to one"] += 1 / len(pairs)
        elif forwards or backwards:
            vector["determines"] += 1 / len(pairs)
        vector["follows"] = max(vector["follows"], follows(one, other), follows(other, one))

    vector["links"] = 1.0 if ends else 0.0
    vector["one column"] = 1.0 if len(fields) == 1 else 0.0
    # It grows from nothing at three columns to the full at eight.
    vector["many columns"] = float(np.clip((len(fields) - 3) / 5, 0, 1))
    return vector


def _determines_each_way(one: Field, other: Field) -> tuple[bool, bool]:
    """Say whether a value of `one` always comes with the same value of `other`, and the reverse.

    That is so if it has as many different values as there are different pairs.
    """
    firsts, seconds = _different_pairs(one, other)
    pairs = len(firsts)
    if pairs == 0:
        return False, False
    return len(np.unique(firsts)) == pairs, len(np.unique(seconds)) == pairs


def follows(x: Field, y: Field) -> float:
    """Say from 0 to 1 how nearly y is a curve over x.

    Sort the rows by x, and look at the steps of y. Those of noise are as large as the difference
    between any two rows (von Neumann's ratio is 1), and those of a curve are next to nothing.
    """
    if x is y or x.kind not in ("numeric", "time") or y.kind != "numeric":
        return 0
    both_known = x.known & y.known
    across = x.values[both_known]
    up = y.values[both_known]
    points = len(up)
    if points < 6 or len(np.unique(across)) < 0.9 * points:  # a curve has one y for each x
        return 0
    fewest_heights = max(min(points / 4, 100), 3)
    if len(np.unique(up)) < fewest_heights:  # a staircase is not a curve
        return 0
    steps = np.diff(up[np.argsort(across, kind="stable")])
    roughness = np.square(steps).mean() / (2 * up.var())
    allowed = min(0.2 + 2 / points, 0.35)  # few points of a curve are far apart too
    # It gives 1 up to two thirds of the allowed roughness, and then falls to 0.
    return float(np.clip(3 * (1 - roughness / allowed), 0, 1))


def link_ends(fields: list[Field]) -> list[Field]:
    """Find two columns that hold the two ends of links, as in a network. Or else give none."""
    candidates = [field for field in fields[:MOST_PAIRED] if _may_hold_names(field)]
    names = {field: {field.text(level) for level in field.levels} for field in candidates}
    for one, other in combinations(candidates, 2):
        if _name_the_same_things(names[one], names[other]) and _are_mostly_new_links(one, other):
            return [one, other]
    return []


def _may_hold_names(field: Field) -> bool:
    """Two columns of ages would pass for links, so numbers count only under a header like From."""
    if field.kind == "numeric":
        return field.is_whole and _END_OF_LINK.search(field.name) is not None
    return field.kind == "text"


def _name_the_same_things(one: set[str], other: set[str]) -> bool:
    """Say whether there are a few names in all, and a third of the smaller set is in both."""
    return len(one | other) >= 4 and len(one & other) >= min(len(one), len(other)) / 3


def _are_mostly_new_links(start: Field, end: Field) -> bool:
    """Say whether most rows join two different things, in a pair that no earlier row has."""
    starts, ends = _different_pairs(start, end)
    links = sum(start.text(first) != end.text(second) for first, second in zip(starts, ends))
    rows = int(np.count_nonzero(start.known & end.known))
    return links > rows / 2


def _different_pairs(one: Field, other: Field) -> tuple[np.ndarray, np.ndarray]:
    """Give the two sides of each different pair of values that some row has."""
    # As complex numbers, pairs are much quicker for `np.unique` than as rows of a matrix.
    pairs = one.values + 1j * other.values
    different = np.unique(pairs[one.known & other.known])
    return different.real, different.imag
