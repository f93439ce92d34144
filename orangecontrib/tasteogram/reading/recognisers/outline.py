"""Finding the table on a sheet: its header, and what around it is a title or a remark."""

import re
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.preferences import row_of
from orangecontrib.tasteogram.i18n import _, listing, ngettext
from orangecontrib.tasteogram.reading import marks, words
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, shortened, value_of
from orangecontrib.tasteogram.reading.frame import Frame, Outline
from orangecontrib.tasteogram.reading.recognisers.clues import SAMPLE, Clues, parts
from orangecontrib.tasteogram.reading.roles import Roles
from orangecontrib.tasteogram.reading.sheet import Sheet

TOP_ROWS = 40
"""The header is looked for in these."""
END_ROWS = 6
"""Remarks and totals are looked for in this many of the last rows."""

_TYPES = {"continuous", "discrete", "string", "time", "text", "numeric", "c", "d", "s", "t"}
_FLAG = re.compile(r"meta|class|ignore|weight|[mciw]|[\w\\ -]+=.*")
_SHORT_FLAGS = {"m": "meta", "i": "ignore", "c": "class", "w": "weight"}
_REMARK = re.compile(r"[#*(].*|.*(: |=).*|(\S+ ){5,}.*|(\S+ ){2,}.*[.:]")
_DATA = (Kind.PICTURE, Kind.LINK, Kind.EMAIL, Kind.TIME)


def find_outline(sheet: Sheet, known: Outline | None, lines: tuple[int, ...] | None) -> Outline:
    """`known` is what a table in memory says of itself; `lines` is the header, if we were told."""
    head = Sheet(sheet.texts, sheet.codes[:SAMPLE], sheet.lines[:SAMPLE])
    if lines is not None:
        header = tuple(_row_at(sheet, line) for line in sorted(lines))
        flags = known.flags if known else {}
        start = header[-1] + 1 if header else int(np.searchsorted(sheet.lines, 0))
        outline = Outline(Roles(header, start), flags)
    else:
        outline = known or _first_row(head)
    if len(outline.roles.header) == 1 and not is_marked(outline):
        outline = _with_survey_header(sheet, outline if known else _with_oranges(sheet, outline))
    if is_marked(outline):
        return outline
    if lines is None and known is None and _starts_with_data(Clues(head, outline)):
        outline = Outline(Roles(start=_with_short_rows(head, outline.roles.header[0])))
    outline = _without_repeated_header(Frame(sheet, outline.roles), outline)
    if known is None:
        for without in (_without_strays, _without_remarks):
            outline = without(Frame(sheet, outline.roles), outline)
    return outline


def is_marked(outline: Outline) -> bool:
    return any(marks.MARK in flags for flags in outline.flags.values())


def _row_at(sheet: Sheet, line: int) -> int:
    """A table in memory has its own header above row 1, as row -1."""
    found = np.flatnonzero(sheet.lines == (line - 1 if line > 0 else sheet.lines[0]))
    if not len(found):
        raise Refusal(_("Row {row} is empty, so it cannot be the header.").format(row=line))
    return int(found[0])


def _first_row(head: Sheet) -> Outline:
    """The first that is about as wide as the table, and no title or remark above it."""
    rows = [head.row(row) for row in range(min(len(head), TOP_ROWS))]
    width = max(map(len, rows))
    if width == 1:
        titled = len(rows) > 2 and (head.gap_above(1) or words.says_key(head.label(1)))
        top = int(bool(titled) and not words.says_key(head.label(0)))
        return Outline(Roles((top,), top + 1))
    widest = next(row for row, cells in enumerate(rows) if len(cells) == width)
    top = next((row for row in range(len(rows)) if not _is_above(head, row, width)), widest)
    return Outline(Roles((top,), top + 1))


def _is_above(head: Sheet, row: int, width: int) -> bool:
    cells, label = head.row(row), head.label(row)
    below = [head.row(other) for other in range(row + 1, min(row + 4, len(head)))]
    different = len(set(cells.values()))
    if label.startswith("# ") or (label.endswith(":") and len(cells) < width) or different == 1:
        return not (len(cells) > 1 and Kind.TEXT is not kind_of(label))
    if head.gap_above(row + 1) and len(cells) < len(below[0]):
        return True
    if below and _are_options(cells, below[0]):
        return False
    for other, lower in enumerate(below, row + 1):
        if len(set(lower.values())) > different and _heads_marks(head, other, 0):
            return True
    return (
        len(cells) <= width / 2
        and not words.says_key(label)
        and not _heads_marks(head, row, len(cells) / 2)
    )


def _heads_marks(head: Sheet, row: int, least: float) -> bool:
    """Whether the row has text over the columns of numbers or ticks, in more than `least`."""
    marked = {c.place for c in Clues(head, Outline(Roles(start=row + 1))).columns if c.is_marks}
    over = [text for place, text in head.row(row).items() if place in marked]
    texts = {text for text in over if kind_of(text) is Kind.TEXT}
    return len(texts) > max(len(over) / 2, least)


def _are_options(upper: dict[int, str], lower: dict[int, str]) -> bool:
    """Whether a row has the options of the questions above it, as SurveyMonkey writes them."""
    unheaded = lower.keys() - upper.keys()
    worded = sum(kind_of(text) is Kind.TEXT for text in lower.values()) > len(lower) / 2
    if len(upper) < 2 or not unheaded or not worded or min(lower) <= min(upper):
        return False
    return min(unheaded) - 1 in upper.keys() & lower.keys()


def _with_survey_header(sheet: Sheet, outline: Outline) -> Outline:
    """SurveyMonkey's has two rows. Qualtrics' has codes, the questions, and perhaps its ids."""
    top, start = outline.roles.header[0], outline.roles.start
    if start != top + 1 or start >= len(sheet):
        return outline
    upper, lower = sheet.row(top), sheet.row(start)
    third = sheet.row(start + 1) if start + 1 < len(sheet) else {}
    if ids := {place: text for place, text in third.items() if text.startswith('{"ImportId"')}:
        roles = replace(outline.roles, header=(start,), start=start + 2)
        own = [place for place, text in ids.items() if not re.search("QID|recipient.*Name", text)]
        return replace(outline, roles=roles, is_export=True).ignoring(own)
    coded = [p for p, text in upper.items() if re.fullmatch(r"Q\d+([_.#]\w+)*", text)]
    timed = [p for p, text in third.items() if kind_of(text) is Kind.TIME]
    if coded and timed and all(kind_of(lower.get(p, "")) is Kind.TEXT for p in [*coded, *timed]):
        roles = replace(outline.roles, header=(start,), start=start + 1)
        return replace(outline, roles=roles, is_export=True).ignoring(range(min(coded)))
    if _are_options(upper, lower):
        roles = replace(outline.roles, header=(top, start), start=start + 1)
        return replace(outline, roles=roles, is_export=not words.says_item(upper[min(upper)]))
    return outline


def _with_oranges(sheet: Sheet, outline: Outline) -> Outline:
    """Orange puts types and flags in two more rows."""
    start = outline.roles.start
    types, below = (sheet.row(row) if row < len(sheet) else {} for row in (start, start + 1))
    given = {place: re.split(r"(?<!\\) ", text) for place, text in below.items()}
    flagged = sum(all(map(_FLAG.fullmatch, row)) for row in given.values()) > 0.6 * len(given)
    named = [text for text in types.values() if text in _TYPES]
    listed = [text for text in types.values() if " " in text]
    # A column with a single value lists just that.
    typed = len(named) + len(listed) == len(types) and bool(named)
    typed &= len(named) > 1 or len(named[0] if named else "") > 1 or "0 1" in listed
    has_role = any({"meta", "class"} & set(row) for row in given.values())
    if flagged and (named or has_role or (given and len(listed) == len(types))):
        start += 2
    elif typed:
        start, given = start + 1, {}
    else:
        return _with_prefixes(sheet, outline)
    flags: dict[int, dict[str, str]] = {}
    for place, kind in types.items():
        pairs = (flag.partition("=") for flag in given.get(place, []))
        flags[place] = {
            _SHORT_FLAGS.get(k, k): text.replace("\\ ", " ") for k, _sign, text in pairs
        }
        if kind not in ("continuous", "numeric", "c"):
            flags[place]["time" if kind in ("time", "t") else "text"] = ""
    ignored = [place for place, found in flags.items() if found.keys() & {"ignore", "weight"}]
    return Outline(replace(outline.roles, start=start), flags).ignoring(ignored)


def _with_prefixes(sheet: Sheet, outline: Outline) -> Outline:
    """Or it puts them in front of the names: mS#title."""
    header = sheet.row(outline.roles.header[0])
    matches = {place: re.fullmatch(r"([mci]?)[CDST]#(.+)", text) for place, text in header.items()}
    found = {place: match for place, match in matches.items() if match}
    if not found or len(found) < len(header):
        return outline
    roles = replace(outline.roles, headers={place: match[2] for place, match in found.items()})
    flags = {place: {_SHORT_FLAGS.get(match[1], ""): ""} for place, match in found.items()}
    return Outline(roles, flags).ignoring(place for place in found if "ignore" in flags[place])


def _starts_with_data(clues: Clues) -> bool:
    """Whether what was taken for the header is like the rows under it."""
    columns, outline = clues.all, clues.outline
    headers = [column.header for column in columns if column.header]
    if outline.flags or outline.is_export or len(outline.roles.header) > 1:
        return False
    if any(kind_of(c.header) in _DATA and (not c.is_marks or c.is_first) for c in columns[:5]):
        return True
    if len(columns) == 1:
        alone = columns[0]
        said = words.mentions(alone.header, words.ITEM | words.CHOICE) or words.says_key(
            alone.header
        )
        return not said or (
            alone.is_lists and len(parts(alone.header)) > 1 and _recurring(clues) > 0
        )
    if not columns[0].header and len(columns[0]) > columns[0].height / 2:
        return False  # an empty corner
    over_marks = [column for column in columns if column.is_marks and column.header]
    if any(kind_of(c.header) not in MARKS or (c.is_own_text and not c.is_full) for c in over_marks):
        return False
    if words.says_key(headers[0]) and _recurring(clues) <= 0.5:
        return False
    if not over_marks:
        ragged = len(headers) < len(columns) and not any(map(words.says_key, headers))
        return ragged or (_recurring(clues) > 0 and not any(c.is_time for c in columns))
    values = [value_of(column.header) for column in over_marks]
    if len(over_marks) < len(columns) and len(values) > 2 and (np.diff(values) == 1).all():
        return False  # pupils, or cards, by their numbers
    if all(column.is_binary for column in over_marks):
        return len(set(values)) < len(values) or max(values) <= 1
    return any(not value > 2 * max(c.top, 5) for value, c in zip(values, over_marks))


def _recurring(clues: Clues) -> float:
    """The share of the header's cells that have a part which the data has too."""
    below = {part for column in clues.all for text in column.sample for part in parts(text)}
    codes = row_of(clues.sheet.codes, clues.outline.roles.header[0])[1].tolist()
    return float(np.mean([not below.isdisjoint(parts(clues.sheet.texts[c])) for c in codes]))


def _with_short_rows(head: Sheet, top: int) -> int:
    """With no header, a first pupil with few picks looks like a title above the table."""
    below = {
        part for row in range(top, len(head)) for t in head.row(row).values() for part in parts(t)
    }
    while top and not head.gap_above(top):
        if below.isdisjoint(part for text in head.row(top - 1).values() for part in parts(text)):
            break
        top -= 1
    return top


def _without_repeated_header(frame: Frame, outline: Outline) -> Outline:
    """As in two lists pasted together, or a sheet made for printing."""
    named = [column for column in frame.columns if column.header][:4]
    if len(named) < 2:
        return outline
    top, sheet = outline.roles.header[-1], frame.sheet
    alike = np.zeros(len(frame), dtype=np.int8)
    for column in named:
        alike[column.rows] += column.codes == sheet.codes[top, column.place]
    suspects = frame.rows[alike == len(named)][:SAMPLE].tolist()
    return outline.without(row for row in suspects if sheet.row(row) == sheet.row(top))


def _without_strays(frame: Frame, outline: Outline) -> Outline:
    """Remarks beside the table, and the stray cell far away."""
    cells: list[str] = []
    columns, strays = frame.columns, []
    for before, column in zip(columns[-2::-1], columns[:0:-1]):
        few = len(column) <= max(1, min(len(frame) // 4, 5))
        remark = not column.header or _REMARK.fullmatch(column.header)
        if not (few and remark and column.place - before.place > 1):
            break
        strays.append(column.place)
        cells += [frame.cell_name(row, column) for row in column.rows]
        if column.header:
            cells.append(frame.sheet.cell_name(outline.roles.header[-1], column.place))
    if not cells:
        return outline
    kept = np.zeros(len(frame), dtype=bool)
    for column in columns:
        kept[column.rows] |= column.place not in strays
    note = ngettext(
        "Cell {cells} lies outside the table, and is left out.",
        "Cells {cells} lie outside the table, and are left out.",
        len(cells),
    )
    outline = outline.without(frame.rows[~kept].tolist())
    return outline.ignoring(strays, note.format(cells=listing(cells)))


def _without_remarks(frame: Frame, outline: Outline) -> Outline:
    """Lines under the table. A lone title may also be an item that nobody picked."""
    sheet, width = frame.sheet, len(frame.columns) - len(outline.roles.columns)
    counts = np.diff(sheet.codes.indptr)[frame.rows]
    if len(frame) < 2 or width < 2:
        return outline
    for row in range(max(len(frame) - END_ROWS, 1), len(frame)):
        label, gap = sheet.label(frame.rows[row]), sheet.gap_above(frame.rows[row])
        # In a table with no empty cells, a lone cell is no row of the table.
        full = counts[:row].min() >= max(width - 1, 2)
        if counts[row:].max() == 1:
            signs = (
                bool(gap) + (gap > 2) + bool(_REMARK.fullmatch(label) or label[-1] == ":") + full
            )
        else:
            tail = (text for below in frame.rows[row:] for text in sheet.row(below).values())
            short = counts[row] < np.median(counts) or all(kind_of(t) not in MARKS for t in tail)
            signs = 2 * (bool(gap) and label.endswith(":") and short)
        if signs > 1 or re.fullmatch(r"# .*|[-=_*`]{3,}", label):
            note = _("Row {row} ({text}) and what follows it is left out as a remark.")
            note = note.format(row=frame.line(row), text=shortened(label))
            return outline.without(frame.rows[row:].tolist(), note)
    return outline
