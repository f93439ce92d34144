"""Saving a number for each name in a workflow, which must hold no pupil's name."""

import hashlib
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import comb

from orangecontrib.tasteogram.core.names import Names, name_key

MOST_TRIES = 50_000
"""Enough to find which four of a class of 32 are new."""


def without_names(numbers: Mapping[str, int]) -> dict[str, list[int]]:
    """The numbers in name order, under a short digest of all the names together."""
    names = sorted(numbers, key=name_key)
    return {_digest(names): [numbers[name] for name in names]}


def recalled(names: Names, saved: Mapping[str, list[int]]) -> dict[str, int]:
    """What `without_names` saved, if these are the same names, or those and a few more."""
    ordered = names.at(names.order)
    for digest, numbers in saved.items():
        if 0 < len(numbers) <= len(names) and comb(len(names), len(numbers)) <= MOST_TRIES:
            for earlier in combinations(ordered, len(numbers)):
                if _digest(earlier) == digest:
                    return dict(zip(earlier, numbers))
    return {}


def _digest(names: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(names).encode()).hexdigest()[:8]
