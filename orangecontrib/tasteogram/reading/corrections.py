"""Finding the columns and rows that a user's options speak of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, shortened
from orangecontrib.tasteogram.reading.frame import Frame, Outline, by_letter
from orangecontrib.tasteogram.reading.options import Bookmark, Options, Reference, checksum
from orangecontrib.tasteogram.reading.roles import Role
from orangecontrib.tasteogram.reading.sheet import Sheet

DRIFT = 5000
"""A saved row is looked for this far from where it was."""


@dataclass
class Corrections:
    columns: dict[int, Role] = field(default_factory=dict)
    left_out: set[int] = field(default_factory=set)
    kept_rows: set[int] = field(default_factory=set)
    kept_columns: set[int] = field(default_factory=set)
    asked: Sequence[int] = ()
    """The columns that `question` speaks of."""
    is_by_header: bool = False
    """Whether a column was named by its header, which shows that the table has one."""
    has_footer: bool = False
    """Whether the user has said where the table ends."""
    is_lost: bool = False
    """Whether a saved correction speaks of a column or a row that is gone."""

    @property
    def notes(self) -> list[str]:
        if not self.is_lost:
            return []
        return [_("A column or row that you corrected is no longer in the table.")]

    def applied(self, outline: Outline) -> Outline:
        """The outline, with what the user said of rows and columns in place of its guesses."""
        roles = outline.roles
        given = {*self.columns, *self.kept_columns}
        roles = replace(
            roles,
            left_out=(roles.left_out | self.left_out) - self.kept_rows,
            describing=roles.describing - self.left_out - self.kept_rows,
            columns={place: role for place, role in roles.columns.items() if place not in given},
        )
        return replace(outline, roles=roles)


def find_corrections(sheet: Sheet, outline: Outline, options: Options) -> Corrections:
    """Find the rows and columns of this sheet that the user's options speak of."""
    found = Corrections()
    # What the user says of a row overrules the outline, so every row under the header is sought.
    frame = Frame(sheet, replace(outline.roles, left_out=frozenset()))
    _find_footer(found, frame, options.footer)
    if not (options.columns or options.ignore or options.keep or options.question is not None):
        return found
    headers = _Headers(frame)
    for reference, role in options.columns:
        places = headers.find(reference) or headers.must_be_saved(reference)
        found.columns |= dict.fromkeys(places[:1], role)
        found.is_lost |= not places
    for reference in options.ignore:
        _find_ignored(found, frame, headers, reference)
    for reference in options.keep:
        _find_kept(found, frame, headers, reference)
    if options.question is not None:
        found.asked = headers.asking(options.question)
        found.is_lost |= not found.asked and isinstance(options.question, Bookmark)
    named = [options.question, *(reference for reference, _role in options.columns)]
    found.is_by_header = any(isinstance(each, str) and not each.isdecimal() for each in named)
    return found


def _find_footer(found: Corrections, frame: Frame, footer: int | Bookmark | None) -> None:
    """Leave out all from the footer on. It is given as a line's number, or as a bookmark."""
    if isinstance(footer, Bookmark):
        for row in _rows(frame, footer):
            found.has_footer = True
            found.left_out.update(range(row, len(frame.sheet)))
        return
    found.has_footer = footer is not None
    if footer:
        found.left_out.update(np.flatnonzero(frame.sheet.lines >= footer - 1).tolist())


def _find_ignored(
    found: Corrections, frame: Frame, headers: "_Headers", reference: Reference
) -> None:
    """Leave out the rows or columns that `reference` names, or note that they are gone."""
    places, rows = _places_and_rows(frame, headers, reference)
    if not places and not rows:
        _note_as_lost(found, reference)
    found.left_out.update(rows)
    found.columns |= dict.fromkeys(places, Role.IGNORED)


def _find_kept(found: Corrections, frame: Frame, headers: "_Headers", reference: Reference) -> None:
    """Keep the rows or columns that `reference` names, or note that they are gone."""
    places, rows = _places_and_rows(frame, headers, reference)
    if not rows:
        places = headers.find(reference)
    if not places and not rows:
        _note_as_lost(found, reference)
    found.kept_rows.update(rows)
    found.kept_columns.update(places)


def _places_and_rows(
    frame: Frame, headers: "_Headers", reference: Reference
) -> tuple[list[int], Sequence[int]]:
    """The columns with this header, and the rows with this label."""
    places = headers.named(reference)
    rows = _rows(frame, reference)
    is_a_label = rows and match_key(frame.sheet.label(rows[0])) == match_key(str(reference))
    if places and not is_a_label:
        return places, []  # the header's word also stands in some cell
    return places, rows


def _note_as_lost(found: Corrections, reference: Reference) -> None:
    """A saved correction may outlive its row, but a typed name that fits none is a slip."""
    if not isinstance(reference, Bookmark):
        message = _("No column or row is called {name}. Check its spelling.")
        raise Refusal(message.format(name=shortened(str(reference))))
    found.is_lost = True


class _Headers:
    def __init__(self, frame: Frame) -> None:
        self._headers = {column.place: column.header for column in frame.columns}
        self._questions = frame.given_headers[1]
        self._by_letter = {match_key(by_letter(place)): [place] for place in self._headers}
        self._by_key = defaultdict(list)
        self._by_check = defaultdict(list)
        for place, header in self._headers.items():
            self._by_key[match_key(header)].append(place)
            self._by_check[checksum(frame.given_headers[0].get(place, ""))].append(place)

    def named(self, reference: Reference) -> list[int]:
        if not isinstance(reference, Bookmark):
            key = match_key(str(reference))
            return self._by_key.get(key) or self._by_letter.get(key, [])
        places = self._by_check.get(reference.check, []) if reference.axis == "column" else []
        return _nearest(places, reference)[:1]

    def find(self, reference: Reference) -> list[int]:
        """A column by its header or else, as a command has only text, by its number."""
        named = [] if isinstance(reference, int) else self.named(reference)
        if named or not str(reference).isdecimal():
            return named
        place = int(str(reference)) - 1
        return [place] if place in self._headers else []

    def asking(self, question: Reference) -> list[int]:
        """The columns whose header is this text, or else has it; or the one with this number."""
        if not isinstance(question, str) or question.isdecimal():
            return self.find(question) or self.must_be_saved(question)
        key = match_key(question)
        return self.named(question) or [
            place
            for place, header in self._headers.items()
            if key in match_key(f"{self._questions.get(place, '')} {header}")
        ]

    def must_be_saved(self, reference: Reference) -> list[int]:
        """A saved correction may outlive its column, but a typed name that fits none is a slip."""
        if isinstance(reference, Bookmark):
            return []
        names = [shortened(header) or str(place + 1) for place, header in self._headers.items()]
        message = _("There is no column {name}. Choose one of: {names}.")
        raise Refusal(message.format(name=reference, names=listing(names)))


def _nearest(positions: Iterable[int], bookmark: Bookmark) -> list[int]:
    return sorted(positions, key=lambda position: abs(position - bookmark.position))


def _rows(frame: Frame, reference: Reference) -> Sequence[int]:
    """A bookmark's row; or all the rows that have this text in the first column that has it."""
    if isinstance(reference, Bookmark):
        return _bookmarked_row(frame, reference) if reference.axis == "row" else []
    key = match_key(str(reference))
    for column in frame.columns:
        if len(found := column.rows_that_hold(key)):
            rows = frame.rows[found].tolist()
            if kind_of(key) is not Kind.NUMBER:
                return sorted({*rows, *_rows_with_only(frame, key)})
            # A number may also be a rating, so it counts as a label only at the start of its row.
            return [row for row in rows if match_key(frame.sheet.label(row)) == key]
    return []


def _rows_with_only(frame: Frame, key: str) -> list[int]:
    """The rows that hold nothing but this text, as a heading does, in whichever column."""
    sheet = frame.sheet
    lone = frame.rows[sheet.widths[frame.rows] == 1].tolist()
    return [row for row in lone if match_key(sheet.label(row)) == key]


def _bookmarked_row(frame: Frame, bookmark: Bookmark) -> list[int]:
    """The bookmarked row, which may have moved a little since; or nothing, if it is gone."""
    sheet = frame.sheet
    first = max(bookmark.position - DRIFT, frame.roles.start)
    last = min(bookmark.position + DRIFT, len(sheet))
    for row in _nearest(range(first, last), bookmark):
        if checksum(sheet.label(row)) == bookmark.check:
            return [row]
    return []
