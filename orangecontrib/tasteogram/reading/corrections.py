"""Finding the columns and rows that a user's options speak of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.reading.cells import Kind, kind_of, shortened
from orangecontrib.tasteogram.reading.frame import Frame, Outline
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
    notes: list[str] = field(default_factory=list)

    def applied(self, outline: Outline) -> Outline:
        roles, given = outline.roles, {*self.columns, *self.kept_columns}
        roles = replace(
            roles,
            left_out=(roles.left_out | self.left_out) - self.kept_rows,
            describing=roles.describing - self.left_out - self.kept_rows,
            columns={place: role for place, role in roles.columns.items() if place not in given},
        )
        return replace(outline, roles=roles)


def find_corrections(sheet: Sheet, outline: Outline, options: Options) -> Corrections:
    found = Corrections(has_footer=options.footer is not None)
    if isinstance(options.footer, Bookmark):
        ends = _rows(sheet, outline.roles.start, options.footer)
        found.has_footer = bool(ends)
        found.left_out.update(range(ends[0], len(sheet)) if ends else ())
    elif options.footer:
        found.left_out.update(np.flatnonzero(sheet.lines >= options.footer - 1).tolist())
    if not (options.columns or options.ignore or options.keep or options.question is not None):
        return found
    headers, is_lost = _Headers(Frame(sheet, outline.roles)), False
    for reference, role in options.columns:
        places = headers.find(reference) or headers.must_be_saved(reference)
        found.columns |= dict.fromkeys(places[:1], role)
        is_lost |= not places
    for reference in (*options.ignore, *options.keep):
        is_kept = reference in options.keep
        places, rows = headers.named(reference), _rows(sheet, outline.roles.start, reference)
        if places and not (rows and match_key(sheet.label(rows[0])) == match_key(str(reference))):
            rows = []  # the header's word also stands in some cell
        if is_kept and (places or rows or headers.find(reference)):
            found.kept_rows.update(rows)
            found.kept_columns.update(places if rows else headers.find(reference))
        elif places or rows:
            found.left_out.update(rows)
            found.columns |= dict.fromkeys(places, Role.IGNORED)
        elif isinstance(reference, Bookmark):
            is_lost = True
        else:
            message = _("No column or row is called {name}. Check its spelling.")
            raise Refusal(message.format(name=shortened(str(reference))))
    if options.question is not None:
        found.asked = headers.asking(options.question)
        is_lost |= not found.asked and isinstance(options.question, Bookmark)
    named = [*(reference for reference, _role in options.columns), options.question]
    found.is_by_header = any(isinstance(r, str) and not r.isdecimal() for r in named)
    if is_lost:
        found.notes.append(_("A column or row that you corrected is no longer in the table."))
    return found


class _Headers:
    def __init__(self, frame: Frame) -> None:
        self._headers = {column.place: column.header for column in frame.columns}
        self._questions = frame.given_headers[1]
        self._by_key, self._by_check = defaultdict(list), defaultdict(list)
        for place, header in self._headers.items():
            self._by_key[match_key(header)].append(place)
            self._by_check[checksum(frame.given_headers[0].get(place, ""))].append(place)

    def named(self, reference: Reference) -> list[int]:
        if not isinstance(reference, Bookmark):
            return self._by_key.get(match_key(str(reference)), [])
        places = self._by_check.get(reference.check, []) if reference.axis == "column" else []
        return _nearest(places, reference)[:1]

    def find(self, reference: Reference) -> list[int]:
        """By its header or else, as a command has only text, by its number."""
        named = [] if isinstance(reference, int) else self.named(reference)
        if named or not str(reference).isdecimal():
            return named
        return [place for place in [int(str(reference)) - 1] if place in self._headers]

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


def _rows(sheet: Sheet, start: int, reference: Reference) -> Sequence[int]:
    """A bookmark's row; or all the rows that have this text in the first column that has it."""
    if isinstance(reference, Bookmark):
        near = range(
            max(reference.position - DRIFT, start), min(reference.position + DRIFT, len(sheet))
        )
        near_first = _nearest(near, reference) if reference.axis == "row" else []
        return next(
            ([row] for row in near_first if checksum(sheet.label(row)) == reference.check), []
        )
    key = match_key(str(reference))
    codes = [code for code, text in enumerate(sheet.texts) if text and match_key(text) == key]
    cells = sheet.by_column
    found = np.flatnonzero(np.isin(cells.data, codes) & (cells.indices >= start))
    if not len(found):
        return []
    end = cells.indptr[np.searchsorted(cells.indptr, found[0], "right")]
    rows = cells.indices[found[found < end]].tolist()
    # A number may also be a rating, so it counts as a label only at the start of its row.
    return [r for r in rows if kind_of(key) is not Kind.NUMBER or match_key(sheet.label(r)) == key]
