"""Which columns of a table are worth plotting."""

import math
import re
from collections import Counter
from itertools import combinations

import numpy as np

from orangecontrib.tasteogram.charts.fields import MOST_CODES, Field, varying_fields
from orangecontrib.tasteogram.charts.profile import follows, link_ends

MOST_CHOICES = 5
MOST_COMPARED = 40
MOST_ROWS = 3_000
MOST_CATEGORIES = 60
FEW_COLUMNS = 3
"""A table that has only so many columns is plotted whole."""
WEAKEST = 0.12
"""A pair of columns is worth plotting if its association is stronger than this."""
BINS = 5
_NAMES_A_THING = re.compile(
    r"(^|[^a-z])(ids?|key|index|code|isbn|user|person|customer|item|movie|product|member.?number)$"
)


def worth_plotting(fields: list[Field], target: str = "") -> list[list[str]]:
    """Suggest a few sets of columns, by their names, with the best set first.

    The two ends of links come first, then a small table as a whole, then the pairs of columns
    that tell the most about each other, and last single columns. The `target` is preferred.
    """
    fields = varying_fields(fields)
    ends = link_ends(fields)
    telling = [field for field in fields if field not in ends and not is_identifier(field, fields)]
    target_first = sorted(telling or fields, key=lambda field: field.name != target)
    compared = target_first[:MOST_COMPARED]

    choices = []
    if ends:
        choices.append(ends)
    if compared and len(compared) == len(fields) <= FEW_COLUMNS:
        choices.append(compared)
    choices += _best_pairs(compared, target)
    choices += [[field] for field in compared if field.kind != "text" or field.has_repeats]

    in_table_order = [tuple(field.name for field in fields if field in each) for each in choices]
    without_repeats = dict.fromkeys(in_table_order)
    return [list(names) for names in without_repeats][:MOST_CHOICES]


def is_identifier(field: Field, all_fields: list[Field]) -> bool:
    """Say whether a column only tells rows, people or things apart, and so makes no chart."""
    levels = field.levels
    if field.kind == "text":
        are_addresses = not field.has_repeats and any("/" in label for label in field.labels)
        return len(levels) > MOST_CATEGORIES or are_addresses
    if field.kind != "numeric" or not field.is_whole:
        return False
    header = re.sub("(?<=[a-z])(?=[A-Z])", " ", field.name).casefold()  # userId gives user id
    if _NAMES_A_THING.search(header) and (len(levels) > MOST_CODES or not field.has_repeats):
        return True
    has_no_gaps = len(levels) == levels[-1] - levels[0] + 1
    numbers_the_rows = not field.has_repeats and has_no_gaps and levels[0] in (0, 1)
    if not numbers_the_rows:
        return False
    # Such numbers may still be the axis that another column is to be plotted along.
    is_axis = len(all_fields) <= 2 or any(follows(field, other) for other in all_fields)
    return not is_axis


def _best_pairs(fields: list[Field], target: str) -> list[list[Field]]:
    """Give the pairs that are worth plotting, the best first, with no column in more than two."""
    worth = _worth_of_pairs(fields, target)
    times_used: Counter[int] = Counter()
    pairs = []
    for first, second in sorted(worth, key=lambda pair: -worth[pair]):
        if worth[first, second] > WEAKEST and times_used[first] < 2 and times_used[second] < 2:
            times_used.update((first, second))
            pairs.append([fields[first], fields[second]])
    return pairs


def _worth_of_pairs(fields: list[Field], target: str) -> dict[tuple[int, int], float]:
    """Say how much each two columns tell about each other, by their positions in `fields`."""
    sampled = [_evenly_sampled(field) for field in fields]
    bins = [_binned(field) for field in sampled]
    worth = {}
    for first, second in combinations(range(len(fields)), 2):
        strength = _association(bins[first], bins[second])
        if follows(sampled[first], sampled[second]) or follows(sampled[second], sampled[first]):
            strength = 1
        elif strength > 0.98:  # one only says the other in other words
            strength = 0.1
        if fields[first].name == target:  # it is the first column, so never the second of a pair
            strength *= 1.5
        worth[first, second] = strength
    return worth


def _evenly_sampled(field: Field) -> Field:
    every = math.ceil(len(field.values) / MOST_ROWS)
    return field.where(slice(None, None, every))


def _binned(field: Field) -> np.ndarray:
    """Number each row's category from 0, with -1 for a missing cell.

    Amounts are first put in `BINS` categories of about equal size.
    """
    values = field.values[field.known]
    if field.scale == "continuous" and len(values):
        edges = np.quantile(values, np.arange(1, BINS) / BINS)
        values = np.searchsorted(edges, values)
    _categories, numbers = np.unique(values, return_inverse=True)
    bins = np.full(len(field.values), -1)
    bins[field.known] = numbers
    return bins


def _association(one: np.ndarray, other: np.ndarray) -> float:
    """Give Cramér's V of two binned columns, less what chance would give (Bergsma, 2013)."""
    # Count the rows for each two categories, and drop the categories that then have none.
    both_known = (one >= 0) & (other >= 0)
    counts = np.zeros((one.max(initial=0) + 1, other.max(initial=0) + 1))
    np.add.at(counts, (one[both_known], other[both_known]), 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    total = counts.sum()
    freedom = np.array(counts.shape) - 1  # the degrees of freedom of each column
    if freedom.min() < 1 or total <= freedom.max() + 1:
        return 0

    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / total
    phi_squared = (np.square(counts - expected) / expected).sum() / total
    beyond_chance = max(phi_squared - freedom.prod() / (total - 1), 0)
    corrected_freedom = freedom - freedom**2 / (total - 1)
    return float(np.sqrt(beyond_chance / corrected_freedom.min()))
