"""What is hidden from the methods in a test. No choice here looks at a rating."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import united
from orangecontrib.tasteogram.core.preferences import Preferences, cells_of, only_entries, rows_of
from orangecontrib.tasteogram.core.settings import OneOf, Range, Settings, setting
from orangecontrib.tasteogram.core.tuning.holding_back import parted
from orangecontrib.tasteogram.i18n import _

Split = tuple[Preferences, Preferences]
"""What a method may see, and what is hidden. Both have the same people and items."""

MOST_TESTED = 1_000
"""In a split by person, only so many people, drawn anew for each try, have something hidden."""
SPLITS = OneOf.named(
    person=lambda: _("Some from each person"),
    folds=lambda: _("Each fold in turn"),
    time=lambda: _("The latest"),
)


@dataclass(frozen=True)
class Splitting(Settings):
    split: Literal["person", "folds", "time"] = setting("person", SPLITS)
    percent: int = setting(0, Range(0, 99))
    """Of each person's entries, of which at least one is hidden and one stays; or of the latest."""
    tries: int = setting(5, Range(1, 100))
    folds: int = setting(5, Range(2, 20))
    seed: int = setting(0, Range(0))

    @property
    def count(self) -> int:
        return {"person": self.tries, "folds": self.folds, "time": 1}[self.split]

    def splits(self, data: Preferences) -> Iterator[Split]:
        if (np.diff(data.values.indptr) > 1).sum() < 2:
            raise Refusal(
                _("The test needs at least two people with two or more picks or ratings.")
            )
        if self.split == "time":
            return iter([by_time(data, self.percent)])
        if self.split == "folds":
            fold = np.random.default_rng(self.seed).permutation(data.values.nnz) % self.folds
            return (parted(data, fold == number) for number in range(self.folds))
        return (by_person(data, self.percent, [self.seed, number]) for number in range(self.tries))


def by_person(data: Preferences, percent: int, seed: Any) -> Split:
    random, values = np.random.default_rng(seed), data.values
    sizes, rows = np.diff(values.indptr), rows_of(values)
    tested = random.permutation(np.flatnonzero(sizes > 1))[:MOST_TESTED]
    counts = np.zeros_like(sizes)
    counts[tested] = np.clip(sizes[tested] * percent // 100, 1, sizes[tested] - 1)
    place = np.empty(values.nnz, dtype=int)
    place[np.argsort(rows + random.random(values.nnz))] = (
        np.arange(values.nnz) - values.indptr[rows]
    )
    return parted(data, place < counts[rows])


def by_time(data: Preferences, percent: int) -> Split:
    """Hide all after one moment, so that nothing is learned from the future.

    With `percent` 0, hide each person's own latest entries instead. Those with no time stay.
    """
    values, rows = data.values, rows_of(data.values)
    times = np.zeros(values.nnz) if data.times is None else data.times[rows, values.indices].A1
    known = times != 0
    if not known.any():
        message = _(
            "The data does not say when each pick or rating was made. Give a long list with a "
            "column of times, or hide them in another way."
        )
        raise Refusal(message)
    if percent:
        hidden = known & (times > np.percentile(times[known], 100 - percent, method="lower"))
    else:
        latest = np.full(values.shape[0], -np.inf)
        np.maximum.at(latest, rows[known], times[known])
        hidden = known & (times == latest[rows])
    hidden &= np.bincount(rows, ~hidden)[rows] > 0  # nothing is known of who came only later
    if not hidden.any():
        raise Refusal(_("Nobody has both earlier and later entries. Hide them in another way."))
    return parted(data, hidden)


def by_test_data(data: Preferences, test: Preferences) -> tuple[Split, int]:
    """With the test's own people and items added; and how many of its entries `data` has too.

    Those are left out, as the methods have seen them.
    """
    if data.rated and not test.rated:
        raise Refusal(_("The data has ratings, but the test data has none. Give both alike."))
    if data.rated:
        test = replace(test, chosen_scale=data.scale, chosen_threshold=data.threshold)
    given = (test if data.rated else test.as_picks()).values.tocoo()
    people, (_own, rows) = united([data.people, test.people])
    items, (_own, columns) = united([data.items, test.items])
    if (rows >= len(data.people)).all() or (columns >= len(data.items)).all():
        message = _("The test data shares no people, or no items, with the data. Check both.")
        raise Refusal(message)
    seen = data.grown(people, items)
    hidden = sp.csr_matrix((given.data, (rows[given.row], columns[given.col])), seen.values.shape)
    new = ~np.isin(cells_of(hidden), cells_of(seen.values))
    if not new.any():
        raise Refusal(_("All of the test data is in the data too. Give what it has not seen."))
    parts = seen, seen.with_values(only_entries(hidden, new))
    return (parts[0].in_name_order(), parts[1].in_name_order()), int((~new).sum())
