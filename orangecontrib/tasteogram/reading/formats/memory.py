"""Tables that are in memory already: Orange's and pandas'. Neither library's table is imported."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits, marks, words
from orangecontrib.tasteogram.reading.building.times import CarriedTimes
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, number_text
from orangecontrib.tasteogram.reading.contents import DATE
from orangecontrib.tasteogram.reading.formats.book import Book
from orangecontrib.tasteogram.reading.frame import Outline
from orangecontrib.tasteogram.reading.roles import Roles
from orangecontrib.tasteogram.reading.sheet import Codes, Sheet

WIDEST_LIST = 4
"""With more columns of numbers and no header, a table is a grid of numbered items."""
_TYPED_BY = 1000
"""So many cells at the top of a DataFrame's column say whether it holds text."""
_MADE_UP = re.compile(r"Feature \d+|Unnamed: \d+")
"""What Orange and pandas call a column that had no header."""


class _Texts(NamedTuple):
    rows: np.ndarray
    which: np.ndarray
    """For each of `rows`, a position in `texts`, or -1."""
    texts: Sequence[str]


class _Column(NamedTuple):
    top: Sequence[str]
    """Its header and, after Transpose, what else is known of it."""
    flags: dict[str, str]
    cells: _Texts | np.ndarray
    """An array has a number or a date for every row."""


_NO_TEXTS = _Texts(np.empty(0, np.int32), np.empty(0, np.int32), ())


def memory_book(source: object) -> Book | None:
    """A book for a DataFrame or an Orange Table; None if the source is neither."""
    if hasattr(source, "domain") and hasattr(source, "metas"):
        return TableBook(source)
    return DataFrameBook(source) if hasattr(source, "iloc") and hasattr(source, "columns") else None


def is_labelled_grid(source: Any) -> bool:
    """Whether it is a DataFrame of numbers whose index stands for people, as `pivot` makes it."""
    if not isinstance(memory_book(source), DataFrameBook) or source.index.nlevels > 1:
        return False
    is_labelled = source.index.name is not None or source.index.dtype.kind not in "iu"
    are_numbers = all(kind.kind in "biuf" for kind in source.dtypes)
    return is_labelled and are_numbers and source.index.is_unique


class _MemoryBook(Book):
    names = [""]

    def _sheet(self, columns: Iterable[_Column], count: int, is_own: bool) -> Sheet:
        """Our own texts are kept as they are, and each column's in the order that it has them."""
        known = Codes()
        flags = {}
        typed = {}
        # Each column adds two arrays to each of these: one for its header, and one for its cells.
        rows_of_texts = []
        codes_of_texts = []
        height = 1
        for place, column in enumerate(columns):
            flags[place] = column.flags
            height = len(column.top)
            texts = column.cells
            if isinstance(texts, np.ndarray):
                typed[place] = texts
                texts = _NO_TEXTS
            above = known.coded(column.top, verbatim=is_own)
            below = known.coded(texts.texts, verbatim=is_own and "text" in column.flags)
            below.append(0)  # for the empty cells, which are at -1
            rows_of_texts += [np.arange(height), texts.rows + height]
            codes_of_texts += [np.array(above), np.array(below, np.int32)[texts.which]]
        if not flags:
            raise Refusal(_("This table has no columns. Connect one with picks or ratings."))
        starts = np.cumsum([0, *map(len, codes_of_texts)])[::2]
        stored = (
            np.concatenate(codes_of_texts, dtype=np.int32),
            np.concatenate(rows_of_texts, dtype=np.int32),
            starts,
        )
        by_column = sp.csc_matrix(stored, shape=(height + count, len(flags)))
        by_column.eliminate_zeros()
        # Rows are numbered as Data Table shows them, and an empty one is still somebody.
        lines = np.arange(-height, count, dtype=np.int32)
        sheet = Sheet(known.texts, by_column.tocsr(), lines, typed)
        header = (0,) if sheet.label(0) else ()
        self.outline = Outline(Roles(header, height, describing=frozenset(range(1, height))), flags)
        return sheet


def _as_texts(values: Any, rows: np.ndarray | None = None) -> _Texts:
    """A column of any values as its different texts, and which of them each row has."""
    import pandas as pd

    try:
        which, different = pd.factorize(values)
    except TypeError:  # some cells are lists
        which, different = pd.factorize(np.array([_hashable(cell) for cell in values], object))
    rows = np.arange(len(which), dtype=np.int32) if rows is None else rows
    return _Texts(rows, which, [_text(value) for value in different])


def _hashable(cell: Any) -> Any:
    """A list of titles becomes a title on each line."""
    if isinstance(cell, list | set | np.ndarray):
        return "\n".join(map(_text, cell))
    return str(cell) if isinstance(cell, dict) else cell


def _text(value: Any) -> str:
    return number_text(float(value)) if isinstance(value, float | np.floating) else str(value)


def _of_pandas(values: Any) -> _Texts | np.ndarray:
    """A DataFrame's column, or its index. Numbers that numpy can hold exactly stay as they are."""
    import pandas as pd

    if values.dtype.kind == "M":
        return pd.to_datetime(values.array, utc=True).tz_localize(None).to_numpy(dtype=DATE)
    if values.dtype.kind not in "iuf":
        return _as_texts(values)
    if isinstance(values.dtype, np.dtype):
        return values.to_numpy()
    if values.dtype.kind == "f":
        return values.to_numpy(dtype=float, na_value=np.nan)
    return _as_texts(values) if values.hasnans else values.to_numpy(dtype=np.int64)


def _as_dates(seconds: np.ndarray) -> np.ndarray:
    microseconds = np.rint(seconds * 1e6)
    is_known = np.isfinite(microseconds)
    dates = np.full(len(seconds), "NaT", dtype=DATE)
    dates[is_known] = microseconds[is_known].astype(np.int64)
    return dates


def _type_flags(values: Any) -> dict[str, str]:
    """The flags of a DataFrame's column, as Orange's header would have them."""
    is_text = any(isinstance(value, str) for value in values.array[:_TYPED_BY])
    return {"text": ""} if is_text else {}


def _headers(names: Sequence[str], are_numbers: bool) -> list[str]:
    """The columns' names, with "" for those that a library made up, such as Feature 1."""
    made_up = [bool(_MADE_UP.fullmatch(name)) for name in names]
    is_a_bare_grid = sum(made_up) > 1 and all(made_up[1:]) and len(names) > WIDEST_LIST
    if is_a_bare_grid and are_numbers:  # its columns have no other names to go by
        return list(names)
    return ["" if unnamed else name for name, unnamed in zip(names, made_up)]


def _could_be_a_grid(numbers: Any) -> bool:
    return numbers.shape[1] > WIDEST_LIST or bool(numbers.isin([0, 1]).all(axis=None))


class DataFrameBook(_MemoryBook):
    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def sheet(self, name: str, progress: Progress) -> Sheet:
        limits.check_shape(*self._frame.shape)
        return self._sheet(self._columns(progress), len(self._frame), is_own=False)

    def _columns(self, progress: Progress) -> Iterator[_Column]:
        """The DataFrame's columns, and then those levels of its index that hold data."""
        frame = self._frame
        names = [str(name[-1] if isinstance(name, tuple) else name) for name in frame.columns]
        are_numbers = all(kind.kind in "biuf" for kind in frame.dtypes)
        is_numbered = list(frame.columns) == list(range(len(names)))
        if is_numbered and not (are_numbers and _could_be_a_grid(frame)):
            names = [""] * len(names)
        for place, header in enumerate(_headers(names, are_numbers)):
            progress(place / len(names))
            values = frame.iloc[:, place]
            yield _Column([header], _type_flags(values), _of_pandas(values))
        # The index comes last, so that a column's number is the one that it has in the frame.
        # One with no name counts only where it has the names for a grid of numbers.
        index = frame.index
        if any(index.names) or (are_numbers and index.inferred_type == "string"):
            for level, header in enumerate(index.names):
                values = index.get_level_values(level)
                flags = {"index": "", **_type_flags(values)}
                yield _Column([str(header or "")], flags, _of_pandas(values))


class TableBook(_MemoryBook):
    def __init__(self, table: Any) -> None:
        self._table = table
        domain = table.domain
        self._variables = [*domain.metas, *domain.attributes, *domain.class_vars]
        carried = [v for key, v in table.attributes.items() if str(key).startswith(marks.MARK)]
        self._carried = [about for about in carried if isinstance(about, dict)]

    @property
    def is_own(self) -> bool:
        """Whether it has our marks, or had them before Transpose."""
        before = self._table.attributes.get("old_domain")
        earlier = () if before is None else (*before.metas, *before.variables)
        return any(marks.MARK in variable.attributes for variable in (*self._variables, *earlier))

    def sheet(self, name: str, progress: Progress) -> Sheet:
        """The table's cells. This also gathers what our own tables carry beside their cells."""
        table = self._table
        is_own = self.is_own
        flags = [self._flags(place, variable) for place, variable in enumerate(self._variables)]
        numbers = all(variable.is_primitive() for variable in table.domain.attributes)
        top = [_headers([variable.name for variable in self._variables], numbers)]
        if is_own:
            top = [[variable.name for variable in self._variables]]
        if "old_domain" in table.attributes and not any(marks.MARK in own for own in flags):
            top = self._untransposed(top[0], flags)
        columns = (
            _Column([row[place] for row in top], flags[place], cells)
            for place, cells in enumerate(self._cells(progress))
        )
        sheet = self._sheet(columns, len(table), is_own)
        if is_own and self.outline is not None:
            notes = dict.fromkeys(
                note for about in self._carried for note in about.get("notes", ())
            )
            self.outline = replace(self.outline, notes=tuple(notes)).without(self._resampled(sheet))
            self.beside = _beside(self._carried)
            self.details = tuple(_details(about) for about in self._carried if about.get("items"))
            self.times = tuple(_times(about) for about in self._carried if "times" in about)
        return sheet

    def _flags(self, place: int, variable: Any) -> dict[str, str]:
        """What Orange knows of a column: its attributes, its type, and whether it is a meta."""
        domain = self._table.domain
        flags = {str(key): str(value) for key, value in variable.attributes.items()}
        if variable.is_time or not variable.is_continuous:
            flags["time" if variable.is_time else "text"] = ""
        if place < len(domain.metas) and not variable.is_string:
            flags["meta"] = ""  # File makes a meta of any odd text, such as one pupil's ticks
        if place >= len(domain.metas) + len(domain.attributes):
            flags["class"] = ""
        return flags

    def _cells(self, progress: Progress) -> Iterator[_Texts | np.ndarray]:
        """Categories go by their labels: in a column of 1s and blanks, 1 is stored as 0."""
        for place, (variable, (rows, values)) in enumerate(zip(self._variables, self._stored())):
            progress(place / len(self._variables))
            if variable.is_discrete:
                which = np.nan_to_num(values.astype(float), nan=-1).astype(np.int32)
                yield _Texts(rows, which, list(variable.values))
            elif not variable.is_continuous or len(rows) < len(self._table):
                yield _as_texts(values, rows)
            elif variable.is_time and variable.have_date:
                yield _as_dates(values.astype(float))
            else:
                yield np.asarray(values, dtype=float)

    def _stored(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each variable, the rows that may be filled and their values."""
        table = self._table
        every = np.arange(len(table), dtype=np.int32)
        domain = table.domain
        parts = (
            (domain.metas, table.metas),
            (domain.attributes, table.X),
            (domain.class_vars, table.Y),
        )
        for variables, values in parts:
            if not sp.issparse(values):
                for column in values.reshape(len(table), len(variables)).T:
                    yield every, column
                continue
            values = sp.csc_matrix(values)
            for place, variable in enumerate(variables):
                stored = slice(values.indptr[place], values.indptr[place + 1])
                if _first_is_something(variable):
                    yield every, values[:, place].toarray().ravel()
                else:
                    yield values.indices[stored], values.data[stored]

    def _untransposed(self, header: list[str], flags: list[dict[str, str]]) -> list[list[str]]:
        """Transpose keeps the old domain, and moves the old metas to the new columns' attributes.

        This gives the header and a row for each old meta, and puts our marks back in `flags`.
        """
        before = self._table.attributes["old_domain"]
        variables = self._variables
        is_turned_back = any(variable in before.metas for variable in variables)
        if not self._table.domain.metas or is_turned_back:
            return [header]

        old = [*before.metas, *before.class_vars]
        # The first column has the old header, and so gets the old meta's name.
        rows = {meta: [meta.name, *(own.get(meta.name, "") for own in flags[1:])] for meta in old}
        naming = _naming_variable(old)
        if naming is not None:
            header = [
                old_name if old_name and _MADE_UP.fullmatch(variable.name) else name
                for name, old_name, variable in zip(header, rows.pop(naming), variables)
            ]
            header[0] = _header_of_names(naming)
            if marks.MARK in naming.attributes:
                self._mark_transposed(naming, flags, [meta.name for meta in old])
        described = [row for v, row in rows.items() if v.attributes.get(marks.MARK) != marks.ID]
        return [header, *(row for row in described if any(row[1:]))]

    def _mark_transposed(self, naming: Any, flags: list[dict[str, str]], old: list[str]) -> None:
        """Give the columns of one of our tables the marks that they have when it is turned."""
        rows_were_items = naming.attributes[marks.MARK] == marks.ROW_TITLE
        said = {
            key: str(naming.attributes[key])
            for key in (marks.VALUES, marks.LINKS, "threshold")
            if key in naming.attributes
        }
        flags[0] |= {marks.MARK: marks.ROW_NAME if rows_were_items else marks.ROW_TITLE, **said}

        # A column that carries an old meta was a row of ours. One that was added later has none,
        # but nor has any if the old metas were all empty: those are known by their values.
        domain = self._table.domain
        start = len(domain.metas)
        carries_a_meta = [any(name in own for name in old) for own in flags]
        for place, variable in enumerate(domain.attributes, start):
            follows_only_ours = place > start and all(carries_a_meta[start:place])
            if carries_a_meta[place] or (not follows_only_ours and self._fits(variable, said)):
                flags[place] |= {
                    marks.MARK: marks.ITEM if rows_were_items else marks.PERSON,
                    **said,
                }
        for place, variable in enumerate(domain.metas):
            if variable.name in (marks.MARK, marks.VALUES, marks.LINKS):
                flags[place][marks.MARK] = marks.SPENT

    def _fits(self, variable: Any, said: dict[str, str]) -> bool:
        """Whether a column's values are on the scale that the marks speak of."""
        if "threshold" in said:  # version 0.1 did not keep the scale
            return True
        if not variable.is_continuous:
            return False
        rated = marks.scale_and_threshold(said.get(marks.VALUES, ""))
        low, high = rated[0] if rated else (0, 1)
        cells = self._table.get_column(variable)
        return not ((cells < low) | (cells > high)).any()

    def _resampled(self, sheet: Sheet) -> list[int]:
        """The rows that a sample with replacement has drawn again, and those that are no part."""
        ids = self._table.ids
        top = len(sheet) - len(self._table)
        _ids, first, which = np.unique(ids, return_index=True, return_inverse=True)
        again = np.flatnonzero(first[which] != np.arange(len(ids)))
        is_drawn_again = sheet.are_alike(again + top, first[which[again]] + top)
        rows = (again[is_drawn_again] + top).tolist()
        if marks.MARK in self._table.domain and "old_domain" in self._table.attributes:
            # Transposed, a column that was added to our table is a row with no mark.
            column = self._variables.index(self._table.domain[marks.MARK])
            rows += (
                np.flatnonzero(sheet.codes[top:, column].toarray().ravel() == 0) + top
            ).tolist()
        return rows


def _naming_variable(metas: list[Any]) -> Any:
    """Of a table's metas, the one that names its rows: by our mark, by its header, or the first."""
    for mark in (marks.ROW_TITLE, marks.ROW_NAME):
        for meta in metas:
            if meta.attributes.get(marks.MARK) == mark:
                return meta
    headed_so = [meta for meta in metas if words.says_key(meta.name)]
    return next(iter(headed_so or metas), None)


def _header_of_names(naming: Any) -> str:
    """After Transpose, the rows are the other side from the one that this variable named."""
    if naming.attributes.get(marks.MARK) == marks.ROW_TITLE or words.says_item(naming.name):
        return "Person"
    return "Title" if words.says_key(naming.name) else ""


def _first_is_something(variable: Any) -> bool:
    """A sparse table leaves out the first category, which may be "1", or a name."""
    if not variable.is_discrete or not variable.values:
        return False
    return variable.values[0] != "0" and kind_of(variable.values[0]) is not Kind.NO


def _beside(carried: list[dict[str, Any]]) -> dict[str, Any]:
    """What a table carries about its people. If several were joined, it is all of theirs."""
    ids = {name: own for about in carried for name, own in about.get("person_ids", {}).items()}
    return {
        "absent": tuple(name for about in carried for name in about.get("absent", ())),
        "class_key": "".join(about.get("class_key", "") for about in carried),
        "person_ids": ids,
        "text_ids": tuple(side for about in carried for side in about.get("text_ids", ())),
    }


def _details(about: dict[str, Any]) -> Preferences:
    """What a table carries beside its cells about the items, as an item list."""
    titles = about["items"]
    fields = ("title_column", "pictures", "attributes", "ids")
    given = {key: value for key, value in about.items() if key in fields}
    return Preferences.from_matrix(sp.csr_matrix((0, len(titles))), (), titles, **given)


def _times(about: dict[str, Any]) -> CarriedTimes:
    people, items, times = about["times"]
    return CarriedTimes(people, items, times, about.get("repeats"))
