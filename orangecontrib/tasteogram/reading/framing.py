"""Finding the table on a sheet: its header, and what around it is title, remark or total."""

import re
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.names import match_key
from orangecontrib.tasteogram.core.preferences import row_of
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Frame
from orangecontrib.tasteogram.reading.sheet import Sheet

_TOP = 40
_TYPES = {"continuous", "discrete", "string", "time", "text", "numeric", "c", "d", "s", "t"}
_FLAG = re.compile(r"meta|class|ignore|weight|[mciw]|[\w\\ -]+=.*")
_PREFIXED = re.compile(r"([mci]?)([CDST])#(.+)")
_REMARK = re.compile(r"[#*(].*|.*(: |=).*|(\S+ ){5,}.*|(\S+ ){2,}.*[.:]")


def find_frame(sheet: Sheet) -> Frame:
    top = _first_row(sheet)
    frame = Frame(sheet, np.arange(top + 1, len(sheet)), top, sheet.row(top))
    frame = _with_orange_header(frame)
    if not frame.flags and _starts_with_data(frame):
        frame = Frame(sheet, np.arange(top, len(sheet)))
    return without_totals(_without_remarks(_without_repeated_header(_without_strays(frame))))


def _first_row(sheet: Sheet) -> int:
    """The first row that is about as wide as the table, or one below it that is a header."""
    rows = [list(sheet.row(row).values()) for row in range(min(len(sheet), _TOP))]
    width = max(map(len, rows))
    if width == 1:
        titled = len(rows) > 2 and (sheet.gap_above(1) or words.says_key(rows[1][0]))
        return int(titled and not words.says_key(rows[0][0]))
    wide: list[int] = []
    for row, cells in enumerate(rows):
        keys = sum(map(words.says_key, cells[:8]))
        texts = sum(kind_of(cell) is Kind.TEXT for cell in cells[:50])
        headed = len(cells) > 1 and keys > 1
        headed |= len(cells) > max(width / 2, 1) and words.says_key(cells[0])
        headed |= len(cells) > 1 and keys > 0 and words.mentions(cells[1], words.CHOICE)
        if headed and (texts > min(len(cells), 50) / 2 or not wide):
            return row
        preamble = cells[0].startswith("# ") or cells[0].endswith(":") or len(set(cells)) == 1
        preamble |= bool(sheet.gap_above(row + 1)) and len(cells) < max(map(len, rows[: row + 2]))
        if len(cells) > width / 2 and not preamble:
            wide.append(row)
            if len(wide) > 3:
                break
    return wide[0] if wide else next(row for row, cells in enumerate(rows) if len(cells) == width)


def _with_orange_header(frame: Frame) -> Frame:
    """Orange puts types and flags in two more rows, or in front of the names: mS#title."""
    prefixed = {place: _PREFIXED.fullmatch(text) for place, text in frame.headers.items()}
    if all(prefixed.values()):
        roles = {"m": "meta", "i": "ignore"}
        found = {place: match for place, match in prefixed.items() if match}
        flags = {place: {roles.get(match[1], ""): ""} for place, match in found.items()}
        frame = replace(frame, headers={place: match[3] for place, match in found.items()})
    else:
        types = frame.sheet.row(frame.rows[0]) if len(frame) else {}
        below = frame.sheet.row(frame.rows[1]) if len(frame) > 1 else {}
        given = {place: re.split(r"(?<!\\) ", text) for place, text in below.items()}
        flagged = sum(all(map(_FLAG.fullmatch, row)) for row in given.values()) > 0.6 * len(given)
        named = [text for text in types.values() if text in _TYPES]
        listed = [text for text in types.values() if " " in text]
        # A column with a single value lists just that.
        typed = len(named) + len(listed) == len(types) and bool(named)
        typed &= len(named) > 1 or len(named[0] if named else "") > 1 or "0 1" in listed
        has_role = any({"meta", "class"} & set(row) for row in given.values())
        if flagged and (named or has_role or (given and len(listed) == len(types))):
            frame = frame.without([0, 1])
        elif typed:
            frame, given = frame.without([0]), {}
        else:
            return frame
        flags = {
            place: {
                {"m": "meta", "i": "ignore"}.get(key, key): value.replace("\\ ", " ")
                for key, _sign, value in (flag.partition("=") for flag in given.get(place, []))
            }
            | ({"time": ""} if types.get(place) in ("time", "t") else {})
            for place in frame.headers
        }
    ignored = {place for place, found in flags.items() if found.keys() & {"ignore", "weight"}}
    return replace(frame, flags=flags, ignored=frozenset(ignored))


def _starts_with_data(frame: Frame) -> bool:
    """Whether what was taken for the header is just the first row of a list."""
    headers = list(frame.headers.values())
    if any(kind_of(text) in (Kind.PICTURE, Kind.LINK, Kind.EMAIL) for text in headers[:2]):
        return True
    if any(map(words.says_key, headers[:3])) or sum(map(words.says_key, headers[:10])) > 1:
        return False
    columns = replace(frame, rows=frame.rows[:5000]).columns
    if len(columns) == 1:
        return not words.mentions(columns[0].header, words.ITEM | words.CHOICE)
    if not columns[0].header and len(columns[0]) > columns[0].height / 2:
        return False  # an empty corner
    if any(kind_of(text) in (Kind.PICTURE, Kind.LINK, Kind.TIME) for text in headers[:5]):
        return True
    marks = [column for column in columns if column.is_marks and column.header]
    if not marks:
        below = set().union(*(_parts(text) for column in columns for text in column.sample))
        codes = row_of(frame.sheet.codes, frame.rows[0] - 1)[1].tolist() if len(frame) else []
        return any(_parts(frame.sheet.texts[code]) & below for code in codes)
    if any(kind_of(column.header) not in MARKS for column in marks):
        return False
    values = [value_of(column.header) for column in marks]
    if len(marks) < len(columns) and len(values) > 2 and (np.diff(values) == 1).all():
        return False  # pupils, or cards, by their numbers
    if all(column.is_binary for column in marks):
        return len(set(values)) < len(values) or max(values) <= 1
    return any(not value > 2 * max(column.top, 5) for value, column in zip(values, marks))


def _parts(text: str) -> set[str]:
    return {match_key(part) for part in re.split(r"[\n,;|]", text)} - {""}


def _without_strays(frame: Frame) -> Frame:
    """Remarks beside the table, and the stray cell far away."""
    strays: list[str] = []
    ignored = set(frame.ignored)
    columns = frame.columns
    for before, column in zip(columns[-2::-1], columns[:0:-1]):
        few = len(column) <= max(1, min(len(frame) // 4, 5))
        remark = not column.header or _REMARK.fullmatch(column.header)
        if not (few and remark and column.place - before.place > 1):
            break
        ignored.add(column.place)
        strays += [frame.cell_name(row, column) for row in column.rows]
        if column.header and frame.header_row is not None:
            strays.append(frame.sheet.cell_name(frame.header_row, column.place))
    if not strays:
        return frame
    kept = np.zeros(len(frame), dtype=bool)
    for column in columns:
        kept[column.rows] |= column.place not in ignored
    note = ngettext(
        "Cell {cells} lies outside the table, and is left out.",
        "Cells {cells} lie outside the table, and are left out.",
        len(strays),
    )
    frame = replace(frame, rows=frame.rows[kept], ignored=frozenset(ignored))
    return frame.noting(note.format(cells=listing(strays)))


def _without_repeated_header(frame: Frame) -> Frame:
    """As in two lists pasted together, or a sheet made for printing."""
    named = [column for column in frame.columns if column.header][:4]
    if len(named) < 2 or frame.header_row is None:
        return frame
    alike = np.zeros(len(frame), dtype=np.int8)
    for column in named:
        alike[column.rows] += column.codes == frame.sheet.codes[frame.header_row, column.place]
    suspects = np.flatnonzero(alike == len(named))[:1000]
    header = frame.sheet.row(frame.header_row)
    return frame.without(row for row in suspects if frame.sheet.row(frame.rows[row]) == header)


def _without_remarks(frame: Frame) -> Frame:
    """Lines under the table. A lone title may also be an item that nobody picked."""
    sheet = frame.sheet
    counts = np.diff(sheet.codes.indptr)[frame.rows]
    if len(frame) < 2 or len(frame.columns) < 2:
        return frame
    usual = np.median(counts)
    for row in range(max(len(frame) - 6, 1), len(frame)):
        cells = list(sheet.row(frame.rows[row]).values())
        gap = sheet.gap_above(frame.rows[row])
        worded = bool(_REMARK.fullmatch(cells[0])) or cells[0].endswith(":")
        # In a table with no empty cells, a lone cell is no row of the table.
        full = counts[:row].min() > 1 and counts[:row].min() >= len(frame.columns) - 1
        if counts[row:].max() == 1:
            signs = bool(gap) + (gap > 2) + worded + full
        else:
            tail = (sheet.row(below).values() for below in frame.rows[row:])
            unmarked = not any(kind_of(cell) in MARKS for cells in tail for cell in cells)
            signs = 2 * (bool(gap) and cells[0].endswith(":") and (unmarked or len(cells) < usual))
        if signs > 1 or re.fullmatch(r"# .*|[-=_*`]{3,}", cells[0]):
            note = _("Row {row} ({text}) and what follows it is left out as a remark.")
            note = note.format(row=frame.line(row), text=shortened(cells[0]))
            return frame.without(range(row, len(frame))).noting(note)
    return frame


def without_totals(frame: Frame) -> Frame:
    ends = {*range(min(len(frame), 2)), *range(max(len(frame) - 6, 0), len(frame))}
    totals, notes = [], []
    for row in sorted(ends):
        cells = frame.sheet.row(frame.rows[row])
        labels = [text for text in cells.values() if kind_of(text) not in MARKS]
        labels = [text for text in labels if not text.startswith("#")]  # such as #DIV/0!
        if len(labels) == 1 and words.says_total(labels[0]) and not _is_picks(frame, cells):
            totals.append(row)
            note = _("Row {row} ({text}) is left out as a total.")
            notes.append(note.format(row=frame.line(row), text=labels[0]))
    return frame.without(totals).noting(*notes) if totals else frame


def _is_picks(frame: Frame, cells: dict[int, str]) -> bool:
    """A band may be called Total: its ticks are not the sums of the other rows."""
    marks = [column for column in frame.marks if column.place in cells]
    values = [value_of(cells[column.place]) for column in marks]
    if not marks or not all(column.is_binary for column in marks):
        return False
    return any(column.numbers.sum() != 2 * value for column, value in zip(marks, values))
