"""Bytes to sheets of cells. A format is known by its content, never by its name."""

import io
import re
import zipfile
from functools import partial
from pathlib import PurePosixPath

from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.reading.formats import records, workbooks
from orangecontrib.tasteogram.reading.formats.book import Book, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.formats.packed import check_unpacked_size, is_packed, unpacked
from orangecontrib.tasteogram.reading.formats.text import TextBook

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8|\x1f\x8b|\x80[\x02-\x05]|\{\\rtf")
_TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".basket", ".inter")


def is_plain_text(start: bytes) -> bool:
    """Whether a file that starts so is a table of text, as far as its start can tell."""
    is_other = start.startswith((*_ZIP, _OLD_OFFICE, records.PARQUET)) or is_packed(start)
    return not (is_other or records.JSON.match(start) or _OTHER_FORMATS.match(start))


def open_book(
    content: bytes,
    encoding: str | None = None,
    most_text: int | None = None,
    progress: Progress = unwatched,
) -> Book:
    """Tell a file's format by its first bytes, as its name may be wrong or missing.

    Text may unpack to `most_text` bytes. By default, that is no more than a workbook may.
    """
    most_text = most_text or limits.FILE_BYTES
    content = unpacked(content, most_text, progress)
    if content.startswith(_OLD_OFFICE):
        limits.check_size(len(content), limits.FILE_BYTES)
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise workbooks.protected()
        with damage_refused():
            return workbooks.XlsBook(content)
    if content.startswith(_ZIP):
        with damage_refused():
            return _open_zip(content, encoding, most_text)
    if content.startswith(records.PARQUET) and b"\0" in content:
        return records.parquet_book(content)
    if records.JSON.match(content):
        limits.check_size(len(content), limits.FILE_BYTES)
        return records.json_book(content)
    if _OTHER_FORMATS.match(content):
        raise not_a_table()
    return TextBook({"": lambda: content}, encoding)


def _open_zip(content: bytes, encoding: str | None, most_text: int) -> Book:
    """Open a workbook, which is a zip inside; or else take each text file in the zip as a sheet."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    names = archive.namelist()
    is_workbook = "xl/workbook.xml" in names or "content.xml" in names
    # zipfile never unpacks more than a member's stated size.
    unpacked_size = sum(member.file_size for member in members)
    check_unpacked_size(unpacked_size, limits.FILE_BYTES if is_workbook else most_text)
    if any(member.flag_bits & 1 for member in members):
        raise workbooks.protected()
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
