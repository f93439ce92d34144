"""csv, tsv, Orange's .tab and MovieLens's lists."""

import codecs
import io
import json
import re
from collections.abc import Callable
from itertools import filterfalse, islice

import chardetng_py

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, part
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.formats.book import Book, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.formats.html_table import html_rows
from orangecontrib.tasteogram.reading.formats.quoting import BYTES_AT_ONCE, well_quoted
from orangecontrib.tasteogram.reading.formats.separators import separator_of
from orangecontrib.tasteogram.reading.sheet import Sheet

_START = 100_000
"""So many bytes tell what kind of text it is."""
_TELLING_LINES = 1000
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|script|meta|title|div|table)\b", re.I)
_OTHER_TEXT = re.compile(r'\s*(<\?xml|<svg|\{\s*["}]|\[\s*[\[{])')
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]{4}")
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,; \t]*(\n|$)', re.IGNORECASE)


class TextBook(Book):
    def __init__(self, files: dict[str, Callable[[], bytes]], encoding: str | None) -> None:
        self.names = list(files)
        self._files = files
        self._chosen = encoding

    def sheet(self, name: str, progress: Progress) -> Sheet:
        """One text file's cells. Some programs save a web page's table as a spreadsheet."""
        text = self._as_utf8(name, part(progress, 0, 0.1))
        progress = part(progress, 0.1, 1)
        start = _start_of(text)
        if start.lstrip().startswith("<") and _WEB_PAGE.search(start):
            limits.check_size(len(text), limits.FILE_BYTES)
            rows = enumerate(html_rows(text.decode().lstrip(), progress))
            return Sheet.from_rows(((line, cells, 1) for line, cells in rows), progress)
        if _OTHER_TEXT.match(start) or _BINARY.search(start):
            raise not_a_table()

        # It imports pandas, which `tasteogram --help` should not wait for.
        from orangecontrib.tasteogram.reading.formats.delimited import delimited_sheet

        text, separator = _with_its_separator(text)
        text = well_quoted(text, separator)
        return delimited_sheet(text, separator, progress)

    def _as_utf8(self, name: str, progress: Progress) -> bytes:
        """The file's text, with the same end on every line."""
        with damage_refused():
            content = self._files[name]()
        encoding = self._chosen or _detected(content)
        try:
            is_unicode = codecs.lookup(encoding).name.startswith(("utf", "ascii"))
            text = _recoded(content, encoding, progress)
        except LookupError:
            raise Refusal(_("There is no text encoding {name}.").format(name=encoding)) from None
        except UnicodeError:
            if b"\0" in content and not self._chosen:
                raise not_a_table() from None
            self.encoding = encoding
            message = _("This text is not all {name}. Choose its encoding, or save it as xlsx.")
            raise Refusal(message.format(name=encoding)) from None
        self.encoding = None if is_unicode else encoding
        return text


def _recoded(content: bytes, encoding: str, progress: Progress) -> bytes:
    """A piece at a time, as a whole text in Python can take four times the file's size."""
    given = io.BytesIO(content)
    reader = io.TextIOWrapper(given, encoding, newline=None)
    recoded = io.BytesIO()
    last = ""
    piece = reader.read(BYTES_AT_ONCE).removeprefix("\ufeff")
    while piece:
        progress(given.tell() / len(content))
        recoded.write(piece.replace("\0", "").encode(errors="replace"))  # pandas ends a cell at \0
        last = piece[-1]
        piece = reader.read(BYTES_AT_ONCE)
    if last != "\n":
        recoded.write(b"\n")
    return recoded.getvalue()


def _start_of(text: bytes) -> str:
    return text[:_START].decode(errors="ignore")  # the last letter may be cut


def _with_its_separator(text: bytes) -> tuple[bytes, bytes]:
    """The text to parse, and its separator: as a first line such as sep=; states, or as it shows.

    pandas is quick only with a separator of one byte, so any other is replaced by a tab.
    """
    start = _start_of(text)
    if stated := _STATED_SEPARATOR.match(start):
        separator = stated[1].encode()
        text = text[len(stated[0].encode()) :] or b"\n"
    else:
        separator = separator_of(start).encode()
    if len(separator) == 1:
        return text, separator
    text = text.replace(b"\t", b" ")
    if separator == b": ":  # only the first ends a name; a later one is in a title
        return re.sub(rb"(?m)^(.*?): ", b"\\1\t", text), b"\t"
    return text.replace(separator, b"\t"), b"\t"


def _detected(content: bytes) -> str:
    """Unicode shows itself. Firefox's detector knows the rest, Windows-1250 included."""
    encoding = json.detect_encoding(content)
    if encoding != "utf-8" or content.isascii():
        return encoding
    # It is slow, so it gets only lines that have something to tell.
    telling = islice(filterfalse(bytes.isascii, io.BytesIO(content)), _TELLING_LINES)
    return chardetng_py.detect(b"".join(telling), allow_utf8=True).replace("windows", "Windows")
