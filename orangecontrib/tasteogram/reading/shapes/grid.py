"""A grid of picks or ratings: items in rows and people in columns, or the other way round."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from orangecontrib.tasteogram.core.preferences import Preferences
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import words
from orangecontrib.tasteogram.reading.frame import Column, Frame
from orangecontrib.tasteogram.reading.shapes import labels
from orangecontrib.tasteogram.reading.shapes.base import (
    Found,
    Hints,
    Role,
    Side,
    Unrecognised,
    left_out,
    listed_side,
    more_even,
    roles,
    told_apart,
)
from orangecontrib.tasteogram.reading.shapes.grid_parts import (
    describing_rows,
    grid_columns,
    without_sums,
)
from orangecontrib.tasteogram.reading.shapes.marks import Marks


def grid(whole: Frame, hints: Hints) -> Found | None:
    label = labels.label_column(whole)
    notes: list[str] = []
    described = describing_rows(whole, label)
    frame = without_sums(whole.without(described.values()), notes)
    label = next((c for c in frame.columns if label and c.place == label.place), None)
    side = hints.rows or _headed_side(frame, label, described)
    block = grid_columns(frame, label, side, notes)
    if not block or not _is_grid(frame, label, block):
        return None
    if frame.header_row is None:
        raise Unrecognised(_("The columns have no names. Add a row with the names or titles."))
    for column in block:
        if not column.header:
            raise labels.no_name(frame.sheet.cell_name(frame.header_row, column.place))

    cells = _cells(frame, block, notes)
    headers = _without_question([column.header for column in block])
    if side is None:
        side = _side_by_content(frame, label, headers, cells, hints, notes)
    if side == "people" and grid_columns(frame, label, side, []) != block:
        return grid(whole, replace(hints, rows=side))

    naming = labels.name_columns(frame, label) if label else []
    taken = {*block, *naming}
    rest = [c for c in frame.columns if c not in taken and not _is_bookkeeping(c)]
    if side == "items":
        in_rows = labels.titles(frame, label, labels.picture_column(rest))
        details, used = labels.item_details(label, rest, hints, notes)
        notes += [
            _("Row {row} ({text}) describes people, and is left out.").format(
                row=whole.line(row), text=name
            )
            for name, row in described.items()
        ]
        notes += _unlike_pupils(block)
        people, items, matrix = headers, in_rows, cells.T
    else:
        people, items, matrix = _people(frame, label, notes), headers, cells
        details, used = _details_from_rows(whole, described, block, hints, notes), {}
        notes += left_out(c for c in rest if not c.is_time and not c.is_email)
    people, items = told_apart(people, notes), told_apart(items, notes)
    data = Preferences.from_matrix(matrix, people, items, notes=tuple(notes), **details)
    values: Role = "ratings" if data.rated else "picks"
    used |= roles(values, block) | roles("item" if side == "items" else "person", naming)
    skipped = np.setdiff1d(whole.rows, frame.rows).tolist()
    sure = data.values.nnz > 1 and len(block) > 1
    return Found(data, "grid", used, side, sure, skipped)


def _is_bookkeeping(column: Column) -> bool:
    numbering = column.is_numbering and not words.mentions(column.header, words.ITEM)
    return numbering or words.says_total(column.header)


def _unlike_pupils(block: Sequence[Column]) -> list[str]:
    """An attribute that is only ever yes or no looks just like someone's picks."""
    if len(block) < 5 or not all(column.is_binary for column in block if len(column)):
        return []
    counts = [column.numbers.sum() for column in block]
    note = _(
        "Column {name} has far more picks than the others. If it is not a person, delete it or "
        "fill it with words."
    )
    ends = (block[end] for end in (0, -1) if counts[end] > 2 * max(counts[1:-1]) > 0)
    return [note.format(name=column.header) for column in ends]


def _is_grid(frame: Frame, label: Column | None, block: Sequence[Column]) -> bool:
    """Measurements, such as those of irises, are not ratings."""
    if label is not None or labels.picture_column(frame.columns):
        return any(map(len, block)) or not frame.is_form
    taken = set(block)
    texts = [column for column in frame.columns if column.is_text and column not in taken]
    halves = all((column.numbers * 2 % 1 == 0).all() for column in block)
    alone = not texts and len(block) > len(frame.columns) / 2
    return halves and len(block) > 1 and (alone or frame.is_form or len(block) > 4 * len(texts))


def _cells(frame: Frame, block: Sequence[Column], notes: list[str]) -> sp.csc_matrix:
    rows = np.concatenate([column.rows for column in block])
    starts = np.cumsum([0, *map(len, block)])

    def where(at: int) -> str:
        return frame.cell_name(rows[at], block[int(np.searchsorted(starts, at, "right")) - 1])

    marks = Marks(frame.sheet, np.concatenate([column.codes for column in block]), where)
    values = marks.checked(len(rows) < 0.9 * len(frame) * len(block), notes)
    filled = [column for column in block if len(column.numbers)]
    if sum(column.is_binary and len(column.numbers) > 1 for column in filled) > len(filled) / 2:
        marks.refuse_among_picks(~np.isnan(values) & (values != 0) & (values != 1))
    return sp.csc_matrix((values, rows, starts), shape=(len(frame), len(block)))


def _without_question(headers: list[str]) -> list[str]:
    """A form's grid heads its columns "Rate these [Up]", "Rate these [Cars]"."""
    found = [re.fullmatch(r"([^\[]*)\[(.+)\]", header) for header in headers]
    if len(headers) > 1 and all(found):
        return [match[2].strip() for match in found if match]
    return headers


def _headed_side(frame: Frame, label: Column | None, described: dict[str, int]) -> Side | None:
    header = label.header if label else ""
    if label is not None and (marked := label.flags.get("tasteogram")) in ("title", "name"):
        return "items" if marked == "title" else "people"
    # A corner may name both sides, the rows first: "Pupil \ Cartoon".
    corner = re.split(r"\s*[\\/|]\s*", header)[0]
    if words.says_person(corner) or frame.is_form:
        return "people"
    if words.says_item(corner) or labels.describes_items(frame, label):
        return "items"
    about_items = words.ABOUT_ITEMS | words.PICTURE
    return "people" if any(words.mentions(name, about_items) for name in described) else None


def _side_by_content(
    frame: Frame,
    label: Column | None,
    headers: list[str],
    cells: sp.csc_matrix,
    hints: Hints,
    notes: list[str],
) -> Side:
    if side := listed_side(labels.row_names(frame, label), headers, hints):
        return side
    entries = Preferences.from_matrix(cells).values
    by_row, by_column = entries.getnnz(axis=1), entries.getnnz(axis=0)
    header = label.header if label else ""
    if words.mentions(header, words.ITEM | words.PERSON):
        return "items" if words.mentions(header, words.ITEM) else "people"
    if words.says_name(header) or label is None:
        if min(cells.shape) > 2 and np.ptp(by_column) == 0 and np.ptp(by_row) > 1:
            notes.append(
                _(
                    "The rows are read as people, but it is the columns that have equally many "
                    "picks. Swap people and items if the columns are the people."
                )
            )
        return "people"
    if more_even(by_row, by_column) or not len(frame):
        notes.append(
            _(
                "That people are in rows is a guess, from whose totals are more nearly equal. "
                "If it is wrong, swap people and items, or head the first column Title."
            )
        )
        return "people"
    notes.append(
        _(
            "That people are in columns is a guess, from whose totals are more nearly equal. "
            "If it is wrong, swap people and items, or head the first column Name."
        )
    )
    return "items"


def _people(frame: Frame, label: Column | None, notes: list[str]) -> list[str]:
    if label is not None and not frame.is_form and "" in (names := labels.row_names(frame, label)):
        raise labels.no_name(frame.cell_name(names.index(""), label))
    return labels.people_names(frame, label, notes)


def _details_from_rows(
    frame: Frame, described: dict[str, int], block: Sequence[Column], hints: Hints, notes: list[str]
) -> dict[str, Any]:
    """Pictures and attributes where items are in columns."""
    details: dict[str, Any] = {"attributes": {}}
    for name, row in described.items():
        given = frame.sheet.row(frame.rows[row])
        cells = [given.get(column.place, "") for column in block]
        if labels.are_pictures(cells) and "pictures" not in details:
            details["pictures"] = labels.pictures(cells, "", hints, notes)
        else:
            details["attributes"][name] = labels.attribute(cells)
    return details
