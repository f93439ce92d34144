"""xlsx, xls and ods. Rows are streamed, so a stray cell far away costs next to nothing."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits
from orangecontrib.tasteogram.reading.cells import number_text
from orangecontrib.tasteogram.reading.formats import pasted_pictures
from orangecontrib.tasteogram.reading.formats.book import FileBook, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.sheet import Rows

_LAST_ROW = 2**24


def protected() -> Refusal:
    return Refusal(_("This workbook is protected by a password. Save a copy without one."))


def _text(value: Any) -> str:
    """A typed cell's value as a person would have written it."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return str(value)


def transitional(archive: zipfile.ZipFile) -> bytes | None:
    """A Strict Open XML workbook in the usual form, from which only its namespaces differ."""
    strict = b"http://purl.oclc.org/ooxml/"
    usual = b"http://schemas.openxmlformats.org/"
    if strict + b"spreadsheetml" not in archive.read("xl/workbook.xml"):
        return None
    namespace = re.compile(re.escape(strict) + rb"(\w+)/")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, namespace.sub(usual + rb"\1/2006/", archive.read(name)))
    return file.getvalue()


class XlsxBook(FileBook):
    def __init__(self, content: bytes) -> None:
        import openpyxl

        self._book = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        sheets = self._book.worksheets
        self.names = [sheet.title for sheet in sheets]
        self.hidden = frozenset(sheet.title for sheet in sheets if sheet.sheet_state != "visible")

    def rows(self, name: str) -> Rows:
        with damage_refused():
            pasted = pasted_pictures.in_xlsx(self._archive, name)
            yield from pasted_pictures.with_pictures(self._typed(name), pasted, self._archive)

    def _typed(self, name: str) -> Rows:
        """Yield each filled row's number and texts, with the share of the sheet that is read."""
        with damage_refused():
            sheet = self._book[name]
            stated = sheet.max_row or 2**20
            sheet.reset_dimensions()  # programs state them wrongly, and rows would be padded
            for number, cells in enumerate(sheet.iter_rows()):
                if cells:
                    yield number, [self._shown(cell) for cell in cells], min(number / stated, 1)
                elif number > _LAST_ROW:
                    raise ValueError("no spreadsheet has this many rows")

    @staticmethod
    def _shown(cell: Any) -> str:
        """A cell's text as Excel shows it, with the zeros that its format puts in front."""
        value = cell.value
        if value is None:
            return ""
        if isinstance(value, str):
            return value.replace("_x000D_", "")  # how Excel writes a carriage return
        if type(value) is int and cell.has_style:
            return str(value).zfill(_digits_shown(cell))
        return _text(value)


def _digits_shown(cell: Any) -> int:
    """3 if the cell shows 7 as 007."""
    try:
        number_format = cell.number_format
    except (TypeError, IndexError):  # some programs write an empty style, or one that is not there
        return 0
    return len(number_format) if re.fullmatch("00+", number_format) else 0


class XlsBook(FileBook):
    def __init__(self, content: bytes) -> None:
        import xlrd

        try:
            self._book = xlrd.open_workbook(
                file_contents=content, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise protected() from None
            if "find workbook" in str(error):
                raise not_a_table() from None
            raise
        self.names = self._book.sheet_names()
        self.hidden = frozenset(sheet.name for sheet in self._book.sheets() if sheet.visibility)

    def rows(self, name: str) -> Rows:
        import xlrd

        def shown(cell: Any) -> str:
            if cell.ctype == xlrd.XL_CELL_DATE:
                return _text(xlrd.xldate_as_datetime(cell.value, self._book.datemode))
            if cell.ctype == xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[cell.value]
            return _text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

        with damage_refused():
            sheet = self._book.sheet_by_name(name)
            for number, cells in enumerate(sheet.get_rows()):
                yield number, [shown(cell) for cell in cells], number / sheet.nrows


_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)
_LINK = "{http://www.w3.org/1999/xlink}href"


class OdsBook(FileBook):
    """Read here because the ods libraries either build every cell up to the furthest one, or
    hold the whole document in memory."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise protected()
        if b"spreadsheet" not in archive.read("mimetype"):
            raise not_a_table()
        self._archive = archive
        self.names = list(dict.fromkeys(name for name, _row, _share in self._all_rows()))

    def _all_rows(self) -> Iterator[tuple[str, Element, float]]:
        """Yield every sheet's rows, each with its sheet's name and the share of the file read."""
        size = self._archive.getinfo("content.xml").file_size
        name = ""
        with self._archive.open("content.xml") as file:
            for event, element in iterparse(file, ("start", "end")):
                if event == "start" and element.tag == f"{_TABLE}table":
                    name = element.get(f"{_TABLE}name", "")
                elif event == "end" and element.tag == f"{_TABLE}table-row":
                    yield name, element, file.tell() / size
                    element.clear()

    def rows(self, name: str) -> Rows:
        pasted: list[pasted_pictures.Pasted] = []
        rows = self._typed(name, pasted)
        if any(member.startswith("Pictures/") for member in self._archive.namelist()):
            rows = iter(list(rows))  # so that all the pictures are known
        with damage_refused():
            yield from pasted_pictures.with_pictures(rows, pasted, self._archive)

    def _typed(self, name: str, pasted: list[pasted_pictures.Pasted]) -> Rows:
        """Yield one sheet's filled rows, and add the pictures that stand in them to `pasted`."""
        number = 0
        with damage_refused():
            for sheet, row, share in self._all_rows():
                if sheet != name:
                    if number:
                        return
                    continue
                repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
                if number > _LAST_ROW:
                    raise ValueError("no spreadsheet has this many rows")
                for image in row.iterfind(".//{*}image"):
                    if (member := image.get(_LINK, "")).startswith("Pictures/"):
                        pasted.append(pasted_pictures.Pasted([number, number + 1], 0, member))
                if cells := self._cells(row):
                    limits.check_cells(repeats * len(cells))
                    for repeat in range(repeats):
                        yield number + repeat, cells, share
                number += repeats

    def _cells(self, row: Element) -> list[str]:
        """A row's texts. The format writes equal cells side by side once, with their count."""
        cells: list[str] = []
        place = 0
        for cell in row:
            repeats = max(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), 1)
            if text := self._shown(cell):
                limits.check_columns(place + repeats)
                cells += [""] * (place - len(cells))  # empty cells are added only before a full one
                cells += [text] * repeats
            place += repeats
        return cells

    def _shown(self, cell: Element) -> str:
        """A cell's text. A number or a date is taken from its value, which has no local form."""
        shown = "\n".join(map(self._paragraph, cell.findall(f"{_TEXT}p")))
        number = cell.get(f"{_OFFICE}value")
        is_code_or_error = re.fullmatch(r"0\d+|#.*", shown)  # such as 007 and #N/A
        if number is not None and not is_code_or_error:
            return number_text(float(number))
        if truth := cell.get(f"{_OFFICE}boolean-value"):
            return truth.upper()
        return cell.get(f"{_OFFICE}date-value", "").replace("T", " ") or shown

    def _paragraph(self, element: Element) -> str:
        spacing = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
        inner = (self._paragraph(child) + (child.tail or "") for child in element)
        return spacing.get(element.tag, element.text or "") + "".join(inner)
