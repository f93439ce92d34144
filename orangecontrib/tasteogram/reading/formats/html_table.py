"""A table in HTML, which survey tools hand out under the name of an Excel file."""

from html.parser import HTMLParser

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, blocks
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits

MOST_BESIDE = 200
"""So many letters may stand outside the table, as its heading. A page has more."""
_UNSEEN = ("head", "script", "style", "title")
_OF_A_PAGE = ("form", "input", "nav", "iframe")


def html_rows(text: str, progress: Progress) -> list[list[str]]:
    """The rows of a file that is one table, and little else."""
    found = _Tables()
    for stretch in blocks(len(text), 100_000, progress):
        found.feed(text[stretch])
    found.close()
    rows = [row for row in found.rows if row]
    if found.count != 1 or found.is_page or found.beside > MOST_BESIDE or len(rows) < 2:
        message = _(
            "This is a web page, not a table, so use the link that downloads the data itself. "
            "If the file opens in a spreadsheet program, save it there as xlsx."
        )
        raise Refusal(message)
    return rows


class _Tables(HTMLParser):
    """As a browser does, it takes rows and cells that lack their opening or their closing tag."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = [[]]
        self.count = 0
        self.beside = 0
        """How many letters stand outside the table."""
        self.is_page = False
        self._cell: int | None = None
        self._unseen = ""
        self._spanned: dict[int, int] = {}
        """By column, the last row that a cell from above reaches."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.count += 1
        elif tag in _OF_A_PAGE:
            self.is_page = True
        elif tag in _UNSEEN:
            self._unseen = self._unseen or tag
        elif tag == "tr":
            self.handle_endtag("tr")
        elif tag == "br" and self._cell is not None:
            self.rows[-1][self._cell] += "\n"
        elif tag in ("td", "th"):
            given = dict(attrs)
            self._start_cell(width=_span(given.get("colspan")), height=_span(given.get("rowspan")))

    def _start_cell(self, width: int, height: int) -> None:
        """Start a cell in the first place that no tall cell of an earlier row covers."""
        row = self.rows[-1]
        number = len(self.rows)
        while self._spanned.get(len(row), 0) >= number:
            row.append("")
        self._cell = len(row)
        self._spanned.update(dict.fromkeys(range(len(row), len(row) + width), number + height - 1))
        row += [""] * width
        limits.check_columns(len(row))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        if tag in ("td", "th", "tr", "table"):
            self._cell = None
        if tag == "tr" and self.rows[-1]:
            self.rows.append([])

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._cell is None:
            self.beside += len(data.strip())
        else:
            self.rows[-1][self._cell] += data.replace("\n", " ")


def _span(given: str | None) -> int:
    return min(max(int(given), 1), 1_000) if given and given.isdecimal() else 1
