"""A class as a workbook in the Pumice layout, with Orange's three header rows."""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.drawing.image import Image
from openpyxl.worksheet.worksheet import Worksheet

from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.preferences import Column, Preferences
from orangecontrib.tasteogram.core.ranking.scores import dense
from orangecontrib.tasteogram.reading import marks

HEADER_ROWS = 3
"""Orange's: the column's name, its type, and its flags."""
PICTURE_PIXELS = 60


def workbook(data: Preferences, pasted: Sequence[str] = ()) -> bytes:
    """Make an .xlsx file with a row for each item and a column for each person.

    `pasted` has a JPEG's path, or "", for each item. Those pictures travel inside the file.
    """
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    kind_of_values = marks.values_mark(data).replace(" ", "\\ ")  # a space would end Orange's flag
    values_flag = f"{marks.VALUES}={kind_of_values}"
    columns = [*_item_columns(data, values_flag), *_person_columns(data, values_flag)]
    for column, values in enumerate(columns, 1):
        for row, value in enumerate(values, 1):
            _write(sheet, row, column, value)
    if data.pictures:
        for row, path in enumerate(pasted, HEADER_ROWS + 1):
            _paste(sheet, row, path)
    sheet.column_dimensions["A"].width = 32
    sheet.freeze_panes = "B2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _item_columns(data: Preferences, values_flag: str) -> list[list[object]]:
    """The columns of titles, pictures and attributes, each under its three header cells."""
    about: list[tuple[str, str, Column]] = []
    about.append((data.title_column, f"{marks.ROW_TITLE} {values_flag}", data.items))
    if data.pictures:
        about.append(("Picture", f"{marks.PICTURE} type=image", data.pictures))
    about += [(name, marks.ATTRIBUTE, cells) for name, cells in data.attributes.items()]
    # If a pupil is called as one of these columns, it is the column that gets another name.
    headers = distinct([*data.people, *(name for name, _flags, _cells in about)])
    columns: list[list[object]] = []
    for header, (_name, flags, cells) in zip(headers[len(data.people) :], about):
        kind = "string" if isinstance(cells[0], str) else "continuous"
        columns.append([header, kind, f"meta {marks.MARK}={flags}", *cells])
    return columns


def _person_columns(data: Preferences, values_flag: str) -> list[list[object]]:
    kind = "continuous" if data.rated else "0 1"
    flags = f"{marks.MARK}={marks.PERSON} {values_flag}"
    grid = dense(data.values) if data.rated else data.picks.toarray().astype(int)
    return [[name, kind, flags, *cells] for name, cells in zip(data.people, grid.tolist())]


def _write(sheet: Worksheet, row: int, column: int, value: object) -> None:
    """Put a text or a number in a cell. Anything else leaves it empty."""
    if isinstance(value, str) and value:
        cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", value))
        # It is marked as text, or =1+1 would be a formula, now or once the cell is edited.
        cell.data_type = "s"
        cell.number_format = "@"
    elif isinstance(value, int | float) and math.isfinite(value):
        sheet.cell(row, column, value)


def _paste(sheet: Worksheet, row: int, path: str) -> None:
    """Paste a card's picture in the second column, and make the row tall enough for it."""
    with suppress(OSError):  # the card has no picture, or its file is gone
        picture = Image(io.BytesIO(Path(path).read_bytes()))
        scale = PICTURE_PIXELS / max(picture.width, picture.height)
        picture.width *= scale
        picture.height *= scale
        sheet.add_image(picture, f"B{row}")
        sheet.row_dimensions[row].height = 48
