"""Bytes to rows of text. A format is known by its content, never by its name."""

import io
import re
import zipfile
from functools import partial
from pathlib import PurePosixPath

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.formats import workbooks
from orangecontrib.tasteogram.reading.formats.book import Book, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.formats.text import TextBook

_ZIP = b"PK"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8|\x1f\x8b|\x80[\x02-\x05]|\{\\rtf")
_TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".basket", ".inter")


def open_book(content: bytes, encoding: str | None = None) -> Book:
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise workbooks.protected()
        with damage_refused():
            return workbooks.XlsBook(content)
    if content.startswith((_ZIP + b"\x03\x04", _ZIP + b"\x05\x06")):
        with damage_refused():
            return _open_zip(content, encoding)
    if _OTHER_FORMATS.match(content):
        raise not_a_table()
    return TextBook({"": lambda: content}, encoding)


def _open_zip(content: bytes, encoding: str | None) -> Book:
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    # zipfile never unpacks more than a member's stated size.
    if sum(member.file_size for member in members) > limits.FILE_BYTES:
        message = _("Unpacked, this file is larger than the limit of {size} MB. Use a smaller one.")
        raise Refusal(message.format(size=limits.FILE_BYTES // limits.MEGABYTE))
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
