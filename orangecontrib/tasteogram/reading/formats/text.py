"""csv, tsv, Orange's .tab and MovieLens's lists."""

import codecs
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress
from orangecontrib.tasteogram.fetching import limits
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading.formats import long_text
from orangecontrib.tasteogram.reading.formats.book import Book, damage_refused, not_a_table
from orangecontrib.tasteogram.reading.sheet import Sheet

_STRETCH = 100_000
_WEB_PAGE = re.compile(r"<(!doctype html|html|head|body|script|meta|title|div|table)\b", re.I)
_OTHER_TEXT = re.compile(r'\s*(<\?xml|<svg|\{\s*["}]|\[\s*[\[{])')
_PYTHON_NAMES = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "cp950", "windows-874": "cp874"}
_BINARY = re.compile(rb"[\x01-\x08\x0e-\x19]{4}")
"""Only in UTF-16 can text have a run of these."""
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_QUOTED = re.compile(r'"[^"]*"')
_SEPARATORS = ("\t", "::", ";", ",", "|", ": ")


class TextBook(Book):
    def __init__(self, files: dict[str, Callable[[], bytes]], encoding: str | None) -> None:
        self.names = list(files)
        self._files = files
        self._chosen = encoding

    def sheet(self, name: str, progress: Progress) -> Sheet:
        with damage_refused():
            content = self._files[name]()
        encoding = self._chosen or _detected(content)
        try:
            known_as = codecs.lookup(encoding).name
            text = io.TextIOWrapper(source := io.BytesIO(content), encoding, newline=None)
        except LookupError:
            raise Refusal(_("There is no text encoding {name}.").format(name=encoding)) from None
        self.encoding = None if known_as.startswith(("utf", "ascii")) else encoding
        try:
            head, separator, is_stated = _head(text)
            if len(content) > long_text.FROM_BYTES and separator in "\t;,|" and not is_stated:
                width = max(line.count(separator) for line in head) + 1
                if width <= long_text.MOST_COLUMNS:
                    utf8 = content.decode(encoding).removeprefix("\ufeff").encode()
                    if (
                        sheet := long_text.long_sheet(utf8, separator, width, progress)
                    ) is not None:
                        return sheet
            rows = _numbered(_split(chain(head, text), separator))
            return Sheet.from_rows(((*row, source.tell() / len(content)) for row in rows), progress)
        except UnicodeError:
            self.encoding = encoding
            message = _("This text is not all {name}. Choose its encoding, or save it as xlsx.")
            raise Refusal(message.format(name=encoding)) from None


def _numbered(rows: Iterator[list[str]]) -> Iterator[tuple[int, list[str]]]:
    number = -1
    try:
        for number, cells in enumerate(rows):
            yield number, cells
    except csv.Error:
        message = _("Row {row} has a quotation mark that is not closed properly. Mend it.")
        raise Refusal(message.format(row=number + 2)) from None


def _detected(content: bytes) -> str:
    """Unicode shows itself. The rest is for Firefox's detector, as the chardet in Orange's
    installers knows no Windows-1250.
    """
    if _BINARY.search(content, 0, _STRETCH) and not content.startswith(_UTF_16):
        raise not_a_table()
    try:
        content.decode(encoding := json.detect_encoding(content))
    except UnicodeDecodeError as first:
        start = content.rfind(b"\n", 0, first.start) + 1
        if encoding == "utf-8" and content[:start].isascii():  # else it is UTF-8 with a slip
            import chardetng_py

            # It is slow, so it gets a stretch of whole lines.
            end = content.find(b"\n", first.start + _STRETCH) + 1 or None
            encoding = chardetng_py.detect(content[start:end])
    return _PYTHON_NAMES.get(encoding, encoding.replace("windows", "Windows"))


def _head(text: io.TextIOWrapper) -> tuple[list[str], str, bool]:
    """The first lines, their separator, and whether a line above them stated it."""
    head = text.readlines(_STRETCH)
    if not head:
        return [], ",", False
    head[0] = head[0].removeprefix("\ufeff")
    start = "".join(head)
    if start.lstrip().startswith("<") and _WEB_PAGE.search(start):
        raise Refusal(
            _("This is a web page, not a table, so use the link that downloads the data itself.")
        )
    if _OTHER_TEXT.match(start):
        raise not_a_table()
    if stated := re.match(r'"?sep=(.)"?[,;\s]*$', head[0], re.IGNORECASE):
        return head[1:], stated[1], True
    return head, _separator(start), False


def _split(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    if len(separator) > 1:
        most = 1 if separator == ": " else -1
        return (line.rstrip("\n").split(separator, most) for line in lines)
    return _records(lines, separator)


def _records(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    # Orange lists all the values of a column in one cell of its header.
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    mark = re.escape(separator)
    spaced = re.compile(f'" +(?={mark}|$)')
    typed = re.compile(f'(?<![^{mark}])"[^"{mark}]+" [^"{mark}\n]+(?={mark}|$)')

    def mended(line: str) -> str:
        """csv knows neither a space after a quoted cell, nor "Weird Al" Yankovic."""
        line = spaced.sub('"', line)
        return typed.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', line)

    tidy = (mended(line) if '" ' in line else line for line in lines)
    return csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True)


def _separator(start: str) -> str:
    """The one that most lines have. Where several do, the one that comes first in the lines.

    So `Ana;Up;4,5` is parted by semicolons, and `Ana,Up;Cars` by the comma.
    """
    lines = [line for line in _QUOTED.sub("_", start).split("\n")[:200] if line.strip()]
    having = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    if having[": "] < max(0.8 * len(lines), 2):
        having[": "] = 0
    most = max(having.values())
    if most < len(lines) / 2 and not any(re.search(r"\t|[;,]\S", line) for line in lines):
        return " " if _is_spaced(lines[1:]) else "\t"  # else a single column
    common = [mark for mark in _SEPARATORS if having[mark] >= 0.8 * most]
    if "\t" in common:
        return "\t"
    even = [mark for mark in common if len({line.count(mark) for line in lines}) == 1]
    if len(even) == 1 and not any(mark in lines[0] for mark in common if mark != even[0]):
        return even[0]
    # A comma before a space is more likely a part of "Novak, Ana".
    comma = "," if all(having[mark] < having[","] for mark in common if mark != ",") else ",(?! )"
    earliest = re.compile("|".join(comma if mark == "," else re.escape(mark) for mark in common))
    first = Counter(found[0] for line in lines if (found := earliest.search(line)))
    if first[": "] and having[","] and first[": "] < 0.8 * len(lines):
        del first[": "]
    return max(common, key=first.__getitem__)


def _is_spaced(lines: list[str]) -> bool:
    """Whether spaces part cells, and not the words of titles such as Toy Story 2."""
    rows = [line.split() for line in lines]
    if not rows or sum(len(row) > 1 for row in rows) < 0.6 * len(rows):
        return False
    if all(re.fullmatch(r"\s*\S+( +\S+)?( +-?[\d.]+){2,}\s*", line) for line in lines):
        return True
    counts = Counter(word for row in rows for word in set(row))
    common = {word for word, count in counts.items() if count == len(rows) and word.isalpha()}
    if len({len(row) for row in rows}) == 1 and len(rows[0]) == 3 and not common:
        return (
            all(re.fullmatch(r"-?[\d.]+", row[2]) for row in rows)
            and counts.most_common(1)[0][1] > 1
        )
    repeated = sum(count for count in counts.values() if count > 1)
    return len(rows) > 3 and not common and repeated >= 0.8 * counts.total()
