"""Bytes to sheets of cells. A format is known by its content, never by its name."""

import io
import re
import zipfile
from functools import partial
from pathlib import PurePosixPath

from orangecontrib.tasteogram.reading.formats import records, workbooks
from orangecontrib.tasteogram.reading.formats.book import Book, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.formats.packed import check_unpacked_size, unpacked
from orangecontrib.tasteogram.reading.formats.text import TextBook

_ZIP = b"PK"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8|\x1f\x8b|\x80[\x02-\x05]|\{\\rtf")
_TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".basket", ".inter")


def open_book(content: bytes, encoding: str | None = None) -> Book:
    """Tell a file's format by its first bytes, as its name may be wrong or missing."""
    content = unpacked(content)
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise workbooks.protected()
        with damage_refused():
            return workbooks.XlsBook(content)
    if content.startswith((_ZIP + b"\x03\x04", _ZIP + b"\x05\x06")):
        with damage_refused():
            return _open_zip(content, encoding)
    if content.startswith(records.PARQUET) and b"\0" in content:
        return records.parquet_book(content)
    if records.JSON.match(content):
        return records.json_book(content)
    if _OTHER_FORMATS.match(content):
        raise not_a_table()
    return TextBook({"": lambda: content}, encoding)


def _open_zip(content: bytes, encoding: str | None) -> Book:
    """Open a workbook, which is a zip inside; or else take each text file in the zip as a sheet."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    # zipfile never unpacks more than a member's stated size.
    check_unpacked_size(sum(member.file_size for member in members))
    if any(member.flag_bits & 1 for member in members):
        raise workbooks.protected()
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        return workbooks.XlsxBook(workbooks.transitional(archive) or content)
    if "content.xml" in names:
        return workbooks.OdsBook(archive)
    # Google Forms and MovieLens hand out their text files in a zip.
    texts = [
        name
        for name in names
        if name.lower().endswith(_TEXT_ENDINGS) and not PurePosixPath(name).name.startswith(".")
    ]
    if not texts:
        raise not_a_table()
    texts.sort(key=lambda name: not re.search(r"(ratings\.\w+|u\.data)$", name))
    return TextBook({name: partial(archive.read, name) for name in texts}, encoding)
