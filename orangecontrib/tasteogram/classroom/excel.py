"""A class as a workbook in the Pumice layout, with Orange's three header rows."""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.drawing.image import Image

from orangecontrib.tasteogram.core.names import distinct
from orangecontrib.tasteogram.core.preferences import Column, Preferences
from orangecontrib.tasteogram.core.scores import dense
from orangecontrib.tasteogram.reading import marks


def workbook(data: Preferences, pasted: Sequence[str] = ()) -> bytes:
    """`pasted` has a JPEG's path, or "", for each item. They travel inside the file."""
    said = marks.values_mark(data).replace(" ", "\\ ")  # a space would end Orange's flag
    about: list[tuple[str, str, Column]] = [
        (data.title_column, f"{marks.ROW_TITLE} {marks.VALUES}={said}", data.items)
    ]
    if data.pictures:
        about.append(("Picture", f"{marks.PICTURE} type=image", data.pictures))
    about += [(name, marks.ATTRIBUTE, column) for name, column in data.attributes.items()]
    headers = distinct([*data.people, *(name for name, _flags, _cells in about)])
    columns = [
        [
            header,
            "string" if isinstance(cells[0], str) else "continuous",
            f"meta {marks.MARK}={flags}",
            *cells,
        ]
        for header, (_name, flags, cells) in zip(headers[len(data.people) :], about)
    ]
    person, kind = (
        f"{marks.MARK}={marks.PERSON} {marks.VALUES}={said}",
        "continuous" if data.rated else "0 1",
    )
    cells = dense(data.values) if data.rated else data.picks.toarray().astype(int)
    columns += [[name, kind, person, *own] for name, own in zip(data.people, cells.tolist())]

    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for column, values in enumerate(columns, 1):
        for row, value in enumerate(values, 1):
            if isinstance(value, str) and value:
                cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", value))
                # Or =1+1 would be a formula, now or once the cell is edited.
                cell.data_type, cell.number_format = "s", "@"
            elif isinstance(value, int | float) and math.isfinite(value):
                sheet.cell(row, column, value)
    for row, path in enumerate(pasted if data.pictures else (), 4):
        with suppress(OSError):  # no picture, or it is gone
            picture = Image(io.BytesIO(Path(path).read_bytes()))
            scale = 60 / max(picture.width, picture.height)
            picture.width, picture.height = picture.width * scale, picture.height * scale
            sheet.add_image(picture, f"B{row}")
            sheet.row_dimensions[row].height = 48
    sheet.column_dimensions["A"].width = 32
    sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()
