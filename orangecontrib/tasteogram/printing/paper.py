"""Pages to draw on. Places are in millimetres from the top left; type sizes are in points."""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, listing
from orangecontrib.tasteogram.printing.lettering import LACKING, LEADING, fitted, font, printable

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 11
"""Printers cannot reach the edge."""
MOST_PAGES = 500
INK, GREY, FAINT, ACCENT = "#1C232B", "#5F6B77", "#E9EDF0", "#C25E00"

_REPORTLAB = threading.Lock()
"""All documents share its settings, and the reading position in a font that is being embedded."""


@contextmanager
def _in_binary() -> Iterator[None]:
    """Streams as they are, not in ASCII85: a fifth smaller, and much faster."""
    with _REPORTLAB:
        usual, rl_config.useA85 = rl_config.useA85, False
        try:
            yield
        finally:
            rl_config.useA85 = usual


class Printout(NamedTuple):
    pdf: bytes
    pages: int
    notes: list[str]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.left + x, self.top + y, self.width - 2 * x, self.height - 2 * y)

    def cut_top(self, height: float) -> tuple["Box", "Box"]:
        """The top part, and the rest."""
        rest = self._replace(top=self.top + height, height=self.height - height)
        return self._replace(height=height), rest

    def cut_left(self, width: float) -> tuple["Box", "Box"]:
        """The left part, and the rest."""
        rest = self._replace(left=self.left + width, width=self.width - width)
        return self._replace(width=width), rest

    def grid(self, columns: int, rows: int) -> list["Box"]:
        """Equal cells, row by row."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.left + column * width, self.top + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


class _Jpeg(ImageReader):
    """Told from others by its bytes: by pixels alone, a wide and a tall one could be equal."""

    _dataA = None

    def getRGBData(self) -> bytes:
        return self.fp.getvalue()


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        message = _(
            "This would be {count} pages, and the limit is {limit}. Print a part at a time."
        )
        raise Refusal(message.format(count=count, limit=MOST_PAGES))


class Paper:
    def __init__(self, size: str, title: str) -> None:
        width, height = PAPERS[size]
        self.room = Box(0, 0, width / mm, height / mm).inset(MARGIN)
        self._height, self._lacking = height, set[str]()
        self._canvas = Canvas(None, (width, height), initialFontName=font(False).fontName)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setCreator("Tasteogram")

    def turn(self) -> None:
        self._canvas.showPage()

    def finished(self, notes: Sequence[str] = ()) -> Printout:
        notes, pages = list(notes), self._canvas.getPageNumber() - 1
        if self._lacking:
            note = _("These characters cannot be printed and appear as {box}: {characters}")
            notes.append(
                note.format(box=LACKING, characters=listing(sorted(self._lacking), 20, " "))
            )
        with _in_binary():
            return Printout(self._canvas.getpdfdata(), pages, notes)

    def text(
        self,
        box: Box,
        text: str,
        size: float,
        bold: bool = False,
        color: str = INK,
        centred: bool = False,
    ) -> None:
        """Wrapped, and smaller if it must be, halfway down the box."""
        text, lacking = printable(text, bold)
        self._lacking |= lacking
        lines, size = fitted(text, box.width * mm, box.height * mm, size, bold)
        x, y = self._point(box.centre[0] if centred else box.left, box.centre[1])
        write = self._canvas.drawCentredString if centred else self._canvas.drawString
        self._canvas.setFont(font(bold).fontName, size)
        self._canvas.setFillColor(color)
        for i, line in enumerate(lines):
            write(x, y + ((len(lines) - 1) / 2 - i) * size * LEADING - 0.35 * size, line)

    @contextmanager
    def upright(self, box: Box) -> Iterator[Box]:
        """What is drawn in the box that this gives is turned to read upwards in `box`."""
        x, y = self._point(*box.centre)
        self._canvas.saveState()
        self._canvas.transform(0, 1, -1, 0, x + y, y - x)
        spare = (box.width - box.height) / 2
        yield box.inset(spare, -spare)
        self._canvas.restoreState()

    def frame(
        self,
        box: Box,
        line: str | None = GREY,
        fill: str | None = None,
        radius: float = 0,
        weight: float = 0.5,
    ) -> None:
        self._pen(line or INK, weight)
        self._canvas.setFillColor(fill or INK)
        place = (*self._point(box.left, box.bottom), box.width * mm, box.height * mm)
        if radius:
            self._canvas.roundRect(*place, radius * mm, int(bool(line)), int(bool(fill)))
        else:
            self._canvas.rect(*place, int(bool(line)), int(bool(fill)))

    def line(self, *points: Sequence[float], color: str = GREY, dashed: bool = False) -> None:
        """A straight line through two points, or a Bézier curve of four."""
        self._pen(color, 0.5 if len(points) == 2 else 1, dashed)
        draw = self._canvas.line if len(points) == 2 else self._canvas.bezier
        draw(*(number for point in points for number in self._point(*point)))

    def polygon(self, corners: Sequence[Sequence[float]], color: str) -> None:
        path = self._canvas.beginPath()
        for i, corner in enumerate(corners):
            (path.lineTo if i else path.moveTo)(*self._point(*corner))
        self._canvas.setFillColor(color)
        self._canvas.drawPath(path, stroke=0, fill=1)

    def cut_lines(self, cells: Sequence[Box]) -> None:
        """Dashed lines between and around the cells of a grid, out into the margin."""
        xs = sorted({round(x, 3) for cell in cells for x in (cell.left, cell.right)})
        ys = sorted({round(y, 3) for cell in cells for y in (cell.top, cell.bottom)})
        for x in xs:
            self.line((x, ys[0] - 5), (x, ys[-1] + 5), dashed=True)
        for y in ys:
            self.line((xs[0] - 5, y), (xs[-1] + 5, y), dashed=True)

    def picture(self, box: Box, jpeg: bytes) -> None:
        """As large as fits, undistorted."""
        place = (*self._point(box.left, box.bottom), box.width * mm, box.height * mm)
        with _in_binary():
            self._canvas.drawImage(_Jpeg(io.BytesIO(jpeg)), *place, preserveAspectRatio=True)

    @contextmanager
    def stamp(self, name: str) -> Iterator[None]:
        """What is drawn inside is stored once, for `press` to put on any number of pages."""
        self._canvas.beginForm(name)
        yield
        self._canvas.endForm()

    def press(self, name: str) -> None:
        self._canvas.doForm(name)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return float(x * mm), float(self._height - y * mm)

    def _pen(self, color: str, weight: float, dashed: bool = False) -> None:
        self._canvas.setStrokeColor(color)
        self._canvas.setLineWidth(weight)
        self._canvas.setDash([3, 3] if dashed else [])
