"""From a document's bytes to `Preferences`, with an account of how they were read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.names import Names, distinct, match_key
from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.core.progress import Progress, part, unwatched
from orangecontrib.tasteogram.i18n import _, listing, pgettext
from orangecontrib.tasteogram.reading.formats import open_book
from orangecontrib.tasteogram.reading.formats.book import Book
from orangecontrib.tasteogram.reading.framing import find_frame
from orangecontrib.tasteogram.reading.item_details import with_item_list
from orangecontrib.tasteogram.reading.preview import Preview
from orangecontrib.tasteogram.reading.shapes import recognise
from orangecontrib.tasteogram.reading.shapes.base import Found, Hints, Side, Unrecognised
from orangecontrib.tasteogram.reading.sheet import Sheet
from orangecontrib.tasteogram.reading.sources import Document


@dataclass(frozen=True)
class Options:
    """What a user may settle by hand; None leaves it to us."""

    rows: Side | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    threshold: float | None = None
    item_list: Preferences | None = None


@dataclass(frozen=True)
class Reading:
    """Either `found` or `refusal`. A refused file still shows its cells, sheets and encoding."""

    found: Found | None = None
    refusal: Refusal | None = None
    preview: Preview = field(default_factory=Preview)
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str | None = None
    """Unless the file is a workbook, or Unicode."""

    @property
    def data(self) -> Preferences:
        if self.found is None:
            raise self.refusal or Refusal()
        return self.found.data


def interpret(document: Document, options: Options, progress: Progress = unwatched) -> Reading:
    try:
        book = open_book(document.content, options.encoding)
    except Refusal as refusal:
        return Reading(refusal=refusal)
    rows = options.rows or ("items" if document.sample else None)
    hints = Hints(rows, options.item_list, document.base)
    try:
        names = _sheets_to_try(book, options.sheet)
    except Refusal as refusal:
        return Reading(refusal=refusal, sheets=tuple(book.names))
    reading = replace(_best_sheet(book, names, hints, progress), sheets=tuple(book.names))
    if reading.found is None:
        return reading

    data, notes = reading.data, []
    if document.sample:
        data = _translated(data)
    if options.item_list is not None:
        data = with_item_list(data, options.item_list)
    if data.rated:
        if options.threshold is not None:
            data = data.with_threshold(options.threshold)
        if not (data.values.data > data.threshold).any():
            note = _("No rating is above {threshold:g}, so nothing counts as a pick.")
            notes.append(note.format(threshold=data.threshold))
    if len(names) > 1:
        note = _("Sheet {name} is read. The other sheets are: {names}.")
        others = [name for name in names if name != reading.sheet]
        notes.append(note.format(name=reading.sheet, names=listing(others)))
    if reading.encoding and not options.encoding:
        note = _(
            "The text is not Unicode, and is read as {encoding}. If some letters look wrong, "
            "choose another encoding."
        )
        notes.append(note.format(encoding=reading.encoding))
    data = replace(data, notes=(*data.notes, *notes))
    return replace(reading, found=replace(reading.found, data=data))


def _sheets_to_try(book: Book, wanted: str | int | None) -> list[str]:
    if wanted is None or book.names == [""]:
        return [name for name in book.names if name not in book.hidden] or book.names
    by_name: Mapping[str, str] = {
        **{str(number): name for number, name in enumerate(book.names, 1)},
        **{match_key(name): name for name in book.names},
    }
    if match_key(str(wanted)) not in by_name:
        message = _("There is no sheet {name}. Choose one of: {names}.")
        raise Refusal(message.format(name=wanted, names=listing(book.names)))
    return [by_name[match_key(str(wanted))]]


def _best_sheet(book: Book, names: list[str], hints: Hints, progress: Progress) -> Reading:
    """The first sheet that clearly has people's picks.

    A sheet that has them, but with a bad cell, is refused: the next might be another class.
    """
    readings = []
    for name in names:
        reading = _read_sheet(book, name, hints, progress)
        found = reading.found
        if found is None and not isinstance(reading.refusal, Unrecognised):
            if len(reading.preview.rows) > 3 or not reading.preview.rows:
                return reading
        elif found and found.sure and found.data.values.nnz:
            return reading
        readings.append(reading)

    def merit(reading: Reading) -> tuple[bool, bool, int]:
        found = reading.found
        return bool(found and found.sure), bool(found), len(reading.preview.rows)

    return max(readings, key=merit, default=Reading(refusal=_empty()))


def _read_sheet(book: Book, name: str, hints: Hints, progress: Progress) -> Reading:
    sheet = frame = found = refusal = None
    try:
        sheet = Sheet.from_rows(book.rows(name), part(progress, 0, 0.75))
        if not len(sheet):
            raise _empty()
        frame = find_frame(sheet)
        progress(0.8)
        found = recognise(frame, replace(hints, progress=part(progress, 0.8, 1)))
    except Refusal as error:
        # Without its traceback, which would keep every cell in memory.
        refusal = type(error)(str(error))
    preview = Preview.of(sheet, frame, found) if sheet else Preview()
    return Reading(found, refusal, preview, sheet=name, encoding=book.encoding)


def _empty() -> Refusal:
    return Unrecognised(_("This file or sheet is empty. Choose one with the picks in it."))


def _translated(data: Preferences) -> Preferences:
    def said(text: str) -> str:
        return pgettext("sample", text) if text else text

    return replace(
        data,
        items=Names(distinct(map(said, data.items))),
        attributes={
            said(name): tuple(said(str(cell)) for cell in column)
            if column and isinstance(column[0], str)
            else column
            for name, column in data.attributes.items()
        },
    )
