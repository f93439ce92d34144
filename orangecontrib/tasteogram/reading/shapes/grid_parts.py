"""Which rows and columns of a grid are people or items, and which are years, notes or totals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.cells import MARKS, Kind, kind_of, value_of
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.base import Side
from orangecontrib.tasteogram.reading.sheet import column_name

_ENDS = 8
_LARGEST_SUMMED = 2_000_000


def describing_rows(frame: Frame, label: Column | None) -> dict[str, int]:
    """Rows near the top or the bottom that describe the columns: Year, Picture, Age."""
    found: dict[str, int] = {}
    if label is None or not frame.marks:
        return found
    places = [column.place for column in frame.marks[:200]]
    ends = {*range(min(len(frame), _ENDS)), *range(max(len(frame) - _ENDS, 0), len(frame))}
    for row in sorted(ends):
        given = frame.sheet.row(frame.rows[row])
        name = given.get(label.place, "")
        cells = [given[place] for place in places if place in given]
        unlike = [cell for cell in cells if kind_of(cell) not in MARKS or value_of(cell) > 10]
        known = words.says_attribute(name)
        if (
            labels.are_pictures(cells)
            or name in frame.described
            or (known and len(unlike) > len(cells) / 2)
            or (words.says(name, words.ABOUT_PEOPLE) and any(value_of(c) > 1 for c in cells))
        ):
            found[name or "Picture"] = row
    return found


def _values(column: Column) -> np.ndarray:
    codes, which = np.unique(column.spread(), return_inverse=True)
    return np.array([value_of(column.sheet.texts[code]) for code in codes.tolist()])[which]


def _is_sum(line: np.ndarray, others: np.ndarray) -> bool:
    """Whether a line of cells adds up the other lines, too well for chance."""
    given = ~np.isnan(line)
    if given.sum() < max(len(line) / 2, 2) or line[given].max() <= 1:
        return False
    plausible = len(others) > 3 or not (others > 1).any()
    return plausible and np.allclose(line[given], np.nansum(others, axis=0)[given])


def without_sums(frame: Frame, notes: list[str]) -> Frame:
    """A last row, and a first or last column, of totals, whatever they are called."""
    marks = [column for column in frame.marks if np.median([*column.numbers, 0]) < 1000]
    if not marks or len(frame) * len(marks) > _LARGEST_SUMMED:
        return frame
    cells = np.column_stack([_values(column) for column in marks])
    if len(frame) > 2 and _is_sum(cells[-1], cells[:-1]):
        note = _("Row {row} adds up the others, and is left out as a total.")
        notes.append(note.format(row=frame.line(len(frame) - 1)))
        frame = frame.without([len(frame) - 1])
    for end in (-1, 0):
        if len(marks) > 2 and _is_sum(cells[:, end], np.delete(cells, end, axis=1).T):
            note = _("Column {name} adds up the others, and is left out as a total.")
            notes.append(note.format(name=marks[end].header or column_name(marks[end].place)))
            return replace(frame, ignored=frame.ignored | {marks[end].place})
    return frame


def grid_columns(
    frame: Frame, label: Column | None, side: Side | None, notes: list[str]
) -> list[Column]:
    """The columns that are each a person or, with people in rows, each an item."""
    naming = labels.name_columns(frame, label) if label else []
    free = [
        column
        for column in frame.columns
        if column not in naming and not _is_named_otherwise(column, frame, label, side, notes)
    ]
    block = _on_one_scale([c for c in free if c.is_marks or not len(c)], frame, notes)
    if not any(map(len, block)):
        # Nobody has picked yet; or this is a list with some columns still empty.
        return block if len(block) == len(free) or len(block) > 2 else []
    first, last = block[0].place, block[-1].place
    inner = {column for column in free if _is_mistyped(column, first, last)}
    return sorted({*block, *inner}, key=lambda column: column.place)


def _is_named_otherwise(
    column: Column, frame: Frame, label: Column | None, side: Side | None, notes: list[str]
) -> bool:
    header = column.header
    if column.is_pupil:
        return False
    if column.flags.keys() & {"meta", "class"} or column.is_pictures:
        return True
    if column.is_time or column.is_email or column.is_numbering:
        return True
    picks = column.is_binary and bool(column.numbers.any())
    if words.says_total(header):
        others = sum(other.numbers.sum() for other in frame.marks)
        if picks and column.numbers.sum() != others:
            return False  # a band called Total
        notes.append(_("Column {name} is left out as a total.").format(name=header))
        return True
    if not picks and (words.says_id(header) or words.mentions(header, frozenset({"id"}))):
        return len(column) > 0 or frame.is_form
    if label is not None and words.says_key(header) and not column.is_marks:
        return len(column) > 0 or side != "people" or frame.is_form
    if not words.says_attribute(header):
        return False
    if side == "people":  # Country and School may well be things to like
        return words.says(header, words.ABOUT_PEOPLE) or not (column.is_marks and column.top <= 10)
    if picks:
        notes.append(_("Column {name} is read as an attribute, not a person.").format(name=header))
    return True


def _on_one_scale(columns: Sequence[Column], frame: Frame, notes: list[str]) -> list[Column]:
    """Without numbers of another kind than the rest, such as years or minutes among picks."""
    filled = [column for column in columns if len(column.numbers)]
    odd = {column for column in filled if np.median(np.abs(column.numbers)) > 100}
    usual = [column for column in filled if column not in odd]

    def beyond(column: Column, fits: np.ndarray) -> bool:
        return len(column) >= 0.7 * len(frame) and int((~fits).sum()) > max(len(fits) / 2, 1)

    binary = sum(column.is_binary for column in usual)
    if binary and binary >= len(usual) / 2:
        odd |= {c for c in usual if beyond(c, np.isin(c.numbers, (0, 1)))}
    elif len(usual) < 3 and labels.describes_items(frame, labels.label_column(frame)):
        # Rather a list of items than the first pupil's ratings of every one of them.
        alone = len(usual) == 1 and len(usual[0]) == len(frame) and len(frame.columns) > 2
        odd |= {c for c in usual if alone or beyond(c, _are_stars(c.numbers, 10))}
    else:
        for top in (5, 10):
            stars = sum(_are_stars(column.numbers, top).all() for column in usual)
            if stars > len(usual) / 2:
                odd |= {c for c in usual if beyond(c, _are_stars(c.numbers, 10))}
                break
    odd |= _among_attributes([c for c in usual if not c.is_binary and c not in odd], frame)
    note = _("Column {name} holds other numbers than picks or ratings, so it is not counted.")
    notes += [
        note.format(name=c.name) for c in filled if c in odd and len(odd) < min(len(filled), 5)
    ]
    return [column for column in columns if column not in odd]


def _among_attributes(rated: Sequence[Column], frame: Frame) -> set[Column]:
    """Full columns of numbers that text, such as a genre, parts from the bulk of the ratings."""
    label = labels.label_column(frame)
    texts = [c.place for c in frame.columns if c.is_text and not c.share(*MARKS) and c is not label]
    texts = [place for place in texts if rated and place < rated[-1].place]
    parted = [c for c in rated if texts and c.place < texts[-1] and len(c) == len(frame)]
    return set(parted) if len(parted) < min(len(rated) / 2, 3) else set()


def _are_stars(numbers: np.ndarray, top: int) -> np.ndarray:
    return (np.abs(numbers) <= top) & (numbers * 2 % 1 == 0)


def _is_mistyped(column: Column, first: int, last: int) -> bool:
    """Text that is rather someone's marks. It joins the grid, which then names the cell."""
    if not column.is_text and not column.kinds[Kind.TIME]:
        return False
    marks = column.kinds[Kind.YES] + column.kinds[Kind.NO] + np.isin(column.numbers, (0, 1)).sum()
    if first < column.place < last:
        return bool(marks) or len(column.keys) <= 2
    beside = column.place in (first - 1, last + 1)
    one_sign = len(column.keys) == 1 and (len(column) < column.height or column.place > last)
    short = all(len(key) <= 6 for key in column.keys)
    return beside and (marks > len(column) / 4 or (one_sign and short and bool(column.header)))
