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
from orangecontrib.tasteogram.reading.options import Options, Reference, Spot, checksum
from orangecontrib.tasteogram.reading.roles import Role
from orangecontrib.tasteogram.reading.sheet import Sheet

DRIFT = 5000
"""A saved row is looked for this far from where it was."""


@dataclass
class Corrections:
    columns: dict[int, Role] = field(default_factory=dict)
    left_out: set[int] = field(default_factory=set)
    kept: set[int] = field(default_factory=set)
    question: int | None = None
    """The column of a question that was chosen by its place and not by its text."""
    notes: list[str] = field(default_factory=list)

    def applied(self, outline: Outline) -> Outline:
        roles = outline.roles
        roles = replace(
            roles,
            left_out=(roles.left_out | self.left_out) - self.kept,
            describing=roles.describing - self.left_out - self.kept,
            columns={
                place: role for place, role in roles.columns.items() if place not in self.columns
            },
        )
        return replace(outline, roles=roles)


def find_corrections(sheet: Sheet, outline: Outline, options: Options) -> Corrections:
    found = Corrections()
    by_place = not isinstance(options.question, str | None)
    if not (options.columns or options.ignore or options.keep or by_place):
        return found
    headers = _Headers(Frame(sheet, outline.roles))
    lost = False
    for reference, role in options.columns:
        places = headers.find(reference) or headers.must_be_saved(reference)
        found.columns |= dict.fromkeys(places[:1], role)
        lost |= not places
    for references, rows in ((options.ignore, found.left_out), (options.keep, found.kept)):
        for reference in references:
            if rows is found.left_out and (places := headers.named(reference)):
                found.columns |= dict.fromkeys(places, Role.IGNORED)
            elif labelled := _rows(sheet, outline.roles.start, reference):
                rows.update(labelled)
            elif isinstance(reference, Spot):
                lost = True
            else:
                message = _("No column or row is called {name}. Check its spelling.")
                raise Refusal(message.format(name=shortened(str(reference))))
    if options.question is not None and by_place:
        places = headers.find(options.question) or headers.must_be_saved(options.question)
        found.question, lost = next(iter(places), None), lost or not places
    if lost:
        found.notes.append(_("A column or row that you corrected is no longer in the table."))
    return found


class _Headers:
    def __init__(self, frame: Frame) -> None:
        self._headers = {column.place: column.header for column in frame.columns}
        self._by_key, self._by_check = defaultdict(list), defaultdict(list)
        for place, header in self._headers.items():
            self._by_key[match_key(header)].append(place)
            self._by_check[checksum(frame.given_headers[0].get(place, ""))].append(place)

    def named(self, reference: Reference) -> list[int]:
        if not isinstance(reference, Spot):
            return self._by_key.get(match_key(str(reference)), [])
        places = self._by_check.get(reference.check, []) if reference.axis == "column" else []
        return _nearest(places, reference)[:1]

    def find(self, reference: Reference) -> list[int]:
        """By its header or else, as a command has only text, by its number."""
        named = [] if isinstance(reference, int) else self.named(reference)
        if named or not str(reference).isdecimal():
            return named
        return [place for place in [int(str(reference)) - 1] if place in self._headers]

    def must_be_saved(self, reference: Reference) -> list[int]:
        """A saved correction may outlive its column, but a typed name that fits none is a slip."""
        if isinstance(reference, Spot):
            return []
        names = [shortened(header) or str(place + 1) for place, header in self._headers.items()]
        message = _("There is no column {name}. Choose one of: {names}.")
        raise Refusal(message.format(name=reference, names=listing(names)))


def _nearest(positions: Iterable[int], spot: Spot) -> list[int]:
    return sorted(positions, key=lambda position: abs(position - spot.position))


def _rows(sheet: Sheet, start: int, reference: Reference) -> Sequence[int]:
    """The row of a `Spot`; or all the rows that have this text in the first column that has it."""
    if isinstance(reference, Spot):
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
