"""Pages to draw on. Places are in millimetres from the top left; type sizes are in points.

Draw every sheet as if from left to right. In a language that is read from the right, `Paper`
mirrors every place, so "left" is where a line begins. Letters and pictures are moved, and never
flipped. What is drawn is kept as strokes, which make both the PDF and its preview.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from AnyQt.QtCore import QPointF, QRectF, QSizeF, Qt
from AnyQt.QtGui import (
    QBrush,
    QColor,
    QPageSize,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextOption,
)

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _, is_read_from_right, is_right_to_left, language, listing
from orangecontrib.tasteogram.printing import lettering
from orangecontrib.tasteogram.printing.lettering import EM, LEADING
from orangecontrib.tasteogram.printing.printout import MM, Painter, Printout, Stroke

PAPERS = {"a4": QPageSize.A4, "letter": QPageSize.Letter}
MARGIN = 11
"""Printers cannot reach the edge."""
MOST_PAGES = 500
INK = "#1C232B"
GREY = "#5F6B77"
FAINT = "#E9EDF0"
ACCENT = "#C25E00"
MIDDLE = 0.35
"""How far above the baseline a line of text has its middle, as a share of its size."""


class Box(NamedTuple):
    """A rectangle on a page. Its methods give new boxes, and change nothing."""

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
        """Cut the box in two, and give the top part and the rest."""
        rest = self._replace(top=self.top + height, height=self.height - height)
        return self._replace(height=height), rest

    def cut_left(self, width: float) -> tuple["Box", "Box"]:
        """Cut the box in two, and give the left part and the rest."""
        rest = self._replace(left=self.left + width, width=self.width - width)
        return self._replace(width=width), rest

    def below(self, height: float) -> "Box":
        """The rest of the box, after skipping so much at its top."""
        return self.cut_top(height)[1]

    def after(self, width: float) -> "Box":
        """The rest of the box, after skipping so much at its left."""
        return self.cut_left(width)[1]

    def top_part(self, height: float) -> "Box":
        return self._replace(height=height)

    def grid(self, columns: int, rows: int) -> list["Box"]:
        """Divide the box into equal cells, which are given row by row."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.left + column * width, self.top + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


def check_pages(count: int) -> None:
    """Refuse a printout that would be too long."""
    if count > MOST_PAGES:
        message = _(
            "This would be {count} pages, and the limit is {limit}. Print a part at a time."
        )
        raise Refusal(message.format(count=count, limit=MOST_PAGES))


class Paper:
    """Keeps what is drawn, page by page. It runs the way of the language in which it is made."""

    def __init__(self, size: str, title: str) -> None:
        lettering.start_qt()
        self._title = title
        self._size = QPageSize(PAPERS[size])
        whole = self._size.size(QPageSize.Millimeter)
        self.room = Box(0, 0, whole.width(), whole.height()).inset(MARGIN)
        self._width = whole.width()
        self._is_right_to_left = is_right_to_left(language())
        self._is_mirrored = self._is_right_to_left
        self._shift = 0.0
        """How far an `unmirrored` figure is moved."""
        self._pages: list[list[Stroke]] = []
        self._page: list[Stroke] = []
        self._letters: set[str] = set()

    @contextmanager
    def unmirrored(self, box: Box) -> Iterator[None]:
        """Draw a figure that pupils hold against the screen: it is moved, but not mirrored."""
        before = self._is_mirrored, self._shift
        self._shift = self._rectangle(box).left() - box.left
        self._is_mirrored = False
        try:
            yield
        finally:
            self._is_mirrored, self._shift = before

    def turn(self) -> None:
        """End the page, and begin a new one."""
        self._pages.append(self._page)
        self._page = []

    def finished(self, notes: Sequence[str] = (), copies: int = 1) -> Printout:
        """Make the printout of the pages that were turned. `notes` are for the teacher."""
        notes = list(notes)
        if lacking := lettering.lacking(self._letters):
            note = _(
                "This computer has no font that can print these characters: {characters}. "
                "Remove them, or install a font that has them and start the program again."
            )
            notes.append(note.format(characters=listing(lacking, 4)))
        return Printout(self._title, self._size, self._pages * copies, notes)

    def text(
        self,
        box: Box,
        text: str,
        size: float,
        *,
        bold: bool = False,
        color: str = INK,
        centred: bool = False,
        upright: bool = False,
    ) -> None:
        """Write halfway down a box, wrapped, and smaller if it must be.

        `upright` text runs up the box.
        """
        text = lettering.one_line(text)
        if not text:
            return
        self._letters.update(text)
        centre = self._point(*box.centre)
        width, height = box.width * MM, box.height * MM
        angle = 0
        if upright:
            width, height = height, width
            angle = 90 if self._is_mirrored else -90
        side = Qt.AlignRight if self._is_mirrored else Qt.AlignLeft
        option = QTextOption(Qt.AlignHCenter if centred else side | Qt.AlignAbsolute)
        from_right = is_read_from_right(text, if_even=self._is_right_to_left)
        option.setTextDirection(Qt.RightToLeft if from_right else Qt.LeftToRight)

        def write(painter: Painter) -> None:
            words, points = lettering.fitted(text, width, height, size, bold)
            # The text is set at the size EM, and zoomed down to its points.
            length = width / points * EM
            zoom = points / MM / EM
            layout = lettering.wrapped(words, length, bold, option)
            baseline = (MIDDLE - (layout.lineCount() - 1) / 2 * LEADING) * EM
            painter.translate(centre)
            painter.rotate(angle)
            painter.scale(zoom, zoom)
            painter.setPen(QColor(color))
            layout.draw(painter, QPointF(-length / 2, baseline))

        self._page.append(write)

    def frame(
        self,
        box: Box,
        *,
        line: str | None = GREY,
        fill: str | None = None,
        radius: float = 0,
        weight: float = 0.5,
    ) -> None:
        """Draw a rectangle.

        `line` and `fill` are colours, or None for none. `weight` is in points.
        """
        path = QPainterPath()
        path.addRoundedRect(self._rectangle(box), radius, radius)
        self._shape(path, _pen(line, weight), fill)

    def line(self, *points: Sequence[float], color: str = GREY, dashed: bool = False) -> None:
        """Draw a straight line through two points, or a Bézier curve of four."""
        start, *rest = (self._point(*point) for point in points)
        path = QPainterPath(start)
        if len(rest) == 1:
            path.lineTo(*rest)
        else:
            path.cubicTo(*rest)
        pen = _pen(color, 0.5 if len(rest) == 1 else 1)
        if dashed:
            pen.setDashPattern([6, 6])
        self._shape(path, pen)

    def polygon(self, corners: Sequence[Sequence[float]], color: str) -> None:
        path = QPainterPath()
        path.addPolygon(QPolygonF([self._point(*corner) for corner in corners]))
        self._shape(path, QPen(Qt.NoPen), color)

    def cut_lines(self, cells: Sequence[Box]) -> None:
        """Draw dashed lines between and around the cells of a grid, out into the margin."""
        xs = sorted({round(x, 3) for cell in cells for x in (cell.left, cell.right)})
        ys = sorted({round(y, 3) for cell in cells for y in (cell.top, cell.bottom)})
        for x in xs:
            self.line((x, ys[0] - 5), (x, ys[-1] + 5), dashed=True)
        for y in ys:
            self.line((xs[0] - 5, y), (xs[-1] + 5, y), dashed=True)

    def picture(self, box: Box, jpeg: bytes) -> None:
        """Draw a picture as large as fits in the box, undistorted."""
        room = self._rectangle(box)

        def paste(painter: Painter) -> None:
            image = painter.decoded(jpeg)
            size = QSizeF(image.size()).scaled(room.size(), Qt.KeepAspectRatio)
            place = QRectF(QPointF(), size)
            place.moveCenter(room.center())
            painter.drawImage(place, image)

        self._page.append(paste)

    def _shape(self, path: QPainterPath, pen: QPen, fill: str | None = None) -> None:
        """Add a shape to the page. It is drawn later, when the page is printed or previewed."""
        brush = QBrush(QColor(fill)) if fill else QBrush()

        def draw(painter: Painter) -> None:
            painter.setPen(pen)
            painter.setBrush(brush)
            painter.drawPath(path)

        self._page.append(draw)

    def _point(self, x: float, y: float) -> QPointF:
        """Where a place is on the page.

        Every place passes through here, so this is all the mirroring.
        """
        return QPointF(self._width - x if self._is_mirrored else x + self._shift, y)

    def _rectangle(self, box: Box) -> QRectF:
        corners = self._point(box.left, box.top), self._point(box.right, box.bottom)
        return QRectF(*corners).normalized()


def _pen(color: str | None, weight: float) -> QPen:
    if color is None:
        return QPen(Qt.NoPen)
    return QPen(QColor(color), weight / MM, Qt.SolidLine, Qt.FlatCap, Qt.MiterJoin)
