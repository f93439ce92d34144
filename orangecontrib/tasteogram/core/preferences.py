"""The one data model: who picked, or rated, what."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.data import guessing
from orangecontrib.tasteogram.core.data.events import (
    Events,
    entries_of_repeats,
    events_of,
    only_repeats,
)
from orangecontrib.tasteogram.core.data.scale import Scale, middle_of, scale_of
from orangecontrib.tasteogram.core.data.sparse import (
    at_entries,
    ones_at_entries,
    only_entries,
    row_of,
    rows_of,
    stored_entries,
)
from orangecontrib.tasteogram.core.errors import QuotingRefusal, Refusal
from orangecontrib.tasteogram.core.names import Names, distinct, in_own_type
from orangecontrib.tasteogram.i18n import _

Column = tuple[str, ...] | tuple[float, ...]
"""An attribute of every item: all text ("" if unknown) or all numbers (NaN if unknown)."""


class RowIds(NamedTuple):
    """By name, the numbers by which other tables know the same person's, or item's, row."""

    people: dict[str, int]
    items: dict[str, int]


@dataclass(frozen=True, eq=False, repr=False)
class Preferences:
    """People x items, in the order in which they were given. Make one with `from_matrix`.

    `values` stores an entry for each pick (1) or, if `rated`, for each rating, 0 included.
    """

    people: Names
    items: Names
    values: sp.csr_matrix
    rated: bool = False
    chosen_threshold: float | None = None
    chosen_scale: Scale | None = None
    pictures: tuple[str, ...] = ()
    """For each item an absolute path, an http(s) link or ""; or empty if there are none."""
    attributes: Mapping[str, Column] = field(default_factory=dict)
    ids: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Numbers or codes by which other tables know the items. They say nothing about an item."""
    title_column: str = "Title"
    notes: tuple[str, ...] = ()
    """What a teacher should know about how the data was read."""
    absent: tuple[str, ...] = ()
    """Those on a class list who have not answered. They get worksheets, but are in no result."""
    times: sp.csr_matrix | None = None
    """People x items: when each entry was made, where a long list says so; dates are in seconds."""
    repeats: sp.csr_matrix | None = None
    """When each pick was made again, with an entry for each time. See `data.events`."""
    counts: sp.csr_matrix | None = None
    """People x items: how often each pick was made, if not always once. No method goes by it."""
    repeat_counts: sp.csr_matrix | None = None
    """Beside each of the `repeats`, how much of the count is its own, if that is not always 1."""
    person_ids: Mapping[str, str] | None = None
    """By name, the id that a person came with, if they had one beside the name."""
    text_ids: tuple[str, ...] = ()
    """Has "people" or "items" if their ids came as text, although they may look like numbers."""
    row_ids: RowIds = field(default_factory=lambda: RowIds({}, {}))
    class_key: str = ""
    """Decides who is which animal. It is the class's own, and stays as more answers come in."""
    items_are_people: bool = False
    """Whether it says who follows, or knows, whom. That is settled where the data comes in."""
    mutual: bool = False
    """Whether, if so, each link goes both ways, and is one link that is stored twice."""

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        people: Iterable[object] | None = None,
        items: Iterable[object] | None = None,
        **details: Any,
    ) -> "Preferences":
        """Take a people x items matrix. Data with only 0 and 1 is picks; other data is ratings.

        Args:
            matrix: dense, sparse or a DataFrame. "Not rated" is NaN, or absent from a sparse one.
            people: a name for each row; by default a frame's labels, or else 1, 2, 3...
            items: a title for each column; likewise.
            details: any other fields of `Preferences`. With `rated=True`, any numbers are ratings.

        Returns:
            The data, in the matrix's order.

        Raises:
            Refusal: if the numbers look like counts, or their 0s like blanks; if a rating is
                infinite; or if the names do not fit the matrix.
        """
        if hasattr(matrix, "columns") and hasattr(matrix, "to_numpy"):
            people = matrix.index if people is None else people
            items = matrix.columns.get_level_values(-1) if items is None else items
            matrix = _numbers_in(matrix)
        values = stored_entries(matrix)
        if not np.isfinite(values.data).all():
            raise Refusal(_("A rating is infinite. Replace it with a number, or leave it empty."))
        if "rated" not in details:
            details["rated"] = guessing.are_rated(values)
            if details["rated"] and "chosen_scale" not in details:
                guessing.check_are_ratings(values)
        if not details["rated"]:
            values.eliminate_zeros()
        for array in (values.data, values.indices, values.indptr):
            array.flags.writeable = False

        people, are_people_text = _names(people, count=values.shape[0])
        items, are_items_text = _names(items, count=values.shape[1])
        is_text = {"people": are_people_text, "items": are_items_text}
        details.setdefault("text_ids", tuple(side for side in is_text if is_text[side]))
        if "items_are_people" not in details:
            details["items_are_people"] = guessing.are_the_same_names(people, items)
        return cls(people, items, values, **details)

    @classmethod
    def from_picks(
        cls, picks: Mapping[str, Iterable[str]], items: Iterable[str] | None = None, **details: Any
    ) -> "Preferences":
        """Take each person's titles. `items` lists all titles, those that nobody picked too."""
        chosen = [dict.fromkeys(titles) for titles in picks.values()]
        if items is None:
            items = dict.fromkeys(title for titles in chosen for title in titles)
        names = Names.of(items)
        columns = [names.position[title] for titles in chosen for title in titles]
        starts = np.cumsum([0, *map(len, chosen)])
        shape = (len(chosen), len(names))
        matrix = sp.csr_matrix((np.ones(len(columns)), columns, starts), shape=shape)
        return cls.from_matrix(matrix, picks, names, **details)

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each pick or rating, which `read` takes back.

        After `person` and `item` it has those of `rating`, `count`, `time`, `person_id` and
        `item_id` that the data has. A pick that was made at several times has a row for each.
        """
        import pandas as pd

        entries, times = self.events
        people = rows_of(self.values)[entries]
        items = self.values.indices[entries]
        columns: dict[str, Any] = {"person": self.people.at(people), "item": self.items.at(items)}
        if self.rated:
            columns["rating"] = self.values.data[entries]
        if self.counts is not None:
            columns["count"] = self.counts_of_events()
        if self.times is not None:
            are_dates = guessing.are_dates(times)
            columns["time"] = pd.to_datetime(times, unit="s") if are_dates else times
        if self.person_ids:
            columns["person_id"] = self.given_person_ids[people].tolist()
        if self.ids:
            columns["item_id"] = self.given_item_ids[items].tolist()
        return pd.DataFrame(columns)

    @property
    def events(self) -> Events:
        """Each entry with its time, and after those the repeats."""
        return events_of(self.values, self.times, self.repeats)

    def counts_of_events(self) -> np.ndarray:
        """How much of its pick's count each of the `events` has."""
        totals = np.ones(self.values.nnz) if self.counts is None else self.at_entries(self.counts)
        if self.repeats is None:
            return totals
        entries = entries_of_repeats(self.values, self.repeats)
        later = np.ones(len(entries)) if self.repeat_counts is None else self.repeat_counts.data
        is_kept = entries >= 0
        # The first time has what the repeats leave of the total.
        firsts = totals - np.bincount(entries[is_kept], later[is_kept], len(totals))
        return np.append(firsts, later[is_kept])

    def before(self, moments: np.ndarray) -> "Preferences":
        """The data without each person's repeats from their moment on.

        The counts go too, as they would tell of those repeats.
        """
        repeats = self.repeats
        if repeats is not None:
            repeats = only_repeats(repeats, repeats.data < moments[rows_of(repeats)])
        return replace(self, repeats=repeats, counts=None, repeat_counts=None)

    def at_entries(self, grid: sp.csr_matrix) -> np.ndarray:
        """What `times` or `counts` has for each of the entries of `values`; NaN if nothing."""
        return at_entries(self.values, grid)

    @cached_property
    def given_person_ids(self) -> np.ndarray:
        """What the source knows each person by: an id or else the name, in its own type."""
        ids = self.person_ids or {}
        return in_own_type([ids.get(name, name) for name in self.people], "people" in self.text_ids)

    @cached_property
    def given_item_ids(self) -> np.ndarray:
        """What the source knows each item by: the first of its `ids`, or None; else the title."""
        return in_own_type(next(iter(self.ids.values()), self.items), "items" in self.text_ids)

    def __repr__(self) -> str:
        kind = "ratings" if self.rated else "picks"
        people, items = self.values.shape
        return f"<Preferences: {people} people, {items} items, {self.values.nnz} {kind}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Preferences) and self._contents() == other._contents()

    def _contents(self) -> tuple[object, ...]:
        """All that must be the same for two sets of data to be equal, in a form that compares."""
        arrays = (self.values.indptr, self.values.indices, self.values.data)
        return (
            (self.people, self.items, self.rated, self.scale, self.threshold, self.pictures),
            [array.astype(float).tobytes() for array in arrays],
            (self.title_column, dict(self.ids), self.absent),
            repr(dict(self.attributes)),  # as text, NaN equals NaN
        )

    @property
    def ratings(self) -> sp.csr_matrix | None:
        return self.values if self.rated else None

    @cached_property
    def scale(self) -> Scale:
        """The ends of the rating scale."""
        if not self.rated:
            return 0.0, 1.0
        return self.chosen_scale or scale_of(self.values.data)

    @property
    def threshold(self) -> float:
        """A rating above this counts as a pick: the middle of the scale, unless one was chosen."""
        if self.rated and self.chosen_threshold is not None:
            return self.chosen_threshold
        return middle_of(self.scale)

    @cached_property
    def picks(self) -> sp.csr_matrix:
        """People x items, with 1.0 for each pick."""
        if not self.rated:
            return self.values
        picks = self.values.copy()
        picks.data = (picks.data > self.threshold).astype(float)
        picks.eliminate_zeros()
        return picks

    @cached_property
    def selves(self) -> np.ndarray | None:
        """Where people pick people: for each item, the person who it is, or -1. Otherwise None."""
        return self.people.match(self.items) if self.items_are_people else None

    @cached_property
    def seen(self) -> sp.csr_matrix:
        """People x items, with an entry for what may not be recommended to them."""
        if self.selves is None:
            return self.values
        items = np.flatnonzero(self.selves >= 0)
        own = sp.csr_matrix((np.ones(len(items)), (self.selves[items], items)), self.values.shape)
        return ones_at_entries(self.values) + own  # a rating of 0 would drop out of a plain sum

    @cached_property
    def pick_counts(self) -> np.ndarray:
        """How many items each person picked."""
        return np.diff(self.picks.indptr)

    @cached_property
    def entry_counts(self) -> np.ndarray:
        """How many items each person rated, or picked."""
        return np.diff(self.values.indptr)

    @cached_property
    def popularity(self) -> np.ndarray:
        """How many people picked each item."""
        return np.bincount(self.picks.indices, minlength=len(self.items))

    @cached_property
    def raters(self) -> np.ndarray:
        """How many people rated, or picked, each item."""
        return np.bincount(self.values.indices, minlength=len(self.items))

    @cached_property
    def favourites(self) -> np.ndarray:
        """The positions of the items, the most picked first, and equals in name order."""
        return np.lexsort((self.items.rank, -self.popularity))

    @cached_property
    def equal_picks(self) -> bool:
        """Whether all who picked anything picked equally many, so that counts rank as Jaccard."""
        return len(np.unique(self.pick_counts[self.pick_counts > 0])) <= 1

    def picked_by(self, person: int) -> np.ndarray:
        """The positions of the person's picks."""
        return row_of(self.picks, person)[0]

    def picture(self, item: int) -> str:
        return self.pictures[item] if self.pictures else ""

    def with_values(self, matrix: Any) -> "Preferences":
        """The same people and items with other picks, or other ratings on the same scale."""
        values = Preferences.from_matrix(matrix, self.people, self.items, rated=self.rated).values
        return replace(self.settled(), values=values)

    def with_later(self, matrix: Any) -> "Preferences":
        """As `with_values`. If there are times, the entries that are new are the latest."""
        data = self.with_values(matrix)
        if self.times is None:
            return data
        is_new = np.isnan(data.at_entries(self.values))
        after_the_last = np.nanmax(self.events.times, initial=0) + 1
        times = data.values.copy()
        times.data = np.where(is_new, after_the_last, data.at_entries(self.times))
        return replace(data, times=only_entries(times, ~np.isnan(times.data)))

    def settled(self) -> "Preferences":
        """The data with its scale written down, so that a part of it is not judged anew."""
        return replace(self, chosen_scale=self.scale) if self.rated else self

    def fits_threshold(self, threshold: float) -> bool:
        """Whether it could be meant for these ratings, and not for those on another scale."""
        lowest, highest = self.scale
        return self.rated and lowest - 1 <= threshold < highest

    def with_threshold(self, threshold: float | None) -> "Preferences":
        return replace(self, chosen_threshold=threshold)

    def as_picks(self) -> "Preferences":
        """The picks alone, without the ratings that they came from."""
        return replace(self, values=self.picks, rated=False)

    def select(
        self,
        people: Sequence[int] | np.ndarray | None = None,
        items: Sequence[int] | np.ndarray | None = None,
    ) -> "Preferences":
        """The people and the items at these positions, in this order."""

        def part_of(grid: sp.csr_matrix) -> sp.csr_matrix:
            if people is not None:
                grid = grid[np.asarray(people, dtype=np.intp)]
            if items is None:
                return grid
            # Turning it twice sorts each row's entries, and keeps those of one cell in order.
            return grid[:, np.asarray(items, np.intp)].tocsc().tocsr()

        data = self.settled()
        if people is not None:
            data = replace(data, people=Names(self.people.at(people)))
        if items is not None:
            data = replace(
                data,
                items=Names(self.items.at(items)),
                pictures=self.pictures and _take(self.pictures, items),
                attributes={name: _take(column, items) for name, column in self.attributes.items()},
                ids={name: _take(column, items) for name, column in self.ids.items()},
            )
        return data._with_grids(part_of)

    def _with_grids(self, changed: Callable[[sp.csr_matrix], sp.csr_matrix]) -> "Preferences":
        """The data with the same change made to each of its matrices of people x items."""
        names = ("values", "times", "repeats", "counts", "repeat_counts")
        grids = {name: getattr(self, name) for name in names}
        new: dict[str, Any] = {name: changed(old) for name, old in grids.items() if old is not None}
        return replace(self, **new)

    def with_absent(self) -> "Preferences":
        """The data with the `absent` among its people, each with no picks."""
        people = Names(dict.fromkeys([*self.people, *self.absent]))
        return replace(self.grown(people, self.items), absent=())

    def grown(self, people: Names, items: Names) -> "Preferences":
        """The data with more people and items after its own, of whom nothing is known."""
        more = len(items) - len(self.items)

        def larger(grid: sp.csr_matrix) -> sp.csr_matrix:
            grid = grid.copy()
            grid.resize(len(people), len(items))
            return grid

        def longer(column: Any) -> Any:
            is_text = not column or isinstance(column[0], str)
            unknown = "" if is_text else np.nan
            return tuple(column) + (unknown,) * more

        return replace(
            self.settled()._with_grids(larger),
            people=people,
            items=items,
            pictures=self.pictures and longer(self.pictures),
            attributes={name: longer(column) for name, column in self.attributes.items()},
            ids={name: longer(column) for name, column in self.ids.items()},
        )

    def with_newcomer(
        self,
        row: sp.csr_matrix,
        times: sp.csr_matrix | None = None,
        repeats: sp.csr_matrix | None = None,
    ) -> "Preferences":
        """Data in name order with one more person, who has no name and counts as the last."""

        def with_row(grid: sp.csr_matrix | None, own: sp.csr_matrix | None) -> Any:
            return None if grid is None or own is None else sp.vstack([grid, own], "csr")

        if repeats is None:
            repeats = sp.csr_matrix(row.shape)
        return replace(
            self.settled(),
            people=Names.ordered([*self.people, ""]),
            values=with_row(self.values, row),
            times=with_row(self.times, times),
            repeats=with_row(self.repeats, repeats),
            counts=None,
            repeat_counts=None,
        )

    def in_name_order(self) -> "Preferences":
        """People and items in name order, so that nothing depends on the order of a file."""
        if self.people.in_order and self.items.in_order:
            return self
        data = self.select(self.people.order, self.items.order)
        return replace(data, people=Names.ordered(data.people), items=Names.ordered(data.items))

    def transposed(self) -> "Preferences":
        """The items in the place of the people, for comparing items by who picked them."""
        return Preferences(
            people=self.items,
            items=self.people,
            values=self.values.T.tocsr(),
            rated=self.rated,
            chosen_threshold=self.threshold,
            chosen_scale=self.scale,
            row_ids=RowIds(people=self.row_ids.items, items=self.row_ids.people),
            class_key=self.class_key,
            items_are_people=self.items_are_people,
            mutual=self.mutual,
        )

    def titled_by(self, column: str) -> "Preferences":
        """The same data with titles from another of its `title_columns`."""
        if column == self.title_column or column not in guessing.title_columns(self):
            return self
        attributes = {self.title_column: tuple(self.items), **self.attributes}
        cells = attributes.pop(column)
        titles = distinct(str(new) or old for new, old in zip(cells, self.items))
        old_ids = self.row_ids.items
        new_ids = {new: old_ids[old] for new, old in zip(titles, self.items) if old in old_ids}
        return replace(
            self,
            items=Names(titles),
            attributes=attributes,
            title_column=column,
            row_ids=self.row_ids._replace(items=new_ids),
        )


def _take(column: tuple[Any, ...], positions: Iterable[int]) -> tuple[Any, ...]:
    return tuple(column[i] for i in positions)


def _numbers_in(frame: Any) -> np.ndarray:
    try:
        return frame.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError):
        message = _("This table has cells that are not numbers. Give it to read instead.")
        raise Refusal(message) from None


def _names(labels: Iterable[object] | None, count: int) -> tuple[Names, bool]:
    """A name for each of so many rows or columns; and whether they were given as text."""
    if labels is None:
        return Names.numbered(count), False
    given = labels if isinstance(labels, Sequence) else list(labels)
    names = Names.of(given)
    if len(names) != count:
        raise ValueError(f"{len(names)} names were given for {count} rows or columns")
    if len(names.position) != count:
        ((repeated, _times),) = Counter(names).most_common(1)
        message = _("{name} appears twice. Give each its own name.")
        raise QuotingRefusal(message.format(name=repeated))
    return names, bool(given) and isinstance(given[0], str)
