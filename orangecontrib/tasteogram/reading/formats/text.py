"""csv, tsv, Orange's .tab and MovieLens's lists."""

import codecs
import io
import json
import re
from collections.abc import Callable
from itertools import filterfalse, islice

import chardetng_py

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.formats.book import Book, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.formats.html_table import html_rows
from orangecontrib.tasteogram.reading.formats.quoting import well_quoted
from orangecontrib.tasteogram.reading.formats.separators import separator_of
from orangecontrib.tasteogram.reading.sheet import Sheet

_START = 100_000
"""So many letters tell what kind of text it is."""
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
        with damage_refused():
            content = self._files[name]()
        text = self._decoded(content)
        start = text[:_START]
        if start.lstrip().startswith("<") and _WEB_PAGE.search(start):
            rows = enumerate(html_rows(text.lstrip(), progress))
            return Sheet.from_rows(((line, cells, 1) for line, cells in rows), progress)
        if _OTHER_TEXT.match(start) or _BINARY.search(start):
            raise not_a_table()
        return _delimited(text, progress)

    def _decoded(self, content: bytes) -> str:
        """The text, with one kind of line end."""
        encoding = self._chosen or _detected(content)
        try:
            is_unicode = codecs.lookup(encoding).name.startswith(("utf", "ascii"))
            text = io.TextIOWrapper(io.BytesIO(content), encoding, newline=None).read()
        except LookupError:
            raise Refusal(_("There is no text encoding {name}.").format(name=encoding)) from None
        except UnicodeError:
            if b"\0" in content and not self._chosen:
                raise not_a_table() from None
            self.encoding = encoding
            message = _("This text is not all {name}. Choose its encoding, or save it as xlsx.")
            raise Refusal(message.format(name=encoding)) from None
        self.encoding = None if is_unicode else encoding
        return text.removeprefix("\ufeff")


def _delimited(text: str, progress: Progress) -> Sheet:
    """Parse text by the separator that a first line such as sep=; states, or that it shows."""
    # It imports pandas, which `tasteogram --help` should not wait for.
    from orangecontrib.tasteogram.reading.formats.delimited import delimited_sheet

    if stated := _STATED_SEPARATOR.match(text):
        separator = stated[1]
        text = text[stated.end() :]
    else:
        separator = separator_of(text[:_START])
    if len(separator.encode()) > 1:
        text = _with_tabs(text, separator)
        separator = "\t"
    content = text.replace("\0", "").encode(errors="replace")  # pandas would end a cell at \0
    mark = separator.encode()
    return delimited_sheet(well_quoted(content, mark), mark, progress)


def _with_tabs(text: str, separator: str) -> str:
    """pandas is quick only with a separator of one byte."""
    text = text.replace("\t", " ")
    if separator == ": ":  # only the first ends a name; a later one is in a title
        return re.sub(r"(?m)^(.*?): ", "\\1\t", text)
    return text.replace(separator, "\t")


def _detected(content: bytes) -> str:
    """Unicode shows itself. Firefox's detector knows the rest, Windows-1250 included."""
    encoding = json.detect_encoding(content)
    if encoding != "utf-8" or content.isascii():
        return encoding
    # It is slow, so it gets only lines that have something to tell.
    telling = islice(filterfalse(bytes.isascii, io.BytesIO(content)), _TELLING_LINES)
    return chardetng_py.detect(b"".join(telling), allow_utf8=True).replace("windows", "Windows")
