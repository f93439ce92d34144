"""Showing text, which may be a user's, as text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape

from AnyQt.QtCore import QRectF, Qt
from AnyQt.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPalette, QTextLayout, QTextOption
from AnyQt.QtWidgets import QLabel, QStackedWidget, QStyle, QWidget

from orangecontrib.tasteogram.i18n import is_read_from_right

ANYWHERE_IF_NEEDED = QTextOption.WrapAtWordBoundaryOrAnywhere
SHRUNK_FOR_A_WORD = 0.6
"""Letters shrink to this share of their size before a word is broken."""


def tooltip(*lines: str) -> str:
    """Lines for a tooltip, which Qt would otherwise take for HTML."""
    return f"<qt>{'<br>'.join(map(escape, lines))}</qt>"


def scaled(font: QFont, factor: float, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    return result


def sized(font: QFont, pixels: int, bold: bool = False) -> QFont:
    """For drawings that are laid out in pixels, and zoomed as a whole."""
    result = QFont(font)
    result.setPixelSize(pixels)
    result.setBold(bold)
    return result


def blend(start: QColor, end: QColor, share: float) -> QColor:
    """The colour `share` of the way from `start` to `end`."""
    return QColor.fromRgbF(*(a + (b - a) * share for a, b in zip(start.getRgbF(), end.getRgbF())))


def muted(palette: QPalette) -> QColor:
    """The colour of less important text, in light and dark themes."""
    return blend(palette.color(QPalette.Text), palette.color(QPalette.Base), 0.3)


def legible(color: QColor, palette: QPalette) -> QColor:
    """For letters in one of our colours, which alone are too pale on white."""
    return blend(color, palette.color(QPalette.Text), 0.3)


def face_the_reader(painter: QPainter, view: QWidget) -> None:
    """For those who read from right to left, all that follows is painted as in a mirror."""
    if view.isRightToLeft():
        painter.translate(view.width(), 0)
        painter.scale(-1, 1)


@contextmanager
def unmirrored(painter: QPainter, rect: QRectF) -> Iterator[bool]:
    """Letters and pictures keep their mirrored place, but not that look. Gives if there is one."""
    transform = painter.worldTransform()
    is_mirrored = transform.determinant() < 0
    if is_mirrored:
        painter.translate(rect.left() + rect.right(), 0)
        painter.scale(-1, 1)
    try:
        yield is_mirrored
    finally:
        painter.setWorldTransform(transform)


def _line_starts(
    text: str, font: QFont, width: float, wrap: QTextOption.WrapMode = ANYWHERE_IF_NEEDED
) -> list[int]:
    """In bytes of UTF-16."""
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(wrap)
    layout.setTextOption(option)
    layout.beginLayout()
    starts = []
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(2 * line.textStart())
    layout.endLayout()
    return starts


def fitting(font: QFont, text: str, room: QRectF) -> QFont:
    """The font or, if it must be, a smaller one, in which `paint_text` shows the whole text."""
    for pixels in range(font.pixelSize(), 1, -1):
        smaller = sized(font, pixels, font.bold())
        lines = _line_starts(text, smaller, room.width())
        breaks_a_word = lines != _line_starts(text, smaller, room.width(), QTextOption.WordWrap)
        if breaks_a_word and pixels > SHRUNK_FOR_A_WORD * font.pixelSize():
            continue
        if len(lines) <= _most_lines(smaller, room):
            return smaller
    return sized(font, 1, font.bold())


def _most_lines(font: QFont, room: QRectF) -> int:
    return max(int(room.height() / QFontMetricsF(font).height() + 0.05), 1)


def paint_whole(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    color: QColor,
    align: Qt.AlignmentFlag = Qt.AlignLeft,
) -> float:
    """As `paint_text`, but in smaller letters where it would cut. The font is one of `sized`."""
    return paint_text(painter, rect, text, fitting(font, text, rect), color, align)


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    color: QColor,
    align: Qt.AlignmentFlag = Qt.AlignLeft,
) -> float:
    """Wrap text into `rect`, ending with … if it does not fit. Returns the height used."""
    metrics = QFontMetricsF(font)
    step = metrics.height()
    starts = _line_starts(text, font, rect.width())[: _most_lines(font, rect)]
    units = text.encode("utf-16-le")  # Qt counts an emoji as two
    painter.setFont(font)
    painter.setPen(color)
    top = rect.top()
    if align & Qt.AlignVCenter:
        top += (rect.height() - step * len(starts)) / 2
    # Each line runs as the whole text does, whichever script it happens to begin with.
    painter.setLayoutDirection(Qt.RightToLeft if is_read_from_right(text) else Qt.LeftToRight)
    with unmirrored(painter, rect) as is_mirrored:
        align = QStyle.visualAlignment(Qt.RightToLeft if is_mirrored else Qt.LeftToRight, align)
        for i, (start, end) in enumerate(zip(starts, [*starts[1:], len(units)])):
            words = units[start:end].decode("utf-16-le").strip()
            words = metrics.elidedText(words, Qt.ElideRight, rect.width() + 1)
            box = QRectF(rect.left(), top + i * step, rect.width(), step)
            painter.drawText(box, align | Qt.TextSingleLine | Qt.TextDontClip, words)
    painter.setLayoutDirection(Qt.LayoutDirectionAuto)
    return step * len(starts)


class Note(QLabel):
    """Wrapped plain text that takes no room while it has nothing to say."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, wordWrap=True, textFormat=Qt.PlainText)
        if not text:
            self.hide()

    @classmethod
    def of_width(cls, width: int) -> "Note":
        """For a panel of controls, which gets its width once, perhaps before there are notes."""
        note = cls()
        note.setFixedWidth(width)
        policy = note.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        note.setSizePolicy(policy)
        return note

    def say(self, sentences: Iterable[str], between: str = "\n\n") -> None:
        self.setText(between.join(filter(None, sentences)))
        self.setVisible(bool(self.text()))


class Stage(QStackedWidget):
    """A main area: a view or, in its place, one large sentence, so that it is never blank."""

    def __init__(self, *views: QWidget) -> None:
        super().__init__()
        self.sentence = QLabel(wordWrap=True, textFormat=Qt.PlainText, alignment=Qt.AlignCenter)
        self.sentence.setFont(scaled(self.font(), 1.6))
        self.sentence.setMargin(40)
        for widget in (self.sentence, *views):
            self.addWidget(widget)

    def say(self, sentence: str) -> None:
        self.sentence.setText(sentence)
        self.setCurrentWidget(self.sentence)

    def present(self, view: QWidget, unless: str = "") -> None:
        """Show the view, `unless` there is a sentence to say in its place."""
        self.sentence.setText(unless)
        self.setCurrentWidget(self.sentence if unless else view)
