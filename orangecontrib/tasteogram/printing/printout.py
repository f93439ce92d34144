"""Finished pages. The same strokes make the PDF and the pictures of a preview."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from AnyQt.QtCore import QBuffer, QMarginsF, Qt
from AnyQt.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter

MM = 72 / 25.4
"""Points in a millimetre."""


class Painter(QPainter):
    """A painter that remembers the pictures that it has decoded."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self.decoded = cache(QImage.fromData)
        """A PDF stores a picture only once if it gets the same QImage each time."""


Stroke = Callable[[Painter], None]
"""Paints one thing, in millimetres from the top left. Any thread may call it."""


@dataclass(frozen=True)
class Printout:
    """Finished pages, which can be made into a PDF or into pictures."""

    title: str
    size: QPageSize
    strokes: Sequence[Sequence[Stroke]]
    """Each page's strokes."""
    notes: list[str]

    @property
    def pages(self) -> int:
        return len(self.strokes)

    @cached_property
    def pdf(self) -> bytes:
        """Paint all the pages into a PDF."""
        file = QBuffer()
        file.open(QBuffer.WriteOnly)
        writer = QPdfWriter(file)
        writer.setTitle(self.title)
        writer.setCreator("Tasteogram")
        writer.setPageSize(self.size)
        writer.setPageMargins(QMarginsF())
        writer.setResolution(72)
        with Painter(writer) as painter:
            for page in range(self.pages):
                if page:
                    writer.newPage()
                self._paint(painter, page, MM)
        return bytes(file.data())

    def image(self, page: int, height: int) -> QImage:
        """Make a picture of the page at this position, `height` pixels high."""
        size = self.size.size(QPageSize.Millimeter)
        zoom = height / size.height()
        image = QImage(round(size.width() * zoom), height, QImage.Format_RGB32)
        image.fill(Qt.white)
        with Painter(image) as painter:
            painter.setRenderHints(QPainter.Antialiasing | QPainter.SmoothPixmapTransform)
            self._paint(painter, page, zoom)
        return image

    def _paint(self, painter: Painter, page: int, zoom: float) -> None:
        for stroke in self.strokes[page]:
            painter.resetTransform()
            painter.scale(zoom, zoom)
            stroke(painter)

    def with_notes(self, notes: Sequence[str]) -> "Printout":
        """A copy with these notes before its own."""
        return replace(self, notes=[*notes, *self.notes])


def joined(*printouts: Printout) -> Printout:
    """Put printouts one after the other, under the first one's title."""
    strokes = [page for printout in printouts for page in printout.strokes]
    notes = dict.fromkeys(note for printout in printouts for note in printout.notes)
    return replace(printouts[0], strokes=strokes, notes=list(notes))
