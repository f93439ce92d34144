"""What the class sees on the projector while a survey runs: a QR code, and the link."""

import segno
from AnyQt.QtCore import QRect, QRectF, Qt
from AnyQt.QtGui import QColor, QFontMetricsF, QImage, QPainter
from AnyQt.QtWidgets import QSizePolicy

from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.widgets.views.text import PaintedView, paint_text, sized

INK = QColor("#1C232B")
KEY_COLOR = QColor("#A84E00")


def qr_image(link: str) -> QImage:
    """Make a QR code with a pixel for each square, and the white margin that readers need."""
    rows = list(segno.make_qr(link, error="m").matrix_iter(border=4))
    pixels = bytes(0 if is_dark else 255 for row in rows for is_dark in row)
    side = len(rows)
    return QImage(pixels, side, side, side, QImage.Format_Grayscale8).copy()


class QrCode(PaintedView):
    """A link's QR code, with the link in letters.

    It is black on white in any theme, for cameras.
    """

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.code = QImage()
        self.is_open = True
        self.is_secret = False
        self.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Expanding)

    def show_link(self, link: str, is_open: bool) -> None:
        if link != self.link:
            self.link = link
            self.code = qr_image(link)
            self.setAccessibleName(link)
        self.is_open = is_open
        self.redraw()

    def show_secret(self, link: str) -> None:
        """Show the code alone, without the link in letters."""
        self.link = link
        self.code = qr_image(link)
        self.is_secret = True
        self.redraw()

    def paint(self, painter: QPainter) -> None:
        """Paint the code as large as fits. It is faint while the survey is closed."""
        if not self.link:
            return
        painter.fillRect(self.rect(), Qt.white)
        # One line of words goes above the code, and two and a half under it.
        line = 0 if self.is_secret else self.height() // 11
        room = min(self.width(), self.height() - 7 * line // 2)
        side = room - room % self.code.width()  # so that all squares are equally large
        painter.setOpacity(1 if self.is_open else 0.1)
        place = QRect((self.width() - side) // 2, line + (room - side) // 2, side, side)
        painter.drawImage(place, self.code)
        painter.setOpacity(1)
        if not self.is_secret:
            self._paint_words(painter, line, under_code=line + room)

    def _paint_words(self, painter: QPainter, line: int, under_code: int) -> None:
        """Write the instructions and the link, each as large as its line and the width allow."""

        def write(text: str, top: int, share_of_line: float, color: QColor = INK) -> None:
            width_at_100 = QFontMetricsF(sized(self.font(), 100, bold=True)).horizontalAdvance(text)
            largest_that_fits = 100 * (self.width() - 30) / max(width_at_100, 1)
            font = sized(self.font(), int(min(share_of_line * line, largest_that_fits)), bold=True)
            paint_text(
                painter, QRectF(0, top, self.width(), line), text, font, color, Qt.AlignCenter
            )

        if self.is_open:
            write(_("Scan the code, or type the link"), 4, 0.55)
            write(_("Scan it with the Camera app."), under_code - line // 3, 0.42)
        else:
            write(_("Entry is closed"), 4, 0.55)
        host, _slash, key = self.link.removeprefix("http://").partition("/")
        write(f"{host}/", under_code + line // 2, 0.8)
        write(key, under_code + 3 * line // 2 - 8, 0.8, KEY_COLOR)
