"""What is guessed from data that does not say it. `Preferences` itself holds only what is known.

The reader asks where it is in doubt. These guesses are for a bare matrix, and for wording.
"""

from typing import TYPE_CHECKING

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.scale import SCALE_TOPS
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names
from orangecontrib.tasteogram.i18n import _

if TYPE_CHECKING:
    from orangecontrib.tasteogram.core.preferences import Preferences

CLASS_SIZE = 100
DECK_SIZE = 500
DATES = (1e8, 5e9)
"""Times in this range are seconds since 1970. Others count something else, such as rounds."""
LONG_TAIL = 5
"""The largest count is at least so many times the usual one. The largest rating seldom is."""
ENOUGH_TO_TELL = 20
"""Among fewer ratings, most may be low by chance."""
MANY_ZEROS = 0.2
"""A share of 0s that hardly any ratings have."""


def looks_like_a_class(data: "Preferences") -> bool:
    """Whether the data is small enough to be pupils and cards. Anything larger is a *crowd*."""
    return len(data.people) <= CLASS_SIZE and len(data.items) <= DECK_SIZE


def title_columns(data: "Preferences") -> list[str]:
    """The columns that could serve as titles: the present one, and those of mostly unique text."""
    texts = [
        name
        for name, column in data.attributes.items()
        if column and isinstance(column[0], str) and len(set(column)) > len(column) / 2
    ]
    return [data.title_column, *texts]


def are_dates(times: np.ndarray) -> bool:
    known = times[np.isfinite(times)]
    earliest, latest = DATES
    return bool(len(known) and np.median(known) > earliest and np.abs(known).max() < latest)


def are_rated(values: sp.csr_matrix) -> bool:
    """A matrix with only 0s and 1s is picks, and any other is ratings."""
    return bool(((values.data != 0) & (values.data != 1)).any())


def are_the_same_names(people: Names, items: Names) -> bool:
    """Whether most names are titles too, or most titles names, as in who follows whom.

    Numbers and single letters tell nothing, as they stand for people and items alike.
    """
    shared = people.position.keys() & items.position.keys()
    telling = sum(len(name) > 1 and any(map(str.isalpha, name)) for name in shared)
    return telling > min(len(people), len(items)) / 2


def look_like_counts(numbers: np.ndarray, repeats: np.ndarray) -> bool:
    """Whether most are small and a few are large, as plays and loans are.

    `numbers` are different and sorted, and `repeats` says how often each comes.
    """
    is_positive = numbers > 0
    if not is_positive.any() or numbers[0] < 0:
        return False
    so_far = np.cumsum(repeats[is_positive])
    median_place = np.searchsorted(so_far, so_far[-1] / 2, side="right")
    usual = numbers[is_positive][median_place]
    top = numbers[-1]
    is_past_every_scale = top > SCALE_TOPS[-1]
    has_a_long_tail = usual <= max(top / LONG_TAIL, 1) < top
    return bool(is_past_every_scale or has_a_long_tail)


def check_are_ratings(values: sp.csr_matrix) -> None:
    """Refuses a matrix that would give empty or senseless lists if it were taken for ratings."""
    numbers, repeats = np.unique(values.data, return_counts=True)
    has_no_blanks = values.nnz == values.shape[0] * values.shape[1]
    if has_no_blanks and numbers[0] == 0 and repeats[0] > max(MANY_ZEROS * values.nnz, 2):
        raise Refusal(
            _(
                "This matrix has many 0s and no blanks, so everybody would have rated everything. "
                "If 0 means not rated, put NaN in its place; for counts, give matrix > 0. If 0 is "
                "a rating, give Preferences.from_matrix(matrix, rated=True)."
            )
        )
    is_telling = values.nnz >= ENOUGH_TO_TELL or numbers[-1] > SCALE_TOPS[-2]
    if is_telling and look_like_counts(numbers, repeats):
        message = _(
            "These numbers look like counts: most are small, and the largest is {top:g}. To make "
            "a pick of each, give matrix > 0. If they are ratings, give "
            "Preferences.from_matrix(matrix, rated=True)."
        )
        raise Refusal(message.format(top=numbers[-1]))
