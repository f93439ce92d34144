"""Saving a number for each name in a workflow, which must hold no pupil's name."""

import hashlib
from collections.abc import Mapping

from orangecontrib.tasteogram.core.names import Names


def without_names(numbers: Mapping[str, int]) -> dict[str, list[int]]:
    """The numbers in name order, under a short digest of all the names together."""
    names = Names(numbers)
    return {_digest(names): [numbers[name] for name in names.at(names.order)]}


def recalled(names: Names, saved: Mapping[str, list[int]]) -> dict[str, int]:
    """What `without_names` saved, if these are the same names."""
    return dict(zip(names.at(names.order), saved.get(_digest(names), [])))


def _digest(names: Names) -> str:
    return hashlib.sha256("\n".join(names.at(names.order)).encode()).hexdigest()[:8]
