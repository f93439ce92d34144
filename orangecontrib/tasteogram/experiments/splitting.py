"""What is hidden from the methods in a test. No choice here looks at a rating.

`by_person` is a random holdout, `by_time` a temporal split, and `by_test_data` takes a given test
set. `Splitting.splits` also does k-fold cross-validation.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data.events import entries_of_repeats, only_repeats
from orangecontrib.tasteogram.core.data.friendships import with_their_reverses
from orangecontrib.tasteogram.core.data.holdout import folds_of
from orangecontrib.tasteogram.core.data.lookup import same_items, same_people
from orangecontrib.tasteogram.core.data.sparse import (
    cells_of,
    entries_in_cells,
    only_entries,
    places_in_runs,
    rows_of,
)
from orangecontrib.tasteogram.core.data.time_order import (
    are_dated_picks,
    before_the_hidden,
    has_order,
)
from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.methods.base import Method
from orangecontrib.tasteogram.core.names import Names, distinct
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.settings import OneOf, Range, Settings, setting
from orangecontrib.tasteogram.experiments.moments import moment_text
from orangecontrib.tasteogram.i18n import _


class Split(NamedTuple):
    """Both have the same people. `hidden` has the items of `seen`, and may have more after them."""

    seen: Preferences
    """What a method may see."""
    hidden: Preferences
    strangers: int = 0
    """So many people are not tested, because nothing of theirs is left to be seen."""
    undated: int = 0
    """So many entries are in neither part, because they could be from any time."""
    repeated: int = 0
    """So many entries of the test data are left out, because the methods have seen them."""
    moment: str = ""
    """The moment after which everything is hidden, in words; or ""."""


MOST_TESTED = 1_000
"""In a split by person, only so many people, drawn anew for each try, have something hidden."""
USUAL_SHARE = 20
"""The percentage that is hidden by default."""
Kind = Literal["person", "folds", "time"]
SPLITS = OneOf(
    (None, "person", "folds", "time"),
    {
        None: lambda: _("What suits the data"),
        "person": lambda: _("Some from each person"),
        "folds": lambda: _("Each fold in turn"),
        "time": lambda: _("The latest"),
    },
)


@dataclass(frozen=True)
class Splitting(Settings):
    """How to split the data. What is None is settled by `suited`, which comes before `splits`."""

    split: Kind | None = setting(None, SPLITS)
    percent: int | None = setting(None, Range(0, 99, also=(None,)))
    """How much to hide. In a split by person, at least one entry is hidden, and one stays."""
    tries: int = setting(5, Range(1, 100))
    folds: int = setting(5, Range(2, 20))
    seed: int = setting(0, Range(0))
    after: float | None = None
    """A test by time hides all after this moment, and not a share."""

    def suited(self, data: Preferences, methods: Iterable[Method], usual: "Splitting") -> Self:
        """These settings, with what was left open settled to suit the data and the methods.

        Where order counts the split is by time, as a random one would show the methods what came
        later. Otherwise it is the `usual` one.
        """
        asks_for_order = any(method.goes_by_order for method in methods) and has_order(data)
        split = self.split
        if split is None:
            split = "time" if are_dated_picks(data) or asks_for_order else usual.split
        if self.percent is not None or self.after is not None:
            percent = self.percent
        elif split != "time":
            percent = usual.percent
        elif self.split == "time" or _can_be_cut(data):
            percent = USUAL_SHARE
        else:
            percent = 0  # people came one after another, as to a shop: each has their own latest
        return replace(self, split=split, percent=percent)

    @property
    def count(self) -> int:
        """How many `splits` there are."""
        if self.split == "time":
            return 1
        return self.folds if self.split == "folds" else self.tries

    def splits(self, data: Preferences) -> Iterator[Split]:
        """The data cut into what is learned from and what is hidden, once for each try."""
        if (data.entry_counts > 1).sum() < 2:
            raise Refusal(
                _("The test needs at least two people with two or more picks or ratings.")
            )
        percent = self.percent or 0
        if self.split == "time":
            return iter([by_time(data, percent, self.after)])
        if self.split == "folds":
            fold = folds_of(data, self.folds, np.random.default_rng(self.seed))
            return (_split(data, fold == number) for number in range(self.folds))
        return (by_person(data, percent, [self.seed, number]) for number in range(self.tries))


def by_person(data: Preferences, percent: int, seed: Any) -> Split:
    """Hide a share of each person's entries, drawn by lot."""
    random = np.random.default_rng(seed)
    sizes = data.entry_counts
    tested = random.permutation(np.flatnonzero(sizes > 1))[:MOST_TESTED]
    to_hide = np.zeros_like(sizes)
    to_hide[tested] = np.clip(sizes[tested] * percent // 100, 1, sizes[tested] - 1)

    # Adding a fraction to each entry's row shuffles the entries within each row.
    rows = rows_of(data.values)
    shuffled = np.argsort(rows + random.random(len(rows)))
    places = np.empty(len(rows), dtype=int)
    places[shuffled] = places_in_runs(rows)
    return _split(data, places < to_hide[rows])


def _times_of(data: Preferences) -> np.ndarray:
    return np.full(data.values.nnz, np.nan) if data.times is None else data.at_entries(data.times)


def _moment_before(times: np.ndarray, percent: int) -> float:
    """The moment that has this percentage of the times after it."""
    return float(np.nanpercentile(times, 100 - percent, method="lower"))


def _can_be_cut(data: Preferences) -> bool:
    """Whether the usual moment has entries of at least two people on both sides of it."""
    times = _times_of(data)
    people = rows_of(data.values)
    moment = _moment_before(times, USUAL_SHARE)
    return len(np.intersect1d(people[times <= moment], people[times > moment])) >= 2


def by_time(data: Preferences, percent: int, after: float | None = None) -> Split:
    """A temporal split: hide all after one moment, `after` or the one before the latest `percent`.

    With neither, hide each person's own latest entries instead. Of the people who came later, not
    even a name is seen. The catalogue stays whole, as what nobody has picked yet is a cold start.
    Entries go by their first times, so picking something again is never a hit.
    """
    times = _times_of(data)
    dated = ~np.isnan(times)
    if not dated.any():
        message = _(
            "The data does not say when each pick or rating was made. Give a long list with a "
            "column of times, or hide them in another way."
        )
        raise Refusal(message)
    data = data.with_values(only_entries(data.values, dated))
    times = times[dated]
    if after is None and percent:
        after = _moment_before(times, percent)
    if after is not None:
        _check_moment(after, times)
        later = times > after
        data = data.before(np.full(len(data.people), np.nextafter(after, np.inf)))
    else:
        rows = rows_of(data.values)
        latest = np.full(len(data.people), -np.inf)
        np.maximum.at(latest, rows, times)
        later = times == latest[rows]
        data = before_the_hidden(data, later)
    split = _split(data, later)
    if not split.hidden.values.nnz:
        raise Refusal(_("Nobody has both earlier and later entries. Hide them in another way."))
    # Where the items are people, everyone is in the catalogue, and must keep their place.
    people = None if data.items_are_people else np.flatnonzero(split.seen.values.getnnz(axis=1))
    return Split(
        split.seen.select(people),
        split.hidden.select(people),
        split.strangers,
        undated=int((~dated).sum()),
        moment="" if after is None else moment_text(after, times),
    )


def _check_moment(after: float, times: np.ndarray) -> None:
    if not times.min() <= after < times.max():
        message = _(
            "The data runs from {first} to {last}, so it cannot be cut at {moment}. "
            "Choose a moment in between, or hide entries in another way."
        )
        raise Refusal(
            message.format(
                first=moment_text(times.min(), times),
                last=moment_text(times.max(), times),
                moment=moment_text(after, times),
            )
        )


def by_test_data(data: Preferences, test: Preferences) -> Split:
    """`data` is seen just as it is. People and items are matched by their ids or their names."""
    if data.rated and not test.rated:
        raise Refusal(_("The data has ratings, but the test data has none. Give both alike."))
    if data.rated:
        test = replace(test, chosen_scale=data.scale, chosen_threshold=data.threshold)
    given = (test if data.rated else test.as_picks()).values.tocoo()
    rows = same_people(data, test)
    columns = same_items(data, test)
    if (rows < 0).all() or (columns < 0).all():
        message = _("The test data shares no people, or no items, with the data. Check both.")
        raise Refusal(message)

    # Items that only the test data has get columns after the data's own.
    new = np.flatnonzero(columns < 0)
    columns[new] = len(data.items) + np.arange(len(new))
    wider = data.grown(data.people, Names(distinct([*data.items, *test.items.at(new)])))
    has_been_seen = (rows >= 0) & (data.entry_counts[rows] > 0)
    is_known = has_been_seen[given.row]
    where = rows[given.row[is_known]], columns[given.col[is_known]]
    hidden = sp.csr_matrix((given.data[is_known], where), wider.values.shape)
    unseen = entries_in_cells(wider.values, cells_of(hidden)) < 0
    if not unseen.any():
        raise Refusal(_("All of the test data is in the data too. Give what it has not seen."))
    return Split(
        data,
        wider.with_values(only_entries(hidden, unseen)),
        strangers=len(np.unique(given.row[~is_known])),
        repeated=int((~unseen).sum()),
    )


def _split(data: Preferences, hidden: np.ndarray) -> Split:
    """Hide these entries, with all that would tell of them.

    Someone who has nothing left is a *stranger*, and is not tested: only a list that is the same
    for everyone could serve them.
    """
    rows = rows_of(data.values)
    hidden = with_their_reverses(data, hidden)
    is_stranger = np.bincount(rows, ~hidden)[rows] == 0
    seen = data.with_values(only_entries(data.values, ~hidden))
    times = None
    repeats = None
    if data.repeats is not None:
        repeats = only_repeats(data.repeats, entries_of_repeats(seen.values, data.repeats) >= 0)
    if data.times is not None:
        times = only_entries(data.times, entries_in_cells(seen.values, cells_of(data.times)) >= 0)
    return Split(
        # A count takes in later picks too.
        replace(seen, times=times, repeats=repeats, counts=None, repeat_counts=None),
        data.with_values(only_entries(data.values, hidden & ~is_stranger)),
        strangers=len(np.unique(rows[is_stranger])),
    )
