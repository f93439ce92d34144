"""Which columns of a table are worth plotting."""

import re
from collections import Counter
from itertools import combinations

import numpy as np

from orangecontrib.tasteogram.charts.fields import Field, recognised
from orangecontrib.tasteogram.charts.profile import follows, linked

MOST_CHOICES = 5
MOST_COMPARED = 40
MOST_ROWS = 3_000
FEW = 3
"""A table's columns, if it has only so many, are plotted together."""
WEAKEST = 0.12
BINS = 5
_NAMES_A_THING = re.compile(
    r"(^|[^a-z])(ids?|key|index|code|isbn|user|person|customer|item|movie|product|member.?number)$"
)


def is_identifier(field: Field, others: list[Field]) -> bool:
    """It only tells rows, or people or things, apart: by its cells, or by its name as well."""
    count, levels = int(field.known.sum()), field.levels
    if field.kind == "text":
        return len(levels) > 60 or (len(levels) == count and any("/" in t for t in field.labels))
    if field.kind != "numeric" or not field.is_whole:
        return False
    name = re.sub("(?<=[a-z])(?=[A-Z])", " ", field.name).casefold()
    if _NAMES_A_THING.search(name) and (len(levels) > 7 or len(levels) == count):
        return True
    counts_rows = len(levels) == count == levels[-1] - levels[0] + 1 and levels[0] in (0, 1)
    is_needed = len(others) <= 2 or any(follows(field, other) for other in others)
    return counts_rows and not is_needed


def worth_plotting(fields: list[Field], target: str = "") -> list[list[str]]:
    """A few choices of columns, the best first: those that tell the most about each other."""
    rows = slice(None, None, -(-len(fields[0].values) // MOST_ROWS) or 1) if fields else slice(0)
    fields = [recognised(field) for field in fields if len(field.levels) > 1]
    ends = linked(fields)
    kept = [f for f in fields if f not in ends and not is_identifier(f, fields)] or fields
    kept = sorted(kept, key=lambda field: field.name != target)[:MOST_COMPARED]
    choices = [ends] * bool(ends) + [kept] * (0 < len(kept) == len(fields) <= FEW)
    sampled = [field.where(rows) for field in kept]
    bins = [_binned(field) for field in sampled]
    worth = {}
    for a, b in combinations(range(len(kept)), 2):
        strength = _association(bins[a], bins[b])
        if follows(sampled[a], sampled[b]) or follows(sampled[b], sampled[a]):
            strength = 1
        elif strength > 0.98:  # one says the other in other words
            strength = 0.1
        worth[a, b] = strength * (1.5 if kept[a].name == target else 1)
    used = Counter[int]()
    for pair in sorted(worth, key=lambda pair: -worth[pair]):
        if worth[pair] > WEAKEST and max(used[each] for each in pair) < 2:
            used.update(pair)
            choices.append([kept[each] for each in pair])
    choices += [
        [field] for field in kept if field.kind != "text" or len(field.levels) < field.known.sum()
    ]
    names = dict.fromkeys(tuple(f.name for f in fields if f in choice) for choice in choices)
    return [list(choice) for choice in names][:MOST_CHOICES]


def _binned(field: Field) -> np.ndarray:
    """A number from 0 for each row; -1 where it is missing."""
    values = field.values[field.known]
    if field.scale == "continuous" and len(values):
        values = np.searchsorted(np.quantile(values, np.arange(1, BINS) / BINS), values)
    bins = np.full(len(field.values), -1)
    bins[field.known] = np.unique(values, return_inverse=True)[1]
    return bins


def _association(one: np.ndarray, other: np.ndarray) -> float:
    """Cramér's V, less what chance would give (Bergsma, 2013)."""
    both = (one >= 0) & (other >= 0)
    counts = np.zeros((one.max(initial=0) + 1, other.max(initial=0) + 1))
    np.add.at(counts, (one[both], other[both]), 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    total, free = counts.sum(), np.array(counts.shape) - 1
    if free.min() < 1 or total <= free.max() + 1:
        return 0
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / total
    beyond = (np.square(counts - expected) / expected).sum() / total - free.prod() / (total - 1)
    return float(np.sqrt(max(beyond, 0) / (free - free**2 / (total - 1)).min()))
